import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { EstateMap } from '../../src/analysis/map/estate-map';
import { behindLine } from '../../src/analysis/map/evidence';
import { USUAL_KINDS } from '../../src/analysis/map/kinds';
import { flattened, type Picture } from '../../src/analysis/map/picture';
import { Engine } from '../../src/engine/engine';
import { editsFor } from '../../src/model/editor';
import { replay } from '../../src/model/edits';
import { finished } from '../../src/model/work';
import { makeRealEstate } from '../bench/real-estate';
import { scenarioFrom } from '../support/scenarios';

const OVERVIEW = { opened: {}, pinned: [], kinds: USUAL_KINDS };
const boxesIn = ({ who, where, carriers }: Picture) => flattened([...who, ...where, ...carriers]);
const namer = (picture: Picture) => (key) => boxesIn(picture).find((box) => box.key === key)?.name;

function linesOf(picture: Picture, isWanted) {
  const name = namer(picture);
  return picture.lines
    .filter(isWanted)
    .map(({ from, to, tone, kind, extent }) => `${name(from)} ${tone} ${kind} ${name(to)}, ${extent}`)
    .sort();
}

const DESIGN = scenarioFrom(`
  principals:
    - { type: user, name: ana }
    - { type: group, name: analysts }
    - { type: group, name: auditors, members: [ana] }
  metastores:
    - name: west
      objects:
        - { type: catalog, name: sales, grants: { analysts: [USE CATALOG, USE SCHEMA, SELECT], ana: [USE CATALOG, USE SCHEMA, SELECT] } }
        - { type: catalog, name: hr, unknown: [grants] }
  guardrails:
    - { name: No analysts, who: analysts, never: read, object: "catalog:sales" }
    - { name: Waived, who: auditors, never: read, object: "catalog:sales", waive: [{ who: ana, note: Audit }] }
    - { name: Auditors write, who: auditors, always: insert, object: "catalog:sales" }
`);

describe('the map', () => {
  test('draws bindings, shares and jobs between the boxes that they join', () => {
    const company = scenarioFrom(readFileSync('src/lessons/examples/company.yaml', 'utf8'));
    const picture = finished(new EstateMap(new Engine(company)).picture(OVERVIEW));
    const name = namer(picture);
    expect(
      picture.bindings.map(({ box, workspace, mode }) => `${name(box)} ${name(workspace)} ${mode}`).sort(),
    ).toEqual([
      'berlin berlin read-write',
      'people prod read-write',
      'sales dev read-only',
      'sales prod read-write',
    ]);
    expect(
      picture.carriers.map((each) => `${each.from.map(name)} > ${each.name} > ${each.to.map(name)}`),
    ).toEqual(expect.arrayContaining(['sales > sales_totals > us_sales', 'sales > weekly_features > ml']));
    expect(linesOf(picture, ({ kind }) => kind === 'through')).toContain(
      'executives access through sales, all',
    );
  });

  test("draws an app's data", () => {
    const scenario = scenarioFrom(`
      metastores:
        - name: west
          objects: [{ type: catalog, name: a }, { type: schema, name: a.s }, { type: table, name: a.s.t }, { type: table, name: a.s.log }]
      workspaces:
        - { name: prod, metastore: west, objects: [{ type: app, name: desk, reads: ["table:a.s.t"], writes: ["table:a.s.log"] }] }
    `);
    const picture = finished(new EstateMap(new Engine(scenario)).picture(OVERVIEW));
    expect(
      picture.carriers.map(({ name, from, to }) => [name, ...[...from, ...to].map(namer(picture))]),
    ).toEqual([['desk', 't', 'log']]);
  });

  test('answers for a design with no tables or members, and shows what is unknown or broken', () => {
    const map = new EstateMap(new Engine(DESIGN));
    const picture = finished(map.picture(OVERVIEW));
    expect(linesOf(picture, () => true)).toEqual([
      'analysts access manage hr, unknown',
      'analysts access read sales, all',
      'analysts breach read sales, all',
      'auditors access manage hr, unknown',
      'auditors access read sales, all',
      'auditors lacking write sales, all',
    ]);
    expect(picture.guardrails.map(({ name }) => name)).toEqual(['No analysts', 'Auditors write']);
    const { instances } = finished(
      behindLine(
        map,
        OVERVIEW,
        picture.lines.find(({ tone }) => tone === 'breach'),
      ),
    );
    expect(instances.items[0].label).toMatch(/^No analysts · a new table in catalog sales/);
  });

  test('shows the loss of someone whom a draft deletes', () => {
    const draft = replay(
      DESIGN,
      editsFor(DESIGN, (editor) => editor.remove(DESIGN.ofType('user')[0].id)),
    );
    const picture = finished(new EstateMap(new Engine(draft), new Engine(DESIGN)).picture(OVERVIEW));
    expect(linesOf(picture, ({ tone }) => tone === 'lost')).toEqual(['auditors lost read sales, some']);
  });

  test.each([1, 0])('names a deleted catalog on the lines of the box that held it (opened: %i)', (opened) => {
    const [west, sales] = [DESIGN.idsOf('metastore')[0], DESIGN.idsOf('catalog')[0]];
    const pictureAfter = (steps: Parameters<typeof editsFor>[1]) => {
      const map = new EstateMap(new Engine(replay(DESIGN, editsFor(DESIGN, steps))), new Engine(DESIGN));
      const { lines, notes } = finished(map.picture({ ...OVERVIEW, opened: { [west]: opened } }));
      const named = lines.filter(({ tone }) => tone === 'lost').map(({ deleted }) => deleted);
      return [[...new Set(named)], notes.join().includes('draft deletes')];
    };
    expect(pictureAfter((editor) => editor.remove(sales))).toEqual([['sales'], true]);
    const ana = DESIGN.idsOf('user')[0];
    expect(pictureAfter((editor) => editor.take(sales, 'grants', ana))).toEqual([[undefined], false]);
  });

  test('starts with two dozen boxes on a large estate, as a sketch, and finds anything', () => {
    const scenario = scenarioFrom(JSON.stringify(makeRealEstate(4000, 1).data));
    const map = new EstateMap(new Engine(scenario));
    const picture = finished(map.picture(OVERVIEW, true));
    expect(picture.isSketch).toBe(true);
    expect(boxesIn(picture).length).toBeLessThanOrEqual(25);
    const pinned = ['table', 'user', 'group', 'notebook'].map((type) => scenario.idsOf(type).at(-1));
    const { who, where } = map.boxes({ ...OVERVIEW, pinned });
    const shown = flattened([...who, ...where]).map(({ id }) => id);
    expect(shown).toEqual(expect.arrayContaining(pinned));
    expect(shown.length).toBeLessThan(100);
  });
});
