import type { FileRead } from '../../import/run-import';
import { groupBy } from '../../model/maps';
import { counted, someOf } from '../../model/wording';
import { topOf } from './folders';

/** A file, a zip or a folder, as the user gave it. */
export interface FileRow {
  readonly name: string;
  readonly files: readonly File[];
  readonly text: string;
  readonly hasFailed: boolean;
  readonly hasScript: boolean;
}

function outcomeOf(name: string, parts: readonly FileRead[]): Pick<FileRow, 'text' | 'hasFailed'> {
  const read = parts.filter(({ outcome }) => outcome === 'read');
  const unread = parts.filter(({ outcome }) => outcome === 'unread');
  if (read.length === 0) return { text: parts.length > 0 ? 'Nothing read' : '', hasFailed: parts.length > 0 };
  if (unread.length > 0)
    return {
      text: `Not read: ${someOf(unread, ({ file }) => file.slice(name.length + 1), 1)}`,
      hasFailed: true,
    };
  const formats = someOf([...new Set(read.flatMap((each) => each.formats))], String);
  const amount = read.some(({ file }) => file.includes('/'))
    ? counted(read.length, 'file')
    : counted(
        read.reduce((sum, each) => sum + each.read, 0),
        'item',
      );
  return { text: `${formats} · ${amount}`, hasFailed: false };
}

/** In the order given, but a row that gave nothing must not hide at the end of a long list. */
export function fileRows(files: readonly File[], outcomes: readonly FileRead[] = []): FileRow[] {
  const given = groupBy(files, ({ name }) => topOf(name));
  // A workbook has an entry for each sheet, as in `grants.xlsx (Sheet1)`.
  const rowOf = ({ file }: FileRead): string =>
    given.has(topOf(file))
      ? topOf(file)
      : ([...given.keys()].find((name) => file.startsWith(`${name} (`)) ?? '');
  const parts = groupBy(outcomes, rowOf);
  const rows = [...given].map(([name, own]) => {
    const read = parts.get(name) ?? [];
    return { name, files: own, ...outcomeOf(name, read), hasScript: read.some(({ isScript }) => isScript) };
  });
  const sinks = ({ hasFailed, hasScript }: FileRow): number => Number(!hasFailed || hasScript);
  return rows.sort((a, b) => sinks(a) - sinks(b));
}
