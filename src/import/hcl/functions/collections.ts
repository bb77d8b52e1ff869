import { addTo, cached } from '../../../model/maps';
import { elementOf } from '../operators';
import type { HclFunction } from '../scope';
import { ANY, convert, isCollection, typedLike, unified } from '../types';
import {
  asBoolean,
  asList,
  asMap,
  asText,
  asWhole,
  compareText,
  fault,
  hasUnknown,
  isList,
  isMap,
  keyOf,
  known,
  Lazy,
  sortedEntries,
  UnknownValue,
  ValueSet,
  withinSize,
  type HclValue,
} from '../values';
import { characters } from './text';

const KEYS = new WeakMap<readonly HclValue[], ReadonlySet<string>>();
/** Kept, as `contains` is often asked about one list in a loop. */
const keysIn = (items: readonly HclValue[]): ReadonlySet<string> =>
  cached(KEYS, items, () => new Set(items.filter((item) => !hasUnknown(item)).map(keyOf)));

function contains(list: HclValue, value: HclValue): boolean {
  const items = list instanceof ValueSet ? list.items : asList(list);
  const key = keyOf(value);
  return keysIn(items).has(key) || (hasUnknown(items) && items.some((item) => keyOf(item) === key));
}

const flattened = (items: readonly HclValue[]): HclValue[] =>
  items.flatMap((item) =>
    isList(item) || item instanceof ValueSet || item instanceof UnknownValue
      ? flattened(asList(item))
      : [item],
  );

/** In a list, set or map, any element shows the type of all. */
const firstOf = ([first = null]: Iterable<HclValue>): HclValue[] => [first];

function lookup(map: HclValue, key: HclValue, ...fallback: HclValue[]): HclValue {
  const isResource = map instanceof Lazy && !isMap(map.whole());
  if (isResource || fallback.length === 0 || asMap(map).has(asText(key))) return elementOf(map, key);
  return typedLike(fallback[0] ?? null, isCollection(map) ? firstOf(asMap(map).values()) : []);
}

function setproduct(first: HclValue, ...rest: HclValue[]): HclValue {
  const lists = [first, ...rest].map(asList);
  withinSize(lists.reduce((size, list) => size * list.length, 4 * lists.length));
  const rows = lists.reduce<HclValue[][]>(
    (starts, list) => starts.flatMap((start) => unified(list).map((item) => [...start, item])),
    [[]],
  );
  return [first, ...rest].some((each) => each instanceof ValueSet) ? new ValueSet(rows) : rows;
}

function transpose(map: HclValue): HclValue {
  const result = new Map<string, HclValue[]>();
  for (const [key, list] of sortedEntries(asMap(map)))
    for (const item of asList(list)) addTo(result, asText(item), key);
  return result;
}

function sameLength(first: HclValue, second: HclValue): readonly [readonly HclValue[], readonly HclValue[]] {
  const lists = [asList(first), asList(second)] as const;
  return lists[0].length === lists[1].length ? lists : fault('The lists differ in length.');
}

/** Sets whose elements are compared, and so get one type. */
const setsOf = (...sets: HclValue[]): readonly HclValue[] =>
  unified(sets.map((set) => convert(set, { kind: 'set', of: ANY })));

export const COLLECTION_FUNCTIONS: Readonly<Record<string, HclFunction>> = {
  alltrue: (list) =>
    !contains(
      asList(list).map((item) => (item instanceof UnknownValue ? item : item !== null && asBoolean(item))),
      false,
    ),
  anytrue: (list) =>
    contains(
      asList(list).map((item) => (item instanceof UnknownValue ? item : item !== null && asBoolean(item))),
      true,
    ),
  chunklist(list, size) {
    const [items, length] = [asList(list), asWhole(size)];
    if (length <= 0) return length === 0 ? [items] : fault('The size is negative.');
    return Array.from({ length: Math.ceil(items.length / length) }, (_, at) =>
      items.slice(at * length, (at + 1) * length),
    );
  },
  coalesce: (...values) =>
    unified(values).find((value) => value instanceof Lazy || (known(value) !== null && value !== '')) ??
    fault('Every argument is null or empty.'),
  coalescelist: (...lists) =>
    lists.find((list) => list !== null && asList(list).length > 0) ?? fault('Every list is empty.'),
  compact: (list) => asList(list).flatMap((item) => (item === null || item === '' ? [] : asText(item))),
  concat: (...lists) => (lists.every(isCollection) ? unified(lists) : lists).flatMap(asList),
  contains,
  distinct: (list) => [...new Map(unified(asList(list)).map((item) => [keyOf(item), item])).values()],
  element(list, index) {
    const items = asList(list);
    return items.length === 0
      ? fault('The list is empty.')
      : (items.at(asWhole(index) % items.length) ?? null);
  },
  flatten: (list) => flattened(asList(list)),
  index(list, value) {
    const key = keyOf(value);
    const at = asList(list).findIndex((item) => keyOf(item) === key);
    return at < 0 ? fault('The list lacks that value.') : at;
  },
  keys: (map) => [...asMap(map).keys()].sort(compareText),
  length(given) {
    const value = known(given);
    return typeof value === 'string'
      ? characters(value).length
      : isMap(value)
        ? value.size
        : asList(value).length;
  },
  lookup,
  matchkeys(values, keys, wanted) {
    const [typed = null, sought = null] = unified(
      [keys, wanted].map((list) => convert(list, { kind: 'list', of: ANY })),
    );
    const [items, names] = sameLength(values, typed);
    return items.filter((_, at) => contains(sought, names[at] ?? null));
  },
  merge: (...maps) => new Map(maps.flatMap((map) => (map === null ? [] : [...asMap(map)]))),
  one: (list) =>
    asList(list).length > 1 ? fault('It has more than one element.') : (asList(list)[0] ?? null),
  reverse: (list) => asList(list).toReversed(),
  setintersection(...sets) {
    const [first = null, ...rest] = setsOf(...sets);
    return new ValueSet(asList(first).filter((item) => rest.every((other) => contains(other, item))));
  },
  setproduct,
  setsubtract(from, taken) {
    const [first = null, second = null] = setsOf(from, taken);
    return new ValueSet(asList(first).filter((item) => !contains(second, item)));
  },
  setunion: (first, ...rest) =>
    new ValueSet(
      unified([first, ...rest].flatMap((set) => (set instanceof ValueSet ? set.items : asList(set)))),
    ),
  slice(list, from, to) {
    const [items, start, end] = [asList(list), asWhole(from), asWhole(to)];
    return start < 0 || end > items.length || start > end
      ? fault('The slice is out of range.')
      : items.slice(start, end);
  },
  sort: (list) => asList(list).map(asText).sort(compareText),
  transpose,
  values: (map) => sortedEntries(asMap(map)).map(([, value]) => value),
  zipmap(keys, values) {
    const [names, items] = sameLength(keys, values);
    return new Map(names.map((name, at) => [asText(name), items[at] ?? null]));
  },
  tobool: (value) => convert(value, { kind: 'bool' }),
  tolist: (value) => convert(value, { kind: 'list', of: ANY }),
  tomap: (value) => convert(value, { kind: 'map', of: ANY }),
  tonumber: (value) => convert(value, { kind: 'number' }),
  toset: (value) => convert(value, { kind: 'set', of: ANY }),
  tostring: (value) => convert(value, { kind: 'string' }),
};
