import { cached } from '../../../model/maps';
import { CODE_LIMITS, PastLimit } from '../../hcl/limits';
import type { HclScope } from '../../hcl/scope';
import { stepsOf, type HclBlock, type Expression } from '../../hcl/syntax';
import { compareText, fault, Lazy, UnknownValue, type HclValue } from '../../hcl/values';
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

const IN_PROVISIONERS = ['self', 'destroy', 'continue', 'fail'];

const namespace = (name: string, get: (key: string) => HclValue): Lazy =>
  new Lazy(get, () => unknowable(`"${name}" is not a value.`));

const nameIn = (expression: Expression): string | undefined => stepsOf(expression)?.slice(0, 2).join('.');

export class ModuleInstance {
  readonly scope: HclScope;
  readonly #depth: number;
  readonly #memo = new LazyValues();
  readonly #names = new Map<string, HclValue>();
  readonly #resources = new Map<HclBlock, ResourceInstance[]>();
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
    const given = resource.attributes.get('provider')?.value;
    return this.#provider((given && nameIn(given)) ?? 'databricks');
  }

  #provider(name: string): readonly [HclBlock, ModuleInstance] | undefined {
    const own = this.config.blocks.get(`provider.${name}`);
    const configures = own && [...own.attributes.keys()].some((key) => key !== 'alias');
    if (own && (configures || !this.caller)) return [own, this];
    if (!this.caller) return undefined;
    const passed = this.caller.call.attributes.get('providers')?.value;
    const pair =
      passed?.kind === 'object'
        ? passed.items.find(([key]) => (key.kind === 'literal' ? key.value : nameIn(key)) === name)
        : undefined;
    return this.caller.module.#provider((pair && nameIn(pair[1])) ?? name);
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
      const { expander, deployer } = this.root;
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
      const instances = repetitions.map(
        (each) => new ResourceInstance(block, address + each.suffix, each, expander, deployer, providerName),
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
    const inputs = (): HclValue[] =>
      [...call.attributes]
        .filter(([name]) => !NOT_INPUTS.includes(name))
        .sort(([a], [b]) => compareText(a, b))
        .map(([name, attribute]) => [name, settledIn(attribute, repetition.scope)]);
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
