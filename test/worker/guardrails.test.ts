import { expect, test } from 'vitest';
import { scenarioToData } from '../../src/formats/scenario/to-data';
import { ACCOUNT } from '../../src/model/entity';
import { finished } from '../../src/model/work';
import { tally } from '../../src/worker/features/checks';
import { backUp, openFile, openLink, type Copy } from '../../src/worker/features/files';
import * as guardrails from '../../src/worker/features/guardrails';
import * as imports from '../../src/worker/features/imports';
import { decisionOnly, link } from '../../src/worker/features/sharing';
import * as usage from '../../src/worker/features/usage';
import { callOuts } from '../../src/worker/features/what-if';
import { runInSlices, type AsyncWork } from '../../src/worker/long-work';
import type { Session } from '../../src/worker/session';
import { scenarioFrom } from '../support/scenarios';
import { usageFrom } from '../usage/support';
import { testSession } from './support';

const ESTATE = `grantlab: 1
id: team
name: Team
principals: [{ type: user, name: cy }, { type: group, name: vendors, members: [cy] }, { type: group, name: staff }]
metastores:
  - name: west
    objects:
      - { type: catalog, name: hr, grants: { staff: [USE CATALOG, USE SCHEMA, SELECT] } }
      - { type: schema, name: hr.pay }
      - { type: table, name: hr.pay.slips }
`;
const RULES = `guardrails: [{ name: Top secret rule, who: vendors, never: read, object: "catalog:hr" }]\n`;

const run = <T>(work: AsyncWork<T>) => runInSlices(work, { revision: () => 0 });
const open = (session: Session, content: string | Blob) => openFile(session, new File([content], 'file'));
const group = ({ scenario }: Session, name: string) => scenario.child(ACCOUNT, 'group', name).id;
const nest = (session: Session) =>
  session.edit('Nest', (editor) =>
    editor.link(group(session, 'staff'), 'members', group(session, 'vendors')),
  );

test('a file of guardrails alone goes into the open scenario as one step, and is what is saved again', async () => {
  const session = await testSession(scenarioFrom(ESTATE));
  expect(await open(session, `grantlab: 1\n${RULES}`)).toEqual({
    kind: 'guardrails',
    count: 1,
    isNews: true,
  });
  expect(await run(tally(session))).toEqual({ count: 1, failing: 0 });
  expect(await open(session, guardrails.file(session))).toMatchObject({ kind: 'guardrails', isNews: false });
  session.undo();
  expect([session.scenario.account.name, await run(tally(session))]).toEqual([
    'Team',
    { count: 0, failing: 0 },
  ]);
});

test('a draft says what it breaks, and travels with its waiver in links and backups', async () => {
  const session = await testSession(scenarioFrom(ESTATE + RULES));
  session.startDraft();
  nest(session);
  const { items } = await run(callOuts(session, { before: 'base', after: 'current' }));
  expect(items[0]).toMatchObject({
    kind: 'guardrail',
    text: expect.stringContaining('through staff, SELECT on catalog hr'),
  });
  const [id] = session.scenario.idsOf('guardrail');
  const [{ key }] = finished(guardrails.causes(session, id, 1)).items;
  guardrails.setWaiver(
    session,
    id,
    { ...finished(guardrails.proposedWaiver(session, id, key)), until: '2999-01-01' },
    true,
  );
  const [byLink, byBackup] = [await testSession(), await testSession()];
  await openLink(byLink, (await link(session, '#/checks')).packed);
  await open(byBackup, (await backUp(session, {})).file);
  await byBackup.library.open((await byBackup.library.list()).find(({ name }) => name === 'Team').id);
  for (const other of [byLink, byBackup]) {
    expect(scenarioToData(other.scenario).guardrails).toEqual(scenarioToData(session.scenario).guardrails);
    expect(await run(tally(other))).toEqual({ count: 1, failing: 0 });
    other.switchChange(1, false);
    expect(await run(tally(other))).toEqual({ count: 1, failing: 1 });
  }
});

test("a teammate's copy says what it breaks", async () => {
  const session = await testSession(scenarioFrom(ESTATE + RULES));
  const copy = (await open(
    session,
    ESTATE.replace('name: staff', 'name: staff, members: [cy]') + RULES,
  )) as Copy;
  expect((await run(callOuts(session, { arrival: copy.arrival }))).items).toMatchObject([
    { kind: 'guardrail', text: expect.stringContaining('breaks') },
  ]);
});

const RIGHTS = ['USE_CATALOG', 'USE_SCHEMA', 'SELECT'];
const grantsOf = (principal: string) => ({ catalog: 'hr', grant: [{ principal, privileges: RIGHTS }] });
const HANDOVERS = {
  'plan.json': JSON.stringify({
    format_version: '1.2',
    terraform_version: '1.9.0',
    resource_changes: [
      {
        address: 'databricks_grants.hr',
        mode: 'managed',
        type: 'databricks_grants',
        name: 'hr',
        change: { actions: ['update'], before: grantsOf('staff'), after: grantsOf('vendors') },
      },
    ],
  }),
  'catalog_privileges.csv': [
    'grantor,grantee,catalog_name,privilege_type,is_grantable,inherited_from',
    ...RIGHTS.map((right) => `root,vendors,hr,${right},NO,NONE`),
  ].join('\n'),
};

test.each(Object.keys(HANDOVERS))(
  '%s says which guardrail it breaks, and who used what it takes',
  async (name) => {
    const session = await testSession(scenarioFrom(ESTATE + RULES));
    const read = (file: string, content: string, day: number) => {
      const files = [new File([content], file, { lastModified: Date.UTC(2027, 0, day) })];
      return run(
        imports.preview(session, { files, batch: file + day, answers: [], complete: true, merge: true }),
      );
    };
    await read('groups.csv', 'group_name,member_name\nstaff,ana@x.io', 1);
    await imports.accept(session, '');
    await read('first.csv', HANDOVERS['catalog_privileges.csv'].replaceAll('vendors', 'staff'), 1);
    await imports.accept(session, '');
    await session.library.flush();
    await session.library.usage.keep(
      session.id,
      usageFrom('ana@x.io,select,table,hr.pay.slips,,allowed,4,2026-12-30,,'),
    );
    const preview = await read(name, HANDOVERS[name], 2);
    if (preview.planChanges) await imports.accept(session, '');
    const pair = preview.pair ?? ({ before: 'base', after: 'current' } as const);
    expect((await run(callOuts(session, pair))).items[0].text).toMatch(
      /^Guardrail “Top secret rule” breaks, through vendors/,
    );
    expect((await run(usage.lost(session, pair, 1))).losses.items[0].text).toBe(
      'ana@x.io loses select on table hr.pay.slips, used 4 times, last on 30 Dec 2026.',
    );
  },
);

test.each([false, true])('a shared decision carries no guardrail (neutral: %s)', async (neutral) => {
  const session = await testSession(scenarioFrom(ESTATE + RULES));
  const { file } = finished(
    decisionOnly(session, { who: 'cy', action: 'select', object: 'table:hr.pay.slips' }, neutral),
  );
  expect(file).not.toMatch(/guardrail|secret/i);
});

test('a refresh leaves the names in a guardrail, which fails while one is gone', async () => {
  const session = await testSession();
  const refresh = async (day: number, ...tables: string[]) => {
    const rows = [
      'table_catalog,table_schema,table_name,table_type,table_owner',
      ...tables.map((name) => `c,s,${name},MANAGED,ana@x.io`),
    ];
    const files = [new File([rows.join('\n')], 'tables.csv', { lastModified: Date.UTC(2027, 0, day) })];
    await run(imports.preview(session, { files, batch: crypto.randomUUID(), answers: [], complete: true }));
    await imports.accept(session, 'Estate');
    return finished(guardrails.list(session, '', 1)).items[0];
  };
  await refresh(1, 'a', 'b');
  const object = ['table:c.s.a', 'table:c.s.b'];
  const slip = '"table:c.s.b" selects no object';
  guardrails.save(session, { name: 'Both', always: ['see'], object });
  expect(await refresh(2, 'a')).toMatchObject({ summary: expect.stringContaining(slip), form: { object } });
  expect((await refresh(3, 'a', 'b')).summary).not.toContain(slip);
});
