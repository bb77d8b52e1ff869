import { versionWith } from '../../analysis/diff/inquiry';
import { workspacesText } from '../../analysis/diff/lines';
import { everyoneInLines } from '../../analysis/people/headcount';
import { writeText } from '../../analysis/review/changed-write';
import type { Breakage, Proposed } from '../../analysis/review/review';
import type {
  ReviewCause,
  Caused,
  KindCounts,
  ReviewLine,
  ReviewSummary,
} from '../../analysis/review/summary';
import { lossRow } from '../../analysis/usage/losses';
import { ACTION_KINDS } from '../../model/action-names';
import { groupBy } from '../../model/maps';
import { principalName } from '../../model/names';
import { capitalised, counted, formatCount, listed, someOf } from '../../model/wording';
import { itemsOf, type Block, type ListItem } from '../document/blocks';
import { markdownOf } from '../document/markdown';
import { refOf } from './json';
import { timeText } from './usage';

export interface ReviewReport extends ReviewSummary {
  /** Where code is compared with an estate: what that gives beyond the code. */
  readonly byHand: readonly string[];
}

const LABEL_WIDTH = 9;

export const unseenText = (text: string): string => `Access may differ in ways that are not shown. ${text}`;

/** For where no label says what kind it is. */
export const breakageSentence = ({ text, isUnseen }: Breakage): string =>
  isUnseen ? unseenText(text) : text;

const otherSentences = ({ otherChanges, unseen }: ReviewSummary): string[] => [
  ...otherChanges,
  ...unseen.map(unseenText),
];

function lineText(line: ReviewLine): string {
  const where = workspacesText(line);
  return `${line.summary}${where && ` (${where})`}${line.use ? `. ${line.use}` : ''}`;
}

const noDifference = ({ isNarrowed, isOnlyUsed, hasUncompared }: ReviewSummary): string =>
  isNarrowed || isOnlyUsed
    ? 'No difference that passes this filter.'
    : `No difference in ${hasUncompared ? 'what both sides record' : 'access'}.`;

/** "No rights change. What is written to c.s.pub may change." */
function writesText({
  writes,
  mayAccessDiffer,
  isNarrowed,
  isOnlyUsed,
  hasUncompared,
}: ReviewSummary): string | undefined {
  if (writes.length === 0) return undefined;
  const isAll = !(mayAccessDiffer || isNarrowed || isOnlyUsed || hasUncompared);
  const targets = someOf([...new Set(writes.map(({ target }) => target))], String);
  return `${isAll ? 'No rights change. ' : ''}What is written to ${targets} may change.`;
}

const WRITES_ADVICE = 'Whoever can read these will see the new rows. Grantlab does not check what they hold.';

/** "2 things break, and 1 change cannot be followed." */
export function breakageText({ breakages, uncleared }: ReviewSummary): string {
  const by = groupBy(breakages, ({ kind, isUncertain }) =>
    kind === 'unfollowed' ? kind : isUncertain ? 'may' : 'sure',
  );
  const [sure = 0, may = 0, unfollowed = 0] = (['sure', 'may', 'unfollowed'] as const).map(
    (key) => by.get(key)?.length,
  );
  const parts = [
    sure > 0 && `${counted(sure, 'thing')} ${sure === 1 ? 'breaks' : 'break'}`,
    may > 0 && `${sure > 0 ? `${formatCount(may)} more` : counted(may, 'thing')} may break`,
    unfollowed > 0 && `${counted(unfollowed, 'change')} cannot be followed`,
  ].filter((part) => part !== false);
  if (parts.length > 0) return `${listed(parts)}.`;
  return uncleared
    ? `Nothing is known to break, but too little is known about ${uncleared} to be sure.`
    : 'Nothing breaks.';
}

/** One labelled line for each thing. Where breakage decides the outcome, it is labelled as such. */
export function reviewLines(report: ReviewReport, isGate: boolean): Block[] {
  const labelOf = ({ kind }: Breakage): string =>
    isGate || kind === 'guardrail'
      ? 'breaks'
      : kind === 'unfollowed'
        ? 'changed'
        : kind === 'used'
          ? 'in use'
          : 'note';
  let unseenSoFar = 0;
  // The first says what it means.
  const briefly = (text: string): string =>
    unseenSoFar++ === 0 ? unseenText(text) : `Not shown either: ${text}`;
  const items: ListItem[] = [
    ...report.lines.map((line) => ({ label: line.kind, text: lineText(line) })),
    ...itemsOf([...report.otherChanges, ...report.unseen.map(briefly)], 'changed'),
    ...report.breakages.map((each) => ({
      label: labelOf(each),
      text: each.isUnseen ? briefly(each.text) : each.text,
    })),
    ...itemsOf(report.writes.map(writeText), 'data'),
    ...itemsOf([...report.guardrails, ...report.notes], 'note'),
    ...report.code.map(({ isAdded, at, text }) => ({
      label: isAdded ? 'code +' : 'code -',
      text: `${at}  ${text}`,
    })),
    ...itemsOf(report.byHand, 'by hand'),
  ];
  return [report.differs ? undefined : noDifference(report), report.use, { items, labelWidth: LABEL_WIDTH }];
}

const MOVES = {
  gain: 'Gains',
  lose: 'Losses',
  mayGain: 'Possible gains',
  mayLose: 'Possible losses',
} as const;

/** "Gains: write (3 principals), read (14). Losses: run (1)." Seeing is told only where nothing graver changes. */
function movesText(kinds: readonly KindCounts[]): string {
  let isFirst = true;
  const sentences = (Object.keys(MOVES) as (keyof typeof MOVES)[]).flatMap((move) => {
    const moved = kinds.filter((each) => each[move] > 0);
    const told = moved
      .filter(({ kind }) => kind !== 'see' || moved.length === 1)
      .map(
        (each, at) =>
          `${each.kind} (${isFirst && at === 0 ? counted(each[move], 'principal') : formatCount(each[move])})`,
      );
    isFirst &&= told.length === 0;
    return told.length > 0 ? `${MOVES[move]}: ${told.join(', ')}.` : [];
  });
  return sentences.join(' ') || 'Access may differ.';
}

const causeText = ({ text, at }: ReviewCause): string => (at ? `${text} (${at})` : text);
const MOST_CAUSES_SHOWN = 3;

function causesText(causes: readonly ReviewCause[] = []): string {
  const shown = causes.slice(0, MOST_CAUSES_SHOWN).map(causeText);
  return [...shown, ...(causes.length > shown.length ? ['and more'] : [])].join('; ');
}

const BREAKAGE_LABELS: Readonly<Record<Breakage['kind'], string | undefined>> = {
  guardrail: undefined,
  check: 'Check',
  broken: undefined,
  used: 'In use',
  unfollowed: 'Not followed',
};

const breakageItem = ({ kind, text, causes }: Caused<Breakage>): ListItem => ({
  label: BREAKAGE_LABELS[kind],
  text,
  details: causes?.length ? [{ label: 'Cause', text: causesText(causes) }] : [],
});

const moveOf = ({ kind, widens }: ReviewLine): string =>
  capitalised(`${kind === 'uncertain' ? 'may ' : ''}${widens ? 'gain' : 'lose'}`);

/** Lines that go the same way for the same cause are one row, told by the gravest. */
function causeRows(lines: readonly Caused<ReviewLine>[]): string[][] {
  const groups = groupBy(lines, (line) =>
    line.causes?.length ? `${moveOf(line)} ${line.causes.map(causeText).sort().join()}` : line,
  );
  return [...groups.values()].flatMap(([first, ...more]) => {
    if (!first) return [];
    const kinds = ACTION_KINDS.toReversed().filter((kind) =>
      [first, ...more].some(({ kinds }) => kinds.includes(kind)),
    );
    const told = kinds.filter((kind) => kind !== 'see' || kinds.length === 1);
    const people = everyoneInLines([first, ...more]).size;
    const rest =
      more.length > 0
        ? `, and ${counted(more.length, 'more line')}${people > first.principals.length ? ` (${counted(people, 'principal')} in all)` : ''}`
        : '';
    return [[`${moveOf(first)} ${told.join(', ')}`, lineText(first) + rest, causesText(first.causes)]];
  });
}

/** How much is open before the fold. */
const MOST_OPEN = 8;

function comment(report: ReviewReport, most: number): Block[] {
  const { breakages, differs, isNarrowed, changes } = report;
  const folded = <T>(
    heading: string,
    all: readonly T[],
    block: (some: readonly T[]) => Block,
    total = all.length,
  ): Block => ({
    heading: `${heading} (${formatCount(total)})`,
    isFolded: true,
    blocks: [block(all.slice(0, most)), total > most ? `And ${formatCount(total - most)} more.` : undefined],
  });
  const section = <T>(heading: string, all: readonly T[], block: (some: readonly T[]) => Block): Block => {
    const open = Math.min(MOST_OPEN, most);
    return { heading, blocks: [block(all.slice(0, open)), folded('More', all.slice(open), block)] };
  };
  const rows = causeRows(report.lines);
  const list = (texts: readonly string[]): Block => ({ items: itemsOf(texts) });
  const moves = report.mayAccessDiffer
    ? `${isNarrowed ? 'Within the filter: ' : ''}${movesText(report.kinds)}`
    : !differs && noDifference(report);
  const mark =
    breakages.length === 0 && !report.uncleared
      ? '✓'
      : breakages.every(({ isUncertain }) => isUncertain)
        ? '?'
        : '✗';
  return [
    { lead: `${mark} ${breakageText(report)}`, text: [moves, writesText(report)].filter(Boolean).join(' ') },
    report.use,
    section('What breaks', breakages, (some) => ({ items: some.map(breakageItem) })),
    section('Who gains and loses', rows, (some) => ({
      columns: ['Change', 'Who and what', 'Cause'],
      rows: some,
    })),
    section('What is written', report.writes.map(writeText), list),
    report.writes.length > 0 ? WRITES_ADVICE : undefined,
    section('Other guardrails', report.guardrails, list),
    section('Also changes', otherSentences(report), list),
    folded('Every line', rows.length < report.lines.length ? report.lines.map(lineText) : [], list),
    folded('Easy to miss', report.notes, list),
    folded('Granted by hand', report.byHand, list),
    folded('What was changed', changes.items.map(causeText), list, changes.total),
  ];
}

/** GitHub refuses a comment of more than 65,536 characters. */
const LONGEST_COMMENT = 60_000;

/** A pull-request comment: the verdict, what breaks, and who gains and loses, each with its cause. */
export function reviewComment(report: ReviewReport): Block[] {
  for (let most = 50; ; most >>= 1) {
    const blocks = comment(report, most);
    if (most === 0 || markdownOf(blocks).length <= LONGEST_COMMENT) return blocks;
  }
}

export function reviewJson(report: ReviewReport, { before, after }: Proposed): object {
  const { differs, breakages, kinds, lines, notes, code, byHand } = report;
  return {
    differs,
    breaks: breakages.length > 0,
    verdict: breakageText(report),
    breakages: breakages.map((each) => ({
      kind: each.kind,
      text: breakageSentence(each),
      certain: !each.isUncertain,
      causes: each.causes,
    })),
    use: report.use,
    kinds,
    lines: lines.map((line) => ({
      change: line.kind,
      widens: line.widens,
      kinds: line.kinds,
      summary: line.summary,
      scope: refOf(line.scope),
      workspaces: line.workspaces.map(({ name }) => name),
      principals: line.principals.map((id) => {
        const home = versionWith(before, after, id);
        return principalName(home, home.get(id));
      }),
      causes: line.causes,
      used: line.losses?.map((loss) => ({
        ...lossRow(before, after, loss),
        count: loss.count,
        lastSeen: timeText(loss.lastSeen),
      })),
    })),
    otherChanges: otherSentences(report),
    writes: report.writes,
    guardrails: report.guardrails,
    notes,
    code: code.map(({ isAdded, at, text }) => ({ change: isAdded ? 'added' : 'removed', at, text })),
    byHand,
  };
}
