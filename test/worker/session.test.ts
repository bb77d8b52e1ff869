import { describe, expect, test } from 'vitest';
import { ACCOUNT } from '../../src/model/entity';
import { Scenario } from '../../src/model/scenario';
import { addUser, edit, testSession, testTab, userNames } from './support';

const reopened = async (tab) => {
  await tab.library.flush();
  return (await testTab(tab.database)).session;
};

describe('changes', () => {
  test('are saved, undone and redone', async () => {
    const tab = await testTab();
    addUser(tab.session, 'ana');
    addUser(tab.session, 'bo');
    expect(tab.seen.status).toMatchObject({ save: 'saving', undoLabel: 'Add bo' });
    tab.session.undo();
    expect(userNames((await reopened(tab)).scenario)).toEqual(['ana']);
    expect(tab.seen.status).toMatchObject({ save: 'saved', undoLabel: 'Add ana', redoLabel: 'Add bo' });
    tab.session.redo();
    expect(userNames((await reopened(tab)).scenario)).toEqual(['ana', 'bo']);
  });

  test('that are refused, or change nothing, leave no trace', async () => {
    const { session, seen } = await testTab();
    addUser(session, 'ana');
    const { revision } = session;
    expect(addUser(session, 'ANA')).toMatchObject({
      ok: false,
      problems: [{ message: expect.stringMatching(/already/) }],
    });
    expect(edit(session, 'Remove', (editor) => editor.remove(-1))).toMatchObject({ ok: false });
    expect(session.change('Nothing', [])).toEqual({ ok: true });
    expect([session.revision, seen.status.undoLabel]).toEqual([revision, 'Add ana']);
  });
});

describe('a draft', () => {
  test('leaves the base alone, survives a reload and is kept as one undo step', async () => {
    const tab = await testTab();
    tab.session.startDraft();
    for (const name of ['ana', 'bo', 'cy']) addUser(tab.session, name);
    tab.session.switchChange(1, false);

    const session = await reopened(tab);
    expect(session.draft?.changes.map((change) => change.enabled)).toEqual([true, false, true]);
    expect([userNames(session.base), userNames(session.scenario)]).toEqual([[], ['ana', 'cy']]);
    session.keepDraft();
    expect([session.draft, userNames(session.base)]).toEqual([undefined, ['ana', 'cy']]);
    session.undo();
    expect([session.draft?.changes.length, userNames(session.base)]).toEqual([3, []]);
  });

  test('keeps the ids of a change that is switched off', async () => {
    const session = await testSession();
    session.startDraft();
    addUser(session, 'ana');
    session.switchChange(0, false);
    addUser(session, 'bo');
    expect(session.switchChange(0, true)).toEqual({ ok: true });
    expect(userNames(session.scenario)).toEqual(['ana', 'bo']);
  });

  test('refuses to switch off a change that a later one needs', async () => {
    const session = await testSession();
    session.startDraft();
    addUser(session, 'ana');
    edit(session, 'Make ana an admin', (editor) => editor.link(ACCOUNT, 'admins', -2));
    expect(session.switchChange(0, false)).toMatchObject({
      problems: [{ message: '“Add ana” cannot be switched off, as “Make ana an admin” depends on it.' }],
    });
    expect(userNames(session.scenario)).toEqual(['ana']);
  });

  test('comes back when discarding is undone, and can become a scenario of its own', async () => {
    const { session, library } = await testTab();
    const original = session.id;
    session.startDraft();
    addUser(session, 'ana');
    session.discardDraft();
    session.undo();
    await session.saveDraftAs('Variant');
    expect([session.base.account.name, userNames(session.base)]).toEqual(['Variant', ['ana']]);
    await library.open(original);
    expect([session.draft, userNames(session.base)]).toEqual([undefined, []]);
  });

  test('stays if it is edited while it is being saved as a scenario', async () => {
    const { session, library } = await testTab();
    const original = session.id;
    session.startDraft();
    addUser(session, 'ana');
    const saving = session.saveDraftAs('Variant');
    addUser(session, 'ben');
    await saving;
    await library.open(original);
    expect(userNames(session.scenario)).toEqual(['ana', 'ben']);
  });
});

describe('the library', () => {
  const names = (entries) => entries.map((entry) => entry.name).sort();

  test('a call edits only the scenario that the page showed', async () => {
    const { session, library } = await testTab();
    const left = session.idSpace;
    await library.create('Second');
    expect(() => session.whileShowing(left, () => addUser(session, 'ana'))).toThrow(/Another scenario/);
    expect(() => session.whileShowing(left, () => session.startDraft())).toThrow(/Another scenario/);
    expect(() => session.whileShowing(left, () => session.undo())).toThrow(/Another scenario/);
    addUser(session, 'ben');
    session.whileShowing(session.idSpace, () => addUser(session, 'cleo'));
    expect([userNames(session.scenario), session.draft]).toEqual([['ben', 'cleo'], undefined]);
  });

  test.each(['# theirs', '# mine'])(
    'nor does it edit a copy that has replaced it in any tab: %s',
    async (source) => {
      const tab = await testTab();
      const id = await tab.library.add(Scenario.empty('Mine'), { source: '# mine' });
      const other = await testTab(tab.database);
      await other.library.open(id);
      const shown = [tab, other].map(({ session }) => ({ session, idSpace: session.idSpace }));
      addUser(tab.session, 'ana');
      await tab.library.flush();
      await other.library.current.refresh();
      expect([tab, other].map(({ session }) => session.idSpace)).toEqual(shown.map(({ idSpace }) => idSpace));

      await tab.library.replace(id, Scenario.empty('Theirs'), source);
      await other.library.current.refresh();
      for (const { session, idSpace } of shown)
        expect(() => session.whileShowing(idSpace, () => addUser(session, 'ben'))).toThrow(
          /copy opened first/,
        );
      tab.session.whileShowing(shown[0].idSpace, () => tab.session.undo());
      expect(userNames(tab.session.scenario)).toEqual(['ana']);
    },
  );

  test('creates, renames, duplicates, removes and restores', async () => {
    const { session, library } = await testTab();
    const first = session.id;
    const second = await library.create('Second');
    await library.rename(first, 'Renamed');
    const copy = await library.duplicate(second);
    const entries = await library.list();
    expect(names(entries)).toEqual(['Renamed', 'Second', 'Second (copy)']);
    expect(new Set(entries.map((entry) => entry.fileId)).size).toBe(3);

    await library.remove(copy);
    expect(session.id).not.toBe(copy);
    expect(names(await library.listRemoved())).toEqual(['Second (copy)']);
    await library.restore(copy);
    expect(await library.list()).toHaveLength(3);

    await library.remove(first);
    await library.emptyRemoved();
    expect(await library.listRemoved()).toHaveLength(1);
    await library.emptyRemoved(Date.now());
    await expect(library.load(first)).rejects.toThrow('no longer');
  });

  test('opens an empty scenario when the last one is removed', async () => {
    const { session, library } = await testTab();
    await library.remove(session.id);
    expect(names(await library.list())).toEqual(['Untitled scenario']);
  });

  test('replaces a scenario and its source text, with a way back', async () => {
    const tab = await testTab();
    const id = await tab.library.add(Scenario.empty('Mine'), { source: '# mine' });
    addUser(tab.session, 'ana');
    await tab.library.replace(id, Scenario.empty('Theirs'), '# theirs');
    expect(await (await reopened(tab)).library.load(id)).toMatchObject({ source: '# theirs' });
    expect(names(await tab.library.listRemoved())).toEqual(['Mine (before replacing)']);
    tab.session.undo();
    const session = await reopened(tab);
    expect([session.source, userNames(session.scenario)]).toEqual(['# mine', ['ana']]);
  });
});
