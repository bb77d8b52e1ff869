import { describe, expect, it } from 'vitest';
import { diff } from '../../src/analysis/diff/diff';
import { judgeGuardrails } from '../../src/analysis/guardrails/judge';
import { breachRows } from '../../src/analysis/guardrails/rows';
import { workloadsOf } from '../../src/analysis/health';
import { diffByUse, usedLosses } from '../../src/analysis/usage/losses';
import { replayUsage } from '../../src/analysis/usage/replay';
import { trim } from '../../src/analysis/usage/trim/trim';
import { runCheck } from '../../src/engine/checks';
import { Engine } from '../../src/engine/engine';
import { commit } from '../../src/model/commit';
import { Editor } from '../../src/model/editor';
import { ACCOUNT, ACCOUNT_USERS, type Question } from '../../src/model/entity';
import { reference } from '../../src/model/names';
import { grantableOn } from '../../src/model/privileges';
import { questionRefs } from '../../src/model/references';
import type { Scenario } from '../../src/model/scenario';
import { SCHEMA_OBJECTS } from '../../src/model/types';
import { finished } from '../../src/model/work';
import { RESULTS } from '../../src/rules/requirement';
import { usingActions } from '../../src/rules/workloads';
import { everyAnswer } from '../support/brute-force';
import { Dice, randomChange, randomScenario, seeds } from '../support/random-scenario';
import { randomUsage } from './support';

const keyOf = ({ who, action, object, workspace }: Question) => `${who} ${action} ${object} ${workspace}`;
const rank = (result = 'deny') => RESULTS.findIndex((each) => each === result);
const verdictIn = (engine: Engine, question: Question) =>
  questionRefs(question).every((id) => engine.scenario.find(id)) ? engine.verdict(question) : 'deny';

/** A random scenario in which most people get in, and many hold data privileges. */
function generous(seed: number): Scenario {
  const [dice, editor] = [new Dice(seed), new Editor(randomScenario(seed))];
  const { scenario } = editor;
  for (const { id } of scenario.ofType('workspace')) editor.link(id, 'members', ACCOUNT_USERS);
  const rights = [
    'USE CATALOG',
    'USE SCHEMA',
    'SELECT',
    'MODIFY',
    'READ VOLUME',
    'EXECUTE',
    'ALL PRIVILEGES',
  ] as const;
  for (const on of scenario.ofType('catalog', 'schema', ...SCHEMA_OBJECTS))
    for (const right of rights.filter((each) => grantableOn(scenario, on).includes(each)))
      for (const to of scenario.ofType('user', 'group'))
        if (dice.chance(right.startsWith('USE') ? 0.3 : 0.06)) editor.give(on.id, 'grants', to.id, right);
  return scenario;
}

const SCENARIOS = seeds(12).map((seed) => [seed, generous(seed)] as const);

describe('on random scenarios', () => {
  it('replay counts what single decisions give', () => {
    for (const [seed, scenario] of SCENARIOS) {
      const [dice, engine] = [new Dice(seed), new Engine(scenario)];
      const { usage, recorded } = randomUsage(dice, engine, () => dice.chance(0.5));
      const replay = finished(replayUsage(engine, usage));
      const fates = recorded.map(({ question, isDenied }) => {
        const result = engine.verdict(question);
        return result === 'unknown' ? 'unknown' : (result === 'deny') === isDenied ? 'agree' : 'disagree';
      });
      for (const fate of ['agree', 'disagree', 'unknown'] as const)
        expect(replay[fate], `${fate}, seed ${seed}`).toBe(fates.filter((each) => each === fate).length);
      expect(
        replay.disagreements
          .flatMap(({ rows }) => rows.map((row) => keyOf(replay.records.questionOf(row)!)))
          .sort(),
      ).toEqual(
        recorded.flatMap(({ question }, at) => (fates[at] === 'disagree' ? keyOf(question) : [])).sort(),
      );
    }
  });

  it('the used losses are the allowed rows whose answer falls, and each is on one line of the difference', () => {
    let found = 0;
    for (const [seed, scenario] of SCENARIOS) {
      const [dice, before] = [new Dice(seed), new Engine(scenario)];
      let later = before.scenario;
      for (let changes = 25; changes > 0; changes--) later = randomChange(dice, later).scenario;
      const after = new Engine(later);
      const { usage, recorded } = randomUsage(dice, before, () => dice.chance(0.2));
      const expected = new Map<string, number>();
      for (const { question, isDenied, count } of recorded)
        if (!isDenied && rank(verdictIn(after, question)) < rank(before.verdict(question)))
          expected.set(keyOf(question), (expected.get(keyOf(question)) ?? 0) + count);
      const used = finished(usedLosses(before, after, usage, true));
      expect(
        new Map(used.losses.map(({ question, count }) => [keyOf(question), count])),
        `seed ${seed}`,
      ).toEqual(expected);

      const { lines } = finished(diffByUse(diff(before, after).lines, used, {}));
      const told = lines.flatMap(({ losses }) => losses.map(({ question }) => keyOf(question)));
      // Lines name a group only while it stands for members who are not known.
      const isListed = (key: string) => !before.membership.isGroup(Number(key.split(' ')[0]) as never);
      expect(told.filter(isListed).sort(), `seed ${seed}`).toEqual(
        [...expected.keys()].filter(isListed).sort(),
      );
      found += expected.size;
    }
    expect(found).toBeGreaterThan(20);
  });

  it('trimming keeps every record, check, guardrail, view and job working, and gives nobody anything', () => {
    let [taken, narrowed] = [0, 0];
    for (const [seed, scenario] of SCENARIOS) {
      const dice = new Dice(seed);
      const editor = new Editor(scenario);
      const plain = new Engine(editor.scenario.fork());
      const isData = ({ action }: Omit<Question, 'who'>) =>
        ['select', 'insert', 'read-volume'].includes(action);
      const denies = (question: Question) => plain.verdict(question) === 'deny' || dice.chance(0.8);
      for (const { question } of randomUsage(dice, plain, denies, isData).recorded.slice(0, 12))
        editor.create('check', ACCOUNT, '', { question, result: plain.verdict(question) });
      const [who, schema] = [
        dice.pick(plain.scenario.ofType('user')),
        dice.pick(plain.scenario.ofType('schema', 'metastore')),
      ];
      editor.create('guardrail', ACCOUNT, 'Reads', {
        who: [who.name],
        always: ['select'],
        object: [reference(plain.scenario, schema)],
      });
      const before = new Engine(editor.scenario);
      const { usage, recorded } = randomUsage(dice, before, denies, isData);
      const { edits, cuts, notes } = finished(trim(before, usage));
      expect(notes.join(), `seed ${seed}`).not.toMatch(/^Nothing is trimmed/);
      const committed = commit(before.scenario, edits);
      if (!committed.ok) throw new Error(committed.problems[0].message);
      const after = new Engine(committed.scenario);

      for (const { question } of recorded.filter(({ isDenied }) => !isDenied))
        expect(after.verdict(question), `seed ${seed}`).toBe(before.verdict(question));
      for (const check of before.scenario.ofType('check'))
        expect(runCheck(after, check).passed).toBe(runCheck(before, check).passed);
      const breaches = (engine: Engine) =>
        finished(judgeGuardrails(engine))
          .flatMap((each) => [...breachRows(each)].map((row) => JSON.stringify(row)))
          .sort();
      expect(breaches(after), `seed ${seed}`).toEqual(breaches(before));
      for (const entity of before.scenario.all())
        for (const { truths } of workloadsOf(before, entity, usingActions(entity)))
          expect(truths(after), `seed ${seed}`).toEqual(truths(before));
      const [was, is] = [everyAnswer(before), everyAnswer(after)];
      expect(
        [...is].filter(([key, result]) => rank(result) > rank(was.get(key))),
        `seed ${seed}`,
      ).toEqual([]);
      expect(
        [...was].filter(
          ([key, result]) =>
            / (execute|drop|transfer-ownership|create-table) /.test(key) && is.get(key) !== result,
        ),
        `seed ${seed}`,
      ).toEqual([]);
      taken += cuts.length;
      narrowed += cuts.filter(({ narrowedTo }) => narrowedTo.length > 0).length;
    }
    expect(taken).toBeGreaterThan(50);
    expect(narrowed).toBeGreaterThan(0);
  });
});
