import { narrowestRepair } from '../analysis/fixes/repair';
import { asking } from '../analysis/search/probe';
import { Engine } from '../engine/engine';
import { sayTheSame } from '../formats/scenario/write';
import { replay, setEdit } from '../model/edits';
import { ACCOUNT, type Result } from '../model/entity';
import type { QuestionText } from '../model/question';
import { questionText } from '../model/question-text';
import type { Scenario } from '../model/scenario';
import { finished, type Work } from '../model/work';
import { excessOf, type Excess } from './excess/excess';
import { onIdsOfStart } from './excess/same-ids';
import {
  droppedWork,
  goalsOf,
  laterStandings,
  standingOf,
  withoutChecks,
  wording,
  type GoalStanding,
} from './goals';
import { guardrailStandings } from './guardrail-goals';
import type { LearnersAnswers, LessonKind, Lesson } from './lesson';
import { netEdits } from './net-edits';
import { refusedChanges } from './rights';

export interface LessonStanding {
  readonly goals: readonly GoalStanding[];
  /** What a prediction can be. Only a lesson of that kind has any. */
  readonly choices?: readonly Result[];
  readonly cause?: { readonly suspects: readonly string[]; readonly found: boolean; readonly reply?: string };
  readonly rights?: { readonly as: string; readonly refused: readonly string[] };
  readonly caution?: string;
  /** Whether a prediction or a named cause is wrong. */
  readonly isMistaken: boolean;
  /** In an incident, what Databricks would print now. */
  readonly error?: string;
  /** What the solution gives beyond the least. It is worked out once every goal is met. */
  readonly excess: readonly Excess[];
  readonly met: number;
  readonly total: number;
  readonly done: boolean;
}

type StandingParts = Omit<LessonStanding, 'excess' | 'met' | 'total' | 'done'>;

/** An answer on the screen would give away a prediction or a cause. */
const hidesAnswers = (kind: LessonKind): boolean => ['predict', 'find-the-cause', 'incident'].includes(kind);

/** The question to open with: the first goal that is not met. One with only a principal shows no answer. */
export function openingQuestion({ kind, start }: Lesson): Partial<QuestionText> {
  const [goals, engine] = [goalsOf(start), new Engine(start)];
  const [first] = goals;
  if (!first) return {};
  if (hidesAnswers(kind)) return { who: questionText(start, first.question).who };
  const goal = goals.find((each) => !standingOf(engine, start, each).met) ?? first;
  return questionText(start, goal.question);
}

/** What the learner starts from, before any changes that are proposed. */
export function sandboxOf({ kind, start, proposed, title }: Lesson): Scenario {
  const base = proposed?.base ?? start;
  const shown = hidesAnswers(kind) ? withoutChecks(base) : base;
  return replay(shown, [setEdit(ACCOUNT, 'name', `Lesson: ${title}`)]);
}

/** Whether two lessons set the same puzzle, whatever their words. */
export const isRevision = (earlier: Lesson, later: Lesson): boolean =>
  earlier.kind === later.kind &&
  goalsOf(earlier.start).length === goalsOf(later.start).length &&
  sayTheSame(withoutChecks(earlier.start), withoutChecks(later.start));

function predictions({ start }: Lesson, scenario: Scenario, answers: LearnersAnswers): StandingParts {
  const engine = new Engine(start);
  const verdicts = goalsOf(start).map(({ question }) => engine.verdict(question));
  const goals = goalsOf(start).map(({ question, note }, at): GoalStanding => {
    const { who, doing } = wording(engine, question);
    const text = `Can ${who} ${doing}?`;
    const said = answers.predictions?.[at];
    const asked = { text, question: questionText(start, question) };
    if (!said) return { ...asked, met: false };
    const met = said === verdicts[at];
    const why = `${met ? 'Right.' : 'Not so.'} ${note ?? engine.explain(question).summary}${met ? '' : ' Look at the steps below, then answer again.'}`;
    return { ...asked, met, why };
  });
  return {
    goals,
    isMistaken: goals.some(({ met, why }) => why && !met),
    choices: verdicts.includes('unknown') ? ['allow', 'deny', 'unknown'] : ['allow', 'deny'],
    caution:
      netEdits(start, scenario).length > 0
        ? 'You have changed the sandbox, so the steps may differ. The questions are about how it started.'
        : undefined,
  };
}

/** Whether each suspect's cure mends the symptom, which is the first goal that fails at the start. */
export function culprits({ start, suspects }: Lesson): boolean[] {
  const engine = new Engine(start);
  const symptom = goalsOf(start).find((goal) => !standingOf(engine, start, goal).met);
  return suspects.map(
    ({ cured }) => symptom !== undefined && standingOf(new Engine(cured), start, symptom).met,
  );
}

function causeOf(lesson: Lesson, { suspect = -1 }: LearnersAnswers): LessonStanding['cause'] {
  const named = lesson.suspects[suspect];
  const found = culprits(lesson)[suspect] ?? false;
  return {
    suspects: lesson.suspects.map(({ text }) => text),
    found,
    reply:
      named &&
      `${found ? 'Yes.' : 'No.'} ${named.reply ?? (found ? 'Now fix it.' : 'Mending that changes nothing.')}`,
  };
}

/** Of the first goal that is denied and should not be. */
function errorIn(engine: Engine, goals: readonly GoalStanding[]): string | undefined {
  const { question } = goals.find(({ met }) => !met) ?? {};
  return question && engine.explain(engine.resolve(question)).error;
}

function changes(lesson: Lesson, scenario: Scenario, answers: LearnersAnswers): StandingParts {
  const { start, later, as } = lesson;
  const engine = new Engine(scenario);
  const cause = lesson.kind === 'find-the-cause' ? causeOf(lesson, answers) : undefined;
  const goals = [
    ...goalsOf(start).map((goal) => standingOf(engine, start, goal)),
    ...(later ? laterStandings(scenario, later) : []),
    ...(lesson.solved ? droppedWork(start, lesson.solved, scenario) : []),
    ...guardrailStandings(lesson, engine),
  ];
  const error = lesson.kind === 'incident' ? errorIn(engine, goals) : undefined;
  return {
    error,
    isMistaken: !!cause?.reply && !cause.found,
    // Why a goal fails would name the cause. Its steps are there to be read.
    goals: error || (cause && !cause.found) ? goals.map((goal) => ({ ...goal, why: undefined })) : goals,
    cause,
    rights: as === undefined ? undefined : { as, refused: refusedChanges(start, scenario, as) },
  };
}

const DERIVED = new WeakMap<Lesson, Scenario | undefined>();

/** Where a lesson has no solution, the narrowest fix of its goals stands in, provided that it wins the lesson. */
function* leastSolution(lesson: Lesson): Work<Scenario | undefined> {
  if (lesson.solved || DERIVED.has(lesson)) return lesson.solved ?? DERIVED.get(lesson);
  const [first, ...more] = goalsOf(lesson.start).flatMap(({ question, result }) =>
    result === 'allow' ? question : [],
  );
  const fixed = first && (yield* narrowestRepair(new Engine(lesson.start), asking(first, ...more)))?.scenario;
  const { goals = [], rights } = fixed ? changes(lesson, fixed, {}) : {};
  DERIVED.set(lesson, goals.every(({ met }) => met) && !rights?.refused.length ? fixed : undefined);
  return DERIVED.get(lesson);
}

function* excessIn(lesson: Lesson, scenario: Scenario): Work<Excess[]> {
  const solved = yield* leastSolution(lesson);
  if (!solved) return [];
  // What a draft proposes is no more permitted than what the learner adds.
  const before = lesson.proposed?.base ?? lesson.start;
  return yield* excessOf(before, solved, scenario);
}

/** How the learner's scenario and answers stand against a lesson. The goals are the lesson's, whatever is pinned. */
export function* judging(
  lesson: Lesson,
  sandbox: Scenario,
  answers: LearnersAnswers = {},
): Work<LessonStanding> {
  const scenario = yield* onIdsOfStart(lesson.start, sandbox);
  const isPrediction = lesson.kind === 'predict';
  const parts = (isPrediction ? predictions : changes)(lesson, scenario, answers);
  const { goals, cause, rights } = parts;
  const marks = [
    ...goals.map(({ met }) => met),
    ...(cause ? [cause.found] : []),
    ...(rights ? [rights.refused.length === 0] : []),
  ];
  const met = marks.filter(Boolean).length;
  const excess = met === marks.length && !isPrediction ? yield* excessIn(lesson, scenario) : [];
  return { ...parts, excess, met, total: marks.length, done: met === marks.length && excess.length === 0 };
}

export const judge = (...given: Parameters<typeof judging>): LessonStanding => finished(judging(...given));
