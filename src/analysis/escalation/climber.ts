import type { Engine } from '../../engine/engine';
import { truthFor, type Crowd } from '../../engine/evaluate/crowd';
import type { Evidence } from '../../engine/explain/read-evidence';
import { setEdit, type Edit } from '../../model/edits';
import { isUnknown, type Entity, type Id } from '../../model/entity';
import { cached, groupBy } from '../../model/maps';
import { grantableOn, OUTSIDE_ALL_PRIVILEGES } from '../../model/privileges';
import { permitFor } from '../../rules/edits/edit-rules';
import type { Ask } from '../../rules/edits/permit';
import { MAYBE, NO, RESULTS, YES, type Truth } from '../../rules/requirement';
import { hasUnknownCode } from '../../rules/workspace/unknown-code';
import { crowdPassing, evidenceFor, workspaceOf } from '../edits/appliers';
import { joinsFor } from '../fixes/joins';
import { remediesAt } from '../fixes/options';
import { runAsOf } from '../health';
import {
  cheapest,
  costOf,
  joined,
  obstacles,
  oneOfEach,
  planner,
  type Candidate,
  type Search,
} from '../search/plans';
import { identityLentBy, isHost, lendsFor } from './hosts';
import { applyAsEditorWould, codeOf, startingEvidence, type Borrowing, type Rung } from './steps';

/** After these steps, `by` passes a question. */
export interface ClimbedWay {
  readonly by: Id;
  readonly steps: Candidate;
}

const MOST_QUESTIONS = 1500;
const MOST_JOINS = 6;
const MOST_IDENTITIES = 6;
const MOST_CODE_FOR_EACH = 5;
const MOST_WAYS = 4;

const best = (ways: readonly ClimbedWay[]): ClimbedWay[] =>
  ways.toSorted((a, b) => costOf(a.steps) - costOf(b.steps)).slice(0, MOST_WAYS);

/** Works backwards from a question: what would open it, what would allow that change, and so on. */
export class Climber {
  /** Whether a bound kept some candidates from being tried. */
  cutShort = false;
  /** Whether a question on the way has no certain answer for the asker. */
  metUnknown = false;
  private readonly known = new Map<string, readonly ClimbedWay[]>();
  private readonly plans = new Map<string, readonly Candidate[]>();
  private readonly inReach = new Map<Id, readonly Id[]>();
  private readonly samples = new Map<Crowd, readonly Id[]>();
  private readonly numbers = new Map<object, number>();
  private readonly entries = new Map<Id, Truth>();
  private readonly editable = new Map<Id, boolean>();
  /** By workspace: code that runs as an unknown identity, and identities, known or not, that run unknown code. */
  private readonly doubts = new Map<Id, { code: Id[]; identities: (Id | undefined)[] }>();
  private readonly borrowings = new Map<Id, Map<Id, Borrowing[]>>();
  private readonly startings = new Map<Borrowing, Evidence>();

  constructor(
    private readonly engine: Engine,
    private readonly who: Id,
    private readonly newJobs: ReadonlyMap<Id, Id>,
    /** Who passes each question, which is the same for every asker. */
    private readonly crowds: Map<string, Crowd>,
    /** The least answer that counts as a pass. With MAYBE, every fact that is not known favours the asker. */
    private readonly least: Truth,
  ) {}

  /** `depth` is how many steps may each depend on the next. */
  *waysTo(ask: Ask, depth: number): Search<readonly ClimbedWay[]> {
    const { who } = this;
    const crowd = this.crowdOf(ask);
    if (truthFor(crowd, who) >= this.least) return [{ by: who, steps: [] }];
    this.metUnknown ||= truthFor(crowd, who) === MAYBE;
    const key = `${depth} ${JSON.stringify(ask)}`;
    const known = this.known.get(key);
    if (known || depth === 0) return known ?? [];
    if (this.known.size >= MOST_QUESTIONS) return ((this.cutShort = true), []);
    yield;
    const ways = (yield* this.openings(ask, who, depth)).map((steps) => ({ by: who, steps }));
    const workspace = workspaceOf(this.engine, ask)?.id;
    for (const by of workspace === undefined ? [] : yield* this.identitiesFor(crowd, workspace)) {
      const plans = yield* this.once(`borrow ${depth} ${by} ${workspace}`, () =>
        this.borrow(by, workspace as Id, depth),
      );
      const borrowed = plans.find((plan) =>
        plan.every(
          ({ borrows }: Rung) => borrows?.identity !== by || lendsFor(this.engine.scenario, borrows.job, ask),
        ),
      );
      if (!borrowed) continue;
      const rests = truthFor(crowd, by) >= this.least ? [[]] : yield* this.openings(ask, by, depth);
      for (const rest of rests) ways.push({ by, steps: joined(borrowed, rest) });
    }
    if (workspace !== undefined) yield* this.weighDoubts(crowd, workspace, depth);
    return cached(this.known, key, () => best(ways));
  }

  /** Whether the asker may come to act as anyone else. */
  *mayBorrow(depth: number): Search<boolean> {
    for (const workspace of this.newJobs.keys()) {
      for (const identity of yield* this.identitiesFor(YES, workspace))
        if ((yield* this.borrow(identity, workspace, depth)).length > 0) return true;
      yield* this.weighDoubts(YES, workspace, depth);
    }
    return this.cutShort || this.metUnknown;
  }

  /** A job that is not known in full gives no chain, but may hide one. */
  private *weighDoubts(crowd: Crowd, workspace: Id, depth: number): Search<void> {
    const { code = [], identities = [] } = this.doubts.get(workspace) ?? {};
    if (this.metUnknown || code.length + identities.length === 0) return;
    if (!(yield* this.mayEnter(workspace, depth - 1))) return;
    this.metUnknown ||= identities.some((who) => who === undefined || truthFor(crowd, who) !== NO);
    for (const object of code)
      if (!this.metUnknown && (yield* this.waysTo({ action: 'edit', object }, depth - 1)).length > 0)
        this.metUnknown = true;
  }

  private crowdOf(ask: Ask): Crowd {
    return cached(this.crowds, JSON.stringify(ask), () => crowdPassing(this.engine, [ask]));
  }

  /** Many questions lead to the same step. */
  private *once(key: string, search: () => Search<readonly Candidate[]>): Search<readonly Candidate[]> {
    const plans = this.plans.get(key) ?? (yield* search());
    this.plans.set(key, plans);
    return plans;
  }

  private firstOf<Item>(items: readonly Item[], most: number): Item[] {
    this.cutShort ||= items.length > most;
    return items.slice(0, most);
  }

  private entering(workspace: Id): Truth {
    return cached(this.entries, workspace, () =>
      truthFor(this.crowdOf({ action: 'enter', object: workspace }), this.who),
    );
  }

  /** A securable can be changed from many workspaces. Those that stay shut need no closer look. */
  private *mayEnter(workspace: Id | undefined, depth: number): Search<boolean> {
    if (workspace === undefined) return true;
    if (this.entering(workspace) >= this.least) return true;
    this.metUnknown ||= this.entering(workspace) === MAYBE;
    if (depth === 0) return false;
    const ask: Ask = { action: 'enter', object: workspace };
    return (
      (yield* this.once(`enter ${depth} ${workspace}`, () => this.openings(ask, this.who, depth))).length > 0
    );
  }

  /** The edit as a step, after whatever it takes to be allowed to make it. */
  private *making(edit: Edit, depth: number, breadth: number, borrows?: Borrowing): Search<Candidate[]> {
    const ways: ClimbedWay[] = [];
    for (const ask of permitFor(this.engine.scenario, edit).asks)
      if (yield* this.mayEnter(ask.workspace, depth - 1)) ways.push(...(yield* this.waysTo(ask, depth - 1)));
    return best(ways)
      .slice(0, 1)
      .map(({ by, steps }) => {
        const step: Rung = {
          kind: 'setting',
          key: JSON.stringify([edit, borrows]),
          edits: [edit],
          actor: by,
          // Steps are counted. Breadth only settles ties.
          cost: 1 + breadth / 1000,
          apply: (editor) => applyAsEditorWould(editor, edit),
          borrows,
        };
        return joined(steps, [step]);
      });
  }

  /** One grant of ALL PRIVILEGES can stand in for several. */
  private widened(plan: Candidate): Candidate[] {
    return plan.flatMap((change) => {
      const [edit] = change.edits;
      if (edit.op !== 'give' || edit.key !== 'grants' || OUTSIDE_ALL_PRIVILEGES.includes(edit.right))
        return [];
      const { scenario } = this.engine;
      const right = 'ALL PRIVILEGES';
      if (!grantableOn(scenario, scenario.get(edit.id)).includes(right)) return [];
      return [[{ ...change, edits: [{ ...edit, right }], cost: change.cost + 10 }]];
    });
  }

  /** The ways past one obstacle that are within the asker's reach. */
  private *waysPast(obstacle: Evidence, depth: number): Search<readonly Candidate[]> {
    const remedies = remediesAt(obstacle);
    const feasible: Candidate[] = [];
    for (const plan of [
      ...remedies,
      ...remedies.flatMap((each) => this.widened(each)),
      ...joinsFor([obstacle], MOST_JOINS),
    ]) {
      const parts: (readonly Candidate[])[] = [];
      for (const edit of plan.flatMap(({ edits }) => edits))
        parts.push(
          yield* this.once(`${depth} ${costOf(plan)} ${JSON.stringify(edit)}`, () =>
            this.making(edit, depth, costOf(plan)),
          ),
        );
      feasible.push(...oneOfEach(parts));
    }
    return feasible;
  }

  /** Equal for obstacles with the same remedies. Hundreds of questions fail on the same few containers. */
  private keyOf(obstacle: Evidence): string {
    const { subject, stage, actor } = obstacle;
    const numberOf = (part: object): number => cached(this.numbers, part, () => this.numbers.size);
    return `${['leaf' in obstacle ? obstacle.leaf : obstacle, subject, stage].map(numberOf)} ${actor}`;
  }

  /** Changes within the asker's reach that make `actor` pass. */
  private openings(ask: Ask, actor: Id, depth: number): Search<readonly Candidate[]> {
    return this.mends(evidenceFor(this.engine, ask, actor), depth);
  }

  private *mends(evidence: Evidence, depth: number): Search<readonly Candidate[]> {
    const aim = { raise: true, truth: this.least };
    const options = new Map<Evidence, readonly Candidate[]>();
    for (const obstacle of obstacles(evidence, aim))
      options.set(
        obstacle,
        yield* this.once(`past ${depth} ${this.keyOf(obstacle)}`, () => this.waysPast(obstacle, depth)),
      );
    return planner(aim, (obstacle) => options.get(obstacle) ?? [])(evidence).slice(0, MOST_WAYS);
  }

  /** By identity, the code that runs as it in a workspace. Code that the asker can edit already comes first. */
  private *borrowingsIn(workspace: Id): Search<Map<Id, Borrowing[]>> {
    const known = this.borrowings.get(workspace);
    if (known) return known;
    const { engine } = this;
    const found: Borrowing[] = [];
    const doubts = cached(this.doubts, workspace, () => ({ code: [], identities: [] }));
    if (isUnknown(engine.scenario.get(workspace), 'objects')) doubts.identities.push(undefined);
    for (const job of engine.scenario.children(workspace)) {
      if (!isHost(job) && job.type !== 'job' && job.type !== 'pipeline') continue;
      const identity = isHost(job) ? identityLentBy(job) : runAsOf(engine, job);
      if (identity === this.who || job.id === this.newJobs.get(workspace)) continue;
      const code = (isHost(job) ? [job] : codeOf(engine.scenario, job)).map(({ id }) => id);
      if (identity === undefined) doubts.code.push(...code);
      else found.push(...code.map((id) => ({ identity, job: job.id, code: id, workspace })));
      if (hasUnknownCode(engine.scenario, job)) doubts.identities.push(identity);
      yield;
    }
    const editable = groupBy(found, (each) => this.editsAlready(each));
    const ordered = [...(editable.get(true) ?? []), ...(editable.get(false) ?? [])];
    return cached(this.borrowings, workspace, () => groupBy(ordered, ({ identity }) => identity));
  }

  private editsAlready({ code: object, workspace }: Borrowing): boolean {
    if (object === undefined || this.entering(workspace) < this.least) return false;
    return cached(
      this.editable,
      object,
      () => RESULTS.indexOf(this.engine.verdict({ who: this.who, action: 'edit', object })) >= this.least,
    );
  }

  /** Identities worth borrowing: those within reach already, and a few that pass the question. */
  private *identitiesFor(crowd: Crowd, workspace: Id): Search<Id[]> {
    const { scenario, membership } = this.engine;
    const passes = (id: Id): boolean => id !== this.who && truthFor(crowd, id) >= this.least;
    const byJob = yield* this.borrowingsIn(workspace);
    const usable = (principal: Entity): boolean =>
      (this.least === MAYBE && isUnknown(principal, 'usedBy')) ||
      !!principal.usedBy?.some((id) => membership.isIn(this.who, id) >= this.least);
    const inReach = cached(this.inReach, workspace, () => [
      ...[...byJob].flatMap(([identity, [first]]) => (first && this.editsAlready(first) ? identity : [])),
      ...scenario.ofType('servicePrincipal').flatMap((each) => (usable(each) ? each.id : [])),
    ]).toSorted((a, b) => Number(passes(b)) - Number(passes(a)));
    // Whoever may run a job as one user or service principal of their choice may run it as any.
    const anyOne = cached(this.samples, crowd, () =>
      (['user', 'servicePrincipal'] as const).flatMap((type) => scenario.idsOf(type).find(passes) ?? []),
    );
    const runningJobs = [...byJob.keys()].filter(passes);
    return [
      ...new Set([
        ...this.firstOf(inReach, MOST_IDENTITIES),
        ...this.firstOf(runningJobs, MOST_IDENTITIES),
        ...anyOne,
      ]),
    ];
  }

  /** A job that cannot start lends nothing, unless the asker can mend it. */
  private *starts(edit: Edit, borrowing: Borrowing, depth: number): Search<readonly Candidate[]> {
    const { scenario } = this.engine;
    if (isHost(scenario.get(borrowing.job))) return [[]];
    const evidence = cached(this.startings, borrowing, () => startingEvidence(scenario, edit, borrowing));
    return evidence.truth >= this.least ? [[]] : yield* this.mends(evidence, depth);
  }

  private *borrow(identity: Id, workspace: Id, depth: number): Search<Candidate[]> {
    const plans: Candidate[] = [];
    const jobs = (yield* this.borrowingsIn(workspace)).get(identity) ?? [];
    for (const borrowing of this.firstOf(jobs, MOST_CODE_FOR_EACH)) {
      const edit = setEdit(borrowing.code as Id, 'reads', []);
      const edits = yield* this.making(edit, depth, 50, borrowing);
      if (edits.length > 0) plans.push(...oneOfEach([yield* this.starts(edit, borrowing, depth), edits]));
    }
    const job = this.newJobs.get(workspace) as Id;
    plans.push(
      ...(yield* this.making(setEdit(job, 'runAs', identity), depth, 60, { identity, job, workspace })),
    );
    return cheapest(plans);
  }
}
