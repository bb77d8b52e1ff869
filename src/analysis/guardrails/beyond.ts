import { clearBit, isSubset } from '../../engine/evaluate/crowd';
import type { Id, Ref } from '../../model/entity';
import { addTo, cached, groupBy, newMap } from '../../model/maps';
import type { Breach } from './breaches';
import { Classes, Sieve, type People } from '../people/people';

function sieveOf({ cast, classes, absent }: Classes): Sieve {
  const bits = cast.membersOf(classes);
  for (const some of absent) for (const id of some) clearBit(bits, id);
  return Sieve.of(bits);
}

/** Takes sets of people from one another class by class, even where they are of different casts. */
class Subtraction {
  private readonly numbers = new Map<People, number>();
  private readonly results = new Map<People, Map<string, { left?: People }>>();
  private readonly sieves = new Map<Classes, Sieve>();

  of(people: People, others: readonly People[]): People | undefined {
    if (others.length === 0) return people;
    if (others.some((other) => other === people || isWithin(people, other))) return undefined;
    const key = others.map((other) => cached(this.numbers, other, () => this.numbers.size)).join();
    const known = cached(this.results, people, newMap<string, { left?: People }>);
    return cached(known, key, () => ({ left: others.reduce(this.less, people) })).left;
  }

  private readonly less = (people: People | undefined, other: People): People | undefined => {
    if (other instanceof Classes) return people?.minus(cached(this.sieves, other, sieveOf));
    const common = other.ids.filter((id) => people?.has(id));
    return common.length > 0 ? people?.without(common) : people;
  };
}

const isWithin = (people: People, other: People): boolean =>
  people instanceof Classes &&
  other instanceof Classes &&
  people.cast === other.cast &&
  isSubset(people.classes, other.classes) &&
  other.absent.every((some) => people.absent.includes(some));

/** Breaches of one version, and the made-up tables in it, whose ids another version need not share. */
export interface VersionBreaches {
  readonly breaches: readonly Breach[];
  readonly standIns: ReadonlyMap<Id, Id>;
}

function keyOf({ standIns }: VersionBreaches, object: Ref): Ref {
  const home = typeof object === 'number' ? standIns.get(object) : undefined;
  return home === undefined ? object : `new in ${home}`;
}

/** The parts of one side's breaches that none of the other's holds. It yields nothing in between. */
export function* beyond(one: VersionBreaches, other: VersionBreaches): Generator<Breach | undefined, void> {
  const same = new Set(other.breaches);
  const fresh = one.breaches.filter((breach) => !same.has(breach));
  if (fresh.length === 0) return;
  const held = new Map<string, Map<Ref, People[]>>();
  const wanted = new Set(fresh.flatMap(({ objects }) => objects.map((object) => keyOf(one, object))));
  for (const { target, people, objects } of other.breaches) {
    const byObject = cached(held, target.doing, newMap<Ref, People[]>);
    for (const object of objects)
      if (wanted.has(keyOf(other, object))) addTo(byObject, keyOf(other, object), people);
  }
  const subtraction = new Subtraction();
  for (const breach of fresh) {
    const byObject = held.get(breach.target.doing);
    const leftOn = (object: Ref): People | undefined =>
      subtraction.of(breach.people, byObject?.get(keyOf(one, object)) ?? []);
    for (const [people, objects] of groupBy(breach.objects, leftOn))
      yield people && { ...breach, people, objects };
  }
}
