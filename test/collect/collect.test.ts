import { chmodSync, existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { progressText } from '../../src/cli/collect/progress';
import { readScenarioFile } from '../../src/cli/scenario-file';
import { passes } from '../../src/engine/checks';
import { Engine } from '../../src/engine/engine';
import { writeScenario } from '../../src/formats/scenario/write';
import { parseAsWritten } from '../../src/import/snapshot/parse';
import { Editor } from '../../src/model/editor';
import { importTexts, itemsOf, notesOf, verdict } from '../import/support';
import { ACCOUNT_ID, SECRET } from '../support/databricks/replies';
import { estate, ESTATE } from '../support/databricks/payroll';
import { FakeDatabricks, PERSONAL_TOKEN, type FakeOptions } from '../support/databricks/server';
import { differences, unknownsOf } from '../support/differences';
import { accountOf, weeksEarlier } from './support';

const UNTOLD = [
  'notebook:/Team/report reads',
  'notebook:/Team/report writes',
  'workspace:dev allGroupsCount',
  'workspace:prod allGroupsCount',
];
const SALARIES = 'table:people.pay.salaries';

/** What is unknown besides that which no call tells. */
async function unknownWith(options: FakeOptions, args: string[] = [], names?: string[]) {
  const result = await (await accountOf(estate(), options)).collect(args, names);
  return { ...result, unknown: unknownsOf(result.scenario).filter((each) => !UNTOLD.includes(each)) };
}

const failing = (pattern: RegExp, status: number, body?: string): FakeOptions => ({
  intercept: ({ url }) => (pattern.test(url) ? { status, body } : undefined),
});

test('one run reads all that the APIs give, and writes no secret, for its owner alone', async () => {
  const { fake, collect, out, folder } = await accountOf(estate(), {
    pageSize: 1,
    emptyPages: true,
    tokenLasts: 25,
  });
  writeFileSync(out, 'older', { mode: 0o644 });
  const { scenario, imported, text, log } = await collect();
  expect(unknownsOf(scenario)).toEqual(UNTOLD);
  expect([notesOf(imported, 'skipped'), notesOf(imported, 'warning'), imported.asked]).toEqual(['', '', []]);
  expect(differences(fake.scenario, scenario).filter((fact) => fact.startsWith('<'))).toEqual([]);
  expect(text + log).not.toContain(SECRET);
  expect(statSync(out).mode & 0o777).toBe(0o600);
  expect(readdirSync(folder).sort()).toEqual(['profiles', 'snapshot.json']);
  expect(fake.seen.filter(({ method, url }) => method !== 'GET' && !url.startsWith('/oidc/'))).toEqual([]);
  expect(fake.mostAtOnce).toBeLessThan(20);
  expect(Date.now() - Date.parse(JSON.parse(text).as_of)).toBeLessThan(60_000);
});

test('a notebook does not get the permissions of one whose name ends in a space', async () => {
  const { fake, collect } = await accountOf();
  const { text } = await collect();
  const [report] = JSON.parse(text).lists.find(
    ({ type, records }) => type === 'notebook' && records.length,
  ).records;
  const objects = [
    { object_type: 'NOTEBOOK', object_id: 987654, path: '/Team/report ' },
    { object_type: 'NOTEBOOK', object_id: report.id, path: '/Team/report' },
  ];
  fake.options = failing(/workspace\/list\?path=%2FTeam$/, 200, JSON.stringify({ objects }));
  const again = await collect();
  expect(again.text).toContain(JSON.stringify(report));
  expect(again.log).toContain('only by a space at the end');
});

test('a fault in a snapshot is reported at its line, however the file is laid out', async () => {
  const { text } = await (await accountOf()).collect();
  const faulty = text.replace('"SELECT","MODIFY"', '"SELECT","READ_VOLUME"');
  expect(parseAsWritten(faulty)).toBeDefined();
  for (const snapshot of [
    faulty,
    faulty.replaceAll('\n', '\r\n'),
    JSON.stringify(JSON.parse(faulty), null, 1),
  ]) {
    const [{ line, text: why }, ...others] = (await importTexts({ snapshot })).notes;
    expect([why, others]).toEqual([expect.stringMatching(/READ VOLUME.*bonuses/), []]);
    expect(
      snapshot
        .split('\n')
        .slice(line! - 1, line! + 15)
        .join(''),
    ).toMatch(/^\s*\{.{0,150}people.pay.bonuses/);
  }
});

test('a snapshot can stand for a scenario file', async () => {
  const { collect, out } = await accountOf();
  const { scenario } = await collect();
  expect(differences(await readScenarioFile(out), scenario)).toEqual([]);
});

test('a warehouse gives the same estate with no call for each table, and a failed query falls back', async () => {
  const { fake, collect } = await accountOf(estate(), { pageSize: 1 });
  const warehouses = ['--warehouse', 'prod=w1', '--warehouse', 'dev=w2'];
  const bySql = await collect(warehouses);
  expect(
    fake.seen.filter(({ url }) => /permissions\/table|assignments\/(?:tables|columns)/.test(url)),
  ).toEqual([]);
  expect(differences(bySql.scenario, (await collect()).scenario)).toEqual([]);
  const cutShort = '{"status":{"state":"SUCCEEDED"},"manifest":{"truncated":true}}';
  fake.options = failing(/sql\/statements\//, 200, cutShort);
  expect(differences(bySql.scenario, (await collect(warehouses)).scenario)).toEqual([]);
});

describe('what cannot be read is unknown, with what to do', () => {
  const grants = /permissions\/table\/people.pay.salaries/;
  test.each([
    [403, undefined, 'the call was refused (403). Collect as an admin'],
    [500, undefined, 'the call failed (500)'],
    [429, undefined, 'the host stayed busy (429)'],
    [200, '<html>Sign in</html>', 'not as documented'],
    [200, '{"privilege_assignments": "none"}', 'not as documented'],
    [200, '{"assignments": []}', 'not as documented'],
    [200, '{"next_page_token": "the same again"}', 'not as documented'],
  ])('%i %s', async (status, body, why) => {
    const { unknown, scenario, log, imported } = await unknownWith(failing(grants, status, body));
    expect(unknown).toEqual([`${SALARIES} grants`]);
    expect(verdict(scenario, 'bob@x.io', 'select', SALARIES, 'prod')).toBe('unknown');
    for (const report of [log, notesOf(imported, 'warning')]) expect(report).toContain(why);
  });

  test('a list that fails on a later page keeps its first', async () => {
    const { unknown, scenario } = await unknownWith({
      pageSize: 1,
      ...failing(/\/tables\?.*pay.*page_token/, 403),
    });
    expect(unknown).toContain('metastore:east objects');
    expect(itemsOf(scenario)['people.pay.bonuses']).toBeDefined();
  });

  test('a group whose members the identity provider holds, unlike an empty one', async () => {
    const { unknown, log } = await unknownWith({ hiddenGroups: ['hr'] });
    expect(unknown).toEqual(['group:hr members']);
    expect(log).toContain('Import a table of group and member');
  });

  test('a lesser admin, who is shown less without a word', async () => {
    const { unknown, scenario, log } = await unknownWith({ isLesser: true });
    expect(unknown).toEqual(
      expect.arrayContaining([`${SALARIES} grants`, 'metastore:east objects', 'job:nightly acl']),
    );
    expect(verdict(scenario, 'bob@x.io', 'select', SALARIES, 'prod')).toBe('unknown');
    expect(log).toMatch(/not known to be a metastore admin[^]*not a workspace admin/);
  });

  test('a workspace without a profile, and the catalog that is bound to it alone', async () => {
    const { unknown, log } = await unknownWith({}, [], ['account', 'prod']);
    expect(unknown).toEqual(
      expect.arrayContaining(['catalog:lab grants', 'metastore:east objects', 'workspace:dev entitlements']),
    );
    expect(log).toContain('what is in catalog lab');
  });

  test('without the account, a workspace gives what it knows', async () => {
    const { unknown, scenario } = await unknownWith({}, [], ['prod']);
    expect(unknown).toEqual(expect.arrayContaining(['group:hr members', 'account: admins']));
    expect(itemsOf(scenario).hr.members).toEqual(['ana@x.io', 'bob@x.io']);
  });

  test('assignments, with nobody guessed in for having a permission', async () => {
    const served = estate(ESTATE.replace('members: [staff]', 'members: [hr]'));
    const { scenario } = await (await accountOf(served, failing(/permissionassignments/, 403))).collect();
    expect(verdict(scenario, 'loader', 'read', 'secretScope:keys', 'prod')).toBe('unknown');
  });

  test('apps, whose service principals are members', async () => {
    expect((await unknownWith(failing(/\/apps/, 403))).unknown).toContain('workspace:prod members');
  });

  test('the settings of a credential that is only named', async () => {
    const { unknown } = await unknownWith(failing(/storage-credentials/, 403));
    expect(unknown).toContain('storageCredential:role readOnly');
  });

  test('slow parts that are left out', async () => {
    const { unknown, log } = await unknownWith({}, ['--quick']);
    expect(unknown).toEqual(
      expect.arrayContaining(['grants', 'tags', 'columns', 'policies'].map((key) => `${SALARIES} ${key}`)),
    );
    expect(unknown).toEqual(expect.arrayContaining(['folder:/Team acl', 'notebook:/Team/report acl']));
    expect(log).toContain('--skip table-policies');
  });
});

describe('a later snapshot', () => {
  const later = ESTATE.replace('members: [ana@x.io, bob@x.io]', 'members: [ana@x.io]').replace(
    /.*lab\.tries\.one.*\n/,
    '',
  );

  test('takes away what has gone', async () => {
    const before = await (await accountOf()).collect();
    const { text } = await (await accountOf(estate(later))).collect();
    const { scenario } = await importTexts({ text }, {}, { base: before.scenario });
    expect(
      [before.scenario, scenario].map((each) => verdict(each, 'bob@x.io', 'select', SALARIES, 'prod')),
    ).toEqual(['allow', 'deny']);
    expect(itemsOf(scenario)['lab.tries.one']).toBeUndefined();
  });

  test('leaves a check working on a job that was deleted and made again', async () => {
    const { scenario, text } = await (await accountOf()).collect();
    const file = JSON.parse(writeScenario(scenario, { format: 'json' }));
    file.expect = [
      { who: 'ana@x.io', action: 'run', object: 'job:nightly', workspace: 'prod', result: 'allow' },
    ];
    const next = text.replaceAll(scenario.ofType('job')[0].externalId!, '7');
    const imported = await importTexts({ estate: JSON.stringify(file), next });
    const [[job], [check]] = (['job', 'check'] as const).map((type) => imported.scenario.ofType(type));
    expect([job.externalId, passes(new Engine(imported.scenario), check)]).toEqual(['7', true]);
    expect(notesOf(imported, 'warning')).toBe('');
  });

  test('of the same day takes away nothing that it could not read', async () => {
    const { fake, collect } = await accountOf();
    const before = await collect();
    fake.options = { isLesser: true };
    const { scenario } = await importTexts({ text: (await collect()).text }, {}, { base: before.scenario });
    expect(differences(before.scenario, scenario).filter((fact) => !fact.includes(' unknown ['))).toEqual([]);
  });

  test.each([
    ['a refused call', failing(/permissions\/table/, 403), []],
    ['a refused listing', failing(/\/schemas\?/, 403), []],
    ['a lesser admin', { isLesser: true }, []],
    ['hidden members', { hiddenGroups: ['hr'] }, []],
    ['--quick', {}, ['--quick']],
  ])("with %s leaves no certain allow from last week's facts", async (_, options, args) => {
    const { fake, collect } = await accountOf();
    const { scenario: base } = await importTexts({ text: weeksEarlier(1, (await collect()).text) });
    fake.options = options;
    const { text } = await collect(args);
    const [imported, added] = await Promise.all(
      [false, true].map((addsOnly) => importTexts({ text }, {}, { base, addsOnly })),
    );
    expect(
      [imported, added].map(({ scenario }) => verdict(scenario, 'bob@x.io', 'select', SALARIES, 'prod')),
    ).toEqual(['unknown', 'allow']);
    expect(notesOf(imported, 'warning')).toContain('could not confirm');
    expect(itemsOf(imported.scenario)['people.pay.salaries']).toBeDefined();
  });

  test('keeps, in a list that it could not read, what was entered by hand or comes with it', async () => {
    const { fake, collect } = await accountOf();
    const editor = new Editor(
      (await importTexts({ text: weeksEarlier(1, (await collect()).text) })).scenario,
    );
    const named = (name: string) => editor.scenario.all().find((each) => each.name === name)!.id;
    editor.give(named('salaries'), 'grants', named('loader'), 'SELECT');
    fake.options = { hiddenGroups: ['hr'] };
    const files = { text: (await collect(['--quick'])).text, people: 'group,member\nhr,ana@x.io' };
    const items = itemsOf((await importTexts(files, {}, { base: editor.scenario })).scenario);
    expect(items['people.pay.salaries'].grants).toEqual({ loader: ['SELECT'] });
    expect([items.hr.members, items.hr.unknown]).toEqual([['ana@x.io'], undefined]);
  });

  test.each([
    ['cut short', (text: string) => text.slice(0, text.length / 2), 'not valid JSON'],
    ['of a newer version', (text: string) => text.replace('snapshot":1', 'snapshot":2'), 'newer Grantlab'],
  ])('is refused whole if it is %s', async (_, damage, why) => {
    const before = await (await accountOf()).collect();
    const imported = await importTexts({ text: damage(before.text) }, {}, { base: before.scenario });
    expect(notesOf(imported, 'skipped')).toContain(why);
    expect(differences(before.scenario, imported.scenario)).toEqual([]);
  });
});

describe('under load', () => {
  test('a throttled call waits as long as it is told', async () => {
    const { fake, collect } = await accountOf();
    const tries = () => fake.seen.filter(({ url }) => url.includes('/volumes?') && url.includes('pay'));
    fake.options = {
      intercept: (seen) =>
        seen === tries()[0] ? { status: 429, headers: { 'retry-after': '1' } } : undefined,
    };
    expect(unknownsOf((await collect()).scenario)).toEqual(UNTOLD);
    expect(tries()[1].at - tries()[0].at).toBeGreaterThan(990);
  });

  test('a known limit is kept to', async () => {
    const limits = [{ paths: /permissions/, calls: 8, seconds: 0.2 }];
    const { fake, collect } = await accountOf();
    await collect([], ['account', 'prod'], { limits, firstWait: 1 });
    const times = fake.seen.filter(({ url }) => limits[0].paths.test(url)).map(({ at }) => at);
    expect(times.at(-1)! - times[0]).toBeGreaterThan(200 * (Math.floor(times.length / 8) - 1));
  });

  test('a lost connection ends the run, and the next goes on from there', async () => {
    const { fake, collect, out } = await accountOf();
    const whole = await collect();
    const calls = fake.seen.splice(0).length;
    fake.options = { intercept: () => void (fake.seen.length === Math.floor(calls * 0.8) && fake.close()) };
    await expect(collect()).rejects.toThrow(/was lost.\nRun the same command/);
    expect(readFileSync(out, 'utf8')).toBe(whole.text);
    expect(statSync(`${out}.partial`).mode & 0o777).toBe(0o600);
    expect(readFileSync(`${out}.partial`, 'utf8')).not.toContain(SECRET);

    const unfinished = await importTexts({ partial: readFileSync(`${out}.partial`, 'utf8') });
    expect([unfinished.files[0].read, notesOf(unfinished, 'skipped')]).toEqual([
      0,
      expect.stringMatching(/unfinished run/),
    ]);

    writeFileSync(`${out}.partial`, '{"call":"cut sh', { flag: 'a' });
    await fake.reopen();
    [fake.options, fake.seen.length] = [{}, 0];
    const resumed = await collect();
    expect(fake.seen.length).toBeLessThan(calls * 0.7);
    expect(differences(whole.scenario, resumed.scenario)).toEqual([]);
    expect(existsSync(`${out}.partial`)).toBe(false);
  });

  test('what a lesser admin was shown is not taken as whole by an admin who goes on', async () => {
    const { fake, collect } = await accountOf();
    const whole = await collect();
    const calls = fake.seen.splice(0).length;
    const intercept = () => void (fake.seen.length === Math.floor(calls * 0.8) && fake.close());
    fake.options = { isLesser: true, intercept };
    await expect(collect()).rejects.toThrow(/was lost/);
    await fake.reopen();
    fake.options = {};
    const resumed = await collect();
    expect(resumed.log).toContain('Resuming');
    expect(differences(whole.scenario, resumed.scenario)).toEqual([]);
  });

  test('a login that ends halfway stops the run, and keeps what it has read', async () => {
    const { fake, collect, out } = await accountOf();
    fake.options = { intercept: () => (fake.seen.length > 40 ? { status: 401 } : undefined) };
    await expect(collect()).rejects.toThrow(/has ended. Renew it.\nRun the same command/);
    expect([existsSync(out), existsSync(`${out}.partial`)]).toEqual([false, true]);
  });

  test('the estimate follows the pace so far', () => {
    expect(progressText({ known: 20_000, done: 2000 }, 100)).toBe(
      '2,000 of 20,000 calls, at least 15 minutes to go',
    );
  });
});

describe('profiles', () => {
  test('comments, quotes and ids in the host are read, and no other profile is used', async () => {
    const { fake, collect, profiles } = await accountOf();
    const [account, prod] = ['account', 'prod'].map((name) => fake.origins.get(name));
    const text = `; mine\r\n[DEFAULT]\r\n[my.account]\r\nhost=${account}/?a=${ACCOUNT_ID}\r\ntoken = ${PERSONAL_TOKEN} # new\r\nworkspace_id = none\r\n[prod]\nhost = ${prod}/\ntoken = "${PERSONAL_TOKEN}"`;
    writeFileSync(profiles, text);
    const { scenario } = await collect([], ['prod', 'my.account']);
    expect(verdict(scenario, 'bob@x.io', 'select', SALARIES, 'prod')).toBe('allow');
    expect(fake.seen.filter(({ host }) => host === 'dev')).toEqual([]);
  });

  test("a login is the CLI's token for that profile, whatever host the environment names", async () => {
    const { fake, collect, profiles, folder } = await accountOf();
    const program = join(folder, 'databricks');
    const token = JSON.stringify({ access_token: PERSONAL_TOKEN, expiry: '2999-01-01T00:00:00Z' });
    writeFileSync(
      program,
      `#!/bin/sh\n[ "$1 $2 $3$DATABRICKS_HOST" = "auth token --profile" ] && echo 'A notice ${token}'`,
    );
    chmodSync(program, 0o700);
    vi.stubEnv('DATABRICKS_HOST', fake.origins.get('dev'));
    writeFileSync(profiles, fake.profiles(`auth_type = databricks-cli\ndatabricks_cli_path = ${program}`));
    expect(unknownsOf((await collect()).scenario)).toEqual(UNTOLD);
  });

  test("a profile's own warehouse is not started", async () => {
    const { fake, collect, profiles } = await accountOf();
    writeFileSync(profiles, fake.profiles(`token = ${PERSONAL_TOKEN}\nwarehouse_id = w1`));
    await collect();
    expect(fake.seen.filter(({ method }) => method !== 'GET')).toEqual([]);
  });

  test('a redirect is not followed', async () => {
    const other = await FakeDatabricks.start(estate());
    const location = `${other.origins.get('prod')}/api/2.0/apps`;
    const { log } = await unknownWith({
      intercept: ({ url }) => (url.includes('/apps') ? { status: 307, headers: { location } } : undefined),
    });
    other.close();
    expect(other.seen).toEqual([]);
    expect(log).toContain('a redirect was not followed');
  });

  test.each([
    [[], [], 'has account, prod, dev'],
    [['prd'], [], 'no profile "prd". Did you mean "prod"?'],
    [['prod'], ['--skip', 'tag'], 'no part "tag"'],
    [['prod'], ['--warehouse', 'w1'], 'PROFILE=ID'],
    [['prod'], ['--out', '-'], 'only you can read'],
  ])('nothing is called for %j %j', async (names, args, why) => {
    const { fake, collect } = await accountOf();
    await expect(collect(args, names)).rejects.toThrow(why);
    expect(fake.seen).toEqual([]);
  });

  test.each([
    ['client_id = a\nclient_secret = b', 'no token was issued'],
    [`token = wrong-${SECRET}`, 'the token was turned down'],
    [`token = \u20ac${SECRET}`, 'the connection failed'],
    ['auth_type = azure-msi', 'needs a token'],
  ])('%j fails, writes nothing and quotes no secret', async (login, why) => {
    const { fake, collect, profiles, folder } = await accountOf();
    writeFileSync(profiles, fake.profiles(login));
    const message = await collect().then(String, (error: Error) => error.message);
    expect(message).toContain(why);
    expect(message).not.toContain(SECRET);
    expect(readdirSync(folder)).toEqual(['profiles']);
  });
});
