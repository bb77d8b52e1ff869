import { lessBits } from '../../engine/evaluate/crowd';
import type { Engine } from '../../engine/engine';
import {
  AND,
  Excepted,
  usualOf,
  type ByClass,
  type Logic,
  type Verdicts,
} from '../../engine/evaluate/verdicts';
import { reachOf } from '../../engine/lists/what-can';
import type { Id, Ref, Waiver } from '../../model/entity';
import { addTo, cached, newMap } from '../../model/maps';
import { SCHEMA_OBJECTS } from '../../model/types';
import { inSlices, type Work } from '../../model/work';
import { readActionOf } from '../../rules/catalog/uses';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';
import type { Way } from '../access/way';
import type { Audience } from './audience';
import { Classes, ListedPeople, type People } from '../people/people';
import type { GuardrailScope, SelectedObjects, Target } from './scope';

/** Each of these people breaks a guardrail on each of these objects. A pair that is also in a certain one is certain. */
export interface Breach {
  readonly target: Target;
  readonly people: People;
  readonly objects: readonly Ref[];
  /** Otherwise it rests on facts that the scenario lacks, or on a search that was cut short. */
  readonly isCertain: boolean;
  /** What alone keeps it from being certain, where the answer itself is known. Fits after "not known:". */
  readonly doubt?: string;
  /** They cannot do it now, but could come to. */
  readonly byEscalation?: true;
  readonly waiver?: Waiver;
}

/** New breaches that are only possible can be most of the estate, and a sample makes the point. */
export const MOST_UNCERTAIN = 50;

const OBJECTS_A_SLICE = 1024;

const least = (a: Truth, b: Truth): Truth => (a < b ? a : b);
const breaking = ({ isRequired }: Target, truth: Truth): Truth =>
  isRequired ? ((YES - truth) as Truth) : truth;

const alone = (who: Id): People => ListedPeople.of([who]) as People;

/** Gathers the objects on which the same people break a target. */
class BreachGatherer {
  private readonly objects = [new Map<People, Ref[]>(), new Map<People, Ref[]>()] as const;
  private readonly singles = new Map<Id, People>();

  constructor(private readonly target: Target) {}

  add(people: People | undefined, object: Ref, truth: Truth): void {
    if (people && truth !== NO) addTo(this.objects[truth === YES ? 0 : 1], people, object);
  }

  addOne(who: Id, object: Ref, truth: Truth): void {
    if (truth !== NO) this.add(cached(this.singles, who, alone), object, truth);
  }

  get breaches(): Breach[] {
    const { target } = this;
    return this.objects.flatMap((found, at) =>
      [...found].map(([people, objects]) => ({ target, people, objects, isCertain: at === 0 })),
    );
  }
}

interface Offenders {
  readonly certain?: People;
  readonly possible?: People;
}

/** The principals' breaches on some objects of a selection. */
export function* breachesIn(
  target: Target,
  audience: Audience,
  logic: Logic,
  { objects, doubtful }: Pick<SelectedObjects, 'objects' | 'doubtful'>,
  verdictsOn: (object: Ref) => Verdicts,
): Work<Breach[]> {
  const { cast } = logic;
  const gatherer = new BreachGatherer(target);
  const [sure, maybe] = [audience.certain.over(cast), audience.possible.over(cast)];
  const [anySure, inWhole] = [logic.of(sure.some), logic.of(sure.whole, maybe.some)];
  const [certain, possible] = [new Map<ByClass, Offenders>(), new Map<ByClass, Offenders>()];
  const inDoubt = usualOf(logic.and(inWhole, MAYBE));
  const certainIn = (set: ByClass): Offenders => ({
    certain: Classes.of(cast, logic.bits(set).sure)?.minus(audience.certain.not),
  });
  const possibleIn = (set: ByClass): Offenders => ({
    possible: Classes.of(cast, lessBits(logic.bits(set).maybe, logic.bits(set).sure))?.minus(
      audience.possible.not,
    ),
  });
  const offendersOf = (usual: ByClass, bound: Truth): Offenders => {
    const broken = target.isRequired ? usualOf(logic.not(usual)) : usual;
    const among = (who: ByClass): ByClass => logic.joined(AND, broken, who);
    return {
      certain: bound === YES ? cached(certain, among(anySure), certainIn).certain : undefined,
      possible: cached(possible, among(bound === YES ? inWhole : inDoubt), possibleIn).possible,
    };
  };
  const byUsual = [new Map<ByClass, Offenders>(), new Map<ByClass, Offenders>()] as const;
  const thinned = new Map<People, Map<string, Offenders>>();
  const without = (people: People | undefined, ids: readonly Id[] | undefined): People | undefined =>
    people && ids
      ? cached(cached(thinned, people, newMap<string, Offenders>), ids.join(), () => ({
          certain: people.without(ids),
        })).certain
      : people;

  yield* inSlices(objects, OBJECTS_A_SLICE, (object) => {
    const answers = verdictsOn(object);
    const bound = doubtful.size > 0 && doubtful.has(object) ? MAYBE : YES;
    const usual = usualOf(answers);
    const known = byUsual[bound === YES ? 0 : 1];
    let offenders = known.get(usual);
    if (!offenders) known.set(usual, (offenders = offendersOf(usual, bound)));
    let spared: Id[] | undefined;
    if (answers instanceof Excepted)
      for (const who of answers.others.keys()) {
        const most = least(bound, audience.truthOf(who));
        if (most === NO) continue;
        const own = least(most, breaking(target, logic.truthFor(answers, who)));
        const theirs = least(most, breaking(target, logic.truthFor(usual, who)));
        if (own < theirs) (spared ??= []).push(who);
        if (own !== theirs) gatherer.addOne(who, object, own);
      }
    gatherer.add(without(offenders.certain, spared), object, YES);
    gatherer.add(without(offenders.possible, spared), object, MAYBE);
  });
  return gatherer.breaches;
}

/** What a recipient reads, by action and object. They read from outside every workspace, and only what is shared. */
export function sharedWith({ stages }: Engine, who: Id): Map<string, Truth> {
  const actions = new Map(SCHEMA_OBJECTS.map((type) => [type, [readActionOf(type)]]));
  const shared = new Map<string, Truth>();
  for (const reached of reachOf(stages, { principals: [who], actions }))
    for (const id of reached?.objects ?? []) shared.set(`${reached?.action} ${id}`, reached?.truths[0] ?? NO);
  return shared;
}

export function recipientBreaches(
  scope: GuardrailScope,
  target: Target,
  { recipients }: Audience,
  sharesOf: (who: Id) => ReadonlyMap<string, Truth>,
  clear: (way: Way, who: Id) => Truth,
): Breach[] {
  const gatherer = new BreachGatherer(target);
  const { objects, doubtful } = scope.selection(target);
  for (const [who, isMeant] of target.places ? [] : recipients) {
    const shared = sharesOf(who);
    const mayGet = new Map<readonly Way[], boolean>();
    const isAnyShared = (ways: readonly Way[]): boolean =>
      ways.some((way) => shared.get(`${way.action} ${way.object}`));
    for (const object of shared.size > 0 || target.isRequired ? objects : []) {
      let best: Truth = NO;
      for (const way of scope.ways(target.doing, object)) {
        const truth = shared.get(`${way.action} ${way.object}`);
        if (truth) best = Math.max(best, least(truth, clear(way, who))) as Truth;
      }
      if (best === NO && cached(mayGet, scope.mayCarry(target, object), isAnyShared)) best = MAYBE;
      gatherer.addOne(who, object, least(breaking(target, best), doubtful.has(object) ? MAYBE : isMeant));
    }
  }
  return gatherer.breaches;
}
