import { Engine } from '../../engine/engine';
import { bothBits } from '../../engine/evaluate/crowd';
import { replay, type Edit } from '../../model/edits';
import { pageOf, type Page } from '../../model/page';
import type { Work } from '../../model/work';
import { answerCount } from '../diff/cells';
import { DiffInquiry } from '../diff/inquiry';
import { byGravity, linesOf, type DiffLine } from '../diff/lines';
import { recipientLines } from '../diff/recipients';
import { Seeds } from '../diff/seeds';
import type { Patch } from '../diff/shifts';
import { everyoneInLines, type Headcount } from '../people/headcount';
import { AnswerCount } from './answer-count';

/** What a change really takes, from everyone. */
export interface Loss {
  /** Single answers that turn to deny, or may. */
  readonly answers: number;
  /** Single answers that turn the other way, as for a new owner. */
  readonly gains: number;
  readonly principals: Headcount;
  /** It shuts someone out of a workspace or a role, and not only out of objects. */
  readonly sweeping: boolean;
  /** Who loses what. */
  readonly lines: readonly DiffLine[];
}

/** At each pause, `lost` holds the answers that are lost so far. */
export function* lossBetween(before: Engine, after: Engine, lost = new AnswerCount(false)): Work<Loss> {
  const seeds = yield* Seeds.between(before, after);
  const inquiry = new DiffInquiry(before, after, seeds, {});
  const gained = new AnswerCount(true);
  const patches: Patch[] = [];
  let counted = 0;
  for (const progress of inquiry.compare(
    patches,
    inquiry.people,
    bothBits(inquiry.people, seeds.principals),
    {},
  )) {
    for (; counted < patches.length; counted++) lost.add(patches[counted] as Patch);
    yield progress;
  }
  for (const patch of patches) gained.add(patch);
  const shared = yield* recipientLines(inquiry);
  lost.total += answerCount(shared.filter(({ widens }) => !widens));
  yield;
  const lines = [...(yield* linesOf(inquiry, patches)), ...shared]
    .filter(({ widens }) => !widens)
    .sort(byGravity);
  return {
    answers: lost.total,
    gains: gained.total + answerCount(shared.filter(({ widens }) => widens)),
    principals: everyoneInLines(lines),
    sweeping: lines.some(({ types }) => types.includes('workspace') || types.includes('metastore')),
    lines,
  };
}

const MOST_LOSSES_SHOWN = 4;

export const firstLosses = ({ lines }: Loss): Page<string> =>
  pageOf(lines, MOST_LOSSES_SHOWN, ({ summary }) => summary);

/** More of one right can cost another: a new owner displaces the old, and a group brings its policies. */
export function* lossesBy(engine: Engine, edits: readonly Edit[]): Work<Page<string>> {
  return firstLosses(yield* lossBetween(engine, new Engine(replay(engine.scenario, edits))));
}
