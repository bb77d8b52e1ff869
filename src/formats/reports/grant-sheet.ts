import { workbookOf } from '../workbook';
import { dateText, grantColumns, groupsIn, METHOD, summaryText, type DatedReport } from './grant-table';

/** An Excel workbook: the grants, each group's members, and what the report is. */
export function grantWorkbook(report: DatedReport): Blob {
  const columns = grantColumns(report);
  const about = [report.estate, dateText(report), summaryText(report), ...report.doubts, METHOD];
  return workbookOf([
    { name: 'Grants', columns, rows: report.rows.map((row) => columns.map(({ cell }) => cell(row))) },
    {
      name: 'Members',
      columns: [
        { heading: 'Group', width: 32 },
        { heading: 'Member', width: 40 },
      ],
      rows: [...groupsIn(report)].flatMap(([group, members]) => members.map((member) => [group, member])),
    },
    {
      name: 'About',
      columns: [{ heading: report.title, width: 140 }],
      rows: about.filter(Boolean).map((line) => [line]),
    },
  ]);
}
