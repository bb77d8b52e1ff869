import type { Usage } from '../analysis/usage/usage';
import { cached } from '../model/maps';
import type { Scenario } from '../model/scenario';
import type { Builder } from './build/builder';
import { ImportReport } from './build/report';
import type { TerraformPlan } from './terraform/resources';
import type { UsageTable } from './usage/table';

/** Every file has its say in one phase before any starts the next, so only the order of scripts matters. */
export const PHASES = [
  'workspaces',
  'workspaceIds',
  'names',
  'objects',
  'relations',
  'grants',
  'coverage',
  'scripts',
] as const;
export type Phase = (typeof PHASES)[number];

export interface ReadingPass {
  readonly phase: Phase;
  /** How often it yields, roughly. */
  readonly size: number;
  /** Returns the number of rows, statements or records that it took in. */
  run(builder: Builder): Generator<void, number>;
}

/** Yielding costs as much as reading a small item. */
const ITEMS_A_STEP = 8;

export interface Located {
  /** Where a source stands for several files. */
  readonly file?: string;
  readonly line?: number;
}

/** State for one run. A source can be run several times, each with a builder of its own. */
export function perRun<T>(make: (builder: Builder) => T): (builder: Builder) => T {
  const states = new WeakMap<Builder, T>();
  return (builder) => cached(states, builder, make);
}

function* readItems<T extends Located>(
  builder: Builder,
  file: string,
  items: readonly T[],
  fact: (item: T, at: number) => void,
  counted: boolean,
): Generator<void, number> {
  let read = 0;
  for (let at = 0; at < items.length; at++) {
    const item = items[at] as T;
    builder.at = { file: item.file ?? file, line: item.line };
    try {
      fact(item, at);
      read++;
    } catch (error) {
      builder.refused(error);
    }
    if (at % ITEMS_A_STEP === 0) yield;
  }
  return counted ? read : 0;
}

/** A recognised file, as steps that can be run again with other answers. */
export class Source {
  /** What the file turned out to be, such as "table_privileges". */
  readonly formats = new Set<string>();
  readonly steps: ReadingPass[] = [];
  /** A Grantlab scenario, which the other files are merged into. */
  scenario?: Scenario;
  /** The text of that scenario. */
  text?: string;
  /** A Grantlab scenario that is not valid. */
  isBrokenBase = false;
  plan?: TerraformPlan;
  /** Recorded usage, which is kept beside a scenario. It is read on first use. */
  usage?: UsageTable | Usage;
  /** The first thing that was wrong with the file as such. */
  firstFault?: { readonly line?: number; readonly why: string };
  /** For code whose facts depend on the answers: the sources that stand in for it in one run. */
  evaluate?: (report: ImportReport) => Generator<void, readonly Source[]>;
  /** What it has made and a later version of the code leaves in place, although it no longer says so. */
  leftovers?: () => Source;
  /** When its facts were true, in ISO form, if the file says so. */
  asOf?: string;
  /** The day on which the file was written, which stands in for `asOf` in wording only. */
  writtenOn?: string;
  /** The start of its path that origins leave out: the folder that was given, wherever that lies. */
  holder?: string;
  /** Code says what is meant to be, and not what was seen on some day. */
  isCode = false;
  /** Part of one of two versions of a repository, so that even plain SQL keeps its origins. */
  isInRepository = false;
  /** Found in a folder or zip, among other things, so that it is no failure if it holds nothing to import. */
  isOptional = false;
  /** It was understood, and says that there is nothing: a header with no rows. */
  isEmptyList = false;

  constructor(public readonly file: string) {}

  /** One fact for each item. `counted` is false for a second pass over the same items. */
  each<T extends Located>(
    phase: Phase,
    items: readonly T[],
    fact: (builder: Builder, item: T) => void,
    counted = true,
  ): void {
    this.eachAfter(phase, items, (builder) => (item) => fact(builder, item), counted);
  }

  /** As `each`, where `begin` works out once in each run what all the items share. */
  eachAfter<T extends Located>(
    phase: Phase,
    items: readonly T[],
    begin: (builder: Builder) => (item: T, at: number) => void,
    counted = true,
  ): void {
    this.steps.push({
      phase,
      size: items.length / ITEMS_A_STEP,
      run: (builder) => readItems(builder, this.file, items, begin(builder), counted),
    });
  }

  once(phase: Phase, line: number | undefined, action: (builder: Builder) => void): void {
    this.each(phase, [{ line }], action, false);
  }

  /** Gives whether the file is a table of usage. Part of one is of no use, as the rest might show a grant to be needed. */
  takeUsage(table: UsageTable | undefined, isDamaged = false): boolean {
    if (table) this.formats.add('usage');
    if (table && !isDamaged) this.usage = table;
    return table !== undefined;
  }

  dropScripts(): void {
    this.steps.splice(0, Infinity, ...this.steps.filter(({ phase }) => phase !== 'scripts'));
  }

  skip(line: number | undefined, why: string): void {
    this.firstFault ??= { line, why };
    this.once('names', line, (builder) => builder.skip(why));
  }

  warn(line: number, what: string): void {
    this.once('names', line, (builder) => builder.warn(what));
  }
}
