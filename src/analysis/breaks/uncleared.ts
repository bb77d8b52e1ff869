import { checkTruth } from '../../engine/checks';
import type { Engine } from '../../engine/engine';
import { hasBit } from '../../engine/evaluate/crowd';
import { Linker } from '../../engine/lists/links';
import { isUnknown, type Entity, type Id } from '../../model/entity';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import { MAYBE } from '../../rules/requirement';
import { workingAction, WORKING_TYPES } from '../../rules/workloads';
import { partlyListed } from '../access/unlisted';
import { FOR_ALL, FOR_NONE } from '../diff/contact';
import { Impact } from '../diff/impact';
import { Seeds } from '../diff/seeds';
import { judgeGuardrails, type Judgement } from '../guardrails/judge';
import { workloadsOf } from '../health';
import { Fallout } from './fallout';
import { mayHideNeeds } from './losses';

/**
 * A view, job, share or the like that a change may bear on, and that is not known to work after it. Where that was not
 * known before either, it is no breakage, but "nothing breaks" would be a guess. A place that is not listed in full may hold one.
 */
export function* firstUncleared(before: Engine, after: Engine): Work<Entity | undefined> {
  const { scenario } = after;
  const [place] = partlyListed(scenario);
  if (place) return place;
  const seeds = yield* Seeds.between(before, after);
  const impact = new Impact(before, after, seeds);
  const isMoved = (who: Id): boolean => hasBit(seeds.principals, who);
  const isReached = ({ id }: Entity): boolean => impact.on(id) !== FOR_NONE || impact.clouded.has(id);
  const isOpen = (entity: Entity): boolean =>
    workloadsOf(after, entity, [workingAction(entity) ?? []].flat()).some(({ truths }) =>
      truths(after).includes(MAYBE),
    );

  function isUncleared(entity: Entity): boolean {
    // Its recipients ask about its assets, which no link leads to.
    if (entity.type === 'share') return !!entity.unknown || isOpen(entity);
    if (!workingAction(entity) && !isUnknown(entity, 'streaming')) return false;
    if (!mayHideNeeds(scenario, entity)) return isReached(entity) && isOpen(entity);
    const { identities = [], hasStranger = false } = Linker.of(after.stages).linksOf(entity, true) ?? {};
    return hasStranger || identities.some(isMoved) || impact.on(entity.id) === FOR_ALL;
  }

  for (const entity of scenario.ofType(...WORKING_TYPES)) {
    if (isUncleared(entity)) return entity;
    if (entity.type !== 'table') yield;
  }
  return undefined;
}

/** The same among checks and guardrails, which a gain can break too. */
export function* firstUndecided(before: Engine, after: Engine): Work<Entity | undefined> {
  for (const check of after.scenario.ofType('check')) {
    if (checkTruth(after, check) === MAYBE && (yield* Fallout.of(before, after)).touches(check)) return check;
    yield;
  }
  // One that is broken anyway may have new breaches among what is not known.
  const isOpen = ({ reasons, breaches }: Judgement): boolean =>
    reasons.length > 0 || breaches.some(({ isCertain, waiver }) => !isCertain && !waiver);
  return (yield* judgeGuardrails(after)).find(isOpen)?.guardrail;
}

export const unclearedText = (scenario: Scenario, entity: Entity): string =>
  `Too little is known about ${described(scenario, entity)} to say whether something breaks there.`;
