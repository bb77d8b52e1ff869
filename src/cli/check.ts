import { parseArgs } from 'node:util';
import { runCheck } from '../engine/checks';
import { Engine } from '../engine/engine';
import { Renderer } from '../formats/scenario/text/render';
import { questionText } from '../model/question-text';
import type { Scenario } from '../model/scenario';
import { Refusal } from '../model/refusal';
import { readScenarioFile } from './scenario-file';

const HELP = `Usage: grantlab check FILE...

Evaluates the expectations in scenario files, and prints each failure with its reason.
Exits with 0 if all hold, 1 if one fails, and 2 if a file is invalid.`;

/** Prints each expectation that fails, and says of each whether it passed. */
function check(file: string, scenario: Scenario): boolean[] {
  const engine = new Engine(scenario);
  return scenario.ofType('check').map((expectation, at) => {
    const { passed, failures } = runCheck(engine, expectation);
    const { question, note } = expectation;
    if (passed) return true;
    const asked = new Renderer('yaml').inline({ ...(question && questionText(scenario, question)), note });
    console.log([`FAIL ${file}: expect[${at}] ${asked}`, ...failures].join('\n  '));
    return false;
  });
}

export async function run(args: string[]): Promise<number> {
  const options = { help: { type: 'boolean', short: 'h' } } as const;
  const { values, positionals: files } = parseArgs({ args, options, allowPositionals: true });
  if (values.help) {
    console.log(HELP);
    return 0;
  }
  if (files.length === 0) throw new Refusal(`Name at least one scenario file.\n\n${HELP}`);
  let [passed, failed, invalid] = [0, 0, false];
  for (const file of files) {
    try {
      const outcomes = check(file, await readScenarioFile(file));
      if (outcomes.length === 0) console.error(`${file} is valid, but has no expectations.`);
      passed += outcomes.filter(Boolean).length;
      failed += outcomes.filter((holds) => !holds).length;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      console.error(error.message);
      invalid = true;
    }
  }
  console.log(`${passed} passed, ${failed} failed`);
  if (invalid) return 2;
  return failed > 0 ? 1 : 0;
}
