import { Engine } from '../../engine/engine';
import type { Ref, Question, Id } from '../../model/entity';
import { typeWord } from '../../model/hive';
import { pageOf, type Page } from '../../model/page';
import { Scenario } from '../../model/scenario';
import { isGroup } from '../../model/types';
import { capitalised, counted, listed } from '../../model/wording';
import type { Work } from '../../model/work';
import { firstUncleared, unclearedText } from '../breaks/uncleared';
import { mayApply } from '../edits/appliers';
import { findFixes, type Fix } from '../fixes/find-fixes';
import type { MoveKind } from '../search/plans';
import type { Verified } from '../search/settle';
import { findCuts, type Cut } from '../take-away/find-cuts';
import { firstLosses } from '../take-away/loss';
import { gatesOf, type Prerequisite } from '../take-away/routes';
import { proposal, type Proposal } from './proposal';

export interface Advice {
  /** The best first. */
  readonly proposals: readonly Proposal[];
  readonly cutShort: boolean;
}

export interface FixAdvice extends Advice {
  readonly hopeless: readonly string[];
}

export interface TakeAwayAdvice extends Advice {
  /** How many ways there are, also where only the best is given. */
  readonly total: number;
  readonly gates: Page<Prerequisite>;
}

const NOUNS: Readonly<Record<MoveKind, readonly [one: string, several: string]>> = {
  grant: ['a grant', 'grants'],
  denial: ['a lifted denial', 'lifted denials'],
  level: ['a permission level', 'permission levels'],
  entitlement: ['an entitlement', 'entitlements'],
  assignment: ['a workspace assignment', 'workspace assignments'],
  binding: ['a workspace binding', 'workspace bindings'],
  membership: ['a membership', 'memberships'],
  role: ['a role', 'roles'],
  ownership: ['a new owner', 'new owners'],
  activation: ['a change of status', 'changes of status'],
  setting: ['a change of setting', 'changes of setting'],
};

function kindsIn({ changes }: Verified): string {
  const kinds = [...new Set(changes.map(({ kind }) => kind))];
  return listed(
    kinds.map((kind) => NOUNS[kind][changes.filter((each) => each.kind === kind).length > 1 ? 1 : 0]),
  );
}

/** Says so where a privilege is granted above the object that it is wanted for. */
function widening(scenario: Scenario, { edits }: Fix, objects: readonly Ref[]): string {
  for (const edit of edits) {
    if (edit.op !== 'give' || edit.key !== 'grants' || objects.includes(edit.id)) continue;
    const type = typeWord(scenario.get(edit.id).type);
    if (
      (type === 'schema' || type === 'catalog') &&
      edit.right !== `USE ${type.toUpperCase()}` &&
      !(type === 'schema' && edit.right === 'USAGE')
    )
      return ` on the whole ${type}`;
  }
  return '';
}

function fixTitle(scenario: Scenario, fix: Fix, who: Id, objects: readonly Ref[]): string {
  const group = scenario.find(fix.group)?.name;
  if (fix.approach === 'join') return `Membership of ${group}`;
  const kinds = capitalised(kindsIn(fix)) + widening(scenario, fix, objects);
  if (fix.approach === 'group') return `${kinds} for the group ${group}`;
  const [other, ...more] = new Set(fix.changes.map(({ actor }) => actor));
  const isBorrowed =
    other !== undefined && other !== who && more.length === 0 && !scenario.get(other).implicit;
  const givesRights = fix.changes.every(({ kind }) => kind === 'grant' || kind === 'level');
  if (isBorrowed && givesRights) return `${kinds} for ${scenario.get(other).name}, whose rights are used`;
  return kinds.replace(/^(A grant|Grants)$/, (words) =>
    words === 'Grants' ? 'Direct grants' : 'A direct grant',
  );
}

/** What the verdict after a change rests on, or leaves in place. */
function reservations({ scenario, result }: Verified, questions: readonly Question[]): string[] {
  const engine = new Engine(scenario);
  const decisions = questions.map((question) => engine.explain(question));
  const unknowns = new Set(decisions.flatMap((each) => each.unknowns.map(({ text }) => text)));
  const assumptions = new Set(decisions.flatMap((each) => each.assumptions.map(({ rule }) => rule.text)));
  const narrowings = decisions.flatMap((each) => each.narrowings);
  const missing = listed([...unknowns].slice(0, 3));
  return [
    ...(result === 'unknown'
      ? [`The answer becomes unknown: the scenario does not say enough about ${missing}.`]
      : []),
    ...[...assumptions].map((text) => `This rests on an assumption: ${text}`),
    ...(narrowings.some(({ applies }) => applies === 'yes')
      ? ['A row filter or column mask still narrows what is read.']
      : []),
  ];
}

/** With several questions, as for a query over several tables, each fix allows them all. */
export function* fixAdvice(
  engine: Engine,
  question: Question,
  ...more: readonly Question[]
): Work<FixAdvice> {
  const found = yield* findFixes(engine, question, ...more);
  const proposals: Proposal[] = [];
  for (const fix of found.fixes) {
    const notes = reservations(fix, [question, ...more]);
    const title = fixTitle(
      engine.scenario,
      fix,
      question.who,
      [question, ...more].map(({ object }) => object),
    );
    proposals.push(proposal(engine, title, fix.edits, { breaks: fix.breaks, notes }));
    yield;
  }
  return { proposals, hopeless: found.hopeless, cutShort: found.cutShort };
}

function reversal({ scenario, inverse }: Verified, { who }: Question): string[] {
  const { type, name } = scenario.get(who);
  const undoes =
    type !== 'recipient' && inverse.some((edit) => mayApply(new Engine(scenario), who, edit) === 'allow');
  return undoes ? [`${name} could undo this without anyone’s help.`] : [];
}

function cutTitle(scenario: Scenario, { changes, loss }: Cut, { who }: Question, isOpen: boolean): string {
  const count = changes.length === 1 ? 'One change' : `${changes.length} changes`;
  const { name } = scenario.get(who);
  const others = loss.principals.size - Number(loss.principals.has(who));
  const least = isOpen ? 'at least ' : '';
  const rest =
    others > 0 ? `and ${least}${counted(others, 'other')}` : isOpen ? 'and perhaps others' : 'alone';
  const whom = isGroup(scenario.get(who))
    ? least + counted(loss.principals.size, 'principal')
    : `${name} ${rest}`;
  return `${count}, ${loss.sweeping ? 'with a wide effect on' : 'affecting'} ${whom}`;
}

const MOST_GATES = 40;

export function* takeAwayAdvice(
  engine: Engine,
  question: Question,
  isBestEnough = false,
): Work<TakeAwayAdvice> {
  const { cuts, total, cutShort } = yield* findCuts(engine, question, isBestEnough);
  const proposals: Proposal[] = [];
  for (const cut of cuts) {
    const { edits, breaks, loss } = cut;
    const uncleared = yield* firstUncleared(engine, cut.after);
    const isTold = !uncleared || breaks.some(({ entity }) => entity.id === uncleared.id);
    const notes = [
      ...reservations(cut, [question]),
      ...(isTold ? [] : [unclearedText(cut.scenario, uncleared)]),
      ...reversal(cut, question),
    ];
    const title = cutTitle(engine.scenario, cut, question, !!uncleared);
    proposals.push({
      ...proposal(engine, title, edits, { breaks, notes }),
      losses: firstLosses(loss),
    });
    yield;
  }
  return {
    proposals,
    total,
    cutShort,
    gates: pageOf(gatesOf(engine.evidence(question)), MOST_GATES, (gate) => gate),
  };
}
