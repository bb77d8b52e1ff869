import type { Engine } from '../../engine/engine';
import { countBits, intersect, isSubset, type Bits } from '../../engine/evaluate/crowd';
import { logicFor } from '../../engine/lists/sweep';
import type { EntityType, Id, Ref } from '../../model/entity';
import { cached } from '../../model/maps';
import type { Work } from '../../model/work';
import { NO, YES, type Truth } from '../../rules/requirement';
import { DATA_ROUTES } from '../../rules/routes';
import { FOR_ALL, FOR_NONE, FOR_SOME, type Extent } from '../diff/contact';
import { differing } from '../diff/regrouping';
import type { Audience } from './audience';
import { breachesIn, recipientBreaches, sharedWith, type Breach } from './breaches';
import { Notes } from './notes';
import { Sieve, type People } from '../people/people';
import { Scanner } from './scanner';
import type { GuardrailScope, SelectedObjects, Target } from './scope';
import type { Since } from './since';

/** The principals' breaches of one target in one version. */
export interface Scan {
  readonly audience: Audience;
  readonly selection: SelectedObjects;
  /** Those of the objects that were asked about for it. */
  readonly types: ReadonlySet<EntityType>;
  readonly breaches: readonly Breach[];
  /** How often it has been patched. Each time leaves it in more pieces. */
  readonly patches: number;
}

/** What a round can keep of an earlier version's. */
export interface EarlierRound {
  readonly since: Since;
  readonly scans: ReadonlyMap<string, Scan>;
  readonly notes?: Notes;
}

const CARRIERS = [...DATA_ROUTES.flatMap(({ types }) => types), 'externalLocation'] as const;
const MOST_PATCHES = 24;
/** With more than this, the stale objects are asked about for everyone. */
const FEW_MOVED = 2000;

const typesAsked = ({ doing }: Target, { own }: SelectedObjects): ReadonlySet<EntityType> =>
  doing === 'read' ? new Set([...CARRIERS, ...own.types]) : own.types;

/** Without these objects, and on those others without some people. */
function thinned(breaches: readonly Breach[], dropped: Set<Ref>, masked: Set<Ref>, moved: Sieve): Breach[] {
  const left = new Map<People, { people?: People }>();
  return breaches.flatMap((breach) => {
    if (!breach.objects.some((object) => dropped.has(object) || masked.has(object))) return breach;
    const { people } = cached(left, breach.people, () => ({ people: breach.people.minus(moved) }));
    const kept = breach.objects.filter((object) => !dropped.has(object));
    if (people === breach.people && kept.length === breach.objects.length) return breach;
    const parts =
      people === breach.people
        ? [{ people, objects: kept }]
        : [
            { people: breach.people, objects: kept.filter((object) => !masked.has(object)) },
            { people, objects: kept.filter((object) => masked.has(object)) },
          ];
    return parts.flatMap((part) =>
      part.people && part.objects.length > 0 ? { ...breach, people: part.people, objects: part.objects } : [],
    );
  });
}

/** The objects that only one of two selections has, or that only one is sure of. */
function unlike(was: SelectedObjects, is: SelectedObjects): Set<Ref> {
  const found = new Set(was === is ? [] : was.objects);
  for (const object of was === is ? [] : is.objects)
    if (!found.delete(object) || was.doubtful.has(object) !== is.doubtful.has(object)) found.add(object);
  return found;
}

function byExtent(
  objects: readonly Ref[],
  extentOf: (object: Ref) => Extent,
): Record<'forAll' | 'forSome', Ref[]> {
  const [forAll, forSome] = [[] as Ref[], [] as Ref[]];
  for (const object of objects) {
    const extent = extentOf(object);
    if (extent !== FOR_NONE) (extent === FOR_ALL ? forAll : forSome).push(object);
  }
  return { forAll, forSome };
}

/** Finds the breaches of targets in one version, and of an earlier version's keeps all that no edit has reached. */
export class Round {
  readonly scans = new Map<string, Scan>();
  /** For all the principals. They last from round to round, until a group changes. */
  notes?: Notes;
  private readonly keepsNotes: boolean;
  private whole?: Scanner;
  private few?: Scanner;
  private movers?: Sieve;
  private readonly shares = new Map<Id, ReadonlyMap<string, Truth>>();

  constructor(
    readonly engine: Engine,
    readonly scope: GuardrailScope,
    /** Holds everyone in every audience that it is asked about. */
    private readonly principals: Bits,
    private readonly earlier?: EarlierRound,
  ) {
    if (earlier?.notes && isSubset(principals, earlier.notes.logic.cast.principals))
      this.notes = earlier.since.leftOf(earlier.notes);
    this.keepsNotes = this.notes !== undefined;
  }

  get scanner(): Scanner {
    this.notes ??= new Notes(logicFor(this.principals, [this.engine.stages]));
    return (this.whole ??= new Scanner(this.engine, this.scope, this.notes));
  }

  /** `key` is the same for the same part of a guardrail in another version. */
  *breaches(key: string, target: Target, audience: Audience): Work<readonly Breach[]> {
    const scan =
      this.scans.get(key) ??
      (yield* this.patched(key, target, audience)) ??
      (yield* this.scan(target, audience));
    this.scans.set(key, scan);
    const shared = recipientBreaches(
      this.scope,
      target,
      audience,
      (who) => cached(this.shares, who, () => sharedWith(this.engine, who)),
      (way, who) => (target.unmasked ? this.scanner.inClear(target, way)(who) : YES),
    );
    return shared.length > 0 ? [...scan.breaches, ...shared] : scan.breaches;
  }

  private *scan(target: Target, audience: Audience): Work<Scan> {
    const selection = this.scope.selection(target);
    const breaches = yield* this.found(this.scanner, target, audience, selection.objects);
    return { audience, selection, types: typesAsked(target, selection), breaches, patches: 0 };
  }

  /** Nothing where little is left to keep. */
  private *patched(key: string, target: Target, audience: Audience): Work<Scan | undefined> {
    const [old, since] = [this.earlier?.scans.get(key), this.earlier?.since];
    if (!old || !since || old.patches >= MOST_PATCHES) return undefined;
    const { moved, atAccount } = since;
    const others = old.audience === audience ? undefined : differing(old.audience, audience, moved.length);
    const stale = !others || isSubset(others, moved) ? since.staleness(target, old.types) : undefined;
    if (!stale) return undefined;

    const selection = this.scope.selection(target);
    const dropped = unlike(old.selection, selection);
    const isAnyMoved = !!others?.some(Boolean) || (!!atAccount && intersect(atAccount, audience.maybe));
    const hasMovers = isAnyMoved || intersect(moved, audience.maybe);
    const isAllMoved = isAnyMoved || stale.floor !== FOR_NONE;
    const isFew = hasMovers && !this.keepsNotes && countBits(moved) <= FEW_MOVED;
    const { forAll, forSome } = byExtent(selection.objects, (object) => {
      const extent = dropped.size > 0 && dropped.has(object) ? FOR_ALL : stale.of(object);
      if (extent === FOR_ALL || (extent === FOR_NONE && !isAllMoved)) return extent;
      return !hasMovers ? FOR_NONE : isFew ? FOR_SOME : FOR_ALL;
    });
    if (dropped.size + forAll.length + forSome.length === 0) return { ...old, audience, selection };
    if (forAll.length === selection.objects.length) return undefined;
    for (const object of forAll) dropped.add(object);
    const breaches = [
      ...thinned(old.breaches, dropped, new Set(forSome), (this.movers ??= Sieve.of(moved))),
      ...(forAll.length > 0 ? yield* this.found(this.scanner, target, audience, forAll) : []),
      ...(forSome.length > 0 ? yield* this.found(this.scannerOf(moved), target, audience, forSome) : []),
    ];
    return { audience, selection, types: typesAsked(target, selection), breaches, patches: old.patches + 1 };
  }

  private scannerOf(moved: Bits): Scanner {
    const { engine, scope, principals } = this;
    const present = (): Bits => principals.map((word, at) => word & (moved[at] ?? 0));
    return (this.few ??= new Scanner(engine, scope, new Notes(logicFor(present(), [engine.stages]))));
  }

  private *found(
    scanner: Scanner,
    target: Target,
    audience: Audience,
    objects: readonly Ref[],
  ): Work<Breach[]> {
    const { logic } = scanner;
    const people = logic.of(audience.possible.over(logic.cast).some);
    if (people === NO) return [];
    const { doubtful } = this.scope.selection(target);
    const verdictsOn = yield* scanner.verdicts(target, objects, people);
    return yield* breachesIn(target, audience, logic, { objects, doubtful }, verdictsOn);
  }
}
