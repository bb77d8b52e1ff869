import { AccessList, ANSWER_COLUMNS, type ListText } from '../../analysis/access/list';
import { grantReport, type EarlierScenario } from '../../analysis/grants/report';
import { csvChunks, MOST_SHEET_ROWS, tooManyRows } from '../../formats/csv';
import { decodeText } from '../../formats/decode';
import { grantPage } from '../../formats/reports/grant-page';
import { reportFileName, type DatedReport } from '../../formats/reports/grant-table';
import { Refusal } from '../../model/refusal';
import type { Work } from '../../model/work';
import { csvFile } from '../csv-file';
import type { AsyncWork } from '../long-work';
import { noRoomForFile, noRoomForText } from '../room';
import type { Session } from '../session';
import { shownName } from '../shown-name';

const NARROW = 'Narrow it by action, object, tag or principal.';
const PIECES_A_SLICE = 256;

export const title = ({ engine }: Session, text: ListText): string => new AccessList(engine, text).title;

const named = (
  session: Session,
  list: AccessList,
  day: string,
  content: BlobPart,
  ending: string,
  type: string,
): File =>
  new File([content], reportFileName({ estate: shownName(session), title: list.title, day }, ending), {
    type,
  });

function* answersCsv(list: AccessList): Work<Blob> {
  if (list.named.length > 1) {
    const { columns, rows } = yield* list.sideBySide(MOST_SHEET_ROWS, tooManyRows(NARROW));
    return yield* csvFile(csvChunks(columns, rows), rows.length);
  }
  const listed = yield* list.answersUpTo(MOST_SHEET_ROWS);
  if (!listed) throw tooManyRows(NARROW);
  const total = listed.reduce((sum, { answers }) => sum + answers.length, 0);
  return yield* csvFile(csvChunks(ANSWER_COLUMNS, list.records(listed)), total);
}

/** A row for each answer. */
export function* answers(session: Session, text: ListText, day: string): Work<File> {
  const list = new AccessList(session.engine, text);
  return named(session, list, day, yield* answersCsv(list), 'csv', 'text/csv');
}

/** The open scenario without its draft, a stored one, or a scenario or snapshot on disk. */
export type ReportBaseline = 'base' | { saved: string } | File;

async function earlierOf(session: Session, since: ReportBaseline): Promise<EarlierScenario> {
  if (since === 'base') return { scenario: session.base, name: 'before the draft' };
  if ('saved' in since) {
    const { scenario } = await session.library.load(since.saved);
    return { scenario, name: scenario.account.name || 'an earlier version' };
  }
  const refuse = (problem?: string): void => {
    if (problem) throw new Refusal(problem);
  };
  refuse(noRoomForFile(since.size));
  const text = decodeText(await session.readBlob(since));
  refuse(noRoomForText(text));
  const { scenarioIn } = await import('../../import/scenario-in');
  return { scenario: await scenarioIn(since.name, text), name: since.name };
}

function* pageFile(dated: DatedReport): Work<Blob> {
  const pieces: string[] = [];
  for (const piece of grantPage(dated)) if (pieces.push(piece) % PIECES_A_SLICE === 0) yield;
  // A blob takes one long text far sooner than many short ones.
  return new Blob([pieces.join('')], { type: 'text/html' });
}

/** A row for each grant. */
export async function* report(
  session: Session,
  text: ListText,
  day: string,
  format: 'html' | 'xlsx',
  since?: ReportBaseline,
): AsyncWork<File> {
  const list = new AccessList(session.engine, text);
  const dated = {
    ...(yield* grantReport(list, since && (await earlierOf(session, since)))),
    estate: shownName(session),
    day,
  };
  const { grantWorkbook } = format === 'xlsx' ? await import('../../formats/reports/grant-sheet') : {};
  const content = grantWorkbook ? await grantWorkbook(dated) : yield* pageFile(dated);
  return named(session, list, day, content, format, content.type);
}
