import { Engine } from '../../engine/engine';
import { hasBit } from '../../engine/evaluate/crowd';
import { unknownText } from '../../engine/explain/leaf-step';
import { realMembers } from '../../engine/lists/members';
import { isUnknown, type Entity, type Id } from '../../model/entity';
import { DEFAULT_ENTITLEMENTS } from '../../model/fields';
import { builtInGroup } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import type { Work } from '../../model/work';
import { MAYBE, NO, YES, type Truth } from '../../rules/requirement';
import type { MapKind } from '../map/kinds';
import { obstacleAfter } from '../map/least-grants';
import type { ByKind, Parcels } from '../map/parcels';
import { KindReach } from '../map/reach';
import { Roster } from '../map/roster';
import { StandIns } from '../stand-ins';
import { LEVEL_KINDS, rankOf, type RoleLevel, type LevelKind } from './levels';
import { Standing, type Support } from './standing';

export interface RoleCell {
  /** The highest that holds for all that the container has and will have. */
  readonly level: RoleLevel;
  /** A word or two on what the level alone would hide. */
  readonly note?: string;
  /** The privileges are held, and no workspace lets them be used. */
  readonly isBlocked: boolean;
  /** Another route keeps the level, whatever is set here. */
  readonly isHeldUp: boolean;
  /** Sentences. */
  readonly why: readonly string[];
}

type Reaches = (kind: MapKind) => Truth;

/** Carries work from one version's matrix to the next. */
export interface MatrixMemory {
  parcels?: Parcels;
}

const MOST_ROUTES = 3;
const VERBS: Record<LevelKind, string> = { read: 'Reads', write: 'Writes', manage: 'Manages' };

/** Someone who is in a group alone, and may work wherever one of its real members may. */
function standInFor(standIns: StandIns, { scenario, membership }: Engine, group: Entity): Id {
  const id = standIns.member(group);
  const version = standIns.versions[0] as Scenario;
  const members = realMembers(scenario, group.id);
  for (const workspace of version.ofType('workspace')) {
    const users = builtInGroup(scenario, workspace.id, 'users').id;
    if (!members.some((each) => membership.isIn(each, users) === YES)) continue;
    const { entitlements } = workspace;
    version.put({
      ...workspace,
      members: [...(workspace.members ?? []), id],
      ...(entitlements && { entitlements: [...entitlements, { to: id, rights: DEFAULT_ENTITLEMENTS }] }),
    });
  }
  return id;
}

/** For each row and column, whether some object there is reached in some workspace. */
function* reachesOf(
  engine: Engine,
  rows: readonly Entity[],
  columns: readonly Entity[],
  memory: MatrixMemory,
): Work<Reaches[][]> {
  const standIns = new StandIns([engine.scenario]);
  const people = rows.map((row) => (row.type === 'group' ? standInFor(standIns, engine, row) : row.id));
  for (const column of columns) standIns.object(column);
  const trial = new Engine(standIns.versions[0] as Scenario);
  const shown = new Set(columns.map(({ id }) => id));
  const placeOf = (id: Id): Id | undefined => {
    for (let at = trial.scenario.get(id); at.type !== 'account'; at = trial.scenario.get(at.parent))
      if (shown.has(at.id)) return at.id;
    return undefined;
  };
  const reach = new KindReach(trial, new Roster([trial], people), memory.parcels);
  memory.parcels = reach.parcels;
  const found = yield* reach.byPlace(placeOf, [...LEVEL_KINDS, 'through', 'create']);
  const places = columns.map(({ id }) =>
    columns.flatMap((each) => (each.id === id || each.parent === id ? (found.get(each.id) ?? []) : [])),
  );
  const truthIn = (byKind: ByKind, who: Id, kind: MapKind): Truth => {
    const reachers = byKind.get(kind);
    return !reachers ? NO : hasBit(reachers.sure, who) ? YES : hasBit(reachers.maybe, who) ? MAYBE : NO;
  };
  return people.map((who) =>
    places.map((all) => (kind) => Math.max(NO, ...all.map((each) => truthIn(each, who, kind))) as Truth),
  );
}

function sourceOf({ route: { through, on, right } }: Support, target: Id): string {
  if (through.length > 1) return `via ${through.at(-1)?.name}`;
  if (right === undefined) return on.type === 'metastore' ? 'as admin' : 'as owner';
  return on.id === target ? 'by default' : `from ${on.type}`;
}

function cellOf(standing: Standing, who: Entity, target: Entity, reaches: Reaches): RoleCell {
  const truths = new Map(LEVEL_KINDS.map((kind) => [kind, standing.truth(who.id, target.id, kind)]));
  const held = LEVEL_KINDS.filter((kind) => truths.get(kind) === YES);
  const top = held.at(-1);
  const level = top ?? 'none';
  const notes: { note: string; why: string }[] = [];

  // Managing brings no data, and whoever manages can also comment, which is a kind of writing.
  const usable = held.filter((kind) => kind !== 'manage').at(-1) ?? top;
  const obstacle =
    usable && reaches(usable) === NO && obstacleAfter(standing.engine, [], who.id, target.id, usable);
  if (obstacle) notes.push({ note: 'blocked', why: `No workspace allows it: ${obstacle}.` });
  const beyond = LEVEL_KINDS.filter((kind) => rankOf(kind) > rankOf(level));
  const partly = beyond.findLast((kind) => reaches(kind) === YES);
  if (partly)
    notes.push({
      note: `${partly} some`,
      why: `${VERBS[partly]} some of what is in it, or the ${target.type} alone.`,
    });
  const doubted = beyond.findLast((kind) => truths.get(kind) === MAYBE || reaches(kind) === MAYBE);
  const unknowns = doubted ? standing.unknowns(who.id, target.id, doubted) : [];
  const doubt = unknowns.length > 0 ? unknownText(unknowns) : 'some facts about what is in it are not known';
  if (top === 'manage' && !held.includes('write')) {
    const data = held.includes('read') ? 'and read' : reaches('read') === NO ? 'no data' : 'some data';
    notes.push({
      note: data,
      why: 'Managing does not include reading or writing, but allows granting both.',
    });
  }
  if (reaches('read') === NO && reaches('through') !== NO && !held.includes('read'))
    notes.push({
      note: 'indirect',
      why: 'Its data can arrive through a view, share, dashboard or app elsewhere.',
    });

  // Whoever creates a table owns it, and so reads and writes it.
  if (rankOf(level) < rankOf('write') && reaches('create') === YES)
    notes.push({ note: 'creates', why: 'Can create things in it, and would own them.' });

  const supports = held
    .toReversed()
    .map((kind) => ({ kind, all: standing.supports(who.id, target.id, kind) }));
  const other = supports[0]?.all.find(({ isOwn }) => !isOwn);
  const routes = supports.flatMap(({ kind, all }) =>
    all.slice(0, MOST_ROUTES).map(({ text }) => `${VERBS[kind]}: ${text}.`),
  );
  const { scenario } = standing.engine;
  const isPartial = isUnknown(scenario.enclosing(target, 'metastore') as Entity, 'objects');
  const said = notes[0]?.note ?? (other && sourceOf(other, target.id));
  return {
    level,
    note: [said, doubted && `${doubted}?`].filter(Boolean).join(', ') || undefined,
    isBlocked: Boolean(obstacle),
    isHeldUp: other !== undefined,
    why: [
      ...routes,
      ...notes.map(({ why }) => why),
      ...(doubted ? [`May ${doubted}: ${doubt}.`] : []),
      ...(isPartial ? ['Objects that are not listed may allow more, or less.'] : []),
    ],
  };
}

/** The effective level of each principal on each catalog or schema, row by row. It needs no table and no member. */
export function* roleCells(
  engine: Engine,
  rows: readonly Entity[],
  columns: readonly Entity[],
  memory: MatrixMemory = {},
): Work<RoleCell[][]> {
  if (rows.length === 0 || columns.length === 0) return rows.map(() => []);
  const reaches = yield* reachesOf(engine, rows, columns, memory);
  const standing = new Standing(engine);
  const cells: RoleCell[][] = [];
  for (const [row, who] of rows.entries()) {
    const line: RoleCell[] = [];
    for (const [column, target] of columns.entries()) {
      line.push(cellOf(standing, who, target, reaches[row]?.[column] as Reaches));
      yield { done: row, total: rows.length };
    }
    cells.push(line);
  }
  return cells;
}

/** The routes that keep a principal above a level. */
export function heldAbove(engine: Engine, who: Id, target: Id, level: RoleLevel): string | undefined {
  const standing = new Standing(engine);
  const { name } = engine.scenario.get(who);
  const highest = (truth: Truth): LevelKind | undefined =>
    LEVEL_KINDS.findLast(
      (each) => rankOf(each) > rankOf(level) && standing.truth(who, target, each) === truth,
    );
  const kind = highest(YES);
  if (kind) {
    const routes = standing.supports(who, target, kind).slice(0, MOST_ROUTES);
    return `${name} can still ${kind}: ${routes.map(({ text }) => text).join('; ')}.`;
  }
  const unsure = highest(MAYBE);
  return unsure && `It is not known whether ${name} can still ${unsure}.`;
}
