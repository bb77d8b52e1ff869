import { Cursor } from './cursor';
import { isNamePart } from './tokens';

/** As in Spark's grammar. A query may also start with a bracket, but so may a join or a list of columns. */
const QUERY_WORDS = ['SELECT', 'WITH', 'FROM', 'TABLE', 'VALUES'];

export const seesQueryWord = (cursor: Cursor): boolean => QUERY_WORDS.some((word) => cursor.sees(word));

/** Where neither a join nor columns can stand. */
export const seesQuery = (cursor: Cursor): boolean => cursor.sees('(') || seesQueryWord(cursor);

/** Whether a WITH that comes next names a query, and is no clause such as WITH ROW FILTER. */
export function seesCte(cursor: Cursor): boolean {
  const [second, third, fourth] = [cursor.key(2), cursor.key(3), cursor.key(4)];
  const isNamed = second === '(' ? fourth === ',' || fourth === ')' : second === 'AS' && third === '(';
  return (
    cursor.key() === 'WITH' && (cursor.key(1) === 'RECURSIVE' || (isNamePart(cursor.peek(1)) && isNamed))
  );
}

/** Where a clause can stand too. Only a plain table has none with FROM. */
export function seesQueryWithoutAs(cursor: Cursor, isPlainTable: boolean): boolean {
  const inner = Object.assign(new Cursor(cursor.tokens), { at: cursor.at + Number(cursor.sees('(')) });
  const words = isPlainTable ? ['SELECT', 'TABLE', 'FROM', 'VALUES'] : ['SELECT'];
  return (
    cursor.sees('( (') || cursor.sees('TABLE') || seesCte(inner) || words.some((word) => inner.sees(word))
  );
}

/** Columns may be called `from`, `table` or `values`. Their type is one word, and so is told from a query's rest. */
export const seesColumns = (cursor: Cursor): boolean =>
  cursor.sees('(') &&
  !seesQueryWithoutAs(cursor, cursor.key(2) === '(' || ['.', 'SELECT'].includes(cursor.key(3)));
