import { ATTRIBUTES, objectNamesOf, principalKind, SECURABLE_NAMES } from '../../../model/api-names';
import type { FieldKey } from '../../../model/entity';
import { isHiveType } from '../../../model/hive';
import { managerName } from '../../../model/managers';
import { isPrincipalType } from '../../../model/types';
import { assetDeltas, listDeltas, type Delta } from '../deltas';
import { managerOf } from '../managers';
import { DOUBTS } from '../script';
import { resources, scopes, tokensEnabled, tokenUsers } from './apps';
import { bindings, grants, recipients, tags } from './catalog-lists';
import { Configuration, type BlocksIfAny } from './configuration';
import { isAddressable } from './creatable';
import { amend, cliLookUp, instruction, settingLookUp } from './edits';
import { block, RawHcl, hclValue } from './hcl';
import { hiveGrants } from './hive-grants';
import { sharedObject } from './securables';
import { entitlements, members, permissions } from './workspace-lists';
import { runAsBlock } from './workspace-objects';

function assets(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is } = delta;
  if (is.type !== 'share' || config.createdAs(is.id)) return is.type === 'share' ? [] : undefined;
  return assetDeltas(delta).flatMap(({ asset, old, offer, isKnown }) => {
    if (!isKnown)
      return config.remarks.hold(asset, {
        why: DOUBTS.offer,
        lookUp: cliLookUp('shares get --include-shared-data', is.name),
      });
    const object = offer ? sharedObject(config, offer) : { name: config.name(asset.id) };
    const verb = offer
      ? old
        ? `change the block for ${change.described(asset)} to`
        : 'add'
      : 'remove the block';
    return amend(config, is, 'share', { object: block(object) }, verb) ?? [];
  });
}

/** The resource replaces every role on the service principal, its managers' too. */
function usedBy(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is } = delta;
  const principals = (is.usedBy ?? []).map((id) => {
    const principal = change.entity(id);
    return (
      config.reference(id, 'acl_principal_id') ??
      new RawHcl(`"${principal.type}s/\${${hclValue(config.login(id))}}"`)
    );
  });
  const grant_rules = block({ role: 'roles/servicePrincipal.user', principals });
  const manager = managerOf(change, is.id, 'usedBy');
  if (manager)
    return listDeltas(delta).length > 0
      ? [instruction(`In ${managerName(manager)}, change the block for this role to:`, { grant_rules })]
      : [];
  if (!config.createdAs(is.id) || (is.applicationId ?? is.externalId) !== undefined) return undefined;
  const address = config.address('access_control_rule_set', is);
  if (change.undoing) return [instruction(`Delete ${address}.`)];
  const account = config.variable(change.after.account, 'id');
  const name = new RawHcl(
    `"accounts/\${${account.text}}/servicePrincipals/\${${hclValue(config.login(is.id))}}/ruleSets/default"`,
  );
  return [config.resource(address, config.accountProvider(), { name, grant_rules })];
}

function workspaceSetting(config: Configuration, { change, is, key }: Delta): BlocksIfAny {
  if (is.type !== 'workspace' || change.purpose !== 'export') return undefined;
  if (key === 'restrictAdmins') {
    const status = is.restrictAdmins ? 'RESTRICT_TOKENS_AND_JOB_RUN_AS' : 'ALLOW_ALL';
    const address = config.address('restrict_workspace_admins_setting', is);
    return [
      config.resource(address, config.providerFor(is), { restrict_workspace_admins: block({ status }) }),
    ];
  }
  const metastore = change.after.get(is.metastore ?? is.id);
  const attributes = { workspace_id: config.id(is), metastore_id: config.id(metastore) };
  return [config.resource(config.address('metastore_assignment', is), config.providerFor(is), attributes)];
}

/** A field that is one attribute, or one block, of the resource that defines the entity. */
function setting(config: Configuration, { change, is, key }: Delta): BlocksIfAny {
  if (config.createdAs(is.id)) return change.undoing ? [] : undefined;
  // Databricks chooses an app's service principal, and an index's resource has no owner.
  if (change.purpose === 'export' || is.type === 'app' || is.type === 'vectorIndex') return undefined;
  const owner = key === 'owner' || key === 'admin' ? is[key] : undefined;
  const name = key === 'active' ? key : ATTRIBUTES[key];
  if (!name && key !== 'runAs') return undefined;
  const kind = isPrincipalType(is.type)
    ? principalKind(is)
    : (SECURABLE_NAMES[is.type] ?? objectNamesOf(is))?.resource;
  const needsValue = name === 'owner' || key === 'runAs';
  if (is[key] === undefined && (needsValue || change.mayPredate(is.id, key)))
    return change.undoing
      ? [config.remarks.hold(is, { why: DOUBTS.earlierValue, lookUp: settingLookUp(config, is) })]
      : undefined;
  if (!name) {
    const run_as = runAsBlock(config, is);
    return run_as && amend(config, is, kind, { run_as });
  }
  return amend(config, is, kind, {
    [name]:
      owner === undefined ? ((is[key] as boolean | undefined) ?? key === 'active') : config.login(owner),
  });
}

/** Whoever applies it is the creator, so what the scenario's creator holds is written as a permission. */
function creator(config: Configuration, delta: Delta): BlocksIfAny {
  const { is, change } = delta;
  if (!config.createdAs(is.id) || is.type === 'secretScope' || is.type === 'clusterPolicy') return undefined;
  return (change.edited.get(is.id).acl?.length ?? 0) > 0 ? [] : permissions(config, { ...delta, key: 'acl' });
}

const WRITERS: Partial<Record<FieldKey, (config: Configuration, delta: Delta) => BlocksIfAny>> = {
  grants: (config, delta) => (isHiveType(delta.is.type) ? hiveGrants : grants)(config, delta),
  recipients,
  tags,
  bindings,
  acl: permissions,
  creator,
  entitlements,
  members,
  admins: members,
  assets,
  usedBy,
  resources,
  scopes,
  tokenUsers,
  tokensEnabled,
  metastore: workspaceSetting,
  restrictAdmins: workspaceSetting,
};

export function writeField(config: Configuration, delta: Delta): BlocksIfAny {
  const { change, is, key } = delta;
  return isAddressable(change.home(is.id), is) ? (WRITERS[key] ?? setting)(config, delta) : undefined;
}
