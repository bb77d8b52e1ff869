import type { ActionName, ActionKind } from '../../model/action-names';
import { ACCOUNT_USERS, type WorkspaceObjectType } from '../../model/entity';
import { ACL_TABLES, IS_OWNER, NO_PERMISSIONS, publishedActions } from '../../model/levels';
import { isSharedFolder } from '../../model/names';
import type { Entitlement, Right } from '../../model/rights';
import type { Action, Actions } from '../action';
import { dedicatedToGroup, hasMetastore, hasMode } from '../compute';
import { factsOn } from '../footprint';
import { active, entitlement, entry } from '../identity';
import { both, field, gapIn, gapInAny, holdersIn, isSet, registerOf, not, theWorkspace } from '../relatives';
import { becoming, bySetting } from '../remedies';
import {
  all,
  among,
  disputed,
  fact,
  Gap,
  NOTHING_MORE,
  on,
  reader,
  testing,
  when,
  type Requirement,
  type Sentence,
} from '../requirement';
import type { RuleId } from '../rule-book';
import { shared } from '../shared';
import { publishedKind } from './kinds';
import { level, type LevelOptions } from './levels';
import { levelAtOrBelow } from './levels-within';
import { phraseFor } from './phrases';

// Entitlements belong to the person, also on a cluster that narrows everything else to a group.
const entitled = shared((rule: RuleId, ...wanted: Entitlement[]): Requirement =>
  reader(on(theWorkspace, entitlement(rule, wanted))),
);

export const workspaceAccess = entitled('ws.ent.workspace', 'workspace-access');
export const sqlAccess = entitled('ws.ent.sql', 'databricks-sql-access');
export const sqlOrConsumer = entitled(
  'ws.ent.warehouse-client',
  'databricks-sql-access',
  'workspace-consume',
);
const workspaceOrSql = entitled('ws.ent.workspace', 'workspace-access', 'databricks-sql-access');

type TypedAction = `${WorkspaceObjectType} ${string}`;

const SQL_TYPES: readonly WorkspaceObjectType[] = [
  'query',
  'dashboard',
  'legacyDashboard',
  'genieSpace',
  'warehouse',
  'alert',
];
const OPEN_TO_OUTSIDERS: readonly TypedAction[] = [
  'dashboard view',
  'dashboard interact',
  'dashboard refresh',
  'app use',
];
const OPEN_TO_ANY_MEMBER: readonly TypedAction[] = [
  'genieSpace list',
  'genieSpace ask',
  'genieSpace give-feedback',
  'genieSpace upload-file',
  'folder list',
  'folder view',
];

function entitlementFor(type: WorkspaceObjectType, key: TypedAction): Requirement {
  if (OPEN_TO_OUTSIDERS.includes(key) || OPEN_TO_ANY_MEMBER.includes(key)) return NOTHING_MORE;
  if (key === 'warehouse run') return sqlOrConsumer;
  if (type === 'folder') return workspaceOrSql;
  return SQL_TYPES.includes(type) ? sqlAccess : workspaceAccess;
}

const ERRORS: Partial<Record<TypedAction, Sentence>> = {
  'cluster attach': ({ subject }) =>
    `PERMISSION_DENIED: You do not have permission to attach to cluster ${subject.externalId ?? subject.name}`,
  'warehouse run': () => 'PERMISSION_DENIED: user is not authorized to use this warehouse',
  'job run': ({ who, subject }) =>
    `PERMISSION_DENIED: User ${who} does not have Manage Run or Owner or Admin permissions on job ${subject.externalId ?? subject.name}`,
  'servingEndpoint query': () => 'PERMISSION_DENIED: You do not have permission to query the endpoint',
  'secretScope read': ({ who, subject }) =>
    `PERMISSION_DENIED: User ${who} does not have READ permission on scope ${subject.name} to perform this action`,
};

const RULES_BY_TYPE: Partial<Record<WorkspaceObjectType, RuleId>> = {
  secretScope: 'ws.secret.read',
  warehouse: 'ws.chain.warehouse',
};

function ruleFor(type: WorkspaceObjectType, key: TypedAction): RuleId {
  if (key === 'app use') return 'app.open';
  if (key === 'servingEndpoint query') return 'serve.query';
  if (OPEN_TO_OUTSIDERS.includes(key)) return 'ws.assign.outsiders';
  if (key === 'job run') return 'ws.job.trigger';
  return RULES_BY_TYPE[type] ?? (ACL_TABLES[type].inFolders ? 'ws.folder.inherit' : 'ws.eval.union');
}

/** The level that the published table asks for. */
export function cell(type: WorkspaceObjectType, action: ActionName, options?: LevelOptions): Requirement {
  const key: TypedAction = `${type} ${action}`;
  const { actions, inFolders } = ACL_TABLES[type];
  const levels = actions[action] ?? [];
  if (levels.includes(NO_PERMISSIONS)) return NOTHING_MORE;

  return level(type, levels, {
    rule: ruleFor(type, key),
    anyGroup: OPEN_TO_OUTSIDERS.includes(key),
    doubtfulFromFolder: action === 'run' && type !== 'folder' && inFolders ? ['CAN EDIT'] : undefined,
    error: ERRORS[key],
    ...options,
  });
}

const assignee = among({
  rule: 'ws.chain.dedicated-user',
  label: 'being the principal that it is dedicated to, or a member of it',
  short: 'assignee',
  registers: [
    {
      footprint: { own: ['dedicatedTo'] },
      of: (cluster) =>
        cluster.dedicatedTo === undefined
          ? [{ who: ACCOUNT_USERS, on: cluster, gap: new Gap(cluster, 'dedicatedTo') }]
          : holdersIn(cluster, 'dedicatedTo', 'assignee of'),
    },
  ],
  required: ({ who, it }) => `${it} must be dedicated to ${who}, or to a group that holds ${who}`,
  unmet: ({ it, subject, name }) =>
    `${it} is dedicated to ${name(subject.dedicatedTo ?? subject)}, and no level lets anyone else use it`,
  remedies: becoming('setting', 'dedicatedTo'),
  error: ({ who, subject, name }) =>
    `PERMISSION_DENIED: Single-user check failed: user '${who}' attempted to run a command on single-user cluster ${subject.externalId ?? subject.name}, but the single user of this cluster is '${name(subject.dedicatedTo ?? subject)}'`,
});

const hasNoIsolation = hasMode('no-isolation');

const logsOpen = testing({ own: ['adminOnlyLogs', 'mode'] }, (cluster, setting) =>
  cluster.adminOnlyLogs === undefined
    ? (gapIn(cluster, 'adminOnlyLogs') ?? hasNoIsolation(cluster, setting))
    : !cluster.adminOnlyLogs,
);

export const runsAsOwner = field('sharing', (sharing) => sharing === 'owner');

const editLock = (published: Requirement): Requirement =>
  all(
    published,
    when(
      'it is set to Run as owner',
      runsAsOwner,
      among({
        rule: 'ws.query.edit-lock',
        label: 'being its creator',
        registers: [registerOf('creator', 'creator of')],
        required: ({ who, it }) => `${it} is set to Run as owner, so ${who} must be its creator`,
        unmet: ({ it }) => `${it} is set to Run as owner, so only its creator can edit it`,
        remedies: (subject) => [bySetting('setting', subject.id, 'sharing', 'viewer')],
      }),
    ),
  );

const stageLimit = (published: Requirement): Requirement =>
  when(
    'the stage is Production',
    testing({ setting: ['args'] }, (_, { args }) => args.stage === 'Production'),
    level('workspaceModel', ['CAN MANAGE PRODUCTION VERSIONS', 'CAN MANAGE'], { rule: 'ws.ml.stages' }),
    published,
  );

function pipelineLogs(published: Requirement): Requirement {
  const ownerOnly = level('pipeline', [IS_OWNER], { rule: 'ws.logs.pipeline' });
  const usesCatalog = testing(
    { own: ['reads', 'writes', 'notebooks'], elsewhere: factsOn(['notebook', 'file'], 'reads', 'writes') },
    (pipeline, { scenario }) => {
      const code = [pipeline, ...(pipeline.notebooks ?? []).map((id) => scenario.get(id))];
      if (code.some(({ reads, writes }) => reads?.length || writes?.length)) return true;
      const gaps = code.map((each) => gapInAny(each, ['reads', 'writes']));
      return gaps.find(Boolean) ?? gapIn(pipeline, 'notebooks') ?? false;
    },
  );
  const closed = both(
    hasMetastore,
    field('adminOnlyLogs', (flag) => flag !== false),
  );
  return when(
    'the workspace has Unity Catalog and the logs are not opened',
    closed,
    when(
      'it reads or writes catalog data',
      usesCatalog,
      disputed('ws.logs.pipeline', ownerOnly, published),
      disputed('ws.logs.pipeline', published, ownerOnly),
    ),
    published,
  );
}

const listing = (published: Requirement): Requirement =>
  disputed('ws.folder.list', published, levelAtOrBelow);

/** Cells that need more, or other, than the table shows. */
const FOOTNOTES: Partial<Record<TypedAction, (published: Requirement) => Requirement>> = {
  'cluster attach': (published) =>
    all(
      disputed(
        'ws.open.group-cluster',
        published,
        when('it is not dedicated to a group', not(dedicatedToGroup), published),
      ),
      when('it is dedicated', hasMode('dedicated'), assignee),
    ),
  'cluster view-driver-logs': () => {
    const logs = (...levels: Right[]): Requirement =>
      level('cluster', [...levels, 'CAN MANAGE'], { rule: 'ws.logs.default' });
    return when(
      'its logs are open',
      logsOpen,
      disputed(
        'ws.open.library-note',
        logs('CAN ATTACH TO', 'CAN RESTART'),
        logs('CAN VIEW', 'CAN ATTACH TO', 'CAN RESTART'),
      ),
      logs(),
    );
  },
  'pipeline view-logs': pipelineLogs,
  'query edit': editLock,
  'legacyDashboard edit': editLock,
  'query change-warehouse': (published) =>
    disputed('ws.query.change-warehouse', published, cell('query', 'run')),
  'genieSpace list': (published) => disputed('ws.open.genie', published, cell('genieSpace', 'ask')),
  'genieSpace ask': (published) =>
    disputed('ws.open.genie', published, level('genieSpace', ['CAN RUN', 'CAN EDIT', 'CAN MANAGE'])),
  'folder list': listing,
  'gitFolder list': listing,
  'folder run': (published) => disputed('ws.open.folder-order', published, cell('folder', 'clone-export')),
  'folder clone-export': (published) => disputed('ws.open.folder-order', published, cell('folder', 'view')),
  'folder change-permissions': (published) =>
    all(
      published,
      fact({
        rule: 'ws.folder.shared-fixed',
        label: 'a folder other than /Shared',
        short: 'not /Shared',
        quiet: true,
        test: testing(
          { above: { folder: ['name'] } },
          (folder, { scenario }) => !isSharedFolder(scenario, folder),
        ),
        required: ({ it }) => `The permissions of ${it} must be changeable`,
        unmet: () => 'nobody can change the permissions of /Shared itself',
      }),
    ),
  'secretScope write': (published) =>
    all(
      published,
      fact({
        rule: 'ws.secret.key-vault',
        label: 'a scope that is not backed by Key Vault',
        short: 'not Key Vault',
        quiet: true,
        test: not(isSet('keyVault')),
        required: ({ it }) => `${it} must be writable through Databricks`,
        unmet: ({ it }) => `${it} is backed by Azure Key Vault, so nobody can write to it through Databricks`,
      }),
    ),
  'workspaceModel transition-stage': stageLimit,
  'workspaceModel approve-transition': stageLimit,
};

export const memberAction = (
  kind: ActionKind,
  phrase: string,
  core: Requirement,
  more?: Partial<Action>,
): Action => ({ kind, phrase, core, whole: all(entry, core), ...more });

/** One action for each row of the type's published table. */
export function tableActions(type: WorkspaceObjectType): Actions {
  const actions = publishedActions(type).map((name): [string, Action] => {
    const key: TypedAction = `${type} ${name}`;
    const published = cell(type, name);
    const core = all(entitlementFor(type, key), FOOTNOTES[key]?.(published) ?? published);
    const whole = all(OPEN_TO_OUTSIDERS.includes(key) ? active : entry, core);
    return [
      name,
      {
        kind: publishedKind(name),
        phrase: phraseFor(type, name),
        core,
        whole,
        optional: FOOTNOTES[key] === stageLimit ? ['stage'] : undefined,
      },
    ];
  });
  return Object.fromEntries(
    type === 'folder'
      ? [...actions, ['see-name', memberAction('see', 'see the name of', levelAtOrBelow)]]
      : actions,
  );
}
