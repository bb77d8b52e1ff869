import type { Usage } from '../../analysis/usage/usage';
import { problemText, scenarioOrThrow } from '../../formats/scenario/problems';
import { readScenario } from '../../formats/scenario/read';
import { compare, type SolutionComparison } from '../../lessons/compare';
import { RULES_TAUGHT, TRACKS } from '../../lessons/course';
import { courseLesson, courseText } from '../../lessons/course-files';
import { flaws } from '../../lessons/flaws';
import { hashOf } from '../../lessons/drills/dice';
import { isCause, type DrillCause, type TopicId } from '../../lessons/drills/topics';
import { isRevision, judging, openingQuestion, sandboxOf, type LessonStanding } from '../../lessons/judge';
import {
  LESSON_SLOT,
  RESET,
  SCRATCH_SLOTS,
  type LearnersAnswers,
  type LessonKind,
  type Lesson,
  type LessonText,
} from '../../lessons/lesson';
import { lessonOrThrow, readLesson } from '../../lessons/read-lesson';
import {
  materialOf,
  stillNeeded,
  writeLesson,
  type LessonForm,
  type Material,
} from '../../lessons/write-lesson';
import { withGoalsPinned } from '../../lessons/goals';
import { draftOn } from '../../model/draft';
import { cached } from '../../model/maps';
import { fileStem } from '../../model/file-name';
import type { QuestionText } from '../../model/question';
import { Refusal, unlessRefused } from '../../model/refusal';
import { finished, type Work } from '../../model/work';
import { asNewScenario } from '../copies';
import type { Session } from '../session';

export interface ListedLesson {
  readonly slot: string;
  readonly title: string;
  readonly kind: LessonKind;
  readonly story: string;
}

export interface Started {
  readonly slot: string;
  /** Whether it begins anew, so that earlier answers no longer apply. */
  readonly fresh: boolean;
  /** Absent where there is a draft to review. */
  readonly question?: Partial<QuestionText>;
}

export interface Playing {
  readonly slot: string;
  readonly lesson: LessonText;
  /** Its track and its number there. */
  readonly place?: string;
  readonly next?: ListedLesson;
  /** What it teaches that drills practise. */
  readonly causes: readonly DrillCause[];
  /** How many resets Undo could take back. */
  readonly resets: number;
  readonly standing: LessonStanding;
}

interface LessonFile {
  readonly name: string;
  readonly text: string;
}

interface Unplayable {
  readonly ok: false;
  readonly problems: readonly string[];
}

/** A file cannot take the slot of a built-in lesson, whatever its id. */
const FILE_SLOT = `${LESSON_SLOT}file:`;
const BY_SOURCE = new Map<string, Lesson>();

const listed = (slot: string, { title, kind, story }: Lesson): ListedLesson => ({ slot, title, kind, story });
const builtIn = (id: string): ListedLesson => listed(LESSON_SLOT + id, courseLesson(id));
const courseId = (slot: string): string => slot.slice(LESSON_SLOT.length);
const lessonIn = (source = ''): Lesson => cached(BY_SOURCE, source, () => lessonOrThrow(readLesson(source)));

const started = (slot: string, lesson: Lesson, fresh: boolean): Started => ({
  slot,
  fresh,
  question: lesson.proposed ? undefined : openingQuestion(lesson),
});

/** Whether work that began on `source` carries over to this lesson. */
function continues(source: string | undefined, text: string, lesson: Lesson): boolean {
  const earlier = source === text ? lesson : unlessRefused(() => lessonIn(source));
  return !!earlier && (earlier === lesson || isRevision(earlier, lesson));
}

function openLesson({ id, source }: Session): Lesson {
  if (!id.startsWith(LESSON_SLOT)) throw new Refusal('No lesson is open.');
  const text = courseText(courseId(id));
  const current = text === undefined ? undefined : courseLesson(courseId(id));
  return text && current && continues(source, text, current) ? current : lessonIn(source);
}

export const tracks = (): { title: string; topic?: TopicId; lessons: ListedLesson[] }[] =>
  TRACKS.map(({ lessons, ...track }) => ({ ...track, lessons: Object.keys(lessons).map(builtIn) }));

export async function fromFiles({ library }: Session): Promise<ListedLesson[]> {
  const slots = (await library.list()).filter(({ id }) => id.startsWith(FILE_SLOT));
  const loaded = await Promise.allSettled(
    slots.map(async ({ id }) => listed(id, lessonIn((await library.load(id)).source))),
  );
  return loaded.flatMap((each) => (each.status === 'fulfilled' ? [each.value] : []));
}

async function sourceIn({ library }: Session, slot: string): Promise<{ source?: string } | undefined> {
  const isListed = (await library.list()).some(({ id }) => id === slot);
  return isListed ? library.load(slot).catch(() => undefined) : undefined;
}

async function usageIn({ usage }: Lesson): Promise<Usage | undefined> {
  if (usage === undefined) return undefined;
  const table = (await import('../../import/usage/table')).usageInText(usage);
  if (!table)
    throw new Refusal('The lesson’s "usage" is not a usage table. Its first line must name the columns.');
  return finished(table());
}

async function begin({ library }: Session, slot: string, source: string, lesson: Lesson): Promise<Started> {
  const sandbox = sandboxOf(lesson);
  const draft = lesson.proposed && draftOn(sandbox, lesson.proposed);
  await library.add(sandbox, { id: slot, source, draft, usage: await usageIn(lesson) });
  return started(slot, lesson, true);
}

/** Work on another puzzle in this slot is not resumed, but can be restored from the deleted scenarios. */
async function enter(session: Session, slot: string, source: string, lesson: Lesson): Promise<Started> {
  const kept = await sourceIn(session, slot);
  if (!kept) return begin(session, slot, source, lesson);
  const usage = await usageIn(lesson);
  // Usage is in no backup, so a restored lesson has none.
  if (usage) await session.library.usage.keep(slot, usage);
  await session.library.open(slot);
  const isResumed = slot.startsWith(FILE_SLOT)
    ? kept.source === source
    : continues(kept.source, source, lesson);
  if (isResumed) return started(slot, lesson, false);
  if (session.draft) session.discardDraft();
  await session.library.replace(slot, sandboxOf(lesson), source, lesson.proposed);
  return started(slot, lesson, true);
}

export async function start(session: Session, slot: string): Promise<Started> {
  const id = courseId(slot);
  const source = courseText(id);
  if (source !== undefined) return enter(session, slot, source, courseLesson(id));
  await session.library.open(slot);
  return started(slot, openLesson(session), false);
}

/** An id names a lesson. A title does not, so a file without an id is known by its text. */
async function slotFor(session: Session, text: string, { id, start }: Lesson): Promise<string> {
  const slot = FILE_SLOT + id;
  // The first release kept such a file under its title.
  const isItsOwn = start.account.scenarioId !== undefined || (await sourceIn(session, slot))?.source === text;
  return isItsOwn ? slot : `${slot}#${hashOf(text).toString(36)}`;
}

export async function openFile(
  session: Session,
  text: string,
): Promise<({ ok: true } & Started) | (Unplayable & { isScenario: boolean })> {
  const read = readLesson(text);
  const problems = read.ok ? flaws(read.lesson) : read.problems.map((problem) => problemText(problem));
  if (!read.ok || problems.length > 0) return { ok: false, problems, isScenario: readScenario(text).ok };
  return {
    ok: true,
    ...(await enter(session, await slotFor(session, text, read.lesson), text, read.lesson)),
  };
}

export const openScratch = (
  session: Session,
  kind: keyof typeof SCRATCH_SLOTS,
  text: string,
): Promise<Started> => begin(session, SCRATCH_SLOTS[kind], text, lessonOrThrow(readLesson(text)));

export async function openAsScenario({ library }: Session, text: string): Promise<void> {
  await library.add(scenarioOrThrow(readScenario(text)), { source: text });
}

export function* playing(session: Session, answers: LearnersAnswers): Work<Playing | undefined> {
  if (!session.id.startsWith(LESSON_SLOT)) return undefined;
  const lesson = openLesson(session);
  const { id, title, kind, story, as, hints, takeaway, docs } = lesson;
  const here = courseId(session.id);
  const track = TRACKS.find(({ lessons }) => Object.hasOwn(lessons, here));
  const inTrack = Object.keys(track?.lessons ?? {});
  const order = [...RULES_TAUGHT.keys()];
  const next = track && order[order.indexOf(here) + 1];
  return {
    slot: session.id,
    lesson: { id, title, kind, story, as, hints, takeaway, docs },
    place: track && `${track.title} · ${inTrack.indexOf(here) + 1} of ${inTrack.length}`,
    next: next ? builtIn(next) : undefined,
    causes: (RULES_TAUGHT.get(here) ?? []).filter(isCause),
    resets: session.library.current.undoSteps.filter(({ label }) => label === RESET).length,
    standing: yield* judging(lesson, session.scenario, answers),
  };
}

export function* comparison(session: Session): Work<SolutionComparison | undefined> {
  return session.id.startsWith(LESSON_SLOT)
    ? yield* compare(openLesson(session), session.scenario)
    : undefined;
}

/** One undo step. */
export function reset(session: Session): Started {
  const lesson = openLesson(session);
  const replace = { entities: sandboxOf(lesson).all(), source: session.source };
  const draft = lesson.proposed ? { keep: 0, changes: lesson.proposed.changes, given: [], unseen: [] } : null;
  session.edited.perform(RESET, { replace, draft });
  return started(session.id, lesson, true);
}

export async function copyToSandbox(session: Session): Promise<void> {
  const lesson = openLesson(session);
  await session.library.add(
    asNewScenario(withGoalsPinned(lesson.start, session.scenario), `${lesson.title} (sandbox)`),
  );
}

const fileOf = (title: string, text: string): LessonFile => ({
  name: `${fileStem(title, 'my')}.lesson.yaml`,
  text,
});

/** The open lesson as it was written, without the learner's changes. */
export const file = (session: Session): LessonFile => fileOf(openLesson(session).title, session.source ?? '');

export const material = (session: Session): Material => materialOf(session.base, session.scenario);

export function make(session: Session, form: LessonForm): ({ ok: true } & LessonFile) | Unplayable {
  const lacking = stillNeeded(material(session), form);
  if (lacking.length > 0) return { ok: false, problems: lacking };
  const text = writeLesson(session.base, session.scenario, form);
  const read = readLesson(text);
  const problems = read.ok ? flaws(read.lesson) : read.problems.map(({ message }) => message);
  return problems.length > 0 ? { ok: false, problems } : { ok: true, ...fileOf(form.title, text) };
}
