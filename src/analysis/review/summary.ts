import { ACTION_KINDS, type ActionKind } from '../../model/action-names';
import { described } from '../../model/names';
import { pageOf, type Page } from '../../model/page';
import { someOf } from '../../model/wording';
import type { Work } from '../../model/work';
import { codeChanges, type CodeChange } from '../code-changes';
import { oneSidedBodies } from '../diff/body-changes';
import type { DiffLine } from '../diff/diff';
import { everyoneInLines } from '../people/headcount';
import { lossesText, type UsedLine } from '../usage/losses';
import type { ChangedWrite } from './changed-write';
import type { ReviewedChange } from './changes';
import type { Breakage, Review } from './review';

export interface ReviewCause {
  readonly text: string;
  readonly at?: string;
}

/** `causes` is absent where none was looked for, and empty where none was found. */
export type Caused<Effect> = Effect & { readonly causes?: readonly ReviewCause[] };

/** How many principals move in one kind of action. */
export type KindCounts = Record<'gain' | 'lose' | 'mayGain' | 'mayLose', number> & {
  readonly kind: ActionKind;
};

export type ReviewLine = DiffLine & Partial<UsedLine>;

export interface ReviewSummary {
  readonly differs: boolean;
  /** False where only `writes` differ. */
  readonly mayAccessDiffer: boolean;
  readonly isNarrowed: boolean;
  /** Whether SQL that only one side records was left out. */
  readonly hasUncompared: boolean;
  /** With no breakages, one thing that is not known well enough to say that nothing breaks. */
  readonly uncleared?: string;
  readonly breakages: readonly Caused<Breakage>[];
  readonly lines: readonly Caused<ReviewLine>[];
  /** What the usage, if any was given, says of the whole change. */
  readonly use?: string;
  readonly isOnlyUsed?: boolean;
  /** The gravest first. */
  readonly kinds: readonly KindCounts[];
  readonly otherChanges: readonly string[];
  /** What neither version can show, unless the breakages tell it. */
  readonly unseen: readonly string[];
  readonly writes: readonly ChangedWrite[];
  /** Those that it mends, and those that fail either way. */
  readonly guardrails: readonly string[];
  readonly notes: readonly string[];
  readonly code: readonly CodeChange[];
  readonly changes: Page<ReviewCause>;
}

const [MOST_EXPLAINED, MOST_CHANGES] = [300, 1000];

function kindCounts(lines: readonly DiffLine[]): KindCounts[] {
  return ACTION_KINDS.toReversed().flatMap((kind) => {
    const own = lines.filter(({ kinds }) => kinds.includes(kind));
    const count = (widens: boolean, isSure: boolean): number =>
      everyoneInLines(own.filter((line) => line.widens === widens && (line.kind !== 'uncertain') === isSure))
        .size;
    const [gain, lose, mayGain, mayLose] = [
      count(true, true),
      count(false, true),
      count(true, false),
      count(false, false),
    ];
    return own.length > 0 ? { kind, gain, lose, mayGain, mayLose } : [];
  });
}

const causeOf = ({ text, at }: ReviewedChange): ReviewCause => ({ text: text(), at });

/** A review as plain data. `explains` adds what was changed, and the causes of the first breakages and lines. */
export function* summaryOf(
  review: Review,
  breakages: readonly Breakage[],
  explains: boolean,
): Work<ReviewSummary> {
  function* caused<Effect extends Breakage | DiffLine>(effects: readonly Effect[]): Work<Caused<Effect>[]> {
    const found: Caused<Effect>[] = [];
    for (const [at, effect] of effects.entries())
      found.push(
        explains && at < MOST_EXPLAINED
          ? { ...effect, causes: (yield* review.causesOf(effect)).map(causeOf) }
          : effect,
      );
    return found;
  }
  const { differs, isNarrowed, difference, proposed, used } = review;
  const { lines } = used ?? difference;
  const isTold = breakages.some(({ kind }) => kind === 'unfollowed');
  const { scenario } = proposed.after;
  const uncleared = breakages.length === 0 ? yield* review.uncleared() : undefined;
  const uncompared = someOf(oneSidedBodies(proposed.before.scenario, scenario), (each) =>
    described(scenario, each),
  );
  return {
    differs,
    mayAccessDiffer: review.mayAccessDiffer,
    isNarrowed,
    hasUncompared: uncompared !== '',
    uncleared: uncleared && described(scenario, uncleared),
    breakages: yield* caused(breakages),
    lines: yield* caused(lines),
    use: used && lossesText(used),
    isOnlyUsed: used?.isOnlyUsed,
    kinds: kindCounts(lines),
    otherChanges: difference.otherChanges.flatMap(({ text, isUnfollowed }) =>
      isTold && isUnfollowed ? [] : text,
    ),
    unseen: isTold ? [] : proposed.unseen,
    writes: proposed.writes ?? [],
    guardrails: yield* review.otherGuardrails(),
    notes: [
      ...(yield* review.notes()).map(({ text }) => text),
      ...(uncompared ? [`Only one side records the SQL of ${uncompared}, so that is not compared.`] : []),
    ],
    code: isNarrowed ? [] : codeChanges(proposed.before.scenario, proposed.after.scenario),
    changes: pageOf(explains && !isNarrowed ? review.changes() : [], MOST_CHANGES, causeOf),
  };
}
