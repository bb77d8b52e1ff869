import { Dice } from '../support/random-scenario';
import type { Estate } from './estates';
import { factsOf } from './peers/facts';

export const select = (who: string, table: string) => ({ who, action: 'select', object: `table:${table}` });

/** A table with one user who can read it, and one who lacks only SELECT, in an estate of any seed. */
export function castOf(estate: Estate, seed: number) {
  const dice = new Dice(seed);
  const facts = factsOf(estate);
  for (;;) {
    const table = dice.pick(estate.tables);
    const { catalog, schema } = facts.tables.get(table);
    const held = (user) => {
      const mine = new Set(facts.identities(user));
      return ['USE CATALOG', 'USE SCHEMA', 'SELECT']
        .map((right) =>
          [catalog, schema, table].some((on) => facts.holders.get(on)[right].some((who) => mine.has(who))),
        )
        .join();
    };
    // The first user is an admin.
    const users = dice.shuffled(estate.users.slice(1)).slice(0, 500);
    const reader = users.find((user) => held(user) === 'true,true,true');
    const outsider = users.find((user) => held(user) === 'true,true,false');
    if (reader && outsider) return { table, schema, catalog, reader, outsider };
  }
}
