import type { HclBlock } from '../../hcl/syntax';
import { Lazy, UnknownValue, type HclValue } from '../../hcl/values';
import { attributesOf } from '../attributes';
import { computed, type ComputedSubject } from './computed';
import { nestedType } from './config';
import type { Expander, Repetition } from './expansion';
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
/** They decide nothing that another provider computes. */
const DECORATION = new Set(['tags', 'labels', 'description']);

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
    private readonly expander: Expander,
    /** Who applies the code. */
    private readonly deployer: HclValue,
    readonly providerName: () => string,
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
    if (this.type === 'databricks_current_user' && name === 'user_name') return this.deployer;
    if (!block.blocks.some((each) => nestedType(each) === name)) return null;
    return this.#memo.get(name, block, () => this.expander.nested(block, name, repetition.scope));
  };

  attribute(name: string): HclValue {
    const value = this.argument(name);
    if (value !== null && name !== 'application_id') return value;
    if (this.type === 'local_file' && this.isData && name === 'content')
      return this.repetition.scope.functions.get('file')?.(this.argument('filename')) ?? null;
    return computed(this, name) ?? value ?? this.#unknown(name, `${this.address}.${name}`);
  }

  #unknown(name: string, subject: string): UnknownValue {
    const text = `${subject} is known only once Terraform runs.`;
    const harmless = this.isData ? [] : attributesOf(this.type)?.harmless;
    const given = (): HclValue[] =>
      this.names
        .filter((each) => !DECORATION.has(each) && !harmless?.includes(each))
        .sort()
        .map((each) => [each, this.argument(each)]);
    return new UnknownValue(`${this.address}.${name}`, given, { text });
  }
}
