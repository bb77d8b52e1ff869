import { extend, update } from './collections';
import { Stop, type Machine } from './machine';
import { dedented } from './text';
import { argument, Dict, isWholeText, Items, lazy, listed, textOf, truthOf, UNKNOWN } from './values';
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

const quantifier = (decisive: boolean): BuiltIn =>
  ofAll((_, items) => {
    const truths = items.map(truthOf);
    return truths.includes(decisive) ? decisive : truths.includes(undefined) ? UNKNOWN : !decisive;
  });

const range: BuiltIn = (machine, { listed: bounds }) => {
  if (!bounds.every((bound) => typeof bound === 'number')) return UNKNOWN;
  const [from = 0, to = 0, step = 1] = bounds.length === 1 ? [0, ...bounds] : bounds;
  const length = Math.max(0, Math.ceil((to - from) / step));
  // A long count makes data, and is read as a loop of unknown length.
  if (!(length <= 1000)) return UNKNOWN;
  return machine.items(Array.from({ length }, (_, at) => from + at * step));
};

const zip: BuiltIn = (machine, given) => {
  const lists = given.listed.map((each) => machine.sequence(each));
  if (lists.length === 0 || lists.some(({ isOpen }) => isOpen)) return UNKNOWN;
  const length = Math.min(...lists.map(({ certain }) => certain.length));
  const row = (at: number): PythonValue[] => lists.map(({ certain }) => certain[at] ?? null);
  return lazy(machine.items(Array.from({ length }, (_, at) => machine.items(row(at), 'tuple'))));
};

const product: BuiltIn = (machine, given) => {
  let rows: PythonValue[][] = [[]];
  for (const { certain, isOpen } of given.listed.map((each) => machine.sequence(each))) {
    if (isOpen || given.named.size > 0) return UNKNOWN;
    machine.spend(rows.length * certain.length);
    rows = rows.flatMap((row) => certain.map((item) => [...row, item]));
  }
  return lazy(machine.items(rows.map((row) => machine.items(row, 'tuple'))));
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
    len: ofAll((_, items) => items.length),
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
    reversed: ofAll((machine, items) => lazy(machine.items(items.toReversed()))),
    enumerate: ofAll((machine, items, given) => {
      const start = argument(given, 1, 'start') ?? 0;
      const count = (at: number): PythonValue => (typeof start === 'number' ? start + at : UNKNOWN);
      return lazy(machine.items(items.map((item, at) => machine.items([count(at), item], 'tuple'))));
    }),
    map: (machine, given, work) => {
      const rows = zip(machine, listed(...given.listed.slice(1)), null);
      if (!(rows instanceof Items))
        return (machine.perhaps(() => machine.call(work, listed(UNKNOWN))), UNKNOWN);
      const results = rows.certain.map((row) => machine.call(work, listed(...machine.sequence(row).certain)));
      return lazy(machine.items(results));
    },
    any: quantifier(true),
    all: quantifier(false),
    range,
    zip,
    exit,
    SystemExit: exit,
    'sys.exit': exit,
    'itertools.product': product,
    'json.loads': loads,
    'textwrap.dedent': (_, __, text) => (typeof text === 'string' ? dedented(text) : UNKNOWN),
  } satisfies Record<string, BuiltIn>),
);
