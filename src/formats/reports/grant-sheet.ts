import writeXlsxFile, { type Sheet } from 'write-excel-file/universal';
import { MOST_SHEET_ROWS, tooManyRows } from '../csv';
import { dateText, grantColumns, groupsIn, METHOD, summaryText, type DatedReport } from './grant-table';

const LONGEST_CELL = 32_767;

/** Every cell is typed as text, so no name can be a formula, a number or a date. */
function sheet(
  name: string,
  columns: readonly (readonly [heading: string, width: number])[],
  rows: readonly string[][],
): Sheet<Blob> {
  if (rows.length > MOST_SHEET_ROWS) throw tooManyRows('Narrow the list.');
  const cell = (text: string): string | null =>
    text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL - 1)}…` : text || null;
  return {
    sheet: name,
    stickyRowsCount: 1,
    columns: columns.map(([, width]) => ({ width })),
    data: [
      columns.map(([value]) => ({ value, fontWeight: 'bold' as const })),
      ...rows.map((row) => row.map(cell)),
    ],
  };
}

/** An Excel workbook: the grants, each group's members, and what the report is. */
export function grantWorkbook(report: DatedReport): Promise<Blob> {
  const columns = grantColumns(report);
  const about = [report.estate, dateText(report), summaryText(report), ...report.doubts, METHOD];
  return writeXlsxFile([
    sheet(
      'Grants',
      columns.map(({ heading, width }) => [heading, width]),
      report.rows.map((row) => columns.map(({ cell }) => cell(row))),
    ),
    sheet(
      'Members',
      [
        ['Group', 32],
        ['Member', 40],
      ],
      [...groupsIn(report)].flatMap(([group, members]) => members.map((member) => [group, member])),
    ),
    sheet(
      'About',
      [[report.title, 140]],
      about.filter(Boolean).map((line) => [line]),
    ),
  ]).toBlob();
}
