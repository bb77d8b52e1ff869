import { addTo } from '../../../src/model/maps';
import type { Estate } from '../estates';

const RELEVANT = ['USE CATALOG', 'USE SCHEMA', 'SELECT'];
const BY_OWNING = { catalog: 'USE CATALOG', schema: 'USE SCHEMA', table: 'SELECT' };

export interface Peer {
  name: string;
  check: (user: string, table: string) => boolean;
}

/** The estate boiled down to the one rule that the peers are given: SELECT with both usage privileges. */
export function factsOf({ data }: Estate) {
  const parents = new Map<string, string[]>();
  for (const group of data.principals)
    for (const member of group.members ?? []) addTo(parents, member, group.name);
  const holders = new Map<string, Record<string, string[]>>();
  const tables = new Map<string, { catalog: string; schema: string }>();
  for (const { type, name, owner, grants = {} } of data.metastores[0].objects) {
    if (type === 'view') continue;
    const holding = (privilege) =>
      Object.keys(grants).filter(
        (who) => grants[who].includes(privilege) || grants[who].includes('ALL PRIVILEGES'),
      );
    holders.set(
      name,
      Object.fromEntries(
        RELEVANT.map((privilege) => [
          privilege,
          [...holding(privilege), ...(BY_OWNING[type] === privilege ? [owner] : [])],
        ]),
      ),
    );
    if (type === 'table')
      tables.set(name, {
        catalog: name.slice(0, name.indexOf('.')),
        schema: name.slice(0, name.lastIndexOf('.')),
      });
  }
  function identities(user: string) {
    const found = new Set([user, 'account users']);
    for (const each of found) for (const group of parents.get(each) ?? []) found.add(group);
    return [...found];
  }
  return { holders, tables, identities };
}

export type Facts = ReturnType<typeof factsOf>;
