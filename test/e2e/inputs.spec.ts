import type { Page } from '@playwright/test';
import { expect, expectAccessible, expectSaved, openApp, openScenario, test } from './support';
import { inspectorOf, pick, runCommand } from './support/workbench';

const ESTATE = `grantlab: 1
name: Inputs
principals: [{ type: user, name: ana }, { type: user, name: anabel }, { type: group, name: team }]
metastores:
  - { name: west, objects: [{ type: catalog, name: sales }, { type: schema, name: sales.core }, { type: table, name: sales.core.orders }] }
  - { name: east }
workspaces: [{ name: prod, metastore: west, members: [ana, anabel] }]
expect: [{ who: ana, action: select, object: "table:sales.core.orders", result: deny }]`;

const field = (page: Page, name: string) => page.getByRole('combobox', { name, exact: true }).last();
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true }).last();

test.beforeEach(({ page }) => openScenario(page, ESTATE));

test('what is typed in full is saved by the first click on Create, and the rest is not dropped', async ({
  page,
}) => {
  await runCommand(page, 'New catalog');
  const form = page.getByRole('dialog', { name: 'New catalog' });
  await form.getByLabel('Name', { exact: true }).fill('hr');
  await field(page, 'Metastore').fill('west');
  await field(page, 'Owner').fill('an');
  await expect(page.getByRole('option', { name: /anabel/ })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Create').click();
  await expect(field(page, 'Owner')).toHaveAccessibleDescription('Choose one from the list.');
  await expect(field(page, 'Owner')).toHaveValue('an');

  await field(page, 'Owner').fill('Ana');
  await form.getByLabel('Tag key').fill('pii');
  await button(page, 'Create').click({ delay: 100 });
  const inspector = inspectorOf(page);
  await expect(inspector.getByRole('heading', { level: 2 })).toHaveText('hr');
  await expect(field(page, 'Owner')).toHaveValue('ana');
  await expect(inspector).toContainText('west');
  await expect(button(page, 'Remove tag pii')).toBeVisible();

  await inspector.getByLabel('Tag key').fill('gold');
  await button(page, 'Close the inspector').click();
  await runCommand(page, 'hr');
  await expect(button(page, 'Remove tag gold')).toBeVisible();
});

test('a picker works by mouse, leaves a composition alone, and hands Undo and the arrows back', async ({
  page,
}) => {
  await field(page, 'Principal').click();
  await expect(page.getByRole('option', { selected: true })).toContainText('ana');
  await page.getByRole('option', { name: /^team/ }).dblclick();
  await expect(field(page, 'Principal')).toHaveValue('team');
  await expect(page.getByRole('listbox')).toBeHidden();

  await field(page, 'Principal').fill('anab');
  await field(page, 'Principal').dispatchEvent('keydown', { key: 'Enter', isComposing: true });
  await expect(page.getByRole('option', { name: /anabel/ })).toBeVisible();
  await expect(field(page, 'Principal')).toHaveValue('anab');
  await page.keyboard.press('Enter');
  await expect(
    page
      .locator('main')
      .getByText(/anabel cannot/i)
      .first(),
  ).toBeVisible();
  await page.keyboard.press('ArrowRight');
  await expect(page).toHaveURL(/step=/);

  await runCommand(page, 'sales.core.orders');
  await pick(inspectorOf(page), 'Owner', 'team');
  await expect(button(page, 'Undo')).toBeEnabled();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(field(page, 'Owner')).toHaveValue('');
});

test('a picker keeps its keys, its focus and a composition while its code arrives', async ({
  page,
  context,
}) => {
  await expectSaved(page);
  let arrive;
  const held = new Promise((resolve) => (arrive = resolve));
  await page.route('**/picker-list-*.js', (route) => held.then(() => route.continue()));
  await page.reload();
  await field(page, 'Principal').click();
  await page.keyboard.type('an');
  for (const key of ['ArrowDown', 'Tab']) await page.keyboard.press(key);
  await expect(field(page, 'Action')).toBeFocused();
  const ime = await context.newCDPSession(page);
  const compose = (text: string) =>
    ime.send('Input.imeSetComposition', { text, selectionStart: text.length, selectionEnd: text.length });
  await compose('up');
  await expect(field(page, 'Action')).toHaveAttribute('aria-expanded', 'false');

  arrive();
  await expect(field(page, 'Principal')).toHaveValue('anabel');
  await expect(field(page, 'Action')).toHaveAttribute('aria-activedescendant');
  await compose('upd');
  await page.keyboard.insertText('upda');
  await expect(field(page, 'Action')).toHaveValue('upda');
  await expectAccessible(page);
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/who=anabel.*action=update/);
  await page.keyboard.press('ControlOrMeta+c');
  await expect(field(page, 'Action')).toHaveAttribute('aria-expanded', 'false');
});

test('a double click does a thing once, and quick steps each count', async ({ page }) => {
  await button(page, 'Theme and more').dblclick();
  await expect(page.getByRole('menuitemradio').first()).toBeFocused();
  await expectAccessible(page);
  await page.keyboard.press('Escape');
  await expect(button(page, 'Theme and more')).toBeFocused();
  await button(page, 'Theme and more').click();
  await expect(page.getByRole('menu')).toBeVisible();
  await page.getByText('Grantlab', { exact: true }).first().click();
  await expect(page.getByRole('menu')).toBeHidden();

  await page
    .getByRole('region', { name: 'Steps' })
    .getByRole('listitem')
    .first()
    .getByRole('button')
    .first()
    .click();
  await button(page, 'Next step').dblclick({ delay: 50 });
  await expect(page).toHaveURL(/step=3/);

  await pick(page, 'Principal', 'anabel');
  await expect(page.locator('main')).toContainText('anabel cannot');
  await page.getByRole('button', { name: /^Pin/ }).dblclick();
  await expect(page.getByRole('dialog')).toHaveCount(1);
  await page.getByRole('dialog').getByRole('button', { name: /^Pin/ }).dblclick();
  await expect(page.getByRole('dialog')).toBeHidden();
  await button(page, 'Undo').click();
  await expect(page.getByRole('banner').getByRole('button', { name: 'Undo' })).toBeDisabled();
});

test('neither a form nor a field takes its edit into a scenario that opens under it', async ({ page }) => {
  await runCommand(page, 'sales.core.orders');
  await inspectorOf(page).getByRole('button', { name: 'Grant', exact: true }).click();
  await expect(page.getByRole('dialog', { name: /^Grant on/ })).toBeVisible();
  await openScenario(page, ESTATE.replace('Inputs', 'Second'));
  await expect(page.getByRole('dialog')).toBeHidden();

  await runCommand(page, 'sales.core.orders');
  await inspectorOf(page).getByLabel('Tag key').fill('pii');
  await openScenario(page, ESTATE.replace('Inputs', 'Third'));
  await runCommand(page, 'sales.core.orders');
  await expect(inspectorOf(page).getByLabel('Tag key')).toBeVisible();
  await expect(button(page, 'Remove tag pii')).toBeHidden();
});

test('two tabs share the text of the console', async ({ page, context }) => {
  await expectSaved(page);
  const other = await context.newPage();
  await openApp(other, '#/sql');
  await openApp(page, '#/sql');
  const [first, second] = [page, other].map((tab) => tab.getByRole('textbox', { name: 'SQL script' }));
  await expect(second).toBeVisible();
  await first.fill('-- one');
  await expect(second).toHaveText('-- one');
  await second.press('ControlOrMeta+End');
  await second.pressSequentially(' two');
  await expect(first).toHaveText('-- one two');
});

test('a double click tries once, deletes one scenario, and does not confirm an erasure', async ({ page }) => {
  await expectSaved(page);
  await openApp(page, '#/reference?entry=privilege:SELECT');
  await button(page, 'Try it').dblclick({ delay: 50 });
  await expect(page).toHaveURL(/#\/ask/);
  await runCommand(page, 'All scenarios');
  const dialog = page.getByRole('dialog', { name: 'Scenarios' });
  const deletes = dialog.getByRole('button', { name: /^Delete / });
  // The first example, this file's scenario, and one sandbox.
  await expect(deletes).toHaveCount(3);
  await deletes.nth(1).dblclick({ delay: 150 });
  await expect(deletes).toHaveCount(2);
  await dialog.getByRole('tab', { name: /^Deleted/ }).click();
  await button(page, 'Erase them now…').dblclick({ delay: 50 });
  await expect(dialog.getByRole('button', { name: /^Restore / })).toHaveCount(1);
  await button(page, 'Yes, erase them for good').click();
  await expect(dialog).toContainText('Nothing deleted');
});

test('a button that is disabled under the focus keeps the keyboard’s place', async ({ page }) => {
  await runCommand(page, 'sales');
  await inspectorOf(page).getByLabel('Tag key').fill('pii');
  await button(page, 'Add tag').click();
  const [undo, redo] = [/^Undo/, /^Redo/].map((name) =>
    page.getByRole('banner').getByRole('button', { name }),
  );
  await expect(undo).toBeEnabled();
  await undo.press('Enter');
  await expect(undo).toBeDisabled();
  await expect(page.locator('header.stand-in, header .stand-in')).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Shift+z');
  await expect(redo).toBeDisabled();
  await expect(undo).toBeFocused();
});

test('a script goes with its scenario once that is erased, and no other does', async ({ page }) => {
  const stored = () => page.evaluate(() => Object.values(localStorage).join());
  const editor = page.getByRole('textbox', { name: 'SQL script' });
  await expectSaved(page);
  await openApp(page, '#/sql');
  await editor.fill('-- secret');
  await runCommand(page, 'Delete scenario');
  await expect(editor).not.toHaveText('-- secret');
  await editor.fill('-- kept');
  await expect.poll(stored).toMatch(/secret.*kept|kept.*secret/);

  await runCommand(page, 'All scenarios');
  await page.getByRole('tab', { name: /^Deleted/ }).click();
  await button(page, 'Erase them now…').click();
  await button(page, 'Yes, erase them for good').click();
  await expect.poll(stored).not.toContain('secret');
  expect(await stored()).toContain('kept');
});
