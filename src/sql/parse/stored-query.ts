import { orRefusal } from '../../model/refusal';
import { findAccesses } from './access';
import { SqlError } from './cursor';
import { withoutPlaceholders } from './sources';
import { splitStatements } from './split';
import type { QueryBody } from './syntax';
import { keywords, tokenize, type Token } from './tokens';
import { expectWellFormed } from './well-formed';

const COMMANDS = keywords('USE DESCRIBE DESC SHOW LIST OPTIMIZE VACUUM ANALYZE REFRESH RESTORE REORG');

/** As `findAccesses`, for the query of a view or table. A slip may hide a source, so it makes the query `unread`. */
export function accessesOfDefinition(tokens: readonly Token[]): QueryBody {
  const body = findAccesses(tokens);
  const slip = orRefusal(() => expectWellFormed(tokens));
  return slip instanceof SqlError ? { ...body, unread: slip.span } : body;
}

/** A saved query may hold these, which name an object outside FROM or change what short names mean. */
const isCommand = ([first, second]: readonly Token[]): boolean =>
  first?.key === 'SET'
    ? second?.key === 'CATALOG'
    : COMMANDS.has(first?.key ?? '') && second !== undefined && second.kind !== 'symbol';

/** As `findAccesses`, for the text of a definition. Text that cannot be read is `unread`, not an error. */
export function accessesOfQuery(sql: string): QueryBody {
  try {
    const tokens = tokenize(sql);
    const body = withoutPlaceholders(findAccesses(tokens));
    const unsure =
      tokens.find(({ kind }) => kind === 'unclosed') ?? splitStatements(tokens).find(isCommand)?.[0];
    return { ...body, unread: body.unread ?? unsure };
  } catch (error) {
    if (error instanceof SqlError) return { accesses: [], unread: { from: 0, to: sql.length } };
    throw error;
  }
}
