import { columnMatches } from '../../model/carried';
import { parseCondition, type Condition } from '../../model/condition';
import { ACCOUNT, isUnknown, type Entity, type Id } from '../../model/entity';
import { groupBy } from '../../model/maps';
import type { Derivation, Scenario } from '../../model/scenario';
import { changedKeys, type Change } from './change';
import type { TagDelta } from './deltas';

/**
 * A step only hides data, hides some and shows other, or only shows it. In that order nobody sees on the way what they
 * see neither before nor after, unless several steps do both.
 */
export type EffectOnData = 'protect' | 'alter' | 'release';

const effectOf = (hides: boolean, shows: boolean): EffectOnData =>
  shows ? (hides ? 'alter' : 'release') : 'protect';

export const conditionsIn = (policy: Entity): Condition[] =>
  [policy.when ?? [], columnMatches(policy).map(({ condition }) => condition)].flat().map(parseCondition);

/** Whether one version of a policy may reach someone, or something, that the other does not. */
function reachesMore(change: Change, one: Entity | undefined, other: Entity | undefined): boolean {
  if (!one || !other) return !!one;
  const hasAll = (some: readonly Id[] = [], wanted: readonly Id[] = []): boolean =>
    wanted.every((id) => some.includes(id));
  if (one.parent !== other.parent || !hasAll(other.to, one.to) || !hasAll(one.except, other.except))
    return true;
  return changedKeys(change, one, other).some((key) => !['to', 'except', 'comment'].includes(key));
}

export function policyEffect(change: Change, was: Entity | undefined, is: Entity | undefined): EffectOnData {
  const [widens, narrows] = [reachesMore(change, is, was), reachesMore(change, was, is)];
  return (is ?? was)?.kind === 'grant' ? effectOf(narrows, widens) : effectOf(widens, narrows);
}

interface TagTest {
  readonly key: string;
  readonly value?: string;
  /** Whether a match hides data. Under NOT, or in a grant policy, it shows it. */
  readonly hides: boolean;
}

function testsIn(condition: Condition, hides: boolean): TagTest[] {
  if (condition.op === 'tag') return [{ ...condition, hides }];
  if (condition.op === 'constant') return [];
  if (condition.op === 'not') return testsIn(condition.part, !hides);
  return condition.parts.flatMap((part) => testsIn(part, hides));
}

/** By tag, each with the securable that its policy is on. */
const TAG_TESTS: Derivation<Map<string, (TagTest & { readonly on: Id })[]>> = {
  build: (scenario) =>
    groupBy(
      scenario.ofType('policy').flatMap((policy) =>
        conditionsIn(policy)
          .flatMap((condition) => testsIn(condition, policy.kind !== 'grant'))
          .map((test) => ({ ...test, on: policy.parent })),
      ),
      ({ key }) => key,
    ),
  outdatedBy: (before, after) => (before ?? after)?.type === 'policy',
};

/** What the policies around an entity ask of a tag. One that is not known is taken to hide what has any value of it. */
function testsAround(scenario: Scenario, id: Id, key: string): TagTest[] {
  const entity = scenario.find(id);
  if (!entity) return [];
  const known = (scenario.derived(TAG_TESTS).get(key) ?? []).filter(
    ({ on }) => scenario.isWithin(id, on) || scenario.isWithin(on, id),
  );
  const mayBeGoverned =
    !!scenario.child(ACCOUNT, 'governedTag', key) || isUnknown(scenario.account, 'governedTags');
  const isPartial = (each: Entity): boolean =>
    isUnknown(each, 'policies') ||
    scenario.children(each.id, 'policy').some(({ unknown }) => unknown?.length);
  return mayBeGoverned && scenario.lineage(entity).some(isPartial) ? [...known, { key, hides: true }] : known;
}

/** Nothing for a tag that no policy goes by. */
export function tagEffect(
  { before, after }: Change,
  id: Id,
  { tag, old, value }: TagDelta,
): EffectOnData | undefined {
  const outcomes = [before, after]
    .flatMap((scenario) => testsAround(scenario, id, tag))
    .flatMap((test) => {
      const [matched, matches] = [old, value].map(
        (each) => each !== undefined && each === (test.value ?? each),
      );
      return matched === matches ? [] : matches === test.hides;
    });
  return outcomes.length > 0 ? effectOf(outcomes.includes(true), outcomes.includes(false)) : undefined;
}

export const tagPhase = (change: Change, id: Id, delta: TagDelta): EffectOnData =>
  change.purpose === 'export'
    ? 'protect'
    : (tagEffect(change, id, delta) ?? (delta.value === undefined ? 'release' : 'protect'));

/** Whether being in this group brings a policy or a denial with it. */
export function restricts(scenario: Scenario, group: Id): boolean {
  const groups = new Set([group]);
  for (const id of groups)
    for (const each of scenario.mentions(id)) {
      const { type, kind, to, denies, members } = scenario.get(each);
      if ((kind !== 'grant' && to?.includes(id)) || denies?.some((entry) => entry.to === id)) return true;
      if (type !== 'workspace' && members?.includes(id)) groups.add(each);
    }
  return false;
}
