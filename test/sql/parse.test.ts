import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { accessesOfQuery } from '../../src/sql/parse/stored-query';
import { exemptsOfBody } from '../../src/sql/parse/exempts';
import { splitName } from '../../src/sql/parse/names';
import { parseScript } from '../../src/sql/parse/script';
import { tokenize } from '../../src/sql/parse/tokens';
import { quoteIdentifier, quotePrincipal, quoteString, sqlComment } from '../../src/sql/quote';

const kinds = (sql: string) => parseScript(sql).map((parsed) => parsed.statement?.is ?? 'error');

function one(sql: string) {
  const parsed = parseScript(sql);
  expect(parsed.map(({ error }) => error?.message)).toEqual([undefined]);
  return parsed[0]?.statement;
}

const accesses = (sql: string) =>
  accessesOfQuery(sql)
    .accesses.filter((access) => access.on !== 'object' || !access.maybeBuiltIn)
    .map((access) => {
      const text =
        access.on === 'path' ? access.path.text : access.on === 'secretScope' ? access.scope.text : '';
      return `${access.action} ${access.on === 'object' ? access.target.name.parts.join('.') : text}`;
    })
    .join(', ');

describe('splitting', () => {
  it.each([
    [
      "CREATE CATALOG a COMMENT 'a; b\\'; c'; -- x; y\n/* ; /* ; */ ; */ USE CATALOG `a;b`",
      ['create', 'use'],
    ],
    ['CREATE FUNCTION f() RETURNS INT LANGUAGE PYTHON AS $$ a;\nGRANT b $$; USE s', ['create', 'use']],
    [
      'CREATE PROCEDURE p() SQL SECURITY INVOKER AS BEGIN IF x THEN SELECT CASE WHEN a THEN 1 END; END IF; END; USE s',
      ['create', 'use'],
    ],
    [
      'GRANT SELECT ON a TO "b"\nGRANT\n CREATE TABLE,\n USE SCHEMA\n ON SCHEMA c TO d\nSELECT 1',
      ['grant', 'grant', 'query'],
    ],
    [
      'WITH q AS (TABLE a) SELECT 1 GROUP BY ALL\nINSERT INTO t SELECT 1 UNION ALL\nSELECT 2',
      ['query', 'query'],
    ],
    ['ALTER TABLE t\nALTER COLUMN c\nDROP MASK\nDROP TABLE t', ['alter', 'drop']],
    ['CREATE VIEW v AS\nSELECT 1 UNION\nSELECT 2\nSELECT 3', ['create', 'query']],
    ['MERGE INTO t USING s ON a WHEN MATCHED THEN\nUPDATE SET a = 1\nDELETE FROM t', ['query', 'query']],
    [
      "CREATE POLICY p ON SCHEMA s TO a\nGRANT EXECUTE FOR MODELS WHEN has_tag('a')\nGRANT EXECUTE ON f TO a",
      ['createPolicy', 'grant'],
    ],
    ['USE a\n-- COMMAND ----------\n(SELECT 1)', ['use', 'query']],
    ['\ufeffuse a;\r\n\r\n;;use b\r\n', ['use', 'use']],
    ['BEGIN USE a; USE b; END', ['use', 'use']],
    ['BEGIN IF x THEN GRANT SELECT ON a TO b; END IF; END; USE a', ['error', 'use']],
  ])('%s', (sql, expected) => expect(kinds(sql)).toEqual(expected));

  // Apache Spark 4.1 takes each as one statement, apart from the last seven, which are Databricks' own.
  it.each([
    'CREATE VIEW v AS WITH x AS ( SELECT * FROM a ) , y AS ( SELECT 1 ) SELECT * FROM x JOIN b',
    'ALTER VIEW v AS WITH RECURSIVE x ( n ) AS ( VALUES ( 1 ) ) SELECT * FROM b',
    'CREATE TABLE t USING delta AS WITH x AS ( SELECT * FROM a ) SELECT * FROM b',
    'CREATE TABLE t USING delta SELECT * FROM a',
    'CREATE TABLE IF NOT EXISTS s . t SELECT * FROM a',
    "REPLACE TABLE t USING delta LOCATION 's3://b' SELECT * FROM a",
    'CREATE TABLE t USING delta WITH x AS ( TABLE a ) SELECT * FROM x',
    'CREATE FUNCTION f ( ) RETURNS INT RETURN WITH x AS ( SELECT * FROM a ) SELECT max ( n ) FROM b',
    'CREATE VIEW v AS FROM a SELECT ( SELECT 1 FROM b )',
    'CREATE VIEW v AS SELECT deny FROM a WHERE grant = 1 AND show AND n > describe AND n IN ( TABLE b )',
    'WITH x AS ( SELECT 1 ) FROM x INSERT INTO a SELECT n INSERT INTO b SELECT n',
    'INSERT INTO t WITH x AS ( SELECT * FROM a ) SELECT * FROM b',
    'EXPLAIN EXTENDED WITH x AS ( SELECT * FROM a ) SELECT * FROM b',
    "CACHE TABLE t OPTIONS ( 'k' 'v' ) SELECT * FROM a",
    'CREATE MATERIALIZED VIEW v TRIGGER ON UPDATE AS SELECT * FROM a',
    'CREATE STREAMING TABLE t FLOW INSERT BY NAME SELECT * FROM STREAM a',
    'CREATE WIDGET DROPDOWN w DEFAULT "a" CHOICES SELECT * FROM a',
    'ALTER TABLE t DROP FEATURE deletionVectors TRUNCATE HISTORY',
    'CACHE SELECT * FROM a',
    'ALTER SHARE s ALTER TABLE a',
    'ALTER GROUP g DROP GROUP h',
  ])('no line break divides %s', (sql) => {
    const broken = sql.replaceAll(' ', '\n');
    expect(one(broken)).toEqual(one(sql));
    expect(kinds(`${broken}\nSELECT 1\nUSE s`).slice(1).at(-1)).toBe('use');
  });

  it.each([
    ['CREATE VIEW v AS WITH x AS (SELECT 1)\nSELECT * FROM x\nSELECT 2', ['create', 'query']],
    ['CREATE TABLE t (a INT) USING delta\nSELECT * FROM t', ['create', 'query']],
    ['CREATE POLICY p ON TABLE t ROW FILTER f TO a FOR TABLES\nSELECT 1', ['createPolicy', 'query']],
    ['CREATE TABLE t LIKE a\nSELECT * FROM t', ['create', 'query']],
    ['CREATE TABLE t AS TABLE a\nSELECT * FROM t', ['create', 'query']],
    ['CREATE TABLE t AS (SELECT 1)\nSELECT * FROM t', ['create', 'query']],
    ['CREATE STREAMING TABLE t\nSELECT * FROM t', ['create', 'query']],
    ['INSERT INTO t VALUES (1)\nSELECT * FROM t ORDER BY a DESC\nSELECT 1', ['query', 'query', 'query']],
    ['MERGE INTO t USING s ON a WHEN NOT MATCHED THEN INSERT *\nSELECT 1', ['query', 'query']],
    ['ALTER SHARE s\nDROP TABLE a\nDROP TABLE b', ['alter', 'drop']],
    ['-- old\rUSE a', ['use']],
    ['-- C:\\\nUSE a;\nSELECT 1', ['query']],
    [`${sqlComment('C:\\')}\nUSE a`, ['use']],
  ])('%j', (sql, expected) => expect(kinds(sql)).toEqual(expected));

  it.each([
    'GRANT banana banana 42;',
    'GRANT SELECT ON SCHEMA TO a;',
    'GRANT SELECT ON a TO `b;',
    "COMMENT ON TABLE t IS 'it's';",
    'CREATE TABLE t (a INT',
    'CREATE PROCEDURE p() AS BEGIN SELECT (1;',
    'DELETE t WHERE a IN (SELECT a FROM u);',
    'ALTER TABLE t SET OWNER bob;',
  ])('loses no neighbour to %s', (bad) => {
    expect(kinds(`USE a;\n${bad}\nCREATE SCHEMA s COMMENT 'x';\nUSE b`)).toEqual([
      'use',
      'error',
      'create',
      'use',
    ]);
  });

  it('points at the word that is wrong', () => {
    const sql = 'USE a;\nGRANT SELECT ON t FOR ana';
    const { error, line } = parseScript(sql)[1] ?? {};
    expect([line, error?.message]).toEqual([2, 'Expected TO, but found “FOR”.']);
    expect(sql.slice(error?.span?.from, error?.span?.to)).toBe('FOR');
  });
});

describe('statements', () => {
  // The tables are those in Apache Spark 4.1's own parse of each.
  it.each([
    ['CREATE VIEW v AS\nWITH x AS (\n  SELECT n FROM a\n)\nSELECT * FROM x JOIN b USING (n)', 'a b'],
    ['CREATE TABLE t (SELECT * FROM a)', 'a'],
    ['CREATE TABLE t TABLE a', 'a'],
    ['SELECT 1 FROM a AS cluster, b', 'a b'],
    ["SELECT 1 FROM a JOIN b ON window(a.t, '1 day').start = sort, c", 'a b c'],
    ['SELECT count(*) call FROM a', 'a'],
    ['SELECT CASE WHEN x THEN execute ELSE (SELECT 1 FROM a) END FROM b', 'a b'],
    ['SELECT t.distinct FROM a t WHERE x IS NOT DISTINCT FROM y', 'a'],
    ['SELECT 1 FROM VALUES (1), (2) t(x), (a JOIN b)', 'a b'],
    ['SELECT 1 FROM a WHERE x BETWEEN .06 AND .07', 'a'],
  ])('finds every table of %j', (sql, tables) => {
    const statement = one(sql);
    const { accesses, unread } = statement.definition?.body ?? statement.body;
    const found = accesses
      .filter(({ action }) => action === 'select')
      .map(({ target }) => target.name.parts[0]);
    expect([found.join(' '), unread]).toEqual([tables, undefined]);
  });

  it.each([
    ['catalog.hr.people', 'table', ['catalog', 'hr', 'people']],
    ['CATALOG', 'catalog', []],
    ['CATALOG catalog', 'catalog', ['catalog']],
    ['METASTORE', 'metastore', []],
    ['DATABASE a.`b``c`', 'schema', ['a', 'b`c']],
    ['`view`', 'table', ['view']],
    ['MATERIALIZED VIEW a', 'materializedView', ['a']],
    ['SERVER a', 'connection', ['a']],
    ['CREDENTIAL a', 'credential', ['a']],
    ["TABLE IDENTIFIER('a' || '.b')", 'table', ['a', 'b']],
  ])('reads ON %s', (on, kind, parts) => {
    expect(one(`GRANT SELECT ON ${on} TO a`)).toMatchObject({ target: { kind, name: { parts } } });
  });

  it('reads privileges and principals as people write them', () => {
    expect(one('grant use_schema, all on schema s to `a b`, "c", ana.b@x-y.com')).toMatchObject({
      privileges: [{ text: 'USE SCHEMA' }, { text: 'ALL PRIVILEGES' }],
      principals: [{ text: 'a b' }, { text: 'c' }, { text: 'ana.b@x-y.com' }],
    });
  });

  it('finds masks and filters among the clauses of a table', () => {
    const sql = `CREATE TABLE t (m MAP<INT, STRUCT<a: INT, b: INT>>, mask DECIMAL(3, 1) MASK g.hide USING COLUMNS (a),
      CONSTRAINT k PRIMARY KEY (m)) STORED AS PARQUET LOCATION 's3://b' WITH ROW FILTER g.f ON (m)`;
    expect(one(sql)).toMatchObject({
      definition: {
        columns: [
          { name: 'm' },
          { name: 'mask', mask: { name: { parts: ['g', 'hide'] }, using: [{ column: 'a' }] } },
        ],
        path: 's3://b',
        rowFilter: { name: { parts: ['g', 'f'] }, using: [{ column: 'm' }] },
      },
    });
  });

  it('reads a policy', () => {
    const sql = `CREATE POLICY p ON SCHEMA a.b COLUMN MASK f TO x, y EXCEPT z FOR TABLES WHEN NOT (hasTag('a') OR has_tag("b"))
      MATCH COLUMNS has_tag('r') r, hasTagValue('pii','tax') AS c ON COLUMN c USING COLUMNS (r)`;
    expect(one(sql)).toMatchObject({
      policy: {
        kind: 'columnMask',
        except: [{ text: 'z' }],
        when: "NOT (has_tag('a') OR has_tag('b'))",
        masked: 'c',
        matches: [
          { condition: "has_tag('r')", alias: 'r' },
          { condition: "has_tag_value('pii', 'tax')", alias: 'c' },
        ],
      },
    });
  });

  it.each([
    ['version: 1.1\nsource: a\njoins:\n  - name: d\n    source: SELECT * FROM b\n    on: x = y', 'a b'],
    ['source: a # facts, and more\njoins: [{ name: d, source: b }]', 'a b'],
    ['  source: |\n    -- all\n    SELECT * FROM a\n\n    JOIN b', 'a b'],
    ['source: a\nfilter: x IN (SELECT x FROM b)\nmeasures:\n  - { name: n, expr: sum(s.f(x)) }', 'a b s.f'],
    ['source: [a', undefined],
    ['version: 1.1', undefined],
  ])('finds the sources of the metric view %j', (yaml, expected) => {
    const { target, definition } = one(`CREATE VIEW v WITH METRICS LANGUAGE YAML AS $$\n${yaml}\n$$`);
    const { accesses, unread } = definition.body;
    const names = accesses.flatMap((each) => (each.maybeBuiltIn ? [] : each.target.name.parts.join('.')));
    expect([target.kind, unread ? undefined : names.join(' ')]).toEqual(['metricView', expected]);
  });
});

describe('what a query touches', () => {
  it.each([
    [
      'SELECT a, b FROM x.y t, z JOIN w USING (a, b), v WHERE a IN (1, 2) ORDER BY a, b',
      'select x.y, select z, select w, select v',
    ],
    [
      'SELECT (SELECT 1 FROM a), b FROM (SELECT * FROM c) d, (e JOIN f ON 1 = 1)',
      'select a, select c, select e, select f',
    ],
    ['WITH o AS (SELECT * FROM o), p (a) AS (FROM o) SELECT a, b FROM p, q', 'select o, select q'],
    ['SELECT * FROM (WITH a AS (SELECT 1) SELECT * FROM a), a', 'select a'],
    ['WITH RECURSIVE r AS (SELECT * FROM t UNION ALL SELECT * FROM r) TABLE r', 'select t'],
    ['SELECT extract(YEAR FROM d), a IS DISTINCT FROM b, t.from, j:from FROM t', 'select t'],
    ['SELECT * EXCEPT (a) FROM t LATERAL VIEW explode(m) e AS k, v', 'select t'],
    ['SELECT * FROM VALUES (a, 1), (b, 2) AS v, t', 'select t'],
    [
      'SELECT c.s.f(a) FROM c.s.g(1), STREAM(t), STREAM u',
      'execute c.s.f, execute c.s.g, select t, select u',
    ],
    [
      "SELECT secret('s', 'k') FROM delta.`s3://a`, read_files('/Volumes/a')",
      'read s, read-files s3://a, read-files /Volumes/a',
    ],
    [
      "SELECT * FROM table_changes('a.b', 1), remote_query('pg', query => 'x')",
      'select a.b, remote-query pg',
    ],
    ['WITH s AS (FROM u) INSERT INTO a.t (a, b) SELECT * FROM s', 'select u, insert a.t'],
    ['INSERT OVERWRITE t TABLE u', 'insert t, delete t, select u'],
    ['UPDATE t SET a = 1, b = (SELECT 1 FROM u)', 'update t, select u'],
    [
      'MERGE INTO t a USING s ON x WHEN MATCHED THEN UPDATE SET a = 1, b = 2 WHEN NOT MATCHED THEN INSERT *',
      'select t, select s, update t, insert t',
    ],
    ["COPY INTO t FROM 's3://a' FILEFORMAT = CSV", 'insert t, read-files s3://a'],
    ['BEGIN IF a THEN UPDATE t SET a = 1; END IF; CALL p(); END', 'update t, execute p'],
  ])('%s', (sql, expected) => expect(accesses(sql)).toBe(expected));

  it.each(['SELECT * FROM IDENTIFIER(:t)', 'BEGIN EXECUTE IMMEDIATE s; END', 'SELECT * FROM (t'])(
    'admits that it cannot tell for %s',
    (sql) => expect(accessesOfQuery(sql).unread).toBeDefined(),
  );
});

describe('built-in functions that reach other objects', () => {
  it.each([
    ["FROM vector_search(query_text => f(q, 'x'), index => 'c.s.i')", 'select c.s.i'],
    ["FROM read_files(path => 's3://a', format => 'csv')", 'read-files s3://a'],
    ["SELECT try_secret('s', 'k'), ai_query('databricks-model', 'x')", 'read s'],
  ])('%s', (sql, expected) => {
    expect([accesses(sql), accessesOfQuery(sql).unread]).toEqual([expected, undefined]);
  });

  it.each([
    "FROM vector_search(query_text => 'c.s.i', index => name)",
    "FROM read_files('s3://a/' 'b')",
    "SELECT ai_query('hr-agent', 'x')",
    "SELECT http_request(conn => 'c', method => 'GET', path => '/')",
    'FROM event_log(TABLE(c.s.t))',
  ])('%s leaves its sources unknown', (sql) => expect(accessesOfQuery(sql).unread).toBeDefined());
});

describe('saved queries', () => {
  it.each([
    'SELECT * FROM (DESCRIBE HISTORY c.s.t) h',
    "SELECT * FROM IDENTIFIER('c').s.IDENTIFIER('t')",
    'WITH h AS (DESCRIBE DETAIL c.s.t) SELECT * FROM h',
    "SELECT * FROM c.s.t WHERE a = '{{ a }}' AND b > {{ b }}",
  ])('%s reads one table', (sql) => {
    expect([accesses(sql), accessesOfQuery(sql).unread]).toEqual(['select c.s.t', undefined]);
  });

  it.each([
    'SELECT * FROM c.s.t_{{ env }}',
    'SELECT * FROM `${catalog}`.s.t',
    'DESCRIBE HISTORY c.s.t',
    'SET CATALOG prod; SELECT * FROM s.t',
    'SELECT 1\nUSE CATALOG prod\nSELECT * FROM s.t',
  ])('%j leaves its sources unknown', (sql) => expect(accessesOfQuery(sql).unread).toBeDefined());
});

describe('who a filter or mask exempts', () => {
  it.each([
    ["IF(is_member('hr'), v, '***')", false, ['hr'], true],
    [
      "CASE WHEN is_member('a') OR is_member('b') THEN v WHEN is_member('c') THEN left(v, 2) END",
      false,
      ['a', 'b'],
      true,
    ],
    ["IF(NOT is_account_group_member('hr'), NULL, v)", false, ['hr'], true],
    ["is_member('a') OR (is_member('us') AND v = 'US') OR v BETWEEN 1 AND 2", true, ['a'], true],
    ["current_user() IN ('a@x', 'b@x')", true, ['a@x', 'b@x'], true],
    ['true', true, ['account users'], true],
    ["'***'", false, [], true],
    ["NOT is_member('temps')", true, [], false],
    ["is_member('a') AND is_member('b')", true, [], false],
    ["CASE WHEN is_member('temps') THEN '*' WHEN is_member('hr') THEN v ELSE '*' END", false, [], false],
    ["is_member('a') OR EXISTS (SELECT 1 FROM m WHERE u = current_user())", true, ['a'], false],
    ["IF(is_member('hr'), CAST(v AS STRING), '*')", false, [], false],
    ['is_member(v)', true, [], false],
    ['IF(gov.s.allowed(), v, NULL)', false, [], false],
    ['IF(is_hr(), v, NULL)', false, [], false],
    ['other_mask(v)', false, [], false],
    ["is_hr() OR v = 'US'", true, [], false],
    ["IF(is_member('hr'), coalesce(v, ''), '*')", false, [], false],
    ["IF(is_member('hr'), v::string, '*')", false, [], false],
    ["IF(is_member('hr'), 1 < 2, v = 'US')", true, [], false],
    ["IF(region = 'US', v, '*')", false, [], false],
    ["CASE WHEN len(v) < 4 THEN '*' WHEN is_member('hr') THEN v ELSE '*' END", false, [], false],
    ["CASE WHEN v IS NULL THEN NULL WHEN is_member('hr') THEN v ELSE '*' END", false, ['hr'], true],
    ["IF(v IS NULL OR v = '' OR is_member('hr'), v, '*')", false, ['hr'], true],
    ["IF(is_member('hr'), v, concat(left(trim(v), 1), '*'))", false, ['hr'], true],
    ["IF(is_member('hr'), v, IF(v < 10, 0, round(v, -1)))", false, ['hr'], true],
    ["IF(is_member('hr'), v, 'x' || substr(regexp_replace(v, '-', ''), -4))", false, ['hr'], true],
    ["concat(substr(v, 1, 2), repeat('*', length(v) - 6), substring(v, length(v) - 3, 4))", false, [], true],
    ["left(v, 1) || '*@' || split(v, '@')[1]", false, [], true],
    ["concat('*', substr(v, instr(v, '@')))", false, [], true],
    ["concat('***-**-', substr(v, 8))", false, [], true],
    ["concat(left(sha2(v, 256), 12), mask(v, 'X', 'x'))", false, [], true],
    ["regexp_replace(v, '.', '*')", false, [], true],
    [String.raw`regexp_replace(v, '\\w', 'x')`, false, [], true],
    ["regexp_replace(v, '^[^@]+', '****')", false, [], true],
    ["regexp_extract(v, '^.*@(.*)$', 1)", false, [], true],
    ["mask(v, 'X', 'x', 'n', NULL)", false, [], true],
    ["'*' || substr(v, length(v) - 3)", false, [], true],
    ["'*' || substr(v, position('@' IN v))", false, [], true],
    ['floor(v / 1000) * 1000', false, [], true],
    ["date_trunc('year', v)", false, [], true],
    ['make_date(year(v), month(v), 1)', false, [], true],
    ['v IS NOT NULL', true, [], true],
    ["is_member('a') OR lower(v) IN ('us', 'ca')", true, ['a'], true],
  ])('%s', (sql, returnsBoolean, principals, complete) => {
    expect(exemptsOfBody(sql, { input: 'v', returnsBoolean })).toEqual({ principals, complete });
  });

  it.each([
    'substr(v, 1)',
    'substr(v, 2)',
    'left(v, 100)',
    'right(v, length(v))',
    'left(v, 4) || substr(v, 5)',
    'concat(left(v, 3), substr(v, 4, 2), right(v, 4))',
    "split_part(v, '@', 1) || '@' || split_part(v, '@', 2)",
    "split(v, '@')[0]",
    "replace(v, '-', '')",
    "regexp_replace(v, 'x', '*')",
    "regexp_extract(v, '(.*)')",
    "regexp_replace(v, '[0-9]', '*')",
    "regexp_replace(v, '.', '$0')",
    String.raw`regexp_replace(v, '\w', 'x')`,
    "regexp_extract(v, '^.*@(.*)$', 0)",
    'substr(v, length(v) - 30)',
    "mask(v, 'X', 'x', NULL)",
    'mask(v, NULL, NULL, NULL)',
    'round(v, 2)',
    'floor(v)',
    'floor(v / 10) * 10 + mod(v, 10)',
    "date_trunc('day', v)",
    'make_date(year(v), month(v), day(v))',
  ])('%s may show the value', (shown) => {
    const exempts = exemptsOfBody(`IF(is_member('hr'), v, ${shown})`, { input: 'v', returnsBoolean: false });
    expect(exempts).toEqual({ principals: ['hr'], complete: false });
  });
});

describe('any input', () => {
  const words =
    `GRANT REVOKE CREATE ALTER DROP SHOW DESCRIBE USE SELECT FROM WITH AS ON TO TABLE VIEW FUNCTION PROCEDURE
    POLICY BEGIN END CASE WHEN THEN IF RETURN MERGE INTO USING SET TAGS MASK IDENTIFIER CATALOG COLUMN GRANTS is_member
    a a.b ( ( ) ) , . ; ; ' 'x' " \` $$ /* */ -- \\ = constructor __proto__`.split(/\s+/);

  it('is read without a crash, into statements that lie in order inside it', () => {
    const soup = fc.array(fc.oneof({ weight: 20, arbitrary: fc.constantFrom(...words, '\n') }, fc.string()), {
      size: 'medium',
    });
    fc.assert(
      fc.property(
        fc.constantFrom('', 'CREATE FUNCTION f(a INT) RETURN', 'SELECT', 'ALTER TABLE t'),
        soup,
        (head, parts) => {
          const sql = [head, ...parts].join(' ');
          let end = 0;
          for (const { from, to } of parseScript(sql)) {
            expect(end <= from && from < to && to <= sql.length).toBe(true);
            end = to;
          }
        },
      ),
      { seed: 5, numRuns: Number(process.env.FUZZ_RUNS ?? 3000) },
    );
  });

  it('survives deep nesting and endless openers', () => {
    const deep = `${'(SELECT * FROM '.repeat(20_000)}t${')'.repeat(20_000)}`;
    expect(accesses(deep)).toBe('select t');
    expect(kinds(`CREATE FUNCTION f() RETURN ${'('.repeat(1500)}1${')'.repeat(1500)}`)).toEqual(['create']);
    for (const opener of ['BEGIN;x\nBEGIN ', "\\'\n", '`\n', '/* '])
      expect(kinds(opener.repeat(5000))).toContain('error');
  });

  it('reads back whatever was quoted', () => {
    const name = fc.oneof(fc.string({ minLength: 1 }), fc.constantFrom(...words));
    fc.assert(
      fc.property(name, fc.string({ unit: 'binary' }), (part, text) => {
        expect(splitName(`${quoteIdentifier(part)}.x`)).toEqual([part, 'x']);
        expect(one(`GRANT SELECT ON ${quoteIdentifier(part)} TO ${quotePrincipal(part)}`)).toMatchObject({
          target: { kind: 'table', name: { parts: [part] } },
          principals: [{ text: part }],
        });
        expect(tokenize(quoteString(text + part)).map((token) => token.text)).toEqual([text + part]);
      }),
      { seed: 6, numRuns: 500 },
    );
  });
});
