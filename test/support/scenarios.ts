import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scenarioOrThrow } from '../../src/formats/scenario/problems';
import { readScenario } from '../../src/formats/scenario/read';

const CASES = join(import.meta.dirname, '../cases');

/** The scenario in a YAML or JSON text. YAML may leave out `grantlab: 1`, and may be indented as a whole. */
export function scenarioFrom(text: string) {
  const indent = /^( *)[^\s#]/m.exec(text)?.[1] ?? '';
  const complete = /\bgrantlab"?:/.test(text) ? text : `${indent}grantlab: 1\n${text}`;
  return scenarioOrThrow(readScenario(complete));
}

const files = readdirSync(CASES, { recursive: true, encoding: 'utf8' })
  .filter((name) => name.endsWith('.yaml'))
  .sort()
  .map((name) => ({ name, path: join(CASES, name), text: readFileSync(join(CASES, name), 'utf8') }));

/** Every valid case file. `name` is like `catalog/usage.yaml`. */
export const CASE_FILES = files.filter(({ name }) => !name.startsWith('invalid'));
export const INVALID_CASE_FILES = files.filter(({ name }) => name.startsWith('invalid'));
