import type { Cursor } from './cursor';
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
