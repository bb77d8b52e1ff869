import { Engine } from '../../engine/engine';
import type { Evidence } from '../../engine/explain/read-evidence';
import { commit } from '../../model/commit';
import { editedId } from '../../model/edits';
import { isPrincipalId, type Entity, type Id, type Question, type Ref } from '../../model/entity';
import { principalName } from '../../model/names';
import { unlessRefused } from '../../model/refusal';
import type { Scenario } from '../../model/scenario';
import { selected } from '../../model/selectors';
import { isGroup, TYPES } from '../../model/types';
import type { Work } from '../../model/work';
import { bySetting } from '../../rules/remedies';
import { NO, YES } from '../../rules/requirement';
import { remediesAt } from '../fixes/options';
import { applying, costOf, joined, planKey, planner, planOf, type Candidate } from '../search/plans';
import { spoilersAt } from '../take-away/find-cuts';
import type { Audience } from './audience';
import { beyond, type VersionBreaches } from './beyond';
import type { Breach } from './breaches';
import type { Cause } from './causes';
import { everyoneAmong } from '../people/everyone-among';
import { judgeGuardrails, type Judgement } from './judge';
import { Witnesses } from './witnesses';

interface MendTrial {
  readonly plan: Candidate;
  readonly scenario: Scenario;
  readonly judgement: Judgement;
  /** What is left of the cause. */
  readonly left: readonly Breach[];
  readonly size: number;
}

/** Each trial judges a version of the estate. */
const MOST_TRIALS = 100;
const MOST_STARTS = 10;
const MOST_CARRIED_ON = 3;
const MOST_TURNS = 8;
const MOST_AT_EACH_TURN = 4;
const MOST_WEIGHED = 6;

const all = (found: Iterable<Breach | undefined>): Breach[] =>
  [...found].filter((each) => each !== undefined);
const sideOf = ({ scope: { standIns } }: Judgement, breaches: readonly Breach[]): VersionBreaches => ({
  breaches,
  standIns,
});
export const sizeOf = (breaches: readonly Breach[]): number =>
  breaches.reduce(
    (sum, { people, objects }) =>
      sum + objects.length * people.cohorts().reduce((count, ids) => count + ids.length, 0),
    0,
  );

/** No requirement fails for it, but a dashboard or query that stops lending rights hands on nothing more. */
function unlending(evidence: Evidence): Candidate[] {
  const { id, type, sharing } = evidence.subject;
  const moves = [
    ...(TYPES[type].fields.includes('embedCredentials')
      ? [bySetting('setting', id, 'embedCredentials', false)]
      : []),
    ...(sharing === 'owner' ? [bySetting('setting', id, 'sharing', undefined)] : []),
  ];
  return moves.flatMap((move) => planOf(evidence, move, () => 1));
}

/** Searches for the edits that end one cause, by trying them. */
export class Mender {
  private readonly trials = new Map<string, MendTrial | undefined>();
  private readonly cause: VersionBreaches;
  private readonly groups: readonly Entity[];

  constructor(
    private readonly base: Scenario,
    private readonly start: Judgement,
    cause: Cause,
    private readonly today?: string,
  ) {
    this.cause = sideOf(start, cause.breaches);
    this.groups = (start.guardrail.who ?? []).flatMap((text) => selected(base, text, 'who')).filter(isGroup);
  }

  *plans(): Work<MendTrial[]> {
    const { base, start, cause } = this;
    const first = {
      plan: [],
      scenario: base,
      judgement: start,
      left: cause.breaches,
      size: sizeOf(cause.breaches),
    };
    const tried = yield* this.steps(first, MOST_STARTS);
    const done = tried.filter(({ size }) => size === 0);
    for (const begun of tried.filter(({ size }) => size > 0).slice(0, MOST_CARRIED_ON)) {
      const trial = yield* this.carriedOn(begun);
      if (trial) done.push(trial);
    }
    if (done.length === 0) return tried[0] ? [yield* this.pared(tried[0])] : [];
    const least = new Map<string, MendTrial>();
    for (const trial of done.sort((a, b) => costOf(a.plan) - costOf(b.plan)).slice(0, MOST_WEIGHED)) {
      const pared = yield* this.pared(trial);
      least.set(planKey(pared.plan), pared);
    }
    return [...least.values()];
  }

  /** The part of the cause that is still a breach, or with `isCertain` still a certain one. */
  remaining(judgement: Judgement, isCertain: boolean): Breach[] {
    const now = sideOf(
      judgement,
      judgement.breaches.filter((each) => each.isCertain || !isCertain),
    );
    return all(beyond(this.cause, sideOf(this.start, all(beyond(this.cause, now)))));
  }

  /** Nothing where it does not get to the end, or would not even at twice its pace. */
  private *carriedOn(begun: MendTrial): Work<MendTrial | undefined> {
    let trial = begun;
    for (let left = MOST_TURNS - 1; left >= 0; left--) {
      const [next] = yield* this.steps(trial, MOST_AT_EACH_TURN);
      if (!next || next.size === 0) return next;
      if (next.size > 2 * left * (trial.size - next.size)) return undefined;
      trial = next;
    }
    return undefined;
  }

  /** The ways to go on from a trial that leave less, those that leave least first. */
  private *steps(from: MendTrial, most: number): Work<MendTrial[]> {
    const found: MendTrial[] = [];
    for (const more of (yield* this.candidates(from)).slice(0, most)) {
      if (this.trials.size >= MOST_TRIALS) break;
      const trial = yield* this.tried(joined(from.plan, more), from);
      if (trial && trial.size < from.size) found.push(trial);
      // A first change has its rivals shown beside it, and a later one need only finish.
      if (trial?.size === 0 && from.plan.length > 0) break;
    }
    return found.sort((a, b) => a.size - b.size || costOf(a.plan) - costOf(b.plan));
  }

  /** What would mend one breach that is left, from each of the questions behind it in turn. */
  private *candidates({ judgement, left: [breach] }: MendTrial): Work<Candidate[]> {
    const { people, objects, target } = breach as Breach;
    const [who, object] = [people.first, this.inVersion(judgement, objects[0] as Ref)];
    const own = judgement.breaches.find(
      (each) =>
        each.isCertain &&
        each.target.doing === target.doing &&
        each.people.has(who) &&
        each.objects.includes(object),
    );
    const other = judgement.alongside.find((each) => each.isCertain && each.people.has(who));
    const lists = [
      ...(own ? yield* this.plansFor(judgement, own, who, object) : []),
      ...(other ? yield* this.plansFor(judgement, other, who, other.objects[0] as Ref) : []),
    ];
    const isReal = (plan: Candidate): boolean =>
      plan.length > 0 &&
      plan.every(({ edits }) => edits.every((edit) => edit.op === 'add' || this.base.find(editedId(edit))));
    const inTurn = lists.flatMap((list) => list.filter(isReal).map((plan, turn) => ({ plan, turn })));
    return [
      ...new Map(inTurn.sort((a, b) => a.turn - b.turn).map(({ plan }) => [planKey(plan), plan])).values(),
    ];
  }

  private *plansFor(
    judgement: Judgement,
    breach: Breach,
    who: Id,
    object: Ref,
  ): Work<(readonly Candidate[])[]> {
    const witnesses = new Witnesses(judgement);
    const ascent = breach.byEscalation && (yield* witnesses.ascent(breach, who, object));
    const engine = ascent ? ascent.firstStep.engine : judgement.engine;
    const question: Question | undefined = ascent
      ? ascent.firstStep.question
      : witnesses.best(breach, who, object)?.question;
    if (!question) return [];
    const evidence = engine.evidence(question);
    if (!breach.target.isRequired)
      return [
        unlending(evidence),
        planner({ raise: false, truth: NO }, (at) => spoilersAt(at, question))(evidence),
      ];
    const own = isPrincipalId(who)
      ? this.groups.filter(({ id }) => engine.membership.isIn(who, id) === YES)
      : [];
    return (own.length > 0 ? own : [undefined]).map((group) =>
      planner({ raise: true, truth: YES }, (at) => remediesAt(at, group))(evidence),
    );
  }

  /** A made-up table may have another id in another version. */
  private inVersion({ scope }: Judgement, object: Ref): Ref {
    const home = typeof object === 'number' ? this.cause.standIns.get(object) : undefined;
    return [...scope.standIns].findLast(([, each]) => each === home)?.[0] ?? object;
  }

  private *tried(plan: Candidate, near: MendTrial): Work<MendTrial | undefined> {
    const key = planKey(plan);
    if (!this.trials.has(key)) this.trials.set(key, yield* this.judged(plan, near));
    return this.trials.get(key);
  }

  /** Only what differs from a trial that is one change away is asked again. */
  private *judged(plan: Candidate, near: MendTrial): Work<MendTrial | undefined> {
    const { base, start, today } = this;
    const committed = unlessRefused(() => commit(base, applying(base, plan)?.edits ?? []));
    if (!committed?.ok) return undefined;
    const { scenario } = committed;
    const guardrails = [start.guardrail];
    const [judgement] = (yield* judgeGuardrails(new Engine(scenario), {
      guardrails,
      since: near.scenario,
      today,
    })) as [Judgement];
    const certain = (each: Judgement): VersionBreaches =>
      sideOf(
        each,
        each.breaches.filter(({ isCertain, waiver }) => isCertain && !waiver),
      );
    if (
      !judgement.audience ||
      judgement.slips.length > start.slips.length ||
      all(beyond(certain(judgement), certain(start))).length > 0 ||
      (yield* this.isEvaded(scenario, judgement.audience))
    )
      return undefined;
    const left = this.remaining(judgement, true);
    return { plan, scenario, judgement, left, size: sizeOf(left) };
  }

  /** Whether someone who broke it would still do so, and is only no longer among those whom it is about. */
  private *isEvaded(scenario: Scenario, audience: Audience): Work<boolean> {
    const { start, today } = this;
    if (audience === start.audience) return false;
    const inBreach = everyoneAmong(start.breaches.flatMap((each) => (each.isCertain ? [each.people] : [])));
    const who = [...inBreach]
      .filter((id) => audience.truthOf(id) !== YES)
      .map((id) => principalName(scenario, scenario.get(id)));
    if (who.length === 0) return false;
    const guardrails = [{ ...start.guardrail, who, exceptWho: undefined }];
    const [theirs] = yield* judgeGuardrails(new Engine(scenario), { guardrails, today });
    return theirs?.status === 'broken';
  }

  /** Without the changes that later ones have made needless. */
  private *pared(whole: MendTrial): Work<MendTrial> {
    let trial = whole;
    for (let at = 0; at < trial.plan.length && trial.plan.length > 1;) {
      const fewer = yield* this.tried(trial.plan.toSpliced(at, 1), trial);
      if (fewer && fewer.size <= whole.size) [trial, at] = [fewer, 0];
      else at++;
    }
    return trial;
  }
}
