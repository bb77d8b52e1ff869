import type { Id } from '../../model/entity';
import { cached } from '../../model/maps';
import { addBits, bitsOf, setBit, wordsFor, type Bits } from './crowd';

const BITS = new WeakMap<readonly Id[], Bits>();

/** A list of principals can hold most of the estate, and is then read once. It must not change afterwards. */
export const bitsOfList = (ids: readonly Id[]): Bits =>
  cached(BITS, ids, () => bitsOf(ids, wordsFor(1 - ids.reduce<number>((a, b) => Math.min(a, b), 0))));

/** Whether it takes longer to go through than such a set. */
export const isLong = (ids: readonly Id[], set: Bits): boolean => ids.length > set.length;

export function addList(into: Bits, ids: readonly Id[]): void {
  if (isLong(ids, into)) addBits(into, bitsOfList(ids));
  else for (const id of ids) setBit(into, id);
}

/** `flat`, which is slow on long lists. */
export function joinedLists(lists: readonly (readonly Id[])[]): readonly Id[] {
  if (lists.length === 1) return lists[0] as readonly Id[];
  const ids: Id[] = [];
  for (const list of lists) for (const id of list) ids.push(id);
  return ids;
}
