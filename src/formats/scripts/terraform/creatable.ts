import { objectNamesOf, principalKind, SECURABLE_NAMES } from '../../../model/api-names';
import { UNPLACED_FOLDER } from '../../../model/carried';
import { isBuiltIn } from '../../../model/editor';
import { isUnknown, type Entity } from '../../../model/entity';
import { fullName, homeOwner } from '../../../model/names';
import type { Scenario } from '../../../model/scenario';
import { isPrincipalType, livesInFolders } from '../../../model/types';
import { columnNames } from '../sql/definitions';

/** Whether an object's path is made up, because no import said where it is. */
export const isUnplaced = (scenario: Scenario, entity: Entity): boolean =>
  livesInFolders(entity.type) && `${fullName(scenario, entity)}/`.startsWith(`${UNPLACED_FOLDER}/`);

/** The provider puts a securable's name in a URL as it is, so `orders#old` would reach `orders`. */
export function isAddressable(scenario: Scenario, entity: Entity): boolean {
  if (entity.type === 'policy')
    return !/[%#?/]/.test(entity.name) && isAddressable(scenario, scenario.get(entity.parent));
  const isNamedInUrl =
    entity.type === 'column' || (entity.type !== 'metastore' && entity.type in SECURABLE_NAMES);
  return !isNamedInUrl || !/[%#?/]/.test(fullName(scenario, entity));
}

/** The provider also escapes no backtick in the SQL that creates a table. */
const breaksSql = (scenario: Scenario, entity: Entity): boolean =>
  SECURABLE_NAMES[entity.type]?.resource === 'sql_table' &&
  [fullName(scenario, entity), ...columnNames(scenario, entity)].some((name) => name.includes('`'));

function securableResource(scenario: Scenario, entity: Entity): string | undefined {
  const catalog = scenario.enclosing(entity, 'catalog');
  const isMirrored = catalog !== entity && (catalog?.connection ?? catalog?.provider) !== undefined;
  const lacksPlace =
    entity.type === 'externalLocation' && (entity.path === undefined || entity.credential === undefined);
  // Databricks makes a workspace's catalog, and the provider for a share from another metastore.
  const isAutomatic =
    entity.workspaceCatalog !== undefined || (entity.type === 'provider' && entity.metastore !== undefined);
  const isUnsure = isUnknown(entity, 'path') || isUnknown(entity, 'type');
  return isMirrored ||
    lacksPlace ||
    isAutomatic ||
    isUnsure ||
    entity.streaming ||
    breaksSql(scenario, entity)
    ? undefined
    : SECURABLE_NAMES[entity.type]?.resource;
}

/** The resource, without `databricks_`, that can create an entity from what a scenario says of it. */
export function resourceTypeOf(scenario: Scenario, entity: Entity): string | undefined {
  const { type } = entity;
  if (entity.implicit || isBuiltIn(scenario, entity) || !isAddressable(scenario, entity)) return undefined;
  if (isPrincipalType(type)) return principalKind(entity);
  if (type === 'governedTag') return isUnknown(entity, 'values') ? undefined : 'tag_policy';
  if (type === 'policy') return 'policy_info';
  if (type === 'secretScope') return 'secret_scope';
  if (SECURABLE_NAMES[type]) return securableResource(scenario, entity);
  // An alert is nothing without its query and condition, and legacy dashboards can no longer be made.
  const isBeyond = type === 'rootAcl' || type === 'alert' || type === 'legacyDashboard';
  return isBeyond || isUnplaced(scenario, entity) || homeOwner(scenario, entity)
    ? undefined
    : objectNamesOf(entity)?.resource;
}
