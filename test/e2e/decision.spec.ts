import { readFile } from 'node:fs/promises';
import type { Page } from '@playwright/test';
import { FAILING_JOB } from '../support/failing-job';
import { expect, expectAccessible, openApp, openScenario, test } from './support';
import { grant, inspectorOf, pick, runCommand } from './support/workbench';

const verdictOf = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const view = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name });
const currentStep = (page: Page) =>
  page.getByRole('region', { name: 'Steps' }).locator('li:has(> [aria-current=step])');

async function openJob(page: Page) {
  await openScenario(page, FAILING_JOB);
  await expect(verdictOf(page)).toContainText('Yes, ana can select');
}

async function exported(page: Page) {
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Export CSV' }).click();
  return readFile(await (await download).path(), 'utf8');
}

test('a failing job is followed from its trigger to the one grant that its service principal lacks', async ({
  page,
}) => {
  await openApp(page);
  await expect(verdictOf(page)).toContainText('No, ana cannot select');
  await openJob(page);
  await pick(page, 'Object', 'nightly');
  await expect(verdictOf(page)).toContainText('job nightly');
  await pick(page, 'Action', 'run end');
  await expect(verdictOf(page)).toContainText('etl lacks MODIFY on table sales.core.totals');
  await expect(page.getByRole('button', { name: /^Blocked:/ })).toHaveCount(1);

  await page.getByRole('button', { name: /ana needs .*on job nightly/ }).click();
  await expect(currentStep(page)).toContainText(/ana\s*→\s*contractors\s*→\s*analysts\s*→\s*CAN MANAGE RUN/);
  await expect(page.getByRole('figure').locator('.holder.lit')).toHaveText([
    'ana',
    'contractors',
    'analysts',
  ]);
  await page.keyboard.press('ArrowRight');
  await expect(currentStep(page)).toContainText(/Identity changes:.*runs as etl/s);
  await expect(page.getByRole('figure').locator('button.lit')).toContainText('etl');
  await page.keyboard.press('ArrowRight');
  await page.reload();
  await expect(currentStep(page)).toContainText('etl must be assigned');
  await page.keyboard.press('b');
  await expect(currentStep(page)).toContainText('etl lacks MODIFY');
  await expect(page.getByRole('figure').locator('button.lit')).toHaveText(/MODIFY/);
  await expectAccessible(page);

  await page.getByRole('button', { name: 'Pin as check' }).click();
  await page.getByRole('radio', { name: 'Allowed' }).check();
  await page.getByRole('button', { name: 'Pin', exact: true }).click();
  await expect(view(page, 'Checks')).toContainText('1 failing');
  await view(page, 'Checks').click();
  await expect(page.getByText('1 passed, 1 failed')).toBeVisible();
  await expectAccessible(page);
  await page.getByRole('link', { name: /nightly/ }).click();

  await runCommand(page, 'sales.core.totals');
  await grant(page, 'etl', 'MODIFY');
  await expect(verdictOf(page)).toContainText('Yes, ana can');
  await expect(view(page, 'Checks')).toHaveText('Checks');

  await runCommand(page, 'nightly');
  await runCommand(page, 'Edit, rename');
  await page.getByRole('dialog').getByLabel('Name', { exact: true }).fill('hourly');
  await page.keyboard.press('Enter');
  await expect(page).toHaveURL(/object=job%3Ahourly/);
  await expect(verdictOf(page)).toContainText('job hourly');

  await view(page, 'Checks').click();
  await page.getByRole('button', { name: 'Delete the check' }).last().click();
  await expect(page.getByText('1 passed, 0 failed')).toBeVisible();
  await page.goBack();
  await page.setViewportSize({ width: 375, height: 700 });
  await expect(verdictOf(page)).toBeVisible();
  expect(await page.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
});

test('an auditor finds who can read personal data and how, from every side', async ({ page }) => {
  await openJob(page);
  await view(page, 'Access').click();
  await pick(page, 'Tag', 'pii');
  await expect(page.getByRole('group', { name: /^sales\./ })).toHaveCount(2);
  const customers = page.getByRole('group', { name: 'sales.core.customers' });
  await expect(customers.getByRole('row', { name: /^ana/ })).toContainText(
    /analysts\s*→\s*SELECT on schema sales.core.*masked: email/s,
  );
  await expect(page.getByText('Asked without compute')).toBeVisible();
  await expectAccessible(page);
  expect(await exported(page)).toContain(`"'=1+1",select,table:sales.core.customers`);
  await pick(page, 'Compute', 'bi');
  await expect(customers).toContainText('1 can');
  await customers.getByRole('link', { name: /^ana select/ }).click();
  await expect(verdictOf(page)).toContainText('via SQL warehouse bi');
  await expect(page.getByRole('region', { name: 'Filters and masks' })).toContainText('does not exempt ana');

  await runCommand(page, 'ana');
  await inspectorOf(page).getByRole('button', { name: 'What can…' }).click();
  await expect(page.getByRole('link', { name: 'ana select sales.core.orders: allowed' })).toBeVisible();
  await page.getByRole('tab', { name: 'Side by side' }).click();
  await pick(page, 'Second principal', 'etl');
  await expect(page.getByRole('link', { name: 'etl run nightly: denied' })).toBeVisible();
  await expect(page.getByRole('link', { name: /ana select sales.core.orders/ })).toHaveCount(0);
  await expectAccessible(page);

  await page.getByRole('tab', { name: 'Grid' }).click();
  await page.getByRole('button', { name: 'Clear Principal' }).click();
  await pick(page, 'Action', 'describe');
  await page.getByRole('link', { name: 'Members of analysts' }).click();
  await expect(page.getByRole('rowheader')).toHaveText(['analysts', 'contractors', 'ana', '=1+1']);
  await expectAccessible(page);
  await page.getByRole('link', { name: 'ana describe sales.vault.margins: denied' }).click();
  await expect(verdictOf(page)).toContainText('No, ana cannot');
});

test('a draft shows its effect, switches edits, exports, and is saved and compared', async ({ page }) => {
  await openJob(page);
  await view(page, 'What-if').click();
  await page.getByRole('button', { name: 'Start a draft' }).click();
  await runCommand(page, 'sales.vault');
  await grant(page, 'analysts', 'USE SCHEMA');
  await runCommand(page, 'sales.core.totals');
  await grant(page, 'etl', 'MODIFY');
  const lines = page.getByRole('list', { name: 'Access gained and lost' });
  await expect(lines).toContainText('run-end-to-end on job nightly');
  await expect(page.getByRole('region', { name: 'Dormant grants that wake' })).toContainText(
    'SELECT on table sales.vault.margins',
  );

  await page.getByRole('list', { name: 'Changes in the draft' }).getByRole('checkbox').last().uncheck();
  await expect(lines).not.toContainText('job nightly');
  await lines.getByRole('button', { name: /Gained/ }).click();
  await page.getByText('Export as SQL').click();
  await expect(page.getByText(/GRANT USE SCHEMA ON SCHEMA .*vault.* TO/)).toBeVisible();
  await expectAccessible(page);
  expect(await exported(page)).toContain('gained,ana,select,table:sales.vault.margins,prod');
  await lines.getByRole('row', { name: /^ana/ }).getByRole('button', { name: 'select' }).click();
  await page.getByRole('tab', { name: 'Before: denied' }).click();
  await expect(verdictOf(page)).toContainText('ana lacks USE SCHEMA');
  await page.keyboard.press('Escape');

  const banner = page.getByRole('group', { name: 'What-if draft' });
  await banner.getByRole('button', { name: 'Discard' }).click();
  await expect(banner).toBeHidden();
  await runCommand(page, 'Undo');
  await banner.getByRole('button', { name: 'Save as new…' }).click();
  await page.getByRole('dialog').getByRole('button', { name: 'Save' }).click();
  await expect(banner).toBeHidden();
  await page.getByRole('tab', { name: 'Compare two scenarios' }).click();
  await page.getByRole('combobox', { name: 'Before' }).selectOption({ label: 'The nightly job' });
  await expect(lines).toContainText(/Gained.*select/s);
  await page.getByRole('button', { name: 'Swap before and after' }).click();
  await expect(lines).toContainText(/Lost.*select/s);

  await page.getByRole('tab', { name: 'Draft' }).click();
  await page.getByRole('button', { name: 'Start a draft' }).click();
  await runCommand(page, 'sales.core.totals');
  await grant(page, 'etl', 'MODIFY');
  await banner.getByRole('button', { name: 'Keep' }).click();
  await expect(banner).toBeHidden();
  await page.goto('./#/ask?who=ana&action=run-end-to-end&object=job:nightly');
  await expect(verdictOf(page)).toContainText('Yes, ana can');
});
