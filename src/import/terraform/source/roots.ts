import { Refusal } from '../../../model/refusal';
import { someOf } from '../../../model/wording';
import type { ImportReport } from '../../build/report';
import { folderOf, joinPath } from '../../files/paths';
import { codeText, type HclBlock } from '../../hcl/syntax';
import { makesAzureWorkspace } from './azure-workspaces';
import { blocksIn, literalIn, namesDatabricks, runsCommand, type ModuleConfig } from './config';
import { VARIABLES } from './file-names';
import type { CodeFolder } from './folder';
import { unitsIn } from './terragrunt';

export interface Root {
  /** Its folder, or `.` for the top one. */
  readonly name: string;
  readonly config: ModuleConfig;
  /** The Terragrunt file that runs this module, and gives its inputs. */
  readonly unit?: string;
}

/** The path that a module block calls, unless its source is remote. */
export function calledPath(config: ModuleConfig, call: HclBlock): string | undefined {
  const source = literalIn(call, 'source')?.replaceAll('\\', '/');
  return source !== undefined && /^\.\.?(?:\/|$)/.test(source)
    ? joinPath(config.path || '.', source)
    : undefined;
}

const calledConfig = (folder: CodeFolder, config: ModuleConfig, call: HclBlock): ModuleConfig | undefined => {
  const path = calledPath(config, call);
  return path === undefined ? undefined : folder.config(path);
};

/** A module, and all that it calls at any depth. */
export function modulesUnder(folder: CodeFolder, top: ModuleConfig): Set<ModuleConfig> {
  const reached = new Set([top]);
  for (const config of reached)
    for (const call of blocksIn(config, 'module')) reached.add(calledConfig(folder, config, call) ?? top);
  return reached;
}

/** Whether it has, or may have, a Databricks resource. */
const mayBearOnAccess = (folder: CodeFolder, top: ModuleConfig): boolean =>
  [...modulesUnder(folder, top)].some(
    (config) =>
      config.unreadable.length > 0 ||
      config.others.some(({ type }) => type === 'removed') ||
      blocksIn(config, 'resource').some(
        (block) =>
          block.labels[0]?.startsWith('databricks_') || (runsCommand(block) && namesDatabricks(block)),
      ) ||
      blocksIn(config, 'module').some((call) => !calledConfig(folder, config, call)),
  );

/** A folder that no other calls is a root, and so is each unit of Terragrunt. */
export function topsIn(folder: CodeFolder): Root[] {
  const configs = [...folder.modules.keys()].flatMap((path) => folder.config(path) ?? []);
  const units = unitsIn(folder);
  const called = new Set([
    ...configs.flatMap((config) => blocksIn(config, 'module').map((call) => calledPath(config, call))),
    ...units.map(({ config }) => config.path),
  ]);
  const uncalled = configs.filter(({ path }) => !called.has(path));
  const plain = uncalled.length + units.length > 0 ? uncalled : configs;
  return [...plain.map((config) => ({ name: config.path || '.', config })), ...units];
}

export const rootsIn = (folder: CodeFolder): Root[] =>
  topsIn(folder).filter(({ config }) => mayBearOnAccess(folder, config));

const backendOf = ({ others }: ModuleConfig): HclBlock | undefined =>
  others.flatMap(({ blocks }) => blocks).find(({ type }) => type === 'backend' || type === 'cloud');

const hasBackend = (config: ModuleConfig): boolean => backendOf(config) !== undefined;

const NAMES_A_STATE =
  /^(?:bucket|key|path|address|organization|(?:\w+_)?prefix|(?:container|storage_account|schema)_name)$/;

/** Which state its backend holds, apart from how that is reached. */
export function stateOf(config: ModuleConfig): string | undefined {
  const backend = backendOf(config);
  if (!backend) return undefined;
  const names = new Map([...backend.attributes].filter(([name]) => NAMES_A_STATE.test(name)));
  return codeText([backend.labels, names, backend.blocks.filter(({ type }) => type === 'workspaces')]);
}

const isDeployed = ({ name, config }: Root): boolean =>
  !/(?:^|\/)(?:modules|examples?|fixtures?)(?:\/|$)/.test(name) || hasBackend(config);

/** They count although they may have no Databricks resource. */
export const rootsWithAzureWorkspaces = (folder: CodeFolder): Root[] =>
  topsIn(folder).filter(
    (root) => isDeployed(root) && [...modulesUnder(folder, root.config)].some(makesAzureWorkspace),
  );

const hasDefaults = (config: ModuleConfig): boolean =>
  blocksIn(config, 'variable').some(({ attributes }) => attributes.has('default'));

/** Whether only a caller, which is not among the files, can say what its variables hold. */
export function isUncalledModule(folder: CodeFolder, root: Root): boolean {
  const { config, unit } = root;
  if (unit !== undefined || folder.variableFiles.length > 0) return false;
  // An example brings its own provider and values, and tries only part of the module that it shows.
  if (!isDeployed(root))
    return [...modulesUnder(folder, config)].some((each) => blocksIn(each, 'variable').length > 0);
  return (
    blocksIn(config, 'provider').length === 0 &&
    !hasBackend(config) &&
    hasDefaults(config) &&
    ![...folder.files.keys()].some((path) => VARIABLES.test(path) && folderOf(path) === config.path)
  );
}

const ALL = 'all';

/** Unless one is chosen all are read, as a change may be in any. Examples and spare modules only if there is no other. */
export function chosenRoots(folder: CodeFolder, report: ImportReport): Root[] {
  const roots = rootsIn(folder);
  const usual = roots.some(isDeployed) ? roots.filter(isDeployed) : roots;
  if (roots.length <= 1 && report.answer('root') === undefined) return usual;

  const target = report.answer('target');
  const targeted = roots.filter(
    ({ name }) => target !== undefined && `/${name}/`.includes(`/${joinPath(target)}/`),
  );
  const preferred = targeted.length > 0 ? targeted : usual;
  const answer = report.ask({
    key: 'root',
    label: 'Terraform root',
    fallback: preferred.length < roots.length ? someOf(preferred, ({ name }) => name) : ALL,
    choices: [ALL, ...roots.map(({ name }) => name)],
    hint: 'Sibling roots are often alternative environments.',
  });
  if (report.answer('root') === undefined) return preferred;
  if (answer === ALL) return roots;
  const path = joinPath(answer);
  const config = folder.config(path);
  const own = roots.filter(({ name }) => name === (path || '.'));
  const below = roots.filter(({ name }) => name.startsWith(`${path}/`));
  if (own.length > 0 || config) return own.length > 0 || !config ? own : [{ name: path || '.', config }];
  if (below.length > 0) return below;
  throw new Refusal(
    `${folder.name} has no Terraform root "${answer}". It has ${someOf(roots, ({ name }) => name)}.`,
  );
}
