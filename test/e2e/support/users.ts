import { expect, type Page } from '@playwright/test';

/** The smallest edit that a person can make through the forms. */
export async function addUser(page: Page, name: string) {
  await page.locator('main').press('n');
  await page.getByRole('button', { name: 'User', exact: true }).click();
  const field = page.getByRole('dialog').getByLabel('Name', { exact: true });
  await field.fill(name);
  await field.press('Enter');
  await expect(page.getByRole('dialog')).toBeHidden();
}

/** Searches the tree for a name. */
export async function expectInTree(page: Page, name: string) {
  await page.getByRole('searchbox').first().fill(name);
  await expect(page.getByRole('treeitem', { name }).first()).toBeVisible();
}
