import { ACCOUNT, type EntityType, type SecurableType } from '../../model/entity';
import { grantableOn, privilegesOfType, type Privilege } from '../../model/privileges';
import { aLabel } from '../../model/types';
import type { Action, Actions } from '../action';
import { accountAdmin, isOrIsIn } from '../identity';
import { argument, gapIn, holdersIn, isSet, itsCatalog, itsParent, testOf } from '../relatives';
import {
  all,
  among,
  any,
  disputed,
  fact,
  Gap,
  NO_WAY,
  NOTHING_MORE,
  on,
  when,
  type Focus,
  type Requirement,
} from '../requirement';
import {
  BINDABLE_STORAGE,
  control,
  holdsOnSchema,
  isInCatalog,
  isInSchema,
  ownership,
  reachable,
  readsMetadata,
  usage,
  usageAbove,
  useCatalog,
} from './control';
import { executesFunction, readPrivilege } from './data-actions';
import { action, inapplicable } from './define';
import { holds, metastoreAdmin, owns } from './holding';
import { bindingOf, present } from './reach';
import { notShared } from './sharing';
import { onItsMetastore, shareHalf } from './top-level-actions';

const VIEWS: readonly EntityType[] = ['view', 'materializedView', 'metricView'];
const DEFINERS: readonly EntityType[] = [...VIEWS, 'function', 'procedure', 'model'];
const SHARING: Partial<Record<EntityType, readonly [use: Privilege, create: Privilege]>> = {
  share: ['USE SHARE', 'CREATE SHARE'],
  recipient: ['USE RECIPIENT', 'CREATE RECIPIENT'],
  provider: ['USE PROVIDER', 'CREATE PROVIDER'],
};
const CREATED_BY: Partial<Record<EntityType, Privilege>> = {
  table: 'CREATE TABLE',
  view: 'CREATE TABLE',
  metricView: 'CREATE TABLE',
  materializedView: 'CREATE MATERIALIZED VIEW',
  volume: 'CREATE VOLUME',
  function: 'CREATE FUNCTION',
  procedure: 'CREATE FUNCTION',
  model: 'CREATE MODEL',
};

/** Control, where for a metastore that means being its admin. */
const controls = (type: SecurableType): Requirement =>
  type === 'metastore' ? metastoreAdmin : control(type);
const controlsOrAdmin = (type: SecurableType): Requirement =>
  type === 'metastore' ? metastoreAdmin : any(control(type), metastoreAdmin);

/** The everyday way to see an object's details. */
function ordinaryView(type: SecurableType): Requirement {
  if (isInCatalog(type))
    return type === 'catalog' ? useCatalog : type === 'schema' ? usage : all(usage, readPrivilege(type));
  const sharing = SHARING[type];
  if (sharing) return onItsMetastore(sharing[0], 'uc.action.describe-top-level');
  const [first, ...others] = privilegesOfType(type).filter((privilege) => privilege !== 'ALL PRIVILEGES');
  if (type === 'metastore' || !first) return metastoreAdmin;
  const anyPrivilege = {
    ...holds(first, { rule: 'uc.action.describe-top-level', or: others }),
    label: 'any privilege',
    required: ({ who, it }) => `${who} needs some privilege on ${it}`,
  } satisfies Requirement;
  return type === 'externalLocation'
    ? disputed('uc.action.describe-top-level', anyPrivilege, NO_WAY)
    : anyPrivilege;
}

const seesDetails = (type: SecurableType): Requirement =>
  any(ordinaryView(type), controlsOrAdmin(type), readsMetadata(type));

function discover(type: SecurableType): Requirement {
  const browses = holds('BROWSE', { rule: 'uc.browse' });
  const browse = isInCatalog(type) ? on(itsCatalog, browses) : browses;
  const usual = all(
    reachable(type, 'read'),
    isInCatalog(type) || type === 'externalLocation' ? any(browse, seesDetails(type)) : seesDetails(type),
  );
  if (type !== 'catalog' && !BINDABLE_STORAGE.includes(type)) return usual;
  return when(
    'it is not bound here',
    (subject, setting) => {
      const binding = bindingOf(subject, setting);
      return binding instanceof Gap ? binding : binding === 'unbound';
    },
    any(usual, all(present, any(owns('uc.bind.visibility'), metastoreAdmin))),
    usual,
  );
}

function comment(type: SecurableType): Requirement {
  const rule = 'uc.action.comment';
  const orManage = (followed: Requirement): Requirement =>
    disputed('uc.open.manage-ddl', followed, any(followed, control(type)));
  if (VIEWS.includes(type)) return orManage(ownership(type, rule));
  if (type === 'cleanRoom') return holds('MODIFY CLEAN ROOM', { rule });
  if (type === 'externalMetadata') return any(holds('MODIFY', { rule }), metastoreAdmin);
  if (type !== 'table') return controls(type);
  return orManage(
    when(
      'it is foreign',
      testOf(itsCatalog, isSet('connection')),
      ownership(type, rule),
      all(usage, holds('SELECT', { rule }), holds('MODIFY', { rule })),
    ),
  );
}

function rename(type: SecurableType): Action {
  const rule = 'uc.action.rename';
  if (type === 'cleanRoom') return inapplicable('rename', rule, () => 'a clean room can never be renamed');
  const [sharing, created] = [SHARING[type], CREATED_BY[type]];
  let needed = controls(type);
  if (sharing) needed = all(needed, onItsMetastore(sharing[1], rule));
  else if (type === 'schema') needed = all(needed, on(itsParent, holds('CREATE SCHEMA', { rule })));
  else if (created) needed = all(needed, on(itsParent, holdsOnSchema(created, rule)));
  if (type === 'table' || VIEWS.includes(type))
    needed = disputed('uc.open.manage-ddl', needed, ownership(type, rule));
  return action('rename', all(reachable(type, type === 'catalog' ? 'annotate' : 'write'), needed));
}

function drop(type: SecurableType): Requirement {
  const certain: readonly EntityType[] = ['catalog', 'volume', 'model', 'externalMetadata'];
  const admin = certain.includes(type)
    ? metastoreAdmin
    : isInSchema(type)
      ? disputed('uc.admin.metastore-drop', metastoreAdmin, NO_WAY)
      : disputed('uc.admin.metastore-drop', NO_WAY, metastoreAdmin);
  return all(
    reachable(type, type === 'catalog' ? 'annotate' : 'write'),
    type === 'metastore' ? metastoreAdmin : any(control(type), admin),
    isInCatalog(type) ? notShared : NOTHING_MORE,
  );
}

const theGovernedTag: Focus = {
  label: 'the tag, if it is governed',
  of: (_, { args, scenario }) =>
    args.tag === undefined
      ? undefined
      : (scenario.child(ACCOUNT, 'governedTag', args.tag) ?? gapIn(scenario.account, 'governedTags')),
};

const mayAssign = on(
  theGovernedTag,
  among({
    rule: 'uc.tag.governed',
    label: 'ASSIGN',
    right: 'ASSIGN',
    own: (tag) => holdersIn(tag, 'assigners', 'ASSIGN on'),
    required: ({ who, it }) => `${who} needs ASSIGN on ${it}`,
    unmet: ({ who, it }) => `${who} lacks ASSIGN on ${it}`,
    remedies: (tag, _, to) =>
      to.type === 'localGroup'
        ? []
        : [{ kind: 'role', apply: (editor) => editor.link(tag.id, 'assigners', to.id) }],
  }),
);

function tag(type: SecurableType): Action {
  if (!privilegesOfType(type).includes('APPLY TAG'))
    return inapplicable('tag', 'uc.action.tag', () => `${aLabel(type)} cannot be tagged`);
  const applyTag = all(usageAbove(type), holds('APPLY TAG', { rule: 'uc.action.tag' }));
  return action(
    'tag',
    all(
      reachable(type, 'annotate'),
      any(applyTag, metastoreAdmin, disputed('uc.open.manage-ddl', NO_WAY, control(type))),
      mayAssign,
    ),
    { optional: ['tag'] },
  );
}

const privilegeApplies = fact({
  rule: 'uc.type.privileges',
  label: 'a privilege that the object takes',
  short: 'privilege applies',
  quiet: true,
  test: (subject, { args, scenario }) =>
    args.privilege === undefined ||
    (grantableOn(scenario, subject) as readonly string[]).includes(args.privilege),
  required: ({ it, setting }) => `${setting.args.privilege} must apply to ${it}`,
  unmet: ({ it, setting }) => `${setting.args.privilege} cannot be granted on ${it}`,
  error: ({ setting }) =>
    `INVALID_PARAMETER_VALUE.PRIVILEGE_NOT_APPLICABLE_TO_ENTITY: Privilege ${setting.args.privilege} is not applicable to this entity`,
});

const granting = (privilege: Privilege, special: Requirement, usual: Requirement): Requirement =>
  when(
    `the privilege is ${privilege}`,
    (_, { args }) => args.privilege === privilege,
    any(special, disputed('uc.open.admin-direct', NO_WAY, metastoreAdmin)),
    usual,
  );

function changeGrants(type: SecurableType, phrase: string, revoking: boolean): Action {
  if (type === 'share' && revoking) {
    return action(
      phrase,
      all(
        present,
        fact({ ...privilegeApplies, test: (_, { args }) => (args.privilege ?? 'SELECT') === 'SELECT' }),
        any(
          disputed(
            'uc.action.revoke-share',
            shareHalf,
            any(shareHalf, onItsMetastore('USE SHARE', 'uc.action.grant-share')),
          ),
          metastoreAdmin,
        ),
      ),
      { optional: ['privilege'] },
    );
  }
  if (SHARING[type]) {
    return inapplicable(phrase, 'uc.type.privileges', () =>
      type === 'share'
        ? 'a share is granted only to recipients, which is the action grant-share'
        : `no privilege can be granted on ${aLabel(type)}`,
    );
  }
  let needed = type === 'metastore' ? any(metastoreAdmin, accountAdmin) : controlsOrAdmin(type);
  const rule = 'uc.action.grant-external-use';
  if (!revoking && (type === 'catalog' || type === 'schema'))
    needed = granting('EXTERNAL USE SCHEMA', on(itsCatalog, owns(rule)), needed);
  if (!revoking && type === 'externalLocation')
    needed = granting(
      'EXTERNAL USE LOCATION',
      disputed(rule, control(type), all(owns(rule), holds('MANAGE', { rule, granted: true }))),
      needed,
    );
  return action(phrase, all(reachable(type, 'govern'), privilegeApplies, needed), {
    optional: ['privilege'],
  });
}

const theNewOwner = argument('to', 'the new owner');

const accountPrincipal = on(
  theNewOwner,
  fact({
    rule: 'uc.group.workspace-local',
    label: 'an account principal',
    quiet: true,
    test: ({ type }) => type !== 'localGroup',
    required: () => 'The new owner must be an account principal',
    unmet: ({ it }) => `${it} is a workspace-local group, which cannot own a securable`,
    error: ({ it }) => `PRINCIPAL_DOES_NOT_EXIST: Could not find principal with name ${it}.`,
  }),
);

function transfer(type: SecurableType): Requirement {
  if (type === 'metastore') return any(metastoreAdmin, accountAdmin);
  if (type === 'share') return any(metastoreAdmin, disputed('uc.open.share-owner', NO_WAY, shareHalf));
  const toSelf = DEFINERS.includes(type)
    ? on(
        theNewOwner,
        isOrIsIn(
          'uc.action.transfer-definer-object',
          "to hand over an object that runs with its owner's rights",
        ),
      )
    : NOTHING_MORE;
  return any(all(control(type), toSelf), metastoreAdmin);
}

/** The actions of "any securable", and those that several types share. */
export function commonActions(type: SecurableType): Actions {
  const actions: Record<string, Action> = {
    discover: action('discover', discover(type)),
    describe: action('describe', all(reachable(type, 'read'), seesDetails(type))),
    comment: action('comment on', all(reachable(type, 'annotate'), comment(type))),
    rename: rename(type),
    drop: action('drop', drop(type)),
    tag: tag(type),
    grant: changeGrants(type, 'grant privileges on', false),
    revoke: changeGrants(type, 'revoke privileges on', true),
    'show-grants': action(
      "see everyone's grants on",
      all(reachable(type, 'read'), any(controlsOrAdmin(type), readsMetadata(type))),
    ),
    'transfer-ownership': action(
      'transfer ownership of',
      all(reachable(type, 'govern'), transfer(type), accountPrincipal),
      { optional: ['to'] },
    ),
  };
  if (!['metastore', 'table', 'model', 'cleanRoom', ...VIEWS].includes(type))
    actions.alter = action('alter', all(reachable(type, 'annotate'), control(type)));
  if (type === 'catalog' || BINDABLE_STORAGE.includes(type))
    actions['bind-workspace'] = action(
      'change the workspace bindings of',
      all(
        disputed('uc.action.bind-workspace', reachable(type, 'read'), present),
        type === 'catalog'
          ? disputed('uc.bind.rebinding', NOTHING_MORE, reachable(type, 'annotate'))
          : NOTHING_MORE,
        controlsOrAdmin(type),
      ),
    );
  if (type === 'catalog' || type === 'schema' || type === 'table') {
    actions['manage-policy'] = action(
      'manage policies on',
      all(reachable(type, 'govern'), control(type), executesFunction),
      { optional: ['function'] },
    );
  }
  return actions;
}
