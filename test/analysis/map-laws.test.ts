import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { isDirect, waysTo } from '../../src/analysis/access/ways';
import { EstateMap } from '../../src/analysis/map/estate-map';
import { behindLine } from '../../src/analysis/map/evidence';
import { MAP_KINDS } from '../../src/analysis/map/kinds';
import { flattened, isChange } from '../../src/analysis/map/picture';
import { Engine } from '../../src/engine/engine';
import { isRecipientAction } from '../../src/engine/evaluate/request';
import { scenarioToData } from '../../src/formats/scenario/to-data';
import { finished } from '../../src/model/work';
import { actionKind } from '../../src/rules/actions';
import { YES } from '../../src/rules/requirement';
import { ranksFor } from '../../src/ui/map/order';
import { everyAnswer, peopleOf } from '../support/brute-force';
import { Dice, randomChange, randomScenario, seeds } from '../support/random-scenario';
import { CASE_FILES, scenarioFrom } from '../support/scenarios';

/** The overview, or a view with about half of its boxes opened, three times over. */
function viewOf(map: EstateMap, dice?: Dice) {
  const view = { opened: {}, pinned: [], kinds: MAP_KINDS };
  for (let round = 0; dice && round < 3; round++) {
    const { who, where } = map.boxes(view);
    for (const { key, state } of flattened([...who, ...where]))
      if (state !== 'leaf' && state !== 'open' && dice.chance(0.6)) view.opened[key] = 1;
  }
  return view;
}

const kindOf = (scenario, object, action) =>
  action === 'enter' ? action : actionKind(scenario.get(object).type, action);
const holds = (scenario, { ids, isDeep }, object) =>
  ids.some((id) => (isDeep ? scenario.isWithin(object, id) : id === object));

/** From single decisions: "box kind" to each person's best answer there. */
function bruteReach(engine: Engine, boxes, answers = everyAnswer(engine)) {
  const { scenario } = engine;
  const reach = new Map<string, Map<number, string>>();
  const note = (box, kind, who, result) => {
    const found = reach.get(`${box.key} ${kind}`) ?? new Map();
    if (result !== 'deny' && found.get(who) !== 'allow')
      reach.set(`${box.key} ${kind}`, found.set(who, result));
  };
  const homes = new Map(
    scenario.all().map(({ id }) => [id, boxes.filter((box) => holds(scenario, box, id))]),
  );
  for (const [key, result] of answers) {
    const [who, action, object] = key.split(' ');
    for (const box of homes.get(Number(object)))
      note(box, kindOf(scenario, Number(object), action), Number(who), result);
  }
  for (const box of boxes) {
    const inside = [...homes].flatMap(([id, own]) => (own.includes(box) ? id : []));
    for (const way of waysTo(scenario, inside)) {
      const { action, object, metastore } = way;
      const isPath = typeof object === 'string';
      if (isDirect(way) || (!isPath && inside.includes(object))) continue;
      const home = isPath ? undefined : scenario.enclosing(scenario.get(object), 'workspace');
      const all = scenario.ofType('workspace');
      const places = home
        ? [home]
        : all.length === 0
          ? [undefined]
          : all.filter((each) => !isPath || each.metastore === metastore);
      for (const place of places)
        for (const who of peopleOf(engine))
          note(box, 'through', who, engine.verdict({ who, action, object, metastore, workspace: place?.id }));
      if (!isPath && isRecipientAction(scenario.get(object).type, action))
        for (const who of scenario.idsOf('recipient'))
          note(box, 'through', who, engine.verdict({ who, action, object }));
    }
  }
  return reach;
}

const membersOf = (engine: Engine, { ids }) => [
  ...peopleOf(engine).filter(
    (who) =>
      engine.scenario.get(who).active !== false &&
      ids.some((id) => id < 0 && engine.membership.isIn(who, id) === YES),
  ),
  ...ids.filter((id) => id > 0),
];

function checkLines(map: EstateMap, view, answers) {
  const { lines } = finished(map.picture(view));
  const { who, places } = map.boxes(view);
  const reach = bruteReach(map.after, places.nodes, answers);
  const parties = flattened(who).map((node) => ({ key: node.key, members: membersOf(map.after, node) }));
  const expected = [];
  for (const box of places.nodes) {
    const answer = (kind, person) => reach.get(`${box.key} ${kind}`)?.get(person);
    const gravest = (person) => MAP_KINDS.find((kind) => answer(kind, person) === 'allow');
    const utmost = (person) => MAP_KINDS.find((kind) => answer(kind, person));
    for (const { key, members } of parties.filter((each) => each.members.length > 0)) {
      const shared = MAP_KINDS.filter((kind) => members.every((person) => answer(kind, person) === 'allow'));
      for (const kind of MAP_KINDS) {
        const sure = members.filter((person) => answer(kind, person) === 'allow').length;
        const unknown = members.filter(
          (person) => utmost(person) === kind && gravest(person) !== kind,
        ).length;
        const line = (extent, count, also = []) =>
          expected.push(`${key} ${box.key} ${kind} ${extent} ${count}/${members.length} ${also}`);
        if (kind === shared[0]) line('all', sure, shared.slice(1));
        else if (members.some((person) => gravest(person) === kind)) line('some', sure);
        if (unknown > 0) line('unknown', unknown);
      }
    }
    // Nobody's access is left to quiet lines alone.
    const around = places.nodes.filter((node) => flattened([node]).includes(box)).map(({ key }) => key);
    for (const person of peopleOf(map.after).filter(gravest)) {
      const isTold = lines.some(
        ({ from, to, kind, extent, isQuiet }) =>
          !isQuiet &&
          extent !== 'unknown' &&
          kind === gravest(person) &&
          (to === box.key || (kind === 'manage' && around.includes(to))) &&
          (from === undefined || parties.find(({ key }) => key === from).members.includes(person)),
      );
      if (!isTold) expect.fail(`${person} on ${box.name} is on no line`);
    }
  }
  const drawn = lines.filter(({ from, tone }) => from !== undefined && tone === 'access');
  expect(
    drawn
      .map(
        (each) => `${each.from} ${each.to} ${each.kind} ${each.extent} ${each.count}/${each.of} ${each.also}`,
      )
      .sort(),
  ).toEqual(expected.sort());
  return drawn;
}

const scenarios = [
  ...CASE_FILES.filter((_, at) => at % 8 === 0).map(({ name, text }) => ({
    name,
    seed: 1,
    make: () => scenarioFrom(text),
  })),
  ...seeds(3).map((seed) => ({ name: `seed ${seed}`, seed, make: () => randomScenario(seed) })),
];

describe('the map', () => {
  test.each(scenarios)(
    'has the lines that single decisions give, each with its steps: $name',
    ({ seed, make }) => {
      const [map, dice] = [new EstateMap(new Engine(make())), new Dice(seed)];
      const answers = everyAnswer(map.after);
      for (const view of [viewOf(map), viewOf(map, dice)]) {
        const lines = checkLines(map, view, answers);
        for (const line of lines.length > 0 ? [dice.pick(lines), dice.pick(lines)] : []) {
          const [first] = finished(behindLine(map, view, line)).instances.items;
          expect(map.after.verdict(first.question)).toBe(line.extent === 'unknown' ? 'unknown' : 'allow');
        }
      }
    },
  );

  test.each(seeds(4))('is the same when it takes over from the version before, seed %i', (seed) => {
    const dice = new Dice(seed);
    let map = new EstateMap(new Engine(randomScenario(seed)));
    const view = viewOf(map, dice);
    let warm = 0;
    for (let count = 0; count < 8; count++) {
      const engine = new Engine(randomChange(dice, map.scenario).scenario);
      map = new EstateMap(engine, undefined, map.reach.parcels);
      const [kept, fresh] = [map, new EstateMap(engine)].map(({ reach }) => {
        const { places } = map.boxes(view);
        return finished(reach.byPlace((id) => places.boxOf(id)?.key, MAP_KINDS));
      });
      const told = (found) =>
        [...found]
          .flatMap(([key, byKind]) =>
            [...byKind].flatMap(([kind, { sure, maybe }]) =>
              maybe.some(Boolean) ? `${key} ${kind} ${sure} ${maybe}` : [],
            ),
          )
          .sort();
      expect(told(kept)).toEqual(told(fresh));
      warm += Number(map.reach.parcels.isWarm);
    }
    expect(warm).toBeGreaterThan(0);
  });

  test.each(seeds(2))('sketches only what is so, seed %i', (seed) => {
    const map = new EstateMap(new Engine(randomScenario(seed)));
    const { places } = map.boxes(viewOf(map));
    const [sketch, whole] = (['sketch', 'byPlace'] as const).map((way) =>
      finished(map.reach[way]((id) => places.boxOf(id), MAP_KINDS)),
    );
    expect(sketch.size).toBeGreaterThan(0);
    for (const [box, byKind] of sketch)
      for (const [kind, { sure }] of byKind)
        expect(map.roster.idsIn(whole.get(box)?.get(kind)?.sure ?? new Int32Array())).toEqual(
          expect.arrayContaining(map.roster.idsIn(sure)),
        );
  });

  test.each(seeds(4))("marks exactly a draft's changes, seed %i", (seed) => {
    const [base, dice] = [randomScenario(seed), new Dice(seed)];
    let draft = base;
    for (let count = 0; count < 12; count++) draft = randomChange(dice, draft).scenario;
    const map = new EstateMap(new Engine(draft), new Engine(base));
    const emptyLocals = ({ scenario }) =>
      scenario
        .ofType('localGroup')
        .flatMap(({ id, implicit, members }) => (implicit || members?.length ? [] : id));
    const people = [
      ...new Set([map.before, map.after].flatMap((each) => [...peopleOf(each), ...emptyLocals(each)])),
    ];
    const [was, is] = [everyAnswer(map.before, people), everyAnswer(map.after, people)];
    for (const view of [viewOf(map), viewOf(map, dice)]) {
      const { places } = map.boxes(view);
      const expected = new Set();
      for (const key of new Set([...was.keys(), ...is.keys()])) {
        const results = [was.get(key), is.get(key)];
        if (results[0] === results[1]) continue;
        const [who, action, object] = key.split(' ');
        const box = places.markOf(Number(object));
        const tone = results.includes('unknown') ? 'uncertain' : results[1] ? 'gained' : 'lost';
        if (box)
          expected.add(
            `${tone} ${box.key} ${kindOf((results[1] ? map.after : map.before).scenario, Number(object), action)} ${who}`,
          );
      }
      const marked = [...finished(map.marks(places)).byTone]
        .filter(([tone]) => isChange(tone))
        .flatMap(([tone, byBox]) =>
          [...byBox].flatMap(([box, byKind]) =>
            [...byKind].flatMap(([kind, { sure }]) =>
              map.roster.idsIn(sure).map((who) => `${tone} ${box.key} ${kind} ${who}`),
            ),
          ),
        );
      // Seeing goes without saying beside a graver change.
      const told = (all) =>
        all
          .filter(
            (each) =>
              !MAP_KINDS.some(
                (kind) => kind !== 'see' && each.includes(' see ') && all.includes(each.replace('see', kind)),
              ),
          )
          .sort();
      expect(told(marked)).toEqual(told([...expected]));
    }
  });
});

const backwards = (data) =>
  Array.isArray(data)
    ? data.map(backwards).reverse()
    : data && typeof data === 'object'
      ? Object.fromEntries(Object.entries(data).map(([key, value]) => [key, backwards(value)]))
      : data;

/** The picture with two rounds of boxes opened, and its ranks, with positions in place of keys and no ids. */
function drawn(data) {
  const map = new EstateMap(new Engine(scenarioFrom(JSON.stringify(data))));
  const view = { opened: {}, pinned: [], kinds: MAP_KINDS };
  return [0, 1, 2].map(() => {
    const picture = finished(map.picture(view));
    const boxes = flattened([...picture.who, ...picture.where, ...picture.carriers]);
    const positions = new Map(boxes.map(({ key }, at) => [key, at]));
    for (const { key, state } of boxes) if (state === 'closed') view.opened[key] = 1;
    const shown = [picture, [...ranksFor(picture)]];
    return JSON.parse(
      JSON.stringify(shown, (key, value) => (key === 'id' ? undefined : (positions.get(value) ?? value))),
    );
  });
}

test.each([
  ['the company', scenarioFrom(readFileSync('src/lessons/examples/company.yaml', 'utf8'))],
  ...seeds(3).map((seed) => [`seed ${seed}`, randomScenario(seed)] as const),
])('the map of %s is the same in whatever order things were made', (_, scenario) => {
  const data = scenarioToData(scenario);
  expect(drawn(backwards(data))).toEqual(drawn(data));
});
