import { setBit } from '../../engine/evaluate/crowd';
import type { Id } from '../../model/entity';
import { addTo, cached, newMap } from '../../model/maps';
import type { Work } from '../../model/work';
import type { DiffLine } from '../diff/diff';
import { everyoneAmong } from '../people/everyone-among';
import type { People } from '../people/people';
import type { MapKind } from './kinds';
import type { Node } from './nodes';
import type { Tone } from './picture';
import type { ByKind, Reachers } from './parcels';
import { kindOf } from './reach';
import type { Roster } from './roster';
import type { BoxFinder } from './where';

const MOVEMENTS_A_SLICE = 256;

/** Who gains, loses or breaks a guardrail in each box, by kind. */
export class Marks {
  readonly byTone = new Map<Tone, Map<Node, ByKind>>();

  constructor(
    private readonly places: BoxFinder,
    private readonly roster: Roster,
  ) {}

  note(tone: Tone, box: Node, kind: MapKind, people: readonly Id[], isCertain = true): void {
    const { roster } = this;
    const byKind = cached(cached(this.byTone, tone, newMap<Node, ByKind>), box, newMap<MapKind, Reachers>);
    const { sure, maybe } = cached(byKind, kind, () => ({
      sure: roster.bitsOf([]),
      maybe: roster.bitsOf([]),
    }));
    for (const id of people) {
      setBit(maybe, roster.slotOf(id));
      if (isCertain) setBit(sure, roster.slotOf(id));
    }
  }

  /** A line of a difference can have millions of answers, so they are read only where it spans several boxes. */
  *noteChanges(lines: readonly DiffLine[]): Work<void> {
    const { places } = this;
    // A difference also speaks for an empty group, which on the map has a stand-in.
    const isCounted = (id: Id): boolean => places.entity(id).type !== 'group' || this.roster.isPerson(id);
    for (const line of lines) {
      const people = line.principals.filter(isCounted);
      if (people.length === 0) continue;
      const whole = places.boxOf(line.scope.id);
      if (whole?.isDeep) {
        for (const kind of line.kinds) this.note(line.kind, whole, kind, people);
        continue;
      }
      for (const [box, byKind] of yield* this.moversByBox(line))
        for (const [kind, some] of byKind) {
          const movers = everyoneAmong(some);
          const theirs = people.filter((id) => movers.has(id));
          if (theirs.length > 0) this.note(line.kind, box, kind, theirs);
          yield;
        }
    }
  }

  private *moversByBox(line: DiffLine): Work<Map<Node, Map<MapKind, People[]>>> {
    const { places } = this;
    const found = new Map<Node, Map<MapKind, People[]>>();
    let count = 0;
    for (const { action, objects, people } of line.movements()) {
      const kind = kindOf(places.entity(objects[0] as Id).type, action);
      for (const box of new Set(objects.map((id) => places.markOf(id))))
        if (box) addTo(cached(found, box, newMap<MapKind, People[]>), kind, people);
      if (++count % MOVEMENTS_A_SLICE === 0) yield;
    }
    return found;
  }
}
