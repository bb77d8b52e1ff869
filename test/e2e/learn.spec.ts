import { readFileSync } from 'node:fs';
import type { Locator, Page } from '@playwright/test';
import { dropFile, expect, expectAccessible, openApp, test } from './support';
import { grant, inspectorOf, runCommand } from './support/workbench';

const panelOf = (page: Page) => page.getByRole('region', { name: 'Lesson', exact: true });
const button = (within: Page | Locator, name: string | RegExp) =>
  within.getByRole('button', { name, exact: true });

/** Tabs towards a control until it has the focus, then presses a key. */
async function press(target: Locator, key = 'Enter') {
  const { keyboard } = target.page();
  const element = (await target.elementHandle())!;
  const nextKey = () =>
    element.evaluate((wanted) => {
      const active = document.activeElement!;
      if (active === wanted) return undefined;
      return active.compareDocumentPosition(wanted) & Node.DOCUMENT_POSITION_FOLLOWING ? 'Tab' : 'Shift+Tab';
    });
  for (let presses = 0, next; presses < 80 && (next = await nextKey()); presses++) await keyboard.press(next);
  await expect(target).toBeFocused();
  await keyboard.press(key);
}

async function inspect(page: Page, name: string) {
  await runCommand(page, name);
  await expect(inspectorOf(page).getByRole('heading', { level: 2 })).toHaveText(name.split('.').at(-1)!);
}

async function grantByKeys(page: Page, object: string, who: string, privilege: string) {
  await inspect(page, object);
  await press(button(inspectorOf(page), 'Grant'));
  const form = page.getByRole('dialog', { name: /^Grant on/ });
  await expect(form.getByRole('combobox')).toBeFocused();
  await page.keyboard.type(who);
  await page.keyboard.press('Enter');
  await press(form.getByLabel(privilege, { exact: true }), 'Space');
  await press(button(form, 'Grant'));
  await expect(form).toBeHidden();
}

async function startByKeys(page: Page, lesson: string) {
  await page.goto(`./#/learn?lesson=${lesson}`);
  await press(button(page, 'Start the lesson'));
  await expect(panelOf(page)).toContainText('goals met');
}

test('one lesson of each kind is finished by keyboard alone', async ({ page }) => {
  const panel = panelOf(page);
  const solved = () => expect(panel).toContainText('Solved.');
  await openApp(page, '#/learn');

  await test.step('predict', async () => {
    await press(button(page, 'Start the lesson'));
    await expect(page.getByText('Choose an action and an object')).toBeVisible();
    await press(button(panel, 'Allowed').nth(0));
    await press(button(panel, 'Allowed').nth(1));
    await expect(panel).toContainText('Not so. Ben stops at the schema.');
    await expect(page.getByText('ben lacks USE SCHEMA').first()).toBeVisible();
    await press(button(panel, 'Denied').nth(1));
    await press(button(panel, 'Denied').nth(2));
    await solved();
  });

  await test.step('make it work', async () => {
    await press(button(panel, /^Next/));
    await expect(panel).toContainText('cleo lacks SELECT');
    await press(button(panel, 'Hint'));
    await expect(panel.getByText(/^Hint \d/)).toHaveCount(1);
    await grantByKeys(page, 'sales.core.orders', 'account users', 'SELECT');
    await solved();
    await expect(panel).toContainText('ben gains select');
    await expectAccessible(page);
  });

  await test.step('lock it down', async () => {
    await startByKeys(page, 'close-one-gate');
    await inspect(page, 'people.payroll');
    await press(button(inspectorOf(page), /USE SCHEMA.*theo/));
    await expect(panel).toContainText('That is the least-privilege solution');
  });

  await test.step('find the cause', async () => {
    await startByKeys(page, 'broken-view');
    await press(panel.getByRole('link', { name: 'Steps' }).first());
    await expect(page.getByText('vic lacks USE CATALOG').first()).toBeVisible();
    await press(panel.getByRole('radio').first(), 'Space');
    await expect(panel).toContainText('No. The reader is not');
    await page.keyboard.press('ArrowDown');
    await expect(panel).toContainText('Yes. Vic kept SELECT');
    await grantByKeys(page, 'raw', 'vic', 'USE CATALOG');
    await solved();
  });

  await test.step('limited rights', async () => {
    await startByKeys(page, 'the-other-gate');
    await grantByKeys(page, 'corp', 'finn', 'USE SCHEMA');
    await expect(panel).toContainText('that takes the owner of catalog corp');
    await page.keyboard.press('ControlOrMeta+z');
    await press(panel.getByRole('link', { name: 'Use SQL' }));
    await press(page.locator('.cm-content'), 'ControlOrMeta+a');
    await page.keyboard.insertText(
      'GRANT USE SCHEMA ON SCHEMA corp.marketing TO finn; GRANT SELECT ON corp.marketing.leads TO finn;',
    );
    await page.keyboard.press('ControlOrMeta+Enter');
    await solved();
    await press(button(panel, 'Reset'));
    await expect(panel).toContainText('3 of 4 goals met');
  });

  await press(panel.getByRole('link', { name: 'Learn' }));
  await page.reload();
  await expect(page.getByText('5 of 52')).toBeVisible();
  await expectAccessible(page);
});

test('a trainer makes a lesson, and a colleague plays it from the file or from the library', async ({
  page,
}) => {
  await openApp(page, '#/learn?lesson=first-grant');
  await button(page, 'Start the lesson').click();
  await button(page, 'Copy to a sandbox').click();
  await expect(panelOf(page)).toBeHidden();
  await runCommand(page, 'Start a what-if draft');
  await inspect(page, 'sales.core.orders');
  await grant(page, 'cleo', 'SELECT');

  await runCommand(page, 'Turn into a lesson');
  const form = page.getByRole('dialog');
  await expect(form).toContainText('Grant SELECT on table sales.core.orders to cleo');
  await form.getByLabel('Title').fill('Month end');
  await form.getByLabel('Story').fill('<img src=x onerror=alert(1)> needs `orders`.');
  const downloading = page.waitForEvent('download');
  await button(form, 'Download the lesson').click();
  const text = readFileSync(await (await downloading).path(), 'utf8');
  await page.keyboard.press('Escape');

  await dropFile(page, 'bad.yaml', text.replace('story:', 'stroy:'));
  await expect(page.getByRole('dialog')).toContainText('Did you mean "story"?');
  await page.keyboard.press('Escape');
  await dropFile(page, 'month-end.yaml', text);
  await expect(panelOf(page)).toContainText('<img src=x onerror=alert(1)> needs orders.');

  const items = [{ file: 'year end.yaml', title: 'Year end' }];
  await page.route('**/library/index.json', (route) => route.fulfill({ json: { items } }));
  await page.route('**/library/year%20end.yaml', (route) =>
    route.fulfill({ body: text.replace('Month end', 'Year end') }),
  );
  await page.goto('./#/learn?library=year+end.yaml');
  await expect(page.getByRole('region', { name: 'Lessons from files' })).toContainText('Month end');
  await button(page, 'Open Year end').click();
  await expect(panelOf(page).getByRole('heading')).toHaveText('Year end');
});

test('a step leads to the reference, where an entry is found and tried', async ({ page }) => {
  await openApp(page);
  await page.getByRole('main').getByRole('link', { name: 'Reference' }).click();
  await expect(page.getByRole('article').getByRole('heading', { level: 2 })).toHaveText('uc.action.select');
  await page.getByRole('searchbox', { name: 'Search the reference' }).fill('write_volume');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('article').getByRole('link', { name: 'write-volume' })).toBeVisible();
  await expectAccessible(page);
  await button(page, 'Try it').click();
  await expect(page.getByText(/^Yes, ana can .* volume sales.core.invoices/)).toBeVisible();
});
