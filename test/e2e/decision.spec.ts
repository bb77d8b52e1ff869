import type { Page } from '@playwright/test';
import { FAILING_JOB } from '../support/failing-job';
import { expect, expectAccessible, openApp, openScenario, test } from './support';
import { grant, pick, runCommand } from './support/workbench';

const verdictOf = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const view = (page: Page, name: string) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name });
const currentStep = (page: Page) =>
  page.getByRole('region', { name: 'Steps' }).locator('li:has(> [aria-current=step])');

async function openJob(page: Page) {
  await openScenario(page, FAILING_JOB);
  await expect(verdictOf(page)).toContainText('Yes, ana can select');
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
