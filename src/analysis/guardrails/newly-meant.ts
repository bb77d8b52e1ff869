import { bothBits, lessBits } from '../../engine/evaluate/crowd';
import type { Ref } from '../../model/entity';
import type { Breach } from './breaches';
import type { Judgement } from './judge';
import { Sieve, type People } from '../people/people';

/**
 * Parts of possible breaches that a guardrail is now certainly about, and only perhaps was: a table with unknown tags
 * gets the tag, or someone joins a group with unknown members. With all of those known, they would be new breaches.
 */
export function newlyMeant(was: Judgement, is: Judgement): Breach[] {
  if (!was.audience || !is.audience) return [];
  const { certain, sure } = is.audience;
  const joined = lessBits(bothBits(sure, was.audience.maybe), was.audience.sure);
  const others = joined.some(Boolean) ? Sieve.of(joined).not : undefined;
  return is.breaches.flatMap((breach) => {
    if (breach.isCertain || breach.waiver) return [];
    const [earlier, later] = [was.scope.selection(breach.target), is.scope.selection(breach.target)];
    const isSelected = (object: Ref): boolean => !later.doubtful.has(object);
    const part = (people: People | undefined, objects: readonly Ref[]): Breach[] =>
      people && objects.length > 0 ? [{ ...breach, people, objects }] : [];
    const landed =
      earlier === later || earlier.doubtful.size === 0
        ? []
        : breach.objects.filter((object) => earlier.doubtful.has(object) && isSelected(object));
    const newcomers = others && breach.people.minus(others);
    return [
      ...(landed.length > 0 ? part(breach.people.minus(certain.not), landed) : []),
      ...(newcomers ? part(newcomers, breach.objects.filter(isSelected)) : []),
    ];
  });
}
