import { Cast, hasClass } from '../../engine/evaluate/cast';
import { clearBit, hasBit, removeBits, type Bits } from '../../engine/evaluate/crowd';
import type { ActionName } from '../../model/action-names';
import type { EntityType, Id } from '../../model/entity';
import { cached, newMap } from '../../model/maps';
import { thoseIn } from '../people/shared-lists';
import type { Patch, ActionShift } from './shifts';

/** How many objects change for someone, by action and type. */
export type Tally = ReadonlyMap<TallyColumn, number>;

/** One action on one type. There is one object for each, so it can be a key. */
export interface TallyColumn {
  readonly type: EntityType;
  readonly action: ActionName;
}

/** People who have the same tally. */
export interface Tallied {
  readonly tally: Tally;
  /** In lists that many tallies share. */
  readonly principals: (readonly Id[])[];
}

const COLUMNS = new Map<EntityType, Map<ActionName, TallyColumn>>();
const columnOf = (type: EntityType, action: ActionName): TallyColumn =>
  cached(cached(COLUMNS, type, newMap<ActionName, TallyColumn>), action, () => ({ type, action }));

function addWeight(counts: Int32Array, classes: Bits, weight: number): void {
  for (let at = 0; at < classes.length; at++)
    for (let word = classes[at] as number; word !== 0; word &= word - 1) {
      const position = at * 32 + 31 - Math.clz32(word & -word);
      counts[position] = (counts[position] as number) + weight;
    }
}

/** What the patches of each cast add up to, by class. */
function byClass(patches: readonly Patch[], direction: number): Map<Cast, Map<TallyColumn, Int32Array>> {
  const weights = new Map<Cast, Map<TallyColumn, Map<Bits, number>>>();
  for (const { cast, type, objects, changes } of patches)
    for (const { action, moved } of changes) {
      const bits = moved[direction];
      if (!bits) continue;
      const sets = cached(
        cached(weights, cast, newMap<TallyColumn, Map<Bits, number>>),
        columnOf(type, action),
        newMap<Bits, number>,
      );
      sets.set(bits, (sets.get(bits) ?? 0) + objects.length);
    }
  const summed = (cast: Cast, sets: ReadonlyMap<Bits, number>): Int32Array => {
    const counts = new Int32Array(cast.members.length);
    sets.forEach((weight, bits) => addWeight(counts, bits, weight));
    return counts;
  };
  return new Map(
    [...weights].map(([cast, columns]) => [
      cast,
      new Map([...columns].map(([column, sets]) => [column, summed(cast, sets)])),
    ]),
  );
}

/** By how much those who are named on objects differ from their class. */
function adjustments(patches: readonly Patch[], direction: number): Map<Id, Map<TallyColumn, number>> {
  const adjusted = new Map<Id, Map<TallyColumn, number>>();
  for (const { cast, type, changes, exceptions } of patches)
    for (const exception of exceptions) {
      const at = cast.classOf(exception.who);
      const add = (some: readonly ActionShift[], count: number): void => {
        for (const { action, moved } of some) {
          const bits = moved[direction];
          if (!bits || !hasClass(bits, at)) continue;
          const [own, column] = [
            cached(adjusted, exception.who, newMap<TallyColumn, number>),
            columnOf(type, action),
          ];
          own.set(column, (own.get(column) ?? 0) + count);
        }
      };
      add(changes, -exception.objects.length);
      add(exception.changes, exception.objects.length);
    }
  return adjusted;
}

/** Those of `told` who move in one direction in these patches, with those who have equal tallies together. */
export function tallies(patches: readonly Patch[], direction: number, told: Bits): Tallied[] {
  const counts = [...byClass(patches, direction)].sort(([a], [b]) => a.size - b.size);
  const adjusted = adjustments(patches, direction);
  const columns = [
    ...new Set([...counts.map(([, each]) => each), ...adjusted.values()].flatMap((each) => [...each.keys()])),
  ];
  const found = new Map<string, Tallied>();

  function tallied(who: Id): Tallied | undefined {
    const own = adjusted.get(who);
    const row = columns.map((column) => own?.get(column) ?? 0);
    for (const [cast, byColumn] of counts) {
      const at = cast.classOf(who);
      if (cast.has(who))
        columns.forEach(
          (column, index) => (row[index] = (row[index] as number) + (byColumn.get(column)?.[at] ?? 0)),
        );
    }
    if (row.every((count) => count === 0)) return undefined;
    return cached(found, row.join(), () => ({
      tally: new Map(columns.flatMap((column, index) => (row[index] ? [[column, row[index]] as const] : []))),
      principals: [],
    }));
  }

  // Someone is tallied with the smallest cast that has them. Its classes lie within those of the larger.
  const left = told.slice();
  for (const who of adjusted.keys()) clearBit(left, who);
  for (const [cast] of counts) {
    for (const members of cast.members) {
      const own = thoseIn(members, left);
      if (own.length > 0) tallied(own[0] as Id)?.principals.push(own);
    }
    removeBits(left, cast.principals);
  }
  for (const who of adjusted.keys()) if (hasBit(told, who)) tallied(who)?.principals.push([who]);
  return [...found.values()];
}
