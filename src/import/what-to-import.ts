import type { EntityType } from '../model/entity';
import { isHiveType } from '../model/hive';
import { isPrincipalType, isSecurableType, TYPES } from '../model/types';
import { isToldByNoCall } from './snapshot/format';

const VIEWS: Partial<Record<EntityType, readonly [listing: string, word: string]>> = {
  metastore: ['metastores', 'metastore'],
  catalog: ['catalogs', 'catalog'],
  schema: ['schemata', 'schema'],
  table: ['tables', 'table'],
  view: ['tables', 'table'],
  materializedView: ['tables', 'table'],
  metricView: ['tables', 'table'],
  vectorIndex: ['tables', 'table'],
  volume: ['volumes', 'volume'],
  function: ['routines', 'routine'],
  procedure: ['routines', 'routine'],
  externalLocation: ['external_locations', 'external_location'],
  storageCredential: ['storage_credentials', 'storage_credential'],
  serviceCredential: ['credentials', 'credential'],
  connection: ['connections', 'connection'],
};

const BY_HAND = 'No import carries this. Fill it in on the object.';
const BY_COLLECTING = 'Run `grantlab collect`, or fill it in on the object.';
const cli = (...commands: string[]): string =>
  `Import the output of ${commands.map((each) => `\`databricks ${each}\``).join(' and of ')}.`;
const view = (name: string): string =>
  `Import \`information_schema.${name}\`, exported by a metastore admin.`;
const sparseView = (name: string): string => `${view(name)} Where it has no rows, treat this as complete.`;

const FROM_LISTING = [
  'type',
  'owner',
  'admin',
  'path',
  'credential',
  'readOnly',
  'security',
  'mode',
  'dedicatedTo',
  'runtime',
  'creator',
  'keyVault',
  'streaming',
];

const THEN_COMPLETE = 'Then treat this as complete: no file shows that there are no others.';

/** What would settle an unknown fact. Commands and names of views are between backticks. */
export function whatToImport(type: EntityType, key: string): string {
  const [listing, word] = VIEWS[type] ?? [];
  const listed = listing ? view(listing) : `Import the CLI's listing of ${TYPES[type].label}s, as JSON.`;
  if (isHiveType(type))
    return ['grants', 'denies', 'owner'].includes(key)
      ? "Import UCX's `grants` table, or the output of `SHOW GRANTS` on it. After the latter, treat this as complete."
      : `Import UCX's \`tables\` table, or CREATE statements.${key === 'objects' ? ` ${THEN_COMPLETE}` : ''}`;
  if (isPrincipalType(type)) {
    if (key === 'members')
      return 'Import the output of `databricks account groups get ID` for each group, or a table of group and member.';
    if (key === 'usedBy')
      return 'Import the Terraform state that holds its `databricks_access_control_rule_set`.';
    return cli('account users list', 'account groups list', 'account service-principals list');
  }
  if (type === 'vectorIndex' && key === 'reads') return cli('vector-search-indexes get-index FULL_NAME');
  const sentences: Record<string, string | undefined> = {
    admins:
      type === 'account'
        ? `${cli('account users list')} ${THEN_COMPLETE}`
        : cli('account workspace-assignment list WORKSPACE_ID'),
    members: cli('account workspace-assignment list WORKSPACE_ID'),
    entitlements: `${cli('groups list', 'users list', 'service-principals list')} Run them in the workspace. ${THEN_COMPLETE}`,
    tasks: `${cli('jobs get JOB_ID')} Fill in by hand what runs from Git, a wheel or a JAR.`,
    grants: word ? view(`${word}_privileges`) : cli('grants get TYPE FULL_NAME'),
    recipients: view('share_recipient_privileges'),
    assets: cli('shares get NAME --include-shared-data'),
    bindings: `${type === 'catalog' ? cli('catalogs list --include-unbound') : listed} For an isolated one, add \`workspace-bindings get-bindings TYPE NAME\`.`,
    rowFilter: sparseView('row_filters'),
    columns: sparseView('column_masks'),
    runAs: cli(
      type === 'app' ? 'apps get NAME' : type === 'job' ? 'jobs get JOB_ID' : 'pipelines get PIPELINE_ID',
    ),
    resources: cli('apps get NAME'),
    model: `${cli('serving-endpoints get NAME')} Where it serves several, name the one that matters.`,
    tokenUsers: cli('token-management get-permissions'),
    tokensEnabled: cli('workspace-conf get-status enableTokensConfig'),
    accessControl: `${cli('permissions get TYPE ID')} Where that is refused as disabled, switch it off on the workspace.`,
    allGroupsCount:
      'No call tells this. Try whether an entry for an unassigned group lets its members in, and set it on the workspace.',
    restrictAdmins: cli('settings restrict-workspace-admins get'),
    externalAccess: cli('metastores summary'),
    connection: cli('catalogs list --include-unbound'),
    calls: BY_HAND,
    declared: BY_HAND,
    asUser: BY_HAND,
    adminOnlyLogs: type === 'pipeline' ? cli('pipelines get PIPELINE_ID') : listed,
    notebooks: cli('pipelines get PIPELINE_ID'),
    policies: `${cli('policies list-policies TYPE FULL_NAME')} Where there are none, treat this as complete.`,
    tags: word && sparseView(`${word}_tags`),
    exempts: `${view('routines')} Where the body is more than a test for groups, fill it in on the function.`,
    reads: isSecurableType(type)
      ? `Import its CREATE statement, or the output of \`databricks ${listing === 'tables' ? 'tables' : 'functions'} get FULL_NAME\`.`
      : undefined,
    acl: type === 'secretScope' ? cli('secrets list-acls SCOPE') : cli('permissions get TYPE ID'),
    objects:
      type === 'catalog' || type === 'schema'
        ? 'Import its `information_schema.tables`, or add what it holds by hand.'
        : `${type === 'metastore' ? cli('external-locations list --include-unbound') : cli('cluster-policies list')} ${THEN_COMPLETE}`,
    metastore:
      type === 'workspace'
        ? 'Import it together with any Unity Catalog export, or attach it to its metastore.'
        : undefined,
  };
  return (
    sentences[key] ??
    (FROM_LISTING.includes(key) ? listed : isToldByNoCall(type, key) ? BY_HAND : BY_COLLECTING)
  );
}
