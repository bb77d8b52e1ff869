import type { Named } from '../../engine/explain/decision';
import { Engine } from '../../engine/engine';
import type { Crowd } from '../../engine/evaluate/crowd';
import { holdersFor, routeOf, routeText } from '../../engine/explain/leaf-step';
import { namedById } from '../../engine/explain/naming';
import { walkEvidence } from '../../engine/explain/read-evidence';
import type { Edit } from '../../model/edits';
import type { Id, Question } from '../../model/entity';
import { cached } from '../../model/maps';
import { described } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { MAYBE, YES, type Truth } from '../../rules/requirement';
import { evidenceFor } from '../edits/appliers';
import { describeEdit } from '../edits/sentences';
import type { Search } from '../search/plans';
import { minimal } from '../search/settle';
import { Climber } from './climber';
import { deployingText, isHost } from './hosts';
import { replayChain, withNewJobs, type Played, type ChainReplay } from './steps';

export interface ChainLink {
  readonly by: Named;
  readonly text: string;
  /** The rights that allow it. */
  readonly because: readonly string[];
  /** The identity whose rights it brings within reach. */
  readonly borrows?: Named;
  /** The change to the scenario, unless it only borrows an identity. */
  readonly edit?: Edit;
}

export interface Chain {
  readonly links: readonly ChainLink[];
  /** Who does the thing in the end: the asker, or a borrowed identity. */
  readonly doer: Named;
}

export interface Escalation {
  /** The shortest that was found. It has been replayed, and fails without any one link. */
  readonly chain?: Chain;
  readonly cutShort: boolean;
  /** Whether a fact that is not known may open a way. */
  readonly metUnknown?: boolean;
}

/** How many steps may each depend on the next. */
const DEEPEST = 4;

/** The route behind each right that allowed a step, apart from getting into the workspace. */
function reasonsFor({ engine, ask, step }: Played, newJobs: readonly Id[]): string[] {
  const reasons = new Set<string>();
  const passedOver = new Set<unknown>();
  walkEvidence(evidenceFor(engine, ask, step.actor), (evidence) => {
    if (evidence.truth !== YES || passedOver.has(evidence)) return false;
    if (evidence.kind === 'any')
      for (const spare of evidence.parts.filter(({ truth }) => truth === YES).slice(1)) passedOver.add(spare);
    if (evidence.kind !== 'among' || newJobs.includes(evidence.subject.id)) return true;
    const isEntry = /^ws\.(?:assign|ent)\.|^uc\.usage\./.test(evidence.leaf.rule);
    const [holder] = isEntry ? [] : holdersFor(evidence);
    if (holder) reasons.add(routeText(routeOf(evidence, holder)));
    return true;
  });
  return [...reasons];
}

function linkOf(played: Played, newJobs: readonly Id[]): ChainLink {
  const { engine, step } = played;
  const { scenario } = engine;
  const link = { by: namedById(scenario, step.actor), because: reasonsFor(played, newJobs) };
  if (!step.borrows) return { ...link, text: describeEdit(scenario, step.edits[0]), edit: step.edits[0] };
  const { identity, job, code, workspace } = step.borrows;
  const borrows = namedById(scenario, identity);
  const it = (id: Id): string => described(scenario, scenario.get(id));
  if (code === undefined)
    return { ...link, borrows, text: `Create a job in ${it(workspace)} that runs as ${borrows.name}` };
  if (isHost(scenario.get(job)))
    return { ...link, borrows, text: deployingText(scenario, scenario.get(job), borrows.name) };
  const starts = engine.verdict({ who: step.actor, action: 'run', object: job }) === 'allow';
  const then = starts ? 'and start it' : 'and wait for its next run';
  return { ...link, borrows, text: `Edit ${it(code)}, which ${it(job)} runs as ${borrows.name}, ${then}` };
}

/** Searches one version for chains. Its searches share what holds whoever asks. */
export class ChainFinder {
  private readonly start: Engine;
  private readonly newJobs: ReadonlyMap<Id, Id>;
  private readonly climbers = new Map<string, Climber>();
  private readonly crowds = new Map<string, Crowd>();

  constructor(scenario: Scenario) {
    const { start, newJobs } = withNewJobs(scenario);
    this.start = new Engine(start);
    this.newJobs = newJobs;
  }

  /** `played` are the links as they were replayed. */
  *find(question: Question): Search<Escalation & { played?: readonly Played[] }> {
    const { scenario: start } = this.start;
    if (start.get(question.who).type === 'recipient') return { cutShort: false };
    const { who, ...ask } = question;
    const climber = this.climberFor(who, YES);
    let shortest: ChainReplay | undefined;
    // A chain that needs a greater depth has at least that many links.
    for (let depth = 1; depth <= DEEPEST && (shortest?.played.length ?? Infinity) > depth; depth++) {
      for (const { steps } of yield* climber.waysTo(ask, depth)) {
        yield;
        if (steps.length === 0) return { cutShort: false };
        if (!replayChain(start, question, steps)) continue;
        const needed = yield* minimal(steps, (fewer) => !!replayChain(start, question, fewer));
        if (needed.length < (shortest?.played.length ?? Infinity))
          shortest = replayChain(start, question, needed);
      }
    }
    const chain = shortest && {
      links: shortest.played.map((played) => linkOf(played, [...this.newJobs.values()])),
      doer: namedById(start, shortest.doer),
    };
    const { cutShort } = climber;
    const metUnknown = climber.metUnknown || (!chain && !cutShort && (yield* this.mayFind(question)));
    return { chain, cutShort, metUnknown, played: shortest?.played };
  }

  mayBorrow(who: Id): Search<boolean> {
    return this.climberFor(who, MAYBE).mayBorrow(DEEPEST);
  }

  /** Whether there may be a chain if every fact that is not known favours the asker. */
  private *mayFind(question: Question): Search<boolean> {
    const { who, ...ask } = question;
    const climber = this.climberFor(who, MAYBE);
    for (let depth = 1; depth <= DEEPEST; depth++) {
      for (const { steps } of yield* climber.waysTo(ask, depth)) {
        yield;
        if (replayChain(this.start.scenario, question, steps, MAYBE)) return true;
      }
      if (climber.metUnknown || climber.cutShort) return true;
    }
    return false;
  }

  private climberFor(who: Id, least: Truth): Climber {
    const key = `${who} ${least}`;
    // One asker's questions lead to the same steps. A search that has met a bound is no start for the next.
    if (this.climbers.get(key)?.cutShort) this.climbers.delete(key);
    return cached(this.climbers, key, () => new Climber(this.start, who, this.newJobs, this.crowds, least));
  }
}

/** Whether someone who is denied can get there with no one's help. */
export function* findChain({ scenario }: Engine, question: Question): Search<Escalation> {
  const { chain, cutShort, metUnknown } = yield* new ChainFinder(scenario).find(question);
  return { ...(chain ? { chain } : metUnknown && { metUnknown }), cutShort };
}
