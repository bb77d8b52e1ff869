import { render, screen, waitFor, within } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { beforeEach, expect, test, vi } from 'vitest';
import { ACCOUNT } from '../../src/model/entity';
import AccessGrid from '../../src/ui/access/access-grid.svelte';
import AskView from '../../src/ui/ask/ask-view.svelte';
import HeaderCount from '../../src/ui/checks/header-count.svelte';
import { app } from '../../src/ui/client/app.svelte';
import { address } from '../../src/ui/shell/address.svelte';
import { scenarioFrom } from '../support/scenarios';
import { edit, testSession } from '../worker/support';
import { connectTo } from './support/worker';

vi.mock('../../src/ui/client/connection', () => import('./support/worker'));

const ESTATE = `
principals: [{ type: user, name: kari }, { type: user, name: ola }]
metastores:
  - name: north
    objects:
      - { type: catalog, name: c, grants: { kari: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: c.s }
      - { type: table, name: c.s.closed, grants: { ola: [SELECT] } }
      - { type: table, name: c.s.open, grants: { kari: [SELECT] } }
workspaces: [{ name: prod, metastore: north, members: [kari, ola] }]
`;

async function open(text = ESTATE) {
  const session = await testSession(scenarioFrom(text));
  connectTo(session);
  function change(steps) {
    edit(session, 'Change', steps);
    app.revision = session.revision;
  }
  return { session, change };
}

beforeEach(() => address.go('ask'));

test('deleting what a blank address asks about does not put another question’s verdict in its place', async () => {
  const { session, change } = await open();
  render(AskView);
  await screen.findByText(/^No, kari cannot select from table c.s.closed/);
  change((editor) => editor.remove(session.scenario.idsOf('table')[0]));
  expect(await screen.findByRole('alert')).toHaveTextContent('There is no table "c.s.closed"');
});

test('the red number in the header is what fails, without the findings', async () => {
  await open(`${ESTATE}expect: [{ who: kari, action: select, object: 'table:c.s.closed', result: allow }]`);
  render(HeaderCount);
  expect(await screen.findByRole('img', { name: /^1 failing, \d+ finding/ })).toHaveTextContent(/^1$/);
});

test('the grid goes back to its first page when the page shown no longer exists', async () => {
  const { session, change } = await open();
  change((editor) => {
    for (let at = 0; at < 45; at++) editor.create('user', ACCOUNT, `temp${at}`);
  });
  render(AccessGrid, { survey: { question: { action: 'select' } }, people: '' });
  await user.click(await screen.findByRole('button', { name: 'Next' }));
  await screen.findByText(/^Principals 41 to/);
  change((editor) => {
    for (const id of session.scenario.idsOf('user').slice(2)) editor.remove(id);
  });
  await waitFor(() => expect(within(screen.getByRole('table')).getByText('kari')).toBeVisible());
});
