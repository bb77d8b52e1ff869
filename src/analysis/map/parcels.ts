import type { Engine } from '../../engine/engine';
import type { Bits } from '../../engine/evaluate/crowd';
import type { Id } from '../../model/entity';
import type { Work } from '../../model/work';
import { FOR_NONE } from '../diff/contact';
import { Impact } from '../diff/impact';
import { areNear } from '../diff/near-versions';
import { Seeds } from '../diff/seeds';
import type { MapKind } from './kinds';
import type { Roster } from './roster';

/** Those who certainly can, and those who can or may. */
export interface Reachers {
  readonly sure: Bits;
  readonly maybe: Bits;
}

export type ByKind = Map<MapKind, Reachers>;

/** Objects of one type that are asked about together, with the kinds that were asked. */
export interface Parcel {
  readonly ids: readonly Id[];
  readonly kinds: string;
}

/** Past this many changed entities, little would be left to keep. */
const MOST_CHANGES = 500;
const MOST_KEPT = 4000;

const keyOf = ({ ids, kinds }: Parcel): string => `${kinds} ${ids[0]} ${ids.length}`;

/** Who reaches each parcel of one version. The next version takes over those that its edits cannot bear on. */
export class Parcels {
  private readonly known = new Map<string, { ids: readonly Id[]; reach: ByKind }>();
  private earlier?: Parcels;
  /** Whether most of an earlier version's work still holds. */
  isWarm = false;

  constructor(
    private readonly engine: Engine,
    private readonly roster: Roster,
    earlier?: Parcels,
  ) {
    // One that was never used has nothing of its own, and no chain of versions is held.
    this.earlier = earlier?.earlier ?? earlier;
  }

  get(parcel: Parcel): ByKind | undefined {
    const found = this.known.get(keyOf(parcel));
    return found?.ids.every((id, at) => id === parcel.ids[at]) ? found.reach : undefined;
  }

  set(parcel: Parcel, reach: ByKind): void {
    if (this.known.size > MOST_KEPT) this.known.clear();
    this.known.set(keyOf(parcel), { ids: parcel.ids, reach });
  }

  *takeOver(): Work<void> {
    const { earlier, engine } = this;
    if (earlier && this.isNear(earlier)) {
      const seeds = yield* Seeds.between(earlier.engine, engine);
      const impact = new Impact(earlier.engine, engine, seeds);
      let balance = 0;
      for (const [key, parcel] of [...earlier.known]) {
        const holds = parcel.ids.every((id) => impact.on(id) === FOR_NONE);
        if (holds) this.known.set(key, parcel);
        balance += holds ? parcel.ids.length : -parcel.ids.length;
        yield;
      }
      this.isWarm = balance > 0;
    }
    this.earlier = undefined;
  }

  private isNear({ engine, roster, known }: Parcels): boolean {
    return (
      known.size > 0 &&
      this.roster.signature(this.engine) === roster.signature(engine) &&
      areNear(this.engine.scenario, engine.scenario, MOST_CHANGES)
    );
  }
}
