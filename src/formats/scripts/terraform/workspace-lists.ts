import { loginOf, objectNamesOf, principalKey, principalKind, scimWord } from '../../../model/api-names';
import { isUnknown, rightsHeld, type Entity } from '../../../model/entity';
import { managerName } from '../../../model/managers';
import { builtInGroup } from '../../../model/names';
import { ENTITLEMENTS } from '../../../model/rights';
import {
  directDeltas,
  inheritedLosses,
  levelWord,
  permissionsId,
  secretLevelDoubt,
  wholeAccessList,
  wholeListDoubt,
} from '../access-lists';
import {
  assignmentDeltas,
  assignmentDoubt,
  entryDeltas,
  listDeltas,
  otherRightsOf,
  type Delta,
} from '../deltas';
import { managerOf } from '../managers';
import type { Configuration, BlocksIfAny } from './configuration';
import { isUnplaced } from './creatable';
import { accessDependencies } from './dependencies';
import { cliLookUp, existed, idText, instruction, writeTie } from './edits';
import { block, Blocks, hclComment, type Attributes } from './hcl';
import { ID_ATTRIBUTES } from './workspace-objects';

const secretAcls = (config: Configuration, delta: Delta): BlocksIfAny =>
  entryDeltas(delta).map((entry) => {
    const [why, lookUp] = [secretLevelDoubt(delta, entry), cliLookUp('secrets list-acls', delta.is.name)];
    return writeTie(config, delta, {
      kind: 'secret_acl',
      part: entry.to,
      provider: () => config.providerFor(delta.is),
      identity: () => ({
        scope: config.name(delta.is.id),
        principal: config.login(entry.to.id),
        ...accessDependencies(config, delta.is, [entry.to.id]),
      }),
      value: entry.rights[0] && { permission: entry.rights[0] },
      existed: existed(entry),
      doubt: why !== undefined && { why, lookUp },
      lookUp,
    });
  });

export function permissions(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is } = delta;
  if (is.type === 'secretScope') return secretAcls(config, delta);
  const { api, byId, byName, refused = [] } = objectNamesOf(is) ?? {};
  const fixed = permissionsId(is);
  if (!api || !(byId ?? byName) || (is.type === 'rootAcl' && !fixed)) return undefined;
  const control = (to: Entity, level: string): Attributes => ({
    [principalKey(to)]: config.login(to.id),
    permission_level: level,
  });
  const elsewhere = inheritedLosses(delta).map(({ to, from }) =>
    config.remarks.hold(is, { why: `${to.name} inherits this from ${from}, so it must be changed there.` }),
  );
  const [deltas, manager] = [directDeltas(delta), managerOf(change, is.id, 'acl')];
  if (manager)
    return [
      ...elsewhere,
      ...deltas.map((entry) => {
        const {
          to,
          rights: [level],
        } = entry;
        if (!level) return instruction(`In ${managerName(manager)}, remove the entry for ${to.name}.`);
        const verb = existed(entry) ? `change the entry for ${to.name} to` : 'add';
        return manager.tool === 'bundle'
          ? instruction(
              `In ${managerName(manager)}, under permissions, ${verb}: ${principalKey(to)} ${loginOf(to)}, level ${levelWord(is, level)}.`,
            )
          : instruction(`In ${managerName(manager)}, ${verb}:`, {
              access_control: block(control(to, levelWord(is, level))),
            });
      }),
    ];
  if (deltas.length === 0 && !config.createdAs(is.id)) return elsewhere;

  const isCreated = config.createdAs(is.id) !== undefined && (is.type !== 'folder' || change.isNew(is.id));
  const address = config.address('permissions', is);
  // The provider refuses an entry for the workspace's admins, who manage everything anyway.
  const isAdmins = ({ implicit, name }: Entity): boolean => implicit === true && name === 'admins';
  const list = wholeAccessList(is).filter(({ to }) => !isAdmins(change.entity(to)));
  const isRefused =
    list.some(({ level }) => refused.includes(level)) ||
    (!isCreated && change.purpose !== 'export' && deltas.some(({ to }) => isAdmins(to)));
  if (change.undoing && isCreated) return [instruction(`Delete ${address}.`)];
  const why =
    wholeListDoubt(change, is, isCreated && is.externalId === undefined) ??
    (isRefused ? 'The provider refuses one of its entries. Use the CLI.' : undefined);
  if (why)
    return [
      ...elsewhere,
      config.remarks.hold(is, { why, lookUp: cliLookUp('permissions get', api[0], fixed ?? idText(is)) }),
    ];
  if (list.length === 0)
    return [
      ...elsewhere,
      instruction(
        change.undoing
          ? `Delete ${address}.`
          : `Delete the databricks_permissions resource for ${change.described(is)}. If there is none, use the CLI.`,
      ),
    ];
  const usesName = byName && !fixed && !isUnplaced(change.home(is.id), is);
  const resource = config.resource(address, config.providerFor(is), {
    [(usesName ? byName : byId) ?? '']: usesName
      ? config.name(is.id)
      : (fixed ?? config.id(is, ID_ATTRIBUTES[is.type])),
    ...accessDependencies(
      config,
      is,
      list.map(({ to }) => to),
    ),
    access_control: new Blocks(list.map(({ to, level }) => control(change.entity(to), level))),
  });
  const caution = `This replaces every direct permission on ${change.described(is)}. Whoever applies it may keep CAN MANAGE.`;
  return [...elsewhere, isCreated ? resource : `${hclComment(caution)}\n${resource}`];
}

export function entitlements(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is } = delta;
  const entries = entryDeltas(delta);
  const users = builtInGroup(change.home(is.id), is.id, 'users');
  const usual = rightsHeld(is.entitlements, users.id);
  // Beside a list of others, the defaults are stated too, so that the module says who can sign in.
  if (change.purpose === 'export' && usual.length > 0 && !entries.some(({ to }) => to.id === users.id))
    entries.push({ to: users, rights: usual, added: usual, removed: [] });
  return entries.map((entry) => {
    const { to, rights, removed } = entry;
    const consumes = rights.includes('workspace-consume');
    const list = cliLookUp(`${scimWord(to)} get`, idText(to));
    if (consumes && rights.some((right) => right.endsWith('access')))
      return config.remarks.hold(is, {
        why: `The provider refuses workspace_consume for ${to.name} beside workspace or SQL access. Use the CLI.`,
      });
    const isKnown =
      change.knew(is.id, 'entitlements') &&
      !isUnknown(is, 'entitlements') &&
      otherRightsOf(is, to.id).length === 0;
    // A false value conflicts too, so it is written only where nothing else would say what goes.
    const stated = ENTITLEMENTS.filter(
      (each) =>
        rights.includes(each) ||
        (rights.length === 0 && each !== 'workspace-consume' && removed.includes(each)),
    );
    return writeTie(config, delta, {
      kind: 'entitlements',
      part: to,
      provider: () => config.providerFor(is),
      identity: () => ({
        [`${principalKind(to)}_id`]: config.id(to),
        ...accessDependencies(config, is, [to.id]),
      }),
      value: Object.fromEntries([
        ...stated.map((each) => [each.replaceAll('-', '_'), rights.includes(each)]),
        ...(rights.length === 0 && stated.length === 0 ? [['workspace_consume', false]] : []),
      ]),
      existed: existed(entry),
      doubt: !isKnown && {
        why: `The resource removes whatever other entitlements ${to.name} has, which are not known.`,
        lookUp: list,
      },
      lookUp: list,
    });
  });
}

export function members(config: Configuration, delta: Delta): BlocksIfAny {
  const { is } = delta;
  if (is.type === 'workspace')
    return assignmentDeltas(delta).map((assignment) => {
      const { item, old, role } = assignment;
      const [why, list] = [
        assignmentDoubt(delta, assignment),
        cliLookUp('account workspace-assignment list', idText(is)),
      ];
      return writeTie(config, delta, {
        kind: 'mws_permission_assignment',
        part: item,
        provider: () => config.accountProvider(),
        identity: () => ({
          workspace_id: config.id(is),
          principal_id: config.id(item),
          ...accessDependencies(config, is),
        }),
        value: role && { permissions: [role] },
        existed: old !== undefined,
        doubt: why !== undefined && { why, lookUp: list },
        lookUp: list,
      });
    });
  return listDeltas(delta).map(({ item, added }) => {
    const isRole = is.type === 'account';
    const asked = isRole ? item : is;
    return writeTie(config, delta, {
      kind: isRole ? `${principalKind(item)}_role` : 'group_member',
      part: item,
      provider: () => config.providerFor(is),
      identity: () =>
        isRole
          ? { [`${principalKind(item)}_id`]: config.id(item), role: 'account_admin' }
          : {
              group_id: config.id(is),
              member_id: config.id(item),
              ...accessDependencies(config, is, [item.id]),
            },
      value: added ? {} : undefined,
      existed: !added,
      lookUp: cliLookUp(`${is.type === 'localGroup' ? '' : 'account '}${scimWord(asked)} get`, idText(asked)),
    });
  });
}
