import type { Entity } from '../../model/entity';
import { unlessRefused } from '../../model/refusal';
import { isSecurableType, storesRows, TYPES } from '../../model/types';
import { Cursor } from '../../sql/parse/cursor';
import { parseName } from '../../sql/parse/names';
import type { SqlTarget } from '../../sql/parse/syntax';
import { tokenize } from '../../sql/parse/tokens';
import type { Builder } from '../build/builder';
import { grantsKey } from '../facts/grants';

/** Databricks may well run these, though Grantlab cannot read them. */
const MAY_RUN = /^(?:EXECUTE|BEGIN|ALTER)\b|\bIDENTIFIER\s*\(|\$\{/i;

/** By the field that each may change. */
const WORDS = Object.entries({
  grants: /\b(?:GRANT|REVOKE|DENY)\s/i,
  columns: /\b(?:MASK|TAGS?)\b/i,
  tags: /\bTAGS?\b/i,
  rowFilter: /\bROW\s+FILTER\b/i,
  owner: /\bOWNER\s+TO\b/i,
  reads: /\b(?:REPLACE|ALTER)\s+(?:MATERIALIZED\s+)?VIEW\s[^;]{0,2000}?\bAS\b/i,
});

export const fieldsNamedIn = (sql: string): string[] =>
  WORDS.flatMap(([key, words]) => (words.test(sql) ? key : []));

/** The fields that a statement which could not be read may change. It may run text from anywhere in its script. */
export function fieldsAtStake(statement: string, script: string): string[] {
  if (!MAY_RUN.test(statement)) return [];
  return fieldsNamedIn(/\bIMMEDIATE\s+(?![\s'"])/i.test(statement) ? script : statement);
}

/** The table that a pipeline's flow fills. */
export function flowTarget(statement: string): SqlTarget | undefined {
  if (!/^(?:CREATE\s+FLOW|APPLY\s+CHANGES)\s/i.test(statement)) return undefined;
  const cursor = new Cursor(tokenize(statement));
  while (!cursor.done && !cursor.take('INTO')) cursor.at++;
  return unlessRefused(() => ({ kind: 'table', name: parseName(cursor) }));
}

/** Of the securables that were added from this edit on. Any others are only named, or are told by other files. */
export function doubtCreated(builder: Builder, firstEdit: number, fields: ReadonlySet<string>): void {
  for (const edit of fields.size > 0 ? builder.editor.edits.slice(firstEdit) : []) {
    const created = edit.op === 'add' && builder.scenario.find(edit.entity.id);
    if (!created || !isSecurableType(created.type)) continue;
    for (const key of marksOf(created, fields)) builder.unknown(created.id, key);
  }
}

/** Those of the fields that an object has, by the keys that mark them as unknown. */
export const marksOf = (object: Entity, fields: Iterable<string>): string[] =>
  [...fields].flatMap((key) => {
    if (key === 'grants') return grantsKey(object);
    const has =
      key === 'columns' ? storesRows(object.type) : TYPES[object.type].fields.some((each) => each === key);
    return has ? key : [];
  });
