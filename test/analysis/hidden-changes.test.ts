import { expect, test } from 'vitest';
import { isEmptyDiff } from '../../src/analysis/diff/diff';
import { storedRights } from '../../src/analysis/findings/entries';
import { Review } from '../../src/analysis/review/review';
import { Engine } from '../../src/engine/engine';
import { commit } from '../../src/model/commit';
import { setEdit, type Edit } from '../../src/model/edits';
import type { Scenario } from '../../src/model/scenario';
import { finished } from '../../src/model/work';
import { randomSecrets, unassumed, without } from '../support/hiding';
import { Dice, seeds } from '../support/random-scenario';
import { CASE_FILES, scenarioFrom } from '../support/scenarios';

const takings = (scenario: Scenario): Edit[] => [
  ...[...storedRights(scenario)]
    .flat()
    .map(({ on, key, to, right }): Edit => ({ op: 'take', id: on.id, key, to, right })),
  ...scenario.idsOf('user').map((id) => setEdit(id, 'active', false)),
];

function reviewOf(scenario: Scenario, edit: Edit) {
  const committed = commit(scenario, [edit]);
  if (!committed.ok || committed.edits.length === 0) return undefined;
  const [before, after] = [new Engine(scenario), new Engine(committed.scenario)];
  return finished(Review.of({ before, after, filter: {}, unseen: [] }));
}

test('what is certain of a change with facts hidden is true of the whole estate', () => {
  let breaking = 0;
  for (const seed of seeds(40)) {
    const dice = new Dice(seed);
    const full = scenarioFrom(dice.pick(CASE_FILES).text);
    const partial = without(full, unassumed(full, randomSecrets(dice, full)));
    const edits = takings(partial).filter(() => dice.chance(0.3));
    for (const edit of edits.slice(0, 3)) {
      const [truth, told] = [reviewOf(full, edit), reviewOf(partial, edit)];
      if (!truth || !told) continue;
      const where = JSON.stringify({ seed, edit });
      if (finished(truth.breakages()).some(({ isUncertain }) => !isUncertain)) {
        breaking++;
        expect(finished(told.breakages())[0] ?? finished(told.uncleared()), where).toBeDefined();
      }
      if (truth.difference.lines.length > 0) expect(isEmptyDiff(told.difference), where).toBe(false);
      for (const line of told.difference.lines.filter(({ kind }) => kind === 'lost'))
        for (const { principals, objects, action, workspace } of line.cells()) {
          const question = { who: principals[0], action, object: objects[0], workspace };
          const { before, after } = truth.proposed;
          expect([before.verdict(question), after.verdict(question)], where).toEqual(['allow', 'deny']);
        }
    }
  }
  expect(breaking).toBeGreaterThan(20);
});
