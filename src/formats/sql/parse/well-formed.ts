import { Cursor } from './cursor';
import { isNamePart, keywords, type Token } from './tokens';

const CLAUSES = 'FROM WHERE HAVING QUALIFY JOIN UNION INTERSECT';
/** Something has to follow each of these. */
const OPENERS = keywords(`${CLAUSES} SELECT BY ON AND OR NOT AS WHEN THEN ELSE , = + - / || .`);
/** None of these can be that something. */
const CLOSERS = keywords(`${CLAUSES} AND OR THEN , )`);
const AFTER_STAR = keywords('FROM EXCEPT , ) |>');
const BEFORE_STAR = keywords('SELECT DISTINCT ALL , .');

/** Words that may stand between two values or names. Most are not reserved, so they can also be names. */
const CONNECTIVES = keywords(`${CLAUSES} SELECT BY ON AND OR NOT AS WHEN THEN ELSE CASE END ALL DISTINCT
  EXCEPT MINUS GROUP ORDER SORT CLUSTER DISTRIBUTE LIMIT OFFSET WINDOW WITH RECURSIVE MAX RECURSION LEVEL VALUES TABLE
  INNER OUTER LEFT RIGHT FULL CROSS NATURAL SEMI ANTI LATERAL VIEW USING STREAM WATERMARK DELAY
  IS IN LIKE ILIKE RLIKE REGEXP ESCAPE BETWEEN EXISTS ANY SOME DIV COLLATE ASC DESC NULLS FIRST LAST
  OVER PARTITION ROWS RANGE UNBOUNDED PRECEDING FOLLOWING CURRENT FILTER WITHIN IGNORE RESPECT
  ROLLUP CUBE GROUPING SETS PIVOT UNPIVOT INCLUDE EXCLUDE FOR TABLESAMPLE PERCENT BUCKET OUT OF REPEATABLE
  VERSION TIMESTAMP TIMESTAMP_NTZ TIMESTAMP_LTZ SYSTEM_TIME SYSTEM_VERSION DATE TIME ZONE INTERVAL TO
  YEAR YEARS MONTH MONTHS WEEK WEEKS DAY DAYS HOUR HOURS MINUTE MINUTES SECOND SECONDS
  BOTH LEADING TRAILING PLACING EXTEND AGGREGATE DROP COMMENT
  INSERT INTO OVERWRITE LOCAL DIRECTORY REPLACE NAME IF UPDATE SET DELETE MERGE SCHEMA EVOLUTION MATCHED SOURCE TARGET
  TRUNCATE CALL`);

/**
 * Refuses the slips that would otherwise hide a table, such as `FORM t` or `a JION b`, and clauses left open. It is
 * no grammar: a value or table may be followed by one alias, and anything more takes a keyword or a symbol.
 */
export function expectWellFormed(tokens: readonly Token[]): void {
  const cursor = new Cursor(tokens);
  const outer: (Token | undefined)[][] = [];
  let run: (Token | undefined)[] = [];
  const failAt = (token: Token | undefined, expected: string): never => {
    cursor.at = token ? tokens.indexOf(token) : tokens.length;
    return cursor.fail(expected);
  };
  for (; !cursor.done; cursor.at++) {
    const token = cursor.peek() as Token;
    const [before, key, after] = [cursor.key(-1), token.key, cursor.key(1)];
    const isPart = before === '.' || before === ':';
    const isLast = !cursor.peek(1);
    const endsNumber = key === '.' && /^\d/.test(cursor.peek(-1)?.text ?? '');
    const opens = OPENERS.has(key) && !isPart && !endsNumber;
    if (opens && (isLast || (CLOSERS.has(after) && key !== '.' && key !== 'AS' && !startsQuery(key, after))))
      failAt(cursor.peek(1), `something after “${token.text}”`);
    if (key === '*' && BEFORE_STAR.has(before) && !AFTER_STAR.has(after) && !readsFirst(tokens, cursor.at))
      failAt(cursor.peek(1), 'FROM');

    if (key === '(') {
      outer.push(run.length > 0 ? run : [token]);
      run = [];
    } else if (key === ')') run = outer.pop() ?? [];
    else if (key === '.' || (isPart && isNamePart(token) && run.length > 0)) continue;
    else if (token.kind === 'symbol' || (CONNECTIVES.has(key) && after !== '.')) run = [];
    else if (token.kind !== 'string' || run.length === 0) {
      run.push(token);
      if (run.length > 2 || (run.length === 2 && after === '.'))
        failAt(run[1], 'a comma, or a keyword such as FROM, JOIN or WHERE');
    }
  }
}

/** `FROM` can also open a query. */
const startsQuery = (key: string, after: string): boolean =>
  after === 'FROM' && (key === 'UNION' || key === 'INTERSECT');

/** In `FROM t SELECT *` and in a pipe, the star comes last. */
const readsFirst = (tokens: readonly Token[], at: number): boolean =>
  tokens[at - 2]?.key === '|>' || tokens[0]?.key === 'FROM';
