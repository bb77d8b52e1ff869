import { mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { afterAll, describe, expect, test } from 'vitest';
import { run } from '../../src/cli/import';
import { LIMITS } from '../../src/formats/scenario/limits';
import { readScenario } from '../../src/formats/scenario/read';
import { sayTheSame, writeScenario } from '../../src/formats/scenario/write';
import { recogniseAll } from '../../src/import/recognise';
import { runCommand } from '../cli/support';
import { importTexts, itemsOf, notesOf, verdict } from './support';

const input = (name: string) => join(import.meta.dirname, 'fixtures', name);

/** Whatever the command writes must open again. */
async function importing(...args: string[]) {
  const { status, out, errors } = await runCommand(run, args);
  const opened = readScenario(out);
  if (!opened.ok) throw new Error(opened.problems[0].message);
  return { status, out, errors, scenario: opened.scenario, items: itemsOf(opened.scenario) };
}

const scratch = mkdtempSync(join(tmpdir(), 'grantlab-'));
afterAll(() => rmSync(scratch, { recursive: true }));

function folderOf(files: Record<string, string | Uint8Array>) {
  const folder = mkdtempSync(join(scratch, 'in-'));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

const [ANA, BEN] = ['ana@corp.example', 'ben@corp.example'];

describe('memberships', () => {
  test.each([
    ['name-and-email.csv', { finance: [ANA] }],
    ['json-list.csv', { finance: [ANA, BEN] }],
    ['mail-addresses.csv', { finance: [ANA, BEN] }],
    ['groups-in-a-cell.csv', { finance: [ANA, BEN], hr: [ANA] }],
  ])('%s', async (file, groups) => {
    const all = Object.values((await importing(input(`memberships/${file}`))).items);
    const found = all.filter(({ type }) => type === 'group').map(({ name, members }) => [name, members]);
    expect(Object.fromEntries(found)).toEqual(groups);
    expect(all.filter(({ type, name }) => type === 'user' && name !== ANA && name !== BEN)).toEqual([]);
  });

  test.each([
    [`"['${ANA}', 'deck hands']"`, [ANA, 'deck hands']],
    [`[${ANA}]`, [ANA]],
    [`"${ANA}, deck"`, [ANA, 'deck']],
    [`Ana Diaz (${ANA})`, [ANA]],
    [`${ANA} ${BEN}`, [ANA, BEN]],
    ['[]', undefined],
  ])('a cell of members: %s', async (cell, members) => {
    const { scenario } = await importTexts({ f: `group,members\nfinance,${cell}` });
    expect(itemsOf(scenario).finance.members).toEqual(members);
  });

  test('a comma may be part of a single group name', async () => {
    const { scenario } = await importTexts({ f: `group,member\n"Sales, North",${ANA}` });
    expect(itemsOf(scenario)['Sales, North'].members).toEqual([ANA]);
  });

  test('a row with no group may belong to any', async () => {
    const { items } = await importing(input('memberships/blank-group.csv'));
    expect(items.finance.unknown).toContain('members');
  });
});

test('information_schema says nothing of a catalog that is bound elsewhere', async () => {
  const { items } = await importing(input('unbound-catalog'));
  expect(items.payroll.unknown).toContain('grants');
  expect(items.orchard.unknown).not.toContain('grants');
});

test('an export of masks covers schemas that have none', async () => {
  expect((await importing(input('masks'))).items['c.b.t'].unknown).not.toContain('columns');
});

describe('several workspaces', () => {
  const jobsIn = ({ scenario }) =>
    Object.fromEntries(scenario.ofType('job').map((job) => [job.name, scenario.get(job.parent).name]));
  const [workspaces, dev, prod] = ['workspaces', 'dev-jobs', 'prod-jobs'].map((name) =>
    readFileSync(input(`two-workspaces/${name}.json`), 'utf8'),
  );
  const APART = { nightly_dev: 'dev', nightly_prod: 'prod' };

  test('are told apart by the names of files and folders', async () => {
    expect(jobsIn(await importing(input('two-workspaces')))).toEqual(APART);
    const folder = folderOf({ 'w.json': workspaces, 'dev/jobs.json': dev, '333/jobs.json': prod });
    expect(jobsIn(await importing(folder))).toEqual(APART);
  });

  test('are asked about, and never guessed', async () => {
    const folder = folderOf({ 'w.json': workspaces, 'a.json': dev, 'b.json': prod });
    const unanswered = await importing(folder);
    expect([unanswered.status, jobsIn(unanswered)]).toEqual([1, {}]);
    expect(unanswered.errors).toContain('--workspace-of');
    const answered = await importing(folder, '--workspace', 'dev', '--workspace-of', 'b.json=prod');
    expect([answered.status, jobsIn(answered)]).toEqual([0, APART]);
  });
});

test('scripts run in the order given', async () => {
  const [views, grants] = [input('script-order/views.sql'), input('script-order/grants.sql')];
  expect((await importing(views, grants)).items['c.s.v'].grants).toEqual({ ai: ['SELECT'] });
  expect((await importing(grants, views)).items['c.s.v'].grants).toBeUndefined();
});

test.each([
  ['sql-mentioning-spark-sql.sql', 'lab', { grants: { readers: ['USE CATALOG'] } }],
  ['show-grants-below-code.md', 'lab', { grants: { 'kim@example.com': ['SELECT'] } }],
  [
    'show-grants-privileges.md',
    'lab',
    { grants: { 'kim@example.com': ['CREATE MODEL VERSION', 'CREATE FLOW', 'SELECT'] } },
  ],
  ['powershell-utf16.json', 'finance', { members: [ANA] }],
  ['privilege-rows.jsonl', 'sales.core', { grants: { analysts: ['SELECT'] } }],
  ['nested-storage-roots.sql', 'lab.core', { managedLocation: 's3://pond/lab/core' }],
  ['like-copy-location.sql', 'lab.core.towns', { type: 'table' }],
  ['name-clash.json', 'loader', { type: 'servicePrincipal' }],
])('%s is read', async (file, name, fields) => {
  const { status, items } = await importing(input(file));
  expect([status, items[name]]).toMatchObject([0, fields]);
});

test('a function in Python does not make its script Python, nor a README its examples true', async () => {
  const sql = 'CREATE FUNCTION c.s.f() RETURNS INT LANGUAGE PYTHON AS $$\nimport os\n$$;';
  expect(itemsOf((await importTexts({ pasted: sql })).scenario)['c.s.f']).toBeDefined();
  const folder = folderOf({ 'a.sql': sql, 'README.md': '```sql\nGRANT SELECT ON CATALOG c TO all;\n```' });
  expect((await importing(folder)).items.c.grants).toBeUndefined();
});

test('an external table may not lie in managed storage', async () => {
  const imported = await importTexts({
    s: "CREATE TABLE c.s.t LOCATION 's3://b/c/t'; CREATE CATALOG d MANAGED LOCATION 's3://b/c'",
  });
  expect(notesOf(imported, 'skipped')).toContain('overlaps');
});

test('the advice for a run-as is the call that gives it', async () => {
  const { errors } = await importing(input('jobs-list.json'), '--unknown');
  expect(errors).toMatch(/Run as of job nightly.*jobs get/);
});

describe('folders and zips', () => {
  const GRANTS = `grantee,catalog_name,privilege_type\ndeck,ferry,USE_CATALOG`;
  const FILES = {
    'exports/grants.csv': GRANTS,
    '10.sql': 'REVOKE BROWSE ON CATALOG ferry FROM deck',
    '2.sql': 'GRANT BROWSE, SELECT ON CATALOG ferry TO deck',
    'README.md': 'Exports of March',
    'node_modules/x/y.sql': 'GRANT MODIFY ON CATALOG ferry TO deck',
    '.trash/old.sql': 'GRANT MODIFY ON CATALOG ferry TO deck',
  };
  const zipOf = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text as string)])));

  test('give what their files give', async () => {
    const inner = zipOf(FILES);
    const zips = folderOf({ 'a.zip': inner, 'b.zip': zipSync({ 'inner.zip': inner }) });
    for (const path of [folderOf(FILES), join(zips, 'a.zip'), join(zips, 'b.zip')]) {
      const { status, items } = await importing(path);
      expect([status, items.ferry.grants]).toEqual([0, { deck: ['USE CATALOG', 'SELECT'] }]);
    }
  });

  test('a file that is named and not read makes the status 1, as does a damaged export in a folder', async () => {
    const folder = folderOf({ 'good.csv': GRANTS, 'notes.txt': 'Dear all', 'more/readme.txt': 'Dear all' });
    const statusOf = async (...paths) => (await importing(...paths.map((each) => join(folder, each)))).status;
    expect([await statusOf('.'), await statusOf('good.csv', 'notes.txt')]).toEqual([0, 1]);
    expect(await statusOf('good.csv', 'more')).toBe(1);
    writeFileSync(join(folder, 'cut.json'), '[{"userName":');
    expect(await statusOf('.')).toBe(1);
  });

  test('a link is followed only inside the folder, and never round in a circle', async () => {
    const outside = folderOf({ 'secret.sql': 'GRANT MODIFY ON CATALOG ferry TO deck' });
    const folder = folderOf({ 'grants.csv': GRANTS });
    symlinkSync(join(outside, 'secret.sql'), join(folder, 'file.sql'));
    symlinkSync(outside, join(folder, 'folder'));
    symlinkSync(folder, join(folder, 'itself'));
    const { items, errors } = await importing(folder);
    expect(items.ferry.grants).toEqual({ deck: ['USE CATALOG'] });
    expect(errors).toContain('leads out of the folder');
  });

  test('too much is refused before it is unpacked', async () => {
    const content = zipSync({ 'a.csv': new Uint8Array(3_000_000) });
    await expect(recogniseAll([{ name: 'z.zip', content }], 2_000_000)).rejects.toThrow('more than 2 MB');
    const many = Array.from({ length: LIMITS.importedFiles + 1 }, (_, n) => ({ name: `${n}`, content: '' }));
    await expect(recogniseAll(many)).rejects.toThrow('more than 20,000 files');
  });
});

test('what is unknown is said in a few lines, once, and first what holds up the most answers', async () => {
  const tables = Array.from({ length: 30 }, (_, n) => `c,s,t${n},MANAGED,o@x.io`);
  const folder = folderOf({
    'tables.csv': ['table_catalog,table_schema,table_name,table_type,table_owner', ...tables].join('\n'),
    'people.csv': `group,member\ndeck,${ANA}\ndeck,${BEN}`,
  });
  const first = await importing(folder);
  const lines = first.errors.split('Still unknown')[1].trim().split('\n').slice(1);
  expect(lines).toHaveLength(5);
  expect(lines.join()).not.toContain('Tags');
  expect(verdict(first.scenario, ANA, 'select', 'table:c.s.t0')).toBe('unknown');
  const again = await importing(folder, join(folderOf({ 'estate.yaml': first.out }), 'estate.yaml'));
  expect(again.errors.split('Still unknown')[1].trim().split('\n')).toHaveLength(2);
});

test('a path that a file could not hold is skipped', async () => {
  const path = '/a'.repeat(LIMITS.folderDepth + 1);
  const imported = await importTexts({ f: [{ object_type: 'NOTEBOOK', object_id: 1, path }] });
  expect(notesOf(imported, 'skipped')).toContain('folders at most');
});

test('whatever is written opens again, and says the same', async () => {
  const UUID = '7c1e5a52-3b0d-4f6e-9a41-52d8c0e7b913';
  const name = fc.constantFrom(
    ...['a', 'A', 'a@x.io', UUID, UUID.toUpperCase(), 'users', 'admins', 'account users', 'user:a', 'a#1'],
    ...[
      'serverless',
      'a.b',
      '/a',
      'a/b',
      '1',
      'null',
      'Shared',
      'Workspace',
      '..',
      'job 1',
      'a\nb',
      'path:x',
    ],
  );
  const id = fc.constantFrom('1', '2', 'a#1');
  const principal = fc.oneof(
    fc.record({ user_name: name }),
    fc.record({ group_name: name }),
    fc.record({ service_principal_name: name }),
    fc.record({ service_principal_name: name, display_name: name }),
  );
  const path = fc.array(name, { minLength: 1, maxLength: 3 }).map((parts) => `/${parts.join('/')}`);
  const record = fc.oneof(
    fc.record({ id, userName: name }),
    fc.record({ id, applicationId: name, displayName: name }),
    fc.record({ id, displayName: name, members: fc.array(fc.record({ value: id }), { maxLength: 2 }) }),
    fc.record({ workspace_id: id, workspace_name: name }),
    fc.record({ cluster_id: id, cluster_name: name, creator_user_name: name }),
    fc.record({ object_id: id, path, object_type: fc.constantFrom('NOTEBOOK', 'DIRECTORY', 'REPO') }),
    fc.record({ name, owner: name, catalog_type: fc.constant('MANAGED_CATALOG') }),
    fc.tuple(id, name, name, path, id).map(([job_id, name, run_as_user_name, notebook_path, cluster]) => ({
      job_id,
      run_as_user_name,
      settings: { name, tasks: [{ notebook_task: { notebook_path }, existing_cluster_id: cluster }] },
    })),
    fc.tuple(fc.constantFrom('jobs', 'clusters', 'notebooks'), id, principal).map(([kind, id, who]) => ({
      object_id: `/${kind}/${id}`,
      access_control_list: [{ ...who, permission_level: 'CAN_MANAGE' }],
    })),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(record, { maxLength: 8, size: 'max' }), async (records) => {
      const { scenario } = await importTexts({ f: records }, { workspace: 'w' });
      const opened = readScenario(writeScenario(scenario));
      expect(opened.ok ? [] : opened.problems).toEqual([]);
      expect(opened.ok && sayTheSame(opened.scenario, scenario)).toBe(true);
    }),
    { seed: 1, numRuns: Number(process.env.RUNS ?? 400) },
  );
});

test('what describes a repository is no export, and no script', async () => {
  const members = '# Teams\n\n| group | member |\n|---|---|\n| deck | ann@example.com |\n';
  const { items, errors } = await importing(
    folderOf({
      'a.sql': 'GRANT BROWSE ON CATALOG c TO deck',
      'databricks.yml': 'bundle: { name: b }\nresources: { jobs: { j: { name: j } } }',
      'docs/teams.md': members,
      'package.json': '{ "workspaces": ["docs"] }',
      LICENSE: 'You may\nuse this; and so on.',
      'logs/run.log': 'select it; 12:00 done',
    }),
  );
  expect(items.deck.members).toBeUndefined();
  expect(errors).not.toContain('Skipped');
  expect((await importing(folderOf({ 'teams.md': members }))).items.deck.members).toHaveLength(1);
});
