import { cached } from '../../model/maps';
import { UnfollowedCode } from './unfollowed';

export interface FilePlace {
  readonly file: string;
  /** Counted from 1. In a workbook, the row. */
  readonly line?: number;
}

/** `kept` is what was entered by hand and stays, although a whole list lacks it. */
export type NoteKind = 'skipped' | 'guessed' | 'warning' | 'kept';

export interface Note extends FilePlace {
  readonly kind: NoteKind;
  readonly text: string;
  /** Further lines of the same file about which the same is to be said. */
  readonly moreLines: number[];
}

/** Something that the files cannot say. The import never waits for it: it takes the default and reports that. */
export interface ImportQuestion {
  /** The key of its answer. */
  readonly key: string;
  readonly label: string;
  /** Empty where the import goes on without a value. */
  readonly fallback: string;
  readonly hint?: string;
  readonly choices?: readonly string[];
}

export interface AskedImportQuestion extends ImportQuestion {
  readonly answer?: string;
}

export type ImportAnswers = ReadonlyMap<string, string>;

export const placeText = ({ file, line }: FilePlace): string =>
  line === undefined ? file : `${file}:${line}`;

export class ImportReport {
  readonly unfollowed = new UnfollowedCode();
  readonly #notes = new Map<string, Note>();
  readonly #asked = new Map<string, AskedImportQuestion>();

  constructor(
    private readonly answers: ImportAnswers = new Map(),
    /** What the version before this one left, where two are compared. */
    readonly earlier?: UnfollowedCode,
  ) {}

  get notes(): Note[] {
    return [...this.#notes.values()];
  }

  get asked(): AskedImportQuestion[] {
    return [...this.#asked.values()];
  }

  note(kind: NoteKind, { file, line }: FilePlace, text: string): void {
    const note = cached(this.#notes, `${kind}\0${file}\0${text}`, () => ({
      kind,
      file,
      line,
      text,
      moreLines: [],
    }));
    if (line !== undefined && line !== (note.moreLines.at(-1) ?? note.line)) note.moreLines.push(line);
  }

  /** The answer, or else the default. Each question is recorded once, however often it comes up. */
  ask(query: ImportQuestion): string {
    const asked = cached(this.#asked, query.key, () => ({ ...query, answer: this.answer(query.key) }));
    return asked.answer ?? asked.fallback;
  }

  /** The same answers, for a trial run whose notes are not wanted. */
  silent(): ImportReport {
    return new ImportReport(this.answers);
  }

  answer(key: string): string | undefined {
    return this.answers.get(key)?.trim() || undefined;
  }
}
