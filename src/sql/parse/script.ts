import { findAccesses } from './access';
import { pathAccess, tableAccess } from './sources';
import { parseAlter, parseCommentOn, parseTagOn } from './alter';
import { parseCreate } from './create';
import { Cursor, SqlError, type Word } from './cursor';
import { parseKindAndName, parseName, parsePrincipal, parsePrivileges, parseTarget } from './names';
import { parseCreatePolicy, parseDropPolicy } from './policy';
import { seesQuery } from './query-start';
import { parseDescribe, parseShow } from './show';
import { splitStatements } from './split';
import type { ObjectAction, PrivilegeStatement, Statement, StatementOf } from './syntax';
import { keywords, tokenBatches, type Span, type Token } from './tokens';
import { expectWellFormed } from './well-formed';

/** One statement of a script: what it says, or why it cannot be read. */
export type Parsed = Span & {
  readonly line: number;
  /** A name that is understood, although Databricks would refuse it without backticks. */
  readonly bare?: Word;
} & (
    | { readonly statement: Statement; readonly error?: undefined }
    | { readonly statement?: undefined; readonly error: SqlError }
  );

const WRITE_OR_CALL = keywords('INSERT UPDATE DELETE MERGE TRUNCATE COPY CALL');
const PIPELINE_ONLY = 'This runs only in a pipeline. List what it reads and writes on that pipeline.';
/** Its names are exact, so nothing in them is a placeholder. */
export const OWN_EXPORT = /^-- Exported by Grantlab/;
const CONTROL_FLOW = keywords('BEGIN IF WHILE FOR LOOP REPEAT CASE');

/** Reads every statement. One that cannot be read is reported in its place and costs no other. */
export function* parseLazily(source: string): Generator<Parsed, void> {
  for (const tokens of statementsIn(source)) yield parseTokens(tokens);
}

export function* statementsIn(source: string): Generator<Token[], void> {
  for (const batch of tokenBatches(source)) yield* splitStatements(batch).flatMap(unwrapBlock);
}

export const parseScript = (source: string): Parsed[] => [...parseLazily(source)];

/** A block with no control flow is just its statements. */
function unwrapBlock(tokens: Token[]): Token[][] {
  if (tokens[0]?.key !== 'BEGIN' || tokens.at(-1)?.key !== 'END') return [tokens];
  const inner = splitStatements(tokens.slice(tokens[1]?.key === 'ATOMIC' ? 2 : 1, -1));
  const branches = inner.some(([head, second]) => CONTROL_FLOW.has(head?.key ?? '') || second?.key === ':');
  return branches ? [tokens] : inner;
}

function parseTokens(tokens: readonly Token[]): Parsed {
  const { from, line } = tokens[0] as Token;
  const place = { from, to: (tokens.at(-1) as Token).to, line };
  try {
    const unclosed = tokens.find((token) => token.kind === 'unclosed');
    if (unclosed) throw new SqlError(`This ${unclosed.text} is never closed.`, unclosed);
    const cursor = new Cursor(tokens);
    const statement = (cursor.pick(STATEMENTS) ?? parseQuery)(cursor);
    const bare = cursor.bare ?? tokens.find(({ kind, text }) => kind === 'word' && /\W/.test(text));
    // Databricks has no statement that makes a principal, and so no rule for one.
    return { ...place, statement, ...(bare && statement.is !== 'createPrincipal' && { bare }) };
  } catch (error) {
    if (error instanceof SqlError) return { ...place, error };
    throw error;
  }
}

type StatementParser = (cursor: Cursor) => Statement;

const inert: StatementParser = () => ({ is: 'inert' });

const whole =
  (parse: StatementParser): StatementParser =>
  (cursor) => {
    const statement = parse(cursor);
    cursor.expectEnd();
    return statement;
  };

const refused =
  (reason: string): StatementParser =>
  (cursor) => {
    throw new SqlError(reason, cursor.tokens[0]);
  };

const use = (kind: 'catalog' | 'schema'): StatementParser =>
  whole((cursor) => {
    const quoted = cursor.peek()?.kind === 'string' ? cursor.next('a name') : undefined;
    const name = quoted ? { parts: [quoted.text], ...cursor.spanFrom(quoted) } : parseName(cursor);
    return { is: 'use', target: { kind, name } };
  });

const createPrincipal = (type: StatementOf<'createPrincipal'>['type']): StatementParser =>
  whole((cursor) => {
    const ifNotExists = cursor.take('IF NOT EXISTS');
    const name = parsePrincipal(cursor);
    const applicationId = cursor.take('APPLICATION ID') ? cursor.string('an application id') : undefined;
    return { is: 'createPrincipal', type, name, applicationId, ifNotExists };
  });

const onTable =
  (action: ObjectAction): StatementParser =>
  (cursor) => {
    const access =
      cursor.peek()?.kind === 'string'
        ? pathAccess('write-files', cursor.next('a path'))
        : tableAccess(action, parseName(cursor, 'a table'));
    return { is: 'query', body: { accesses: [access] } };
  };

/** The last word tells MSCK REPAIR TABLE … PRIVILEGES from the repair of a table's partitions or metadata. */
function parseRepair(cursor: Cursor): Statement {
  const target = parseTarget(cursor, 'PRIVILEGES');
  if (cursor.take('PRIVILEGES')) {
    cursor.expectEnd();
    return { is: 'repairPrivileges', target };
  }
  if (target.kind !== 'table') cursor.fail('PRIVILEGES');
  cursor.take('ADD PARTITIONS', 'DROP PARTITIONS', 'SYNC PARTITIONS', 'SYNC METADATA');
  cursor.expectEnd();
  return { is: 'query', body: { accesses: [tableAccess('maintain', target.name)] } };
}

/** By opening phrase; longer phrases come before those that they start with. */
const STATEMENTS: Readonly<Record<string, StatementParser>> = {
  GRANT: (cursor) => parsePrivilegeStatement(cursor, 'grant'),
  REVOKE: (cursor) => parsePrivilegeStatement(cursor, 'revoke'),
  DENY: (cursor) => parsePrivilegeStatement(cursor, 'deny'),
  'USE CATALOG': use('catalog'),
  'SET CATALOG': use('catalog'),
  'USE SCHEMA': use('schema'),
  'USE DATABASE': use('schema'),
  USE: use('schema'),
  'CREATE POLICY': (cursor) => parseCreatePolicy(cursor, false),
  'CREATE OR REPLACE POLICY': (cursor) => parseCreatePolicy(cursor, true),
  'CREATE GROUP': (cursor) => parseGroup(cursor, 'create'),
  'CREATE USER': createPrincipal('user'),
  'CREATE SERVICE PRINCIPAL': createPrincipal('servicePrincipal'),
  'CREATE ACCOUNT GROUP': createPrincipal('group'),
  'CREATE METASTORE IF NOT EXISTS': whole((cursor) => ({ is: 'metastore', name: cursor.string('a name') })),
  'CREATE WORKSPACE IF NOT EXISTS': whole((cursor) => ({ is: 'workspace', name: cursor.string('a name') })),
  'CREATE WIDGET': inert,
  'CREATE FLOW': refused(PIPELINE_ONLY),
  'APPLY CHANGES': refused(PIPELINE_ONLY),
  'CREATE OR REPLACE': (cursor) => parseCreate(cursor, true),
  'CREATE OR REFRESH': (cursor) => parseCreate(cursor, true),
  CREATE: (cursor) => parseCreate(cursor, false),
  REPLACE: (cursor) => parseCreate(cursor, true),
  'ALTER GROUP': (cursor) => parseGroup(cursor, 'add'),
  ALTER: parseAlter,
  'DROP POLICY': parseDropPolicy,
  'DROP GROUP': (cursor) => parseGroup(cursor, 'drop'),
  'DROP TEMPORARY': inert,
  DROP: whole(parseDrop),
  'SET TAG ON': (cursor) => parseTagOn(cursor, true),
  'UNSET TAG ON': (cursor) => parseTagOn(cursor, false),
  'COMMENT ON': parseCommentOn,
  SHOW: whole(parseShow),
  DESCRIBE: parseDescribe,
  DESC: parseDescribe,
  OPTIMIZE: onTable('maintain'),
  'MSCK REPAIR': parseRepair,
  'REPAIR TABLE': onTable('maintain'),
  VACUUM: onTable('maintain'),
  'ANALYZE TABLES': refused('Name each table, as in ANALYZE TABLE sales.core.orders COMPUTE STATISTICS.'),
  'ANALYZE TABLE': onTable('maintain'),
  'CACHE LAZY TABLE': parseCache,
  'CACHE TABLE': parseCache,
  CACHE: (cursor) => (cursor.sees('SELECT') ? parseInner(cursor) : cursor.fail('TABLE or SELECT')),
  UNCACHE: inert,
  'CLEAR CACHE': inert,
  EXPLAIN: (cursor) => {
    cursor.take('EXTENDED', 'CODEGEN', 'COST', 'FORMATTED');
    // It is planned and not run, so a statement that would change the scenario must not.
    const explained = parseInner(cursor);
    return explained.is === 'query' ? explained : inert(cursor);
  },
  'RESTORE TABLE': onTable('maintain'),
  RESTORE: onTable('maintain'),
  'REFRESH MATERIALIZED VIEW': onTable('refresh'),
  'REFRESH STREAMING TABLE': onTable('refresh'),
  LIST: (cursor) => {
    if (cursor.peek()?.kind !== 'string') cursor.fail('a path in quotes');
    return { is: 'query', body: { accesses: [pathAccess('read-files', cursor.next('a path'))] } };
  },
  'EXECUTE IMMEDIATE': refused(
    'EXECUTE IMMEDIATE builds its statement as it runs. Write that statement out.',
  ),
  'BEGIN TRANSACTION': inert,
  BEGIN: refused('A block with conditions or loops, or with no END, is not run. Write its statements out.'),
  SET: inert,
  RESET: inert,
  DECLARE: inert,
  COMMIT: inert,
  'REMOVE WIDGET': inert,
};

/** The statement that the rest of another one is. */
function parseInner(outer: Cursor): Statement {
  if (outer.done || outer.sees('EXPLAIN') || outer.sees('CACHE')) outer.fail('a statement');
  const cursor = new Cursor(outer.rest());
  return (cursor.pick(STATEMENTS) ?? parseQuery)(cursor);
}

function parseCache(cursor: Cursor): Statement {
  const name = parseName(cursor, 'a table');
  if (cursor.take('OPTIONS')) cursor.skip();
  if (cursor.done) return { is: 'query', body: { accesses: [tableAccess('select', name)] } };
  cursor.take('AS');
  return cursor.done ? cursor.fail('a query') : parseQuery(new Cursor(cursor.rest()));
}

function parseQuery(cursor: Cursor): Statement {
  if (!seesQuery(cursor) && !WRITE_OR_CALL.has(cursor.key()))
    cursor.fail('a statement, such as GRANT, CREATE or SELECT');
  const [head, second] = [cursor.key(), cursor.key(1)];
  const body = findAccesses(cursor.tokens);
  const writes = /^(INSERT|UPDATE|DELETE|MERGE|TRUNCATE|COPY)$/.test(head);
  const named = body.accesses.some(({ action }) => /^(insert|update|delete|write-files)$/.test(action));
  // Otherwise a mistyped write would be answered as the read that it contains.
  if (!cursor.peek(1) || (writes && !named && !body.unread)) {
    cursor.at++;
    if (head === 'MERGE' && second === 'INTO') cursor.rest();
    cursor.fail(EXPECTED_AFTER[head] ?? 'the rest of the query');
  }
  // The options of COPY INTO follow one another with nothing between.
  if (head !== 'COPY') expectWellFormed(cursor.tokens);
  return { is: 'query', body };
}

const EXPECTED_AFTER: Readonly<Record<string, string>> = {
  INSERT: 'INTO or OVERWRITE',
  DELETE: 'FROM',
  MERGE: 'MERGE INTO … WHEN … THEN',
  TRUNCATE: 'TABLE',
};

function parsePrivilegeStatement(cursor: Cursor, is: PrivilegeStatement['is']): Statement {
  const preposition = is === 'revoke' ? 'FROM' : 'TO';
  const privileges = parsePrivileges(cursor, 'ON', preposition);
  cursor.expect('ON');
  if (/^(ALL|FUTURE)$/.test(cursor.key()) && cursor.key(2) === 'IN')
    throw new SqlError(
      'Grant it on the schema or catalog instead: everything inside inherits it, now and later.',
      cursor.peek(),
    );
  const target = parseTarget(cursor, 'TO', 'FROM');
  cursor.expect(preposition);
  if (target.kind === 'share') cursor.expect('RECIPIENT');
  const principals = cursor.list(() => parsePrincipal(cursor));
  if (cursor.sees('WITH GRANT OPTION'))
    throw new SqlError(
      'Unity Catalog has no grant option. Grant MANAGE to let someone grant.',
      cursor.peek(),
    );
  if (cursor.peek()?.kind === 'word' && cursor.peek(-1)?.kind === 'word' && !cursor.peek()?.startsLine)
    throw new SqlError('A principal with a space needs backticks, as in `account users`.', cursor.peek());
  cursor.expectEnd();
  return { is, privileges, target, principals };
}

function parseDrop(cursor: Cursor): Statement {
  const { ifExists, ...target } = parseKindAndName(cursor);
  const cascade = cursor.take('CASCADE', 'FORCE');
  cursor.take('RESTRICT', 'PURGE');
  return { is: 'drop', target, ifExists, cascade };
}

function parseGroup(cursor: Cursor, opening: StatementOf<'group'>['verb']): Statement {
  cursor.take('IF NOT EXISTS', 'IF EXISTS');
  const name = parsePrincipal(cursor);
  const verb =
    opening === 'add'
      ? (cursor.pick({ ADD: 'add', REMOVE: 'remove', DROP: 'remove' } as const) ??
        cursor.fail('ADD or REMOVE'))
      : opening;
  cursor.take('WITH');
  const members = [];
  while (cursor.take('USER', 'GROUP')) members.push(...cursor.list(() => parsePrincipal(cursor)));
  cursor.expectEnd();
  return { is: 'group', verb, name, members };
}
