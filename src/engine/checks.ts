import type { Entity, Result } from '../model/entity';
import { checkQuestion } from '../model/gone-checks';
import { normalRight } from '../model/levels';
import { reference } from '../model/names';
import { spelledOut } from '../model/privileges';
import { Refusal, unlessRefused } from '../model/refusal';
import type { Right } from '../model/rights';
import { listed } from '../model/wording';
import { MAYBE, NO, YES, type Truth } from '../rules/requirement';
import type { Engine } from './engine';
import type { Decision, Digest } from './explain/decision';
import { walkEvidence, type Evidence } from './explain/read-evidence';
import { membersAnswer } from './lists/members';

export interface CheckOutcome {
  readonly passed: boolean;
  /** Absent if the question can no longer be asked. */
  readonly result?: Result;
  /** One sentence for each expectation that does not hold. */
  readonly failures: readonly string[];
}

const lackKey = (on: Entity, right: Right): string => `${spelledOut(normalRight(on, 'acl', right))} ${on.id}`;

/** Everything that a denial reports as lacking, in the steps that it shows and in their alternatives. */
function lacking(root: Evidence): Set<string> {
  const found = new Set<string>();
  walkEvidence(root, (evidence) => {
    if (evidence.truth === NO && evidence.kind === 'among' && evidence.leaf.right)
      found.add(lackKey(evidence.subject, evidence.leaf.right));
    return evidence.truth === NO;
  });
  return found;
}

const applied = ({ narrowings }: Digest, kind: string): Digest['narrowings'] =>
  narrowings.filter((each) => each.kind === kind && each.applies === 'yes');

export const isFiltered = (decision: Digest): boolean => applied(decision, 'rowFilter').length > 0;
export const maskedColumns = (decision: Digest): string[] =>
  [...new Set(applied(decision, 'columnMask').flatMap((each) => each.column ?? []))].sort();

export type Expectation = Pick<
  Entity,
  'question' | 'goneQuestion' | 'result' | 'missing' | 'filtered' | 'masked' | 'assumed'
>;

function detailFailures(check: Expectation, decision: Decision): string[] {
  const failures: string[] = [];
  const unsure = (kind: string): string | undefined =>
    decision.narrowings.find((each) => each.kind === kind && each.applies === 'unknown')?.why;
  if (check.filtered !== undefined) {
    const doubt = isFiltered(decision) ? undefined : unsure('rowFilter');
    if (doubt) failures.push(`It is not known whether rows are filtered: ${doubt}.`);
    else if (check.filtered !== isFiltered(decision))
      failures.push(
        check.filtered
          ? 'Expected filtered rows, but no row filter applies.'
          : 'Expected all rows, but a row filter applies.',
      );
  }
  if (check.masked) {
    const text = (columns: readonly string[]): string =>
      listed([...new Set(columns.map((column) => column.toLowerCase()))].sort()) || 'no column';
    const doubt = unsure('columnMask');
    if (doubt) failures.push(`It is not known which columns are masked: ${doubt}.`);
    else if (text(check.masked) !== text(maskedColumns(decision)))
      failures.push(
        `Expected a mask on ${text(check.masked)}, but found one on ${text(maskedColumns(decision))}.`,
      );
  }
  if (check.assumed !== undefined && check.assumed !== decision.assumptions.length > 0) {
    failures.push(
      check.assumed
        ? 'Expected the answer to rest on an assumption, but it rests on none.'
        : `Expected no assumption, but the answer rests on one: ${decision.assumptions[0]?.rule.text}`,
    );
  }
  return failures;
}

/** Judges a pinned check, or anything with the same fields. */
export function runCheck(engine: Engine, check: Expectation): CheckOutcome {
  try {
    const question = checkQuestion(engine.scenario, check);
    const result = engine.verdict(question);
    if (result !== check.result)
      return {
        passed: false,
        result,
        failures: [
          `Expected ${check.result}, but the answer is ${result}. ${engine.explain(question).summary}`,
        ],
      };
    const failures: string[] = [];
    const members = result === 'deny' ? membersAnswer(engine, question) : undefined;
    if (members && (members.mayHoldMore || members.allow.length + members.unknown.length > 0))
      failures.push(`Expected deny for every member. ${members.text}`);
    const lacks = check.missing && lacking(engine.evidence(question));
    for (const { to, rights } of check.missing ?? []) {
      for (const right of rights.filter((each) => !lacks?.has(lackKey(engine.scenario.get(to), each)))) {
        const missing = engine.explain(question).missing.map((lack) => lack.text);
        failures.push(
          `Expected ${right} on ${reference(engine.scenario, engine.scenario.get(to))} to be missing, but ${missing.length > 0 ? `what is missing is ${listed(missing)}` : 'no privilege is'}.`,
        );
      }
    }
    if (check.filtered !== undefined || check.masked || check.assumed !== undefined)
      failures.push(...detailFailures(check, engine.explain(question)));
    return { passed: failures.length === 0, result, failures };
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return { passed: false, failures: [error.message] };
  }
}

/** As `runCheck`, without the work of saying why not. */
export const passes = (engine: Engine, check: Expectation): boolean =>
  unlessRefused(() => engine.verdict(checkQuestion(engine.scenario, check))) === check.result &&
  runCheck(engine, check).passed;

/** MAYBE for one that fails, and might pass if more were known. */
export function checkTruth(engine: Engine, check: Expectation): Truth {
  if (passes(engine, check)) return YES;
  const question = unlessRefused(() => checkQuestion(engine.scenario, check));
  const result = question && unlessRefused(() => engine.verdict(question));
  if (!question || result !== check.result) return result === 'unknown' ? MAYBE : NO;
  const members = result === 'deny' ? membersAnswer(engine, question) : undefined;
  if (members?.allow.length) return NO;
  let isOpen =
    !!members?.mayHoldMore ||
    !!members?.unknown.length ||
    engine.explain(question).narrowings.some(({ applies }) => applies === 'unknown');
  walkEvidence(engine.evidence(question), ({ truth }) => !(isOpen ||= truth === MAYBE));
  return isOpen ? MAYBE : NO;
}
