import type { Engine } from '../../engine/engine';
import { isId, type Entity, type EntityType, type Id } from '../../model/entity';
import { addTo } from '../../model/maps';
import { pathClaims, volumeNameIn } from '../../model/paths';
import { lookUpIn } from '../../model/resolve';
import type { Derivation, Scenario } from '../../model/scenario';
import { isExpectation, isPrincipalType } from '../../model/types';
import { changedFacts, type FactKey } from '../../rules/footprint';
import { Gap } from '../../rules/requirement';
import { DATA_ROUTES, itsReads, routeAction, type DataRoute } from '../../rules/routes';
import { isUnplaced, metastoresFor, unplacedIn, type Unplaced } from './unplaced';
import type { Way } from './way';

/** A carrier draws on a source. */
export interface Flow {
  readonly source: Id;
  readonly carrier: Id;
  readonly route: DataRoute;
  /** The carrier names the source's files, which no filter or mask covers. */
  readonly byPath: boolean;
}

export interface Flows {
  readonly bySource: ReadonlyMap<Id, readonly Flow[]>;
  readonly byCarrier: ReadonlyMap<Id, readonly Flow[]>;
  /** The carriers whose sources are not all known, and that may therefore hand on anything, with the ways of `unplaced`. */
  readonly untraced: readonly Way[];
  readonly untracedIn: ReadonlyMap<Id | undefined, readonly Way[]>;
  readonly unplaced: readonly Unplaced[];
  /** By source, the notebooks, files and pipelines that read it. They hand nothing on to whoever runs them. */
  readonly byCode: ReadonlyMap<Id, readonly Id[]>;
  /** Whether there are providers, so that an object may stand for another by its name alone. */
  readonly mayMount: boolean;
}

/** What a path in `reads` stands for. Any metastore may have registered those files. */
export function objectsAt(scenario: Scenario, path: string, reader: Entity): Id[] {
  const volume = volumeNameIn(path);
  if (volume)
    return metastoresFor(scenario, reader).flatMap((home) =>
      home === undefined ? [] : lookUpIn(scenario, home, 'volume', volume.join('.')).map(({ id }) => id),
    );
  return scenario
    .idsOf('metastore')
    .flatMap(
      (metastore) =>
        pathClaims(scenario, metastore, 'data').containing(path) ??
        pathClaims(scenario, metastore, 'location').containing(path) ??
        [],
    );
}

/** Facts that say who holds what, and are known to leave names, tags and the flow of data as they are. */
export const HOLDER_FACTS: readonly FactKey[] = [
  ...([
    'grants',
    'denies',
    'acl',
    'entitlements',
    'members',
    'admins',
    'admin',
    'owner',
    'active',
    'usedBy',
  ] as const),
  ...(['comment', 'description', 'origins', 'managedBy', 'imports'] as const),
];

const BESIDE_FLOWS: readonly FactKey[] = [...HOLDER_FACTS, 'tags', 'bindings', 'mask', 'rowFilter'];
const NO_IDS: readonly Id[] = [];
const CODE: readonly EntityType[] = ['notebook', 'file', 'pipeline'];

const neverFlows = (type: EntityType): boolean =>
  isPrincipalType(type) || isExpectation(type) || type === 'column' || type === 'policy';

/** It neither draws on anything nor lies at a path. Whatever names it is edited itself when it comes or goes. */
const isBare = (entity: Entity): boolean =>
  ['catalog', 'schema', 'table'].includes(entity.type) &&
  entity.path === undefined &&
  !isUnplaced(entity) &&
  itsReads(entity).length === 0;

const readByCode = (scenario: Scenario, code: Entity): readonly Id[] =>
  !code.reads || code.reads.every(isId)
    ? ((code.reads as readonly Id[] | undefined) ?? NO_IDS)
    : code.reads.flatMap((ref) => (typeof ref === 'string' ? objectsAt(scenario, ref, code) : ref));

const namesFiles = (ref: unknown): boolean => typeof ref === 'string' && !volumeNameIn(ref);

const FLOWS: Derivation<Flows> = {
  build(scenario) {
    const [bySource, byCarrier, untraced] = [new Map<Id, Flow[]>(), new Map<Id, Flow[]>(), [] as Way[]];
    const pathReaders: Way[] = [];
    const add = (flow: Flow): void => {
      addTo(bySource, flow.source, flow);
      addTo(byCarrier, flow.carrier, flow);
    };
    const follow = (route: DataRoute, carrier: Id): void => {
      const entity = scenario.get(carrier);
      const sources = route.sources(entity, scenario);
      const way = (): Way => ({ action: routeAction(route, entity.type), object: carrier, on: carrier });
      if (sources.some(namesFiles)) pathReaders.push(way());
      for (const ref of sources)
        if (typeof ref === 'number') add({ source: ref, carrier, route, byPath: false });
        else if (ref instanceof Gap) untraced.push({ ...way(), doubt: ref });
        else
          for (const source of objectsAt(scenario, ref, entity))
            add({ source, carrier, route, byPath: true });
    };
    for (const route of DATA_ROUTES)
      for (const type of route.types) scenario.idsOf(type).forEach((carrier) => follow(route, carrier));
    const byCode = new Map<Id, Id[]>();
    for (const code of scenario.ofType(...CODE))
      for (const source of readByCode(scenario, code)) addTo(byCode, source, code.id);
    const untracedIn = new Map<Id | undefined, Way[]>();
    for (const way of untraced)
      for (const home of metastoresFor(scenario, (way.doubt as Gap).entity)) addTo(untracedIn, home, way);
    const mayMount = scenario.idsOf('provider').length > 0;
    const unplaced = unplacedIn(scenario, pathReaders);
    const all = [...untraced, ...unplaced.flatMap(({ ways }) => ways)];
    return { bySource, byCarrier, untraced: all, untracedIn, unplaced, byCode, mayMount };
  },
  outdatedBy: (before, after) =>
    [before, after].some((each) => each && !neverFlows(each.type)) &&
    changedFacts(before, after).some((key) => !BESIDE_FLOWS.includes(key)),
  patched: (flows, before, after) =>
    !flows.mayMount && !(before && after) && isBare((before ?? after) as Entity) ? flows : undefined,
};

/** For what is derived from the flows. */
export const outdatesFlows = FLOWS.outdatedBy;

/** Who draws on what, as `DATA_ROUTES` declares it. */
export const flowsIn = (scenario: Scenario): Flows => scenario.derived(FLOWS);

/** Whether the filters and masks on a flow's source see someone other than the caller, or nobody. */
export function isLent(
  { scenario, stages }: Engine,
  { route: { seenAs }, carrier, byPath }: Flow,
): boolean | Gap {
  if (byPath || seenAs === 'nobody') return true;
  return seenAs !== undefined && (seenAs.when?.(scenario.get(carrier), stages.root) ?? true);
}

/** The objects and all that they draw on, at any remove. */
export function upstreamOf(scenario: Scenario, objects: Iterable<Id>): Set<Id> {
  const { byCarrier } = flowsIn(scenario);
  const found = new Set(objects);
  for (const id of found) for (const { source } of byCarrier.get(id) ?? []) found.add(source);
  return found;
}

/** The objects and all that draws on them, at any remove. Code that reads them is among it. */
export function downstreamOf(scenario: Scenario, objects: Iterable<Id>): Set<Id> {
  const { bySource, byCode } = flowsIn(scenario);
  const found = new Set(objects);
  for (const id of found) {
    for (const { carrier } of bySource.get(id) ?? []) found.add(carrier);
    for (const code of byCode.get(id) ?? []) found.add(code);
  }
  return found;
}

/** What a carrier, or a piece of code, itself draws on. */
export const sourcesOf = (scenario: Scenario, reader: Entity): readonly Id[] =>
  CODE.includes(reader.type)
    ? readByCode(scenario, reader)
    : (flowsIn(scenario)
        .byCarrier.get(reader.id)
        ?.map(({ source }) => source) ?? NO_IDS);
