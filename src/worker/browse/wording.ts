import type { Id } from '../../model/entity';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { isPrincipalType } from '../../model/types';
import { counted } from '../../model/wording';

/** "table sales.core.orders", "ana and olga", "12 objects": for the label of an undo step. */
export function subjectOf(scenario: Scenario, ids: readonly Id[]): string {
  const entities = ids.flatMap((id) => scenario.find(id) ?? []);
  if (entities.length <= 2) return entities.map((entity) => described(scenario, entity)).join(' and ');
  const kind = entities.every(({ type }) => isPrincipalType(type)) ? 'principal' : 'object';
  return counted(entities.length, kind);
}
