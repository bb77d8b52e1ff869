import { ACCOUNT, type Entity, type EntityType, type Id } from '../../model/entity';
import { ACCOUNT_PRINCIPALS } from '../../model/fields';
import { cached, groupBy } from '../../model/maps';
import { compareNames } from '../../model/names';
import type { Derivation, Scenario } from '../../model/scenario';
import { ENTITY_TYPES } from '../../model/types';
import { pluralHeading } from './labels';

/** A heading in the tree: a top section, or the children of one type where a container has many. */
export interface Branch {
  key: string;
  label: string;
  parent: Id;
  types: readonly EntityType[];
}

export type TreeNode = Id | Branch;

export const keyOf = (node: TreeNode): string => (typeof node === 'number' ? String(node) : node.key);

const section = (label: string, types: readonly EntityType[]): Branch => ({
  key: label,
  label,
  parent: ACCOUNT,
  types,
});

export const SECTIONS = [
  section('Principals', ACCOUNT_PRINCIPALS),
  section('Metastores', ['metastore']),
  section('Workspaces', ['workspace']),
];

const MOST_WITHOUT_HEADINGS = 16;
const TYPE_ORDER = new Map(ENTITY_TYPES.map((type, index) => [type, type === 'localGroup' ? 1000 : index]));

function inTreeOrder(a: Entity, b: Entity): number {
  if (a.type !== b.type) return (TYPE_ORDER.get(a.type) ?? 0) - (TYPE_ORDER.get(b.type) ?? 0);
  return a.type === 'column' ? 0 : compareNames(a.name, b.name);
}

function entitiesUnder(scenario: Scenario, node: TreeNode): Entity[] {
  if (node === ACCOUNT) return scenario.ofType('governedTag');
  if (typeof node === 'number') return scenario.children(node);
  return node.parent === ACCOUNT
    ? scenario.ofType(...node.types)
    : scenario.children(node.parent, node.types[0]);
}

function listChildren(scenario: Scenario, node: TreeNode): TreeNode[] {
  const entities = entitiesUnder(scenario, node);
  const byType = groupBy(entities, ({ type }) => type);
  if (byType.size < 2 || entities.length <= MOST_WITHOUT_HEADINGS)
    return entities.sort(inTreeOrder).map(({ id }) => id);
  // An only child of its type needs no heading, and comes first.
  const groups = [...byType.values()].sort(
    (a, b) => Number(a.length > 1) - Number(b.length > 1) || inTreeOrder(a[0]!, b[0]!),
  );
  return groups.map(([first, second]) => {
    const { id, type, parent } = first!;
    return second ? { key: `${parent}:${type}`, label: pluralHeading(type), parent, types: [type] } : id;
  });
}

const LEVELS: Derivation<Map<string, TreeNode[]>> = {
  build: () => new Map(),
  outdatedBy: (before, after) =>
    before?.name !== after?.name || before?.parent !== after?.parent || before?.type !== after?.type,
};

/** One level, sorted once and kept until something is added, renamed, moved or deleted. */
export const childNodes = (scenario: Scenario, node: TreeNode): TreeNode[] =>
  cached(scenario.derived(LEVELS), keyOf(node), () => listChildren(scenario, node));

/** The keys of the nodes that must be open for an entity to show. Headings that do not exist are harmless. */
export function keysAbove(scenario: Scenario, entity: Entity): string[] {
  const keys: string[] = [];
  for (const at of scenario.lineage(entity).slice(0, -1)) {
    const top = SECTIONS.find(({ types }) => types.includes(at.type));
    keys.push(`${at.parent}:${at.type}`, top?.key ?? keyOf(at.parent));
  }
  return keys;
}

/** How many rows of a list are shown at a time. */
export const PAGE = 100;
