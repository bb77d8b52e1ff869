import { expect, test } from 'vitest';
import { align } from '../../../src/analysis/diff/align';
import { writeScenario } from '../../../src/formats/scenario/write';
import type { Scenario } from '../../../src/model/scenario';
import { randomScenario, seeds } from '../../support/random-scenario';
import { scenarioFrom } from '../../support/scenarios';

/** A folder that is empty or has fields gets listed, and so is no longer implicit. */
const entitiesOf = (scenario: Scenario) =>
  scenario.all().map((entity) => (entity.type === 'folder' ? { ...entity, implicit: undefined } : entity));

test.each(['yaml', 'json'] as const)(
  'any scenario comes back from %s with every entity and field',
  (format) => {
    for (const seed of seeds(30)) {
      const scenario = randomScenario(seed);
      const reopened = align(scenario, scenarioFrom(writeScenario(scenario, { format })));
      expect(entitiesOf(reopened), `seed ${seed}`).toEqual(entitiesOf(scenario));
    }
  },
);
