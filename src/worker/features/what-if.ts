import { gapsOf, type MissingFact } from '../../analysis/access/answer-row';
import { callOutsInSlices, type CallOut } from '../../analysis/call-outs';
import { codeChanges, type CodeChange } from '../../analysis/code-changes';
import { answerCount, type CellTest } from '../../analysis/diff/cells';
import type { ChangeKind, DiffLine } from '../../analysis/diff/diff';
import { isKind } from '../../analysis/access/kinds';
import type { DiffFilterText } from '../../analysis/diff/filter';
import { versionWith } from '../../analysis/diff/inquiry';
import { workspacesText } from '../../analysis/diff/lines';
import { everyoneInLines } from '../../analysis/people/headcount';
import { argumentsWanted, questionForm, type QuestionForm } from '../../analysis/open-question';
import type { Named } from '../../engine/explain/decision';
import { named } from '../../engine/explain/naming';
import type { ChangeScript } from '../../formats/scripts/scripts';
import type { ActionName } from '../../model/action-names';
import type { Id, Question } from '../../model/entity';
import { fileStem } from '../../model/file-name';
import { cached } from '../../model/maps';
import { matcher } from '../../model/matcher';
import { firstOf, pageOf, type Page } from '../../model/page';
import { csvFile } from '../csv-file';
import type { AsyncWork } from '../long-work';
import type { Session } from '../session';
import { compared, versionsOf, type Compared, type Comparing, type Pair } from '../what-if/compared';
import { decisionsIn, unknownsIn, type BothDecisions } from '../what-if/decisions';

export type ShownLine = Pick<DiffLine, 'kind' | 'summary' | 'scope'> & {
  index: number;
  where: string;
  /** What the usage says of a loss. */
  use?: string;
  isUsed: boolean;
};

export interface Difference {
  lines: Page<ShownLine>;
  otherChanges: Page<string>;
  /** The lines of code behind it. */
  code: Page<CodeChange>;
  /** How many principals have a change of each kind. */
  people: Record<ChangeKind, number>;
  /** Facts that leave some of it uncertain. */
  gaps: MissingFact[];
  severalWorkspaces: boolean;
  isDesign: boolean;
}

const MOST_SAMPLED = 10;

/** Explaining every answer would take too long, so the first of each of the largest lines stands for it. */
function gapsBehind({ before, after, diff, circumstances }: Compared): MissingFact[] {
  const uncertain = diff.lines.filter(({ kind }) => kind === 'uncertain').slice(0, MOST_SAMPLED);
  return uncertain
    .flatMap((line) => firstOf(line.cells(), Math.ceil(MOST_SAMPLED / uncertain.length)))
    .flatMap((cell) => {
      const [[who], [object]] = [cell.principals, cell.objects];
      if (who === undefined || object === undefined) return [];
      const question = { ...circumstances, who, action: cell.action, object, workspace: cell.workspace };
      return [before, after].flatMap((engine) => gapsOf({ unknowns: unknownsIn(engine, question) }));
    });
}

/** Which fields the filter's sentence has, and which of them must still be filled in. */
export function filterForm(
  { scenario }: Session,
  { action, with: args }: DiffFilterText,
): { form: QuestionForm; wanted: string[] } {
  const form = questionForm(scenario, { action });
  const via = action === undefined || isKind(action) ? scenario.idsOf('workspace').length > 0 : form.via;
  return {
    form: { args: form.args, via, metastore: false },
    wanted: argumentsWanted({ action, with: args }),
  };
}

export async function* difference(
  session: Session,
  comparing: Comparing,
  limit: number,
): AsyncWork<Difference> {
  const versions = yield* compared(session, comparing);
  const { diff, after, used } = versions;
  const people = (kind: ChangeKind): number =>
    everyoneInLines(diff.lines.filter((line) => line.kind === kind)).size;
  return {
    lines: pageOf([...diff.lines.entries()], limit, ([index, line]) => ({
      index,
      kind: line.kind,
      summary: line.summary,
      scope: line.scope,
      where: workspacesText(line),
      use: used?.lines[index]?.use,
      isUsed: !!used?.lines[index]?.losses.length,
    })),
    otherChanges: pageOf(diff.otherChanges, limit, ({ text }) => text),
    code: pageOf(codeChanges(versions.before.scenario, after.scenario), limit, (each) => each),
    people: { gained: people('gained'), lost: people('lost'), uncertain: people('uncertain') },
    gaps:
      after.scenario === session.scenario && versions.before.scenario === session.base
        ? gapsBehind(versions)
        : [],
    isDesign: versions.isDesign,
    severalWorkspaces: after.scenario.idsOf('workspace').length > 1,
  };
}

/** They speak of the whole change, whatever the lines are narrowed to. */
export async function* callOuts(
  session: Session,
  pair: Pair,
): AsyncWork<{ items: readonly CallOut[]; cutShort: boolean }> {
  const { before, after, diff } = yield* compared(session, { pair, filter: {}, isLiteral: true });
  return yield* callOutsInSlices(before, after, diff);
}

export interface ChangedAnswers {
  who: Named;
  object: Named;
  workspace?: Named;
  actions: ActionName[];
}

const FEW_CELLS = 200;

/** Those of a line who may have a wanted cell. Where such cells are rare, asking each person in turn would take minutes. */
function peopleWith(line: DiffLine, isWanted: CellTest): readonly Id[] {
  const cells = firstOf(line.cells(undefined, isWanted), FEW_CELLS);
  if (cells.length === FEW_CELLS) return line.principals;
  const people = everyoneInLines(cells);
  return line.principals.filter((who) => people.has(who));
}

/** The first of a line's answers, by principal and object. Each filter is words of a name. */
export async function* answers(
  session: Session,
  comparing: Comparing,
  index: number,
  filter: { who: string; object: string },
  limit: number,
): AsyncWork<{ rows: ChangedAnswers[]; more: boolean }> {
  const { before, after, diff } = yield* compared(session, comparing);
  const names = new Map<Id, Named>();
  const nameOf = (id: Id): Named =>
    cached(names, id, () => named(versionWith(before, after, id), versionWith(before, after, id).get(id)));
  const [isWho, isObject] = [matcher(filter.who), matcher(filter.object)];
  const line = diff.lines[index];
  if (!line) return { rows: [], more: false };
  const matching = new Map<readonly Id[], boolean>();
  const hasMatch: CellTest = (_type, _action, objects) =>
    cached(matching, objects, () => objects.some((id) => isObject(() => nameOf(id).name)));
  const rows: ChangedAnswers[] = [];
  for (const who of filter.object ? peopleWith(line, hasMatch) : line.principals) {
    if (!isWho(() => nameOf(who).name)) continue;
    const own = new Map<string, ChangedAnswers>();
    const shown = new Set<Id>();
    let more = false;
    // Once the page is full, only further actions on its objects are wanted.
    const isWanted: CellTest = (type, action, objects) =>
      more ? objects.some((id) => shown.has(id)) : hasMatch(type, action, objects);
    for (const cell of line.cells([who], isWanted)) {
      const workspace = cell.workspace === undefined ? undefined : nameOf(cell.workspace);
      for (const id of cell.objects) {
        if (!isObject(() => nameOf(id).name)) continue;
        const key = `${id} ${cell.workspace}`;
        if (!own.has(key) && rows.length + own.size >= limit) {
          more = true;
          continue;
        }
        const row = cached(own, key, () => ({
          who: nameOf(who),
          object: nameOf(id),
          workspace,
          actions: [],
        }));
        row.actions.push(cell.action);
        shown.add(id);
      }
      yield;
    }
    yield;
    rows.push(...own.values());
    if (more) return { rows, more };
  }
  return { rows, more: false };
}

export async function* decisions(
  session: Session,
  comparing: Comparing,
  asked: Question,
): AsyncWork<BothDecisions> {
  const versions = yield* compared(session, comparing);
  const { before, after, circumstances } = versions;
  const open = after.scenario === session.scenario ? session.scenario : undefined;
  return decisionsIn(before, after, { ...circumstances, ...asked }, open);
}

export async function* csv(session: Session, comparing: Comparing): AsyncWork<File> {
  const { before, after, diff, used } = yield* compared(session, comparing);
  const { MOST_SHEET_ROWS, tooManyRows } = await import('../../formats/csv');
  const rows = answerCount(diff.lines, MOST_SHEET_ROWS);
  if (rows > MOST_SHEET_ROWS) throw tooManyRows('Narrow it, or use grantlab diff --csv.');
  const { diffCsv } = await import('../../formats/diff-csv');
  const content = yield* csvFile(diffCsv(before, after, diff, used), rows);
  return new File([content], `${fileStem(after.scenario.account.name, 'scenario')}_access-difference.csv`, {
    type: content.type,
  });
}

export async function* scripts(session: Session, pair: Pair): AsyncWork<ChangeScript[]> {
  const { changeScriptsInSlices } = await import('../../formats/scripts/scripts');
  return yield* changeScriptsInSlices(...(yield* versionsOf(session, pair)));
}
