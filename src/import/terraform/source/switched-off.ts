import { groupBy } from '../../../model/maps';
import { placeText } from '../../build/report';
import type { HclBlock } from '../../hcl/syntax';
import { isHarmless } from '../harmless';
import { blocksIn, nestedType, type ModuleConfig } from './config';
import { bearsOnAccess } from './declared';
import type { CodeFolder } from './folder';
import { calledConfig, mayBearOnAccess } from './roots';
import { withInputs, writtenIn, type Callers } from './written';

/** A resource, module call or `dynamic` block that may bear on access. */
interface Switched {
  readonly block: HclBlock;
  /** Where it has no instances, and other variables might give it some: all that it says. */
  readonly written?: string;
}

/** By the folder of each module that was reached, and by name. */
export type Switches = ReadonlyMap<string, ReadonlyMap<string, Switched>>;

function switchesIn(
  folder: CodeFolder,
  config: ModuleConfig,
  isUnused: (block: HclBlock) => boolean,
  callersOf: Callers,
): Map<string, Switched> {
  const found = new Map<string, Switched>();
  function note(name: string, block: HclBlock, called?: ModuleConfig): void {
    const repeater = block.attributes.get('count') ?? block.attributes.get('for_each');
    const isOff = repeater && isUnused(block) && !withInputs(config, repeater.value, callersOf).isConstant;
    const written = isOff
      ? withInputs(config, block, callersOf).written + (called ? writtenIn(folder, called) : '')
      : undefined;
    found.set(name, { block, written });
  }
  for (const call of blocksIn(config, 'module')) {
    const called = calledConfig(folder, config, call);
    if (!called || mayBearOnAccess(folder, called)) note(`module.${call.labels[0]}`, call, called);
  }
  for (const resource of blocksIn(config, 'resource')) {
    const [address, type = ''] = [resource.labels.join('.'), resource.labels[0]];
    if (isHarmless(type)) continue;
    note(address, resource);
    resource.blocks
      .filter((block) => block.type === 'dynamic' && bearsOnAccess(type, nestedType(block)))
      .forEach((block, at) => note(`Dynamic block ${at + 1} of ${address}`, block));
  }
  return found;
}

export function switchesOf(
  folder: CodeFolder,
  reached: Iterable<ModuleConfig>,
  isUnused: (block: HclBlock) => boolean,
): Switches {
  const configs = [...new Set(reached)];
  const calls = groupBy(
    configs.flatMap((home) => blocksIn(home, 'module').map((call) => [call, home] as const)),
    ([call, home]) => calledConfig(folder, home, call),
  );
  const callersOf: Callers = (config) => calls.get(config) ?? [];
  return new Map(configs.map((config) => [config.path, switchesIn(folder, config, isUnused, callersOf)]));
}

/** Changes in code that makes nothing with the variables at hand. The real ones are often kept elsewhere. */
export function changesSwitchedOff(before: Switches, after: Switches): string[] {
  return [...after].flatMap(([path, now]) => {
    const old = before.get(path) ?? now;
    return [...new Map([...old, ...now])].flatMap(([name, { block }]) => {
      const sides = [old.get(name), now.get(name)];
      const isOff = sides.every((side) => !side || side.written !== undefined);
      return isOff && sides[0]?.written !== sides[1]?.written
        ? `${placeText(block)}: ${name} differs, but makes nothing with these variables. Choose the file of variables that is applied.`
        : [];
    });
  });
}
