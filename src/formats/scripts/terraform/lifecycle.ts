import { isUuid } from '../../../model/api-names';
import { isUnknown, type Entity, type EntityType } from '../../../model/entity';
import { ENTITLEMENTS } from '../../../model/rights';
import type { Change } from '../change';
import { block, RawHcl, type Blocks } from './hcl';
import type { ResourceDefinition } from './securables';

/** The provider replaces these, with their data or secrets, where a detail such as the storage path differs. */
const HOLD_DATA: readonly EntityType[] = [
  'metastore',
  'catalog',
  'schema',
  'volume',
  'model',
  'connection',
  'recipient',
  'secretScope',
];

/** What a scenario does not hold, or may not have been told, and the provider would clear on what it adopts. */
const CLEARED: Partial<Record<EntityType, string>> = {
  metastore: `storage_root storage_root_credential_id default_data_access_config_id delta_sharing_scope
    delta_sharing_organization_name delta_sharing_recipient_token_lifetime_in_seconds`,
  catalog: 'comment properties storage_root custom_max_retention_hours managed_encryption_settings',
  schema: 'comment properties storage_root',
  volume: 'comment',
  model: 'comment aliases',
  storageCredential: 'comment',
  serviceCredential: 'comment',
  externalLocation: 'comment fallback encryption_details enable_file_events file_event_queue',
  connection: 'comment properties environment_settings',
  share: 'comment storage_root',
  recipient: 'comment ip_access_list properties_kvpairs expiration_time',
  provider: 'comment',
  externalMetadata: 'description columns properties url',
  governedTag: 'description',
};

function clearedOnAdopting(change: Change, entity: Entity, { attributes }: ResourceDefinition): string[] {
  const { type, name, assets = [] } = entity;
  const lacksAssets =
    type === 'share' && (isUnknown(entity, 'assets') || assets.some((id) => !change.knowsOffer(entity, id)));
  return [
    ...(CLEARED[type]?.split(/\s+/) ?? []).filter((key) => attributes[key] === undefined),
    ...(isUnknown(entity, 'readOnly') ? ['read_only'] : []),
    ...(lacksAssets ? ['object'] : []),
    ...(type === 'servicePrincipal' && isUuid(name) ? ['display_name'] : []),
  ];
}

/** The arguments that the provider would reset to their defaults on the next apply. */
function leftAlone(entity: Entity): string[] {
  // `databricks_entitlements` sets these.
  if (entity.type === 'localGroup') return ENTITLEMENTS.map((each) => each.replaceAll('-', '_'));
  return isUnknown(entity, 'active') ? ['active'] : [];
}

/** What keeps a resource from changing more than the scenario says. */
export function lifecycleOf(
  change: Change,
  entity: Entity,
  definition: ResourceDefinition,
): Blocks | undefined {
  const isExport = change.purpose === 'export';
  const isAdopted = entity.type === 'metastore' && entity.externalId !== undefined;
  if (isExport && (definition.isStandIn || isAdopted))
    return block({ prevent_destroy: true, ignore_changes: new RawHcl('all') });
  const names = [...leftAlone(entity), ...(isExport ? clearedOnAdopting(change, entity, definition) : [])];
  const prevent_destroy = (isExport && HOLD_DATA.includes(entity.type)) || undefined;
  const ignore_changes = names.length > 0 ? names.map((name) => new RawHcl(name)) : undefined;
  return (prevent_destroy ?? ignore_changes) && block({ prevent_destroy, ignore_changes });
}
