import { describe, expect, test } from 'vitest';
import { contentsOf } from '../../src/formats/scenario/write';
import { ACCOUNT, type EntityType, type Fields } from '../../src/model/entity';
import { report } from '../../src/worker/features/access-files';
import { contents, split, unseen } from '../../src/worker/features/draft-changes';
import * as forms from '../../src/worker/features/forms';
import * as imports from '../../src/worker/features/imports';
import * as rights from '../../src/worker/features/rights';
import { markdown } from '../../src/worker/features/sharing';
import * as sql from '../../src/worker/features/sql';
import { finished } from '../../src/model/work';
import { runInSlices } from '../../src/worker/long-work';
import type { Session } from '../../src/worker/session';
import { FAILING_JOB } from '../support/failing-job';
import { scenarioFrom } from '../support/scenarios';
import { addUser, edit, run, testSession, testTab, userNames } from './support';

const ESTATE = scenarioFrom(`
  principals:
    - { type: user, name: ana }
    - { type: user, name: ben }
    - { type: group, name: analysts, unknown: [members] }
  metastores:
    - name: west
      objects:
        - { type: catalog, name: sales, grants: { account users: [USE CATALOG, USE SCHEMA] } }
        - { type: schema, name: sales.core }
        - { type: table, name: sales.core.orders, tags: { tier: gold } }
  workspaces: [{ name: dev, metastore: west, members: [account users] }]
`);

const named = ({ scenario }: Session, type: EntityType, name: string) =>
  scenario.ofType(type).find((each) => each.name === name)!;
const labels = (session: Session) => session.draft?.changes.map(({ label }) => label);

function fillIn(session: Session, type: EntityType, name: string, fields: Fields) {
  const form = forms.filled(session, named(session, type, name).id);
  expect(forms.save(session, form, { ...form, fields: { ...form.fields, ...fields } }).ok).toBe(true);
}

async function drafting() {
  const session = await testSession(ESTATE);
  session.startDraft();
  return session;
}

async function bringIn(session: Session, name: string, text: string) {
  const request = {
    files: [new File([text], name)],
    batch: crypto.randomUUID(),
    answers: [],
    merge: true,
    complete: false,
  };
  await runInSlices(imports.preview(session, request), { revision: () => 0 });
  await imports.accept(session, 'Imported');
}

describe('changes are independent', () => {
  test('a tag that is not removed after all stays', async () => {
    const session = await drafting();
    fillIn(session, 'table', 'orders', { tags: undefined });
    fillIn(session, 'table', 'orders', { tags: [['pii', 'ssn']] });
    fillIn(session, 'group', 'analysts', { members: [named(session, 'user', 'ana').id] });
    fillIn(session, 'group', 'analysts', { unknown: undefined });
    expect(labels(session)).toEqual([
      'Remove the tag tier from table sales.core.orders',
      'Tag table sales.core.orders with pii = ssn',
      'Add ana to group analysts',
      'Treat “Members” of group analysts as complete',
    ]);
    session.switchChange(0, false);
    session.keepDraft();
    expect(named(session, 'table', 'orders').tags).toEqual([
      ['tier', 'gold'],
      ['pii', 'ssn'],
    ]);
  });

  test('the default entitlements stay, whichever change was the first', async () => {
    const session = await drafting();
    const on = [named(session, 'workspace', 'dev').id];
    for (const name of ['ana', 'ben'])
      rights.change(session, 'give', {
        on,
        key: 'entitlements',
        to: [named(session, 'user', name).id],
        rights: ['allow-cluster-create'],
      });
    session.switchChange(0, false);
    const holders = named(session, 'workspace', 'dev').entitlements!.map(
      ({ to }) => session.scenario.get(to).name,
    );
    expect(holders).toEqual(['users', 'ben']);
  });

  test('a statement does all that it says, also what an earlier one had done', async () => {
    const session = await drafting();
    for (const text of [
      'GRANT SELECT ON TABLE sales.core.orders TO ana',
      'GRANT SELECT, MODIFY ON TABLE sales.core.orders TO ana',
    ])
      finished(sql.run(session, text, {}));
    session.switchChange(0, false);
    expect(named(session, 'table', 'orders').grants![0].rights).toEqual(['SELECT', 'MODIFY']);
  });

  test('a deletion takes what is inside now, says so, and stays whole when its change is split', async () => {
    const session = await drafting();
    edit(session, 'Clear out', (editor) =>
      ['schema', 'group'].forEach((type) => editor.remove(ESTATE.idsOf(type as EntityType).at(-1)!)),
    );
    split(session, 0);
    expect(labels(session)).toEqual(['Delete schema sales.core', 'Delete group analysts']);
    expect(contents(session)[0].items).toEqual(['Delete table sales.core.orders']);
  });
});

describe('under a plan', () => {
  const grant = (principal: string) => ({ table: 'sales.core.orders', principal, privileges: ['SELECT'] });
  const change = (type: string, name: string, action: string, before: unknown, after: unknown) => ({
    address: `${type}.${name}`,
    mode: 'managed',
    type,
    name,
    change: { actions: [action], before, after },
  });
  const PLAN = JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.9.8',
    resource_changes: [
      change('databricks_grant', 'old', 'delete', grant('auditors'), null),
      change('databricks_made_up', 'new', 'create', null, {}),
    ],
  });
  const MEMBERS = 'group,member\nauditors,cleo@example.com\nanalysts,ana\n';
  const cleoReads = (engine: Session['engine']) =>
    engine.verdict(
      engine.resolve({ who: 'cleo@example.com', action: 'select', object: 'table:sales.core.orders' }),
    );

  test('discarding leaves the scenario as it was, and keeping takes the state in too', async () => {
    const { session, library, database } = await testTab(undefined, ESTATE);
    await bringIn(session, 'plan.json', PLAN);
    expect(session.base.child(ACCOUNT, 'group', 'auditors')).toBeDefined();
    await library.flush();
    expect(unseen((await testTab(database)).session)).toEqual([
      expect.stringContaining('databricks_made_up'),
    ]);
    const drafted = contentsOf(session.scenario);
    session.discardDraft();
    expect(contentsOf(session.scenario)).toBe(contentsOf(ESTATE));
    session.undo();
    expect(unseen(session)).toHaveLength(1);
    session.keepDraft();
    expect(contentsOf(session.saved)).toBe(drafted);
  });

  test('imported members are on both sides, and outlast the draft', async () => {
    const session = await testSession(ESTATE);
    await bringIn(session, 'plan.json', PLAN);
    const before = labels(session);
    await bringIn(session, 'members.csv', MEMBERS);
    expect([cleoReads(session.baseEngine), cleoReads(session.engine), labels(session)]).toEqual([
      'allow',
      'deny',
      before,
    ]);
    session.discardDraft();
    const direct = await testSession(ESTATE);
    await bringIn(direct, 'members.csv', MEMBERS);
    expect(contentsOf(session.scenario)).toBe(contentsOf(direct.scenario));
  });

  test('what the draft creates and the import also lists is one thing', async () => {
    const session = await drafting();
    edit(session, 'Add dara', (editor) => editor.create('user', ACCOUNT, 'dara'));
    edit(session, 'Add auditors', (editor) =>
      editor.create('group', ACCOUNT, 'auditors', { members: [named(session, 'user', 'dara').id] }),
    );
    await bringIn(session, 'members.csv', MEMBERS);
    const members = named(session, 'group', 'auditors').members!.map((id) => session.scenario.get(id).name);
    expect([members, userNames(session.base)]).toEqual([
      ['cleo@example.com', 'dara'],
      ['ana', 'ben', 'cleo@example.com'],
    ]);
  });

  test('an imported script is a change to try', async () => {
    const session = await drafting();
    await bringIn(session, 'grants.sql', 'GRANT SELECT ON TABLE sales.core.orders TO ana;');
    expect([labels(session), contentsOf(session.base)]).toEqual([['Import grants.sql'], contentsOf(ESTATE)]);
  });
});

test('what is handed over while a draft is open says that it is of the draft', async () => {
  const session = await testSession(scenarioFrom(FAILING_JOB));
  const question = { who: 'ana', action: 'select', object: 'table:sales.core.customers', workspace: 'prod' };
  const handedOver = async () => {
    const page = await run(report(session, { view: 'who', question }, '2027-01-02', 'html'));
    return [page.name, await page.text(), markdown(session, question)].map((text) =>
      /what-if.draft/i.test(text),
    );
  };
  session.startDraft();
  expect(await handedOver()).toEqual([false, false, false]);
  addUser(session, 'zed');
  expect(await handedOver()).toEqual([true, true, true]);
});
