import { HIVE_CATALOG } from '../../model/hive';
import { SECURABLE_TYPES, TYPES } from '../../model/types';
import { Cursor, SqlError, type Word } from './cursor';
import type { ObjectWord, Name, SqlTarget } from './syntax';
import { isNamePart, tokenize } from './tokens';

/** Each type's own label, and the other words that SQL has for it. */
export const KINDS: Readonly<Record<string, ObjectWord>> = {
  ...Object.fromEntries(SECURABLE_TYPES.map((type) => [TYPES[type].label.toUpperCase(), type])),
  DATABASE: 'schema',
  NAMESPACE: 'schema',
  'STREAMING TABLE': 'table',
  'REGISTERED MODEL': 'model',
  CREDENTIAL: 'credential',
  SERVER: 'connection',
};

/** What Databricks takes without backticks. */
const PLAIN_NAME = /^(?!\d+$)\w+$/;

/** The parts of a dotted name, such as "a.`b c`". Text that is not a name is one part. */
export function splitName(text: string): string[] {
  const cursor = new Cursor(tokenize(text));
  const parts: string[] = [];
  do {
    if (!isNamePart(cursor.peek())) return text.split('.');
    parts.push(cursor.next('a name').text);
  } while (cursor.key() === '.' && ++cursor.at);
  return cursor.done ? parts : text.split('.');
}

/** One part of a name, or as many as an `IDENTIFIER(…)` holds. */
function parseParts(cursor: Cursor, expected: string): string[] {
  if (!cursor.take('IDENTIFIER (')) {
    const isWord = cursor.peek()?.kind === 'word';
    const word = cursor.identifier(expected);
    if (isWord && !PLAIN_NAME.test(word.text)) cursor.bare ??= word;
    return [word.text];
  }
  let text = '';
  do {
    if (cursor.peek()?.kind !== 'string')
      throw new SqlError('This name is known only when the script runs. Write it out.', cursor.peek());
    text += cursor.string('a name');
  } while (cursor.take('||'));
  cursor.expect(')');
  return splitName(text);
}

export function parseName(cursor: Cursor, expected = 'a name'): Name {
  const first = cursor.peek() ?? cursor.fail(expected);
  const parts = parseParts(cursor, expected);
  while (cursor.key() === '.') {
    cursor.at++;
    for (const part of parseParts(cursor, 'a name after the dot')) parts.push(part);
  }
  const after = cursor.peek();
  if (after?.key === '-' && after.from === cursor.peek(-1)?.to)
    throw new SqlError('A name with a hyphen needs backticks, as in `my-name`.', after);
  return { parts, ...cursor.spanFrom(first) };
}

/** Reads `[kind] name`, up to one of `enders`. With no kind it is a table. */
export function parseTarget(cursor: Cursor, ...enders: string[]): SqlTarget {
  const start = cursor.peek() ?? cursor.fail('an object');

  const singleton = cursor.pick({
    'ANY FILE': 'anyFile',
    'ANONYMOUS FUNCTION': 'anonymousFunction',
  } as const);
  if (singleton) return { kind: singleton, name: { parts: [HIVE_CATALOG], ...cursor.spanFrom(start) } };
  const kind = cursor.pick(KINDS);
  const ends = (ahead: number): boolean => !cursor.peek(ahead) || enders.includes(cursor.key(ahead));
  const nameless = ends(0) && !(cursor.peek(1) && ends(1) && cursor.peek(2)) && cursor.key(1) !== '.';
  if (kind === 'metastore' || (kind === 'catalog' && nameless)) {
    if (!nameless) parseName(cursor);
    return { kind, name: { parts: [], ...cursor.spanFrom(start) } };
  }
  if (kind && nameless) cursor.fail('a name');
  return { kind: kind ?? 'table', name: parseName(cursor, 'an object') };
}

export function parseKindAndName(cursor: Cursor): SqlTarget & { ifExists: boolean } {
  const kind = cursor.pick(KINDS) ?? cursor.fail('a kind of object, such as TABLE');
  const ifExists = cursor.take('IF EXISTS');
  return { kind, ifExists, name: parseName(cursor) };
}

/** Stands for whoever runs the statement. No principal can have this name. */
export const CURRENT_USER = '\0current_user';

/** Takes any quoting, and an address or application id with none, as people write them. */
export function parsePrincipal(cursor: Cursor): Word {
  const first = cursor.peek() ?? cursor.fail('a principal');
  if (cursor.take('CURRENT_USER ( )', 'SESSION_USER ( )'))
    return { text: CURRENT_USER, ...cursor.spanFrom(first) };
  if (cursor.sees('IDENTIFIER ('))
    return { text: parseName(cursor).parts.join('.'), ...cursor.spanFrom(first) };
  if (first.kind === 'string' || first.kind === 'quoted') return cursor.next('a principal');
  let { text } = cursor.identifier('a principal');
  for (let token = cursor.peek(); token && token.from === cursor.peek(-1)?.to; token = cursor.peek()) {
    if (token.kind !== 'word' && !/^[-.@+]$/.test(token.key)) break;
    text += cursor.next('a principal').text;
  }
  const name = { text, ...cursor.spanFrom(first) };
  if (!PLAIN_NAME.test(text)) cursor.bare ??= name;
  return name;
}

/** Privileges up to one of `enders`, in upper case with spaces. */
export function parsePrivileges(cursor: Cursor, ...enders: string[]): Word[] {
  return cursor.list(() => {
    const first = cursor.peek() ?? cursor.fail('a privilege');
    const words: string[] = [];
    while (isNamePart(cursor.peek()) && !enders.includes(cursor.key())) words.push(cursor.next('').text);
    if (words.length === 0) cursor.fail('a privilege');
    const text = words.join(' ').toUpperCase().replaceAll('_', ' ');
    return { text: text === 'ALL' ? 'ALL PRIVILEGES' : text, ...cursor.spanFrom(first) };
  });
}
