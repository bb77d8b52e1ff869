import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { parseTime, SAVED, startApp, timeDrop, rest, timeVisit, VERDICT } from './browser';
import type { Lab } from './lab';
import { duration, type Report } from './measure';
import { makeRealEstate } from './real-estate';

const SIZE = 20_000;
const DRAWN = '[aria-label="Map of access"] .wire';

/** The map of a real-shaped estate in Chromium, from cold. Its first picture has every box and a part of the lines. */
export async function benchMap(report: Report, lab: Lab) {
  const { data, cast } = makeRealEstate(SIZE, lab.seed);
  writeFileSync(path.join(lab.folder, 'map.json'), JSON.stringify(data));
  await lab.withPage(async (page) => {
    await startApp(page);
    await timeDrop(page, 'map.json', [{ selector: VERDICT, text: cast.reader }]);
    await page.getByText(/^Opened “/).waitFor();
    await page.locator(SAVED.selector).waitFor();
    await rest(page);
    const first = await timeVisit(page, '#/access?tab=map', { selector: DRAWN });
    const more = await page.evaluate(
      (selector) => window.timeUntil(() => {}, [{ selector }]),
      `[aria-busy=false] ${DRAWN}`,
    );
    const parse = await parseTime(page, 'map.json');
    report.heading('The map');
    report.atMost('First picture', 'Real', first, parse, 'JSON.parse', 5);
    report.row('Every line', 'Real', duration(first + more), '', ((first + more) / parse).toPrecision(3));
  });
}
