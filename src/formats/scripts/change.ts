import { definitionChange } from '../../model/definitions';
import { isUnknown, type Entity, type EntityType, type FieldKey, type Id } from '../../model/entity';
import { goneFrom } from '../../model/gone';
import { described, fullName } from '../../model/names';
import { byCreation, Scenario } from '../../model/scenario';
import { isPrincipalType, TYPES, isExpectation } from '../../model/types';

/** Bookkeeping, and what only goes with another field. No script sets these by themselves. */
const NOT_SET: readonly string[] = ['unknown', 'externalId', 'managedBy', 'origins', 'imports', 'v2', 'gone'];

/** The field under which a script looks for a change to these. */
const GOES_WITH: Partial<Record<FieldKey, FieldKey>> = { sharedAs: 'assets', inherited: 'acl' };

export const differ = (a: unknown, b: unknown): boolean => a !== b && JSON.stringify(a) !== JSON.stringify(b);

export type Versions = Readonly<Record<'before' | 'after', Scenario>>;

/** Databricks keeps the name of what is needed, so dropping that, or making it again, changes no definition. */
export function keepsNaming(versions: Versions, was: Entity, is: Entity, key: FieldKey): boolean {
  const [gone, goneNow] = [goneFrom(was, key), goneFrom(is, key)];
  if (gone.length === goneNow.length) return false;
  const named: unknown[] = [was[key] ?? []].flat();
  const namedNow: unknown[] = [is[key] ?? []].flat();
  const [more, fewer] = named.length > namedNow.length ? [named, namedNow] : [namedNow, named];
  const [scenario, names] = more === named ? [versions.before, goneNow] : [versions.after, gone];
  // Another function in the place of a dropped one is a change.
  const isSameName = (ref: unknown): boolean => {
    const entity = typeof ref === 'number' ? scenario.find(ref as Id) : undefined;
    const name = entity && `:${fullName(scenario, entity).toLowerCase()}`;
    return !name || names.some((text) => text.toLowerCase().endsWith(name));
  };
  return (
    named.length + gone.length === namedNow.length + goneNow.length &&
    fewer.every((ref) => more.includes(ref)) &&
    more.every((ref) => fewer.includes(ref) || isSameName(ref))
  );
}

/** What is made gets a stand-in for its SQL, and a script says so. */
function isOtherIn(was: Entity | undefined, is: Entity, key: FieldKey): boolean {
  if (key === 'definition') return !!was && (definitionChange(was, is) ?? 'unrecorded') !== 'unrecorded';
  return !was || differ(was[key], is[key]);
}

export function changedKeys(versions: Versions, was: Entity | undefined, is: Entity): FieldKey[] {
  const keys = TYPES[is.type].fields.filter(
    (key) => was?.[key] !== is[key] && !NOT_SET.includes(key) && isOtherIn(was, is, key),
  );
  const set =
    was && (was.gone ?? is.gone) ? keys.filter((key) => !keepsNaming(versions, was, is, key)) : keys;
  return [...new Set(set.map((key) => GOES_WITH[key] ?? key))];
}

/** An entity with nothing but what says which one it is. */
export const blank = ({ id, type, name, parent, externalId, v2 }: Entity): Entity => ({
  id,
  type,
  name,
  parent,
  externalId,
  v2,
});

/** The key under which a parent says that it has more of a type than it lists. */
const LISTED_UNDER: Partial<Record<EntityType, string>> = {
  policy: 'policies',
  column: 'columns',
  localGroup: 'localGroups',
  rootAcl: 'rootAcls',
  governedTag: 'governedTags',
  task: 'tasks',
};

/** What a script is to do, and what is known of the estate that it runs on. */
export class Change {
  private constructor(
    readonly before: Scenario,
    readonly after: Scenario,
    readonly ids: readonly Id[],
    /** A rollback runs from the edited version to the original. An export starts from nothing. */
    readonly purpose: 'change' | 'rollback' | 'export',
  ) {}

  /** For two versions that descend from one scenario. */
  static between(before: Scenario, after: Scenario): Change {
    return new Change(before, after, after.changedSince(before), 'change');
  }

  static building(scenario: Scenario, entities: readonly Entity[] = scenario.all()): Change {
    return new Change(
      Scenario.empty(),
      scenario,
      entities.map(({ id }) => id),
      'export',
    );
  }

  rollback(): Change {
    return new Change(this.after, this.before, this.ids, 'rollback');
  }

  get undoing(): boolean {
    return this.purpose === 'rollback';
  }

  /** The estate as it was known before anything ran. */
  get original(): Scenario {
    return this.undoing ? this.after : this.before;
  }

  get edited(): Scenario {
    return this.undoing ? this.before : this.after;
  }

  /** The version that has this entity, the later one first. */
  home(id: Id): Scenario {
    return this.after.find(id) ? this.after : this.before;
  }

  entity(id: Id): Entity {
    return this.home(id).get(id);
  }

  entities(): Entity[] {
    return this.ids
      .map((id) => this.entity(id))
      .filter(({ type }) => !isExpectation(type))
      .sort(byCreation);
  }

  described({ id, type }: Entity): string {
    const kind = isPrincipalType(type) ? `${TYPES[type].label} ` : '';
    return kind + described(this.home(id), this.entity(id));
  }

  /** Whether the edits add this, and nothing of its name can have been there. */
  isNew(id: Id): boolean {
    const { original, edited } = this;
    if (original.find(id)) return false;
    if (this.purpose === 'export') return true;
    const entity = edited.get(id);
    // Every workspace has one, whether or not the scenario lists it.
    if (entity.type === 'hiveCatalog') return false;
    const parent = original.find(entity.parent);
    if (!parent) return this.isNew(entity.parent);
    const key = LISTED_UNDER[entity.type];
    if (key) return !isUnknown(parent, key);
    const container =
      original.enclosing(parent, 'metastore') ??
      original.enclosing(parent, 'hiveCatalog') ??
      original.enclosing(parent, 'workspace');
    return container ? !isUnknown(container, 'objects') : !parent.unknown?.length;
  }

  /** Whether a rollback, in deleting what the edits add, might delete what was there before. */
  mayHaveExisted(id: Id): boolean {
    return this.undoing && !this.original.find(id) && !this.isNew(id);
  }

  /** Whether the estate held nothing under this key but what the original lists. */
  knew(id: Id, key: FieldKey): boolean {
    const [was, is] = [this.original.find(id), this.edited.find(id)];
    if ([was, is].some((each) => each && isUnknown(each, key))) return false;
    if (!was) return this.isNew(id);
    return was.type !== 'column' || was[key] !== undefined || this.knew(was.parent, 'columns');
  }

  /** Whether a rollback, in taking something from this list, might take what was there before the change. */
  mayPredate(id: Id, key: FieldKey): boolean {
    return this.undoing && !this.knew(id, key);
  }

  /**
   * Whether the lack of a detail, such as a policy's arguments, means that there is none. A scenario that was
   * imported in part may come from files, or from a version of Grantlab, that dropped it.
   */
  trustsSilence(id: Id): boolean {
    const scenario = this.home(id);
    const metastore = scenario.enclosing(scenario.get(id), 'metastore');
    return !metastore?.unknown?.length;
  }

  /** Whether the arguments of this version's filter, mask or policy are known. */
  knowsArguments(entity: Entity): boolean {
    return !isUnknown(entity, 'using') && (entity.using !== undefined || this.trustsSilence(entity.id));
  }

  /** Whether this policy could be written out again as it is. */
  knowsPolicy(policy: Entity): boolean {
    if (policy.unknown?.length) return false;
    const isWritten = this.purpose !== 'export' && !this.original.find(policy.id);
    return isWritten || policy.kind === 'grant' || policy.kind === 'deny' || this.knowsArguments(policy);
  }

  /** Whether it is known how this version of a share offers an asset. */
  knowsOffer(share: Entity, asset: Id): boolean {
    if (share.sharedAs?.some(({ to }) => to === asset)) return true;
    const isAdded = this.purpose !== 'export' && !this.original.find(share.id)?.assets?.includes(asset);
    return isAdded || (!isUnknown(share, 'sharedAs') && this.trustsSilence(share.id));
  }
}
