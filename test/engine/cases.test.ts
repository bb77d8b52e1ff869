import { describe, expect, test } from 'vitest';
import { runCheck } from '../../src/engine/checks';
import { Engine } from '../../src/engine/engine';
import { CASE_FILES, scenarioFrom } from '../support/scenarios';

describe.each(CASE_FILES)('$name', ({ text }) => {
  const engine = new Engine(scenarioFrom(text));
  const checks = engine.scenario.ofType('check');

  test('every expectation holds', () => {
    expect(checks.length).toBeGreaterThan(0);
    expect(checks.flatMap((check) => runCheck(engine, check).failures)).toEqual([]);
  });

  test('the steps tell the same story as the verdict', () => {
    for (const { question } of checks) {
      const decision = engine.explain(question);
      const results = decision.steps.map((step) => step.result);
      expect(decision.result).toBe(engine.verdict(question));
      expect(results.includes('deny'), decision.summary).toBe(decision.result === 'deny');
      if (decision.result !== 'deny') expect(results.includes('unknown')).toBe(decision.result === 'unknown');
      expect(JSON.stringify(decision)).not.toMatch(/undefined|\[object/);
    }
  });
});
