import { unlessRefused } from '../../model/refusal';
import type { FilePlace } from '../build/report';
import type { CodeEffect } from '../python/machine';
import { parsePython } from '../python/syntax';
import { hole } from '../python/values';
import type { NotebookCell } from './cells';
import { GOVERNING, MAY_WRITE, WRITES_ROWS } from './governing';

/** A comment, a quote as a character, or a string with any call of `sql` around it. */
const TEXT =
  /\/\/.*|\/\*[^]*?\*\/|'\\?"'|(\bsql\s*\(\s*)?[sf]?(?:"""([^]*?)"""|"((?:[^"\\\n]|\\.)*)")(\s*\))?/g;
/** A DataFrame's `write` takes no arguments, unlike that of a file. */
const STORES =
  /\.(?:write\b(?!\s*\()|(?:writeStream|writeTo|mergeInto)\b)|\bDeltaTable\b|Temp(?:View|Table)\b/;
/** The start of a statement whose rest is joined to it. A message seldom has it in capitals. */
const FIRST_PIECE = /^\s*(?:GRANT|REVOKE|DENY|ALTER|DROP|CREATE|INSERT|MERGE|UPDATE|DELETE)\s/;
const RUNS_PERHAPS = /(?:\b(?:for|if|while|def|else|lazy)\b|=>).*\n?[ \t]*\S*$/;

/** Where Scala is not parsed, only a whole literal that is given to `sql` outside any block is certain. */
export function* scalaEffects({ text }: NotebookCell, start: FilePlace): Generator<CodeEffect> {
  // Any statement may call a function that is registered here.
  if (/\budf\s*\.register\b/.test(text)) yield { is: 'frame', place: start, does: 'function', name: hole() };
  let [line, from, depth] = [start.line ?? 1, 0, 0];
  // Code may stand in an interpolated string.
  let mayStore = STORES.test(text.replace(TEXT, (all) => (all.includes('${') ? all : '')));
  for (const { 0: all, 1: call, 2: long, 3: short, 4: end, index } of text.matchAll(TEXT)) {
    const before = text.slice(from, index);
    line += before.split('\n').length - 1;
    depth += before.split(/[{(]/).length - before.split(/[})]/).length;
    const sql = long ?? short?.replace(/\\(.)/g, (_, each: string) => (each === 'n' ? ' ' : each)) ?? '';
    const isPlain = call && end && depth === 0 && !RUNS_PERHAPS.test(before.slice(-200));
    const doubt = isPlain ? undefined : 'It is not a plain literal that Scala runs once';
    const place = { ...start, line };
    if (isPlain || GOVERNING.test(sql)) yield { is: 'sql', place, text: sql, doubt };
    else if (
      !end &&
      FIRST_PIECE.test(call ? sql.toUpperCase() : sql) &&
      /^\s*\+/.test(text.slice(index + all.length))
    )
      yield { is: 'sql', place, text: sql + hole(), doubt };
    mayStore ||= (!isPlain || sql.includes('$')) && (call ? MAY_WRITE : WRITES_ROWS).test(sql);
    depth += Number(!!call) - Number(!!end);
    line += all.split('\n').length - 1;
    from = index + all.length;
  }
  if (mayStore)
    yield { is: 'frame', place: start, does: 'change', name: hole(), cause: 'Scala is not parsed' };
  yield { is: 'call', place: start };
}

/** What plain Scala is made of, each with the Python that means the same. */
const PIECES: readonly (readonly [RegExp, (...match: string[]) => string])[] = [
  [/\/\/.*|import (?:org\.apache\.spark|spark\.implicits|io\.delta)\.[\w.]+(?:\{[\w, ]+\})?/y, () => ''],
  [/\n(?=(?:\s|\/\/.*\n)*\.)/y, () => ' \\\n'],
  [/\n[ \t]*/y, () => '\n'],
  [/\$"([^"\\\n]*)"/y, (_, name = '') => `col("${name}")`],
  [/"""((?:(?!""")[^\\])*)"""/y, (all) => all],
  [/"(?:[^"\\\n]|\\["\\nt])*"(?!")/y, (all) => all],
  [
    /s"((?:[^"\\\n${}]|\$[a-z]|\$\{\w+\})+)"/iy,
    (_, text = '') => `f"${text.replace(/\$\{(\w+)\}|\$(\w+)/g, '{$1$2}')}"`,
  ],
  [/val[ \t]+/y, () => ''],
  // Scala calls a method that has no brackets, so only those are let by that store nothing.
  [
    /\.(?:\w+(?=\()|(?:read|write)(?:Stream)?\b|(?:widgets|conf|na|distinct|asc|desc|isN(?:otN)?ull)\b)/y,
    (all) => all,
  ],
  [/(?:true|false)\b/y, (all) => (all === 'true' ? 'True' : 'False')],
  [
    /\d+(?:\.\d+)?\b|(?!(?:if|else|for|while|def|class|return|import|try|_)\b)[a-z_]\w*(?!["\w])/iy,
    (all) => all,
  ],
  [/===|=!=|&&|\|\|/y, (all) => (all === '=!=' ? '!=' : all === '===' ? '==' : all.charAt(0))],
  [/[ \t(),;+*]|[<>]=?(?![-<>])|=(?![=>])/y, (all) => all],
];

/** Values and chains of calls read alike in both languages. Nothing for a cell that has anything else, such as a block. */
function plainScalaAsPython(scala: string): string | undefined {
  // The fields of `format` differ.
  if (/%[\d$]*[sd]/.test(scala)) return undefined;
  let python = '';
  for (let at = 0; at < scala.length;) {
    const piece = PIECES.find(([pattern]) => Object.assign(pattern, { lastIndex: at }).test(scala));
    const match = piece && Object.assign(piece[0], { lastIndex: at }).exec(scala);
    if (!match) return undefined;
    python += piece[1](...match);
    at += match[0].length;
  }
  const code = python.replace(/^[ \t]+/, '');
  return unlessRefused(() => parsePython(code)) && code;
}

/** A script's Scala cells as Python, if they store rows and all are plain. `%run` might give a value another meaning. */
export function plainScalaOf(cells: readonly NotebookCell[]): Map<NotebookCell, string> {
  const own = cells.filter(({ language }) => language === 'scala');
  const isWanted =
    own.some(({ text }) => STORES.test(text)) && cells.every(({ language }) => language !== 'run');
  const read = new Map<NotebookCell, string>();
  for (const cell of isWanted ? own : []) {
    const python = plainScalaAsPython(cell.text);
    if (python === undefined) return new Map();
    read.set(cell, python);
  }
  return read;
}
