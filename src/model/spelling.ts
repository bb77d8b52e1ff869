import { distance } from 'fastest-levenshtein';

const LONGEST_COMPARED = 300;

/** The candidate that a misspelt word most likely meant, if any is close. */
export function nearest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_COMPARED) return undefined;
  const typed = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.max(2, Math.floor(typed.length / 3)) + 1;
  for (const candidate of candidates) {
    if (Math.abs(candidate.length - typed.length) >= bestDistance) continue;
    const apart = distance(typed, candidate.toLowerCase());
    if (apart < bestDistance) [best, bestDistance] = [candidate, apart];
  }
  return best;
}

/** A sentence to append to an error, or nothing. */
export function didYouMean(word: string, candidates: Iterable<string>): string {
  const match = nearest(word, candidates);
  return match === undefined ? '' : ` Did you mean "${match}"?`;
}

/** What is left of a key or word when letter case and separators do not count. */
export const loose = (word: string): string => word.replace(/[\s_-]/g, '').toLowerCase();

/** "a, b and c", or with another last word. */
export function listed(items: readonly string[], word = 'and'): string {
  return items.length < 2 ? items.join('') : `${items.slice(0, -1).join(', ')} ${word} ${items.at(-1)}`;
}

export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** Input that cannot be accepted. Its message is written for the user. */
export class Refusal extends Error {
  override readonly name = 'Refusal';
}

/** The answer, or the reason why the user's choices give none. */
export function orRefusal<T>(answer: () => T): T | Refusal {
  try {
    return answer();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

/** The answer, or nothing where it is refused. */
export function unlessRefused<T>(answer: () => T): T | undefined {
  const result = orRefusal(answer);
  return result instanceof Refusal ? undefined : result;
}
