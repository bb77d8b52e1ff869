import { questionForm } from '../../analysis/open-question';
import { maskedColumns, passes, runCheck } from '../../engine/checks';
import type { Engine } from '../../engine/engine';
import { editsFor } from '../../model/editor';
import { ACCOUNT, type Entity, type Fields, type Id, type Result } from '../../model/entity';
import { checkQuestion, checkText } from '../../model/gone-checks';
import { cached, newMap } from '../../model/maps';
import { matcher } from '../../model/matcher';
import { reference } from '../../model/names';
import { pageOf, type Page } from '../../model/page';
import type { QuestionText } from '../../model/question';
import { questionText } from '../../model/question-text';
import { unlessRefused } from '../../model/refusal';
import type { Right } from '../../model/rights';
import type { Scenario } from '../../model/scenario';
import { listed } from '../../model/wording';
import type { Work } from '../../model/work';
import { inBackground } from '../background';
import { changedIn } from '../checks/changed-in';
import type { AsyncWork } from '../long-work';
import type { ChangeResult, Session } from '../session';

export interface CheckRow {
  id: Id;
  question: QuestionText;
  /** The word before the object, such as "from". */
  link?: string;
  expected: Result;
  /** What else it expects, such as "with filtered rows". */
  details: string[];
  note?: string;
  failures: readonly string[];
}

interface Tick {
  text: string;
  on: boolean;
}

type LackTick = Tick & { to: Id; right: Right };

export interface CheckForm {
  question: QuestionText;
  link?: string;
  actual?: Result;
  readsRows: boolean;
  expected: {
    result: Result;
    missing: LackTick[];
    filtered?: boolean;
    checksMasks: boolean;
    masked: Tick[];
    assumed?: boolean;
    note: string;
  };
}

const PASSED = new WeakMap<Engine, Map<Id, boolean>>();
/** More than these would hold up what the user has asked for. */
const FEW_CHECKS = 200;

function* runAll({ engine, scenario }: Session): Work<ReadonlyMap<Id, boolean>> {
  const passed = cached(PASSED, engine, newMap<Id, boolean>);
  for (const check of scenario.ofType('check')) {
    cached(passed, check.id, () => passes(engine, check));
    yield;
  }
  return passed;
}

/** Of checks and guardrails together. What judges the latter loads only for a scenario that has some. */
export async function* tally(session: Session): AsyncWork<{ count: number; failing: number }> {
  const { scenario } = session;
  const judging = scenario.idsOf('guardrail').length > 0 && (await import('../checks/judgements'));
  const checks = runAll(session);
  const outcomes = [
    ...(yield* scenario.idsOf('check').length > FEW_CHECKS ? inBackground(checks) : checks).values(),
    ...(judging ? yield* judging.judgements(session) : []).map(({ status }) => status === 'holds'),
  ];
  return { count: outcomes.length, failing: outcomes.filter((passed) => !passed).length };
}

const worded = (scenario: Scenario, question: QuestionText): Pick<CheckRow, 'question' | 'link'> => ({
  question,
  link: questionForm(scenario, question).link,
});

const lacksOf = (scenario: Scenario, { missing = [] }: Fields): LackTick[] =>
  missing.flatMap(({ to, rights }) =>
    rights.map((right) => ({
      to,
      right,
      on: true,
      text: `${right} on ${reference(scenario, scenario.get(to))}`,
    })),
  );

function detailsOf(scenario: Scenario, check: Entity): string[] {
  const { missing, filtered, masked, assumed } = check;
  return [
    missing?.length && `for lack of ${listed(lacksOf(scenario, check).map(({ text }) => text))}`,
    filtered !== undefined && (filtered ? 'with filtered rows' : 'with all rows'),
    masked && `with a mask on ${listed(masked) || 'no column'}`,
    assumed !== undefined && (assumed ? 'on an assumption' : 'on no assumption'),
  ].filter((detail) => typeof detail === 'string');
}

export function* list(
  session: Session,
  filter: string,
  limit: number,
): Work<Page<CheckRow> & { count: number; failing: number }> {
  const { scenario, engine } = session;
  const passed = yield* runAll(session);
  const matches = matcher(filter);
  const rowOf = (check: Entity): CheckRow => ({
    id: check.id,
    ...worded(scenario, checkText(scenario, check)),
    expected: check.result as Result,
    details: detailsOf(scenario, check),
    note: check.note,
    failures: passed.get(check.id) ? [] : runCheck(engine, check).failures,
  });
  const fails = ({ id }: Entity): number => Number(!passed.get(id));
  const all = scenario.ofType('check').sort((a, b) => fails(b) - fails(a));
  const shown = all.filter((check) =>
    matches(() =>
      [
        ...Object.values(checkText(scenario, check)).filter((part) => typeof part === 'string'),
        check.note,
      ].join(' '),
    ),
  );
  return { ...pageOf(shown, limit, rowOf), count: all.length, failing: all.filter(fails).length };
}

/** Each text once; the first of equals says whether it is ticked. */
const distinct = <T extends Tick>(ticks: T[]): T[] =>
  ticks.filter(
    ({ text }, index) =>
      ticks.findIndex((other) => other.text.toLowerCase() === text.toLowerCase()) === index,
  );

/** What a check expects, or what a question gives now, with the details that could be expected besides. */
export function form({ scenario, engine }: Session, subject: Id | QuestionText): CheckForm {
  const check: Fields =
    typeof subject === 'number' ? scenario.get(subject) : { question: engine.resolve(subject) };
  const question = checkQuestion(scenario, check);
  const decision = unlessRefused(() => engine.explain(question));
  const lacking = (decision?.missing ?? [])
    .filter(({ on }) => scenario.find(on.id))
    .map(({ on, right, text }) => ({ to: on.id, right, text, on: false }));
  const columns = [
    ...(decision?.narrowings.flatMap(({ column }) => column ?? []) ?? []),
    ...(typeof question.object === 'number'
      ? scenario.children(question.object, 'column').map(({ name }) => name)
      : []),
  ];
  const masked = check.masked ?? (decision ? maskedColumns(decision) : []);
  return {
    ...worded(scenario, questionText(scenario, question)),
    actual: decision?.result,
    readsRows:
      question.action === 'select' ||
      Boolean(decision?.narrowings.length ?? 0) ||
      check.filtered !== undefined ||
      check.masked !== undefined,
    expected: {
      result: check.result ?? decision?.result ?? 'allow',
      missing: distinct([...lacksOf(scenario, check), ...lacking]),
      filtered: check.filtered,
      checksMasks: check.masked !== undefined,
      masked: distinct([
        ...masked.map((text) => ({ text, on: true })),
        ...columns.map((text) => ({ text, on: false })),
      ]),
      assumed: check.assumed,
      note: check.note ?? '',
    },
  };
}

function fieldsOf({ result, filtered, checksMasks, assumed, note, ...ticks }: CheckForm['expected']): Fields {
  const lacks = result === 'deny' ? ticks.missing.filter(({ on }) => on) : [];
  const missing = [...new Set(lacks.map(({ to }) => to))].map((to) => ({
    to,
    rights: lacks.filter((lack) => lack.to === to).map(({ right }) => right),
  }));
  return {
    result,
    missing: missing.length > 0 ? missing : undefined,
    filtered: result === 'allow' ? filtered : undefined,
    masked:
      result === 'allow' && checksMasks
        ? ticks.masked.filter(({ on }) => on).map(({ text }) => text)
        : undefined,
    assumed,
    note: note.trim() || undefined,
  };
}

export function save(
  session: Session,
  subject: Id | QuestionText,
  expected: CheckForm['expected'],
  was?: CheckForm['expected'],
): ChangeResult {
  const fields = was ? changedIn(fieldsOf(was), fieldsOf(expected)) : fieldsOf(expected);
  return session.change(typeof subject === 'number' ? 'Edit a check' : 'Pin a check', (scenario) =>
    editsFor(scenario, (editor) => {
      const id =
        typeof subject === 'number'
          ? subject
          : editor.create('check', ACCOUNT, '', { question: session.engine.resolve(subject) }).id;
      for (const key of Object.keys(fields) as (keyof Fields)[]) editor.set(id, key, fields[key]);
    }),
  );
}

export const remove = (session: Session, id: Id): ChangeResult =>
  session.change('Delete a check', (scenario) => editsFor(scenario, (editor) => editor.remove(id)));
