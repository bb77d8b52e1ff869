import { describe, expect, it } from 'vitest';
import { newlyBroken } from '../../src/analysis/breaks/newly-broken';
import { diff } from '../../src/analysis/diff/diff';
import { usedLosses } from '../../src/analysis/usage/losses';
import { replayUsage, strayLines } from '../../src/analysis/usage/replay';
import { cutLines } from '../../src/analysis/usage/trim/cuts';
import { trim } from '../../src/analysis/usage/trim/trim';
import { align } from '../../src/analysis/diff/align';
import { Engine } from '../../src/engine/engine';
import { scenarioToData } from '../../src/formats/scenario/to-data';
import { Editor } from '../../src/model/editor';
import { ACCOUNT } from '../../src/model/entity';
import { finished } from '../../src/model/work';
import { importTexts } from '../import/support';
import { scenarioFrom } from '../support/scenarios';
import estate from './estate.yaml?raw';
import { usageFrom } from './support';
import clean from './usage.csv?raw';

const ROWS = clean.trim().split('\n').slice(1);
const row = (who: string, action: string, object: string, outcome = 'allowed', day = '2026-12-31') =>
  `${who},${action},${object.replace(':', ',')},prod,${outcome},1,${day}`;

function trimmed(text: string, ...more: string[]) {
  const scenario = scenarioFrom(text);
  const { cuts, leftAlone } = finished(trim(new Engine(scenario), usageFrom(...ROWS, ...more)));
  return { lines: cutLines(scenario, cuts).map((line) => line.text), leftAlone: leftAlone.join(' ') };
}

const NARROWED =
  'SELECT on schema sales.core for analysts: needed only on table sales.core.orders and view sales.core.margins';
const [BENS_GATE, BENS_MODIFY, OLGAS_NOTES] = [
  'USE SCHEMA on schema sales.tools for ben',
  'MODIFY on table sales.core.orders for ben',
  'SELECT on table sales.core.notes for olga',
];

it.each([
  ['a whole import made since', [{ asOf: '2027-01-05', facts: '' }], 0],
  ['an older import', [{ asOf: '2026-12-01', facts: '' }], 1],
  ['an import that is only part of it', [{ facts: '' }, { asOf: '2027-01-05', facts: '' }], 1],
])('a table that is missing from %s is taken for dropped only if it must be', (_, imports, count) => {
  const editor = new Editor(scenarioFrom(estate));
  const before = editor.scenario.fork();
  before.put({ ...before.account, imports });
  editor.take(before.ofType('schema')[0].id, 'grants', before.child(ACCOUNT, 'group', 'analysts').id);
  const usage = usageFrom(row('ben', 'select', 'table:sales.core.scratch'));
  expect(finished(usedLosses(new Engine(before), new Engine(editor.scenario), usage)).doubts).toHaveLength(
    count,
  );
});

describe('trimming', () => {
  it('takes what is unused, and leaves a view’s owner, EXECUTE with its gate, unlogged volumes and a silent region', () => {
    const { lines, leftAlone } = trimmed(estate);
    expect(lines).toEqual([NARROWED, BENS_GATE, BENS_MODIFY, OLGAS_NOTES]);
    expect(leftAlone).toContain('workspace berlin, where nothing was recorded');
  });

  it.each([
    ['a table that the scenario lacks', row('ben', 'select', 'table:sales.core.new'), NARROWED],
    ['a stranger, who may be in the group', row('zoe', 'select', 'table:sales.core.notes'), NARROWED],
    [
      'a workspace that the scenario lacks',
      'olga,select,table,sales.core.notes,42,allowed,1,2026-12-31',
      OLGAS_NOTES,
    ],
  ])('keeps what may serve %s', (_, stray, kept) => {
    expect(trimmed(estate, stray).lines).toEqual(trimmed(estate).lines.filter((line) => line !== kept));
  });

  it('keeps the way in to what someone manages', () => {
    expect(trimmed(estate.replace('ben: [USE SCHEMA]', 'ben: [USE SCHEMA, MANAGE]')).lines).not.toContain(
      BENS_GATE,
    );
  });

  it('keeps what may serve someone whom the logs call otherwise', () => {
    expect(trimmed(estate, row('olga@x.io', 'select', 'table:sales.core.notes')).lines).not.toContain(
      OLGAS_NOTES,
    );
  });

  it('keeps what checks and guardrails need, the latter as broad as it is', () => {
    const promises = `
expect: [{ who: ben, action: insert, object: "table:sales.core.orders", workspace: prod, result: allow }]
guardrails: [{ name: Analysts read core, who: analysts, always: select, object: "schema:sales.core" }]`;
    expect(trimmed(estate + promises).lines).toEqual([BENS_GATE, OLGAS_NOTES]);
  });

  it('keeps all that a view’s owner holds while its sources are not known', () => {
    const { lines, leftAlone } = trimmed(
      estate.replace('owner: olga, reads', 'owner: olga, unknown: [reads], reads'),
    );
    expect(lines).not.toContain(OLGAS_NOTES);
    expect(leftAlone).toContain('view sales.core.margins');
  });

  it('takes only the unused parts of ALL PRIVILEGES', () => {
    const scenario = scenarioFrom(estate.replace('ben: [MODIFY]', 'ana: [ALL PRIVILEGES]'));
    const after = finished(trim(new Engine(scenario), usageFrom(...ROWS))).scenario;
    const [ana, orders] = [after.ofType('user')[0], after.ofType('table')[0]];
    expect(orders.grants!.find(({ to }) => to === ana.id)!.rights.toSorted()).toEqual([
      'APPLY TAG',
      'SELECT',
    ]);
  });
});

describe('replay', () => {
  const replayed = (text: string, ...rows: string[]) =>
    finished(replayUsage(new Engine(scenarioFrom(text)), usageFrom(...rows)));

  it('tells a change from a missing fact, and counts what it cannot place as unknown', () => {
    const replay = replayed(
      estate,
      ...ROWS,
      row('ben', 'insert', 'table:sales.core.notes'),
      row('zoe', 'select', 'table:sales.core.orders'),
      row('ana', 'fly', 'table:sales.core.orders'),
    );
    expect(replay).toMatchObject({ agree: 4, disagree: 2, unknown: 2 });
    expect(replay.disagreements.map(({ rule, cause }) => [rule.id, cause]).sort()).toEqual([
      ['uc.action.insert', 'missing'],
      ['uc.action.select', 'changed'],
    ]);
    expect(strayLines(replay.records)).toEqual([
      'There is no principal "zoe". (1 row)',
      expect.stringContaining('"fly" is not an action'),
    ]);
  });

  it('says where the other reading of a disputed rule fits better', () => {
    const denial = row('ben', 'insert', 'table:sales.core.orders', 'denied');
    const narrow = estate.replace('ben: [MODIFY]', 'ben: [INSERT], ana: [INSERT]');
    const { disagreements, readings } = replayed(narrow, denial);
    expect(disagreements).toMatchObject([{ cause: 'disputed', rule: { id: 'uc.open.previews' } }]);
    expect(readings[0].text).toContain('fits the records better');
    expect(replayed(narrow, denial, row('ana', 'insert', 'table:sales.core.orders')).readings).toMatchObject([
      { mends: 1, spoils: 1 },
    ]);
  });
});

describe('lineage', () => {
  it('gives a job at least what it was seen to write, so that a revoke breaks it, and keeps no usage', async () => {
    const { scenario } = await importTexts({ 'estate.yaml': estate, 'usage.csv': clean });
    const data = JSON.stringify(scenarioToData(scenario));
    expect(data).toContain('"writes":["table:sales.core.orders"]');
    expect(scenario.ofType('job')[0].unknown).toEqual(['writes']);
    expect(data).not.toMatch(/1250|2026-12/);

    const [before, after] = [
      scenario,
      align(scenario, scenarioFrom(data.replace('"etl":["SELECT","MODIFY"]', '"etl":["SELECT"]'))),
    ].map((each) => new Engine(each));
    expect(finished(newlyBroken(before, after, diff(before, after)))).toMatchObject([
      { text: expect.stringMatching(/^Job nightly breaks.*MODIFY/) },
    ]);
  });
});

it('a lost path counts as a used loss, though no line of a difference lists it', () => {
  const lake = (grants: string) =>
    scenarioFrom(
      estate.replace(
        '    objects:\n',
        `    objects:\n      - { type: storageCredential, name: role }\n      - { type: externalLocation, name: lake, path: "s3://lake", credential: role, grants: { ${grants} } }\n`,
      ),
    );
  const before = lake('ana: [READ FILES]');
  const { losses } = finished(
    usedLosses(
      new Engine(before),
      new Engine(align(before, lake(''))),
      usageFrom('ana,read-files,path,s3://lake/in/a.csv,prod,allowed,4,2026-12-01'),
    ),
  );
  expect(losses).toMatchObject([{ question: { object: 's3://lake/in/a.csv' }, count: 4, isCertain: true }]);
});

it('keeps the grants on every namesake that a workspace of unknown metastore may have used', () => {
  const objects = `[{ type: catalog, name: c }, { type: schema, name: c.s },
      { type: table, name: c.s.t, grants: { ana: [SELECT] } }]`;
  const scenario = scenarioFrom(`principals: [{ type: user, name: ana }]
metastores:
  - { name: east, objects: ${objects} }
  - { name: west, objects: ${objects} }
workspaces: [{ name: prod, members: [ana], unknown: [metastore] }]`);
  expect(finished(trim(new Engine(scenario), usageFrom(row('ana', 'select', 'table:c.s.t')))).cuts).toEqual(
    [],
  );
});

it.each([
  ['assets: ["table:c.s.u"]', 1],
  ['assets: ["table:c.s.u"], unknown: [recipients]', 0],
  ['unknown: [assets]', 0],
])('the owner of a share with %s loses %i grants', (share, count) => {
  const scenario = scenarioFrom(`principals: [{ type: user, name: ana }, { type: user, name: olga }]
metastores:
  - name: west
    objects: [{ type: catalog, name: c }, { type: schema, name: c.s }, { type: table, name: c.s.t },
      { type: table, name: c.s.u, grants: { olga: [SELECT] } }, { type: share, name: out, owner: olga, ${share} }]
workspaces: [{ name: prod, metastore: west, members: [ana, olga] }]`);
  const { cuts } = finished(trim(new Engine(scenario), usageFrom(row('ana', 'select', 'table:c.s.t'))));
  expect(cuts).toHaveLength(count);
});
