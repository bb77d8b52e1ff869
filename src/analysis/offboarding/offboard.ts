import { Engine } from '../../engine/engine';
import { commit } from '../../model/commit';
import { Editor } from '../../model/editor';
import { replay, setEdit, type Edit } from '../../model/edits';
import type { Entity, Id } from '../../model/entity';
import { byCreation, type Scenario } from '../../model/scenario';
import { Refusal } from '../../model/refusal';
import { isGroup } from '../../model/types';
import { NO } from '../../rules/requirement';
import { runCheck } from '../../engine/checks';
import { causesOf, faultTitle, keepWorking, newFaults } from '../fixes/repair';
import { healthOf } from '../health';
import type { Search } from '../search/plans';
import { dutiesOn, DUTY_NAMES, handOver, successorFor, takesGroups, type Duty } from '../search/duties';

export interface Succession {
  readonly entity: Entity;
  /** "owner", "run-as identity". */
  readonly role: string;
  /** Absent where nobody in the scenario is an obvious choice. */
  readonly to?: Entity;
}

/** A view, share, dashboard, job or pinned check that stops working. */
export interface Break {
  readonly entity: Entity;
  text(): string;
}

export interface Offboarding {
  /** What stops working if the principal is deactivated and nothing else is done. */
  readonly breaks: readonly Break[];
  readonly successions: readonly Succession[];
  /** What the successors need so that everything goes on working. */
  readonly grants: readonly Edit[];
  /** The hand-overs, the grants and the deactivation, in the order in which to make them. */
  readonly edits: readonly Edit[];
  /** What stops working all the same. */
  readonly remaining: readonly Break[];
  /** What would have broken, and may still: it rests on facts that the scenario lacks. */
  readonly unsure: readonly Entity[];
}

function* breaksBetween(before: Engine, scenario: Scenario, leaver: Id): Search<Break[]> {
  const after = new Engine(scenario);
  const faults = yield* newFaults(before, after, before.scenario.mentions(leaver));
  const breaks = faults.map((fault) => ({
    entity: fault.entity,
    text: (): string => `${faultTitle(scenario, fault)}: ${causesOf(after, fault)[0]}.`,
  }));
  for (const check of scenario.ofType('check')) {
    const [failure] = runCheck(before, check).passed ? runCheck(after, check).failures : [];
    if (failure) breaks.push({ entity: check, text: () => `A pinned check fails. ${failure}` });
    yield;
  }
  return breaks;
}

function* unsureOf(after: Engine, breaks: readonly Break[]): Search<Entity[]> {
  const { scenario } = after;
  const unsure: Entity[] = [];
  for (const id of new Set(breaks.map(({ entity }) => entity.id))) {
    const entity = scenario.get(id);
    const metastore = scenario.enclosing(entity, 'metastore')?.id;
    const workspace =
      scenario.enclosing(entity, 'workspace') ??
      scenario.ofType('workspace').find((each) => each.metastore === metastore);
    const isAskable = workspace !== undefined || scenario.idsOf('workspace').length === 0;
    if (isAskable && healthOf(after, entity, workspace?.id)?.result === 'unknown') unsure.push(entity);
    yield;
  }
  return unsure;
}

/** The account and the workspaces that would be left without an admin. */
function soleAdminOf({ scenario, membership }: Engine, leaver: Id): Entity[] {
  const others = scenario
    .ofType('user', 'servicePrincipal')
    .filter(({ id, active }) => id !== leaver && active !== false);
  const isAdmin = (who: Id, { admins = [] }: Entity): boolean =>
    admins.some((id) => membership.isIn(who, id) !== NO);
  return [scenario.account, ...scenario.ofType('workspace')].filter(
    (place) => isAdmin(leaver, place) && !others.some(({ id }) => isAdmin(id, place)),
  );
}

/** The chosen successor where it may fill the place, and else one of its members, or the most natural one. */
function successorOf(scenario: Scenario, duty: Duty, chosen: Entity | undefined): Entity | undefined {
  if (chosen && (takesGroups(duty) || !isGroup(chosen))) return chosen;
  const member = chosen?.members
    ?.map((id) => scenario.get(id))
    .find((each) => each.id !== duty.holder && !isGroup(each) && each.active !== false);
  return member ?? successorFor(scenario, duty);
}

/** What breaks when a user or service principal is deactivated, and what to hand to whom first. */
export function* offboard(current: Engine, leaverId: Id, successorId?: Id): Search<Offboarding> {
  const { scenario } = current;
  const [leaver, chosen] = [scenario.get(leaverId), scenario.find(successorId)];
  if (leaver.type !== 'user' && leaver.type !== 'servicePrincipal')
    throw new Refusal('Only a user or service principal can be deactivated.');
  if (chosen && (chosen.id === leaverId || chosen.active === false))
    throw new Refusal(`${chosen.name} cannot take over. Choose someone who is active and stays.`);
  const withStatus = (active: false | undefined): Scenario =>
    replay(scenario, [setEdit(leaverId, 'active', active)]);
  // For someone who has left already, the question is what worked while they were here.
  const before = leaver.active === false ? new Engine(withStatus(undefined)) : current;
  const breaks = yield* breaksBetween(before, withStatus(false), leaverId);

  const editor = new Editor(scenario);
  const successions: Succession[] = [];
  for (const entity of [...scenario.mentions(leaverId)].map((id) => scenario.get(id)).sort(byCreation)) {
    for (const duty of dutiesOn(entity).filter(({ holder }) => holder === leaverId)) {
      const to = successorOf(scenario, duty, chosen);
      successions.push({ entity, role: DUTY_NAMES[duty.key], to });
      if (to) handOver(editor, duty, to.id);
      yield;
    }
  }
  for (const entity of soleAdminOf(before, leaverId)) {
    successions.push({ entity, role: 'only admin', to: chosen });
    if (chosen) editor.link(entity.id, 'admins', chosen.id);
  }
  const handOvers = [...editor.edits];
  editor.set(leaverId, 'active', false);
  const made = editor.edits.length;
  yield* keepWorking(before, editor);
  const grants = editor.edits.slice(made);
  const committed = commit(scenario, [...handOvers, ...grants, setEdit(leaverId, 'active', false)]);
  if (!committed.ok) throw new Refusal(committed.problems[0]?.message);
  const remaining = yield* breaksBetween(before, committed.scenario, leaverId);
  const unsure = yield* unsureOf(new Engine(committed.scenario), breaks);
  return { breaks, successions, grants, edits: committed.edits, remaining, unsure };
}
