import type { Entity, Id } from '../../model/entity';
import { IdTable } from '../../model/id-table';
import { hasOwnerLevel, IS_OWNER } from '../../model/levels';
import { cached } from '../../model/maps';
import { homeOwner, isSharedFolder } from '../../model/names';
import { TRANSIENT } from '../../model/question';
import type { Right } from '../../model/rights';
import type { Derivation, Scenario } from '../../model/scenario';
import { isGroup } from '../../model/types';
import { together } from '../footprint';
import { adminsOf, BUILT_IN_GROUPS, usersOf } from '../identity';
import { gapIfUnset, possibleHolders } from '../relatives';
import { Gap, MAYBE, NO, YES, type Holder, type Place, type Register, type Truth } from '../requirement';

export const namedOwner = (object: Entity): Id | undefined =>
  object.acl?.find((entry) => entry.rights.includes(IS_OWNER))?.to;

function creatorsLevel(object: Entity): Right {
  if (object.type === 'secretScope') return 'MANAGE';
  if (object.type === 'clusterPolicy') return 'CAN USE';
  return hasOwnerLevel(object.type) && namedOwner(object) === undefined ? IS_OWNER : 'CAN MANAGE';
}

function addEntries(holders: Holder[], on: Entity): void {
  for (const { to, rights } of on.acl ?? [])
    for (const right of rights) holders.push({ who: to, on, key: 'acl', right });
  for (const holder of possibleHolders(on, 'acl')) holders.push(holder);
}

const NAMING_HOMES: readonly (string | undefined)[] = ['folder', 'user', 'servicePrincipal'];

/** By folder. Finding a name among all principals is slow, and every list passes each home several times. */
const HOME_OWNERS: Derivation<IdTable<Id | null>> = {
  build: () => new IdTable(),
  outdatedBy: (before, after) =>
    (NAMING_HOMES.includes(before?.type) || NAMING_HOMES.includes(after?.type)) &&
    (['type', 'name', 'parent', 'applicationId'] as const).some((key) => before?.[key] !== after?.[key]),
};

function ownerOfHome(scenario: Scenario, folder: Entity): Id | undefined {
  if (folder.id === TRANSIENT) return homeOwner(scenario, folder)?.id;
  const known = scenario.derived(HOME_OWNERS);
  let owner = known.get(folder.id);
  if (owner === undefined) known.set(folder.id, (owner = homeOwner(scenario, folder)?.id ?? null));
  return owner ?? undefined;
}

/** Every level that is held on this very object, whether or not the holder counts here. */
export function levelsOn(object: Entity, place: Place): Holder[] {
  const { scenario, workspace } = place;
  const holders: Holder[] = [];
  addEntries(holders, object);
  if (object.creator === undefined)
    for (const holder of possibleHolders(object, 'creator')) holders.push(holder);
  else
    holders.push({
      who: object.creator,
      on: object,
      key: 'creator',
      right: creatorsLevel(object),
      as: 'as creator of',
    });
  if (!workspace) return holders;
  const isRoot = object.parent === workspace.id;
  const root =
    (object.type !== 'folder' || isRoot) && scenario.idsOf('rootAcl').length > 0
      ? scenario.child(workspace.id, 'rootAcl', object.type)
      : undefined;
  if (root) addEntries(holders, root);
  const home = object.type === 'folder' ? ownerOfHome(scenario, object) : undefined;
  if (home !== undefined) holders.push({ who: home, on: object, right: 'CAN MANAGE', as: 'on the home' });
  if (isSharedFolder(scenario, object))
    holders.push({ who: usersOf(workspace, place), on: object, right: 'CAN MANAGE', as: 'by default on' });
  return holders;
}

const unassignedMayCount = (workspace: Entity): Gap | undefined => gapIfUnset(workspace, 'allGroupsCount');

/** Whether an entry for this principal counts in the workspace. */
export function counts(who: Id, place: Place): Truth {
  const { workspace, scenario } = place;
  if (!workspace || !isGroup(scenario.get(who))) return YES;
  const users = usersOf(workspace, place);
  if (who === users) return place.narrowed && place.flipped !== 'ws.open.group-cluster' ? NO : YES;
  if (
    scenario.get(who).type !== 'group' ||
    workspace.allGroupsCount ||
    place.flipped === 'ws.open.unassigned-groups'
  )
    return YES;
  return Math.max(place.isIn(who, users), unassignedMayCount(workspace) ? MAYBE : NO) as Truth;
}

/** The holders that count in the workspace. One that only may count gets the gap that stands in the way. */
export function counting(holders: readonly Holder[], place: Place): readonly Holder[] {
  let counted: Holder[] | undefined;
  for (let at = 0; at < holders.length; at++) {
    const holder = holders[at] as Holder;
    const truth = holder.gap ? YES : counts(holder.who, place);
    if (truth === YES) counted?.push(holder);
    else counted ??= holders.slice(0, at);
    if (truth !== MAYBE) continue;
    const { who, on, key, item, right, as } = holder;
    const workspace = place.workspace as Entity;
    const isUnassigned = place.isIn(who, usersOf(workspace, place)) === NO;
    const gap = new Gap(workspace, isUnassigned ? 'allGroupsCount' : 'members');
    counted?.push({ who, on, key, item, right, as, gap });
  }
  return counted ?? holders;
}

const COUNTED_ON = new WeakMap<Place, IdTable<readonly Holder[]>>();
const newTable = (): IdTable<readonly Holder[]> => new IdTable();

/** The levels that count on this very object. Its own actions, its folders and the jobs that run it all ask. */
export function countedOn(object: Entity, place: Place): readonly Holder[] {
  if (object.id === TRANSIENT) return counting(levelsOn(object, place), place);
  const known = cached(COUNTED_ON, place, newTable);
  let holders = known.get(object.id);
  if (!holders) known.set(object.id, (holders = counting(levelsOn(object, place), place).slice()));
  return holders;
}

export const ADMIN_OF = 'admin of';

/** Admins, and every member while access control is off. */
function workspaceWide(workspace: Entity, place: Place): readonly Holder[] {
  const holders = [...adminsOf(workspace, place, workspace, ADMIN_OF)];
  const gap = gapIfUnset(workspace, 'accessControl');
  if (gap || workspace.accessControl === false)
    holders.push({ who: usersOf(workspace, place), on: workspace, as: 'access control is off in', gap });
  return [...holders, ...possibleHolders(workspace, 'rootAcls')];
}

const LEVELS = together(BUILT_IN_GROUPS, {
  own: ['acl', 'creator'],
  above: { folder: ['name'], gitFolder: ['name'], workspace: ['id', 'name', 'accessControl', 'rootAcls'] },
  elsewhere: { rootAcl: ['name', 'acl'], user: ['name'], servicePrincipal: ['name', 'applicationId'] },
  namesakes: ['user', 'servicePrincipal'],
  setting: ['workspace'],
});

/** What `counting` reads. */
export const COUNTING = together(BUILT_IN_GROUPS, {
  elsewhere: { workspace: ['allGroupsCount'] },
  setting: ['workspace', 'narrowed'],
  membership: true,
});
export const COUNTED = together(LEVELS, COUNTING);

export const everyLevel: Register = {
  footprint: LEVELS,
  of: (at, place) => (at.type === 'workspace' ? workspaceWide(at, place) : levelsOn(at, place)),
};

export const countedLevels: Register = {
  footprint: COUNTED,
  of: (at, place) => (at.type === 'workspace' ? workspaceWide(at, place) : countedOn(at, place)),
};
