import { scimWord } from '../../../model/api-names';
import type { Entity, FieldKey, Id } from '../../../model/entity';
import { fullName } from '../../../model/names';
import type { Scenario } from '../../../model/scenario';
import { TYPES } from '../../../model/types';
import { inSlices, type Work } from '../../../model/work';
import { bindingsOver, isWritable } from '../bindings';
import { applicationIdOf } from '../bodies';
import { Change } from '../change';
import type { Delta } from '../deltas';
import { innermostFirst } from '../revoke-order';
import {
  DOUBTS,
  heading,
  paragraphs,
  Remarks,
  SLICE,
  withRollback,
  type Script,
  type ScriptWithRollback,
} from '../script';
import { Labels, STEP_PHASES, stepsOf, type Dialect, type ScriptStep, type StepPhase } from '../steps';
import { resources, scopes, tokensEnabled, tokenUsers } from './apps';
import { assets, attribute, bindings, grants, lookUpOf, recipients, tags, writePolicy } from './catalog';
import {
  command,
  commandText,
  CommandNaming,
  SHELL_COMMENTS,
  type Command,
  type CommandLine,
} from './commands';
import { shellComment, shellWord, Variable } from './shell';
import { active, entitlements, members, permissions, runAs } from './workspace';

const WRITERS: Partial<Record<FieldKey, (naming: CommandNaming, delta: Delta) => CommandLine[] | undefined>> =
  {
    grants,
    bindings,
    recipients,
    assets: (naming, delta) => (delta.is.type === 'share' ? assets(naming, delta) : undefined),
    tags,
    acl: permissions,
    entitlements,
    members,
    admins: members,
    active,
    runAs,
    resources,
    scopes,
    tokenUsers,
    tokensEnabled,
  };

/** The command that creates an entity, and those that take it away again. None of them deletes what is inside. */
function lifeOf(
  naming: CommandNaming,
  entity: Entity,
): { create: Command; undo: () => Command[] } | undefined {
  const { type, name, managedLocation, comment, path } = entity;
  const scenario = naming.change.home(entity.id);
  const whole = fullName(scenario, entity);
  if (type === 'user' || type === 'group' || type === 'servicePrincipal') {
    const words = `account ${scimWord(entity)}`;
    const body =
      type === 'user' ? { userName: name } : { displayName: name, applicationId: applicationIdOf(entity) };
    return {
      create: command(`${words} create`, [], body),
      undo: () => [command(`${words} delete`, [naming.id(entity)])],
    };
  }
  if (type === 'secretScope' && !entity.keyVault)
    return {
      create: command('secrets create-scope', [name]),
      undo: () => [command('secrets delete-scope', [name])],
    };
  if (type === 'folder')
    return {
      create: command('workspace mkdirs', [whole]),
      undo: () => [command('workspace delete', [whole])],
    };
  const catalog = scenario.enclosing(entity, 'catalog');
  const isPlain =
    catalog && (catalog.connection ?? catalog.provider ?? catalog.workspaceCatalog) === undefined;
  if (!(type === 'catalog' && isPlain) && type !== 'schema' && type !== 'volume') return undefined;
  const [catalog_name, schema_name] = whole.split('.').slice(0, -1);
  const storage =
    type === 'volume'
      ? { volume_type: path ? 'EXTERNAL' : 'MANAGED', storage_location: path }
      : { storage_root: managedLocation };
  // Databricks makes this schema with the catalog.
  const first = type === 'catalog' ? [command('schemas delete', [`${name}.default`])] : [];
  const isDefault = type === 'schema' && name === 'default' && !naming.change.original.find(entity.parent);
  return {
    create: isDefault
      ? command('schemas get', [whole])
      : command(`${type}s create`, [], { name, catalog_name, schema_name, comment, ...storage }),
    undo: () => (isDefault ? [] : [...first, command(`${type}s delete`, [whole])]),
  };
}

function dialectOf(naming: CommandNaming): Dialect<CommandLine> {
  const { change } = naming;
  return {
    create(entity) {
      if (entity.type === 'policy') {
        const texts = writePolicy(naming, undefined, entity);
        return texts.length > 0 ? { texts, covers: TYPES.policy.fields } : undefined;
      }
      const creation = lifeOf(naming, entity)?.create;
      return (
        creation && { texts: [creation], covers: ['applicationId', 'managedLocation', 'path', 'comment'] }
      );
    },
    remove(entity) {
      if (entity.type === 'policy') return { texts: writePolicy(naming, entity, undefined), isWhole: true };
      const undo = change.undoing ? lifeOf(naming, entity)?.undo() : undefined;
      const doubt = undo &&
        !change.isNew(entity.id) && { why: DOUBTS.existedBefore, lookUp: lookUpOf(naming, entity) };
      // The steps that remove are written backwards.
      return undo && { texts: naming.unless(doubt, entity, undo).reverse(), isWhole: true };
    },
    replace: (was, is) => writePolicy(naming, was, is),
    write: (delta) => (WRITERS[delta.key] ?? attribute)(naming, delta),
  };
}

/** An isolated securable can be changed only from a workspace that is bound to it at that point of the script. */
function boundWorkspace(
  { before, after }: Change,
  { entity, phase }: ScriptStep<CommandLine>,
): Id | undefined {
  const [old = [], now = []] = [before, after].map((scenario) => {
    const holder = scenario.find(entity.id) ?? scenario.find(entity.parent);
    return holder && bindingsOver(scenario, holder).flatMap((each) => (isWritable(each) ? each.to : []));
  });
  const isEarly = STEP_PHASES.indexOf(phase) <= STEP_PHASES.indexOf('bind');
  return old.find((id) => now.includes(id)) ?? (isEarly ? [...old, ...now] : [...now, ...old])[0];
}

/** What a command must be signed in to: the account, a workspace, or any workspace of a metastore. */
function targetOf(change: Change, step: ScriptStep<CommandLine>, { words }: Command): Entity {
  const { entity } = step;
  const scenario = change.home(entity.id);
  const inside = scenario.enclosing(entity, 'workspace') ?? scenario.enclosing(entity, 'metastore');
  if (words.startsWith('account ') || !inside) return scenario.account;
  return change.entity(boundWorkspace(change, step) ?? inside.id);
}

function* scriptOf(change: Change, labels: Labels): Work<Script> {
  const remarks = new Remarks(change, SHELL_COMMENTS);
  const naming = new CommandNaming(change, labels, remarks);
  const found = (yield* stepsOf(change, dialectOf(naming), remarks)).map((step) =>
    typeof step.text === 'string' ? step : { ...step, phase: step.text.phase ?? step.phase },
  );
  const stepsIn = (phase: StepPhase): ScriptStep<CommandLine>[] =>
    found.filter((step) => step.phase === phase);
  const steps = STEP_PHASES.flatMap((phase) => {
    if (phase === 'shut' || phase === 'revoke') return innermostFirst(change, stepsIn(phase));
    if (phase === 'resign') return [];
    if (phase === 'handOver') return innermostFirst(change, [...stepsIn('resign'), ...stepsIn(phase)]);
    return phase === 'remove' ? stepsIn(phase).reverse() : stepsIn(phase);
  });
  const targets = steps.map((step) =>
    typeof step.text === 'string' ? undefined : targetOf(change, step, step.text),
  );
  const places = [...new Map(targets.flatMap((target) => (target ? [[target.id, target]] : []))).values()];
  const served = (target: Entity): Entity =>
    places.find(({ metastore }) => metastore === target.id) ?? target;
  const [only, another] = new Set(places.map(({ id }) => served(change.entity(id)).id));
  const lines: string[] = [];
  yield* inSlices(steps, SLICE, ({ text }) => {
    const target = targets[lines.length];
    const profile = target && another !== undefined ? naming.profile(served(target)) : undefined;
    lines.push(typeof text === 'string' ? text : commandText(text, profile));
  });

  const commands = lines.filter((_, at) => targets[at]);
  const place = only !== undefined && another === undefined ? change.entity(only) : undefined;
  const isAmbiguous =
    place && places.some(({ type }) => type === 'account' || change.after.idsOf(type).length > 1);
  const used = new Set([...lines.join('\n').matchAll(/"\$\{(\w+):\?\}"/g)].map(([, name]) => name));
  const live = new Set([...commands.join('\n').matchAll(/"\$\{(\w+):\?\}"/g)].map(([, name]) => name));
  const variables = [...naming.variables].filter(([name]) => used.has(name));
  const needed = variables.filter(([name, { isLate }]) => live.has(name) && !isLate);
  return remarks.script([
    ...(isAmbiguous
      ? [
          shellComment(
            `Use a profile for ${place.type === 'metastore' ? 'a workspace of ' : ''}${change.described(place)}.`,
          ),
        ]
      : []),
    ...variables.map(([name, { meaning, isLate }]) =>
      shellComment(`Set ${name} to ${meaning}${isLate ? ', once it is created, and run the rest' : ''}.`),
    ),
    ...(commands.length > 1 ? ['set -e'] : []),
    ...(commands.length > 1 && needed.length > 0
      ? [`: ${needed.map(([name]) => shellWord(new Variable(name))).join(' ')}`]
      : []),
    ...lines,
  ]);
}

/** Databricks CLI commands, for a POSIX shell, that lead from one version to another. */
export function cliForChange(before: Scenario, after: Scenario): Work<ScriptWithRollback> {
  const labels = new Labels();
  return withRollback(Change.between(before, after), SHELL_COMMENTS, (change) => scriptOf(change, labels));
}

export const cliText = (script: Script): string =>
  paragraphs(heading(script, SHELL_COMMENTS), script.statements.join('\n'));
