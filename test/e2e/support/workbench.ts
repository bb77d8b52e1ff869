import { expect, type Locator, type Page } from '@playwright/test';

export const inspectorOf = (page: Page) => page.getByRole('complementary', { name: 'Inspector' });

/** Runs the palette's best match: a command, or an entity to select. */
export async function runCommand(page: Page, text: string) {
  await page.keyboard.press('ControlOrMeta+k');
  const field = page.getByRole('combobox', { name: 'Command or name' });
  await field.fill(text);
  await field.press('Enter');
  await expect(field).toBeHidden();
}

/** Types into a type-ahead field and takes the best match. */
export async function pick(within: Locator | Page, label: string | RegExp, text: string) {
  const field = within.getByRole('combobox', { name: label, exact: true });
  await field.fill(text);
  await field.press('Enter');
  await expect(field).toHaveAttribute('aria-expanded', 'false');
}

/** Fills in the open form for a new entity. `picks` maps the label of a type-ahead field to its choice. */
export async function create(page: Page, type: string, name: string, picks: Record<string, string> = {}) {
  const form = page.getByRole('dialog', { name: `New ${type}` });
  await form.getByLabel('Name', { exact: true }).fill(name);
  for (const [label, text] of Object.entries(picks)) await pick(form, label, text);
  await form.getByRole('button', { name: 'Create', exact: true }).click();
  await expect(inspectorOf(page).getByRole('heading', { level: 2 })).toHaveText(name);
}

/** Grants through the dialog that `button` opens in the inspector. */
export async function grant(page: Page, principal: string, right: string, button = 'Grant') {
  await inspectorOf(page).getByRole('button', { name: button, exact: true }).click();
  const form = page.getByRole('dialog', { name: /^Grant on/ });
  await pick(form, 'Add to Principals', principal);
  await form.getByLabel(right, { exact: true }).check();
  await form.getByRole('button', { name: 'Grant', exact: true }).click();
  await expect(form).toBeHidden();
}
