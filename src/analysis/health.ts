import type { Engine } from '../engine/engine';
import { STRANGER } from '../engine/evaluate/actors';
import { handOversIn, type PosedHandOver } from '../engine/evaluate/hand-overs';
import { actionFor, type Posed } from '../engine/evaluate/request';
import type { Stage } from '../engine/evaluate/stage';
import { readEvidence, type Evidence } from '../engine/explain/read-evidence';
import { namedOnce, unmetIn } from '../engine/explain/steps';
import type { ActionName } from '../model/action-names';
import { ACCOUNT_USERS, type Entity, type Id, type Question, type Result } from '../model/entity';
import type { IdNumbers } from '../model/id-table';
import { cached, newMap } from '../model/maps';
import { described } from '../model/names';
import { questionRefs } from '../model/references';
import type { Scenario } from '../model/scenario';
import { TYPES } from '../model/types';
import { capitalised } from '../model/wording';
import { scopesSuffice } from '../rules/apps/work';
import { bindingOf } from '../rules/catalog/reach';
import type { Ask } from '../rules/edits/permit';
import { gapIfUnset } from '../rules/relatives';
import { Gap, MAYBE, NO, RESULTS, YES, type Truth } from '../rules/requirement';
import { promisesOf, workingAction } from '../rules/workloads';
import { allOf, asking, type SearchGoal } from './search/probe';

type Places = readonly (Id | undefined)[];

const WORKSPACES = new WeakMap<Engine, Map<Id, Places>>();

/** The workspaces from which an object can be used at all. A scenario without workspaces has one nameless place. */
export function workspacesFor(engine: Engine, entity: Entity): Places {
  const { scenario, stages } = engine;
  const own = scenario.enclosing(entity, 'workspace');
  const bound = own ?? scenario.enclosing(entity, 'catalog') ?? entity;
  const known = cached(WORKSPACES, engine, newMap<Id, Places>);
  return cached(known, bound.id, () => {
    const [first] = scenario.idsOf('workspace');
    if (own || first === undefined) return [own?.id];
    const stageIn = (workspace: Id): Stage => stages.stage({ workspace }, {});
    const metastore = scenario.enclosing(entity, 'metastore');
    if (metastore && metastore !== bound && bindingOf(bound, stageIn(first)) === 'open')
      return workspacesFor(engine, metastore);
    return scenario.idsOf('workspace').filter((workspace) => {
      const stage = stageIn(workspace);
      const mayBeAttached =
        stage.metastore?.id === metastore?.id || !!gapIfUnset(scenario.get(workspace), 'metastore');
      return mayBeAttached && bindingOf(bound, stage) !== 'unbound';
    });
  });
}

function borrowedIn({ stages }: Engine, ask: Ask): PosedHandOver[] {
  const subject = stages.subjectOf(ask);
  const action = actionFor(subject.type, ask.action, ask.with);
  const stage = stages.stage(ask, action, subject);
  const found = handOversIn({ requirement: action.whole, subject, stage });
  const actsForCaller =
    TYPES[subject.type].fields.includes('scopes') && ask.action === workingAction(subject);
  return actsForCaller ? [...found, { requirement: scopesSuffice, subject, stage }] : found;
}

/** A hand-over that may not take place makes nothing fail for certain. */
const weighed = ({ isInDoubt }: PosedHandOver, truth: Truth): Truth =>
  isInDoubt && truth === NO ? MAYBE : truth;

/** Whom a job or pipeline runs as, if the scenario says. */
export function runAsOf(engine: Engine, job: Entity): Id | undefined {
  const action = workingAction(job);
  const [first] = action ? borrowedIn(engine, { action, object: job.id }) : [];
  const identity =
    first?.requirement.kind === 'as' ? first.requirement.handOver.of(first.subject, first.stage) : undefined;
  return identity instanceof Gap ? undefined : identity?.id;
}

/** The parts of a question that test an owner, publisher or run-as: whether it works for a caller who lacks nothing. */
export function onOthersRights(ask: Ask, counts: (posed: Posed) => boolean = () => true): SearchGoal {
  return {
    truth(engine) {
      let least: Truth = YES;
      for (const posed of borrowedIn(engine, ask).filter(counts)) {
        const truth = weighed(posed, engine.stages.truth(posed, ACCOUNT_USERS));
        if (truth === NO) return NO;
        if (truth < least) least = truth;
      }
      return least;
    },
    evidence: (engine) =>
      allOf(
        engine.stages.request({ ...ask, who: ACCOUNT_USERS }),
        borrowedIn(engine, ask)
          .filter(counts)
          .flatMap((posed): Evidence[] => {
            const { evidence } = readEvidence(posed.requirement, posed.subject, posed.stage, ACCOUNT_USERS);
            return weighed(posed, evidence.truth) === evidence.truth ? [evidence] : [];
          }),
      ),
  };
}

/** Something that an object does for everyone, in one workspace or for one recipient. */
export interface Workload {
  readonly entity: Entity;
  /** For a share, it is asked by a recipient. */
  readonly question: Ask & Partial<Question>;
  readonly probe: SearchGoal;
}

function workload(entity: Entity, action: ActionName, workspace?: Id): Workload {
  const question = { action, object: entity.id, workspace };
  return { entity, question, probe: onOthersRights(question) };
}

/** One hand-over, and whether it holds in each place. */
interface Part {
  readonly posed: Posed;
  readonly truths: readonly Truth[];
}

interface WorkingState {
  readonly places: Places;
  readonly parts: readonly Part[];
  /** The least of the parts' in each place. It is NO in one that the version does not have. */
  readonly truths: readonly Truth[];
}

const WORKINGS = new WeakMap<Engine, Map<ActionName, Map<Id, WorkingState>>>();

const PRESENT = new WeakMap<Engine, WeakMap<Places, readonly Truth[]>>();

const truthsIn = ({ stages }: Engine, posed: Posed, who: Id, places: Places): Truth[] =>
  places.length > 1 ? stages.truthsAcross(posed, who, places) : [stages.truth(posed, who)];

function workedOut(engine: Engine, entity: Entity, action: ActionName, places: Places): WorkingState {
  const { scenario } = engine;
  const present = cached(
    cached(PRESENT, engine, () => new WeakMap()),
    places,
    () => places.map((id) => (id === undefined || scenario.find(id) ? YES : NO)),
  );
  const first = present.indexOf(YES);
  const borrowed =
    first < 0 ? [] : borrowedIn(engine, { action, object: entity.id, workspace: places[first] });
  const parts = borrowed.map((posed) => {
    const truths = truthsIn(engine, posed, ACCOUNT_USERS, places);
    const inDoubt = (truth: Truth, at: number): Truth => (present[at] === YES ? weighed(posed, truth) : NO);
    return { posed, truths: posed.isInDoubt ? truths.map(inDoubt) : truths };
  });
  const truths = parts.length > 1 ? places.map((_, at) => leastAt(parts, at)) : (parts[0]?.truths ?? present);
  return { places, parts, truths };
}

/** Many changes are tried against one version, so this is kept. */
function workingOf(engine: Engine, entity: Entity, action: ActionName, places: Places): WorkingState {
  const known = cached(
    cached(WORKINGS, engine, newMap<ActionName, Map<Id, WorkingState>>),
    action,
    newMap<Id, WorkingState>,
  );
  let working = known.get(entity.id);
  if (!working || !isSameList(working.places, places))
    known.set(entity.id, (working = workedOut(engine, entity, action, places)));
  return working;
}

const isSameList = (a: Places, b: Places): boolean =>
  a === b || (a.length === b.length && a.every((id, at) => id === b[at]));

function leastAt(parts: readonly Part[], at: number): Truth {
  let least: Truth = YES;
  for (const { truths } of parts) least = Math.min(least, truths[at] as Truth) as Truth;
  return least;
}

/** Whether an action works on others' rights in each of these places. */
export const workingIn = (
  engine: Engine,
  entity: Entity,
  action: ActionName,
  places: Places,
): readonly Truth[] => workingOf(engine, entity, action, places).truths;

/** A workload that has got worse. */
export interface Decline {
  readonly workload: Workload;
  readonly is: Truth;
}

/** One action of an object in every workspace, or one asset of a share for every recipient. */
export interface Workloads {
  at(index: number): Workload;
  /** One for each. It is NO for what a version does not have. */
  truths(engine: Engine): readonly Truth[];
  /** Of one that fails in both versions, the part that someone could still use, if that gets worse. */
  remnant?(before: Engine, after: Engine, index: number): Decline | undefined;
}

function inPlaces(entity: Entity, action: ActionName, places: Places): Workloads {
  const partsIn = (engine: Engine): readonly Part[] => workingOf(engine, entity, action, places).parts;
  const truths = (version: Engine): readonly Truth[] => workingIn(version, entity, action, places);
  return {
    at(index) {
      const { question, probe } = workload(entity, action, places[index]);
      return { entity, question, probe: { ...probe, truth: (version) => truths(version)[index] as Truth } };
    },
    truths,
    // A policy's function fails only those whom the policy reaches, so what fails in one part may still serve the others.
    remnant(before, after, index) {
      const workspace = places[index];
      if (workspace !== undefined && !before.scenario.find(workspace)) return undefined;
      const failing = partsIn(before).filter((part) => part.truths[index] === NO);
      const counts = ({ requirement, subject }: Posed): boolean =>
        !failing.some(({ posed }) => posed.requirement === requirement && posed.subject.id === subject.id);
      const restIn = (engine: Engine): Truth =>
        leastAt(
          partsIn(engine).filter(({ posed }) => counts(posed)),
          index,
        );
      const is = restIn(after);
      if (is >= restIn(before)) return undefined;
      const { question } = workload(entity, action, workspace);
      if (before.whoCan(question).people.allow.length === 0) return undefined;
      return { workload: { entity, question, probe: onOthersRights(question, counts) }, is };
    },
  };
}

export function workloadsOf(engine: Engine, entity: Entity, actions: readonly ActionName[]): Workloads[] {
  const places = actions.length > 0 ? workspacesFor(engine, entity) : [];
  const serving = (question: Question): Workload => ({ entity, question, probe: asking(question) });
  return [
    ...(places.length > 0 ? actions : []).map((action) => inPlaces(entity, action, places)),
    ...promisesOf(engine.scenario, entity).map((questions): Workloads => ({
      at: (index) => serving(questions[index] as Question),
      truths: (version) =>
        questions.map((question) =>
          questionRefs(question).every((id) => version.scenario.find(id))
            ? asking(question).truth(version)
            : NO,
        ),
    })),
  ];
}

/** A filter or mask policy fails only those whom it reaches, so others may still get through. */
function sparesSomeone(
  engine: Engine,
  { id: object }: Entity,
  action: ActionName,
  { places, parts }: WorkingState,
): boolean {
  if (engine.scenario.idsOf('policy').length === 0) return false;
  const failsAnyone = ({ posed, truths }: Part): boolean =>
    posed.stage.args.function === undefined &&
    truths.every((truth) => truth === NO) &&
    truthsIn(engine, posed, STRANGER, places).every((truth) => truth === NO);
  if (parts.some(failsAnyone)) return false;
  return places.some((workspace) => {
    const { allow, unknown } = engine.whoCan({ action, object, workspace }).people;
    return allow.length + unknown.length > 0;
  });
}

const FAILING = new WeakMap<Engine, IdNumbers<Truth>>();

/** Whether a view, job or the like works in none of the workspaces from which it can be used. */
function failsEverywhere(engine: Engine, entity: Entity): boolean {
  const action = workingAction(entity);
  if (!action) return false;
  const known = cached(FAILING, engine, ({ scenario }) => scenario.numbersById<Truth>());
  let fails = known.get(entity.id);
  if (fails === undefined) {
    const working = workedOut(engine, entity, action, workspacesFor(engine, entity));
    const { truths } = working;
    const isFailing = truths.length > 0 && truths.every((truth) => truth === NO);
    known.set(entity.id, (fails = isFailing && !sparesSomeone(engine, entity, action, working) ? YES : NO));
  }
  return fails === YES;
}

/** How a view, job, share or the like fails. */
export function faultsOf(engine: Engine, entity: Entity): Workload[] {
  const action = workingAction(entity);
  if (action)
    return failsEverywhere(engine, entity)
      ? [workload(entity, action, workspacesFor(engine, entity)[0])]
      : [];
  if (!entity.recipients) return [];
  return workloadsOf(engine, entity, []).flatMap(({ at, truths }) =>
    truths(engine).every((truth) => truth === NO) ? at(0) : [],
  );
}

/** What is lacking, in the words of the steps, as the items of one sentence. */
export const causesOf = (engine: Engine, { probe }: Workload): string[] =>
  namedOnce([...new Map(unmetIn(probe.evidence(engine)).map((step) => [step.found, step])).values()]);

/** "Job nightly fails for everyone", with `fails` as the verb. A share names the asset. */
export function faultTitle(scenario: Scenario, { entity, question }: Workload, fails: string): string {
  const asset = question.who === undefined ? undefined : scenario.get(question.object as Id);
  return `${capitalised(described(scenario, entity))} ${asset ? `cannot serve ${described(scenario, asset)}` : fails}`;
}

export interface Health {
  readonly result: Result;
  /** The first thing that is lacking, if it is broken. */
  readonly reason?: string;
}

/** Whether a view, job or the like works in one workspace. */
export function healthOf(engine: Engine, entity: Entity, workspace?: Id): Health | undefined {
  const action = workingAction(entity);
  if (!action) return undefined;
  const working = workload(entity, action, workspace);
  const truth = working.probe.truth(engine);
  return { result: RESULTS[truth], reason: truth === NO ? causesOf(engine, working)[0] : undefined };
}
