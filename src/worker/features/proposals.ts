import { describeEdits } from '../../analysis/edits/sentences';
import { changeScripts, type ChangeScript } from '../../formats/change-writers/scripts';
import { replay } from '../../model/edits';
import { Refusal } from '../../model/spelling';
import type { Proposal } from '../advice/proposal';
import type { Session } from '../session';

type Offered = Pick<Proposal, 'title' | 'label' | 'edits' | 'revision'>;

const isStale = (session: Session, { revision }: Offered): boolean => revision !== session.revision;

export function scripts(session: Session, offered: Offered): ChangeScript[] | undefined {
  return isStale(session, offered)
    ? undefined
    : changeScripts(session.scenario, replay(session.scenario, offered.edits));
}

/** Makes the edits as one undo step, and returns what that step is called. */
export function apply(session: Session, offered: Offered, inDraft: boolean): string {
  if (isStale(session, offered))
    throw new Refusal('The scenario has changed since this was worked out. Look at it again.');
  const [first = offered.title, ...rest] = describeEdits(session.scenario, offered.edits);
  const label =
    offered.label ?? (rest.length > 0 ? `${first}, and ${rest.length.toLocaleString('en')} more` : first);
  if (inDraft) session.startDraft();
  const result = session.change(label, offered.edits);
  if (!result.ok) throw new Refusal(result.problems[0]?.message);
  return label;
}
