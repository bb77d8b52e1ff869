import { cached } from '../../../model/maps';
import { CODE_LIMITS, PastLimit } from '../../hcl/limits';
import type { HclScope } from '../../hcl/scope';
import { stepsOf, type HclBlock, type Expression } from '../../hcl/syntax';
import { compareText, fault, Lazy, UnknownValue, type HclValue } from '../../hcl/values';
import { wordsIn } from '../harmless';
import { blocksIn, literalIn, type ModuleConfig } from './config';
import { referenced, type Expander, type Repetition } from './expansion';
import { FOLDER, relativePath } from './file-functions';
import type { CodeFolder } from './folder';
import { LazyValues, settledIn, unknowable } from './open-values';
import { ResourceInstance } from './resource-instance';
import { calledPath } from './roots';
import { variableValue, type RootInputs } from './variables';

/** What all the modules of one root share. */
export interface RootContext {
  readonly name: string;
  readonly folder: CodeFolder;
  readonly config: ModuleConfig;
  readonly inputs: RootInputs;
  /** Has the functions, and no names. */
  readonly constants: HclScope;
  readonly expander: Expander;
  /** The outputs of the folder's other roots that have this name, or with none all of them. */
  readonly outputsElsewhere: (name?: string) => HclValue;
  readonly deployer: HclValue;
  /** `terraform.workspace`. */
  readonly workspace: HclValue;
  /** Whether its variables are taken to have any values. */
  readonly isOpen?: boolean;
}

interface Caller {
  readonly module: ModuleInstance;
  readonly call: HclBlock;
  readonly scope: HclScope;
}

export interface ModuleCall {
  readonly repetition: Repetition;
  readonly address: string;
  readonly value: HclValue;
  /** With none it cannot be read, and `value` says why. */
  readonly module?: ModuleInstance;
}

const NOT_INPUTS = ['count', 'for_each', 'providers', 'depends_on'];

/** The arguments by which providers are told where to work. */
const PLACES = wordsIn(`host workspace_id account_id azure_workspace_resource_id profile region project
  subscription_id tenant_id`);

const IN_PROVISIONERS = ['self', 'destroy', 'continue', 'fail'];

const namespace = (name: string, get: (key: string) => HclValue): Lazy =>
  new Lazy(get, () => unknowable(`"${name}" is not a value.`));

const nameIn = (expression: Expression): string | undefined => stepsOf(expression)?.slice(0, 2).join('.');

function providerNameOf({ attributes, labels }: HclBlock): string {
  const given = attributes.get('provider')?.value;
  return (given && nameIn(given)) ?? labels[0]?.split('_')[0] ?? '';
}

/** The providers that a call passes, by their names in the module. */
function passedBy(call: HclBlock): Map<string, string | undefined> {
  const passed = call.attributes.get('providers')?.value;
  return new Map(
    (passed?.kind === 'object' ? passed.items : []).map(([key, value]) => [
      String(key.kind === 'literal' ? key.value : nameIn(key)),
      nameIn(value),
    ]),
  );
}

export class ModuleInstance {
  readonly scope: HclScope;
  readonly #depth: number;
  readonly #memo = new LazyValues();
  readonly #names = new Map<string, HclValue>();
  readonly #resources = new Map<HclBlock, ResourceInstance[]>();
  readonly #targets = new Map<HclBlock, HclValue>();
  readonly #calls = new Map<HclBlock, ModuleCall[]>();

  constructor(
    readonly root: RootContext,
    readonly config: ModuleConfig,
    /** What its addresses start with: `module.gold["sales"].`. */
    readonly prefix = '',
    private readonly caller?: Caller,
  ) {
    this.#depth = caller ? caller.module.#depth + 1 : 0;
    if (this.#depth > CODE_LIMITS.moduleDepth)
      throw new PastLimit('Modules call each other more than # deep', CODE_LIMITS.moduleDepth);
    const { functions, budget } = root.constants;
    this.scope = { functions, budget, lookUp: (name) => cached(this.#names, name, () => this.#named(name)) };
  }

  resourcesOf(block: HclBlock): readonly ResourceInstance[] {
    this.#reference(block);
    return this.#resources.get(block) ?? [];
  }

  callsOf(block: HclBlock): readonly ModuleCall[] {
    this.#reference(block);
    return this.#calls.get(block) ?? [];
  }

  addressOf({ type, labels }: HclBlock): string {
    return this.prefix + (type === 'resource' ? labels : [type, ...labels]).join('.');
  }

  /** The block that configures a resource's provider, and the module in which it stands. */
  providerOf(resource: HclBlock): readonly [HclBlock, ModuleInstance] | undefined {
    const found = this.#provider(providerNameOf(resource));
    return typeof found === 'string' ? undefined : found;
  }

  /** What a resource's provider is told to connect to. */
  targetOf(resource: HclBlock): HclValue {
    return this.#target(providerNameOf(resource));
  }

  #target(name: string): HclValue {
    const found = this.#provider(name);
    // An alias that is configured elsewhere, as by Terragrunt, may lead anywhere.
    if (typeof found === 'string') return found.includes('.') ? found : [];
    const [block, holder] = found;
    return cached(holder.#targets, block, () =>
      PLACES.flatMap((key) => {
        const attribute = block.attributes.get(key);
        return attribute ? [key, settledIn(attribute, holder.scope)] : [];
      }),
    );
  }

  /** Where no block configures it, its name in the root. */
  #provider(name: string): readonly [HclBlock, ModuleInstance] | string {
    const own = this.config.blocks.get(`provider.${name}`);
    const configures = own && [...own.attributes.keys()].some((key) => key !== 'alias');
    if (own && (configures || !this.caller)) return [own, this];
    if (!this.caller) return name;
    return this.caller.module.#provider(passedBy(this.caller.call).get(name) ?? name);
  }

  #named(name: string): HclValue {
    const { root, config } = this;
    const declared = (key: string, value: (block: HclBlock) => HclValue): HclValue => {
      const block = config.blocks.get(key);
      return block
        ? value(block)
        : this.#undeclared(key.replace(/^resource\./, '').replace(/^variable/, 'var'));
    };
    const reference = (key: string): HclValue => declared(key, (block) => this.#reference(block));
    if (IN_PROVISIONERS.includes(name)) return new UnknownValue(name);
    switch (name) {
      case 'var':
        return namespace(name, (key) =>
          declared(`variable.${key}`, (block) =>
            this.#memo.get(`var.${key}`, block, () => this.#variable(key, block)),
          ),
        );
      case 'local':
        return namespace(name, (key) => {
          const local = config.locals.get(key);
          return local
            ? this.#memo.get(`local.${key}`, local, () => settledIn(local, this.scope))
            : this.#undeclared(`local.${key}`);
        });
      case 'path':
        return new Map([
          ['module', relativePath(root.config.path, config.path)],
          ['root', '.'],
          ['cwd', `${FOLDER}/${root.config.path}`],
        ]);
      case 'terraform':
        return new Map([['workspace', root.workspace]]);
      case 'resource':
        return namespace(name, (type) => namespace(type, (key) => reference(`resource.${type}.${key}`)));
      case 'data':
      case 'ephemeral':
        return namespace(name, (type) =>
          namespace(type, (key) =>
            name === 'data'
              ? reference(`data.${type}.${key}`)
              : unknowable(`ephemeral.${type}.${key} is never kept.`),
          ),
        );
      default:
        return namespace(name, (key) =>
          reference(name === 'module' ? `module.${key}` : `resource.${name}.${key}`),
        );
    }
  }

  /** It may be in a file that was not given or cannot be read, so it is no error that `try` could catch. */
  #undeclared(name: string): HclValue {
    return unknowable(`${name} is not declared in ${this.config.path || 'the root'}.`);
  }

  #variable(name: string, block: HclBlock): HclValue {
    const { inputs, isOpen } = this.root;
    if (!this.caller) return isOpen ? inputs.anyValueOf(name, block) : inputs.valueOf(name, block);
    const { call, scope } = this.caller;
    const given = call.attributes.get(name);
    const value = variableValue(block, given && settledIn(given, scope), this.root.constants);
    return value === undefined ? fault(`module.${call.labels[0]} does not set "${name}".`) : value;
  }

  #reference(block: HclBlock): HclValue {
    const address = this.addressOf(block);
    return this.#memo.get(address, block, () => {
      const { expander } = this.root;
      const repetitions = expander.repetitions(block, this.scope);
      if (block.type === 'module') {
        const calls = repetitions.map((each) => this.#call(block, address + each.suffix, each));
        this.#calls.set(block, calls);
        return referenced(block, calls);
      }
      const providerName = (): string => {
        const [provider] = this.providerOf(block) ?? [];
        return `${this.root.name} ${provider && literalIn(provider, 'alias')}`;
      };
      const target = (): HclValue => this.targetOf(block);
      const instances = repetitions.map(
        (each) => new ResourceInstance(block, address + each.suffix, each, this.root, providerName, target),
      );
      this.#resources.set(block, instances);
      return referenced(block, instances);
    });
  }

  #call(call: HclBlock, address: string, repetition: Repetition): ModuleCall {
    const path = calledPath(this.config, call);
    const config = path === undefined ? undefined : this.root.folder.config(path);
    if (config) {
      const module = new ModuleInstance(this.root, config, `${address}.`, {
        module: this,
        call,
        scope: repetition.scope,
      });
      return { repetition, address, module, value: module.outputs() };
    }
    if (path !== undefined)
      return {
        repetition,
        address,
        value: unknowable(
          `${address} is in ${path}, which is not in the given folder. Give a folder that holds both.`,
          call,
        ),
      };
    const providers = new Map([['databricks', 'databricks'], ...passedBy(call)]);
    const inputs = (): HclValue[] => [
      new Map(
        [...providers].flatMap(([name, outer]) =>
          name.startsWith('databricks') ? [[name, this.#target(outer ?? name)] as const] : [],
        ),
      ),
      ...[...call.attributes]
        .filter(([name]) => !NOT_INPUTS.includes(name))
        .sort(([a], [b]) => compareText(a, b))
        .map(([name, attribute]) => [name, settledIn(attribute, repetition.scope)]),
    ];
    // A source can carry a token, in its query or before its host.
    const source = literalIn(call, 'source')
      ?.replace(/\?.*/s, '')
      .replace(/\/\/[^/]*@/, '//');
    const text = `${address} is a remote module${source ? ` (${source})` : ''}, which is not fetched.`;
    return { repetition, address, value: new UnknownValue('module', inputs, { text }) };
  }

  outputs(): Lazy {
    const output = (name: string): HclValue => {
      const value = this.config.blocks.get(`output.${name}`)?.attributes.get('value');
      if (value) return this.#memo.get(`output.${name}`, value, () => settledIn(value, this.scope));
      return this.config.unreadable.length > 0
        ? this.#undeclared(`output.${name}`)
        : fault(`The module has no output "${name}".`);
    };
    let all: HclValue | undefined;
    return new Lazy(
      output,
      () =>
        (all ??= new Map(
          blocksIn(this.config, 'output').map(({ labels: [name = ''] }) => [name, output(name)]),
        )),
    );
  }
}
