import type { HclBlock } from '../../hcl/syntax';
import { Lazy, UnknownValue, type HclValue } from '../../hcl/values';
import { attributesOf } from '../attributes';
import { computed, type ComputedSubject } from './computed';
import { nestedType } from './config';
import type { Repetition } from './expansion';
import type { RootContext } from './module-instance';
import { LazyValues, settledIn } from './open-values';

const META = new Set([
  'count',
  'for_each',
  'provider',
  'depends_on',
  'lifecycle',
  'provisioner',
  'connection',
]);
/** They decide nothing that another provider computes for a resource. A data source may search by them. */
const DECORATION = new Set(['tags', 'labels', 'description']);

const READS_STATE = /^(?:terraform_remote_state|tfe_outputs)$/;
const OUTPUTS = /^(?:outputs|(?:nonsensitive_)?values)$/;

/** One instance of a resource or data source. Each argument is evaluated only when something needs it. */
export class ResourceInstance implements ComputedSubject {
  readonly type: string;
  readonly isData: boolean;
  readonly value = new Lazy(
    (name) => this.attribute(name),
    () => this.#unknown('', `All of ${this.address}`),
  );
  readonly #memo = new LazyValues();

  constructor(
    readonly block: HclBlock,
    readonly address: string,
    readonly repetition: Repetition,
    private readonly root: RootContext,
    readonly providerName: () => string,
    /** What its provider connects to. */
    readonly target: () => HclValue,
  ) {
    this.type = block.labels[0] ?? '';
    this.isData = block.type === 'data';
  }

  get names(): string[] {
    const { attributes, blocks } = this.block;
    const names = new Set([...attributes.keys(), ...blocks.map(nestedType)]);
    return this.type === 'databricks_current_user'
      ? ['user_name']
      : [...names].filter((name) => !META.has(name));
  }

  readonly argument = (name: string): HclValue => {
    const { block, repetition } = this;
    const attribute = block.attributes.get(name);
    if (attribute) return this.#memo.get(name, attribute, () => settledIn(attribute, repetition.scope));
    if (this.type === 'databricks_current_user' && name === 'user_name') return this.root.deployer;
    if (!block.blocks.some((each) => nestedType(each) === name)) return null;
    return this.#memo.get(name, block, () => this.root.expander.nested(block, name, repetition.scope));
  };

  attribute(name: string): HclValue {
    const value = this.argument(name);
    if (value !== null && name !== 'application_id') return value;
    if (this.type === 'local_file' && this.isData && name === 'content')
      return this.repetition.scope.functions.get('file')?.(this.argument('filename')) ?? null;
    if (READS_STATE.test(this.type) && OUTPUTS.test(name)) return this.#outputs(name);
    return computed(this, name) ?? value ?? this.#unknown(name, `${this.address}.${name}`);
  }

  /** The state may be that of any other root in the folder. */
  #outputs(name: string): Lazy {
    const output = (key?: string): HclValue => {
      const all = this.#unknown(name, `${this.address}.${name}`);
      return new UnknownValue('output', () => [all, key ?? null, this.root.outputsElsewhere(key)], all.cause);
    };
    return new Lazy(output, () => output());
  }

  #unknown(name: string, subject: string): UnknownValue {
    const text = `${subject} is known only once Terraform runs.`;
    const harmless = attributesOf(this.type)?.harmless;
    const given = (): HclValue[] => [
      this.target(),
      ...this.names
        .filter((each) => this.isData || (!DECORATION.has(each) && !harmless?.includes(each)))
        .sort()
        .map((each) => [each, this.argument(each)]),
    ];
    return new UnknownValue(`${this.address}.${name}`, given, { text });
  }
}
