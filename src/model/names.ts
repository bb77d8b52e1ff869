import { HIVE_SINGLETONS, IN_HIVE_SCHEMA, typeWord } from './hive';
import { addTo } from './maps';
import { ACCOUNT, type Entity, type EntityType, type Id, type Ref } from './entity';
import { ACCOUNT_PRINCIPALS } from './fields';
import type { Derivation, Scenario } from './scenario';
import { ENTITY_TYPES, isPrincipalType, livesInFolders, TYPES } from './types';

/** Whether an entity's full name starts with its parent's, joined by a dot. */
const DOTTED = new Set(
  ENTITY_TYPES.filter(
    (type) =>
      type === 'hiveSchema' ||
      IN_HIVE_SCHEMA.includes(type) ||
      TYPES[type].parents.some((parent) => parent === 'catalog' || parent === 'schema' || parent === 'table'),
  ),
);

/** Counts numbers, so that `2.sql` comes before `10.sql`. */
export const compareNames = new Intl.Collator('en', { numeric: true }).compare;

export const hasDottedName = (type: EntityType): boolean => DOTTED.has(type);

/** How many parts a securable's full name has. */
export function depthOf(type: EntityType): number {
  if (type === 'metastore') return 0;
  const [parent = 'metastore'] = TYPES[type].parents;
  return hasDottedName(type) ? depthOf(parent) + 1 : 1;
}

/** `sales.core.orders`, `/Team/report`, `ana`. */
export function fullName(scenario: Scenario, entity: Entity): string {
  if (entity.type === 'task') {
    const job = scenario.get(entity.parent);
    return `${scenario.children(job.id).findIndex((task) => task.id === entity.id) + 1} of ${job.name}`;
  }
  if (hasDottedName(entity.type)) return `${fullName(scenario, scenario.get(entity.parent))}.${entity.name}`;
  if (!livesInFolders(entity.type)) return entity.name;
  const parts: string[] = [];
  for (let at = entity; livesInFolders(at.type); at = scenario.get(at.parent)) parts.push(at.name);
  return parts.reverse().join('/') || '/';
}

/** The full name, with `#id` where a sibling has the same name. */
export function uniqueName(scenario: Scenario, entity: Entity): string {
  const shared =
    entity.externalId !== undefined && scenario.namesakes(entity.parent, entity.type, entity.name).length > 1;
  return fullName(scenario, entity) + (shared ? `#${entity.externalId}` : '');
}

/** `table:sales.core.orders`. */
export const reference = (scenario: Scenario, entity: Entity): string =>
  `${typeWord(entity.type)}:${uniqueName(scenario, entity)}`;

/** A reference to an entity or a cloud path. */
export const refText = (scenario: Scenario, ref: Ref): string =>
  typeof ref === 'string' ? `path:${ref}` : reference(scenario, scenario.get(ref));

/** "table sales.core.orders", for a sentence. A principal is called by its name alone. */
export function described(scenario: Scenario, entity: Entity): string {
  if (entity.type === 'account') return 'the account';
  if (entity.type === 'check') return 'a check';
  if (entity.type === 'guardrail') return `guardrail “${entity.name}”`;
  if (HIVE_SINGLETONS.includes(entity.type)) return TYPES[entity.type].label;
  if (isPrincipalType(entity.type)) return entity.name;
  const [{ label }, name] = [TYPES[entity.type], fullName(scenario, entity)];
  // A name that repeats its type would read as a slip.
  return name === label ? `${label} “${name}”` : `${label} ${name}`;
}

/** A principal as a file writes it: the bare name, unless that could mean another. Pass the workspace for its ACLs. */
export function principalName(scenario: Scenario, principal: Entity, workspace?: Id): string {
  const { type, name } = principal;
  if (!isPrincipalType(type)) return reference(scenario, principal);
  if (type === 'localGroup' && !name.includes(':')) return name;
  const contested =
    /[:#]/.test(name) ||
    byApplicationId(scenario, name, principal.id) ||
    ACCOUNT_PRINCIPALS.some((other) => other !== type && scenario.child(ACCOUNT, other, name)) ||
    (workspace !== undefined && scenario.child(workspace, 'localGroup', name));
  return contested ? reference(scenario, principal) : uniqueName(scenario, principal);
}

/** The folder names along a workspace path. `/Workspace/Users/x` is `/Users/x`. */
export function folderNames(path: string): string[] {
  const names = path.split('/').filter(Boolean);
  return names[0] === 'Workspace' ? names.slice(1) : names;
}

/** The principal whose home this folder is. */
export function homeOwner(scenario: Scenario, folder: Entity): Entity | undefined {
  const users = folder.type === 'folder' ? scenario.get(folder.parent) : undefined;
  if (users?.name !== 'Users' || scenario.get(users.parent).name !== '') return undefined;
  return identityNamed(scenario, folder.name);
}

/** The user or service principal with this name or application id. */
export const identityNamed = (scenario: Scenario, name: string): Entity | undefined =>
  scenario.child(ACCOUNT, 'user', name) ??
  scenario.child(ACCOUNT, 'servicePrincipal', name) ??
  byApplicationId(scenario, name);

const APPLICATION_IDS: Derivation<Map<string, Id[]>> = {
  build(scenario) {
    const index = new Map<string, Id[]>();
    for (const { id, applicationId } of scenario.children(ACCOUNT, 'servicePrincipal')) {
      if (applicationId !== undefined) addTo(index, applicationId.toLowerCase(), id);
    }
    return index;
  },
  outdatedBy: (before, after) => before?.applicationId !== after?.applicationId,
};

/** A reader of files must set every `applicationId` before it resolves a name. */
export const byApplicationId = (scenario: Scenario, applicationId: string, except?: Id): Entity | undefined =>
  scenario.find(
    scenario
      .derived(APPLICATION_IDS)
      .get(applicationId.toLowerCase())
      ?.find((id) => id !== except),
  );

export const isSharedFolder = (scenario: Scenario, entity: Entity): boolean =>
  entity.type === 'folder' && entity.name === 'Shared' && scenario.get(entity.parent).name === '';

/** A workspace's own `users` or `admins` group. */
export function builtInGroup(scenario: Scenario, workspace: Id, name: 'users' | 'admins'): Entity {
  const group = scenario.child(workspace, 'localGroup', name);
  if (!group) throw new Error(`The workspace lacks its ${name} group.`);
  return group;
}
