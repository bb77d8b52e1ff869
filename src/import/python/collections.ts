import { Stop, type Machine } from './machine';
import { spoilDeeply } from './spoiling';
import { percent } from './text';
import { Dict, hole, isWholeText, itemOf, Items, keyOf, Opaque, textOf, truthOf, UNKNOWN } from './values';
import type { CallArguments, PythonValue } from './values';

/** Adds to a list or set. In a branch that may not be taken, the item only may be there. */
export function append(machine: Machine, items: Items, item: PythonValue): void {
  machine.spend(items.kind === 'set' ? 1 + (items.certain.length >> 3) : 1);
  if (items.kind === 'set' && contains(items, item) === true) return;
  if (machine.branch === items.branch) return void items.certain.push(item);
  items.possible.push(item);
  items.isOpen = true;
}

export function extend(machine: Machine, items: Items, more: PythonValue): Items {
  const { certain, possible, isOpen } = machine.sequence(more);
  machine.spend(possible.length);
  for (const item of [...possible]) items.possible.push(item);
  for (const item of [...certain]) append(machine, items, item);
  items.isOpen ||= isOpen;
  return items;
}

export function setItem(machine: Machine, holder: PythonValue, key: PythonValue, value: PythonValue): void {
  if (holder instanceof Dict) {
    const isCertain = machine.branch === holder.branch;
    if (isCertain || holder.entries.has(keyOf(key) ?? '')) holder.set(key, isCertain ? value : UNKNOWN);
    else if (keyOf(key) === undefined) holder.spoil();
    else holder.isOpen = true;
  } else if (holder instanceof Items) {
    const isThere = typeof key === 'number' && holder.certain.at(key) !== undefined;
    if (isThere && machine.branch === holder.branch && !holder.isOpen) holder.certain.splice(key, 1, value);
    else holder.spoil();
  } else if (holder instanceof Opaque) spoilDeeply(machine, holder);
}

export function update(machine: Machine, dict: Dict, from: PythonValue): Dict {
  const pairs = from instanceof Dict ? pairsOf(machine, from) : machine.sequence(from);
  if (pairs.isOpen) dict.spoil();
  for (const pair of pairs.certain) setItem(machine, dict, itemAt(pair, 0), itemAt(pair, 1));
  return dict;
}

function pairsOf(machine: Machine, dict: Dict): Items {
  const items = machine.items([...dict.entries.values()].map((pair) => machine.items([...pair], 'tuple')));
  items.isOpen = dict.isOpen;
  return items;
}

export function itemAt(holder: PythonValue, key: PythonValue): PythonValue {
  let item: PythonValue | undefined;
  if (holder instanceof Opaque) return itemOf(holder);
  if (holder instanceof Dict) item = holder.entries.get(keyOf(key) ?? '')?.[1];
  else if (typeof key === 'number' && holder instanceof Items && !holder.isOpen)
    item = holder.certain.at(key);
  else if (typeof key === 'number' && isWholeText(holder)) item = [...holder].at(key);
  return item === undefined ? new Opaque('', [holder]) : item;
}

function contains(holder: PythonValue, item: PythonValue): boolean | undefined {
  const key = keyOf(item);
  if (key === undefined) return undefined;
  if (typeof holder === 'string')
    return isWholeText(holder) && typeof item === 'string' ? holder.includes(item) : undefined;
  if (holder instanceof Dict) return holder.entries.has(key) || (holder.isOpen ? undefined : false);
  if (!(holder instanceof Items)) return undefined;
  const keys = holder.certain.map((each) => keyOf(each));
  return keys.includes(key) || (holder.isOpen || keys.includes(undefined) ? undefined : false);
}

/** An input with no value may be None, as from `os.getenv`. */
const mayBeAnything = (value: PythonValue): boolean =>
  value instanceof Opaque || (typeof value === 'string' && truthOf(value) === undefined);

export function equal(left: PythonValue, right: PythonValue): boolean | undefined {
  if (mayBeAnything(left) || mayBeAnything(right)) return undefined;
  if (left === null || right === null) return left === right;
  const [a, b] = [keyOf(left), keyOf(right)];
  return a === undefined || b === undefined ? undefined : a === b;
}

/** As `is`. Equal tuples may or may not be one object. */
function identical(left: PythonValue, right: PythonValue): boolean | undefined {
  const holds = equal(left, right);
  if (!holds || left === right) return holds;
  return left instanceof Items && left.kind === 'tuple' ? undefined : false;
}

const ARITHMETIC = new Map<string, (a: number, b: number) => number | boolean>([
  ['+', (a, b) => a + b],
  ['-', (a, b) => a - b],
  ['*', (a, b) => a * b],
  ['//', (a, b) => Math.floor(a / b)],
  ['%', (a, b) => ((a % b) + b) % b],
  ['<', (a, b) => a < b],
  ['<=', (a, b) => a <= b],
  ['>', (a, b) => a > b],
  ['>=', (a, b) => a >= b],
]);

export function operate(
  machine: Machine,
  operator: string,
  left: PythonValue,
  right: PythonValue,
): PythonValue {
  if (/^(?:[=!]=|is|is not|in|not in)$/.test(operator)) {
    if (right instanceof Items) machine.spend(right.certain.length >> 3);
    const holds = operator.endsWith('in')
      ? contains(right, left)
      : (operator.startsWith('is') ? identical : equal)(left, right);
    return holds === undefined ? UNKNOWN : holds !== /not|!/.test(operator);
  }
  if (typeof left === 'number' && typeof right === 'number') {
    const result = ARITHMETIC.get(operator)?.(left, right);
    return typeof result === 'boolean' || Number.isSafeInteger(result) ? (result ?? UNKNOWN) : UNKNOWN;
  }
  if (operator === '%' && typeof left === 'string') return percent(machine, left, right);
  if (operator === '+' && (typeof left === 'string' || typeof right === 'string')) {
    const text = textOf(left) + textOf(right);
    machine.sized(text.length);
    return text;
  }
  if (operator === '|' && left instanceof Dict)
    return update(machine, update(machine, new Dict(machine.branch), left), right);
  if (left instanceof Items && operator === (left.kind === 'set' ? '|' : '+'))
    return extend(machine, extend(machine, machine.items([], left.kind), left), right);
  return operator === '*' && typeof left === 'string' ? hole() : UNKNOWN;
}

export function itemsMethod(
  machine: Machine,
  items: Items,
  name: string,
  { listed, named }: CallArguments,
): PythonValue {
  const [first = null] = listed;
  if (name === 'copy') return extend(machine, machine.items([], items.kind), items);
  if (/^(?:index|count|union|intersection|difference|issubset|issuperset)$/.test(name)) return UNKNOWN;
  const isExact = machine.branch === items.branch && !items.isOpen;
  if (name === 'append' || name === 'add') append(machine, items, first);
  else if (name === 'extend' || name === 'update') extend(machine, items, first);
  else if (name === 'insert' && isExact && typeof first === 'number')
    items.certain.splice(first, 0, listed[1] ?? null);
  else if (
    name === 'pop' &&
    isExact &&
    items.kind === 'list' &&
    (first === null || typeof first === 'number')
  )
    return items.certain.splice(first ?? -1, 1)[0] ?? UNKNOWN;
  else if (name === 'remove' && isExact && items.certain.every(isWholeText) && isWholeText(first)) {
    if (!items.certain.includes(first)) throw new Stop(false);
    items.certain.splice(items.certain.indexOf(first), 1);
  } else if (name === 'sort' && isExact && named.size === 0 && items.certain.every(isWholeText))
    items.certain.sort();
  else if (name === 'reverse' && isExact) items.certain.reverse();
  else items.spoil();
  return name === 'pop' ? UNKNOWN : null;
}

export function dictMethod(machine: Machine, dict: Dict, name: string, given: CallArguments): PythonValue {
  const [key = null, fallback = null] = given.listed;
  if (name === 'copy') return update(machine, new Dict(machine.branch), dict);
  if (name === 'update') {
    if (truthOf(key) !== false) update(machine, dict, key);
    for (const [each, value] of given.named) setItem(machine, dict, each, value);
    return null;
  }
  if (name !== 'get' && name !== 'setdefault') return (dict.spoil(), UNKNOWN);
  const has = contains(dict, key);
  if (name === 'setdefault' && !has) setItem(machine, dict, key, has === false ? fallback : UNKNOWN);
  return has === false ? fallback : itemAt(dict, key);
}
