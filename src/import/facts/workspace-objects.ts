import { ACCESS_MODES, keysIn } from '../../model/api-names';
import type { Entity, Id, WorkspaceObjectType } from '../../model/entity';
import { runtimeRank } from '../../model/runtime';
import type { Builder } from '../build/builder';
import type { JsonObject } from '../json/object';
import { principalIn } from './people';

const NAME_KEYS = ['path', 'name', 'cluster_name', 'instance_pool_name', 'display_name'];

export function workspaceObjectName(record: JsonObject): string | undefined {
  const [name, folder] = [
    (record.object('settings') ?? record).text(...NAME_KEYS),
    record.text('parent_path'),
  ];
  return name && folder?.startsWith('/') && !name.includes('/') ? `${folder}/${name}` : name;
}

/** A workspace object from a REST reply or a Terraform resource. Only the attributes named here are read. */
export function describeWorkspaceObject(
  builder: Builder,
  type: WorkspaceObjectType,
  record: JsonObject,
  externalId?: string,
): Entity {
  const { principals } = builder;
  const object = builder.workspaces.object(type, workspaceObjectName(record), externalId);
  const { id } = object;
  const creator = record.text('creator_user_name', 'creator_name');
  if (creator !== undefined) builder.set(id, 'creator', principals.named(creator).id);
  if (type === 'job' || type === 'pipeline') {
    const block = (record.object('settings') ?? record).object('run_as');
    const name = record.text('run_as_user_name');
    const runAs =
      (block && principalIn(builder, block)) ?? (name === undefined ? undefined : principals.named(name));
    if (runAs) builder.set(id, 'runAs', runAs.id);
  }
  const isKeyVault = record.text('backend_type') === 'AZURE_KEYVAULT' || !!record.object('keyvault_metadata');
  if (type === 'secretScope') builder.set(id, 'keyVault', isKeyVault || undefined);
  if (type !== 'cluster') return object;
  const word = record.text('data_security_mode')?.replace('DATA_SECURITY_MODE_', '');
  const mode = keysIn(ACCESS_MODES).find((each) => ACCESS_MODES[each].some((spelling) => spelling === word));
  const assignee = record.text('single_user_name');
  const runtime = /^\d+\.\d+/.exec(record.text('spark_version') ?? '')?.[0];
  if (mode) builder.set(id, 'mode', mode);
  if (mode)
    builder.set(
      id,
      'dedicatedTo',
      mode === 'dedicated' && assignee ? principals.named(assignee).id : undefined,
    );
  if (runtime && runtimeRank(runtime) !== undefined) builder.set(id, 'runtime', runtime);
  return object;
}

/** Only its owner may edit a query that runs as its owner, so an owner who is not named is not known. */
export function setRunAsMode(builder: Builder, id: Id, mode: string | undefined): void {
  builder.set(id, 'sharing', mode === 'OWNER' ? 'owner' : undefined);
  if (mode === 'OWNER' && builder.scenario.get(id).creator === undefined) builder.unknown(id, 'creator');
}
