import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { strToU8, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { run } from '../../src/cli/diff';
import { run as runImport } from '../../src/cli/import';
import { folder, top, versionsOf, type Files } from './code-folders';
import { runCommand } from './support';

const ESTATE = join(
  folder({
    'estate.yaml': `grantlab: 1
principals:
  - { type: user, name: ann@x.io }
  - { type: user, name: bo@x.io }
  - { type: group, name: deck, members: [ann@x.io] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: ferry, grants: { deck: [USE CATALOG, USE SCHEMA], bo@x.io: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: ferry.ops, grants: { deck: [SELECT], bo@x.io: [SELECT] } }
      - { type: table, name: ferry.ops.trips }
workspaces:
  - { name: prod, metastore: west, members: [deck, bo@x.io] }
`,
  }),
  'estate.yaml',
);

const diff = (...args: string[]) => runCommand(run, args);
const between = (before: Files | string, after: Files | string, ...more: string[]) =>
  diff(folder(before), folder(after), '--estate', ESTATE, ...more);

const grant = (privileges = '["SELECT"]', more = '', name = 'g') => `resource "databricks_grant" "${name}" {
  schema     = "ferry.ops"
  principal  = "deck"
  privileges = ${privileges}
  ${more}
}
`;
const GRANTS = `resource "databricks_grants" "g" {
  schema = "ferry.ops"
  grant {
    principal  = "deck"
    privileges = ["SELECT"]
  }
}
`;
const NOTHING = 'locals {}\n';
const remote = (version: string) =>
  `module "m" {\n source = "acme/grants/databricks"\n version = "${version}"\n}\n`;
const unknownEach = (collection: string) =>
  `variable "teams" {}\n${grant('["MODIFY"]', `for_each = ${collection}`, 'u')}`;
const schema = (name: string, more = '') =>
  `resource "databricks_schema" "${name}" {\n catalog_name = "ferry"\n name = "ops"\n ${more}\n}\n`;
const member = (user: string) => `data "databricks_group" "g" { display_name = "deck" }
data "databricks_user" "u" { user_name = "${user}" }
resource "databricks_group_member" "m" {
  group_id  = data.databricks_group.g.id
  member_id = data.databricks_user.u.id
}
`;

test('a gain is shown with its file and line', async () => {
  const { status, out } = await between(grant(), `\n\n${grant('["SELECT", "MODIFY"]')}`);
  expect(status).toBe(1);
  expect(out).toMatch(/^gained .*(?:ann@x.io|deck)/m);
  expect(out).toMatch(/^code \+ +main.tf:3 +deck: MODIFY on schema ferry.ops$/m);
  expect(out).not.toContain('code -');
});

test('a resource that leaves the code is revoked, although the estate has its grant', async () => {
  const { status, out } = await between(grant(), NOTHING);
  expect(status).toBe(1);
  expect(out).toMatch(/^lost .*(?:ann@x.io|deck)/m);
  expect(out).toMatch(/^code - +main.tf:1 +deck: SELECT/m);
});

test('another member takes the place of the first', async () => {
  const { out } = await between(member('ann@x.io'), member('bo@x.io'));
  expect(out).toMatch(/^lost .*ann@x.io/m);
  expect(out).toMatch(/^code \+ .*bo@x.io: member of/m);
});

test.each<[string, Files | string, Files | string]>([
  ['lines and comments', grant(), `# Who reads\n\n${grant()}`],
  ['another file', grant(), { 'grants.tf': grant() }],
  ['a local', grant(), `locals { p = ["SELECT"] }\n${grant('local.p')}`],
  ['a module', grant(), { 'main.tf': 'module "m" { source = "./m" }', 'm/main.tf': grant() }],
  ['a comment argument', schema('s'), schema('s', 'comment = "x"')],
  [
    'a moved block',
    schema('s'),
    `${schema('t')}moved {\n from = databricks_schema.s\n to = databricks_schema.t\n}`,
  ],
  ['a count', schema('s'), schema('s', 'count = 1')],
  ['a removed block', grant(), 'removed {\n from = databricks_grant.g\n lifecycle { destroy = false }\n}'],
  ['another provider', grant(), `${grant()}resource "aws_s3_bucket" "b" {}`],
  ['the same remote module', remote('1'), remote('1') + NOTHING],
  ['the same unknown instances', unknownEach('var.teams'), `\n${unknownEach('var.teams')}`],
  ['resources that overwrite each other', GRANTS + grant('["MODIFY"]'), GRANTS + grant('["MODIFY"]')],
])('no difference: %s', async (_, before, after) => {
  for (const more of [[], ['--complete']])
    expect(await between(before, after, ...more)).toMatchObject({
      status: 0,
      out: 'No difference in access.\n',
    });
});

test('an origin alone is no difference, even where every answer is unknown', async () => {
  const code = grant() + member('ann@x.io');
  expect(await diff(folder(code), folder({ 'other.tf': `\n\n${code}` }))).toMatchObject({ status: 0 });
});

const command = (text: string) =>
  `resource "terraform_data" "d" {\n provisioner "local-exec" { command = "${text}" }\n}`;
const secret = (value: string) => ({
  'main.tf': `variable "p" { sensitive = true }\n${grant('[var.p]')}`,
  'terraform.tfvars': `p = "${value}"`,
});
const fromFile = (text: string) => ({
  'main.tf': `variable "env" {}\n${grant('yamldecode(file("${var.env}.yaml"))')}`,
  'prod.yaml': text,
});
const named = (text: string) => ({
  'main.tf': `variable "p" { default = ["SELECT"] }\n${grant('var.p')}`,
  'envs/prod.tfvars': `p = ${text}`,
});

test.each<[string, Files | string, Files | string, string]>([
  ['a new remote module', NOTHING, remote('1'), 'remote module'],
  ['its version', remote('1'), remote('2'), 'remote module'],
  ['its removal', remote('1'), NOTHING, 'before: module.m'],
  ['unknown instances', NOTHING, unknownEach('var.teams'), 'Nothing sets var.teams'],
  ['other unknown instances', unknownEach('var.teams'), unknownEach('var.teams.more'), 'instances'],
  ['a command', grant() + command('true'), grant() + command('databricks grants update'), 'runs a command'],
  ['a secret', secret('hunter2'), secret('hunter3'), 'privileges'],
  ['a file of unknown name', fromFile('[SELECT]'), fromFile('[MODIFY]'), 'privileges'],
  ['variables that are not loaded', named('[]'), named('["MODIFY"]'), 'envs/prod.tfvars differs'],
  ['a resource that is not read', NOTHING, 'resource "databricks_ip_access_list" "l" {}', 'is not read'],
  ['an attribute that is not read', schema('s'), schema('s', 'storage_root = "s3://b"'), 'storage_root'],
  ['another address', schema('s'), schema('t'), 'deleted and made again'],
  [
    'a module outside',
    'module "m" { source = "../m" }',
    'module "m" { source = "../m" }',
    'not in the given folder',
  ],
  [
    'one of two environments',
    { 'dev/main.tf': grant('["SELECT", "MODIFY"]'), 'prod/main.tf': grant() },
    { 'dev/main.tf': grant('["SELECT", "MODIFY"]'), 'prod/main.tf': grant('["SELECT", "MODIFY"]') },
    'The root dev manages the same',
  ],
])('what cannot be followed counts: %s', async (_, before, after, why) => {
  const { status, out, errors } = await between(before, after);
  expect([status, out]).toEqual([1, expect.stringContaining(why)]);
  expect(out + errors).not.toContain('hunter');
});

const gateStatus = async (before: Files | string, after: Files | string) =>
  (await between(before, after, '--fail-on', 'breakage')).status;

/** Each file is given with the value that it sets. */
const withVariable = (name: string, declaration: string, files: Files): Files => ({
  'main.tf': `provider "databricks" {}\nvariable "${name}" { ${declaration} }\n${grant(`[var.${name}]`)}`,
  ...Object.fromEntries(
    Object.entries(files).map(([path, value]) => [path, value && `${name} = "${value}"`]),
  ),
});
const DEFAULT = 'default = "SELECT"';
const STAGES = { 'dev.tfvars': 'MODIFY', 'prod.tfvars': 'SELECT' };

test.each<[string, number, string, Files, Files?, string?]>([
  ['terraform.tfvars follows', 0, '', { 'terraform.tfvars': 'SELECT' }],
  ['the file of each stage follows', 0, '', STAGES],
  ['they follow, over a default', 0, DEFAULT, STAGES],
  ['they follow, and it is sensitive', 0, 'sensitive = true', STAGES],
  ['one of them has another value', 1, '', STAGES, { ...STAGES, 'prod.tfvars': 'MODIFY' }],
  ['one of them no longer sets it', 1, DEFAULT, STAGES, { ...STAGES, 'dev.tfvars': '' }],
  ['one stage never set it', 1, DEFAULT, { ...STAGES, 'prod.tfvars': '' }],
  ['it gets a default', 1, '', STAGES, STAGES, DEFAULT],
  ['a value from elsewhere would give way to the default', 1, DEFAULT, {}],
  ['its value is not known', 1, '', {}],
  ['only an example sets it', 1, '', { 'example.tfvars': 'SELECT' }],
])(
  'a variable is renamed, and %s: the gate gives %i',
  async (_, status, declared, files, laterFiles, later) => {
    const after = withVariable('right', later ?? declared, laterFiles ?? files);
    expect(await gateStatus(withVariable('p', declared, files), after)).toBe(status);
  },
);

test.each([
  ['prod.json', '{ "p": "MODIFY" }', 1],
  ['ci.yml', 'env:\n  TF_VAR_p: MODIFY', 1],
  ['prod.json', '{ "place": "west" }', 0],
])('a renamed variable beside %s that says %j gives %i', async (path, text, status) => {
  const folder = (name: string) => ({
    ...withVariable(name, '', { 'terraform.tfvars': 'SELECT' }),
    [path]: text,
  });
  expect(await gateStatus(folder('p'), folder('right'))).toBe(status);
});

test('a variable is not renamed for a root that gets its value elsewhere', async () => {
  const roots = (name: string) => {
    const { 'main.tf': code, file } = withVariable(name, DEFAULT, { file: 'SELECT' });
    return { 'a/main.tf': code, 'a/terraform.tfvars': file, 'b/main.tf': code.replaceAll('ferry', 'other') };
  };
  expect(await gateStatus(roots('p'), roots('right'))).toBe(1);
});

test.each([
  ['grant', 'catalog = "c"\nprincipal = "ann"\nprivileges = var.v'],
  ['grant', 'catalog = "c"\nprincipal = var.v\nprivileges = ["SELECT"]'],
  ['grants', 'catalog = "c"\ngrant {\nprincipal = var.v\nprivileges = ["SELECT"]\n}'],
  [
    'permissions',
    'cluster_id = "1"\naccess_control {\ngroup_name = var.v\npermission_level = "CAN_MANAGE"\n}',
  ],
  ['entitlements', 'group_id = databricks_group.g.id\nallow_cluster_create = var.v'],
  ['entity_tag_assignment', 'entity_type = "catalogs"\nentity_name = "c"\ntag_key = var.v'],
])('deleting databricks_%s counts where what it gave is not known: %#', async (type, body) => {
  const rest = 'variable "v" {}\nresource "databricks_group" "g" { display_name = "g" }\n';
  const code = `${rest}resource "databricks_${type}" "x" {\n${body}\n}`;
  const { status, out } = await between(code, rest, '--fail-on', 'breakage');
  expect([status, out]).toEqual([1, expect.stringContaining('What it takes away depends on')]);
});

test('an unknown privilege that moves to another principal counts', async () => {
  const givenTo = (holder: string) =>
    `variable "v" {}\nresource "databricks_grants" "g" {\ncatalog = "c"\n${['ann', 'bo']
      .map(
        (who) =>
          `grant {\nprincipal = "${who}"\nprivileges = ["BROWSE"${who === holder ? ', var.v' : ''}]\n}\n`,
      )
      .join('')}}`;
  expect(await gateStatus(givenTo('ann'), givenTo('ann'))).toBe(0);
  expect(await gateStatus(givenTo('ann'), givenTo('bo'))).toBe(1);
});

test('two variables that trade places are no rename', async () => {
  const files = (one: string, other: string, used: string) => ({
    'main.tf': `variable "${one}" {}\nvariable "${other}" {}\n${grant(`[var.${used}]`)}`,
    'prod.tfvars': `${one} = "SELECT"\n${other} = "MODIFY"`,
  });
  const statuses = [];
  for (const used of ['x', 'y']) statuses.push(await gateStatus(files('a', 'b', 'a'), files('x', 'y', used)));
  expect(statuses).toEqual([0, 1]);
});

const FAULTY = 'provider "databricks" {}\nlocals {\n m = { a = "MODIFY" }\n k = "b"\n other = 1\n}\n';

test.each<[string, string, string, string]>([
  ['a lookup', grant('[local.m[local.k]]'), 'k = "b"', 'k = "c"'],
  ['a missing attribute', grant('[local.m.b]'), 'a = "MODIFY"', 'a = "SELECT"'],
  ['what follows it', grant('[1 + "x", local.k]'), 'k = "b"', 'k = "c"'],
  ['a loop', grant('[for v in [{}] : "${v.right}${local.k}"]'), 'k = "b"', 'k = "c"'],
  ['its own code', grant('[lower(1, 2) + "x"]'), '"x"', '"y"'],
  ['a count', grant('["MODIFY"]', 'count = local.k'), 'k = "b"', 'k = "c"'],
  ['a for_each', grant('["MODIFY"]', 'for_each = [local.m]'), 'a = "MODIFY"', 'a = "SELECT"'],
  ['a type', `variable "v" {\n type = number\n default = "one"\n}\n${grant('[var.v]')}`, '"one"', '"two"'],
  ['a file', grant('jsondecode(file("p.json"))'), 'not json', 'nor this'],
  ['a template', grant('[templatefile("p.tpl", {})]'), 'unset', 'absent'],
  [
    'a template in a text',
    grant('[templatestring("$${file(\\"p.json\\")}$${x}", {})]'),
    'not json',
    'nor this',
  ],
  ['a file in a loop', grant('[for f in ["p"] : jsondecode(file("${f}.json"))]'), 'not json', 'nor this'],
])('an error in %s counts only if what it depends on changes', async (_, code, from, to) => {
  const files = { 'main.tf': FAULTY + code, 'p.json': 'not json', 'p.tpl': '${unset}' };
  const aside = await between(files, edited(files, 'other = 1', '\nother = 2'), '--fail-on', 'breakage');
  expect(aside).toMatchObject({ status: 0, errors: expect.stringContaining('There is an error') });
  expect(await gateStatus(files, edited(files, from, to))).toBe(1);
});

test.each<[string, Files]>([
  ['a name that may be declared elsewhere', { 'main.tf': grant('[var.p]') }],
  ['a file outside, beside an error', { 'main.tf': grant('[1 + "x", file("../p.txt")]') }],
])('the same code counts with %s', async (_, files) => {
  expect(await gateStatus(files, files)).toBe(1);
});

test('a file with a syntax error counts, and its grants are not shown as lost', async () => {
  const { status, out } = await between(grant(), grant('["SELECT"'));
  expect([status, out]).toEqual([1, expect.stringContaining('main.tf:6')]);
  expect(out).not.toMatch(/^lost/m);
});

test('each side has its own version of a file of variables', async () => {
  const [before, after] = [folder(named('["SELECT"]')), folder(named('["SELECT", "MODIFY"]'))];
  for (const path of [
    'envs/prod.tfvars',
    join(before, 'envs/prod.tfvars'),
    join(after, 'envs/prod.tfvars'),
  ]) {
    const { out } = await diff(before, after, '--estate', ESTATE, '--var-file', path);
    expect(out).toMatch(/^code \+ .*MODIFY/m);
    expect(out).not.toContain('not shown');
  }
});

test('code against an estate shows what was granted by hand, and what an apply removes', async () => {
  const whole = await diff(ESTATE, folder(GRANTS));
  expect(whole.status).toBe(1);
  expect(whole.out).toMatch(/^lost .*bo@x.io/m);
  expect(whole.out).toContain('by hand   bo@x.io: SELECT on schema ferry.ops. The next apply removes it.');
  expect((await diff(folder(GRANTS), ESTATE)).out).toMatch(/^gained .*bo@x.io/m);
  const part = await diff(ESTATE, folder(grant()));
  expect([part.status, part.out]).toEqual([
    0,
    expect.stringContaining('bo@x.io: SELECT on schema ferry.ops. The next apply leaves it.'),
  ]);
});

test('what other code manages was not granted by hand', async () => {
  const onCatalog = grant('["BROWSE"]', '', 'c').replace('schema     = "ferry.ops"', 'catalog = "ferry"');
  const { out: text } = await runCommand(runImport, [ESTATE, folder(grant() + onCatalog)]);
  const estate = join(folder({ 'estate.yaml': text }), 'estate.yaml');
  const sql = 'GRANT MODIFY ON SCHEMA ferry.ops TO deck';
  expect((await diff(estate, folder({ 'g.sql': sql }))).out).not.toContain('by hand');
  const { out } = await diff(estate, folder({ 'setup.py': `spark.sql("${sql}")` }));
  expect(out.match(/^by hand.*/gm)).toEqual([
    'by hand   bo@x.io: SELECT on schema ferry.ops. The next apply leaves it.',
  ]);
});

test('a grant in plain SQL names its line between two versions', async () => {
  const sql = 'GRANT SELECT ON SCHEMA ferry.ops TO deck;\n';
  const { out } = await between(
    { 'g.sql': sql },
    { 'g.sql': `${sql}GRANT MODIFY ON SCHEMA ferry.ops TO deck;` },
  );
  expect(out.match(/^code .*/gm)).toEqual(['code +    g.sql:2  deck: MODIFY on schema ferry.ops']);
});

test('a grant that leaves a notebook counts, as nothing revokes it', async () => {
  const notebook = (principal: string) => ({
    'setup.py': `spark.sql("GRANT SELECT ON SCHEMA ferry.ops TO ${principal}")`,
  });
  const { status, out } = await between(notebook('deck'), notebook('`bo@x.io`'));
  expect([status, out]).toEqual([1, expect.stringContaining('setup.py:1 is gone')]);
  expect(await between(notebook('deck'), notebook('deck'))).toMatchObject({ status: 0 });
});

test('downloads compare, whatever their top folders are called', async () => {
  const zip = (name: string, text: string): string => {
    writeFileSync(join(top, `${name}.zip`), zipSync({ [`${name}/infra/main.tf`]: strToU8(text) }));
    return join(top, `${name}.zip`);
  };
  const { out } = await diff(zip('repo-main', grant()), zip('repo-fix', grant('["MODIFY"]')));
  expect(out).toMatch(/^code \+ +infra\/main.tf:1 /m);
});

test('a link out of the folder is not followed, and try() does not take it for missing', async () => {
  const outside = join(folder({ 'p.yaml': '[MODIFY]' }), 'p.yaml');
  const after = folder(grant('try(yamldecode(file("p.yaml")), [])'));
  symlinkSync(outside, join(after, 'p.yaml'));
  const { status, out } = await diff(folder(grant()), after, '--estate', ESTATE);
  expect([status, out]).toEqual([1, expect.stringContaining('not known')]);
  expect(out).not.toMatch(/^(?:lost|gained)|MODIFY/m);
});

const BUNDLE: Files = {
  'databricks.yml': `bundle: { name: b }
variables:
  schema: { default: ops }
  env: { default: live }
run_as: { user_name: ann@x.io }
targets:
  dev: { default: true, workspace: { host: "https://one.example" }, variables: { env: dev } }
  prod: { resources: { volumes: { v: { name: v } } } }
resources:
  schemas:
    s: { name: ops, catalog_name: ferry }
  pipelines:
    p: { name: p, catalog: ferry, schema: "\${var.schema}", photon: false }
  alerts:
    a: { display_name: a, query_text: "select 1" }
  clusters:
    c: { cluster_name: c, num_workers: 1, spark_env_vars: { K: hunter2 } }
  jobs:
    w:
      name: w
      max_concurrent_runs: 1
      tasks: [{ task_key: a, python_wheel_task: { entry_point: main } }]
    n:
      name: n
      tasks: [{ task_key: a, notebook_task: { notebook_path: ./give.py, base_parameters: { to: deck } } }]
`,
  'give.py': `# Databricks notebook source
import helper
spark.sql(f"GRANT SELECT ON TABLE {helper.find()} TO {dbutils.widgets.get('to')}")`,
  'helper.py': 'def find(): return outside("a")',
  'apart.py': 'print("a")',
  'prompts.yaml': 'text: |\n  SELECT one of these\n',
};
const DBT: Files = {
  'dbt_project.yml': 'name: shop',
  'models/v.sql': "select * from {{ ref('t') }}",
  'target/manifest.json': `{ "sources": {}, "metadata": { "generated_at": "Monday" }, "nodes": { "v": {
    "resource_type": "model", "database": "ferry", "schema": "ops", "alias": "v", "config": { "materialized": "table" } } } }`,
};
const MODULE: Files = {
  'main.tf': `variable "on" { default = 0 }\n${grant('["SELECT"]', 'count = var.on')}`,
};
const SHARED: Files = {
  'main.tf': GRANTS,
  'databricks.yml': `bundle: { name: b }
resources: { schemas: { s: { name: ops, catalog_name: ferry, grants: [{ principal: deck, privileges: [SELECT] }] } } }`,
};
const edited = (files: Files, from: string, to: string): Files =>
  Object.fromEntries(Object.entries(files).map(([name, text]) => [name, text.replace(from, to)]));

test.each<[string, Files, string, string]>([
  ['pipelines.p changes schema', BUNDLE, 'default: ops', 'default: hr'],
  ['alerts.a changes run_as', BUNDLE, 'user_name: ann', 'user_name: bo'],
  ['alerts.a changes query_text', BUNDLE, 'select 1', 'select 2'],
  ['clusters.c changes spark_env_vars', BUNDLE, 'hunter2', 'hunter3'],
  ['changes tasks.python_wheel_task', BUNDLE, 'entry_point: main', 'entry_point: other'],
  ['changes workspace.host', BUNDLE, 'one.example', 'two.example'],
  ['The target prod differs', BUNDLE, 'name: v', 'name: v, grants: []'],
  ['The target prod differs', BUNDLE, 'default: live', 'default: other'],
  ['no longer declares ops', BUNDLE, 's: { name: ops', 's: { name: new'],
  ['give.py:3', BUNDLE, 'to: deck', 'to: others'],
  ['give.py:3', BUNDLE, 'outside("a")', 'outside("b")'],
  ['schemas.s changes grants', SHARED, '[{ principal: deck, privileges: [SELECT] }]', '[]'],
  ['models/v.sql is in no manifest', DBT, "'t'", "'u'"],
  ['only its defaults were tried', MODULE, 'SELECT', 'MODIFY'],
])('the gate fails with "%s"', async (why, files, from, to) => {
  const { status, out, errors } = await between(files, edited(files, from, to), '--fail-on', 'breakage');
  expect([status, out]).toEqual([1, expect.stringContaining(why)]);
  expect(out + errors).not.toContain('hunter');
});

test.each<[string, Files, string, string, ...string[]]>([
  ['a comment beside a wheel task', BUNDLE, 'variables:', '# Note\nvariables:'],
  ['a size', BUNDLE, 'num_workers: 1', 'num_workers: 2'],
  ['a setting of a job', BUNDLE, 'runs: 1', 'runs: 2'],
  ['a script that nothing imports', BUNDLE, 'print("a")', 'print("b")'],
  ['a target that was not chosen', BUNDLE, 'name: v', 'name: w', '--target', 'dev'],
  ['a new manifest of the same models', DBT, 'Monday', 'Tuesday'],
  ['a comment in a module', MODULE, 'resource', '# Note\nresource'],
  ['a module that is chosen as the root', MODULE, 'SELECT', 'MODIFY', '--root', '.'],
])('the gate passes %s', async (_, files, from, to, ...more) => {
  const { status, out, errors } = await between(files, edited(files, from, to), ...more);
  expect([status, out]).toEqual([0, 'No difference in access.\n']);
  expect(errors).not.toContain('prompts.yaml:');
});

test("what a pipeline's dataset reads is followed, wherever each version lies", async () => {
  const files = {
    'p.py':
      '# Databricks notebook source\nimport dlt\n@dlt.table\ndef t(): return spark.table("ferry.ops.trips")',
  };
  const { out } = await between(files, edited(files, 'ops.trips', 'ops.pay'));
  expect(out).toContain(
    '"Reads" differs on notebook /Unknown folder/p (now with table ferry.ops.pay and without table ferry.ops.trips),',
  );
  expect(await between(files, files)).toMatchObject({ status: 0 });
});

test('a notebook has one name in two downloads', async () => {
  const [one, other] = ['repo-main', 'repo-fix'].map((name) => {
    const text = '# Databricks notebook source\nspark.table("ferry.ops.trips")';
    writeFileSync(join(top, `${name}-n.zip`), zipSync({ [`${name}/src/n.py`]: strToU8(text) }));
    return join(top, `${name}-n.zip`);
  }) as [string, string];
  expect(await diff(one, other, '--estate', ESTATE)).toMatchObject({ status: 0 });
});

const SCRIPT = `USE CATALOG c; USE SCHEMA s;
GRANT SELECT ON TABLE t TO deck;
CREATE OR REPLACE FUNCTION f(r STRING) RETURN is_account_group_member('audit') OR r = 'EU';
CREATE OR REPLACE FUNCTION hide(v STRING) RETURN '***';
CREATE OR REPLACE FUNCTION twice(n INT) RETURN 2 * n;
CREATE VIEW mine AS SELECT * FROM t WHERE who = current_user();
ALTER TABLE t SET ROW FILTER f ON (region);
ALTER TABLE t ALTER COLUMN card SET MASK hide;
`;
const CLUSTER = 'resource "databricks_cluster" "c" { cluster_name = "c" }\n';
const scripts = (before: string, after: string, ...more: string[]) =>
  diff(folder({ 'g.sql': before }), folder({ 'g.sql': after }), ...more);

test.each([
  ['REVOKE MODIFY ON TABLE t FROM deck', 'takes from deck a grant of MODIFY on table c.s.t'],
  ['REVOKE SELECT ON TABLE hive_metastore.d.t FROM deck', 'takes from deck a grant of SELECT'],
  ["ALTER TABLE t UNSET TAGS ('pii')", 'takes from table c.s.t the tag "pii"'],
  ['REVOKE SELECT ON SHARE out FROM RECIPIENT r', 'takes from share out the recipient r'],
  ['ALTER SHARE out REMOVE TABLE t', 'takes from share out the table c.s.t'],
  ['DROP TABLE old', 'drops table c.s.old'],
])('%s may take away what no file lists', async (statement, told) => {
  const after = `${SCRIPT}${statement};`;
  expect(await scripts(SCRIPT, after)).toMatchObject({
    status: 1,
    out: expect.stringContaining(`g.sql:9: It ${told}`),
  });
  expect((await scripts(after, `\n${after}`)).status).toBe(0);
  expect((await scripts(after, SCRIPT)).status).toBe(0);
  expect((await scripts(SCRIPT, after, '--complete')).out).not.toContain('may be there');
});

test('a revoke is not in doubt where the earlier version, a later statement or the estate settles it', async () => {
  const { out } = await scripts(
    SCRIPT,
    SCRIPT.replace('GRANT SELECT ON TABLE t TO', 'REVOKE SELECT ON TABLE t FROM'),
  );
  expect(out).toContain('deck no longer has SELECT on table c.s.t.');
  expect(out).not.toContain('may be there');
  expect((await scripts(SCRIPT, `REVOKE SELECT ON TABLE c.s.t FROM deck;${SCRIPT}`)).status).toBe(0);
  const held = 'GRANT SELECT ON SCHEMA ferry.ops TO deck;';
  const idle = `${held} REVOKE MODIFY ON SCHEMA ferry.ops FROM deck;`;
  expect((await between({ 'g.sql': held }, { 'g.sql': idle })).status).toBe(0);
});

test('what a script only names is neither made nor deleted by it', async () => {
  const more = `${SCRIPT}GRANT SELECT ON TABLE other TO bridge;`;
  for (const [before, after, verb] of [
    [SCRIPT, more, 'now has'],
    [more, SCRIPT, 'no longer has'],
  ] as const) {
    const { out } = await scripts(before, after);
    expect(out).toContain(`bridge ${verb} SELECT on table c.s.other.`);
    expect(out).not.toMatch(/may (?:each )?(?:gain|lose)/);
  }
  for (const statement of ['DROP TABLE other', 'ALTER TABLE other RENAME TO next'])
    expect((await scripts(more, `${more}${statement};`)).out).toMatch(/may each lose .* table c.s.other/);
});

test.each([
  ["r = 'EU'", 'true', 'function c.s.f'],
  ["'EU'", "'eu'", 'function c.s.f'],
  ["'***'", 'v', 'function c.s.hide'],
  [' WHERE who = current_user()', '', 'view c.s.mine'],
  ["r = 'EU'", "R='EU' /* Europe */", undefined],
  ["'audit'", "'deck'", undefined],
  ['2 * n', 'n + n', 'function c.s.twice'],
])('a body that decides who sees what counts as it changes: %s to %s', async (was, is, what) => {
  const { out } = await scripts(SCRIPT, SCRIPT.replace(was, is));
  expect(/The body of (.*) changes/.exec(out)?.[1]).toBe(what);
});

test('code that keeps the old name of a renamed group counts', async () => {
  const code = (name: string, principal: string) =>
    `resource "databricks_group" "d" { display_name = "${name}" }\n${GRANTS.replace('"deck"', principal)}`;
  const renamed = (principal: string) => between(code('deck', principal), code('crew', principal));
  expect((await renamed('"deck"')).out).toContain('Its old name, deck, is still in databricks_grants.g,');
  expect((await renamed('databricks_group.d.display_name')).status).toBe(0);
});

test('a change that is unknown on both sides is named, also beside one that shows', async () => {
  const code = (owner: string, members: string) =>
    `resource "databricks_catalog" "c" {\n name = "c"\n owner = "${owner}"\n}\n${members}${grant()}${CLUSTER}`;
  const { out } = await diff(folder(code('deck', member('ann@x.io'))), folder(code('bridge', '')));
  expect(out).toContain('"Owner" differs on catalog c (was deck, now bridge).');
  expect(out).toContain('ann@x.io is no longer listed in group deck.');
  const beside = await diff(folder(NOTHING), folder(grant() + CLUSTER));
  expect(beside.out).toMatch(/may gain .* cluster c[^]*deck now has SELECT on schema ferry.ops/);
});

test('a group that code only names does not come or go with it', async () => {
  const job = (group: string) => ({
    'databricks.yml': `bundle: { name: b }
resources: { jobs: { j: { name: j, permissions: [{ group_name: ${group}, level: CAN_VIEW }] } } }`,
  });
  const terraform = (group: string) => `resource "databricks_job" "j" { name = "j" }
resource "databricks_permissions" "p" {
  job_id = databricks_job.j.id
  access_control {
    group_name       = "${group}"
    permission_level = "CAN_VIEW"
  }
}`;
  for (const code of [job, terraform]) {
    const { out } = await diff(folder(code('deck')), folder(code('bridge')));
    expect(out).toContain('deck no longer has CAN VIEW on job j.');
    expect(out).toContain('bridge now has CAN VIEW on job j.');
    expect(out).not.toMatch(/may (?:gain|lose)/);
    const complete = await diff(folder(code('deck')), folder(code('bridge')), '--complete');
    expect(complete.out).toContain('anyone in bridge gains read on job j');
    expect(complete.out).not.toContain('enter');
  }
});

test('a right that reaches unlisted objects is told once', async () => {
  const { out } = await diff(
    folder(grant('["MODIFY"]')),
    folder(grant('["MODIFY", "SELECT", "USE_SCHEMA"]')),
  );
  expect(out.match(/deck now has .*/g)).toEqual([
    'deck now has SELECT on schema ferry.ops, for whatever in it is not listed.',
    'deck now has USE SCHEMA on schema ferry.ops.',
  ]);
});

test('a renamed cluster or job keeps its id, and so its tasks and permissions', async () => {
  const code = (
    cluster: string,
    job: string,
  ) => `resource "databricks_cluster" "c" { cluster_name = "${cluster}" }
resource "databricks_job" "j" {
  name = "${job}"
  task {
    existing_cluster_id = databricks_cluster.c.id
    notebook_task { notebook_path = "/n" }
  }
}
resource "databricks_permissions" "p" {
  job_id = databricks_job.j.id
  access_control {
    group_name       = "deck"
    permission_level = "CAN_VIEW"
  }
}`;
  for (const after of [code('large', 'nightly'), code('small', 'weekly')])
    expect(await diff(folder(code('small', 'nightly')), folder(after))).toMatchObject({ status: 0 });
});

test('what a new user may gain through unknown lists takes one line', async () => {
  const code = grant() + CLUSTER;
  const { out } = await diff(
    folder(code),
    folder(`${code}resource "databricks_user" "u" { user_name = "cy@x.io" }`),
  );
  expect(out).toMatch(/^uncertain cy@x.io may gain [^\n]*\n$/);
});

test('a dropped row filter is told once, and is followed', async () => {
  const { out, status } = await scripts(
    SCRIPT,
    `${SCRIPT}ALTER TABLE t DROP ROW FILTER;`,
    '--fail-on',
    'breakage',
  );
  expect(out.match(/.*(?:filter|Arguments).*/g)).toEqual([expect.stringContaining('may no longer apply')]);
  expect(status).toBe(0);
});

test('a dbt view that stops testing its reader counts', async () => {
  const project = (sql: string) => ({
    'target/manifest.json': JSON.stringify({
      metadata: { dbt_schema_version: 'https://schemas.getdbt.com/dbt/manifest/v12.json' },
      nodes: {
        'model.p.v': {
          resource_type: 'model',
          name: 'v',
          alias: 'v',
          database: 'ferry',
          schema: 'ops',
          compiled_code: `select * from ferry.ops.trips ${sql}`,
          config: { materialized: 'view' },
        },
      },
    }),
  });
  const { out } = await between(project("where is_account_group_member('deck')"), project(''));
  expect(out).toContain('The body of view ferry.ops.v changes');
  expect((await between(project('limit 5'), project(''))).status).toBe(1);
  expect((await between(project('limit 5'), project('\n LIMIT 5 -- few'))).status).toBe(0);
});

test('what both versions skip is told once, and a type that one shows is no change', async () => {
  const before = 'GRANT SELECT ON TABLE c.s.t TO deck;\nGRANT NONSENSE;\n';
  const { out } = await scripts(before, `${before}GRANT MODIFY ON TABLE c.s.t TO deck;`);
  expect(out.match(/g\.sql:2/g)).toHaveLength(1);
  expect(out).not.toContain('"Type"');
});

test('the first thing in a workspace does not bring the workspace into being', async () => {
  const terraform =
    grant('["USE_SCHEMA"]') + grant('["USE_CATALOG"]', '', 'c').replace(/schema .*/, 'catalog = "ferry"');
  const { out } = await diff(folder(terraform), folder(terraform + CLUSTER));
  expect(out).toMatch(/^uncertain .* on cluster c .*\n$/);
  const legacy = await scripts(SCRIPT, `${SCRIPT}GRANT SELECT ON TABLE hive_metastore.d.t TO deck;`);
  expect(legacy.out).toContain('deck now has SELECT on Hive table hive_metastore.d.t.');
  expect(legacy.out).not.toContain('uncertain');
});

test.each([
  ['named', ''],
  ['made', 'resource "databricks_group" "b" { display_name = "bridge" }'],
])(
  'treated as complete, a grant to a group that is %s counts, though no workspace member is listed',
  async (_, more) => {
    const to = (principal: string) => `resource "databricks_grant" "${principal}" {
  catalog    = "ferry"
  principal  = "${principal}"
  privileges = ["USE_CATALOG", "CREATE_SCHEMA"]
}
`;
    const before = CLUSTER + to('deck');
    const { out } = await diff(folder(before), folder(before + to('bridge') + more), '--complete');
    expect(out).toMatch(/^gained +anyone in bridge gains create on catalog ferry/m);
    expect(out.includes('enter')).toBe(more !== '');
  },
);

test.each([
  ['dev/teams.yml', 'prod/teams.yml', false, 1],
  ['dev/teams.yml', 'prod/teams.yml', true, 1],
  ['give.py', 'again/give.py', false, 1],
  ['give.py', 'moved/give.py', true, 0],
])('beside unfollowed grants, %s again as %s, moved: %s, gives %i', async (from, to, isMoved, status) => {
  const before: Files = {
    'a.sql': 'GRANT BROWSE ON CATALOG ferry TO deck',
    'dev/teams.yml': 'teams: [deck]',
    'give.py': 'for team in load(): spark.sql(f"GRANT SELECT ON SCHEMA ferry.ops TO `{team}`")',
  };
  const rest = Object.fromEntries(Object.entries(before).filter(([name]) => !isMoved || name !== from));
  expect((await between(before, { ...rest, [to]: before[from] })).status).toBe(status);
});

test.each<[string, Files]>([
  [
    'has a provider',
    { 'modules/m/main.tf': `provider "databricks" { alias = "account" }\n${MODULE['main.tf']}` },
  ],
  [
    'only an example calls',
    { ...MODULE, 'examples/a/main.tf': 'provider "databricks" {}\nmodule "m" { source = "../.." }' },
  ],
])('a change counts in a module that %s', async (_, files) => {
  expect((await between(files, edited(files, 'SELECT', 'MODIFY'))).out).toContain(
    'only its defaults were tried',
  );
});

test('a folder with nothing to read says so', async () => {
  await expect(between({ 'README.md': 'Soon' }, GRANTS)).rejects.toThrow('It holds no scenario');
});

const SWITCH = 'provider "databricks" {}\nvariable "teams" { default = [] }\n';
const OFF = 'for_each = toset(var.teams)';

test.each<[string, Files, string]>([
  ['a resource', { 'main.tf': SWITCH + grant('["SELECT"]', OFF) }, 'databricks_grant.g'],
  [
    'a local that only such a resource uses',
    { 'main.tf': `${SWITCH}locals {\n a = local.b\n b = ["SELECT"]\n}\n${grant('local.a', OFF)}` },
    'databricks_grant.g',
  ],
  [
    'a default that only such a resource uses',
    { 'main.tf': `${SWITCH}variable "rights" { default = ["SELECT"] }\n${grant('var.rights', OFF)}` },
    'databricks_grant.g',
  ],
  [
    'what a caller passes to a resource',
    {
      'main.tf': `${SWITCH}module "m" {\n source = "./m"\n teams = var.teams\n rights = ["SELECT"]\n}`,
      'm/main.tf': `variable "teams" {}\nvariable "rights" {}\n${grant('var.rights', OFF)}`,
    },
    'databricks_grant.g',
  ],
  [
    'a module',
    {
      'main.tf': `${SWITCH}module "m" {\n source = "./m"\n count = length(var.teams)\n}`,
      'm/main.tf': grant(),
    },
    'module.m.databricks_grant.g',
  ],
  [
    'a dynamic block',
    {
      'main.tf': `${SWITCH}resource "databricks_grants" "g" {
  schema = "ferry.ops"
  dynamic "grant" {
    ${OFF}
    content {
      principal  = grant.key
      privileges = ["SELECT"]
    }
  }
}`,
    },
    'Dynamic block 1 of databricks_grants.g',
  ],
])('a change counts in %s that the variables switch off', async (_, files, name) => {
  const [changed, told] = [edited(files, 'SELECT', 'MODIFY'), `${name} differs, but makes nothing`];
  expect(await between(files, changed)).toMatchObject({ status: 1, out: expect.stringContaining(told) });
  expect((await between(files, edited(files, 'provider', '# Why\n\nprovider'))).status).toBe(0);
  const chosen = join(folder({ 'prod.tfvars': 'teams = []' }), 'prod.tfvars');
  expect((await between(files, changed, '--var-file', chosen)).status).toBe(0);
  const { out } = await between(files, changed, '--set', 'teams=["deck"]');
  expect(out).toContain('ann@x.io loses read');
  expect(out).not.toContain(told);
});

test('so does one that comes or goes, but not one that is switched on, or off for good', async () => {
  const [off, none] = [SWITCH + grant('["SELECT"]', OFF) + CLUSTER, SWITCH + CLUSTER];
  for (const { out } of [await between(none, off), await between(off, none)])
    expect(out).toContain('databricks_grant.g differs, but makes nothing');
  expect((await between(off, off.replace('[]', '["deck"]'))).out).not.toContain('makes nothing');
  const never = `${SWITCH}locals { on = false }\n${grant('["SELECT"]', 'count = local.on ? 1 : 0')}`;
  expect((await between(never, never.replace('SELECT', 'MODIFY'))).status).toBe(0);
});

const gate = (files: Files | string, ...more: string[]) =>
  diff(...versionsOf(files).map(folder), '--estate', ESTATE, '--fail-on', 'breakage', ...more);

const [RIGHTS, ANY] = ['["«SELECT|MODIFY»"]', 'length(var.teams) > 0'];
const call = (name: string, more = '') => `module "${name}" {\n source = "./m"\n ${more}\n}\n`;
const SWITCHED = `variable "teams" { default = [] }\nvariable "rights" { default = ["SELECT"] }\n${grant('var.rights', OFF)}`;
const FROM_FILE = 'yamldecode(file("${path.module}/rights.yaml"))';
const [NOT_MADE, OTHERWISE] = ['differs, but makes nothing', 'may differ, but only with other variables'];

test.each<[string, Files | string, string]>([
  ['a data file', { 'main.tf': SWITCH + grant(FROM_FILE, OFF), 'rights.yaml': RIGHTS }, NOT_MADE],
  [
    'terraform.tfvars',
    { 'main.tf': `provider "databricks" {}\n${SWITCHED}`, 'terraform.tfvars': `rights = ${RIGHTS}` },
    NOT_MADE,
  ],
  ['another resource', `${SWITCH}data "a_b" "c" { d = ${RIGHTS} }\n${grant('data.a_b.c.e', OFF)}`, NOT_MADE],
  [
    'an output',
    {
      'main.tf': SWITCH + call('m') + grant('module.m.o', OFF),
      'm/main.tf': `output "o" { value = ${RIGHTS} }`,
    },
    NOT_MADE,
  ],
  [
    'one of two calls',
    {
      'main.tf': SWITCH + call('a', 'teams = ["deck"]') + call('b', `teams = var.teams\n rights = ${RIGHTS}`),
      'm/main.tf': SWITCHED,
    },
    NOT_MADE,
  ],
  [
    'a new module',
    { 'main.tf': `${SWITCH}«|${call('m', 'teams = var.teams')}»`, 'm/main.tf': `«|${SWITCHED}»` },
    NOT_MADE,
  ],
  ['a new root', { 'a/main.tf': GRANTS, 'b/main.tf': `«|${SWITCH}${grant('["SELECT"]', OFF)}»` }, NOT_MADE],
  ['a new switch', SWITCH + grant('["SELECT"]', 'count = «0|length(var.teams)»'), NOT_MADE],
  ['a module that is not given', SWITCH + GRANTS + call('m', `${OFF}\n rights = ${RIGHTS}`), NOT_MADE],
  [
    'a command',
    `${SWITCH}${GRANTS}resource "a_b" "c" {\n ${OFF}\n provisioner "local-exec" { command = "«a|b»" }\n}`,
    NOT_MADE,
  ],
  ['a branch', SWITCH + grant(`${ANY} ? ${RIGHTS} : ["SELECT"]`), OTHERWISE],
  [
    'a branch beside a change that shows',
    SWITCH +
      grant(`${ANY} ? ${RIGHTS} : ["SELECT"]`) +
      grant('["«SELECT|EXECUTE»"]', '', 'h').replace('deck', 'x'),
    OTHERWISE,
  ],
  [
    'the entry of another environment',
    `${SWITCH}variable "env" { default = "dev" }\nlocals { of = { dev = ["SELECT"], prod = ${RIGHTS} } }\n${grant('local.of[var.env]')}`,
    OTHERWISE,
  ],
  [
    'such an entry beside a change that shows',
    `${SWITCH}variable "env" { default = "dev" }\nlocals { of = { dev = ["SELECT"], prod = ${RIGHTS} } }\n${grant('local.of[var.env]')}` +
      grant('["«SELECT|EXECUTE»"]', '', 'h').replace('deck', 'x'),
    OTHERWISE,
  ],
  [
    'a module without defaults that an example calls',
    {
      'main.tf': `variable "teams" {}\n${grant(`${ANY} ? ${RIGHTS} : ["SELECT"]`)}`,
      'examples/a/main.tf': 'module "m" {\n source = "../.."\n teams = []\n}',
    },
    'Nothing here calls it',
  ],
  [
    'the data of a spare module',
    { 'live/main.tf': GRANTS, 'modules/m/main.tf': grant(FROM_FILE), 'modules/m/rights.yaml': RIGHTS },
    'rights.yaml differs',
  ],
])('a change that the variables hide counts in %s', async (_, files, told) => {
  expect(await gate(files)).toMatchObject({ status: 1, out: expect.stringContaining(told) });
});

test.each<[string, Files | string, ...string[]]>([
  ['what an answer switches off', SWITCH + grant(RIGHTS, OFF), '--set', 'teams=[]'],
  [
    'what its caller switches off',
    { 'main.tf': SWITCH + call('m', `rights = ${RIGHTS}`), 'm/main.tf': SWITCHED },
  ],
  ['a harmless argument', SWITCH + schema('s', `${OFF}\n comment = "«a|b»"`)],
  [
    'a harmless argument of what is referred to',
    SWITCH +
      schema('s', `count = ${ANY} ? 0 : 1\n comment = "«a|b»"`) +
      grant().replace('"ferry.ops"', 'databricks_schema.s[0].id'),
  ],
  ['unchanged code with an error', `«|# Why\n»${SWITCH}${grant('local.none', OFF)}`],
  [
    'a comment in unread files',
    { 'main.tf': GRANTS, 'modules/m/main.tf': `«|# Why\n»${grant()}`, 'prod.tfvars': 'a = 1«| # Why»' },
  ],
])('the gate passes %s', async (_, files, ...more) => {
  expect((await gate(files, ...more)).status).toBe(0);
});

test.each<Files>([
  { 'a.sql': 'GRANT «BROWSE|CREATE SCHEMA» ON CATALOG ferry TO deck' },
  { 'main.tf': grant('["SELECT", "«EXECUTE|MODIFY»"]') },
])('among several metastores, %j is not cleared in one that is only guessed', async (files) => {
  const west = readFileSync(ESTATE, 'utf8');
  const both = west.replace(
    'metastores:',
    'metastores:\n  - { name: east, objects: [{ type: catalog, name: ferry }] }',
  );
  const estate = join(folder({ 'estate.yaml': both }), 'estate.yaml');
  const run = (...more: string[]) =>
    diff(...versionsOf(files).map(folder), '--estate', estate, '--fail-on', 'breakage', ...more);
  expect(await run()).toMatchObject({ status: 1, out: expect.stringContaining('only east was tried') });
  expect(await run('--metastore', 'wets')).toMatchObject({
    status: 1,
    out: expect.stringMatching(/no metastore wets.*Did you mean "west"/),
  });
  for (const choice of [
    ['--metastore', 'west'],
    ['--workspace', 'prod'],
  ])
    expect(await run(...choice)).toMatchObject({ status: 0, out: expect.stringContaining('ann@x.io gains') });
});

test('a notebook outside its bundle is not named after the place of the checkout', async () => {
  const files = {
    'b/databricks.yml': `bundle: { name: b }
resources: { jobs: { j: { name: j, tasks: [{ task_key: t, notebook_task: { notebook_path: ../n.py } }] } } }`,
    'n.py': '# Databricks notebook source\nprint(1)',
  };
  expect((await between(files, files)).status).toBe(0);
});

test.each([
  ['', 'only dev was tried', '--workspace', 'prod'],
  ['alias = "ws"', 'whether workspace ws is dev or prod', '--workspace', 'prod'],
  ['host = "https://adb-7.1.azuredatabricks.net"', 'workspace 7 is dev or prod', '--workspace-id', '7=prod'],
])(
  'among several workspaces, a provider {%s} is not cleared by a guess',
  async (setting, told, ...choice) => {
    const both = readFileSync(ESTATE, 'utf8').replace('workspaces:', 'workspaces:\n  - { name: dev }');
    const estate = join(folder({ 'estate.yaml': both }), 'estate.yaml');
    const code = `provider "databricks" { ${setting} }
resource "databricks_permissions" "p" {
  provider      = databricks${setting.startsWith('alias') ? '.ws' : ''}
  notebook_path = "/n"
  access_control {
    group_name       = "deck"
    permission_level = "CAN_«RUN|READ»"
  }
}`;
    const run = (...more: string[]) =>
      diff(...versionsOf(code).map(folder), '--estate', estate, '--fail-on', 'breakage', ...more);
    expect(await run()).toMatchObject({ status: 1, out: expect.stringContaining(told) });
    expect(await run(...choice)).toMatchObject({ status: 0, out: expect.stringContaining('(in prod)') });
    expect(await run(...choice.map((word) => word.replace('prod', 'prdo')))).toMatchObject({
      status: 1,
      out: expect.stringContaining('no workspace prdo'),
    });
  },
);

const site = (name: string, id: number) => [
  `{ name: ${name}, objects: [{ type: catalog, name: c }, { type: schema, name: c.s }, { type: table, name: c.s.t }] }`,
  `{ name: ${name}, id: "${id}", metastore: ${name}, members: [ann] }`,
];
const sites = (...all: string[][]) =>
  join(
    folder({
      'estate.yaml': `grantlab: 1
principals: [{ type: user, name: ann }]
metastores: [${all.map(([metastore]) => metastore)}]
workspaces: [${all.map(([, workspace]) => workspace)}]`,
    }),
    'estate.yaml',
  );
const [DEV, PROD] = [site('dev', 11), site('prod', 22)];
const AZURE = 'https://adb-22.7.azuredatabricks.net';

test.each<[string, string[][], string, string | undefined, ...string[]]>([
  [AZURE, [DEV, PROD], 'prod', undefined],
  ['https://22.2.gcp.databricks.com/', [DEV, PROD], 'prod', undefined],
  ['https://dbc-1.cloud.databricks.com/?o=22', [DEV, PROD], 'prod', undefined],
  [AZURE, [DEV, PROD], 'dev', undefined, '--workspace', 'dev'],
  ['https://dbc-1.cloud.databricks.com', [DEV, PROD], 'dev', 'Nothing says which'],
  [AZURE, [DEV], 'dev', 'workspace 22, which the estate lacks'],
])(
  'a bundle for %s goes where its host says, with its scripts: %#',
  async (host, all, place, doubt, ...more) => {
    const version = (level: string, privilege: string) =>
      folder({
        'databricks.yml': `bundle: { name: b }
workspace: { host: "${host}" }
resources: { jobs: { j: { name: j, permissions: [{ user_name: ann, level: ${level} }] } } }`,
        'sql/give.sql': `GRANT USE CATALOG, USE SCHEMA, ${privilege} ON CATALOG c TO ann;`,
      });
    const { out, errors } = await diff(
      version('CAN_VIEW', 'BROWSE'),
      version('CAN_MANAGE', 'BROWSE, SELECT'),
      ...['--estate', sites(...all), '--run-by', 'ci@x.io', '--csv', ...more],
    );
    const gains = out.match(/^gained,ann,(?:select|edit),.*/gm);
    expect(gains.map((row) => row.split(',').at(-1))).toEqual([place, place]);
    expect(/Nothing says which|workspace 22, which the estate lacks/.exec(errors)?.[0]).toBe(doubt);
  },
);

test.each<[string, string, number, ...string[]]>([
  ['another host', AZURE, 1],
  ['another host, and one is chosen', AZURE, 0, '--target', 'dev'],
  ['the same host', 'https://adb-11.1.azuredatabricks.net', 0],
])("a bundle's other target has %s", async (_, host, status, ...more) => {
  const version = (sql: string) =>
    folder({
      'databricks.yml': `bundle: { name: b }
targets:
  dev: { default: true, workspace: { host: "https://adb-11.1.azuredatabricks.net" } }
  prod: { workspace: { host: "${host}" } }`,
      'sql/give.sql': `GRANT ${sql} ON CATALOG c TO ann;`,
    });
  const options = ['--estate', sites(DEV, PROD), '--fail-on', 'breakage', ...more];
  const result = await diff(version('BROWSE, SELECT'), version('BROWSE'), ...options);
  expect([result.status, result.out.includes('Choose the target')]).toEqual([status, status === 1]);
});

test('a script beside a nested bundle with another host may be for either', async () => {
  const version = (sql: string) =>
    folder({
      'databricks.yml': 'bundle: { name: a }\nworkspace: { host: "https://adb-11.1.azuredatabricks.net" }',
      'inner/databricks.yml': `bundle: { name: b }\nworkspace: { host: "${AZURE}" }`,
      'sql/give.sql': `GRANT ${sql} ON CATALOG c TO ann;`,
    });
  const { out } = await diff(version('BROWSE, SELECT'), version('BROWSE'), '--estate', sites(DEV, PROD));
  expect(out).toContain('Nothing says which');
});
