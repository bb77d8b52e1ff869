import type { Engine } from '../../engine/engine';
import { bitsOf } from '../../engine/evaluate/crowd';
import {
  ACCOUNT_USERS,
  isId,
  isPrincipalId,
  type Entity,
  type Id,
  type Ref,
  type Waiver,
} from '../../model/entity';
import { builtInGroup } from '../../model/names';
import { YES } from '../../rules/requirement';
import { isPartlyListed, partlyListed } from '../access/unlisted';
import { audienceOf, type Audience } from './audience';
import type { Breach } from './breaches';
import { Sieve } from '../people/people';
import type { GuardrailScope } from './scope';
import { unlistedCarriersOf } from './targets';
import { objectsWaivedBy, partedBy } from './waivers';

/** The groups that stand for someone in them, as none of their members is listed, and that may have members. */
function groupsOfStrangers({ scenario, membership }: Engine, audience: Audience): Id[] {
  return [...scenario.idsOf('group'), ...scenario.idsOf('localGroup')].filter(
    (id) => audience.certain.passes(id) && membership.opennessOf(id).length > 0,
  );
}

/** A workspace-local group is asked about as a member of its workspace, which its members need not be. */
function mayLackEntry({ scenario, membership }: Engine, id: Id): boolean {
  const { type, implicit, parent } = scenario.get(id);
  if (type !== 'localGroup' || implicit) return false;
  return membership.isIn(ACCOUNT_USERS, builtInGroup(scenario, parent, 'users').id) !== YES;
}

function doubted(
  breaches: readonly Breach[],
  doubt: string,
  people?: Sieve,
  covers?: (object: Ref) => boolean,
): readonly Breach[] {
  return breaches.flatMap((breach) =>
    breach.isCertain && !breach.waiver
      ? partedBy(breach, { isCertain: false, doubt }, people, covers)
      : breach,
  );
}

/**
 * Takes the certainty from breaches that members who are not listed could end. They have at least their group's rights,
 * so they break a plain `never` whoever they are. But they may hold more, be masked, or be excepted or waived.
 */
export function withDoubts(
  engine: Engine,
  { never, exceptWho, unmasked }: Entity,
  audience: Audience,
  breaches: readonly Breach[],
  waivers: readonly Waiver[] = [],
): readonly Breach[] {
  if (breaches.length === 0) return breaches;
  const unlisted = groupsOfStrangers(engine, audience);
  const sieveOf = (ids: readonly Id[]): Sieve | false =>
    ids.length > 0 && Sieve.of(bitsOf(ids, engine.membership.words));
  const strangers = sieveOf(unlisted);
  const isPlain = !!never?.length && !exceptWho?.length && !unmasked;
  const unsure = isPlain ? sieveOf(unlisted.filter((id) => mayLackEntry(engine, id))) : strangers;
  let left = unsure ? doubted(breaches, 'who is in the group', unsure) : breaches;
  for (const waiver of waivers) {
    const named = waiver.who && audienceOf(engine, waiver.who);
    for (const people of named ? [strangers, !named.isExact && named.possible] : [])
      if (people)
        left = doubted(left, 'whether a waiver covers them', people, objectsWaivedBy(engine, waiver));
  }
  return left;
}

/** What someone must read may reach them through an object that is not listed, and an empty container may not be empty. */
export function withUnlisted(
  { scenario }: Engine,
  { standIns }: GuardrailScope,
  breaches: readonly Breach[],
): readonly Breach[] {
  const places = breaches.length > 0 ? partlyListed(scenario) : [];
  if (places.length === 0) return breaches;
  const mayBeFilled = (object: Ref): boolean =>
    isId(object) && standIns.has(object) && isPartlyListed(scenario, object, places);
  return breaches.flatMap((breach) => {
    const { target, people, objects, isCertain } = breach;
    if (!target.isRequired || !isCertain) return breach;
    const recipients = isPrincipalId(people.first) ? [] : people.ids;
    if (unlistedCarriersOf(scenario, target, objects, recipients).length > 0)
      return doubted([breach], 'what else hands the data on');
    return standIns.size > 0 ? doubted([breach], 'what is in it', undefined, mayBeFilled) : breach;
  });
}
