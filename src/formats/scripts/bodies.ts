import {
  apiWord,
  lacksLogin,
  loginOf,
  POLICY_TYPES,
  policyHolderWord,
  sharedTypeOf,
} from '../../model/api-names';
import { columnMatches, type ColumnMatch, type PartitionValue, type SharedAs } from '../../model/carried';
import type { Entity, Id } from '../../model/entity';
import type { Scenario } from '../../model/scenario';
import { TYPES } from '../../model/types';
import { changedKeys, type Versions } from './change';
import type { Remarks } from './script';

// The API and Terraform give these the same keys. `Name` is how each writes a name that may be a variable.

export type RequestBody<Name> = {
  readonly [key: string]:
    Name | string | boolean | undefined | RequestBody<Name> | readonly (Name | string | RequestBody<Name>)[];
};

const orNothing = <T>(items: readonly T[] | undefined): readonly T[] | undefined =>
  items?.length ? items : undefined;

/** One that is known only from a grant is named by its application id. Created without that, it would be another. */
export const applicationIdOf = (principal: Entity): string | undefined =>
  principal.type === 'servicePrincipal' && !lacksLogin(principal) ? loginOf(principal) : undefined;

/** A mask must name its column, so its condition gets an alias that no other has. */
export function aliasedMatches(policy: Entity): ColumnMatch[] {
  const [first, ...others] = columnMatches(policy);
  if (!first || first.alias !== undefined || policy.kind !== 'columnMask') return columnMatches(policy);
  let alias = 'matched';
  while (others.some((other) => other.alias === alias)) alias += '_';
  return [{ ...first, alias }, ...others];
}

/** A policy that names nobody, or lacks its function, has no definition. */
export const isWholePolicy = ({
  kind,
  to,
  function: called,
  privileges,
  columns,
  for: denied,
}: Entity): boolean =>
  kind !== undefined &&
  Boolean(to?.length) &&
  (called ?? privileges ?? denied) !== undefined &&
  (kind !== 'columnMask' || columns !== undefined);

/** Databricks knows a policy by its name and its place. */
export const policyInPlaceOf = (scenario: Scenario, policy: Entity | undefined): Entity | undefined =>
  policy && scenario.child(policy.parent, 'policy', policy.name);

/** A policy whose function is deleted is still in force and cannot be written out, so a change to it is only mentioned. */
export function leavesOrphan(
  versions: Versions,
  remarks: Remarks,
  was: Entity | undefined,
  is: Entity | undefined,
): boolean {
  if (was?.type !== 'policy' || !(was.gone?.length || is?.gone?.length)) return false;
  const isSame =
    is?.name === was.name && is.parent === was.parent && changedKeys(versions, was, is).length === 0;
  if (!isSame) remarks.omit(is ? 'Changing' : 'Deleting', is ?? was);
  return true;
}

export function policyBody<Name>(
  policy: Entity,
  holder: Entity,
  nameOf: (id: Id) => Name,
  loginFor: (id: Id) => Name,
): RequestBody<Name> {
  const { kind = 'rowFilter' } = policy;
  const matches = aliasedMatches(policy);
  const call =
    policy.function === undefined
      ? undefined
      : {
          function_name: nameOf(policy.function),
          on_column: kind === 'columnMask' ? matches[0]?.alias : undefined,
          using: orNothing(policy.using)?.map(({ column, constant }) => ({ alias: column, constant })),
        };
  return {
    name: policy.name,
    on_securable_type: policyHolderWord(holder.type),
    on_securable_fullname: nameOf(holder.id),
    policy_type: POLICY_TYPES[kind],
    for_securable_type: apiWord(policy.for ?? (kind === 'grant' ? 'model' : 'table')),
    comment: policy.comment,
    to_principals: policy.to?.map(loginFor),
    except_principals: orNothing(policy.except)?.map(loginFor),
    when_condition: policy.when,
    match_columns: orNothing(matches)?.map(({ condition, alias }) => ({ condition, alias })),
    row_filter: kind === 'rowFilter' ? call : undefined,
    column_mask: kind === 'columnMask' ? call : undefined,
    grant: policy.privileges && { privileges: policy.privileges.map(apiWord) },
    deny: kind === 'deny' ? { privileges: ['MANAGE_ACCESS_CONTROL'] } : undefined,
  };
}

/** One of a share's objects, without its name, partitions and start version, which each tool writes its own way. */
export function sharedObjectBody(scenario: Scenario, offer: SharedAs): RequestBody<never> {
  const asset = scenario.get(offer.to);
  const type = sharedTypeOf(scenario, asset);
  const isRelation = TYPES[asset.type].namespace === 'relation';
  // The two cannot be set together, and history includes the change feed.
  const history = type !== 'TABLE' || (offer.changeFeed && !offer.history) ? undefined : offer.history;
  return {
    data_object_type: type,
    [isRelation ? 'shared_as' : 'string_shared_as']: asset.type === 'schema' ? undefined : offer.alias,
    comment: offer.comment,
    cdf_enabled: (offer.changeFeed && !offer.history) || undefined,
    history_data_sharing_status: history === undefined ? undefined : history ? 'ENABLED' : 'DISABLED',
  };
}

export const partitionValueBody = ({
  column,
  like,
  value,
  recipientProperty,
}: PartitionValue): RequestBody<never> => ({
  name: column,
  op: like ? 'LIKE' : 'EQUAL',
  value,
  recipient_property_key: recipientProperty,
});
