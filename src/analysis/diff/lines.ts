import { Cast, hasClass } from '../../engine/evaluate/cast';
import { asBits, bitsOf, hasBit, intersect, lessBits, type Bits } from '../../engine/evaluate/crowd';
import { addList, bitsOfList } from '../../engine/evaluate/id-lists';
import type { Named } from '../../engine/explain/decision';
import { named, namedById } from '../../engine/explain/naming';
import type { ActionKind } from '../../model/action-names';
import { ACCOUNT, ACCOUNT_USERS, isId, type Entity, type EntityType, type Id } from '../../model/entity';
import { cached, groupBy } from '../../model/maps';
import { described } from '../../model/names';
import { FOLDERS, isGroup, livesInFolders, TYPES } from '../../model/types';
import { counted, formatCount, listed } from '../../model/wording';
import { YES } from '../../rules/requirement';
import { isAllIn, SharedLists } from '../people/shared-lists';
import { cellsOf, type Cell, type CellTest } from './cells';
import { claimsOf, claimsText, countsText, gravity, leastOf, type Claim } from './claims';
import { DiffInquiry } from './inquiry';
import { movementsOf, type Movement } from './movements';
import { DIRECTIONS, Shift, type ActionShift, type Direction, type Patch } from './shifts';
import { tallies, type Tallied } from './tallies';
import { sharesProviso } from './unlisted-shares';

/** People who gain or lose alike in one catalog, or among one workspace's or metastore's objects of a kind. */
export interface DiffLine extends Direction {
  /** True of everyone whom it names: "12 members of analysts each gain read on 40 tables in catalog sales". */
  readonly summary: string;
  /** The kinds of action that change, the gravest first. */
  readonly kinds: readonly ActionKind[];
  readonly types: readonly EntityType[];
  /** The smallest thing that holds all the objects. */
  readonly scope: Named;
  /** Each of the people has a change in at least one of these. */
  readonly workspaces: readonly Named[];
  readonly principals: readonly Id[];
  /** On how many objects the gravest kind changes for each of them, at least. */
  readonly objectCount: number;
  /** Exactly who has which change, of all its people or some of them. There can be millions, so they are made as they are wanted. A recipient's are few, and ignore `keeps`. */
  cells(some?: readonly Id[], keeps?: CellTest): Iterable<Cell>;
  /** The same without workspaces, and so far fewer. They may hold other people too. */
  movements(): Iterable<Movement>;
}

const MOST_NAMED = 3;
/** With more than this many different changes in one place, those of a like size are told together. */
const MOST_EXACT_LINES = 6;

export interface Bracket {
  readonly claims: readonly Claim[];
  readonly isExact: boolean;
  readonly principals: readonly Id[];
}

function brackets(all: readonly Tallied[], { seeds, filter }: DiffInquiry, lists: SharedLists): Bracket[] {
  const worded = all.map(({ tally, principals }) => ({ claims: claimsOf(tally, filter.action), principals }));
  let groups = groupBy(worded, ({ claims }) =>
    claims.map(({ word, counts }) => `${word} ${[...counts].sort()}`).join(),
  );
  const isExact = groups.size <= MOST_EXACT_LINES;
  const sizeOf = ({ word, total }: Claim, at: number): string =>
    `${word} ${at === 0 ? Math.floor(Math.log10(total)) : ''}`;
  if (!isExact) groups = groupBy(worded, ({ claims }) => claims.map(sizeOf).join());
  // A line may have most of the estate's people, which bits put in order far sooner than a sort.
  const inOrder = (some: readonly Pick<Tallied, 'principals'>[]): readonly Id[] => {
    const bits = new Int32Array(seeds.words);
    for (const { principals } of some) for (const ids of principals) addList(bits, ids);
    return lists.of(bits);
  };
  return [...groups.values()].map((some) => ({
    claims: leastOf(some.map(({ claims }) => claims)),
    isExact: isExact || some.length === 1,
    principals: inOrder(some),
  }));
}

function verb({ kind, widens }: Direction, count: number): string {
  const word = widens ? 'gain' : 'lose';
  if (count === 1) return kind === 'uncertain' ? `may ${word}` : `${word}s`;
  return `${kind === 'uncertain' ? 'may ' : ''}each ${word}`;
}

/** "ana and ben", "12 members of analysts". A group is named only where it stands for members who are not listed. */
export function peopleText(inquiry: DiffInquiry, principals: readonly Id[]): string {
  const nameOf = (id: Id): string => {
    const entity = inquiry.home(id).get(id);
    return isGroup(entity) ? `anyone in ${entity.name}` : described(inquiry.home(id), entity);
  };
  if (principals.length <= MOST_NAMED) return listed(principals.map(nameOf));
  const holds = (group: Id): boolean =>
    group !== ACCOUNT_USERS &&
    inquiry.versions.some(
      ({ membership }) =>
        membership.isGroup(group) &&
        isAllIn(principals, asBits(membership.crowdOf(group), inquiry.seeds.words).sure),
    );
  const group = [...inquiry.seeds.namedGroups].find((id) => holds(id) && !inquiry.home(id).get(id).implicit);
  return `${formatCount(principals.length)} ${group === undefined ? 'principals' : `members of ${inquiry.home(group).get(group).name}`}`;
}

/** The objects and workspaces in which any of these people move. */
function extentOf(
  patches: readonly Patch[],
  direction: number,
  principals: readonly Id[],
): { objects: Set<Id>; workspaces: Set<Id | undefined>; own: Patch[] } {
  const [objects, workspaces, own] = [new Set<Id>(), new Set<Id | undefined>(), [] as Patch[]];
  const people = bitsOfList(principals);
  const classes = new Map<Cast, Bits>();
  const seen = new Set<Shift>();
  const isNew = (workspace: Id | undefined): boolean => !workspaces.has(workspace);
  const note = (
    changes: readonly ActionShift[],
    some: readonly Id[],
    includes: (bits: Bits) => boolean,
    isShared: boolean,
  ): boolean => {
    const moving = changes.filter(({ moved }) => moved[direction] && includes(moved[direction]));
    for (const shift of moving.flatMap(({ shifts }) => shifts)) {
      if (seen.has(shift)) continue;
      if (isShared) seen.add(shift);
      for (const [workspace, bits] of shift.byWorkspace(direction, isNew))
        if (includes(bits)) workspaces.add(workspace);
    }
    if (moving.length > 0) for (const id of some) objects.add(id);
    return moving.length > 0;
  };
  for (const patch of patches) {
    const { cast } = patch;
    const exceptions = patch.exceptions.filter(({ who }) => hasBit(people, who));
    const isAllExcepted =
      exceptions.reduce((sum, each) => sum + each.objects.length, 0) ===
      principals.length * patch.objects.length;
    const theirs = cached(classes, cast, () => cast.classesOf(people));
    let isTheirs =
      !isAllExcepted && note(patch.changes, patch.objects, (bits) => intersect(bits, theirs), true);
    for (const { who, objects: some, changes } of exceptions)
      isTheirs = note(changes, some, (bits) => hasClass(bits, cast.classOf(who)), false) || isTheirs;
    if (isTheirs) own.push(patch);
  }
  return { objects, workspaces, own };
}

function scopeOf(inquiry: DiffInquiry, objects: Iterable<Id>): Entity {
  let chain: Entity[] | undefined;
  for (const id of objects) {
    const scenario = inquiry.home(id);
    const object = scenario.get(id);
    if (chain?.[0]?.id === object.parent) continue;
    chain = chain
      ? chain.slice(chain.findIndex((each) => scenario.isWithin(id, each.id)))
      : scenario.lineage(object);
  }
  return chain?.[0] ?? inquiry.after.scenario.account;
}

export function lineOf(
  inquiry: DiffInquiry,
  direction: Direction,
  { claims, isExact, principals }: Bracket,
  objects: ReadonlySet<Id>,
): Omit<DiffLine, 'workspaces' | 'cells' | 'movements'> {
  const scope = scopeOf(inquiry, objects);
  const home = inquiry.home(scope.id);
  const isRootFolder =
    objects.size > 1 && scope.type === 'folder' && home.get(scope.parent).type === 'workspace';
  const place = described(home, isRootFolder ? home.get(scope.parent) : scope);
  const isOnScope = (type: EntityType, count: number): boolean =>
    type === scope.type && count === 1 && objects.has(scope.id) && !FOLDERS.includes(type);
  let isPlaceNamed = false;
  const objectsText = ({ counts, total }: Claim): string => {
    if (objects.size === 1) return ((isPlaceNamed = true), place);
    if (counts.size === 0) return `at least ${counted(total, 'object')}`;
    const inside = new Map([...counts].filter(([type, count]) => !isOnScope(type, count)));
    const texts = [
      ...(inside.size < counts.size ? [`the ${TYPES[scope.type].label} itself`] : []),
      ...(inside.size > 0 ? [`${isExact ? '' : 'at least '}${countsText(inside)}`] : []),
    ];
    return texts.join(inside.size > 1 ? ', ' : ' and ');
  };
  const changes = claimsText(claims, objectsText);
  const sentence = `${peopleText(inquiry, principals)} ${verb(direction, principals.length)} ${changes}`;
  const namesScope = claims.some(({ counts }) => [...counts].some(([type, count]) => isOnScope(type, count)));
  const where = isPlaceNamed ? '' : `${namesScope || changes.includes(';') ? ',' : ''} in ${place}`;
  const versions = inquiry.versions.map(({ scenario }) => scenario);
  return {
    ...direction,
    summary: sentence + where + sharesProviso(versions, { ...direction, principals }, scope, claims),
    kinds: [...new Set(claims.map(({ kind }) => kind))],
    types: [...new Set(claims.flatMap(({ counts }) => [...counts.keys()]))],
    scope: named(home, scope),
    principals,
    objectCount: claims[0]?.total ?? 0,
  };
}

/** Its catalog, or else its workspace or metastore and its kind of object. */
function neighbourhood(inquiry: DiffInquiry, { type, objects: [id = ACCOUNT] }: Patch): string {
  const scenario = inquiry.home(id);
  const [, container, top] = scenario.lineage(scenario.get(id)).reverse();
  return top?.type === 'catalog' ? `${top.id}` : `${container?.id} ${livesInFolders(type) ? 'folder' : type}`;
}

export const byGravity = (a: DiffLine, b: DiffLine): number =>
  Number(a.kind === 'uncertain') - Number(b.kind === 'uncertain') ||
  gravity(b.kinds[0] ?? 'see') - gravity(a.kinds[0] ?? 'see') ||
  Number(a.widens) - Number(b.widens) ||
  b.objectCount - a.objectCount ||
  b.principals.length - a.principals.length;

/** Words the patches, so that one grant on a catalog reads as a line or a few. The gravest come first. */
export function* linesOf(inquiry: DiffInquiry, all: readonly Patch[]): Generator<undefined, DiffLine[]> {
  const lines: DiffLine[] = [];
  const lists = new SharedLists();
  function* word(patches: readonly Patch[], at: number, told: Bits): Generator<undefined, void> {
    for (const bracket of brackets(tallies(patches, at, told), inquiry, lists)) {
      const { objects, workspaces, own } = extentOf(patches, at, bracket.principals);
      const ids = [...workspaces].filter(isId).sort((a, b) => a - b);
      lines.push({
        ...lineOf(inquiry, DIRECTIONS[at] as Direction, bracket, objects),
        workspaces: ids.map((id) => namedById(inquiry.home(id), id)),
        cells: (some = bracket.principals, keeps) => cellsOf(own, at, some, keeps),
        movements: () => movementsOf(own, at),
      });
      yield;
    }
  }
  // Someone who comes or goes may be on every list that is not known in full. That is told once, and not in each place.
  const { passing, seeds } = inquiry;
  const [everyone, passers] = [asBits(YES, seeds.words).sure, bitsOf(passing, seeds.words)];
  const stayers = lessBits(everyone, passers);
  for (const patches of groupBy(all, (patch) => neighbourhood(inquiry, patch)).values())
    for (const [at, { kind }] of DIRECTIONS.entries())
      yield* word(patches, at, kind === 'uncertain' ? stayers : everyone);
  for (const [at, { kind }] of DIRECTIONS.entries())
    if (kind === 'uncertain' && passing.size > 0) yield* word(all, at, passers);
  return lines.sort(byGravity);
}

/** "in dev and prod", or "in dev or prod" where not everyone need have a change in each. */
export function workspacesText({
  workspaces,
  principals,
  summary,
}: Pick<DiffLine, 'workspaces' | 'principals' | 'summary'>): string {
  const names = workspaces.map(({ name }) => name);
  if (names.length === 1 && summary.endsWith(` workspace ${names[0]}`)) return '';
  if (names.length > MOST_NAMED)
    return `in ${principals.length > 1 ? 'some of ' : ''}${names.length} workspaces`;
  return names.length > 0 ? `in ${listed(names, principals.length > 1 ? 'or' : 'and')}` : '';
}
