import { expect, test } from 'vitest';
import { contents, split } from '../../src/worker/features/draft-changes';
import * as whatIf from '../../src/worker/features/what-if';
import type { Session } from '../../src/worker/session';
import { FAILING_JOB } from '../support/failing-job';
import { scenarioFrom } from '../support/scenarios';
import { edit, testSession, run } from './support';

const open = (text = FAILING_JOB) => testSession(scenarioFrom(text));
const idsOf = ({ engine }: Session, who: string, object: string) =>
  engine.resolve({ who, action: 'describe', object }) as { who: number; object: number };

test('a change splits into edits that switch one by one, and a line drills down to the steps on both sides', async () => {
  const session = await open();
  const comparing = { pair: { before: 'base', after: 'current' }, filter: { action: 'select' } } as const;
  const [vault, core] = [
    idsOf(session, 'analysts', 'schema:sales.vault'),
    idsOf(session, 'etl', 'schema:sales.core'),
  ];
  session.startDraft();
  edit(session, 'Script', (editor) => {
    editor.give(vault.object, 'grants', vault.who, 'USE SCHEMA');
    editor.revoke(core.object, core.who, 'SELECT');
  });
  expect((await run(whatIf.difference(session, comparing, 10))).people).toEqual({
    gained: 2,
    lost: 1,
    uncertain: 0,
  });
  expect(contents(session).map(({ parts }) => parts)).toEqual([2]);
  split(session, 0);
  session.switchChange(1, false);
  expect((await run(whatIf.difference(session, comparing, 10))).people).toEqual({
    gained: 2,
    lost: 0,
    uncertain: 0,
  });

  const all = { who: '', object: '' };
  expect(await run(whatIf.answers(session, comparing, 0, all, 1))).toMatchObject({
    more: true,
    rows: { length: 1 },
  });
  const { rows, more } = await run(whatIf.answers(session, comparing, 0, { ...all, who: 'ANA' }, 1));
  expect(more).toBe(false);
  const question = { who: rows[0].who.id, action: rows[0].actions[0], object: rows[0].object.id };
  expect(await run(whatIf.decisions(session, comparing, question))).toMatchObject({
    before: { result: 'deny' },
    after: { result: 'allow' },
    open: { who: 'ana', object: 'table:sales.vault.margins' },
  });
});

test('a short or filtered page of a line has the same rows as the whole line, with all their actions', async () => {
  const session = await open();
  const comparing = { pair: { before: 'base', after: 'current' }, filter: {} } as const;
  const { who, object } = idsOf(session, 'analysts', 'catalog:sales');
  session.startDraft();
  edit(session, 'Grant', (editor) => editor.give(object, 'grants', who, 'ALL PRIVILEGES'));
  const rows = async (object: string, limit: number) =>
    (await run(whatIf.answers(session, comparing, 0, { who: '', object }, limit))).rows;
  const all = await rows('', Infinity);
  const margins = all.filter(({ object }) => object.name.includes('margins'));
  expect([margins.length > 0, margins.length < all.length, all[0].actions.length > 1]).toEqual([
    true,
    true,
    true,
  ]);
  for (const limit of [1, 2, 3]) expect(await rows('', limit)).toEqual(all.slice(0, limit));
  expect(await rows('margins', Infinity)).toEqual(margins);
  expect(await rows('nowhere', Infinity)).toEqual([]);
});

test('a difference that shows only with arguments names its action in words', async () => {
  const session = await open(`
principals: [{ type: user, name: kari }, { type: user, name: ola }]
metastores:
  - name: north
    objects:
      - { type: catalog, name: c, grants: { account users: [USE CATALOG] } }
      - { type: schema, name: c.s, owner: kari }
workspaces: [{ name: prod, metastore: north, members: [kari, ola] }]`);
  const { who, object } = idsOf(session, 'ola', 'schema:c.s');
  session.startDraft();
  edit(session, 'Hand over', (editor) => editor.set(object, 'owner', who));
  const pair = { before: 'base', after: 'current' } as const;
  const { otherChanges } = await run(whatIf.difference(session, { pair, filter: {} }, 50));
  expect(otherChanges.items.join()).toContain('What “create an external table” requires');
});

test('a change is not spelt out under a statement that says the same in capitals', async () => {
  const session = await open(`
principals: [{ type: user, name: ola }]
metastores: [{ name: north, objects: [{ type: catalog, name: c }] }]`);
  const { who, object } = idsOf(session, 'ola', 'catalog:c');
  session.startDraft();
  edit(session, 'GRANT BROWSE ON CATALOG c TO ola', (editor) => editor.give(object, 'grants', who, 'BROWSE'));
  expect(contents(session)).toEqual([{ items: [], total: 0, parts: 0 }]);
});
