import type { Asked, NoteKind } from '../../formats/imports/build/report';
import { treatAsComplete, type UnknownFact } from '../../formats/imports/completeness';
import { recogniseAll, sizeProblem } from '../../formats/imports/recognise';
import {
  mergeEdits,
  readAnything,
  runImport,
  type FileRead,
  type Imported,
} from '../../formats/imports/run-import';
import type { Source } from '../../formats/imports/source';
import { additions, marksIn, placesOf, stillUnknown, type StillUnknown } from '../../formats/imports/summary';
import { Refusal } from '../../model/spelling';
import { asNewScenario } from '../copies';
import type { AsyncWork } from '../long-work';
import type { ChangeResult, Session } from '../session';

export interface Request {
  readonly files: readonly File[];
  /** Changes whenever the files do. */
  readonly batch: string;
  readonly answers: readonly (readonly [key: string, value: string])[];
  readonly merge: boolean;
  readonly complete: boolean;
}

export interface NoteList {
  readonly count: number;
  readonly shown: readonly { readonly places: string; readonly text: string }[];
}

export interface Preview {
  readonly files: readonly FileRead[];
  readonly canImport: boolean;
  /** The scenario file among the inputs that the others are merged into. */
  readonly baseFile?: string;
  readonly additions: readonly string[];
  readonly planChanges?: readonly string[];
  readonly asked: readonly Asked[];
  readonly notes: Readonly<Record<NoteKind, NoteList>>;
  readonly unknown: readonly StillUnknown[];
}

const MOST_NOTES = 500;
/** A draft lists its changes with a switch each, which stops being useful. */
const MOST_SEPARATE_CHANGES = 200;

/** Files stay parsed while the dialog is open, so that a new answer does not read them again. Nothing is stored. */
interface Held {
  readonly batch: string;
  readonly sources: readonly Source[];
  result?: { readonly imported: Imported; readonly mergesAt?: number };
}
const held = new WeakMap<Session, Held>();

async function sourcesOf(files: readonly File[]): Promise<Source[]> {
  for (const { name, size } of files)
    if (sizeProblem(size)) throw new Refusal(`${name}: ${sizeProblem(size)}`);
  return recogniseAll(
    await Promise.all(
      files.map(async (file) => ({ name: file.name, content: new Uint8Array(await file.arrayBuffer()) })),
    ),
  );
}

export async function* preview(
  session: Session,
  { files, batch, answers, merge, complete }: Request,
): AsyncWork<Preview> {
  const known = held.get(session);
  const current: Held = { batch, sources: known?.batch === batch ? known.sources : await sourcesOf(files) };
  yield;
  held.set(session, current);
  const baseFile = current.sources.find(({ scenario }) => scenario)?.file;
  const mergesAt = merge && !baseFile ? session.revision : undefined;
  const base = mergesAt === undefined ? undefined : session.scenario;
  const imported = yield* runImport(current.sources, { base, answers: new Map(answers), complete });
  current.result = { imported, mergesAt };

  const list = (kind: NoteKind): NoteList => {
    const notes = imported.notes.filter((note) => note.kind === kind);
    return {
      count: notes.length,
      shown: notes.slice(0, MOST_NOTES).map((note) => ({ places: placesOf(note), text: note.text })),
    };
  };
  return {
    files: imported.files,
    canImport: readAnything(imported),
    baseFile,
    additions: additions(imported),
    planChanges: imported.plan?.changes.map(({ label }) => label),
    asked: imported.asked,
    notes: { skipped: list('skipped'), guessed: list('guessed'), warning: list('warning') },
    unknown: readAnything(imported) ? stillUnknown(imported.scenario, marksIn(imported.scenario)) : [],
  };
}

function orThrow(result: ChangeResult): void {
  if (!result.ok) throw new Refusal(result.problems[0]?.message);
}

/** Carries out the last preview. */
export async function accept(session: Session, name: string): Promise<void> {
  const { imported, mergesAt } = held.get(session)?.result ?? {};
  if (!imported || (mergesAt !== undefined && mergesAt !== session.revision))
    throw new Refusal('The preview is out of date. Check it and try again.');
  if (mergesAt === undefined) await session.library.add(asNewScenario(imported.scenario, name));
  else orThrow(session.change('Import', mergeEdits(imported)));
  held.delete(session);
  if (!imported.plan) return;

  const { changes } = imported.plan;
  const whole = [{ label: 'Apply the Terraform plan', edits: changes.flatMap(({ edits }) => edits) }];
  session.startDraft();
  for (const { label, edits } of changes.length > MOST_SEPARATE_CHANGES ? whole : changes)
    orThrow(session.change(label, edits));
}

export function forget(session: Session): void {
  held.delete(session);
}

/** What would settle these facts, or all of the scenario's unknown ones. */
export function unknownFacts(
  { scenario }: Session,
  facts?: readonly Required<UnknownFact>[],
): { kinds: StillUnknown[]; canComplete: boolean } {
  const marks = facts?.flatMap(({ id, key }) =>
    scenario.find(id) ? [[scenario.get(id), key] as const] : [],
  ) ?? [...marksIn(scenario)];
  return {
    kinds: stillUnknown(scenario, marks),
    canComplete: marks.some(([entity, key]) => entity.unknown?.includes(key)),
  };
}

export function complete(session: Session, facts?: readonly UnknownFact[]): void {
  orThrow(session.change('Treat as complete', (scenario) => treatAsComplete(scenario, facts)));
}
