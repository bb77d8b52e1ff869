import { unlessRefused } from '../../model/refusal';
import { Cursor } from './cursor';
import { parseName } from './names';
import { keywords, type Token } from './tokens';

const PRIVILEGE_HEADS = keywords('GRANT REVOKE DENY');
const ALWAYS_HEADS = keywords('CREATE USE SHOW DESCRIBE OPTIMIZE VACUUM TRUNCATE DECLARE EXPLAIN ANALYZE');
const WRITE_HEADS = keywords('INSERT UPDATE DELETE MERGE');
const EXPLAIN_WORDS = keywords('EXPLAIN EXTENDED CODEGEN COST FORMATTED');
/** A query may start after each of these. */
const BEFORE_QUERY = keywords('AS RETURN CHOICES CACHE DESCRIBE DESC QUERY');
/** A word after one of these is a name or a part of the clause, whatever statement it could start. */
const WANTS_MORE = keywords(
  'SELECT FROM JOIN ON WHERE HAVING QUALIFY BY AND OR NOT WHEN ELSE CASE FAIL FLOW + - / < ||',
);
/** A word before one of these is a name, as in `WHERE deny = 1`. */
const FOLLOWS_A_NAME = keywords('. , = < > ! || AS AND IS IN LIKE JOIN WHERE FROM');
const WITHOUT_CLAUSES = keywords('GRANT REVOKE DENY USE SHOW DROP DESCRIBE DESC');
const CONTINUES = keywords(', ( . = AS RETURN THEN UNION DISTINCT EXCEPT INTERSECT MINUS SHOW WITH |>');
const OBJECT_WORDS = keywords(`CATALOG SCHEMA DATABASE TABLE VIEW MATERIALIZED STREAMING VOLUME FUNCTION
  PROCEDURE MODEL EXTERNAL STORAGE SERVICE CREDENTIAL CONNECTION SHARE RECIPIENT PROVIDER CLEAN POLICY GROUP`);
/** No clause starts with one of these. */
const OPENINGS = new Set([
  ...['USE CATALOG', 'USE SCHEMA', 'USE DATABASE', 'REPLACE TABLE', 'UNSET TAG', 'UNDROP TABLE'],
  ...['EXECUTE IMMEDIATE', 'COPY INTO', 'APPLY CHANGES', 'REFRESH MATERIALIZED', 'REFRESH STREAMING'],
]);
const BEFORE_A_NEW_TABLE = keywords('CREATE REPLACE EXTERNAL TEMP TEMPORARY');
const SET_ALONE = keywords('TAG CATALOG VAR VARIABLE');
const UNCOUNTED_ENDS = keywords('IF WHILE LOOP REPEAT FOR');

/** Splits at semicolons outside `BEGIN … END`, and before a line that can only start a new statement. */
export function splitStatements(tokens: readonly Token[]): Token[][] {
  const statements: Token[][] = [];
  let blocksClose = true;
  for (let start = 0; start < tokens.length;) {
    const label = tokens[start + 1]?.key === ':' && tokens[start + 2]?.key === 'BEGIN' && tokens[start];
    if (label) start += 2;
    let end = statementEnd(tokens, start, blocksClose);
    if (end === undefined) {
      blocksClose = false;
      end = statementEnd(tokens, start, false) ?? tokens.length;
    }
    if (end > start) statements.push(tokens.slice(start, end));
    if (label && tokens[end]?.key === label.key) end++;
    start = tokens[end]?.key === ';' ? end + 1 : end;
  }
  return statements;
}

interface StatementSoFar {
  readonly head: string;
  /** The words outside parentheses. */
  readonly seen: Set<string>;
  depth: number;
  /** Whether a SELECT would be its own, as after INSERT INTO t or after the CTEs of a view. */
  awaitsQuery: boolean;
}

/** Undefined if the statement opens a block that is never closed. */
function statementEnd(tokens: readonly Token[], start: number, withBlocks: boolean): number | undefined {
  const soFar: StatementSoFar = {
    head: tokens[start]?.key ?? '',
    seen: new Set(),
    depth: 0,
    awaitsQuery: false,
  };
  const { seen } = soFar;
  for (let at = start; at < tokens.length; at++) {
    const token = tokens[at] as Token;
    if (token.key === ';') return at;
    if (at > start && token.startsLine && startsStatement(tokens, at, soFar)) return at;
    if (token.kind === 'unclosed' && tokens[at + 1]) return at + 1;
    if (token.key === '(') soFar.depth++;
    else if (token.key === ')') soFar.depth--;
    else if (soFar.depth === 0) {
      soFar.awaitsQuery = awaitsQuery(tokens, at, soFar);
      seen.add(token.key);
    }
    const opensBlock = token.key === 'BEGIN' && soFar.depth === 0 && (at === start || seen.has('PROCEDURE'));
    if (withBlocks && opensBlock && !isTransaction(tokens[at + 1]) && tokens[at - 1]?.key !== '.')
      return blockEnd(tokens, at);
  }
  return tokens.length;
}

/** After one more word outside parentheses. */
function awaitsQuery(tokens: readonly Token[], at: number, soFar: StatementSoFar): boolean {
  const { head, seen } = soFar;
  const [before = '', key] = [tokens[at - 1]?.key, tokens[at]?.key];
  if (before === '.' || PRIVILEGE_HEADS.has(head)) return soFar.awaitsQuery;
  if (key === 'SELECT') return false;
  if (key === 'VALUES') return soFar.awaitsQuery && before === 'FROM';
  if (key === 'INSERT' || (key === 'OPTIONS' && head === 'CACHE')) return !seen.has('MERGE');
  if (key === 'UPDATE' || key === 'DELETE' || key === 'MERGE') return false;
  if ((head === 'CREATE' || head === 'REPLACE') && !seen.has('AS') && !seen.has('WITH')) {
    // As in Spark, a table with no columns is filled by the query that follows, even without AS.
    if (key === 'TABLE') return BEFORE_A_NEW_TABLE.has(before) && lacksColumns(tokens, at);
    if (key === 'LIKE' || key === 'CLONE' || (key === 'AS' && before !== 'STORED')) return false;
  }
  const startsQuery = seen.size === 0 || BEFORE_QUERY.has(before) || EXPLAIN_WORDS.has(before);
  return soFar.awaitsQuery || (startsQuery && (key === 'WITH' || key === 'FROM'));
}

function lacksColumns(tokens: readonly Token[], table: number): boolean {
  const cursor = Object.assign(new Cursor(tokens), { at: table + 1 });
  cursor.take('IF NOT EXISTS');
  return !!unlessRefused(() => parseName(cursor)) && cursor.key() !== '(';
}

function isTransaction(next: Token | undefined): boolean {
  return next?.key === 'TRANSACTION' || next?.key === ';';
}

function blockEnd(tokens: readonly Token[], begin: number): number | undefined {
  let depth = 0;
  for (let at = begin; at < tokens.length; at++) {
    const key = tokens[at]?.key;
    const [before, after] = [tokens[at - 1]?.key, tokens[at + 1]?.key ?? ''];
    if (before === '.' || after === '.') continue;
    if (key === 'BEGIN' || (key === 'CASE' && before !== 'END')) depth++;
    else if (key === 'END' && !UNCOUNTED_ENDS.has(after) && --depth === 0) return at + 1;
  }
  return undefined;
}

function startsStatement(tokens: readonly Token[], at: number, soFar: StatementSoFar): boolean {
  const { head, seen, depth } = soFar;
  const [before = '', key = '', next = ''] = [tokens[at - 1]?.key, tokens[at]?.key, tokens[at + 1]?.key];
  // ALL goes on after UNION, but is the last word of GROUP BY ALL.
  const lead = before === 'ALL' ? (tokens[at - 2]?.key ?? '') : before;
  if (CONTINUES.has(lead) || (FOLLOWS_A_NAME.has(next) && !(key === 'DELETE' && next === 'FROM')))
    return false;
  if (head === 'EXPLAIN' && EXPLAIN_WORDS.has(before)) return false;
  if (PRIVILEGE_HEADS.has(key)) return !(seen.has('POLICY') && isPolicyGrant(tokens, at));
  if (PRIVILEGE_HEADS.has(head) && !seen.has('ON')) return false;
  if (key === 'CREATE' || key === 'ALTER' || key === 'DROP') {
    // As in ALTER SHARE s ALTER TABLE t, where the change is still to come.
    const lacksChange =
      tokens[at - 3]?.key === 'ALTER' && /^(?:SHARE|GROUP)$/.test(tokens[at - 2]?.key ?? '');
    if (OBJECT_WORDS.has(next) || next === 'OR') return !lacksChange;
  }
  if (depth > 0) return false;
  if (OPENINGS.has(`${key} ${next}`)) return before !== 'OR';
  const endsWithName = head === 'SET' || head === 'USE' || tokens[at - 2]?.key === '.';
  if (WANTS_MORE.has(before) && !endsWithName) return false;
  if (ALWAYS_HEADS.has(key)) return next !== '(' && !(key === 'TRUNCATE' && next === 'HISTORY');
  if (key === 'COMMENT') return next === 'ON';
  if (WRITE_HEADS.has(key))
    return head === 'WITH'
      ? seen.has('SELECT') && !seen.has('INSERT')
      : head !== 'FROM' && head !== 'EXPLAIN';
  // DESC also ends ORDER BY, and a column may have any of these names.
  if (BEFORE_QUERY.has(before) && !seen.has('SELECT') && (key === 'SELECT' || key === 'WITH')) return false;
  if (key === 'SELECT') return !soFar.awaitsQuery && head !== 'FROM';
  if (key !== 'WITH' && key !== 'SET') return false;
  if (WITHOUT_CLAUSES.has(head) || head === 'SET') return next !== 'GRANT';
  const third = tokens[at + 2]?.key;
  if (key === 'WITH') return third === 'AS' && seen.has('SELECT');
  const endsUpdate = before === 'UPDATE' || (seen.has('UPDATE') && !seen.has('SET'));
  return third === '=' || third === '.' ? !endsUpdate : SET_ALONE.has(next);
}

/** `GRANT EXECUTE FOR MODELS` is a clause of a policy; `GRANT EXECUTE ON …` is a statement. */
function isPolicyGrant(tokens: readonly Token[], at: number): boolean {
  return tokens.slice(at, at + 12).find(({ key }) => key === 'FOR' || key === 'ON')?.key === 'FOR';
}
