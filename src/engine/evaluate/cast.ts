import type { Id } from '../../model/entity';
import { idsIn, intersect, lowestIn, removeBits, wordsFor, type Bits } from './crowd';
import { addList, bitsOfList, isLong, joinedLists } from './id-lists';
import { Membership } from './membership';

const OUTSIDE = -1;

export const hasClass = (bits: Bits, at: number): boolean => (((bits[at >>> 5] as number) >>> at) & 1) === 1;

export function addClass(bits: Bits, at: number): void {
  bits[at >>> 5] = (bits[at >>> 5] as number) | (1 << at);
}

export const classesIn = (bits: Bits): number[] => idsIn(bits).map((position) => Math.abs(position));

/**
 * The principals that a list is about, in classes of those who are alike: each group lists all of a class or none.
 * Sets over classes stay small however many people there are, and a cast of one needs no sets at all.
 */
export class Cast {
  readonly words: number;
  readonly size: number;
  /** By class. */
  readonly members: readonly (readonly Id[])[];
  /** By a principal's position. */
  private readonly classes: Int32Array;
  /** The members of the few classes that have more of them than a set has words. */
  private readonly large = new Map<number, Bits>();
  /** Those of all other classes, and the positions of the words that have any. */
  private readonly rest: Bits;
  private readonly occupied: readonly number[];

  /** `apart` are further lists that no class may straddle. */
  constructor(
    readonly principals: Bits,
    memberships: readonly Membership[],
    apart: Iterable<readonly Id[]> = [],
  ) {
    const ids = idsIn(principals);
    const classes = (this.classes = new Int32Array(principals.length * 32).fill(OUTSIDE));
    for (const id of ids) classes[-id] = 0;
    const lists = new Set(apart);
    for (const membership of ids.length > 1 ? new Set(memberships) : [])
      for (const [group, members] of membership.lists()) {
        lists.add(members);
        if (this.classOf(group) !== OUTSIDE) lists.add([group]);
      }
    /** By class, the one that was last split off it. */
    const split = [OUTSIDE];
    const splitBy = (list: readonly Id[]): void => {
      const first = split.length;
      for (let at = 0; at < list.length; at++) {
        const slot = -(list[at] as Id);
        const old = classes[slot] ?? OUTSIDE;
        if (old === OUTSIDE || old >= first) continue;
        if ((split[old] as number) < first) split[old] = split.push(OUTSIDE) - 1;
        classes[slot] = split[old] as number;
      }
    };
    if (ids.length > 1) lists.forEach(splitBy);
    const members: Id[][] = [];
    const renumbered = new Int32Array(split.length).fill(OUTSIDE);
    for (const id of ids) {
      const old = classes[-id] as number;
      if (renumbered[old] === OUTSIDE) renumbered[old] = members.push([]) - 1;
      members[(classes[-id] = renumbered[old] as number)]?.push(id);
    }
    this.members = members;
    this.rest = principals.slice();
    members.forEach((some, at) => isLong(some, principals) && this.large.set(at, bitsOfList(some)));
    for (const bits of this.large.values()) removeBits(this.rest, bits);
    this.occupied = [...principals.keys()].filter((at) => this.rest[at] !== 0);
    this.size = ids.length;
    this.words = Math.max(1, wordsFor(members.length));
  }

  has(who: Id): boolean {
    return this.classOf(who) !== OUTSIDE;
  }

  classOf(who: Id): number {
    return this.classes[-who] ?? OUTSIDE;
  }

  /** The classes that have a member among these principals. */
  classesOf(principals: Bits): Bits {
    const bits = new Int32Array(this.words);
    for (const at of this.occupied)
      for (let word = (principals[at] ?? 0) & (this.rest[at] as number); word !== 0; word &= word - 1)
        addClass(bits, this.classOf(lowestIn(at, word)));
    this.large.forEach((members, at) => intersect(members, principals) && addClass(bits, at));
    return bits;
  }

  /** With a bit for each principal. */
  membersOf(classes: Bits): Bits {
    const bits = new Int32Array(this.principals.length);
    for (const at of classesIn(classes)) addList(bits, this.members[at] ?? []);
    return bits;
  }

  idsOf(classes: Bits): readonly Id[] {
    return joinedLists(classesIn(classes).map((at) => this.members[at] ?? []));
  }
}
