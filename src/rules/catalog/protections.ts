import { ACCOUNT_USERS, isUnknown, type Entity, type Id } from '../../model/entity';
import type { Condition } from '../../model/condition';
import { goneFrom } from '../../model/gone';
import { IdTable } from '../../model/id-table';
import { groupBy } from '../../model/maps';
import { TRANSIENT } from '../../model/question';
import { Scenario, type Derivation } from '../../model/scenario';
import { storesRows } from '../../model/types';
import { changedFacts, keysReadOn, ownKeys, together } from '../footprint';
import { gapIfUnset, gapIn } from '../relatives';
import { Gap, testing, type MadeUp } from '../requirement';
import { conditionsOf, matches, MATCHING, ofPoliciesOver, policiesOver, tagsMatch } from './policy-matching';

/** One row filter, or one mask on one column, as it lands on a table. Its parent is that table. */
export interface Protection extends MadeUp {
  /** The policy that brings it. Without one it is the table's own. */
  readonly policy?: Id;
  readonly column?: string;
  /** The columns that a policy matched and passes to its function, other than the masked one. */
  readonly inputs?: readonly string[];
  /** Where its policy's function is not known. */
  readonly unnamed?: Gap;
  /** The others on its table that cannot apply together with it. */
  readonly rivals?: readonly Protection[];
}

/** What `protectionsOf` and `guardsOf` read. */
export const PROTECTIONS = together(MATCHING, ofPoliciesOver('function', 'gone'), {
  own: ['rowFilter', 'columns', 'gone'],
  below: { column: ['name', 'tags', 'mask', 'gone'] },
  elsewhere: { function: ['reads', 'gone'] },
});

const EVERYONE = [ACCOUNT_USERS];
const FUNCTION_UNKNOWN = ['function'];

export const broughtBy = (
  policy: Entity,
  object: Entity,
  doubt?: Gap,
  column?: string,
  inputs?: readonly string[],
): Protection => ({
  id: TRANSIENT,
  type: 'protection',
  name: policy.name,
  parent: object.id,
  kind: policy.kind,
  policy: policy.id,
  function: policy.function,
  gone: policy.gone,
  unknown: isUnknown(policy, 'function') ? FUNCTION_UNKNOWN : undefined,
  unnamed: gapIfUnset(policy, 'function'),
  column,
  inputs,
  doubt,
  likeness: undefined,
});

function addOwn(found: Protection[], table: Entity, bearer: Entity, key: 'rowFilter' | 'mask'): void {
  const doubt = gapIfUnset(bearer, key);
  const gone = bearer.gone && goneFrom(bearer, key);
  if (bearer[key] === undefined && !doubt && !gone?.length) return;
  const [kind, column] = key === 'mask' ? (['columnMask', bearer.name] as const) : [key];
  found.push({
    id: TRANSIENT,
    type: 'protection',
    name: '',
    parent: table.id,
    kind,
    to: EVERYONE,
    function: bearer[key],
    gone,
    column,
    doubt,
  });
}

/** A column that a condition finds. Without a name it is among those that are not listed. */
interface Find {
  readonly column?: string;
  readonly doubt?: Gap;
}

function findsOf(
  scenario: Scenario,
  condition: Condition,
  table: Entity,
  columns: readonly Entity[],
  isOneEnough = false,
): Find[] {
  const finds: Find[] = [];
  for (const column of columns) {
    const match = matches(scenario, condition, [column]);
    if (match === true && isOneEnough) return [{ column: column.name, doubt: undefined }];
    if (match !== false) finds.push({ column: column.name, doubt: match === true ? undefined : match });
  }
  const unlisted = gapIn(table, 'columns');
  return unlisted ? [...finds, { doubt: unlisted }] : finds;
}

/** The certain ones, or else one that is in doubt. */
function surest(finds: readonly Find[]): Find[] {
  const certain = finds.filter(({ doubt }) => !doubt);
  return certain.length > 0 ? certain : finds.slice(0, 1);
}

function landings(
  scenario: Scenario,
  policy: Entity,
  table: Entity,
  columns: readonly Entity[],
  isBrief: boolean,
): Protection[] {
  const onTable = tagsMatch(scenario, policy, table);
  if (onTable === false) return [];
  const { columns: first, also } = conditionsOf(policy);
  const tableDoubt = onTable === true ? undefined : onTable;
  if (!first) return [broughtBy(policy, table, tableDoubt ?? gapIn(policy, 'columns'))];
  const found = findsOf(scenario, first, table, columns, isBrief && policy.kind === 'columnMask');
  if (found.length === 0) return [];
  const further = also.map(({ condition }) => surest(findsOf(scenario, condition, table, columns)));
  if (further.some((finds) => finds.length === 0)) return [];
  const doubt = tableDoubt ?? further.find(([find]) => find?.doubt)?.[0]?.doubt;
  const passed = further.filter((_, at) => also[at]?.isPassed);
  if (policy.kind === 'columnMask') {
    const inputs = passed.length > 0 ? passed.flat().flatMap(({ column }) => column ?? []) : undefined;
    return found.map((find) => broughtBy(policy, table, doubt ?? find.doubt, find.column, inputs));
  }
  // A filter's argument that finds several columns gives a filter for each, and those conflict.
  const choices = [surest(found), ...passed];
  const ways = choices.reduce((most, finds) => Math.max(most, finds.length), 0);
  return Array.from({ length: ways }, (_, way) => {
    const finds = choices.map((each) => each[way % each.length] as Find);
    const inputs = finds.flatMap(({ column }) => column ?? []);
    return broughtBy(policy, table, doubt ?? finds[0]?.doubt, undefined, inputs);
  });
}

const columnsOf = (scenario: Scenario, table: Entity): readonly Entity[] =>
  scenario.hasChildren(table.id) ? scenario.children(table.id, 'column') : [];

const MOST_SORTS_COMPARED = 16;
const NO_TAGS: NonNullable<Entity['tags']> = [];

function isTaggedAlike({ tags = NO_TAGS }: Entity, { tags: others = NO_TAGS }: Entity): boolean {
  if (tags.length !== others.length) return false;
  for (let at = 0; at < tags.length; at++)
    if (tags[at]?.[0] !== others[at]?.[0] || tags[at]?.[1] !== others[at]?.[1]) return false;
  return true;
}

const hasOnlyTags = ({ mask, gone, unknown }: Entity): boolean => mask === undefined && !gone && !unknown;

/** Of a table's columns, one for all on which the same masks land. */
export function unlikeColumns(scenario: Scenario, table: Entity): Entity[] {
  const [found, plain] = [[] as Entity[], [] as Entity[]];
  for (const column of columnsOf(scenario, table)) {
    if (hasOnlyTags(column) && plain.some((other) => isTaggedAlike(column, other))) continue;
    if (hasOnlyTags(column) && plain.length < MOST_SORTS_COMPARED) plain.push(column);
    found.push(column);
  }
  return found;
}

/**
 * Every filter and mask of a table, its own first, with a gap for each place that may have more policies. With
 * `isBrief`, the first column that a policy certainly masks stands for the others.
 */
export function protectionsOf(
  scenario: Scenario,
  table: Entity,
  isBrief = false,
  columns = columnsOf(scenario, table),
): (Protection | Gap)[] {
  const own: Protection[] = [];
  addOwn(own, table, table, 'rowFilter');
  for (const column of columns) addOwn(own, table, column, 'mask');
  const found: (Protection | Gap)[] = own;
  for (const policy of policiesOver(scenario, table, false))
    if (policy instanceof Gap) found.push(policy);
    else for (const each of landings(scenario, policy, table, columns, isBrief)) found.push(each);
  return found;
}

export const isListed = <T extends Entity>(item: T | Gap): item is T => !(item instanceof Gap);

/** A column that one policy masks is passed to another. */
const feeds = ({ policy, column }: Protection, other: Protection): boolean =>
  policy !== undefined && policy !== other.policy && column !== undefined && !!other.inputs?.includes(column);

/** Two policies agree if they name one function, which is open where either name is not known. */
function clash(one: Protection, other: Protection): boolean | Gap {
  if (feeds(one, other) || feeds(other, one)) return true;
  if (other.kind !== one.kind || other.column !== one.column) return false;
  const sameInputs =
    !one.inputs?.length || !other.inputs?.length || one.inputs.join() === other.inputs.join();
  if (!sameInputs || other.policy === one.policy) return !sameInputs;
  return one.unnamed ?? other.unnamed ?? other.function !== one.function;
}

const likenessOf = ({ policy, function: callable, doubt }: Protection): string =>
  `${policy} ${callable} ${!doubt}`;

/** For one that has just been made, and that nothing else holds yet. */
export const withLikeness = (protection: Protection): Protection =>
  Object.assign(protection, { likeness: likenessOf(protection) });

function withRivals(listed: readonly Protection[]): Protection[] {
  const isWide = ({ column, inputs }: Protection): boolean => column === undefined || inputs !== undefined;
  const wide = listed.filter(isWide);
  const byColumn = groupBy(
    listed.filter((each) => !isWide(each)),
    ({ column }) => column,
  );
  return listed.flatMap((each) => {
    const near = isWide(each) ? listed : [...wide, ...(byColumn.get(each.column) ?? [])];
    const rivals = near.flatMap((other) => {
      const outcome = clash(each, other);
      return outcome instanceof Gap ? { ...other, doubt: other.doubt ?? outcome } : outcome ? other : [];
    });
    return rivals.length > 0 ? { ...each, rivals, likeness: [each, ...rivals].map(likenessOf).join() } : [];
  });
}

/** What decides whether a query on a table runs. Which column each mask is on does not, so that is left out. */
export interface Guards {
  /** One of each filter and mask of its own. */
  readonly own: readonly Protection[];
  /** One of each that a policy brings, and the gaps. */
  readonly byPolicy: readonly (Protection | Gap)[];
  /** Those whose function reads something, such as a mapping table. */
  readonly withBodies: readonly Protection[];
  /** Those whose function was deleted. */
  readonly orphaned: readonly Protection[];
  readonly clashing: readonly Protection[];
}

const NONE: readonly Protection[] = [];
const UNGUARDED: Guards = { own: NONE, byPolicy: NONE, withBodies: NONE, orphaned: NONE, clashing: NONE };

const hasBody = (callable?: Entity): boolean =>
  !!callable && (!!callable.reads?.length || !!callable.gone?.length || isUnknown(callable, 'reads'));

function workedOut(scenario: Scenario, table: Entity): Guards {
  const found = protectionsOf(scenario, table, true);
  if (found.length === 0) return UNGUARDED;
  const listed = found.filter(isListed);
  const distinct: Protection[] = [];
  for (const each of listed) {
    const isLike = (other: Protection): boolean =>
      other.policy === each.policy &&
      other.function === each.function &&
      other.kind === each.kind &&
      !other.doubt === !each.doubt;
    if (!distinct.some(isLike)) distinct.push(withLikeness(each));
  }
  const mayClash =
    listed.some(({ inputs, unnamed }) => inputs?.length || unnamed) ||
    distinct.some((each) =>
      distinct.some((other) => other.kind === each.kind && other.function !== each.function),
    );
  const those = (test: (each: Protection) => unknown): readonly Protection[] =>
    distinct.some(test) ? distinct.filter(test) : NONE;
  return {
    own: those(({ policy }) => policy === undefined),
    byPolicy: [
      ...those(({ policy }) => policy !== undefined),
      ...found.filter((each) => each instanceof Gap),
    ],
    withBodies: those((each) => hasBody(scenario.find(each.function))),
    orphaned: those(({ gone }) => gone?.length),
    clashing: mayClash ? withRivals(protectionsOf(scenario, table).filter(isListed)) : NONE,
  };
}

// One entry for each table at most. A gap names its entity, so a rename outdates it too.
const GUARDS: Derivation<IdTable<Guards>> = {
  build: () => new IdTable(),
  outdatedBy(before, after) {
    const { type } = (before ?? after) as Entity;
    const read = storesRows(type) ? ownKeys(PROTECTIONS, type) : keysReadOn(PROTECTIONS, type);
    return read.length > 0 && changedFacts(before, after).some((key) => key === 'name' || read.includes(key));
  },
};

/** Worked out once for a table, whatever the action, the workspace and, as long as it holds, the version. */
export function guardsOf(scenario: Scenario, table: Entity): Guards {
  if (!storesRows(table.type)) return UNGUARDED;
  if (table.id === TRANSIENT) return workedOut(scenario, table);
  const known = scenario.derived(GUARDS);
  let guards = known.get(table.id);
  if (!guards) known.set(table.id, (guards = workedOut(scenario, table)));
  return guards;
}

export const isGuarded = testing(
  PROTECTIONS,
  (table, { scenario }) => guardsOf(scenario, table) !== UNGUARDED,
);
