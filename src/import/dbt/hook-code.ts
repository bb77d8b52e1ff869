import type { JsonObject } from '../json/object';
import { isOperation, NOT_KEPT, rawCodeOf } from './nodes';

export const RUNS_SQL = /\brun_query\b|\bstatement\s*\(|\.(?:sql|execute)\s*\(/;
/** The words without which code leaves a fact of a relation as it is. */
const WORDS_BY_FACT = {
  grants: /\b(?:grant|revoke|deny)\s[^;]{0,500}?\bon\s[^;]{0,500}?\b(?:to|from)\s/i,
  owner: /\bowner\s+to\s/i,
  tags: /\b(?:un)?set\s+tags?\b/i,
  rowFilter: /\b(?:set|drop)\s+row\s+filter\b/i,
  columns: /\b(?:set|drop)\s+mask\b/i,
  policies: /\b(?:create|replace|drop)\s+policy\b/i,
};

export const factsIn = (code: string): string[] =>
  Object.entries(WORDS_BY_FACT).flatMap(([fact, words]) => (words.test(code) ? fact : []));

export function hooksOf(node: JsonObject, key: 'pre-hook' | 'post-hook'): string[] {
  if (isOperation(node)) return [rawCodeOf(node) ?? (node.text('raw_code') ? NOT_KEPT : '')];
  const config = node.object('config');
  const header = key === 'pre-hook' ? (config?.texts('sql_header') ?? []) : [];
  return [...(config?.objects(key) ?? []).flatMap((hook) => hook.texts('sql')), ...header];
}

export const hooksIn = (node: JsonObject): string[] => [
  ...hooksOf(node, 'pre-hook'),
  ...hooksOf(node, 'post-hook'),
];
