import readXlsxFile from 'read-excel-file/universal';
import { expect, test } from 'vitest';
import { workbookOf } from '../../src/formats/workbook';

const columns = ['A', 'B', 'C'].map((heading) => ({ heading, width: 10 }));

test('every cell of a workbook comes back as text, in its place', async () => {
  const workbook = workbookOf([
    {
      name: 'R&D',
      columns,
      rows: [
        ['007', '', '</t>&amp;"'],
        ['=1+1', ' two\nlines 😀', '007'],
      ],
    },
    { name: 'Other', columns, rows: [['a\0b\ud800c\uffff', 'TRUE', 'x'.repeat(40_000)]] },
  ]);
  expect(await readXlsxFile(workbook, { trim: false })).toEqual([
    {
      sheet: 'R&D',
      data: [
        ['A', 'B', 'C'],
        ['007', null, '</t>&amp;"'],
        ['=1+1', ' two\nlines 😀', '007'],
      ],
    },
    {
      sheet: 'Other',
      data: [
        ['A', 'B', 'C'],
        ['abc', 'TRUE', `${'x'.repeat(32_766)}…`],
      ],
    },
  ]);
});

test('more rows than a sheet holds are refused', () => {
  const rows = Array.from({ length: 2 ** 20 }, () => []);
  expect(() => workbookOf([{ name: 'Long', columns, rows }])).toThrow('1,048,575 rows');
});
