import type { Page } from '@playwright/test';
import { startApp, timeVisit } from './browser';
import type { Lab } from './lab';
import { duration, type Report } from './measure';
import { tour, type Driver } from './tour';

/** Runs in the page: one call to the worker, with a question put to it again and again until that is done. */
async function timedCall({ name, args }) {
  const [QUESTION_EVERY_MS, LARGEST_RESULT] = [20, 500_000];
  const withFiles = async (value) => {
    if (value?.fetch) return window.fetchFile(value.fetch);
    return value?.files ? { ...value, files: await Promise.all(value.files.map(withFiles)) } : value;
  };
  const given = await Promise.all(args.map(withFiles));
  let [wait, done] = [0, false];
  const asking = async () => {
    for (;;) {
      await new Promise((resolve) => setTimeout(resolve, QUESTION_EVERY_MS));
      if (done) return;
      const asked = performance.now();
      await window.callWorker('ask', 'ask', {});
      wait = Math.max(wait, performance.now() - asked);
    }
  };
  const [questions, start] = [asking(), performance.now()];
  const result = await window.callWorker(...name.split('.'), ...given).finally(() => (done = true));
  const time = performance.now() - start;
  await questions;
  const json = JSON.stringify(result ?? null);
  return { time, wait, json: json.length > LARGEST_RESULT ? 'null' : json };
}

function driverFor(page: Page, cells: Map<string, string>): Driver {
  async function time(work: string | undefined, name: string, ...args) {
    const { time, wait, json } = await page.evaluate(timedCall, { name, args });
    const result = JSON.parse(json);
    if (result?.ok === false || result?.kind === 'refused' || result?.problem)
      throw new Error(`${name} was refused: ${json}`);
    if (work) cells.set(work, duration(time) + (wait > 0 ? ` (${duration(wait)})` : ''));
    return result;
  }
  return { time, call: (name, ...args) => time(undefined, name, ...args) };
}

/** Every feature through the worker in Chromium, from the page's message to the reply. */
export async function benchFeatures(report: Report, lab: Lab) {
  const estates = new Map<string, Map<string, string>>();
  for (const size of lab.sizes)
    await lab.withPage(async (page) => {
      await startApp(page);
      // This view asks nothing about the estate, so it adds no work of its own.
      await timeVisit(page, '#/learn', { selector: 'main h1', text: 'Learn' });
      // The first tour loads each feature's code.
      await tour(driverFor(page, new Map()), lab, 'S');
      estates.set(size, new Map());
      await tour(driverFor(page, estates.get(size)), lab, size);
    });
  report.byEstate('Features through the worker, with the longest wait of a question meanwhile', estates);
}
