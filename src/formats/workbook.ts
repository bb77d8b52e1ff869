import { strToU8, zipSync } from 'fflate';
import { MOST_SHEET_ROWS, tooManyRows } from './csv';

export interface TextSheet {
  readonly name: string;
  /** At most 26. A width is in characters. */
  readonly columns: readonly { readonly heading: string; readonly width: number }[];
  readonly rows: readonly (readonly string[])[];
}

const LONGEST_CELL = 32_767;
const SCHEMAS = 'http://schemas.openxmlformats.org';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = 'application/vnd.openxmlformats-officedocument.spreadsheetml';

/** Cells have the first style, unless they ask for the second, which is bold. */
const STYLES = `<styleSheet ${MAIN}>
<fonts><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts>
<fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
<borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>
<cellStyleXfs><xf/></cellStyleXfs>
<cellXfs><xf xfId="0"/><xf xfId="0" fontId="1" applyFont="1"/></cellXfs>
<cellStyles><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles>
</styleSheet>`;

/** XML cannot hold these, even escaped. */
const UNWRITABLE = /(?![\t\n\r])[\p{Cc}\p{Cs}\p{Noncharacter_Code_Point}]/gu;

const escaped = (text: string): string =>
  text.replace(UNWRITABLE, '').replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const fitted = (text: string): string =>
  text.length > LONGEST_CELL ? `${text.slice(0, LONGEST_CELL - 1)}…` : text;

/** `texts` numbers each text of the workbook once. */
function sheetXml({ columns, rows }: TextSheet, texts: Map<string, number>): string {
  if (rows.length > MOST_SHEET_ROWS) throw tooManyRows('Narrow the list.');
  const rowXml = (cells: readonly string[], at: number): string => {
    const cellXml = (text: string, column: number): string => {
      if (!text) return '';
      let number = texts.get(text);
      if (number === undefined) texts.set(text, (number = texts.size));
      return `<c r="${String.fromCharCode(65 + column)}${at + 1}"${at === 0 ? ' s="1"' : ''} t="s"><v>${number}</v></c>`;
    };
    return `<row r="${at + 1}">${cells.map(cellXml).join('')}</row>`;
  };
  const widths = columns.map(
    ({ width }, at) => `<col min="${at + 1}" max="${at + 1}" width="${width}" customWidth="1"/>`,
  );
  return `<worksheet ${MAIN}>
<sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews>
<cols>${widths.join('')}</cols>
<sheetData>${[columns.map(({ heading }) => heading), ...rows].map(rowXml).join('')}</sheetData>
</worksheet>`;
}

function relationsXml(parts: readonly { kind: string; path: string }[]): string {
  const each = parts.map(
    ({ kind, path }, at) => `<Relationship Id="rId${at + 1}" Type="${RELATIONS}/${kind}" Target="${path}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${each.join('')}</Relationships>`;
}

/** An Excel workbook. Every cell is typed as text, so none can be a formula, a number or a date. */
export function workbookOf(sheets: readonly TextSheet[]): Blob {
  const texts = new Map<string, number>();
  const worksheets = sheets.map((sheet, at) => ({
    kind: 'worksheet',
    path: `worksheets/sheet${at + 1}.xml`,
    xml: sheetXml(sheet, texts),
  }));
  const shared = [...texts.keys()].map(
    (text) => `<si><t xml:space="preserve">${escaped(fitted(text))}</t></si>`,
  );
  const parts = [
    ...worksheets,
    { kind: 'sharedStrings', path: 'sharedStrings.xml', xml: `<sst ${MAIN}>${shared.join('')}</sst>` },
    { kind: 'styles', path: 'styles.xml', xml: STYLES },
  ];
  const tabs = sheets.map(
    ({ name }, at) => `<sheet name="${escaped(name)}" sheetId="${at + 1}" r:id="rId${at + 1}"/>`,
  );
  const types = [{ kind: 'sheet.main', path: 'workbook.xml' }, ...parts].map(
    ({ kind, path }) => `<Override PartName="/xl/${path}" ContentType="${MEDIA}.${kind}+xml"/>`,
  );
  const files = Object.entries({
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relationsXml([{ kind: 'officeDocument', path: 'xl/workbook.xml' }]),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><bookViews><workbookView/></bookViews><sheets>${tabs.join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationsXml(parts),
    ...Object.fromEntries(parts.map(({ path, xml }) => [`xl/${path}`, xml])),
  }).map(([path, xml]) => [path, strToU8(`<?xml version="1.0" encoding="UTF-8"?>\n${xml}`)] as const);
  return new Blob([zipSync(Object.fromEntries(files), { level: 1 })], { type: `${MEDIA}.sheet` });
}
