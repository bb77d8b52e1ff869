import { cached } from '../../../model/maps';
import { Refusal } from '../../../model/refusal';
import type { FilePlace, ImportReport } from '../../build/report';
import type { InputFile } from '../../files/input-file';
import { joinPath } from '../../files/paths';
import { constantScope } from '../../hcl/functions/library';
import { PastLimit } from '../../hcl/limits';
import { Budget } from '../../hcl/scope';
import type { HclBlock } from '../../hcl/syntax';
import { causesOf } from '../../hcl/unknowns';
import { UnknownValue, type HclValue } from '../../hcl/values';
import { RUN_BY } from '../handler';
import { handlerFor } from '../handlers';
import { isHarmless } from '../harmless';
import { azureWorkspacesIn, type AzureWorkspaces } from './azure-workspaces';
import { isWorkspace, plannedWorkspace, workspaceName } from './computed';
import { blocksIn, literalIn, runsCommand, type ModuleConfig, type Unreadable } from './config';
import { bearsOnAccess, declare, tentative, type DeclaredResource, type Provider } from './declared';
import { Expander, withDoubt } from './expansion';
import { functionsFor } from './file-functions';
import { DATA } from './file-names';
import type { CodeFolder } from './folder';
import { ModuleInstance } from './module-instance';
import { unknowable } from './open-values';
import { namedWorkspaces, placeResources, providerOf, withMetastores, workspaceResource } from './providers';
import { renamedVariables } from './renamed-variables';
import {
  chosenRoots,
  isUncalledModule,
  modulesUnder,
  rootsIn,
  rootsWithAzureWorkspaces,
  stateOf,
  topsIn,
  type Root,
} from './roots';
import { TerragruntFile, unitsIn } from './terragrunt';
import { isExample, namedVariableFiles, RootInputs, VAR_FILE } from './variables';
import { writtenIn, writtenInFile } from './written';

/** Code of which it is not known what resources it makes. */
export interface Blind extends FilePlace {
  readonly root: string;
  /** What the addresses of those resources start with. */
  readonly prefix: string;
  readonly text: string;
  /** All that decides them. */
  readonly value: HclValue;
}

export interface Evaluated {
  readonly resources: readonly DeclaredResource[];
  readonly blind: readonly Blind[];
  readonly azureWorkspaces: AzureWorkspaces;
  /** The modules that were reached, with what their addresses start with. */
  readonly modules: readonly {
    readonly root: string;
    readonly prefix: string;
    readonly config: ModuleConfig;
  }[];
  /** What bears on many resources at once, such as a provider's host, by what is said if it changes. */
  readonly settings: ReadonlyMap<string, HclValue>;
  /** By their paths, the files that may be deployed and are read only if they are chosen. */
  readonly passedOver: ReadonlyMap<string, string>;
  /** By their folders, all that is written in the modules that were read with no caller, and so on their defaults. */
  readonly uncalled: ReadonlyMap<string, string>;
  /** The roots whose variables nobody has chosen. */
  readonly unsettled: readonly ModuleInstance[];
}

const MOST_CAUSES = 3;
export const whyUnknown = (value: HclValue): string =>
  causesOf(value)
    .slice(0, MOST_CAUSES)
    .map(({ text }) => text)
    .join(' ');

/** An answer, or else an unknown that asks for it. */
const answerTo = (report: ImportReport, key: string, text: string): HclValue =>
  report.answer(key) ?? new UnknownValue(key, undefined, { text, variable: `:${key}` });

class Evaluation {
  readonly resources: DeclaredResource[] = [];
  readonly blind: Blind[] = [];
  readonly modules: Evaluated['modules'][number][] = [];
  readonly settings = new Map<string, HclValue>();
  readonly #expander = new Expander();
  readonly #providers = new Map<string, Provider>();
  readonly #roots = new Map<string, ModuleInstance>();
  #tops: readonly Root[] | undefined;
  #units: readonly Root[] | undefined;
  readonly #budget = new Budget();
  /** The unknowns that access depends on, in the root that is being read. */
  #needed: HclValue[] = [];

  constructor(
    private readonly folder: CodeFolder,
    private readonly report: ImportReport,
    private readonly formerName: (name: string) => string,
  ) {}

  /** Units of Terragrunt take each other's outputs, so each is made once. */
  #instance({ name, config, unit }: Root): ModuleInstance {
    return cached(this.#roots, name, () => {
      const { folder, report } = this;
      const constants = constantScope(this.#budget, functionsFor(folder, config.path, this.#budget));
      const outputsAt = (path: string): HclValue => {
        const other = (this.#units ??= unitsIn(folder)).find((each) => each.name === (path || '.'));
        return other ? this.#instance(other).outputs() : unknowable(`The outputs of ${path} are not known.`);
      };
      const terragrunt =
        unit === undefined ? undefined : new TerragruntFile(folder, unit, this.#budget, outputsAt);
      const inputs = new RootInputs(
        folder,
        config,
        report,
        constants,
        this.formerName,
        terragrunt && (() => terragrunt.inputs),
      );
      if (terragrunt)
        this.settings.set(
          `${unit}: What it generates for Databricks differs, and is not read.`,
          terragrunt.generated,
        );
      const deployer = answerTo(report, RUN_BY.key, 'Nothing says who applies it.');
      const workspace = answerTo(report, 'target', 'Nothing says what terraform.workspace is.');
      const context = {
        name,
        folder,
        config,
        inputs,
        constants,
        expander: this.#expander,
        outputsElsewhere: (output?: string) => this.#outputsBeside(name, output),
        deployer,
        workspace,
      };
      return new ModuleInstance(context, config);
    });
  }

  #outputsBeside(own: string, output: string | undefined): HclValue {
    return (this.#tops ??= topsIn(this.folder)).flatMap((root) => {
      if (root.name === own || (output !== undefined && !root.config.blocks.has(`output.${output}`)))
        return [];
      const outputs = this.#instance(root).outputs();
      return [output === undefined ? outputs : outputs.get(output)];
    });
  }

  azureWorkspaces(roots: readonly Root[]): AzureWorkspaces {
    return azureWorkspacesIn(roots.map((root) => this.#instance(root)));
  }

  *root(chosen: Root): Generator<void, ModuleInstance> {
    const { report } = this;
    const root = this.#instance(chosen);
    const { inputs, deployer } = root.root;
    const state = stateOf(chosen.config);
    if (state)
      this.settings.set(
        `The root "${chosen.name}" has another state, so what an apply removes is not known.`,
        state,
      );
    this.#needed = [];
    this.#unreadable(root, inputs.unreadable);
    yield* this.#module(root, []);

    const wanted = new Set(causesOf(this.#needed).flatMap(({ variable }) => variable ?? []));
    if (wanted.has(`:${RUN_BY.key}`) || typeof deployer === 'string') report.ask(RUN_BY);
    if (wanted.has(':target')) report.ask({ key: 'target', label: 'Terraform workspace', fallback: '' });
    inputs.ask(wanted);
    return root;
  }

  /** `open` holds what makes it uncertain that this instance of the module exists. */
  *#module(module: ModuleInstance, open: readonly HclValue[]): Generator<void> {
    const { config, prefix } = module;
    const root = module.root.name;
    this.modules.push({ root, prefix, config });
    this.#unreadable(module, config.unreadable);
    for (const block of blocksIn(config, 'resource', 'data')) yield* this.#resources(module, block, open);
    for (const block of blocksIn(config, 'module'))
      for (const call of module.callsOf(block)) {
        const doubts = withDoubt(open, call.repetition);
        if (call.module) yield* this.#module(call.module, doubts);
        else this.#blind(module, block, call.address, whyUnknown(call.value), [call.value, ...doubts]);
      }
  }

  *#resources(module: ModuleInstance, block: HclBlock, outer: readonly HclValue[]): Generator<void> {
    const type = block.labels[0] ?? '';
    const isData = block.type === 'data';
    const isWanted = isWorkspace(type)
      ? !(isData && type.includes('_mws_'))
      : isData
        ? handlerFor(type)?.resolves
        : !isHarmless(type);
    this.#commands(module, block, outer);
    if (!isWanted) return;
    const root = module.root.name;
    const provider = type.startsWith('azurerm_') ? undefined : this.#provider(module, block);
    for (const instance of module.resourcesOf(block)) {
      yield;
      const doubts = withDoubt(outer, instance.repetition);
      if (type.startsWith('azurerm_')) {
        if (doubts.length === 0)
          this.resources.push(workspaceResource(workspaceName(instance), { root, ...block }));
        continue;
      }
      const declared = declare(instance, root, provider);
      if (isWorkspace(type)) declared.values.set('workspace_id', plannedWorkspace(workspaceName(instance)));
      if (isData && (doubts.length > 0 || !declared.values.has('id'))) continue;
      for (const [path, values] of declared.unknowns)
        if (!isData && bearsOnAccess(type, path)) this.#needed.push(values);
      const resource = doubts.length > 0 ? tentative(declared) : declared;
      if (resource) this.resources.push(resource);
      if (doubts.length === 0) continue;
      const text = `The instances of ${module.addressOf(block)} are not known. ${whyUnknown(doubts)}`;
      this.#needed.push(doubts);
      this.#blind(module, block, instance.address, text, [
        ...doubts,
        instance.value,
        declared.ignored,
        declared.hidden,
      ]);
    }
  }

  /** A provisioner can call Databricks as well as any resource. */
  #commands(module: ModuleInstance, block: HclBlock, open: readonly HclValue[]): void {
    if (!runsCommand(block)) return;
    const values = module
      .resourcesOf(block)
      .map((instance) => [instance.value, instance.argument('provisioner')]);
    const text = `${module.addressOf(block)} runs a command, which is never executed.`;
    if (values.length > 0)
      this.#blind(module, block, `${module.addressOf(block)}.provisioner`, text, [...open, values]);
  }

  #provider(module: ModuleInstance, resource: HclBlock): Provider | undefined {
    const [block, holder] = module.providerOf(resource) ?? [];
    if (!block || !holder) return undefined;
    const key = `${holder.root.name} ${holder.addressOf(block)}.${literalIn(block, 'alias') ?? ''}`;
    this.settings.set(
      `${key.replace(/^\. |\.$/g, '')} connects to another place.`,
      module.targetOf(resource),
    );
    return cached(this.#providers, key, () => providerOf(block, holder, key));
  }

  #blind(
    module: ModuleInstance,
    { file, line }: FilePlace,
    address: string,
    text: string,
    value: HclValue,
  ): void {
    this.blind.push({
      root: module.root.name,
      prefix: address.replace(/\[\*\].*/s, ''),
      file,
      line,
      text,
      value,
    });
  }

  #unreadable(module: ModuleInstance, problems: readonly Unreadable[]): void {
    for (const problem of problems)
      this.#blind(module, problem, module.prefix, problem.text, unknowable(problem.text));
  }
}

function askForVariableFile(folder: CodeFolder, report: ImportReport): void {
  const choices = namedVariableFiles(folder).filter((path) => folder.files.get(path)?.isFound);
  const examples = [...folder.files.keys()].filter((path) => isExample(path) && !choices.includes(path));
  const isLacking = report.asked.some(({ key, answer }) => key.startsWith('set:') && answer === undefined);
  const offered = [...choices, ...(isLacking || report.answer(VAR_FILE) ? examples : [])];
  if (offered.length === 0 || folder.variableFiles.length > 0) return;
  report.ask({
    key: VAR_FILE,
    label: 'File of variables',
    fallback: '',
    choices: offered,
    hint: 'As for -var-file.',
  });
}

const hasChosenVariables = (folder: CodeFolder, report: ImportReport): boolean =>
  folder.variableFiles.length > 0 || report.answer(VAR_FILE) !== undefined;

/** Someone who has chosen a root or a file of variables has said that the others do not matter. */
function passedOver(
  folder: CodeFolder,
  report: ImportReport,
  modules: Evaluated['modules'],
  formerName: (name: string) => string,
): Map<string, string> {
  const hasVariables = hasChosenVariables(folder, report);
  const reached = new Set(modules.map(({ config }) => config.path));
  const unreached =
    (report.answer('root') ?? report.answer('target'))
      ? []
      : rootsIn(folder).filter(({ config }) => !reached.has(config.path));
  const dataIn = (home: string): string[] =>
    [...folder.files.keys()].filter((path) => DATA.test(path) && path.startsWith(`${home}/`));
  const paths = [
    ...(hasVariables ? [] : namedVariableFiles(folder).filter((path) => !isExample(path))),
    ...unreached.flatMap(({ config }) =>
      [...modulesUnder(folder, config)].flatMap(({ path }) =>
        reached.has(path) ? [] : [...(folder.modules.get(path) ?? []), ...dataIn(path)],
      ),
    ),
  ];
  return new Map(
    paths.map((path) => [path, writtenInFile(path, folder.files.get(path) as InputFile, formerName)]),
  );
}

/**
 * The resources that the chosen roots declare. It asks for what they depend on, and never waits for an answer.
 * `earlier` is the version that it will be compared with.
 */
export function* evaluateFolder(
  folder: CodeFolder,
  report: ImportReport,
  earlier?: CodeFolder,
): Generator<void, Evaluated> {
  const renamed =
    earlier && !hasChosenVariables(folder, report) ? renamedVariables(earlier, folder) : undefined;
  const formerName = (name: string): string => renamed?.get(name) ?? name;
  const evaluation = new Evaluation(folder, report, formerName);
  const uncalled = new Map<string, string>();
  const isChosen = (report.answer('root') ?? report.answer(VAR_FILE)) !== undefined;
  const unsettled: ModuleInstance[] = [];
  const roots = chosenRoots(folder, report);
  for (const root of roots) {
    const isUncalled = isUncalledModule(folder, root);
    if (isUncalled && !isChosen) uncalled.set(root.name, writtenIn(folder, root.config));
    const isSettled =
      root.unit !== undefined || hasChosenVariables(folder, report) || (isUncalled && isChosen);
    try {
      const module = yield* evaluation.root(root);
      if (!isSettled) unsettled.push(module);
    } catch (error) {
      if (!(error instanceof PastLimit)) throw error;
      throw new Refusal(`${joinPath(folder.name, root.name) || '.'}: ${error.message}`);
    }
  }
  askForVariableFile(folder, report);
  const { blind, modules, settings } = evaluation;
  placeResources(evaluation.resources);
  const resources = withMetastores([...evaluation.resources, ...namedWorkspaces(evaluation.resources)]);
  const workspaces = new Set(
    resources.filter(({ type }) => isWorkspace(type)).map(({ values }) => values.text('workspace_id')),
  );
  const marked = resources.map((each) =>
    workspaces.size === 1 && isWorkspace(each.type) ? { ...each, isOnlyWorkspace: true } : each,
  );
  return {
    resources: marked,
    blind,
    azureWorkspaces: evaluation.azureWorkspaces(
      (report.answer('root') ?? report.answer('target')) === undefined
        ? rootsWithAzureWorkspaces(folder)
        : roots,
    ),
    modules,
    settings,
    uncalled,
    unsettled,
    passedOver: passedOver(folder, report, modules, formerName),
  };
}
