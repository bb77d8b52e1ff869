import type { Id } from '../../model/entity';
import type { Scenario } from '../../model/scenario';

/** Whether one can take over work from the other. Once a draft is discarded, its ids go to things of other types. */
export function areNear(one: Scenario, other: Scenario, mostChanges: number): boolean {
  const changed = one.changedSince(other);
  const keepsType = (id: Id): boolean =>
    !one.find(id) || !other.find(id) || one.get(id).type === other.get(id).type;
  return changed.length <= mostChanges && changed.every(keepsType);
}
