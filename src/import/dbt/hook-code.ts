import type { JsonObject } from '../json/object';
import { isOperation, NOT_KEPT, rawCodeOf } from './nodes';

export const RUNS_SQL = /\brun_query\b|\bstatement\s*\(|\.(?:sql|execute)\s*\(/;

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
