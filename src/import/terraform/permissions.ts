import { OBJECT_NAMES } from '../../model/api-names';
import { isUnknown, type Entity, type EntityType } from '../../model/entity';
import { hasOwnerLevel, IS_OWNER } from '../../model/levels';
import { described } from '../../model/names';
import { Refusal } from '../../model/refusal';
import type { Right } from '../../model/rights';
import type { Builder } from '../build/builder';
import { permit, principalIn } from '../facts/people';
import { readTokenUsers } from '../facts/tokens';
import { deployer, manage, needed, NotKnownYet, retracting, takeUnless, type Handler } from './handler';
import type { Resource } from './resources';

function permitted({ workspaces, editor }: Builder, { values, pending }: Resource): Entity {
  for (const { type, byId = '', byName = '', v2 } of OBJECT_NAMES) {
    const [id, name] = [values.text(byId), values.text(byName)];
    if (id === 'root' || (type === 'folder' && id === '0')) return workspaces.root(type);
    if (id === undefined && name === undefined) continue;
    const object = workspaces.object(type, name, id);
    if (v2) editor.set(object.id, 'v2', true);
    return object;
  }
  if (OBJECT_NAMES.some(({ byId = '', byName = '' }) => pending?.has(byId) || pending?.has(byName)))
    throw new NotKnownYet('What these permissions are on is not known yet.');
  throw new Refusal('These permissions are on something that Grantlab does not model.');
}

/** On these the provider adds CAN MANAGE for whoever applies it, unless the list names them. */
const KEPT_BY_DEPLOYER: readonly EntityType[] = [
  'pool',
  'cluster',
  'warehouse',
  'legacyDashboard',
  'alert',
  'query',
  'workspaceModel',
  'servingEndpoint',
  'vectorSearchEndpoint',
  'app',
];

const namesOwner = ({ values }: Resource): boolean =>
  values.objects('access_control').some((entry) => entry.text('permission_level') === 'IS_OWNER');

const ownerOf = ({ acl, creator }: Entity): Entity['creator'] =>
  acl?.find(({ rights }) => rights.includes(IS_OWNER))?.to ?? creator;

/** Makes `heir` the owner. Where nobody says who that is, the old owner is no longer certain to be it. */
function handOver(
  builder: Builder,
  object: Entity,
  heir: Entity | undefined,
  who: string,
): string | undefined {
  if (heir)
    return void (ownerOf(object) !== heir.id && builder.editor.give(object.id, 'acl', heir.id, IS_OWNER));
  takeUnless(builder, object, 'acl', (_, level) => level !== IS_OWNER);
  builder.editor.set(object.id, 'creator', undefined);
  builder.doubt(object.id, 'creator');
  return `${who} becomes the owner of ${described(builder.scenario, object)}.`;
}

/** Takes away every level but the owner's, the admins' and those of `kept`. */
function clear(builder: Builder, object: Entity, kept: readonly (Entity | undefined)[]): void {
  const ids = new Set(kept.map((each) => each?.id));
  const stays = (holder: Entity, level: Right): boolean =>
    ids.has(holder.id) || level === IS_OWNER || (holder.implicit === true && holder.name === 'admins');
  takeUnless(builder, object, 'acl', stays);
  for (const { to } of object.otherRights ?? []) builder.editor.dropRecords(object.id, 'otherRights', to);
}

function keepDeployer(builder: Builder, object: Entity, listed: readonly (Entity | undefined)[]): void {
  const runner = KEPT_BY_DEPLOYER.includes(object.type) ? deployer(builder) : undefined;
  const isNamed = listed.some((each) => each?.id === runner?.id) || ownerOf(object) === runner?.id;
  if (runner && !isNamed) builder.editor.give(object.id, 'acl', runner.id, 'CAN MANAGE');
}

/** The provider leaves a pipeline's permissions as they are, and gives a job or warehouse back to its creator. */
function destroy(builder: Builder, object: Entity): string | undefined {
  if (object.type === 'pipeline') return undefined;
  clear(builder, object, []);
  keepDeployer(builder, object, []);
  if (!hasOwnerLevel(object.type)) return undefined;
  const creator = isUnknown(object, 'creator') ? undefined : builder.scenario.find(object.creator);
  return handOver(builder, builder.scenario.get(object.id), creator, 'Its creator');
}

function overwrite(builder: Builder, before: Resource | undefined, after: Resource): string | undefined {
  const object = permitted(builder, after);
  const listed = after.values
    .objects('access_control')
    .map((entry) => principalIn(builder, entry, builder.workspaces.current()));
  clear(builder, object, listed);
  keepDeployer(builder, object, listed);
  // State leaves out only the deployer, so a list that had no owner was theirs already.
  const dropsOwner =
    hasOwnerLevel(object.type) && !namesOwner(after) && (after.isNew || (before && namesOwner(before)));
  if (!dropsOwner || !builder.base.find(object.id)) return undefined;
  const who = 'It lists no IS_OWNER, so whoever applies it';
  return handOver(builder, builder.scenario.get(object.id), deployer(builder), who);
}

const PERMISSIONS: Handler = {
  phase: 'grants',
  authoritative: true,
  read(builder, resource) {
    const object = permitted(builder, resource);
    manage(builder, resource, object.id, { list: 'acl' });
    for (const entry of resource.values.objects('access_control'))
      builder.attempt(() => {
        if (resource.isCode) builder.at = { ...builder.at, line: entry.line };
        const principal = principalIn(builder, entry, builder.workspaces.current());
        if (principal) permit(builder, object, principal, entry.required('permission_level'));
      });
    if (resource.pending?.has('access_control')) {
      builder.doubt(object.id, 'acl');
      return builder.warn(`Some permissions on ${described(builder.scenario, object)} are not known yet.`);
    }
    builder.known(object.id, 'acl');
    // State leaves out whoever deployed it, who keeps managing the object.
    if (object.type !== 'rootAcl' && object.creator === undefined && !builder.base.find(object.id))
      builder.unknown(object.id, 'creator');
  },
  retract(builder, before, after) {
    if (after?.pending?.has('access_control')) return undefined;
    const old = before && permitted(builder, before);
    const moves = old && (!after || old.id !== permitted(builder, after).id);
    const left = moves ? destroy(builder, old) : undefined;
    return (after && overwrite(builder, moves ? undefined : before, after)) ?? left;
  },
};

const isOfTokens = (resource: Resource | undefined): boolean =>
  resource?.values.text('authorization') === 'tokens';

const TOKENS: Pick<Handler, 'read'> = {
  read(builder, resource) {
    const workspace = builder.workspaces.current();
    manage(builder, resource, workspace, { list: 'tokenUsers' });
    const isRead = readTokenUsers(builder, resource.values.objects('access_control'));
    if (isRead && !resource.pending?.has('access_control')) builder.known(workspace, 'tokenUsers');
    else builder.doubt(workspace, 'tokenUsers');
  },
};

const scopeOf = (builder: Builder, resource: Resource): Entity =>
  builder.workspaces.object('secretScope', needed(resource, 'scope'));

const holderOf = (builder: Builder, resource: Resource): Entity =>
  builder.principals.inWorkspace(builder.workspaces.current(), needed(resource, 'principal'));

export const PERMISSION_HANDLERS: Readonly<Record<string, Handler>> = {
  permissions: {
    ...PERMISSIONS,
    read: (builder, resource) => (isOfTokens(resource) ? TOKENS : PERMISSIONS).read(builder, resource),
    retract(builder, before, after) {
      const [old, now] = [before, after].map((each) => (isOfTokens(each) ? undefined : each));
      if ((isOfTokens(before) || isOfTokens(after)) && !after?.pending?.has('access_control'))
        builder.editor.set(builder.workspaces.current(), 'tokenUsers', undefined);
      return (old ?? now) && PERMISSIONS.retract?.(builder, old, now);
    },
  },
  secret_acl: {
    phase: 'grants',
    read(builder, resource) {
      const scope = scopeOf(builder, resource);
      if (['principal', 'permission'].some((key) => resource.pending?.has(key)))
        return builder.doubt(scope.id, 'acl');
      const holder = holderOf(builder, resource);
      manage(builder, resource, scope.id, { list: 'acl', to: holder.id });
      permit(builder, scope, holder, needed(resource, 'permission'));
    },
    retract: retracting(['scope', 'principal'], (builder, before) =>
      builder.editor.take(scopeOf(builder, before).id, 'acl', holderOf(builder, before).id),
    ),
  },
};
