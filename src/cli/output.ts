import { once } from 'node:events';
import { fstatSync, writeFileSync } from 'node:fs';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname } from 'node:path';
import { jsonPieces } from '../formats/json-pieces';
import { Refusal } from '../model/refusal';
import { causeOf } from './failures';

/** What a terminal obeys instead of showing: escape codes, line breaks and changes of direction. */
const OBEYED = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;

const escape = (character: string): string =>
  character === '\n' ? '\\n' : `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;

const escaped = (text: string, kept = ''): string =>
  text.replace(OBEYED, (character) => (kept.includes(character) ? character : escape(character)));

type Pieces = string | Iterable<string>;
const each = (pieces: Pieces): Iterable<string> => (typeof pieces === 'string' ? [pieces] : pieces);

const unwritable = (place: string, error: Error): Refusal =>
  new Refusal(`Could not write ${place}. ${causeOf(error)}`);

async function write(text: string): Promise<void> {
  try {
    // On a file, Node's stream takes no notice of a write that a filling disk cuts short.
    if (fstatSync(1).isFile()) writeFileSync(1, text);
    else if (!process.stdout.write(text)) await once(process.stdout, 'drain');
  } catch (error) {
    throw unwritable('the output', error as Error);
  }
}

const BATCH_SIZE = 2 ** 16;

async function writeAll(pieces: Pieces, shown: (piece: string) => string): Promise<void> {
  let batch = '';
  for (const piece of each(pieces)) {
    if ((batch += shown(piece)).length < BATCH_SIZE) continue;
    await write(batch);
    batch = '';
  }
  if (batch) await write(batch);
}

/** To standard output. Each string is one line, whatever the names in it hold. */
export const printLines = (lines: Pieces): Promise<void> => writeAll(lines, (line) => `${escaped(line)}\n`);

/** `printLines`, to standard error. */
export function warn(lines: Pieces): void {
  for (const line of each(lines)) process.stderr.write(`${escaped(line)}\n`);
}

/** CSV, YAML or a script, with its own line ends. A file or a pipe gets it exactly, and a terminal as text. */
export const printData = (chunks: Pieces): Promise<void> =>
  writeAll(chunks, (chunk) => (process.stdout.isTTY ? escaped(chunk, '\n\t') : chunk));

/** The escapes are JSON's own, so a reader gets the exact names back. */
export const printJson = (value: object): Promise<void> =>
  writeAll(jsonPieces(value), (piece) => escaped(piece, '\n'));

/** Makes the file's folder too. */
export async function saveFile(path: string, content: Pieces | Uint8Array): Promise<void> {
  try {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, content);
  } catch (error) {
    throw unwritable(path, error as Error);
  }
}

/** Ends the process once its output goes nowhere, never with a status that would pass for an answer. */
export function exitOnFailedWrite(): void {
  process.stdout.on('error', (error: NodeJS.ErrnoException) => {
    // A reader that has seen enough, such as `head`, closes the pipe.
    if (error.code === 'EPIPE') process.exit(process.exitCode ?? 141);
    warn(`grantlab: ${unwritable('the output', error).message}`);
    process.exit(2);
  });
  process.stderr.on('error', ({ code }: NodeJS.ErrnoException) => code === 'EPIPE' || process.exit(2));
}
