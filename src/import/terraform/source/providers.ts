import { isPlannedId } from '../../../model/marks';
import { ENTITLEMENTS } from '../../../model/rights';
import { isBuiltInGroupName } from '../../build/principals';
import { workspaceIdIn } from '../../build/workspace-host';
import type { HclBlock } from '../../hcl/syntax';
import { asText } from '../../hcl/values';
import { JsonObject } from '../../json/object';
import { handlerFor } from '../handlers';
import { PERMISSION_HANDLERS } from '../permissions';
import { WORKSPACE_HANDLERS } from '../workspace';
import { isWorkspace, plannedMetastore, plannedWorkspace } from './computed';
import { literalIn } from './config';
import type { DeclaredResource, Provider } from './declared';
import type { ModuleInstance } from './module-instance';
import { settledIn } from './open-values';

export function providerOf(block: HclBlock, module: ModuleInstance, key: string): Provider {
  const [host = '', id] = ['host', 'workspace_id'].map((name) => {
    const attribute = block.attributes.get(name);
    const value = attribute ? settledIn(attribute, module.scope) : null;
    return typeof value === 'object' ? undefined : asText(value);
  });
  const bare = host.replace(/^https:\/\/|\/$/g, '');
  return {
    key,
    isAccount: /^accounts[.-]/.test(bare),
    alias: literalIn(block, 'alias'),
    workspaceId: id || (isPlannedId(bare) ? bare : workspaceIdIn(bare)),
  };
}

const IN_A_WORKSPACE = new Set(
  [
    ...Object.keys({ ...WORKSPACE_HANDLERS, ...PERMISSION_HANDLERS }),
    'entitlements',
    'permission_assignment',
    'workspace_iam_workspace_assignment_v2',
  ].map((name) => `databricks_${name}`),
);

function isInAWorkspace({ type, values }: DeclaredResource): boolean {
  if (IN_A_WORKSPACE.has(type)) return true;
  if (handlerFor(type)?.phase !== 'names') return false;
  const isBuiltIn = isBuiltInGroupName(values.text('display_name') ?? '');
  return (
    isBuiltIn ||
    values.text('api') === 'workspace' ||
    ENTITLEMENTS.some((each) => values.get(each.replaceAll('-', '_')) === true)
  );
}

export function workspaceResource(
  name: string,
  like: Pick<DeclaredResource, 'root' | 'file' | 'line'>,
  id = plannedWorkspace(name),
): DeclaredResource {
  const values = new JsonObject(like.line, Object.entries({ id, workspace_id: id, workspace_name: name }));
  const { root, file, line } = like;
  return {
    root,
    file,
    line,
    address: id,
    type: 'databricks_mws_workspaces',
    isData: true,
    isCode: true,
    values,
    pending: new Set(),
    unknowns: new Map(),
    target: [],
    ignored: [],
    hidden: new Map(),
  };
}

/**
 * Says in each resource where its provider works, as state can. A workspace that has no id is called after the
 * provider's alias, and after the root where several have one.
 */
export function placeResources(resources: readonly DeclaredResource[]): void {
  const providers = resources.map((resource) => [resource, resource.provider] as const);
  const placed = providers.filter(
    ([resource, provider]) =>
      !provider?.isAccount && isInAWorkspace(resource) && !resource.values.has('provider_config'),
  );
  const hasRoots = new Set(placed.map(([{ root }]) => root)).size > 1;
  const nameOf = ({ root }: DeclaredResource, provider: Provider | undefined): string =>
    [hasRoots && provider && root, provider?.alias].filter(Boolean).join(' ');
  const isSole =
    new Set(placed.map(([resource, provider]) => provider?.workspaceId ?? nameOf(resource, provider)))
      .size === 1;
  for (const [resource, provider] of placed) {
    const name = nameOf(resource, provider) || (isSole ? '' : 'workspace');
    const id = provider?.workspaceId ?? (name && plannedWorkspace(name));
    if (id) resource.values.set('provider_config', new JsonObject(resource.line, [['workspace_id', id]]));
  }
  for (const [{ type, values }, provider] of providers)
    if (
      provider?.isAccount &&
      /^databricks_(?:user|group|service_principal)$/.test(type) &&
      !values.has('api')
    )
      values.set('api', 'account');
}

/** A resource for each workspace that others name by a stand-in or by a provider's alias, and that the code does not make. */
export function namedWorkspaces(resources: readonly DeclaredResource[]): DeclaredResource[] {
  const made = new Set(
    resources.flatMap(({ type, values }) => (isWorkspace(type) ? values.text('workspace_id') : [])),
  );
  const start = plannedWorkspace('');
  const aliased = resources.flatMap((resource) => {
    const { alias, workspaceId: id } = resource.provider ?? {};
    if (alias === undefined || id === undefined || isPlannedId(id) || made.has(id)) return [];
    made.add(id);
    return workspaceResource(alias, resource, id);
  });
  const planned = resources.flatMap((resource) =>
    [resource.values, resource.values.object('provider_config')].flatMap((holder) => {
      const id = holder?.text('workspace_id');
      if (!id?.startsWith(start) || made.has(id)) return [];
      made.add(id);
      return workspaceResource(id.slice(start.length), resource);
    }),
  );
  return [...aliased, ...planned];
}

/** Where the code makes several metastores, a securable is in the one that its provider's workspace is assigned to. */
export function withMetastores(resources: readonly DeclaredResource[]): readonly DeclaredResource[] {
  const named = resources.flatMap(({ type, values }) =>
    type === 'databricks_metastore' ? (values.text('name') ?? []) : [],
  );
  const names = new Map(named.map((name) => [plannedMetastore(name), name]));
  if (names.size < 2) return resources;
  const assigned = new Map(
    resources.flatMap(({ type, values }) =>
      type === 'databricks_metastore_assignment'
        ? [[values.text('workspace_id'), values.text('metastore_id')] as const]
        : [],
    ),
  );
  return resources.map((resource) => {
    const { type, values, provider } = resource;
    const workspace = provider?.workspaceId ?? plannedWorkspace(provider?.alias ?? '');
    // For a metastore that has no workspace, an export calls the provider after it.
    const id =
      values.text('metastore', 'metastore_id') ??
      assigned.get(workspace) ??
      plannedMetastore(provider?.alias ?? '');
    return { ...resource, metastore: type === 'databricks_metastore' ? values.text('name') : names.get(id) };
  });
}
