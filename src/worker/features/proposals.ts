import { describeEdits } from '../../analysis/edits/sentences';
import { lossesBy } from '../../analysis/take-away/loss';
import { fixIn } from '../../formats/reports/fix';
import { changeScripts, type ChangeScript } from '../../formats/scripts/scripts';
import { requestMarkdown } from '../../formats/share/markdown';
import { replay } from '../../model/edits';
import type { Page } from '../../model/page';
import type { QuestionText } from '../../model/question';
import { Refusal } from '../../model/refusal';
import { formatCount } from '../../model/wording';
import type { Work } from '../../model/work';
import type { Offer } from '../offers';
import { orThrow, type Session } from '../session';
import { shownName } from '../shown-name';

type Offered = Pick<Offer, 'title' | 'label' | 'edits' | 'revision'>;

const isStale = (session: Session, { revision }: Offered): boolean => revision !== session.revision;

const STALE = 'The scenario has changed since this was worked out. Look at it again.';

export function scripts(session: Session, offered: Offered): ChangeScript[] | undefined {
  return isStale(session, offered)
    ? undefined
    : changeScripts(session.scenario, replay(session.scenario, offered.edits));
}

/** Who loses what by a proposal that is not meant to take anything. Only the cards that are shown ask. */
export function* losses(session: Session, offered: Offered): Work<Page<string> | undefined> {
  return isStale(session, offered) ? undefined : yield* lossesBy(session.engine, offered.edits);
}

/** A message for those who can apply a fix. */
export function request(session: Session, proposal: Offer, questions: readonly QuestionText[]): string {
  if (isStale(session, proposal)) throw new Refusal(STALE);
  const { engine, scenario } = session;
  const { notes, ...fix } = fixIn(scenario, proposal);
  return requestMarkdown(
    {
      ...fix,
      decisions: questions
        .map((question) => engine.explain(engine.resolve(question)))
        .filter(({ result }) => result !== 'allow'),
      notes: [...notes, ...[scenario.account.comment ?? []].flat()],
    },
    shownName(session),
  );
}

/** Makes the edits as one undo step, and returns what that step is called. */
export function apply(session: Session, offered: Offered, inDraft: boolean): string {
  if (isStale(session, offered)) throw new Refusal(STALE);
  const [first = offered.title, ...rest] = describeEdits(session.scenario, offered.edits);
  const label = offered.label ?? (rest.length > 0 ? `${first}, and ${formatCount(rest.length)} more` : first);
  if (inDraft) session.startDraft();
  const result = session.change(label, offered.edits);
  orThrow(result);
  return label;
}
