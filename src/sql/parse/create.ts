import type { DefinitionPrint } from '../../model/carried';
import { findAccesses } from './access';
import { parseCall } from './carried';
import type { Cursor } from './cursor';
import { doubtDefaults } from './defaults';
import { findExempts, UNKNOWN_EXEMPTS } from './exempts';
import { fingerprintOf, fingerprintOfNames } from './fingerprint';
import { skipType, takeHarmlessClause, takeHarmlessProperty } from './harmless';
import { metricSources } from './metric-view';
import { KINDS, parseName } from './names';
import { seesColumns, seesQuery, seesQueryWithoutAs } from './query-start';
import { tableAccess } from './sources';
import { accessesOfDefinition } from './stored-query';
import type { QueryBody, ColumnDefinition, CreateStatement, Definition, ObjectWord } from './syntax';
import { isNamePart, type Token } from './tokens';

const CONSTRAINTS = ['CONSTRAINT', 'PRIMARY KEY', 'FOREIGN KEY', 'UNIQUE (', 'CHECK ('];

/** Reads what follows `CREATE [OR REPLACE]`. Clauses that a scenario does not keep are passed over. */
export function parseCreate(cursor: Cursor, replace: boolean): CreateStatement {
  const temporary = cursor.take('GLOBAL TEMPORARY', 'GLOBAL TEMP', 'TEMPORARY', 'TEMP', 'PRIVATE');
  const definition: Definition = {};
  const kind = parseCreatedKind(cursor, definition);
  const keep = cursor.take('IF NOT EXISTS');
  const name = parseName(cursor);
  const isRoutine = kind === 'function' || kind === 'procedure';
  if (isRoutine) parseRoutine(cursor, kind, definition);
  const isMetricView = !isRoutine && parseClauses(cursor, kind, definition) === 'metrics';
  if (cursor.unread.length > 0) definition.unread = fingerprintOf(cursor.unread);
  const existing = replace ? 'replace' : keep ? 'keep' : 'fail';
  const target = { kind: isMetricView ? 'metricView' : kind, name } as const;
  return { is: 'create', target, existing, temporary, definition };
}

function parseCreatedKind(cursor: Cursor, definition: Definition): ObjectWord {
  if (cursor.take('STREAMING TABLE', 'STREAMING LIVE TABLE')) {
    definition.streaming = true;
    return 'table';
  }
  const kind =
    cursor.pick<ObjectWord>({
      'EXTERNAL TABLE': 'table',
      'EXTERNAL VOLUME': 'volume',
      'FOREIGN CATALOG': 'catalog',
      'LIVE TABLE': 'materializedView',
      'LIVE VIEW': 'view',
      'STREAMING LIVE VIEW': 'view',
      CREDENTIAL: 'storageCredential',
    }) ?? cursor.pick(KINDS);
  return kind && kind !== 'metastore' ? kind : cursor.fail('a kind of object, such as TABLE');
}

function parseClauses(cursor: Cursor, kind: ObjectWord, definition: Definition): 'metrics' | undefined {
  const isView = kind === 'view' || kind === 'metricView' || kind === 'materializedView';
  let metrics = kind === 'metricView';
  const isPlainTable = kind === 'table' && !definition.streaming;
  if (seesColumns(cursor)) definition.columns = cursor.parenthesised(() => parseColumns(cursor));
  while (!cursor.done) {
    if (cursor.take('COMMENT')) definition.comment = cursor.string('a comment');
    else if (cursor.take('MANAGED LOCATION')) definition.managedLocation = cursor.string('a path');
    else if (cursor.take('COPY LOCATION')) continue;
    else if (cursor.take('LOCATION', 'URL')) definition.path = cursor.string('a path');
    else if (cursor.take('WITH ( STORAGE CREDENTIAL', 'WITH ( CREDENTIAL')) {
      definition.credential = parseName(cursor);
      cursor.expect(')');
    } else if (cursor.take('USING CONNECTION')) definition.connection = parseName(cursor);
    else if (cursor.take('USING SHARE')) definition.share = parseName(cursor, 'provider.share');
    else if (cursor.take('WITH ROW FILTER', 'ROW FILTER')) definition.rowFilter = parseCall(cursor);
    else if (cursor.take('WITH METRICS')) metrics = true;
    else if (cursor.take('LIKE', 'CLONE')) {
      const copiesRows = cursor.key(-1) === 'CLONE';
      const source = parseName(cursor);
      definition.body = { accesses: [tableAccess('select', source)] };
      if (copiesRows) definition.print = { body: fingerprintOfNames(source.parts) };
    } else if (cursor.take('AS')) Object.assign(definition, parseQuery(cursor, definition.columns));
    else if (seesQueryWithoutAs(cursor, isPlainTable))
      Object.assign(definition, parseQuery(cursor, definition.columns));
    else if (cursor.peek()?.kind === 'symbol' && !cursor.sees('(') && kind !== 'table' && !isView)
      cursor.fail('a clause');
    else if (!takeHarmlessClause(cursor)) cursor.skipUnread();
  }
  // A temporary view may have a format and options in place of a query.
  const format = isView && cursor.tokens.find(({ key }) => key === 'USING');
  if (format) definition.body ??= { accesses: [], unread: format };
  if (isView && !definition.body) cursor.fail('AS and a query');
  return metrics ? 'metrics' : undefined;
}

/** Undefined where AS starts no query, as in `STORED AS PARQUET` or `VERSION AS OF 3`. */
export function parseQuery(
  cursor: Cursor,
  columns: readonly ColumnDefinition[] = [],
): { body: QueryBody; print: DefinitionPrint } | undefined {
  const first = cursor.peek() ?? cursor.fail('a query');
  const isYaml = first.kind === 'body';
  if (!isYaml && !seesQuery(cursor)) return undefined;
  const tokens = isYaml ? [cursor.next('a definition')] : cursor.rest();
  return {
    body: isYaml ? metricSources(first) : accessesOfDefinition(tokens),
    print: { body: fingerprintOf(tokens), code: fingerprintOfNames(columns.map(({ name }) => name)) },
  };
}

export function parseColumns(cursor: Cursor): ColumnDefinition[] {
  return cursor.sees(')')
    ? []
    : cursor.list(() => parseColumn(cursor)).filter((column) => column !== undefined);
}

function parseColumn(cursor: Cursor): ColumnDefinition | undefined {
  const isConstraint = CONSTRAINTS.some((phrase) => cursor.sees(phrase));
  const [first, unread] = [cursor.peek(), cursor.unread.length];
  const name = isConstraint ? '' : cursor.identifier('a column').text;
  const seesMask = (): boolean => cursor.sees('MASK') && isNamePart(cursor.peek(1));
  let mask: ColumnDefinition['mask'];
  // A nested field has a path, and a view's column no type.
  while (!isConstraint && cursor.take('.')) cursor.skip();
  if (!isConstraint && !seesMask() && !cursor.sees('COMMENT')) skipType(cursor);
  while (!cursor.done && !cursor.sees(')') && !cursor.sees(',')) {
    if (seesMask() && cursor.take('MASK')) mask = parseCall(cursor);
    else if (!takeHarmlessProperty(cursor)) cursor.skipUnread();
  }
  // It matters which column an expression fills.
  if (first && cursor.unread.length > unread) cursor.unread.push(first);
  return isConstraint ? undefined : { name, mask };
}

function parseRoutine(cursor: Cursor, kind: 'function' | 'procedure', definition: Definition): void {
  const input = cursor.sees('(') && isNamePart(cursor.peek(1)) ? cursor.peek(1)?.text : undefined;
  const start = cursor.at;
  if (cursor.sees('(')) cursor.skip();
  const parameters = cursor.tokens.slice(start, cursor.at);
  let body: readonly Token[] = [];
  let returnsBoolean: boolean | undefined;
  if (kind === 'function') definition.exempts = UNKNOWN_EXEMPTS;
  while (!cursor.done) {
    if (cursor.take('RETURNS')) {
      returnsBoolean = cursor.sees('BOOLEAN');
      skipType(cursor);
    } else if (cursor.take('COMMENT')) definition.comment = cursor.string('a comment');
    else if (cursor.take('SQL SECURITY'))
      definition.security = cursor.take('DEFINER') ? 'definer' : 'invoker';
    else if (cursor.take('RETURN')) {
      body = cursor.rest();
      if (body.length === 0) cursor.fail('an expression');
      definition.body = findAccesses(body);
      definition.exempts =
        returnsBoolean === undefined
          ? exemptsOfUntyped(body, input)
          : findExempts(body, { input, returnsBoolean });
    } else if (kind === 'procedure' && (cursor.take('AS') || cursor.sees('BEGIN'))) {
      body = cursor.rest();
      definition.body = findAccesses(body);
    } else if (cursor.take('AS')) {
      // Code in another language cannot reach catalog objects.
      definition.body = { accesses: [] };
      body = [cursor.next('the body')];
    } else if (!takeHarmlessClause(cursor)) cursor.skipUnread();
  }
  if (!definition.body) cursor.fail(kind === 'function' ? 'RETURN and an expression' : 'AS BEGIN … END');
  doubtDefaults(definition, parameters);
  definition.print = { body: fingerprintOf(body, definition.exempts), code: fingerprintOf(parameters) };
}

/** With no RETURNS clause, the body is a mask if it ever gives back its input, and otherwise a filter. */
function exemptsOfUntyped(body: readonly Token[], input: string | undefined): Definition['exempts'] {
  const asMask = findExempts(body, { input, returnsBoolean: false });
  return asMask.principals.length > 0 ? asMask : findExempts(body, { input, returnsBoolean: true });
}
