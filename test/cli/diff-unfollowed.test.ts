import { expect, test } from 'vitest';
import { run } from '../../src/cli/diff';
import { folder, versionsOf, type Files } from './code-folders';
import { runCommand } from './support';

const diff = (files: Files | string, ...more: string[]) =>
  runCommand(run, [...versionsOf(files).map(folder), ...more]);

/** A semicolon stands for a new line. */
const block = (head: string, body: string): string => `${head} {\n${body.replaceAll(';', '\n')}\n}\n`;
const resource = (type: string, body: string, name = 'x') =>
  block(`resource "databricks_${type}" "${name}"`, body);
const grant = (principal: string, more = '') =>
  resource('grant', `catalog = "c"; principal = ${principal}; privileges = ["SELECT"]; ${more}`);
const provider = (body: string) => block('provider "databricks"', body);
const remote = (body: string) => block('module "m"', `source = "org/uc/databricks"; ${body}`);
const backend = (body: string) => block('terraform', block('backend "s3"', body));
const command = (kind: string, line: string) =>
  block('resource "null_resource" "n"', block(`provisioner "${kind}"`, `command = "${line}"`));

const azure = (body: string, name = 'w') =>
  block(`resource "azurerm_databricks_workspace" "${name}"`, `name = "w"; ${body}`);

const UNSET = 'variable "u" {}\n';
const TWO =
  UNSET + provider('alias = "a"; host = "https://a.x"') + provider('alias = "b"; host = "https://b.x"');
const EITHER = 'databricks.«a|b»';
const GRANT = grant('"deck"');
const FROM_STATE =
  block('data "terraform_remote_state" "s"', 'backend = "s3"') +
  grant('data.terraform_remote_state.s.outputs.team');
const generating = (contents: string): Files => ({
  'm/main.tf': GRANT,
  'live/terragrunt.hcl':
    block('terraform', 'source = "../m"') + block('generate "p"', `contents = ${JSON.stringify(contents)}`),
});

const bundle = (resources: string, files: Files = {}, top = ''): Files => ({
  'databricks.yml': `bundle: { name: b }\nvariables: { u: {} }\n${top}\nresources: ${resources}\n`,
  ...files,
});
const job = (more = '') =>
  `{ jobs: { j: { name: j, ${more} tasks: [{ task_key: t, notebook_task: { notebook_path: /n } }] } } }`;
const schema = (entry: string) =>
  bundle(`{ schemas: { s: { catalog_name: c, name: s, grants: [${entry}] } } }`);
const defined = (section: string, text: string, more = '') =>
  bundle(
    `{ ${section}: { d: { ${section === 'genie_spaces' ? 'title' : 'display_name'}: d, ${more} file_path: d.lvdash.json } } }`,
    { 'd.lvdash.json': text },
  );
const OPEN_LEVEL = '{ level: «CAN_VIEW|CAN_MANAGE», group_name: "${var.u}" }';
const python = (files: Files) => bundle('{}', files, 'python: { resources: ["res:load"] }');

test.each<[string, Files | string, string]>([
  ["a remote module's provider", TWO + remote(`providers = { databricks = ${EITHER} }`), 'remote module'],
  [
    'the host that a remote module inherits',
    provider('host = "https://«a|b».x"') + remote(''),
    'remote module',
  ],
  [
    'the provider of unknown instances',
    TWO + grant('each.key', `for_each = var.u; provider = ${EITHER}`),
    'instances',
  ],
  ['an alias that is configured elsewhere', grant('"deck"', `provider = ${EITHER}`), 'changes provider'],
  ['a provider block that goes', `«${provider('host = "https://a.x"')}|»${GRANT}`, 'changes provider'],
  ['the account', provider('account_id = "«1|2»"') + GRANT, 'another place'],
  ['the state', backend('key = "«dev|prod»"') + GRANT, 'another state'],
  ['what Terragrunt generates', generating('provider "databricks" { host = "«a|b»" }'), 'generates'],
  [
    "a data source's tags",
    block('data "aws_x" "d"', 'tags = { a = "«a|b»" }') + grant('data.aws_x.d.name'),
    'principal',
  ],
  [
    "a data source's region",
    block('provider "aws"', 'region = "«a|b»"') + block('data "aws_x" "d"', '') + grant('data.aws_x.d.name'),
    'principal',
  ],
  [
    "another root's output",
    { 'a/main.tf': 'output "team" { value = "«a|b»" }', 'b/main.tf': FROM_STATE },
    'principal',
  ],
  [
    "an optional attribute's default",
    block('variable "t"', 'type = object({ who = optional(string, "«a|b»") })') + grant('var.t.who'),
    'principal',
  ],
  [
    'the default for a null',
    {
      'main.tf': UNSET + block('module "m"', 'source = "./m"; t = var.u'),
      'm/main.tf': block('variable "t"', 'nullable = false; default = "«a|b»"') + grant('var.t'),
    },
    'principal',
  ],
  ['whether an Azure workspace exists', azure('count = «1|0»'), 'azurerm_databricks_workspace.w[0] goes'],
  [
    "an Azure workspace's tier",
    { 'a/main.tf': azure('sku = "«premium|standard»"'), 'b/main.tf': GRANT },
    'or tier',
  ],
  ['spread arguments', UNSET + grant('coalesce(var.u«...|»)'), 'principal'],
  [
    'what is no longer ignored',
    resource('catalog', `name = "c"; owner = "deck"; ${block('lifecycle', 'ignore_changes = [«owner|»]')}`),
    'ignore_changes',
  ],
  [
    'what unknown instances ignore',
    UNSET + grant('each.key', `for_each = var.u; ${block('lifecycle', 'ignore_changes = [«privileges|»]')}`),
    'instances',
  ],
  [
    'what triggers a replacement',
    block('resource "terraform_data" "t"', 'input = "«a|b»"') +
      resource('catalog', `name = "c"; ${block('lifecycle', 'replace_triggered_by = [terraform_data.t]')}`),
    'replace_triggered_by',
  ],
  ["a token's address", resource('token', 'lifetime_seconds = 9', '«a|b»'), 'Replace databricks_token.b'],
  ['a root that only runs a command', command('local-exec', 'databricks «a|b»'), 'runs a command'],
  ['a remote command', GRANT + command('remote-exec', 'databricks «a|b»'), 'runs a command'],
  [
    "a dashboard's file",
    {
      'main.tf': resource('dashboard', 'display_name = "d"; file_path = "d.json"'),
      'd.json': '{ "datasets": [{ "query": "«a|b»" }] }',
    },
    'file_path',
  ],
  [
    'two roots that swap values',
    { 'a/main.tf': remote('team = "«a|b»"'), 'b/main.tf': remote('team = "«b|a»"') },
    'remote module',
  ],
  [
    'a level that Grantlab does not know',
    resource(
      'permissions',
      `job_id = "1"; «${block('access_control', 'group_name = "deck"; permission_level = "CAN_NEW"')}|»`,
    ),
    'Other rights',
  ],
  ["an unknown group's level", bundle(job(`permissions: [${OPEN_LEVEL}],`)), 'changes permissions'],
  ['the same for a whole bundle', bundle(job(), {}, `permissions: [${OPEN_LEVEL}]`), 'changes permissions'],
  [
    "an unknown principal's privilege",
    schema('{ principal: "${var.u}", privileges: [«SELECT|MODIFY»] }'),
    'changes grants',
  ],
  [
    "an unknown privilege's principal",
    schema('{ principal: «a|b», privileges: ["${var.u}"] }'),
    'changes grants',
  ],
  [
    "an app's level on an unknown job",
    bundle(
      '{ apps: { a: { name: a, resources: [{ name: r, job: { id: "${var.u}", permission: «CAN_VIEW|CAN_MANAGE» } }] } } }',
    ),
    'changes resources',
  ],
  [
    "a bundle's folder",
    bundle(job(), {}, 'workspace: { root_path: /Workspace/«Users/a|Shared»/b }'),
    'root_path',
  ],
  ["an alert's file", defined('alerts', '{ "query_lines": ["SELECT * FROM c.s.«a|b»"] }'), 'changes a query'],
  [
    'a table that is only partly named',
    defined('dashboards', '{ "datasets": [{ "query": "SELECT * FROM «a|b»" }] }'),
    'changes a query',
  ],
  [
    'a definition that is not given',
    bundle('{ dashboards: { d: { display_name: d, file_path: ../«a|b».json } } }'),
    'changes a query',
  ],
  [
    "a Genie space's function",
    defined('genie_spaces', '{ "instructions": { "sql_functions": [{ "identifier": "c.s.«a|b»" }] } }'),
    'changes a query',
  ],
  [
    'Python that defines resources',
    python({ 'res/__init__.py': 'import teams', 'src/teams.py': 'WHO = "«a|b»"' }),
    'src/teams.py',
  ],
])('the gate stays shut for a change in %s', async (_, files, told) => {
  expect(await diff(files, '--fail-on', 'breakage')).toMatchObject({
    status: 1,
    out: expect.stringContaining(told),
  });
});

test.each<[string, Files | string]>([
  [
    "an alias's name",
    provider('alias = "«a|b»"; host = "https://a.x"') + remote(`providers = { databricks = ${EITHER} }`),
  ],
  ['a provider that nothing depends on', block('provider "aws"', 'region = "«a|b»"') + GRANT + remote('')],
  ["an Azure workspace's tags", azure('tags = { a = "«a|b»" }')],
  [
    'the address of one that is moved',
    `${azure('', '«v|w»')}«|${block('moved', 'from = azurerm_databricks_workspace.v; to = azurerm_databricks_workspace.w')}»`,
  ],
  ["the state's lock", backend('key = "dev"; use_lockfile = «false|true»') + GRANT],
  ['generated code for another provider', generating('provider "aws" { region = "«a|b»" }')],
  [
    'an output that nothing reads',
    { 'a/main.tf': 'output "team" { value = "a" }\noutput "o" { value = "«a|b»" }', 'b/main.tf': FROM_STATE },
  ],
  [
    'an ignored comment',
    resource('catalog', `name = "c"; ${block('lifecycle', 'ignore_changes = [«comment|»]')}`),
  ],
  [
    'a root with an unrelated command',
    { 'a/main.tf': GRANT, 'b/main.tf': command('local-exec', 'echo «a|b»') },
  ],
  [
    "the order of an entry's keys",
    schema('{ «principal: "${var.u}", privileges: [SELECT]|privileges: [SELECT], principal: "${var.u}"» }'),
  ],
  [
    "a dashboard's layout",
    defined('dashboards', '{ "datasets": [{ "query": "SELECT * FROM t" }], "pages": ["«a|b»"] }'),
  ],
  [
    'Python that defines nothing',
    python({ 'res/__init__.py': 'A = 1 # «a|b»', 'src/other.py': 'B = «1|2»' }),
  ],
])('a change in %s is no difference', async (_, files) => {
  expect(await diff(files)).toMatchObject({ status: 0 });
});

test('an account admin who goes is a difference where nothing else is listed', async () => {
  const role = resource('user_role', 'user_id = databricks_user.x.id; role = "account_admin"');
  const result = await diff(`${resource('user', 'user_name = "ann@x.io"')}«${role}|»`);
  expect(result).toMatchObject({ status: 1, out: expect.stringContaining('Admins') });
});
