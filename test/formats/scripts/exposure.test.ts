import { describe, expect, test } from 'vitest';
import { Engine } from '../../../src/engine/engine';
import { cliText } from '../../../src/formats/scripts/cli/script';
import { scriptText } from '../../../src/formats/scripts/sql/script';
import type { Editor } from '../../../src/model/editor';
import { fullName } from '../../../src/model/names';
import type { Scenario } from '../../../src/model/scenario';
import { run } from '../../sql/support';
import { Dice, seeds, validChange } from '../../support/random-scenario';
import { scenarioFrom } from '../../support/scenarios';
import { runCli } from './fake-api';
import { cliBetween, sqlBetween } from './written';

const BASE = scenarioFrom(`
account: { governedTags: [{ name: pii }, { name: open }] }
principals:
  - { type: user, name: ann, id: 1 }
  - { type: user, name: bob, id: 2 }
  - { type: group, name: red, id: 3, members: [ann] }
  - { type: group, name: blue, id: 4, members: [ann, bob] }
  - { type: group, name: green, id: 5, members: [bob] }
metastores:
  - name: m
    objects:
      - { type: catalog, name: c, grants: { blue: [USE CATALOG] } }
      - { type: schema, name: c.a, grants: { blue: [USE SCHEMA] } }
      - { type: schema, name: c.b, grants: { red: [USE SCHEMA, SELECT] } }
      - { type: schema, name: c.lib }
      - { type: function, name: c.lib.f }
      - { type: function, name: c.lib.g, exempts: [green] }
      - { type: table, name: c.a.t, columns: [{ name: x, tags: { pii: high } }, { name: y }] }
      - { type: table, name: c.b.u, columns: [{ name: z }] }
      - { type: share, name: out }
      - { type: recipient, name: partner }
workspaces:
  - name: w
    id: '11'
    metastore: m
    members: [red, blue, green]
    hive:
      - { type: schema, name: hive_metastore.old, grants: { blue: [USAGE] } }
      - { type: table, name: hive_metastore.old.pay }`);

const CONDITIONS = ["has_tag('pii')", "has_tag_value('pii', 'high')", "not has_tag('open')"];

/** Edits that hide or show, and those that may do both. */
function editsOf(editor: Editor, dice: Dice) {
  const { scenario } = editor;
  const some = (...types) => dice.pick(scenario.ofType(...types).filter((each) => !each.implicit));
  const on = (types: string, edit) => () => {
    const entity = some(...types.split(' '));
    if (entity) edit(entity);
  };
  const toggle = (entity, key, to, right) =>
    entity[key]?.some((entry) => entry.to === to && entry.rights.includes(right))
      ? editor.take(entity.id, key, to, right)
      : editor.give(entity.id, key, to, right);
  const list = (entity, key, item) =>
    item && editor[entity[key]?.includes(item.id) ? 'unlink' : 'link'](entity.id, key, item.id);
  const grant = (types, ...rights) =>
    on(types, (entity) => toggle(entity, 'grants', some('group').id, dice.pick(rights)));
  const revoke = on('catalog schema table hiveSchema hiveTable', ({ id, grants = [] }) => {
    const entry = dice.pick(grants);
    if (entry) editor.take(id, 'grants', entry.to, dice.pick(entry.rights));
  });
  const called = () => some('function')?.id ?? editor.create('function', some('schema').id, 'h').id;
  const policy = (parent, name) =>
    editor.create('policy', parent, name, {
      to: [some('group').id],
      function: called(),
      ...(dice.chance(0.7) ? { kind: 'columnMask', columns: dice.pick(CONDITIONS) } : { kind: 'rowFilter' }),
    });
  const guard = (type, key) =>
    on(type, (entity) => editor.set(entity.id, key, entity[key] === undefined ? called() : undefined));
  const tag = (key, value) =>
    on('column', ({ id, tags }) => editor.tag(id, key, new Map(tags).has(key) ? undefined : value));
  const dropFunction = ({ id }) => {
    for (const each of [...scenario.mentions(id)].map((user) => scenario.get(user)))
      if (each.type === 'policy') editor.remove(each.id);
      else editor.set(each.id, each.type === 'column' ? 'mask' : 'rowFilter', undefined);
    editor.remove(id);
  };
  const plain = [
    grant('catalog', 'USE CATALOG', 'USE SCHEMA', 'SELECT', 'ALL PRIVILEGES'),
    grant('schema', 'USE SCHEMA', 'SELECT'),
    grant('table', 'SELECT'),
    grant('hiveSchema', 'USAGE', 'SELECT'),
    grant('hiveTable', 'SELECT'),
    revoke,
    revoke,
    on('hiveTable', (table) => toggle(table, 'denies', some('user').id, 'SELECT')),
    guard('column', 'mask'),
    guard('table', 'rowFilter'),
    tag('pii', 'high'),
    tag('open', ''),
    on('catalog schema table', ({ id }) => policy(id, `p${dice.below(1e6)}`)),
    on('policy', ({ id }) => editor.remove(id)),
    on('policy', ({ id }) => editor.rename(id, `p${dice.below(1e6)}`)),
    on('function', dropFunction),
    on('table', ({ id }) => editor.rename(id, `t${dice.below(1e6)}`)),
    on('share', (share) => list(share, 'recipients', some('recipient'))),
    on('share', (share) => list(share, 'assets', some('table'))),
    on('workspace', (workspace) => list(workspace, 'members', some('group'))),
  ];
  const mixed = [
    on('policy', (each) => ['to', 'except'].forEach((key) => list(each, key, some('group')))),
    on('policy', ({ id, columns }) => columns && editor.set(id, 'columns', dice.pick(CONDITIONS))),
    on('policy', ({ id, parent, name }) => [editor.remove(id), policy(parent, name)]),
    on('column', ({ id }) => editor.set(id, 'mask', called())),
    on('column', ({ id }) => editor.tag(id, 'pii', dice.pick(['high', 'low']))),
    on('table', ({ id }) => editor.move(id, some('schema').id)),
    on('group', (group) => list(group, 'members', some('user'))),
  ];
  return { plain, mixed };
}

const drafted = (scenario: Scenario, dice: Dice, kinds: readonly ('plain' | 'mixed')[]) =>
  kinds.reduce(
    (now, kind) => validChange(now, (editor) => dice.pick(editsOf(editor, dice)[kind])()).scenario,
    scenario,
  );

/** Who reads a table at all, all of its rows, and each column unmasked. */
function seen(scenario: Scenario): string[] {
  const engine = new Engine(scenario);
  const [workspace] = scenario.idsOf('workspace');
  return scenario.ofType('table', 'hiveTable').flatMap((table) =>
    scenario.ofType('user', 'recipient').flatMap((who) => {
      if (who.type === 'recipient' && table.type !== 'table') return [];
      const question = { who: who.id, action: 'select', object: table.id, workspace } as const;
      if (engine.verdict(question) !== 'allow') return [];
      const hidden = engine.digest(question).narrowings.filter(({ applies }) => applies !== 'no');
      const columns = scenario.children(table.id, 'column').map(({ name }) => name);
      return ['some rows', 'all rows', ...columns]
        .filter((part) => hidden.every(({ column = 'all rows' }) => column !== part))
        .map((part) => `${who.name} sees ${part} of ${fullName(BASE, BASE.get(table.id))}`);
    }),
  );
}

function sqlSteps(estate: Scenario, { statements }): Scenario[] {
  return statements.map((statement) => {
    const { scenario, failures } = run(estate, statement);
    expect(failures, statements.join('\n')).toEqual([]);
    return (estate = scenario);
  });
}

function cliSteps(estate: Scenario, script): Scenario[] {
  const steps: Scenario[] = [];
  expect(runCli(estate, cliText(script), (now) => steps.push(now)).failure, cliText(script)).toBeUndefined();
  return steps;
}

describe.each([
  { language: 'SQL', write: sqlBetween, text: scriptText, steps: sqlSteps },
  { language: 'CLI', write: cliBetween, text: cliText, steps: cliSteps },
])('$language', ({ language, write, text, steps }) => {
  test('at no step of a script or its rollback does anyone see what they see neither before nor after', () => {
    let telling = 0;
    for (const seed of seeds(20)) {
      const dice = new Dice(seed);
      const before = drafted(BASE, dice, Array(25).fill('plain'));
      for (let count = 0; count < 8; count++) {
        const after = drafted(before, dice, ['mixed', ...Array(1 + dice.below(6)).fill('plain')]);
        const { rollback, ...change } = write(before, after);
        // The CLI would go by names, and use functions, that only SQL gives.
        if (language === 'CLI' && /moving|function/.test(change.notCarried.join())) continue;
        let estate = before;
        for (const script of [change, rollback]) {
          if (script.heldBack > 0) break;
          const states = [estate, ...steps(estate, script)];
          const views = states.map(seen);
          const ends = new Set([...views[0], ...views.at(-1)]);
          const leaks = views.flatMap((view, at) =>
            view.filter((fact) => !ends.has(fact)).map((fact) => `${fact} after step ${at}`),
          );
          expect(leaks, `seed ${seed}, draft ${count}\n${text(script)}`).toEqual([]);
          if (states.length > 2 && views[0].join() !== views.at(-1).join()) telling++;
          estate = states.at(-1);
        }
      }
    }
    expect(telling).toBeGreaterThan(30);
  });
});
