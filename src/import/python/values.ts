import type { FilePlace } from '../build/report';
import type { Syntax } from './syntax';

/** Numbers are whole. Text may have holes. */
export type PythonValue = string | number | boolean | null | Opaque | Items | Dict | Closure | PythonInstance;

/** What only running the code would show. */
export class Opaque {
  constructor(
    /** How the code came by it, such as `spark.read.table()`. */
    readonly path = '',
    /** It may be one of these or lie inside one, as `teams[x]` does, so that changing it changes them. */
    readonly within: readonly PythonValue[] = [],
  ) {}
}

/** One turn of a loop. Gives the ways in which it ends. */
export type LoopTurn = (item: PythonValue) => number;

/** A generator, coroutine, `map` or the like. Its code runs only as its items are taken. */
export class LazyItems extends Opaque {
  /** Once some are taken, it is not known which are left. */
  isUsed = false;

  constructor(
    /** Gives each item to a turn, until one breaks. Its ways of ending have NEXT if it may run out. */
    readonly feed: (turn: LoopTurn) => number,
    /** Where the code that holds it starts. */
    readonly start: FilePlace,
    within: readonly PythonValue[] = [],
    /** It can be gone through again and again. */
    readonly isView = false,
  ) {
    super('', within);
  }
}

export const itemOf = ({ path, within }: Opaque): Opaque => new Opaque(path && `${path}[]`, within);

export const isEnvironment = (value: PythonValue): boolean =>
  value instanceof Opaque && value.path === 'os.environ';

export const UNKNOWN = new Opaque();
/** A DataFrame whose sources have been noted. */
export const SOME_FRAME = new Opaque('spark.sql()');

const FROM_SPARK =
  /^(?:spark|pyspark|sqlContext|sql|_sqldf|dlt|delta\.tables|delta\.DeltaTable|DeltaTable|databricks\.connect)\b/;
/** Past its reader, and short of a writer. */
const IS_QUERIED = /^(?!.*\.write).*\.(?:sql|table|load|csv|json|parquet|orc|text|read|read_stream)\(\)/;

const IS_WRITER = /\.write(?:Stream)?(?:\.|$)/;

/** Whether Spark gave it to this code. */
export const isFrame = (value: PythonValue): boolean =>
  value instanceof Opaque && FROM_SPARK.test(value.path);

const isQueried = (value: PythonValue): boolean =>
  value instanceof Opaque && isFrame(value) && IS_QUERIED.test(value.path);

/** One of these, whose format is no longer known. What it stores must still be seen. */
const someWriter = (values: readonly PythonValue[]): Opaque =>
  new Opaque(`${values.every(isFrame) ? SOME_FRAME.path : ''}.writeStream`);

/** The result of a call that is not followed. A long chain keeps only whether it is a DataFrame or a writer. */
export function resultOfCall(path: string): Opaque {
  const result = new Opaque(`${path}()`);
  if (path.length <= 500) return result;
  if (IS_WRITER.test(path)) return someWriter([result]);
  return isQueried(result) ? SOME_FRAME : UNKNOWN;
}

/** A list, tuple or set. */
export class Items {
  /** Whether it may hold more than `certain`, such as those in `possible`. */
  isOpen = false;
  readonly possible: PythonValue[] = [];

  constructor(
    readonly certain: PythonValue[],
    readonly kind: 'list' | 'tuple' | 'set',
    /** The uncertain branch in which it was made. Changes in any other may not happen. */
    readonly branch: number,
  ) {}

  /** After a change that cannot be followed. */
  spoil(): void {
    for (const item of this.certain.splice(0)) this.possible.push(item);
    this.isOpen = true;
  }
}

export class Dict {
  isOpen = false;
  /** By `keyOf` the key. */
  readonly entries = new Map<string, readonly [PythonValue, PythonValue]>();

  constructor(readonly branch: number) {}

  spoil(): void {
    this.entries.clear();
    this.isOpen = true;
  }

  set(key: PythonValue, value: PythonValue): void {
    const text = keyOf(key);
    if (text === undefined) this.spoil();
    else this.entries.set(text, [key, value]);
  }
}

export class PythonScope {
  readonly names = new Map<string, PythonValue>();
  /** Names declared `global` or `nonlocal`. */
  readonly shared = new Map<string, PythonScope>();
  /** What a call of its function may give. */
  readonly returns: PythonValue[] = [];
  /** Of a generator, what takes its items. */
  yields?: LoopTurn;
  readonly global: PythonScope;

  constructor(
    readonly outer?: PythonScope,
    /** A method does not see the names of its class. */
    readonly isClass = false,
  ) {
    this.global = outer?.global ?? this;
  }

  holder(name: string): PythonScope | undefined {
    return this.shared.get(name) ?? (this.names.has(name) ? this : this.outer?.holder(name));
  }
}

export interface Parameter {
  readonly name: string;
  readonly star?: string;
  readonly fallback?: PythonValue;
}

export interface FunctionDefinition {
  readonly parameters: readonly Parameter[];
  /** Statements, or the expression of a lambda. */
  readonly body: Syntax;
  readonly scope: PythonScope;
  /** Where the code that holds it starts. */
  readonly start: FilePlace;
  /** Its decorator, such as `property`. */
  readonly role?: string;
  readonly isAsync: boolean;
}

export class Closure {
  constructor(
    readonly definition: FunctionDefinition,
    readonly self?: PythonValue,
  ) {}
}

/** A class, an object of one, or a module. */
export class PythonInstance {
  constructor(
    readonly scope: PythonScope,
    readonly kind: 'class' | 'dataclass' | 'object' | 'module',
    /** Of a class, its annotated names in order. */
    readonly fields: readonly string[] = [],
    /** Of an object. */
    readonly ownClass?: PythonInstance,
  ) {}
}

export interface CallArguments {
  readonly listed: readonly PythonValue[];
  readonly named: ReadonlyMap<string, PythonValue>;
  /** Whether there may be others. */
  readonly isOpen?: boolean;
}

export const ANY_ARGUMENTS: CallArguments = { listed: [], named: new Map(), isOpen: true };

export const listed = (...values: PythonValue[]): CallArguments => ({ listed: values, named: new Map() });

export const argument = (given: CallArguments, at: number, name: string): PythonValue | undefined =>
  at < given.listed.length ? given.listed[at] : given.named.get(name);

/** A part of a text that is not known. With a label, the user can be asked for it. */
export const hole = (label = ''): string => `\uE000${label}\uE001`;
export const HOLES = /\uE000([^\uE001]*)\uE001/g;
/** Starts the label of a value that the code works out, where others are given to it. */
export const COMPUTED = '=';

export const isWholeText = (value: PythonValue | undefined): value is string =>
  typeof value === 'string' && !value.includes('\uE000');

/** Text that is the same for equal values, if the value is known in full. */
export function keyOf(value: PythonValue, depth = 0): string | undefined {
  if (typeof value === 'string') return isWholeText(value) ? JSON.stringify(value) : undefined;
  if (value === null) return 'None';
  if (typeof value !== 'object') return String(Number(value));
  if (!(value instanceof Items) || value.isOpen || depth > 1 || value.certain.length > 100) return undefined;
  const keys = value.certain.map((item) => keyOf(item, depth + 1));
  return keys.includes(undefined) ? undefined : value.kind + `(${value.kind === 'set' ? keys.sort() : keys})`;
}

export function truthOf(value: PythonValue): boolean | undefined {
  if (value instanceof LazyItems && value.isView) return truthOf(value.within[0] ?? UNKNOWN);
  if (value instanceof Opaque) return undefined;
  if (value instanceof Items) return value.certain.length > 0 || (value.isOpen ? undefined : false);
  if (value instanceof Dict) return value.entries.size > 0 || (value.isOpen ? undefined : false);
  if (typeof value === 'string' && value.includes('\uE000'))
    return value.replace(HOLES, '') !== '' || undefined;
  return Boolean(value);
}

/** As `str` gives it. */
export function textOf(value: PythonValue): string {
  if (value === null) return 'None';
  if (typeof value === 'boolean') return value ? 'True' : 'False';
  return typeof value === 'object' ? hole() : String(value);
}

/** The one value that all of these are, if so. */
export function commonValue(values: readonly PythonValue[]): PythonValue {
  const [first = null] = values;
  if (values.every((each) => each === first)) return first;
  if (values.some((each) => each instanceof Opaque && IS_WRITER.test(each.path))) return someWriter(values);
  return values.every(isQueried) ? SOME_FRAME : new Opaque('', values);
}
