import { rightsHeld, type Entity, type FieldKey, type Id } from '../../model/entity';
import { OUTSIDE_ALL_PRIVILEGES } from '../../model/privileges';
import type { Right } from '../../model/rights';
import type { Scenario } from '../../model/scenario';
import { TYPES } from '../../model/types';
import { blank, changedKeys, type Change } from './change';
import { entryDeltas, sweeps } from './deltas';

const BESIDE_GRANTS: readonly FieldKey[] = ['grants', 'otherRights', 'owner', 'comment', 'acl'];

/** Whether something other than a grant may show data. */
function opens(change: Change, id: Id): boolean {
  const [was, is] = [change.before.find(id), change.after.find(id)];
  if (!was) return is?.kind === 'grant';
  if (!is) return TYPES[was.type].family === 'part';
  return was.parent !== is.parent || changedKeys(change, was, is).some((key) => !BESIDE_GRANTS.includes(key));
}

/** It shows no data, and whoever runs the script may need it to the end. */
export const isControl = (right: Right): boolean => right === 'MANAGE';

interface GrantStep {
  readonly on: Id;
  readonly to: Id;
  readonly right: Right;
}

function holds(scenario: Scenario, { on, to, right }: GrantStep): boolean {
  const object = scenario.find(on);
  const held = object ? scenario.lineage(object).flatMap(({ grants }) => rightsHeld(grants, to)) : [];
  return held.includes(right) || (held.includes('ALL PRIVILEGES') && !OUTSIDE_ALL_PRIVILEGES.includes(right));
}

/** Whether someone might, for a while, have both of two privileges of which they are to have only one at a time. */
const combine = ({ before, after }: Change, given: GrantStep, taken: GrantStep): boolean =>
  given.right !== taken.right &&
  !holds(after, { ...taken, to: given.to }) &&
  !holds(before, { ...given, to: taken.to });

function grantsCombine(change: Change): boolean {
  const changed = new Map<Id, Record<'given' | 'taken', GrantStep[]>>();
  for (const on of change.ids) {
    const [was, is] = [change.before.find(on), change.after.find(on)];
    if (!is || was?.grants === is.grants) continue;
    const entries = entryDeltas({ change, was: was ?? blank(is), is, key: 'grants' });
    // The revoke would take what has just been granted.
    if (entries.some((entry) => sweeps(entry) && entry.added.length > 0)) return true;
    const steps = (key: 'added' | 'removed'): GrantStep[] =>
      entries.flatMap((entry) =>
        entry[key].filter((right) => !isControl(right)).map((right) => ({ on, to: entry.to.id, right })),
      );
    changed.set(on, { given: steps('added'), taken: steps('removed') });
  }
  const anyPair = (given: readonly GrantStep[] = [], taken: readonly GrantStep[] = []): boolean =>
    taken.length > 0 && given.some((one) => taken.some((other) => combine(change, one, other)));
  return [...changed].some(([id, { given, taken }]) =>
    change.after
      .lineage(change.after.get(id))
      .map((each) => changed.get(each.id))
      .some((above) => anyPair(given, above?.taken) || anyPair(above?.given, taken)),
  );
}

/**
 * Those who lose access lose it first, or they could see in between what is hidden from them both before and after.
 * Only where privileges merely change hands do the grants come first, so that nobody is without.
 */
export const revokesFirst = (change: Change): boolean =>
  change.purpose !== 'export' && (change.ids.some((id) => opens(change, id)) || grantsCombine(change));

/** Whoever loses a container, or gives it away, may no longer reach what is in it. */
export const innermostFirst = <Step extends { readonly entity: Entity }>(
  change: Change,
  steps: readonly Step[],
): Step[] =>
  steps
    .map((step) => ({ step, depth: change.home(step.entity.id).lineage(step.entity).length }))
    .sort((a, b) => b.depth - a.depth)
    .map(({ step }) => step);
