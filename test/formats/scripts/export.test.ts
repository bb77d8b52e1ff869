import { mkdtempSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse } from '@cdktn/hcl2json';
import { describe, expect, test } from 'vitest';
import { run as diff } from '../../../src/cli/diff';
import { run } from '../../../src/cli/export';
import { scenarioOrThrow } from '../../../src/formats/scenario/problems';
import { readScenario } from '../../../src/formats/scenario/read';
import { writeScenario } from '../../../src/formats/scenario/write';
import { exportScenario } from '../../../src/formats/scripts/export';
import { resourceTypeOf } from '../../../src/formats/scripts/terraform/creatable';
import type { Scenario } from '../../../src/model/scenario';
import { runCommand } from '../../cli/support';
import { importTexts } from '../../import/support';
import { randomScenario, seeds } from '../../support/random-scenario';
import { CASE_FILES, scenarioFrom } from '../../support/scenarios';
import { factsOf, realEstate, subjectOf } from './estates';
import { joinedText } from './written';

const COMPANY = 'src/lessons/examples/company.yaml';
const company = scenarioFrom(readFileSync(COMPANY, 'utf8'));
const sortedFacts = (scenario: Scenario, kept: (fact: string) => boolean) =>
  [...factsOf(scenario)].filter(kept).sort();

test.each(seeds(4))('what scripts must give back survives saving (seed %i)', (seed) => {
  const real = realEstate(seed);
  for (const format of ['yaml', 'json'] as const)
    expect(factsOf(scenarioOrThrow(readScenario(writeScenario(real, { format }))))).toEqual(factsOf(real));
});

describe('SQL, imported again', () => {
  const isCarried = (fact: string) =>
    /^(?:metastore \w+ \| (?!admin|externalAccess)|(?!localGroup)\w+ (?:metastore\d|us|eu):)/.test(fact) &&
    !/\| (?:isolated|bound|readOnly)/.test(fact);

  test.each([...seeds(5).map((seed) => [seed, realEstate(seed)] as const), ['company', company] as const])(
    'has the same objects, grants, policies and shares, in the same metastores (%s)',
    async (_, scenario) => {
      const back = await importTexts({ 'export.sql': joinedText(exportScenario(scenario, 'sql')) });
      expect(sortedFacts(back.scenario, isCarried)).toEqual(sortedFacts(scenario, isCarried));
    },
  );

  test('keeps a name with a line break', async () => {
    const name = 'night\nshift';
    const objects = [{ type: 'catalog', name: 'c', grants: { [name]: ['BROWSE'] } }];
    const scenario = scenarioFrom(
      JSON.stringify({
        grantlab: 1,
        principals: [{ type: 'group', name }],
        metastores: [{ name: 'm', objects }],
      }),
    );
    const back = await importTexts({ 'export.sql': joinedText(exportScenario(scenario, 'sql')) });
    expect(factsOf(back.scenario)).toEqual(factsOf(scenario));
  });
});

describe('Terraform', () => {
  const odd = `a "b" \${c} %{d} $\${e} \\ é\n#`;
  const oddNames = scenarioFrom(
    JSON.stringify({
      grantlab: 1,
      principals: [
        { type: 'group', name: odd },
        { type: 'group', name: '9' },
        { type: 'group', name: 'שלום' },
      ],
      metastores: [
        {
          name: odd,
          objects: [
            { type: 'catalog', name: 'c', comment: odd, tags: { [odd]: odd }, grants: { [odd]: ['BROWSE'] } },
          ],
        },
      ],
      workspaces: [{ name: 'account', metastore: odd, members: [odd, '9', 'שלום'] }],
    }),
  );

  test("passes HashiCorp's parser, and declares once each thing that it refers to", async () => {
    const cases = CASE_FILES.filter((_, at) => at % 4 === 0).map(({ text }) => scenarioFrom(text));
    for (const scenario of [
      company,
      oddNames,
      ...cases,
      ...seeds(6).flatMap((seed) => [realEstate(seed), randomScenario(seed)]),
    ]) {
      const text = joinedText(exportScenario(scenario, 'terraform'));
      const { resource = {}, data = {}, variable = {}, provider } = await parse('main.tf', text);
      const addresses = (prefix: string, types) =>
        Object.entries<object>(types).flatMap(([type, named]) =>
          Object.entries(named).flatMap(([name, bodies]) => bodies.map(() => `${prefix}${type}.${name}`)),
        );
      const declared = [
        ...addresses('', resource),
        ...addresses('data.', data),
        ...addresses('', { var: variable }),
        ...(provider?.databricks ?? []).map(({ alias }) => `databricks.${alias}`),
      ];
      const used =
        JSON.stringify([resource, data, provider]).match(
          /(?<=\$\{)(?:data\.)?(?:var|databricks\w*)\.[\w-]+/g,
        ) ?? [];
      expect(new Set(declared).size).toBe(declared.length);
      expect(used.filter((name) => !declared.includes(name))).toEqual([]);
    }
  });

  test('any name stays text', async () => {
    const back = await importTexts({ 'main.tf': joinedText(exportScenario(oddNames, 'terraform')) });
    expect(back.scenario.ofType('catalog')[0]).toMatchObject({ tags: [[odd, odd]] });
    expect(back.scenario.ofType('group').map(({ name }) => name)).toContain(odd);
  });

  test('workspaces keep their names and ids', async () => {
    const scenario = scenarioFrom(`
metastores: [{ name: m }]
workspaces: [{ name: Prod-eu, id: "111", metastore: m }, { name: dev, id: "222", metastore: m }, { name: lab, metastore: m }]`);
    const back = await importTexts({ 'main.tf': joinedText(exportScenario(scenario, 'terraform')) });
    const workspaces = (each: Scenario) =>
      each
        .ofType('workspace')
        .map(({ name, externalId }) => `${name} ${externalId}`)
        .sort();
    expect(workspaces(back.scenario)).toEqual(workspaces(scenario));
  });

  test('never replaces a table or revokes on the metastore', () => {
    const text = joinedText(exportScenario(company, 'terraform'));
    expect(text).not.toMatch(/data_source_format|"databricks_grants" [^}]*metastore +=/);
  });

  test.each(seeds(10))(
    'imported again, has all that its resources carry and nothing else (seed %i)',
    async (seed) => {
      const scenario = randomScenario(seed, { unknowns: false });
      const exported = exportScenario(scenario, 'terraform');
      const back = await importTexts(
        Object.fromEntries(exported.files.map(({ name, text }) => [name, text])),
        {},
        { complete: true },
      );
      const created = scenario
        .all()
        .filter((entity) => entity.type === 'workspace' || resourceTypeOf(scenario, entity));
      const names = new Set(created.map((entity) => subjectOf(scenario, entity)));
      const isCarried = (fact: string) => names.has(fact.split(' | ')[0]) && !NOT_IN_TERRAFORM.test(fact);
      const [facts, again] = [sortedFacts(scenario, isCarried), sortedFacts(back.scenario, isCarried)];
      expect(again.length).toBeGreaterThan(40);
      // The import takes whoever has a permission in a workspace to be in it, and says so.
      const isGuessed = (fact: string) =>
        back.notes.some(({ text }) =>
          text.startsWith(`${/role \w+ (\S+)/.exec(fact)?.[1]} is taken to be in`),
        );
      // Where code assigns nobody, a complete import fills the members in.
      const open = scenario.ofType('workspace').filter(({ members }) => !members);
      const isFilledIn = (fact: string) =>
        fact.endsWith('| members') && open.some((each) => fact.startsWith(`${subjectOf(scenario, each)} |`));
      expect(again.filter((fact) => !facts.includes(fact) && !isGuessed(fact) && !isFilledIn(fact))).toEqual(
        [],
      );
      if (exported.heldBack === 0) expect(facts.filter((fact) => !again.includes(fact))).toEqual([]);
    },
  );
});

const NOT_IN_TERRAFORM =
  /\| (?:rowFilter|level localGroup \w+:admins)|^(?:provider|vectorIndex) .*\| owner|^app .*\| (?:runAs|resource genieSpace)|^externalMetadata .*\| holds|^(?!catalog|schema|table|view|volume).*\| tag /;

describe('grantlab export', () => {
  test('prints one text, from a file or standard input', async () => {
    const [named, piped] = [
      await runCommand(run, [COMPANY, '--sql']),
      await runCommand(run, ['-', '--sql'], readFileSync(COMPANY)),
    ];
    expect([named.status, piped.out]).toEqual([0, named.out]);
    expect(named.out).toContain('GRANT USE CATALOG');
    expect(named.errors).toContain('Run each in its own metastore');
  });

  test('writes files over an earlier export, and over nothing else', async () => {
    const folder = mkdtempSync(join(tmpdir(), 'export-'));
    const save = () => runCommand(run, [COMPANY, '--terraform', '--out', folder]);
    await save();
    expect((await save()).out).toBe('');
    expect(readdirSync(folder)).toEqual(
      expect.arrayContaining(['main.tf', 'variables.tf', 'metastore_us.tf', 'workspace_prod.tf']),
    );
    writeFileSync(join(folder, 'workspace_closed.tf'), readFileSync(join(folder, 'workspace_prod.tf')));
    await expect(save()).rejects.toThrow('workspace_closed.tf is left from an earlier export');
    writeFileSync(join(folder, 'variables.tf'), 'variable "mine" {}\n');
    await expect(save()).rejects.toThrow('variables.tf exists and is not an earlier export');
  });

  test('a scenario with several workspaces can be compared with its SQL, which has none', async () => {
    const estate = 'test/formats/scripts/inputs/estate.yaml';
    const back = await importTexts({ 'east.sql': (await runCommand(run, [estate, '--sql'])).out });
    const { status, out } = await runCommand(diff, [estate, '-'], Buffer.from(writeScenario(back.scenario)));
    expect(status).toBe(1);
    expect(out).toContain('workspace prod');
  });

  test.each([[[COMPANY]], [[COMPANY, '--sql', '--terraform']], [['--sql']]])('refuses %j', (args) =>
    expect(runCommand(run, args)).rejects.toThrow(/Choose one|Name one/),
  );
});

test.each(['sql', 'terraform'] as const)(
  'a table that lists no columns gets one in %s, which an import leaves out',
  async (language) => {
    const bare = scenarioFrom(`
metastores:
  - name: m
    objects:
      - { type: catalog, name: c }
      - { type: schema, name: c.s }
      - { type: table, name: c.s.managed }
      - { type: table, name: c.s.external, path: 's3://lake/t' }`);
    const text = joinedText(exportScenario(bare, language));
    expect(text.match(/grantlab_stand_in/g)).toHaveLength(1);
    const { scenario } = await importTexts({ [language === 'sql' ? 'all.sql' : 'main.tf']: text });
    expect([scenario.idsOf('table').length, scenario.idsOf('column').length]).toEqual([2, 0]);
  },
);

test('Terraform for more objects than fit in a text is refused at once', () => {
  const huge = Object.create(scenarioFrom('metastores: [{ name: m }]'), { size: { value: 1_000_001 } });
  expect(() => exportScenario(huge, 'terraform')).toThrow('up to 1,000,000 objects');
});
