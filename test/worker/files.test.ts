import { expect, test } from 'vitest';
import { renamed } from '../../src/worker/features/access';
import { ask } from '../../src/worker/features/ask';
import {
  areScenarios,
  backUp,
  changesIn,
  keepBoth,
  openFile,
  openLink,
  replaceWith,
  save,
  type Copy,
} from '../../src/worker/features/files';
import { LIMITS } from '../../src/formats/scenario/limits';
import { packLink } from '../../src/formats/share/link';
import { scenarioFrom } from '../support/scenarios';
import type { Session } from '../../src/worker/session';
import defaultExample from '../../src/lessons/examples/default';
import { finished } from '../../src/model/work';
import * as lessons from '../../src/worker/features/lessons';
import { link } from '../../src/worker/features/sharing';
import { scenarioFromData } from '../../src/formats/scenario/from-data';
import { scenarioOrThrow } from '../../src/formats/scenario/problems';
import { addUser, testTab, testSession, userNames } from './support';

const OURS = '# Team file\ngrantlab: 1\nid: team\nname: Team\nprincipals:\n  - { type: user, name: ana }\n';
const THEIRS = OURS.replace('ana', 'ben');

const open = (session: Session, content: string | Blob) => openFile(session, new File([content], 'file'));
const names = async ({ library }: Session) => (await library.list()).map(({ name }) => name).sort();

test('an estate that would use up the memory of a tab is refused before it is parsed', async () => {
  const crowded = `{"grantlab":1,${'"":0,'.repeat(LIMITS.keysInTab)}`;
  expect(await open(await testSession(), crowded)).toMatchObject({
    kind: 'refused',
    problems: [{ message: expect.stringContaining('more than a browser tab has room for') }],
  });
});

test('a bad file changes nothing', async () => {
  const session = await testSession();
  expect(await open(session, OURS.replace('user', 'usr'))).toMatchObject({
    kind: 'refused',
    problems: [{ line: 6, excerpt: ['- ', '{ type: usr, name: ana }'] }],
  });
  expect(await names(session)).toEqual(['First']);
});

test("a teammate's copy waits for a choice, and replacing can be undone", async () => {
  const session = await testSession();
  await open(session, OURS);
  expect(await open(session, OURS)).toMatchObject({ kind: 'already-here' });
  const copy = (await open(session, THEIRS)) as Copy;
  expect([copy.kind, userNames(session.scenario)]).toEqual(['copy', ['ana']]);
  await replaceWith(session, copy.arrival);
  expect(await save(session).file.text()).toBe(THEIRS);
  session.undo();
  expect(await save(session).file.text()).toBe(OURS);
  await keepBoth(session, copy.arrival);
  expect(await names(session)).toEqual(['First', 'Team', 'Team (their copy)']);
});

test.each([
  ['link', OURS],
  ['file', OURS],
  ['link', OURS.replace('id: team\n', '')],
])('a copy that a teammate kept and sends back as a %s is compared with ours: %#', async (form, text) => {
  const [ours, theirs] = [await testSession(), await testSession()];
  await open(ours, text);
  await open(theirs, text.replace('ana', 'ben'));
  await keepBoth(theirs, ((await open(theirs, text)) as Copy).arrival);
  addUser(theirs, 'cleo');
  const copy = (await (form === 'link'
    ? openLink(ours, (await packLink(theirs.scenario, ''))!)
    : open(ours, save(theirs).file))) as Copy;
  expect(copy).toMatchObject({ kind: 'copy', ours: { name: 'Team' } });
  expect(finished(changesIn(ours, copy.arrival, 9)).items).toEqual([expect.stringContaining('cleo')]);
  await replaceWith(ours, copy.arrival);
  expect(await save(ours).file.text()).toBe(`${text}  - { type: user, name: cleo }\n`);
});

test('replacing drops no edit that was made after the changes were listed', async () => {
  const session = await testSession();
  await open(session, OURS);
  const copy = (await open(session, THEIRS)) as Copy;
  addUser(session, 'cleo');
  await expect(replaceWith(session, copy.arrival)).rejects.toThrow('Yours has changed');
  session.undo();
  await replaceWith(session, copy.arrival);
  expect(userNames(session.scenario)).toEqual(['ben']);
});

test('a file with a merge conflict says so', async () => {
  const conflict = `${OURS}<<<<<<< HEAD\ndescription: a\n=======\ndescription: b\n>>>>>>> theirs\n`;
  expect(await open(await testSession(), conflict)).toMatchObject({
    problems: [{ line: 7, message: expect.stringContaining('merge conflict') }],
  });
});

test('replacing from a link keeps the comments of our file', async () => {
  const session = await testSession();
  await open(session, OURS);
  const copy = (await openLink(session, (await packLink(scenarioFrom(THEIRS), ''))!)) as Copy;
  await replaceWith(session, copy.arrival);
  expect(await save(session).file.text()).toBe(THEIRS);
});

test('restoring a backup brings back what is missing, and overwrites nothing', async () => {
  const [old, fresh] = [await testSession(), await testSession()];
  await open(old, OURS);
  const { file } = await backUp(old);
  expect(await open(fresh, file)).toMatchObject({ added: { scenarios: 1 }, alreadyHere: 1 });
  await open(fresh, OURS);
  expect(await save(fresh).file.text()).toBe(OURS);
  addUser(fresh, 'cleo');
  expect(await open(fresh, file)).toMatchObject({ added: { scenarios: 1 }, alreadyHere: 1 });
  expect(userNames(fresh.scenario)).toEqual(['ana', 'cleo']);
  expect(await names(fresh)).toContain('Team (from backup)');
});

test('a damaged entry of a backup does not block the others, and a damaged backup is refused', async () => {
  const session = await testSession();
  const scenarios = [{ id: 'a', name: 'Torn', file: 'grantlab: [' }, 7, { id: 'b', file: OURS }];
  const backup = JSON.stringify({ grantlabBackup: 1, scenarios });
  expect(await open(session, backup)).toMatchObject({
    added: { scenarios: 1 },
    failures: [/Torn/, /Scenario 2/].map((each) => expect.stringMatching(each)),
  });
  await expect(open(session, backup.slice(0, -9))).rejects.toThrow('cut short');
  await expect(open(session, '{"grantlabBackup": 99}')).rejects.toThrow('newer');
});

test.each([
  [OURS, true],
  ['{"id": "x", "grantlab": 1}', true],
  ['principals: []', true],
  ['-- Grantlab: an export\nGRANT SELECT ON TABLE a.b.c TO ana;', false],
  ['bundle:\n  name: etl', false],
])('a dropped %j is a scenario: %s', async (text, expected) => {
  expect(await areScenarios(await testSession(), [new File([text], 'file')])).toBe(expected);
});

test('restoring twice adds nothing more, and a draft and lesson progress come back', async () => {
  const [old, fresh] = [await testSession(), await testSession()];
  await open(old, OURS);
  old.startDraft();
  addUser(old, 'dara');
  const { file } = await backUp(old, { lessons: '{"one":{"done":true}}' });
  await open(fresh, THEIRS);
  expect(await open(fresh, file)).toMatchObject({
    added: { scenarios: 1, drafts: 1 },
    lessons: '{"one":{"done":true}}',
  });
  expect(await open(fresh, file)).toMatchObject({ added: { scenarios: 0 }, alreadyHere: 2 });
  const copy = (await fresh.library.list()).find(({ name }) => name === 'Team (from backup)')!;
  const { scenario, draft } = await fresh.library.load(copy.id);
  expect([userNames(scenario), userNames(draft!.scenario)]).toEqual([['ana'], ['ana', 'dara']]);
});

test('saving says when the comments of the original are lost', async () => {
  const session = await testSession();
  await open(session, OURS);
  addUser(session, 'cleo');
  expect([save(session).rewritten, save(session, 'json').rewritten]).toEqual([false, false]);
  await session.library.add(session.scenario, { source: `${OURS}retired: true` });
  expect(save(session).rewritten).toBe(true);
});

const withoutId = (text: string) => text.replace('id: team\n', '');
const told = (session: Session, { arrival }: Copy) => finished(changesIn(session, arrival, 50)).items;

test.each([
  ['neither has an id', withoutId(OURS), withoutId(THEIRS), 'copy'],
  ['only ours has one', OURS, withoutId(THEIRS), 'copy'],
  ['their ids differ', OURS, THEIRS.replace('id: team', 'id: other'), 'opened'],
  ['their names differ', withoutId(OURS), withoutId(THEIRS).replace('Team\n', 'Other\n'), 'opened'],
  [
    'neither has a name',
    'grantlab: 1\nworkspaces: [{ name: a }]',
    'grantlab: 1\nworkspaces: [{ name: a }, { name: b }]',
    'copy',
  ],
  [
    'they share nothing',
    'grantlab: 1\nworkspaces: [{ name: a }]',
    'grantlab: 1\nworkspaces: [{ name: b }]',
    'opened',
  ],
])('a second file where %s', async (_, ours, theirs, kind) => {
  const session = await testSession();
  await open(session, ours);
  expect(await open(session, theirs)).toMatchObject({ kind });
});

test('a copy tells every change, also those that leave access as it is', async () => {
  const check = (who: string) =>
    `  - { who: ${who}, action: enter, object: "workspace:dev", result: deny }\n`;
  const start = `${OURS}  - { type: user, name: ben }\nworkspaces: [{ name: dev }]\nexpect:\n`;
  const session = await testSession();
  await open(session, start + check('ana') + check('ben'));
  const theirs =
    start.replace('# Team file', '# Ours now').replace('name: ben', 'name: ben, comment: "On leave # 2"') +
    check('ben');
  expect(told(session, (await open(session, theirs)) as Copy)).toEqual([
    'Delete the check that ana is denied enter on workspace dev',
    'Set “Comment” of user ben to On leave # 2',
    'Remove the comment “# Team file”',
    'Add the comment “# Ours now”',
  ]);
});

test('a copy says beforehand that ours has a draft, and a link brings its own', async () => {
  const [sender, receiver] = [await testSession(), await testSession()];
  for (const session of [sender, receiver]) {
    await open(session, OURS);
    session.startDraft();
  }
  addUser(sender, 'cleo');
  addUser(sender, 'dara');
  sender.switchChange(0, false);
  addUser(receiver, 'eve');
  const { packed } = await link(sender, '');
  expect(await openLink(sender, packed!)).toMatchObject({ kind: 'already-here' });
  expect(await openLink(receiver, packed!)).toMatchObject({ kind: 'copy', hasDraft: true });
  receiver.discardDraft();
  await replaceWith(receiver, ((await openLink(receiver, packed!)) as Copy).arrival);
  expect([userNames(receiver.base), userNames(receiver.scenario)]).toEqual([['ana'], ['ana', 'dara']]);
  receiver.switchChange(0, true);
  expect(userNames(receiver.scenario)).toEqual(['ana', 'cleo', 'dara']);
});

test('the first example is recognised, and gives way to a link that came with the page', async () => {
  const [sender, receiver] = [await testSession(defaultExample()), await testSession(defaultExample())];
  addUser(sender, 'cleo');
  await sender.library.rename(sender.id, 'Renamed');
  const { packed } = await link(sender, '');
  expect(await openLink(receiver, packed!)).toMatchObject({ kind: 'copy' });
  expect(await openLink(receiver, packed!, true)).toMatchObject({ kind: 'opened' });
  expect(await names(receiver)).toEqual(['Renamed']);
  addUser(receiver, 'dara');
  expect(await openLink(receiver, packed!, true)).toMatchObject({ kind: 'copy' });
});

test('a link with a check that no file may hold is refused', async () => {
  const expectation = { who: 'ana', action: 'select', object: 'workspace:dev', result: 'deny' };
  const data = {
    grantlab: 1,
    principals: [{ type: 'user', name: 'ana' }],
    workspaces: [{ name: 'dev' }],
    expect: [expectation],
  };
  const scenario = scenarioOrThrow(scenarioFromData(data));
  expect(await openLink(await testSession(), (await packLink(scenario, ''))!)).toMatchObject({
    kind: 'refused',
  });
  const base = scenarioOrThrow(scenarioFromData({ ...data, expect: [] }));
  const changes = [
    { label: 'Pin', enabled: false, edits: [{ op: 'add', entity: scenario.ofType('check')[0] } as const] },
  ];
  expect(await openLink(await testSession(), (await packLink(base, '', { changes }))!)).toMatchObject({
    kind: 'refused',
  });
  await expect(link(await testSession(scenario), '')).rejects.toThrow('would not open');
});

test.each([
  [{ op: 'set', id: -2, key: 'grants', value: 'all' }],
  [{ op: 'set', id: -2, key: '__proto__', value: {} }],
  [{ op: 'link', id: -2, key: 'members', ref: 77 }],
  [{ op: 'remove', id: 0 }],
  [{ op: 'add', entity: { id: 9, type: 'folder', name: 'loop', parent: 9 } }],
])('a link whose draft is given %j is refused', async (edit) => {
  const packed = await packLink(scenarioFrom(OURS), '', { changes: [], given: [edit as never] });
  expect(await openLink(await testSession(), packed!)).toMatchObject({
    problems: [{ message: expect.stringContaining('draft is damaged') }],
  });
});

test('a restore neither doubles the first example nor resets a lesson, and counts lessons apart', async () => {
  const [old, fresh] = [await testSession(defaultExample()), await testSession(defaultExample())];
  addUser(old, 'cleo');
  const [one, two] = lessons.tracks()[0].lessons.map(({ slot }) => slot);
  for (const slot of [one, two]) {
    await lessons.start(old, slot);
    addUser(old, 'learner');
  }
  await lessons.start(fresh, two);
  const { file, kept } = await backUp(old);
  expect(kept).toEqual({ scenarios: 1, drafts: 0, lessons: 2, deleted: 0 });
  expect(await open(fresh, file)).toMatchObject({ added: kept });
  expect(await names(fresh)).toEqual(await names(old));
  for (const slot of [one, two]) {
    expect(await lessons.start(fresh, slot)).toMatchObject({ fresh: false });
    expect(userNames(fresh.scenario)).toContain('learner');
  }
});

test('a scenario counts as deleted in another tab only until it is back', async () => {
  const here = await testTab();
  const there = await testTab(here.database);
  const { id } = here.session;
  const isRemoved = () => expect.poll(() => here.seen.status.isRemovedElsewhere);
  for (const bringBack of [() => there.library.restore(id), () => addUser(here.session, 'ana')]) {
    await there.library.remove(id);
    await isRemoved().toBe(true);
    await bringBack();
    await isRemoved().toBe(false);
  }
});

test('an open question does not pass to whoever has its id in the copy that replaces ours', async () => {
  const { session, seen } = await testTab();
  const ours = `${OURS}workspaces: [{ name: prod }]\n`;
  const question = { who: 'ana', action: 'enter', object: 'workspace:prod' };
  await open(session, ours);
  const { idSpace } = seen.status;
  expect([ask(session, question).text, renamed(session, question)]).toEqual([question, {}]);
  await replaceWith(session, ((await open(session, ours.replace('ana', 'ben'))) as Copy).arrival);
  expect([ask(session, question).text, renamed(session, question)]).toEqual([question, {}]);
  expect(seen.status.idSpace).not.toBe(idSpace);
});
