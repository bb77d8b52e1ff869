import type { Engine } from '../../../engine/engine';
import { asBits, intersect, type Bits } from '../../../engine/evaluate/crowd';
import type { Entity, Id } from '../../../model/entity';
import { cached } from '../../../model/maps';
import { usage, useCatalog } from '../../../rules/catalog/control';
import { doubtfulIn } from '../../diff/regrouping';
import type { StoredRight } from '../../findings/entries';

/**
 * Of the usage privileges that a version has lost, those without which someone only may get in. What lies behind may be
 * unknown with them too, so no comparison of answers would show that they were needed.
 */
export function gatesLeftInDoubt<T extends StoredRight>(
  { scenario, stages, membership }: Engine,
  gates: readonly T[],
): T[] {
  const known = new Map<Id, Bits>();
  const unsureIn = (subject: Entity): Bits =>
    cached(known, subject.id, () => {
      const requirement = subject.type === 'catalog' ? useCatalog : usage;
      return doubtfulIn(stages.crowd({ requirement, subject, stage: stages.root }), membership.words);
    });
  return gates.filter(({ on, to, right }) => {
    const members = asBits(membership.crowdOf(to), membership.words).maybe;
    const opened =
      right === 'USE SCHEMA' && on.type === 'catalog'
        ? scenario.children(on.id, 'schema')
        : [scenario.get(on.id)];
    return opened.some((each) => intersect(members, unsureIn(each)));
  });
}
