import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { expect, expectAccessible, openScenario, test } from './support';
import { inspectorOf, pick, runCommand } from './support/workbench';

const SHOP = `grantlab: 1
name: Shop
principals:
  - { type: user, name: ana }
  - { type: user, name: olga }
  - { type: servicePrincipal, name: etl }
  - { type: group, name: analysts }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: olga, grants: { analysts: [USE CATALOG, USE SCHEMA, SELECT], etl: [ALL PRIVILEGES] } }
      - { type: schema, name: sales.core, owner: olga }
      - { type: table, name: sales.core.orders, owner: olga }
      - { type: view, name: sales.core.v, owner: olga }
workspaces:
  - name: prod
    metastore: west
    members: [ana, olga, etl]
    objects:
      - { type: notebook, name: /Shared/load }
      - { type: job, name: nightly, creator: etl, tasks: [{ run: "notebook:/Shared/load" }] }
`;
const LEAVER = readFileSync('src/lessons/examples/leaver.yaml', 'utf8');

const go = (page: Page, hash: string) => page.evaluate((to) => (location.hash = to), hash);

test('a denial is fixed in one click, and the access is taken away again in a draft', async ({ page }) => {
  await openScenario(page, SHOP);
  await go(page, '#/ask?who=ana&action=insert&object=view:sales.core.v');
  const fixIt = page.getByRole('region', { name: 'Fix it' });
  await expect(fixIt).toContainText('views can never be written to');

  await go(page, '#/ask?who=ana&action=select&object=table:sales.core.orders');
  const best = fixIt.getByRole('article').first();
  await expect(best).toContainText('Grant SELECT on table sales.core.orders to ana');
  await expect(best).toContainText(/Who can apply it:\s*olga/);
  await best.getByText('SQL, CLI or Terraform').click();
  await expect(best.getByRole('group', { name: 'SQL', exact: true })).toContainText(
    'GRANT USE CATALOG ON CATALOG sales TO `ana`;',
  );
  await best.getByRole('tab', { name: 'Terraform' }).click();
  await expect(best.getByRole('group', { name: 'Terraform', exact: true })).toContainText(
    'resource "databricks_grant"',
  );
  await expect(fixIt.getByRole('list', { name: 'Escalation chain' })).toContainText(
    'Edit notebook /Shared/load, which job nightly runs as etl',
  );
  await fixIt.getByText(/other ways?$/).click();
  const joining = fixIt.getByRole('article', { name: 'Membership of analysts' });
  await joining.getByText('What else it opens').click();
  await expect(joining.getByRole('list', { name: 'Access gained and lost' })).toContainText('ana gains');
  await expectAccessible(page);

  await best.getByRole('button', { name: 'Apply' }).click();
  const takeAway = page.getByRole('region', { name: 'Take it away' });
  await expect(takeAway.getByRole('article')).toContainText(
    'Revoke SELECT on table sales.core.orders from ana',
  );
  await takeAway.getByText('Every route to it').click();
  await expect(takeAway.getByRole('list', { name: 'Routes' })).toContainText(
    'USE SCHEMA on schema sales.core',
  );
  await takeAway.getByRole('button', { name: 'Try in a draft' }).click();
  await expect(page.getByRole('list', { name: 'Access gained and lost' })).toContainText('ana loses');
});

test('findings are filtered and fixed, and a leaver is offboarded with nothing broken', async ({ page }) => {
  await openScenario(page, LEAVER);
  await go(page, '#/findings');
  const shared = page.getByRole('region', { name: 'Privileged job code in /Shared' });
  await shared.getByRole('button', { name: 'Fix' }).click();
  await expect(shared).toContainText('Move notebook /Shared/weigh_crates to folder /Jobs');
  await expectAccessible(page);
  await shared.getByRole('button', { name: 'Apply' }).click();
  await expect(shared).toBeHidden();
  await page.getByRole('searchbox', { name: 'Filter by object or principal' }).fill('harvest_bot');
  await expect(page.getByRole('region', { name: 'Owned by one person' })).toBeHidden();
  await page.getByRole('link', { name: 'See the steps' }).first().click();
  await expect(page.getByRole('region', { name: 'Fix it' })).toContainText(
    'Grant USE SCHEMA on schema orchard.harvest to harvest_bot',
  );

  await runCommand(page, 'dara');
  await inspectorOf(page).getByRole('button', { name: 'Offboard…' }).click();
  const dialog = page.getByRole('dialog', { name: 'Offboard dara' });
  await expect(dialog.getByRole('list', { name: 'What breaks' })).toContainText(
    'Job nightly_weights fails for everyone',
  );
  await pick(dialog, 'Successor', 'finn');
  await expect(dialog.getByRole('row', { name: /orchard\.harvest\.weekly/ })).toContainText('finn');
  await expect(dialog).toContainText('With these changes made first, nothing breaks.');
  await dialog.getByText('SQL, CLI or Terraform').click();
  await dialog.getByRole('tab', { name: 'SQL' }).click();
  await expect(dialog.getByRole('group', { name: 'SQL', exact: true })).toContainText('OWNER TO `finn`');
  await expectAccessible(page);
  await dialog.getByRole('button', { name: 'Hand over and deactivate' }).click();
  await go(page, '#/ask?who=carmen&action=run-end-to-end&object=dashboard:/Users/dara/Harvest');
  await expect(page.getByRole('region', { name: 'Take it away' })).toBeVisible();
  await go(page, '#/ask?who=dara&action=enter&object=workspace:main');
  await expect(page.getByRole('region', { name: 'Fix it' })).toContainText('Reactivate dara');

  await openScenario(
    page,
    'grantlab: 1\nprincipals: [{ type: group, name: owners }]\nmetastores: [{ name: west, objects: [{ type: catalog, name: tidy, owner: owners }] }]\n',
  );
  await go(page, '#/findings');
  await expect(page.getByText('No findings')).toBeVisible();
});
