import { ACCOUNT, type Entity, type Id } from '../../model/entity';
import { cached } from '../../model/maps';
import type { Scenario } from '../../model/scenario';

/** Each way to name a tag: `pii` for any value, and `pii=email` for one. */
const spellings = ({ tags = [] }: Entity): string[] =>
  tags.flatMap(([key, value]) => (value ? [key, `${key}=${value}`] : [key]));

export const tagsInUse = (scenario: Scenario): string[] =>
  [...new Set(scenario.all().flatMap(spellings))].sort();

/** Tests whether an object has the tag, inherits it from a container, or has a column with it. */
export function tagged(scenario: Scenario, tag: string): (object: Entity) => boolean {
  const has = (entity: Entity): boolean => entity.tags !== undefined && spellings(entity).includes(tag);
  const byColumn = new Set(
    scenario
      .ofType('column')
      .filter(has)
      .map(({ parent }) => parent),
  );
  const containers = new Map<Id, boolean>([[ACCOUNT, false]]);
  const reaches = (entity: Entity): boolean =>
    has(entity) || cached(containers, entity.parent, () => reaches(scenario.get(entity.parent)));
  return (object) => byColumn.has(object.id) || reaches(object);
}
