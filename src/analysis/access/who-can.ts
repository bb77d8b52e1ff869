import type { Named } from '../../engine/explain/decision';
import type { Engine } from '../../engine/engine';
import {
  addBits,
  asBits,
  bitsOf,
  bothBits,
  clearBit,
  countBits,
  firstIn,
  hasBit,
  idsIn,
  intersect,
  lessBits,
  type Bits,
  type Crowd,
} from '../../engine/evaluate/crowd';
import type { Verdicts } from '../../engine/evaluate/verdicts';
import { named } from '../../engine/explain/naming';
import { ACCOUNT_USERS, isPrincipalId, type Entity, type Id, type Result } from '../../model/entity';
import { cached, newMap } from '../../model/maps';
import { privilegesOfType } from '../../model/privileges';
import { Refusal } from '../../model/refusal';
import type { Work } from '../../model/work';
import { MAYBE, NO, RESULTS, YES } from '../../rules/requirement';
import type { Page } from '../../model/page';
import { answerRow, type Answered, type AnswerRow } from './answer-row';
import type { Way } from './way';
import { isDirect, unsureWaysTo, waysTo } from './ways';
import { peopleMatching } from './principals';
import type { Survey } from './survey';

export interface ObjectAccess {
  object: Named;
  caption: string;
  allowed: number;
  unknown: number;
  rows: Page<WhoCanRow>;
}

/** One principal, or with `group` all who have the same answer through one group. The row is then the first one's. */
export interface WhoCanRow extends AnswerRow {
  group?: { key: string; holder: Named; members: Page<AnswerRow> };
}

/** How many rows to list for an object, by its id, or for one of its groups, by its key. */
export type RowLimits = Readonly<Record<number | string, number>>;

/** An object that has the action stands for itself. Any other stands for what is inside it. */
export function* objectsAsked(survey: Survey): Work<Entity[]> {
  const subject = survey.engine.stages.subjectOf({
    ...survey.in(survey.workspaces[0]),
    object: survey.within,
  });
  if (subject.type === 'path' && !survey.actions.has('path'))
    throw new Refusal('That is not an action on a path.');
  return survey.actions.has(subject.type) || typeof survey.within === 'string'
    ? [subject].filter((each) => survey.passes(each))
    : yield* survey.objects();
}

/** Of several ways, those that let someone in who has no answer as good by an earlier one. */
function telling({ arrivals }: Survey, ways: readonly Way[]): readonly Way[] {
  if (ways.length < 2) return ways;
  const { logic } = arrivals;
  let sofar: Verdicts = NO;
  return ways.filter((way) => {
    const before = sofar;
    sofar = logic.or(sofar, arrivals.through(way));
    return sofar !== before || arrivals.recipients(way).size > 0;
  });
}

const UNTRACED = new WeakMap<Survey, Map<readonly Way[], readonly Way[]>>();

function waysFor(survey: Survey, subject: Entity): readonly Way[] {
  const { engine, within, kind } = survey;
  const { id, type } = subject;
  if (kind !== 'read' || type === 'path') {
    const object = typeof within === 'string' ? within : id;
    const ways = (survey.actions.get(type) ?? []).map((action) => ({ action, object, on: id }));
    return object === id ? telling(survey, ways) : ways;
  }
  const untraced = cached(
    cached(UNTRACED, survey, newMap<readonly Way[], readonly Way[]>),
    unsureWaysTo(engine.scenario, subject),
    (all) => telling(survey, all),
  );
  return telling(survey, [...waysTo(engine.scenario, [id]), ...untraced]);
}

/** Those who have one answer by one way in one workspace. There can be tens of thousands, of whom few are shown. */
interface Admitted {
  readonly people: Bits;
  readonly recipients: readonly Id[];
  readonly result: Result;
  answerOf(who: Id): Answered;
}

const NOBODY: Bits = new Int32Array(0);

const sizeOf = ({ people, recipients }: Admitted): number => countBits(people) + recipients.length;

/** Who is known to own the object, or to hold a right for its type on it or above it. */
function holdersOf({ scenario, membership }: Engine, object: Entity): Bits {
  const holders = new Int32Array(membership.words);
  const add = (id: Id): void => addBits(holders, asBits(membership.crowdOf(id), membership.words).sure);
  if (object.owner !== undefined) add(object.owner);
  for (const { grants = [], acl = [] } of object.type === 'path' ? [] : scenario.lineage(object)) {
    for (const { to } of acl) add(to);
    for (const { to, rights } of grants)
      if (privilegesOfType(object.type).some((each) => rights.includes(each))) add(to);
  }
  return holders;
}

interface Sought {
  readonly people: Bits;
  readonly matches: (who: Id) => boolean;
}

const SOUGHT = new WeakMap<Survey, Map<string, Sought>>();

/** Those whom the filter lets through, which is the same for each of a list's objects. */
function soughtBy(survey: Survey, typed: string): Sought {
  const { people, words } = survey.engine.membership;
  return cached(cached(SOUGHT, survey, newMap<string, Sought>), typed, () => {
    const matches = peopleMatching(survey.engine, typed);
    return { people: typed === '' ? people : bitsOf(idsIn(people).filter(matches), words), matches };
  });
}

/** Everyone who is allowed or may be, each with the first way and workspace that give their best answer. */
function admittedTo(survey: Survey, subject: Entity, typed: string): Admitted[] {
  const { engine, within, arrivals } = survey;
  const { scenario, stages, membership } = engine;
  const asked = waysFor(survey, subject).flatMap((way) => {
    const { action, object, metastore, on } = way;
    const isOwn = typeof within === 'string' || (isDirect(way) && on === subject.id);
    const places = isOwn
      ? survey.workspacesOf(subject)
      : typeof object === 'string'
        ? arrivals.placesOf(way)
        : survey.workspacesOf(scenario.get(on));
    const seen = new Set<Crowd>();
    return places.flatMap((workspace) => {
      const placed = workspace === undefined && metastore !== undefined ? { metastore } : {};
      const question = { ...survey.in(workspace), ...placed, action, object };
      const crowd = stages.crowd(stages.request({ ...question, who: ACCOUNT_USERS }));
      // Alike workspaces give the very same crowd, and only the first can let anyone in.
      if (seen.has(crowd)) return [];
      seen.add(crowd);
      return { way, isOwn, question, ...asBits(crowd, membership.words) };
    });
  });
  const { people: sought, matches } = soughtBy(survey, typed);
  const found: Admitted[] = [];
  let left = sought;
  let holders: Bits | undefined;
  const shared = new Set<Id>();
  for (const truth of [YES, MAYBE] as const) {
    const result = RESULTS[truth];
    let last: Way | undefined;
    for (const { way, isOwn, question, sure, maybe } of asked) {
      const { action, object, workspace, metastore, via, with: args } = question;
      const reading = isOwn ? undefined : { source: subject.id, way };
      const entering = truth === MAYBE ? maybe : way.doubt ? undefined : sure;
      const people = entering && intersect(left, entering) ? bothBits(left, entering) : NOBODY;
      // A recipient's answer is the same from every workspace.
      const recipients = [...(way === last ? [] : arrivals.recipients(way))].flatMap(([who, theirs]) =>
        theirs === truth && !shared.has(who) && shared.add(who) && matches(who) ? who : [],
      );
      const answerOf = (who: Id): Answered => {
        if (!isPrincipalId(who)) return { who, action, object, result, reading };
        const detours = survey.detoursFor(subject, who);
        return { who, action, object, workspace, metastore, via, with: args, result, reading, detours };
      };
      // Those with a listed right come before the many who merely cannot be ruled out.
      const first =
        truth === MAYBE && people !== NOBODY
          ? bothBits(people, (holders ??= holdersOf(engine, subject)))
          : people;
      if (recipients.length > 0 || first.some(Boolean))
        found.push({ people: first, recipients, result, answerOf });
      const rest = first === people ? undefined : lessBits(people, first);
      if (rest?.some(Boolean)) found.push({ people: rest, recipients: [], result, answerOf });
      if (people !== NOBODY) left = lessBits(left, people);
      last = way;
    }
  }
  return found;
}

export const answersFor = (survey: Survey, subject: Entity, people: string): Answered[] =>
  admittedTo(survey, subject, people).flatMap((each) =>
    [...idsIn(each.people), ...each.recipients].map(each.answerOf),
  );

/** Shorter lists, and smaller groups, are shown one by one. */
const [FEWEST_FOLDED, FEWEST_IN_GROUP] = [7, 2];

/** Only the first of each group is explained, since whoever is in that group has its route too. */
function folded(
  engine: Engine,
  object: Entity,
  admitted: readonly Admitted[],
  limit: number,
  limits: RowLimits,
): Page<WhoCanRow> {
  const items: WhoCanRow[] = [];
  const total = admitted.reduce((sum, each) => sum + sizeOf(each), 0);
  let shown = 0;
  for (const { people, recipients, answerOf } of admitted) {
    let left: Bits = people.slice();
    for (let who = firstIn(left); who !== undefined && items.length < limit; who = firstIn(left)) {
      const first = answerOf(who);
      const row = answerRow(engine, first);
      // A detour is one member's own, and says nothing about the group.
      const shared =
        first.detours && row.isProtected ? answerRow(engine, { ...first, detours: undefined }) : row;
      const holder = total < FEWEST_FOLDED ? undefined : shared.route?.through.slice(1).at(-1);
      const members =
        holder && bothBits(left, asBits(engine.membership.crowdOf(holder.id), left.length).sure);
      const count = members && hasBit(members, who) ? countBits(members) : 0;
      if (holder && members && count >= FEWEST_IN_GROUP) {
        const key = `${object.id} ${holder.id} ${first.result} ${first.workspace} ${first.action} ${first.object}`;
        const ids = limits[key] ? idsIn(members).slice(0, limits[key]) : [];
        const rows = ids.map((each) => answerRow(engine, answerOf(each)));
        items.push({ ...shared, group: { key, holder, members: { items: rows, total: count } } });
        left = lessBits(left, members);
        shown += count;
      } else {
        items.push(row);
        clearBit(left, who);
        shown++;
      }
    }
    for (const who of recipients.slice(0, limit - items.length)) {
      items.push(answerRow(engine, answerOf(who)));
      shown++;
    }
  }
  return { items, total: items.length + total - shown };
}

export function accessTo(
  survey: Survey,
  object: Entity,
  people: string,
  limit: number,
  limits: RowLimits,
): ObjectAccess {
  const { engine } = survey;
  const admitted = admittedTo(survey, object, people);
  const count = (result: Result): number =>
    admitted.reduce((sum, each) => sum + (each.result === result ? sizeOf(each) : 0), 0);
  const isOpen = object.type !== 'path' && survey.hidingCarriers(object.id).length > 0;
  return {
    object: named(engine.scenario, object),
    caption:
      survey.captionOf(object) + (isOpen ? ' · others may read it through objects that are not listed' : ''),
    allowed: count('allow'),
    unknown: count('unknown'),
    rows: folded(engine, object, admitted, limits[object.id] ?? limit, limits),
  };
}
