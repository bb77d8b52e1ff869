import { describe, expect, test } from 'vitest';
import { LEVEL_KINDS, LEVELS, rankOf } from '../../src/analysis/design/levels';
import { heldAbove, roleCells } from '../../src/analysis/design/matrix';
import { setLevel } from '../../src/analysis/design/set-level';
import { Standing } from '../../src/analysis/design/standing';
import { diff } from '../../src/analysis/diff/diff';
import { Engine } from '../../src/engine/engine';
import { commit } from '../../src/model/commit';
import { replay } from '../../src/model/edits';
import { rightsHeld } from '../../src/model/entity';
import { fullName } from '../../src/model/names';
import { finished } from '../../src/model/work';
import { YES } from '../../src/rules/requirement';
import { setCell } from '../../src/worker/features/roles';
import { callOuts, difference } from '../../src/worker/features/what-if';
import { Dice, randomScenario, seeds } from '../support/random-scenario';
import { scenarioFrom } from '../support/scenarios';
import { testSession } from '../worker/support';

const design = ({
  sales = '',
  gold = '',
  raw = '',
  more = '',
  guests = '',
  members = '[staff, guests]',
} = {}) =>
  scenarioFrom(`
    principals:
      - { type: group, name: analysts }
      - { type: group, name: staff, members: [analysts] }
      - { type: group, name: guests, ${guests} }
    metastores:
      - name: west
        objects:
          - { type: catalog, name: sales, ${sales} }
          - { type: schema, name: sales.gold, ${gold} }
          - { type: schema, name: sales.raw, ${raw} }
          ${more}
    workspaces: [{ name: prod, metastore: west, members: ${members} }]
  `);
const find = (scenario, name) => scenario.all().find((each) => fullName(scenario, each) === name);
const editsOf = (scenario, who, target, level) =>
  finished(setLevel(new Engine(scenario), find(scenario, who).id, find(scenario, target).id, level));
const set = (scenario, who, target, level) => replay(scenario, editsOf(scenario, who, target, level));
const told = (scenario, who, target, level) =>
  editsOf(scenario, who, target, level)
    .map(({ op, right, id, to }) => `${op} ${scenario.get(to).name} ${right} ${scenario.get(id).name}`)
    .sort();
const cell = (scenario, who, target) =>
  finished(roleCells(new Engine(scenario), [find(scenario, who)], [find(scenario, target)]))[0][0];
const READ = '[USE CATALOG, USE SCHEMA, SELECT]';
const TABLE = '- { type: table, name: sales.gold.orders, grants: { guests: [SELECT] } }';

describe('a cell', () => {
  test.each([
    [{}, 'analysts', 'none', undefined],
    [{ sales: `grants: { analysts: ${READ} }` }, 'analysts', 'read', 'from catalog'],
    [{ sales: `grants: { staff: ${READ} }` }, 'analysts', 'read', 'via staff'],
    [{ sales: `grants: { guests: ${READ} }`, members: '[]' }, 'guests', 'read', 'blocked'],
    [{ sales: 'owner: guests' }, 'guests', 'manage', 'no data'],
    [{ sales: 'unknown: [grants]' }, 'guests', 'none', 'manage?'],
    [{ sales: 'grants: { guests: [USE CATALOG, USE SCHEMA] }', more: TABLE }, 'guests', 'none', 'read some'],
  ])('of %j is, for %s, %s (%s)', (parts, who, level, note) => {
    expect(cell(design(parts), who, 'sales.gold')).toMatchObject({ level, note });
  });

  test('names the route that holds it up, and the workspace that stops it', () => {
    expect(
      cell(design({ sales: `grants: { staff: ${READ} }`, members: '[]' }), 'analysts', 'sales.raw').why,
    ).toEqual([
      'Reads: analysts → staff → SELECT on catalog sales.',
      'No workspace allows it: analysts is not assigned to workspace prod.',
    ]);
  });
});

describe('setting a cell', () => {
  test('gives the least, and none takes it all back', () => {
    expect(told(design(), 'guests', 'sales.gold', 'write')).toEqual([
      'give guests MODIFY gold',
      'give guests SELECT gold',
      'give guests USE CATALOG sales',
      'give guests USE SCHEMA gold',
    ]);
    const cleared = set(set(design(), 'guests', 'sales.gold', 'manage'), 'guests', 'sales.gold', 'none');
    expect(cleared.all().filter(({ grants }) => grants)).toEqual([]);
  });

  test('keeps the usage that another cell needs', () => {
    const both = set(set(design(), 'guests', 'sales.gold', 'read'), 'guests', 'sales.raw', 'read');
    expect(told(both, 'guests', 'sales.raw', 'none')).toEqual([
      'take guests SELECT raw',
      'take guests USE SCHEMA raw',
    ]);
  });

  const ORDERS = '- { type: table, name: sales.gold.orders';
  const POLICY = 'policies: [{ name: p, kind: grant, to: [account users], privileges: [EXECUTE] }]';

  test.each([
    [{ more: `${ORDERS}, unknown: [grants] }` }, []],
    [{ more: `${ORDERS}, unknown: [owner] }` }, []],
    [{ gold: 'unknown: [policies]' }, []],
    [{ gold: POLICY }, []],
    [{ sales: 'unknown: [grants]' }, []],
    [{ gold: 'unknown: [owner]' }, ['take guests USE SCHEMA gold']],
    [{ sales: 'unknown: [owner]' }, ['take guests USE CATALOG sales', 'take guests USE SCHEMA gold']],
  ])('keeps the usage that %j may need', (parts, taken) => {
    const hazy = set(design(parts), 'guests', 'sales.gold', 'read');
    expect(told(hazy, 'guests', 'sales.gold', 'none')).toEqual(['take guests SELECT gold', ...taken]);
  });

  test('narrows a catalog’s usage to the schemas whose grants are not known, and says what is left open', () => {
    const hazy = design({ sales: `grants: { guests: ${READ} }`, raw: 'unknown: [grants]' });
    expect(told(hazy, 'guests', 'sales', 'none')).toEqual([
      'give guests USE SCHEMA raw',
      'take guests SELECT sales',
      'take guests USE SCHEMA sales',
    ]);
    const after = set(hazy, 'guests', 'sales', 'none');
    expect(heldAbove(new Engine(after), find(after, 'guests').id, find(after, 'sales.raw').id, 'none')).toBe(
      'It is not known whether guests can still manage.',
    );
  });

  test.each(['grants', 'owner'])(
    'leaves a catalog’s usage alone where unknown %s may need it, or the cell had nothing',
    (key) => {
      const hazy = set(design({ raw: `unknown: [${key}]` }), 'guests', 'sales.gold', 'read');
      expect(told(hazy, 'guests', 'sales.gold', 'none')).toEqual([
        'take guests SELECT gold',
        'take guests USE SCHEMA gold',
      ]);
      expect(
        told(design({ sales: 'grants: { guests: [USE CATALOG] }' }), 'guests', 'sales.gold', 'none'),
      ).toEqual([]);
    },
  );

  test.each(seeds(6))(
    'in any estate shows what was set, and none gives nobody anything (seed %i)',
    (seed) => {
      const [dice, scenario] = [new Dice(seed), randomScenario(seed)];
      const engine = new Engine(scenario);
      for (const target of scenario.ofType('catalog', 'schema')) {
        const granted = target.grants?.map(({ to }) => scenario.get(to)).find(({ type }) => type !== 'user');
        const who = granted ?? dice.pick(scenario.ofType('group'));
        const after = (level) =>
          new Engine(replay(scenario, finished(setLevel(engine, who.id, target.id, level))));
        const [[{ level, note }]] = finished(roleCells(after('manage'), [who], [target]));
        expect(level === 'manage' || note?.endsWith('manage?'), `${who.name} ${target.name}`).toBe(true);
        expect(diff(engine, after('none')).lines.filter(({ kind }) => kind === 'gained')).toEqual([]);
      }
    },
  );

  test('hands down to a schema what it had from its catalog', () => {
    const mixed = set(set(design(), 'guests', 'sales', 'read'), 'guests', 'sales.gold', 'write');
    expect(told(mixed, 'guests', 'sales', 'none')).toEqual([
      'give guests SELECT gold',
      'give guests USE SCHEMA gold',
      'take guests SELECT sales',
      'take guests USE SCHEMA sales',
    ]);
  });

  test('hands SELECT down to a MODIFY that only may work, and gives nothing that was not held', () => {
    const hazy = design({
      sales: 'grants: { guests: [USE SCHEMA, SELECT] }, unknown: [grants]',
      gold: 'grants: { guests: [MODIFY] }',
    });
    expect(told(hazy, 'guests', 'sales', 'none')).toEqual([
      'give guests SELECT gold',
      'take guests SELECT sales',
    ]);
  });

  test.each([
    [{}, 'none', undefined],
    [{ raw: 'unknown: [grants]' }, 'none', 'schema sales.raw'],
    [{ raw: 'unknown: [grants]' }, 'read', undefined],
    [{ raw: 'unknown: [grants], grants: { guests: [MODIFY] }' }, 'none', undefined],
    [{ more: `${ORDERS}, unknown: [grants] }` }, 'none', 'table sales.gold.orders'],
    [{ more: '- { type: volume, name: sales.gold.files, unknown: [grants] }' }, 'none', undefined],
    [{ sales: `grants: { guests: ${READ} }, unknown: [grants]` }, 'none', 'catalog sales'],
    [{ raw: 'grants: { staff: [MODIFY] }' }, 'none', undefined],
    [{ raw: 'grants: { staff: [MODIFY] }', guests: 'unknown: [members]' }, 'none', 'schema sales.raw'],
  ])('with %j, to %s, says that a hidden MODIFY may stop on: %s', async (parts, level, place) => {
    const session = await testSession(design({ sales: `grants: { guests: ${READ} }`, ...parts }));
    const [who, target] = ['guests', 'sales'].map((name) => find(session.scenario, name).id);
    const { doubt } = finished(setCell(session, who, target, level));
    expect(doubt && /MODIFY on (.*) are known/.exec(doubt)[1]).toBe(place);
  });

  test('keeps the reading part of ALL PRIVILEGES, and reaches the tables of a schema', () => {
    const all = design({
      sales: 'grants: { guests: [USE CATALOG] }',
      gold: 'grants: { guests: [ALL PRIVILEGES] }',
      more: TABLE,
    });
    const reading = set(all, 'guests', 'sales.gold', 'read');
    expect(rightsHeld(find(reading, 'sales.gold').grants, find(all, 'guests').id).toSorted()).toEqual([
      'EXECUTE',
      'READ VOLUME',
      'SELECT',
      'USE SCHEMA',
    ]);
    expect(
      set(all, 'guests', 'sales.gold', 'none')
        .all()
        .filter(({ grants }) => grants),
    ).toEqual([]);
  });

  test.each(seeds(8))(
    'reaches its level, and spares the cells that have their own grant (seed %i)',
    (seed) => {
      const dice = new Dice(seed);
      let scenario = design();
      const [groups, places] = [scenario.ofType('group'), scenario.ofType('catalog', 'schema')];
      for (let step = 0; step < 14; step++) {
        const [who, target, level] = [dice.pick(groups), dice.pick(places), dice.pick(LEVELS)];
        const was = new Standing(new Engine(scenario));
        const edits = finished(setLevel(was.engine, who.id, target.id, level));
        const committed = commit(scenario, edits);
        if (!committed.ok) throw new Error(committed.problems[0].message);
        const now = new Standing(new Engine((scenario = committed.scenario)));
        const where = `step ${step}: ${who.name} ${target.name} ${level}`;
        for (const kind of LEVEL_KINDS) {
          if (rankOf(kind) <= rankOf(level)) expect(now.truth(who.id, target.id, kind), where).toBe(YES);
          else
            expect(
              now.supports(who.id, target.id, kind).filter(({ isOwn }) => isOwn),
              where,
            ).toEqual([]);
          for (const { id } of groups)
            for (const place of places) {
              const [before, after] = [was, now].map((each) => each.truth(id, place.id, kind));
              const isOwn = was.supports(id, place.id, kind).some((each) => each.isOwn);
              if (isOwn && !(id === who.id && place === target))
                expect(after, `${where}, ${id} ${place.name} ${kind}`).toBe(YES);
              if (level === 'none') expect(after, where).toBeLessThanOrEqual(before);
            }
        }
      }
    },
  );

  test('is one undo step, also in a draft, whose difference speaks of a design’s data', async () => {
    const session = await testSession(design({ sales: `grants: { staff: ${READ} }` }));
    const idOf = (name) => find(session.scenario, name).id;
    expect(finished(setCell(session, idOf('analysts'), idOf('sales.gold'), 'none'))).toMatchObject({
      changes: [],
      still: 'analysts can still read: analysts → staff → SELECT on catalog sales.',
    });
    session.startDraft();
    finished(setCell(session, idOf('guests'), idOf('sales.gold'), 'write'));
    expect(session.draft.changes).toHaveLength(1);

    const done = async (work) => {
      for (;;) {
        const step = await work.next();
        if (step.done) return step.value;
      }
    };
    const pair = { before: 'base', after: 'current' } as const;
    const { lines, isDesign } = await done(difference(session, { pair, filter: {} }, 10));
    expect(isDesign).toBe(true);
    expect(lines.items.map(({ summary }) => summary).join()).toMatch(/guests gains .*write/);
    expect(JSON.stringify(await done(callOuts(session, pair)))).not.toContain('new_table');
    session.undo();
    expect(cell(session.scenario, 'guests', 'sales.gold').level).toBe('none');
  });
});

test('a cell says so where a group that reads nothing can create tables', () => {
  const scenario = design({
    sales: 'grants: { guests: [USE CATALOG] }',
    gold: 'grants: { guests: [USE SCHEMA, CREATE TABLE] }',
  });
  expect(cell(scenario, 'guests', 'sales.gold')).toMatchObject({ level: 'none', note: 'creates' });
  expect(cell(scenario, 'guests', 'sales.raw').note).toBeUndefined();
});
