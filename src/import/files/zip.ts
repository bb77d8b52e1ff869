import type { UnzipFileInfo } from 'fflate';
import { compareNames } from '../../model/names';
import { FileBudget, foundAt, isPassedOver, isZip, type InputFile } from './input-file';

/** Zips in zips. A download of several build artifacts has two levels. */
const DEEPEST = 3;
/** Entries that show a zip to be one document: a workbook, or a saved Terraform plan. */
const DOCUMENT = /^(?:\[Content_Types\]\.xml|xl\/workbook\.xml|tfplan)$/;

const pathOf = (entry: string): string => entry.replaceAll('\\', '/').replace(/^(?:\.?\/)+/, '');
const isWanted = ({ name }: UnzipFileInfo): boolean => !/[/\\]$/.test(name) && !isPassedOver(pathOf(name));

async function entriesOf(zip: InputFile, budget: FileBudget, depth: number): Promise<InputFile[]> {
  const { content } = zip;
  if (typeof content === 'string' || !isZip(content)) return [zip];
  const unread = (problem: string): InputFile[] => [{ ...zip, content: '', problem }];
  if (depth === DEEPEST) return unread(`Zips are nested more than ${DEEPEST} deep, which is the limit.`);
  const { unzipSync } = await import('fflate');
  const unzip = (filter: (entry: UnzipFileInfo) => boolean): Record<string, Uint8Array> | undefined => {
    try {
      return unzipSync(content, { filter });
    } catch {
      return undefined;
    }
  };

  const index: UnzipFileInfo[] = [];
  if (!unzip((entry) => (index.push(entry), false)) || index.some(({ name }) => DOCUMENT.test(name)))
    return [zip];
  // An entry is unpacked into a buffer of its stated size, so a false size gains nothing.
  for (const { originalSize, size } of index.filter(isWanted))
    budget.take(zip.name, Math.max(originalSize, size));
  const contents = unzip(isWanted);
  if (!contents) return unread('This zip is damaged, or protected by a password. Unpack it first.');

  // A download wraps its files in a folder that is named after the branch.
  const paths = Object.keys(contents).map(pathOf);
  const top = /^[^./][^/]*\//.exec(paths[0] ?? '')?.[0] ?? '';
  const wrapper = paths.every((path) => path.startsWith(top)) ? top : '';
  const files: InputFile[][] = [];
  for (const [entry, bytes] of Object.entries(contents).sort(([a], [b]) => compareNames(a, b))) {
    const path = pathOf(entry);
    const file = {
      name: `${zip.name}/${path}`,
      content: bytes,
      modified: zip.modified,
      ...foundAt(path.slice(wrapper.length)),
    };
    files.push(await entriesOf(file, budget, depth + 1));
  }
  return files.length > 0 ? files.flat() : unread('This zip holds no file that could be imported.');
}

/** The files, with each zip's contents in its place. Nothing is written anywhere. `room` is in bytes. */
export async function unpacked(files: readonly InputFile[], room?: number): Promise<InputFile[]> {
  const budget = new FileBudget(room);
  for (const { name, content } of files) budget.take(name, content.length);
  const all: InputFile[][] = [];
  for (const file of files) all.push(await entriesOf(file, budget, 0));
  return all.flat();
}
