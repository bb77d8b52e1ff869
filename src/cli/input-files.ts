import type { Stats } from 'node:fs';
import { readdir, realpath, stat } from 'node:fs/promises';
import { isAbsolute, join, relative, sep } from 'node:path';
import { FileBudget, foundAt, isPassedOver, type InputFile } from '../import/files/input-file';
import { compareNames } from '../model/names';
import { Refusal } from '../model/refusal';
import { causeOf } from './failures';
import { inputName, readBytes, STANDARD_INPUT } from './input';

/** A file that has been counted and not read yet. */
type UnreadFile = Omit<InputFile, 'content'> & { readonly path: string };

function isWithin(path: string, folder: string): boolean {
  const steps = relative(folder, path);
  return steps.split(sep)[0] !== '..' && !isAbsolute(steps);
}

async function filesIn(folder: string, budget: FileBudget): Promise<UnreadFile[]> {
  const root = await realpath(folder);
  const prefix = folder.split(sep).join('/').replace(/\/*$/, '/');
  const found: UnreadFile[] = [];

  /** `above` holds the real paths of the folders on the way here, so that a link to one of them ends. */
  async function visit(inner: string, above: readonly string[]): Promise<void> {
    const file = { name: prefix + inner, path: join(folder, inner), ...foundAt(inner) };
    const unread = (problem: string): void => {
      if (!isPassedOver(inner)) found.push({ ...file, problem });
    };
    let path: string, info: Stats, names: string[];
    try {
      path = await realpath(file.path);
      if (!isWithin(path, root)) return unread('This link leads out of the folder, and is not followed.');
      info = await stat(path);
      if (isPassedOver(inner, info.isDirectory()) || above.includes(path)) return;
      names = info.isDirectory() ? await readdir(path) : [];
    } catch (error) {
      return unread(causeOf(error as Error));
    }
    budget.take(folder, info.isFile() ? info.size : 0);
    if (info.isFile()) found.push({ ...file, path, modified: info.mtimeMs });
    for (const name of names.sort(compareNames))
      await visit(inner ? `${inner}/${name}` : name, [...above, path]);
  }
  await visit('', []);
  if (found.length === 0) throw new Refusal(`${folder}: This folder holds no file that could be imported.`);
  return found;
}

async function locate(path: string, budget: FileBudget): Promise<UnreadFile[]> {
  // Reading says what is wrong with a path that is not there.
  const info = path === STANDARD_INPUT ? undefined : await stat(path).catch(() => undefined);
  if (info?.isDirectory()) return filesIn(path, budget);
  return [{ name: inputName(path), path, modified: info?.mtimeMs }];
}

async function read({ path, ...file }: UnreadFile): Promise<InputFile> {
  if (file.problem !== undefined) return { ...file, content: '' };
  try {
    return { ...file, content: await readBytes(path) };
  } catch (error) {
    if (!file.isFound || !(error instanceof Refusal)) throw error;
    return { ...file, content: '', problem: error.message.replace(`${path}: `, '') };
  }
}

/** The files at these paths in the order given, with those of a folder in the order of their names. */
export async function inputFiles(
  paths: readonly string[],
  variableFiles: readonly string[] = [],
): Promise<InputFile[]> {
  const budget = new FileBudget();
  const located: UnreadFile[][] = [];
  for (const path of paths) located.push(await locate(path, budget));
  located.push(variableFiles.map((path) => ({ name: inputName(path), path, isVariables: true })));
  const files: InputFile[] = [];
  for (const file of located.flat()) files.push(await read(file));
  return files;
}
