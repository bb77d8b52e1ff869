import { dropFile, expect, expectAccessible, openScenario, test } from './support';
import { pick } from './support/workbench';

const SHOP = `grantlab: 1
name: Shop
principals:
  - { type: user, name: ana }
  - { type: user, name: cy }
  - { type: user, name: dee }
  - { type: group, name: contractors, members: [cy, dee] }
  - { type: group, name: analysts, members: [ana, contractors] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales_prod, owner: ana, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: sales_prod.gold, grants: { analysts: [SELECT] } }
      - { type: table, name: sales_prod.gold.customers, tags: { pii: email } }
      - { type: table, name: sales_prod.gold.leads, tags: { pii: email } }
      - { type: table, name: sales_prod.gold.orders }
`;

test('a guardrail is put together, explained, waived and mended', async ({ page }) => {
  await openScenario(page, SHOP);
  const checks = page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Checks' });
  const [dialog, list] = [page.getByRole('dialog'), page.getByRole('list', { name: 'Guardrails' })];
  const press = (name: string | RegExp) => page.getByRole('button', { name, exact: true }).last().click();
  await checks.click();
  await expect(page.getByRole('list', { name: 'Starters' })).toContainText('catalogs *_prod');

  await press('New guardrail');
  await pick(dialog, 'Who', 'contractors');
  await pick(dialog, 'Tags', 'pii');
  await expect(dialog.getByRole('status')).toContainText('2 people, 2 tables');
  await press('Add');
  await expect(checks).toHaveAccessibleName('Checks 1 failing, 1 finding');

  await list.getByText('2 people, 2 tables').click();
  await expect(list).toContainText('Through analysts, SELECT on schema sales_prod.gold: 2 people, 2 tables');
  await press('Steps');
  await dialog.getByLabel('Who').selectOption('dee');
  await expect(dialog).toContainText('Yes, dee can');
  await press('Close');

  await press('Edit the guardrail');
  await expect(page.getByRole('combobox', { name: 'Who', exact: true })).toBeFocused();
  await press('Cancel');

  await press('Waive…');
  await expect(page.getByLabel('Note')).toBeFocused();
  await page.keyboard.press('Enter');
  await expect(checks).toHaveAccessibleName('Checks 1 finding');
  await press(/^Remove the waiver/);
  await expect(list.locator('.stand-in')).toBeFocused();

  await press('Mend');
  await expect(list.getByRole('article').first()).toContainText('One change, and the guardrail holds');
  await expectAccessible(page);
  await list
    .getByRole('article')
    .first()
    .getByRole('button', { name: /^Apply/ })
    .click();
  await expect(page.getByText('1 passed, 0 failed')).toBeVisible();

  await dropFile(
    page,
    'rules.yaml',
    'grantlab: 1\nguardrails: [{ name: Slip, who: contracters, never: write }]',
  );
  await expect(list).toContainText('"contracters" selects no principal. Did you mean "contractors"?');

  await page.evaluate(() => (location.hash = '#/access?action=select&object=schema:sales_prod.gold'));
  await press('Keep it this way…');
  await expect(dialog.getByRole('status')).toContainText('Holds');
  await press('Add');
  await page.evaluate(() => (location.hash = '#/findings'));
  await expect(checks).toHaveAttribute('aria-current', 'page');
  await expect(page.getByRole('tab', { name: 'Findings' })).toHaveAttribute('aria-selected', 'true');
});
