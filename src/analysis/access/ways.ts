import type { ActionKind } from '../../model/action-names';
import type { Entity, EntityType, Id } from '../../model/entity';
import { FIELDS } from '../../model/fields';
import { addTo, cached } from '../../model/maps';
import { described } from '../../model/names';
import { isDbfsPath } from '../../model/paths';
import { ASKABLE_TYPES } from '../../model/question';
import type { Derivation, Scenario } from '../../model/scenario';
import { TYPES } from '../../model/types';
import { mountsByAsset } from '../../rules/catalog/mounted-shares';
import { Gap } from '../../rules/requirement';
import { routeAction } from '../../rules/routes';
import { flowsIn, outdatesFlows, upstreamOf } from './flows';
import { actionsOfKind } from './kinds';
import { metastoreOf } from './unplaced';
import type { Way } from './way';

const MOUNTS: Derivation<ReadonlyMap<Id, readonly Entity[]>> = {
  build: mountsByAsset,
  outdatedBy: outdatesFlows,
};

const NO_WAYS: readonly Way[] = [];
export const READABLE: readonly EntityType[] = 'targets' in FIELDS.reads ? FIELDS.reads.targets : [];

/** For each of `Flows.unplaced`, all whose data may lie in those files. */
const UNPLACED_DATA: Derivation<{ data: readonly Set<Id>[]; lists: Map<string, readonly Way[]> }> = {
  build: (scenario) => ({
    data: flowsIn(scenario).unplaced.map(({ ids }) => upstreamOf(scenario, ids)),
    lists: new Map(),
  }),
  outdatedBy: outdatesFlows,
};

/** The untraced carriers that could name this object, or open its files. Objects that fare alike get the very same list. */
export function untracedFor(scenario: Scenario, object: Entity): readonly Way[] {
  const { untraced, untracedIn, unplaced } = flowsIn(scenario);
  if (untraced.length === 0 || !READABLE.includes(object.type)) return NO_WAYS;
  const home = metastoreOf(scenario, object);
  const naming = untracedIn.get(home) ?? NO_WAYS;
  const { data, lists } = scenario.derived(UNPLACED_DATA);
  const holding = unplaced.filter((_, at) => data[at]?.has(object.id));
  if (holding.length === 0) return naming;
  const key = `${home} ${holding.map(({ ids }) => ids[0]).join()}`;
  return cached(lists, key, () => [...naming, ...holding.flatMap(({ ways }) => ways)]);
}

const HOMES: Derivation<readonly (Id | undefined)[]> = {
  build(scenario) {
    const workspaces = scenario.ofType('workspace');
    return workspaces.length > 0
      ? [...new Set(workspaces.map(({ metastore }) => metastore))]
      : scenario.idsOf('metastore');
  },
  outdatedBy: (before, after) =>
    [before, after].some((each) => each?.type === 'workspace' || each?.type === 'metastore'),
};

/** The metastores from which a path can be asked for, with a blank for the workspaces that have none. */
export const pathHomes = (scenario: Scenario): readonly (Id | undefined)[] => scenario.derived(HOMES);

/** In its own metastore an object governs its path, so the path opens it to nobody new. Elsewhere other rules decide. */
function pathWays(scenario: Scenario, { id, type, path }: Entity, from?: Way): Way[] {
  if (path === undefined || type === 'externalLocation' || isDbfsPath(path)) return [];
  return pathHomes(scenario)
    .filter((metastore) => metastore === undefined || !scenario.isWithin(id, metastore))
    .map((metastore) => ({
      action: 'read-files',
      object: path,
      on: id,
      metastore,
      from,
      changesViewer: true,
    }));
}

/** A mounted catalog holds all that is shared, whether the scenario lists it or not. Whoever gets into it may read that. */
export function unlistedMounts(scenario: Scenario, from: Way): Way[] {
  const mounts = scenario.derived(MOUNTS);
  if (mounts.size === 0) return [];
  const { id, parent } = scenario.get(from.on);
  const flows = flowsIn(scenario).bySource.get(id) ?? [];
  return [...(mounts.get(id) ?? []), ...(mounts.get(parent) ?? [])]
    .filter((catalog) => !flows.some(({ carrier }) => scenario.isWithin(carrier, catalog.id)))
    .map((catalog) => ({
      action: 'describe',
      object: catalog.id,
      on: catalog.id,
      from,
      changesViewer: true,
      doubt: new Gap(catalog, 'objects'),
    }));
}

const SIDE_WAYS: Derivation<ReadonlyMap<Id, readonly Way[]>> = {
  build(scenario) {
    const found = new Map<Id, readonly Way[]>();
    const hasMounts = scenario.derived(MOUNTS).size > 0;
    for (const type of ASKABLE_TYPES) {
      const [action] = actionsOfKind(type, 'read');
      if (!action || !(hasMounts || TYPES[type].fields.includes('path'))) continue;
      for (const id of scenario.idsOf(type)) {
        const byPath = pathWays(scenario, scenario.get(id));
        const ways = hasMounts
          ? [...byPath, ...unlistedMounts(scenario, { action, object: id, on: id })]
          : byPath;
        if (ways.length > 0) found.set(id, ways);
      }
    }
    return found;
  },
  outdatedBy: outdatesFlows,
};

/** By object, the ways to its data that lead through no carrier: its path, and a mounted share that does not list it. */
export const sideWaysIn = (scenario: Scenario): ReadonlyMap<Id, readonly Way[]> =>
  scenario.derived(SIDE_WAYS);

/**
 * Every way to do something of a kind to any of these objects, each once and the most direct first. For `read` these
 * include whatever carries their data, at any remove, but not `Flows.untraced`.
 */
export function waysTo(scenario: Scenario, objects: readonly Id[], kind: ActionKind = 'read'): Way[] {
  const ways = objects.flatMap((id) =>
    actionsOfKind(scenario.get(id).type, kind).map((action): Way => ({ action, object: id, on: id })),
  );
  if (kind !== 'read') return ways;
  const { bySource } = flowsIn(scenario);
  const reached = new Map<Id, Way[]>();
  const unlisted = new Map<Id, Way>();
  for (const way of ways) addTo(reached, way.on, way);
  // A map visits what is added to it meanwhile, so this goes breadth first and ends on any cycle.
  for (const [id, [first]] of reached) {
    ways.push(...pathWays(scenario, scenario.get(id), first?.from));
    for (const way of first ? unlistedMounts(scenario, first) : [])
      if (!unlisted.has(way.on)) unlisted.set(way.on, way);
    for (const { carrier, route } of bySource.get(id) ?? []) {
      if (route.isRelay) {
        if (first && !reached.has(carrier)) reached.set(carrier, [first]);
        continue;
      }
      const action = routeAction(route, scenario.get(carrier).type);
      if (reached.get(carrier)?.some((way) => way.action === action)) continue;
      const changesViewer = first?.changesViewer === true || route.seenAs !== undefined;
      const way = { action, object: carrier, on: carrier, from: first, changesViewer };
      addTo(reached, carrier, way);
      ways.push(way);
    }
  }
  ways.push(...unlisted.values());
  return ways;
}

const ONWARD = new WeakMap<readonly Way[], readonly Way[]>();

/** The untraced carriers that could name this object, and whatever hands on their data in turn. */
export function unsureWaysTo(scenario: Scenario, object: Entity): readonly Way[] {
  return cached(ONWARD, untracedFor(scenario, object), (untraced) => {
    const doubts = new Map(untraced.map(({ on, doubt }) => [on, doubt]));
    const onward = waysTo(scenario, [...doubts.keys()]).flatMap(({ action, object: by, on, from }) => {
      if (!from || by !== on) return [];
      const doubt = cached(doubts, on, () => doubts.get(from.on));
      return { action, object: on, on, doubt };
    });
    return [...untraced, ...onward];
  });
}

export const isDirect = ({ from, object, doubt }: Way): boolean =>
  !from && !doubt && typeof object === 'number';

/** Fits after "through": "view sales.core.big", or "the path s3://lake/orders". */
export const wayText = (scenario: Scenario, { object }: Way): string =>
  typeof object === 'string' ? `the path ${object}` : described(scenario, scenario.get(object));
