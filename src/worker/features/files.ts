import { align, alignInSlices } from '../../analysis/diff/align';
import { everyChange } from '../../analysis/edits/every-change';
import { decodeText } from '../../formats/decode';
import { LIMITS, megabytes } from '../../formats/scenario/limits';
import type { FileProblem } from '../../formats/scenario/problems';
import { readScenario, seemsScenario } from '../../formats/scenario/read';
import { sayTheSame, usualFormat, writeScenario, type Format } from '../../formats/scenario/write';
import { isBackup, type Kept } from '../../formats/share/backup';
import { commentChanges } from '../../formats/share/comment-changes';
import { draftFromData, draftToData } from '../../formats/share/draft-data';
import { unpackLink } from '../../formats/share/link';
import { isBlank, type DraftChange } from '../../model/draft';
import { hasOnlyGuardrails, putGuardrail } from '../../model/guardrails';
import type { Page } from '../../model/page';
import { orRefusal, Refusal, unlessRefused } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import { arrivals, type Arrival } from '../arrivals';
import { restore, type Restored } from '../backups';
import type { State } from '../../storage/state';
import { asReturned, theirCopy, UNTITLED } from '../copies';
import type { LibraryEntry } from '../library';
import { noRoomForFile, noRoomForText } from '../room';
import type { Session } from '../session';
import { isSameDraft, isUntouched, twinsOf } from '../twins';

export { backUp, type Restored } from '../backups';

export interface ShownProblem extends FileProblem {
  /** The text around its place, cut at the place. */
  readonly excerpt?: readonly [before: string, from: string];
}

/** Another copy of a scenario that is here. Nothing happens until the user says what to do. */
export interface Copy {
  readonly kind: 'copy';
  readonly arrival: number;
  readonly name: string;
  readonly ours: LibraryEntry;
  /** Ours cannot be replaced while it has one. */
  readonly hasDraft: boolean;
  readonly theirDraft?: readonly Pick<DraftChange, 'label' | 'enabled'>[];
}

export type Opening =
  | { readonly kind: 'opened' | 'already-here'; readonly name: string }
  | { readonly kind: 'refused'; readonly problems: readonly ShownProblem[] }
  | { readonly kind: 'guardrails'; readonly count: number; readonly isNews: boolean }
  | { readonly kind: 'lesson'; readonly text: string }
  | Restored
  | Copy;

const EXCERPT = 60;

function withExcerpts(text: string, problems: readonly FileProblem[]): ShownProblem[] {
  const lines = text.split('\n', problems.at(-1)?.line);
  return problems.map((problem) => {
    const [line = '', at] = [lines[(problem.line ?? 0) - 1], (problem.column ?? 1) - 1];
    const before = at > EXCERPT ? `…${line.slice(at - EXCERPT, at)}` : line.slice(0, at).trimStart();
    const excerpt = [before, line.slice(at, at + EXCERPT) + (line.length > at + EXCERPT ? '…' : '')] as const;
    return problem.path.length === 0 && problem.line === 1 && at === 0 ? problem : { ...problem, excerpt };
  });
}

const nameOf = ({ scenario }: Pick<Arrival, 'scenario'>): string => scenario.account.name || UNTITLED;

/** The scenarios here of which it is a copy. One of ours that a teammate kept and sent back is that one again. */
async function recognised(
  library: Session['library'],
  arrival: Omit<Arrival, 'ours'>,
): Promise<[arrival: Omit<Arrival, 'ours'>, copies: LibraryEntry[]]> {
  const entries = await library.list();
  let state: State | undefined = { base: arrival.scenario, draft: arrival.draft };
  for (; state; state = asReturned(state)) {
    const copies = await twinsOf(library, entries, state.base);
    if (copies.length > 0) return [{ ...arrival, scenario: state.base, draft: state.draft }, copies];
  }
  return [arrival, []];
}

/** With `isVisit`, it came with the page, and the first example, which the visitor has not worked on, gives way. */
async function receive(session: Session, given: Omit<Arrival, 'ours'>, isVisit = false): Promise<Opening> {
  const { library } = session;
  const [arrival, copies] = await recognised(library, given);
  const { scenario, source, draft } = arrival;
  const name = nameOf(arrival);
  const entry = copies.find((each) => each.id === session.id) ?? copies[0];
  const ours = entry && { ...(await library.load(entry.id)), id: entry.id };
  if (!entry || !ours || (isVisit && (await isUntouched(ours)))) {
    await library.add(scenario, { source, draft, id: entry?.id, opens: 'at once' });
    return { kind: 'opened', name };
  }
  const same = source === undefined ? sayTheSame(ours.scenario, scenario) : isText(ours, source);
  if (same && (!draft || isSameDraft(ours.draft, draft))) {
    await library.open(entry.id);
    return { kind: 'already-here', name };
  }
  return {
    kind: 'copy',
    name,
    ours: entry,
    hasDraft: !isBlank(ours.draft),
    theirDraft: draft?.changes.map(({ label, enabled }) => ({ label, enabled })),
    arrival: arrivals.hold({ ...arrival, ours }),
  };
}

const isText = ({ scenario, source }: Omit<Kept, 'id'>, text: string): boolean =>
  writeScenario(scenario, { source, format: usualFormat(scenario, text) }) === text;

/** Whether each of these is a scenario or a backup, and none is something to import. */
export async function areScenarios(session: Session, files: readonly File[]): Promise<boolean> {
  for (const file of files) {
    if (noRoomForFile(file.size)) continue;
    const bytes = await session.readBlob(file);
    const text = unlessRefused(() => decodeText(bytes));
    // What is not text may be a workbook or an archive.
    if (text === undefined ? !/\.ya?ml$/i.test(file.name) : !isBackup(text) && !seemsScenario(text))
      return false;
  }
  return true;
}

/** A file of guardrails alone is for the scenario that is open. */
function applyGuardrails(session: Session, theirs: Scenario): Opening {
  const [guardrails, { scenario }] = [theirs.ofType('guardrail'), session];
  const result = session.edit('Apply a file of guardrails', (editor) => {
    for (const guardrail of guardrails) putGuardrail(editor, guardrail);
  });
  return result.ok
    ? {
        kind: 'guardrails',
        count: guardrails.length,
        isNews: session.scenario.changedSince(scenario).length > 0,
      }
    : { kind: 'refused', problems: result.problems.map(({ message }) => ({ path: [], message })) };
}

/** Opens a scenario, applies guardrails or restores a backup. */
export async function openFile(session: Session, file: File): Promise<Opening> {
  const refused = (message: string): Opening => ({ kind: 'refused', problems: [{ path: [], message }] });
  const tooBig = noRoomForFile(file.size);
  if (tooBig) return refused(tooBig);
  const bytes = await session.readBlob(file);
  const text = orRefusal(() => decodeText(bytes));
  if (text instanceof Refusal) return refused(text.message);
  const tooFull = noRoomForText(text);
  if (tooFull) return refused(tooFull);
  if (isBackup(text)) return restore(session, text);
  const result = readScenario(text);
  if (!result.ok) return { kind: 'refused', problems: withExcerpts(text, result.problems) };
  if (result.lesson !== undefined && result.lesson !== null) return { kind: 'lesson', text };
  if (hasOnlyGuardrails(result.scenario)) return applyGuardrails(session, result.scenario);
  const source = text.length > LIMITS.keptSource ? undefined : text;
  return receive(session, { scenario: result.scenario, source });
}

export async function openLink(
  session: Session,
  link: string,
  isVisit = false,
): Promise<Opening & { address?: string }> {
  const result = await unpackLink(link);
  if (!result.ok) return { kind: 'refused', problems: result.problems };
  return {
    ...(await receive(session, { scenario: result.scenario, draft: result.draft }, isVisit)),
    address: result.address,
  };
}

/** Every way in which their copy differs from ours. */
export function* changesIn(_: Session, arrival: number, limit: number): Work<Page<string>> {
  const { scenario, source, ours } = arrivals.get(arrival);
  const { items, total } = everyChange(ours.scenario, yield* alignInSlices(ours.scenario, scenario), limit);
  const comments = source === undefined ? [] : commentChanges(ours.source ?? '', source);
  return { items: [...items, ...comments].slice(0, limit), total: total + comments.length };
}

/** As one undo step. */
export async function replaceWith({ library }: Session, arrival: number): Promise<void> {
  const { scenario, source, draft, ours } = arrivals.get(arrival);
  const now = (await library.load(ours.id)).scenario;
  // What another tab has done since is not among the changes that were listed.
  if (now !== ours.scenario && !sayTheSame(now, ours.scenario))
    throw new Refusal('Yours has changed since it was compared. Open their copy again.');
  if (source !== undefined) return library.replace(ours.id, scenario, source);
  // A link brings no text, so ours stays, with its comments.
  const aligned = align(ours.scenario, scenario);
  await library.replace(
    ours.id,
    aligned,
    ours.source,
    draft && draftFromData(aligned, draftToData(scenario, draft)),
  );
}

export async function keepBoth({ library }: Session, arrival: number): Promise<void> {
  const { scenario, source, draft } = arrivals.get(arrival);
  const copy = theirCopy({ base: scenario, draft });
  await library.add(copy.base, { source, draft: copy.draft });
}

export const forget = (_: Session, arrival: number): void => arrivals.release(arrival);

/** Without its text. Kept, that would make a lesson that starts from the learner's changes. */
export const saveLesson = ({ scenario }: Session, format?: Format): ReturnType<typeof save> =>
  save({ scenario, source: undefined }, format);

/** The open scenario as the user sees it, draft included. */
export function save(
  { scenario, source }: Pick<Session, 'scenario' | 'source'>,
  format = usualFormat(scenario, source),
): { format: Format; file: Blob; rewritten: boolean } {
  let rewritten = false;
  const text = writeScenario(scenario, { source, format, onRewritten: () => (rewritten = true) });
  if (format === 'yaml' && text.length > LIMITS.yamlSize)
    throw new Refusal(
      `As YAML this scenario is over ${megabytes(LIMITS.yamlSize)}, too big to open again. Save it as JSON.`,
    );
  return { format, file: new Blob([text]), rewritten };
}
