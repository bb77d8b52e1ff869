import type { Page } from '@playwright/test';
import { FAILING_JOB } from '../support/failing-job';
import { expect, expectAccessible, openApp, openScenario, test } from './support';
import { pick, runCommand } from './support/workbench';

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

const ETL = '6f1c2a3b-4d5e-4f60-8a7b-9c0d1e2f3a4b';
const TRACE = `Py4JJavaError: An error occurred while calling o412.saveAsTable.
: com.databricks.sql.managedcatalog.acl.UnauthorizedAccessException: PERMISSION_DENIED: User does not have MODIFY on Table 'sales.core.totals'.
\tat com.databricks.managedcatalog.UCReliableHttpClient.reliablyAndTranslateExceptions(UCReliableHttpClient.scala:87)`;

const verdictOf = (page: Page) => page.getByRole('region', { name: 'Verdict' });
const bestFix = (page: Page) => page.getByRole('region', { name: 'Fix it' }).getByRole('article').first();
const checksLink = (page: Page) =>
  page.getByRole('navigation', { name: 'Views' }).getByRole('link', { name: 'Checks' });
const currentStep = (page: Page) =>
  page.getByRole('region', { name: 'Steps' }).locator('li:has(> [aria-current=step])');
const clipboard = (page: Page) => page.evaluate(() => navigator.clipboard.readText());

async function pasteError(page: Page) {
  await page.getByRole('button', { name: 'Paste an error' }).click();
  await page.getByLabel('Error message').fill(TRACE);
}

test('a data engineer goes from a failing job’s error to the grant, whom to ask, and a link', async ({
  page,
  browser,
}) => {
  const dialog = page.getByRole('dialog');

  await test.step('reproduces the error with no scenario for it', async () => {
    await openApp(page);
    await pasteError(page);
    await expect(dialog).toContainText('This scenario has no table');
    await dialog.getByLabel('Who ran it').fill('etl');
    await dialog.getByLabel('It is a service principal').check();
    await expectAccessible(page);
    await dialog.getByRole('button', { name: 'Rebuild it in a new scenario' }).click();
    await expect(verdictOf(page)).toContainText("does not have MODIFY on Table 'sales.core.totals'");
    await expect(page.getByText('Rebuilt from one error message')).toBeVisible();
    await expect(bestFix(page)).toContainText('Ask the owner of table sales.core.totals');
    await expect(bestFix(page)).not.toContainText('What it breaks');
  });

  await test.step('follows the job from its trigger to the one grant that it lacks', async () => {
    await openScenario(page, FAILING_JOB.replace('name: etl', `name: etl, applicationId: ${ETL}`));
    await pasteError(page);
    await dialog.getByRole('link', { name: /^run.*nightly.*as etl.*Denied/ }).click();
    await expect(verdictOf(page)).toContainText('olga cannot complete a run of job nightly');
    await pick(page, 'Principal', 'ana');
    await expect(verdictOf(page)).toContainText(
      /ana cannot.*its run-as identity, etl, lacks MODIFY on table sales.core.totals/,
    );
    await expect(page.getByRole('button', { name: /^Blocked:/ })).toHaveCount(1);

    const lit = page.getByRole('figure').locator('button.lit');
    await page.getByRole('button', { name: /ana needs .*on job nightly/ }).click();
    await expect(currentStep(page)).toContainText(
      /ana\s*→\s*contractors\s*→\s*analysts\s*→\s*CAN MANAGE RUN/,
    );
    await expect(page.getByRole('figure').locator('.holder.lit')).toHaveText([
      'ana',
      'contractors',
      'analysts',
    ]);
    await page.keyboard.press('ArrowRight');
    await expect(currentStep(page)).toContainText(/Identity changes:.*runs as etl/s);
    await expect(lit).toContainText('etl');
    await page.keyboard.press('b');
    await expect(currentStep(page)).toContainText('etl lacks MODIFY');
    await expect(lit).toHaveText(/MODIFY/);
  });

  await test.step('copies a request for the owner', async () => {
    await page.getByRole('button', { name: 'See the fix' }).click();
    await expect(bestFix(page)).toBeInViewport();
    await bestFix(page).getByRole('button', { name: 'Copy a request' }).click();
    await expect
      .poll(() => clipboard(page))
      .toMatch(new RegExp(`Who can: olga\\..*GRANT MODIFY ON TABLE sales.core.totals TO \`${ETL}\`;`, 's'));
  });

  await test.step('sends a link, which a colleague reads on a phone', async () => {
    await page.getByRole('button', { name: 'Share this decision' }).click();
    const link = await dialog.getByRole('textbox', { name: 'Link' }).inputValue();
    await expectAccessible(page);
    await page.keyboard.press('Escape');

    const context = await browser.newContext({ viewport: { width: 375, height: 700 }, isMobile: true });
    const phone = await context.newPage();
    await phone.goto(link);
    await expect(verdictOf(phone).getByText(/etl, lacks MODIFY/)).toBeInViewport({ ratio: 1 });
    await expect(currentStep(phone)).toContainText('etl lacks MODIFY');
    await expect(bestFix(phone)).toContainText(/Who can apply it:\s*olga/);
    await bestFix(phone).getByText('SQL, CLI or Terraform').click();
    await expect(bestFix(phone)).toContainText('GRANT MODIFY');
    expect(await phone.locator('main').evaluate((main) => main.scrollWidth - main.clientWidth)).toBe(0);
    await expectAccessible(phone);
    await context.close();
  });

  await test.step('pins it as a check, which holds once the grant is made', async () => {
    await page.getByRole('button', { name: 'Pin as check' }).click();
    await expect(page.getByRole('button', { name: 'Pin', exact: true })).toBeFocused();
    await page.getByRole('radio', { name: 'Allowed' }).check();
    await page.getByRole('button', { name: 'Pin', exact: true }).click();
    await expect(checksLink(page)).toHaveAccessibleName(/1 failing/);
    await checksLink(page).click();
    await expect(page.getByText('1 passed, 1 failed')).toBeVisible();
    await expectAccessible(page);
    await page.getByRole('link', { name: /nightly/ }).click();
    await bestFix(page).getByRole('button', { name: 'Apply' }).click();
    await expect(verdictOf(page)).toContainText('Yes, ana can');
    await expect(checksLink(page)).not.toHaveAccessibleName(/failing/);

    await runCommand(page, 'nightly');
    await runCommand(page, 'Edit, rename');
    await dialog.getByLabel('Name', { exact: true }).fill('hourly');
    await page.keyboard.press('Enter');
    await expect(page).toHaveURL(/object=job%3Ahourly/);
    await checksLink(page).click();
    await page.getByRole('button', { name: 'Delete the check' }).last().click();
    await expect(page.getByText('1 passed, 0 failed')).toBeVisible();
  });
});
