import { readFile, stat } from 'node:fs/promises';
import { sizeProblem } from '../formats/scenario/limits';
import { scenarioOrThrow } from '../formats/scenario/problems';
import { readScenario } from '../formats/scenario/read';
import type { Scenario } from '../model/scenario';
import { Refusal } from '../model/refusal';

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: 'There is no such file.',
  EISDIR: 'This is a directory. Name the files in it.',
  EACCES: 'You may not read this file.',
};

async function textOf(path: string): Promise<string> {
  try {
    const tooBig = sizeProblem((await stat(path)).size);
    if (tooBig) throw new Error(tooBig);
    return await readFile(path, 'utf8');
  } catch (error) {
    const { code = '', message } = error as NodeJS.ErrnoException;
    throw new Refusal(`${path}: ${CAUSES[code] ?? message}`);
  }
}

/** Throws a `Refusal` with a line for each problem. */
export const readScenarioFile = async (path: string): Promise<Scenario> =>
  scenarioOrThrow(readScenario(await textOf(path)), path);
