import type { Engine } from '../../engine/engine';
import type { ActionName } from '../../model/action-names';
import { actionWords } from '../../model/action-words';
import { isId, type Id } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { described, principalName, reference, refText, uniqueName } from '../../model/names';
import { objectEntity } from '../../model/question';
import type { Scenario } from '../../model/scenario';
import { counted, someOf } from '../../model/wording';
import type { Work } from '../../model/work';
import { MAYBE, NO, YES } from '../../rules/requirement';
import type { DiffLine, DiffRow } from '../diff/diff';
import { versionWith } from '../diff/inquiry';
import { answersTo } from './answers';
import { doubtsAbout, type UsageDoubt } from './doubts';
import { erosionBetween, type ErosionTest } from './erosion';
import { recordsIn, type Records } from './records';
import type { Usage } from './usage';
import { byRecency, totalOf, Uses, type Use } from './uses';
import { periodText, seenText } from './wording';

/** Access that was in use and that a change takes away. */
export interface UsedLoss extends Use {
  /** Otherwise one of the two versions lacks a fact, or both do. */
  readonly isCertain: boolean;
}

export interface UsedLosses {
  /** In the earlier version. */
  readonly records: Records;
  /** The latest first. */
  readonly losses: readonly UsedLoss[];
  /** What it may take from rows that match nothing. */
  readonly doubts: readonly UsageDoubt[];
}

/**
 * Asks every allowed row of both versions, which are aligned. It does not depend on what a difference lists, so it covers
 * paths too. An answer that stays unknown is weighed unless `keepsRoutes` says that the change takes none.
 */
export function* usedLosses(
  before: Engine,
  after: Engine,
  usage: Usage,
  keepsRoutes = false,
): Work<UsedLosses> {
  const records = yield* recordsIn(before.scenario, usage);
  const [was, is] = [yield* answersTo(before, records), yield* answersTo(after, records)];
  const uses = new Uses(records);
  let erodes: ErosionTest | undefined;
  for (let row = 0, found = 0; row < usage.size; row++) {
    const isOpen = is[row] === MAYBE && was[row] === MAYBE && !keepsRoutes && !usage.isDenied[row];
    const question = isOpen && records.questionOf(row);
    if (!question && is[row]! >= was[row]!) continue;
    if (!question || (erodes ??= yield* erosionBetween(before, after))(question)) uses.add(row);
    if (++found % 100 === 0) yield;
  }
  const losses = [...uses.byKey.values()].map((use) => ({
    ...use,
    isCertain: was[use.row] === YES && is[use.row] === NO,
  }));
  return { records, losses: losses.sort(byRecency), doubts: yield* doubtsAbout(before, after, records) };
}

export interface UsedLine extends DiffLine {
  /** Those that it tells of, the latest first. */
  readonly losses: readonly UsedLoss[];
  /** Who used what it takes, how often and when last. Absent for a gain. */
  readonly use?: string;
}

/** A difference, seen by what was in use. */
export interface UsedDiff extends UsedLosses {
  /** Those that were in use come first, the latest on top. */
  readonly lines: readonly UsedLine[];
  /** The losses that pass the difference's filter. */
  readonly shown: readonly UsedLoss[];
  /** Lines and rows that nobody used are left out. */
  readonly isOnlyUsed: boolean;
}

export function* diffByUse(
  lines: readonly DiffLine[],
  used: UsedLosses,
  { isNarrowed = false, isOnlyUsed = false },
): Work<UsedDiff> {
  const { losses, records } = used;
  const byPlace = groupBy(losses, ({ question }) => question.object);
  const users = new Set(losses.map(({ question }) => question.who));
  const logged = new Set(records.accesses.map(({ action }) => action));
  const marked: UsedLine[] = [];
  for (const line of lines) {
    const some = line.widens ? [] : line.principals.filter((id) => users.has(id));
    const own: UsedLoss[] = [];
    for (const { action, workspace, objects, principals } of some.length > 0 ? line.cells(some) : []) {
      let named: Set<Id> | undefined;
      for (const object of objects)
        for (const loss of byPlace.get(object) ?? []) {
          const { question } = loss;
          if (
            question.action === action &&
            question.workspace === workspace &&
            (named ??= new Set(principals)).has(question.who)
          )
            own.push(loss);
        }
      yield;
    }
    own.sort(byRecency);
    if (own.length > 0 || !isOnlyUsed)
      marked.push({
        ...line,
        losses: own,
        use: line.widens ? undefined : usedByText(used, line, own, logged),
      });
  }
  marked.sort((a, b) => (b.losses[0]?.lastSeen ?? 0) - (a.losses[0]?.lastSeen ?? 0));
  const shown = isNarrowed ? [...new Set(marked.flatMap((line) => line.losses))].sort(byRecency) : losses;
  return { ...used, lines: marked, shown, isOnlyUsed };
}

/** "ana, ben and job nightly", the latest first. */
function usersText(scenario: Scenario, losses: readonly UsedLoss[]): string {
  const people = [...new Set(losses.map(({ question }) => scenario.get(question.who)))];
  const runners = [...new Set(losses.flatMap((loss) => [...loss.runners]))];
  const name = (all: typeof people): string => someOf(all, (each) => described(scenario, each));
  return runners.length > 0 ? `${name(people)} (with ${name(runners)})` : name(people);
}

/** "Used by ana and ben 41 times, last on 30 Dec 2026". */
function usedByText(
  { records: { scenario }, doubts }: UsedLosses,
  line: DiffLine,
  losses: readonly UsedLoss[],
  logged: ReadonlySet<ActionName>,
): string {
  if (losses.length > 0) return `Used by ${usersText(scenario, losses)} ${seenText(totalOf(losses))}`;
  for (const { action } of line.cells(line.principals.slice(0, 1)))
    if (logged.has(action)) return doubts.length > 0 ? 'No use among the rows that match' : 'No recorded use';
  return 'The records show no actions of this sort';
}

/** "etl loses insert on table sales.core.orders in prod, used by job nightly 90 times, last on 30 Dec 2026". */
export function lossText(scenario: Scenario, loss: UsedLoss): string {
  const { question, runners, isCertain } = loss;
  const who = described(scenario, scenario.get(question.who));
  const object = described(scenario, objectEntity(scenario, question.object, {}));
  const where =
    question.workspace !== undefined && scenario.idsOf('workspace').length > 1
      ? ` in ${scenario.get(question.workspace).name}`
      : '';
  const by = runners.size > 0 ? ` by ${someOf([...runners], (each) => described(scenario, each))}` : '';
  return `${who} ${isCertain ? 'loses' : 'may lose'} ${actionWords(question.action)} on ${object}${where}, used${by} ${seenText(loss)}`;
}

export interface LossesSummary {
  readonly verdict: string;
  /** What it rests on, and leaves out. */
  readonly basis: string;
}

/** What the records say of a whole change. */
export function lossesSummary({ records: { usage, strayCount }, losses, doubts }: UsedLosses): LossesSummary {
  if (strayCount === usage.size || !usage.period)
    return {
      verdict: 'The usage says nothing about this change.',
      basis: 'Every row names something that the scenario lacks.',
    };
  const people = new Set(losses.map(({ question }) => question.who)).size;
  const verb = losses.every(({ isCertain }) => isCertain) ? (people === 1 ? 'loses' : 'lose') : 'may lose';
  const strays = strayCount > 0 ? `, with ${counted(strayCount, 'row')} naming what the scenario lacks` : '';
  return {
    verdict:
      people > 0
        ? `${counted(people, 'principal')} ${verb} access that is in use.`
        : doubts.length > 0
          ? 'Access that is in use may be lost.'
          : 'Nothing that is lost has a recorded use.',
    basis: `By the records of ${periodText(usage.period)}${strays}.`,
  };
}

export const lossesText = (used: UsedLosses): string => Object.values(lossesSummary(used)).join(' ');

/** As a row of the difference. */
export function lossRow(before: Engine, after: Engine, { question, isCertain }: UsedLoss): DiffRow {
  const { who, action, object, workspace } = question;
  const write = (id: Id, as: typeof reference): string => {
    const scenario = versionWith(before, after, id);
    return as(scenario, scenario.get(id));
  };
  return {
    change: isCertain ? 'lost' : 'uncertain',
    who: write(who, principalName),
    action,
    object: isId(object) ? write(object, reference) : refText(before.scenario, object),
    workspace: workspace === undefined ? '' : write(workspace, uniqueName),
  };
}
