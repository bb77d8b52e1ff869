import { SECURABLE_NAMES } from '../../../model/api-names';
import { columnMatches } from '../../../model/carried';
import { parseCondition, tagKeysIn } from '../../../model/condition';
import { ACCOUNT, type Entity, type Id } from '../../../model/entity';
import { cached } from '../../../model/maps';
import { pathClaims, storagePathOf } from '../../../model/paths';
import { isWholePolicy } from '../bodies';
import { blank, type Change } from '../change';
import { assignmentDeltas, assignmentDoubt, tagDeltas } from '../deltas';
import { managerOf } from '../managers';
import type { Configuration } from './configuration';
import { isAddressable } from './creatable';
import { RawHcl, type Attributes } from './hcl';

// Terraform applies all at once whatever no reference ties together. These are the ties that no argument shows.

const dependingOn = (resources: readonly (RawHcl | undefined)[]): Attributes => {
  const present = resources.filter((each) => each !== undefined);
  return present.length > 0 ? { depends_on: present } : {};
};

/** A workspace reaches a metastore once it is attached. */
function attachment(config: Configuration, entity: Entity): RawHcl | undefined {
  const workspace = config.change.purpose === 'export' ? config.workspaceFor(entity) : undefined;
  return workspace?.metastore === undefined
    ? undefined
    : new RawHcl(config.address('metastore_assignment', workspace));
}

/** Those for whom the script holds an assignment as a resource. */
function assignedBy(change: Change, is: Entity): Set<Id> {
  const was = change.before.find(is.id) ?? blank(is);
  const ids = (['members', 'admins'] as const).flatMap((key) => {
    const delta = { change, was, is, key };
    return assignmentDeltas(delta)
      .filter(
        (each) => each.role && !assignmentDoubt(delta, each) && !managerOf(change, is.id, key, each.item.id),
      )
      .map(({ item }) => item.id);
  });
  return new Set(ids);
}

/** A workspace knows only those who are assigned to it. */
export function afterAssignment(
  config: Configuration,
  entity: Entity,
  principals: readonly Id[],
): Attributes {
  const { change } = config;
  const workspace = change.after.find(entity.id) && change.after.enclosing(entity, 'workspace');
  if (!workspace) return {};
  const assigned = cached(config.assigned, workspace.id, () => assignedBy(change, workspace));
  return dependingOn(
    principals
      .filter((id) => assigned.has(id))
      .map((id) => new RawHcl(config.address('mws_permission_assignment', workspace, change.entity(id)))),
  );
}

/** The resources by which the script protects an entity: a new policy, or new tags. */
function protectionsOf(config: Configuration, is: Entity): (RawHcl | undefined)[] {
  const { change } = config;
  if (is.type === 'policy')
    return is.kind !== 'grant' && change.knowsPolicy(is) && isWholePolicy(is)
      ? [config.reference(is.id)]
      : [];
  if (!(is.type === 'column' || SECURABLE_NAMES[is.type]?.tagged) || !isAddressable(change.after, is))
    return [];
  return tagDeltas({ change, was: change.before.find(is.id) ?? blank(is), is, key: 'tags' })
    .filter(({ tag, value }) => value !== undefined && !managerOf(change, is.id, 'tags', tag))
    .map(({ tag }) => new RawHcl(config.address('entity_tag_assignment', is, tag)));
}

/** A grant waits for what is to hide part of its data, so it is not made if that fails, and is destroyed first. */
export function grantDependencies(config: Configuration, object: Entity): Attributes {
  const { purpose, ids, after } = config.change;
  if (purpose !== 'change')
    return object.type === 'metastore' ? dependingOn([attachment(config, object)]) : {};
  config.protecting ??= ids.flatMap((id) => {
    const entity = after.find(id);
    const resources = entity ? protectionsOf(config, entity) : [];
    return entity && resources.length > 0
      ? { on: entity.type === 'policy' ? entity.parent : id, resources }
      : [];
  });
  return dependingOn(
    config.protecting.flatMap(({ on, resources }) =>
      after.isWithin(on, object.id) || after.isWithin(object.id, on) ? resources : [],
    ),
  );
}

function governedTagsIn({ after }: Change, policy: Entity): Id[] {
  const conditions = [policy.when ?? [], columnMatches(policy).map(({ condition }) => condition)].flat();
  const keys = new Set(conditions.flatMap((text) => tagKeysIn(parseCondition(text))));
  return [...keys].flatMap((key) => after.child(ACCOUNT, 'governedTag', key)?.id ?? []);
}

/** What must be there before an entity can be created, beside `others`. */
export function afterFoundations(
  config: Configuration,
  entity: Entity,
  others: readonly RawHcl[] = [],
): Attributes {
  const { change } = config;
  const { type, parent } = entity;
  const path = type === 'externalLocation' || type === 'metastore' ? undefined : storagePathOf(entity);
  const location =
    path &&
    pathClaims(change.after, change.after.enclosing(entity, 'metastore')?.id, 'location').containing(path);
  return dependingOn([
    ...others,
    change.entity(parent).type === 'metastore' ? attachment(config, entity) : undefined,
    typeof location === 'number' ? config.reference(location) : undefined,
    ...(type === 'policy' ? governedTagsIn(change, entity).map((id) => config.reference(id)) : []),
    // Other resources make the folders on their path.
    type === 'experiment' ? config.reference(parent) : undefined,
  ]);
}
