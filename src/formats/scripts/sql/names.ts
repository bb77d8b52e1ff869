import type { Entity, EntityType, Id } from '../../../model/entity';
import type { Scenario } from '../../../model/scenario';
import { TYPES } from '../../../model/types';
import type { Versions } from '../change';

const RENAMEABLE: readonly EntityType[] = [
  'table',
  'view',
  'metricView',
  'volume',
  'storageCredential',
  'serviceCredential',
  'externalLocation',
  'connection',
  'share',
  'recipient',
  'provider',
];

/** A rename may also move an object, but only within its catalog, and a view only within its schema. */
export function canRename({ before, after }: Versions, id: Id): boolean {
  const [was, is] = [before.find(id), after.find(id)];
  if (!was || !is || !RENAMEABLE.includes(is.type) || is.streaming) return false;
  if (is.type === 'view' || is.type === 'metricView') return was.parent === is.parent;
  const from = before.enclosing(was, 'catalog')?.id;
  return from === after.enclosing(is, 'catalog')?.id && (from !== undefined || was.parent === is.parent);
}

export const isTaken = (scenario: Scenario, { parent, type, name }: Entity): boolean =>
  scenario.namesakes(parent, type, name).length > 0;

/** A move brings other grants and policies, so it waits for the protections unless something needs either name. */
const movesLate = ({ before, after }: Versions, was: Entity, is: Entity): boolean =>
  was.parent !== is.parent &&
  !isTaken(after, was) &&
  !isTaken(before, is) &&
  [...after.mentions(is.id)].every((id) => before.find(id) || after.get(id).type === 'share');

/** One version, with some objects called and placed as in the other. It serves only for their names. */
function placedAs(base: Scenario, other: Scenario, ids: readonly Id[]): Scenario {
  const mixed = ids.length > 0 ? base.fork() : base;
  for (const id of ids) {
    const { name, parent } = other.get(id);
    for (const each of other.lineage(other.get(parent)).reverse()) if (!mixed.find(each.id)) mixed.put(each);
    mixed.put({ ...base.get(id), name, parent });
  }
  return mixed;
}

/** What things are called as a script goes on. */
export interface SheetNames {
  /** At its start. What SQL cannot rename has been renamed by then. */
  readonly atFirst: Scenario;
  /** While it creates and protects. */
  readonly midway: Scenario;
}

export function namesFor(versions: Versions, entities: readonly Entity[]): SheetNames {
  const { before, after } = versions;
  const [elsewhere, late]: [Id[], Id[]] = [[], []];
  for (const { id, type } of entities) {
    const [was, is] = [before.find(id), after.find(id)];
    if (!was || !is || (was.name === is.name && was.parent === is.parent)) continue;
    if (TYPES[type].family === 'part') continue;
    if (!canRename(versions, id)) elsewhere.push(id);
    else if (movesLate(versions, was, is)) late.push(id);
  }
  return { atFirst: placedAs(before, after, elsewhere), midway: placedAs(after, before, late) };
}
