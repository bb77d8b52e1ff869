import { render, screen, waitFor } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import { changeScripts } from '../../src/formats/scripts/scripts';
import { finished } from '../../src/model/work';
import ChangeScripts from '../../src/ui/advice/change-scripts.svelte';
import CheckDialog from '../../src/ui/checks/check-dialog.svelte';
import HeaderCount from '../../src/ui/checks/header-count.svelte';
import GuardrailDialog from '../../src/ui/checks/guardrail-dialog.svelte';
import { app } from '../../src/ui/client';
import DeleteDialog from '../../src/ui/forms/delete-dialog.svelte';
import GrantDialog from '../../src/ui/inspector/grant-dialog.svelte';
import { commitOnLeaving } from '../../src/ui/kit/gestures';
import { toasts } from '../../src/ui/kit/toasts.svelte';
import { undo } from '../../src/ui/shell/commands';
import { Console } from '../../src/ui/sql/console.svelte';
import RunResults from '../../src/ui/sql/run-results.svelte';
import * as checks from '../../src/worker/features/checks';
import * as guardrails from '../../src/worker/features/guardrails';
import { scenarioFrom } from '../support/scenarios';
import { addUser, testTab } from '../worker/support';
import { connectTo } from './support/worker';

vi.mock('../../src/ui/client/connection', () => import('./support/worker'));

const ESTATE = `
principals: [{ type: user, name: cy }, { type: group, name: vendors, members: [cy] }]
metastores: [{ name: west, objects: [{ type: catalog, name: hr }, { type: catalog, name: spare }] }]
expect: [{ who: cy, action: describe, object: "catalog:hr", result: deny }]
guardrails: [{ name: vendors can never see anything, who: vendors, never: see }]`;

async function open() {
  const tab = await testTab(undefined, scenarioFrom(ESTATE));
  const { session } = tab;
  connectTo(session);
  const last = (type) => session.scenario.ofType(type).at(-1);
  const meanwhile = (steps) => {
    session.edit('Meanwhile', steps);
    app.revision = session.revision;
  };
  return { ...tab, last, meanwhile };
}

async function save(onclose) {
  await user.click(screen.getByRole('button', { name: 'Save' }));
  await waitFor(() => expect(onclose).toHaveBeenCalled());
}

function editGuardrail(session) {
  const [{ id, form }] = finished(guardrails.list(session, '', 1)).items;
  const onclose = vi.fn();
  render(GuardrailDialog, { props: { id, forms: [form], onclose } });
  return onclose;
}

test("a guardrail's form keeps a waiver and a rename that came while it was open", async () => {
  const { session, last, meanwhile } = await open();
  const onclose = editGuardrail(session);
  meanwhile((editor) => {
    editor.apply({ op: 'put', id: last('guardrail').id, key: 'waive', item: { who: ['cy'] } });
    editor.rename(last('group').id, 'suppliers');
  });
  await user.click(screen.getByLabelText('Escalation counts too'));
  await save(onclose);
  expect(last('guardrail')).toMatchObject({ who: ['suppliers'], waive: [{ who: ['cy'] }], escalation: true });
});

test('a guardrail that is named by its sentence is named by the new one', async () => {
  const { session, last } = await open();
  const onclose = editGuardrail(session);
  await user.selectOptions(screen.getByLabelText('Never or always'), 'can always');
  await save(onclose);
  expect(last('guardrail').name).toBe('vendors can always see anything');
});

test("a check's form keeps a note that came while it was open", async () => {
  const { last, meanwhile } = await open();
  const onclose = vi.fn();
  render(CheckDialog, { props: { subject: last('check').id, onclose } });
  await user.click(await screen.findByLabelText('Allowed'));
  meanwhile((editor) => editor.set(last('check').id, 'note', 'Audit 7'));
  await save(onclose);
  expect(last('check')).toMatchObject({ result: 'allow', note: 'Audit 7' });
});

test.each([
  ['grant', GrantDialog, (id) => ({ on: [id], key: 'grants' })],
  ['delete', DeleteDialog, (id) => ({ ids: [id] })],
])('the dialog to %s says that its object has gone', async (_, dialog, propsFor) => {
  const { last, meanwhile } = await open();
  const { id } = last('catalog');
  render(dialog as never, { props: { ...propsFor(id), onclose: vi.fn() } });
  await screen.findByRole('dialog', { name: /catalog spare/ });
  meanwhile((editor) => editor.remove(id));
  expect(await screen.findByText(/no longer in the scenario/)).toBeVisible();
});

test('undo names each step that it takes back, however fast, and says when it cannot', async () => {
  const { session, library, database } = await open();
  for (const name of ['ana', 'bo']) addUser(session, name);
  await Promise.all([undo.run(), undo.run()]);
  expect(toasts.list.map(({ message }) => message)).toEqual(['Undone: Add bo', 'Undone: Add ana']);

  session.edit('Rename cy', (editor) => editor.rename(session.scenario.ofType('user')[0].id, 'cyd'));
  await library.flush();
  const other = await testTab(database);
  addUser(other.session, 'cy');
  await other.library.flush();
  await library.current.refresh();
  await expect(undo.run()).rejects.toThrow(/“Rename cy” cannot be undone.*another tab.*already/);
});

test('what was half typed is dropped once a copy has replaced the scenario', async () => {
  const taken: string[] = [];
  for (const idSpace of ['one 1', 'one 2']) {
    app.idSpace = 'one 1';
    dispatchEvent(new Event('input'));
    app.idSpace = idSpace;
    commitOnLeaving(() => taken.push(idSpace));
    await new Promise((next) => setTimeout(next));
  }
  expect(taken).toEqual(['one 1']);
});

test('the header says that it is still counting, also where its last count was none', async () => {
  connectTo((await testTab()).session);
  const tally = vi.spyOn(checks, 'tally');
  render(HeaderCount);
  await waitFor(() => expect(tally).toHaveBeenCalled());
  tally.mockReturnValue(new Promise(() => {}) as never);
  app.revision++;
  expect(await screen.findByRole('img', { name: 'still counting' })).toHaveTextContent('…');
  tally.mockRestore();
});

test('a run of SQL does not claim the scenario once its draft is discarded', async () => {
  const { session } = await open();
  session.startDraft();
  app.draft = { changes: [] };
  const sql = new Console('one');
  sql.write('CREATE CATALOG more');
  await sql.run({});
  render(RunResults, { props: { run: sql.last } });
  session.discardDraft();
  Object.assign(app, { draft: undefined, revision: session.revision });
  expect(await screen.findByText(/1 changed the draft\. There have been changes since\./)).toBeVisible();
});

test('of scripts that all leave something out, the one that leaves out least is shown first', () => {
  const script = (label: string, ...notCarried: string[]) =>
    ({ language: label, label, code: label, rollback: '', notCarried, warnings: [], heldBack: 0 }) as never;
  render(ChangeScripts, {
    props: { scripts: [script('SQL', 'Active', 'Creator'), script('CLI', 'Creator')] },
  });
  expect(screen.getByRole('tab', { selected: true })).toHaveTextContent('CLI');
});

test('a change to a guardrail alone sends nobody to Databricks', async () => {
  const { session, last } = await open();
  const before = session.scenario;
  guardrails.remove(session, last('guardrail').id);
  render(ChangeScripts, { props: { scripts: changeScripts(before, session.scenario) } });
  expect(screen.getByText(/changes nothing in Databricks/)).toBeVisible();
});
