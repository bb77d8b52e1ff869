import type { Entity, Entry } from '../../model/entity';
import type { Scenario } from '../../model/scenario';

/** The workspaces of its metastore that reach a securable, read-write ones first. None where it is open to all. */
export function bindingsOver(scenario: Scenario, entity: Entity): Entry[] {
  const { bindings = [], workspaceCatalog, parent } = scenario.enclosing(entity, 'catalog') ?? entity;
  const usable = bindings.filter(({ to }) => scenario.get(to).metastore === parent);
  if (usable.length === 0 && workspaceCatalog !== undefined)
    return [{ to: workspaceCatalog, rights: ['read-write'] }];
  return usable.sort((a, b) => Number(isWritable(b)) - Number(isWritable(a)));
}

export const isWritable = ({ rights }: Entry): boolean => rights[0] === 'read-write';
