import { apiWord, principalKey, TOKENS_SETTING } from '../../../model/api-names';
import type { Entity, EntityType } from '../../../model/entity';
import { managerName } from '../../../model/managers';
import { fullName } from '../../../model/names';
import { endpointOf } from '../../../model/naming/endpoints';
import type { Right } from '../../../model/rights';
import { isSecurableType } from '../../../model/types';
import { entryDeltas, listDeltas, type Delta } from '../deltas';
import { managerOf } from '../managers';
import { resourceBody, TOKENS_ARE_REVOKED } from '../resources';
import { DOUBTS } from '../script';
import type { Configuration, WrittenName, BlocksIfAny } from './configuration';
import { accessDependencies } from './dependencies';
import { amend, cliLookUp, instruction } from './edits';
import { block, Blocks, hclComment, type Attributes } from './hcl';
import type { Definer } from './securables';

const plainName = (config: Configuration, { id, name }: Entity): WrittenName =>
  config.reference(id, 'name') ?? name;

function resourceItem(config: Configuration, object: Entity, right: Right, name: string): Attributes {
  return {
    name,
    ...resourceBody<WrittenName>(object, right, {
      id: (each) => config.id(each),
      name: (each) => (isSecurableType(each.type) ? config.name(each.id) : plainName(config, each)),
      secretKey: (scope) => config.variable(scope, 'secret key'),
    }),
  };
}

const defineApp: Definer = (config, { name, resources, scopes }) => ({
  attributes: {
    name,
    user_api_scopes: scopes,
    resources: resources?.flatMap(({ to, rights }, at) =>
      rights.map((right) => resourceItem(config, config.change.entity(to), right, `resource-${at + 1}`)),
    ),
  },
  covers: ['resources', 'scopes'],
  isStandIn: true,
});

const defineEndpoint: Definer = (config, entity) => ({
  attributes: {
    name: entity.name,
    config:
      entity.model === undefined
        ? undefined
        : block({
            served_entities: block({
              entity_name: config.name(entity.model),
              entity_version: config.variable(entity, 'model version'),
              workload_size: 'Small',
            }),
          }),
  },
  covers: ['model'],
  isStandIn: true,
});

/** The resource takes neither an owner nor a comment, and one source at most. */
const defineIndex: Definer = (config, entity) => {
  const { change } = config;
  const [source, another] = entity.reads ?? [];
  const isSynced =
    typeof source === 'number' && another === undefined && change.entity(source).type === 'table';
  const [schema, endpoint] = [config.reference(entity.parent), endpointOf(change.after, entity)];
  return {
    attributes: {
      name: fullName(change.after, entity),
      endpoint_name: endpoint
        ? plainName(config, endpoint)
        : (entity.endpoint ?? config.variable(entity, 'endpoint')),
      primary_key: config.variable(entity, 'primary key'),
      index_type: isSynced ? 'DELTA_SYNC' : 'DIRECT_ACCESS',
      delta_sync_index_spec: isSynced
        ? block({ source_table: config.name(source), pipeline_type: 'TRIGGERED' })
        : undefined,
    },
    needs: schema && [schema],
    covers: isSynced ? ['endpoint', 'reads'] : ['endpoint'],
    isStandIn: true,
  };
};

export const OF_APPS: Partial<Record<EntityType, Definer>> = {
  app: defineApp,
  servingEndpoint: defineEndpoint,
  vectorIndex: defineIndex,
};

const isMadeWithIt = (config: Configuration, { id }: Entity): boolean => config.createdAs(id) !== undefined;

export function resources(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is } = delta;
  if (isMadeWithIt(config, is)) return [];
  return entryDeltas(delta).flatMap(({ to, rights: [right], removed }) => {
    const what = change.described(to);
    if (!right)
      return (amend(config, is, 'app', {}, `remove the resource for ${what}`) ?? []).map((text) =>
        text.replace(/:$/, '.'),
      );
    if (removed.length > 0)
      return (
        amend(config, is, 'app', { permission: apiWord(right) }, `set in the resource for ${what}`) ?? []
      );
    return (
      amend(
        config,
        is,
        'app',
        { resources: [resourceItem(config, to, right, to.name)] },
        'add to the list',
      ) ?? []
    );
  });
}

export function scopes(config: Configuration, { was, is }: Delta): BlocksIfAny {
  if (is.type !== 'app' || isMadeWithIt(config, is)) return is.type === 'app' ? [] : undefined;
  const onlyIn = (one: Entity, other: Entity, verb: string): string[] => {
    const user_api_scopes = (one.scopes ?? []).filter((scope) => !other.scopes?.includes(scope));
    return (user_api_scopes.length > 0 && amend(config, is, 'app', { user_api_scopes }, verb)) || [];
  };
  return [...onlyIn(is, was, 'add to the list'), ...onlyIn(was, is, 'remove from the list')];
}

export function tokenUsers(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is } = delta;
  // The provider refuses an entry for the workspace's admins, who always may.
  const isListable = ({ implicit, name }: Entity): boolean => !(implicit && name === 'admins');
  const control = (each: Entity): Attributes => ({
    [principalKey(each)]: config.login(each.id),
    permission_level: 'CAN_USE',
  });
  const deltas = listDeltas(delta).filter(({ item }) => isListable(item));
  const manager = managerOf(change, is.id, 'tokenUsers');
  if (manager)
    return deltas.map(({ item, added }) =>
      added
        ? instruction(`In ${managerName(manager)}, add:`, { access_control: block(control(item)) })
        : instruction(`In ${managerName(manager)}, remove the entry for ${item.name}. ${TOKENS_ARE_REVOKED}`),
    );
  if (deltas.length === 0) return [];
  if (change.purpose === 'export' ? is.unknown?.includes('tokenUsers') : !change.knew(is.id, 'tokenUsers')) {
    const why = 'The resource replaces all who may use tokens, and not all of those are known.';
    return [config.remarks.hold(is, { why, lookUp: cliLookUp('token-management get-permissions') })];
  }
  const address = config.address('permissions', is, 'tokens');
  const users = (is.tokenUsers ?? []).map((id) => change.entity(id)).filter(isListable);
  if (users.length === 0)
    return [
      instruction(
        change.undoing
          ? `Delete ${address}.`
          : `Delete the databricks_permissions resource for the tokens of ${change.described(is)}. If there is none, use the CLI.`,
      ),
    ];
  const resource = config.resource(address, config.providerFor(is), {
    authorization: 'tokens',
    ...accessDependencies(
      config,
      is,
      users.map(({ id }) => id),
    ),
    access_control: new Blocks(users.map(control)),
  });
  return [`${hclComment(`This replaces all who may use tokens. ${TOKENS_ARE_REVOKED}`)}\n${resource}`];
}

/** Deleting the resource switches tokens off, so a rollback sets it the other way. */
export function tokensEnabled(config: Configuration, { change, was, is }: Delta): BlocksIfAny {
  const isOn = is.tokensEnabled !== false;
  if (
    isOn === (was.tokensEnabled !== false) &&
    (change.purpose === 'export' || change.knew(is.id, 'tokensEnabled'))
  )
    return [];
  if (is.tokensEnabled === undefined && change.mayPredate(is.id, 'tokensEnabled'))
    return [
      config.remarks.hold(is, {
        why: DOUBTS.earlierValue,
        lookUp: cliLookUp('workspace-conf get-status', TOKENS_SETTING),
      }),
    ];
  const custom_config = { [TOKENS_SETTING]: String(isOn) };
  return [config.resource(config.address('workspace_conf', is), config.providerFor(is), { custom_config })];
}
