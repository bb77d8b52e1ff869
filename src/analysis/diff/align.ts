import { ACCOUNT, type Entity, type Id } from '../../model/entity';
import { addTo } from '../../model/maps';
import { mapIds } from '../../model/references';
import type { Scenario } from '../../model/scenario';
import { TYPES } from '../../model/types';

function same(a: unknown, b: unknown): boolean {
  if (typeof a !== 'object' || typeof b !== 'object' || a === null || b === null) return a === b;
  const [ours, theirs] = [a as Record<string, unknown>, b as Record<string, unknown>];
  for (const key in ours) if (!same(ours[key], theirs[key])) return false;
  for (const key in theirs) if (theirs[key] !== undefined && ours[key] === undefined) return false;
  return true;
}

/** Keeps the base's own value wherever the two are equal, since a diff looks only at values that are not identical. */
function sharingWith(base: Entity | undefined, entity: Entity): Entity {
  if (!base) return entity;
  if (same(base, entity)) return base;
  return Object.fromEntries(
    Object.entries(entity).map(([key, value]) => [
      key,
      same(base[key as keyof Entity], value) ? base[key as keyof Entity] : value,
    ]),
  ) as unknown as Entity;
}

/**
 * `other` as a version of `base`: whatever has the same type and name takes the id that
 * it has there. Two scenarios that were read separately can be compared only after this.
 */
export function align(base: Scenario, other: Scenario): Scenario {
  const aligned = base.fork();
  const ids = new Map<Id, Id>([[ACCOUNT, ACCOUNT]]);
  const taken = new Set<Id>([ACCOUNT]);
  const nameless = new Map<Id, Entity[]>();
  for (const entity of base.ofType('task', 'check').reverse()) addTo(nameless, entity.parent, entity);

  const entities = other.descendants(ACCOUNT);
  for (const entity of entities) {
    const parent = ids.get(entity.parent) ?? ACCOUNT;
    const namesakes = TYPES[entity.type].nameless
      ? [nameless.get(parent)?.pop() ?? []].flat()
      : base.namesakes(parent, entity.type, entity.name);
    const free = namesakes.filter((each) => each.type === entity.type && !taken.has(each.id));
    const match =
      free.find((each) => each.externalId === entity.externalId) ??
      (namesakes.length === 1 ? free[0] : undefined);
    const id = match?.id ?? aligned.nextId(entity.type);
    if (!match) aligned.put({ id, type: entity.type, name: entity.name, parent });
    ids.set(entity.id, id);
    taken.add(id);
  }
  for (const entity of base.all()) if (!taken.has(entity.id)) aligned.delete(entity.id);
  for (const entity of [other.account, ...entities]) {
    const translated = mapIds(entity, (id) => ids.get(id) ?? id);
    const kept = sharingWith(base.find(translated.id), translated);
    if (kept !== aligned.find(kept.id)) aligned.put(kept);
  }
  return aligned;
}
