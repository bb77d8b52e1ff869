import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { scenarioToData } from '../../src/formats/scenario/to-data';
import { questionText } from '../../src/model/question-text';
import { Dice, randomQuestion, randomScenario, seeds } from '../support/random-scenario';
import { OutsideCore, referenceVerdict } from './reference-model';

const QUESTIONS = 1000;

/** Both answers to each random question that the core rules cover. */
function compare(seed: number) {
  const scenario = randomScenario(seed, { unknowns: false, policies: false });
  const [engine, data, dice] = [new Engine(scenario), scenarioToData(scenario), new Dice(seed)];
  const compared = [];
  for (let count = 0; count < QUESTIONS; count++) {
    const question = randomQuestion(dice, scenario);
    const text = questionText(scenario, question);
    try {
      compared.push({ ...text, reference: referenceVerdict(data, text), engine: engine.verdict(question) });
    } catch (error) {
      if (!(error instanceof OutsideCore)) throw error;
    }
  }
  return compared;
}

test.each(seeds(20))('the engine agrees with the reference model, seed %i', (seed) => {
  const differing = compare(seed).filter((each) => each.engine !== each.reference);
  expect(differing.slice(0, 3).map((each) => JSON.stringify(each))).toEqual([]);
});

test('the comparison covers many questions, allowed ones among them', () => {
  const compared = [2, 3, 4].flatMap(compare);
  expect(compared.length).toBeGreaterThan(QUESTIONS / 2);
  expect(compared.filter((each) => each.reference === 'allow').length).toBeGreaterThan(QUESTIONS / 20);
});
