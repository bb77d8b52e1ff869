import type { Engine } from '../../engine/engine';
import type { ByClass, Logic, Verdicts } from '../../engine/evaluate/verdicts';
import { placesFor } from '../../engine/lists/sweep';
import type { ActionName } from '../../model/action-names';
import { isPrincipalId, type Id, type Question, type Ref } from '../../model/entity';
import { cached } from '../../model/maps';
import type { Work } from '../../model/work';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';
import { Clearness } from '../access/clearness';
import type { Way } from '../access/way';
import { isDirect } from '../access/ways';
import { Questioner } from './answers';
import type { Notes, NoteSheet } from './notes';
import { Passage } from './passage';
import type { GuardrailScope, Target } from './scope';

const placesOf = ({ scenario }: Engine, { places }: Pick<Target, 'places'>): readonly (Id | undefined)[] =>
  places ?? placesFor([scenario], {});

/** The single questions of a way, one for each workspace in which it can be taken. */
export function questionsOf(engine: Engine, target: Pick<Target, 'places'>, way: Way, who: Id): Question[] {
  const { scenario } = engine;
  const { action, object, metastore } = way;
  if (scenario.get(who).type === 'recipient') return [{ who, action, object }];
  const home = typeof object === 'number' ? scenario.enclosing(scenario.get(object), 'workspace') : undefined;
  const fits = (id: Id | undefined): boolean =>
    home
      ? id === home.id
      : typeof object === 'number' || id === undefined || scenario.get(id).metastore === metastore;
  return placesOf(engine, target)
    .filter(fits)
    .map((workspace) => ({
      who,
      action,
      object,
      ...(workspace === undefined ? { metastore } : { workspace }),
    }));
}

/** Works out who does what targets are about, for the cast of one logic in one version. */
export class Scanner {
  readonly logic: Logic;
  private readonly questioners = new Map<string, Questioner>();
  private readonly passages = new Map<string, Passage>();
  private readonly clearnesses = new Map<string, Clearness>();

  constructor(
    private readonly engine: Engine,
    private readonly scope: GuardrailScope,
    readonly notes: Notes,
  ) {
    this.logic = notes.logic;
  }

  /** No mask knows a recipient, so what is masked for anyone may reach one either way. */
  inClear(target: Target, way: Way): (who: Id) => Truth {
    const { logic } = this;
    const clear = this.clearness(target)?.through(way) ?? YES;
    return (who) =>
      isPrincipalId(who) && logic.cast.has(who) ? logic.truthFor(clear, who) : clear === YES ? YES : MAYBE;
  }

  /** For whom a tagged column arrives in clear, if the target asks. */
  private clearness({ unmasked, tag }: Target): Clearness | undefined {
    const { engine, logic, scope } = this;
    return unmasked && tag
      ? cached(this.clearnesses, JSON.stringify(tag), () => new Clearness(engine, logic, scope.tagged(tag)))
      : undefined;
  }

  /** What an object's own action lets through is noted, since no grant changes it. */
  private clearBy(target: Target): ((way: Way) => Verdicts) | undefined {
    const clearness = this.clearness(target);
    if (!clearness) return undefined;
    const sheets = new Map<ActionName, NoteSheet>();
    const sheetFor = (action: ActionName): NoteSheet =>
      this.notes.sheet('clear', JSON.stringify([action, target.tag]));
    return (way) =>
      isDirect(way)
        ? cached<Id, Verdicts>(cached(sheets, way.action, sheetFor), way.on, () => clearness.through(way))
        : clearness.through(way);
  }

  /** For each of these objects, who does it by any way and in any of the workspaces. It holds only for `people`. */
  *verdicts(target: Target, objects: readonly Ref[], people: ByClass): Work<(object: Ref) => Verdicts> {
    const { engine, logic, scope, notes } = this;
    const { doing, places, unmasked, tag } = target;
    const questioner = cached(
      this.questioners,
      String(places),
      () => new Questioner(engine, notes, placesOf(engine, target)),
    );
    const passage = cached(this.passages, JSON.stringify([doing, places, unmasked && tag]), (key) => {
      const onward = notes.sheet(unmasked ? 'unmasked' : 'onward', key);
      return new Passage(engine.scenario, logic, questioner, doing, onward, this.clearBy(target));
    });
    const ids = objects.filter((object) => typeof object === 'number');
    // Where it matters by which way, each action is asked by itself.
    const answers = doing === 'read' || unmasked ? undefined : questioner.toAny(doing);
    answers?.want(ids, people);
    yield* answers ? answers.ask() : passage.ask(ids);
    const atPath = (path: string): Verdicts =>
      scope.ways(doing, path).reduce<Verdicts>((all, way) => logic.or(all, passage.through(way)), NO);
    const perhaps = new Map<readonly Way[], Verdicts>();
    for (const ways of new Set(target.isRequired ? ids.map((id) => scope.mayCarry(target, id)) : []))
      if (ways.length > 0) perhaps.set(ways, yield* passage.perhapsBy(ways));
    return (object) => {
      if (typeof object === 'string') return atPath(object);
      const known = (answers ?? passage).of(object);
      return perhaps.size > 0 ? logic.or(known, perhaps.get(scope.mayCarry(target, object)) ?? NO) : known;
    };
  }
}
