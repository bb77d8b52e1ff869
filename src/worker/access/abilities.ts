import type { Entity, EntityType, Id, Question, Result } from '../../model/entity';
import { addTo } from '../../model/maps';
import type { Work } from '../long-work';
import type { Survey } from './survey';

const COHORTS_PER_PAUSE = 50;

/** What one principal can do to each object of a survey, in its best workspace: a bit for each action of the type. */
export class Abilities {
  private readonly allowed: Int32Array;
  private readonly possible: Int32Array;

  private constructor(
    private readonly survey: Survey,
    readonly who: Id,
  ) {
    this.allowed = new Int32Array(survey.engine.scenario.nextId('table'));
    this.possible = new Int32Array(this.allowed.length);
  }

  static *of(survey: Survey, who: Id, types: ReadonlySet<EntityType>): Work<Abilities> {
    const abilities = new Abilities(survey, who);
    const typesByAction = new Map<string, EntityType[]>();
    for (const type of types)
      for (const action of survey.actions.get(type) ?? []) addTo(typesByAction, action, type);
    let seen = 0;
    for (const [action, types] of typesByAction) {
      for (const workspace of survey.workspaces) {
        for (const reach of survey.engine.whatCanInSlices({ ...survey.in(workspace), who, action, types })) {
          if (++seen % COHORTS_PER_PAUSE === 0) yield;
          if (!reach) continue;
          const bit = abilities.bitOf(reach.type, action);
          for (const id of reach.allow) abilities.allowed[id]! |= bit;
          for (const id of reach.unknown) abilities.possible[id]! |= bit;
        }
      }
    }
    return abilities;
  }

  /** The answer for one action, or the best for any. */
  result({ id, type }: Entity, action?: string): Result {
    const bits = action === undefined ? -1 : this.bitOf(type, action);
    return this.allowed[id]! & bits ? 'allow' : this.possible[id]! & bits ? 'unknown' : 'deny';
  }

  differsFrom(other: Abilities, { id }: Entity): boolean {
    const allowed = this.allowed[id]!;
    return (
      allowed !== other.allowed[id] || (allowed | this.possible[id]!) !== (allowed | other.possible[id]!)
    );
  }

  /** The question that gives `result`. Of workspaces with the same answer, one on the object's metastore explains most. */
  question(object: Entity, action: string): Question {
    const { survey, who } = this;
    const { engine } = survey;
    const { scenario } = engine;
    if (scenario.get(who).type === 'recipient') return { who, action, object: object.id };
    const metastore = scenario.enclosing(object, 'metastore')?.id;
    const isAttached = (id?: Id): number => Number(scenario.find(id)?.metastore === metastore);
    const questions = survey
      .workspacesOf(object)
      .toSorted((a, b) => isAttached(b) - isAttached(a))
      .map((workspace) => ({ ...survey.in(workspace), who, action, object: object.id }));
    const result = this.result(object, action);
    return (
      questions.find((question) => questions.length > 1 && engine.verdict(question) === result) ??
      questions[0]!
    );
  }

  private bitOf(type: EntityType, action: string): number {
    return 1 << (this.survey.actions.get(type)?.indexOf(action) ?? 0);
  }
}
