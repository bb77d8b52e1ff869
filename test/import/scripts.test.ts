import { expect, test } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { importTexts, itemsOf, notesOf } from './support';

const NOTEBOOK = `# Databricks notebook source
dbutils.widgets.text("env", "dev")
env = dbutils.widgets.get("env")
spark.sql(f"USE CATALOG {env}_ferry")
# spark.sql("GRANT SELECT ON TABLE a.b.c TO commented")

# COMMAND ----------

# MAGIC %md
# MAGIC GRANT SELECT ON TABLE a.b.c TO example

# COMMAND ----------

# DBTITLE 1,Grants

# MAGIC %sql GRANT USAGE ON SCHEMA ops TO \`<your-group>\`
# MAGIC ;SELECT '{ignored}'

# COMMAND ----------

# MAGIC %run ./setup

# COMMAND ----------

for team in teams:
    spark.sql(f"GRANT SELECT ON SCHEMA ops TO {team}")
spark.sql("GRANT SELECT ON TABLE ops.crew "
          "TO \`<your-group>\`")
`;

test('a notebook is read cell by cell, and asks once for each placeholder', async () => {
  const imported = await importTexts({ n: NOTEBOOK }, { 'set:your-group': 'deck' });
  const items = itemsOf(imported.scenario);
  expect(Object.keys(items)).toEqual(['deck', 'default', 'dev_ferry', 'dev_ferry.ops', 'dev_ferry.ops.crew']);
  expect([items['dev_ferry.ops']?.grants, items['dev_ferry.ops.crew']?.grants]).toEqual([
    { deck: ['USE SCHEMA'] },
    { deck: ['SELECT'] },
  ]);
  expect(imported.asked.map(({ key }) => key).sort()).toEqual(['metastore', 'set:env', 'set:your-group']);
  expect(notesOf(imported, 'skipped')).toMatch(
    /^n:21 %run includes .\/setup.*\nn:26 It depends on something/,
  );
});

test.each(['${c}.raw', '`{c}`.raw', '{{ c }}.raw', '<c>.raw', "IDENTIFIER(:c || '.raw')", '$c.raw'])(
  '%s is a placeholder',
  async (name) => {
    const { scenario } = await importTexts(
      { s: `GRANT SELECT ON SCHEMA ${name} TO deck` },
      { 'set:c': 'ferry' },
    );
    expect(itemsOf(scenario)['ferry.raw']?.grants).toEqual({ deck: ['SELECT'] });
  },
);

test('types and comparisons are not placeholders', async () => {
  const { asked } = await importTexts({
    s: 'CREATE TABLE a.b.c (x ARRAY<INT>); CREATE VIEW a.b.v AS SELECT 1 FROM a.b.c WHERE x<y AND z>1 -- {no}',
  });
  expect(asked.filter(({ key }) => key.startsWith('set:'))).toEqual([]);
});

test('a Jupyter notebook has its own default language, and places by cell', async () => {
  const cells = [
    { cell_type: 'markdown', source: ['GRANT SELECT ON a.b.c TO example'] },
    { cell_type: 'code', source: ['GRANT SELECT ON crew TO deck;\n', 'DENY SELECT ON crew TO hr'] },
    { cell_type: 'code', source: '%python\nspark.sql("GRANT MODIFY ON crew TO deck")' },
  ];
  const metadata = { 'application/vnd.databricks.v1+notebook': { language: 'sql' } };
  const imported = await importTexts({ n: { cells, metadata, nbformat: 4 } }, { catalog: 'ferry' });
  expect(itemsOf(imported.scenario)['ferry.default.crew']?.grants).toEqual({ deck: ['SELECT', 'MODIFY'] });
  expect(notesOf(imported, 'skipped')).toContain('n (cell 2):2 DENY');
});

test('a script that selects the columns of an export is still a script', async () => {
  const { files } = await importTexts({
    s: 'SELECT\n  grantee, catalog_name, privilege_type\nFROM x;\nGRANT BROWSE ON CATALOG c TO g',
  });
  expect(files).toMatchObject([{ file: 's', formats: ['SQL'], read: 1 }]);
});

test('SQL that was not read leaves the grants on what the script creates unknown', async () => {
  const marks = async (more: string) =>
    itemsOf((await importTexts({ p: `spark.sql("CREATE CATALOG f")\n${more}` })).scenario).f?.unknown;
  expect(await marks('')).not.toContain('grants');
  expect(await marks('spark.sql("GRANT BROWSE ON CATALOG f TO " + team)')).toContain('grants');
});

const grantedOn = async (sql) => {
  const { scenario } = await importTexts({ 'a.sql': sql });
  return scenario.ofType('catalog').flatMap(({ name, grants }) => (grants ? name : []));
};
const BROWSE = 'GRANT BROWSE ON CATALOG IDENTIFIER(c) TO a;';

test.each([
  [`DECLARE c = 'dev'; ${BROWSE} SET VAR c = 'prod'; ${BROWSE}`, ['dev', 'prod']],
  [
    `CREATE WIDGET TEXT e DEFAULT 'qa'; DECLARE c STRING; SET VAR c = :e || '_x'; SET VAR c = c || 'y'; ${BROWSE}`,
    ['qa_xy'],
  ],
  [`DECLARE c = 'dev'\nSET VAR c = 'prod'\n${BROWSE}`, ['prod']],
  [`DECLARE b = 'a'; DECLARE c = 'dev'; SET VAR b = 'x', session.c = 'prod'; ${BROWSE}`, ['prod']],
  [`BEGIN DECLARE b = 'prod'; DECLARE c = 'dev'; SET c = b; ${BROWSE} END`, ['prod']],
  ["CREATE WIDGET TEXT c DEFAULT 'qa'; DECLARE c = 'dev'; GRANT BROWSE ON CATALOG ${c} TO a", ['qa']],
  [`DECLARE c = 'dev'; SET VAR (c) = (SELECT 'x'); ${BROWSE}`, []],
  [`DECLARE c = 'dev'; EXECUTE IMMEDIATE 'SELECT 1' INTO c; ${BROWSE}`, []],
  [`DECLARE c = 'dev'; BEGIN IF x THEN SET c = 'prod'; END IF; END; ${BROWSE}`, []],
  [`DECLARE c = current_catalog; ${BROWSE}`, []],
  [`DECLARE c = 'dev'; SET VAR c = (SELECT max(n) FROM t); ${BROWSE}`, []],
  [
    'SET c = one; GRANT BROWSE ON CATALOG ${c} TO a; SET c = two; GRANT BROWSE ON CATALOG ${c} TO a',
    ['one', 'two'],
  ],
  [
    "-- CREATE WIDGET TEXT c DEFAULT 'old';\nCREATE WIDGET TEXT c DEFAULT 'new'; GRANT BROWSE ON CATALOG ${c} TO a",
    ['new'],
  ],
])('a variable has the value that was last set: %j', async (sql, catalogs) => {
  expect(await grantedOn(sql)).toEqual(catalogs);
});

test.each([
  ["EXECUTE IMMEDIATE 'GRANT SELECT ON c.s.t TO `' || g || '`'", ['grants']],
  ["DECLARE q = 'ALTER TABLE c.s.t SET ROW FILTER f ON ()'; EXECUTE IMMEDIATE q", ['rowFilter', 'grants']],
  ['BEGIN IF x THEN GRANT SELECT ON c.s.t TO a; END IF; END', ['grants']],
  ["ALTER TABLE c.s.t ALTER COLUMN x COMMENT 'x', y SET MASK c.s.m", ['columns']],
  ['ALTER TABLE c.s.t REPLACE COLUMNS (x INT MASK c.s.m)', ['columns']],
  ['once: BEGIN IF x THEN SELECT 1; GRANT SELECT ON c.s.t TO a; END IF; END once', ['grants']],
  ["USE CATALOG dev; EXECUTE IMMEDIATE 'USE CATALOG ' || x; GRANT SELECT ON s.t TO a", ['grants']],
  ["EXECUTE IMMEDIATE 'SELECT 1'", []],
  ["EXECUTE IMMEDIATE concat('SELECT * FROM ', t)", []],
  ['GRANT SELECT ON c.s.t TO a WITH GRANT OPTION', []],
])('what %j may change is left unknown', async (sql, keys) => {
  const imported = await importTexts({
    'a.sql': `CREATE CATALOG c; CREATE SCHEMA c.s; CREATE TABLE c.s.t (x INT, y INT); ${sql}`,
  });
  expect(notesOf(imported, 'skipped')).not.toBe('');
  expect(itemsOf(imported.scenario)['c.s.t'].unknown.filter((key) => key !== 'owner')).toEqual(keys);
});

test.each([
  ['b.sql', "EXECUTE IMMEDIATE 'GRANT SELECT ON c.s.t TO ' || g", ['owner', 'grants']],
  ['b.py', 'for t in tables(): spark.sql(f"GRANT SELECT ON {t} TO a")', ['owner', 'grants']],
  ['b.sql', 'SET VAR q = (SELECT max(s) FROM todo); EXECUTE IMMEDIATE q', ['owner', 'grants']],
  ['b.sql', 'BEGIN IF x THEN ALTER TABLE c.s.t ALTER x DROP MASK; END IF; END', ['owner', 'columns']],
  ['b.sql', "EXECUTE\nIMMEDIATE 'GRANT' || rest", ['owner', 'grants']],
  ['b.sql', 'BEGIN IF x THEN ALTER TABLE c.s.t DROP ROW FILTER; END IF; END', ['owner', 'rowFilter']],
  [
    'b.sql',
    "-- Databricks notebook source\nDECLARE q = t || ' DROP MASK'\n-- COMMAND ----------\nEXECUTE IMMEDIATE q",
    ['owner', 'grants', 'columns'],
  ],
  ['b.sql', "EXECUTE IMMEDIATE 'DROP POLICY p ON TABLE ' || t", ['owner', 'policies']],
  ['b.py', 'spark.sql(f"EXECUTE IMMEDIATE \'GRANT SELECT ON c.s.t TO {pick()}\'")', ['owner', 'grants']],
  ['b.py', 'spark.sql(f"SET TAG ON TABLE {pick()} pii")', ['owner', 'tags', 'columns']],
  ['b.sql', "EXECUTE IMMEDIATE 'SELECT mask(a), tags FROM ' || t", ['owner']],
  ['b.sql', 'GRANT SELECT ON c.s.t TO a', ['owner']],
])('%s with %j leaves %j unknown on what another script creates', async (file, code, keys) => {
  const creates = { 'a.sql': 'CREATE CATALOG c; CREATE SCHEMA c.s; CREATE TABLE c.s.t (x INT)' };
  for (const files of [
    { ...creates, [file]: code },
    { [file]: code, ...creates },
  ])
    expect(itemsOf((await importTexts(files)).scenario)['c.s.t'].unknown).toEqual(keys);
});

test('a later script does not settle what unread SQL may change', async () => {
  const imported = await importTexts({
    'a.sql': "CREATE TABLE c.s.t (x INT); EXECUTE IMMEDIATE 'ALTER TABLE c.s.t OWNER TO ' || g",
    'b.sql': 'ALTER TABLE c.s.t OWNER TO a',
  });
  expect(itemsOf(imported.scenario)['c.s.t'].unknown).toEqual(['owner']);
});

test.each([
  ['GRANT SELECT ON c.s.t TO a', 'b.sql', 'CALL c.s.p()'],
  ['EXECUTE IMMEDIATE q', 'b.sql', 'BEGIN IF x THEN CALL c.s.p(); END IF; END'],
  ['GRANT SELECT ON c.s.t TO a', 'b.py', 'spark.sql(f"CALL c.s.p({pick()})")'],
])('a procedure that says %j may do so when %s has %j', async (body, file, code) => {
  const imported = await importTexts({
    'a.sql': `CREATE TABLE c.s.t (x INT); CREATE PROCEDURE c.s.p() AS BEGIN ${body}; END`,
    [file]: code,
  });
  expect(itemsOf(imported.scenario)['c.s.t'].unknown).toContain('grants');
});

test.each(['ALTER SERVICE CREDENTIAL c OWNER TO a', '/* why */ GRANT SELECT ON a.b.c TO a'])(
  '%j is reported where a function that is not followed is given it',
  async (sql) => {
    expect(
      notesOf(await importTexts({ 'n.py': `spark.sql("CREATE CATALOG z")\nrun("${sql}")` }), 'skipped'),
    ).toContain('not followed');
  },
);

test.each([
  'CREATE TEMP VIEW q AS SELECT * FROM IDENTIFIER(lower(1)); CREATE MATERIALIZED VIEW c.s.v AS TABLE q',
  "CREATE TEMP VIEW q USING csv OPTIONS (path 's3://b/a'); CREATE MATERIALIZED VIEW c.s.v AS TABLE q",
  'CREATE OR REFRESH STREAMING TABLE c.s.v FLOW AUTO CDC FROM STREAM(c.s.a) KEYS (id) SEQUENCE BY n',
  'CREATE STREAMING TABLE c.s.v AS TABLE c.s.a; CREATE FLOW f AS INSERT INTO c.s.v BY NAME TABLE c.s.b',
  "CREATE VIEW c.s.v AS TABLE c.s.a; EXECUTE IMMEDIATE 'ALTER VIEW c.s.v AS TABLE c.s.b'",
  'CREATE FUNCTION c.s.v(a DECIMAL(9, 2), b INT DEFAULT c.s.g(1, 2)) RETURN b',
  "CREATE FUNCTION c.s.v(k STRING DEFAULT secret('a', 'b')) RETURNS INT LANGUAGE PYTHON AS $$ return 1 $$",
  'CREATE PROCEDURE c.s.v(t STRING) AS BEGIN SELECT 1; SELECT * FROM IDENTIFIER(t); END',
])('sources are not known after %j', async (sql) => {
  expect(itemsOf((await importTexts({ 'a.sql': sql })).scenario)['c.s.v']?.unknown).toContain('reads');
});

test.each([
  ['CREATE OR REFRESH MATERIALIZED VIEW v AS TABLE live.a', ['table:c.s.a']],
  ['CREATE MATERIALIZED VIEW v AS TABLE live.a', ['table:c.live.a']],
  ['CREATE VIEW v AS SELECT * FROM (table.s.a JOIN b)', ['table:table.s.a', 'table:c.s.b']],
  ['CREATE VIEW v WITH METRICS LANGUAGE YAML AS $$ source: TABLE a $$', ['table:c.s.a']],
  ['CREATE VIEW v WITH METRICS LANGUAGE YAML AS $$ source: with.s.a $$', ['table:with.s.a']],
  ["CREATE VIEW v AS SELECT IDENTIFIER('c.s.f')(1)", ['function:c.s.f']],
  ['CREATE VIEW v AS SELECT * FROM a\nWITH q AS (TABLE b) SELECT * FROM q', ['table:c.s.a']],
])('the sources of %j', async (sql, reads) => {
  const { scenario } = await importTexts({ 'a.sql': `USE c.s; ${sql}` });
  expect(itemsOf(scenario)['c.s.v']?.reads).toEqual(reads);
});

test.each([
  ['current_date()', []],
  ["is_member('hr')", ['exempts']],
  ['allowed()', ['reads', 'exempts']],
])('a default of %s leaves %j of a filter unknown', async (value, keys) => {
  const sql = `CREATE FUNCTION c.s.f(v INT, ok BOOLEAN DEFAULT ${value}) RETURNS BOOLEAN RETURN ok`;
  expect(itemsOf((await importTexts({ 'a.sql': sql })).scenario)['c.s.f'].unknown).toEqual([
    'owner',
    ...keys,
  ]);
});

test.each([
  ['createOrReplaceTempView("q")', 'q', true],
  ['createGlobalTempView(name="q")', 'global_temp.q', true],
  ['registerTempTable("p"); spark.sql("CREATE TEMP VIEW q AS TABLE p")', 'q', true],
  ['createTempView(pick())', 'q', true],
  ['createTempView(pick())', 'c.s.b', false],
])(
  'after a DataFrame’s %s, whether the sources behind %s are unknown is %s',
  async (call, from, isUnknown) => {
    const code = `spark.table("c.s.a").${call}\nspark.sql("CREATE MATERIALIZED VIEW c.s.v AS TABLE ${from}")`;
    const imported = await importTexts({ 'a.py': code });
    expect(itemsOf(imported.scenario)['c.s.v'].unknown.includes('reads')).toBe(isUnknown);
  },
);

test('a call may do what its procedure says', async () => {
  const sql =
    'CREATE TABLE c.s.t (x INT); CREATE PROCEDURE c.s.p() AS BEGIN GRANT SELECT ON c.s.t TO a; END;';
  const unknown = async (text: string): Promise<unknown> =>
    itemsOf((await importTexts({ 'a.sql': text })).scenario)['c.s.t']?.unknown;
  expect(await unknown(sql)).not.toContain('grants');
  expect(await unknown(`${sql} CALL c.s.p()`)).toContain('grants');
});

test('no tag, mask or change of catalog is lost in the statement before it', async () => {
  const lines = [
    'SET spark.sql.ansi.enabled = on',
    'SET CATALOG dev',
    'SELECT 1 GROUP BY ALL',
    'SET CATALOG c',
    'CREATE SCHEMA flow',
    'USE SCHEMA flow',
    'SELECT 1',
    'REPLACE TABLE t (primary STRING MASK m, mask INT)',
    'SET TAG ON TABLE t pii = yes',
    'ALTER TABLE t ADD CONSTRAINT k CHECK (1 = 1 AND mask IS NULL)',
    'SET TAG ON COLUMN t.mask pii = no',
  ];
  const imported = await importTexts({ 'a.sql': lines.join('\r\n') });
  expect(notesOf(imported, 'skipped')).toBe('');
  expect(itemsOf(imported.scenario)['c.flow.t']).toMatchObject({
    tags: { pii: 'yes' },
    columns: { primary: { mask: 'c.flow.m' }, mask: { tags: { pii: 'no' } } },
  });
});

test.each([
  ['GRANT SELECT ON TABLE c.s.t TO ann', 'unknown'],
  ['GRANT MODIFY ON TABLE c.s.t TO ann', 'unknown'],
  ['ALTER TABLE c.s.t SET ROW FILTER c.s.f ON (a)', 'unknown'],
  ['GRANT MODIFY ON TABLE c.s.t TO ann; CREATE TABLE c.s.t (a INT)', 'deny'],
  ['CREATE TABLE c.s.t (from STRING, values INT) PARTITIONED BY (from)', 'deny'],
])('after %s, a refresh gives %s', async (sql, result) => {
  const { scenario } = await importTexts({ 'a.sql': `GRANT ALL PRIVILEGES ON CATALOG c TO ann; ${sql};` });
  const [who, object] = ['ann', 't'].map((name) => scenario.all().find((each) => each.name === name).id);
  expect(new Engine(scenario).verdict({ who, action: 'refresh', object })).toBe(result);
});
