import {
  hasBit,
  hashOf,
  idsIn,
  intersect,
  isSameBits,
  isSubset,
  type Bits,
} from '../../engine/evaluate/crowd';
import { bitsOfList, isLong } from '../../engine/evaluate/id-lists';
import type { Id } from '../../model/entity';
import { cached, newList } from '../../model/maps';

export const isAllIn = (ids: readonly Id[], set: Bits): boolean =>
  isLong(ids, set) ? isSubset(bitsOfList(ids), set) : ids.every((id) => hasBit(set, id));

/** The very same list, if all are. */
export function thoseIn(ids: readonly Id[], set: Bits): readonly Id[] {
  if (isAllIn(ids, set)) return ids;
  return isLong(ids, set) && !intersect(bitsOfList(ids), set) ? [] : ids.filter((id) => hasBit(set, id));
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
