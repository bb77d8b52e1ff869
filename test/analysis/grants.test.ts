import readXlsxFile from 'read-excel-file/universal';
import { expect, test } from 'vitest';
import { AccessList, type ListText } from '../../src/analysis/access/list';
import { grantReport } from '../../src/analysis/grants/report';
import { Tracer } from '../../src/analysis/grants/trace';
import { Engine } from '../../src/engine/engine';
import { grantPage } from '../../src/formats/reports/grant-page';
import { grantWorkbook } from '../../src/formats/reports/grant-sheet';
import { reportFileName } from '../../src/formats/reports/grant-table';
import type { ActionName } from '../../src/model/action-names';
import { Editor } from '../../src/model/editor';
import { ACCOUNT, type Id } from '../../src/model/entity';
import { finished } from '../../src/model/work';
import { actionKind } from '../../src/rules/actions';
import { NO, YES } from '../../src/rules/requirement';
import { everyAnswer } from '../support/brute-force';
import { FAILING_JOB } from '../support/failing-job';
import { randomScenario, seeds } from '../support/random-scenario';
import { scenarioFrom } from '../support/scenarios';

const WHOLE: ListText = { view: 'grid', question: {} };

function reportOn(text: string, list = WHOLE, earlier?: string) {
  const since = earlier === undefined ? undefined : { scenario: scenarioFrom(earlier), name: 'May' };
  return finished(grantReport(new AccessList(new Engine(scenarioFrom(text)), list), since));
}

const lines = (...args: Parameters<typeof reportOn>) =>
  reportOn(...args).rows.map(({ holder, grant, on, reaches }) => `${holder}: ${grant} on ${on}: ${reaches}`);

test.each(seeds(5))(
  'the grants account for every allowed answer, and reach nothing else (seed %i)',
  (seed) => {
    const engine = new Engine(randomScenario(seed));
    const { scenario, membership } = engine;
    const list = new AccessList(engine, WHOLE);
    const tracer = new Tracer(list.survey);
    finished(tracer.trace(finished(list.objects())));
    const holders = new Map<string, Id[]>();
    for (const { holder, sure } of tracer.ledger.grants.values())
      for (const [kind, batches] of sure)
        for (const id of [...batches].flat())
          holders.set(`${kind} ${id}`, [...(holders.get(`${kind} ${id}`) ?? []), holder]);
    const everyone = scenario.ofType('user', 'servicePrincipal', 'group', 'localGroup').map(({ id }) => id);
    const allowed = new Map<string, Set<Id>>();
    for (const [key, result] of everyAnswer(engine, everyone)) {
      const [who, action, object] = key.split(' ') as [string, ActionName, string];
      const at = `${actionKind(scenario.get(+object as Id).type, action)} ${object}`;
      if (result === 'allow') allowed.set(at, (allowed.get(at) ?? new Set<Id>()).add(+who as Id));
    }
    const isIn = (who: Id, holder: Id) =>
      who > 0 || holder > 0 ? (who === holder ? YES : NO) : membership.isIn(who, holder);
    const unexplained = [...allowed].flatMap(([at, some]) =>
      [...some]
        .filter((who) => !holders.get(at)?.some((holder) => isIn(who, holder) === YES))
        .map((who) => `${who} ${at}`),
    );
    const unfounded = [...holders].flatMap(([at, some]) =>
      some
        .filter((holder) => ![...(allowed.get(at) ?? [])].some((who) => isIn(who, holder) === YES))
        .map((holder) => `${holder} ${at}`),
    );
    expect(allowed.size).toBeGreaterThan(0);
    expect({ unexplained, unfounded }).toEqual({ unexplained: [], unfounded: [] });
  },
);

const squads = Array.from({ length: 40 }, (_, at) => at);
/** Enough groups that objects with different owners are answered together. */
const CROWDED = JSON.stringify({
  grantlab: 1,
  principals: [
    ...squads.map((at) => ({ type: 'user', name: `u${at}` })),
    ...squads.map((at) => ({ type: 'group', name: `g${at}`, members: [`u${at}`] })),
    { type: 'group', name: 'staff', members: ['g0', 'g1', 'g2', 'g3'] },
  ],
  metastores: [
    {
      name: 'm',
      objects: [
        { type: 'catalog', name: 'c', grants: { staff: ['USE CATALOG', 'USE SCHEMA'] } },
        { type: 'schema', name: 'c.s', grants: { g3: ['MODIFY'] } },
        ...squads.map((at) => ({ type: 'table', name: `c.s.t${at}`, owner: at < 30 ? 'u1' : 'u9' })),
        ...['u2', 'u3', 'u8'].map((who) => ({
          type: 'table',
          name: `c.s.${who}`,
          grants: { [who]: ['SELECT'] },
        })),
      ],
    },
  ],
});

test('each owner and grantee keeps its own objects, and a grant that needs another counts where that is', () => {
  expect(lines(CROWDED, { view: 'who', question: { action: 'select' } })).toEqual([
    'u1: Owner on 30 tables: read on 30 tables',
    'u2: SELECT on table c.s.u2: read on 1 table',
    'u3: SELECT on table c.s.u3: read on 1 table',
  ]);
  expect(lines(CROWDED, { view: 'what', names: ['u3'], question: { action: 'insert' } })).toEqual([
    'g3: MODIFY on schema c.s: write on 1 table',
  ]);
});

test('a list comes down to its grants, without the usage that they need', () => {
  const { title, rows } = reportOn(FAILING_JOB, { view: 'who', question: { action: 'read' }, tag: 'pii' });
  expect(title).toBe('Who can read data tagged pii');
  expect(rows.map(({ holder }) => holder)).toEqual(['analysts', 'etl', 'olga']);
  expect(rows[0]).toMatchObject({
    members: ['=1+1', 'ana'],
    grant: 'SELECT',
    on: 'schema sales.core',
    kinds: ['read'],
    reaches: 'read on 1 table and 1 view',
    tagged: 'pii (2 objects)',
    owner: 'olga',
  });
});

test('people who have no part in a list add no rows to it, however many and unlike they are', () => {
  const others = Array.from({ length: 40 }, (_, n) => `  - { type: group, name: team${n} }\n`).join('');
  const list: ListText = { view: 'who', question: { action: 'read' }, tag: 'pii' };
  expect(lines(FAILING_JOB.replace('metastores:', `${others}metastores:`), list)).toEqual(
    lines(FAILING_JOB, list),
  );
});

test.each<ListText>([WHOLE, { view: 'what', names: ['ana'], question: {} }])(
  'a grant inside a folder opens that folder, and not one that is like it ($view)',
  (list) => {
    const estate = `
    principals: [{ type: user, name: ana }, { type: group, name: team, members: [ana] }]
    workspaces:
      - name: prod
        members: [team]
        objects:
          - { type: notebook, name: /a/one, acl: { team: CAN VIEW } }
          - { type: notebook, name: /b/two, acl: { team: CAN VIEW } }`;
    expect(lines(estate, list).filter((line) => line.startsWith('team'))).toEqual([
      'team: CAN VIEW on notebook /a/one: run on 1 notebook; see on 2 folders',
      'team: CAN VIEW on notebook /b/two: run on 1 notebook; see on 2 folders',
    ]);
  },
);

test('each of one’s groups keeps its own grants, though they give the same', () => {
  const estate = `
    principals:
      - { type: user, name: ana }
      - { type: group, name: one, members: [ana] }
      - { type: group, name: two, members: [ana] }
      - { type: group, name: maybe, unknown: [members] }
      - { type: group, name: perhaps, unknown: [members] }
    metastores:
      - name: west
        objects:
          - { type: catalog, name: c, grants: { ana: [USE CATALOG, USE SCHEMA] } }
          - { type: schema, name: c.s }
          - { type: table, name: c.s.a, grants: { one: [SELECT] } }
          - { type: table, name: c.s.b, grants: { two: [SELECT] } }
          - { type: table, name: c.s.c, grants: { maybe: [SELECT] } }
          - { type: table, name: c.s.d, grants: { perhaps: [SELECT] } }`;
  expect(lines(estate, { view: 'what', names: ['ana'], question: { action: 'select' } })).toEqual([
    'maybe: SELECT on table c.s.c: perhaps read on 1 table',
    'one: SELECT on table c.s.a: read on 1 table',
    'perhaps: SELECT on table c.s.d: perhaps read on 1 table',
    'two: SELECT on table c.s.b: read on 1 table',
  ]);
});

test('someone who was deleted uses no grant, even one to all', () => {
  const scenario = scenarioFrom(`
    principals: [{ type: user, name: ana }, { type: user, name: ben }]
    metastores: [{ name: west, objects: [{ type: catalog, name: c, grants: { account users: [BROWSE] } }] }]`);
  const editor = new Editor(scenario);
  editor.remove(scenario.child(ACCOUNT, 'user', 'ana').id);
  const { rows } = finished(grantReport(new AccessList(new Engine(editor.scenario), WHOLE)));
  expect(rows).toMatchObject([{ holder: 'account users', users: ['ben'] }]);
});

test('the whole estate also has the grants that give nothing', () => {
  expect(lines(FAILING_JOB)).toContain('analysts: SELECT on table sales.vault.margins: ');
});

test('what is not known is said, and never read as none', () => {
  const partial = FAILING_JOB.replace('sales.core.totals, owner: olga', '$&, unknown: [grants]').replace(
    'members: [ana]',
    '$&, unknown: [members]',
  );
  const { doubts, rows } = reportOn(partial);
  expect(doubts.join()).toMatch(/Rows may be missing.*grants on table sales\.core\.totals/);
  expect(rows.find(({ holder }) => holder === 'analysts')?.hasUnknownMembers).toBe(true);
});

test.each([
  [
    'etl: [USE SCHEMA, SELECT]',
    'etl: [USE SCHEMA, SELECT, MODIFY]',
    /^etl Added MODIFY\. Before, it gave read on/m,
  ],
  ['members: [ana]', 'members: [ben]', /^contractors Joined: ben\. Left: ana$/m],
  [', grants: { ana: [SELECT] }', '', /^ana Removed$/],
  ['sales.core.totals, owner: olga', '$&, grants: { ben: [SELECT] }', /^ben New$/],
  ['[analysts, ben, olga, etl]', '[analysts, ben, olga]', /^etl No longer works for etl/m],
  ['sales.core.totals', 'sales.core.sums', /^analysts Reaches other objects$/m],
  ['name: The nightly job', 'name: Another', /^$/],
])('what changed: %s to %s', (from, to, expected) => {
  const { rows } = reportOn(FAILING_JOB.replaceAll(from, to), WHOLE, FAILING_JOB);
  expect(rows.flatMap(({ holder, change }) => (change ? `${holder} ${change}` : [])).join('\n')).toMatch(
    expected,
  );
});

test('names stay text in the page and the workbook', async () => {
  const report = {
    ...reportOn(FAILING_JOB.replaceAll('etl', 'etl<img/src=x>').replace('The nightly job', '../a</title>')),
    day: '2027-03-01',
  };
  expect([...grantPage(report)].join('')).not.toMatch(/<img|a<\/title>|<script|https?:/);
  expect(reportFileName(report, 'html')).toBe('a-title_access_2027-03-01.html');
  const [grants, members] = await readXlsxFile(await grantWorkbook(report));
  expect(grants.data).toHaveLength(report.rows.length + 1);
  expect(members.data).toContainEqual(['analysts', '=1+1']);
});

test('the right to read is not credited with the writing or managing that also needs it', () => {
  expect(
    lines(`grantlab: 1
principals: [{ type: user, name: ana }, { type: group, name: readers, members: [ana] }]
metastores:
  - name: m
    objects:
      - { type: catalog, name: c, grants: { ana: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: c.s }
      - { type: table, name: c.s.t, grants: { readers: [SELECT], ana: [MANAGE] } }
      - { type: volume, name: c.s.v, grants: { readers: [READ VOLUME], ana: [WRITE VOLUME] } }`).filter(
      (line) => line.startsWith('readers'),
    ),
  ).toEqual([
    'readers: SELECT on table c.s.t: read on 1 table',
    'readers: READ VOLUME on volume c.s.v: read on 1 volume',
  ]);
});
