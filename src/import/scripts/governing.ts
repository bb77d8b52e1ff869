import { KINDS } from '../../sql/parse/names';

const DEFINED = [...Object.keys(KINDS), 'OR', 'EXTERNAL', 'FOREIGN', 'LIVE', 'STREAMING', 'POLICY', 'GROUP']
  .join('|')
  .replaceAll(' ', String.raw`\s+`);
const STARTS = [
  String.raw`(?:GRANT|REVOKE|DENY)\s[^;]{0,500}?\bON\s`,
  String.raw`(?:CREATE|REPLACE|ALTER|DROP|UNDROP)\s+(?:${DEFINED})\b`,
  String.raw`USE\s+(?:CATALOG|SCHEMA|DATABASE)\s`,
  String.raw`(?:UN)?SET\s+TAG\s`,
];

/** Finds the start of a statement that changes objects or who may use them, in text that may not be SQL at all. */
export const GOVERNING = new RegExp(String.raw`(?:^|[;\n]|\*/|\bBEGIN\s)[ \t]*(?:${STARTS.join('|')})`, 'i');

/** A word without which SQL changes no row. */
export const MAY_WRITE = /\b(?:INSERT|MERGE|UPDATE|DELETE|TRUNCATE|COPY|RESTORE|CALL)\s/i;

/** As `MAY_WRITE`, for text that may be a message and no statement. */
export const WRITES_ROWS =
  /\b(?:(?:INSERT|MERGE|COPY)\s+(?:INTO|OVERWRITE)|DELETE\s+FROM|UPDATE\s+\S+\s+SET)\b/i;
