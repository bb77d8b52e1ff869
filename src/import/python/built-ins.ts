import { extend, update } from './collections';
import { anyPasses, awaited, partlyTaken } from './iteration';
import { Stop, type Machine } from './machine';
import { dedented } from './text';
import {
  argument,
  Dict,
  isWholeText,
  Items,
  keyOf,
  LazyItems,
  listed,
  textOf,
  truthOf,
  UNKNOWN,
} from './values';
import type { CallArguments, PythonValue } from './values';

type BuiltIn = (machine: Machine, given: CallArguments, first: PythonValue) => PythonValue;

const collection =
  (kind: Items['kind']): BuiltIn =>
  (machine, _, first) =>
    first === null ? machine.items([], kind) : extend(machine, machine.items([], kind), first);

/** For a function that needs every item, in order. */
const ofAll =
  (work: (machine: Machine, items: PythonValue[], given: CallArguments) => PythonValue): BuiltIn =>
  (machine, given, first) => {
    const { certain, isOpen } = machine.sequence(first);
    machine.spend(certain.length);
    return isOpen ? UNKNOWN : work(machine, certain, given);
  };

const quantifier =
  (decisive: boolean): BuiltIn =>
  (machine, _, first) => {
    const isFound = anyPasses(machine, first, (item) => {
      const holds = truthOf(item);
      return holds === undefined ? holds : holds === decisive;
    });
    return isFound === undefined ? UNKNOWN : isFound === decisive;
  };

const once = (machine: Machine, items: PythonValue[]): LazyItems =>
  machine.lazy((turn) => machine.loop(machine.items(items), turn));

const range: BuiltIn = (machine, { listed: bounds }) => {
  if (!bounds.every((bound) => typeof bound === 'number')) return UNKNOWN;
  const [from = 0, to = 0, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  const length = Math.max(0, Math.ceil((to - from) / step));
  // A long count makes data, and is read as a loop of unknown length.
  if (!(length <= 1000)) return UNKNOWN;
  return machine.items(Array.from({ length }, (_, at) => from + at * step));
};

const zip: BuiltIn = (machine, given) =>
  machine.lazy((turn) => {
    // It stops at the shortest, and so may leave some items of the others.
    const lists = given.listed.map((each) => machine.sequence(partlyTaken(machine, each)));
    if (lists.length === 0 || lists.some(({ isOpen }) => isOpen)) return machine.loop(UNKNOWN, turn);
    const length = Math.min(...lists.map(({ certain }) => certain.length));
    const row = (at: number): PythonValue[] => lists.map(({ certain }) => certain[at] ?? null);
    const rows = Array.from({ length }, (_, at) => machine.items(row(at), 'tuple'));
    return machine.loop(machine.items(rows), turn);
  });

const enumerate: BuiltIn = (machine, given, first) =>
  machine.lazy((turn) => {
    const isInOrder = first instanceof LazyItems ? first.isView : !machine.sequence(first).isOpen;
    let count = isInOrder ? (argument(given, 1, 'start') ?? 0) : UNKNOWN;
    const { branch } = machine;
    return machine.loop(first, (item) => {
      if (machine.branch !== branch) count = UNKNOWN;
      return turn(machine.items([typeof count === 'number' ? count++ : UNKNOWN, item], 'tuple'));
    });
  });

const map: BuiltIn = (machine, { listed: [, ...lists] }, work) => {
  const [only = UNKNOWN] = lists;
  const rows = lists.length > 1 ? zip(machine, listed(...lists), null) : undefined;
  return machine.lazy((turn) =>
    machine.loop(rows ?? only, (item) =>
      turn(machine.call(work, rows ? listed(...machine.sequence(item).certain) : listed(item))),
    ),
  );
};

/** Items that are not known in full may be equal, and a set then holds one of them. */
const len: BuiltIn = (machine, _, first) => {
  const { certain, isOpen, kind } = machine.sequence(first);
  machine.spend(certain.length);
  const mayRepeat = kind === 'set' && certain.length > 1 && certain.some((item) => keyOf(item) === undefined);
  return isOpen || mayRepeat ? UNKNOWN : certain.length;
};

const product: BuiltIn = (machine, given) => {
  let rows: PythonValue[][] = [[]];
  for (const { certain, isOpen } of given.listed.map((each) => machine.sequence(each))) {
    if (isOpen || given.named.size > 0) return UNKNOWN;
    machine.spend(rows.length * certain.length);
    rows = rows.flatMap((row) => certain.map((item) => [...row, item]));
  }
  return once(
    machine,
    rows.map((row) => machine.items(row, 'tuple')),
  );
};

function fromJson(machine: Machine, data: unknown): PythonValue {
  return machine.nested(() => {
    if (Array.isArray(data)) return machine.items(data.map((item) => fromJson(machine, item)));
    if (typeof data === 'number') return Number.isSafeInteger(data) ? data : UNKNOWN;
    if (typeof data !== 'object' || data === null) return data as PythonValue;
    const dict = new Dict(machine.branch);
    for (const [key, value] of Object.entries(data)) dict.set(key, fromJson(machine, value));
    return dict;
  });
}

const loads: BuiltIn = (machine, _, text) => {
  try {
    return isWholeText(text) ? fromJson(machine, JSON.parse(text)) : UNKNOWN;
  } catch (error) {
    throw error instanceof SyntaxError ? new Stop(false, 'JSONDecodeError') : error;
  }
};

const exit: BuiltIn = (_, __, status) => {
  throw new Stop(truthOf(status) !== true);
};

/** The functions of Python and its library whose results are worked out, by their full names. */
export const BUILT_INS = new Map<string, BuiltIn>(
  Object.entries({
    str: (_, given, first) => (given.listed.length > 0 ? textOf(first) : ''),
    bool: (_, __, first) => truthOf(first) ?? UNKNOWN,
    int: (_, __, first) => (/^-?\d{1,15}$/.test(textOf(first)) ? Number(first) : UNKNOWN),
    len,
    list: collection('list'),
    tuple: collection('tuple'),
    set: collection('set'),
    frozenset: collection('set'),
    dict: (machine, { named }, first) => {
      const dict = new Dict(machine.branch);
      if (first !== null) update(machine, dict, first);
      for (const [key, value] of named) dict.set(key, value);
      return dict;
    },
    sorted: ofAll((machine, items, { named }) => {
      const keys = items.map((item) => (item instanceof Items ? item.certain[0] : item));
      const isPlain = named.size === 0 && keys.every(isWholeText) && new Set(keys).size === keys.length;
      if (isPlain) return machine.items(keys.toSorted().map((key) => items[keys.indexOf(key)] ?? null));
      // Every item is there, but none has a known position.
      return Object.assign(machine.items([...items]), { isOpen: true });
    }),
    reversed: ofAll((machine, items) => once(machine, items.toReversed())),
    enumerate,
    map,
    any: quantifier(true),
    all: quantifier(false),
    range,
    zip,
    exit,
    SystemExit: exit,
    'sys.exit': exit,
    'asyncio.run': (machine, _, first) => awaited(machine, first),
    'itertools.product': product,
    'json.loads': loads,
    'textwrap.dedent': (_, __, text) => (typeof text === 'string' ? dedented(text) : UNKNOWN),
  } satisfies Record<string, BuiltIn>),
);
