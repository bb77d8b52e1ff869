import { describe, expect, it } from 'vitest';
import { Engine } from '../../src/engine/engine';
import { scenarioOrThrow } from '../../src/formats/scenario/problems';
import { writeScenario } from '../../src/formats/scenario/write';
import { applyEach } from '../../src/lessons/changes';
import { compare } from '../../src/lessons/compare';
import { RULES_TAUGHT } from '../../src/lessons/course';
import { courseLesson } from '../../src/lessons/course-files';
import { excessOf } from '../../src/lessons/excess/excess';
import { culprits, judge, sandboxOf } from '../../src/lessons/judge';
import type { Lesson } from '../../src/lessons/lesson';
import { replay } from '../../src/model/edits';
import { rightsFor } from '../../src/model/levels';
import { isSecurableType } from '../../src/model/types';
import { finished } from '../../src/model/work';
import { everyAnswer } from '../support/brute-force';
import { Dice, seeds } from '../support/random-scenario';
import { scenarioFrom } from '../support/scenarios';

const grant = (on: string, who: string, ...rights: string[]) => ({ on, add: { grants: { [who]: rights } } });
const changed = (lesson: Lesson, changes: unknown[]) =>
  scenarioOrThrow(applyEach(sandboxOf(lesson), 'change', changes, []));

/** What is too much in a solution that meets every goal. */
function tooMuch(lesson: Lesson | string, ...changes: unknown[]) {
  if (typeof lesson === 'string') lesson = courseLesson(lesson);
  const suspect = culprits(lesson).indexOf(true);
  const { met, total, done, excess } = judge(lesson, changed(lesson, changes), { suspect });
  expect(met).toBe(total);
  expect(done).toBe(excess.length === 0);
  return excess.map(({ text }) => text);
}

const ORDERS = 'table:sales.core.orders';
const LEAST = grant(ORDERS, 'cleo', 'SELECT');

describe('a solution that meets every goal', () => {
  it('says who else got in', () => {
    expect(tooMuch('first-grant', grant(ORDERS, 'account users', 'SELECT'))).toEqual([
      expect.stringMatching(/^ben can now select from table sales.core.orders/),
    ]);
  });

  it('may not give the right person another action', () => {
    const parcels = 'table:depot.intake.parcels';
    const narrowed = {
      ...grant(parcels, 'loader', 'SELECT', 'INSERT', 'UPDATE'),
      remove: { grants: { loader: ['MODIFY'] } },
    };
    expect(tooMuch('writing-needs-reading', narrowed)).toEqual([
      'loader can now update table depot.intake.parcels.',
    ]);
  });

  it('may not open what has yet to be made, or let in whoever joins later', () => {
    const schema = grant('schema:retail.shop', 'rina', 'USE SCHEMA');
    const catalog = (who: string, ...more: string[]) => grant('catalog:retail', who, 'USE CATALOG', ...more);
    expect(tooMuch('usage-privileges', schema, catalog('rina', 'EXECUTE')).join()).toContain(
      'rina can now execute any future function in',
    );
    expect(tooMuch('usage-privileges', schema, catalog('account users')).join()).toContain(
      'anyone in the account',
    );
  });

  it('may not lift a mask, or give what shows only with arguments', () => {
    const policy = {
      type: 'policy',
      name: 'mine',
      kind: 'columnMask',
      columns: "has_tag('pii')",
      function: 'crm.core.redact',
    };
    const aimed = (fields: object) => ({ on: 'catalog:crm', create: { ...policy, ...fields } });
    expect(tooMuch('one-policy', aimed({ to: ['account users'], except: ['sam'] }))).toEqual([]);
    const masked = courseLesson('one-policy');
    const spare = { on: 'policy:crm.mask_pii', add: { except: ['analysts'] } };
    const spared = scenarioOrThrow(applyEach(masked.solved!, 'change', [spare], []));
    expect(finished(excessOf(masked.solved!, masked.solved!, spared))).toMatchObject([
      { text: 'ana can now select from table crm.core.customers with `phone` unmasked.' },
    ]);
    const secret = courseLesson('job-secret');
    const role = { on: 'servicePrincipal:admin_bot', add: { usedBy: ['devi'] } };
    const lent = scenarioOrThrow(applyEach(secret.solved!, 'change', [role], []));
    expect(finished(excessOf(secret.start, secret.solved!, lent))[0]?.text).toMatch(/run-as identity.*devi/);
  });

  it('may not hide a gain behind a new name or a new view', () => {
    const renamed = { ...grant('table:sales.core.salaries', 'ben', 'SELECT'), rename: 'other' };
    expect(tooMuch('first-grant', LEAST, renamed).join()).toContain(
      'ben can now select from table sales.core.other',
    );
    const view = {
      type: 'view',
      name: 'peek',
      owner: 'olga',
      reads: ['table:sales.core.salaries'],
      grants: { ben: ['SELECT'] },
    };
    expect(tooMuch('first-grant', LEAST, { on: 'schema:sales.core', create: view })).toEqual([
      'ben can now select from view sales.core.peek.',
    ]);
  });

  it('may not open data by way of a cluster, a run-as or a shared schema', () => {
    const beyond = (id: string, change: unknown, ...given: unknown[]) => {
      const lesson = courseLesson(id);
      const [start, solved] = [lesson.start, lesson.solved!].map((each) =>
        scenarioOrThrow(applyEach(each, 'change', given, [])),
      );
      const work = scenarioOrThrow(applyEach(solved!, 'change', [change], []));
      return finished(excessOf(start, solved!, work))
        .map(({ text }) => text)
        .join();
    };
    const cluster = (mode: string) => ({
      on: 'workspace:main',
      create: { type: 'cluster', name: 'side', mode, acl: { omar: 'CAN ATTACH TO' } },
    });
    expect(beyond('here-there-is-deny', cluster('no-isolation'))).toMatch(/^omar can now .* on cluster side/);
    expect(beyond('here-there-is-deny', cluster('standard'))).toBe('');
    expect(beyond('spring-cleaning', { on: 'job:export', set: { runAs: 'olga' } })).toMatch(
      /^Job export runs as olga, so its code can now /,
    );
    // She holds just what the solution gives its service principal.
    expect(beyond('works-by-hand', { on: 'job:ingest', set: { runAs: 'devi' } })).toBe('');
    expect(
      beyond(
        'share-owner',
        { on: 'share:coast', add: { assets: ['schema:sea.obs'] } },
        grant('schema:sea.obs', 'data_team', 'SELECT'),
      ),
    ).toContain('any future table in schema sea.obs');
  });

  it('may take another route, add what opens nothing, and leave what was open', () => {
    const group = { on: 'account', create: { type: 'group', name: 'reporters', members: ['cleo'] } };
    const table = { on: 'schema:sales.core', create: { type: 'table', name: 'scratch', owner: 'olga' } };
    const user = { on: 'account', create: { type: 'user', name: 'zoe' } };
    expect(tooMuch('first-grant', group, table, user, grant(ORDERS, 'reporters', 'SELECT'))).toEqual([]);

    const lesson = courseLesson('close-one-gate');
    const revokes = lesson.start
      .ofType('table')
      .filter(({ parent }) => lesson.start.get(parent).name === 'payroll');
    const each = revokes.map(({ name }) => ({
      on: `table:people.payroll.${name}`,
      remove: { grants: { theo: ['SELECT'] } },
    }));
    expect(tooMuch(lesson, ...each)).toEqual([]);
    expect(finished(compare(lesson, changed(lesson, each)))!.extra.join()).toContain('theo');
  });

  it('is judged alike after a backup has renumbered everything', () => {
    const lesson = courseLesson('first-grant');
    const early = { on: 'account', create: { type: 'group', name: 'early' } };
    const work = changed(lesson, [LEAST, early, { on: 'user:ben', delete: true }]);
    expect(judge(lesson, scenarioFrom(writeScenario(work))).done).toBe(true);
  });

  it('is held to the narrowest fix where the lesson has no solution', () => {
    const lesson = { ...courseLesson('first-grant'), solved: undefined };
    expect(tooMuch(lesson, LEAST)).toEqual([]);
    expect(tooMuch(lesson, grant(ORDERS, 'account users', 'SELECT'))).toHaveLength(1);
  });
});

it('finds every gain that single decisions find, after a random grant', () => {
  const solvable = [...RULES_TAUGHT.keys()].map(courseLesson).filter(({ solved }) => solved);
  const found = seeds(40).filter((seed) => {
    const dice = new Dice(seed);
    const { start, proposed, solved = start, id } = dice.pick(solvable);
    const on = dice.pick(
      solved
        .all()
        .filter((each) => isSecurableType(each.type) && rightsFor(solved, each, 'grants').length > 0),
    );
    if (!on) return false;
    const [to, right] = [dice.pick(solved.idsOf('user')), dice.pick(rightsFor(solved, on, 'grants'))];
    const work = replay(solved, [{ op: 'give', id: on.id, key: 'grants', to, right }]);
    const [was, meant, is] = [proposed?.base ?? start, solved, work].map((each) =>
      everyAnswer(new Engine(each)),
    );
    const gains = [...is.keys()].some((key) => !was.has(key) && !meant.has(key));
    if (gains)
      expect(finished(excessOf(proposed?.base ?? start, solved, work)), `${id}, seed ${seed}`).not.toEqual(
        [],
      );
    return gains;
  });
  expect(found.length).toBeGreaterThan(5);
});
