import { rightsHeld, type Entity, type Id } from '../../model/entity';
import { blank, changedKeys, type Change } from './change';

const hasAll = (some: readonly Id[] = [], others: readonly Id[] = []): boolean =>
  others.every((id) => some.includes(id));

function loosensPolicy(change: Change, was: Entity, is: Entity | undefined): boolean {
  if (was.kind === 'grant') return false;
  if (!is || is.parent !== was.parent || !hasAll(is.to, was.to) || !hasAll(was.except, is.except))
    return true;
  return changedKeys(change, was, is).some((key) => !['to', 'except', 'comment'].includes(key));
}

function loosens(change: Change, was: Entity): boolean {
  const { before, after } = change;
  const found = after.find(was.id);
  if (!found && !after.find(was.parent)) return false;
  if (was.type === 'policy') return loosensPolicy(change, was, found);
  // What is dropped shows nothing, but a column is only no longer listed.
  if (!found && was.type !== 'column') return false;
  const is = found ?? blank(was);
  const keys = changedKeys(change, was, is);
  const isGuarded = (was.mask ?? was.rowFilter) !== undefined;
  if (isGuarded && keys.some((key) => key === 'mask' || key === 'rowFilter' || key === 'using')) return true;
  if (was.denies?.some(({ to, rights }) => rights.some((each) => !rightsHeld(is.denies, to).includes(each))))
    return true;
  const kept = new Map(is.tags);
  const losesTag = !!was.tags?.some(([tag, value]) => kept.get(tag) !== value);
  return losesTag && (before.idsOf('policy').length > 0 || !change.trustsSilence(was.id));
}

/**
 * Where a change may end a filter, mask, policy or denial for someone. Those who lose access must then lose it first, or they
 * would see what was hidden from them, and go on seeing it if the script stopped in between.
 */
export const liftedBy = (change: Change): Entity[] =>
  change.ids.flatMap((id) => {
    const was = change.before.find(id);
    return was && loosens(change, was) ? was : [];
  });
