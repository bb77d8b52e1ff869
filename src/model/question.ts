import { normalAction } from './action-words';
import {
  ACCOUNT,
  isUnknown,
  type Arguments,
  type Circumstances,
  type Entity,
  type EntityType,
  type Id,
  type Mutable,
  type Question,
  type Ref,
} from './entity';
import { ACCOUNT_PRINCIPALS, PRINCIPALS, RESOURCE_TYPES, targetsOf } from './fields';
import { HIVE_PRIVILEGES, HIVE_TYPES, isHiveName } from './hive';
import { folderNames, identityNamed } from './names';
import { pathProblem } from './paths';
import { EVERY_PRIVILEGE, parseAnyPrivilege } from './privileges';
import { Refusal } from './refusal';
import { hiveTypeFor, lookUpIn, pathIn, resolve, splitReference, tryResolve, type Scope } from './resolve';
import type { Scenario } from './scenario';
import { didYouMean } from './spelling';
import {
  isWorkspaceObjectType,
  SCHEMA_OBJECTS,
  SECURABLE_TYPES,
  SHAREABLE,
  WORKSPACE_OBJECT_TYPES,
} from './types';
import { listed } from './wording';

export type ArgumentKey = keyof Arguments;
export type ArgumentsText = { readonly [K in ArgumentKey]?: K extends 'reads' ? readonly string[] : string };

export interface CircumstancesText {
  readonly workspace?: string;
  readonly metastore?: string;
  readonly via?: string;
  readonly with?: ArgumentsText;
}

/** A question in names, as files, links and the command line write it. */
export interface QuestionText extends CircumstancesText {
  readonly who: string;
  readonly action: string;
  readonly object: string;
}

export interface ArgumentInfo {
  readonly label: string;
  readonly targets?: readonly EntityType[];
  readonly choices?: readonly string[];
  /** Written as `type:name` and not as a bare name. */
  readonly typed?: true;
}

const STAGES = ['None', 'Staging', 'Production', 'Archived'] as const;

export const ARGUMENTS: Readonly<Record<ArgumentKey, ArgumentInfo>> = {
  to: { label: 'to', targets: PRINCIPALS },
  privilege: { label: 'privilege', choices: [...new Set([...EVERY_PRIVILEGE, ...HIVE_PRIVILEGES])] },
  tag: { label: 'tag key' },
  credential: { label: 'with credential', targets: ['storageCredential', 'serviceCredential'] },
  path: { label: 'at path' },
  reads: { label: 'reading', targets: targetsOf('notebook', 'reads'), typed: true },
  function: { label: 'with function', targets: ['function'] },
  asset: { label: 'asset', targets: SHAREABLE, typed: true },
  recipient: { label: 'to recipient', targets: ['recipient'] },
  upstream: {
    label: 'with upstream',
    targets: [...SCHEMA_OBJECTS, 'externalLocation', 'externalMetadata'],
    typed: true,
  },
  downstream: {
    label: 'with downstream',
    targets: [...SCHEMA_OBJECTS, 'externalLocation', 'externalMetadata'],
    typed: true,
  },
  stage: { label: 'to stage', choices: STAGES },
  resource: { label: 'resource', targets: RESOURCE_TYPES, typed: true },
  endpoint: { label: 'on endpoint', targets: ['vectorSearchEndpoint'] },
};

/** The types that a question can be about, besides a cloud path. */
export const ASKABLE_TYPES: readonly EntityType[] = [
  ...SECURABLE_TYPES,
  ...HIVE_TYPES,
  'workspace',
  ...WORKSPACE_OBJECT_TYPES,
];

export const argumentTargets = (key: ArgumentKey, action: string): readonly EntityType[] | undefined =>
  key === 'credential'
    ? [action === 'create-connection' ? 'serviceCredential' : 'storageCredential']
    : ARGUMENTS[key].targets;

const only = (ids: readonly Id[]): Id | undefined => (ids.length === 1 ? ids[0] : undefined);

/** The workspace that a question means if it names none. */
export const soleWorkspace = (scenario: Scenario): Id | undefined => only(scenario.idsOf('workspace'));
export const soleMetastore = (scenario: Scenario): Id | undefined => only(scenario.idsOf('metastore'));

function resolveArgument(
  scenario: Scenario,
  action: string,
  key: ArgumentKey,
  text: string,
  scope: Scope,
): Ref {
  const targets = argumentTargets(key, action);
  if (targets)
    return (key === 'reads' ? pathIn(text) : undefined) ?? resolve(scenario, text, targets, scope).id;
  const problem = key === 'path' ? pathProblem(text.replace(/^path:/, ''), false) : undefined;
  if (problem) throw new Refusal(problem);
  const { choices } = ARGUMENTS[key];
  if (!choices) return key === 'path' ? text.replace(/^path:/, '') : text;
  const choice =
    key === 'privilege'
      ? parseAnyPrivilege(text)
      : choices.find((each) => each.toLowerCase() === text.toLowerCase());
  if (!choice) throw new Refusal(`"${text}" is not a ${key}.${didYouMean(text, choices)}`);
  return choice;
}

function resolveArguments(scenario: Scenario, action: string, text: ArgumentsText, scope: Scope): Arguments {
  const entries = Object.entries<string | readonly string[] | undefined>(text).flatMap(([key, value]) => {
    if (!Object.hasOwn(ARGUMENTS, key))
      throw new Refusal(`"${key}" is not an argument.${didYouMean(key, Object.keys(ARGUMENTS))}`);
    if (value === undefined) return [];
    const refs = [value]
      .flat()
      .map((each) => resolveArgument(scenario, action, key as ArgumentKey, each, scope));
    return [[key, key === 'reads' ? refs : refs[0]]];
  });
  return Object.fromEntries(entries) as Arguments;
}

export const isUnlistedHome = (object: Ref): object is string =>
  typeof object === 'string' && object.startsWith('/Users/');

/** The workspace of an object that only one workspace has. */
function workspaceHolding(scenario: Scenario, text: string): Id | undefined {
  const { type, name } = splitReference(text);
  if (type === 'workspace') return resolve(scenario, text, [type], {}).id;
  const own = type && (isWorkspaceObjectType(type) ? type : hiveTypeFor(type, name, HIVE_TYPES));
  const types = own ? [own] : !type && isHiveName(name) ? HIVE_TYPES : [];
  const holding = scenario
    .idsOf('workspace')
    .filter((id) => types.some((each) => lookUpIn(scenario, id, each, name).length > 0));
  if (holding.length < 2) return holding[0];
  throw new Refusal(
    `"${text}" is in ${listed(holding.map((id) => scenario.get(id).name))}. Say which with "workspace".`,
  );
}

export function resolveObject(scenario: Scenario, text: string, scope: Scope): Ref {
  const found = pathIn(text) ?? tryResolve(scenario, text, ASKABLE_TYPES, scope)?.id;
  if (found !== undefined) return found;
  const { type, name } = splitReference(text);
  const [users, home, ...deeper] =
    type === 'folder' && scope.workspace !== undefined ? folderNames(name) : [];
  if (users === 'Users' && home && deeper.length === 0 && identityNamed(scenario, home))
    return `/Users/${home}`;
  return resolve(scenario, text, ASKABLE_TYPES, scope).id;
}

/** Where the names in a question are read. */
export function questionScope(
  scenario: Scenario,
  text: CircumstancesText & { readonly object?: string },
): Scope {
  const workspace =
    text.workspace === undefined
      ? (soleWorkspace(scenario) ?? workspaceHolding(scenario, text.object ?? ''))
      : resolve(scenario, text.workspace, ['workspace'], {}).id;
  const named =
    text.metastore === undefined ? undefined : resolve(scenario, text.metastore, ['metastore'], {}).id;
  const place = scenario.find(workspace);
  const metastore = named ?? place?.metastore;
  const isUnplaced = metastore === undefined && !!place && isUnknown(place, 'metastore');
  return { workspace, metastore, anyMetastore: true, isUnplaced };
}

export function resolveCircumstances(
  scenario: Scenario,
  action: string,
  text: CircumstancesText,
  scope = questionScope(scenario, text),
): Circumstances {
  const resolved: Mutable<Circumstances> = {};
  if (text.workspace !== undefined) resolved.workspace = scope.workspace;
  if (text.metastore !== undefined) resolved.metastore = scope.metastore;
  if (text.via !== undefined)
    resolved.via =
      text.via.toLowerCase() === 'serverless'
        ? 'serverless'
        : resolve(scenario, text.via, ['cluster', 'warehouse'], scope).id;
  if (text.with) resolved.with = resolveArguments(scenario, action, text.with, scope);
  return resolved;
}

export function resolveWho(scenario: Scenario, text: string, scope: Scope): Id {
  if (splitReference(text).type === 'recipient') {
    // A recipient belongs to the sharing side, whichever metastore the workspace has.
    return resolve(scenario, text, ['recipient'], { metastore: scope.metastore, anyMetastore: true }).id;
  }
  return (tryResolve(scenario, text, ACCOUNT_PRINCIPALS, scope) ?? resolve(scenario, text, PRINCIPALS, scope))
    .id;
}

/** Refuses a name that means nothing. Whether the action fits the object is for the engine to say. */
export function resolveQuestion(
  scenario: Scenario,
  text: QuestionText,
  scope = questionScope(scenario, text),
): Question {
  const action = normalAction(text.action);
  const who = scenario.get(resolveWho(scenario, text.who, scope));
  const object = resolveObject(
    scenario,
    text.object,
    who.type === 'recipient' ? { metastore: who.parent, anyMetastore: true } : scope,
  );
  const metastore =
    scope.metastore ??
    (typeof object === 'number' ? scenario.enclosing(scenario.get(object), 'metastore')?.id : undefined);
  return {
    who: who.id,
    action,
    object,
    ...resolveCircumstances(scenario, action, text, { ...scope, metastore }),
  };
}

/** Not an entity of the scenario: the id of something that only a question names. */
export const TRANSIENT = (2 ** 30 - 1) as Id;

export const pathEntity = (path: string, metastore: Id | undefined): Entity => ({
  id: TRANSIENT,
  type: 'path',
  name: path,
  parent: metastore ?? ACCOUNT,
});

/** What a question is about, as an entity. */
export function objectEntity(scenario: Scenario, object: Ref, scope: Scope): Entity {
  if (typeof object === 'number') return scenario.get(object);
  if (!isUnlistedHome(object)) return pathEntity(object, scope.metastore);
  const [users] =
    scope.workspace === undefined ? [] : lookUpIn(scenario, scope.workspace, 'folder', '/Users');
  if (!users) throw new Refusal(`Say which workspace has ${object}.`);
  const name = object.slice('/Users/'.length);
  return (
    scenario.child(users.id, 'folder', name) ?? {
      id: TRANSIENT,
      type: 'folder',
      name,
      parent: users.id,
      implicit: true,
    }
  );
}
