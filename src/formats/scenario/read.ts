import { parse } from 'yaml';
import { scenarioFromData } from './from-data';
import type { ReadResult } from './problems';

/** Reads a scenario file, YAML or JSON. */
export const readScenario = (text: string): ReadResult => scenarioFromData(parse(text));
