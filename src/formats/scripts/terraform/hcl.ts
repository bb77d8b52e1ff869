import { unicodeEscape } from '../../../model/unicode-escape';
import type { Comments } from '../script';

/** Written as it is, where a string would be quoted. */
export class RawHcl {
  constructor(readonly text: string) {}
}

/** Nested blocks of one type. */
export class Blocks {
  constructor(readonly bodies: readonly Attributes[]) {}
}

export const block = (body: Attributes): Blocks => new Blocks([body]);

export type WrittenValue = string | boolean | RawHcl | Blocks | Attributes | readonly WrittenValue[];
export interface Attributes {
  readonly [key: string]: WrittenValue | undefined;
}

const ESCAPES: Partial<Record<string, string>> = { '"': '\\"', '\\': '\\\\', '\n': '\\n' };

/** The inside of a literal in which nothing is interpolated. */
export const hclText = (text: string): string =>
  text
    .replace(/["\\\p{Cc}]/gu, (char) => ESCAPES[char] ?? unicodeEscape(char))
    // Doubling the sign is misread after another sign, so it is written by its code.
    .replace(/[$%](?=\{)/g, (sign) => (sign === '$' ? '\\u0024' : '\\u0025'));

const isList = (value: WrittenValue): value is readonly WrittenValue[] => Array.isArray(value);

/** `indent` is that of the line on which it starts. */
export function hclValue(value: WrittenValue, indent = ''): string {
  if (typeof value === 'string') return `"${hclText(value)}"`;
  if (typeof value === 'boolean') return String(value);
  if (value instanceof RawHcl) return value.text;
  if (!isList(value)) return braced(value as Attributes, indent);
  const deeper = `${indent}  `;
  const items = value.map((item) => hclValue(item, deeper));
  return items.some((item) => item.includes('\n'))
    ? `[\n${deeper}${items.join(`,\n${deeper}`)},\n${indent}]`
    : `[${items.join(', ')}]`;
}

/** As `terraform fmt` lays them out: a run of one-line values is aligned, and blocks stand apart. */
export function hclBody(attributes: Attributes, indent = ''): string {
  const short: (readonly [key: string, text: string])[] = [];
  const [long, blocks]: [string[], string[]] = [[], []];
  for (const [key, value] of Object.entries(attributes)) {
    if (value instanceof Blocks) for (const body of value.bodies) blocks.push(hclBlock(key, body, indent));
    else if (value !== undefined) {
      const text = hclValue(value, indent);
      if (text.includes('\n')) long.push(`${indent}${key} = ${text}`);
      else short.push([key, text]);
    }
  }
  const width = Math.max(...short.map(([key]) => key.length));
  const aligned = short.map(([key, text]) => `${indent}${key.padEnd(width)} = ${text}`).join('\n');
  return [aligned, ...long, ...blocks].filter(Boolean).join('\n\n');
}

function braced(attributes: Attributes, indent: string): string {
  const body = hclBody(attributes, `${indent}  `);
  return body ? `{\n${body}\n${indent}}` : '{}';
}

/** Joined, it is one flat string. Concatenated, it would keep all its pieces, in several times the memory. */
export const hclBlock = (head: string, attributes: Attributes, indent = ''): string =>
  [indent + head, braced(attributes, indent)].join(' ');

export const hclComment = (text: string): string =>
  `# ${text.replace(/[\p{Cc}\u2028\u2029]+/gu, ' ')}`.trimEnd();

export const HCL_COMMENTS: Comments = {
  tool: 'This Terraform',
  sentence: hclComment,
  code: (text) =>
    text
      .split('\n')
      .map((line) => hclComment(`  ${line}`))
      .join('\n'),
};
