import { Engine } from '../../engine/engine';
import { STRANGER } from '../../engine/evaluate/actors';
import type { Evidence } from '../../engine/explain/read-evidence';
import { editedId } from '../../model/edits';
import { ACCOUNT_USERS, isPrincipalId, type EntityType, type Id, type Question } from '../../model/entity';
import type { Work } from '../../model/work';
import { namedIn } from '../../rules/edits/edit-rules';
import { MAYBE, NO } from '../../rules/requirement';
import { breaksOf, type Break } from '../breaks/breaks';
import { withRisks } from '../breaks/endangered';
import { guardrailRank } from '../breaks/guardrail-breaks';
import {
  costOf,
  planKey,
  planner,
  planOf,
  type Candidate,
  type FixPart,
  type MoveKind,
} from '../search/plans';
import { asking } from '../search/probe';
import { settle, type Verified } from '../search/settle';
import { withMembers } from '../search/successors';
import { withdrawals } from '../search/withdrawals';
import { AnswerCount } from './answer-count';
import { lossBetween, type Loss } from './loss';

export interface Cut extends Verified {
  readonly after: Engine;
  readonly loss: Loss;
  readonly breaks: readonly Break[];
}

export interface Cuts {
  /** The least loss first. Each leads to a denial or, where unknown facts rule that out, each leads to unknown. */
  readonly cuts: readonly Cut[];
  /** Of those that were found, also where only the best is given. */
  readonly total: number;
  /** There were more candidates than were tried. */
  readonly cutShort: boolean;
}

const MOST_CUTS = 8;

/** Roughly how many objects a change of each kind touches for one person, where that is not one. */
const KIND_REACH: Partial<Record<MoveKind, number>> = {
  membership: 30,
  ownership: 10,
  setting: 30,
  role: 1000,
  entitlement: 1000,
  assignment: 2000,
  activation: 4000,
};
const CONTAINER_REACH: Partial<Record<EntityType, number>> = {
  schema: 10,
  folder: 10,
  catalog: 50,
  hiveSchema: 10,
  hiveCatalog: 50,
};
const MOST_MEMBERS_COUNTED = 500;

/** A guess at the loss, which only decides what is tried. */
function likelyLoss(at: Evidence, { kind, edits: [edit] }: Omit<FixPart, 'cost'>, asker: Id): number {
  const { scenario } = at.stage;
  const named = edit.op === 'set' ? at.actor : namedIn(edit);
  const isEveryone = named === undefined || !isPrincipalId(named) || at.actor !== asker;
  let people = 0;
  const members = withMembers(scenario, isEveryone ? ACCOUNT_USERS : named);
  while (people < MOST_MEMBERS_COUNTED && !members.next().done) people++;
  const leavesWorkspace = at.subject.type === 'workspace' && kind === 'membership';
  const objects = leavesWorkspace ? KIND_REACH.assignment : KIND_REACH[kind];
  return people * (objects ?? CONTAINER_REACH[scenario.find(editedId(edit))?.type ?? 'table'] ?? 1);
}

export function spoilersAt(at: Evidence, question: Question): Candidate[] {
  const { subject, stage, actor } = at;
  const price = (change: Omit<FixPart, 'cost'>): number => likelyLoss(at, change, question.who);
  if (at.kind === 'fact')
    return (at.leaf.spoilers?.(subject, stage) ?? []).flatMap((move) => planOf(at, move, price));
  if (at.kind !== 'among' || actor === STRANGER) return [];
  if (!at.leaf.negated) return withdrawals(at, price);
  return (at.leaf.remedies?.(subject, stage, stage.scenario.get(actor)) ?? [])
    .filter(({ kind }) => kind !== 'activation' || actor === question.who)
    .flatMap((move) => planOf(at, move, price));
}

const byLoss = (a: Cut, b: Cut): number =>
  guardrailRank(a) - guardrailRank(b) ||
  a.loss.answers - b.loss.answers ||
  a.breaks.length - b.breaks.length ||
  a.loss.gains - b.loss.gains ||
  a.changes.length - b.changes.length ||
  costOf(a.changes) - costOf(b.changes);

/** Sets of changes that end an access, none of which can be left out. Those that likely lose least come first. */
function* verifiedCuts(engine: Engine, question: Question): Work<{ found: Verified[]; cutShort: boolean }> {
  const evidence = engine.evidence(question);
  for (const truth of ([NO, MAYBE] as const).filter((each) => each < evidence.truth)) {
    const aim = { raise: false, truth };
    const plansFor = planner(aim, (at) => spoilersAt(at, question));
    const cuts = new Map<string, Verified>();
    let cutShort = false;
    for (const seed of plansFor(evidence)) {
      yield;
      if ((cutShort = cuts.size === MOST_CUTS)) break;
      // A set that holds a smaller one that works cannot be minimal.
      const keys = new Set(seed.map(({ key }) => key));
      if ([...cuts.values()].some(({ changes }) => changes.every(({ key }) => keys.has(key)))) continue;
      const cut = yield* settle(engine.scenario, asking(question), aim, seed, plansFor);
      if (cut && !cuts.has(planKey(cut.changes))) cuts.set(planKey(cut.changes), cut);
    }
    if (cuts.size > 0) return { found: [...cuts.values()], cutShort };
  }
  return { found: [], cutShort: false };
}

/** A cut whose loss is being worked out. */
interface Weighing {
  readonly at: number;
  readonly after: Engine;
  readonly lost: AnswerCount;
  readonly work: Work<Loss>;
}

const lighter = (a: Weighing, b: Weighing): Weighing => (b.lost.total < a.lost.total ? b : a);

/**
 * With `isBestEnough`, the cut that has lost least so far is weighed further, so none is followed beyond the loss of
 * the best that breaks no guardrail.
 */
export function* findCuts(engine: Engine, question: Question, isBestEnough = false): Work<Cuts> {
  const { found, cutShort } = yield* verifiedCuts(engine, question);
  const open = found.map(({ scenario }, at): Weighing => {
    const [after, lost] = [new Engine(scenario), new AnswerCount(false)];
    return { at, after, lost, work: lossBetween(engine, after, lost) };
  });
  const weighed: (Cut | undefined)[] = [];
  let most = Infinity;
  while (open.length > 0) {
    const next = isBestEnough ? open.reduce(lighter) : (open[0] as Weighing);
    if (next.lost.total > most) break;
    const step = next.work.next();
    if (!step.done) {
      yield { done: found.length - open.length, total: found.length };
      continue;
    }
    open.splice(open.indexOf(next), 1);
    const [{ at, after }, loss] = [next, step.value];
    const verified = found[at] as Verified;
    const breaks = yield* withRisks(
      engine,
      after,
      yield* breaksOf(engine, after, verified.edits),
      loss.lines,
    );
    weighed[at] = { ...verified, after, loss, breaks };
    if (isBestEnough && guardrailRank({ breaks }) === 0) most = loss.answers;
  }
  const cuts = weighed.filter((cut) => cut !== undefined).sort(byLoss);
  return { cuts: cuts.slice(0, isBestEnough ? 1 : undefined), total: found.length, cutShort };
}
