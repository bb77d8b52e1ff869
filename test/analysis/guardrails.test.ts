import { describe, expect, it } from 'vitest';
import { align } from '../../src/analysis/diff/align';
import { causesOf, causeText } from '../../src/analysis/guardrails/causes';
import { toldChanges } from '../../src/analysis/guardrails/changes';
import { keeping, tryGuardrail } from '../../src/analysis/guardrails/keep';
import { mendProposal, mendsOf } from '../../src/analysis/guardrails/mends';
import { breachRows } from '../../src/analysis/guardrails/rows';
import { startersFor } from '../../src/analysis/guardrails/starters';
import { waiverFor } from '../../src/analysis/guardrails/waivers';
import { summaryOf } from '../../src/analysis/guardrails/wording';
import { fixAdvice } from '../../src/analysis/proposals/advice';
import { Engine } from '../../src/engine/engine';
import { readScenario } from '../../src/formats/scenario/read';
import { writeScenario } from '../../src/formats/scenario/write';
import { dependents } from '../../src/model/dependents';
import { Editor } from '../../src/model/editor';
import { hasOnlyGuardrails } from '../../src/model/guardrails';
import type { Scenario } from '../../src/model/scenario';
import { finished } from '../../src/model/work';
import { idNamed, judged, TODAY } from '../support/guardrails';
import { scenarioFrom } from '../support/scenarios';

const SHOP = `grantlab: 1
account: { governedTags: { pii: {} } }
principals:
  - { type: user, name: ana }
  - { type: user, name: cy }
  - { type: user, name: dee }
  - { type: user, name: olga }
  - { type: user, name: left, active: false }
  - { type: servicePrincipal, name: etl }
  - { type: group, name: contractors, members: [cy, dee, left] }
  - { type: group, name: analysts, members: [ana, contractors] }
  - { type: group, name: interns }
  - { type: group, name: payers, members: [ana] }
metastores:
  - name: west
    objects:
      - type: catalog
        name: sales_prod
        owner: olga
        grants: { account users: [USE CATALOG, USE SCHEMA], etl: [SELECT, MODIFY] }
      - { type: schema, name: sales_prod.gold, grants: { analysts: [SELECT] } }
      - { type: schema, name: sales_prod.raw }
      - { type: schema, name: sales_prod.next, grants: { interns: [SELECT] } }
      - { type: function, name: sales_prod.raw.hide, exempts: [ana, etl] }
      - { type: table, name: sales_prod.gold.people, columns: { mail: { tags: { pii: "" }, mask: sales_prod.raw.hide } } }
      - { type: table, name: sales_prod.gold.orders, grants: { payers: [MODIFY] } }
      - { type: table, name: sales_prod.raw.cards, path: "s3://lake/cards", grants: { payers: [SELECT, MODIFY] } }
workspaces:
  - name: prod
    metastore: west
    members: [analysts, interns, olga, etl]
    objects:
      - { type: warehouse, name: bi, acl: { users: CAN USE } }
      - { type: dashboard, name: /Team/cards, creator: ana, warehouse: bi, reads: ["table:sales_prod.raw.cards"], acl: { dee: CAN RUN } }
`;

const textWith = (...rules: string[]) =>
  `${SHOP}guardrails:\n${rules.map((rule, n) => `  - { name: G${n}, ${rule} }\n`).join('')}`;
const shop = (...rules: string[]) => scenarioFrom(textWith(...rules));
const summary = (rule: string, today = TODAY) => summaryOf(judged(shop(rule), { today })[0]);
const causes = (rule: string) => finished(causesOf(judged(shop(rule))[0])).map(causeText);
const GOLD = 'object: "schema:sales_prod.gold"';

function edited(scenario: Scenario, steps: (editor: Editor, id: (text: string) => number) => void) {
  const editor = new Editor(scenario);
  steps(editor, (text) => idNamed(scenario, text));
  return editor.scenario;
}

const changes = (before: Scenario, after: Scenario) =>
  finished(toldChanges(new Engine(before), new Engine(after), { today: TODAY })).map(({ text }) => text);

describe('a guardrail', () => {
  it.each([
    [`who: contractors, never: read, ${GOLD}`, 'Broken: 2 people, 2 tables.'],
    [
      `who: analysts, except: contractors, never: read, tag: pii`,
      'Broken: ana, table sales_prod.gold.people.',
    ],
    [`who: analysts, always: select, ${GOLD}`, 'Holds.'],
    ['who: contractors, never: select, object: "schema:sales_prod.raw"', 'Holds.'],
    [
      'who: contractors, never: read, object: "schema:sales_prod.raw"',
      'Broken: dee, table sales_prod.raw.cards.',
    ],
    ['who: contractors, never: read, tag: pii, unmasked: true', 'Holds.'],
    ['who: "user:*", never: read, tag: pii, unmasked: true', 'Broken: ana, table sales_prod.gold.people.'],
    [
      'who: interns, never: select, object: "schema:sales_prod.next"',
      'Broken: someone in interns, a new table in schema sales_prod.next.',
    ],
    [
      `who: "user:*", never: insert, ${GOLD}, together: { action: insert, object: "table:*.cards" }`,
      'Broken: ana, table sales_prod.gold.orders.',
    ],
    [`who: "user:*", never: select, ${GOLD}, together: { action: drop }`, 'Holds.'],
    ['who: dee, never: read, object: "path:s3a://lake/"', 'Broken: dee, table sales_prod.raw.cards.'],
    [
      'who: [cy, intrens], never: select, tag: pii',
      'Broken: cy, table sales_prod.gold.people. "intrens" selects no principal. Did you mean "interns"?',
    ],
    ['who: olga, never: select, tag: pii', 'Holds.'],
    ['who: olga, never: select, tag: pii, escalation: true', 'Broken: olga, table sales_prod.gold.people.'],
    ['who: cy, never: insert, tag: pii, escalation: true', 'Holds.'],
  ])('{ %s }: %s', (rule, expected) => expect(summary(rule)).toBe(expected));

  it.each([
    ['who: [contractors, intrens], never: insert', '"intrens" selects no principal. Did you mean "interns"?'],
    ['who: "bot-*", never: write', 'It selects no principal'],
    ['who: cy, except: contractors, never: write', '"except" leaves nobody'],
    ['never: read, object: "view:sales_prod.gold.orders"', 'is a table'],
    ['never: read, object: "catalog:*_prd"', 'It selects no object'],
    ['never: read, tag: pi', 'Nothing is tagged "pi". Did you mean "pii"?'],
    ['never: read, workspace: dev', 'selects no workspace'],
    ['never: read, together: { action: write, tag: pi }', 'Nothing is tagged "pi".'],
    ['who: olga, never: select, tag: [pii, pci]', 'Nothing is tagged "pci".'],
    ['who: [olga, "*@vendor.io"], never: select', '"*@vendor.io" selects no principal'],
    ['who: olga, never: select, object: ["catalog:*_prod", "catalog:*_prd"]', '"catalog:*_prd" selects no'],
    ['who: olga, never: select, workspace: [prod, "de*"]', '"de*" selects no workspace'],
    ['who: olga, never: select, together: { action: see, tag: [pii, pii=mial] }', 'Nothing is tagged'],
    ['who: olga, never: read, object: "path:s3://lkae/cards"', 'No location, table or volume is there'],
    ['never: set-mask', 'needs an argument'],
  ])('never takes the slip in { %s } for safety', (rule, expected) => {
    const [judgement] = judged(shop(rule));
    expect([judgement.status, summaryOf(judgement)]).toEqual(['invalid', expect.stringContaining(expected)]);
  });

  it.each([
    ['group:contractors', 'members', 'the members of group contractors'],
    ['table:sales_prod.raw.cards', 'grants', 'grants'],
    ['metastore:west', 'objects', 'does not list all that is in metastore west'],
  ])('is unknown while %s has unknown %s', (name, key, expected) => {
    const before = shop('who: contractors, never: write, object: "schema:sales_prod.raw"');
    const [judgement] = judged(edited(before, (editor, id) => editor.link(id(name), 'unknown', key)));
    expect([judged(before)[0].status, judgement.status]).toEqual(['holds', 'unknown']);
    expect([...finished(causesOf(judgement)).map(causeText), summaryOf(judgement)].join()).toContain(
      expected,
    );
  });

  it('is waived through its last day, and still shows the breach', () => {
    const rule =
      'who: contractors, never: select, tag: pii, waive: [{ who: contractors, until: 2027-06-30 }]';
    expect(summary(rule, '2027-06-30')).toBe('Holds. Waived: 2 people, table sales_prod.gold.people.');
    expect(summary(rule, '2027-07-01')).toBe('Broken: 2 people, table sales_prod.gold.people.');
  });

  it('groups its breaches by cause', () => {
    expect(causes('who: contractors, never: read, object: "catalog:*_prod"')).toEqual([
      'through analysts, SELECT on schema sales_prod.gold: 2 people, 2 tables',
      'through dashboard /Team/cards: dee, CAN RUN on dashboard /Team/cards: dee, table sales_prod.raw.cards',
    ]);
    expect(causes('who: contractors, always: select, object: "schema:sales_prod.raw"')).toEqual([
      'without SELECT on tables in schema sales_prod.raw: 2 people, table sales_prod.raw.cards',
    ]);
    expect(causes('who: olga, never: select, tag: pii, escalation: true')[0]).toMatch(
      /^by escalation, as owner of catalog sales_prod/,
    );
  });

  it('starts no cause with a name, whose first letter a list would raise', () => {
    const viewing = scenarioFrom(
      textWith('who: ana, always: select, object: "view:*"').replace(
        'workspaces:',
        '      - { type: view, name: sales_prod.gold.v, owner: cy, reads: ["table:sales_prod.raw.cards"] }\nworkspaces:',
      ),
    );
    expect(finished(causesOf(judged(viewing)[0])).map(({ reason }) => reason)).toEqual([
      'because cy lacks SELECT on table sales_prod.raw.cards',
    ]);
  });

  it('gives an indirect read a row on the data that is read', () => {
    expect([
      ...breachRows(judged(shop('who: contractors, never: read, object: "table:*.cards"'))[0]),
    ]).toEqual([
      expect.objectContaining({
        who: 'dee',
        action: 'read',
        object: 'table:sales_prod.raw.cards',
        workspace: 'prod',
        result: 'allow',
      }),
    ]);
  });

  it.each([
    [`who: contractors, never: read, ${GOLD}`, 'Revoke SELECT on schema sales_prod.gold from analysts'],
    [
      'who: contractors, always: select, object: "schema:sales_prod.raw"',
      'Grant SELECT on table sales_prod.raw.cards to contractors',
    ],
    [
      'who: contractors, always: select, object: "schema:sales_prod.next"',
      'Grant SELECT on schema sales_prod.next to contractors',
    ],
    ['who: olga, never: select, tag: pii, escalation: true', 'the owner of catalog sales_prod'],
  ])('{ %s } is mended by: %s', (rule, expected) => {
    const scenario = shop(rule);
    const [engine, [judgement]] = [new Engine(scenario), judged(scenario)];
    const [cause] = finished(causesOf(judgement));
    const [mend] = finished(mendsOf(engine, judgement, cause, TODAY));
    expect(mendProposal(engine, mend)).toMatchObject({
      title: 'One change, and the guardrail holds',
      steps: { items: [{ text: expect.stringContaining(expected) }] },
    });
    const waive = [waiverFor(judgement, cause)];
    expect(finished(tryGuardrail(engine, { ...judgement.guardrail, waive })).status).toBe('holds');
  });

  it('follows masks from edit to edit', () => {
    let scenario = shop('who: contractors, never: read, tag: pii, unmasked: true');
    const summaryAfter = (steps: Parameters<typeof edited>[1]) => {
      const since = scenario;
      judged(since);
      return summaryOf(judged((scenario = edited(since, steps)), { since })[0]);
    };
    const [mail] = scenario.idsOf('column');
    const { mask } = scenario.get(mail);
    expect(summaryAfter((editor) => editor.set(mail, 'mask', undefined))).toBe(
      'Broken: 2 people, table sales_prod.gold.people.',
    );
    expect(summaryAfter((editor) => editor.set(mail, 'mask', mask))).toBe('Holds.');
    expect(summaryAfter((editor, id) => editor.link(mask, 'exempts', id('user:cy')))).toBe(
      'Broken: cy, table sales_prod.gold.people.',
    );
  });
});

it('mends a read through a dashboard that everyone may open by its credentials, and breaks nothing', () => {
  const text = textWith('who: contractors, never: read, object: "table:*.cards"');
  const scenario = scenarioFrom(
    text.replace('/Team/cards', '/Shared/cards').replace(', acl: { dee: CAN RUN }', ''),
  );
  const [judgement] = judged(scenario);
  const [mend] = finished(mendsOf(new Engine(scenario), judgement, finished(causesOf(judgement))[0], TODAY));
  expect(mend).toMatchObject({
    edits: [{ key: 'embedCredentials', value: false }],
    isWhole: true,
    breaks: [],
  });
});

describe('a mend changes what someone can do, and not only whom the guardrail is about', () => {
  function mendsWith(rule: string, reader: string) {
    const scenario = scenarioFrom(`
principals:
  - { type: user, name: cy }
  - { type: user, name: dee }
  - { type: group, name: vendors, members: [cy, dee] }
  - { type: group, name: staff, members: [cy] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: hr, grants: { vendors: [USE CATALOG], staff: [USE CATALOG] } }
      - { type: schema, name: hr.pay, grants: { ${reader}: [USE SCHEMA] } }
      - { type: table, name: hr.pay.slips, grants: { cy: [SELECT] } }
guardrails: [{ name: G, ${rule}, object: "table:hr.pay.slips" }]`);
    const [engine, [judgement]] = [new Engine(scenario), judged(scenario)];
    return finished(mendsOf(engine, judgement, finished(causesOf(judgement))[0], TODAY)).map((mend) =>
      mendProposal(engine, mend).steps.items.map(({ text }) => text),
    );
  }
  const LEAVING = ['Remove cy from group vendors'];

  it('so leaving its group is none while another group lets them in', () => {
    const mends = mendsWith('who: vendors, never: read', 'staff');
    expect(mends).toContainEqual(['Revoke SELECT on table hr.pay.slips from cy']);
    expect(mends).not.toContainEqual(LEAVING);
  });

  it('and is one where that group let them in', () =>
    expect(mendsWith('who: vendors, never: read', 'vendors')).toContainEqual(LEAVING));
});

describe('guardrails guard', () => {
  const RAW = 'who: contractors, never: select, object: "schema:sales_prod.raw"';
  const join = (editor: Editor, id) => editor.link(id('group:payers'), 'members', id('user:cy'));

  it('a change, which says what it breaks and mends', () => {
    const before = shop(RAW);
    const after = edited(before, join);
    expect(changes(before, after)).toEqual([
      'Guardrail “G0” breaks, through payers, SELECT on table sales_prod.raw.cards: cy, table sales_prod.raw.cards.',
    ]);
    expect(changes(after, before)).toEqual(['Guardrail “G0” holds again.']);
    const worse = edited(after, (editor, id) => editor.link(id('group:payers'), 'members', id('user:dee')));
    expect(changes(after, worse)).toEqual([expect.stringMatching(/has new breaches, .*: dee, /)]);
  });

  it('against new breaches while a slip fails it on both sides', () => {
    const before = shop(RAW.replace('contractors', '[contractors, leavers]'));
    expect(changes(before, edited(before, join))).toEqual([
      expect.stringContaining('breaks, through payers'),
    ]);
  });

  it('against another action or workspace for someone who breaks it already', () => {
    const before = shop('who: contractors, never: read, object: "table:*.cards"');
    const give = (editor: Editor, id) =>
      editor.give(id('table:sales_prod.raw.cards'), 'grants', id('user:dee'), 'SELECT');
    const direct = edited(before, give);
    expect(changes(before, direct)).toEqual([
      'Guardrail “G0” has new breaches, directly, dee, SELECT on table sales_prod.raw.cards: dee, table sales_prod.raw.cards.',
    ]);
    const unguarded = edited(direct, (editor) => editor.remove(direct.idsOf('guardrail')[0]));
    expect(changes(before, unguarded)).toEqual([
      expect.stringContaining('before this change, has new breaches'),
    ]);
    const withDev = (members: string) =>
      scenarioFrom(
        textWith(
          'who: cy, never: select, tag: pii',
          'who: cy, never: select, tag: pii, workspace: prod',
        ).replace('workspaces:', `workspaces:\n  - { name: dev, metastore: west, members: [${members}] }`),
      );
    const closed = withDev('ana');
    expect(changes(closed, align(closed, withDev('ana, cy')))).toEqual([
      expect.stringContaining('“G0” has new breaches'),
    ]);
    expect(changes(closed, align(closed, withDev('ana, dee')))).toEqual([]);
  });

  it('against a change that loosens or deletes them too, but not against a rename', () => {
    const before = shop(RAW);
    for (const theirs of [shop(`${RAW}, except: cy`), scenarioFrom(SHOP)])
      expect(changes(before, align(before, edited(theirs, join)))).toEqual([
        expect.stringContaining('as it stood before this change, breaks'),
      ]);
    expect(
      changes(
        before,
        edited(before, (editor, id) => editor.rename(id('group:contractors'), 'vendors')),
      ),
    ).toEqual([]);
  });

  it('a fix, which comes last if it breaks one', () => {
    const engine = new Engine(
      shop(
        'who: contractors, never: write, object: "catalog:sales_prod"',
        'who: dee, never: select, object: "table:*.cards"',
      ),
    );
    const question = engine.resolve({ who: 'cy', action: 'select', object: 'table:sales_prod.raw.cards' });
    const breaking = finished(fixAdvice(engine, question)).proposals.map(({ breaks }) =>
      breaks.items.some((text) => text.startsWith('Guardrail “G')),
    );
    expect(breaking).toEqual(breaking.toSorted());
    expect(new Set(breaking).size).toBe(2);
  });

  it.each([
    [
      'an action',
      'who: dee, never: read',
      { who: 'dee', object: 'table:sales_prod.raw.cards', workspace: 'prod' },
    ],
    [
      'a workspace',
      'who: cy, never: select',
      { who: 'cy', object: 'table:sales_prod.gold.orders', workspace: 'dev' },
    ],
  ])('a fix that only adds %s to a breach', (_, rule, asked) => {
    const text = textWith(`${rule}, object: "${asked.object}"`);
    const engine = new Engine(
      scenarioFrom(
        text.replace('workspaces:', 'workspaces:\n  - { name: dev, metastore: west, members: [olga] }'),
      ),
    );
    const { proposals } = finished(fixAdvice(engine, engine.resolve({ ...asked, action: 'select' })));
    expect(proposals).not.toHaveLength(0);
    for (const { breaks } of proposals)
      expect(breaks.items).toContainEqual(expect.stringContaining('“G0” has new breaches'));
  });
});

describe('the names in a guardrail', () => {
  const RULE = `who: [contractors, "user:ana"], except: dee, never: read, object: ["table:sales_prod.gold.*", "schema:sales_prod.raw", "catalog:*_prod"], tag: pii=mail, workspace: prod, together: { action: insert, object: "table:sales_prod.raw.cards" }, waive: { who: cy, until: 2030-01-01 }`;

  it('follow renames, also where a pattern spells them out, and the file keeps its comments', () => {
    const source = `${textWith(RULE)}# The end\n`;
    const renamed = edited(scenarioFrom(source), (editor, id) => {
      const names = {
        'group:contractors': 'vendors',
        'user:ana': 'anna',
        'user:dee': 'di',
        'user:cy': 'cyril',
        'catalog:sales_prod': 'shop_prod',
        'schema:sales_prod.gold': 'mart',
        'governedTag:pii': 'personal',
        'workspace:prod': 'live',
      };
      for (const [old, name] of Object.entries(names)) editor.rename(id(old), name);
    });
    const saved = writeScenario(renamed, { source });
    expect(saved).toContain('# The end');
    expect(scenarioFrom(saved).ofType('guardrail')[0]).toMatchObject({
      who: ['vendors', 'user:anna'],
      exceptWho: ['di'],
      object: ['table:shop_prod.mart.*', 'schema:shop_prod.raw', 'catalog:*_prod'],
      tag: ['personal=mail'],
      workspace: ['live'],
      together: [{ action: ['insert'], object: ['table:shop_prod.raw.cards'] }],
      waive: [{ who: ['cyril'], until: '2030-01-01' }],
    });
  });

  it('show in a deletion, which never widens a guardrail to everyone', () => {
    const scenario = shop(RULE, 'who: contractors, never: write');
    const { namings } = dependents(scenario, idNamed(scenario, 'schema:sales_prod.gold'));
    expect(namings.map(({ holder, key }) => [holder.name, key])).toContainEqual(['G0', 'object']);
    const after = edited(scenario, (editor, id) => editor.remove(id('group:contractors')));
    expect(after.ofType('guardrail').map(({ who }) => who)).toEqual([['user:ana'], ['contractors']]);
    expect(judged(after)[1].status).toBe('invalid');
  });
});

describe('a file', () => {
  it('may hold guardrails alone', () => {
    expect(hasOnlyGuardrails(scenarioFrom('guardrails: [{ name: A, who: nobody yet, never: read }]'))).toBe(
      true,
    );
    expect(hasOnlyGuardrails(shop('never: read'))).toBe(false);
  });

  it.each([
    ['{ never: read }', 'needs a "name"'],
    ['{ name: A, never: read }, { name: A, never: write }', 'There is already a guardrail'],
    ['{ name: A }', 'either "never" or "always"'],
    ['{ name: A, never: read, always: see }', 'not both'],
    ['{ name: A, never: selct }', 'Did you mean "select"?'],
    ['{ name: A, never: read, who: [] }', '"who" is empty'],
    ['{ name: A, never: read, object: }', '"object" is empty'],
    ['{ name: A, never: read, unmasked: true }', 'needs a "tag"'],
    ['{ name: A, always: read, escalation: true }', 'goes with "never"'],
    ['{ name: A, never: read, together: { object: x } }', 'lacks "action"'],
    ['{ name: A, never: read, waive: { who: , until: 2027-06-30 } }', '"who" is empty'],
    ['{ name: A, never: read, waive: { until: 2027-02-30 } }', 'is not a day'],
    ['{ name: A, never: read, object: "path:bucket" }', 'bucket'],
    ['{ name: A, never: read, exept: x }', 'Did you mean "except"?'],
  ])('refuses %s', (rules, expected) => {
    const { problems } = readScenario(`grantlab: 1\nguardrails: [${rules}]`);
    expect(problems).toEqual([
      expect.objectContaining({ line: 2, message: expect.stringContaining(expected) }),
    ]);
  });
});

describe('what is offered', () => {
  const engine = new Engine(scenarioFrom(SHOP));

  it('starts from the names of the estate', () => {
    const starters = startersFor(engine.scenario).map(({ guardrail }) => guardrail);
    expect(starters).toContainEqual(
      expect.objectContaining({ who: ['user:*'], never: ['write'], object: ['catalog:*_prod'] }),
    );
    expect(starters).toContainEqual(
      expect.objectContaining({ who: ['contractors', 'interns'], tag: ['pii'] }),
    );
    for (const starter of starters)
      expect(finished(tryGuardrail(engine, starter)).status).not.toBe('invalid');
  });

  it.each([
    [
      { action: 'select', object: 'schema:sales_prod.gold' },
      [{ never: ['select'], exceptWho: ['analysts', 'etl'] }],
    ],
    [{ who: 'cy', action: 'write', object: 'catalog:sales_prod' }, [{ who: ['cy'], never: ['write'] }]],
    [{ who: 'analysts', action: 'select', object: 'schema:sales_prod.gold' }, [{ always: ['select'] }]],
    [
      { who: 'cy', action: 'select', object: 'catalog:sales_prod' },
      [
        { never: ['select'], object: ['schema:sales_prod.raw'] },
        { always: ['select'], object: ['schema:sales_prod.gold'] },
      ],
    ],
  ])('keeps the list %j as it is', (question, expected) => {
    const forms = finished(keeping(engine, { question }));
    expect(forms).toMatchObject(expected);
    for (const form of forms) expect(finished(tryGuardrail(engine, form)).status).toBe('holds');
  });
});

describe('a breach that is only possible on both sides of a change', () => {
  const partial = scenarioFrom(`
    principals:
      - { type: user, name: ian }
      - { type: user, name: ana }
      - { type: group, name: interns, members: [ian] }
      - { type: group, name: readers, unknown: [members] }
    metastores:
      - name: west
        objects:
          - { type: catalog, name: c, unknown: [grants] }
          - { type: schema, name: c.s, unknown: [grants] }
          - { type: table, name: c.s.pay, tags: { pii: "" }, grants: { readers: [SELECT] }, unknown: [grants] }
          - { type: table, name: c.s.log, unknown: [grants, tags] }
    guardrails: [{ name: G, who: interns, never: read, tag: pii }]`);
  const giving = (on, to, right) => (editor, id) => editor.give(id(on), 'grants', id(to), right);

  it.each([
    ['SELECT', giving('table:c.s.pay', 'group:interns', 'SELECT')],
    ['USE SCHEMA', giving('schema:c.s', 'user:ian', 'USE SCHEMA')],
    ['a membership', (editor, id) => editor.link(id('group:readers'), 'members', id('group:interns'))],
  ])('counts as new where its people gain %s towards it, and not where they lose that', (_, steps) => {
    const nearer = edited(partial, steps);
    expect(changes(partial, nearer)).toEqual([
      expect.stringMatching(/“G” may have new breaches.*ian, table c.s.pay/),
    ]);
    expect(changes(nearer, partial)).toEqual([]);
  });

  it.each([
    ['someone else', giving('table:c.s.pay', 'user:ana', 'SELECT')],
    ['another action', giving('table:c.s.pay', 'group:interns', 'APPLY TAG')],
    ['a table that is not known to be tagged', giving('table:c.s.log', 'group:interns', 'SELECT')],
  ])('does not for a grant that concerns %s', (_, steps) => {
    expect(changes(partial, edited(partial, steps))).toEqual([]);
  });
});

it('a grant towards a possible breach counts beside a wider change that reaches many schemas', () => {
  const objects = Array.from({ length: 60 }, (_, n) => [
    `{ type: schema, name: c.s${n}, unknown: [grants] }`,
    `{ type: table, name: c.s${n}.t, tags: { pii: "" }, unknown: [grants] }`,
  ]);
  const before = scenarioFrom(`
    principals: [{ type: user, name: ian }]
    metastores: [{ name: west, objects: [{ type: catalog, name: c, unknown: [grants] }, ${objects.flat().join(', ')}] }]
    guardrails: [{ name: G, who: ian, never: read, tag: pii }]`);
  for (const on of ['table:c.s59.t', 'schema:c.s59']) {
    const after = edited(before, (editor, id) => {
      editor.give(id('catalog:c'), 'grants', id('user:ian'), 'APPLY TAG');
      editor.give(id(on), 'grants', id('user:ian'), 'SELECT');
    });
    expect(changes(before, after), on).toEqual([expect.stringMatching(/may have new breaches.*c.s59.t/)]);
  }
});

it('does not give the size of a sample of possible breaches as that of them all', () => {
  const tables = Array.from({ length: 60 }, (_, n) => `{ type: table, name: c.s.t${n}, unknown: [grants] }`);
  const before = scenarioFrom(`
    principals: [{ type: user, name: ian }]
    metastores: [{ name: west, objects: [{ type: catalog, name: c, unknown: [grants] },
      { type: schema, name: c.s, unknown: [grants] }, ${tables.join(', ')}] }]
    guardrails: [{ name: G, who: ian, never: select, object: "schema:c.s" }]`);
  const after = edited(before, (editor, id) =>
    editor.give(id('schema:c.s'), 'grants', id('user:ian'), 'SELECT'),
  );
  expect(changes(before, after)).toEqual([expect.stringMatching(/ian, 50 tables or more\.$/)]);
});

describe('a step towards a possible breach is found wherever it is', () => {
  const numbers = Array.from({ length: 60 }, (_, n) => n);
  const objects = numbers.flatMap((n) => [
    `{ type: schema, name: c.s${n}, unknown: [grants] }`,
    ...[0, 1].map(
      (t) =>
        `{ type: table, name: c.s${n}.t${t}, unknown: [grants], grants: { ${n === 59 && t === 1 ? 'readers: [SELECT], early: [SELECT]' : 'readers: [APPLY TAG]'} } }`,
    ),
  ]);
  const users = numbers.slice(0, 6).map((n) => `u${n}`);
  const before = scenarioFrom(`
    principals: [${users.map((name) => `{ type: user, name: ${name} }`).join(', ')},
      { type: group, name: interns, members: [${users.join(', ')}] },
      { type: group, name: early, members: [${users.slice(0, -1).join(', ')}] },
      { type: group, name: readers }]
    metastores: [{ name: west, objects: [{ type: catalog, name: c, unknown: [grants] }, ${objects.join(', ')}] }]
    guardrails: [{ name: G, who: interns, never: select }]`);
  const joining = (member) =>
    edited(before, (editor, id) => editor.link(id('group:readers'), 'members', id(member)));

  it('as for the last member of a group, on the last table of the last schema', () => {
    expect(changes(before, joining('group:interns'))).toEqual([
      expect.stringMatching(/may have new breaches.*u5, table c.s59.t1\.$/),
    ]);
  });

  it('and not for those who held the right already', () => {
    expect(changes(before, joining('group:early'))).toEqual([]);
  });

  it('also where the same change takes another right away', () => {
    const giving = (on, right, op) => (editor, id) => editor[op](id(on), 'grants', id('user:u0'), right);
    const using = edited(before, giving('schema:c.s0', 'USE SCHEMA', 'give'));
    const swapped = edited(using, (editor, id) => {
      giving('schema:c.s0', 'USE SCHEMA', 'take')(editor, id);
      giving('table:c.s0.t0', 'SELECT', 'give')(editor, id);
    });
    expect(changes(using, swapped)).toEqual([
      expect.stringMatching(/may have new breaches.*u0, table c.s0.t0/),
    ]);
  });
});

it('a right beside the function of a filter is no step towards its table, for however many', () => {
  const users = Array.from({ length: 2100 }, (_, n) => `{ type: user, name: u${n} }`);
  const before = scenarioFrom(`
    principals: [${users.join(', ')}]
    metastores:
      - name: west
        objects:
          - { type: catalog, name: c, unknown: [grants] }
          - { type: schema, name: c.s }
          - { type: schema, name: c.rules }
          - { type: table, name: c.rules.allowed }
          - { type: function, name: c.rules.f, reads: ["table:c.rules.allowed"] }
          - { type: table, name: c.s.t, rowFilter: c.rules.f }
    guardrails: [{ name: G, never: select, object: "schema:c.s" }]`);
  const using = (schema) =>
    edited(before, (editor, id) =>
      editor.give(id(schema), 'grants', id('group:account users'), 'USE SCHEMA'),
    );
  expect(changes(before, using('schema:c.rules'))).toEqual([]);
  expect(changes(before, using('schema:c.s'))).toEqual([expect.stringContaining('may have new breaches')]);
});

describe('a possible breach that a guardrail comes to be certainly about', () => {
  const partial = scenarioFrom(`
    principals: [{ type: user, name: ian }, { type: user, name: ana }, { type: group, name: temps, members: [ian], unknown: [members] }]
    metastores:
      - name: west
        objects:
          - { type: catalog, name: c, unknown: [grants] }
          - { type: schema, name: c.s }
          - { type: table, name: c.s.pay, tags: { pii: "" } }
          - { type: table, name: c.s.log, unknown: [tags] }
    guardrails: [{ name: G, who: temps, never: read, tag: pii }]`);

  it.each([
    ['ian, table c.s.log', (editor, id) => editor.tag(id('table:c.s.log'), 'pii', '')],
    ['ana, table c.s.pay', (editor, id) => editor.link(id('group:temps'), 'members', id('user:ana'))],
  ])('counts as new, and not the other way: %s', (extent, steps) => {
    const meant = edited(partial, steps);
    expect(changes(partial, meant)).toEqual([expect.stringMatching(`may have new breaches.*${extent}`)]);
    expect(changes(meant, partial)).toEqual([]);
  });
});
