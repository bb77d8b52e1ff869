import { readFileSync } from 'node:fs';
import { expect, expectAccessible, expectSaved, openApp, openScenario, test } from './support';
import { create, grant, inspectorOf, pick, runCommand } from './support/workbench';

test.use({ serviceWorkers: 'allow' });

test('build a sandbox from nothing, step through a denial, fix it, and keep it', async ({
  context,
  page,
}) => {
  await openApp(page);
  const verdict = page.getByRole('region', { name: 'Verdict' });
  const lit = page.getByRole('tree').locator('[aria-current]');

  await test.step('build it through the forms', async () => {
    await page.getByRole('button', { name: /^Scenario:/ }).click();
    await page.getByRole('menuitem', { name: 'New scenario…' }).click();
    await page.getByRole('dialog').getByLabel('Name').fill('From nothing');
    await page.keyboard.press('Enter');
    const follow = async (type, name, picks = {}) => {
      await page
        .getByRole('region', { name: 'First steps' })
        .getByRole('button', { name: `Add a ${type}` })
        .click();
      await create(page, type, name, picks);
    };
    await follow('user', 'mia');
    await runCommand(page, 'new group');
    await create(page, 'group', 'planners', { 'Add to Members': 'mia' });
    await follow('metastore', 'north');
    await follow('catalog', 'supply');
    await grant(page, 'planners', 'USE CATALOG');
    await follow('schema', 'stock');
    await follow('table', 'parts');
    await grant(page, 'planners', 'SELECT');
    await follow('workspace', 'ops', { 'Add to Members': 'planners' });
  });

  await test.step('ask, and step through the denial', async () => {
    await pick(page, 'Principal', 'mia');
    await page.getByRole('treeitem', { name: 'parts' }).click();
    await inspectorOf(page).getByRole('button', { name: 'Ask about it' }).click();
    await expect(page.getByRole('combobox', { name: 'Object', exact: true })).toHaveValue(
      'supply.stock.parts',
    );
    await pick(page, 'Action', 'select');
    await expect(verdict).toContainText('Denied');
    await expect(verdict).toContainText('USE SCHEMA');
    await expect(lit).toHaveText([/mia/, /stock/]);
    await page.getByRole('button', { name: 'Previous step' }).click();
    await expect(lit).toHaveText([/mia/, /planners/, /supply/]);
    await page.getByRole('button', { name: 'Next step' }).click();
    await expect(lit).toHaveText([/mia/, /stock/]);
    await expectAccessible(page);
  });

  await test.step('grant what is missing', async () => {
    await page.getByRole('treeitem', { name: 'stock' }).click();
    await grant(page, 'planners', 'USE SCHEMA');
    await expect(verdict).toContainText('Allowed');
    await expectSaved(page);
  });

  await test.step('reload offline', async () => {
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    await page.reload();
    await expect(verdict).toContainText('Allowed');
  });

  await test.step('save the file, delete the scenario and open the file', async () => {
    const question = page.url();
    const saving = page.waitForEvent('download');
    await runCommand(page, 'Save as YAML');
    const text = readFileSync(await (await saving).path(), 'utf8');
    await runCommand(page, 'Delete scenario');
    await expect(page.getByRole('button', { name: 'Scenario: From nothing' })).toBeHidden();
    await openScenario(page, text);
    await page.goto(question);
    await expect(verdict).toContainText('Allowed');
    await page.getByRole('treeitem', { name: 'stock' }).click();
    await expect(inspectorOf(page).getByRole('group', { name: 'planners' })).toContainText('USE SCHEMA');
  });
});
