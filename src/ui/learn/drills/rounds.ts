import { causesToPractise, placementCauses } from '../../../lessons/drills/mastery';
import { causesOf, isCause, type DrillCause, type TopicId } from '../../../lessons/drills/topics';
import { Refusal } from '../../../model/refusal';
import { address, type Params } from '../../shell/address.svelte';
import { progress } from '../progress.svelte';

/** All that decides a round's questions. It is all in the address, so a link gives everyone the same ones. */
export interface RoundPlan {
  readonly seed: string;
  readonly kind: 'practice' | 'placement' | 'scenario';
  readonly causes: readonly DrillCause[];
}

const MOST_IN_A_LINK = 30;

export function roundIn({ seed: typed = '', round, rules }: Params): RoundPlan {
  // A class types its seed, and a phone capitalises it.
  const seed = typed.normalize().toLowerCase().trim().replace(/\s+/g, ' ');
  if (round === 'scenario') return { seed, kind: round, causes: [] };
  if (round === 'placement') return { seed, kind: round, causes: placementCauses(seed) };
  const named = rules?.split(' ') ?? causesToPractise(seed, () => [], 0);
  const stray = named.find((word) => !isCause(word));
  if (stray !== undefined) throw new Refusal(`This link asks for a drill on "${stray}", and there is none.`);
  if (named.length > MOST_IN_A_LINK) throw new Refusal(`A round has at most ${MOST_IN_A_LINK} drills.`);
  return { seed, kind: 'practice', causes: named.filter(isCause) };
}

const newSeed = (): string => Math.random().toString(36).slice(2, 8);

export const startSeeded = (seed: string, more: Params = {}): void =>
  address.go('learn', { part: 'drills', seed, ...more });

export const startPlacement = (): void => startSeeded(newSeed(), { round: 'placement' });
export const startOnScenario = (): void => startSeeded(newSeed(), { round: 'scenario' });

export function startPractice(topic?: TopicId): void {
  const seed = newSeed();
  const causes = causesToPractise(seed, progress.history, Date.now(), topic && causesOf(topic));
  startSeeded(seed, { rules: causes.join(' ') });
}
