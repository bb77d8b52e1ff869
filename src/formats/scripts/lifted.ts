import { rightsHeld, type Entity } from '../../model/entity';
import { blank, changedKeys, type Change } from './change';
import { tagDeltas } from './deltas';
import { policyEffect, tagEffect } from './effects';

function loosens(change: Change, was: Entity): boolean {
  const { after } = change;
  const found = after.find(was.id);
  if (!found && !after.find(was.parent)) return false;
  if (was.type === 'policy') return was.kind !== 'grant' && policyEffect(change, was, found) !== 'protect';
  // What is dropped shows nothing, but a column is only no longer listed.
  if (!found && was.type !== 'column') return false;
  const is = found ?? blank(was);
  const isGuarded = (was.mask ?? was.rowFilter) !== undefined;
  if (isGuarded && changedKeys(change, was, is).some((key) => ['mask', 'rowFilter', 'using'].includes(key)))
    return true;
  if (was.denies?.some(({ to, rights }) => rights.some((each) => !rightsHeld(is.denies, to).includes(each))))
    return true;
  return tagDeltas({ change, was, is, key: 'tags' }).some(
    (delta) => (tagEffect(change, was.id, delta) ?? 'protect') !== 'protect',
  );
}

/** Where a change may end a filter, mask, policy or denial for someone. */
export const liftedBy = (change: Change): Entity[] =>
  change.ids.flatMap((id) => {
    const was = change.before.find(id);
    return was && loosens(change, was) ? was : [];
  });
