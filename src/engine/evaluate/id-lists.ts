import type { Id } from '../../model/entity';
import { cached, newList } from '../../model/maps';
import {
  addBits,
  bitsOf,
  hasBit,
  hashOf,
  idsIn,
  intersect,
  isSameBits,
  isSubset,
  setBit,
  wordsFor,
  type Bits,
} from './crowd';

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

export const isAllIn = (ids: readonly Id[], set: Bits): boolean =>
  isLong(ids, set) ? isSubset(bitsOfList(ids), set) : ids.every((id) => hasBit(set, id));

/** The very same list, if all are. */
export function thoseIn(ids: readonly Id[], set: Bits): readonly Id[] {
  if (isAllIn(ids, set)) return ids;
  return isLong(ids, set) && !intersect(bitsOfList(ids), set) ? [] : ids.filter((id) => hasBit(set, id));
}

/** `flat`, which is slow on long lists. */
export function joinedLists(lists: readonly (readonly Id[])[]): readonly Id[] {
  if (lists.length === 1) return lists[0] as readonly Id[];
  const ids: Id[] = [];
  for (const list of lists) for (const id of list) ids.push(id);
  return ids;
}

/** Spells out sets, and gives one list for equal ones. */
export class SharedLists {
  private readonly known = new Map<number, { readonly bits: Bits; readonly ids: readonly Id[] }[]>();

  of(bits: Bits): readonly Id[] {
    const twins = cached(this.known, hashOf(bits, 0), newList);
    let found = twins.find((each) => each.bits.length === bits.length && isSameBits(each.bits, bits));
    if (!found) twins.push((found = { bits, ids: idsIn(bits) }));
    return found.ids;
  }
}
