import { objectNamesOf, principalKey, scimWord } from '../../../model/api-names';
import type { Entity } from '../../../model/entity';
import { IS_OWNER } from '../../../model/levels';
import {
  covers,
  directDeltas,
  inheritedLosses,
  levelWord,
  ownerOf,
  permissionsId,
  secretLevelDoubt,
  wholeAccessList,
  wholeListDoubt,
  type AccessEntry,
} from '../access-lists';
import { assignmentDeltas, assignmentDoubt, entryDeltas, listDeltas, type Delta } from '../deltas';
import { restricts } from '../effects';
import { DOUBTS } from '../script';
import type { StepPhase } from '../steps';
import { command, type Command, type CommandLine, type CommandNaming, type LinesIfAny } from './commands';
import { shellComment, Template, type ShellJson, type ShellPiece } from './shell';

function secretAcls(naming: CommandNaming, delta: Delta): CommandLine[] {
  const { change, is } = delta;
  const lookUp = command('secrets list-acls', [is.name]);
  return entryDeltas(delta).flatMap((entry) => {
    const { to, rights } = entry;
    const mayPredate = rights.length === 0 && change.mayPredate(is.id, 'acl');
    const why = mayPredate ? DOUBTS.earlierValue : secretLevelDoubt(delta, entry);
    return naming.unless(why !== undefined && { why, lookUp }, is, [
      command(`secrets ${rights.length > 0 ? 'put' : 'delete'}-acl`, [
        is.name,
        naming.login(to.id),
        ...rights,
      ]),
    ]);
  });
}

export function permissions(naming: CommandNaming, delta: Delta): LinesIfAny {
  const { change, was, is } = delta;
  if (is.type === 'secretScope') return secretAcls(naming, delta);
  const [names, fixed] = [objectNamesOf(is), permissionsId(is)];
  if (!names || (is.type === 'rootAcl' && !fixed)) return undefined;
  const target = [names.api[0], fixed ?? ((names.byId ?? !names.byName) ? naming.id(is) : is.name)];
  const call = (verb: string, list: readonly AccessEntry[]): Command =>
    command(`permissions ${verb}`, target, {
      access_control_list: list.map(({ to, level }) => ({
        [principalKey(change.entity(to))]: naming.login(to),
        permission_level: level,
      })),
    });
  const elsewhere = inheritedLosses(delta).map(({ to, from }) => {
    const place = from.split('/').filter(Boolean);
    const lookUp = place.length === 2 ? command('permissions get', place) : undefined;
    return naming.hold(is, {
      why: `${to.name} inherits this from ${from}, so it must be changed there.`,
      lookUp,
    });
  });
  // An update only adds, so a level is taken away, or the owner changed, by replacing the whole list.
  const deltas = directDeltas(delta);
  // An update would put the new level in place of the ownership that a creator has without an entry.
  const owner = ownerOf(is);
  const raises = deltas.flatMap(({ to, added: [level], removed: [old] }) =>
    level && level !== IS_OWNER && to.id !== owner && (!old || covers(is, level, old))
      ? { to: to.id, level: levelWord(is, level) }
      : [],
  );
  const raising = naming.unless(false, is, raises.length > 0 ? [call('update', raises)] : []);
  if (raises.length === deltas.length) return [...raising, ...elsewhere];
  // Whoever created it may not have an entry in the scenario, and has one in Databricks.
  const why = wholeListDoubt(change, { ...is, creator: is.creator ?? was.creator });
  const caution = shellComment('This replaces every direct permission on the object.');
  if (!why) return [caution, ...naming.unless(false, is, [call('set', wholeAccessList(is))]), ...elsewhere];
  const wanted = deltas.map(
    ({ to, rights: [level] }) => `${to.name} ${level ? `to ${levelWord(is, level)}` : 'removed'}`,
  );
  const then = `Pass its direct entries to permissions set, with ${wanted.join(', ')}.`;
  return [
    ...raising,
    naming.hold(is, { why: `${why} ${then}`, lookUp: command('permissions get', target) }),
    ...elsewhere,
  ];
}

const operation = (path: string, value: ShellPiece, adding: boolean): ShellJson =>
  adding
    ? { op: 'add', path, value: [{ value }] }
    : { op: 'remove', path: new Template([`${path}[value eq "`, value, '"]']) };

type CommandPrefix = '' | 'account ';

const patch = (
  naming: CommandNaming,
  principal: Entity,
  level: CommandPrefix,
  operations: readonly ShellJson[],
): Command =>
  command(`${level}${scimWord(principal)} patch`, [naming.id(principal)], {
    schemas: ['urn:ietf:params:scim:api:messages:2.0:PatchOp'],
    Operations: operations,
  });

/** Adds and removes values of one of a principal's SCIM lists. */
function patchList(
  naming: CommandNaming,
  { change, is, key }: Delta,
  principal: Entity,
  level: CommandPrefix,
  path: string,
  added: readonly ShellPiece[],
  removed: readonly ShellPiece[],
  phase?: StepPhase,
): CommandLine[] {
  const call = (values: readonly ShellPiece[], adding: boolean): Command[] =>
    values.length > 0
      ? [
          patch(
            naming,
            principal,
            level,
            values.map((value) => operation(path, value, adding)),
          ),
        ]
      : [];
  const doubt = removed.length > 0 &&
    change.mayPredate(is.id, key) && {
      why: DOUBTS.heldBefore,
      lookUp: command(`${level}${scimWord(principal)} get`, [naming.id(principal)]),
    };
  return [
    ...naming.unless(false, is, call(added, true), phase),
    ...naming.revoking(doubt, is, call(removed, false), phase),
  ];
}

export const entitlements = (naming: CommandNaming, delta: Delta): LinesIfAny =>
  entryDeltas(delta).flatMap(({ to, added, removed }) =>
    patchList(naming, delta, to, '', 'entitlements', added, removed),
  );

/** A new group holds nothing yet. Joining or leaving one that a policy names both hides data and shows it. */
function memberPhase({ change: { before, after }, is }: Delta): StepPhase | undefined {
  if (!before.find(is.id)) return 'create';
  return restricts(before, is.id) || restricts(after, is.id) ? 'alter' : undefined;
}

export function members(naming: CommandNaming, delta: Delta): LinesIfAny {
  const { is } = delta;
  if (is.type === 'workspace')
    return assignmentDeltas(delta).flatMap((assignment) => {
      const { item, old, role } = assignment;
      const why = assignmentDoubt(delta, assignment);
      const lookUp = command('account workspace-assignment list', [naming.id(is)]);
      const write = role || old === 'ADMIN' ? 'unless' : 'revoking';
      return naming[write](why !== undefined && { why, lookUp }, is, [
        command(
          `account workspace-assignment ${role ? 'update' : 'delete'}`,
          [naming.id(is), naming.id(item)],
          role && { permissions: [role] },
        ),
      ]);
    });
  const deltas = listDeltas(delta);
  if (is.type === 'account')
    return deltas.flatMap(({ item, added }) =>
      patchList(
        naming,
        delta,
        item,
        'account ',
        'roles',
        added ? ['account_admin'] : [],
        added ? [] : ['account_admin'],
        'handOver',
      ),
    );
  const ids = (adding: boolean): ShellPiece[] =>
    deltas.flatMap(({ item, added }) => (added === adding ? naming.id(item) : []));
  return patchList(
    naming,
    delta,
    is,
    is.type === 'group' ? 'account ' : '',
    'members',
    ids(true),
    ids(false),
    memberPhase(delta),
  );
}

export function active(naming: CommandNaming, { change, is }: Delta): LinesIfAny {
  const doubt = is.active === undefined &&
    change.mayPredate(is.id, 'active') && {
      why: DOUBTS.earlierValue,
      lookUp: command(`account ${scimWord(is)} get`, [naming.id(is)]),
    };
  const value = [{ value: String(is.active !== false) }];
  return naming.unless(doubt, is, [
    patch(naming, is, 'account ', [{ op: 'replace', path: 'active', value }]),
  ]);
}

/** Only a job's can be changed alone: an update of a pipeline replaces all of its settings. */
export function runAs(naming: CommandNaming, { change, is }: Delta): LinesIfAny {
  if (is.type !== 'job') return undefined;
  if (is.runAs === undefined)
    return change.undoing
      ? [naming.hold(is, { why: DOUBTS.earlierValue, lookUp: command('jobs get', [naming.id(is)]) })]
      : undefined;
  const settings = { run_as: { [principalKey(change.entity(is.runAs))]: naming.login(is.runAs) } };
  return naming.unless(false, is, [
    command('jobs update', [], { job_id: naming.number(is), new_settings: settings }),
  ]);
}
