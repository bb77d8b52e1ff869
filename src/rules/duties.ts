import type { Editor } from '../model/editor';
import { isUnknown, type Entity, type EntityType, type Id } from '../model/entity';
import { hasOwnerLevel, IS_OWNER } from '../model/levels';
import { cached } from '../model/maps';
import { isSecurableType, TYPES } from '../model/types';
import type { RuleId } from './rule-book';
import { namedOwner } from './workspace/level-holders';

/** A place that somebody has to fill on an object, such as its owner's. */
export interface Post {
  readonly rule: RuleId;
  /** "owner", "run-as identity". */
  readonly name: string;
  /** The field that says who fills it. */
  readonly key: 'owner' | 'admin' | 'admins' | 'acl' | 'creator' | 'runAs' | 'publisher' | 'dedicatedTo';
  /** Any one of them is enough. */
  readonly holders: (entity: Entity) => Id | readonly Id[] | undefined;
  /** Whether a group may fill it. Where it may not, a member has to. */
  readonly takesGroups?: boolean;
  /** Its holder looks after the object, rather than lending it rights. */
  readonly inCharge?: boolean;
}

export interface Duty {
  readonly entity: Entity;
  readonly post: Post;
  readonly holder: Id;
}

/** An admin can transfer these, whose owner a scenario calls the creator. */
const OWNED_BY_CREATOR: readonly EntityType[] = ['query', 'dashboard', 'legacyDashboard', 'genieSpace'];

export const OWNER: Post = {
  rule: 'uc.core.control',
  name: 'owner',
  key: 'owner',
  holders: ({ owner }) => owner,
  takesGroups: true,
  inCharge: true,
};

export const POSTS: readonly Post[] = [
  OWNER,
  { ...OWNER, rule: 'uc.admin.metastore', name: 'admin', key: 'admin', holders: ({ admin }) => admin },
  { ...OWNER, rule: 'ws.admin.manage-all', name: 'admin', key: 'admins', holders: ({ admins }) => admins },
  {
    rule: 'ws.job.identity',
    name: 'run-as identity',
    key: 'runAs',
    holders: ({ type, runAs }) => (type === 'app' ? undefined : runAs),
  },
  {
    rule: 'ws.chain.dedicated-user',
    name: 'assignee',
    key: 'dedicatedTo',
    holders: ({ dedicatedTo }) => dedicatedTo,
    takesGroups: true,
  },
  {
    rule: 'ws.owner.exactly-one',
    name: 'owner',
    key: 'acl',
    holders: (entity) =>
      (entity.acl ?? entity.creator) && hasOwnerLevel(entity.type)
        ? (namedOwner(entity) ?? entity.creator)
        : undefined,
    inCharge: true,
  },
  {
    rule: 'ws.query.run-as-owner',
    name: 'owner',
    key: 'creator',
    holders: ({ type, creator }) => (creator && OWNED_BY_CREATOR.includes(type) ? creator : undefined),
    inCharge: true,
  },
  {
    rule: 'ws.dashboard.shared-data',
    name: 'publisher',
    key: 'publisher',
    holders: ({ type, publisher, creator }) => publisher ?? (type === 'dashboard' ? creator : undefined),
  },
];

const POSTS_ON = new Map<EntityType, readonly Post[]>();
const postsOn = (type: EntityType): readonly Post[] =>
  POSTS.filter(({ key }) => TYPES[type].fields.includes(key));

export function dutiesOn(entity: Entity): Duty[] {
  const duties: Duty[] = [];
  for (const post of cached(POSTS_ON, entity.type, postsOn)) {
    const holders = post.holders(entity);
    if (typeof holders === 'number') duties.push({ entity, post, holder: holders });
    else if (holders) for (const holder of holders) duties.push({ entity, post, holder });
  }
  return duties;
}

/** A creator fills a post only until another is named, which a list or field that is not known may do. */
export function isInDoubt({ entity, post: { key } }: Duty): boolean {
  if (key === 'acl') return namedOwner(entity) === undefined && isUnknown(entity, key);
  return entity[key] === undefined && isUnknown(entity, key);
}

/** Where several can fill a post, the successor joins them. */
export function handOver(editor: Editor, { entity, post: { key } }: Duty, to: Id): void {
  if (key === 'acl') editor.give(entity.id, key, to, IS_OWNER);
  else if (key === 'admins') editor.link(entity.id, key, to);
  else editor.set(entity.id, key, to);
}

/** Unity Catalog advises groups as owners, since what one user owns is stranded when they leave. */
export const suitsAGroup = ({ entity }: Duty): boolean => isSecurableType(entity.type);
