import type { Page } from '@playwright/test';

/** An element, and text that it holds. */
export type Sight = { selector: string; text?: string };

declare global {
  interface Window {
    /** Milliseconds from `act` until all of these are in the page and laid out. */
    timeUntil(act: () => void, sights: Sight[]): Promise<number>;
    fetchFile(name: string): Promise<File>;
  }
}

export const VERDICT = '[aria-label=Verdict]';
export const SAVED: Sight = { selector: 'html[data-save=saved]' };

function installProbes() {
  window.timeUntil = (act, sights) =>
    new Promise((resolve, reject) => {
      const patience = setTimeout(() => reject(new Error(`Never shown: ${JSON.stringify(sights)}`)), 120_000);
      const shows = ({ selector, text }: Sight) =>
        [...document.querySelectorAll(selector)].some((each) => !text || each.textContent.includes(text));
      const observer = new MutationObserver(() => {
        if (!sights.every(shows)) return;
        observer.disconnect();
        clearTimeout(patience);
        document.body.getBoundingClientRect();
        resolve(performance.now() - start);
      });
      observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
      const start = performance.now();
      act();
    });
  window.fetchFile = async (name) => new File([await (await fetch(name)).blob()], name);
}

export async function startApp(page: Page) {
  await page.addInitScript(installProbes);
  await page.goto('./');
  await page.locator(VERDICT).waitFor();
}

/** Drops a file on the page, and gives the time until `sights` show. */
export const timeDrop = (page: Page, file: string, sights: Sight[]) =>
  page.evaluate(
    async ({ file, sights }) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(await window.fetchFile(file));
      const drop = new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true });
      return window.timeUntil(() => document.body.dispatchEvent(drop), sights);
    },
    { file, sights },
  );

/** Every estate's one check is about this user. */
export const FIRST_ANSWER: Sight = { selector: VERDICT, text: 'user0@example.com' };

/** Starts the app and opens an estate in it. Gives the time from the drop to the first answer. */
export async function openEstate(page: Page, file: string) {
  await startApp(page);
  const time = await timeDrop(page, file, [FIRST_ANSWER]);
  await page.getByText(/^Opened “/).waitFor();
  await page.locator(SAVED.selector).waitFor();
  return time;
}

/** P in the page. It is the median of many rounds, as one takes twice as long as another if the heap has to grow. */
export const parseTime = (page: Page, file: string) =>
  page.evaluate(async (name) => {
    const text = await (await fetch(name)).text();
    const round = () => {
      const start = performance.now();
      JSON.parse(text);
      return performance.now() - start;
    };
    return Array.from({ length: 15 }, round).sort((a, b) => a - b)[7];
  }, file);

/** Goes to an address, and gives the time until `sights` show. */
export const timeVisit = (page: Page, address: string, ...sights: Sight[]) =>
  page.evaluate(({ address, sights }) => window.timeUntil(() => (location.hash = address), sights), {
    address,
    sights,
  });

/** This view asks nothing about the estate, so it adds no work of its own. */
export const rest = (page: Page) =>
  timeVisit(page, '#/reference', { selector: '[aria-label="Search the reference"]' });
