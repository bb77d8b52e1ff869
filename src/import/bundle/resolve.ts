import { plannedId } from '../../model/marks';
import { isSecurableType } from '../../model/types';
import type { FilePlace } from '../build/report';
import { joinPath } from '../files/paths';
import type { Json } from '../json/object';
import { CodePaths } from './code-paths';
import { PRINCIPAL_FIELDS, READ_KEYS, RESOURCE_KINDS, type ResourceKind } from './kinds';
import { addDeployer, BUNDLE_LEVELS, inheritPermissions, loginIn, makeOwner } from './permissions';
import { withTarget, type Project } from './project';
import { referenceIn, References, valueAt, type VariableLookup, type VariableSources } from './references';
import { BundleProblem, mergeByKey, Settings } from './settings';

export interface BundleResource {
  /** Such as `resources.jobs.nightly`. */
  readonly address: string;
  readonly section: string;
  /** Absent for what Grantlab does not model. */
  readonly kind: ResourceKind | undefined;
  /** Only the keys on which access depends. */
  settings: Settings;
  /** As it is written, with every key. */
  readonly written: Settings;
}

/** What deploying one target does. */
export interface Bundle {
  readonly name: string;
  readonly resources: readonly BundleResource[];
  readonly deployer: string;
  readonly host?: string;
  /** The workspace folders that get the bundle's own permissions, with those. */
  readonly folders: readonly Settings[];
  readonly references: References;
  readonly lookups: readonly VariableLookup[];
  readonly code?: CodePaths;
  /** Whether a name holds the stand-in for an unknown deployer. */
  readonly hasStandIn: boolean;
  /** Why the CLI would refuse it. */
  readonly faults: readonly BundleProblem[];
}

export const UNKNOWN_DEPLOYER = '${workspace.current_user.userName}';
const CURRENT_USER = /\$\{workspace\.current_user\.(?:userName|short_name|domain_friendly_name)\}/g;
export const STAND_IN = 'deployer';

const normalised = (text: string): string =>
  text
    .toLowerCase()
    .replace(/[^\p{L}\p{Nd}]+/gu, '_')
    .replace(/^_|_$/g, '');

function normalisedPrefix(prefix: string): string {
  const bare = prefix.replaceAll('[', '').trim();
  return referenceIn(prefix) ? prefix : normalised(bare) + (bare.endsWith(']') ? '_' : '');
}

/** Fills in what the CLI learns from the workspace, and the paths that follow from it. */
function describeWorkspace(root: Settings, deployer: string | undefined): Settings {
  const workspace = root.object('workspace') ?? new Settings(root.place);
  root.set('workspace', workspace);
  if (deployer !== undefined) {
    const short = normalised(deployer.split('@')[0] ?? '');
    workspace.set(
      'current_user',
      Settings.of(root.place, {
        userName: deployer,
        short_name: short,
        domain_friendly_name: short.replaceAll('_', '-'),
      }),
    );
  }
  const home = (workspace.text('root_path') ?? '~/.bundle/${bundle.name}/${bundle.target}').replace(
    /^~\//,
    `/Workspace/Users/${UNKNOWN_DEPLOYER}/`,
  );
  const defaults = {
    root_path: '',
    file_path: 'files',
    resource_path: 'resources',
    artifact_path: 'artifacts',
    state_path: 'state',
  };
  for (const [key, folder] of Object.entries(defaults)) {
    const path = (folder && workspace.text(key)) || joinPath(home, folder);
    workspace.set(key, path.replace(/^\/(?!Workspace\/|Volumes\/)/, '/Workspace/'));
  }
  return workspace;
}

/** A literal name of one of the bundle's own schemas follows that schema's renaming. */
function followSchemas(resources: readonly BundleResource[]): void {
  const key = (...parts: (string | undefined)[]): string => JSON.stringify(parts);
  const schemas = new Map(
    resources
      .filter(({ section }) => section === 'schemas')
      .map(({ settings, address }) => [key(settings.text('catalog_name'), settings.text('name')), address]),
  );
  for (const { section, settings } of resources) {
    const [catalog, ...fields] =
      section === 'pipelines' ? ['catalog', 'schema', 'target'] : ['catalog_name', 'schema_name'];
    for (const field of fields) {
      const address = settings.has(field) && schemas.get(key(settings.text(catalog), settings.text(field)));
      if (address) settings.set(field, `\${${address}.name}`);
    }
  }
}

export const tasksOf = (job: Settings): Settings[] =>
  job.objects('tasks').map((task) => task.object('for_each_task')?.object('task') ?? task);

function prepareJob(job: Settings, cluster: string | undefined, code: CodePaths): void {
  for (const task of tasksOf(job)) {
    const compute = ['new_cluster', 'existing_cluster_id', 'environment_key', 'job_cluster_key'];
    if (cluster !== undefined && task.hasAny(...compute)) {
      for (const key of compute) task.delete(key);
      task.set('existing_cluster_id', cluster);
    }
    if (job.has('git_source')) continue;
    code.translate(task.object('notebook_task'), 'notebook_path', true);
    code.translate(task.object('spark_python_task'), 'python_file', false);
    code.translate(task.object('sql_task')?.object('file'), 'path', false);
  }
}

function addPrefix({ kind, settings }: BundleResource, prefix: string): void {
  if (!kind?.prefix || prefix === '') return;
  const name = settings.text(kind.name) ?? '';
  const at = kind.type === 'experiment' ? name.lastIndexOf('/') + 1 : 0;
  settings.set(
    kind.name,
    name.slice(0, at) + (kind.prefix === 'plain' ? prefix : normalisedPrefix(prefix)) + name.slice(at),
  );
}

function listResources(root: Settings, references: References): BundleResource[] {
  return (root.object('resources')?.sections() ?? []).flatMap(([section, all]) =>
    [...all].flatMap(([key, value]) => {
      const kind = RESOURCE_KINDS.get(section);
      const place = all.placeOf(key);
      const written = value instanceof Settings ? value : new Settings(place);
      const settings = kind ? references.resolve(value, place, READ_KEYS) : written;
      if (!(settings instanceof Settings))
        throw new BundleProblem(place, `resources.${section}.${key} must be a map of settings.`);
      for (const [list, by] of [
        ['tasks', 'task_key'],
        ['job_clusters', 'job_cluster_key'],
      ] as const)
        if (kind) mergeByKey(settings, list, by);
      if (kind) mergeByKey(settings, 'resources', 'name', true);
      return { address: `resources.${section}.${key}`, section, kind, settings, written };
    }),
  );
}

/** Resolves what resources say of each other. An object's id is its full name, or a symbol for the one that it will get. */
function linkResources(resources: readonly BundleResource[], references: References): void {
  const byAddress = new Map(resources.map((resource) => [resource.address, resource]));
  references.resource = ([section, key, field = '', ...rest]): Json | undefined => {
    const { kind, settings, address = '' } = byAddress.get(`resources.${section}.${key}`) ?? {};
    if (!kind || !settings) return undefined;
    const parts = ['catalog_name', 'schema_name', 'name'].flatMap((each) => settings.text(each) ?? []);
    if (field === 'volume_path') return `/Volumes/${parts.join('/')}`;
    if (field !== 'id' && field !== 'full_name') return valueAt(settings, [field, ...rest]);
    return isSecurableType(kind.type) ? parts.join('.') : plannedId(address);
  };
  for (const resource of resources)
    if (resource.kind)
      resource.settings = references.resolve(resource.settings, resource.settings.place) as Settings;
}

function foldersOf(workspace: Settings, bundle: Settings, references: References): Settings[] {
  const permissions = bundle.get('permissions') ?? [];
  if (Array.isArray(permissions) && permissions.length === 0) return [];
  const paths = ['root_path', 'file_path', 'artifact_path', 'state_path', 'resource_path'].flatMap(
    (key) => references.text(workspace, key) ?? [],
  );
  const [home] = paths;
  const level = (entry: Json): Json =>
    entry instanceof Settings ? entry.mapped((value) => (value === 'CAN_VIEW' ? 'CAN_READ' : value)) : entry;
  return [...new Set(paths)]
    .filter(
      (path) => !path.startsWith(`${home}/`) && !/^\/Volumes\/|^(?:\/Workspace)?\/Shared(?:\/|$)/.test(path),
    )
    .map((path) =>
      Settings.of(bundle.placeOf('permissions'), {
        path,
        permissions: Array.isArray(permissions) ? permissions.map(level) : permissions,
      }),
    );
}

function faultsOf(
  shared: Settings,
  resources: readonly BundleResource[],
  deployer: string | undefined,
): BundleProblem[] {
  const fault = (place: FilePlace, cause: string): BundleProblem =>
    new BundleProblem(place, `The CLI refuses this: ${cause}.`);
  const levels = shared
    .objects('permissions')
    .filter(
      (entry) => !BUNDLE_LEVELS.includes(entry.text('level') ?? '') && !referenceIn(entry.get('level')),
    );
  const runAs = loginIn(shared.object('run_as'));
  const isOther = deployer !== undefined && runAs !== undefined && runAs !== deployer && !referenceIn(runAs);
  const owned = resources.filter(
    ({ section, settings }) =>
      /^(?:apps|model_serving_endpoints|quality_monitors)$/.test(section) ||
      (section === 'dashboards' && settings.isOn('embed_credentials')),
  );
  return [
    ...levels.map(({ place }) =>
      fault(place, `a bundle's own permissions take only ${BUNDLE_LEVELS.join(', ')}`),
    ),
    ...(isOther ? owned : []).map(({ address, settings }) =>
      fault(settings.place, `${address} runs as its owner, so run_as must be whoever deploys`),
    ),
  ];
}

/** Puts a word in place of an unknown deployer, except where that would name who gets access. */
function withStandIn(settings: Settings, found: () => void): Settings {
  const change = (value: Json, key: string): Json => {
    if (Array.isArray(value)) return value.map((item) => change(item, key));
    if (value instanceof Settings) return value.mapped(change);
    return typeof value === 'string' && !PRINCIPAL_FIELDS.has(key)
      ? value.replace(CURRENT_USER, () => (found(), STAND_IN))
      : value;
  };
  return settings.mapped(change);
}

/** The steps of the CLI, in its order. */
export function resolveBundle(
  project: Project,
  target: string,
  deployer: string | undefined,
  sources: VariableSources,
): Bundle {
  const root = withTarget(project, target);
  const workspace = describeWorkspace(root, deployer);
  const references = new References(root, sources);
  let hasStandIn = false;
  const standIn = (text = ''): string => text.replace(CURRENT_USER, STAND_IN);
  const [bundle, experimental] = [root.object('bundle'), root.object('experimental')];
  const shared = root.mapped((value, key) =>
    key === 'permissions' || key === 'run_as' ? references.resolve(value, root.placeOf(key)) : undefined,
  );
  const resources = listResources(root, references);
  followSchemas(resources);

  const isDevelopment = bundle?.text('mode') === 'development';
  const presets = root.object('presets');
  const written = presets?.get('name_prefix')
    ? references.resolve(presets.get('name_prefix') ?? '', presets.place)
    : '';
  const prefix = String(
    written ||
      (isDevelopment ? references.resolve('[dev ${workspace.current_user.short_name}] ', root.place) : ''),
  );
  const code = new CodePaths(project, root, standIn(references.text(workspace, 'file_path')));
  const runAs = shared.object('run_as');
  const isLegacy = experimental?.isOn('use_legacy_run_as');
  for (const resource of resources) {
    const { kind, section, settings } = resource;
    if (!kind) continue;
    if (runAs && section === 'pipelines' && isLegacy) {
      if (loginIn(runAs) !== (deployer ?? UNKNOWN_DEPLOYER)) makeOwner(settings, runAs);
    } else if (shared.get('run_as') && /^(?:jobs|pipelines|alerts)$/.test(section) && !settings.get('run_as'))
      settings.set('run_as', shared.get('run_as') ?? null);
    if (section !== 'schemas' || !experimental?.isOn('skip_name_prefix_for_schema'))
      addPrefix(resource, standIn(prefix));
    hasStandIn ||= prefix !== standIn(prefix) && !!kind.prefix;
    if (section === 'jobs' && !settings.text('name')) settings.set('name', 'Untitled');
    if (/^(?:dashboards|genie_spaces|alerts)$/.test(section) && !settings.text('parent_path'))
      settings.set('parent_path', references.text(workspace, 'resource_path') ?? null);
    resource.settings = withStandIn(settings, () => (hasStandIn = true));
    if (section === 'jobs')
      prepareJob(
        resource.settings,
        references.text(bundle, 'cluster_id') ?? references.text(bundle, 'compute_id'),
        code,
      );
    if (section === 'pipelines') resource.settings.set('libraries', code.libraries(resource.settings));
    inheritPermissions(resource.settings, kind, shared);
    addDeployer(resource.settings, kind, deployer ?? UNKNOWN_DEPLOYER);
  }
  linkResources(resources, references);
  const folders = foldersOf(workspace, shared, references).map((folder) =>
    withStandIn(folder, () => (hasStandIn = true)),
  );
  return {
    name: references.text(bundle, 'name') ?? project.root.name,
    resources,
    deployer: deployer ?? UNKNOWN_DEPLOYER,
    host: workspace.text('host'),
    folders,
    references,
    lookups: [...references.lookups.values()],
    code,
    hasStandIn,
    faults: faultsOf(shared, isLegacy ? [] : resources, deployer),
  };
}

/** The output of `bundle validate -o json` has been through those steps, but for what resources say of each other. */
export function validatedBundle(root: Settings, sources: VariableSources): Bundle {
  const workspace = root.object('workspace') ?? new Settings(root.place);
  const deployer = workspace.object('current_user')?.text('userName') ?? UNKNOWN_DEPLOYER;
  const references = new References(root, sources);
  const resources = listResources(root, references);
  for (const { kind, settings } of resources)
    if (kind?.type === 'secretScope') addDeployer(settings, kind, deployer);
  linkResources(resources, references);
  const name = root.object('bundle')?.text('name') ?? root.place.file;
  return {
    name,
    resources,
    deployer,
    host: workspace.text('host'),
    folders: foldersOf(workspace, root, references),
    references,
    lookups: [],
    hasStandIn: false,
    faults: [],
  };
}
