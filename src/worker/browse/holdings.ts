import type { Entity, EntriesKey, Entry } from '../../model/entity';
import { DEFAULT_ENTITLEMENTS } from '../../model/fields';
import { rightsFor } from '../../model/levels';
import { builtInGroup } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { ancestors } from './named';

/** Rights on an object. With neither `from` nor `reason`, they are the object's own entry. */
export interface Holding extends Entry {
  from?: Entity;
  reason?: string;
}

function defaults(scenario: Scenario, entity: Entity, key: EntriesKey): Holding[] {
  if (entity[key] || entity.unknown?.includes(key)) return [];
  const reason = 'by default';
  if (key === 'entitlements')
    return [{ to: builtInGroup(scenario, entity.id, 'users').id, rights: DEFAULT_ENTITLEMENTS, reason }];
  return key === 'bindings' && entity.workspaceCatalog !== undefined
    ? [{ to: entity.workspaceCatalog, rights: ['read-write'], reason }]
    : [];
}

function inherited(scenario: Scenario, entity: Entity, key: EntriesKey): Holding[] {
  if (key !== 'grants' && key !== 'acl') return [];
  const applicable = rightsFor(scenario, entity, key);
  return ancestors(scenario, entity)
    .filter(({ type }) => type !== 'metastore')
    .reverse()
    .flatMap((from) =>
      (from[key] ?? []).map(({ to, rights }) => ({
        to,
        from,
        rights: rights.filter((right) => key === 'acl' || applicable.includes(right)),
      })),
    )
    .filter(({ rights }) => rights.length > 0);
}

export function holdingsOn(scenario: Scenario, entity: Entity, key: EntriesKey): Holding[] {
  return [...(entity[key] ?? []), ...defaults(scenario, entity, key), ...inherited(scenario, entity, key)];
}
