import { describe, expect, test } from 'vitest';
import { scenarioFromData } from '../../../src/formats/scenario/from-data';
import { scenarioOrThrow } from '../../../src/formats/scenario/problems';
import { readScenario } from '../../../src/formats/scenario/read';
import { scenarioToData } from '../../../src/formats/scenario/to-data';
import { CASE_FILES, INVALID_CASE_FILES, scenarioFrom } from '../../support/scenarios';

describe('case files', () => {
  test.each(CASE_FILES)('$name opens, and survives plain data', ({ text }) => {
    const data = scenarioToData(scenarioFrom(text));
    expect(scenarioToData(scenarioOrThrow(scenarioFromData(data)))).toEqual(data);
  });

  test.each(INVALID_CASE_FILES)('$name is refused with the word that it names', ({ text }) => {
    const result = readScenario(text);
    const messages = result.ok ? [] : result.problems.map((problem) => problem.message);
    expect(messages.join('\n')).toContain(/must mention: (.*)/.exec(text)![1]);
  });
});
