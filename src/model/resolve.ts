import {
  ACCOUNT,
  isPrincipalId,
  isUnknown,
  type Entity,
  type EntityType,
  type FieldKey,
  type Id,
  type Ref,
} from './entity';
import { FIELDS, targetsOf } from './fields';
import { HIVE_CATALOG, HIVE_SINGLETONS, hiveTypeOf, isHiveName, isHiveType } from './hive';
import { byApplicationId, folderNames, fullName, hasDottedName, reference } from './names';
import { isDbfsPath, pathProblem } from './paths';
import type { Scenario } from './scenario';
import { Refusal } from './refusal';
import { didYouMean, loose } from './spelling';
import { listed } from './wording';
import {
  aLabel,
  ENTITY_TYPES,
  FOLDERS,
  isPrincipalType,
  isSecurableType,
  isWorkspaceObjectType,
  livesInFolders,
  TYPES,
} from './types';

/** Where a name is read. */
export interface Scope {
  readonly workspace?: Id;
  readonly metastore?: Id;
  /** Whether a name that this metastore lacks may be found in another. */
  readonly anyMetastore?: boolean;
  /** The workspace's metastore is not known, so it may reach a namesake in any. */
  readonly isUnplaced?: boolean;
}

export function scopeOf(scenario: Scenario, entity: Entity): Scope {
  const workspace = scenario.enclosing(entity, 'workspace');
  if (workspace) return { workspace: workspace.id, metastore: workspace.metastore, anyMetastore: true };
  return { metastore: scenario.enclosing(entity, 'metastore')?.id };
}

const TYPE_SPELLINGS = new Map(
  ENTITY_TYPES.flatMap((type) => [[type, type] as const, [loose(type), type] as const]),
);

/** A type in any letter case, with or without spaces or underscores. */
export const parseType = (word: string): EntityType | undefined =>
  TYPE_SPELLINGS.get(word) ?? TYPE_SPELLINGS.get(loose(word));

export function splitReference(text: string): { type?: EntityType; name: string } {
  const colon = text.indexOf(':');
  const type = colon > 0 ? parseType(text.slice(0, colon)) : undefined;
  return type ? { type, name: text.slice(colon + 1).trimStart() } : { name: text };
}

function childrenNamed(scenario: Scenario, parent: Id | undefined, type: EntityType, name: string): Entity[] {
  if (parent === undefined) return [];
  const found = scenario.namesakes(parent, type, name);
  const hash = found.length === 0 ? name.lastIndexOf('#') : -1;
  if (hash < 0) return found;
  return scenario
    .namesakes(parent, type, name.slice(0, hash))
    .filter((child) => child.externalId === name.slice(hash + 1));
}

function folderNamed(scenario: Scenario, parent: Id | undefined, name: string): Id | undefined {
  const isFolder = ({ type }: Entity): boolean => FOLDERS.includes(type);
  const sole = parent === undefined ? undefined : scenario.soleNamed(parent, name);
  return (sole && isFolder(sole) ? sole : childrenNamed(scenario, parent, 'folder', name).find(isFolder))?.id;
}

/** Everything of this type's namespace that has this full name inside one metastore or workspace. */
export function lookUpIn(scenario: Scenario, container: Id, type: EntityType, name: string): Entity[] {
  if (livesInFolders(type)) {
    let parent: Id | undefined = container;
    let last = '';
    for (const next of folderNames(name)) {
      parent = folderNamed(scenario, parent, last);
      last = next;
    }
    return childrenNamed(scenario, parent, type, last);
  }
  if (HIVE_SINGLETONS.includes(type))
    return childrenNamed(scenario, scenario.child(container, 'hiveCatalog', HIVE_CATALOG)?.id, type, name);
  if (!hasDottedName(type)) return childrenNamed(scenario, container, type, name);
  const parentType = TYPES[type].parents[0] ?? 'catalog';
  const dot = name.lastIndexOf('.');
  return dot < 0
    ? []
    : childrenNamed(
        scenario,
        lookUpIn(scenario, container, parentType, name.slice(0, dot))[0]?.id,
        type,
        name.slice(dot + 1),
      );
}

function containerFor(type: EntityType, scope: Scope): Id | undefined {
  if (TYPES[type].parents[0] === 'account') return ACCOUNT;
  return isSecurableType(type) ? scope.metastore : scope.workspace;
}

/** Everything of this type's namespace with this name in the scope. */
export function lookUp(scenario: Scenario, type: EntityType, name: string, scope: Scope): Entity[] {
  const container = containerFor(type, scope);
  const found = container === undefined ? [] : lookUpIn(scenario, container, type, name);
  if (found.length > 0) return found;
  if (type === 'servicePrincipal') {
    const identity = byApplicationId(scenario, name);
    return identity ? [identity] : [];
  }
  if (!scope.anyMetastore || !isSecurableType(type)) return [];
  const elsewhere = scenario
    .idsOf('metastore')
    .flatMap((metastore) => lookUpIn(scenario, metastore, type, name));
  // Where a workspace reaches none of them, it does not matter which one is meant.
  return scope.workspace === undefined || scope.isUnplaced ? elsewhere : elsewhere.slice(0, 1);
}

const isLocalName = (scenario: Scenario, name: string, { workspace }: Scope): boolean =>
  workspace !== undefined && scenario.child(workspace, 'localGroup', name) !== undefined;

/** The principal of the account who alone goes by this name, as most do. */
export function principalNamed(scenario: Scenario, name: string, scope: Scope): Entity | undefined {
  const found = scenario.soleNamed(ACCOUNT, name);
  if (!found || !isPrincipalId(found.id) || isLocalName(scenario, name, scope)) return undefined;
  const isAddress = found.type === 'user' && name.includes('@');
  return isAddress || !(name.includes('#') || byApplicationId(scenario, name)) ? found : undefined;
}

export const arePrincipals = (types: readonly EntityType[]): boolean =>
  types.includes('user') && types.every(isPrincipalType);

function matches(scenario: Scenario, name: string, types: readonly EntityType[], scope: Scope): Entity[] {
  const sole = arePrincipals(types) && principalNamed(scenario, name, scope);
  if (sole && types.includes(sole.type)) return [sole];
  const found: Entity[] = [];
  for (const type of types)
    for (const entity of lookUp(scenario, type, name, scope)) if (entity.type === type) found.push(entity);
  // A workspace-local group hides whatever else has its name.
  const local = found.length > 1 ? found.find((entity) => entity.type === 'localGroup') : undefined;
  return local ? [local] : found;
}

/** The one entity that a reference or bare name means, or undefined. */
export function tryResolve(
  scenario: Scenario,
  text: string,
  targets: readonly EntityType[],
  scope: Scope,
): Entity | undefined {
  const found = candidates(scenario, text, targets, scope);
  return found.length === 1 ? found[0] : undefined;
}

/** The type that `table:hive_metastore.old.pay` means before any other, where it is among those wanted. */
export function hiveTypeFor(
  type: EntityType,
  name: string,
  targets: readonly EntityType[],
): EntityType | undefined {
  const inHive = isHiveName(name) ? hiveTypeOf(type) : undefined;
  return inHive && targets.includes(inHive) ? inHive : undefined;
}

function candidates(
  scenario: Scenario,
  text: string,
  targets: readonly EntityType[],
  scope: Scope,
): Entity[] {
  const { type, name } = splitReference(text);
  const inHive = type && hiveTypeFor(type, name, targets);
  const own = inHive ? matches(scenario, name, [inHive], scope) : [];
  if (own.length > 0) return own;
  const typed = type && targets.includes(type) ? matches(scenario, name, [type], scope) : [];
  if (typed.length > 0) return typed;
  if (type === 'group' && targets.includes('localGroup'))
    return matches(scenario, name, ['localGroup'], scope);
  return matches(scenario, text, targets, scope);
}

/** As `tryResolve`, but refuses with the cause and the nearest valid spelling. */
export function resolve(
  scenario: Scenario,
  text: string,
  targets: readonly EntityType[],
  scope: Scope,
): Entity {
  const found = candidates(scenario, text, targets, scope);
  if (found.length === 1 && found[0]) return found[0];
  throw new Refusal(
    found.length > 1 ? ambiguity(scenario, text, found) : absence(scenario, text, targets, scope),
  );
}

function ambiguity(scenario: Scenario, text: string, found: readonly Entity[]): string {
  const spellings = [...new Set(found.map((entity) => reference(scenario, entity)))];
  if (spellings.length > 1)
    return `"${text}" could mean ${listed(spellings, 'or')}. Write the one that you mean.`;
  return `"${text}" is in several metastores. Say which one with "metastore".`;
}

const MOST_SUGGESTION_CANDIDATES = 50_000;
const MOST_TYPES_NAMED = 12;

function absence(scenario: Scenario, text: string, targets: readonly EntityType[], scope: Scope): string {
  const { type: written, name } = splitReference(text);
  const type = (written && hiveTypeFor(written, name, targets)) ?? written;
  if (isHiveName(name) && targets.some(isSecurableType) && !targets.some(isHiveType))
    return `"${name}" is in a workspace's Hive metastore, and only an object of Unity Catalog can be named here.`;
  const principals = targets.every(isPrincipalType);
  const wanted =
    principals && targets.length > 1
      ? 'a principal'
      : listed(targets.slice(0, MOST_TYPES_NAMED).map(aLabel), 'or');
  if (type && !targets.includes(type))
    return `"${text}" is ${aLabel(type)}, but ${targets.length > MOST_TYPES_NAMED ? 'an object' : wanted} is needed here.`;
  const isLocal =
    name === 'users' ||
    name === 'admins' ||
    scenario.ofType('localGroup').some((group) => group.name === name);
  if (principals && isLocal) {
    return targets.includes('localGroup')
      ? `"${name}" is a local group of another workspace.`
      : `"${name}" is a workspace-local group, which counts only in its own workspace's permissions. Use an account group, such as "account users".`;
  }
  const other = type && lookUp(scenario, type, name, scope)[0];
  if (other)
    return `"${name}" is ${aLabel(other.type)}, not ${aLabel(type)}. Did you mean "${reference(scenario, other)}"?`;
  const types = type ? [type] : targets;
  const names = types
    .flatMap((each) => scenario.idsOf(each).slice(0, MOST_SUGGESTION_CANDIDATES))
    .map((id) => fullName(scenario, scenario.get(id)));
  const anyOfThem = principals ? 'principal' : 'object';
  const label = types.length === 1 && types[0] ? TYPES[types[0]].label : anyOfThem;
  const isUnplaced = !type && scope.workspace === undefined && names.includes(name);
  const namesake =
    isUnplaced &&
    scenario.ofType(...types.filter(isWorkspaceObjectType)).find((each) => fullName(scenario, each) === name);
  if (namesake) return `"${name}" needs its type here. Did you mean "${reference(scenario, namesake)}"?`;
  if (names.includes(name))
    return `There is no ${label} "${name}" in this ${types.some(isSecurableType) ? 'metastore' : 'workspace'}.`;
  // People leave out the domain of an address, and the catalog or folder of an object.
  const inFull = names.find(
    (each) => each.startsWith(`${name}@`) || [`.${name}`, `/${name}`].some((end) => each.endsWith(end)),
  );
  const places = principals ? [] : scenario.ofType(types.some(isSecurableType) ? 'metastore' : 'workspace');
  const isPartial = places.some((place) => isUnknown(place, 'objects'));
  return `${isPartial ? 'The scenario does not list every object, and has' : 'There is'} no ${label} "${name}".${didYouMean(inFull ?? name, names)}`;
}

/** The cloud path that a reference names, if it is one. Refuses a malformed one. */
export function pathIn(text: string): string | undefined {
  const { type, name } = splitReference(text);
  if (type !== 'path' && (type || !/^(?:\w+:\/\/|dbfs:\/|\/Volumes\/)/.test(text))) return undefined;
  const problem = isDbfsPath(name) ? undefined : pathProblem(name, true);
  if (problem) throw new Refusal(problem);
  return name;
}

/** What a name means in one field of an entity: an id, a literal or a cloud path. */
export function resolveRef(
  scenario: Scenario,
  type: EntityType,
  key: FieldKey,
  text: string,
  scope: Scope,
): Ref {
  const field = FIELDS[key];
  if (!('targets' in field)) throw new Error(`${key} holds no references.`);
  const literal =
    field.literals?.find((word) => loose(word) === loose(text)) ?? (field.paths && pathIn(text));
  return literal ?? resolve(scenario, text, targetsOf(type, key), scope).id;
}
