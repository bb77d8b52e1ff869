import { callOutsInSlices } from '../../analysis/call-outs';
import { diffInSlices, type ChangeKind } from '../../analysis/diff/diff';
import { describeEdits } from '../../analysis/edits/sentences';
import { changeScripts, type ChangeScript } from '../../formats/change-writers/scripts';
import { replay } from '../../model/edits';
import { Refusal } from '../../model/spelling';
import type { Proposal } from '../advice/proposal';
import { pageOf, type Page } from '../browse/named';
import type { Work } from '../long-work';
import type { Session } from '../session';

type Offered = Pick<Proposal, 'title' | 'label' | 'edits' | 'revision'>;

export interface Effects {
  readonly lines: Page<{ readonly kind: ChangeKind; readonly summary: string }>;
  /** What breaks or wakes, and differences that the lines cannot show. */
  readonly warnings: Page<string>;
  /** How many people's access changes. */
  readonly people: number;
}

const MOST_LINES = 8;

const isStale = (session: Session, { revision }: Offered): boolean => revision !== session.revision;

/** Everything else that a proposal opens or closes, and for whom. */
export function* effects(session: Session, offered: Offered): Work<Effects | undefined> {
  if (isStale(session, offered)) return undefined;
  const [before, after] = [session.engine, session.engineOf(replay(session.scenario, offered.edits))];
  const diff = yield* diffInSlices(before, after);
  const { items } = yield* callOutsInSlices(before, after, diff);
  const warnings = [...items.filter(({ kind }) => kind !== 'idle').map(({ text }) => text), ...diff.otherChanges];
  return {
    lines: pageOf(diff.lines, MOST_LINES, ({ kind, summary }) => ({ kind, summary })),
    warnings: pageOf(warnings, MOST_LINES, (text) => text),
    people: new Set(diff.lines.flatMap(({ principals }) => principals)).size,
  };
}

export function scripts(session: Session, offered: Offered): ChangeScript[] | undefined {
  return isStale(session, offered) ? undefined : changeScripts(session.scenario, replay(session.scenario, offered.edits));
}

/** Makes the edits as one undo step, and returns what that step is called. */
export function apply(session: Session, offered: Offered, inDraft: boolean): string {
  if (isStale(session, offered)) throw new Refusal('The scenario has changed since this was worked out. Look at it again.');
  const [first = offered.title, ...rest] = describeEdits(session.scenario, offered.edits);
  const label = offered.label ?? (rest.length > 0 ? `${first}, and ${rest.length.toLocaleString('en')} more` : first);
  if (inDraft) session.startDraft();
  const result = session.change(label, offered.edits);
  if (!result.ok) throw new Refusal(result.problems[0]?.message);
  return label;
}
