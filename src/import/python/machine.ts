import type { FilePlace } from '../build/report';
import { NamedTexts } from './named-texts';
import type { Syntax } from './syntax';
import { commonValue, Items, LazyItems, UNKNOWN } from './values';
import type {
  CallArguments,
  FunctionDefinition,
  LoopTurn,
  PythonInstance,
  PythonScope,
  PythonValue,
} from './values';

export const PYTHON_LIMITS = { steps: 1_000_000, depth: 500, text: 1_000_000 } as const;

/** Something that the code does to Databricks. */
export type CodeEffect = { readonly place: FilePlace } & (
  | {
      readonly is: 'sql';
      /** It may have holes. */
      readonly text: string;
      /** Why it may not run, if so. */
      readonly doubt?: string;
      /** Whether its lines are those of the file. */
      readonly isCell?: boolean;
    }
  | {
      readonly is: 'table' | 'path';
      readonly name: string;
      readonly writes: boolean;
      readonly doubt?: string;
    }
  /** Code becomes this temporary view or function, or this table is changed other than by a writer. */
  | {
      readonly is: 'frame';
      readonly does: 'view' | 'function' | 'change';
      readonly name: string;
      readonly isPath?: boolean;
      /** Why the name is not known. */
      readonly cause?: string;
    }
  /** Rows of unknown origin enter a DataFrame. */
  | { readonly is: 'frame'; readonly does: 'mix' }
  /** Rows go to a message bus. */
  | { readonly is: 'frame'; readonly does: 'send' }
  /** Code that may read or write anything. */
  | { readonly is: 'call' }
  /** Code that may change access, and is not followed. */
  | { readonly is: 'unread'; readonly why: string }
);

export interface Surroundings {
  /** The value of a widget, setting or constant. `fallback` is the one that the code gives it. */
  input(name: string, fallback: string | undefined, kind: 'widget' | 'constant'): string | undefined;
  /** A module among the given files, by its dotted name and the file that imports it. */
  module(name: string, from: string): { readonly file: string; readonly code: string } | undefined;
}

/** The ways in which a statement may end, as bits. None means that it raises. */
export const [NEXT, BREAK, CONTINUE, RETURN] = [1, 2, 4, 8];

/** The code raises an exception, or ends the notebook. */
export class Stop extends Error {
  /** `exception` is its class, where that is known. */
  constructor(
    readonly isExit: boolean,
    readonly exception?: string,
  ) {
    super();
  }
}

export class PastStepLimit extends Error {}

type Changes = Map<PythonScope, Map<string, PythonValue | undefined>>;

const SETTINGS = /^[ \t]*SET\s+([\w.]+)\s*=|\$\{([\w.]+)\}/gim;
const BRANCHES = 'It depends on something that only running the code would show';

/** The state of one reading of a program. Nothing is executed: values are worked out where they can be. */
export abstract class Machine {
  readonly effects: CodeEffect[] = [];
  readonly widgets = new Map<string, PythonValue>();
  /** The options that `argparse` has been told of. */
  readonly options = new Map<string, () => PythonValue>();
  /** What `spark.conf.set` or SQL has set. */
  readonly settings = new NamedTexts();
  /** What the code has put into `os.environ`. */
  readonly environment = new NamedTexts();
  /** Functions that are defined and have not been called. */
  readonly uncalled = new Set<FunctionDefinition>();
  /** Lazy values of which nothing has been taken. */
  readonly untaken = new Set<LazyItems>();
  /** Where the code in hand starts, and the line within it. */
  start: FilePlace = { file: '' };
  line = 0;
  /** Zero for code that certainly runs. */
  branch = 0;
  /** Where the code raised or reached a limit. */
  stoppedAt: FilePlace | undefined;
  #doubt: string | undefined;
  #mayHaveEnded = false;
  #branches = 0;
  #steps = 0;
  #depth = 0;
  /** What the names that this branch has set held before. */
  #undo: Changes | undefined;

  constructor(readonly surroundings: Surroundings) {}

  abstract evaluate(node: Syntax, scope: PythonScope): PythonValue;
  abstract block(statements: readonly Syntax[], scope: PythonScope): number;
  abstract call(callee: PythonValue, given: CallArguments): PythonValue;
  abstract loop(over: PythonValue, body: LoopTurn): number;
  abstract sequence(value: PythonValue): Items;
  abstract module(name: string): PythonInstance | undefined;

  get place(): FilePlace {
    return { file: this.start.file, line: (this.start.line ?? 1) + this.line };
  }

  /** Why the code in hand may not run, if so. */
  get doubt(): string | undefined {
    return this.#doubt ?? (this.#mayHaveEnded ? 'The code may end before this' : undefined);
  }

  /** SQL, with the settings that Python has made put in for `${name}`. */
  withSettings(sql: string): string {
    return sql.replace(SETTINGS, (all, set?: string, used?: string) => {
      if (set) this.settings.set(set, undefined);
      return (used === undefined ? all : this.settings.get(used)) ?? all;
    });
  }

  spend(steps = 1): void {
    if ((this.#steps += steps) > PYTHON_LIMITS.steps)
      throw new PastStepLimit(`takes more than ${PYTHON_LIMITS.steps.toLocaleString('en')} steps`);
  }

  /** Text is paid for by its length, so that doubling it soon ends. */
  sized(length: number): void {
    if (length > PYTHON_LIMITS.text)
      throw new PastStepLimit(
        `builds text of more than ${PYTHON_LIMITS.text.toLocaleString('en')} characters`,
      );
    this.spend(length >> 6);
  }

  nested<T>(work: () => T): T {
    this.spend();
    if (this.#depth >= PYTHON_LIMITS.depth)
      throw new PastStepLimit(`goes more than ${PYTHON_LIMITS.depth} deep`);
    this.#depth++;
    try {
      return work();
    } finally {
      this.#depth--;
    }
  }

  /** Runs code of another cell or file. */
  within<T>(start: FilePlace, work: () => T): T {
    const [before, line] = [this.start, this.line];
    this.start = start;
    try {
      return work();
    } catch (error) {
      this.stoppedAt ??=
        error instanceof PastStepLimit || (error instanceof Stop && !this.branch) ? this.place : undefined;
      throw error;
    } finally {
      [this.start, this.line] = [before, line];
    }
  }

  assign(scope: PythonScope, name: string, value: PythonValue): void {
    const holder = scope.shared.get(name) ?? scope;
    if (this.#undo) {
      const old = this.#undo.get(holder) ?? new Map<string, PythonValue | undefined>();
      if (!old.has(name)) this.#undo.set(holder, old.set(name, holder.names.get(name)));
    }
    holder.names.set(name, value);
  }

  items(values: PythonValue[], kind: Items['kind'] = 'list'): Items {
    this.spend(values.length);
    return new Items(values, kind, this.branch);
  }

  lazy(feed: LazyItems['feed']): LazyItems {
    const value = new LazyItems(feed, this.start);
    this.untaken.add(value);
    return value;
  }

  /** What stands for a value that is one of these. If one is lazy, going through it may run its code. */
  common(values: readonly PythonValue[]): PythonValue {
    const common = commonValue(values);
    if (common instanceof LazyItems || !values.some((each) => each instanceof LazyItems)) return common;
    const feed: LazyItems['feed'] = (turn) =>
      this.either(...values.map((each) => () => this.loop(each, turn)));
    return new LazyItems(feed, this.start, values);
  }

  /** Runs each of several ways on, of which one is taken. A name on which they differ is unknown afterwards. */
  either(...ways: readonly (() => number)[]): number {
    const ends = ways.map((way) => this.suppose(way, BRANCHES)).filter(({ exits }) => exits !== 0);
    if (ends.length === 0) throw new Stop(false);
    for (const { changes } of ends)
      for (const [scope, names] of changes)
        for (const name of names.keys()) {
          const values = ends.map((end) => {
            const set = end.changes.get(scope);
            const value = set?.has(name) ? set.get(name) : scope.names.get(name);
            return value === undefined ? UNKNOWN : value;
          });
          this.assign(scope, name, this.common(values));
        }
    return ends.reduce((all, { exits }) => all | exits, 0);
  }

  /** Runs code that may not run at all. */
  perhaps(work: () => unknown): void {
    this.either(
      () => (work(), NEXT),
      () => NEXT,
    );
  }

  /** Runs code for its effects, all of which are in doubt, and then takes back the names that it set. */
  suppose(way: () => number, doubt: string): { exits: number; changes: Changes } {
    const outer = { branch: this.branch, undo: this.#undo, doubt: this.#doubt };
    const changes: Changes = new Map();
    [this.branch, this.#undo] = [++this.#branches, changes];
    this.#doubt ??= doubt;
    let exits = 0;
    try {
      exits = this.nested(way);
    } catch (error) {
      if (!(error instanceof Stop)) throw error;
      // A check that raises is taken to pass, as every statement is taken to succeed.
      this.#mayHaveEnded ||= error.isExit && doubt === BRANCHES;
    } finally {
      [this.branch, this.#undo, this.#doubt] = [outer.branch, outer.undo, outer.doubt];
      for (const [scope, names] of changes)
        for (const [name, old] of names) {
          names.set(name, scope.names.get(name));
          if (old === undefined) scope.names.delete(name);
          else scope.names.set(name, old);
        }
    }
    return { exits, changes };
  }
}
