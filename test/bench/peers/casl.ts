import { createMongoAbility } from '@casl/ability';
import { addTo, cached } from '../../../src/model/maps';
import type { Facts, Peer } from './facts';

/** Each securable is a subject type, and each user's ability is built once. The fastest when warm. */
export function caslByType({ holders, tables, identities }: Facts): Peer {
  const rules = new Map();
  for (const [subject, privileges] of holders)
    for (const action in privileges)
      for (const who of privileges[action]) addTo(rules, who, { action, subject });
  const abilities = new Map();
  const build = (user) => createMongoAbility(identities(user).flatMap((who) => rules.get(who) ?? []));
  return {
    name: 'CASL by type',
    check(user, table) {
      const ability = cached(abilities, user, build);
      const { catalog, schema } = tables.get(table);
      return (
        ability.can('USE CATALOG', catalog) &&
        (ability.can('USE SCHEMA', catalog) || ability.can('USE SCHEMA', schema)) &&
        (ability.can('SELECT', catalog) || ability.can('SELECT', schema) || ability.can('SELECT', table))
      );
    },
  };
}

/** One rule with `$in` on the holders that each table carries. Small abilities, so the fastest over many users. */
export function caslByAttribute({ holders, tables, identities }: Facts): Peer {
  const usage = new Map();
  const subjects = new Map();
  for (const [name, { catalog, schema }] of tables) {
    const inherited = (privilege) => [...holders.get(catalog)[privilege], ...holders.get(schema)[privilege]];
    const above = cached(usage, schema, () => ({
      useSchema: inherited('USE SCHEMA'),
      select: inherited('SELECT'),
    }));
    subjects.set(name, {
      useCatalog: holders.get(catalog)['USE CATALOG'],
      useSchema: above.useSchema,
      select: [...above.select, ...holders.get(name).SELECT],
    });
  }
  const abilities = new Map();
  function build(user) {
    const mine = { $in: identities(user) };
    return createMongoAbility(
      [
        {
          action: 'select',
          subject: 'Table',
          conditions: { useCatalog: mine, useSchema: mine, select: mine },
        },
      ],
      { detectSubjectType: () => 'Table' },
    );
  }
  return {
    name: 'CASL by attribute',
    check: (user, table) => cached(abilities, user, build).can('select', subjects.get(table)),
  };
}
