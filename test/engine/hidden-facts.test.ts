import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { questionText } from '../../src/model/question-text';
import { Scenario } from '../../src/model/scenario';
import { validate } from '../../src/model/validation';
import { ask, estate } from '../analysis/advice-support';
import { hidableKeys, hiding, UNSEEN_FAILURES } from '../support/hiding';
import { Dice, randomQuestion, randomScenario, seeds } from '../support/random-scenario';
import { CASE_FILES, scenarioFrom } from '../support/scenarios';

/** Hides each kind of fact in turn, everywhere at once, and lists the certain answers that turn into their opposite. */
function flips(scenario: Scenario, questions) {
  const engine = new Engine(scenario);
  const verdicts = questions.map((question) => engine.verdict(question));
  const factsOf = (entity) => hidableKeys(entity).filter((key) => entity[key] !== undefined);
  const kinds = new Set(scenario.all().flatMap((each) => factsOf(each).map((key) => `${each.type} ${key}`)));
  return [...kinds].flatMap((kind) => {
    const hidden = Scenario.of(
      scenario.all().map((each) =>
        hiding(
          each,
          factsOf(each).filter((key) => `${each.type} ${key}` === kind),
        ),
      ),
    );
    if (validate(hidden).length > 0) return [];
    const blind = new Engine(hidden);
    const isExcused = (question) =>
      engine.verdict(question) === 'deny' &&
      UNSEEN_FAILURES.test(kind) &&
      /conflict|function|filter|mask|not governed/.test(engine.explain(question).summary);
    return questions
      .filter((question, at) =>
        ['allow deny', 'deny allow'].includes(`${verdicts[at]} ${blind.verdict(question)}`),
      )
      .filter((question) => !isExcused(question))
      .map((question) => ({ kind, ...questionText(scenario, question) }));
  });
}

test('hiding a fact of any kind never flips the answer to a case', () => {
  const found = CASE_FILES.flatMap(({ text }) => {
    const scenario = scenarioFrom(text);
    return flips(
      scenario,
      scenario.ofType('check').flatMap(({ question }) => question ?? []),
    );
  });
  expect(found).toEqual([]);
});

test.each(seeds(3))('nor one to a random question, seed %i', (seed) => {
  const [scenario, dice] = [randomScenario(seed, { unknowns: false }), new Dice(seed)];
  expect(
    flips(
      scenario,
      Array.from({ length: 150 }, () => randomQuestion(dice, scenario)),
    ),
  ).toEqual([]);
});

test.each([
  ['run-end-to-end', 'app', 'runAs: sp, unknown: [calls]', 'ana'],
  ['run-end-to-end', 'app', 'acl: { account users: CAN USE }, unknown: [asUser]', 'out'],
  ['view-logs', 'pipeline', 'unknown: [reads]', 'ana'],
  ['view-logs', 'pipeline', 'unknown: [notebooks]', 'ana'],
])('to %s on %s with %s hangs on work that may be none', (action, type, keys, who) => {
  const acl = keys.includes('acl') ? '' : `acl: { ana: ${type === 'app' ? 'CAN USE' : 'CAN VIEW'} },`;
  const scenario = scenarioFrom(`principals:
  [{ type: user, name: ana }, { type: user, name: out }, { type: servicePrincipal, name: sp }]
metastores: [{ name: west }]
workspaces:
  - { name: w, metastore: west, members: [ana], objects: [{ type: ${type}, name: it, ${acl} ${keys} }] }`);
  const id = (name) => scenario.all().find((each) => each.name === name).id;
  expect(new Engine(scenario).verdict({ who: id(who), action, object: id('it') })).toBe('unknown');
});

const GONE = '{ type: user, name: gone, active: false }';
const OPEN = 'grants: { ana: [ALL PRIVILEGES] }';
const filter = (name: string, keys: string) => `{ name: ${name}, kind: rowFilter, to: [ana], ${keys} }`;

test.each([
  ['select', 'view', 'unknown: [reads]'],
  ['execute', 'function', 'unknown: [reads]'],
  ['execute', 'procedure', 'security: definer, unknown: [writes]'],
  ['select', 'table', `policies: [${filter('p', 'function: c.s.f')}, ${filter('q', 'unknown: [function]')}]`],
  ['select', 'table', `policies: [${['p', 'q'].map((name) => filter(name, 'unknown: [function]'))}]`],
])('to %s a %s whose owner has left is open with %s', (action, type, keys) => {
  const engine = estate({
    principals: [GONE],
    securables: [
      '{ type: function, name: c.s.f }',
      `{ type: ${type}, name: c.s.it, owner: gone, ${OPEN}, ${keys} }`,
    ],
  });
  expect(engine.verdict(ask(engine, 'ana', action, `${type}:c.s.it`))).toBe('unknown');
});

test('so is a dashboard that may need no publisher, and an app that a root ACL may open to the account', () => {
  const engine = estate({
    principals: [GONE, '{ type: user, name: guest }'],
    objects: [
      '{ type: dashboard, name: /d, publisher: gone, acl: { ana: CAN RUN }, unknown: [reads] }',
      '{ type: app, name: a }',
    ],
    workspace: '    unknown: [rootAcls]',
  });
  expect([
    engine.verdict(ask(engine, 'ana', 'run-end-to-end', 'dashboard:/d')),
    engine.verdict(ask(engine, 'guest', 'use', 'app:a')),
  ]).toEqual(['unknown', 'unknown']);
});

test.each([
  ['reads: []', 'allow'],
  ['unknown: [writes]', 'unknown'],
  ['reads: ["table:c.s.t"]', 'deny'],
])('the logs of a pipeline whose notebook has %s: %s', (keys, result) => {
  const engine = estate({
    objects: [
      `{ type: notebook, name: /n, ${keys} }`,
      '{ type: pipeline, name: p, creator: olga, notebooks: ["notebook:/n"], acl: { ana: CAN VIEW } }',
    ],
  });
  expect(engine.verdict(ask(engine, 'ana', 'view-logs', 'pipeline:p'))).toBe(result);
});

test('from a workspace whose metastore is not known, a namesake must be chosen', () => {
  const text = { who: 'ana', action: 'create-schema', object: 'catalog:c', workspace: 'w' };
  const engine = new Engine(
    scenarioFrom(`principals: [{ type: user, name: ana }]
metastores:
  - { name: east, objects: [{ type: catalog, name: c }] }
  - { name: west, objects: [{ type: catalog, name: c, owner: ana }] }
workspaces: [{ name: w, members: [ana], unknown: [metastore] }]
expect: [${JSON.stringify({ ...text, result: 'deny' })}]`),
  );
  expect(() => engine.resolve(text)).toThrow('is in several metastores');
  const verdictIn = (metastore: string) => engine.verdict(engine.resolve({ ...text, metastore }));
  expect([verdictIn('east'), verdictIn('west')]).toEqual(['deny', 'unknown']);
  const [{ question }] = engine.scenario.ofType('check');
  expect(questionText(engine.scenario, question).metastore).toBe('east');
});
