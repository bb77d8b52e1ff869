import type { Id, Question, Ref } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { homeOwner } from '../../model/names';
import { forEachReference } from '../../model/references';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import { isListed, protectionsOf } from '../../rules/catalog/protections';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';
import { upstreamOf } from '../access/flows';
import type { Way } from '../access/way';
import { ChainFinder } from '../escalation/find-chain';
import type { Audience } from './audience';
import type { Breach } from './breaches';
import { Classes, ListedPeople, type People } from '../people/people';
import type { Round } from './round';
import { questionsOf } from './scanner';
import type { Target } from './scope';

/** A search takes longer in a larger estate, so fewer are made there. */
const mostSearchesIn = (scenario: Scenario): number =>
  Math.min(2000, Math.max(100, 2_000_000 / (scenario.nextId('table') + scenario.principalSlots)));
/** With more to do than that, the rest is unknown. Where they are quick, a few are made in case one shows a breach. */
const [FIRST_FEW, MOST_WHERE_QUICK] = [30, 500];

/** Those whom anything but a group names. */
function singledOut(scenario: Scenario): Set<Id> {
  const found = new Set<Id>();
  for (const entity of scenario.all()) {
    forEachReference(entity, (id, key) => key === 'members' || found.add(id));
    const owner = homeOwner(scenario, entity);
    if (owner) found.add(owner.id);
  }
  return found;
}

/** Equal for entities that differ in nothing but their names. */
function likenessIn(scenario: Scenario): (ref: Ref) => unknown {
  const singled = singledOut(scenario);
  return (ref) => {
    if (typeof ref === 'string' || singled.has(ref) || scenario.hasChildren(ref)) return ref;
    const entity = scenario.get(ref);
    const isByName =
      entity.type === 'folder' || scenario.enclosing(entity, 'catalog')?.provider !== undefined;
    return isByName ? ref : JSON.stringify({ ...entity, id: 0, name: '', externalId: '', applicationId: '' });
  };
}

class Escalations {
  private readonly finder: ChainFinder;

  constructor(
    private readonly round: Round,
    private readonly target: Target,
  ) {
    this.finder = new ChainFinder(round.engine.scenario);
  }

  *truthOf(who: Id, object: Ref): Work<Truth> {
    const { round, target, finder } = this;
    const { engine, scanner } = round;
    let best: Truth = NO;
    for (const way of round.scope.ways(target.doing, object)) {
      for (const question of questionsOf(engine, target, way, who)) {
        const isAllowed = engine.verdict(question) === 'allow';
        const { chain, cutShort, metUnknown } = yield* finder.find(question);
        const doer = isAllowed ? who : chain?.doer.id;
        if (doer === undefined) {
          if (cutShort || metUnknown) best = MAYBE;
          continue;
        }
        const truth = scanner.inClear(target, way)(doer);
        if (truth === YES) return YES;
        if (truth === MAYBE || (yield* this.mayUnmask(question, way))) best = MAYBE;
      }
    }
    return best;
  }

  /** Chains do not take masks off, so whoever could come to manage what masks them, or to act as another, is in doubt. */
  private *mayUnmask({ who, workspace }: Question, { on }: Way): Work<boolean> {
    const { scenario } = this.round.engine;
    if (yield* this.finder.mayBorrow(who)) return true;
    for (const id of upstreamOf(scenario, [on])) {
      const masks = protectionsOf(scenario, scenario.get(id)).filter(isListed);
      for (const object of new Set(masks.flatMap((mask) => [id, mask.function ?? id]))) {
        const question: Question = { who, action: 'grant', object, workspace };
        const { chain, cutShort, metUnknown } = yield* this.finder.find(question);
        if (chain || cutShort || metUnknown || this.round.engine.verdict(question) !== 'deny') return true;
      }
    }
    return false;
  }
}

/** What the principals of an audience cannot do now, but could come to do with nobody's help. */
export function* escalationBreaches(
  round: Round,
  target: Target,
  audience: Audience,
  direct: readonly Breach[],
): Work<{ breaches: Breach[]; cutShort: boolean }> {
  const { engine, scope, scanner } = round;
  const { cast } = scanner.logic;
  const { objects, doubtful } = scope.selection(target);
  const everyone = Classes.of(cast, audience.possible.over(cast).some)?.minus(audience.possible.not);
  if (!everyone) return { breaches: [], cutShort: false };
  const likenessOf = likenessIn(engine.scenario);
  const crowds = everyone
    .cohorts()
    .flatMap((ids) => [...groupBy(ids, (id) => `${audience.truthOf(id)} ${String(likenessOf(id))}`).values()])
    .sort(([a], [b]) => audience.truthOf(b as Id) - audience.truthOf(a as Id));
  const piles = [...groupBy(objects, likenessOf).values()];
  const questions = (object: Ref): number =>
    scope.ways(target.doing, object).flatMap((way) => questionsOf(engine, target, way, everyone.first))
      .length;
  const most = mostSearchesIn(engine.scenario);
  const cutShort =
    crowds.length * piles.length > most ||
    crowds.length * piles.reduce((sum, [object]) => sum + questions(object as Ref), 0) > most;
  if (cutShort && most < MOST_WHERE_QUICK) return { breaches: [], cutShort };
  const escalations = new Escalations(round, target);
  const breaches: Breach[] = [];
  let searches = 0;
  for (const pile of piles) {
    const object = pile[0] as Ref;
    const already = direct.filter((breach) => breach.isCertain && breach.objects.includes(object));
    for (const ids of crowds) {
      const who = ids[0] as Id;
      if (already.some(({ people }) => people.has(who))) continue;
      if (cutShort && searches >= FIRST_FEW) return { breaches, cutShort };
      searches += questions(object);
      const truth = Math.min(yield* escalations.truthOf(who, object), audience.truthOf(who));
      const isCertain = truth === YES && !doubtful.has(object);
      if (truth !== NO)
        breaches.push({
          target,
          people: ListedPeople.of(ids) as People,
          objects: pile,
          isCertain,
          byEscalation: true,
        });
    }
  }
  return { breaches, cutShort: false };
}
