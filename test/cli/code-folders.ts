import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterAll } from 'vitest';

export const top = mkdtempSync(join(tmpdir(), 'grantlab-code-'));
afterAll(() => rmSync(top, { recursive: true }));

export type Files = Record<string, string>;
let count = 0;
export function folder(files: Files | string): string {
  const path = join(top, String(count++));
  for (const [name, text] of Object.entries(typeof files === 'string' ? { 'main.tf': files } : files)) {
    mkdirSync(dirname(join(path, name)), { recursive: true });
    writeFileSync(join(path, name), text);
  }
  return path;
}

/** `«a|b»` is `a` in the first version and `b` in the second. An empty file is left out. */
export function versionsOf(files: Files | string): Files[] {
  const entries = Object.entries(typeof files === 'string' ? { 'main.tf': files } : files);
  return ['$1', '$2'].map((side) => {
    const texts = entries.map(([name, text]) => [name, text.replace(/«(.*?)\|(.*?)»/gs, side)]);
    return Object.fromEntries(texts.filter(([, text]) => text !== ''));
  });
}
