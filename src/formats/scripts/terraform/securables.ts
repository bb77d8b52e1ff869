import { isolationMode } from '../../../model/api-names';
import type { SharedAs } from '../../../model/carried';
import type { Entity, EntityType, FieldKey } from '../../../model/entity';
import { partitionValueBody, policyBody, sharedObjectBody } from '../bodies';
import { offersOf } from '../deltas';
import { standInColumns, standInQuery } from '../sql/definitions';
import type { Configuration, WrittenName } from './configuration';
import { block, Blocks, RawHcl, type Attributes } from './hcl';

/** The body of the resource that creates an entity. */
export interface ResourceDefinition {
  readonly attributes: Attributes;
  /** The resources that must come first, though no argument refers to them. */
  readonly needs?: readonly RawHcl[];
  /** The fields that it sets. */
  readonly covers: readonly FieldKey[];
  /** Part of it is made up, so it must never be written over the real thing. */
  readonly isStandIn?: boolean;
}

export type Definer = (config: Configuration, entity: Entity) => ResourceDefinition;

const OPTIONS = { type: new RawHcl('map(string)'), sensitive: true };

const named = (config: Configuration, id: Entity['owner']): WrittenName | undefined =>
  id === undefined ? undefined : config.name(id);

function inSchema(config: Configuration, { parent }: Entity): Attributes {
  const schema = config.change.entity(parent);
  return {
    catalog_name: config.name(schema.parent),
    schema_name: config.reference(parent, 'name') ?? schema.name,
  };
}

/** The cloud shows in the paths of the metastore. */
function cloudIdentity(config: Configuration, credential: Entity): Attributes {
  const siblings = config.change.after.children(credential.parent, 'externalLocation');
  const { path = '' } = siblings.find((each) => each.credential === credential.id) ?? siblings[0] ?? {};
  if (path.startsWith('gs:')) return { databricks_gcp_service_account: block({}) };
  return /^(?:abfss|wasbs?):/.test(path)
    ? {
        azure_managed_identity: block({
          access_connector_id: config.variable(credential, 'access connector id'),
        }),
      }
    : { aws_iam_role: block({ role_arn: config.variable(credential, 'role ARN') }) };
}

export const sharedObject = (config: Configuration, offer: SharedAs): Attributes => ({
  name: config.name(offer.to),
  ...sharedObjectBody(config.change.home(offer.to), offer),
  start_version: offer.startVersion && new RawHcl(offer.startVersion),
  partition: new Blocks(
    offer.partitions?.map(({ values }) => ({ value: new Blocks(values.map(partitionValueBody)) })) ?? [],
  ),
});

const relation: Definer = (config, entity) => {
  const { type, path, reads } = entity;
  const scenario = config.change.after;
  const sources = reads?.flatMap((ref) => (typeof ref === 'number' && config.reference(ref)) || []);
  return {
    attributes: {
      ...inSchema(config, entity),
      table_type: type === 'view' ? 'VIEW' : path ? 'EXTERNAL' : 'MANAGED',
      // There is no data_source_format: with DELTA, the provider would replace a table that exists, and its data.
      storage_location: path,
      view_definition: type === 'view' ? standInQuery(scenario, entity) : undefined,
      warehouse_id: config.variable(config.workspaceFor(entity), 'SQL warehouse id'),
      column: new Blocks(standInColumns(scenario, entity).map((name) => ({ name, type: 'string' }))),
    },
    needs: sources,
    covers: ['path', 'reads'],
    isStandIn: true,
  };
};

const OWN: Partial<Record<EntityType, Definer>> = {
  metastore: (config, entity) => ({
    attributes: {
      region: entity.region ?? config.variable(entity, 'region'),
      storage_root: entity.managedLocation,
      owner: entity.admin === undefined ? undefined : config.login(entity.admin),
      external_access_enabled: entity.externalAccess,
    },
    covers: ['region', 'managedLocation', 'admin', 'externalAccess'],
  }),
  catalog: (config, entity) => ({
    attributes: {
      storage_root: entity.managedLocation,
      connection_name: named(config, entity.connection),
      options: entity.connection === undefined ? undefined : config.variable(entity, 'options', OPTIONS),
      provider_name: named(config, entity.provider),
      share_name:
        entity.provider === undefined ? undefined : (entity.share ?? config.variable(entity, 'share name')),
    },
    covers: ['managedLocation', 'connection', 'provider', 'share'],
  }),
  schema: (config, { parent, managedLocation }) => ({
    attributes: { catalog_name: config.name(parent), storage_root: managedLocation },
    covers: ['managedLocation'],
  }),
  table: relation,
  view: relation,
  volume: (config, entity) => ({
    attributes: {
      ...inSchema(config, entity),
      volume_type: entity.path ? 'EXTERNAL' : 'MANAGED',
      storage_location: entity.path,
    },
    covers: ['path'],
  }),
  model: (config, entity) => ({ attributes: inSchema(config, entity), covers: [] }),
  storageCredential: (config, entity) => ({
    attributes: { read_only: entity.readOnly, ...cloudIdentity(config, entity) },
    covers: ['readOnly'],
  }),
  serviceCredential: (config, entity) => ({
    attributes: { purpose: 'SERVICE', ...cloudIdentity(config, entity) },
    covers: [],
  }),
  externalLocation: (config, { path, credential, readOnly }) => ({
    attributes: { url: path, credential_name: named(config, credential), read_only: readOnly },
    covers: ['path', 'credential', 'readOnly'],
  }),
  connection: (config, entity) => ({
    attributes: {
      connection_type: config.variable(entity, 'type'),
      options: config.variable(entity, 'options', OPTIONS),
    },
    covers: [],
  }),
  externalMetadata: (config, entity) => ({
    attributes: {
      system_type: config.variable(entity, 'system type'),
      entity_type: config.variable(entity, 'entity type'),
    },
    covers: [],
  }),
  share(config, entity) {
    const offers = [...offersOf(entity).values()];
    const known = offers.filter(({ to }) => config.change.knowsOffer(entity, to));
    if (known.length < offers.length)
      config.remarks.omit('The assets whose partitions are not known, in', entity);
    return {
      attributes: { object: new Blocks(known.map((offer) => sharedObject(config, offer))) },
      covers: ['assets'],
    };
  },
  recipient(config, entity) {
    const metastore = config.change.after.find(entity.metastore);
    const global =
      metastore &&
      (config.reference(metastore.id, 'global_metastore_id') ?? config.variable(metastore, 'global id'));
    return {
      attributes: {
        authentication_type: metastore ? 'DATABRICKS' : 'TOKEN',
        data_recipient_global_metastore_id: global,
      },
      covers: ['metastore'],
    };
  },
  provider: (config, entity) => ({
    attributes: {
      authentication_type: 'TOKEN',
      recipient_profile_str: config.variable(entity, 'recipient profile', { sensitive: true }),
    },
    covers: [],
  }),
};

const NO_COMMENT: readonly EntityType[] = ['metastore', 'externalMetadata'];

export const defineSecurable: Definer = (config, entity) => {
  const { attributes = {}, covers = [], needs, isStandIn } = OWN[entity.type]?.(config, entity) ?? {};
  const hasOwner = entity.type !== 'provider' && entity.owner !== undefined;
  const hasComment = !NO_COMMENT.includes(entity.type);
  return {
    attributes: {
      name: entity.name,
      owner: hasOwner ? config.login(entity.owner) : undefined,
      ...attributes,
      comment: hasComment ? entity.comment : undefined,
      isolation_mode: entity.bindings && isolationMode(entity),
    },
    covers: [
      ...covers,
      ...(hasOwner ? (['owner'] as const) : []),
      ...(hasComment ? (['comment'] as const) : []),
    ],
    needs,
    isStandIn,
  };
};

export const policyAttributes = (config: Configuration, policy: Entity): Attributes =>
  policyBody<WrittenName>(policy, config.change.entity(policy.parent), config.name, config.login);
