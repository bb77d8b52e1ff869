import { expect, test } from 'vitest';
import type { Scenario } from '../../src/model/scenario';
import { importTexts, itemsOf, notesOf } from './support';

const model = (name: string, config: object, more: object = {}): [string, object] => [
  `model.shop.${name}`,
  {
    resource_type: 'model',
    database: 'Live',
    schema: 'gold',
    name,
    alias: name,
    config: { materialized: 'table', ...config },
    ...more,
  },
];
const manifest = (...nodes: [string, object][]): object => ({
  metadata: {
    dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json',
    adapter_type: 'databricks',
  },
  nodes: Object.fromEntries(nodes),
  sources: {
    'source.shop.raw.orders': {
      resource_type: 'source',
      database: 'live',
      schema: 'raw',
      name: 'orders',
      identifier: 'orders_v2',
    },
  },
});

test('a view reads its parents through ephemeral models, and what its SQL names', async () => {
  const view = (raw_code: string): object =>
    manifest(
      model(
        'stage',
        { materialized: 'ephemeral' },
        {
          depends_on: { nodes: ['source.shop.raw.orders'] },
          raw_code: "select * from {{ source('raw', 'orders') }}",
        },
      ),
      model('report', { materialized: 'view' }, { depends_on: { nodes: ['model.shop.stage'] }, raw_code }),
    );
  const sql =
    "{{ config(materialized='view') }} select * from {{ ref('stage') }} s join hr.people.pay p on true";
  const items = itemsOf((await importTexts({ m: view(sql) })).scenario);
  expect(items['live.gold.stage']).toBeUndefined();
  expect(items['live.gold.report']).toMatchObject({
    type: 'view',
    reads: ['table:live.raw.orders_v2', 'table:hr.people.pay'],
  });
  expect(items['live.gold.report']?.unknown).not.toContain('reads');
  const withMacro = itemsOf((await importTexts({ m: view(`${sql} {{ more() }}`) })).scenario);
  expect(withMacro['live.gold.report']?.unknown).toContain('reads');
});

test.each([
  [{}, { by_hand: ['MODIFY'] }],
  [{ select: [] }, undefined],
  [{ select: ['bi', 'ann@example.com'] }, { bi: ['SELECT'], 'ann@example.com': ['SELECT'] }],
  [{ select: 'bi' }, { bi: ['SELECT'] }],
])('grants of %j leave %j', async (grants, left) => {
  const { scenario: base } = await importTexts({
    s: 'CREATE TABLE live.gold.t (x INT); GRANT MODIFY ON live.gold.t TO by_hand',
  });
  const { scenario } = await importTexts({ m: manifest(model('t', { grants })) }, {}, { base });
  expect(itemsOf(scenario)['live.gold.t']?.grants).toEqual(left);
  expect(itemsOf(scenario)['live.gold']?.grants).toBeUndefined();
});

test('a plain hook is read, and one with Jinja leaves the grants unknown', async () => {
  const hooked = (name: string, sql: string): [string, object] =>
    model(name, { grants: { select: [] }, 'post-hook': [{ sql }] });
  const imported = await importTexts({
    m: manifest(hooked('a', 'grant modify on {{ this }} to `etl`'), hooked('b', '{{ open_up(this) }}')),
  });
  const items = itemsOf(imported.scenario);
  expect(items['live.gold.a']?.grants).toEqual({ etl: ['MODIFY'] });
  expect(['a', 'b'].map((name) => String(items[`live.gold.${name}`]?.unknown).includes('grants'))).toEqual([
    false,
    true,
  ]);
  expect(notesOf(imported, 'skipped')).toContain('Jinja');
});

test.each([
  ["alter table {{ this }} alter {{ c }} set tags ('pii')", 'columns'],
  ['alter table {{ this }} add column {{ c }} int mask hide', 'columns'],
  ['create or replace table {{ this }} with row filter {{ f }} on (a) as select 1', 'rowFilter'],
])('the hook %j leaves %s unknown', async (sql, key) => {
  const { scenario } = await importTexts(
    { m: manifest(model('t', { 'post-hook': [{ sql }] })) },
    {},
    { base: (await importTexts({ s: 'CREATE TABLE live.gold.t (x INT)' })).scenario },
  );
  expect(itemsOf(scenario)['live.gold.t']?.unknown).toContain(key);
});

test('whoever runs dbt owns what it builds', async () => {
  const { scenario } = await importTexts({ m: manifest(model('sales', {})) }, { 'run-by': 'ci@x.io' });
  expect(itemsOf(scenario)['live.gold.sales']).toMatchObject({ owner: 'ci@x.io' });
});

const macro = (name: string, macro_sql: string, package_name = 'shop'): object => ({
  macros: { [`macro.${package_name}.${name}`]: { name, package_name, macro_sql } },
});
const operation = (when: string, raw_code: string, macros: string[] = []): [string, object] => [
  `operation.shop.${when}`,
  { resource_type: 'operation', tags: [when], raw_code, depends_on: { macros } },
];
const FOR_BI = { grants: { select: ['bi'] } };
const built = async (document: object, base?: Scenario) =>
  itemsOf((await importTexts({ m: document }, {}, { base })).scenario)['live.gold.t'];

test.each([
  [{}, undefined],
  [{ view_update_via_alter: true }, { by_hand: ['SELECT'] }],
])('a view set to %j keeps %j', async (config, left) => {
  const { scenario } = await importTexts({
    s: 'CREATE VIEW live.gold.t AS SELECT 1; GRANT SELECT ON live.gold.t TO by_hand',
  });
  const view = model('t', { materialized: 'view', grants: {}, ...config }, { raw_code: 'select 1' });
  expect((await built(manifest(view), scenario))?.grants).toEqual(left);
});

test.each([
  ['pre-hook', 'grant select on {{ this }} to early', { bi: ['SELECT'] }],
  ['pre-hook', 'drop table if exists {{ this }}', { bi: ['SELECT'] }],
  ['post-hook', '-- why\ngrant select on {{ this }} to `a--b`', { bi: ['SELECT'], 'a--b': ['SELECT'] }],
])('the %s %j leaves %j', async (key, sql, left) => {
  expect((await built(manifest(model('t', { ...FOR_BI, [key]: [{ sql }] }))))?.grants).toEqual(left);
});

test('a run starts before its tables are built', async () => {
  const start = operation('on-run-start', 'drop table if exists live.gold.t');
  expect((await built(manifest(model('t', FOR_BI), start)))?.grants).toEqual({ bi: ['SELECT'] });
});

const AT_END = operation('on-run-end', '{{ finish(results) }}', ['macro.shop.finish']);
const GRANTING = "'grant select on ' ~ name ~ ' to others'";

test.each<[string, boolean, object, object?, object?, ...[string, object][]]>([
  ['its own apply_grants', true, macro('apply_grants', '')],
  ['its own statement', true, macro('databricks__get_grant_sql', '')],
  ["dbt's statement", false, macro('spark__get_grant_sql', '', 'dbt_spark')],
  ['a materialization that does not grant', true, macro('materialization_table_databricks', '')],
  [
    'one that does',
    false,
    macro('materialization_odd_default', 'do apply_grants()'),
    { materialized: 'odd' },
  ],
  ['an end that grants', true, macro('finish', `run_query(${GRANTING})`), {}, {}, AT_END],
  ['an end that logs', false, macro('finish', "run_query('insert into log values (1)')"), {}, {}, AT_END],
  ['Python that grants', true, {}, {}, { raw_code: `session.sql(${GRANTING})` }],
  [
    'a column called grant',
    false,
    {},
    {},
    { raw_code: 'select grant from a join b on x is distinct from y' },
  ],
  ['a hook that does not parse', true, {}, { 'post-hook': [{ sql: 'grant select on {{ this }} to a b c' }] }],
])('with %s, it is %s that grants are unknown', async (_, isUnknown, macros, config, more, ...nodes) => {
  const table = await built({ ...manifest(model('t', { ...FOR_BI, ...config }, more), ...nodes), ...macros });
  expect(String(table?.unknown).includes('grants')).toBe(isUnknown);
});

test('a filter that is not read stays unknown where the rest is treated as complete', async () => {
  const document = {
    ...manifest(
      model('t', { row_filter: { function: 'f' } }),
      model(
        'u',
        { 'post-hook': [{ sql: '{{ lock(this) }}' }] },
        { depends_on: { macros: ['macro.shop.lock'] } },
      ),
    ),
    ...macro('lock', 'alter table {{ t }} set row filter f on (x)'),
  };
  const items = itemsOf((await importTexts({ m: document }, {}, { complete: true })).scenario);
  for (const name of ['t', 'u']) expect(items[`live.gold.${name}`]?.unknown).toContain('rowFilter');
});

test('a location keeps the case of the alias', async () => {
  const table = model('T', { location_root: 's3://lake/Gold/' });
  expect((await built(manifest(table)))?.path).toBe('s3://lake/Gold/T');
});

test('a function is not passed over in silence', async () => {
  const document = {
    ...manifest(model('t', {})),
    functions: { f: { database: 'live', schema: 'gold', name: 'twice' } },
  };
  expect(notesOf(await importTexts({ m: document }), 'skipped')).toContain('twice');
});

test("a project's logs and packages are not its code", async () => {
  const imported = await importTexts({
    'p/dbt_project.yml': 'name: shop',
    'p/dbt_packages/kit/docs/manifest.json': manifest(model('of_kit', {})),
    'p/dbt_internal_packages/core/dbt_project.yml': 'name: dbt',
    'p/logs/query_log.sql': 'grant select on live.gold.t to long_ago;',
    'p/target/dbt_cloud_defer/manifest.json': manifest(model('deferred', {})),
    'p/target/manifest.json': manifest(model('t', FOR_BI)),
  });
  expect(itemsOf(imported.scenario)['live.gold.t']?.grants).toEqual({ bi: ['SELECT'] });
  expect(notesOf(imported, 'skipped')).toBe('');
});

test.each([
  [{ 'p/models/t.sql': 'select\r\n  1\r\n' }, ''],
  [{ 'p/models/t.sql': 'select 2' }, 'does not match models/t.sql'],
  [{ 'p/models/u.sql': 'select 1' }, 'does not match models/u.sql'],
])('of a manifest beside %j it says "%s"', async (files, note) => {
  const node = model('t', {}, { original_file_path: 'models\\t.sql', raw_code: 'select 1' });
  const project = { 'p/dbt_project.yml': 'name: shop', 'p/target/manifest.json': manifest(node), ...files };
  expect(/does not match \S+sql/.exec(notesOf(await importTexts(project), 'skipped'))?.[0] ?? '').toBe(note);
});

test('code that a manifest leaves out is not taken for a comment', async () => {
  const view = (checksum: string): object =>
    manifest(model('t', { materialized: 'view' }, { raw_code: '--placeholder--', checksum: { checksum } }));
  const [one, other] = [await built(view('a1')), await built(view('b2'))];
  expect(one?.unknown).toContain('reads');
  expect(one?.definition).not.toEqual(other?.definition);
  const imported = await importTexts({
    m: manifest(model('t', {}), operation('on-run-end', '--placeholder--')),
  });
  expect(notesOf(imported, 'skipped')).toContain('may change access');
});
