import { isSecurableType, storesRows, TYPES } from '../../model/types';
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
});

/** The fields that a statement which could not be read may change. It may run text from anywhere in its script. */
export function fieldsAtStake(statement: string, script: string): string[] {
  if (!MAY_RUN.test(statement)) return [];
  const text = /\bIMMEDIATE\s+(?![\s'"])/i.test(statement) ? script : statement;
  return WORDS.flatMap(([key, words]) => (words.test(text) ? key : []));
}

/** Of the securables that were added from this edit on. Any others are only named, or are told by other files. */
export function doubtCreated(builder: Builder, firstEdit: number, fields: ReadonlySet<string>): void {
  for (const edit of fields.size > 0 ? builder.editor.edits.slice(firstEdit) : []) {
    const created = edit.op === 'add' && builder.scenario.find(edit.entity.id);
    if (!created || !isSecurableType(created.type)) continue;
    const has = (key: string): boolean =>
      key === 'columns' ? storesRows(created.type) : TYPES[created.type].fields.some((each) => each === key);
    for (const key of fields)
      if (key === 'grants') builder.unknown(created.id, grantsKey(created));
      else if (has(key)) builder.unknown(created.id, key);
  }
}
