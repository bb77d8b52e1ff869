import type { Entity } from '../../model/entity';
import { unlessRefused } from '../../model/refusal';
import { unknowableKeys } from '../../model/types';
import { Cursor } from '../../sql/parse/cursor';
import { parseName } from '../../sql/parse/names';
import type { SqlTarget } from '../../sql/parse/syntax';
import { tokenize } from '../../sql/parse/tokens';
import { grantsKey } from '../facts/grants';

/** Databricks may well run these, though Grantlab cannot read them. */
const MAY_RUN = /^(?:EXECUTE|BEGIN|ALTER)\b|\bIDENTIFIER\s*\(|\$\{/i;

/** The words without which SQL leaves a field as it is. They ask for little, as code may join a statement from pieces. */
const TAGS = String.raw`\b(?:(?:UN)?SET\s+TAGS?\b|TAGS\s*\(|TAG\s+ON\b)`;
const WORDS = Object.entries({
  grants: /\b(?:GRANT|REVOKE|DENY)(?=[\s'"])/i,
  columns: new RegExp(String.raw`\bMASK\b(?!\s*\()|${TAGS}`, 'i'),
  tags: new RegExp(TAGS, 'i'),
  rowFilter: /\bROW\s+FILTER\b/i,
  owner: /\bOWNER\s+TO\b/i,
  reads: /\b(?:REPLACE|ALTER)\s+(?:MATERIALIZED\s+)?VIEW\s[^;]{0,2000}?\bAS\b/i,
  policies: /\b(?:CREATE|REPLACE|DROP)\s+POLICY\b/i,
  assets: /\bALTER\s+SHARE\b/i,
});

export const fieldsNamedIn = (sql: string): string[] =>
  WORDS.flatMap(([key, words]) => (words.test(sql) ? key : []));

/** Whether it runs text that does not start in the statement itself. */
export const runsOtherText = (sql: string): boolean =>
  /\bIMMEDIATE\b(?!\s*(?:CONCAT\s*\(\s*)?r?['"]\s*\w)/i.test(sql);

/** The fields that SQL which is not read may change. Text that could be anything is taken to grant. */
export const fieldsOfUnread = (sql: string): string[] => [
  ...fieldsNamedIn(sql),
  ...(runsOtherText(sql) ? ['grants'] : []),
];

/** As `fieldsOfUnread`, for a statement that could not be parsed, which may well fail in Databricks too. */
export const fieldsAtStake = (statement: string): string[] =>
  MAY_RUN.test(statement) ? fieldsOfUnread(statement) : [];

/** The table that a pipeline's flow fills. */
export function flowTarget(statement: string): SqlTarget | undefined {
  if (!/^(?:CREATE\s+FLOW|APPLY\s+CHANGES)\s/i.test(statement)) return undefined;
  const cursor = new Cursor(tokenize(statement));
  while (!cursor.done && !cursor.take('INTO')) cursor.at++;
  return unlessRefused(() => ({ kind: 'table', name: parseName(cursor) }));
}

/** Those of the fields that an object has, by the keys that mark them as unknown. */
export const marksOf = (object: Entity, fields: Iterable<string>): string[] =>
  [...fields].flatMap((key) => {
    if (key === 'grants') return grantsKey(object);
    return unknowableKeys(object.type).includes(key) ? key : [];
  });
