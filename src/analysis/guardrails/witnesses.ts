import type { Engine } from '../../engine/engine';
import { logicFor } from '../../engine/lists/sweep';
import { isPrincipalId, type Id, type Question, type Ref, type Result } from '../../model/entity';
import type { Work } from '../../model/work';
import { MAYBE, NO, RESULTS, YES, type Truth } from '../../rules/requirement';
import type { Way } from '../access/way';
import { isDirect } from '../access/ways';
import { isRecipientAction } from '../../engine/evaluate/request';
import { ChainFinder, type Chain } from '../escalation/find-chain';
import { workspacesFor } from '../health';
import type { Breach } from './breaches';
import type { Judgement } from './judge';
import { Notes } from './notes';
import { questionsOf, Scanner } from './scanner';
import type { Target } from './scope';

/** A single question that shows a breach. */
export interface Witness {
  readonly way: Way;
  readonly question: Question;
  readonly result: Result;
}

/** How someone who is denied gets there, and the question that lets them take the first step. */
export interface Ascent extends Witness {
  readonly chain: Chain;
  readonly firstStep: { readonly engine: Engine; readonly question: Question };
}

/** Goes back from the sets of a judgement to single questions. */
export class Witnesses {
  private scanner?: Scanner;
  private finder?: ChainFinder;

  constructor(private readonly judgement: Judgement) {}

  /** Each question by which someone does or may do it, the most direct first. */
  *all(target: Target, who: Id, object: Ref): Generator<Witness, void> {
    const { scope } = this.judgement;
    for (const way of [...scope.ways(target.doing, object), ...scope.mayCarry(target, object)])
      yield* this.by(target, who, way);
  }

  /** Those of one way. */
  *by(target: Target, who: Id, way: Way): Generator<Witness, void> {
    const { engine } = this.judgement;
    const clear = this.canAsk(way, who) ? this.inClear(target, way)(who) : NO;
    for (const question of clear === NO ? [] : questionsOf(engine, target, way, who)) {
      const truth = Math.min(
        RESULTS.indexOf(engine.verdict(question)),
        clear,
        way.doubt ? MAYBE : YES,
      ) as Truth;
      if (truth !== NO) yield { way, question, result: RESULTS[truth] };
    }
  }

  /** The one that explains most. There is none for a recipient who must do what no recipient can. */
  best({ target }: Breach, who: Id, object: Ref): Witness | undefined {
    let possible: Witness | undefined;
    for (const witness of this.all(target, who, object)) {
      if (witness.result === 'allow') return witness;
      possible ??= witness;
    }
    return possible ?? this.nearestDenial(target, who, object);
  }

  *ascent({ target }: Breach, who: Id, object: Ref): Work<Ascent | undefined> {
    const { engine, scope } = this.judgement;
    this.finder ??= new ChainFinder(engine.scenario);
    for (const way of scope.ways(target.doing, object))
      for (const question of questionsOf(engine, target, way, who)) {
        const { chain, played: [first] = [] } = yield* this.finder.find(question);
        if (!chain || !first) continue;
        const firstStep = { engine: first.engine, question: { ...first.ask, who } };
        return { way, question, result: 'deny', chain, firstStep };
      }
    return undefined;
  }

  /** In a workspace that the person can enter and that can use the object, if there is one. */
  private nearestDenial(target: Target, who: Id, object: Ref): Witness | undefined {
    const { engine, scope } = this.judgement;
    const way = scope
      .ways(target.doing, object)
      .find((each) => (typeof object === 'string' || isDirect(each)) && this.canAsk(each, who));
    if (!way) return undefined;
    const usable = typeof object === 'string' ? [] : workspacesFor(engine, engine.scenario.get(object));
    const nearness = ({ workspace }: Question): number =>
      2 * Number(usable.includes(workspace)) +
      Number(
        workspace !== undefined && engine.verdict({ who, action: 'enter', object: workspace }) !== 'deny',
      );
    const [nearest] = questionsOf(engine, target, way, who)
      .map((question) => ({ question, rank: nearness(question) }))
      .sort((a, b) => b.rank - a.rank);
    return nearest && { way, question: nearest.question, result: engine.verdict(nearest.question) };
  }

  private canAsk({ object, action }: Way, who: Id): boolean {
    const { scenario } = this.judgement.engine;
    return (
      isPrincipalId(who) ||
      (typeof object === 'number' && isRecipientAction(scenario.get(object).type, action))
    );
  }

  inClear(target: Target, way: Way): (who: Id) => Truth {
    const { engine, scope, audience } = this.judgement;
    if (!target.unmasked || !audience) return () => YES;
    this.scanner ??= new Scanner(engine, scope, new Notes(logicFor(audience.maybe, [engine.stages])));
    return this.scanner.inClear(target, way);
  }
}
