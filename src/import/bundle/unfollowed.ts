import type { Entity } from '../../model/entity';
import type { Scenario } from '../../model/scenario';
import { someOf } from '../../model/wording';
import { hasUnknownCode } from '../../rules/workspace/unknown-code';
import type { Builder } from '../build/builder';
import { placeText, type ImportReport } from '../build/report';
import type { Json } from '../json/object';
import { attributesOf } from '../terraform/attributes';
import { canonical, covers } from '../terraform/unfollowed';
import { BLOCKS, HARMLESS_KINDS } from './kinds';
import { withTarget, type Project } from './project';
import { referenceIn } from './references';
import { tasksOf, UNKNOWN_DEPLOYER, type Bundle, type BundleResource } from './resolve';
import { Settings } from './settings';

// What a setting means for access is as for the same resource in Terraform, but for these.
const AS_IN_TERRAFORM: Readonly<Record<string, string>> = {
  ...BLOCKS,
  clusters: 'cluster',
  notifications: 'notification',
};
const HARMLESS = `lifecycle description environments environment root_path source_code_path
  job_cluster.job_cluster_key job_cluster.new_cluster.spark_version task.new_cluster.spark_version task.environment_key
  task.condition_task task.for_each_task.concurrency task.notebook_task.source`.split(/\s+/);
const LISTS = ['permissions', 'grants'];
const FOLLOWED = `parent_path backend_type file_path serialized_dashboard serialized_space
  dataset_catalog dataset_schema`.split(/\s+/);
/** Followed into the code that gets them, where that is among the files. */
const PARAMETERS =
  `parameters configuration task.notebook_task.base_parameters task.spark_python_task.parameters
  task.sql_task.parameters`.split(/\s+/);

/** An entry of these is read whole or not at all. */
const GIVING = [...LISTS, 'resources'];

function isOpen(value: Json): boolean {
  if (value instanceof Settings || Array.isArray(value)) return [...value.values()].some(isOpen);
  return (referenceIn(value) ?? UNKNOWN_DEPLOYER) !== UNKNOWN_DEPLOYER;
}

/** Each single value or open entry, with the keys that lead to it and the task or cluster that it is part of. */
function* leavesOf(
  value: Json,
  keys: readonly string[] = [],
  within = '',
): Generator<[string[], string, Json]> {
  if (Array.isArray(value)) for (const item of value) yield* leavesOf(item, keys, within);
  else if (value instanceof Settings && !(GIVING.includes(keys.join()) && isOpen(value)))
    for (const [key, each] of value)
      yield* leavesOf(each, [...keys, key], value.text('task_key', 'job_cluster_key') ?? within);
  else if (value !== null) yield [[...keys], within, value];
}

function hasAllCode({ settings }: BundleResource, { code }: Bundle): boolean {
  const paths = [
    ...tasksOf(settings).flatMap((task) =>
      [
        task.object('notebook_task'),
        task.object('spark_python_task'),
        task.object('sql_task')?.object('file'),
      ].filter(
        (each, at) => each || (at === 0 && !task.hasAny('spark_python_task', 'sql_task', 'condition_task')),
      ),
    ),
    ...settings.objects('libraries').map((library) => library.object('notebook') ?? library.object('file')),
  ];
  return paths.every((each) => code?.files.has(each?.text('notebook_path', 'python_file', 'path') ?? ''));
}

function followedIn(scenario: Scenario, resource: BundleResource, bundle: Bundle, object: Entity): string[] {
  const { kind } = resource;
  const shown = attributesOf(kind?.terraform ?? '')?.shown ?? [];
  const isCodeKnown = !hasUnknownCode(scenario, object);
  return [
    ...shown.filter((path) => isCodeKnown || !/^(?:task|library)\b/.test(path)),
    ...FOLLOWED,
    kind?.name ?? '',
    ...(object.type === 'alert' ? [] : ['warehouse_id']),
    ...(hasAllCode(resource, bundle) ? PARAMETERS : []),
  ];
}

function resolved({ references }: Bundle, report: ImportReport, settings: Settings): Settings {
  references.asks = false;
  try {
    return references.resolve(settings, settings.place) as Settings;
  } catch (error) {
    // What cannot be worked out may depend on any file.
    report.unfollowed.covered.clear();
    throw error;
  }
}

/** Keeps the settings of a resource that may bear on access and are not followed. `object` is what it was read as. */
export function noteUnfollowed(
  { report, base, editor, managers }: Builder,
  bundle: Bundle,
  resource: BundleResource,
  object: Entity | undefined,
): void {
  const { address, section, kind, settings, written } = resource;
  if (HARMLESS_KINDS.includes(section)) return;
  const harmless = object ? [...(attributesOf(kind?.terraform ?? '')?.harmless ?? []), ...HARMLESS] : [];
  const followed = object
    ? [
        ...followedIn(editor.scenario, resource, bundle, object),
        ...(managers.isContested(object.id) ? [] : LISTS),
      ]
    : [];
  const all = written.mapped((value) => value);
  // The bundle adds its own to these.
  for (const key of ['run_as', 'permissions']) all.set(key, settings.get(key) ?? null);
  const parts = new Map<string, string>();
  for (const [keys, within, value] of leavesOf(resolved(bundle, report, all))) {
    const path = keys
      .map((key) => AS_IN_TERRAFORM[key] ?? key)
      .join('.')
      .replace('for_each_task.task.', '');
    if (covers(harmless, path) || (covers(followed, path) && !isOpen(value))) continue;
    // Deeper keys are the user's own words, such as the names of parameters.
    const name = keys.slice(0, /^(?:tasks|job_clusters|clusters)$/.test(keys[0] ?? '') ? 2 : 1).join('.');
    parts.set(
      name,
      (parts.get(name) ?? '') +
        JSON.stringify([within, keys, value instanceof Settings ? canonical(value) : value]),
    );
  }
  const at = placeText(written.place);
  report.unfollowed.entries.set(`${bundle.name} ${address}`, {
    at,
    parts,
    explain: (changed, earlier) =>
      `${address} ${earlier ? 'changes' : 'sets'} ${someOf(changed, String)}, whose effect on access is not followed.`,
  });
  if (object && base.find(object.id))
    report.unfollowed.entries.set(`deployed ${object.id}`, {
      at,
      parts: new Map(),
      explain: () => undefined,
      ifGone: `${address} no longer declares ${object.name}, so deploying deletes or renames that.`,
    });
}

/** Keeps where the bundle goes and the commands that it runs, and the other targets unless the user chose this one. */
export function noteTargets(report: ImportReport, project: Project, bundle: Bundle, target: string): void {
  const { settings } = project;
  const root = withTarget(project, target);
  const at = placeText(settings.place);
  const own = Settings.of(root.place, {
    'workspace.host': root.object('workspace')?.get('host') ?? null,
    'workspace.profile': root.object('workspace')?.get('profile') ?? null,
    'workspace.root_path': root.object('workspace')?.get('root_path') ?? null,
    scripts: root.object('experimental')?.get('scripts') ?? null,
  });
  report.unfollowed.entries.set(`${bundle.name} target`, {
    at,
    parts: new Map([...resolved(bundle, report, own)].map(([key, value]) => [key, JSON.stringify(value)])),
    explain: (changed, earlier) =>
      earlier && `The bundle changes ${someOf(changed, String)}, whose effect on access is not followed.`,
  });
  if (report.answer('target') !== undefined) return;
  const overrides = settings.object('targets')?.object(target);
  // What this target overrides still holds for the others.
  const hidden = JSON.stringify([
    ...[...(overrides?.object('variables')?.keys() ?? [])].map(
      (name) => settings.object('variables')?.get(name) ?? null,
    ),
    ...['run_as', 'resources', 'presets', 'workspace'].map((key) =>
      hiddenBy(overrides?.get(key), settings.get(key), key === 'run_as'),
    ),
  ]);
  const withVariables = (text: string): string =>
    text +
    JSON.stringify(
      settings
        .object('variables')
        ?.mapped((value, name) => (text.includes(`var.${name}`) ? value : undefined)) ?? null,
    );
  const others = (settings.object('targets')?.sections() ?? []).filter(([name]) => name !== target);
  report.unfollowed.entries.set(`${bundle.name} other targets`, {
    at,
    parts: new Map(others.map(([name, each]) => [name, withVariables(JSON.stringify(each) + hidden)])),
    explain: (changed) =>
      changed.length > 1
        ? `The targets ${someOf(changed, String)} differ, and each is read only if it is chosen.`
        : `The target ${changed.join()} differs, and is read only if it is chosen.`,
  });
}

/** The host of a target that nobody chose settles nothing, as the same change goes to the other targets too. */
export function doubtHost(
  { report, base }: Builder,
  project: Project,
  { host }: Bundle,
  target: string,
): void {
  const isChosen = (report.answer('target') ?? report.answer('workspace')) !== undefined;
  if (isChosen || host === undefined || base.idsOf('workspace').length < 2) return;
  const others = (project.settings.object('targets')?.sections() ?? []).filter(
    ([name, own]) =>
      name !== target &&
      (own.object('workspace')?.text('host') ?? project.settings.object('workspace')?.text('host')) !== host,
  );
  if (others.length > 0)
    report.unfollowed.guesses.add(
      `Only the target ${target} was tried, and ${someOf(others, ([name]) => name)} may go to another workspace. Choose the target.`,
    );
}

/** The part of a shared value that an override replaces. Lists are joined, so they hide nothing. */
function hiddenBy(override: Json | undefined, shared: Json | undefined, isWhole = false): Json {
  if (override === undefined || Array.isArray(override)) return null;
  return override instanceof Settings && shared instanceof Settings && !isWhole
    ? shared.mapped((value, key) => hiddenBy(override.get(key), value) ?? undefined)
    : (shared ?? null);
}
