import type { TreeCursor } from '@lezer/common';
import { parser } from '@lezer/python';
import { Refusal } from '../../model/refusal';

export interface Syntax {
  /** The grammar's name for it. Keywords and punctuation are named by their text. */
  readonly type: string;
  readonly text: string;
  readonly from: number;
  /** Counted from 0 within the code. */
  readonly line: number;
  readonly parts: readonly Syntax[];
}

export type Parts = readonly Syntax[];

export class PythonSyntaxError extends Refusal {
  constructor(
    readonly line: number,
    cause = 'This is not valid Python',
  ) {
    super(`${cause}, so the code around it is not read.`);
  }
}

const MAX_DEPTH = 300;
const strict = parser.configure({ strict: true });

/** Stands for a part that the grammar guarantees. */
const ABSENT: Syntax = { type: '', text: '', from: 0, line: 0, parts: [] };
export const partAt = (parts: readonly Syntax[], at: number): Syntax => parts.at(at) ?? ABSENT;

/** The runs of parts between separators. */
export function splitAt(parts: readonly Syntax[], separator: string): Syntax[][] {
  const runs: Syntax[][] = [[]];
  for (const part of parts)
    if (part.type === separator) runs.push([]);
    else runs.at(-1)?.push(part);
  return runs.filter((run) => run.length > 0);
}

/** Whether a part of such a type lies in it, outside the functions that it defines. */
export const hasPart = ({ parts }: Syntax, types: RegExp): boolean =>
  parts.some((part) => types.test(part.type) || (part.type !== 'FunctionDefinition' && hasPart(part, types)));

const isLogic = ({ type, parts }: Syntax): boolean =>
  type === 'UnaryExpression'
    ? parts[0]?.type === 'not'
    : type === 'BinaryExpression' && /^(?:and|or)$/.test(parts[1]?.type ?? '');

/** The grammar lets `not` swallow all that follows it, where Python binds it tighter than `and` and `or`. */
function regrouped(node: Syntax): Syntax {
  const flat = (each: Syntax): Syntax[] => (isLogic(each) ? each.parts.flatMap(flat) : [each]);
  const group = (run: readonly Syntax[]): Syntax => {
    if (run.length === 1) return partAt(run, 0);
    const [or, and] = ['or', 'and'].map((word) => run.findLastIndex(({ type }) => type === word));
    const at = (or === -1 ? and : or) ?? -1;
    return at === -1
      ? { ...node, type: 'UnaryExpression', parts: [partAt(run, 0), group(run.slice(1))] }
      : {
          ...node,
          type: 'BinaryExpression',
          parts: [group(run.slice(0, at)), partAt(run, at), group(run.slice(at + 1))],
        };
  };
  return group(flat(node));
}

function treeOf(code: string): Syntax {
  let [line, lineEnd] = [0, code.indexOf('\n')];
  const lineOf = (offset: number): number => {
    for (; lineEnd !== -1 && lineEnd < offset; line++) lineEnd = code.indexOf('\n', lineEnd + 1);
    return line;
  };
  const convert = (cursor: TreeCursor, depth: number): Syntax => {
    const { name: type, from, to } = cursor;
    const parts: Syntax[] = [];
    const node = { type, text: code.slice(from, to), from, line: lineOf(from), parts };
    if (depth > MAX_DEPTH) throw new PythonSyntaxError(line, `This is nested more than ${MAX_DEPTH} deep`);
    if (cursor.type.isError) throw new PythonSyntaxError(line);
    if (!cursor.firstChild()) return node;
    do if (cursor.name !== 'Comment') parts.push(convert(cursor, depth + 1));
    while (cursor.nextSibling());
    cursor.parent();
    return isLogic(node) ? regrouped(node) : node;
  };
  try {
    return convert(strict.parse(code).cursor(), 0);
  } catch (error) {
    if (!(error instanceof SyntaxError)) throw error;
    throw new PythonSyntaxError(lineOf(Number(/\d+/.exec(error.message)?.[0])));
  }
}

const WITH_IN_BRACKETS = /^([ \t]*with) ?\(((?:(?!\):)[^]){1,2000}?\bas \w+)(,?\s*)\):/gm;

/** Without what notebooks accept and the grammar does not: an indented cell, line magics, and a few rare forms. */
function plain(code: string): string {
  const indent = /^([ \t]*)[^\s#]/m.exec(code)?.[1] ?? '';
  return code
    .replace(new RegExp(`^${indent}`, 'gm'), '')
    .replace(/^([ \t]*)%(?:set_|dot)?env\b.*/gm, '$1load_dotenv()')
    .replace(/^([ \t]*)(?:[%!][a-z]|pip [a-z]).*/gm, '$1pass')
    .replace(/, *\*_(?= in )/g, ', _')
    .replace(/^([ \t]*with) ?(\(.*)(?= as \w+:)/gm, '$1 [$2][0]')
    .replace(WITH_IN_BRACKETS, (_, head: string, items: string, end: string) => {
      const lines = `${items}${end.replace(',', '')}`.replace(/[ \t]*#[^'"\n]*$/gm, '');
      return `${head} ${lines.replaceAll('\n', ' \\\n')}:`;
    })
    .replace(/(?<![\w.'"`-])\d+\.(?=[,)\]}])/g, (number) => `${number}0`)
    .replace(/\bas \([\w, ]+\)(?=:)/g, 'as _')
    .replace(/\byield(?=[ \t]*(?:#.*)?$)/gm, 'yield None');
}

/** The statements of a file or cell. */
export function parsePython(code: string): readonly Syntax[] {
  if (!/^[ \t]*[^\s#]/m.test(code)) return [];
  try {
    return treeOf(`${code}\n`).parts;
  } catch (error) {
    if (!(error instanceof PythonSyntaxError) || plain(code) === code) throw error;
    return treeOf(`${plain(code)}\n`).parts;
  }
}
