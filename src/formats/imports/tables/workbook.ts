import readWorkbook from 'read-excel-file/universal';
import { Source } from '../source';
import { readRows, withoutFiller } from './read-table';

/** One source for each sheet, so that a note can name its sheet and row. */
export async function readSheets(file: string, bytes: Uint8Array): Promise<Source[]> {
  const sheets = await readWorkbook(bytes.slice().buffer, { parseNumber: (digits: string) => digits });
  return sheets.map(({ sheet, data }) => {
    const source = new Source(sheets.length > 1 ? `${file} (${sheet})` : file);
    const rows = withoutFiller(
      data.map((cells, at) => ({
        line: at + 1,
        cells: cells.map((cell) =>
          String(cell ?? '')
            .replaceAll('\u00A0', ' ')
            .normalize()
            .trim(),
        ),
      })),
    );
    if (!readRows(source, rows))
      source.skip(
        1,
        rows.length > 0 ? 'No header here is that of an export that Grantlab reads.' : 'The sheet is empty.',
      );
    return source;
  });
}
