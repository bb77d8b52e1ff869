import { parseCall, parseSharedAs } from './carried';
import { parseColumns, parseQuery } from './create';
import { SqlError, type Cursor } from './cursor';
import { seesHarmlessAlteration } from './harmless';
import { KINDS, parseKindAndName, parseName, parsePrincipal, parseTarget } from './names';
import type { Alteration, ObjectWord, Statement, SqlTarget } from './syntax';
import { isNamePart, keywords } from './tokens';

const OTHER_CLAUSES = keywords(
  'SET UNSET ADD DROP ALTER CHANGE RENAME CLUSTER ENABLE DISABLE INHERIT OPTIONS PARTITION RECOVER REPLACE WITH DEFAULT',
);

const AFTER_A_COLUMN = keywords('IS IN NOT AND OR LIKE RLIKE BETWEEN THEN ELSE END');

const SHARE_CHANGES = {
  ADD: 'addAsset',
  ALTER: 'alterAsset',
  REMOVE: 'removeAsset',
  DROP: 'removeAsset',
} as const;

export function parseAlter(cursor: Cursor): Statement {
  const { ifExists, ...target } = parseKindAndName(cursor);
  const change = parseChange(cursor, target.kind);
  expectNoProtection(cursor);
  return { is: 'alter', target, ifExists, change };
}

/** What follows the one change that is read, such as the next column's, must not drop a mask or tag unnoticed. */
function expectNoProtection(cursor: Cursor): void {
  for (; !cursor.done; cursor.at++) {
    // A column may be called mask. The clause follows DROP, or comes before a function's name.
    const namesFunction = isNamePart(cursor.peek(1)) && !AFTER_A_COLUMN.has(cursor.key(1));
    const isFirst = cursor.key(-1) === ',' || cursor.key(-1) === '(';
    const masks = cursor.sees('DROP MASK') || (cursor.sees('MASK') && namesFunction && !isFirst);
    if (masks || cursor.sees('TAGS (') || cursor.sees('ROW FILTER'))
      throw new SqlError(
        'Set or drop each mask, filter or list of tags in a statement of its own.',
        cursor.peek(),
      );
  }
}

function parseChange(cursor: Cursor, kind: ObjectWord): Alteration {
  const exact = parseExactChange(cursor);
  if (exact) {
    cursor.expectEnd();
    return exact;
  }
  const what = kind === 'share' ? cursor.pick(SHARE_CHANGES) : undefined;
  if (what) {
    cursor.take('FOREIGN');
    const asset: SqlTarget = { kind: cursor.pick(KINDS) ?? 'table', name: parseName(cursor) };
    return what === 'removeAsset' ? { what, asset } : { what, asset, offer: parseSharedAs(cursor) };
  }
  if (cursor.take('SET ROW FILTER')) return { what: 'rowFilter', function: parseCall(cursor) };
  if (cursor.take('SET URL', 'SET LOCATION')) return { what: 'path', path: cursor.string('a path') };
  if (cursor.take('AS')) return { what: 'query', ...(parseQuery(cursor) ?? cursor.fail('a query')) };
  if (cursor.take('ALTER COLUMN', 'CHANGE COLUMN', 'ALTER', 'CHANGE')) return parseColumnChange(cursor);
  if (!OTHER_CLAUSES.has(cursor.key())) cursor.fail('a change, such as OWNER TO or SET TAGS');
  // A misspelt governance clause must not pass as a harmless one.
  if (/^(OWNER|TAGS?|ROW|MASK)$/.test(cursor.key(1))) {
    cursor.at++;
    cursor.fail('OWNER TO, TAGS (…) or ROW FILTER');
  }
  return cursor.sees('OPTIONS')
    ? { what: 'other', setsOptions: true }
    : other(seesHarmlessAlteration(cursor));
}

const other = (isHarmless: boolean): Alteration => ({ what: 'other', ...(isHarmless && { isHarmless }) });

/** Changes after which nothing may follow. */
function parseExactChange(cursor: Cursor): Alteration | undefined {
  const column = (): string => parseName(cursor, 'a column').parts.join('.');
  const inOptionalParentheses = <T>(read: () => T): T =>
    cursor.sees('(') ? cursor.parenthesised(read) : read();
  if (cursor.take('SET OWNER TO', 'OWNER TO')) return { what: 'owner', to: parsePrincipal(cursor) };
  if (cursor.take('RENAME TO')) return { what: 'rename', to: parseName(cursor) };
  if (cursor.take('DROP ROW FILTER')) return { what: 'rowFilter', function: undefined };
  if (cursor.take('SET MANAGED LOCATION')) return { what: 'managedLocation', path: cursor.string('a path') };
  if (cursor.take('SET STORAGE CREDENTIAL', 'SET CREDENTIAL'))
    return { what: 'credential', credential: parseName(cursor) };
  if (cursor.take('ADD COLUMNS', 'ADD COLUMN')) {
    const columns = inOptionalParentheses(() => parseColumns(cursor));
    return { what: 'addColumns', columns, ...(cursor.unread.length > 0 && { isUnread: true }) };
  }
  if (cursor.take('DROP COLUMNS', 'DROP COLUMN')) {
    cursor.take('IF EXISTS');
    return { what: 'dropColumns', columns: inOptionalParentheses(() => cursor.list(column)) };
  }
  if (cursor.take('RENAME COLUMN')) {
    const from = column();
    cursor.expect('TO');
    return { what: 'renameColumn', column: from, to: column() };
  }
  return parseTags(cursor);
}

function parseColumnChange(cursor: Cursor): Alteration {
  const column = parseName(cursor, 'a column').parts.join('.');
  if (cursor.take('SET MASK')) return { what: 'mask', column, function: parseCall(cursor) };
  if (cursor.take('DROP MASK')) return { what: 'mask', column, function: undefined };
  if (cursor.take('COMMENT')) return { what: 'comment', column, text: cursor.string('a comment') };
  return parseTags(cursor, column) ?? other(seesHarmlessAlteration(cursor, true));
}

function parseTags(cursor: Cursor, column?: string): Alteration | undefined {
  const sets = cursor.pick({ 'SET TAGS': true, 'UNSET TAGS': false });
  if (sets === undefined) return undefined;
  const tags = new Map(cursor.parenthesised(() => cursor.list(() => parseTag(cursor, sets))));
  return { what: 'tags', tags, column };
}

function parseTag(cursor: Cursor, sets: boolean): [string, string | undefined] {
  const text = (expected: string): string =>
    cursor.peek()?.kind === 'string' ? cursor.string(expected) : cursor.identifier(expected).text;
  const key = text('a tag key');
  if (!sets) return [key, undefined];
  return [key, cursor.take('=') ? text('a tag value') : ''];
}

/** The object of `SET TAG ON` or `COMMENT ON`, which may be a column. */
function parseTargetOrColumn(cursor: Cursor, ...enders: string[]): { target: SqlTarget; column?: string } {
  if (!cursor.take('COLUMN')) return { target: parseTarget(cursor, ...enders) };
  const name = parseName(cursor, 'table.column');
  if (name.parts.length < 2) cursor.fail('the column’s table before its name');
  return {
    target: { kind: 'table', name: { ...name, parts: name.parts.slice(0, -1) } },
    column: name.parts.at(-1),
  };
}

export function parseTagOn(cursor: Cursor, sets: boolean): Statement {
  const { target, column } = parseTargetOrColumn(cursor);
  const tags = new Map([parseTag(cursor, sets)]);
  cursor.expectEnd();
  return { is: 'alter', target, change: { what: 'tags', tags, column } };
}

export function parseCommentOn(cursor: Cursor): Statement {
  const { target, column } = parseTargetOrColumn(cursor, 'IS');
  cursor.expect('IS');
  const text = cursor.take('NULL') ? undefined : cursor.string('a comment');
  cursor.expectEnd();
  return { is: 'alter', target, change: { what: 'comment', text, column } };
}
