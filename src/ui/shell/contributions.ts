import type { Contribution } from './contribution';

const contributions = Object.values(
  import.meta.glob<Contribution>(['../*/contribution.ts', '!./contribution.ts'], {
    eager: true,
    import: 'default',
  }),
);

/** What every feature has added under one key. */
export function contributed<Key extends keyof Contribution>(key: Key): NonNullable<Contribution[Key]>[] {
  return contributions.flatMap((contribution) => (contribution[key] ? [contribution[key]] : []));
}
