import { SECURABLE_NAMES } from '../../../model/api-names';
import type { Entity } from '../../../model/entity';
import { managerName } from '../../../model/managers';
import { fullName } from '../../../model/names';
import type { Scenario } from '../../../model/scenario';
import { isGroup, isPrincipalType, TYPES } from '../../../model/types';
import type { Work } from '../../../model/work';
import { applicationIdOf, isWholePolicy } from '../bodies';
import { Change, differ } from '../change';
import { managerOf } from '../managers';
import {
  DOUBTS,
  heading,
  paragraphs,
  Remarks,
  withRollback,
  type Script,
  type ScriptWithRollback,
} from '../script';
import { Labels, stepsOf, type Dialect, type ScriptStep } from '../steps';
import { OF_APPS } from './apps';
import { Configuration } from './configuration';
import { isAddressable } from './creatable';
import { afterFoundations } from './dependencies';
import { amend, cliLookUp, holdPolicy, instruction } from './edits';
import { writeField } from './fields';
import { RawHcl, HCL_COMMENTS, hclBlock, hclComment } from './hcl';
import { lifecycleOf } from './lifecycle';
import { defineSecurable, policyAttributes, type ResourceDefinition } from './securables';
import { importId, WORKSPACE_OBJECTS } from './workspace-objects';

function definitionOf(config: Configuration, entity: Entity): ResourceDefinition {
  const { type, name, active, values } = entity;
  if (isPrincipalType(type))
    return {
      attributes: {
        [type === 'user' ? 'user_name' : 'display_name']: name,
        application_id: applicationIdOf(entity),
        active: active === false ? false : undefined,
        // Otherwise the rollback would only deactivate it.
        disable_as_user_deletion: config.change.purpose === 'change' && !isGroup(entity) ? false : undefined,
        api: type === 'localGroup' ? 'workspace' : 'account',
      },
      covers: ['applicationId', 'active'],
    };
  if (type === 'governedTag')
    return {
      attributes: {
        tag_key: name,
        description: entity.comment,
        values: values?.map((value) => ({ name: value })),
      },
      covers: ['values', 'comment'],
    };
  if (type === 'policy') return { attributes: policyAttributes(config, entity), covers: TYPES.policy.fields };
  return (OF_APPS[type] ?? WORKSPACE_OBJECTS[type] ?? defineSecurable)(config, entity);
}

const NEWER = hclComment('`deny` needs a provider newer than 1.128.');

function create(config: Configuration, entity: Entity): ReturnType<Dialect<string>['create']> {
  const { change, remarks } = config;
  // A job's resource holds its tasks, and a workspace is only referred to.
  if (
    entity.type === 'task'
      ? config.createdAs(entity.parent)
      : entity.type === 'workspace' && change.purpose === 'export'
  )
    return { texts: [], covers: entity.type === 'task' ? TYPES.task.fields : ['region'] };
  if (!isAddressable(change.after, entity)) {
    if (entity.type === 'policy') remarks.leaveUnprotected(entity);
    return undefined;
  }
  const kind = change.undoing ? 'policy_info' : config.createdAs(entity.id);
  if (entity.type === 'policy' && !change.knowsPolicy(entity))
    return { texts: [holdPolicy(config, entity)], covers: TYPES.policy.fields };
  if (!kind || (entity.type === 'policy' && !isWholePolicy(entity))) return undefined;
  const definition = definitionOf(config, entity);
  const { attributes, needs, covers, isStandIn } = definition;
  const address = config.address(kind, entity);
  const provider = entity.type === 'metastore' ? config.accountProvider() : config.providerFor(entity);
  const id =
    SECURABLE_NAMES[entity.type] && entity.type !== 'metastore' ? undefined : importId(config, entity);
  if (isStandIn) remarks.omit('The real definition (the resource has a stand-in) of', entity);
  const resource = config.resource(address, provider, {
    ...attributes,
    ...afterFoundations(config, entity, needs),
    lifecycle: lifecycleOf(change, entity, definition),
  });
  return {
    texts: [
      ...(id === undefined ? [] : [hclBlock('import', { provider, to: new RawHcl(address), id })]),
      entity.kind === 'deny' ? `${NEWER}\n${resource}` : resource,
    ],
    covers: [...covers, 'otherRights'],
  };
}

function remove(config: Configuration, entity: Entity): ReturnType<Dialect<string>['remove']> {
  const { change } = config;
  const kind = change.undoing ? config.createdAs(entity.id) : undefined;
  const isPolicy = entity.type === 'policy';
  if (entity.type === 'task' && change.undoing && config.createdAs(entity.parent))
    return { texts: [], isWhole: true };
  if (kind) {
    const address = config.address(kind, entity);
    // These are adopted, not refused, where they exist.
    const mayPredate = ['folder', 'notebook', 'file'].includes(entity.type) && !change.isNew(entity.id);
    const text = mayPredate
      ? config.remarks.hold(entity, {
          why: `${DOUBTS.existedBefore} If it did not, delete ${address}.`,
          lookUp: cliLookUp('workspace get-status', fullName(change.edited, entity)),
        })
      : instruction(`Delete ${address}.`);
    return { texts: [text], isWhole: isPolicy };
  }
  const manager = managerOf(change, entity.id);
  return manager && { texts: [instruction(`Delete ${managerName(manager)}.`)], isWhole: true };
}

function replace(config: Configuration, was: Entity, is: Entity): readonly string[] {
  const { change } = config;
  const [old, now] = [policyAttributes(config, was), policyAttributes(config, is)];
  const keys = Object.keys(now).filter((key) => differ(old[key], now[key]));
  const needsAll = keys.some((key) => ['row_filter', 'column_mask', 'match_columns'].includes(key));
  if (keys.length === 0) return [];
  if (was.unknown?.length || (needsAll && !(change.knowsPolicy(was) && change.knowsPolicy(is))))
    return [holdPolicy(config, is)];
  // An update goes to the new name, where it finds no policy, or another.
  const isMoved = was.name !== is.name || was.parent !== is.parent;
  return (
    amend(
      config,
      is,
      'policy_info',
      Object.fromEntries(keys.map((key) => [key, now[key] ?? new RawHcl('null')])),
      isMoved ? 'change nothing. Apply a copy that differs in this, then delete the old resource' : 'set',
    ) ?? []
  );
}

export interface Written {
  readonly config: Configuration;
  readonly steps: readonly ScriptStep<string>[];
}

export function* writeTerraform(change: Change, labels = new Labels()): Work<Written> {
  const config = new Configuration(change, new Remarks(change, HCL_COMMENTS), labels);
  const dialect: Dialect<string> = {
    create: (entity) => create(config, entity),
    remove: (entity) => remove(config, entity),
    replace: (was, is) => replace(config, was, is),
    write: (delta) => writeField(config, delta),
  };
  return { config, steps: yield* stepsOf(change, dialect, config.remarks) };
}

/** The declarations, out of those given, that the live code uses. One may use another, so their order counts. */
function usedOf(
  code: readonly string[],
  ...declared: readonly (readonly [prefix: string, Map<string, string>])[]
): string[][] {
  const used = new Set<string>();
  const note = (text: string): void => {
    for (const name of text.replace(/^#.*/gm, '').match(/\b(?:var|databricks|data\.\w+)\.[\w-]+/g) ?? [])
      used.add(name);
  };
  code.forEach(note);
  return declared.map(([prefix, blocks]) => {
    const texts = [...blocks].flatMap(([name, text]) => (used.has(prefix + name) ? text : []));
    texts.forEach(note);
    return texts;
  });
}

export function declarationsOf({
  config,
  steps,
}: Written): Record<'lookUps' | 'providers' | 'variables', string[]> {
  const [lookUps = [], providers = [], variables = []] = usedOf(
    steps.map(({ text }) => text),
    ['', config.lookUps],
    ['databricks.', config.providers],
    ['var.', config.variables],
  );
  return { lookUps, providers, variables };
}

/** The resources to add, and the changes to those that exist, which lead from one version to another. */
export function terraformForChange(before: Scenario, after: Scenario): Work<ScriptWithRollback> {
  const labels = new Labels();
  return withRollback(Change.between(before, after), HCL_COMMENTS, function* (change) {
    const written = yield* writeTerraform(change, labels);
    const { lookUps, providers, variables } = declarationsOf(written);
    const aliases =
      providers.length > 0
        ? [instruction('Leave out what your configuration has already, and use its aliases.')]
        : [];
    const resources = written.steps.map(({ text }) => text);
    return written.config.remarks.script([...resources, ...lookUps, ...aliases, ...providers, ...variables]);
  });
}

export const terraformText = (script: Script): string =>
  paragraphs(heading(script, HCL_COMMENTS), script.statements.join('\n\n'));
