import type { Entity, Id } from '../../model/entity';
import type { Scenario } from '../../model/scenario';
import { isGroup, TYPES } from '../../model/types';

/** What holds the data that a column, policy or securable protects. */
export const guardedBy = ({ id, type, parent }: Entity): Id => (TYPES[type].family === 'part' ? parent : id);

/** Tells whether access to an entity may lead to the data in a securable: also through views, shares and groups. */
export function waysInto(scenario: Scenario, securable: Id): (entity: Entity) => boolean {
  const found = new Set([securable, ...scenario.descendants(securable).map(({ id }) => id)]);
  for (const id of found)
    for (const each of scenario.mentions(id)) {
      const { reads, assets } = scenario.get(each);
      if (reads?.includes(id) || assets?.includes(id)) found.add(each);
    }
  for (const id of found) {
    const { type, parent } = scenario.get(id);
    found.add(parent);
    // A schema may be shared whole.
    if (type === 'schema')
      for (const each of scenario.mentions(id)) if (scenario.get(each).type === 'share') found.add(each);
  }
  return (entity) => found.has(entity.id) || isGroup(entity) || entity.type === 'workspace';
}
