import type { FilePlace } from '../../build/report';
import type { HclValue } from '../../hcl/values';
import { blocksIn, type ModuleConfig } from './config';
import { withDoubt } from './expansion';
import type { ModuleInstance } from './module-instance';

/** Another provider makes it, so no plan here shows that it is deleted or made again, with all that is in it. */
export interface AzureWorkspace extends FilePlace {
  readonly address: string;
  readonly type: string;
  /** What decides that it exists, and which one it is. */
  readonly value: HclValue;
}

const TYPE = 'azurerm_databricks_workspace';
const DEFINING = ['name', 'resource_group_name', 'managed_resource_group_name', 'location', 'sku'];

export const makesAzureWorkspace = (config: ModuleConfig): boolean =>
  blocksIn(config, 'resource').some(({ labels }) => labels[0] === TYPE);

/** The workspaces, and the modules that may say where they have moved. */
export interface AzureWorkspaces {
  readonly all: readonly AzureWorkspace[];
  readonly modules: readonly Pick<ModuleInstance, 'prefix' | 'config'>[];
}

export function azureWorkspacesIn(roots: readonly ModuleInstance[]): AzureWorkspaces {
  const reached = new Map<ModuleInstance, readonly HclValue[]>(roots.map((root) => [root, []]));
  for (const [module, open] of reached)
    for (const call of blocksIn(module.config, 'module').flatMap((block) => module.callsOf(block)))
      if (call.module) reached.set(call.module, withDoubt(open, call.repetition));
  const all = [...reached].flatMap(([module, open]) =>
    blocksIn(module.config, 'resource')
      .filter(({ labels }) => labels[0] === TYPE)
      .flatMap((block) => module.resourcesOf(block))
      .map(({ address, block: { file, line }, repetition, argument, target }) => ({
        address,
        type: TYPE,
        file,
        line,
        value: [withDoubt(open, repetition), target(), DEFINING.map(argument)],
      })),
  );
  return { all, modules: [...reached.keys()] };
}
