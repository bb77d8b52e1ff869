import { writeFileSync } from 'node:fs';
import path from 'node:path';
import { openEstate, parseTime, rest } from './browser';
import { grantlab, inFreshProcess } from './command-line';
import { driverFor } from './features';
import { guardrailsFor } from './guardrails';
import type { Lab } from './lab';
import { median, megabytes, type Report } from './measure';
import { makeRealEstate } from './real-estate';
import { doWork, REAL_WORKS } from './real-works';

/** The size that the targets are set for. */
const JUDGED = 20_000;
const CHECKS = 5000;
/** They have no target of their own. */
const UNJUDGED = /call-outs|Fixes|Take-away|after a pause/;

function written(lab: Lab, name: string, data: unknown) {
  writeFileSync(path.join(lab.folder, `${name}.json`), JSON.stringify(data));
  return `${name}.json`;
}

const fresh = (lab: Lab, work: string, file: string) =>
  median([0, 1, 2].map(() => inFreshProcess(lab, work, file)));

/** Each work in a worker that has only just opened the estate, and then `JSON.parse` in the same browser. */
async function inThePage(lab: Lab, file: string, cast) {
  const times = new Map<string, number>();
  const parse = await lab.withPage(async (page) => {
    await openEstate(page, file);
    await rest(page);
    const whatIfs = REAL_WORKS.filter((work) => work.startsWith('What-if'));
    for (const [at, work] of [...REAL_WORKS, ...whatIfs].entries()) {
      const hasPause = at >= REAL_WORKS.length;
      const driver = driverFor(page, (title, time) =>
        times.set(hasPause ? `${title}, after a pause` : title, time),
      );
      await page.reload();
      await page.locator('main h1').waitFor();
      // Nobody edits at once, and meanwhile the page does what it can.
      if (hasPause) await page.evaluate(() => window.callWorker('groundwork', 'lay'));
      await doWork(driver, work, cast);
      if (work.startsWith('What-if')) await driver.call('drafts.discard');
      await driver.call('scenarios.flush');
    }
    return parseTime(page, file);
  });
  return { times, parse };
}

function commands(report: Report, lab: Lab, size: number, file: string, { data, cast }) {
  const name = String(size);
  const joined = data.principals.map((each) =>
    each.name === cast.team ? { ...each, members: [...each.members, cast.outsider] } : each,
  );
  const edited = written(lab, `joined-${size}`, { ...data, principals: joined });
  const [same, differing] = [grantlab(lab, ['diff', file, file]), grantlab(lab, ['diff', file, edited], 1)];
  report.atMost('grantlab diff of one edit', name, differing.time, same.time, 'no change', 1.5);
  report.atMost('Peak memory: that diff', name, differing.memory, same.memory, 'no change', 2, megabytes);
  const opened = grantlab(lab, ['check', file]).memory;
  for (const args of [
    ['what-can', file, cast.reader],
    ['who-can', file, 'read', '--tag', 'pii'],
    ['findings', file],
  ])
    report.atMost(
      `Peak memory: ${args[0]}`,
      name,
      grantlab(lab, args, 0, 1).memory,
      opened,
      'opening',
      2,
      megabytes,
    );
}

/** One line of a pull request can move most of the estate. */
const SWEEPING = {
  'all staff join a team': ({ principals }, { team }) =>
    principals.find(({ name }) => name === team).members.push('staff'),
  'one owner for all tables': ({ metastores: [{ objects }] }) =>
    objects.forEach((each) => each.type === 'table' && (each.owner = 'platform')),
  'no bindings': ({ metastores: [{ objects }] }) => objects.forEach((each) => delete each.bindings),
};

function gate(report: Report, lab: Lab, { data, cast }) {
  const guarded = { ...data, guardrails: guardrailsFor(data) };
  const before = written(lab, 'guarded', guarded);
  for (const [what, edit] of Object.entries(SWEEPING)) {
    const after = structuredClone(guarded);
    edit(after, cast);
    const { time } = grantlab(
      lab,
      ['diff', before, written(lab, 'swept', after), '--fail-on', 'breakage'],
      0,
      1,
    );
    report.time(`The breakage gate with 50 guardrails: ${what}`, String(JUDGED), time);
  }
}

const total = (times: Map<string, number>) =>
  [...times].reduce((sum, [work, time]) => sum + (UNJUDGED.test(work) ? 0 : time), 0);

/** Every costly shape at once. P is the time of `JSON.parse` on the estate's file. */
export async function benchRealEstates(report: Report, lab: Lab, sizes: number[]) {
  report.heading('Real-shaped estates, by their number of tables');
  const totals = new Map<number, number>();
  for (const size of sizes) {
    const [name, estate] = [String(size), makeRealEstate(size, lab.seed)];
    const file = written(lab, `real-${size}`, estate.data);
    const row = (work: string, time: number, parse: number, target: number) =>
      size === JUDGED && !UNJUDGED.test(work)
        ? report.atMost(work, name, time, parse, 'P', target)
        : report.time(work, name, time);
    row('Open, to the first explained answer', fresh(lab, 'open', file), fresh(lab, 'parse', file), 6);
    const { times, parse } = await inThePage(lab, file, estate.cast);
    for (const [work, time] of times) row(work, time, parse, 5);
    totals.set(size, total(times));
    const tenth = totals.get(size / 10);
    if (tenth)
      report.atMost(
        'All of those, on ten times the estate',
        name,
        total(times),
        tenth,
        `${size / 10} tables`,
        12,
      );
    if (size !== JUDGED) continue;
    const checked = written(lab, 'checked', makeRealEstate(size, lab.seed, { checks: CHECKS }).data);
    report.atMost(
      'Open, and run 5,000 checks',
      name,
      fresh(lab, 'check', checked),
      fresh(lab, 'parse', checked),
      'P',
      10,
    );
    const single = makeRealEstate(size, lab.seed, { workspaces: 1 });
    const alone = await inThePage(lab, written(lab, 'one-workspace', single.data), single.cast);
    report.atMost('All of those, in 30 workspaces', name, total(times), total(alone.times), 'one', 2);
    commands(report, lab, size, file, estate);
    gate(report, lab, estate);
  }
}
