import type { Entity } from '../../model/entity';
import { pathClaims } from '../../model/paths';
import type { Scenario } from '../../model/scenario';
import { hasPolicies } from './protections';
import { sharedIn } from './sharing';

function hasTellingStorage(scenario: Scenario, object: Entity): boolean {
  if (object.path === undefined) return false;
  const claims = pathClaims(scenario, scenario.enclosing(object, 'metastore')?.id, 'location');
  const location = scenario.find(claims.containing(object.path));
  if (!location)
    return claims.unplaced.length > 0 || scenario.enclosing(object, 'metastore')?.unknown !== undefined;
  return [location, scenario.find(location.credential)].some((each) => each?.readOnly ?? each?.unknown);
}

/**
 * Objects of one schema and type that have the same profile get the same answers to questions without arguments,
 * for everyone who is not among their own owners and grantees. An object without a profile must be asked about alone.
 * A rule that reads a new field of an object in a schema must be reflected here.
 */
export function profileOf(scenario: Scenario, object: Entity): string | undefined {
  if (
    object.reads ||
    object.writes ||
    object.streaming ||
    object.type === 'materializedView' ||
    object.rowFilter !== undefined
  )
    return undefined;
  if (
    scenario.hasChildren(object.id) &&
    scenario.children(object.id).some((child) => child.mask !== undefined || child.unknown)
  )
    return undefined;
  if (hasPolicies(scenario, object) && (object.tags || scenario.hasChildren(object.id))) return undefined;
  if (sharedIn(scenario, object.id) !== undefined || hasTellingStorage(scenario, object)) return undefined;
  if (scenario.find(scenario.get(scenario.get(object.parent).parent).provider)) return undefined;
  // A value that is given outweighs its mark.
  return (
    object.unknown
      ?.filter(
        (key) =>
          !(key === 'owner' && object.owner !== undefined) && !(key === 'path' && object.path !== undefined),
      )
      .join() ?? ''
  );
}
