import { TOKENS_SETTING } from '../../model/api-names';
import type { Entity, WorkspaceObjectType } from '../../model/entity';
import { livesInFolders } from '../../model/types';
import type { Builder } from '../build/builder';
import { readTasks } from '../facts/job-tasks';
import { localGroup, permit } from '../facts/people';
import { readPipelineCode } from '../facts/pipeline-code';
import { relateApp, relateEndpoint } from '../facts/serving';
import { readTokensSetting } from '../facts/tokens';
import { describeWorkspaceObject, setRunAsMode, workspaceObjectName } from '../facts/workspace-objects';
import { deployer, manage, needed, type Handler } from './handler';
import type { Resource } from './resources';

/** Things in folders are addressed by `object_id`, as their `id` is their path. */
const idOf = (type: WorkspaceObjectType, { values }: Resource): string | undefined =>
  type === 'secretScope'
    ? undefined
    : values.text('object_id', 'serving_endpoint_id', 'endpoint_id', 'registered_model_id', 'id');

const objectOf = (builder: Builder, type: WorkspaceObjectType, resource: Resource): Entity =>
  builder.workspaces.object(type, workspaceObjectName(resource.values), idOf(type, resource));

/** What only code can leave open, as a plan fills in a default. */
const DOUBTS = { run_as: 'runAs', data_security_mode: 'mode', single_user_name: 'dedicatedTo' };

function workspaceObject(
  type: WorkspaceObjectType,
  relate?: (builder: Builder, resource: Resource, object: Entity) => void,
): Handler {
  return {
    phase: 'objects',
    resolves: true,
    read(builder, resource) {
      if (type === 'secretScope') needed(resource, 'name');
      const { id } = describeWorkspaceObject(builder, type, resource.values, idOf(type, resource));
      manage(builder, resource, id);
      for (const [attribute, key] of Object.entries(DOUBTS))
        if (resource.isCode && resource.pending?.has(attribute)) builder.doubt(id, key);
      if (!resource.isNew || builder.base.find(id)) return;
      builder.known(id, 'acl');
      // A scope that everyone manages gives its creator nothing more.
      if (resource.values.text('initial_manage_principal')) return;
      const creator = deployer(builder);
      if (creator) builder.set(id, 'creator', creator.id);
      else builder.unknown(id, 'creator');
    },
    relate: relate && ((builder, resource) => relate(builder, resource, objectOf(builder, type, resource))),
    remake: () => 'It is deleted and made again, without the permissions that Terraform does not manage.',
    retract(builder, before, after) {
      if (!before) return;
      const object = objectOf(builder, type, before);
      const name = after && workspaceObjectName(after.values);
      const isRenamed = name !== undefined && name !== workspaceObjectName(before.values);
      if (!after || (isRenamed && after.isNew)) builder.editor.remove(object.id);
      else if (isRenamed && !(livesInFolders(type) && name.startsWith('/')))
        builder.editor.rename(object.id, name);
    },
  };
}

const RESTRICTED = 'RESTRICT_TOKENS_AND_JOB_RUN_AS';

export const WORKSPACE_HANDLERS: Readonly<Record<string, Handler>> = {
  cluster: workspaceObject('cluster'),
  cluster_policy: workspaceObject('clusterPolicy'),
  instance_pool: workspaceObject('pool'),
  sql_endpoint: workspaceObject('warehouse'),
  sql_warehouse: workspaceObject('warehouse'),
  job: workspaceObject('job', (builder, resource, { id }) => {
    if (resource.pending?.has('task')) builder.unknown(id, 'tasks');
    else readTasks(builder, resource.values, idOf('job', resource));
  }),
  pipeline: workspaceObject('pipeline', (builder, { values, pending, isData }, { id }) => {
    if (isData) return;
    if (pending?.has('library')) return builder.unknown(id, 'notebooks');
    builder.editor.set(id, 'notebooks', undefined);
    readPipelineCode(builder, id, values.objects('library'));
  }),
  notebook: workspaceObject('notebook'),
  directory: workspaceObject('folder'),
  repo: workspaceObject('gitFolder'),
  workspace_file: workspaceObject('file'),
  dashboard: workspaceObject('dashboard', (builder, { values, pending }, { id }) => {
    if (pending?.has('embed_credentials')) builder.doubt(id, 'embedCredentials');
    else builder.set(id, 'embedCredentials', values.get('embed_credentials') === false ? false : undefined);
  }),
  query: workspaceObject('query', (builder, { values }, { id }) => {
    const [mode, owner] = [values.text('run_as_mode'), values.text('owner_user_name')];
    if (owner) builder.set(id, 'creator', builder.principals.named(owner).id);
    if (mode) setRunAsMode(builder, id, mode);
  }),
  sql_query: workspaceObject('query'),
  sql_dashboard: workspaceObject('legacyDashboard'),
  sql_alert: workspaceObject('alert'),
  alert: workspaceObject('alert'),
  alert_v2: workspaceObject('alert', (builder, _, { id }) => builder.editor.set(id, 'v2', true)),
  mlflow_experiment: workspaceObject('experiment'),
  mlflow_model: workspaceObject('workspaceModel'),
  model_serving: workspaceObject('servingEndpoint', (builder, { values, pending, isData }, endpoint) => {
    if (isData) return;
    if (!pending?.has('config')) return relateEndpoint(builder, endpoint, values);
    builder.editor.set(endpoint.id, 'model', undefined);
    builder.doubt(endpoint.id, 'model');
  }),
  vector_search_endpoint: workspaceObject('vectorSearchEndpoint'),
  app: workspaceObject('app', (builder, { values, pending, isData }, app) => {
    if (isData) return;
    // The resource holds the whole list, which an apply writes over the old one.
    if (!pending?.has('resources')) builder.editor.set(app.id, 'resources', undefined);
    relateApp(builder, app, values);
    if (pending?.has('resources')) builder.doubt(app.id, 'resources');
    if (pending?.has('user_api_scopes')) builder.doubt(app.id, 'asUser');
  }),
  workspace_conf: {
    phase: 'relations',
    read(builder, { values, pending }) {
      const settings = values.object('custom_config');
      if (pending?.has('custom_config')) builder.doubt(builder.workspaces.current(), 'tokensEnabled');
      else if (settings?.has(TOKENS_SETTING)) readTokensSetting(builder, settings);
    },
    // The provider switches off whatever it no longer sets.
    retract(builder, before, after) {
      const [had, has] = [before, after].map((each) =>
        each?.values.object('custom_config')?.has(TOKENS_SETTING),
      );
      if (had && !has && !after?.pending?.has('custom_config'))
        builder.set(builder.workspaces.current(), 'tokensEnabled', false);
      const others = [...(before?.values.object('custom_config')?.keys() ?? [])].some(
        (key) => key !== TOKENS_SETTING,
      );
      return !after && others
        ? 'Its other settings are reset, whose effect on access is not followed.'
        : undefined;
    },
  },
  secret_scope: workspaceObject('secretScope', (builder, { values, isNew, isCode }, scope) => {
    // It counts only when the scope is made. State keeps it even after that entry is gone.
    const isMade = (isNew || isCode) && !builder.base.find(scope.id);
    if (isMade && values.text('initial_manage_principal') === 'users')
      permit(builder, scope, localGroup(builder, 'users'), 'MANAGE');
  }),
  restrict_workspace_admins_setting: {
    phase: 'relations',
    read(builder, resource) {
      const values = resource.values.object('restrict_workspace_admins') ?? resource.values;
      const isRestricted = needed({ ...resource, values }, 'status') === RESTRICTED;
      builder.set(builder.workspaces.current(), 'restrictAdmins', isRestricted || undefined);
    },
    retract(builder, _, after) {
      if (!after) builder.set(builder.workspaces.current(), 'restrictAdmins', undefined);
    },
  },
};
