import { expect, test } from 'vitest';
import { diff, hasDifference, isEmptyDiff } from '../../src/analysis/diff/diff';
import { Engine } from '../../src/engine/engine';
import { replay, type Edit } from '../../src/model/edits';
import { finished } from '../../src/model/work';
import { randomSecrets, without } from '../support/hiding';
import { Dice, randomScenario, seeds } from '../support/random-scenario';

const FILTER = { isOfPresentMembers: true };

test('whether a revoke makes a difference is what its whole diff says, also where facts are not known', () => {
  const seen = new Set<boolean>();
  for (const seed of [...seeds(3), 13]) {
    const whole = randomScenario(seed);
    const before = new Engine(without(whole, randomSecrets(new Dice(seed), whole)));
    const revokes = before.scenario.all().flatMap((entity) =>
      (['grants', 'acl'] as const).flatMap((key) =>
        (entity[key] ?? []).map(({ to, rights }): Edit => ({
          op: 'take',
          id: entity.id,
          key,
          to,
          right: rights[0],
        })),
      ),
    );
    for (const revoke of revokes) {
      const after = new Engine(replay(before.scenario, [revoke]));
      const differs = !isEmptyDiff(diff(before, after, FILTER));
      expect(finished(hasDifference(before, after, FILTER)), `${seed} ${JSON.stringify(revoke)}`).toBe(
        differs,
      );
      seen.add(differs);
    }
  }
  expect(seen.size).toBe(2);
});
