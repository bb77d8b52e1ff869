import AxeBuilder from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';

export { expect };

/** Playwright's `test`, which also fails on an uncaught error or a breach of the security policy in any tab. */
export const test = base.extend({
  context: async ({ context }, use) => {
    const errors: string[] = [];
    context.on('weberror', (event) => errors.push(event.error().stack || event.error().message));
    context.on('console', (message) => {
      if (message.type() === 'error' && message.text().includes('Content Security Policy'))
        errors.push(message.text());
    });
    await use(context);
    expect(errors, 'errors in the page').toEqual([]);
  },
});

/** Opens the app, at an address such as `#/checks`, and waits until a scenario is open. */
export async function openApp(page: Page, address = '') {
  await page.goto(`./${address}`);
  await expect(page.locator('html')).toHaveAttribute('data-scenario', /./);
}

/** Drops a file on the page, as a person does from their desktop. */
export async function dropFile(page: Page, name: string, text: string) {
  const dataTransfer = await page.evaluateHandle(
    (file) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([file.text], file.name));
      return transfer;
    },
    { name, text },
  );
  for (const type of ['dragenter', 'dragover', 'drop'])
    await page.dispatchEvent('body', type, { dataTransfer });
}

/** Opens a scenario from YAML or JSON text, opening the app first if need be. */
export async function openScenario(page: Page, text: string, fileName = 'scenario.yaml') {
  if (page.url() === 'about:blank') await openApp(page);
  const root = page.locator('html');
  const before = await root.getAttribute('data-scenario');
  await dropFile(page, fileName, text);
  await expect(root).not.toHaveAttribute('data-scenario', before ?? '');
}

export async function expectSaved(page: Page) {
  await expect(page.locator('html')).toHaveAttribute('data-save', 'saved');
}

/** Runs axe on the page as it stands, in both colour schemes. */
export async function expectAccessible(page: Page) {
  for (const colorScheme of ['dark', 'light'] as const) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    const axe = new AxeBuilder({ page }).setLegacyMode();
    // Only contrast depends on the scheme.
    const { violations } = await (colorScheme === 'dark' ? axe.withRules('color-contrast') : axe).analyze();
    const found = violations.flatMap(({ id, nodes }) =>
      nodes.map((node) => `${id}: ${node.html.slice(0, 160)}\n${node.failureSummary}`),
    );
    expect(found, `accessibility in ${colorScheme} mode`).toEqual([]);
  }
}
