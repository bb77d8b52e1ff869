import { Cursor } from '../../sql/parse/cursor';
import { splitStatements } from '../../sql/parse/split';
import { isNamePart, tokenize } from '../../sql/parse/tokens';

export interface Assignment {
  readonly name: string;
  /** With `${name}` for each variable or parameter in it. Nothing where only running the script would show it. */
  readonly value?: string;
}

export const ASSIGNS = /\b(?:DECLARE\s|SET\s+(?:VAR|[\w.]+\s*=))/i;

function joinedTexts(cursor: Cursor): string | undefined {
  let value = '';
  do {
    cursor.take(':');
    const token = cursor.peek();
    if (token?.kind !== 'string' && !isNamePart(token)) return undefined;
    value += token.kind === 'string' ? token.text : `\${${token.text}}`;
    cursor.at++;
  } while (cursor.take('||'));
  return cursor.done ? value : undefined;
}

/** What a text's first statement gives to a variable or setting, if it is a SET or DECLARE. */
export function assignmentIn(sql: string): Assignment | undefined {
  if (!/^\s*(?:SET|DECLARE)\s/i.test(sql)) return undefined;
  const tokens = splitStatements(tokenize(sql))[0] ?? [];
  const cursor = new Cursor(tokens);
  const isVariable = cursor.take('DECLARE OR REPLACE', 'DECLARE', 'SET VAR', 'SET VARIABLE');
  cursor.take('SET', 'VARIABLE', 'VAR');
  let name = '';
  while (isNamePart(cursor.peek()) && (name === '' || name.endsWith('.')))
    name += cursor.next('a name').text + (cursor.take('.') ? '.' : '');
  cursor.take('STRING');
  if (!cursor.take('=', 'DEFAULT')) return undefined;
  // A setting's value is the rest of its statement as it stands.
  const rest = sql.slice(cursor.peek()?.from ?? sql.length, tokens.at(-1)?.to);
  return { name, value: !isVariable && /^[\w${}.@-]+$/.test(rest) ? rest : joinedTexts(cursor) };
}
