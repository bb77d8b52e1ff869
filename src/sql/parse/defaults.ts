import { findAccesses } from './access';
import { PLAIN_FUNCTIONS, READER_FUNCTIONS } from './built-ins';
import { Cursor } from './cursor';
import type { Definition, QueryAccess } from './syntax';
import type { Token } from './tokens';

/** `parameters` is a list in brackets. */
function defaultsOf(parameters: readonly Token[]): (readonly Token[])[] {
  const cursor = new Cursor(parameters.slice(1, -1));
  const defaults: (readonly Token[])[] = [];
  while (!cursor.done) {
    const isDefault = cursor.take('DEFAULT', '=');
    const from = cursor.at;
    if (!isDefault) cursor.skip();
    while (isDefault && !cursor.done && !cursor.sees(',')) cursor.skip();
    if (isDefault) defaults.push(cursor.tokens.slice(from, cursor.at));
  }
  return defaults;
}

function isBuiltIn(access: QueryAccess): boolean {
  const name = access.on === 'object' && access.maybeBuiltIn ? access.target.name.parts.join('.') : '';
  return [PLAIN_FUNCTIONS, READER_FUNCTIONS].some((names) => names.has(name.toUpperCase()));
}

/** A default runs only in the calls that leave its argument out, so what it reaches is not known of the routine. */
export function doubtDefaults(definition: Definition, parameters: readonly Token[]): void {
  for (const tokens of defaultsOf(parameters)) {
    const { body, exempts } = definition;
    const { accesses, unread } = findAccesses(tokens);
    const reaches = !!unread || !accesses.every(isBuiltIn);
    if (body && reaches) definition.body = { ...body, unread: tokens[0] };
    if (exempts && (reaches || tokens.some(({ key }) => READER_FUNCTIONS.has(key))))
      definition.exempts = { ...exempts, complete: false };
  }
}
