import { isUnknown, type Entity } from '../../model/entity';
import { pathClaims } from '../../model/paths';
import type { Scenario } from '../../model/scenario';
import { storesRows } from '../../model/types';
import { Gap } from '../requirement';
import { hasBody, hasPolicies, protectionsOf } from './protections';
import { sharedIn } from './shared-assets';
import { mayRestrict } from './storage';

function hasTellingStorage(scenario: Scenario, object: Entity): boolean {
  if (object.path === undefined) return false;
  const claims = pathClaims(scenario, scenario.enclosing(object, 'metastore')?.id, 'location');
  const location = scenario.find(claims.containing(object.path));
  if (!location)
    return claims.unplaced.length > 0 || scenario.enclosing(object, 'metastore')?.unknown !== undefined;
  return [location, scenario.find(location.credential)].some((each) => each?.readOnly ?? each?.unknown);
}

/** Whether answers about an object can turn on things that it does not name: any location, or what a filter reads. */
export function dependsOnUnnamed(scenario: Scenario, object: Entity): boolean {
  if (object.path === undefined && isUnknown(object, 'path') && object.type !== 'externalLocation')
    if (mayRestrict(scenario, object, 'readOnly')) return true;
  if (!storesRows(object.type)) return false;
  const guarded =
    object.rowFilter !== undefined || scenario.hasChildren(object.id) || hasPolicies(scenario, object);
  return (
    guarded &&
    protectionsOf(scenario, object).some((each) => !(each instanceof Gap) && hasBody(scenario, each))
  );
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
  if (dependsOnUnnamed(scenario, object)) return undefined;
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
