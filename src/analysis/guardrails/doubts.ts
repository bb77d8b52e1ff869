import type { Engine } from '../../engine/engine';
import { bitsOf } from '../../engine/evaluate/crowd';
import type { Entity, Id, Ref, Waiver } from '../../model/entity';
import { audienceOf, type Audience } from './audience';
import type { Breach } from './breaches';
import { Sieve } from './people';
import { objectsWaivedBy, partedBy } from './waivers';

/** The groups that stand for someone in them, as none of their members is listed, and that may have members. */
function groupsOfStrangers({ scenario, membership }: Engine, audience: Audience): Id[] {
  return [...scenario.idsOf('group'), ...scenario.idsOf('localGroup')].filter(
    (id) => audience.certain.passes(id) && membership.opennessOf(id).length > 0,
  );
}

function doubted(
  breaches: readonly Breach[],
  doubt: string,
  people: Sieve,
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
  const strangers = unlisted.length > 0 && Sieve.of(bitsOf(unlisted, engine.membership.words));
  const isPlain = !!never?.length && !exceptWho?.length && !unmasked;
  let left = strangers && !isPlain ? doubted(breaches, 'who is in the group', strangers) : breaches;
  for (const waiver of waivers) {
    const named = waiver.who && audienceOf(engine, waiver.who);
    for (const people of named ? [strangers, !named.isExact && named.possible] : [])
      if (people)
        left = doubted(left, 'whether a waiver covers them', people, objectsWaivedBy(engine, waiver));
  }
  return left;
}
