import {
  apiWord,
  policyHolderWord,
  ATTRIBUTES,
  bindingType,
  getCommandOf,
  isolationMode,
  SECURABLE_NAMES,
} from '../../../model/api-names';
import type { Entity } from '../../../model/entity';
import { isWholePolicy, partitionValueBody, policyBody, policyInPlaceOf, sharedObjectBody } from '../bodies';
import { differ } from '../change';
import {
  assetDeltas,
  entryDeltas,
  listDeltas,
  sweeps,
  sweepsUnknown,
  sweptButKept,
  tagDeltas,
  type Delta,
  type EntryDelta,
} from '../deltas';
import { policyEffect, tagPhase } from '../effects';
import { isControl } from '../revoke-order';
import { DOUBTS, SPARE_SUFFIX } from '../script';
import {
  command,
  orNothing,
  type Command,
  type CommandLine,
  type CommandNaming,
  type LinesIfAny,
} from './commands';
import { Template, type ShellJson } from './shell';

function update(naming: CommandNaming, entity: Entity, body: ShellJson): Command | undefined {
  const words = SECURABLE_NAMES[entity.type]?.update;
  return words ? command(words, [naming.name(entity.id)], body) : undefined;
}

export function lookUpOf(naming: CommandNaming, entity: Entity): Command | undefined {
  const words = getCommandOf(entity.type);
  return words ? command(words, [naming.name(entity.id)]) : undefined;
}

export function attribute(naming: CommandNaming, { change, is, key }: Delta): LinesIfAny {
  const name = ATTRIBUTES[key];
  const owner = key === 'owner' || key === 'admin' ? is[key] : undefined;
  if (!name || !SECURABLE_NAMES[is.type]?.update) return undefined;
  if (change.undoing && is[key] === undefined && (name === 'owner' || !change.knew(is.id, key)))
    return [naming.hold(is, { why: DOUBTS.earlierValue, lookUp: lookUpOf(naming, is) })];
  if (name === 'owner' && owner === undefined) return undefined;
  const written = update(naming, is, {
    [name]: owner === undefined ? is[key] === true : naming.login(owner),
  });
  return written && naming.unless(false, is, [written]);
}

export function grants(naming: CommandNaming, delta: Delta): LinesIfAny {
  const { change, is } = delta;
  const type = SECURABLE_NAMES[is.type]?.api;
  if (!type) return undefined;
  const target = [type, naming.name(is.id)];
  const call = (
    verb: 'add' | 'remove',
    entries: readonly EntryDelta[],
    rightsOf: (entry: EntryDelta) => readonly string[],
  ): Command[] => {
    const changes = entries
      .filter((entry) => rightsOf(entry).length > 0)
      .map((entry) => ({ principal: naming.login(entry.to.id), [verb]: rightsOf(entry).map(apiWord) }));
    return changes.length > 0 ? [command('grants update', target, { changes })] : [];
  };
  const entries = entryDeltas(delta);
  const mayPredate = change.mayPredate(is.id, 'grants');
  const isHeld = (entry: EntryDelta): boolean =>
    entry.removed.length > 0 && (mayPredate || sweepsUnknown(delta, entry));
  const revoking = (chosen: readonly EntryDelta[]): Command[] => [
    ...call('remove', chosen, (entry) => entry.removed.filter((right) => isHeld(entry) || !isControl(right))),
    // What is left for later will also sweep what this script grants.
    ...call('add', chosen, (entry) => [
      ...sweptButKept(entry),
      ...(isHeld(entry) && sweeps(entry) ? entry.added : []),
    ]),
  ];
  const doubt = {
    why: mayPredate ? DOUBTS.heldBefore : DOUBTS.sweeps,
    lookUp: command('grants get', target),
  };
  const granting = call('add', entries, ({ added }) => added);
  const live = entries.filter((entry) => !isHeld(entry));
  const resigning = call('remove', live, ({ removed }) => removed.filter(isControl));
  return [
    ...naming.unless(false, is, granting),
    ...naming.revoking(false, is, revoking(live)),
    ...naming.unless(false, is, resigning, 'resign'),
    ...naming.revoking(doubt, is, revoking(entries.filter(isHeld))),
  ];
}

export function bindings(naming: CommandNaming, delta: Delta): LinesIfAny {
  const { change, was, is } = delta;
  const target = [SECURABLE_NAMES[is.type]?.api ?? '', is.name];
  const isolation =
    isolationMode(was) === isolationMode(is)
      ? undefined
      : update(naming, is, { isolation_mode: isolationMode(is) });
  const entries = isolationMode(is).endsWith('OPEN') ? [] : entryDeltas(delta);
  const call = (verb: 'add' | 'remove', chosen: readonly EntryDelta[]): Command[] => {
    const items = chosen.map(({ to, rights, removed }) => ({
      workspace_id: naming.number(to),
      binding_type: bindingType(rights[0] ?? removed[0] ?? ''),
    }));
    return items.length > 0 ? [command('workspace-bindings update-bindings', target, { [verb]: items })] : [];
  };
  const adding = call(
    'add',
    entries.filter(({ rights }) => rights.length > 0),
  );
  const removing = call(
    'remove',
    entries.filter(({ rights }) => rights.length === 0),
  );
  // Where it is not known to be isolated, isolating it may lock out workspaces that nobody meant to.
  const isUnsure =
    !change.knew(is.id, 'bindings') &&
    !change.original.find(is.id)?.bindings &&
    !!change.original.find(is.id);
  const lookUp = command('workspace-bindings get-bindings', target);
  const all = [...(isolation ? [isolation] : []), ...adding];
  if (isUnsure)
    return [
      naming.hold(
        is,
        { why: 'It is not known whether it is open to every workspace.', lookUp: lookUpOf(naming, is) },
        [...all, ...removing],
      ),
    ];
  const mayPredate = removing.length > 0 && change.mayPredate(is.id, 'bindings');
  return [
    ...naming.unless(false, is, all),
    ...naming.unless(mayPredate && { why: DOUBTS.heldBefore, lookUp }, is, removing),
  ];
}

export function recipients(naming: CommandNaming, delta: Delta): LinesIfAny {
  const { change, is } = delta;
  const doubt = { why: DOUBTS.heldBefore, lookUp: command('shares share-permissions', [is.name]) };
  return listDeltas(delta).flatMap(({ item, added }) => {
    const changes = [{ principal: item.name, [added ? 'add' : 'remove']: ['SELECT'] }];
    const commands = [command('shares update-permissions', [is.name], { changes })];
    return added
      ? naming.unless(false, is, commands)
      : naming.revoking(change.mayPredate(is.id, 'recipients') && doubt, is, commands);
  });
}

export function assets(naming: CommandNaming, delta: Delta): LinesIfAny {
  const { change, is } = delta;
  const lookUp = command('shares get', [is.name], undefined, '--include-shared-data');
  return assetDeltas(delta).flatMap(({ asset, old, offer, isKnown }) => {
    const call = (action: string, object: ShellJson): Command[] => [
      command('shares update', [is.name], { updates: [{ action, data_object: object }] }),
    ];
    const name = naming.name(asset.id);
    const removal = old
      ? call('REMOVE', { name, data_object_type: sharedObjectBody(change.before, old).data_object_type })
      : [];
    if (!isKnown) return naming.hold(asset, { why: DOUBTS.offer, lookUp }, offer ? [] : removal);
    if (!offer)
      return naming.revoking(
        change.mayPredate(is.id, 'assets') && { why: DOUBTS.heldBefore, lookUp },
        is,
        removal,
      );
    const addition = call('ADD', {
      name,
      ...sharedObjectBody(change.after, offer),
      start_version: offer.startVersion && new Template([offer.startVersion], true),
      partitions: orNothing(offer.partitions ?? [])?.map(({ values }) => ({
        values: values.map(partitionValueBody),
      })),
    });
    return [...naming.revoking(false, is, removal, 'shut'), ...naming.unless(false, is, addition)];
  });
}

export function tags(naming: CommandNaming, delta: Delta): LinesIfAny {
  const { change, is } = delta;
  const type = is.type === 'column' ? 'columns' : SECURABLE_NAMES[is.type]?.tagged;
  if (!type) return undefined;
  const target = [type, naming.name(is.id)];
  const doubt = { why: DOUBTS.earlierValue, lookUp: command('entity-tag-assignments list', target) };
  return tagDeltas(delta).flatMap((each) => {
    const { tag, old, value } = each;
    const whole = { entity_type: type, entity_name: naming.name(is.id), tag_key: tag, tag_value: value };
    const call =
      value === undefined
        ? command('entity-tag-assignments delete', [...target, tag])
        : old === undefined
          ? command('entity-tag-assignments create', [], whole)
          : command('entity-tag-assignments update', [...target, tag, 'tag_value'], whole);
    const mayPredate = value === undefined && change.mayPredate(is.id, 'tags');
    return naming.unless(mayPredate && doubt, is, [call], tagPhase(change, is.id, each));
  });
}

const policyPlace = (naming: CommandNaming, { parent, name }: Entity): Command['args'] => [
  policyHolderWord(naming.change.entity(parent).type),
  naming.name(parent),
  name,
];
const getPolicy = (naming: CommandNaming, policy: Entity): Command =>
  command('policies get-policy', policyPlace(naming, policy));
const bodyOf = (
  naming: CommandNaming,
  policy: Entity,
): ReturnType<typeof policyBody<ReturnType<CommandNaming['name']>>> =>
  policyBody(policy, naming.change.entity(policy.parent), naming.name, naming.login);

/** The command leaves out the keys that it does not know, and `deny` is newer than it. */
const creation = (naming: CommandNaming, policy: Entity): Command =>
  policy.kind === 'deny'
    ? command('api post', ['/api/2.1/unity-catalog/policies'], bodyOf(naming, policy))
    : command('policies create-policy', [], bodyOf(naming, policy));
const deletion = (naming: CommandNaming, policy: Entity): Command =>
  command('policies delete-policy', policyPlace(naming, policy));

function deletePolicy(naming: CommandNaming, policy: Entity): CommandLine[] {
  const { change } = naming;
  const why = change.knowsPolicy(policy)
    ? change.mayHaveExisted(policy.id) && DOUBTS.existedBefore
    : DOUBTS.policy;
  if (!why && !isWholePolicy(policy)) return [];
  const doubt = why && { why, lookUp: getPolicy(naming, policy) };
  return naming.unless(doubt, policy, [deletion(naming, policy)], policyEffect(change, policy, undefined));
}

/** While it takes the name of another, a copy stands in, so that the data is never without either. */
function createPolicy(naming: CommandNaming, is: Entity): CommandLine[] {
  const { change } = naming;
  const old = policyInPlaceOf(change.before, is);
  if (!isWholePolicy(is)) return old ? deletePolicy(naming, old) : [];
  if (!old || !isWholePolicy(old))
    return naming.unless(false, is, [creation(naming, is)], policyEffect(change, undefined, is));
  const spare = { ...is, name: is.name + SPARE_SUFFIX };
  const commands = [
    creation(naming, spare),
    deletion(naming, old),
    creation(naming, is),
    deletion(naming, spare),
  ];
  return naming.unless(false, old, commands, policyEffect(change, old, is));
}

export function writePolicy(
  naming: CommandNaming,
  was: Entity | undefined,
  is: Entity | undefined,
): CommandLine[] {
  const { change } = naming;
  const [heir, old] = [policyInPlaceOf(change.after, was), policyInPlaceOf(change.before, is)];
  if (was && is && canUpdate(was, is) && (heir ?? is) === is && (old ?? was) === was)
    return updatePolicy(naming, was, is);
  if (is && [was, old, is].some((each) => each && !change.knowsPolicy(each)))
    return [naming.holdPolicy(is, getPolicy(naming, was ?? is))];
  return [...(is ? createPolicy(naming, is) : []), ...(was && !heir ? deletePolicy(naming, was) : [])];
}

const canUpdate = (was: Entity, is: Entity): boolean =>
  was.parent === is.parent &&
  was.kind === is.kind &&
  was.for === is.for &&
  isWholePolicy(was) &&
  isWholePolicy(is);

/** These can be changed alone, whatever else of the policy is not known. */
const SEPARABLE = {
  to_principals: 'to',
  except_principals: 'except',
  when_condition: 'when',
  comment: 'comment',
  name: 'comment',
} as const;

/** The mask limits an update to the fields that differ. */
function updatePolicy(naming: CommandNaming, was: Entity, is: Entity): CommandLine[] {
  const { change } = naming;
  const [old, body] = [bodyOf(naming, was), bodyOf(naming, is)];
  const keys = Object.keys(body).filter((key) => differ(old[key], body[key]));
  if (keys.length === 0) return [];
  const place = policyPlace(naming, was);
  const isKnown = (key: string): boolean =>
    key in SEPARABLE
      ? change.knew(is.id, SEPARABLE[key as keyof typeof SEPARABLE])
      : change.knowsPolicy(was) && change.knowsPolicy(is);
  if (!keys.every(isKnown)) return [naming.holdPolicy(is, getPolicy(naming, was))];
  const sent = Object.fromEntries(
    [...keys, 'policy_type', 'for_securable_type'].map((key) => [key, body[key]]),
  );
  const call = command('policies update-policy', place, sent, `--update-mask ${keys.join(',')}`);
  return naming.unless(false, is, [call], policyEffect(change, was, is));
}
