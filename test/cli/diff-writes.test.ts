import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { run as diff } from '../../src/cli/diff';
import { runCommand } from './support';

const top = mkdtempSync(join(tmpdir(), 'grantlab-writes-'));
afterAll(() => rmSync(top, { recursive: true }));

function folder(files: Record<string, string>): string {
  const path = mkdtempSync(join(top, 'side-'));
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), text);
  }
  return path;
}

/** `«a|b»` is `a` in the first version and `b` in the second. */
function compared(files: Record<string, string>, ...options: string[]) {
  const sides = ['$1', '$2'].map((side) =>
    folder(
      Object.fromEntries(
        Object.entries(files).map(([name, text]) => [name, text.replace(/«(.*?)\|(.*?)»/gs, side)]),
      ),
    ),
  );
  return runCommand(diff, [...sides, ...options]);
}

const GRANT = 'GRANT SELECT ON TABLE c.s.pub TO `account users`';
const inSql = (sql: string) => ({ 'a.sql': `USE CATALOG c; USE SCHEMA s; ${sql};\n${GRANT};` });
const inPython = (code: string) => ({
  'a.py': `# Databricks notebook source\nspark.sql("${GRANT}")\n${code}\n`,
});
const inScala = (code: string) => ({ ...inSql(''), 'a.scala': code });
const inJupyter = (source: string) => ({
  'a.ipynb': JSON.stringify({
    nbformat: 4,
    cells: [{ cell_type: 'code', source: [source], outputs: ['«1|2»'] }],
  }),
});
const SQL_CELL = '\n# COMMAND ----------\n# MAGIC %sql\n# MAGIC ';
const [CLAUSES, WHERE_TO, WHERE_FROM] = ['other clauses of c.s.', 'where that goes', 'where that comes from'];
const ROWS = 'rows';

/** Other rows in c.s.pub are a difference that passes the gate. All else fails it, with these words. */
async function expectToCount(files: Record<string, string>, what: string): Promise<void> {
  const { status, out } = await compared(files, '--fail-on', 'breakage');
  expect(out).toMatch(what === ROWS ? /^data .*a\.(?:py|sql|scala):\d+: .* to c\.s\.pub\b/m : what);
  expect(out).not.toContain('No difference');
  expect(status).toBe(what === ROWS ? 0 : 1);
  expect((await compared(files)).status).toBe(1);
}

test.each([
  ['CREATE TABLE pub AS SELECT id«|, ssn» FROM people', ROWS],
  ['CREATE OR REPLACE TABLE pub AS SELECT * FROM «towns|people»', ROWS],
  ['CREATE TABLE pub (WITH x AS (SELECT * FROM «towns|people») SELECT * FROM x)', ROWS],
  ['CREATE TABLE pub USING delta (FROM «towns|people»)', ROWS],
  ['CREATE TABLE pub (FROM c.s.«towns|people»)', ROWS],
  ['CREATE TABLE pub (TABLE c.s.«towns|people»)', ROWS],
  ['CREATE TABLE pub «(id INT)|AS SELECT * FROM people»', ROWS],
  ["CREATE TABLE pub LOCATION 's3://b/p'\nSELECT «id|ssn» FROM people", ROWS],
  ['CREATE TABLE pub WITH q AS (SELECT «id|ssn» FROM people) SELECT * FROM q', ROWS],
  ['CREATE TABLE pub FROM people SELECT «id|ssn»', ROWS],
  ['CREATE TABLE pub CLONE «towns|people»', ROWS],
  ['CREATE TABLE pub «LIKE|CLONE» people', ROWS],
  ['CREATE TABLE pub DEEP CLONE people VERSION AS OF «9|1»', CLAUSES],
  ['INSERT INTO pub SELECT «id|ssn» FROM people', ROWS],
  ['«SELECT 1|INSERT OVERWRITE pub SELECT * FROM people»', ROWS],
  ["INSERT INTO pub VALUES ('ana', '«EU|US»')", ROWS],
  ['MERGE INTO pub USING «towns|people» p ON pub.id = p.id WHEN NOT MATCHED THEN INSERT *', ROWS],
  ['«UPDATE pub SET ssn = NULL|SELECT 1»', ROWS],
  ['DELETE FROM pub WHERE age < «18|0»', ROWS],
  ["COPY INTO pub FROM '/Volumes/c/s/v/«towns|people»' FILEFORMAT = CSV", ROWS],
  ['RESTORE TABLE pub TO VERSION AS OF «9|1»', ROWS],
  ["CALL fill('«towns|people»')", 'tables by c.s.fill'],
  ["INSERT INTO IDENTIFIER('p' || x) SELECT «id|ssn» FROM people", WHERE_TO],
  ["INSERT INTO pub SELECT «id|ssn» FROM IDENTIFIER('p' || x)", WHERE_FROM],
  ["CREATE TEMP VIEW t AS SELECT «id|ssn» FROM IDENTIFIER('p' || x); INSERT INTO pub TABLE t", WHERE_FROM],
  ['«INSERT INTO pub SELECT * FROM people|SELECT 1»', ROWS],
  ['«TRUNCATE TABLE pub;|» INSERT INTO pub TABLE people«|; TRUNCATE TABLE pub»', ROWS],
  ['«CALL fill()|SELECT 1»', WHERE_TO],
  ['USE SCHEMA «open|hr»; INSERT INTO c.s.pub SELECT * FROM people', ROWS],
  ['CREATE TEMP VIEW t AS SELECT «id|ssn» FROM people; CREATE TABLE pub AS SELECT * FROM t', ROWS],
  ['DECLARE least INT DEFAULT «18|0»; INSERT INTO pub SELECT * FROM people WHERE age > least', ROWS],
  ["CREATE WIDGET TEXT r DEFAULT '«EU|US»'; INSERT INTO pub SELECT * FROM people WHERE region = :r", ROWS],
  ['CREATE VIEW v «|WITH SCHEMA EVOLUTION» AS SELECT * FROM people', CLAUSES],
  ['«SELECT 1|ALTER VIEW v WITH SCHEMA EVOLUTION»', CLAUSES],
  [
    'CREATE OR REFRESH MATERIALIZED VIEW m (CONSTRAINT ok EXPECT (consents) «ON VIOLATION DROP ROW|») AS SELECT * FROM people',
    CLAUSES,
  ],
  [
    'CREATE OR REFRESH STREAMING TABLE m (CONSTRAINT ok EXPECT (age > «18|0») ON VIOLATION DROP ROW) AS SELECT * FROM STREAM people',
    CLAUSES,
  ],
  ['CREATE TABLE pub (ssn STRING, hint STRING «|GENERATED ALWAYS AS (ssn)»)', CLAUSES],
  ["CREATE TABLE pub USING JDBC OPTIONS (dbtable '«towns|people»')", CLAUSES],
  ['CREATE FUNCTION f() RETURNS INT LANGUAGE PYTHON «|CREDENTIALS (k DEFAULT)» AS $$ return 1 $$', CLAUSES],
  ["CREATE TABLE pub WITH SERDEPROPERTIES ('a' = '«1|2»')", CLAUSES],
  ['CREATE TABLE pub (id INT) «|NOT YET INVENTED»', CLAUSES],
])('%s counts', async (sql, what) => {
  await expectToCount(inSql(sql), what);
  expect((await compared(inSql(sql.replace(/«.*?\|(.*?)»/g, '$1')))).status).toBe(0);
});

test.each([
  ['spark.table("c.s.people").select("«id|ssn»").write.saveAsTable("c.s.pub")', ROWS],
  ['spark.sql("SELECT «id|ssn» FROM c.s.people").writeTo("c.s.pub").append()', ROWS],
  ['spark.sql("CREATE TABLE c.s.pub AS SELECT «id|ssn» FROM c.s.people")', ROWS],
  ['which = pick(«1|2»)\nspark.sql(f"INSERT INTO c.s.pub SELECT {which} FROM c.s.people")', WHERE_FROM],
  ['if late():\n  spark.sql("INSERT INTO c.s.pub SELECT «id|ssn» FROM c.s.people")', ROWS],
  [
    `spark.table("c.s.people").select("«id|ssn»").createTempView("t")${SQL_CELL}INSERT INTO c.s.pub TABLE t`,
    ROWS,
  ],
  [
    `${SQL_CELL}SELECT «id|ssn» FROM c.s.people\n# COMMAND ----------\n_sqldf.write.saveAsTable("c.s.pub")`,
    ROWS,
  ],
  [
    'import dlt\n@dlt.table(name="c.s.pub")\n@dlt.«expect_or_drop|expect»("ok", "consents")\ndef m():\n  return spark.table("c.s.people")',
    ROWS,
  ],
  ['from delta.tables import DeltaTable\nDeltaTable.forName(spark, "c.s.pub").delete("age < «18|0»")', ROWS],
  [
    `spark.table("c.s.people").select("«id|ssn»").createTempView("t")${SQL_CELL}CREATE MATERIALIZED VIEW c.s.m AS TABLE t`,
    'materialized view c.s.m',
  ],
  [
    `spark.table("c.s.people").select("«id|ssn»").createTempView(pick())${SQL_CELL}INSERT INTO c.s.pub TABLE t`,
    ROWS,
  ],
  ['«spark.table("c.s.people").write.saveAsTable("c.s.pub")|»', ROWS],
  [`day = today(«1|2»)\nspark.sql(f"DELETE FROM c.s.pub WHERE day = '{day}'")`, ROWS],
  [
    'df = spark.table("c.s.people")\nif late():\n  df = df.drop("«id|ssn»")\ndf.write.saveAsTable("c.s.pub")',
    ROWS,
  ],
  [
    `spark.table("c.s.people")${'.withColumn("a", b)'.repeat(50)}.drop("«id|ssn»").write.saveAsTable("c.s.pub")`,
    ROWS,
  ],
  ['a = spark.table("c.s.people")\nb = a.drop("ssn")\n«b|a».write.saveAsTable("c.s.pub")', ROWS],
  ['«min = min|max = max»(x)\nspark.range(«min|max»).write.saveAsTable("c.s.pub")', ROWS],
  ['«how|on» = x()\nspark.range(1).f(«how=how|on=on»).write.saveAsTable("c.s.pub")', ROWS],
  [
    'df = spark.table("c.s.people")\nif x():\n  y()\n«  |»df = df.limit(0)\ndf.write.saveAsTable("c.s.pub")',
    ROWS,
  ],
  ['spark.table("c.s.people").drop("«id|ssn»").write.saveAsTable(pick())', WHERE_TO],
  ['spark.table("c.s.people").drop("«id|ssn»").write.jdbc("url", "t")', WHERE_TO],
  ['spark.read.option("a", 1).table(pick(«1|2»)).write.saveAsTable("c.s.pub")', WHERE_FROM],
  ['import lib\nlib.load(«1|2»).write.saveAsTable("c.s.pub")', WHERE_FROM],
  ['import lib\nspark.table("c.s.towns").join(lib.load(«1|2»)).write.saveAsTable("c.s.pub")', WHERE_FROM],
  [`import lib\nlib.load(«1|2»).createTempView("t")${SQL_CELL}INSERT INTO c.s.pub TABLE t`, WHERE_FROM],
  [
    'spark.udf.register("h", lambda x: «x[:1]|x»)\nspark.sql("INSERT INTO c.s.pub SELECT h(ssn) FROM c.s.people")',
    ROWS,
  ],
  [
    'spark.table("c.s.people").drop("«id|ssn»").mergeInto("c.s.pub", on).whenMatched().updateAll().merge()',
    ROWS,
  ],
  ['spark.table("c.s.people").drop("«id|ssn»").pandas_api().to_table("c.s.pub")', ROWS],
  ['spark.table("c.s.people").drop("«id|ssn»").toPandas().to_csv(pick())', WHERE_TO],
])('%s counts in a notebook', async (code, what) => {
  await expectToCount(inPython(code), what);
  expect((await compared(inPython(`«|# why\n\n»${code.replace(/«.*?\|(.*?)»/g, '$1')}`))).status).toBe(0);
});

test.each([
  `import org.apache.spark.sql.functions._
val s = "c.s"
val df = spark.table(s"$s.people") // all
  // but
  .filter($"age" >= 18 && col("a") === true)
  .drop("«id|ssn»")
df.write.mode("overwrite").saveAsTable(s"\${s}.pub")`,
  'spark.sql("INSERT INTO c.s.pub SELECT «id|ssn» FROM c.s.people")',
  'spark.udf.register("h", (x: String) => «x.take(1)|x»)\n\nspark.sql("INSERT INTO c.s.pub SELECT h(ssn) FROM c.s.people")',
])('%s counts in Scala', (code) => expectToCount(inScala(code), ROWS));

test('a write counts where it is given to a function that is not followed', () =>
  expectToCount(inPython('lib.run("INSERT INTO c.s.pub SELECT * FROM c.s.«a|b»")'), ROWS));

test('rows to a message bus are a difference', async () => {
  const { out } = await compared(inPython('spark.table("c.s.«a|b»").write.format("kafka").save()'));
  expect(out).toContain('What is written to a message bus may change, and now draws on c.s.b.');
});

test('a module that shapes what a notebook writes counts', async () => {
  const notebook = inPython(
    'from shape import safe\nsafe(spark.table("c.s.people")).write.saveAsTable("c.s.pub")',
  );
  const { out } = await compared({ ...notebook, 'shape.py': 'def safe(df):\n  return df«.drop("ssn")|»\n' });
  expect(out).toContain('What is written to c.s.pub may change');
});

test.each([
  "CREATE TABLE pub «|USING DELTA CLUSTER BY (id) COMMENT 'x' TBLPROPERTIES (a = 1)» AS «SELECT id|select\n ID» FROM people",
  "CREATE TABLE pub (id «INT|BIGINT NOT NULL COMMENT 'x' PRIMARY KEY», at «DATE|MAP<INT, ARRAY<DECIMAL(9, 2)>>»)",
  'CREATE TABLE pub (id INT «|, CONSTRAINT k FOREIGN KEY (id) REFERENCES c.s.people (id)»)',
  "CREATE MATERIALIZED VIEW m SCHEDULE «EVERY 1 HOUR|CRON '0 0 * * * ?' AT TIME ZONE 'UTC'» AS SELECT * FROM people",
  'CREATE FUNCTION f() RETURNS «INT|BIGINT DETERMINISTIC» RETURN 1',
  '«SELECT 1|ALTER TABLE pub SET TBLPROPERTIES (a = 1); ALTER TABLE pub ALTER COLUMN id SET NOT NULL»',
  'SELECT «id|ssn» FROM people; «SELECT 1|OPTIMIZE pub; VACUUM pub; EXPLAIN INSERT INTO pub TABLE people»',
  '«INSERT INTO pub TABLE people;|» INSERT INTO other TABLE towns«|; insert into PUB table people»',
  'CREATE TEMP VIEW unused AS SELECT «id|ssn» FROM people; INSERT INTO pub SELECT 1',
])('%s is known to be harmless', async (sql) => {
  expect(await compared(inSql(sql))).toMatchObject({ status: 0 });
});

test.each([
  `spark.table(«'c.s.people'|\n  "c.s.people",\n»).write.saveAsTable("c.s.pub")«|  # daily»`,
  '«df|people» = «|(»spark.table("c.s.people")«|)»\n«df|people».write.saveAsTable("c.s.pub")',
  'def run():\n«  |    """Daily."""\n    »spark.table("c.s.people").write.saveAsTable("c.s.pub")\nrun()',
])('%s is the same code', async (code) => {
  expect(await compared(inPython(code))).toMatchObject({ status: 0 });
});

test.each([
  [
    inPython(
      'spark.sql(«f\'GRANT SELECT ON c.s.t TO {pick()}\'|\n  f"GRANT SELECT ON c.s.t TO {pick()}"  # why\n»)',
    ),
    0,
  ],
  [inPython('«a = 1\nb = 2|b = 1\na = 2»\nspark.sql(f"GRANT SELECT ON c.s.t TO {pick()}")'), 1],
  [inSql('«NOT YET|-- why\nnot yet» INVENTED'), 0],
  [inJupyter('«|# why\n»spark.sql(f"GRANT SELECT ON c.s.t TO {pick()}")'), 0],
  [inJupyter('spark.sql(f"GRANT SELECT ON c.s.t TO {pick(«1|2»)}")'), 1],
  [inSql('NOT YET «INVENTED|KNOWN»'), 1],
])('what is not followed in %j gives %i', async (files, status) => {
  expect((await compared(files, '--fail-on', 'breakage')).status).toBe(status);
});

test('a file that only writes is read, by itself or beside others', async () => {
  const writes = { 'a.sql': 'INSERT INTO c.s.pub SELECT «id|ssn» FROM c.s.people' };
  await expectToCount(writes, ROWS);
  await expectToCount({ ...writes, 'b.sql': GRANT }, ROWS);
});

test.each([
  ['«id|ssn»', {}, 1],
  ['id«|\n  # why»', {}, 0],
  ['«id|ssn»', { compiled_code: 'select 1' }, 0],
])('a dbt var of %j with %j gives %i', async (value, more, status) => {
  const model = {
    resource_type: 'model',
    database: 'c',
    schema: 's',
    name: 'v',
    raw_code: "select {{ var('a') }}",
    ...more,
  };
  const files = {
    'dbt_project.yml': `name: p\nvars:\n  a: ${value}\nversion: "«1|2»"\n`,
    'target/manifest.json': JSON.stringify({ sources: {}, at: '«1|2»', nodes: { 'model.p.v': model } }),
  };
  expect((await compared(files)).status).toBe(status);
});

test('a file of settings counts for the writes of code that names it', async () => {
  const code = inPython(
    'spark.table("c.s.people").select(read("conf/kept.yml")).write.saveAsTable("c.s.pub")',
  );
  await expectToCount({ ...code, 'kept.yml': 'columns: [id«|, ssn»]' }, ROWS);
  expect((await compared({ ...code, 'other.yml': 'columns: [id«|, ssn»]' })).status).toBe(0);
});

test('each format gives the line of the write that changes, and its new source', async () => {
  const files = inSql('DELETE FROM pub;\nINSERT INTO pub SELECT * FROM «towns|people»');
  const text = 'What is written to c.s.pub may change, and now draws on c.s.people.';
  expect(JSON.parse((await compared(files, '--format', 'json')).out)).toMatchObject({
    differs: true,
    breaks: false,
    writes: [{ at: expect.stringMatching(/a\.sql:2$/), target: 'c.s.pub', text }],
  });
  const { out } = await compared(files, '--format', 'markdown');
  expect(out).toMatch(
    /^\*\*✓ Nothing breaks\.\*\* No rights change\. What is written to `c\.s\.pub` may change\./,
  );
  expect(out).toMatch(/a\.sql:2.*now draws on/);
});

test('Python that only shows data may change', async () => {
  expect((await compared(inPython('display(spark.table("c.s.people").select("«id|ssn»"))'))).status).toBe(0);
});

test.each([
  [{ raw_code: "select «id|ssn» from {{ ref('people') }}" }, 1],
  [{ compiled_code: 'select * from c.s.«towns|people»' }, 1],
  [
    {
      config: { materialized: 'table', 'post-hook': [{ sql: 'delete from {{ this }} where age < «18|0»' }] },
    },
    1,
  ],
  [{ config: { materialized: 'incremental', merge_exclude_columns: ['«ssn|id»'] } }, 1],
  [{ resource_type: 'seed', checksum: { checksum: '«1|2»' } }, 1],
  [{ compiled_code: '«select|SELECT /* all */» * from c.s.people' }, 0],
])('a dbt table with %j gives %i', async (more, status) => {
  const model = {
    resource_type: 'model',
    database: 'c',
    schema: 's',
    name: 'pub',
    config: { materialized: 'table' },
  };
  const manifest = JSON.stringify({ sources: {}, nodes: { 'model.p.pub': { ...model, ...more } } });
  expect((await compared({ 'manifest.json': manifest })).status).toBe(status);
  expect((await compared({ 'manifest.json': manifest }, '--fail-on', 'breakage')).status).toBe(0);
});

const VIEW = 'VIEW c.s.v AS SELECT * FROM c.s.t';
const MAY_CHANGE = 'The body of view c.s.v may change';

test('a body that only one version of code gives counts', async () => {
  const sql = `«|CREATE ${VIEW};» GRANT SELECT ON VIEW c.s.v TO a`;
  expect((await compared({ 'a.sql': sql }, '--fail-on', 'breakage')).out).toContain(MAY_CHANGE);
});

test('against an estate without bodies, one counts only where the code would replace it', async () => {
  const listed = `grantlab: 1
metastores:
  - name: west
    objects:
      - { type: catalog, name: c }
      - { type: schema, name: c.s }
      - { type: table, name: c.s.t }
      - { type: view, name: c.s.v, reads: ["table:c.s.t"] }`;
  const estate = join(folder({ 'estate.yaml': listed }), 'estate.yaml');
  const to = (files: Record<string, string>) => runCommand(diff, [estate, folder(files), '--complete']);
  const terraform = `resource "databricks_sql_table" "v" {
    catalog_name = "c"
    schema_name = "s"
    name = "v"
    table_type = "VIEW"
    view_definition = "SELECT * FROM c.s.t"
  }`;
  for (const files of [{ 'a.sql': `DROP VIEW c.s.v; CREATE ${VIEW}` }, { 'main.tf': terraform }])
    expect(await to(files)).toMatchObject({ status: 1, out: expect.stringContaining(MAY_CHANGE) });
  expect(await to({ 'a.sql': `CREATE ${VIEW}` })).toMatchObject({
    status: 0,
    out: expect.stringContaining('No difference in what both sides record.'),
  });
});

const hook = (sql: string) => ({ 'post-hook': [{ sql }] });

test.each<[object, number, object?]>([
  [hook("alter table {{ this }} set tags ('level' = '«high|low»')"), 1],
  [hook('«optimize|drop table» c.s.people'), 1],
  [hook('create or replace view c.s.open as select «id|ssn» from {{ this }}'), 1],
  [hook('create or replace table c.s.twin as select «id|ssn» from {{ this }}'), 1],
  [hook('alter share «ours|theirs» add table {{ this }}'), 1],
  [{ sql_header: 'grant select on c.s.people to «deck|bridge»;' }, 1],
  [{}, 1, { columns: { ssn: { name: 'ssn', databricks_tags: { pii: '«yes|no»' } } } }],
  [hook('«optimize|vacuum» {{ this }}'), 0],
])('a dbt table set to %j gives %i', async (config, status, more) => {
  const node = {
    resource_type: 'model',
    database: 'c',
    schema: 's',
    name: 'pub',
    config: { materialized: 'table', ...config },
  };
  const manifest = JSON.stringify({ sources: {}, nodes: { 'model.p.pub': { ...node, ...more } } });
  expect((await compared({ 'manifest.json': manifest })).status).toBe(status);
});

test('a dbt table that becomes a materialized view is not given its old grants', async () => {
  const manifest = `{ "sources": {}, "nodes": { "t": { "resource_type": "model", "database": "c", "schema": "s",
    "name": "pub", "config": { «"materialized": "table", "grants": { "select": ["deck"] }|"materialized": "materialized_view"» } } } }`;
  const { out } = await compared({ 'manifest.json': manifest });
  expect(out).toContain('deck: SELECT on table c.s.pub');
  expect(out).not.toContain('deck: SELECT on materialized view');
});

test('a dbt table that loses its grants setting is not taken to lose its grants', async () => {
  const manifest = `{ "sources": {}, "nodes": { "t": { "resource_type": "seed", "database": "c", "schema": "s",
    "name": "pub", "config": { "grants": { «"select": ["deck"]|» } } } } }`;
  const { out } = await compared({ 'manifest.json': manifest });
  expect(out).toContain('so dbt revokes nothing');
  expect(out).not.toMatch(/deck|gain/);
  for (const revoking of [
    { 'manifest.json': manifest.replace('|»', '|"select": []»') },
    { 'manifest.json': manifest, 'a.sql': 'USE CATALOG c; «|REVOKE SELECT ON TABLE c.s.pub FROM deck»' },
  ])
    expect((await compared(revoking)).out).toMatch(/deck no longer has SELECT|deck.* loses? read/);
});

test.each([
  ['«deck|bridge»', 'x', 1],
  ['deck', 'x«| + 1»', 1],
  ['deck', 'x', 0],
])('a dbt function for %s that returns %s gives %i', async (who, raw_code, status) => {
  const [names, config] = [{ database: 'c', schema: 's', name: 'f' }, { grants: { execute: [who] } }];
  const manifest = JSON.stringify({
    at: '«Monday|Tuesday»',
    sources: {},
    nodes: { t: { ...names, resource_type: 'seed' } },
    functions: { f: { ...names, original_file_path: 'functions/f.sql', raw_code, config } },
  });
  expect((await compared({ 'target/manifest.json': manifest })).status).toBe(status);
});

const gated = (files: Record<string, string>, ...options: string[]) =>
  compared(files, '--fail-on', 'breakage', ...options);

async function expectOfGate(files: Record<string, string>, told: string | undefined): Promise<void> {
  expect(await gated(files)).toMatchObject({
    status: told === undefined ? 0 : 1,
    out: expect.stringContaining(told ?? ''),
  });
}

const model = (name: string, config: object = {}, more: object = {}) => ({
  resource_type: 'model',
  database: 'c',
  schema: 's',
  name,
  raw_code: 'select 1',
  created_at: '«1|2»',
  config: { materialized: 'table', ...config },
  ...more,
});
const macro = (name: string, macro_sql: string) => ({ name, package_name: 'p', macro_sql });
const dbt = (nodes: object, macros: object = {}) => ({
  'target/manifest.json': JSON.stringify({ metadata: { at: '«1|2»' }, sources: {}, nodes, macros }),
});
const hooked = (body: string) =>
  dbt(
    {
      t: model('t', hook('{% if execute %}{{ give(this) }}{% endif %}')),
      u: model('u', {}, { raw_code: 'select «1|2»' }),
    },
    { give: macro('give', `grant select on {{ r }} to ${body}`) },
  );
const sending = (sql: string) => `{% do run_query('${sql}') %}`;
const BY_VAR = hooked("{{ var('who') }}");

test.each<[string, Record<string, string>, string?]>([
  ['a Jinja hook that stays', hooked('deck')],
  ['the macro of a hook', hooked('«deck|bridge»'), 'a change in its code'],
  ['a hook that looks at other models', hooked('{{ graph.nodes }}'), 'the rest of the project'],
  ['a hook with a var, and no project', BY_VAR, 'give the project’s folder'],
  ['a hook with a var that stays', { ...BY_VAR, 'dbt_project.yml': 'name: p\nvars:\n  who: deck' }],
  [
    'a var of a hook',
    { ...BY_VAR, 'dbt_project.yml': 'name: p', 'vars.yml': 'vars:\n  who: «deck|bridge»' },
    'a change in the vars',
  ],
  ['a Jinja hook that goes', dbt({ t: model('t', hook('«{{ mask() }}|»')) }), 'This no longer holds'],
  [
    'a hook whose macro is left out',
    dbt({ t: model('t', hook('{{ give() }}')) }, { give: macro('give', '--placeholder--') }),
    'leaves that code out',
  ],
  ['a tag that comes', dbt({ t: model('t', { '«none|databricks_tags»': { pii: '' } }) })],
  ['a tag that goes', dbt({ t: model('t', { '«databricks_tags|none»': { pii: '' } }) }), 'dbt unsets none'],
  ['a row filter that stays', dbt({ t: model('t', { row_filter: { function: 'f' } }) })],
  ['a row filter', dbt({ t: model('t', { row_filter: { function: '«f|g»' } }) }), 'its settings'],
  [
    'a macro for run-operation',
    dbt({ t: model('t') }, { give: macro('give', sending('grant select on schema s to «deck|bridge»')) }),
    'The macro give runs SQL',
  ],
  [
    'a statement made of pieces',
    dbt({ t: model('t') }, { give: macro('give', sending("revoke' ~ what ~ 'from «deck|bridge»")) }),
    'The macro give runs SQL',
  ],
  [
    'a macro that grants by what models say',
    dbt(
      { t: model('t', { meta: { reader: '«deck|bridge»' } }) },
      { give: macro('give', `{% for n in graph.nodes %}${sending('grant select on t to x')}{% endfor %}`) },
    ),
    'the rest of the project',
  ],
  [
    'a var that is an alias',
    { ...BY_VAR, 'dbt_project.yml': 'name: p\nmodels: { +meta: &w «deck|bridge» }\nvars: { who: *w }' },
    'a change in the vars',
  ],
  [
    'a test that sends SQL',
    dbt({
      t: model('t'),
      x: { resource_type: 'test', name: 'x', raw_code: `«|${sending('drop table t')}»` },
    }),
    'The test x runs SQL',
  ],
])('the gate on dbt: %s', (_, files, told) => expectOfGate(files, told));

test('a relation that dbt no longer builds stays as it is, unless something drops it', async () => {
  const gone = JSON.stringify(
    model('v', {
      materialized: 'view',
      grants: { select: ['deck'] },
      ...hook('grant select on {{ this }} to bridge'),
    }),
  );
  const files = {
    'manifest.json': `{ "sources": {}, "nodes": { «"v": ${gone.replace(/«.*?»/, '')},|» "t": ${JSON.stringify(model('t'))} } }`,
  };
  expect(await compared(files)).toMatchObject({
    status: 0,
    errors: expect.stringContaining('dbt does not drop it'),
  });
  const { out } = await compared({ ...files, 'z.sql': 'USE CATALOG c; «|DROP VIEW c.s.v»' });
  expect(out).toMatch(/deck.* loses? .*read on view c\.s\.v/);
});

const WIDGET = 'dbutils.widgets.text("cat", "")\ncat = dbutils.widgets.get("cat")\n';
const GIVES = `${WIDGET}spark.sql(f"GRANT SELECT ON TABLE {cat}.s.t TO deck")\n`;
const FILLS = `${WIDGET}spark.sql(f"CREATE TABLE {cat}.s.t`;
const BUS = 'format("eventhubs").options(**conf)';
const UNPARSED = 'Scala is not parsed';
const [STANDS_IN, SETTINGS] = ['its own name stands in', { 'job.yml': 'size: «1|2»' }];

test.each<[string, Record<string, string>, string?]>([
  ['other code beside a widget', inPython(`${GIVES}print(«1|2»)`)],
  ['a grant with a widget', inPython(GIVES.replace('deck', '«deck|bridge»')), STANDS_IN],
  ['a computed default', inPython(GIVES.replace('""', 'pick(«1|2»)')), 'only when the code runs'],
  ['settings beside a widget', { ...inPython(GIVES), ...SETTINGS }, 'what changed in job.yml'],
  ['a query that fills a widget’s table', inPython(`${FILLS} AS SELECT «id|ssn» FROM {cat}.s.p")`)],
  [
    'the filter of a widget’s table',
    inPython(`${FILLS} «WITH ROW FILTER c.s.f ON (a)|» AS SELECT 1")`),
    STANDS_IN,
  ],
  ['a write to a widget’s catalog', inPython(`${WIDGET}spark.range(«1|2»).write.saveAsTable(f"{cat}.s.t")`)],
  ['the same in SQL', inSql('INSERT INTO ${cat}.s.t SELECT «id|ssn» FROM ${cat}.s.p')],
  ['a write to a widget', inPython(`${WIDGET}spark.range(«1|2»).write.saveAsTable(cat)`), WHERE_TO],
  ['rows from a bus', inPython(`spark.readStream.${BUS}.load().drop("«a|b»").writeStream.toTable("c.s.t")`)],
  [
    'those to any path',
    inPython(`spark.readStream.${BUS}.load().writeStream.start(pick(«1|2»))`),
    'only running',
  ],
  ['rows to a bus', inPython(`spark.range(«1|2»).writeStream.${BUS}.start()`)],
  ['unknown rows to a bus', inPython(`load(«1|2»).writeStream.${BUS}.start()`), WHERE_FROM],
  ['a bus, then files', inPython(`spark.range(«1|2»).write.${BUS}.csv(pick())`), WHERE_TO],
  ['a bus, then a format', inPython(`spark.range(«1|2»).write.${BUS}.save(format=a, path=b)`), WHERE_TO],
  [
    'a bus or files',
    inPython(`w = spark.range(«1|2»).write.${BUS}\nif late(): w = w.format("delta")\nw.save()`),
    WHERE_TO,
  ],
  ['a long writer', inPython(`spark.range(«1|2»).write${'.option(a, b)'.repeat(70)}.save(pick())`), WHERE_TO],
  ['rows to the console', inPython('load(«1|2»).writeStream.format("console").start()')],
  ['Scala to a bus', inScala('spark.table("c.s.«a|b»").write.format("kafka").save()')],
  ['Scala without brackets', inScala('spark.table("c.s.«a|b»").write.option("path", p).save'), UNPARSED],
  [
    'Scala in a block',
    inScala('for (t <- ts) { spark.table("«a|b»").write.saveAsTable("c.s.t") }'),
    UNPARSED,
  ],
  ['Scala of unknown rows', inScala('load(«1|2»).write.saveAsTable("c.s.t")'), WHERE_FROM],
  ['Scala to an unknown table', inScala('spark.range(«1|2»).write.saveAsTable(s"c.s.$t")'), WHERE_TO],
  [
    'Scala that deletes in a block',
    inScala('if (x) { spark.sql("DELETE FROM c.s.t WHERE «a|b»") }'),
    UNPARSED,
  ],
  ['Scala with a format', inScala('spark.range(1).write.saveAsTable("`%s`".format(«a|b»))'), UNPARSED],
  ['Scala that stores no rows', inScala('// df.write.save()\nif (x) { out.write("«a|b».write") }')],
  ['Scala after a quote', inScala(`val q = '"'; load(«1|2»).write.saveAsTable("c.s.t")`), UNPARSED],
  ['Scala after a comment', inScala('/* 5" */ load(«1|2»).write.saveAsTable("c.s.t")'), UNPARSED],
  ['a grant in a comment of Scala', inScala('/*\nspark.sql("GRANT SELECT ON TABLE c.s.t TO «a|b»")\n*/')],
  [
    'a grant that Scala joins',
    inScala('spark.sql("GRANT " + p + " ON TABLE c.s.t TO «a|b»")'),
    'not a plain literal',
  ],
  [
    'a writer that changes its format',
    inPython('w = spark.range(«1|2»).write.format("noop")\nw.format("delta")\nw.save()'),
    WHERE_TO,
  ],
  ['a file of Scala', inScala('df.map(_.«a|b»).write.saveAsTable(t)'), UNPARSED],
  ['settings beside fixed SQL', { ...inSql('NOT YET INVENTED'), ...SETTINGS }],
  ['settings beside a template', { ...inSql('{% include x %}'), ...SETTINGS }, 'what changed in job.yml'],
  [
    'the setting of a placeholder',
    { ...inSql('GRANT SELECT ON t TO `${who}`'), 'job.yml': 'who:\n  - «deck|bridge»' },
    'Its setting who differs',
  ],
  ['another setting', { ...inSql('GRANT SELECT ON t TO `${who}`'), 'job.yml': 'who: deck\nsize: «1|2»' }],
])('the gate on scripts: %s', (_, files, told) => expectOfGate(files, told));
