import type { Entity } from '../../model/entity';
import { cached } from '../../model/maps';
import { compareNames } from '../../model/names';
import type { Scenario } from '../../model/scenario';

/** By name, and namesakes by where they are. The order of creation changes when a scenario is saved and read again. */
export function inNameOrder(scenario: Scenario, entities: readonly Entity[]): Entity[] {
  const places = new Map<Entity, string>();
  const placeOf = (entity: Entity): string =>
    cached(places, entity, () =>
      scenario
        .lineage(entity)
        .flatMap(({ type, name, externalId }) => [type, name, externalId])
        .join('\n'),
    );
  return entities.toSorted((a, b) => compareNames(a.name, b.name) || (placeOf(a) < placeOf(b) ? -1 : 1));
}
