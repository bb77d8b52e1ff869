import { statSync } from 'node:fs';
import { basename, extname, join } from 'node:path';
import { parseArgs } from 'node:util';
import { grantReport } from '../analysis/grants/report';
import { grantCsv } from '../formats/reports/grant-csv';
import { grantPage } from '../formats/reports/grant-page';
import { reportFileName, summaryText, type DatedReport } from '../formats/reports/grant-table';
import { grantBlocks } from '../formats/reports/lists';
import { dayOf } from '../model/as-of';
import { Refusal } from '../model/refusal';
import { listed } from '../model/wording';
import { finished } from '../model/work';
import { Misuse } from './failures';
import { inputName } from './input';
import { listIn, TAG_HELP } from './lists';
import { printData, saveFile, warn } from './output';
import { circumstancesIn, QUESTION_HELP, QUESTION_OPTIONS } from './question-options';
import { formatIn, printReport } from './reporting';
import { readScenarioFile } from './scenario-file';

export const HELP = `Usage: grantlab report FILE [--out FILE|FOLDER]

Writes a row for each grant: who holds it and their members, its kind, what it reaches, tagged data, the owner
and the date. Without options it covers the whole estate, as one self-contained page on standard output.

Options:
  --since FILE            Say what changed since this scenario or snapshot
  --out FILE|FOLDER       The file's ending sets the format. In a folder, it is named for what it holds
  --format FORMAT         html (the default), xlsx or csv; or, on standard output, text, json or markdown
  --who NAME              Only this principal, or this group and its members
  --action NAME           Only this action or kind
  --object REF            Only this object and what is inside it
${TAG_HELP}
${QUESTION_HELP}

Exits with 0, or with 2 if a file or an option is invalid.`;

const OPTIONS = {
  ...QUESTION_OPTIONS,
  since: { type: 'string' },
  out: { type: 'string' },
  format: { type: 'string' },
  who: { type: 'string' },
  action: { type: 'string' },
  object: { type: 'string' },
  tag: { type: 'string' },
} as const;

const FILE_FORMATS = ['html', 'xlsx', 'csv'];
const PRINTED_FORMATS = ['text', 'json', 'markdown'];

const isFolder = (path: string): boolean =>
  /[\\/]$/.test(path) || !!statSync(path, { throwIfNoEntry: false })?.isDirectory();

function formatFor({ format, out }: { format?: string; out?: string }): string {
  const ending = out === undefined || isFolder(out) ? undefined : extname(out).slice(1).toLowerCase();
  const chosen = format?.toLowerCase() ?? ending ?? 'html';
  const possible = out === undefined ? [...FILE_FORMATS, ...PRINTED_FORMATS] : FILE_FORMATS;
  // Any other ending may well be that of a file which the user wants to keep.
  if (ending !== undefined && (ending !== chosen || !possible.includes(ending)))
    throw new Refusal(
      `--out must be a folder, or end in ${format && possible.includes(chosen) ? chosen : listed(FILE_FORMATS, 'or')}.`,
    );
  if (!possible.includes(chosen))
    throw new Refusal(`--format takes ${listed(possible, 'or')} here, but was given "${format}".`);
  if (chosen === 'xlsx' && out === undefined)
    throw new Refusal('A workbook is not text. Say where it goes with --out.');
  return chosen;
}

async function contentOf(report: DatedReport, format: string): Promise<Iterable<string> | Uint8Array> {
  if (format === 'html') return [[...grantPage(report)].join('')];
  // Without the byte order mark Excel does not read UTF-8.
  if (format === 'csv') return ['\uFEFF', ...grantCsv(report)];
  const { grantWorkbook } = await import('../formats/reports/grant-sheet');
  return new Uint8Array(await (await grantWorkbook(report)).arrayBuffer());
}

export async function run(args: string[]): Promise<number> {
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const [file, another] = positionals;
  if (file === undefined || another !== undefined) throw new Misuse('Name one scenario file.');
  const { who, action, object, tag, since, out } = values;
  const format = formatFor(values);
  const list = await listIn(file, {
    view: 'grid',
    question: { who, action, object, ...circumstancesIn(values) },
    tag,
  });
  const earlier =
    since === undefined
      ? undefined
      : { scenario: await readScenarioFile(since), name: basename(inputName(since)) };
  const report = { ...finished(grantReport(list, earlier)), day: dayOf(Date.now()) };
  if (PRINTED_FORMATS.includes(format))
    return printReport(formatIn({ format }), {
      status: 0,
      about: list.engine.scenario,
      json: () => report,
      blocks: () => [{ lead: report.title }, ...report.doubts, ...grantBlocks(report, true)],
      tally: summaryText(report),
    });
  if (format === 'csv') warn(report.doubts);
  if (out === undefined) await printData(format === 'csv' ? grantCsv(report) : grantPage(report));
  else {
    const path = isFolder(out) ? join(out, reportFileName(report, format)) : out;
    await saveFile(path, await contentOf(report, format));
    warn(`Wrote ${path}. ${summaryText(report)}`);
  }
  return 0;
}
