import { ACCOUNT, isUnknown, type Entity, type EntityType, type Id } from '../../model/entity';
import { groupBy } from '../../model/maps';
import { fullName } from '../../model/names';
import { ASKABLE_TYPES } from '../../model/question';
import type { Scenario } from '../../model/scenario';
import { livesInFolders, SCHEMA_OBJECTS } from '../../model/types';
import { capitalised, plural } from '../../model/wording';
import { inNameOrder } from './name-order';
import { countOf, labelOf, PAGE, type Folding, type Node } from './nodes';
import { flattened } from './picture';

const ASKABLE = new Set(ASKABLE_TYPES);
const TYPES_IN_ORDER = ASKABLE_TYPES.toSorted(
  (a, b) => Number(livesInFolders(a)) - Number(livesInFolders(b)),
);
const CONTAINERS: readonly EntityType[] = ['catalog', 'schema', 'hiveCatalog', 'hiveSchema'];
const [MOST_OPEN_METASTORES, FIRST_METASTORES, FIRST_WORKSPACES] = [2, 5, 3];
const MOST_AT_ONCE = 6;
/** By how many metastores there are. */
const FIRST_CATALOGS = [6, 4];

/** Everyone manages /Shared and their own home, so a folder counts only once the scenario says something about it. */
const isMapped = ({ type, implicit, acl }: Entity): boolean =>
  ASKABLE.has(type) && !(type === 'folder' && implicit && !acl);

/** The objects' side: metastores, which open to catalogs and on to single objects, and then workspaces. */
export function whereNodes(folding: Folding): Node[] {
  const { scenario } = folding;
  const inOrder = (entities: readonly Entity[]): Entity[] => inNameOrder(scenario, entities);
  const metastores = inOrder(scenario.ofType('metastore'));
  const inside = ({ id }: Entity): Entity[] => scenario.children(id).filter(isMapped);
  const basics = ({ id, type, name }: Entity): Pick<Node, 'key' | 'id' | 'type' | 'name' | 'ids'> => ({
    key: String(id),
    id,
    type,
    name,
    ids: [id],
  });
  /** An open box leaves its contents to the boxes inside it. */
  const framed = (node: Node): Node => (node.state === 'open' ? { ...node, isDeep: false } : node);

  const fits = (...types: readonly EntityType[]): boolean =>
    types.reduce((sum, type) => sum + scenario.idsOf(type).length, 0) <= MOST_AT_ONCE;
  /** A small estate has room to show more from the start. */
  const opens = [
    fits('catalog', 'schema') && 'catalog',
    fits('catalog', 'schema', ...SCHEMA_OBJECTS) && 'schema',
  ];

  function object(entity: Entity): Node {
    const isContainer = CONTAINERS.includes(entity.type);
    const contents = isContainer ? inside(entity) : [];
    const origin =
      entity.provider !== undefined ? 'shared, ' : entity.connection !== undefined ? 'foreign, ' : '';
    const caption =
      contents.length > 0 ? origin + countOf(contents) : (isContainer ? 'empty ' : '') + labelOf(entity.type);
    const name = entity.name || fullName(scenario, entity);
    const box = { ...basics(entity), name, caption, isDeep: !livesInFolders(entity.type) };
    return framed(
      folding.opening(
        box,
        contents,
        () => folding.page(`${entity.id}/more`, inOrder(contents), PAGE, object),
        opens.includes(entity.type) || undefined,
      ),
    );
  }

  /** Objects that have no container of their own, in one box. */
  function bundle(key: string, name: string, entities: readonly Entity[]): Node[] {
    const [first] = entities;
    if (!first || entities.length === 1) return entities.map(object);
    const isDeep = !livesInFolders(first.type);
    const box = {
      key,
      name,
      type: first.type,
      caption: countOf(entities),
      ids: entities.map(({ id }) => id),
      isDeep,
    };
    const list = (): Node[] =>
      folding
        .page(`${key}/more`, inOrder(entities), PAGE, object)
        .map((node) => (node.state === 'more' ? { ...node, isDeep } : node));
    const node = folding.opening(box, entities, list);
    return [node.state === 'open' ? { ...node, ids: [] } : node];
  }

  function metastore(entity: Entity): Node {
    const contents = inside(entity);
    const catalogs = contents.filter(({ type }) => type === 'catalog');
    const rest = contents.filter(({ type }) => type !== 'catalog');
    const caption = ['metastore', entity.region].filter(Boolean).join(', ');
    const list = (): Node[] => [
      ...folding.page(
        `${entity.id}/more`,
        inOrder(catalogs),
        FIRST_CATALOGS[metastores.length - 1] ?? PAGE,
        object,
      ),
      ...bundle(`${entity.id}/rest`, 'Storage and sharing', rest).map((node) =>
        rest.length > 1 ? { ...node, type: 'externalLocation' } : node,
      ),
    ];
    const startsOpen = metastores.length <= MOST_OPEN_METASTORES || undefined;
    return framed(folding.opening({ ...basics(entity), caption, isDeep: true }, contents, list, startsOpen));
  }

  /** Closed, it stands for itself alone: who enters it and who administers it. */
  function workspace(entity: Entity): Node {
    const attached = scenario.find(entity.metastore)?.name;
    const detached = isUnknown(entity, 'metastore') ? 'workspace' : 'workspace, no metastore';
    const caption =
      attached === undefined ? detached : metastores.length > 1 ? `workspace on ${attached}` : 'workspace';
    const contents = contentsOf(scenario, entity.id);
    const list = (): Node[] => {
      const byType = groupBy(contents, ({ type }) => type);
      return TYPES_IN_ORDER.flatMap((type) =>
        bundle(`${entity.id}/${type}`, capitalised(plural(labelOf(type))), byType.get(type) ?? []),
      );
    };
    return folding.opening({ ...basics(entity), caption, isDeep: false }, contents, list);
  }

  const hive = (entity: Entity): Node => ({
    ...object(entity),
    caption: `in ${scenario.get(entity.parent).name}`,
  });

  return [
    ...folding.page('metastores', metastores, FIRST_METASTORES, metastore),
    ...folding.page('hives', inOrder(scenario.ofType('hiveCatalog')), 0, hive),
    ...folding
      .page('workspaces', inOrder(scenario.ofType('workspace')), FIRST_WORKSPACES, workspace)
      .map((node) => ({ ...node, isDeep: false })),
  ];
}

/** All that a workspace holds, in folders or not, apart from its Hive metastore. */
function contentsOf(scenario: Scenario, workspace: Id): Entity[] {
  const found = scenario.children(workspace).filter(({ type }) => type !== 'hiveCatalog');
  for (const { id, type } of found)
    if (livesInFolders(type) && scenario.hasChildren(id))
      for (const child of scenario.children(id)) found.push(child);
  return found.filter(isMapped);
}

/** Finds the box of an object. */
export class BoxFinder {
  readonly nodes: readonly Node[];
  private readonly own = new Map<Id, Node>();

  /** An object is looked for in each version in turn. */
  constructor(
    roots: readonly Node[],
    private readonly versions: readonly Scenario[],
  ) {
    this.nodes = flattened(roots);
    for (const node of this.nodes) for (const id of node.ids) this.own.set(id, node);
  }

  /** The box whose lines speak of it. What is in a closed workspace has none. */
  boxOf(id: Id): Node | undefined {
    const node = this.nearest(id);
    return node && (node.isDeep || this.own.has(id)) ? node : undefined;
  }

  /** Its box, or else that of the nearest thing that holds it. */
  nearest(id: Id): Node | undefined {
    for (let at = id; at !== ACCOUNT; at = this.entity(at).parent) {
      const node = this.own.get(at);
      if (node) return node;
    }
    return undefined;
  }

  /** The box on which a change to it, or a breach, is marked. */
  markOf(id: Id): Node | undefined {
    return isMapped(this.entity(id)) ? this.nearest(id) : undefined;
  }

  /** If the first version lacks it, the outermost object that went with it. */
  deletedWith(id: Id): Id | undefined {
    let deleted: Id | undefined;
    for (let at = id; !this.versions[0]?.find(at); at = this.entity(at).parent) deleted = at;
    return deleted;
  }

  entity(id: Id): Entity {
    for (const version of this.versions) {
      const found = version.find(id);
      if (found) return found;
    }
    return (this.versions[0] as Scenario).get(id);
  }
}
