import type { Entity, WorkspaceObjectType } from '../../model/entity';
import { TYPES } from '../../model/types';
import type { Builder } from '../build/builder';
import { readDependencies } from '../facts/dependencies';
import { readPipelineCode } from '../facts/pipeline-code';
import { relateApp, relateEndpoint } from '../facts/serving';
import { describeWorkspaceObject, setRunAsMode } from '../facts/workspace-objects';
import { JsonObject } from './object';

/** Queries, alerts, dashboards and Genie spaces give their folder and their title apart. */
function pathOf(record: JsonObject): string | undefined {
  const [folder, title] = [record.text('parent_path'), record.text('display_name', 'title', 'name')];
  if (folder !== undefined && title !== undefined) return `${folder}/${title.replaceAll('/', '-')}`;
  return (
    record.text('path')?.replace(/\.lvdash\.json$/, record.has('display_name') ? '' : '$&') ??
    record.text('title')
  );
}

/** A workspace object as the API lists it. */
export function describeListedObject(
  builder: Builder,
  type: WorkspaceObjectType,
  record: JsonObject,
  externalId: string | undefined,
): Entity {
  const path = pathOf(record);
  const named =
    path === undefined || path === record.get('path')
      ? record
      : new JsonObject(record.line, [...record, ['path', path]]);
  const { id } = describeWorkspaceObject(builder, type, named, externalId);
  builder.listed(id);
  const creator = record.text('owner_user_name', 'creator');
  if (creator !== undefined) builder.set(id, 'creator', builder.principals.named(creator).id);
  if (record.get('v2') === true) builder.set(id, 'v2', true);
  return builder.scenario.get(id);
}

/** What its record says of other objects, and its settings. */
export function relateListedObject(builder: Builder, object: Entity, record: JsonObject): void {
  const { id, type } = object;
  const { fields } = TYPES[type];
  const warehouse = record.text('warehouse_id');
  if (type === 'app') return relateApp(builder, object, record);
  if (type === 'servingEndpoint') return relateEndpoint(builder, object, record);
  if (fields.includes('warehouse') && type !== 'legacyDashboard')
    builder.set(
      id,
      'warehouse',
      warehouse === undefined ? undefined : builder.workspaces.object('warehouse', undefined, warehouse).id,
    );
  if (type === 'query' && record.has('run_as_mode')) setRunAsMode(builder, id, record.text('run_as_mode'));
  if (type === 'dashboard' && record.has('embed_credentials'))
    builder.set(id, 'embedCredentials', record.get('embed_credentials') === true ? undefined : false);
  if (fields.includes('adminOnlyLogs')) builder.set(id, 'adminOnlyLogs', adminOnlyLogs(record));
  const spec = record.object('spec');
  if (type === 'pipeline' && spec) readPipelineCode(builder, id, spec.objects('libraries'));

  if (!fields.includes('reads') || !record.has('reads')) return;
  const { metastore } = builder.scenario.get(builder.workspaces.current());
  if (metastore !== undefined)
    builder.securables.within(metastore, () => readDependencies(builder, object, record, 'reads'));
  else if (record.object('reads')?.objects('dependencies').length === 0)
    readDependencies(builder, object, record, 'reads');
}

const LOGS_FLAG = 'spark.databricks.acl.needAdminPermissionToViewLogs';

/** One flag among the settings of a cluster or pipeline, which may otherwise hold secrets. */
export function adminOnlyLogs(record: JsonObject): boolean | undefined {
  const collected = record.get('admin_only_logs');
  if (typeof collected === 'boolean') return collected;
  const spec = record.object('spec');
  const holders = [record, ...(spec?.objects('clusters') ?? [])].map((each) => each.object('spark_conf'));
  const flag = [...holders, spec?.object('configuration')].map((each) => each?.text(LOGS_FLAG)).find(Boolean);
  return flag === undefined ? undefined : flag.toLowerCase() === 'true';
}
