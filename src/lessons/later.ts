import type { Scenario } from '../model/scenario';
import { applyEach, type Changed } from './changes';
import type { Later } from './lesson';

/** The scenario after a lesson's later changes, with the later goals as its last checks. */
export function afterwards(scenario: Scenario, { changes, goals }: Later): Changed {
  const changed = applyEach(scenario, 'change', changes, ['lesson', 'later', 'changes']);
  return changed.ok ? applyEach(changed.scenario, 'check', goals, ['lesson', 'later', 'goals']) : changed;
}
