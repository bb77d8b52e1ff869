import { isUnknown, type Entity, type EntityType } from '../../model/entity';
import { fullName } from '../../model/names';
import { EVERY_PRIVILEGE, grantableOn, parsePrivilege } from '../../model/privileges';
import type { Privilege } from '../../model/rights';
import { didYouMean } from '../../model/spelling';
import { aLabel, TYPES } from '../../model/types';
import { listed } from '../../model/wording';
import { SqlError, type Word } from '../parse/cursor';
import type { PrivilegeStatement } from '../parse/syntax';
import { isInHive, type Context } from './context';
import { runHivePrivileges } from './hive';
import { revokesBlindly, unsharesBlindly } from './removals';

export const LEGACY: Partial<Record<EntityType, ReadonlyMap<string, Privilege>>> = {
  catalog: new Map([
    ['USAGE', 'USE CATALOG'],
    ['CREATE', 'CREATE SCHEMA'],
  ]),
  schema: new Map([
    ['USAGE', 'USE SCHEMA'],
    ['CREATE', 'CREATE TABLE'],
  ]),
};
const HIVE_ONLY = ['CREATE NAMED FUNCTION', 'MODIFY CLASSPATH'];

export function runPrivileges(context: Context, statement: PrivilegeStatement): void {
  const { is, target } = statement;
  const { host } = context;
  const mention = context.qualify(target);
  if (isInHive(mention)) return runHivePrivileges(context, statement, mention);
  if (is === 'deny')
    throw new SqlError(
      'DENY exists only in the Hive metastore. In Unity Catalog it fails and protects nothing: revoke the grant that gives the access.',
    );
  if (target.kind === 'share') return shareWith(context, statement);
  const object = withEvidence(context, context.mentioned(mention), statement);
  const privileges = statement.privileges.flatMap(
    (word) => context.attempt(() => privilegeOn(context, object, word)) ?? [],
  );
  for (const { text } of is === 'grant' ? statement.privileges : [])
    if (!parsePrivilege(text) && ![...HIVE_ONLY, 'USAGE', 'CREATE'].includes(text))
      for (const principal of statement.principals) host.keepRight?.(object.id, principal, text);
  if (privileges.length === 0) return;
  for (const privilege of privileges) host.require(is, object.id, { privilege });
  for (const principal of statement.principals.flatMap(
    (name) => context.attempt(() => context.principal(name)) ?? [],
  )) {
    const before = host.editor.edits.length;
    const blind =
      is === 'grant' ? [] : privileges.filter((each) => revokesBlindly(context, object, principal, each));
    for (const privilege of privileges) {
      if (is === 'grant') host.editor.give(object.id, 'grants', principal.id, privilege);
      else host.editor.revoke(object.id, principal.id, privilege);
    }
    if (is === 'grant') continue;
    const left = context.scenario.get(object.id).grants?.find(({ to }) => to === principal.id)?.rights ?? [];
    if (host.editor.edits.length === before && blind.length === 0)
      host.note(
        `${principal.name} has no such grant on this object itself, so nothing was revoked. Access by another route remains.`,
      );
    else if (left.includes('ALL PRIVILEGES') || (privileges.includes('ALL PRIVILEGES') && left.length > 0))
      host.note(`${principal.name} still has ${listed(left)} on it.`);
  }
}

/** `ON TABLE` may name a materialized view and `ON FUNCTION` a model. Some privileges tell which. */
function withEvidence(context: Context, object: Entity, { target, privileges }: PrivilegeStatement): Entity {
  if (!context.host.importing || !isUnknown(object, 'type')) return object;
  const names = (...texts: string[]): boolean => privileges.some(({ text }) => texts.includes(text));
  const kind =
    (object.type === 'function' && names('CREATE MODEL VERSION', 'APPLY TAG') && 'model') ||
    (TYPES[object.type].namespace === 'relation' &&
      !object.streaming &&
      names('REFRESH') &&
      'materializedView') ||
    (object.type === 'storageCredential' && names('ACCESS', 'CREATE CONNECTION') && 'serviceCredential');
  if (object.type === 'table' && names('MODIFY', 'INSERT', 'UPDATE', 'DELETE')) context.confirmType(object);
  else if (kind && kind !== object.type) context.host.mistyped(object, { ...context.qualify(target), kind });
  // REFRESH also fits a streaming table.
  if (kind === 'materializedView') context.setKnown(object.id, 'type', false);
  return context.scenario.get(object.id);
}

function privilegeOn({ scenario, host }: Context, object: Entity, word: Word): Privilege {
  const legacy = LEGACY[object.type]?.get(word.text);
  const privilege = legacy ?? parsePrivilege(word.text);
  const allowed = grantableOn(scenario, object);
  if (privilege && allowed.includes(privilege)) {
    const unconfirmed =
      legacy === 'CREATE TABLE' ? ' What Databricks makes of it on a schema is unconfirmed.' : '';
    if (legacy) host.note(`${word.text} is an old spelling, read here as ${legacy}.${unconfirmed}`);
    return privilege;
  }
  if (HIVE_ONLY.includes(word.text))
    throw new SqlError(`${word.text} exists only in the Hive metastore.`, word);
  if (word.text === 'CREATE VIEW')
    throw new SqlError('There is no CREATE VIEW privilege: CREATE TABLE covers views.', word);
  if (!privilege && word.text !== 'USAGE' && word.text !== 'CREATE')
    throw new SqlError(`${word.text} is not a privilege.${didYouMean(word.text, EVERY_PRIVILEGE)}`, word);
  const entity = `${fullName(scenario, object)}:${TYPES[object.type].label.toUpperCase().replaceAll(' ', '_')}`;
  const takes = allowed.length > 0 ? listed(allowed, 'or') : 'no privileges';
  throw new SqlError(
    `[INVALID_PARAMETER_VALUE.PRIVILEGE_NOT_APPLICABLE_TO_ENTITY] Privilege ${word.text} is not applicable to this entity [${entity}]. As ${aLabel(object.type)}, it takes ${takes}.`,
    word,
  );
}

function shareWith(context: Context, { is, target, privileges, principals }: PrivilegeStatement): void {
  const { host } = context;
  const other = privileges.find(({ text }) => text !== 'SELECT');
  if (other) throw new SqlError('Only SELECT can be granted on a share.', other);
  const share = context.object(target);
  const recipients = principals.map((name) => context.exactly('recipient', { ...name, parts: [name.text] }));
  if (is === 'revoke') host.require('revoke', share.id);
  else for (const { id } of recipients) host.require('grant-share', share.id, { recipient: id });
  for (const { id } of recipients) {
    if (is === 'revoke') unsharesBlindly(context, share, 'recipients', id);
    host.editor[is === 'grant' ? 'link' : 'unlink'](share.id, 'recipients', id);
  }
}
