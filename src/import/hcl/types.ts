import { addTo } from '../../model/maps';
import { isPlannedId } from '../../model/marks';
import type { Expression } from './syntax';
import {
  asBoolean,
  asExactNumber,
  asList,
  asMap,
  asText,
  compareText,
  fault,
  isList,
  isMap,
  Lazy,
  measure,
  partsOf,
  UnknownValue,
  ValueSet,
  type HclValue,
} from './values';

interface Member {
  readonly type: Type;
  readonly isOptional: boolean;
  readonly fallback: HclValue;
}

export type Type =
  | { readonly kind: 'any' | 'string' | 'number' | 'bool' }
  | { readonly kind: 'list' | 'set' | 'map'; readonly of: Type }
  | { readonly kind: 'tuple'; readonly of: readonly Type[] }
  | { readonly kind: 'object'; readonly of: ReadonlyMap<string, Member> };

export const ANY: Type = { kind: 'any' };

/** A variable's `type`. `constant` evaluates the defaults of optional attributes. */
export function typeOf(expression: Expression, constant: (expression: Expression) => HclValue): Type {
  const inner = (each: Expression): Type => typeOf(each, constant);
  const name = 'name' in expression ? expression.name : undefined;
  const argument = expression.kind === 'call' ? expression.args[0] : undefined;
  if (name === 'any' || name === 'string' || name === 'number' || name === 'bool') return { kind: name };
  if (name === 'list' || name === 'set' || name === 'map')
    return { kind: name, of: argument ? inner(argument) : ANY };
  if (name === 'tuple' && argument?.kind === 'tuple') return { kind: name, of: argument.items.map(inner) };
  if (name !== 'object' || argument?.kind !== 'object') return fault('This is not a type.');
  const members = argument.items.map(([key, value]): [string, Member] => {
    const isOptional = value.kind === 'call' && value.name === 'optional';
    const [type = value, fallback] = isOptional ? value.args : [];
    return [
      asText(constant(key)),
      { type: inner(type), isOptional, fallback: fallback ? constant(fallback) : null },
    ];
  });
  return { kind: 'object', of: new Map(members) };
}

const COLLECTIONS = new WeakSet<object>();

/** Whether it has a list's or map's type. No tuple or object equals one, so `var.names == []` is never true. */
export const isCollection = (value: HclValue): boolean =>
  typeof value === 'object' && value !== null && COLLECTIONS.has(value);

export function collection(value: HclValue): HclValue {
  if (isList(value) || isMap(value)) COLLECTIONS.add(value);
  return value;
}

const shapeOf = (value: HclValue): string =>
  isMap(value) ? JSON.stringify([...value.keys()].sort()) : String([...partsOf(value)].length);

/**
 * Gives one type to values that must share it, as elements or the results of a condition do. Beside a string, a number
 * or bool becomes one, at any depth. Tuples or objects of different shapes become lists, sets or maps.
 */
export function unified(items: readonly HclValue[]): readonly HclValue[] {
  if (items.some((item) => typeof item === 'string'))
    return items.map((item) => (typeof item === 'object' ? item : asText(item)));
  const typed = items.filter((item) => item !== null && !(item instanceof UnknownValue));
  const hasSet = typed.some((item) => item instanceof ValueSet);
  const areLists = typed.every((item) => isList(item) || (item instanceof ValueSet && item.isKnown));
  if (typed.length < 2 || !(areLists || typed.every(isMap))) return items;

  const hasCollection = typed.some(isCollection);
  const keepsShape = !hasSet && !hasCollection && new Set(typed.map(shapeOf)).size === 1;
  const entriesIn = (item: HclValue): [string | number, HclValue][] =>
    isMap(item) ? [...item] : [...[...partsOf(item)].entries()];
  const columns = new Map<unknown, HclValue[]>();
  for (const [key, part] of typed.flatMap(entriesIn)) addTo(columns, keepsShape && key, part);
  const changed = new Map([...columns].map(([key, column]) => [key, unified(column).values()]));
  return items.map((item) => {
    if (item === null || item instanceof UnknownValue) return item;
    const entries = entriesIn(item).map(
      ([key]) => [String(key), changed.get(keepsShape && key)?.next().value ?? null] as const,
    );
    const value = isMap(item) ? new Map(entries) : entries.map(([, part]) => part);
    if (hasSet && !hasCollection) return new ValueSet([...value.values()]);
    return keepsShape ? value : collection(value);
  });
}

/** A value as it is where it shares its type with others. */
export const typedLike = (value: HclValue, others: Iterable<HclValue>): HclValue =>
  unified([value, ...others])[0] ?? null;

function convertAll(items: readonly HclValue[], type: Type): readonly HclValue[] {
  if (type.kind !== 'any') return items.map((item) => convert(item, type));
  return items.some((item) => typeof item === 'string')
    ? convertAll(items, { kind: 'string' })
    : unified(items);
}

function convertObject(value: HclValue, members: ReadonlyMap<string, Member>): HclValue {
  const given = value instanceof Lazy && !isMap(value.whole()) ? value : asMap(value);
  return new Map(
    [...members].map(([name, { type, isOptional, fallback }]) => {
      const item = given.get(name);
      if (item === undefined && !isOptional) fault(`It lacks the attribute "${name}".`);
      return [name, convert(item ?? fallback, type)];
    }),
  );
}

function spelled(type: Type): HclValue {
  if (type.kind === 'tuple') return type.of.map(spelled);
  if (type.kind !== 'object') return 'of' in type ? [type.kind, spelled(type.of)] : type.kind;
  return new Map([...type.of].map(([name, member]) => [name, [spelled(member.type), member.fallback]]));
}

/** The defaults of its optional attributes, each with the way to it. */
export function defaultsIn(type: Type): HclValue[] {
  if (type.kind === 'tuple') return type.of.flatMap(defaultsIn);
  if (type.kind !== 'object') return 'of' in type ? defaultsIn(type.of) : [];
  return [...type.of]
    .sort(([a], [b]) => compareText(a, b))
    .flatMap(([name, member]) =>
      [member.fallback, ...defaultsIn(member.type)].flatMap((each) => (each === null ? [] : [[name, each]])),
    );
}

export function convert(value: HclValue, type: Type): HclValue {
  if (value === null || type.kind === 'any') return value;
  measure(value);
  const isOpen = value instanceof Lazy && type.kind !== 'object' && !isMap(value.whole());
  if (
    value instanceof UnknownValue ||
    isOpen ||
    (value instanceof ValueSet && !value.isKnown && type.kind !== 'set')
  )
    return 'of' in type ? new UnknownValue('convert', () => [value, spelled(type)]) : value;
  switch (type.kind) {
    case 'string':
      return asText(value);
    case 'number':
      // The stand-in for an id is a number in all but its spelling.
      return typeof value === 'string' && isPlannedId(value) ? value : asExactNumber(value);
    case 'bool':
      return asBoolean(value);
    case 'list':
      return collection([...convertAll(asList(value), type.of)]);
    case 'set':
      return new ValueSet(convertAll(value instanceof ValueSet ? value.items : asList(value), type.of));
    case 'map': {
      const map = asMap(value);
      const items = convertAll([...map.values()], type.of);
      return collection(new Map([...map.keys()].map((key, at) => [key, items[at] ?? null])));
    }
    case 'tuple':
      if (!isList(value) || value.length !== type.of.length) fault(`It needs a list of ${type.of.length}.`);
      return type.of.map((each, at) => convert(value[at] ?? null, each));
    case 'object':
      return convertObject(value, type.of);
  }
}
