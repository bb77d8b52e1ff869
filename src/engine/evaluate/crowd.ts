import type { Id } from '../../model/entity';
import { PRINCIPALS } from '../../model/fields';
import type { Scenario } from '../../model/scenario';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';

/** One bit for each principal, at the position `-id`. Never changed once it is shared. */
export type Bits = Int32Array;

/** A truth for every principal: the same for all, or those for whom it is certain and those for whom it is possible. */
export type Crowd = Truth | { readonly sure: Bits; readonly maybe: Bits };

export const wordsFor = (slots: number): number => (slots + 31) >>> 5;
export const hasBit = (bits: Bits, who: Id): boolean => (((bits[-who >>> 5] ?? 0) >>> -who) & 1) === 1;

export function setBit(bits: Bits, who: Id): void {
  bits[-who >>> 5] = (bits[-who >>> 5] ?? 0) | (1 << -who);
}

export function clearBit(bits: Bits, who: Id): void {
  bits[-who >>> 5] = (bits[-who >>> 5] ?? 0) & ~(1 << -who);
}

export function bitsOf(ids: Iterable<Id>, words: number): Bits {
  const bits = new Int32Array(words);
  for (const id of ids) setBit(bits, id);
  return bits;
}

export function addBits(into: Bits, from: Bits): void {
  for (let word = 0; word < from.length; word++) into[word] = (into[word] as number) | (from[word] as number);
}

export function removeBits(from: Bits, bits: Bits): void {
  for (let word = 0; word < bits.length; word++)
    from[word] = (from[word] as number) & ~(bits[word] as number);
}

export function bothBits(a: Bits, b: Bits): Bits {
  const bits = new Int32Array(a.length);
  for (let word = 0; word < bits.length; word++) bits[word] = (a[word] as number) & (b[word] as number);
  return bits;
}

export function eitherBits(a: Bits, b: Bits): Bits {
  const bits = a.slice();
  addBits(bits, b);
  return bits;
}

export function intersect(a: Bits, b: Bits): boolean {
  for (let word = Math.min(a.length, b.length) - 1; word >= 0; word--)
    if (((a[word] as number) & (b[word] as number)) !== 0) return true;
  return false;
}

export function lessBits(a: Bits, b: Bits): Bits {
  const bits = new Int32Array(a.length);
  for (let word = 0; word < bits.length; word++) bits[word] = (a[word] as number) & ~(b[word] as number);
  return bits;
}

const flipBits = (bits: Bits): Bits => bits.map((word) => ~word);

/** The principal of the lowest bit of the word at this position. */
export const lowestIn = (at: number, word: number): Id => -(at * 32 + 31 - Math.clz32(word & -word)) as Id;

export function firstIn(bits: Bits): Id | undefined {
  const at = bits.findIndex(Boolean);
  return at < 0 ? undefined : lowestIn(at, bits[at] as number);
}

export function idsIn(bits: Bits): Id[] {
  const ids: Id[] = [];
  for (let word = 0; word < bits.length; word++) {
    for (let rest = bits[word] as number; rest !== 0; rest &= rest - 1) ids.push(lowestIn(word, rest));
  }
  return ids;
}

export function countBits(bits: Bits): number {
  let count = 0;
  for (let at = 0; at < bits.length; at++) {
    let word = bits[at] as number;
    word -= (word >>> 1) & 0x55555555;
    word = (word & 0x33333333) + ((word >>> 2) & 0x33333333);
    count += Math.imul((word + (word >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
  }
  return count;
}

export function truthFor(crowd: Crowd, who: Id): Truth {
  if (typeof crowd === 'number') return crowd;
  if (hasBit(crowd.sure, who)) return YES;
  return crowd.maybe !== crowd.sure && hasBit(crowd.maybe, who) ? MAYBE : NO;
}

/** The crowd with its bits written out. */
export function asBits(crowd: Crowd, words: number): Exclude<Crowd, Truth> {
  if (typeof crowd !== 'number') return crowd;
  const filled = (on: boolean): Bits => new Int32Array(words).fill(on ? -1 : 0);
  const sure = filled(crowd === YES);
  return { sure, maybe: crowd === MAYBE ? filled(true) : sure };
}

function combine(a: Crowd, b: Crowd, onSure: typeof bothBits, onMaybe: typeof bothBits): Crowd {
  const sized = typeof a === 'number' ? b : a;
  if (typeof sized === 'number') return MAYBE;
  const [x, y] = [asBits(a, sized.sure.length), asBits(b, sized.sure.length)];
  const sure = onSure(x.sure, y.sure);
  return {
    sure,
    maybe: onSure === onMaybe && x.sure === x.maybe && y.sure === y.maybe ? sure : onMaybe(x.maybe, y.maybe),
  };
}

export function hashOf(bits: Bits, start: number): number {
  let hash = start;
  for (let at = 0; at < bits.length; at++)
    hash = Math.imul(hash ^ (bits[at] as number), 0x01000193) + (hash >>> 15);
  return hash & 0x3fffffff;
}

/** Of two sets of one width. */
export function isSameBits(a: Bits, b: Bits): boolean {
  for (let at = 0; a !== b && at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

export function isSubset(a: Bits, b: Bits): boolean {
  for (let word = 0; word < a.length; word++) if (((a[word] as number) & ~(b[word] ?? 0)) !== 0) return false;
  return true;
}

/** Whether the truth in `a` is for nobody above that in `b`. Finding out costs far less than making a set. */
const isWithin = (a: Crowd, b: Crowd): boolean =>
  a === NO ||
  b === YES ||
  a === b ||
  (typeof a === 'object' && typeof b === 'object' && isSubset(a.maybe, b.sure));

export function and(a: Crowd, b: Crowd): Crowd {
  if (isWithin(a, b)) return a;
  if (isWithin(b, a)) return b;
  if (typeof a === 'object' && typeof b === 'object' && !intersect(a.maybe, b.maybe)) return NO;
  return combine(a, b, bothBits, bothBits);
}

export const or = (a: Crowd, b: Crowd): Crowd =>
  isWithin(b, a) ? a : isWithin(a, b) ? b : combine(a, b, eitherBits, eitherBits);

export function not(crowd: Crowd): Crowd {
  if (typeof crowd === 'number') return (YES - crowd) as Truth;
  const sure = flipBits(crowd.maybe);
  return { sure, maybe: crowd.sure === crowd.maybe ? sure : flipBits(crowd.sure) };
}

/** Every principal, groups included. One that was deleted leaves its position empty. */
export function everyoneIn(scenario: Scenario): Bits {
  const bits = new Int32Array(wordsFor(scenario.principalSlots));
  for (const type of PRINCIPALS) for (const id of scenario.idsOf(type)) setBit(bits, id);
  return bits;
}
