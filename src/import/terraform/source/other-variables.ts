import { cached } from '../../../model/maps';
import { placeText } from '../../build/report';
import { constantScope } from '../../hcl/functions/library';
import { Budget } from '../../hcl/scope';
import type { HclBlock } from '../../hcl/syntax';
import { Identities } from '../../hcl/unknowns';
import { compareText, type HclValue } from '../../hcl/values';
import { attributesOf } from '../attributes';
import { isHarmless } from '../harmless';
import { blocksIn, nestedType, runsCommand } from './config';
import { Expander, withDoubt } from './expansion';
import { functionsFor } from './file-functions';
import { DATA } from './file-names';
import { ModuleInstance } from './module-instance';
import { kindOfUnknown } from './open-values';
import type { ResourceInstance } from './resource-instance';

/** A resource, `dynamic` block or remote module, with what each of its instances says that may bear on access. */
interface Declaration {
  readonly name: string;
  readonly block: HclBlock;
  readonly instances: HclValue[];
}

interface ComparedDeclarations {
  readonly all: ReadonlyMap<string, Declaration>;
  readonly changed: ReadonlyMap<string, Declaration>;
}

type Declare = (name: string, block: HclBlock, instance: HclValue) => void;

function declareResource(
  address: string,
  instance: ResourceInstance,
  open: HclValue,
  declare: Declare,
): void {
  const { block, type, names, repetition, argument } = instance;
  if (runsCommand(block)) return declare(address, block, [open, instance.value, argument('provisioner')]);
  const bearing = names.filter((name) => !attributesOf(type)?.harmless.includes(name)).sort(compareText);
  const own = bearing.flatMap((name) => (block.attributes.has(name) ? [name, argument(name)] : []));
  let dynamics = 0;
  for (const name of bearing)
    for (const nested of block.blocks.filter((each) => nestedType(each) === name)) {
      const made = new Expander().nested({ ...block, blocks: [nested] }, name, repetition.scope);
      if (nested.type !== 'dynamic') own.push(name, made);
      else {
        const label = `Dynamic block ${++dynamics} of ${address}`;
        for (const each of made) declare(label, nested, each);
      }
    }
  declare(address, block, [open, instance.target(), own]);
}

function declareModule(
  module: ModuleInstance,
  prefix: string,
  open: readonly HclValue[],
  declare: Declare,
): void {
  for (const block of blocksIn(module.config, 'resource'))
    if (!isHarmless(block.labels[0] ?? '') || runsCommand(block))
      for (const instance of module.resourcesOf(block))
        declareResource(
          prefix + block.labels.join('.'),
          instance,
          withDoubt(open, instance.repetition),
          declare,
        );
  for (const block of blocksIn(module.config, 'module'))
    for (const call of module.callsOf(block)) {
      const [address, doubts] = [`${prefix}module.${block.labels[0]}`, withDoubt(open, call.repetition)];
      if (call.module) declareModule(call.module, `${address}.`, doubts, declare);
      else declare(address, block, [doubts, call.value]);
    }
}

/** The same root, where any variable may have another value. */
function opened({ root }: ModuleInstance): ModuleInstance {
  const budget = new Budget();
  const constants = constantScope(budget, functionsFor(root.folder, root.config.path, budget, DATA));
  return new ModuleInstance({ ...root, constants, expander: new Expander(), isOpen: true }, root.config);
}

/**
 * Changes that only other variables would show, as the real ones are often kept elsewhere. Both versions are evaluated
 * again with their variables left open.
 */
export function changesWithOtherVariables(
  before: readonly ModuleInstance[],
  after: readonly ModuleInstance[],
): string[] {
  const identities = new Identities(kindOfUnknown);
  const hasRoots = before.length > 1 || after.length > 1;
  function declarationsIn(roots: readonly ModuleInstance[]): Map<string, Declaration> {
    const found = new Map<string, Declaration>();
    for (const module of roots)
      declareModule(module, '', [], (name, block, instance) => {
        const key = `${hasRoots && module.root.name} ${name}`;
        cached(found, key, () => ({ name, block, instances: [] })).instances.push(instance);
      });
    return found;
  }
  function compared(versions: readonly (readonly ModuleInstance[])[]): ComparedDeclarations {
    const [old, now] = versions.map(declarationsIn) as [Map<string, Declaration>, Map<string, Declaration>];
    const all = new Map([...old, ...now]);
    const changed = [...all].filter(
      ([key]) =>
        identities.of(old.get(key)?.instances ?? []) !== identities.of(now.get(key)?.instances ?? []),
    );
    return { all, changed: new Map(changed) };
  }
  const open = compared([before.map(opened), after.map(opened)]);
  if (open.changed.size === 0) return [];
  const given = compared([before, after]);
  return [...open.changed].flatMap(([key, { name, block }]) => {
    if (given.changed.has(key)) return [];
    const isOff = !given.all.has(key);
    const how = isOff ? 'differs, but makes nothing with these' : 'may differ, but only with other';
    return `${placeText(block)}: ${name} ${how} variables. Choose the file of variables that is applied.`;
  });
}
