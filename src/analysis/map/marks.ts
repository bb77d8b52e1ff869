import { setBit } from '../../engine/evaluate/crowd';
import type { Id } from '../../model/entity';
import { addTo, cached, newMap } from '../../model/maps';
import { abridged } from '../../model/wording';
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
const MOST_NAMED = 3;

/** Who gains, loses or breaks a guardrail in each box, by kind. */
export class Marks {
  readonly byTone = new Map<Tone, Map<Node, ByKind>>();
  /** What is lost in each box: the outermost deleted objects, and `undefined` for any that is still there. */
  private readonly losses = new Map<Node, Set<Id | undefined>>();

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

  /** The names of what the draft deletes from a box, if nothing else is lost there. */
  deletedFrom(box: Node): string | undefined {
    const lost = [...(this.losses.get(box) ?? [])];
    const names = lost.flatMap((id) => (id === undefined ? [] : this.places.entity(id).name));
    return names.length > 0 && names.length === lost.length ? abridged(names, MOST_NAMED) : undefined;
  }

  get hasDeleted(): boolean {
    return [...this.losses.values()].some((lost) => [...lost].some((id) => id !== undefined));
  }

  private noteLoss({ kind }: DiffLine, box: Node, id: Id): void {
    if (kind === 'lost') cached(this.losses, box, () => new Set()).add(this.places.deletedWith(id));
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
        this.noteLoss(line, whole, line.scope.id);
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
      const boxes = new Set<Node>();
      for (const id of objects) {
        const box = places.markOf(id);
        if (!box) continue;
        boxes.add(box);
        this.noteLoss(line, box, id);
      }
      for (const box of boxes) addTo(cached(found, box, newMap<MapKind, People[]>), kind, people);
      if (++count % MOVEMENTS_A_SLICE === 0) yield;
    }
    return found;
  }
}
