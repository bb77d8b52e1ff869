import type { Page } from '@playwright/test';
import { startApp, rest, type Sight } from './browser';
import type { Lab } from './lab';
import { duration, type Report } from './measure';
import { tour, type Driver } from './tour';

type Timed = { name: string; args: unknown[] } | { done: Sight };

/** Runs in the page: a call to the worker, or the open palette's command, perhaps with a question put again and again meanwhile. */
async function timedWork({ work, asksMeanwhile }: { work: Timed; asksMeanwhile: boolean }) {
  const [QUESTION_EVERY_MS, LARGEST_RESULT] = [20, 500_000];
  // A second worker takes this name over.
  const { callWorker } = window;
  const withFiles = async (value) => {
    if (value?.fetch) return window.fetchFile(value.fetch);
    return value?.files ? { ...value, files: await Promise.all(value.files.map(withFiles)) } : value;
  };
  const given = 'args' in work ? await Promise.all(work.args.map(withFiles)) : [];
  const enter = new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, cancelable: true });
  const run = () =>
    'args' in work
      ? callWorker(...work.name.split('.'), ...given)
      : window.timeUntil(() => document.activeElement.dispatchEvent(enter), [work.done]);
  let [wait, isDone] = [0, false];
  const asking = async () => {
    while (asksMeanwhile) {
      await new Promise((resolve) => setTimeout(resolve, QUESTION_EVERY_MS));
      if (isDone) return;
      const asked = performance.now();
      await callWorker('ask', 'ask', {});
      wait = Math.max(wait, performance.now() - asked);
    }
  };
  const [questions, start] = [asking(), performance.now()];
  const result = await run().finally(() => (isDone = true));
  const time = performance.now() - start;
  await questions;
  window.callWorker = callWorker;
  const json = JSON.stringify(result ?? null);
  return { time, wait, json: json.length > LARGEST_RESULT ? 'null' : json };
}

export function driverFor(
  page: Page,
  note: (title: string, time: number, wait: number) => void,
  { asksMeanwhile = false } = {},
): Driver {
  async function time(title: string | undefined, work: Timed) {
    const { time, wait, json } = await page.evaluate(timedWork, { work, asksMeanwhile });
    const result = JSON.parse(json);
    if (result?.ok === false || result?.kind === 'refused' || result?.problem)
      throw new Error(`${JSON.stringify(work)} was refused: ${json}`);
    if (title) note(title, time, wait);
    return result;
  }
  return {
    call: (name, ...args) => time(undefined, { name, args }),
    time: (title, name, ...args) => time(title, { name, args }),
    async command(title, label, done) {
      await page.keyboard.press('ControlOrMeta+k');
      await page.getByRole('combobox', { name: 'Command or name' }).fill(label);
      await page.getByRole('option').first().filter({ hasText: label }).waitFor();
      await time(title, { done });
      await page.keyboard.press('Escape');
      await page
        .getByRole('button', { name: 'Dismiss' })
        .evaluateAll((buttons: HTMLElement[]) => buttons.forEach((button) => button.click()));
    },
  };
}

/** Every feature through the worker in Chromium, from the page's message to the reply. */
export async function benchFeatures(report: Report, lab: Lab) {
  const estates = new Map<string, Map<string, string>>();
  for (const size of lab.sizes)
    await lab.withPage(async (page) => {
      await startApp(page);
      await rest(page);
      // The first tour loads each feature's code.
      await tour(
        driverFor(page, () => {}),
        lab,
        'S',
      );
      const cells = new Map<string, string>();
      const note = (title, time, wait) =>
        cells.set(title, duration(time) + (wait > 0 ? ` (${duration(wait)})` : ''));
      await tour(driverFor(page, note, { asksMeanwhile: true }), lab, size);
      estates.set(size, cells);
    });
  report.byEstate('Features through the worker, with the longest wait of a question meanwhile', estates);
}
