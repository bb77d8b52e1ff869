import { isUnknown, type Entity, type Id } from '../../model/entity';
import { IS_OWNER } from '../../model/levels';
import { addTo } from '../../model/maps';
import { isPlannedId, plannedId } from '../../model/marks';
import { Refusal } from '../../model/refusal';
import { isSecurableType, TYPES } from '../../model/types';
import type { Namespace } from '../../sql/run/context';
import type { Builder } from '../build/builder';
import { atHost } from '../build/workspace-host';
import { readTasks } from '../facts/job-tasks';
import { readPipelineCode } from '../facts/pipeline-code';
import { describeRecord } from '../facts/records';
import { relateIndex } from '../facts/serving';
import { describeListedObject, relateListedObject } from '../json/listed-objects';
import type { Json } from '../json/object';
import { libraryOf } from '../scripts/library';
import { perRun, type Phase, type Source } from '../source';
import { expectKnown, readGrants, readPermissions, unresolvedIn } from './access-lists';
import { noteAlertFile, readDatasets } from './datasets';
import { HARMLESS_KINDS, LOOKUP_TYPES } from './kinds';
import { parametersIn, taskParameters } from './parameters';
import { STAND_IN, UNKNOWN_DEPLOYER, type Bundle, type BundleResource } from './resolve';
import { Settings } from './settings';
import { noteUnfollowed } from './unfollowed';

const NAMING_KEYS = ['catalog_name', 'schema_name', 'parent_path'];
/** Each of these is left out where it is not known, and the field that it would set is marked. */
const FIELDS_SET = {
  run_as: 'runAs',
  owner: 'owner',
  url: 'path',
  storage_location: 'path',
  credential_name: 'credential',
  connection_name: 'connection',
  data_security_mode: 'mode',
  single_user_name: 'dedicatedTo',
  warehouse_id: 'warehouse',
  isolation_mode: 'bindings',
  resources: 'resources',
  config: 'model',
  delta_sync_index_spec: 'reads',
} as const;
const FLAGS = ['read_only', 'embed_credentials'];

/** One reading of a bundle into a builder. */
class BundleDeployment {
  readonly #objects = new Map<BundleResource, Id>();
  /** The ids that the scenario already has for what the bundle knows only by a symbol. */
  readonly #ids = new Map<string, string>();
  readonly #taken = new Set<Id>();

  constructor(
    private readonly builder: Builder,
    private readonly bundle: Bundle,
    private readonly isComplete: boolean,
  ) {}

  lookUp(): void {
    const { workspaces, principals } = this.builder;
    for (const { kind, name, id } of this.bundle.lookups) {
      const type = LOOKUP_TYPES.get(kind);
      if (kind === 'service_principal') principals.named(name, 'servicePrincipal');
      if (!type) continue;
      const { externalId } = workspaces.object(type, name);
      if (externalId === undefined) workspaces.object(type, name, id);
      else this.#ids.set(id, externalId);
    }
  }

  describe(resource: BundleResource): void {
    const { builder } = this;
    const { address, section, kind, settings } = resource;
    if (!kind && HARMLESS_KINDS.includes(section)) return;
    if (!kind) throw new Refusal(`Grantlab does not model ${section}, so ${address} is not read.`);
    for (const key of [kind.name, ...NAMING_KEYS]) expectKnown(settings.get(key), `The name of ${address}`);
    const record = this.#known(settings);
    record.required(kind.name);
    const { id } = isSecurableType(kind.type)
      ? describeRecord(builder, kind.type, record)
      : this.#inWorkspace(resource, record);
    this.#objects.set(resource, id);
    builder.managers.add(id, { tool: 'bundle', address, source: this.bundle.name });
    if (builder.base.find(id)) return;
    const key = isSecurableType(kind.type) ? 'owner' : 'creator';
    if (settings.has(key)) return;
    if (this.bundle.deployer === UNKNOWN_DEPLOYER) builder.unknown(id, key);
    else
      builder.set(
        id,
        key,
        builder.principals.named(
          this.bundle.deployer,
          this.bundle.deployer.includes('@') ? 'user' : undefined,
        ).id,
      );
  }

  relate(resource: BundleResource): void {
    const { builder } = this;
    const object = builder.scenario.find(this.#objects.get(resource));
    if (!object) return;
    const { id, type } = object;
    const { settings, address } = resource;
    const record = this.#known(settings);
    if (!isSecurableType(type)) relateListedObject(builder, object, record);
    if (type === 'dashboard' || type === 'genieSpace') readDatasets(builder, object, resource, this.bundle);
    if (type === 'alert') noteAlertFile(builder, resource, this.bundle);
    if (type === 'vectorIndex') relateIndex(builder, object, record);
    if (type === 'app' && unresolvedIn(settings.get('user_api_scopes'))) builder.doubt(id, 'asUser');
    if (type === 'job')
      readTasks(builder, record.set('name', object.name), object.externalId ?? plannedId(address));
    if (type === 'pipeline') readPipelineCode(builder, id, record.objects('libraries'));
    if (type === 'job' || type === 'pipeline') this.#placeCode(resource);
    for (const [key, field] of Object.entries(FIELDS_SET)) {
      if (!unresolvedIn(settings.get(key)) || !TYPES[type].fields.includes(field)) continue;
      builder.editor.set(id, field, undefined);
      builder.doubt(id, field);
      if (unresolvedIn(settings.get(key)) !== UNKNOWN_DEPLOYER)
        builder.attempt(() => expectKnown(settings.get(key), `The ${key} of ${address}`));
    }
  }

  permit(resource: BundleResource): void {
    const { builder } = this;
    const object = builder.scenario.find(this.#objects.get(resource));
    if (!object) return;
    const { address, settings } = resource;
    const [key, list] = isSecurableType(object.type)
      ? (['grants', 'grants'] as const)
      : (['permissions', 'acl'] as const);
    if ((settings.get(key) ?? null) !== null) {
      (key === 'grants' ? readGrants : readPermissions)(builder, object, settings, this.isComplete);
      builder.managers.add(object.id, { tool: 'bundle', address, source: this.bundle.name, list });
    }
    if ((object.type === 'job' || object.type === 'pipeline') && !settings.get('run_as'))
      this.#runAsOwner(builder.scenario.get(object.id));
  }

  noteRest(resource: BundleResource): void {
    noteUnfollowed(
      this.builder,
      this.bundle,
      resource,
      this.builder.scenario.find(this.#objects.get(resource)),
    );
  }

  /** Without `run_as`, something new runs as its owner. Whether something older keeps another identity is not known. */
  #runAsOwner(object: Entity): void {
    const { builder } = this;
    const owner = object.acl?.find(({ rights }) => rights.includes(IS_OWNER))?.to ?? object.creator;
    if (!builder.base.find(object.id)) {
      if (owner !== undefined && this.isComplete) builder.known(object.id, 'runAs');
    } else if (
      object.runAs !== undefined &&
      owner !== undefined &&
      object.runAs !== owner &&
      !isUnknown(object, 'runAs')
    ) {
      builder.editor.set(object.id, 'runAs', undefined);
      builder.doubt(object.id, 'runAs');
    }
  }

  #inWorkspace({ address, kind, section }: BundleResource, record: Settings): Entity {
    const { builder } = this;
    const type = kind?.type;
    if (!kind || !type || isSecurableType(type))
      throw new Error(`${address} is not an object of a workspace.`);
    if (section === 'alerts') record.set('v2', true);
    let object = describeListedObject(
      builder,
      type,
      record.mapped((value, key) => (key === 'run_as' ? undefined : value)),
      undefined,
    );
    if (this.#taken.has(object.id)) {
      builder.warn(
        `Another resource is named ${object.name} too, so ${address} has its key added to its name.`,
      );
      record.set(kind.name, `${record.text(kind.name)} (${address.split('.').at(-1)})`);
    } else if (object.externalId !== undefined) this.#ids.set(plannedId(address), object.externalId);
    object = describeListedObject(
      builder,
      type,
      record,
      this.#ids.get(plannedId(address)) ?? plannedId(address),
    );
    this.#taken.add(object.id);
    return object;
  }

  /** The settings without what is not known, as the readers of the API's records take them. */
  #known(settings: Settings): Settings {
    const change = (value: Json): Json =>
      Array.isArray(value)
        ? value.map(change)
        : value instanceof Settings
          ? value.mapped(change)
          : typeof value === 'string' && isPlannedId(value)
            ? (this.#ids.get(value) ?? value)
            : value;
    // An item that is not known keeps its place, so that its list is not taken to be whole.
    const clusters = settings.objects('job_clusters');
    const isOpen = (task: Json): boolean => {
      const key = task instanceof Settings ? task.text('job_cluster_key') : undefined;
      const cluster = clusters.find((each) => each.text('job_cluster_key') === key)?.get('new_cluster');
      return (
        key !== undefined &&
        !!unresolvedIn(
          cluster instanceof Settings ? cluster.get('policy_id') : (cluster ?? settings.get('job_clusters')),
        )
      );
    };
    const orBlank = (item: Json): Json =>
      unresolvedIn(item) || isOpen(item) ? new Settings(settings.place) : change(item);
    const record = settings.mapped((value, key) => {
      if (key === 'tasks' || key === 'libraries')
        return (Array.isArray(value) ? value : [value]).map(orBlank);
      if (key === 'job_clusters') return Array.isArray(value) ? value.map(change) : undefined;
      return unresolvedIn(value) ? undefined : FLAGS.includes(key) ? settings.isOn(key) : change(value);
    });
    if (settings.has('display_name') && !settings.has('embed_credentials'))
      record.set('embed_credentials', false);
    return record;
  }

  /** Tells the reader of notebooks where each file is deployed, and what its widgets are given. */
  #placeCode({ settings, written }: BundleResource): void {
    const { builder, bundle } = this;
    const place = (
      holder: Settings | undefined,
      key: string,
      type: 'notebook' | 'file',
      parameters: Map<string, string>,
      namespace?: Namespace,
    ): void => {
      const path = holder?.text(key) ?? '';
      const file = bundle.code?.files.get(path);
      if (file === undefined) return;
      addTo(libraryOf(builder).deployments, file, {
        id: builder.workspaces.object(type, path).id,
        parameters,
        namespace,
      });
      builder.report.unfollowed.runs(file, parameters);
    };
    const configuration = parametersIn(bundle.references, written, [written.get('configuration')]);
    const [catalog, schema] = [settings.text('catalog'), settings.text('schema', 'target')].map((name) =>
      name !== undefined && unresolvedIn(name) ? '' : name,
    );
    const namespace = { catalog, schema };
    for (const library of settings.objects('libraries'))
      for (const type of ['notebook', 'file'] as const)
        place(library.object(type), 'path', type, configuration, namespace);
    for (const outer of settings.objects('tasks')) {
      const parameters = taskParameters(bundle.references, written, outer.text('task_key'));
      const task = outer.object('for_each_task')?.object('task') ?? outer;
      place(task.object('notebook_task'), 'notebook_path', 'notebook', parameters);
      place(task.object('spark_python_task'), 'python_file', 'file', parameters);
      place(task.object('sql_task')?.object('file'), 'path', 'file', parameters);
    }
  }
}

/** Adds the steps that state what a deployment leaves. Without all of its files, no list is whole. */
export function addDeployment(source: Source, bundle: Bundle, isComplete: boolean): void {
  const deployment = perRun((builder) => new BundleDeployment(builder, bundle, isComplete));
  const items = bundle.resources.map((resource) => ({ line: resource.settings.line, resource }));
  const pass = (phase: Phase, method: 'describe' | 'relate' | 'permit' | 'noteRest'): void =>
    source.each(
      phase,
      items,
      (builder, { resource }) => {
        builder.at = resource.settings.place;
        deployment(builder)[method](resource);
      },
      method === 'describe',
    );
  source.once('objects', undefined, (builder) => {
    deployment(builder).lookUp();
    if (bundle.hasStandIn)
      builder.guess(`Names and paths that depend on who deploys have "${STAND_IN}" in that place.`);
    for (const { place, message } of bundle.faults) builder.report.note('warning', place, message);
  });
  if (items.length + bundle.folders.length === 0)
    source.skip(undefined, 'This bundle declares no resources and no permissions.');
  pass('objects', 'describe');
  pass('relations', 'relate');
  pass('grants', 'permit');
  pass('coverage', 'noteRest');
  source.each('grants', bundle.folders, (builder, folder) => {
    builder.at = folder.place;
    expectKnown(folder.get('path'), "The bundle's folder");
    const object = builder.workspaces.object('folder', folder.required('path'));
    readPermissions(builder, object, folder, isComplete);
    builder.managers.add(object.id, {
      tool: 'bundle',
      address: 'permissions',
      source: bundle.name,
      list: 'acl',
    });
  });
  for (const [at, step] of source.steps.entries())
    source.steps[at] = { ...step, run: (builder) => atHost(builder, bundle.host, step.run(builder)) };
}
