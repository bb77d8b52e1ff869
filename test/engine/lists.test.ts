import { describe, expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { everyAction, listableActions, typesWithAction } from '../../src/rules/actions';
import { everyAnswer, listedQuestions, peopleOf } from '../support/brute-force';
import { Dice, randomQuestion, randomScenario, seeds } from '../support/random-scenario';
import { CASE_FILES, scenarioFrom } from '../support/scenarios';

const RESULTS = ['allow', 'unknown'];
const sorted = (answers: Map<string, string>) => [...answers].map((entry) => entry.join(' ')).sort();

function byWhoCan(engine: Engine) {
  const answers = new Map();
  for (const question of listedQuestions(engine)) {
    const { people, recipients } = engine.whoCan(question);
    for (const result of RESULTS) {
      for (const who of people[result])
        answers.set(`${who} ${question.action} ${question.object} ${question.workspace}`, result);
      for (const who of recipients[result])
        answers.set(`${who} ${question.action} ${question.object} undefined`, result);
    }
  }
  return answers;
}

function byWhatCan(engine: Engine) {
  const answers = new Map();
  const workspaces = engine.scenario.idsOf('workspace');
  for (const action of everyAction()) {
    const types = typesWithAction(action).filter(
      (type) => listableActions(type).includes(action) && engine.scenario.idsOf(type).length > 0,
    );
    for (const who of types.length > 0 ? [...peopleOf(engine), ...engine.scenario.idsOf('recipient')] : []) {
      for (const workspace of workspaces.length > 0 && who < 0 ? workspaces : [undefined]) {
        for (const reach of engine.whatCan({ who, action, workspace, types })) {
          for (const result of RESULTS)
            for (const object of reach[result])
              answers.set(`${who} ${action} ${object} ${workspace}`, result);
        }
      }
    }
  }
  return answers;
}

const scenarios = [
  ...CASE_FILES.map(({ name, text }) => ({ name, make: () => scenarioFrom(text) })),
  ...seeds(15).map((seed) => ({ name: `seed ${seed}`, make: () => randomScenario(seed) })),
];

describe('lists equal single decisions', () => {
  test.each(scenarios)('$name', ({ make }) => {
    const scenario = make();
    const expected = sorted(everyAnswer(new Engine(scenario)));
    expect(expected.length).toBeGreaterThan(0);
    expect(sorted(byWhoCan(new Engine(scenario)))).toEqual(expected);
    expect(sorted(byWhatCan(new Engine(scenario)))).toEqual(expected);
  });

  test.each(seeds(15))('with compute and arguments, seed %i', (seed) => {
    const engine = new Engine(randomScenario(seed));
    const dice = new Dice(seed);
    for (let count = 0; count < 200; count++) {
      const question = { ...randomQuestion(dice, engine.scenario), who: dice.pick(peopleOf(engine)) };
      const found = (answers, id) =>
        RESULTS.find((result) => answers.some((each) => each[result].includes(id))) ?? 'deny';
      const expected = engine.verdict(question);
      expect(engine.explain(question).result).toBe(expected);
      expect(found([engine.whoCan(question).people], question.who)).toBe(expected);
      if (typeof question.object === 'number')
        expect(
          found(
            engine.whatCan({ ...question, types: [engine.scenario.get(question.object).type] }),
            question.object,
          ),
          JSON.stringify(question),
        ).toBe(expected);
    }
  });
});
