import { expect, test } from 'vitest';
import { findChain } from '../../src/analysis/escalation/find-chain';
import { Engine } from '../../src/engine/engine';
import { finished } from '../../src/model/work';
import { randomSecrets, unassumed, without } from '../support/hiding';
import { Dice, randomScenario, seeds } from '../support/random-scenario';
import { ask, estate } from './advice-support';

function chainOf(engine, who, object = 'table:c.s.t') {
  const { chain, cutShort } = finished(findChain(engine, ask(engine, who, 'select', object)));
  expect(cutShort).toBe(false);
  return chain?.links.map(({ by, text }) => `${by.name}: ${text}`);
}

const job = (runAs, acl = `{ ${runAs}: CAN VIEW, ben: CAN EDIT }`, via = '') => [
  `{ type: notebook, name: /code, acl: ${acl} }`,
  `{ type: job, name: nightly, creator: walt, runAs: ${runAs}, tasks: [{ run: "notebook:/code"${via} }] }`,
];

test('someone without any control has no way', () => {
  expect(chainOf(estate(), 'ben')).toBeUndefined();
});

test('MANAGE lets its holder grant, and one grant of ALL PRIVILEGES is shorter than three', () => {
  const engine = estate({
    securables: [
      '{ type: table, name: c.s.u, grants: { ana: [MANAGE] } }',
      '{ type: catalog, name: d, grants: { ben: [MANAGE] } }',
      '{ type: schema, name: d.s }',
      '{ type: table, name: d.s.t }',
    ],
  });
  expect(chainOf(engine, 'ana', 'table:c.s.u')).toEqual(['ana: Grant SELECT on table c.s.u to ana']);
  expect(chainOf(engine, 'ben', 'table:d.s.t')).toEqual(['ben: Grant ALL PRIVILEGES on catalog d to ben']);
});

test('an owner who cannot reach the table cannot grant on it', () => {
  expect(
    chainOf(estate({ securables: ['{ type: table, name: c.s.u, owner: ben }'] }), 'ben', 'table:c.s.u'),
  ).toBeUndefined();
});

test('an account admin gets there through a group', () => {
  expect(chainOf(estate({ account: '{ admins: [ben] }' }), 'ben')).toEqual(['ben: Add ben to group owners']);
});

test('a workspace admin runs a job as another user, unless admins are restricted', () => {
  expect(chainOf(estate(), 'walt')).toEqual(['walt: Create a job in workspace prod that runs as olga']);
  expect(chainOf(estate({ workspace: '    restrictAdmins: true' }), 'walt')).toBeUndefined();
});

test('the user of a service principal runs a job as it, if it is in the workspace', () => {
  const withBot = (members) =>
    estate({
      principals: ['{ type: servicePrincipal, name: bot, usedBy: [ben] }'],
      securables: [
        '{ type: catalog, name: d, grants: { bot: [ALL PRIVILEGES] } }',
        '{ type: schema, name: d.s }',
        '{ type: table, name: d.s.t }',
      ],
      members,
    });
  expect(chainOf(withBot(['bot']), 'ben', 'table:d.s.t')).toEqual([
    'ben: Create a job in workspace prod that runs as bot',
  ]);
  expect(chainOf(withBot([]), 'ben', 'table:d.s.t')).toBeUndefined();
});

test("editing a job's code borrows its identity, if the job can start", () => {
  expect(chainOf(estate({ objects: job('etl') }), 'ben')).toEqual([
    'ben: Edit notebook /code, which job nightly runs as etl, and wait for its next run',
  ]);
  expect(chainOf(estate({ objects: job('etl', '{ etl: CAN VIEW, ben: CAN RUN }') }), 'ben')).toBeUndefined();
  const stuck = ['{ type: cluster, name: big }', ...job('etl', undefined, ', via: "cluster:big"')];
  expect(chainOf(estate({ objects: stuck }), 'ben')).toBeUndefined();
});

test('a job that cannot start is mended first, or passed over for another', () => {
  expect(chainOf(estate({ objects: job('etl', '{ ben: CAN MANAGE }') }), 'ben')).toEqual([
    'ben: Give etl CAN VIEW on notebook /code',
    'ben: Edit notebook /code, which job nightly runs as etl, and wait for its next run',
  ]);
  const other = job('etl').map((each) => each.replaceAll('/code', '/other').replace('nightly', 'weekly'));
  expect(chainOf(estate({ objects: [...job('etl', '{ ben: CAN EDIT }'), ...other] }), 'ben')).toEqual([
    'ben: Edit notebook /other, which job weekly runs as etl, and wait for its next run',
  ]);
});

test('code that is rewritten needs nothing that it needed before, known or not', () => {
  const [code, nightly] = job('etl');
  const objects = [code.replace('acl:', 'unknown: [reads, writes], acl:'), nightly];
  expect(chainOf(estate({ objects }), 'ben')).toEqual([expect.stringMatching(/^ben: Edit notebook/)]);
});

test.each([
  ['whom it runs as', 'unknown: [runAs], tasks: [{ run: "notebook:/code" }]', 'CAN EDIT', true],
  ['whom it runs as', 'unknown: [runAs], tasks: [{ run: "notebook:/code" }]', 'CAN VIEW', undefined],
  ['either', 'unknown: [runAs, tasks]', 'CAN VIEW', true],
  ['what it runs', 'runAs: etl, unknown: [tasks]', 'CAN VIEW', true],
  ['what it runs', 'runAs: ana, unknown: [tasks]', 'CAN VIEW', undefined],
  [
    'whether it starts',
    'runAs: etl, tasks: [{ run: "notebook:/code", via: "cluster:big" }]',
    'CAN EDIT',
    true,
  ],
])('a job may hide a way where %s is not known: %s, with %s on its code', (_, keys, level, metUnknown) => {
  const engine = estate({
    objects: [
      ...(keys.includes('cluster:big')
        ? ['{ type: cluster, name: big, unknown: [mode], acl: { etl: CAN ATTACH TO } }']
        : []),
      `{ type: notebook, name: /code, acl: { etl: CAN VIEW, ben: ${level} } }`,
      `{ type: job, name: nightly, creator: walt, ${keys} }`,
    ],
  });
  const found = finished(findChain(engine, ask(engine, 'ben', 'select', 'table:c.s.t')));
  expect([found.chain, found.metUnknown || undefined]).toEqual([undefined, metUnknown]);
});

const usableBy = (who: string, catalog: string, view: string) => [
  `{ type: catalog, name: d, grants: { ${who}: [USE CATALOG, USE SCHEMA] }, ${catalog} }`,
  '{ type: schema, name: d.s }',
  `{ type: view, name: d.s.v, ${view} }`,
];

test.each([
  [
    'the borrowed identity may read it',
    { objects: job('etl'), securables: usableBy('etl', 'unknown: [bindings]', 'owner: etl') },
  ],
  [
    'the asker may deploy to an app that can grant',
    {
      objects: ['{ type: app, name: a, runAs: etl, unknown: [creator] }'],
      securables: usableBy('etl', '', 'grants: { etl: [MANAGE] }'),
    },
  ],
  [
    'the asker may use a service principal that can grant',
    {
      principals: ['{ type: servicePrincipal, name: bot, unknown: [usedBy] }'],
      members: ['bot'],
      securables: usableBy('bot', '', 'grants: { bot: [MANAGE] }'),
    },
  ],
  [
    'the workspace may have jobs that are not listed',
    { workspace: '    unknown: [objects]', securables: usableBy('etl', '', 'owner: etl') },
  ],
  [
    "the asker's own grant leaves the answer open",
    { securables: usableBy('ben', '', 'owner: etl, grants: { ben: [MANAGE] }, unknown: [reads]') },
  ],
])('no way is found, with a doubt, where %s', (_, additions) => {
  const engine = estate(additions);
  const question = ask(engine, 'ben', 'select', 'view:d.s.v');
  expect([engine.verdict(question), finished(findChain(engine, question))]).toEqual([
    'deny',
    { cutShort: false, metUnknown: true },
  ]);
});

test('with facts hidden, a way is still found or doubted', () => {
  let count = 0;
  for (const seed of seeds(12)) {
    const [full, dice] = [randomScenario(seed, { unknowns: false }), new Dice(seed)];
    const engine = new Engine(full);
    for (const who of full.idsOf('user')) {
      const [object, workspace] = [dice.pick(full.idsOf('table')), dice.pick(full.idsOf('workspace'))];
      const question = { who, action: 'select', object, workspace } as const;
      if (!finished(findChain(engine, question)).chain) continue;
      const partial = new Engine(without(full, unassumed(full, randomSecrets(dice, full))));
      if (partial.verdict(question) !== 'deny') continue;
      const { chain, cutShort, metUnknown } = finished(findChain(partial, question));
      expect(!!chain || cutShort || metUnknown, `${seed} ${who}`).toBe(true);
      count++;
    }
  }
  expect(count).toBeGreaterThan(3);
});

test('a borrowed identity grants in its turn', () => {
  const engine = estate({
    objects: job('etl'),
    securables: ['{ type: table, name: c.s.u, grants: { etl: [MANAGE] } }'],
  });
  expect(chainOf(engine, 'ben', 'table:c.s.u')).toEqual([
    expect.stringMatching(/^ben: Edit notebook/),
    'etl: Grant SELECT on table c.s.u to etl',
  ]);
});
