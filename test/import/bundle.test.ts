import { expect, test } from 'vitest';
import { recogniseAll } from '../../src/import/recognise';
import { importNow, type Imported } from '../../src/import/run-import';
import { fullName } from '../../src/model/names';
import type { Scenario } from '../../src/model/scenario';
import { validate } from '../../src/model/validation';
import { importTexts, itemsOf, notesOf } from './support';

const ANN = { 'run-by': 'ann.lee@example.com' };

async function importFolder(
  files: Record<string, string>,
  answers: Record<string, string> = ANN,
  base?: Scenario,
): Promise<Imported> {
  const inputs = Object.entries(files).map(([name, content]) => ({ name, content, isFound: true }));
  const imported = importNow(await recogniseAll(inputs), { base, answers: new Map(Object.entries(answers)) });
  expect(validate(imported.scenario)).toEqual([]);
  return imported;
}

/** Every entry of every grant list and ACL. */
const entriesIn = (scenario: Scenario): string[] =>
  scenario
    .all()
    .flatMap((object) =>
      [...(object.grants ?? []), ...(object.acl ?? [])].map(
        ({ to, rights }) => `${fullName(scenario, object)}: ${scenario.get(to).name} ${rights}`,
      ),
    )
    .sort();

const SHOP = {
  'databricks.yml': `bundle: { name: shop }
include: [resources/*.yml]
variables:
  catalog: { default: sandbox }
  readers: { default: "\${var.catalog}_readers" }
  unused: { default: x }
permissions:
  - { level: CAN_RUN, group_name: ops }
targets:
  dev: { default: true, mode: development }
  prod:
    workspace: { root_path: /Shared/shop }
    run_as: { user_name: etl@example.com }
    variables: { catalog: live }
    resources:
      schemas:
        gold:
          grants: [{ principal: audit, privileges: [SELECT, ALL_PRIVILEGES, MANAGE] }]
      jobs:
        load:
          permissions: [{ level: CAN_VIEW, group_name: ops }]
`,
  'resources/data.yml': `resources:
  schemas:
    gold:
      catalog_name: \${var.catalog}
      name: gold
      grants:
        - principal: \${var.readers}
          privileges: [USE_SCHEMA]
  volumes:
    drop:
      { catalog_name: "\${var.catalog}", schema_name: gold, name: drop, grants: [{ principal: ops, privileges: [READ_VOLUME] }] }
  jobs:
    load:
      name: load
      tasks:
        - task_key: a
          notebook_task: { notebook_path: ../src/load.py, base_parameters: { into: "\${resources.schemas.gold.id}" } }
`,
  'resources/deeper/ignored.yml': 'resources: { catalogs: { x: { name: x } } }',
  'src/load.py': `# Databricks notebook source
dbutils.widgets.text("into", "wrong.default")
spark.table("raw.shop.orders").write.saveAsTable(dbutils.widgets.get("into") + ".orders")`,
};

test('the default target has development names, and its folder gets the bundle permissions', async () => {
  const imported = await importFolder(SHOP);
  expect(entriesIn(imported.scenario)).toEqual([
    '/Users/ann.lee@example.com/.bundle/shop/dev: ops CAN RUN',
    '[dev ann_lee] load: ann.lee@example.com IS OWNER',
    '[dev ann_lee] load: ops CAN MANAGE RUN',
    'sandbox.dev_ann_lee_gold.drop: ops READ VOLUME',
    'sandbox.dev_ann_lee_gold: sandbox_readers USE SCHEMA',
  ]);
  expect(imported.asked.map(({ key }) => key).filter((key) => /^set:|target/.test(key))).toEqual([
    'target',
    'set:catalog',
  ]);
  const [schema] = imported.scenario.ofType('schema');
  expect(schema?.origins?.[0]?.at).toBe('resources/data.yml:7');
  expect(schema?.managedBy).toContainEqual({
    tool: 'bundle',
    address: 'resources.schemas.gold',
    source: 'shop',
    list: 'grants',
  });
});

test('a target adds to lists, and a resource that names a principal keeps its lower level', async () => {
  const { scenario } = await importFolder(SHOP, { ...ANN, target: 'prod' });
  expect(entriesIn(scenario)).toEqual([
    'live.gold.drop: ops READ VOLUME',
    'live.gold: audit ALL PRIVILEGES',
    'live.gold: live_readers USE SCHEMA',
    'load: ann.lee@example.com IS OWNER',
    'load: ops CAN VIEW',
  ]);
  const items = itemsOf(scenario);
  expect(items.load).toMatchObject({ runAs: 'etl@example.com' });
  expect(JSON.stringify(items['/Shared/shop/files/src/load'])).toMatch(/raw.shop.orders.*live.gold.orders/);
});

const ESTATE = `grantlab: 1
principals: [{ type: group, name: by_hand }, { type: user, name: ci@example.com }]
metastores:
  - name: m
    objects:
      - { type: catalog, name: live, grants: { by_hand: [BROWSE] } }
      - { type: schema, name: live.gold, grants: { by_hand: [SELECT] } }
workspaces:
  - name: w
    metastore: m
    members: [by_hand, ci@example.com]
    objects: [{ type: job, name: load, id: "7", acl: { by_hand: CAN MANAGE, ci@example.com: IS OWNER } }]
`;
const estate = async (): Promise<Scenario> => (await importTexts({ e: ESTATE })).scenario;

test('a redeploy wipes what was added by hand to the lists that it declares', async () => {
  const { scenario } = await importFolder(SHOP, { target: 'prod' }, await estate());
  expect(entriesIn(scenario).filter((line) => /by_hand|load/.test(line))).toEqual([
    'live: by_hand BROWSE',
    'load: ci@example.com IS OWNER',
    'load: ops CAN VIEW',
  ]);
  expect(scenario.ofType('job')).toHaveLength(1);
});

const schemaWith = (grants: string, more = ''): Record<string, string> => ({
  'databricks.yml': `bundle: { name: b }\n${more}\nresources: { schemas: { s: { catalog_name: live, name: gold, ${grants} } } }`,
});

test.each([
  ['grants: []', []],
  ['comment: none', ['live.gold: by_hand SELECT']],
])('with %s a schema keeps %j', async (grants, kept) => {
  const { scenario } = await importFolder(schemaWith(grants), ANN, await estate());
  expect(entriesIn(scenario).filter((line) => line.startsWith('live.gold'))).toEqual(kept);
});

test.each([
  ['grants: [{ principal: "${var.who}", privileges: [SELECT] }]', 'variables: { who: {} }', '${var.who}'],
  ['grants: "${var.all}"', 'variables: { all: { type: complex } }', '${var.all}'],
  ['grants: []', 'include: [missing.yml]', 'missing.yml is not among'],
  ['grants: []', 'python: { mutators: [m] }', 'Python defines'],
])('%s with %s leaves the grants unknown', async (grants, more, note) => {
  const imported = await importFolder(schemaWith(grants, more));
  expect(itemsOf(imported.scenario)['live.gold']?.unknown).toContain('grants');
  expect(entriesIn(imported.scenario)).toEqual([]);
  expect(notesOf(imported, 'skipped')).toContain(note);
});

test('complex variables, lookups and the overrides file resolve, and secrets are never read', async () => {
  const imported = await importFolder({
    '.databricks/bundle/default/variable-overrides.json': '{ "team": "quants" }',
    'databricks.yml': `bundle: { name: b }
variables:
  team: { default: nobody }
  api_token: { default: hunter2 }
  acl: { type: complex, default: [{ level: CAN_VIEW, group_name: "\${var.team}" }] }
  shared: { lookup: { cluster: Shared } }
resources:
  jobs:
    j:
      name: j
      permissions: \${var.acl}
      tasks:
        - { task_key: a, notebook_task: { notebook_path: /n, base_parameters: { t: "\${var.api_token}" } } }
        - { task_key: a, existing_cluster_id: "\${var.shared}" }`,
  });
  const { scenario } = imported;
  expect(entriesIn(scenario)).toContain('j: quants CAN VIEW');
  expect(scenario.ofType('task').map(({ via }) => via)).toEqual(
    scenario.ofType('cluster').map(({ id }) => id),
  );
  expect(scenario.ofType('cluster')[0]?.name).toBe('Shared');
  expect(JSON.stringify([imported.asked, imported.notes, scenario.all()])).not.toContain('hunter2');
});

test('a syntax error names its line, and the other files are read', async () => {
  const imported = await importFolder({ ...SHOP, 'resources/bad.yml': 'resources:\n  jobs: [\nx: 1' });
  expect(notesOf(imported, 'skipped')).toMatch(/^resources\/bad.yml:3 This is not valid YAML/);
  expect(entriesIn(imported.scenario)).toHaveLength(5);
});

const doubling = Array.from(
  { length: 40 },
  (_, at) => `v${at}: { default: "\${var.v${at + 1}}\${var.v${at + 1}}" }`,
);
test.each([
  ['variables: { v0: { default: "${var.v0}" } }', ANN, 'refers to itself'],
  [`variables: { ${doubling}, v40: { default: ${'x'.repeat(1000)} } }`, ANN, 'which is the limit'],
])('%.40s is refused', async (more, answers, note) => {
  expect(
    notesOf(await importFolder(schemaWith('grants: [{ principal: "${var.v0}" }]', more), answers), 'skipped'),
  ).toContain(note);
});

test('a target that no bundle has stops the import', async () => {
  await expect(importFolder(SHOP, { target: 'c' })).rejects.toThrow('no target c. It has dev, prod');
});

test('the output of validate is not prefixed again', async () => {
  const { scenario } = await importTexts({
    v: {
      bundle: { name: 'b', mode: 'development' },
      presets: { name_prefix: '[dev ann] ' },
      resources: {
        schemas: { s: { catalog_name: 'c', name: 'dev_ann_s' } },
        volumes: {
          v: {
            catalog_name: 'c',
            schema_name: '${resources.schemas.s.name}',
            name: 'v',
            grants: [{ principal: 'g', privileges: ['READ_VOLUME'] }],
          },
        },
      },
    },
  });
  expect(entriesIn(scenario)).toEqual(['c.dev_ann_s.v: g READ VOLUME']);
});

test('a plan gives the estate before it, and what deploying changes', async () => {
  const list = (...entries: object[]): object => ({ __embed__: entries });
  const owner = { level: 'IS_OWNER', user_name: 'ci@example.com' };
  const { scenario, plan } = await importTexts({
    p: {
      plan_version: 2,
      lineage: 'x',
      plan: {
        'resources.jobs.j': { action: 'skip', remote_state: { job_id: 7, name: 'j' } },
        'resources.jobs.j.permissions': {
          action: 'update',
          new_state: { value: list(owner) },
          remote_state: list(owner, { level: 'CAN_VIEW', group_name: 'by_hand' }),
        },
        'resources.schemas.s': { action: 'create', new_state: { value: { catalog_name: 'c', name: 's' } } },
        'resources.schemas.s.grants': {
          action: 'create',
          new_state: { value: list({ principal: 'g', privileges: ['SELECT'] }) },
        },
      },
    },
  });
  expect(entriesIn(scenario)).toEqual(['j: by_hand CAN VIEW', 'j: ci@example.com IS OWNER']);
  expect(plan && entriesIn(plan.after)).toEqual(['c.s: g SELECT', 'j: ci@example.com IS OWNER']);
});

test.each([
  ['./', 'resources/*/*.yml', false],
  ['repo/', 'resources/*/*.yml', false],
  ['repo/', '../shared/*.yml', true],
])('in the folder %s, it is a gap that nothing matches %s: %s', async (holder, pattern, isGap) => {
  const content = `bundle: { name: b }\ninclude: ["${pattern}"]`;
  const file = { name: `${holder}databricks.yml`, inner: 'databricks.yml', content, isFound: true };
  expect(notesOf(importNow(await recogniseAll([file])), 'skipped').includes('is not among')).toBe(isGap);
});

test("a pipeline's short names are in its own catalog and schema", async () => {
  const project = (catalog: string) => ({
    'p.sql': 'CREATE MATERIALIZED VIEW totals AS SELECT * FROM raw.orders',
    'databricks.yml': `bundle: { name: b }
variables: { where: {} }
resources: { pipelines: { p: { name: p, catalog: "${catalog}", schema: gold, libraries: [{ file: { path: p.sql } }] } } }`,
  });
  const items = itemsOf((await importFolder(project('live'))).scenario);
  expect(items['live.gold.totals']).toMatchObject({ reads: ['table:live.raw.orders'] });
  const { scenario } = await importFolder(project('${var.where}'));
  expect(scenario.ofType('materializedView')).toEqual([]);
});

test('of two merged maps the later wins, and a key of its own over both', async () => {
  const { scenario } = await importFolder({
    'databricks.yml': `bundle: { name: b }
shared: &shared { name: x, grants: [{ principal: everyone, privileges: [BROWSE] }] }
strict: &strict { name: y, grants: [{ principal: audit, privileges: [BROWSE] }] }
resources: { catalogs: { c: { name: own, <<: [*shared, *strict] } } }`,
  });
  expect(entriesIn(scenario)).toEqual(['own: audit BROWSE']);
});
