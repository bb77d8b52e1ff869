import { hasClass } from '../../engine/evaluate/cast';
import type { ActionName } from '../../model/action-names';
import type { Id } from '../../model/entity';
import { cached } from '../../model/maps';
import { Classes, ListedPeople, type People } from '../people/people';
import type { Patch } from './shifts';

/** Each of these people has a change on each of these objects, in some workspace. Unlike a cell, it lists nobody. */
export interface Movement {
  readonly action: ActionName;
  readonly objects: readonly Id[];
  readonly people: People;
}

/** All who move in one direction. */
export function* movementsOf(patches: readonly Patch[], direction: number): Generator<Movement, void> {
  for (const { cast, objects, changes, exceptions } of patches) {
    const excepted = new Map<Id, Set<Id>>();
    for (const { who, objects: some, changes: own } of exceptions) {
      for (const id of some) cached(excepted, id, () => new Set()).add(who);
      const people = ListedPeople.of([who]) as People;
      for (const { action, moved } of own)
        if (moved[direction] && hasClass(moved[direction], cast.classOf(who)))
          yield { action, objects: some, people };
    }
    const plain = objects.filter((id) => !excepted.has(id));
    for (const { action, moved } of changes) {
      const all = moved[direction] && Classes.of(cast, moved[direction]);
      if (!all) continue;
      if (plain.length > 0) yield { action, objects: plain, people: all };
      for (const [id, absent] of excepted) {
        const people = all.without([...absent]);
        if (people) yield { action, objects: [id], people };
      }
    }
  }
}
