import type { Named } from '../../engine/explain/decision';
import { named } from '../../engine/explain/naming';
import type { ActionName } from '../../model/action-names';
import { actionWords } from '../../model/action-words';
import { ACCOUNT, ACCOUNT_USERS, isPrincipalId, type Entity, type Id, type Result } from '../../model/entity';
import { cached, groupBy } from '../../model/maps';
import type { QuestionText } from '../../model/question';
import { questionText } from '../../model/question-text';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import { pageOf, type Page } from '../../model/page';
import { usingActions } from '../../rules/workloads';
import type { OpenQuestion } from '../open-question';
import { Abilities } from './abilities';
import { answerRow, gapsBehind, type AnswerRow, type MissingFact } from './answer-row';
import { narrowedApart } from './narrowed';
import type { Survey } from './survey';
import { partlyListed } from './unlisted';

/** Which objects a table shows: all, those that someone reaches, or those on which two principals differ. */
export type Keep = 'all' | 'reached' | 'different';

/** One answer of a cell. `label` is its action, or the way through something else. */
export interface CellAnswer {
  question: QuestionText;
  result: Result;
  label: string;
}

export interface TableCell {
  /** How many objects have each answer, for the best of the actions. */
  allow: number;
  unknown: number;
  /** For a single object. */
  answers: CellAnswer[];
  best?: CellAnswer;
  first?: AnswerRow;
  /** For a group whose real members can do more than it gives: the same for them, each answer being one member's. */
  members?: Omit<TableCell, 'members'>;
}

/** One object, or all those inside one container. */
export interface TableRow {
  object: Named;
  caption: string;
  total: number;
  /** For a container, what to change in the survey to look inside. */
  inside?: OpenQuestion;
  /** One for each principal. */
  cells: TableCell[];
}

export interface Surveyed {
  objects: Entity[];
  abilities: Abilities[];
  /** In the same order. For a group, what at least one of its real members can do. */
  members: (Abilities | undefined)[];
  /** Whether all can read the object, and a filter or mask treats them differently. */
  isNarrowedApart: (object: Entity) => boolean;
  /** Before `keep` left any out. */
  asked: number;
}

/** With `isGlanced`, single actions will be looked at on only a few of the objects. */
export function* surveyed(
  survey: Survey,
  principals: readonly Id[],
  keep: Keep,
  isGlanced = false,
): Work<Surveyed> {
  const { engine } = survey;
  const all = yield* survey.objects();
  const [who] = principals;
  const isOfOne =
    who !== undefined && principals.length === 1 && isPrincipalId(who) && !engine.membership.isGroup(who);
  const { abilities, members } =
    isGlanced && isOfOne && keep !== 'different' && !survey.isOfOneThing
      ? { abilities: [yield* Abilities.ofBest(survey, who, all)], members: [undefined] }
      : yield* Abilities.withMembers(survey, principals, all);
  const real = abilities.map((each, at) => members[at] ?? each);
  const isUsedByAll = (object: Entity): boolean =>
    usingActions(object).some(
      (action) =>
        survey.actions.get(object.type)?.includes(action) &&
        abilities.every((each) => each.result(object, action) !== 'deny'),
    );
  const shared = new Set(keep === 'different' ? all.filter(isUsedByAll).map(({ id }) => id) : []);
  const apart = shared.size > 0 ? yield* narrowedApart(engine, principals, [...shared]) : shared;
  const isNarrowedApart = ({ id }: Entity): boolean => shared.has(id) && apart.has(id);
  const differ = (some: readonly Abilities[], object: Entity): boolean =>
    some.some((each) => each.differsFrom(some[0]!, object));
  const everyone = [...abilities, ...members.filter((each) => each !== undefined)];
  const isKept = (object: Entity): boolean =>
    keep === 'reached'
      ? everyone.some((each) => each.result(object) !== 'deny')
      : differ(abilities, object) || differ(real, object) || isNarrowedApart(object);
  const objects = keep === 'all' ? all : all.filter(isKept);
  return { objects, abilities, members, isNarrowedApart, asked: all.length };
}

/** What names an object in a survey. */
export function placeOf(scenario: Scenario, id: Id): OpenQuestion {
  const { object, workspace, metastore } = questionText(scenario, {
    who: ACCOUNT_USERS,
    action: 'discover',
    object: id,
  });
  return { object, metastore, ...(workspace && { workspace }) };
}

/** Levels that nobody wants to click through. */
const isPassedOver = ({ type, name }: Entity): boolean =>
  type === 'metastore' || type === 'workspace' || name === '';

/** Sorts objects by the outermost container, below the survey's own, that holds them. */
function byContainer(
  { engine: { scenario }, within }: Survey,
  objects: readonly Entity[],
): Map<Id, Entity[]> {
  const outermost = new Map<Id, Id | null>();
  const containerFrom = (id: Id): Id | null =>
    id === within || id === ACCOUNT || isPassedOver(scenario.get(id))
      ? null
      : cached(outermost, id, () => containerFrom(scenario.get(id).parent) ?? id);
  return groupBy(objects, ({ id, parent }) => (id === within ? id : (containerFrom(parent) ?? id)));
}

export interface TableOptions {
  keep: Keep;
  limit: number;
  /** This many objects or fewer are listed one by one. */
  ungroupedUpTo: number;
  withRoutes?: boolean;
}

export function* tableOf(
  survey: Survey,
  principals: readonly Id[],
  options: TableOptions,
): Work<Page<TableRow> & { kept: number; asked: number; gaps: MissingFact[] }> {
  const { engine } = survey;
  const { scenario } = engine;
  const { objects, abilities, members, asked } = yield* surveyed(survey, principals, options.keep, true);
  const groups =
    objects.length <= options.ungroupedUpTo ? groupBy(objects, ({ id }) => id) : byContainer(survey, objects);

  function singleCell(each: Abilities, object: Entity, beside: readonly Abilities[]): Partial<TableCell> {
    const actions = survey.actions.get(object.type) ?? [];
    // Of many actions, the denied ones are worth showing only beside someone who is not denied.
    const shown = actions.filter(
      (action) =>
        actions.length === 1 || [each, ...beside].some((any) => any.result(object, action) !== 'deny'),
    );
    const cellAnswer = (action: ActionName): CellAnswer => ({
      question: questionText(scenario, each.question(object, action)),
      result: each.result(object, action),
      label: actionWords(action, object.type),
    });
    const indirect = each.indirect(object);
    const answers = shown.map(cellAnswer);
    if (indirect)
      answers.push({ question: questionText(scenario, indirect), result: indirect.result, label: 'read' });
    const [top] = options.withRoutes ? each.answers(object) : [];
    return {
      answers,
      best:
        answers.find(({ result }) => result === each.result(object)) ?? cellAnswer(actions[0] as ActionName),
      first: top && answerRow(engine, top),
    };
  }

  // Without routes a cell shows only the best answer, so a further action adds nothing to it.
  const isBeyond = (real: Abilities, group: Abilities, id: Id): boolean =>
    real.exceeds(group, id) && (options.withRoutes === true || real.best(id) !== group.best(id));

  const page = pageOf([...groups], options.limit, (group) => group);
  const items: TableRow[] = [];
  const gaps: MissingFact[] = partlyListed(scenario).map(({ id }) => ({ id, key: 'objects' }));
  for (const [id, inside] of page.items) {
    const single = inside.length === 1 ? inside[0] : undefined;
    const ids = inside.map((object) => object.id);
    const cellOf = (each: Abilities, beside: readonly Abilities[]): TableCell => ({
      ...each.count(ids),
      answers: [],
      ...(single && singleCell(each, single, beside)),
    });
    const cells = abilities.map((each, at): TableCell => {
      const real = members[at];
      const cell = cellOf(each, options.withRoutes ? abilities : []);
      return real && ids.some((object) => isBeyond(real, each, object))
        ? { ...cell, members: cellOf(real, []) }
        : cell;
    });
    // One unknown answer stands for the entry's others.
    const unsure = abilities.find((_, at) => cells[at]?.unknown);
    const sample = unsure && inside.find((object) => unsure.result(object) === 'unknown');
    const [answer] = sample ? unsure.answers(sample) : [];
    if (answer) gaps.push(...gapsBehind(engine, answer));
    items.push({
      object: named(scenario, single ?? scenario.get(id)),
      caption: survey.captionOf(single ?? scenario.get(id)),
      total: inside.length,
      inside: single ? undefined : placeOf(scenario, id),
      cells,
    });
    yield;
  }
  return { items, total: page.total, kept: objects.length, asked, gaps };
}
