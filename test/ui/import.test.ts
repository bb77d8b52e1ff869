import { render, screen, waitFor } from '@testing-library/svelte';
import user from '@testing-library/user-event';
import { expect, test, vi } from 'vitest';
import ImportDialog from '../../src/ui/import/import-dialog.svelte';
import { scenarioFrom } from '../support/scenarios';
import { testSession } from '../worker/support';
import { connectTo } from './support/worker';

vi.mock('../../src/ui/client/connection', () => import('./support/worker'));

async function give(texts: Record<string, string>, estate?: string) {
  const session = await testSession(estate ? scenarioFrom(estate) : undefined);
  connectTo(session);
  // A file of jsdom does not survive the cloning of a call's arguments.
  const files = Object.entries(texts).map(([name, text]) => ({ name, size: text.length }));
  Object.assign(session, { readBlob: async ({ name }) => new TextEncoder().encode(texts[name]) });
  render(ImportDialog, { files, merge: estate ? true : undefined, onclose: vi.fn() });
  return session;
}

const terraform = (principal: string) => `resource "databricks_grant" "use" {
  catalog = "freight"
  principal = "${principal}"
  privileges = ["USE_CATALOG"]
}`;

test('a patch is told apart from SQL, and nothing asks where to put it', async () => {
  await give({
    '42.diff': '--- a/main.sql\n+++ b/main.sql\n@@ -1,2 +1 @@\n GRANT BROWSE ON CATALOG c TO a;\n-USE c;',
  });
  await screen.findByText(/This is a patch.* both versions/);
  expect(screen.queryByRole('radio')).toBeNull();
});

test('two versions of code open under their own names', async () => {
  const session = await give({ 'main/a.tf': terraform('crew'), 'pr/a.tf': terraform('temps') });
  await user.click(await screen.findByRole('button', { name: 'Open as what-if' }));
  await waitFor(() => expect(session.scenario.account.name).toBe('From main to pr'));
});

test('an owner who is replaced counts among what a merge removes', async () => {
  await give(
    { 'owners.sql': 'ALTER CATALOG freight OWNER TO `ola`;' },
    `principals: [{ type: user, name: kari }, { type: user, name: ola }]
metastores: [{ name: north, objects: [{ type: catalog, name: freight, owner: kari }] }]`,
  );
  await screen.findByText('Removes 1 setting.');
  expect(screen.getByText('SQL · 1 item')).toBeVisible();
});

test('a script that only quotes a patch is read', async () => {
  await give({ 'grants.sql': '/*\n--- a\n+++ b\n@@ -1 +1 @@\n*/\nGRANT BROWSE ON CATALOG c TO crew;' });
  await screen.findByText(/^Adds .*1 grant/);
});
