import { isUnknown, type Entity } from '../../model/entity';
import type { Scenario } from '../../model/scenario';
import { gapIfUnset } from '../relatives';

/** Whether a job or pipeline may run code that the scenario does not name. */
export const hasUnknownCode = (scenario: Scenario, job: Entity): boolean =>
  isUnknown(job, 'tasks') ||
  isUnknown(job, 'notebooks') ||
  scenario.children(job.id, 'task').some((task) => gapIfUnset(task, 'run'));
