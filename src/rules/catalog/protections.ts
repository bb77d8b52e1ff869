import { parseCondition, tagKeysIn, type Condition } from '../../model/condition';
import { ACCOUNT, ACCOUNT_USERS, isUnknown, type Entity, type Id } from '../../model/entity';
import { cached, groupBy } from '../../model/maps';
import { TRANSIENT } from '../../model/question';
import type { Derivation, Scenario } from '../../model/scenario';
import { gapIn } from '../relatives';
import { Gap } from '../requirement';

/** One row filter, or one mask on one column, as it lands on a table. Its parent is that table. */
export interface Protection extends Entity {
  /** The policy that brings it. Without one it is the table's own. */
  readonly source?: Entity;
  readonly column?: string;
  /** The column that a row-filter policy matched and passes to its function. */
  readonly argument?: string;
  /** Set where it is not known whether the tags match. */
  readonly doubt?: Gap;
  /** All that land on the same table. */
  readonly peers?: readonly (Protection | Gap)[];
}

const POLICIES: Derivation<Map<Id, Entity[]>> = {
  build: (scenario) => groupBy(scenario.ofType('policy'), (policy) => policy.parent),
  outdatedBy: (before, after) => before?.type === 'policy' || after?.type === 'policy',
};

const CONDITIONS = new WeakMap<Entity, { when?: Condition; columns?: Condition }>();
const parsed = (text?: string): Condition | undefined =>
  text === undefined ? undefined : parseCondition(text);
const conditionsOf = (policy: Entity): { when?: Condition; columns?: Condition } =>
  cached(CONDITIONS, policy, () => ({ when: parsed(policy.when), columns: parsed(policy.columns) }));

/** The object, its schema and its catalog. */
function upToCatalog(scenario: Scenario, object: Entity): Entity[] {
  const schema = scenario.get(object.parent);
  return [object, schema, scenario.get(schema.parent)];
}

export function policiesOver(scenario: Scenario, object: Entity, granting: boolean): (Entity | Gap)[] {
  const index = scenario.derived(POLICIES);
  return upToCatalog(scenario, object).flatMap((at) => [
    ...(index.get(at.id) ?? []).filter((policy) => (policy.kind === 'grant') === granting),
    ...[gapIn(at, 'policies') ?? []].flat(),
  ]);
}

export function hasPolicies(scenario: Scenario, object: Entity): boolean {
  const index = scenario.derived(POLICIES);
  for (let at = object; at.type !== 'metastore'; at = scenario.get(at.parent))
    if ((index.size > 0 && index.has(at.id)) || (at.unknown && isUnknown(at, 'policies'))) return true;
  return false;
}

/** The nearest value of a key wins, along `bearers`. */
function matches(
  scenario: Scenario,
  condition: Condition | undefined,
  bearers: readonly Entity[],
): boolean | Gap {
  if (!condition) return true;
  if (condition.op === 'constant') return condition.value;
  if (condition.op === 'tag') {
    if (!scenario.child(ACCOUNT, 'governedTag', condition.key))
      return gapIn(scenario.account, 'governedTags') ?? false;
    for (const bearer of bearers) {
      const tag = bearer.tags?.find(([key]) => key === condition.key);
      const found = tag ? condition.value === undefined || condition.value === tag[1] : gapIn(bearer, 'tags');
      if (found !== undefined) return found;
    }
    return false;
  }
  const outcomes = ('parts' in condition ? condition.parts : [condition.part]).map((part) =>
    matches(scenario, part, bearers),
  );
  const gap = outcomes.find((outcome) => outcome instanceof Gap);
  if (condition.op === 'not') return gap ?? !outcomes[0];
  const decisive = condition.op === 'or';
  return outcomes.includes(decisive) ? decisive : (gap ?? !decisive);
}

export const tagsMatch = (scenario: Scenario, policy: Entity, object: Entity): boolean | Gap =>
  (policy.when === undefined ? gapIn(policy, 'when') : undefined) ??
  matches(scenario, conditionsOf(policy).when, upToCatalog(scenario, object));

/** A tag that a policy names although the account does not govern it. */
export function ungovernedTag(scenario: Scenario, policy: Entity): string | undefined {
  const { when, columns } = conditionsOf(policy);
  return [when, columns]
    .flatMap((condition) => (condition ? tagKeysIn(condition) : []))
    .find((key) => !scenario.child(ACCOUNT, 'governedTag', key));
}

export function ownProtections(scenario: Scenario, table: Entity): Protection[] {
  const own = (bearer: Entity, key: 'rowFilter' | 'mask', column?: string): Protection[] => {
    const doubt = bearer[key] === undefined ? gapIn(bearer, key) : undefined;
    const kind = key === 'mask' ? 'columnMask' : key;
    return bearer[key] === undefined && !doubt
      ? []
      : [
          {
            id: TRANSIENT,
            type: 'policy',
            name: '',
            parent: table.id,
            kind,
            to: [ACCOUNT_USERS],
            function: bearer[key],
            column,
            doubt,
          },
        ];
  };
  return [
    ...own(table, 'rowFilter'),
    ...scenario.children(table.id, 'column').flatMap((column) => own(column, 'mask', column.name)),
  ];
}

function landings(scenario: Scenario, policy: Entity, table: Entity): Protection[] {
  const onTable = tagsMatch(scenario, policy, table);
  if (onTable === false) return [];
  const land = (match: true | Gap, column?: string): Protection => ({
    ...policy,
    id: TRANSIENT,
    parent: table.id,
    source: policy,
    column,
    doubt: [onTable, match].find((each) => each instanceof Gap),
  });
  const { columns } = conditionsOf(policy);
  if (!columns) return [land(gapIn(policy, 'columns') ?? true)];
  const found = scenario.children(table.id, 'column').flatMap((column) => {
    const match = matches(scenario, columns, [column]);
    return match === false ? [] : [land(match, column.name)];
  });
  const unlisted = gapIn(table, 'columns');
  if (unlisted) found.push(land(unlisted));
  if (policy.kind === 'columnMask') return found;
  // A row filter takes the matching column as its argument.
  const certain = found.filter((each) => !each.doubt);
  return (certain.length > 0 ? certain : found.slice(0, 1)).map((each) => ({
    ...each,
    argument: each.column,
    column: undefined,
  }));
}

export function policyProtections(scenario: Scenario, table: Entity): (Protection | Gap)[] {
  return policiesOver(scenario, table, false).flatMap((policy): (Protection | Gap)[] =>
    policy instanceof Gap ? [policy] : landings(scenario, policy, table),
  );
}

export function protectionsOf(scenario: Scenario, table: Entity): (Protection | Gap)[] {
  const peers = [...ownProtections(scenario, table), ...policyProtections(scenario, table)];
  return peers.map((each) => (each instanceof Gap ? each : { ...each, peers }));
}

/** Whether the function of a filter, mask or policy reads something, such as a mapping table. */
export function hasBody(scenario: Scenario, protection: Entity): boolean {
  const callable = scenario.find(protection.function);
  return !!callable?.reads?.length;
}

/** The others on its table that cannot apply together with this one. */
export function rivalsOf(protection: Protection): Protection[] {
  const clashes = (other: Protection): boolean => {
    if (other.kind !== protection.kind)
      return (
        (other.argument ?? other.column) !== undefined &&
        (other.argument ?? other.column) === (protection.argument ?? protection.column) &&
        !!other.source &&
        !!protection.source
      );
    if (other.column !== protection.column) return false;
    const sameArgument =
      other.argument === protection.argument ||
      other.argument === undefined ||
      protection.argument === undefined;
    return other.function !== protection.function || !sameArgument;
  };
  return (protection.peers ?? []).filter(
    (other): other is Protection => !(other instanceof Gap) && clashes(other),
  );
}
