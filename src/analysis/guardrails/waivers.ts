import type { Engine } from '../../engine/engine';
import { ACCOUNT, type Id, type Ref, type Waiver } from '../../model/entity';
import { principalName, refText } from '../../model/names';
import { audienceOf } from './audience';
import type { Breach } from './breaches';
import type { Headcount } from '../people/headcount';
import type { Sieve } from '../people/people';
import type { GuardrailScope } from './scope';
import { SelectorTest } from './selector-test';

export const hasEnded = ({ until }: Waiver, today: string): boolean => until !== undefined && until < today;

export const objectsWaivedBy = (
  { scenario }: Engine,
  { object }: Waiver,
): SelectorTest['covers'] | undefined => object && new SelectorTest(scenario, object).covers;

/** A breach in parts, with a change to the one about these people and objects. Either is all of them by default. */
export function partedBy(
  breach: Breach,
  change: Partial<Breach>,
  named?: Sieve,
  covers: (object: Ref) => boolean = () => true,
): Breach[] {
  const inside = named ? breach.people.minus(named.not) : breach.people;
  const objects = inside ? breach.objects.filter(covers) : [];
  if (!inside || objects.length === 0) return [breach];
  const [others, rest] = [
    named && breach.people.minus(named),
    breach.objects.filter((each) => !covers(each)),
  ];
  return [
    { ...breach, people: inside, objects, ...change },
    ...(others ? [{ ...breach, people: others, objects }] : []),
    ...(rest.length > 0 ? [{ ...breach, objects: rest }] : []),
  ];
}

/** Cuts the breaches along a waiver. Someone who only may be among those whom it names is not waived. */
function waived(engine: Engine, breaches: readonly Breach[], waiver: Waiver): Breach[] {
  const named = waiver.who && audienceOf(engine, waiver.who).certain;
  const covers = objectsWaivedBy(engine, waiver);
  return breaches.flatMap((breach) => (breach.waiver ? breach : partedBy(breach, { waiver }, named, covers)));
}

export const withWaivers = (
  engine: Engine,
  breaches: readonly Breach[],
  waivers: readonly Waiver[] = [],
): readonly Breach[] => waivers.reduce((left, waiver) => waived(engine, left, waiver), breaches);

const MOST_NAMED = 8;

/** The narrowest waiver that covers a cause and is still short: by name, or else by the holder and the container. */
export function waiverFor(
  { engine: { scenario }, scope: { standIns } }: { readonly engine: Engine; readonly scope: GuardrailScope },
  cause: {
    readonly people: Headcount;
    readonly objects: ReadonlySet<Ref>;
    readonly holder?: Id;
    readonly on?: Id;
  },
): Waiver {
  const { people, objects, holder, on } = cause;
  const real = (ref: Ref): Ref => (typeof ref === 'number' ? (standIns.get(ref) ?? ref) : ref);
  const parentOf = (ref: Ref): Ref => (typeof ref === 'number' ? scenario.get(ref).parent : ref);
  let things = new Set([...objects].map(real));
  if (things.size > MOST_NAMED && on !== undefined) things = new Set([on]);
  while (things.size > MOST_NAMED && !things.has(ACCOUNT)) {
    const above = new Set([...things].map(parentOf));
    if ([...above].every((each) => things.has(each))) break;
    things = above;
  }
  const whom = people.size > MOST_NAMED && holder !== undefined ? [holder] : [...people];
  return {
    ...(whom.length <= MOST_NAMED * MOST_NAMED && {
      who: whom.map((id) => principalName(scenario, scenario.get(id))),
    }),
    ...(!things.has(ACCOUNT) && { object: [...things].map((ref) => refText(scenario, ref)) }),
  };
}
