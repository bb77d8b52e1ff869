import type { Page } from '@playwright/test';
import { hrefOf } from '../../src/ui/shell/fragment';
import { runCommand } from '../e2e/support/workbench';
import { openEstate } from './browser';
import { select } from './cast';
import type { Lab } from './lab';
import type { Report } from './measure';

const LONG_TASK_MS = 50;
const KEY_DELAY_MS = 40;
const FIELDS = ['input[role=combobox]', '[contenteditable=true]', 'input[type=search]'];

/** The processor time of the longest task on the page's main thread, in milliseconds. */
async function longestTask(page: Page, act: () => Promise<void>) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ['toplevel'] });
  await act();
  const { traceEvents } = JSON.parse(String(await browser.stopTracing()));
  const threadOf = ({ pid, tid }) => `${pid} ${tid}`;
  const main = new Set(traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(threadOf));
  const tasks = traceEvents.filter((event) => event.tdur && main.has(threadOf(event)));
  if (tasks.length === 0) throw new Error('The trace holds no task of the page.');
  return tasks.reduce((longest, { tdur }) => Math.max(longest, tdur), 0) / 1000;
}

/** Scrolls through a part of the page and types into the first text field of each kind. */
async function scrollAndType(page: Page, selector: string, text: string) {
  const part = page.locator(selector);
  await part.hover();
  for (const distance of [600, 600, 600, 3000, -6000]) {
    await page.mouse.wheel(0, distance);
    await page.waitForTimeout(KEY_DELAY_MS);
  }
  for (const kind of FIELDS) {
    const field = part.locator(kind).filter({ visible: true }).first();
    if ((await field.count()) === 0) continue;
    await field.selectText();
    await page.keyboard.type(text, { delay: KEY_DELAY_MS });
    await page.waitForTimeout(3 * KEY_DELAY_MS);
    await field.blur();
  }
}

async function visit(page: Page, address: string, selector: string) {
  await page.evaluate((hash) => (location.hash = hash), address);
  await page.locator(selector).first().waitFor();
  await page.locator('main').getByRole('button', { name: 'Cancel' }).first().waitFor({ state: 'hidden' });
}

export async function benchLongTasks(report: Report, lab: Lab) {
  report.heading('The longest task while typing and scrolling');
  for (const size of lab.large)
    await lab.withPage(async (page) => {
      const { table, catalog, reader, outsider } = lab.cast(size);
      const access = (tab, params) => hrefOf('access', { tab, action: 'select', ...params });
      const view = (address, selector) => () => visit(page, address, selector);
      const filters = 'main .row:has(> [aria-label="Find objects"])';
      const draft = async () => {
        await page.evaluate(async (sql) => {
          await window.callWorker('drafts', 'start');
          await window.callWorker('sql', 'run', sql, {});
        }, `GRANT ALL PRIVILEGES ON CATALOG ${catalog} TO \`account users\``);
        await visit(page, '#/what-if', '[aria-label="Access gained and lost"] button');
        await page
          .getByRole('button', { name: /Gained/ })
          .first()
          .click();
        await page.getByRole('searchbox', { name: 'Find a principal' }).waitFor();
      };
      const places: [name: string, arrive: () => Promise<unknown>, text?: string, within?: string][] = [
        ['Ask', view(hrefOf('ask', select(outsider, table)), 'main figure')],
        ['Tree', async () => {}, 'table_12', 'aside:has([role=tree])'],
        ['Inspector', () => runCommand(page, catalog), 'group-12', '[aria-label=Inspector]'],
        ['Checks', view('#/checks', 'main li')],
        ['Who can', view(access('who', { object: `catalog:${catalog}` }), filters), 'table_12'],
        ['What can', view(access('what', { who: reader }), 'main th'), 'table_12'],
        ['Grid', view(access('grid', {}), '[aria-label="Find principals"]'), 'schema_1'],
        ['Side by side', view(access('two', { who: reader, other: outsider }), 'main th'), 'table_12'],
        ['Findings', view('#/findings', '[aria-label="Filter by object or principal"]')],
        ['SQL', view('#/sql', '[contenteditable=true]'), `SELECT * FROM ${table}`],
        ['Learn', view('#/learn', 'main h1:text("Learn")')],
        ['Reference', view('#/reference', '[aria-label="Search the reference"]'), 'select'],
        ['What-if', draft],
      ];
      await openEstate(page, lab.file(size));
      for (const [name, arrive, text = 'user12', within = 'main'] of places) {
        await arrive();
        await page.waitForTimeout(200);
        const longest = await longestTask(page, () => scrollAndType(page, within, text));
        report.atMost(`Longest task in ${name}`, size, longest, LONG_TASK_MS, 'a long task', 1);
      }
    });
}
