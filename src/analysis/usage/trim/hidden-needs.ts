import { isUnknown, type Entity } from '../../../model/entity';
import { DATA_CLAIMANTS } from '../../../model/paths';
import type { Scenario } from '../../../model/scenario';
import type { Gap } from '../../../rules/requirement';

/** The keys that say what a view, job, agent or share draws on. */
export const SOURCE_KEYS: readonly string[] = [
  ...['reads', 'writes', 'calls', 'asUser', 'declared', 'model'],
  ...['tasks', 'notebooks', 'run', 'assets', 'recipients'],
];

/** The objects on which something may be needed that the rules cannot name. */
export interface HiddenNeed {
  /** The same for all that reach as far. */
  readonly key: string;
  mayBeOn(object: Entity): boolean;
}

/** What a missing fact about `subject` may hide. With `isLogged`, the records tell what is read and written. */
export function needBehind(
  scenario: Scenario,
  { entity, key }: Gap,
  subject: Entity,
  isLogged: boolean,
): HiddenNeed | undefined {
  if (key === 'warehouse' || key === 'via') {
    const home = scenario.enclosing(entity, 'workspace')?.id;
    return { key: `compute ${home}`, mayBeOn: ({ type, parent }) => type === 'warehouse' && parent === home };
  }
  if (subject.type === 'path' && key === 'path') {
    let above: Set<Entity> | undefined;
    const unplaced = (): Entity[] =>
      scenario.ofType('externalLocation', ...DATA_CLAIMANTS).filter((each) => isUnknown(each, 'path'));
    return {
      key,
      mayBeOn: (object) =>
        (above ??= new Set(unplaced().flatMap((each) => scenario.lineage(each)))).has(object),
    };
  }
  if (!(subject.type === 'path' ? key === 'metastore' : !isLogged && SOURCE_KEYS.includes(key)))
    return undefined;
  const region = scenario.enclosing(entity, 'metastore')?.id;
  return { key: `all ${region}`, mayBeOn: ({ id }) => region === undefined || scenario.isWithin(id, region) };
}
