import { expect, test } from 'vitest';
import { codeChanges } from '../../src/analysis/code-changes';
import { Engine } from '../../src/engine/engine';
import { writeScenario } from '../../src/formats/scenario/write';
import { foundAt, type InputFile } from '../../src/import/files/input-file';
import { recogniseAll } from '../../src/import/recognise';
import { importNow, type ImportOptions } from '../../src/import/run-import';
import { resolveQuestion } from '../../src/model/question';
import { Scenario } from '../../src/model/scenario';
import { validate } from '../../src/model/validation';
import { scenarioFrom } from '../support/scenarios';
import { terraformEstate } from '../support/terraform-estate';
import { importTexts, itemsOf, notesOf } from './support';

type Files = Record<string, string>;

async function read(
  files: Files | string,
  answers: Files = {},
  options: ImportOptions = {},
  ...more: InputFile[]
) {
  const inputs = Object.entries(typeof files === 'string' ? { 'main.tf': files } : files).map(
    ([path, content]) => ({
      name: `/home/ann/repo/${path}`,
      content,
      ...foundAt(path),
    }),
  );
  const imported = importNow(await recogniseAll([...inputs, ...more]), {
    ...options,
    answers: new Map(Object.entries(answers)),
  });
  expect(validate(imported.scenario)).toEqual([]);
  const facts = codeChanges(Scenario.empty(), imported.scenario);
  return {
    ...imported,
    items: itemsOf(imported.scenario),
    facts: facts.map(({ text }) => text),
    places: facts.map(({ at }) => at),
    skipped: notesOf(imported, 'skipped'),
    variables: imported.asked.filter(({ key }) => key.startsWith('set:')),
  };
}

const grant = (principal: string, more = '', name = 'g') => `resource "databricks_grant" "${name}" {
  catalog    = "ferry"
  principal  = ${principal}
  privileges = ["BROWSE"]
  ${more}
}
`;
const browse = (...names: string[]) => names.map((name) => `${name}: BROWSE on catalog ferry`);
const WHO = `variable "who" { default = "default" }\n${grant('var.who')}`;

test('source gives what its state does', async () => {
  const facts = async (files: Files) =>
    Object.fromEntries(
      Object.entries((await read(files)).items).map(
        ([name, { origins, managedBy, id, objects, members, ...rest }]) => [
          name,
          { ...rest, members: new Set(members as string[]) },
        ],
      ),
    );
  const { state, written, driven } = terraformEstate(200);
  const expected = await facts(state);
  expect(expected['lake.s3']).toMatchObject({ grants: { team3: ['USE SCHEMA', 'SELECT'] } });
  expect(await facts(written)).toEqual(expected);
  expect(await facts(driven)).toEqual(expected);
});

test('a later value of a variable wins', async () => {
  const layers = ['terraform.tfvars', 'terraform.tfvars.json', 'a.auto.tfvars', 'b.auto.tfvars'];
  const files: Files = { 'main.tf': WHO, 'prod.tfvars': 'who = "named"' };
  expect((await read(files)).facts).toEqual(browse('default'));
  for (const name of layers) {
    files[name] = name.endsWith('.json') ? `{"who": "${name}"}` : `who = "${name}"`;
    expect((await read(files)).facts).toEqual(browse(name));
  }
  const given = { name: 'x.tfvars', content: 'who = "given"', isVariables: true };
  expect((await read(files, { 'var-file': 'prod.tfvars' })).facts).toEqual(browse('named'));
  expect((await read(files, {}, {}, given)).facts).toEqual(browse('given'));
  expect((await read(files, { 'set:who': 'set' }, {}, given)).facts).toEqual(browse('set'));
});

test('it asks only for the variables that access depends on, and offers the examples', async () => {
  const files = {
    'main.tf': `variable "teams" { type = set(string) }\nvariable "env" {}\nvariable "note" {}
resource "databricks_catalog" "c" {\n name = "ferry"\n comment = var.note\n}
${grant('"${each.key}-${var.env}"', 'for_each = var.teams')}`,
    'terraform.tfvars.example': 'teams = ["a"]\nenv = "dev"\nnote = "n"',
  };
  const { variables, items, facts } = await read(files, { 'set:env': 'prod' }, { complete: true });
  expect(variables.map(({ key, choices }) => [key, choices])).toEqual([
    ['set:teams', ['["a"]']],
    ['set:env', ['dev']],
  ]);
  expect([facts, items.ferry?.unknown]).toEqual([[], ['grants']]);
  expect((await read(files, { 'set:teams': '["b", "a"]', 'set:env': 'prod' })).facts).toEqual(
    browse('a-prod', 'b-prod'),
  );
});

test('what is known of a list stands beside what is not', async () => {
  const { items, skipped } = await read(`variable "more" {}
resource "databricks_grants" "g" {
  catalog = "ferry"
  grant {
    principal  = "deck"
    privileges = ["BROWSE"]
  }
  dynamic "grant" {
    for_each = var.more
    iterator = it
    content {
      principal  = "hr"
      privileges = ["SELECT"]
    }
  }
}`);
  expect(items.ferry).toMatchObject({
    grants: { deck: ['BROWSE'] },
    unknown: expect.arrayContaining(['grants']),
  });
  expect(items.hr).toBeUndefined();
  expect(skipped).toContain('main.tf:2 In databricks_grants.g, grant is not known. Nothing sets var.more.');
});

test('modules above the root give outputs, and read files by path.module', async () => {
  const { facts, places } = await read({
    'envs/prod/main.tf': `module "team" {\n source = "../../modules/team"\n count = 2\n number = count.index\n}
${grant('each.key', 'for_each = toset(module.team[*].group.display_name)')}`,
    'modules/team/main.tf': `variable "number" { type = string }
locals { names = [for f in fileset(path.module, "names/**/*.{yml,yaml}") : yamldecode(file("\${path.module}/\${f}")).name] }
resource "databricks_group" "g" { display_name = templatefile("\${path.module}/t.tftpl", { n = local.names[var.number] }) }
output "group" { value = databricks_group.g }`,
    'modules/team/t.tftpl': 'team-${n}',
    'modules/team/names/a.yml': 'name: deck',
    'modules/team/names/deep/b.yaml': 'name: hr',
  });
  expect(facts).toEqual(browse('team-deck', 'team-hr'));
  expect(places).toEqual(['envs/prod/main.tf:6', 'envs/prod/main.tf:6']);
});

test('ids join resources, and data sources give what they are asked for', async () => {
  const { items, skipped } = await read(`variable "account" { sensitive = true }
resource "azuread_group" "a" { display_name = "deck" }
data "databricks_group" "g" { display_name = azuread_group.a.display_name }
resource "databricks_service_principal" "p" { display_name = "loader" }
resource "databricks_job" "j" {
  name = "nightly"
  run_as { service_principal_name = databricks_service_principal.p.application_id }
}
resource "databricks_group_member" "m" {
  group_id  = data.databricks_group.g.id
  member_id = resource.databricks_service_principal.p.id
}
resource "databricks_permissions" "p" {
  job_id = databricks_job.j.id
  access_control {
    group_name       = data.databricks_group.g.display_name
    permission_level = "CAN_VIEW"
  }
}
resource "databricks_access_control_rule_set" "r" {
  name = "accounts/\${var.account}/servicePrincipals/\${databricks_service_principal.p.application_id}/ruleSets/default"
  grant_rules {
    principals = [data.databricks_group.g.acl_principal_id]
    role       = "roles/servicePrincipal.user"
  }
}
resource "databricks_catalog" "c" { name = "c_\${upper(databricks_job.j.id)}" }`);
  expect(items).toMatchObject({
    deck: { members: ['loader'] },
    loader: { usedBy: ['deck'] },
    nightly: { runAs: 'loader', acl: { deck: 'CAN VIEW' } },
  });
  expect(skipped).toBe(
    'main.tf:27 In databricks_catalog.c, name is not known. It is made of an id that Databricks gives.',
  );
  expect(JSON.stringify(items)).not.toContain('planned');
});

test('JSON syntax and override files', async () => {
  const content = { principal: '${grant.value}', privileges: ['BROWSE'] };
  const config = {
    variable: { who: { type: 'set(string)', default: ['b', 'a'] } },
    resource: {
      databricks_grants: {
        g: { '//': 'note', catalog: 'other', dynamic: { grant: { for_each: '${var.who}', content } } },
      },
    },
  };
  const files = {
    'main.tf.json': JSON.stringify(config),
    'a_override.tf': 'resource "databricks_grants" "g" { catalog = "ferry" }',
  };
  expect((await read(files)).facts).toEqual(browse('a', 'b'));
});

test('roots are offered, and all are read until one is chosen', async () => {
  const call = (who: string) => `module "m" {\n source = "../modules/m"\n who = "${who}"\n}`;
  const files = {
    'dev/main.tf': call('dev'),
    'prod/main.tf': call('prod'),
    'modules/m/main.tf': WHO,
    'network/main.tf': 'resource "aws_vpc" "v" {}',
  };
  const all = await read(files);
  expect([all.facts, all.asked[0]?.choices]).toEqual([browse('dev', 'prod'), ['all', 'dev', 'prod']]);
  for (const key of ['root', 'target'])
    expect((await read(files, { [key]: 'prod' })).facts).toEqual(browse('prod'));
  await expect(read(files, { root: 'qa' })).rejects.toThrow('no Terraform root "qa"');
});

test('Terragrunt gives a module its inputs', async () => {
  const { facts } = await read({
    'env.hcl': 'locals { env = "prod" }\ninputs = { who = "shared" }',
    'live/group/terragrunt.hcl':
      'include { path = find_in_parent_folders("env.hcl") }\nterraform { source = "../..//modules/group" }',
    'live/grant/terragrunt.hcl': `locals { all = read_terragrunt_config(find_in_parent_folders("env.hcl")) }
terraform { source = "../../modules//grant" }
dependency "group" { config_path = "../group" }
inputs = { who = "\${dependency.group.outputs.name}-\${local.all.locals.env}" }`,
    'modules/group/main.tf': 'variable "who" {}\noutput "name" { value = var.who }',
    'modules/grant/main.tf': WHO,
  });
  expect(facts).toEqual(browse('shared-prod'));
});

test("each provider's resources go to its workspace and metastore", async () => {
  const part = (name: string) => `variable "${name}" {}
provider "databricks" {\n alias = "${name}"\n workspace_id = var.${name}\n}
resource "databricks_metastore" "${name}" { name = "${name}_store" }
resource "databricks_metastore_assignment" "${name}" {\n workspace_id = var.${name}\n metastore_id = databricks_metastore.${name}.id\n}
module "${name}" {\n source = "./m"\n user = "${name}@x.io"\n providers = { databricks = databricks.${name} }\n}\n`;
  const { scenario, items } = await read({
    'main.tf': part('dev') + part('prod'),
    'm/main.tf': `variable "user" {}
resource "databricks_catalog" "c" { name = "ferry" }
data "databricks_group" "admins" { display_name = "admins" }
resource "databricks_user" "u" { user_name = var.user }
resource "databricks_group_member" "m" {\n group_id = data.databricks_group.admins.id\n member_id = databricks_user.u.id\n}`,
  });
  expect(items).toMatchObject({
    dev: { admins: ['dev@x.io'], metastore: 'dev_store' },
    prod: { admins: ['prod@x.io'], metastore: 'prod_store' },
  });
  expect(scenario.ofType('catalog').map(({ parent }) => scenario.get(parent).name)).toEqual([
    'dev_store',
    'prod_store',
  ]);
});

test('a syntax error names its line, and loses no other file', async () => {
  const { facts, skipped } = await read({
    'a.tf': '\n\nlocals { token = "hunter2 }',
    'b.tf': grant('"deck"'),
  });
  expect([facts, skipped]).toEqual([browse('deck'), 'a.tf:3 This string is not closed on its line.']);
});

test('a remote module is reported, without the token in its source', async () => {
  const { skipped } = await read(
    `module "m" { source = "git::https://u:hunter2@git.example.test/m.git?ref=hunter2" }\n${grant('module.m.name')}`,
  );
  expect(skipped).toContain(
    'main.tf:1 module.m is a remote module (git::https://git.example.test/m.git), which is not fetched.',
  );
});

test('no secret is stored, shown or offered', async () => {
  const imported = await read(
    {
      'main.tf': `variable "who" { sensitive = true }\nvariable "client_secret" {}\n${grant('upper(var.who)')}${grant('var.client_secret', '', 'h')}
resource "databricks_connection" "c" {\n name = "pg"\n options = { password = "hunter2" }\n}`,
      'example.tfvars': 'who = "hunter2"\nclient_secret = "hunter2"',
    },
    { 'set:who': 'hunter2' },
  );
  expect(JSON.stringify([imported.notes, imported.asked, writeScenario(imported.scenario)])).not.toMatch(
    /hunter/i,
  );
  expect(imported.skipped).toContain('var.who is sensitive');
});

test.each(['../outside.txt', '/home/ann/repo/../outside.txt', '~/x', '${path.module}/m/../../outside.txt'])(
  'file(%s) is outside',
  async (path) => {
    const outside = { name: '/home/ann/outside.txt', content: 'deck' };
    const { facts, skipped } = await read(grant(`try(file("${path}"), "nobody")`), {}, {}, outside);
    expect([facts, skipped]).toEqual([[], expect.stringContaining('outside the given folder')]);
  },
);

test.each([
  ['module "m" { source = "./" }', 'Modules call each other more than 32 deep'],
  [grant('"a"', 'count = 1e9'), 'expands to more than 500,000'],
  [
    `locals {\n l0 = "aaaaaaaa"\n${Array.from({ length: 40 }, (_, at) => ` l${at + 1} = "\${local.l${at}}\${local.l${at}}"\n`).join('')}}`.replace(
      /$/,
      '\n',
    ),
    'elements and characters',
  ],
  [
    `locals {\n l40 = local.m0\n${Array.from({ length: 5000 }, (_, at) => ` m${at} = lower(local.m${at + 1})\n`).join('')}}`,
    'depend on each other more than',
  ],
])('past a limit it is refused (%#)', async (text, limit) => {
  await expect(read(`${text}\n${grant('local.l40', '', 'last')}`)).rejects.toThrow(limit);
});

test('a cycle is reported', async () => {
  expect((await read(`locals {\n a = local.b\n b = local.a\n}\n${grant('local.a')}`)).skipped).toContain(
    'depends on itself',
  );
});

test('the steps name the file and line, also after saving', async () => {
  const base = scenarioFrom(`
principals: [{ type: user, name: ann@x.io }]
metastores: [{ name: west, objects: [{ type: catalog, name: ferry, grants: { ann@x.io: [BROWSE, SELECT] } }] }]
workspaces: [{ name: prod, metastore: west, members: [ann@x.io] }]`);
  const { scenario, items } = await read({ 'uc/grants.tf': `\n${grant('"ann@x.io"')}` }, {}, { base });
  expect(items.ferry?.grants).toEqual({ 'ann@x.io': ['BROWSE'] });
  const text = writeScenario(scenario);
  const saved = scenarioFrom(text);
  const { steps } = new Engine(saved).explain(
    resolveQuestion(saved, { who: 'ann@x.io', action: 'discover', object: 'catalog:ferry' }),
  );
  expect(steps.flatMap(({ routes }) => routes.flatMap(({ origin }) => origin ?? []))).toEqual([
    'uc/grants.tf:2',
  ]);
  expect(text).not.toContain('/home/ann');
});

test.each([
  ['', { unknown: expect.arrayContaining(['creator']) }],
  ['owner_user_name = "ann@x.io"', { creator: 'ann@x.io' }],
])('a query that runs as its owner, with { %s }, has an owner who may edit it', async (owner, expected) => {
  const { scenario } = await importTexts({
    'main.tf': `resource "databricks_query" "q" {\n display_name = "q"\n parent_path = "/Team"\n run_as_mode = "OWNER"\n ${owner}\n}`,
  });
  expect(itemsOf(scenario)['/Team/q']).toMatchObject(expected);
});
