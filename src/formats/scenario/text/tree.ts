import { loose } from '../../../model/spelling';
import type { Path } from '../data';

/** Where a value stands in a file's text. */
export interface TextNode {
  readonly kind: 'map' | 'list' | 'scalar' | 'alias';
  readonly start: number;
  readonly end: number;
  /** Laid out by indentation, and not between brackets or on one line. */
  readonly block: boolean;
  readonly children: readonly Child[];
}

/** A key with its value, or an item of a list. It starts at the key or the dash. */
export interface Child {
  readonly start: number;
  readonly key?: string;
  readonly keyEnd?: number;
  readonly value: TextNode;
}

export type Format = 'yaml' | 'json';

export interface TextProblem {
  readonly offset: number;
  readonly message: string;
  readonly path?: Path;
}

/** A file's text that cannot be turned into data. */
export class UnreadableText extends Error {
  constructor(readonly problems: readonly TextProblem[]) {
    super(problems[0]?.message);
  }
}

export interface ParsedText {
  readonly format: Format;
  readonly data: unknown;
  /** Built on demand: a valid file that is only opened never needs it. */
  tree(): TextNode;
  /** Whether a map may have a key twice, of which the data holds only the last. */
  readonly mayRepeatKeys: boolean;
}

const INDEXES = new WeakMap<TextNode, Map<string | undefined, Child>>();

/** The child at one step of a path. A key that is not there as written may be there in another spelling. */
export function childAt(node: TextNode, step: string | number): Child | undefined {
  if (typeof step === 'number') return node.kind === 'list' ? node.children[step] : undefined;
  let index = INDEXES.get(node);
  if (!index) INDEXES.set(node, (index = new Map(node.children.map((child) => [child.key, child]))));
  return index.get(step) ?? node.children.find(({ key }) => key !== undefined && loose(key) === loose(step));
}

/** Where a path leads, or as near to it as the text goes. */
export function offsetOf(root: TextNode, path: Path): number {
  let [node, offset] = [root, root.start];
  for (const step of path) {
    const child = childAt(node, step);
    if (!child) break;
    node = child.value;
    offset = child.key === undefined ? node.start : child.start;
  }
  return offset;
}

export function* repeatedKeys(node: TextNode, path: Path = []): Generator<TextProblem> {
  const seen = new Set<string>();
  for (const [at, { key, start, value }] of node.children.entries()) {
    if (key !== undefined && seen.has(key))
      yield {
        offset: start,
        path: [...path, key],
        message: `The key "${key}" is given twice. Join the two.`,
      };
    if (key !== undefined) seen.add(key);
    if (value.kind === 'map' || value.kind === 'list') yield* repeatedKeys(value, [...path, key ?? at]);
  }
}
