import type { Engine } from '../../engine/engine';
import { ACCOUNT_USERS, type Entity, type Question } from '../../model/entity';
import { entityEdits } from '../../model/facts';
import { inNamesOf } from '../../model/naming/guardrails';
import { firstOf } from '../../model/page';
import type { Work } from '../../model/work';
import { TagSelection } from '../access/tags';
import { newlyBroken, type Broken } from '../breaks/newly-broken';
import { firstUncleared, firstUndecided } from '../breaks/uncleared';
import { sideEffects, type CallOut } from '../call-outs';
import { diffInSlices, isEmptyDiff, type Diff, type DiffFilter, type DiffLine } from '../diff/diff';
import { Seeds } from '../diff/seeds';
import { onOthersRights } from '../health';
import { isHarmful, toldChanges, type ToldChange } from '../guardrails/changes';
import { judgeGuardrails } from '../guardrails/judge';
import { summaryOf } from '../guardrails/wording';
import { diffByUse, lossText, usedLosses, type UsedDiff } from '../usage/losses';
import type { Usage } from '../usage/usage';
import { Blame, type Symptom } from './blame';
import type { ChangedWrite } from './changed-write';
import { changesBetween, isWritten, type ReviewedChange } from './changes';

/** A reason to stop a change. */
export interface Breakage extends Pick<Broken, 'text' | 'question' | 'isUncertain'> {
  readonly kind: Broken['kind'] | 'guardrail' | 'used' | 'unfollowed';
  /** Those by which a guardrail selects. */
  readonly tags?: readonly string[];
  /** It is one of `Proposed.unseen`. */
  readonly isUnseen?: boolean;
}

/** Two versions of one scenario (see `align`), and what is asked of them. */
export interface Proposed {
  readonly before: Engine;
  readonly after: Engine;
  readonly filter: DiffFilter;
  /** What differs, or may, and neither version can show. */
  readonly unseen: readonly string[];
  readonly writes?: readonly ChangedWrite[];
  readonly usage?: Usage;
  /** Only lost access that the usage shows in use counts as a difference. */
  readonly isOnlyUsed?: boolean;
}

/** All that a reviewer wants to know of a change. The filter narrows its lines, and never what breaks. */
export class Review {
  private whole?: Diff;
  private changed?: ReviewedChange[];
  private blame?: Blame;
  private told?: ToldChange[];

  private constructor(
    readonly proposed: Proposed,
    readonly difference: Diff,
    readonly used?: UsedDiff,
  ) {}

  static *of(proposed: Proposed): Work<Review> {
    const { before, after, filter, usage, isOnlyUsed } = proposed;
    const difference = yield* diffInSlices(before, after, filter);
    const losses = usage && (yield* usedLosses(before, after, usage));
    const isNarrowed = Object.keys(filter).length > 0;
    return new Review(
      proposed,
      difference,
      losses && (yield* diffByUse(difference.lines, losses, { isNarrowed, isOnlyUsed })),
    );
  }

  get isNarrowed(): boolean {
    return Object.keys(this.proposed.filter).length > 0;
  }

  get differs(): boolean {
    return this.mayAccessDiffer || !!this.proposed.writes?.length;
  }

  get mayAccessDiffer(): boolean {
    const { difference, used, proposed } = this;
    return (
      !!used?.shown.length ||
      (!!used?.doubts.length && !this.isNarrowed) ||
      (!used?.isOnlyUsed && !isEmptyDiff(difference)) ||
      proposed.unseen.length > 0
    );
  }

  /** A new tag, or a new guardrail, can break one where no answer differs. */
  fails(breakages: readonly Breakage[], onlyBreakage: boolean): boolean {
    return onlyBreakage
      ? breakages.length > 0
      : this.differs || breakages.some(({ kind }) => kind === 'guardrail');
  }

  /** What keeps the absence of breakages from being an all-clear: an object, a place that is not listed in full, a check or a guardrail. */
  *uncleared(): Work<Entity | undefined> {
    const { before, after } = this.proposed;
    const { lines, otherChanges } = yield* this.unfiltered();
    const { clouded } = yield* Seeds.between(before, after);
    const mayLose = otherChanges.length + clouded.size > 0 || lines.some(({ widens }) => !widens);
    if (!mayLose && lines.length === 0) return undefined;
    const working = mayLose ? yield* firstUncleared(before, after) : undefined;
    return working ?? (yield* firstUndecided(before, after));
  }

  *breakages(): Work<Breakage[]> {
    const { before, after, unseen } = this.proposed;
    const whole = yield* this.unfiltered();
    const unfollowed = [
      ...whole.otherChanges.flatMap(({ text, isUnfollowed }) => (isUnfollowed ? { text } : [])),
      ...unseen.map((text) => ({ text, isUnseen: true })),
    ];
    return [
      ...(yield* this.brokenGuardrails()),
      ...(yield* newlyBroken(before, after, whole)),
      ...(this.used?.losses ?? []).map((loss): Breakage => ({
        kind: 'used',
        text: `${lossText(before.scenario, loss)}.`,
        question: loss.question,
        isUncertain: !loss.isCertain,
      })),
      ...(this.used?.doubts ?? []).map(({ text }): Breakage => ({ kind: 'used', text, isUncertain: true })),
      ...unfollowed.map((each): Breakage => ({ ...each, kind: 'unfollowed', isUncertain: true })),
    ];
  }

  *brokenGuardrails(): Work<Breakage[]> {
    return (yield* this.guardrailChanges())
      .filter(isHarmful)
      .map(({ guardrail, text, question, isCertain }) => ({
        kind: 'guardrail',
        text,
        question,
        isUncertain: !isCertain,
        tags: guardrail.tag,
      }));
  }

  /** The guardrails that it mends, deletes or rewrites, and those that fail with it as without it, so that silence never hides one. */
  *otherGuardrails(): Work<string[]> {
    const changes = yield* this.guardrailChanges();
    const changed = new Set(changes.map(({ guardrail }) => guardrail.id));
    const failing = (yield* judgeGuardrails(this.proposed.after)).filter(
      ({ guardrail, status }) => status !== 'holds' && !changed.has(guardrail.id),
    );
    return [
      ...changes.filter((change) => !isHarmful(change)).map(({ text }) => text),
      ...this.rewrittenGuardrails(),
      ...failing.map(
        (each) => `Guardrail “${each.guardrail.name}” fails with or without this change. ${summaryOf(each)}`,
      ),
    ];
  }

  /** Grants that wake, and revokes that change nothing. */
  *notes(): Work<readonly CallOut[]> {
    const { before, after } = this.proposed;
    return this.isNarrowed ? [] : (yield* sideEffects(before, after, this.difference)).items;
  }

  /** What was done, whether or not it bears on access. */
  changes(): ReviewedChange[] {
    return this.everyChange().filter((change) => isWritten(this.proposed.before.scenario, change));
  }

  /** The changes behind a sample of a line's answers, or behind a breakage. It may find none. */
  *causesOf(effect: DiffLine | Breakage): Work<ReviewedChange[]> {
    const { before, after, filter } = this.proposed;
    this.blame ??= new Blame(before, after, this.everyChange());
    const symptoms = 'cells' in effect ? symptomsOf(effect, filter) : breakageSymptoms(effect);
    const causes = yield* this.blame.causesOf(symptoms);
    const written = causes.filter((change) => isWritten(before.scenario, change));
    return written.length > 0 ? written : causes;
  }

  private rewrittenGuardrails(): string[] {
    const [earlier, later] = [this.proposed.before.scenario, this.proposed.after.scenario];
    return earlier.ofType('guardrail').flatMap((was) => {
      const is = later.find(was.id);
      const isKept = is && entityEdits({ ...inNamesOf(earlier, later, was), name: is.name }, is).length === 0;
      return isKept ? [] : `Guardrail “${was.name}” is ${is ? 'rewritten' : 'deleted'}.`;
    });
  }

  private *guardrailChanges(): Work<ToldChange[]> {
    const { before, after } = this.proposed;
    return (this.told ??= yield* toldChanges(before, after));
  }

  private everyChange(): ReviewedChange[] {
    return (this.changed ??= changesBetween(this.proposed.before.scenario, this.proposed.after.scenario));
  }

  private *unfiltered(): Work<Diff> {
    const { before, after } = this.proposed;
    return this.isNarrowed ? (this.whole ??= yield* diffInSlices(before, after)) : this.difference;
  }
}

const [MOST_CELLS, MOST_OF_A_CELL] = [200, 5];

const asked = (question: Question): Symptom => ({ question, answer: (engine) => engine.verdict(question) });

/** Evenly spaced, since neighbours mostly have one cause. */
const spread = <T>(all: readonly T[]): T[] =>
  all.filter((_, at) => at % Math.ceil(all.length / MOST_OF_A_CELL) === 0);

function* symptomsOf(line: DiffLine, { via, with: args }: DiffFilter): Generator<Symptom, void> {
  const seen = new Set<string>();
  for (const { principals, objects, action, workspace } of firstOf(line.cells(), MOST_CELLS)) {
    const key = `${principals[0]} ${principals.length} ${objects[0]} ${action}`;
    if (seen.has(key) || seen.size >= MOST_CELLS / 10) continue;
    seen.add(key);
    for (const who of spread(principals))
      for (const object of spread(objects)) yield asked({ who, action, object, workspace, via, with: args });
  }
}

function breakageSymptoms({ kind, question, tags }: Breakage): Symptom[] {
  if (!question) return [];
  const { object } = question;
  if (tags && typeof object === 'number') {
    const isTagged = ({ scenario }: Engine): boolean =>
      new TagSelection(scenario, tags).how(scenario.get(object)) !== undefined;
    return [{ question, answer: (engine) => isTagged(engine) && engine.verdict(question) }];
  }
  const isForAll = kind === 'broken' && question.who === ACCOUNT_USERS;
  return [isForAll ? { question, answer: onOthersRights(question).truth } : asked(question)];
}
