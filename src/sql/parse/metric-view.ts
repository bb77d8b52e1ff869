import { FAILSAFE_SCHEMA, load, YAMLException } from 'js-yaml';
import { Cursor } from './cursor';
import { seesQuery } from './query-start';
import { accessesOfQuery } from './stored-query';
import type { QueryBody } from './syntax';
import { keywords, tokenize, type Token } from './tokens';

const EXPRESSIONS = keywords('expr filter on');

/** A `source` is a table's name or a query. Expressions may hold subqueries and call functions. */
function queriesIn(yaml: string): string[] {
  const queries: string[] = [];
  // A set meets each part once, however many aliases lead to it.
  const parts = new Set([load(yaml, { schema: FAILSAFE_SCHEMA })]);
  for (const part of parts)
    for (const [key, value] of Object.entries(part ?? {})) {
      if (typeof value !== 'string') parts.add(value);
      else if (EXPRESSIONS.has(key)) queries.push(`SELECT ${value}`);
      else if (key === 'source')
        queries.push(seesQuery(new Cursor(tokenize(value))) ? value : `FROM ${value}`);
    }
  return queries;
}

/** What the YAML that defines a metric view reads. */
export function metricSources({ text, from, to }: Token): QueryBody {
  const span = { from, to };
  let bodies: QueryBody[] = [];
  try {
    bodies = queriesIn(text).map(accessesOfQuery);
  } catch (error) {
    if (!(error instanceof YAMLException)) throw error;
  }
  const accesses = bodies.flatMap((body) => body.accesses);
  const hasSource = accesses.some(({ action }) => action !== 'execute');
  return {
    accesses: accesses.map((access) =>
      access.on === 'object'
        ? { ...access, target: { ...access.target, name: { ...access.target.name, ...span } } }
        : access,
    ),
    unread: !hasSource || bodies.some((body) => body.unread) ? span : undefined,
  };
}
