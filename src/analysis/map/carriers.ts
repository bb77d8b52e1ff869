import type { Engine } from '../../engine/engine';
import { familiesOf } from '../../engine/lists/families';
import { isUnknown, type Entity, type EntityType, type Id, type Ref } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { compareNames } from '../../model/names';
import type { Scenario } from '../../model/scenario';
import { TYPES } from '../../model/types';
import { abridged } from '../../model/wording';
import { bindingOf } from '../../rules/catalog/reach';
import { Gap } from '../../rules/requirement';
import { objectsAt } from '../access/flows';
import { inNameOrder } from './name-order';
import { boxOf, labelOf, type Folding, type Node } from './nodes';
import type { Binding, Carrier } from './picture';
import type { BoxFinder } from './where';

const CARRIER_TYPES: readonly EntityType[] = ['share', 'pipeline', 'job', 'app', 'servingEndpoint'];
const MOST_CARRIERS = 6;

interface Load {
  readonly from: readonly Id[];
  readonly to: readonly Id[];
  /** It may read or write more. */
  readonly isOpen: boolean;
}

/** What something is declared to read and write, itself and through the code that it runs. */
function loadOf(scenario: Scenario, carrier: Entity): Load {
  const [from, to] = [[] as Id[], [] as Id[]];
  const isData = (id: Id): boolean => ['securable', 'hive'].includes(TYPES[scenario.get(id).type].family);
  const note = (into: Id[], refs: readonly Ref[] = []): void => {
    for (const ref of refs)
      for (const id of typeof ref === 'string' ? objectsAt(scenario, ref, carrier) : [ref])
        if (isData(id)) into.push(id);
  };
  if (carrier.type === 'share') {
    const abroad = (carrier.recipients ?? []).map((id) => scenario.get(id).metastore);
    const mounts = scenario
      .ofType('catalog')
      .filter(
        ({ share, provider, parent }) =>
          share?.toLowerCase() === carrier.name.toLowerCase() &&
          scenario.find(provider)?.metastore === carrier.parent &&
          abroad.includes(parent),
      );
    return {
      from: carrier.assets ?? [],
      to: mounts.map(({ id }) => id),
      isOpen: isUnknown(carrier, 'assets'),
    };
  }
  const tasks = familiesOf(scenario, 'task');
  const parts = new Set([carrier.id]);
  let isOpen = false;
  for (const id of parts) {
    const part = scenario.get(id);
    for (const refs of [part.reads, part.userReads]) note(from, refs);
    for (const refs of [part.writes, part.userWrites]) note(to, refs);
    for (const next of [tasks.get(id), part.run, part.notebooks, part.calls, part.userCalls].flat())
      if (next !== undefined && isData(next)) from.push(next);
      else if (next !== undefined) parts.add(next);
    isOpen ||=
      part.unknown?.some((key) => ['reads', 'writes', 'tasks', 'run', 'notebooks'].includes(key)) === true;
  }
  return { from, to, isOpen };
}

const UNREAD: Load = { from: [], to: [], isOpen: false };

/** Each share, job or app that moves data or may do so. Past the first `most` of a type, they are only counted. */
export function loadsIn(scenario: Scenario, most = Infinity): Map<Id, Load> {
  const loads = CARRIER_TYPES.flatMap((type) =>
    inNameOrder(scenario, scenario.ofType(type)).map(
      (carrier, at) => [carrier.id, at < most ? loadOf(scenario, carrier) : UNREAD] as const,
    ),
  );
  return new Map(
    loads.filter(([, load]) => load === UNREAD || load.isOpen || load.from.length + load.to.length > 0),
  );
}

export function carriersOf(folding: Folding, loads: ReadonlyMap<Id, Load>, places: BoxFinder): Carrier[] {
  const { scenario } = folding;
  function show(entity: Entity): Node {
    const { id, type, name, recipients = [] } = entity;
    const home = scenario.idsOf('workspace').length > 1 && scenario.enclosing(entity, 'workspace');
    const names = recipients.map((each) => scenario.get(each).name).sort(compareNames);
    const place = home ? ` in ${home.name}` : names.length > 0 ? ` to ${abridged(names, 1)}` : '';
    return {
      key: `carrier/${id}`,
      id,
      type,
      name,
      caption: labelOf(type) + place,
      state: 'leaf',
      children: [],
      ids: [id],
      isDeep: false,
    };
  }
  const byType = groupBy(
    [...loads.keys()].map((id) => scenario.get(id)),
    ({ type }) => type,
  );
  const fair = Math.floor(MOST_CARRIERS / byType.size);
  return [...byType]
    .flatMap(([type, all]) =>
      folding.page(
        `carrier/${type}`,
        all,
        loads.size <= MOST_CARRIERS || all.length <= fair ? all.length : 0,
        show,
      ),
    )
    .map((node) => {
      const own = node.ids.map((id) => loads.get(id) as Load);
      const keys = (side: 'from' | 'to'): string[] => {
        const ids = new Set(own.flatMap((load) => load[side]));
        const boxes = new Set([...ids].map((id) => places.nearest(id)));
        return places.nodes.flatMap((box) => (boxes.has(box) ? box.key : []));
      };
      const caption = own.some(({ isOpen }) => isOpen) ? 'data not all known' : node.caption;
      return { ...boxOf(node), caption, from: keys('from'), to: keys('to') };
    });
}

const MODES = ['read-write', 'read-only', 'unknown'] as const;

/** Of several catalogs or workspaces in one box, the widest binding is told. What is open to every workspace has none. */
export function bindingsOf({ scenario, stages }: Engine, places: BoxFinder): Binding[] {
  const isWorkspaces = ({ type }: Node): boolean => type === 'workspace';
  return places.nodes
    .filter((node) => (node.id !== undefined || node.type === 'catalog') && !isWorkspaces(node))
    .flatMap((box) =>
      places.nodes.filter(isWorkspaces).flatMap((workspaces) => {
        const found = box.ids.flatMap((id) =>
          workspaces.ids.map((workspace) => {
            const [securable, stage] = [scenario.get(id), stages.root.in(scenario.get(workspace))];
            const mode = stage.metastore?.id === securable.parent && bindingOf(securable, stage);
            return mode instanceof Gap ? 'unknown' : mode;
          }),
        );
        const mode = MODES.find((each) => found.includes(each));
        return mode ? [{ box: box.key, workspace: workspaces.key, mode }] : [];
      }),
    );
}
