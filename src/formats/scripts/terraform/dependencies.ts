import { SECURABLE_NAMES } from '../../../model/api-names';
import { tagKeysIn } from '../../../model/condition';
import { ACCOUNT, type Entity, type Id } from '../../../model/entity';
import { cached, groupBy, newMap } from '../../../model/maps';
import { pathClaims, storagePathOf } from '../../../model/paths';
import { isWholePolicy } from '../bodies';
import { blank, type Change } from '../change';
import { assignmentDeltas, assignmentDoubt, tagDeltas } from '../deltas';
import { conditionsIn, tagEffect } from '../effects';
import { managerOf } from '../managers';
import { guardedBy, waysInto } from '../ways-in';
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

const ASSIGNED = new WeakMap<Configuration, Map<Id, ReadonlySet<Id>>>();

/** A workspace knows only those who are assigned to it. */
function assignments(config: Configuration, entity: Entity, principals: readonly Id[]): RawHcl[] {
  const { change } = config;
  const workspace = change.after.find(entity.id) && change.after.enclosing(entity, 'workspace');
  if (!workspace) return [];
  const known = cached(ASSIGNED, config, newMap<Id, ReadonlySet<Id>>);
  const assigned = cached(known, workspace.id, () => assignedBy(change, workspace));
  return principals
    .filter((id) => assigned.has(id))
    .map((id) => new RawHcl(config.address('mws_permission_assignment', workspace, change.entity(id))));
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
    .filter((delta) => (tagEffect(change, is.id, delta) ?? 'release') !== 'release')
    .map(({ tag }) => new RawHcl(config.address('entity_tag_assignment', is, tag)));
}

interface Protecting {
  readonly resources: readonly (RawHcl | undefined)[];
  readonly isWayIn: (entity: Entity) => boolean;
}

const PROTECTING = new WeakMap<Configuration, readonly Protecting[]>();

function protectingIn(config: Configuration): Protecting[] {
  const { purpose, ids, after } = config.change;
  const changed = purpose === 'change' ? ids.flatMap((id) => after.find(id) ?? []) : [];
  return [...groupBy(changed, guardedBy)].flatMap(([id, entities]) => {
    const resources = entities.flatMap((entity) => protectionsOf(config, entity));
    return resources.length > 0 ? { resources, isWayIn: waysInto(after, id) } : [];
  });
}

/**
 * What gives these principals access to an entity waits for what is to hide part of the data behind it. So it is not
 * made if that fails, and is destroyed first.
 */
export const accessDependencies = (
  config: Configuration,
  entity: Entity,
  principals: readonly Id[] = [],
): Attributes =>
  dependingOn([
    entity.type === 'metastore' ? attachment(config, entity) : undefined,
    ...assignments(config, entity, principals),
    ...cached(PROTECTING, config, protectingIn).flatMap(({ resources, isWayIn }) =>
      isWayIn(entity) ? resources : [],
    ),
  ]);

function governedTagsIn({ after }: Change, policy: Entity): Id[] {
  const keys = new Set(conditionsIn(policy).flatMap(tagKeysIn));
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
