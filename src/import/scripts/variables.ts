import { Cursor } from '../../sql/parse/cursor';
import { isNamePart, type Token } from '../../sql/parse/tokens';

export interface Assignment {
  /** In lower case. */
  readonly name: string;
  /** Otherwise it is a setting. */
  readonly isVariable: boolean;
  /** Texts, with `${name}` for a parameter, and variables. Nothing where only running the script would show it. */
  readonly value?: readonly (string | { readonly variable: string })[];
}

export const ASSIGNS = /\b(?:DECLARE\s|SET\s+(?:VAR|[\w.:]+\s*=))/i;

export const IN_SESSION = /^(?:system\.)?session\./i;

function dottedName(cursor: Cursor): string {
  let name = '';
  while (isNamePart(cursor.peek()) && (name === '' || name.endsWith('.')))
    name += cursor.next('a name').text + (cursor.take('.') ? '.' : '');
  return name.replace(IN_SESSION, '').toLowerCase();
}

function joinedTexts(cursor: Cursor): Assignment['value'] {
  const parts = [];
  do {
    if (cursor.peek()?.kind === 'string') parts.push(cursor.string('a text'));
    else if (isNamePart(cursor.peek())) parts.push({ variable: dottedName(cursor) });
    else if (cursor.take(':') && !cursor.done) parts.push(`\${${cursor.next('a name').text}}`);
    else return undefined;
  } while (cursor.take('||'));
  return cursor.done ? parts : undefined;
}

/** The rest of a statement, cut at its commas. */
function listed(cursor: Cursor): Cursor[] {
  const items: Token[][] = [[]];
  let depth = 0;
  for (const token of cursor.rest()) {
    depth += Number(token.key === '(') - Number(token.key === ')');
    if (token.key === ',' && depth === 0) items.push([]);
    else items.at(-1)?.push(token);
  }
  return items.map((tokens) => new Cursor(tokens));
}

function assigned(item: Cursor): Assignment[] {
  // `(a, b) = (SELECT …)`
  const isTuple = item.take('(');
  const names = isTuple ? item.list(() => dottedName(item)) : [dottedName(item)];
  item.take('STRING');
  const value = item.take('=', 'DEFAULT') ? joinedTexts(item) : undefined;
  return names.map((name) => ({ name, isVariable: true, value }));
}

/** What one statement of `sql` gives to variables or a setting. In a block, a plain SET also sets a variable. */
export function assignmentsIn(
  tokens: readonly Token[],
  sql: string,
  isDeclared: (name: string) => boolean,
): Assignment[] {
  const cursor = new Cursor(tokens);
  const setsDeclared = isDeclared(cursor.peek(1)?.text.toLowerCase() ?? '') && cursor.take('SET');
  if (setsDeclared || cursor.take('DECLARE OR REPLACE', 'DECLARE', 'SET VAR', 'SET VARIABLE')) {
    cursor.take('VARIABLE', 'VAR');
    return listed(cursor).flatMap(assigned);
  }
  if (cursor.take('EXECUTE IMMEDIATE')) {
    while (!cursor.done && !cursor.take('INTO')) cursor.at++;
    return cursor.list(() => ({ name: dottedName(cursor), isVariable: true }));
  }
  // Which way a block goes is not followed, so any variable that it names may change.
  if (cursor.take('BEGIN') && tokens.some(({ key }) => key === 'SET' || key === 'INTO'))
    return tokens.flatMap(({ text }) =>
      isDeclared(text.toLowerCase()) ? { name: text.toLowerCase(), isVariable: true } : [],
    );
  if (!cursor.take('SET')) return [];
  cursor.take('HIVEVAR :', 'HIVECONF :');
  const name = dottedName(cursor);
  if (!cursor.take('=')) return [];
  // A setting's value is the rest of its statement as it stands.
  const rest = sql.slice(cursor.peek()?.from ?? sql.length, tokens.at(-1)?.to);
  return [{ name, isVariable: false, value: /^[\w${}.@-]+$/.test(rest) ? [rest] : joinedTexts(cursor) }];
}
