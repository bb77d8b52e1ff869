import { hasClass, type Cast } from '../../engine/evaluate/cast';
import { addBits, clearBit, isSubset, type Bits } from '../../engine/evaluate/crowd';
import type { Id } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { Headcount } from './headcount';
import { Classes, type People } from './people';

/** Their classes are joined first, so that the members of each are added once. */
function membersOfAll(cast: Cast, all: readonly Classes[]): Bits {
  const joined = new Int32Array(cast.words);
  /** Those of the classes so far whom every one has left out. */
  const missing = new Set<Id>();
  for (const people of all) {
    const { classes, absent } = people;
    for (const id of missing) if (people.has(id)) missing.delete(id);
    if (isSubset(classes, joined)) continue;
    const isNew = (at: number): boolean => hasClass(classes, at) && !hasClass(joined, at);
    for (const some of absent)
      for (const id of some) if (cast.has(id) && isNew(cast.classOf(id))) missing.add(id);
    addBits(joined, classes);
  }
  const members = cast.membersOf(joined);
  for (const id of missing) clearBit(members, id);
  return members;
}

export function everyoneAmong(all: Iterable<People>): Headcount {
  const distinct = [...new Set(all)];
  const byCast = groupBy(
    distinct.filter((people) => people instanceof Classes),
    ({ cast }) => cast,
  );
  return Headcount.of(
    distinct.filter((people) => !(people instanceof Classes)).map(({ ids }) => ids),
    [...byCast].map(([cast, some]) => membersOfAll(cast, some)),
  );
}
