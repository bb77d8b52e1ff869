import { checkTruth, runCheck } from '../../engine/checks';
import type { Engine } from '../../engine/engine';
import type { Named } from '../../engine/explain/decision';
import { named } from '../../engine/explain/naming';
import { actionWords } from '../../model/action-words';
import { ACCOUNT_USERS, isPrincipalId, type Entity, type Id, type Question } from '../../model/entity';
import { checkText } from '../../model/gone-checks';
import { described } from '../../model/names';
import { capitalised } from '../../model/wording';
import { MAYBE, NO, YES } from '../../rules/requirement';
import { workingAction } from '../../rules/workloads';
import type { Diff } from '../diff/diff';
import { causesOf, faultsOf, faultTitle, healthOf } from '../health';
import { mayStop } from './breaks';
import { endangered } from './endangered';
import { canAsk, questionIn, workings } from './workings';

/** A view, share, dashboard or job, or else a check, that fails in the later version and did not in the earlier. */
export interface Broken {
  readonly kind: 'broken' | 'check';
  readonly text: string;
  readonly entity: Named;
  /** A question about the later version that shows it. */
  readonly question?: Question;
  /** It rests on facts that the scenario lacks. */
  readonly isUncertain?: boolean;
}

export const MOST_BREAKS = 500;

type BreakFinder = (before: Engine, after: Engine, difference: Diff) => Generator<Broken | undefined, void>;

const broken = (
  { scenario }: Engine,
  id: Id,
  text: string,
  question: Question,
  isUncertain?: boolean,
): Broken => ({
  kind: 'broken',
  text,
  entity: named(scenario, scenario.get(id)),
  question,
  ...(isUncertain && { isUncertain }),
});

const shares: BreakFinder = function* (before, after, { lines }) {
  for (const line of lines.filter(({ widens, principals }) => !widens && !principals.every(isPrincipalId)))
    for (const cell of line.cells())
      for (const object of cell.objects) {
        const question = { ...questionIn(cell), object } as Question;
        if (!canAsk(before, question) || !canAsk(after, question)) continue;
        const { result, summary } = after.explain(question);
        const text = `Sharing ${result === 'deny' ? 'breaks' : 'may break'}. ${capitalised(summary.replace(/^No, /, ''))}`;
        yield broken(after, object, text, question, result !== 'deny');
      }
};

const stopped: BreakFinder = function* (before, after, { narrowed }) {
  const { scenario } = after;
  const tried = new Set<Id>();
  for (const [id, action] of narrowed()) {
    const entity = scenario.find(id);
    if (!entity || workingAction(entity) !== action || tried.has(id)) continue;
    tried.add(id);
    const worse = workings(before, after, entity).filter(({ was, is }) => is <= MAYBE && is < was());
    const worst = worse.find(({ is }) => is === NO) ?? worse[0];
    if (!worst) yield;
    else if (worst.is === MAYBE) yield broken(after, id, mayStop(scenario, entity), worst.question, true);
    else {
      const reason = healthOf(after, entity, worst.question.workspace)?.reason;
      const text = `${capitalised(described(scenario, entity))} breaks for everyone: ${reason}.`;
      yield broken(after, id, text, worst.question);
    }
  }
};

const brokenOnArrival: BreakFinder = function* (before, after) {
  const { scenario } = after;
  for (const id of scenario.changedSince(before.scenario)) {
    const entity = before.scenario.find(id) ? undefined : scenario.find(id);
    const [fault] = entity ? faultsOf(after, entity) : [];
    yield (
      fault &&
      broken(
        after,
        id,
        `${faultTitle(scenario, fault, 'is new, and fails for everyone')}: ${causesOf(after, fault)[0]}.`,
        { who: ACCOUNT_USERS, ...fault.question },
      )
    );
  }
};

const atRisk: BreakFinder = function* (before, after, { lines }) {
  for (const risk of endangered(before, after, lines))
    yield risk && broken(after, risk.entity.id, risk.text(), risk.question, true);
};

function orphanedText({ scenario }: Engine, check: Entity): string {
  const { who, action, object } = checkText(scenario, check);
  return `A pinned check names something that is deleted: ${who}, ${actionWords(action)}, ${object}.`;
}

const failingChecks: BreakFinder = function* (before, after) {
  const failed = (engine: Engine, check: Entity, text: string): Broken => ({
    kind: 'check',
    text,
    entity: named(engine.scenario, check),
    question: check.question && canAsk(after, check.question) ? check.question : undefined,
  });
  const keyOf = (check: Entity): string => JSON.stringify([check.question, check.goneQuestion, check.result]);
  const told = new Set<string>();
  for (const check of before.scenario.ofType('check')) {
    const { question } = check;
    const was = question ? checkTruth(before, check) : NO;
    // A check that the change has rewritten or deleted is judged as it stood.
    const failure =
      question &&
      was !== NO &&
      (canAsk(after, question) && !check.missing?.some(({ to }) => !after.scenario.find(to))
        ? checkTruth(after, check) < was && runCheck(after, check).failures[0]
        : orphanedText(before, check));
    if (failure || was !== YES) told.add(keyOf(check));
    yield failure ? failed(before, check, failure) : undefined;
  }
  for (const check of after.scenario.ofType('check')) {
    if (!check.question || check === before.scenario.find(check.id) || told.has(keyOf(check))) continue;
    const [failure] = runCheck(after, check).failures;
    yield failure ? failed(after, check, `A new check fails. ${failure}`) : undefined;
  }
};

/** Given the whole diff of the same two versions. What is certain comes first, and past `MOST_BREAKS` it stops. */
export function* newlyBroken(
  before: Engine,
  after: Engine,
  difference: Diff,
): Generator<undefined, Broken[]> {
  const found = new Map<string, Broken>();
  for (const find of [shares, stopped, brokenOnArrival, atRisk, failingChecks])
    for (const each of find(before, after, difference)) {
      if (found.size >= MOST_BREAKS && find !== failingChecks) break;
      const key = each && `${each.entity.id} ${find === shares || find === failingChecks ? each.text : ''}`;
      if (each && key && !found.has(key)) found.set(key, each);
      yield;
    }
  return [...found.values()].sort((a, b) => Number(!!a.isUncertain) - Number(!!b.isUncertain));
}
