import { expect, test } from 'vitest';
import {
  areScenarios,
  backUp,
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
import { addUser, testSession, userNames } from './support';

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
  expect(await open(fresh, file)).toMatchObject({ added: 2, alreadyHere: 0 });
  await open(fresh, OURS);
  expect(await save(fresh).file.text()).toBe(OURS);
  addUser(fresh, 'cleo');
  expect(await open(fresh, file)).toMatchObject({ added: 1, alreadyHere: 1 });
  expect(userNames(fresh.scenario)).toEqual(['ana', 'cleo']);
  expect(await names(fresh)).toContain('Team (from backup)');
});

test('a damaged entry of a backup does not block the others, and a damaged backup is refused', async () => {
  const session = await testSession();
  const scenarios = [{ id: 'a', name: 'Torn', file: 'grantlab: [' }, 7, { id: 'b', file: OURS }];
  const backup = JSON.stringify({ grantlabBackup: 1, scenarios });
  expect(await open(session, backup)).toMatchObject({
    added: 1,
    failures: [/Torn/, /Scenario 2/].map((each) => expect.stringMatching(each)),
  });
  await expect(open(session, backup.slice(0, -9))).rejects.toThrow('cut short');
  await expect(open(session, '{"grantlabBackup": 2}')).rejects.toThrow('newer');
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
  const { file } = await backUp(old, '{"one":{"done":true}}');
  await open(fresh, THEIRS);
  expect(await open(fresh, file)).toMatchObject({ added: 3, lessons: '{"one":{"done":true}}' });
  expect(await open(fresh, file)).toMatchObject({ added: 0, alreadyHere: 3 });
  const draft = (await fresh.library.list()).find(({ name }) => name === 'Team (draft)')!;
  expect(userNames((await fresh.library.load(draft.id)).scenario)).toEqual(['ana', 'dara']);
});

test('saving says when the comments of the original are lost', async () => {
  const session = await testSession();
  await open(session, OURS);
  addUser(session, 'cleo');
  expect([save(session).rewritten, save(session, 'json').rewritten]).toEqual([false, false]);
  await session.library.add(session.scenario, { source: `${OURS}retired: true` });
  expect(save(session).rewritten).toBe(true);
});
