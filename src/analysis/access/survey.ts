import type { Engine } from '../../engine/engine';
import { actionFor } from '../../engine/evaluate/request';
import type { Verdicts } from '../../engine/evaluate/verdicts';
import type { ActionKind, ActionName } from '../../model/action-names';
import {
  ACCOUNT,
  type Circumstances,
  type Entity,
  type EntityType,
  type Id,
  type Ref,
} from '../../model/entity';
import { cached } from '../../model/maps';
import { matcher } from '../../model/matcher';
import { fullName } from '../../model/names';
import { ASKABLE_TYPES, questionScope, resolveCircumstances, resolveObject } from '../../model/question';
import { Refusal, unlessRefused } from '../../model/refusal';
import { TYPES } from '../../model/types';
import type { Work } from '../../model/work';
import { actionsOf, listableActions } from '../../rules/actions';
import { YES } from '../../rules/requirement';
import type { OpenQuestion } from '../open-question';
import type { Answered } from './answer-row';
import { Arrivals } from './arrivals';
import type { Way } from './way';
import { hidingWays } from './unlisted';
import { waysTo } from './ways';
import { actionsOfKind, doingNamed, isKind, type Doing } from './kinds';
import { TagSelection, type Tagging } from './tags';

/** Many questions at once. Without an action it asks all that need no argument, and without a workspace it asks in each. */
export interface SurveyText {
  /** Its object, if any, is the one to look at or inside. Its action may be a kind. */
  question: OpenQuestion;
  tag?: string;
  /** Words of an object's name or type. */
  search?: string;
}

const OBJECTS_PER_PAUSE = 2000;

export class Survey {
  readonly within: Ref;
  readonly actions = new Map<EntityType, readonly ActionName[]>();
  readonly kind?: ActionKind;
  /** It names an action or a kind. */
  readonly isOfOneThing: boolean;
  readonly arrivals: Arrivals;
  readonly workspaces: readonly (Id | undefined)[];
  readonly tagging?: (object: Entity) => Tagging | undefined;
  private readonly lent = new Map<Id, readonly (readonly [Way, Verdicts])[]>();
  private readonly doing?: Doing;
  private readonly circumstances: Circumstances;
  private readonly matches: (text: () => string) => boolean;

  constructor(
    readonly engine: Engine,
    text: SurveyText,
  ) {
    const { scenario } = engine;
    const { question, tag } = text;
    this.tagging = tag ? new TagSelection(scenario, [tag]).how : undefined;
    this.matches = matcher(text.search ?? '');
    const doing = question.action ? doingNamed(question.action) : undefined;
    this.doing = doing;
    const action = isKind(doing) ? undefined : doing;
    if (isKind(doing)) this.kind = doing;
    this.isOfOneThing = doing !== undefined;
    if (this.kind && question.with) throw new Refusal('Arguments belong to one action. Say which.');
    const scope = questionScope(scenario, question);
    this.within = question.object ? resolveObject(scenario, question.object, scope) : ACCOUNT;
    this.circumstances = resolveCircumstances(scenario, action ?? '', question, scope);
    const { workspace, via, with: args } = this.circumstances;
    const chosen = workspace ?? (typeof via === 'number' ? scenario.get(via).parent : undefined);
    const every = scenario.idsOf('workspace');
    this.workspaces = chosen !== undefined || every.length === 0 ? [chosen] : every;

    this.arrivals = new Arrivals(engine, this.circumstances, undefined, this.workspaces);

    for (const type of [...ASKABLE_TYPES, 'path'] as const) {
      const fits =
        action && actionsOf(type).has(action) && unlessRefused(() => actionFor(type, action, args));
      const actions = action
        ? fits && !fits.inapplicable
          ? [action]
          : []
        : this.kind
          ? actionsOfKind(type, this.kind)
          : listableActions(type);
      if (actions.length > 0) this.actions.set(type, actions);
    }
  }

  in(workspace: Id | undefined): Circumstances {
    return { ...this.circumstances, workspace };
  }

  /** The workspaces in which an object is asked about: its own if it has one. */
  workspacesOf(object: Entity): readonly (Id | undefined)[] {
    const home = this.engine.scenario.enclosing(object, 'workspace')?.id;
    return home === undefined ? this.workspaces : this.workspaces.filter((id) => id === home);
  }

  /** Under `read`, an answer knows the other ways to its data, which may get round a filter or mask. */
  detoursFor({ id }: Entity, who: Id): Answered['detours'] {
    return this.kind === 'read' ? () => this.detours(id, who) : undefined;
  }

  private detours(source: Id, who: Id): Answered[] {
    const { arrivals, engine } = this;
    if (!engine.scenario.find(source) || engine.scenario.get(who).type === 'recipient') return [];
    return cached(this.lent, source, () =>
      waysTo(engine.scenario, [source])
        .filter(({ changesViewer }) => changesViewer)
        .map((way) => [way, arrivals.through(way)] as const),
    )
      .filter(([, verdicts]) => arrivals.logic.truthFor(verdicts, who) === YES)
      .map(([way]) => ({ ...arrivals.question(way, who), result: 'allow', reading: { source, way } }));
  }

  /** The places where something that is not listed may hand on an object's data. */
  hidingCarriers(object: Ref): Entity[] {
    const { scenario } = this.engine;
    return this.doing ? hidingWays(scenario, this.doing, [object], scenario.idsOf('recipient')) : [];
  }

  passes(object: Entity): boolean {
    const isTagged = !this.tagging || this.tagging(object) !== undefined;
    return (
      isTagged && this.matches(() => `${TYPES[object.type].label} ${fullName(this.engine.scenario, object)}`)
    );
  }

  /** Its type and, where that tells namesakes apart, its workspace. */
  captionOf(object: Entity): string {
    const { scenario } = this.engine;
    const home =
      scenario.idsOf('workspace').length > 1 && scenario.enclosing(scenario.get(object.parent), 'workspace');
    return [TYPES[object.type].label + (home ? ` in ${home.name}` : ''), this.tagging?.(object)]
      .filter(Boolean)
      .join(' · ');
  }

  /** The objects that have an action in question and pass the filters, in the order of their types. */
  *objects(): Work<Entity[]> {
    const { engine, within } = this;
    const { scenario } = engine;
    if (typeof within === 'string') throw new Refusal('A path is not a container. Ask “Who can” about it.');

    const parents = new Map<Id, boolean>();
    const isBelow = (parent: Id): boolean =>
      cached(
        parents,
        parent,
        () => scenario.isWithin(parent, within) && this.workspacesOf(scenario.get(parent)).length > 0,
      );
    const found: Entity[] = [];
    for (const type of this.actions.keys()) {
      for (const [at, id] of scenario.idsOf(type).entries()) {
        const object = scenario.get(id);
        if (at % OBJECTS_PER_PAUSE === 0) yield;
        if (id !== within && !isBelow(object.parent)) continue;
        if (type === 'workspace' && !this.workspaces.includes(id)) continue;
        if (this.passes(object)) found.push(object);
      }
    }
    return found;
  }
}
