import type { Cursor, Word } from './cursor';
import { splitName } from './names';
import type { QueryAccess, QueryBody, Name, ObjectAction } from './syntax';
import { keywords, type Token } from './tokens';

const FILE_FORMATS = keywords('DELTA PARQUET CSV JSON TEXT AVRO ORC XML BINARYFILE');

/** An action on a table, which may be written as delta.`path`. */
export function tableAccess(action: ObjectAction, name: Name): QueryAccess {
  const [format = '', path = ''] = name.parts;
  if (name.parts.length === 2 && FILE_FORMATS.has(format.toUpperCase()) && path.includes('/'))
    return pathAccess(action === 'select' ? 'read-files' : 'write-files', { ...name, text: path });
  return { on: 'object', action, target: { kind: 'table', name } };
}

export function pathAccess(action: 'read-files' | 'write-files', { text, from, to }: Word): QueryAccess {
  return { on: 'path', action, path: { text, from, to } };
}

/** A name or path that holds `${x}` or `{{ x }}` in its quotes is known only when it runs. */
export function withoutPlaceholders({ accesses, unread }: QueryBody): QueryBody {
  const whole = accesses.filter((access) => {
    const written =
      access.on === 'object' ? access.target.name : access.on === 'path' ? access.path : access.scope;
    const isOpen = /[${]\{/.test('parts' in written ? written.parts.join() : written.text);
    if (isOpen) unread ??= written;
    return !isOpen;
  });
  return { accesses: whole, unread };
}

const nameIn = ({ text, from, to }: Word): Name => ({ parts: splitName(text), from, to });

interface BuiltInReader {
  /** The argument that names what it reads, which comes first unless it is given by name. */
  readonly parameter?: string;
  /** Nothing where a scenario cannot say what that is. */
  readonly accesses: (argument: Word) => QueryAccess[] | undefined;
}

const selecting =
  (kind: 'table' | 'vectorIndex') =>
  (name: Word): QueryAccess[] => [{ on: 'object', action: 'select', target: { kind, name: nameIn(name) } }];
const OF_A_PATH: BuiltInReader = { parameter: 'PATH', accesses: (path) => [pathAccess('read-files', path)] };
const OF_A_SECRET: BuiltInReader = { accesses: (scope) => [{ on: 'secretScope', action: 'read', scope }] };
const UNTRACED: BuiltInReader = { accesses: () => undefined };

/** Built-in functions that reach something which has permissions of its own. */
export const READERS = new Map<string, BuiltInReader>(
  Object.entries({
    read_files: OF_A_PATH,
    cloud_files: OF_A_PATH,
    read_statestore: OF_A_PATH,
    read_state_metadata: OF_A_PATH,
    secret: OF_A_SECRET,
    try_secret: OF_A_SECRET,
    table_changes: { accesses: selecting('table') },
    vector_search: { parameter: 'INDEX', accesses: selecting('vectorIndex') },
    remote_query: {
      accesses: (name) => [
        { on: 'object', action: 'remote-query', target: { kind: 'connection', name: nameIn(name) } },
      ],
    },
    // A model that Databricks hosts reads no data. Any other endpoint may be an agent that does.
    ai_query: {
      parameter: 'ENDPOINT',
      accesses: ({ text }) => (text.startsWith('databricks-') ? [] : undefined),
    },
    http_request: UNTRACED,
    event_log: UNTRACED,
  } satisfies Record<string, BuiltInReader>),
);

/** Of the call whose bracket comes next: the argument with this name, or else the first, if it is one string. */
export function literalArgument(cursor: Cursor, parameter?: string): Token | undefined {
  let at = 1;
  for (let [ahead, depth] = [1, 1]; depth > 0 && cursor.key(2) === '=>' && cursor.peek(ahead); ahead++) {
    depth += Number(cursor.key(ahead) === '(') - Number(cursor.key(ahead) === ')');
    if (depth === 1 && cursor.key(ahead) === parameter && cursor.key(ahead + 1) === '=>') at = ahead + 2;
  }
  const isAlone = cursor.key(at + 1) === ',' || cursor.key(at + 1) === ')';
  return isAlone && cursor.peek(at)?.kind === 'string' ? cursor.peek(at) : undefined;
}
