import { MEMBERSHIP } from '../../engine/evaluate/membership';
import { ACCOUNT_USERS, isUnknown, type Entity, type Id } from '../../model/entity';
import type { Scenario } from '../../model/scenario';
import { isGroup } from '../../model/types';
import type { Duty } from '../../rules/duties';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';

/** A principal, then its members at any depth, the nearest first. A workspace keeps those of its own two groups. */
export function* withMembers(scenario: Scenario, id: Id): Generator<Entity, void> {
  const found = new Set([id]);
  const pending = [scenario.get(id)];
  yield* pending;
  for (const group of pending) {
    const { members = [], admins = [] } = group.implicit ? scenario.get(group.parent) : group;
    const own = group.implicit && group.name === 'admins' ? admins : [...members, ...admins];
    for (const member of group.id === ACCOUNT_USERS ? scenario.idsOf('user') : own) {
      if (found.has(member)) continue;
      found.add(member);
      const principal = scenario.get(member);
      if (isGroup(principal)) pending.push(principal);
      yield principal;
    }
  }
}

/** A workspace keeps the lists of its own two groups, and its admins are among its users. */
function hasUnlisted(scenario: Scenario, group: Entity): boolean {
  if (!group.implicit) return isUnknown(group, 'members');
  const keys = group.name === 'admins' ? ['admins'] : ['members', 'admins'];
  return group.id !== ACCOUNT_USERS && keys.some((key) => isUnknown(scenario.get(group.parent), key));
}

/** Whether an active user or service principal, other than the one who is leaving, stands behind a principal. */
export function isStaffed(scenario: Scenario, id: Id, leaving?: Id): Truth {
  let truth: Truth = NO;
  for (const principal of withMembers(scenario, id)) {
    if (isGroup(principal)) truth = hasUnlisted(scenario, principal) ? MAYBE : truth;
    else if (principal.id !== leaving && principal.active !== false) return YES;
  }
  return truth;
}

/** Whether anyone is there to fill the post, be it the holder or another who shares it. */
export function isFilled(scenario: Scenario, { entity, post }: Duty, leaving?: Id): Truth {
  let truth: Truth = post.key === 'admins' && isUnknown(entity, post.key) ? MAYBE : NO;
  for (const holder of [post.holders(entity) ?? []].flat()) {
    truth = Math.max(truth, isStaffed(scenario, holder, leaving)) as Truth;
    if (truth === YES) break;
  }
  return truth;
}

/** The account groups that list a principal, the smallest first. */
export const teamsOf = (scenario: Scenario, id: Id): Entity[] =>
  scenario
    .derived(MEMBERSHIP)
    .groupsHolding(id)
    .map((group) => scenario.get(group))
    .filter(({ type }) => type === 'group')
    .sort((a, b) => (a.members?.length ?? 0) - (b.members?.length ?? 0));

const MOST_COLLEAGUES = 20;

/** The principal if it may fill the post and, after it, its members. None depends on the one who is leaving. */
export function* standIns(scenario: Scenario, { post }: Duty, id: Id, leaving: Id): Generator<Entity, void> {
  let tried = 0;
  for (const principal of withMembers(scenario, id)) {
    const mayFill = !isGroup(principal) || (post.takesGroups && principal.type === 'group');
    if (mayFill && principal.id !== leaving && isStaffed(scenario, principal.id, leaving) !== NO) {
      yield principal;
      if (++tried === MOST_COLLEAGUES) return;
    }
  }
}

interface Wanted {
  /** The person who goes, where the duty is a group's. */
  readonly leaving?: Id;
  readonly fits?: (principal: Entity) => boolean;
  /** Whom to turn to last. */
  readonly otherwise?: readonly Id[];
}

/** The most natural one to take over: an owner around the object, one of the holder's teams, then an admin. */
export function successorFor(
  scenario: Scenario,
  duty: Duty,
  { leaving = duty.holder, fits, otherwise = [] }: Wanted = {},
): Entity | undefined {
  const above = scenario.lineage(duty.entity).slice(1);
  const candidates = new Set([
    ...above.map(({ owner }) => owner),
    ...teamsOf(scenario, duty.holder).map(({ id }) => id),
    ...above.flatMap(({ admin, admins = [] }) => [admin, ...admins]),
    ...otherwise,
  ]);
  for (const id of candidates) {
    if (id === undefined || id === duty.holder || id === ACCOUNT_USERS) continue;
    for (const principal of standIns(scenario, duty, id, leaving))
      if (principal.id !== duty.holder && (fits?.(principal) ?? true)) return principal;
  }
  return undefined;
}
