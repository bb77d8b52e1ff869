import { expect, test } from 'vitest';
import { AccessList } from '../../src/analysis/access/list';
import { tableOf } from '../../src/analysis/access/table';
import { accessTo } from '../../src/analysis/access/who-can';
import { idleRevokes } from '../../src/analysis/breaks/idle-revokes';
import { roleCells } from '../../src/analysis/design/matrix';
import { align } from '../../src/analysis/diff/align';
import { diff, isEmptyDiff } from '../../src/analysis/diff/diff';
import { sharesCaveats } from '../../src/analysis/diff/unlisted-shares';
import { findAll } from '../../src/analysis/findings/find-all';
import { listDoubts } from '../../src/analysis/grants/report';
import { EstateMap } from '../../src/analysis/map/estate-map';
import { MAP_KINDS } from '../../src/analysis/map/kinds';
import { trim } from '../../src/analysis/usage/trim/trim';
import { Engine } from '../../src/engine/engine';
import type { EntityType } from '../../src/model/entity';
import { finished } from '../../src/model/work';
import { judged } from '../support/guardrails';
import { hiding } from '../support/hiding';
import { scenarioFrom } from '../support/scenarios';
import { usageFrom } from '../usage/support';
import { ask, estate } from './advice-support';

/** An estate as it is, and with one place not listed in full. */
function both(engine: Engine, type: EntityType) {
  const scenario = engine.scenario.fork();
  scenario.put(hiding(scenario.ofType(type)[0], ['objects']));
  return [engine, new Engine(scenario)];
}

const HIVE = `    hive: [{ type: schema, name: hive_metastore.old }, { type: table, name: hive_metastore.old.t }]`;

test.each([
  ['', 'unknown'],
  [', object: "schema:hive_metastore.old"', 'unknown'],
  [', object: "table:hive_metastore.*"', 'unknown'],
  [', object: "workspace:prod"', 'unknown'],
  [', object: "table:hive_metastore.old.t"', 'holds'],
  [', object: "catalog:c"', 'holds'],
  [', object: "table:c.*"', 'holds'],
  [', object: "catalog:*c"', 'holds'],
  [', object: "catalog:*"', 'unknown'],
])('a guardrail%s beside a Hive metastore that is listed in part: %s', (object, status) => {
  const engine = estate({
    workspace: HIVE,
    more: `guardrails: [{ name: g, who: ben, never: select${object} }]`,
  });
  expect(both(engine, 'hiveCatalog').map(({ scenario }) => judged(scenario)[0].status)).toEqual([
    'holds',
    status,
  ]);
});

test.each([
  ['ben: [USE SCHEMA]', ''],
  ['analysts: [USE SCHEMA], ana: [USE SCHEMA]', 'ana: [USE SCHEMA]'],
])('a revoke from {%s} to {%s} is idle only where every object is listed', (was, is) => {
  const [given, taken] = [was, is].map((grants) =>
    both(estate({ securables: [`{ type: schema, name: c.u, grants: { ${grants} } }`] }), 'metastore'),
  );
  const idle = given.map(
    (before, at) =>
      finished(idleRevokes(before, new Engine(align(before.scenario, taken[at].scenario)))).length,
  );
  expect(idle).toEqual([1, 0]);
});

test.each([
  ['metastore', 'grants: { ana: [USE SHARE] }', ''],
  ['workspace', '', 'rootAcls: { job: { ana: CAN VIEW } }'],
] as const)('a right on a whole %s is a difference where objects are not listed', (type, west, prod) => {
  const [before, after] = [
    ['', prod.replace('ana: CAN VIEW', '')],
    [west, prod],
  ].map(([metastore, workspace]) => {
    const scenario = scenarioFrom(`principals: [{ type: user, name: ana }]
metastores: [{ name: west, ${metastore} }]
workspaces: [{ name: prod, metastore: west, members: [ana], ${workspace} }]`);
    return both(new Engine(scenario), type)[1];
  });
  const { otherChanges } = diff(before, new Engine(align(before.scenario, after.scenario)));
  expect(otherChanges[0]?.text).toMatch(/^ana now has/);
});

test.each([
  ['workspace', { objects: ['{ type: folder, name: /Team, acl: { guest: CAN RUN } }'] }],
  ['metastore', { securables: ['{ type: catalog, name: d, grants: { guest: [USE CATALOG] } }'] }],
] as const)('an outsider’s right is not dormant where a %s may hold a dashboard or view', (type, more) => {
  const engine = estate({ principals: ['{ type: user, name: guest }'], ...more });
  const counts = both(engine, type).map((each) => finished(findAll(each)).get('dormant')?.length ?? 0);
  expect(counts).toEqual([1, 0]);
});

test('the map and a trim say that objects are not listed', () => {
  const usage = usageFrom('etl,select,table,c.s.t,prod,allowed,1,2026-12-01,,');
  const told = both(estate(), 'metastore').map((engine) =>
    [
      finished(new EstateMap(engine).picture({ opened: {}, pinned: [], kinds: MAP_KINDS })),
      finished(trim(engine, usage)),
    ].map(({ notes }) => notes.join().includes('does not list every object in metastore west')),
  );
  expect(told).toEqual([
    [false, false],
    [true, true],
  ]);
});

test.each([
  ['never: read, object: "table:c.s.t"', 'metastore', 'holds', 'unknown'],
  ['never: read, object: "catalog:c"', 'workspace', 'holds', 'unknown'],
  ['never: read, object: "table:c.s.t"', 'hiveCatalog', 'holds', 'holds'],
  ['never: read, object: "table:hive_metastore.old.t"', 'hiveCatalog', 'holds', 'unknown'],
  ['never: select, object: "table:c.s.t"', 'metastore', 'holds', 'holds'],
  ['always: read, object: "table:c.s.t"', 'workspace', 'broken', 'unknown'],
  ['always: select, object: "table:c.s.t"', 'metastore', 'broken', 'broken'],
  ['always: select, object: "schema:c.empty"', 'metastore', 'broken', 'unknown'],
] as const)('{ %s } with a %s listed in full and in part: %s and %s', (rule, type, ...expected) => {
  const engine = estate({
    principals: ['{ type: user, name: guest }'],
    securables: ['{ type: schema, name: c.empty }'],
    workspace: HIVE,
    more: `guardrails: [{ name: g, who: guest, ${rule} }]`,
  });
  expect(both(engine, type).map(({ scenario }) => judged(scenario)[0].status)).toEqual(expected);
});

test.each([
  ['read', [false, true]],
  ['select', [false, false]],
])('a list of who can %s a table says whether unlisted objects may add to it', (action, expected) => {
  const lists = both(estate(), 'workspace').map(
    (engine) => new AccessList(engine, { view: 'who', question: { action, object: 'table:c.s.t' } }),
  );
  const captionOf = ({ survey, engine }: AccessList) =>
    accessTo(survey, engine.scenario.ofType('table')[0], '', 1, {}).caption;
  expect(lists.map((list) => listDoubts(list).length > 0)).toEqual(expected);
  expect(lists.map((list) => captionOf(list).includes('not listed'))).toEqual(expected);
});

test('a table of what someone can do names the unlisted objects among its gaps', () => {
  const gaps = both(estate(), 'metastore').map((engine) => {
    const { survey, named } = new AccessList(engine, { view: 'what', question: {}, names: ['ben'] });
    const { gaps } = finished(tableOf(survey, named, { keep: 'reached', limit: 5, ungroupedUpTo: 5 }));
    return gaps.map(({ key }) => key);
  });
  expect(gaps).toEqual([[], ['objects']]);
});

test.each([
  ['{ type: schema, name: c.u, grants: { ana: [USE SCHEMA, MODIFY] } }', [1, 0]],
  ['{ type: catalog, name: d, grants: { ana: [USE CATALOG, SELECT] } }, { type: schema, name: d.s }', [1, 0]],
  ['{ type: schema, name: c.u, grants: { ana: [SELECT] } }', [1, 1]],
])('an unlisted object may give what a grant on its container lacks: %s', (securable, expected) => {
  const counts = both(estate({ securables: [securable] }), 'metastore').map(
    (each) => finished(findAll(each)).get('dormant')?.length ?? 0,
  );
  expect(counts).toEqual(expected);
});

test.each([
  ['', 'unknown'],
  [', workspace: prod', 'holds'],
])('a guardrail on a job%s, which may have a namesake elsewhere: %s', (more, status) => {
  const { scenario } = estate({
    objects: ['{ type: job, name: nightly }'],
    workspace: '  - { name: dev, unknown: [objects] }',
    more: `guardrails: [{ name: g, who: ben, never: run, object: "job:nightly"${more} }]`,
  });
  expect(judged(scenario)[0].status).toBe(status);
});

test('a cell of the role matrix is about the listed objects', () => {
  const said = both(estate(), 'metastore').map((engine) => {
    const [rows, columns] = [engine.scenario.ofType('user').slice(0, 1), engine.scenario.ofType('schema')];
    return finished(roleCells(engine, rows, columns))[0][0]
      .why.join()
      .includes('not listed');
  });
  expect(said).toEqual([false, true]);
});

const sharing = (key = 'never') =>
  estate({
    securables: [
      '{ type: recipient, name: acme }',
      '{ type: table, name: c.s.u, owner: ana }',
      '{ type: catalog, name: bare, grants: { ben: [USE SCHEMA] } }',
    ],
    more: `guardrails: [{ name: g, who: "recipient:acme", ${key}: select, object: "table:c.s.t" }]`,
  });

test.each([
  ['recipient:acme', 'select', 'table:c.s.t', 'deny'],
  ['ana', 'drop', 'table:c.s.u', 'allow'],
])('whether %s can %s %s assumes that no share is unlisted', (who, action, object, verdict) => {
  const answers = both(sharing(), 'metastore').map((engine) =>
    engine.explain(ask(engine, who, action, object)),
  );
  expect(answers.map((each) => [each.result, each.assumptions.length])).toEqual([
    [verdict, 0],
    [verdict, 1],
  ]);
});

test.each([
  ['never', 'holds'],
  ['always', 'broken'],
])('a guardrail that a recipient can %s select does not assume so', (key, status) => {
  expect(both(sharing(key), 'metastore').map(({ scenario }) => judged(scenario)[0].status)).toEqual([
    status,
    'unknown',
  ]);
});

test('a list of who can select says that recipients may be missing', () => {
  const question = { action: 'select', object: 'table:c.s.t' };
  const doubts = both(sharing(), 'metastore').map((engine) =>
    listDoubts(new AccessList(engine, { view: 'who', question })),
  );
  expect(doubts).toEqual([[], [expect.stringContaining('Others may read this')]]);
});

test('a revoke of usage from a catalog with no listed schema is a difference', () => {
  const [, before] = both(sharing(), 'metastore');
  const after = before.scenario.fork();
  after.put({ ...after.ofType('catalog')[1], grants: undefined });
  expect(diff(before, new Engine(after)).otherChanges[0]?.text).toBe(
    'ben no longer has USE SCHEMA on catalog bare.',
  );
});

test.each([
  ['select', 'table:maps.eu.roads', 0],
  ['mount-share', 'provider:atlas', 0],
  ['read-files', 'path:/Volumes/maps/eu/files/a', 1],
])('to %s on %s is not denied for want of an object that may be unlisted', (action, object, partial) => {
  const verdictWith = (unknown: string) => {
    const marks = [0, 1].map((at) => (at === partial ? unknown : ''));
    const engine = new Engine(
      scenarioFrom(`principals: [{ type: user, name: ana }]
metastores:
  - { name: east, ${marks[0]} }
  - { name: west, admin: ana, objects: [
      { type: provider, name: atlas, owner: ana, metastore: east },
      { type: catalog, name: maps, owner: ana, provider: atlas, share: roads },
      { type: schema, name: maps.eu, owner: ana },
      { type: table, name: maps.eu.roads, owner: ana }], ${marks[1]} }
workspaces: [{ name: prod, metastore: west, members: [ana] }]`),
    );
    return engine.verdict(ask(engine, 'ana', action, object));
  };
  expect(['', 'unknown: [objects]'].map(verdictWith)).toEqual(['deny', 'unknown']);
});

test.each(['', ', { type: user, name: guest, active: false }'])(
  'someone who leaves with no listed access is a difference where objects are not listed: %#',
  (guest) => {
    const [before, after] = [', { type: user, name: guest }', guest].map((more) =>
      scenarioFrom(`principals: [{ type: user, name: ana }${more}]
metastores: [{ name: west, unknown: [objects] }]`),
    );
    expect(isEmptyDiff(diff(new Engine(before), new Engine(align(before, after))))).toBe(false);
  },
);

const SHARING = (assets: string, recipients: string) => ({
  securables: [
    '{ type: recipient, name: acme }',
    `{ type: share, name: out, owner: etl, assets: [${assets}], recipients: [${recipients}] }`,
  ],
});
const TABLE = '"table:c.s.t"';

test.each([
  [SHARING(TABLE, 'acme'), SHARING(TABLE, ''), /^recipient acme loses read/, 'gives it anyway'],
  [SHARING(TABLE, ''), SHARING(TABLE, 'acme'), /^recipient acme gains read/, 'gives it anyway'],
  [SHARING(TABLE, ''), SHARING('', ''), /^olga gains drop/, 'blocks the drop'],
  [SHARING('', ''), SHARING(TABLE, ''), /^olga loses drop/, 'blocks the drop'],
  [{}, { securables: ['{ type: table, name: c.s.u, owner: ana }'] }, /^ana gains manage/, undefined],
])('a line says that it rests on the listed shares: %#', (was, is, start, proviso) => {
  const [before, after] = [was, is].map((additions) => both(estate(additions), 'metastore'));
  const told = before.map((engine, at) => {
    const later = align(engine.scenario, after[at].scenario);
    const { lines } = diff(engine, new Engine(later));
    const { summary } = lines.find((line) => start.test(line.summary));
    return [
      summary.split(', unless an unlisted share ')[1],
      sharesCaveats([engine.scenario, later], lines).length,
    ];
  });
  expect(told).toEqual([
    [undefined, 0],
    [proviso, 1],
  ]);
});

test('a recipient that goes is a difference where it may have an unlisted share', () => {
  const [given, taken] = [{ securables: ['{ type: recipient, name: acme }'] }, {}].map((additions) =>
    both(estate(additions), 'metastore'),
  );
  const told = given.map(
    (before, at) =>
      diff(before, new Engine(align(before.scenario, taken[at].scenario))).otherChanges[0]?.text,
  );
  expect(told).toEqual([undefined, 'Recipient acme goes, with whatever an unlisted share gives it.']);
});

const policy = (when: string) =>
  `policies: [{ name: p, kind: rowFilter, function: c.s.f, to: [ana], when: "has_tag('${when}')" }]`;
const filtering = (keys: string) => ({
  securables: ['{ type: function, name: c.s.f }', `{ type: schema, name: c.u, ${keys} }`],
});
const robot = (usedBy: string) => ({
  principals: [`{ type: servicePrincipal, name: ci, usedBy: [${usedBy}] }`],
});

test.each([
  ['who may use a service principal', 'workspace', robot(''), robot('ana')],
  ['a policy’s condition', 'metastore', filtering(policy('pii')), filtering(policy('pci'))],
  [
    'a tag that a policy may test',
    'metastore',
    filtering('unknown: [policies]'),
    filtering('unknown: [policies], tags: { pii: x }'),
  ],
  [
    'a tag that a policy tests',
    'metastore',
    filtering(policy('pii')),
    filtering(`${policy('pii')}, tags: { pii: x }`),
  ],
] as const)('%s is a difference where a %s may hold what it acts on', (_, type, was, is) => {
  const [given, changed] = [was, is].map((additions) => both(estate(additions), type));
  const areSame = given.map((before, at) =>
    isEmptyDiff(diff(before, new Engine(align(before.scenario, changed[at].scenario)))),
  );
  expect(areSame).toEqual([true, false]);
});
