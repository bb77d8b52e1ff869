import { CODE_LIMITS, PastLimit } from '../../hcl/limits';
import { bind, type HclScope } from '../../hcl/scope';
import { stepsOf, type Attribute, type HclBlock, type HclBody } from '../../hcl/syntax';
import {
  asText,
  asWhole,
  entriesOf,
  fault,
  Lazy,
  UnknownValue,
  ValueSet,
  type HclValue,
} from '../../hcl/values';
import { nestedType } from './config';
import { settled, settledIn } from './open-values';

export interface Repetition {
  /** As it stands in an address: `[0]`, `["gold"]`. */
  readonly suffix: string;
  readonly key: string;
  readonly scope: HclScope;
  /** What decides how many of it there are, where that is not known. Then it stands for them all. */
  readonly open?: HclValue;
}

/** What makes it uncertain that an instance exists, given the same of the module around it. */
export const withDoubt = (outer: readonly HclValue[], { open }: Repetition): readonly HclValue[] =>
  open === undefined ? outer : [...outer, open];

const pair = (key: HclValue, value: HclValue): HclValue =>
  new Map([
    ['key', key],
    ['value', value],
  ]);

const anyOf = (name: string, collection: HclValue): HclValue =>
  pair(
    new UnknownValue(`${name}.key`, () => [collection]),
    new UnknownValue(`${name}.value`, () => [collection]),
  );

/** The entries that are certain, and what makes the rest unknown. */
function entriesIn(
  body: HclBody,
  scope: HclScope,
): { entries: (readonly [HclValue, HclValue])[]; open?: HclValue } {
  const attribute = body.attributes.get('for_each');
  let entries: (readonly [HclValue, HclValue])[] = [];
  if (!attribute) return { entries, open: settled(body as HclBlock, () => fault('It has no for_each.')) };
  const collection = settledIn(attribute, scope, (given) => {
    const value = given instanceof Lazy ? given.whole() : given;
    if (value instanceof ValueSet)
      entries = value.items.flatMap((item) => (item instanceof UnknownValue ? [] : [[item, item] as const]));
    else if (!(value instanceof UnknownValue)) entries = entriesOf(value);
    return value;
  });
  const isOpen =
    collection instanceof UnknownValue ||
    (collection instanceof ValueSet && entries.length < collection.items.length);
  return { entries, open: isOpen ? collection : undefined };
}

/** Counts what `count`, `for_each` and `dynamic` make. */
export class Expander {
  #made = 0;

  /** The instances of a resource or module. */
  repetitions(block: HclBlock, scope: HclScope): Repetition[] {
    const count = block.attributes.get('count');
    if (count) {
      const length = settledIn(count, scope, (value) =>
        value instanceof UnknownValue
          ? value
          : asWhole(value) >= 0
            ? asWhole(value)
            : fault('count is negative.'),
      );
      const scopeAt = (index: HclValue): HclScope => bind(scope, 'count', new Map([['index', index]]));
      if (typeof length !== 'number')
        return [
          {
            suffix: '[*]',
            key: '',
            scope: scopeAt(new UnknownValue('count.index', () => [length])),
            open: length,
          },
        ];
      this.#take(length);
      return Array.from({ length }, (_, at) => ({ suffix: `[${at}]`, key: '', scope: scopeAt(at) }));
    }
    if (!block.attributes.has('for_each')) return (this.#take(1), [{ suffix: '', key: '', scope }]);
    let { entries, open } = entriesIn(block, scope);
    // A conditional may give a list where its other branch is a set.
    entries = entries.map(([key, value]) => [typeof key === 'number' ? value : key, value]);
    if (entries.some(([key]) => typeof key === 'object')) {
      const attribute = block.attributes.get('for_each') as Attribute;
      entries = [];
      open = settledIn(attribute, scope, () => fault('for_each needs a map, or a set of strings.'));
    }
    this.#take(entries.length);
    const certain = entries.map(([key, value]): Repetition => ({
      suffix: `[${JSON.stringify(asText(key))}]`,
      key: asText(key),
      scope: bind(scope, 'each', pair(key, value)),
    }));
    return open
      ? [...certain, { suffix: '[*]', key: '', scope: bind(scope, 'each', anyOf('each', open)), open }]
      : certain;
  }

  /** The nested blocks of one type, as maps. Where their number is not known, an unknown stands for the rest. */
  nested(body: HclBody, type: string, scope: HclScope): HclValue[] {
    return body.blocks
      .filter((block) => nestedType(block) === type)
      .flatMap((block): HclValue[] => {
        if (block.type !== 'dynamic') return [this.#mapOf(block, scope)];
        const iterator = block.attributes.get('iterator')?.value;
        const name = String((iterator && stepsOf(iterator)?.[0]) ?? type);
        const content = block.blocks.find((each) => each.type === 'content') ?? block;
        const { entries, open } = entriesIn(block, scope);
        this.#take(entries.length);
        const made = (item: HclValue): HclValue => this.#mapOf(content, bind(scope, name, item));
        const certain = entries.map(([key, value]) => made(pair(key, value)));
        const rest = open ? [new UnknownValue('dynamic', () => [open, made(anyOf(name, open))])] : [];
        return [...certain, ...rest];
      });
  }

  #mapOf(block: HclBlock, scope: HclScope): HclValue {
    const map = new BlockValue(block.line);
    for (const [name, attribute] of block.attributes) map.set(name, settledIn(attribute, scope));
    for (const type of new Set(block.blocks.map(nestedType))) map.set(type, this.nested(block, type, scope));
    return map;
  }

  #take(count: number): void {
    if ((this.#made += count) > CODE_LIMITS.instances)
      throw new PastLimit('The code expands to more than # resources and blocks', CODE_LIMITS.instances);
  }
}

/** The arguments of a nested block, with its line. */
export class BlockValue extends Map<string, HclValue> {
  constructor(readonly line: number) {
    super();
  }
}

/** What a reference to a repeated block gives: one value, a list or a map. */
export function referenced(
  block: HclBlock,
  instances: readonly { readonly repetition: Repetition; readonly value: HclValue }[],
): HclValue {
  const open = instances.at(-1)?.repetition.open;
  if (open !== undefined)
    return new UnknownValue('instances', () => [open, ...instances.map(({ value }) => value)]);
  if (block.attributes.has('count')) return instances.map(({ value }) => value);
  if (block.attributes.has('for_each'))
    return new Map(instances.map(({ repetition, value }) => [repetition.key, value]));
  return instances[0]?.value ?? null;
}
