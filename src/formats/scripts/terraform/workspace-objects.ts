import { ACCESS_MODES, policyHolderWord, principalKey } from '../../../model/api-names';
import { isUnknown, type Entity, type EntityType, type Id } from '../../../model/entity';
import { fullName } from '../../../model/names';
import { runtimeRank } from '../../../model/runtime';
import { isGroup } from '../../../model/types';
import type { Configuration, WrittenName } from './configuration';
import { block, Blocks, RawHcl, type Attributes } from './hcl';
import type { Definer, ResourceDefinition } from './securables';

const ONE = new RawHcl('1');

const standIn = (attributes: Attributes, ...covers: ResourceDefinition['covers']): ResourceDefinition => ({
  attributes,
  covers,
  isStandIn: true,
});

const workspaceOf = ({ change }: Configuration, entity: Entity): Entity =>
  change.home(entity.id).enclosing(entity, 'workspace') ?? entity;
const pathOf = ({ change }: Configuration, entity: Entity): string =>
  fullName(change.home(entity.id), entity);
const nodeType = (config: Configuration, entity: Entity): WrittenName =>
  config.variable(workspaceOf(config, entity), 'node type');

/** The provider overwrites what is at the path, so the plan must fail until the real code is in this file. */
const sourceFile = (config: Configuration, entity: Entity, extension = ''): string =>
  `code/${workspaceOf(config, entity).name}${pathOf(config, entity)}${extension}`;

function warehouse(config: Configuration, entity: Entity, id: Id | undefined): WrittenName {
  return id === undefined
    ? config.variable(workspaceOf(config, entity), 'SQL warehouse id')
    : config.id(config.change.entity(id));
}

/** A pipeline's block takes no group. */
export function runAsBlock(config: Configuration, { type, runAs }: Entity): Blocks | undefined {
  const identity = runAs === undefined ? undefined : config.change.entity(runAs);
  return !identity || (type === 'pipeline' && isGroup(identity))
    ? undefined
    : block({ [principalKey(identity)]: config.login(identity.id) });
}

function sparkVersion(config: Configuration, entity: Entity): WrittenName {
  const rank = entity.runtime === undefined ? undefined : runtimeRank(entity.runtime);
  if (rank === undefined) return config.variable(workspaceOf(config, entity), 'newest Spark version');
  return `${Math.floor(rank / 100)}.${rank % 100}.x-scala2.${rank < 1700 ? 12 : 13}`;
}

function taskBlock(config: Configuration, task: Entity, at: number): Attributes {
  const { change } = config;
  const code = task.run === undefined ? undefined : change.entity(task.run);
  const compute = typeof task.via === 'number' ? change.entity(task.via) : undefined;
  const onWarehouse = compute?.type === 'warehouse' ? compute.id : undefined;
  const jobCluster = task.via === 'jobCluster' && {
    spark_version: sparkVersion(config, task),
    node_type_id: nodeType(config, task),
    num_workers: ONE,
    policy_id: task.policy === undefined ? undefined : config.id(change.entity(task.policy)),
  };
  const runs: Partial<Record<EntityType, (code: Entity) => Attributes>> = {
    notebook: ({ id }) => ({
      notebook_task: block({
        notebook_path: config.name(id),
        warehouse_id: (onWarehouse && warehouse(config, task, onWarehouse)) || undefined,
      }),
    }),
    file: ({ id }) => ({ spark_python_task: block({ python_file: config.name(id) }) }),
    query: (query) => ({
      sql_task: block({
        warehouse_id: warehouse(config, task, onWarehouse ?? query.warehouse),
        query: block({ query_id: config.id(query) }),
      }),
    }),
  };
  return {
    task_key: `task_${at + 1}`,
    existing_cluster_id: compute?.type === 'cluster' ? config.id(compute) : undefined,
    new_cluster: jobCluster ? block(jobCluster) : undefined,
    ...(code && runs[code.type]?.(code)),
  };
}

const inFolder = (config: Configuration, entity: Entity): Attributes => ({
  display_name: entity.name,
  parent_path: config.name(entity.parent),
  warehouse_id: warehouse(config, entity, entity.warehouse),
});

export const WORKSPACE_OBJECTS: Partial<Record<EntityType, Definer>> = {
  folder: (config, entity) => ({ attributes: { path: pathOf(config, entity) }, covers: [] }),
  gitFolder: (config, entity) =>
    standIn({ path: pathOf(config, entity), url: config.variable(entity, 'URL') }),
  notebook: (config, entity) =>
    standIn({ path: pathOf(config, entity), source: sourceFile(config, entity, '.py') }),
  file: (config, entity) => standIn({ path: pathOf(config, entity), source: sourceFile(config, entity) }),
  query: (config, entity) =>
    standIn(
      {
        ...inFolder(config, entity),
        query_text: 'SELECT 1',
        run_as_mode: (entity.sharing ?? 'viewer').toUpperCase(),
      },
      'warehouse',
      'sharing',
    ),
  dashboard: (config, entity) =>
    standIn(
      {
        ...inFolder(config, entity),
        file_path: sourceFile(config, entity, '.lvdash.json'),
        embed_credentials: entity.embedCredentials ?? true,
      },
      'warehouse',
      'embedCredentials',
    ),
  experiment: (config, entity) => standIn({ name: pathOf(config, entity) }),
  cluster: (config, entity) =>
    standIn(
      {
        cluster_name: entity.name,
        spark_version: sparkVersion(config, entity),
        node_type_id: nodeType(config, entity),
        num_workers: ONE,
        data_security_mode: isUnknown(entity, 'mode')
          ? config.variable(entity, 'access mode')
          : ACCESS_MODES[entity.mode ?? 'standard'][0],
        single_user_name: entity.dedicatedTo === undefined ? undefined : config.login(entity.dedicatedTo),
      },
      'mode',
      'dedicatedTo',
      'runtime',
    ),
  clusterPolicy: (config, entity) =>
    standIn({ name: entity.name, definition: config.variable(entity, 'definition') }),
  pool: (config, entity) =>
    standIn({
      instance_pool_name: entity.name,
      node_type_id: nodeType(config, entity),
      idle_instance_autotermination_minutes: new RawHcl('10'),
    }),
  warehouse: (_, { name }) => standIn({ name, cluster_size: '2X-Small' }),
  job: (config, entity) =>
    standIn(
      {
        name: entity.name,
        run_as: runAsBlock(config, entity),
        task: new Blocks(
          config.change.after.children(entity.id, 'task').map((task, at) => taskBlock(config, task, at)),
        ),
      },
      'runAs',
    ),
  pipeline: (config, entity) =>
    standIn(
      {
        name: entity.name,
        run_as: runAsBlock(config, entity),
        library: new Blocks(
          entity.notebooks?.map((id) => ({
            [config.change.entity(id).type]: block({ path: config.name(id) }),
          })) ?? [],
        ),
      },
      ...(runAsBlock(config, entity) ? (['runAs'] as const) : []),
      'notebooks',
    ),
  secretScope: (config, entity) => ({
    attributes: {
      name: entity.name,
      keyvault_metadata: entity.keyVault
        ? block({
            resource_id: config.variable(entity, 'Key Vault id'),
            dns_name: config.variable(entity, 'Key Vault URI'),
          })
        : undefined,
    },
    covers: ['keyVault'],
  }),
  vectorSearchEndpoint: (_, { name }) => standIn({ name, endpoint_type: 'STANDARD' }),
  workspaceModel: (_, { name }) => standIn({ name }),
};

/** The attribute of its resource that `databricks_permissions` takes as the id, where that is not `id`. */
export const ID_ATTRIBUTES: Partial<Record<EntityType, string>> = {
  servingEndpoint: 'serving_endpoint_id',
  vectorSearchEndpoint: 'endpoint_id',
  workspaceModel: 'registered_model_id',
};

/** The id by which Terraform adopts an object that an import has seen, and so exists. */
export function importId(config: Configuration, entity: Entity): string | undefined {
  if (entity.externalId === undefined) return undefined;
  if (entity.type === 'policy') {
    const holder = config.change.entity(entity.parent);
    return [policyHolderWord(holder.type), pathOf(config, holder), entity.name].join();
  }
  if (entity.type === 'folder' || entity.type === 'notebook' || entity.type === 'file')
    return pathOf(config, entity);
  return entity.type in ID_ATTRIBUTES || ['app', 'secretScope', 'governedTag'].includes(entity.type)
    ? entity.name
    : entity.externalId;
}
