import { Cast, classesIn, hasClass } from '../../engine/evaluate/cast';
import { bothBits, hasBit, intersect, type Bits } from '../../engine/evaluate/crowd';
import { bitsOfList, joinedLists } from '../../engine/evaluate/id-lists';
import type { ActionName } from '../../model/action-names';
import type { EntityType, Id } from '../../model/entity';
import { addTo, cached } from '../../model/maps';
import { thoseIn } from '../people/shared-lists';
import { DIRECTIONS, type ActionShift, type Direction, type Patch, type Shift } from './shifts';

/** Every one of these principals, or this recipient, has this change on every one of these objects. */
export interface Cell extends Direction {
  readonly action: ActionName;
  readonly workspace?: Id;
  readonly objects: readonly Id[];
  readonly principals: readonly Id[];
}

/** Whether the cells of an action on some alike objects are wanted. */
export type CellTest = (type: EntityType, action: ActionName, objects: readonly Id[]) => boolean;

const MOST_LISTS_KEPT = 256;

/** Some people by their classes in a cast. */
interface ClassList {
  readonly theirs: Bits;
  /** The same classes give the very same list, however many cells have them. */
  readonly peopleIn: (classes: Bits) => readonly Id[];
}

function listing(cast: Cast, principals: readonly Id[]): ClassList {
  const people = bitsOfList(principals);
  const theirs = cast.classesOf(people);
  const lists = new Map<string, readonly Id[]>();
  const peopleIn = (classes: Bits): readonly Id[] => {
    const own = classesIn(bothBits(classes, theirs));
    if (lists.size > MOST_LISTS_KEPT) lists.clear();
    return cached(lists, own.join(), () =>
      joinedLists(own.map((at) => thoseIn(cast.members[at] ?? [], people))),
    );
  };
  return { theirs, peopleIn };
}

/** Spells out how some people move in one direction. */
export function* cellsOf(
  patches: readonly Patch[],
  direction: number,
  principals: readonly Id[],
  keeps: CellTest = () => true,
): Generator<Cell, void> {
  const listings = new Map<Cast, ClassList>();
  const way = DIRECTIONS[direction] as Direction;
  for (const { cast, type, objects, changes, exceptions: all } of patches) {
    function* moves(
      some: readonly ActionShift[],
      on: readonly Id[],
      includes: (classes: Bits) => boolean,
    ): Generator<readonly [Omit<Cell, 'objects' | 'principals'>, Bits], void> {
      const isTheirs = ({ moved }: Pick<Shift, 'moved'>): boolean =>
        !!moved[direction] && includes(moved[direction]);
      for (const { action, shifts } of some.filter((each) => keeps(type, each.action, on)))
        for (const shift of shifts.filter(isTheirs))
          for (const [workspace, bits] of shift.byWorkspace(direction))
            if (includes(bits)) yield [{ ...way, action, workspace }, bits];
    }
    const listed = (): ClassList => cached(listings, cast, () => listing(cast, principals));
    const exceptions = all.filter(({ who }) => hasBit(bitsOfList(principals), who));
    for (const [cell, bits] of moves(changes, objects, (classes) => intersect(classes, listed().theirs))) {
      const people = listed().peopleIn(bits);
      const excepted = new Map<Id, Id[]>();
      for (const { who, objects: some } of exceptions)
        if (hasClass(bits, cast.classOf(who))) for (const id of some) addTo(excepted, id, who);
      if (excepted.size < objects.length)
        yield { ...cell, objects: objects.filter((id) => !excepted.has(id)), principals: people };
      for (const [id, others] of excepted)
        if (others.length < people.length)
          yield { ...cell, objects: [id], principals: people.filter((who) => !others.includes(who)) };
    }
    for (const { who, objects: some, changes: own } of exceptions)
      for (const [cell] of moves(own, some, (classes) => hasClass(classes, cast.classOf(who))))
        yield { ...cell, objects: some, principals: [who] };
  }
}

/** How many single answers change in these lines. It stops counting past `most`. */
export function answerCount(lines: readonly { cells(): Iterable<Cell> }[], most = Infinity): number {
  let count = 0;
  for (const line of lines)
    for (const { objects, principals } of line.cells())
      if ((count += objects.length * principals.length) > most) return count;
  return count;
}
