import { scenarioFromData } from '../../formats/scenario/from-data';
import { scenarioOrThrow } from '../../formats/scenario/problems';
import type { Scenario } from '../../model/scenario';
import data from './first-question.json';

/** What a first visit opens. It is JSON, so that the first load needs no YAML parser. */
export default function defaultExample(): Scenario {
  return scenarioOrThrow(scenarioFromData(data));
}
