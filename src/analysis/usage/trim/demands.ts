import type { Engine } from '../../../engine/engine';
import { asBits, idsIn } from '../../../engine/evaluate/crowd';
import { normalAction } from '../../../model/action-words';
import { isId, isUnknown, type Entity, type Id } from '../../../model/entity';
import { cached, groupBy } from '../../../model/maps';
import { pathIn } from '../../../model/resolve';
import { unlessRefused } from '../../../model/refusal';
import type { Scenario } from '../../../model/scenario';
import { isSecurableType, ROUTINES, SECURABLE_TYPES } from '../../../model/types';
import type { Work } from '../../../model/work';
import { stoppableOn, workingAction, WORKING_TYPES } from '../../../rules/workloads';
import { storedRights } from '../../findings/entries';
import type { GuardrailChange } from '../../guardrails/changes';
import { runAsOf, workloadsOf, workspacesFor } from '../../health';
import { posedOn } from '../../map/least-grants';
import { codeOf, runnersOf } from '../lineage';
import { typeNamed, type Records } from '../records';
import { isGate } from './coverage';
import { SOURCE_KEYS } from './hidden-needs';
import type { Askers, Needs } from './needs';

/** A row that the scenario cannot place is a use all the same, so it keeps whatever it may have drawn on. */
function* serveStrays(engine: Engine, records: Records, needs: Needs): Work<void> {
  const { usage, scenario } = records;
  const askersOf = new Map<number, Set<Id | undefined>>();
  for (const rows of records.strays.values())
    for (const row of rows)
      if (!usage.isDenied[row])
        cached(askersOf, usage.deed[row]!, () => new Set<Id | undefined>()).add(records.whoOf(row));
  for (const [at, ids] of askersOf) {
    const deed = usage.deeds[at]!;
    const [type, action] = [typeNamed(deed.type), normalAction(deed.action)];
    const path = type === 'path' ? unlessRefused(() => pathIn(`path:${deed.object}`)) : undefined;
    const objects = type && type !== 'path' ? records.lookUp(type, deed.object) : [];
    const holders = objects.length > 0 ? objects : records.containersOf(deed.object);
    const groups: Askers[] = [[...ids].filter(isId), ...(ids.has(undefined) ? (['stranger'] as const) : [])];
    for (const askers of groups) {
      for (const entity of holders) needs.pinAbove(entity, askers);
      for (const entity of objects)
        needs.serve({ action, object: entity.id, workspace: workspacesFor(engine, entity)[0] }, askers);
      // Without its type, the name may be that of anything in the schema.
      if (!type)
        for (const entity of holders.flatMap(({ id }) => scenario.children(id)))
          needs.pinAbove(entity, askers);
      if (path)
        for (const { id: metastore } of scenario.ofType('metastore'))
          needs.serve(
            {
              action,
              object: path,
              metastore,
              workspace: scenario.ofType('workspace').find((each) => each.metastore === metastore)?.id,
            },
            askers,
          );
    }
    yield;
  }
}

export function* serveRecords(engine: Engine, records: Records, needs: Needs): Work<void> {
  const { usage, accesses } = records;
  for (const [done, { action, object, home, rows }] of accesses.entries()) {
    const allowed = rows.filter((row) => !usage.isDenied[row]);
    const askers = [...new Set(allowed.map((row) => records.whoOf(row)!))];
    const workspace = home ?? allowed.map((row) => records.workspaceOf(row)).find(isId);
    needs.serve({ action, object, workspace }, askers);
    if (done % 16 === 0) yield { done, total: accesses.length, label: 'Finding what the records need' };
  }
  yield* serveStrays(engine, records, needs);
}

/** Whether it may read or write more than the scenario says. A function that declares nothing reads nothing. */
function isOpaque(scenario: Scenario, entity: Entity): boolean {
  const code = codeOf(scenario, entity);
  if (code.some((each) => SOURCE_KEYS.some((key) => isUnknown(each, key)))) return true;
  if (entity.type === 'share') return false;
  const bodies = code.length > 1 ? code.slice(1).filter(({ type }) => type !== 'task') : code;
  const declares = ({ reads, writes }: Entity): boolean => (reads ?? writes) !== undefined;
  return !ROUTINES.includes(entity.type) && !declares(entity) && !bodies.every(declares);
}

/** The views, jobs and shares whose needs are not known. */
export interface UntoldWorkloads {
  /** Everything is kept for their identities. */
  readonly opaque: readonly Entity[];
  /** Nothing is kept for them, as it would be every grant: a job of unknown identity, or a table that may be a view. */
  readonly unserved: readonly Entity[];
}

/** Keeps what views, jobs and shares need of their owners, which the logs put down to the reader or may not have seen. */
export function* serveWorkloads(engine: Engine, records: Records, needs: Needs): Work<UntoldWorkloads> {
  const { scenario } = engine;
  const runnerOf = runnersOf(records);
  const seen = new Set<Entity | undefined>();
  for (const { rows } of records.accesses) for (const row of rows) seen.add(runnerOf(row));
  const opaque: Entity[] = [];
  const unserved = scenario.ofType('table').filter((each) => isUnknown(each, 'type'));
  const pinned = new Set<string>();
  const entities = scenario
    .ofType(...WORKING_TYPES)
    .filter((each) => each.type === 'share' || workingAction(each) || isUnknown(each, 'streaming'));
  for (const [done, entity] of entities.entries()) {
    yield { done, total: entities.length, label: 'Finding what views and jobs need' };
    for (const { at, truths } of workloadsOf(engine, entity, stoppableOn(entity.type))) {
      const found = truths(engine);
      const best = found.indexOf(Math.max(...found) as (typeof found)[number]);
      if (best >= 0) needs.follow(at(best).probe.evidence(engine), [], { isLogged: seen.has(entity) });
    }
    if (seen.has(entity) || !isOpaque(scenario, entity)) continue;
    const isOwners = isSecurableType(entity.type);
    const identity = isOwners ? entity.owner : runAsOf(engine, entity);
    // What a job reads is in the logs, whoever runs it. What a view reads is not.
    if (identity === undefined && !isOwners) {
      unserved.push(entity);
      continue;
    }
    opaque.push(entity);
    const region = scenario.enclosing(entity, 'metastore')?.id;
    const key = `${identity} ${region}`;
    if (pinned.has(key)) continue;
    pinned.add(key);
    const within = needs.candidates.filter(
      ({ on }) => region === undefined || scenario.isWithin(on.id, region),
    );
    needs.pin(identity === undefined ? undefined : [identity], within);
  }
  return { opaque, unserved };
}

/**
 * Keeps what a procedure needs of those who may call it. Where that answer is unknown anyway, no comparison would show
 * the loss. Gives the procedures that may need more of them, which could be every grant of everyone.
 */
export function* serveCallers(engine: Engine, needs: Needs): Work<Entity[]> {
  const { scenario, stages, membership } = engine;
  const unserved: Entity[] = [];
  for (const procedure of scenario.ofType('procedure').filter(({ security }) => security !== 'definer')) {
    const callers = idsIn(
      asBits(stages.crowd(posedOn(engine, procedure, 'execute')), membership.words).maybe,
    );
    const [workspace] = workspacesFor(engine, procedure);
    needs.serve({ action: 'execute', object: procedure.id, workspace }, callers, { isLogged: true });
    if (isOpaque(scenario, procedure)) unserved.push(procedure);
    yield;
  }
  return unserved;
}

/** Whether MANAGE works without USE CATALOG and USE SCHEMA is disputed, and no record would show that it stopped. */
export function* serveManagers({ scenario, membership }: Engine, needs: Needs): Work<void> {
  const gates = groupBy(
    needs.candidates.filter(({ right }) => isGate(right)),
    ({ on }) => scenario.enclosing(on, 'catalog')?.id,
  );
  for (const rights of storedRights(scenario, SECURABLE_TYPES))
    for (const { on, to } of rights.filter(({ right }) => right === 'MANAGE')) {
      const around = (gates.get(scenario.enclosing(on, 'catalog')?.id) ?? []).filter(
        (gate) => scenario.isWithin(on.id, gate.on.id) || scenario.isWithin(gate.on.id, on.id),
      );
      needs.pin([to, ...idsIn(asBits(membership.crowdOf(to), membership.words).maybe)], around);
      yield;
    }
}

export function* serveChecks({ scenario }: Engine, needs: Needs): Work<void> {
  for (const { question, result } of scenario.ofType('check')) {
    if (question && result !== 'deny') needs.serve(question, [question.who]);
    yield;
  }
}

/** A guardrail is about tomorrow's tables too, so the grants that it rests on stay as broad as they are. */
export function* serveGuardrail(
  engine: Engine,
  { judgement: { scope }, fresh }: GuardrailChange,
  needs: Needs,
): Work<void> {
  const { scenario } = engine;
  const real = (id: Id): Id => scope.standIns.get(id) ?? id;
  for (const { target, people, objects } of fresh) {
    const askers = people.ids.map(real);
    for (const { action, object } of objects.flatMap((each) => scope.ways(target.doing, each))) {
      const entity = isId(object) ? scenario.get(real(object)) : undefined;
      if (entity && entity.id !== object) needs.pinAbove(entity, askers);
      else
        needs.serve(
          {
            action,
            object,
            workspace: entity ? workspacesFor(engine, entity)[0] : scenario.idsOf('workspace')[0],
          },
          askers,
          { pins: true },
        );
      yield;
    }
  }
}
