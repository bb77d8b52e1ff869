import { describe, expect, test } from 'vitest';
import { diff } from '../../src/analysis/diff/diff';
import { describeEdits } from '../../src/analysis/edits/sentences';
import { Engine } from '../../src/engine/engine';
import { writeScenario } from '../../src/formats/scenario/write';
import { commit } from '../../src/model/commit';
import { commitChanges, draftChange } from '../../src/model/draft';
import { editsFor, type Editor } from '../../src/model/editor';
import type { Id } from '../../src/model/entity';
import { questionScope, resolveObject } from '../../src/model/question';
import type { Scenario } from '../../src/model/scenario';
import { labelled, shortName } from '../../src/worker/browse/labelled';
import { scenarioFrom } from '../support/scenarios';
import { sqlBetween } from '../formats/scripts/written';

const BASE = scenarioFrom(`
  principals: [{ type: user, name: ana }]
  metastores:
    - name: m
      objects:
        - { type: catalog, name: c, owner: ana }
        - { type: schema, name: c.s, owner: ana }
        - { type: table, name: c.s.t, owner: ana }
        - { type: table, name: c.s.u, owner: ana }
        - { type: view, name: c.s.one, owner: ana, reads: ["table:c.s.t"] }
        - { type: view, name: c.s.two, owner: ana, reads: ["table:c.s.t", "table:c.s.u"] }
  workspaces:
    - name: w
      metastore: m
      members: [ana]
      objects:
        - { type: notebook, name: /Shared/load, reads: ["table:c.s.t"] }
        - { type: dashboard, name: /Shared/board, creator: ana, reads: ["table:c.s.t"] }
        - { type: job, name: nightly, creator: ana, tasks: [{ run: "notebook:/Shared/load" }] }`);

const id = (text: string) => resolveObject(BASE, text, questionScope(BASE, {})) as Id;
const [TABLE, JOB, NOTEBOOK] = ['table:c.s.t', 'job:nightly', 'notebook:/Shared/load'].map(id);
const [TASK] = BASE.children(JOB, 'task');
const READERS = ['view:c.s.one', 'view:c.s.two', 'dashboard:/Shared/board', 'job:nightly'];

function edited(scenario: Scenario, steps: (editor: Editor) => void) {
  const result = commit(scenario, editsFor(scenario, steps));
  if (!result.ok) throw new Error(result.problems[0].message);
  return result.scenario;
}

function decision(scenario: Scenario, object: string) {
  const engine = new Engine(scenario);
  return engine.explain(
    engine.resolve({ who: 'ana', action: object.startsWith('view') ? 'select' : 'run-end-to-end', object }),
  );
}

const results = (scenario: Scenario) => READERS.map((object) => decision(scenario, object).result);
const dropped = edited(BASE, (editor) => editor.remove(TABLE));

test('whatever read a deleted table fails and says why, also from a saved file', () => {
  expect(results(BASE)).toEqual(READERS.map(() => 'allow'));
  expect(results(dropped)).toEqual(READERS.map(() => 'deny'));
  expect(results(scenarioFrom(writeScenario(dropped)))).toEqual(results(dropped));
  expect(decision(dropped, 'view:c.s.one').summary).toContain('needs table c.s.t, which was deleted');
});

test.each<[string, (editor: Editor) => void]>([
  ['made again', (editor) => editor.create('table', id('schema:c.s'), 'T', { owner: BASE.get(TABLE).owner })],
  [
    'replaced by a view',
    (editor) => editor.create('view', id('schema:c.s'), 't', { owner: BASE.get(TABLE).owner }),
  ],
  ['replaced by a rename', (editor) => editor.rename(id('table:c.s.u'), 't')],
])('it works once the table is %s', (_, steps) => {
  const mended = edited(dropped, steps);
  expect(results(mended)).toEqual(READERS.map(() => 'allow'));
  expect(mended.get(id('view:c.s.one')).reads).toHaveLength(1);
  expect(writeScenario(mended)).not.toContain('gone');
});

test('a namesake of another kind mends nothing, and a new definition mends its view', () => {
  const other = edited(dropped, (editor) => {
    editor.create('volume', id('schema:c.s'), 't');
    editor.set(id('view:c.s.two'), 'reads', [id('table:c.s.u')]);
  });
  expect(results(other)).toEqual(['deny', 'allow', 'deny', 'deny']);
});

test('a draft breaks them only while the deletion is switched on', () => {
  const change = draftChange(
    'Drop',
    editsFor(BASE, (editor) => editor.remove(TABLE)),
  );
  const first = (enabled: boolean) => results(commitChanges(BASE, [{ ...change, enabled }]).scenario)[0];
  expect([first(true), first(false)]).toEqual(['deny', 'allow']);
});

test('a job fails without its code or its last task, until it has a task again', () => {
  const summary = (scenario: Scenario) => decision(scenario, 'job:nightly').summary;
  const idle = edited(BASE, (editor) => editor.remove(TASK.id));
  expect(summary(edited(BASE, (editor) => editor.remove(NOTEBOOK)))).toContain('needs notebook /Shared/load');
  expect(summary(idle)).toContain('has nothing to run');
  expect(summary(edited(idle, (editor) => editor.create('task', JOB, '', { run: NOTEBOOK })))).toMatch(
    /^Yes/,
  );
});

test('a task is called by what it is and what it runs', () => {
  expect([labelled(BASE, TASK).name, shortName(BASE, TASK)]).toEqual(['Task 1 of nightly', 'Run load']);
});

test('a source that comes back mends a view that was saved without it', () => {
  const opened = scenarioFrom(writeScenario(edited(BASE, (editor) => editor.remove(TABLE))));
  const mended = edited(opened, (editor) => editor.create('table', opened.idsOf('schema')[0], 't'));
  expect(mended.ofType('view').map(({ gone, reads }) => [gone, reads?.length])).toEqual([
    [undefined, 1],
    [undefined, 2],
  ]);
});

describe('whatever else is needed', () => {
  const ESTATE = scenarioFrom(`
  account: { governedTags: { pii: {} } }
  principals: [{ type: user, name: ana }, { type: user, name: own }, { type: servicePrincipal, name: bot }]
  metastores:
    - name: m
      objects:
        - { type: catalog, name: c, owner: own, grants: { account users: [ALL PRIVILEGES] } }
        - { type: schema, name: c.s, owner: own }
        - { type: function, name: c.s.f, owner: own }
        - { type: table, name: c.s.t, owner: own }
        - { type: table, name: c.s.masked, owner: own, columns: { ssn: { mask: c.s.f } } }
        - { type: table, name: c.s.filtered, owner: own, rowFilter: c.s.f }
        - type: table
          name: c.s.ruled
          owner: own
          columns: { ssn: { tags: { pii: "" } } }
          policies: [{ name: p, kind: columnMask, to: [ana], columns: "has_tag('pii')", function: c.s.f }]
  workspaces:
    - name: w
      metastore: m
      admins: [ana, own, bot]
      objects:
        - { type: warehouse, name: wh }
        - { type: cluster, name: k }
        - { type: servingEndpoint, name: ep, creator: own }
        - { type: notebook, name: /write, writes: ["table:c.s.t"] }
        - { type: notebook, name: /idle }
        - { type: dashboard, name: /board, creator: own, warehouse: wh }
        - { type: job, name: j, creator: own, runAs: bot, tasks: [{ run: "notebook:/idle", via: "cluster:k" }] }
        - { type: pipeline, name: p, creator: own, notebooks: ["notebook:/idle"] }
        - { type: app, name: caller, calls: ["servingEndpoint:ep"], resources: { "servingEndpoint:ep": CAN QUERY } }
        - { type: app, name: proxy, warehouse: wh, asUser: { scopes: [sql], reads: ["table:c.s.t"] } }`);
  const idOf = (text: string) =>
    text === 'bot'
      ? ESTATE.idsOf('servicePrincipal')[0]
      : (resolveObject(ESTATE, text, questionScope(ESTATE, {})) as Id);
  const answer = (scenario: Scenario, object: string, who = 'ana') => {
    const engine = new Engine(scenario);
    const action = object.startsWith('table') ? 'select' : 'run-end-to-end';
    return engine.explain(engine.resolve({ who, action, object }));
  };
  const without = (text: string) => edited(ESTATE, (editor) => editor.remove(idOf(text)));

  test.each([
    ['table:c.s.masked', 'function:c.s.f', true],
    ['table:c.s.filtered', 'function:c.s.f', true],
    ['table:c.s.ruled', 'function:c.s.f', true],
    ['notebook:/write', 'table:c.s.t', true],
    ['app:proxy', 'table:c.s.t', true],
    ['app:caller', 'servingEndpoint:ep', true],
    ['pipeline:p', 'notebook:/idle', true],
    ['dashboard:/board', 'warehouse:wh', false],
    ['job:j', 'cluster:k', false],
    ['job:j', 'bot', false],
  ])('%s fails without %s', (object, needed, isByName) => {
    const { type, parent, name, owner } = ESTATE.get(idOf(needed));
    const broken = scenarioFrom(writeScenario(without(needed)));
    expect(answer(ESTATE, object).result).toBe('allow');
    expect(answer(broken, object).summary).toMatch(new RegExp(`^No, .*${name}, which was deleted`));
    const back = edited(without(needed), (editor) => editor.create(type, parent, name, owner && { owner }));
    expect(answer(back, object).summary.includes('was deleted')).toBe(!isByName);
  });

  test('a policy without its function spares those whom it spared, and a new value mends a field', () => {
    expect(answer(without('function:c.s.f'), 'table:c.s.ruled', 'own').result).toBe('allow');
    const mended = edited(without('bot'), (editor) =>
      editor.set(idOf('job:j'), 'runAs', ESTATE.idsOf('user')[0]),
    );
    expect(answer(mended, 'job:j').result).toBe('allow');
  });

  test('a deleted function is told as a failure, and not as a mask that is taken off', () => {
    const edits = editsFor(ESTATE, (editor) => editor.remove(idOf('function:c.s.f')));
    expect(describeEdits(ESTATE, edits)).toContain('Leave table c.s.filtered failing without function c.s.f');
    const { lines, otherChanges } = diff(new Engine(ESTATE), new Engine(without('function:c.s.f')));
    expect(lines.every(({ widens }) => !widens)).toBe(true);
    expect(otherChanges.map(({ text }) => text).join()).not.toMatch(/appl(y|ies)/);
  });

  test('the script for dropping a function takes no filter, mask or policy off', () => {
    const text = JSON.stringify(sqlBetween(ESTATE, without('function:c.s.f')));
    expect(text).toContain('DROP FUNCTION');
    expect(text).not.toMatch(/DROP (MASK|ROW FILTER|POLICY)/);
  });
});
