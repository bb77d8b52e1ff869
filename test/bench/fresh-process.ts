import { readFileSync } from 'node:fs';
import { Engine } from '../../src/engine/engine';
import { scenarioOrThrow } from '../../src/formats/scenario/problems';
import { readScenario } from '../../src/formats/scenario/read';
import { timed } from './measure';

const WORKS = {
  parse: JSON.parse,
  open(text: string) {
    const scenario = scenarioOrThrow(readScenario(text));
    return new Engine(scenario).explain(scenario.ofType('check')[0].question);
  },
};

const [work, file] = process.argv.slice(2);
const text = readFileSync(file, 'utf8');
console.log(timed(() => WORKS[work](text)));
