import { expect, test } from 'vitest';
import { newlyBroken } from '../../src/analysis/breaks/newly-broken';
import { align } from '../../src/analysis/diff/align';
import { diff } from '../../src/analysis/diff/diff';
import { offboard } from '../../src/analysis/offboarding/offboard';
import { takeAwayAdvice } from '../../src/analysis/proposals/advice';
import { Engine } from '../../src/engine/engine';
import { finished } from '../../src/model/work';
import { scenarioFrom } from '../support/scenarios';
import { ask, estate } from './advice-support';

const UNTOLD = 'and the scenario does not say all that it needs.';

test.each([
  ['Job j', '{ type: job, name: j, runAs: etl, creator: olga, unknown: [tasks] }'],
  ['Job j', '{ type: job, name: j, runAs: etl, creator: olga }'],
  ['App a', '{ type: app, name: a, runAs: etl, unknown: [reads] }'],
  ['App a', '{ type: app, name: a, runAs: etl }'],
])('a take-away names %s, whose needs are not known: %s', (name, object) => {
  const engine = estate({ objects: [object] });
  const [first] = finished(takeAwayAdvice(engine, ask(engine, 'etl', 'select', 'table:c.s.t'))).proposals;
  expect(first.breaks.items).toEqual([
    `${name} may stop working: it uses the rights of etl, who loses access, ${UNTOLD}`,
  ]);
});

test('a job that says what it needs is not named for another loss', () => {
  const engine = estate({
    securables: ['{ type: table, name: c.s.u, owner: owners, grants: { etl: [SELECT] } }'],
    objects: ['{ type: job, name: j, runAs: etl, creator: olga, reads: ["table:c.s.u"] }'],
  });
  const [first] = finished(takeAwayAdvice(engine, ask(engine, 'etl', 'select', 'table:c.s.t'))).proposals;
  expect(first.breaks.items).toEqual([]);
});

const GUESSED = `
principals:
  - { type: user, name: olga }
  - { type: servicePrincipal, name: etl }
  - { type: group, name: temps, unknown: [members] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: c, owner: olga, bindings: { prod: read-write, dev: read-write }, grants: { etl: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: c.s, owner: olga }
      - { type: table, name: c.s.own, owner: olga, grants: { etl: [SELECT] } }
      - { type: table, name: c.s.theirs, owner: olga, grants: { temps: [SELECT] } }
      - { type: table, name: c.s.open, owner: olga, unknown: [grants] }
      - { type: schema, name: c.all, owner: olga, grants: { etl: [SELECT, MODIFY] } }
      - { type: table, name: c.all.twice, owner: olga, grants: { etl: [select] } }
      - { type: catalog, name: d, owner: olga, unknown: [grants] }
      - { type: schema, name: d.s, owner: olga, grants: { etl: [USE SCHEMA] } }
      - { type: table, name: d.s.far, owner: olga, grants: { etl: SELECT } }
workspaces:
  - { name: dev, metastore: west, members: [etl] }
  - name: prod
    metastore: west
    members: [etl, olga]
    objects: [{ type: job, name: j, runAs: etl, creator: olga, NEEDS }]`;
const [UNKNOWN, OWN] = ['unknown: [tasks]', [', grants: { etl: [SELECT] }', '']];

test.each([
  ['a loss of its own', UNKNOWN, OWN, true],
  ['a grant of its own that may never have worked', UNKNOWN, [', grants: { etl: SELECT }', ''], true],
  ['a grant that it holds twice', UNKNOWN, [', grants: { etl: [select] }', ''], false],
  ['a loss in another workspace', UNKNOWN, [', dev: read-write', ''], false],
  ['a loss of a group that it is not known to be in', UNKNOWN, [', grants: { temps: [SELECT] }', ''], false],
  [
    'that loss, if it reads the table',
    'reads: ["table:c.s.theirs"]',
    [', grants: { temps: [SELECT] }', ''],
    true,
  ],
  ['a loss beside its needs, all of which are listed', 'reads: ["table:c.s.open"]', OWN, false],
  [
    'a grant on one of those needs',
    'reads: ["table:c.s.open", "table:d.s.far"]',
    [', grants: { etl: SELECT }', ''],
    true,
  ],
])('a job whose answer is unknown, after %s', (_, needs, [from, to], mayBreak) => {
  const text = GUESSED.replace('NEEDS', needs);
  const before = new Engine(scenarioFrom(text));
  const after = new Engine(align(before.scenario, scenarioFrom(text.replace(from, to))));
  const difference = diff(before, after);
  expect(after.scenario.changedSince(before.scenario)).not.toEqual([]);
  expect(finished(newlyBroken(before, after, difference))).toHaveLength(Number(mayBreak));
});

test('offboarding names the jobs with unknown needs that lose a view, or get another identity', () => {
  const engine = estate({
    securables: [
      '{ type: catalog, name: d, owner: owners, grants: { account users: [USE CATALOG, USE SCHEMA, SELECT] } }',
      '{ type: schema, name: d.s, owner: owners }',
      '{ type: table, name: d.s.t, owner: owners }',
      '{ type: view, name: d.s.v, owner: ben, reads: ["table:d.s.t"] }',
    ],
    objects: [
      '{ type: job, name: theirs, runAs: etl, creator: olga }',
      '{ type: job, name: his, runAs: ben, creator: olga }',
    ],
  });
  const [, ben, olga] = engine.scenario.idsOf('user');
  const { breaks, remaining } = finished(offboard(engine, ben, olga));
  expect(breaks.map(({ text }) => text())).toContain(
    `Job theirs may stop working: it uses the rights of etl, who loses access, ${UNTOLD}`,
  );
  expect(remaining.map(({ text }) => text())).toEqual([
    `Job his may stop working: it now uses the rights of olga, ${UNTOLD}`,
  ]);
});

test('what a broken mask already fails for some is named when it stops for the others too', () => {
  const engine = estate({
    account: '{ governedTags: { pii: {} } }',
    securables: [
      '{ type: function, name: c.s.hide, owner: walt, reads: ["table:c.s.t"] }',
      `{ type: table, name: c.s.u, owner: owners, grants: { ana: [SELECT] }, columns: { ssn: { tags: { pii: "" } } },
         policies: [{ name: p, kind: columnMask, to: [etl], columns: "has_tag('pii')", function: c.s.hide }] }`,
    ],
    objects: [
      '{ type: warehouse, name: wh, creator: ben }',
      '{ type: genieSpace, name: /ask, creator: ben, warehouse: wh, reads: ["table:c.s.u"], acl: { ana: CAN RUN } }',
    ],
  });
  expect(engine.verdict(ask(engine, 'ana', 'run-end-to-end', 'genieSpace:/ask'))).toBe('allow');
  const { breaks, remaining } = finished(offboard(engine, engine.scenario.idsOf('user')[1]));
  expect(breaks.map(({ text }) => text())).toEqual(['Genie space /ask fails: ben is deactivated.']);
  expect(remaining).toEqual([]);
});

test('an agent that fails already is named when it can no longer be deployed either', () => {
  const engine = estate({
    objects: ['{ type: servingEndpoint, name: agent, creator: ben, reads: ["table:c.s.t"] }'],
  });
  const { breaks } = finished(offboard(engine, engine.scenario.idsOf('user')[1]));
  expect(breaks.map(({ text }) => text())).toEqual([
    'Serving endpoint agent cannot be deployed: ben is deactivated.',
  ]);
});

test.each([
  ['etl', []],
  ['olga', [expect.stringMatching(/^Job j may stop working/)]],
])('revoking a grant beside the ownership of %s, where answers are unknown', (owner, expected) => {
  const [before, after] = ['etl: [SELECT]', ''].map((grants) =>
    estate({
      securables: [
        '{ type: catalog, name: d, unknown: [bindings], grants: { etl: [USE CATALOG, USE SCHEMA] } }',
        '{ type: schema, name: d.s }',
        `{ type: table, name: d.s.t, owner: ${owner}, grants: { ${grants} } }`,
      ],
      objects: ['{ type: job, name: j, runAs: etl, creator: olga }'],
    }),
  );
  const later = new Engine(align(before.scenario, after.scenario));
  expect(finished(newlyBroken(before, later, diff(before, later))).map(({ text }) => text)).toEqual(expected);
});

test('a revoke that may matter counts after many that cannot', () => {
  const [before, after] = ['etl: [SELECT]', ''].map((grants) =>
    estate({
      securables: [
        ...['shut', 'open'].flatMap((name) => [
          `{ type: catalog, name: ${name}, unknown: [${name === 'open' ? 'grants' : ''}] }`,
          `{ type: schema, name: ${name}.s, grants: { etl: [USE SCHEMA] } }`,
        ]),
        ...Array.from({ length: 12 }, (_, n) => `{ type: table, name: shut.s.t${n}, grants: { ${grants} } }`),
        `{ type: table, name: open.s.t, grants: { ${grants} } }`,
      ],
      objects: ['{ type: job, name: j, runAs: etl, creator: olga }'],
    }),
  );
  const later = new Engine(align(before.scenario, after.scenario));
  expect(finished(newlyBroken(before, later, diff(before, later)))).toHaveLength(1);
});

test.each([
  'type: dashboard, name: /it, publisher: etl, unknown: [embedCredentials]',
  'type: query, name: /it, creator: etl, unknown: [sharing]',
])('a take-away names what may use the rights that it takes: %s', (keys) => {
  const engine = estate({ objects: [`{ ${keys}, reads: ["table:c.s.t"] }`] });
  const [first] = finished(takeAwayAdvice(engine, ask(engine, 'etl', 'select', 'table:c.s.t'))).proposals;
  expect(first.breaks.items).toEqual([expect.stringMatching(/\/it may stop working/)]);
});
