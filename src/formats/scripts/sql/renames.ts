import { SPARE_SUFFIX } from '../script';

export interface Rename {
  /** Equal for two names that cannot be held at once. */
  readonly from: string;
  readonly to: string;
  /** The statement, by way of a spare name if one end is marked. */
  sql(spare?: 'from' | 'to'): string;
}

export const renaming = (
  namespace: string,
  from: string,
  to: string,
  write: (from: string, to: string) => string,
): Rename => ({
  from: `${namespace} ${from.toLowerCase()}`,
  to: `${namespace} ${to.toLowerCase()}`,
  sql: (spare) =>
    write(spare === 'from' ? from + SPARE_SUFFIX : from, spare === 'to' ? from + SPARE_SUFFIX : to),
});

/** Each name is given up before it is taken. In a ring, such as a swap, one object steps aside first. */
export function inWorkingOrder(renames: readonly Rename[]): string[] {
  const waiting = new Map(renames.map((rename) => [rename.from, rename]));
  return renames.flatMap((first) => {
    const chain: Rename[] = [];
    for (let next = waiting.get(first.from); next; next = waiting.get(next.to)) {
      waiting.delete(next.from);
      chain.push(next);
    }
    const isRing = chain.length > 1 && chain.at(-1)?.to === first.from;
    const steps = chain
      .reverse()
      .map((rename) => rename.sql(isRing && rename === first ? 'from' : undefined));
    return isRing ? [first.sql('to'), ...steps] : steps;
  });
}
