import { describe, expect, test } from 'vitest';
import { findAll } from '../../src/analysis/findings/find-all';
import { causesOf, causeText } from '../../src/analysis/guardrails/causes';
import { toldChanges } from '../../src/analysis/guardrails/changes';
import { align } from '../../src/analysis/diff/align';
import { Engine } from '../../src/engine/engine';
import { finished } from '../../src/model/work';
import { falseFindings } from '../support/false-claims';
import { judged, withRandomGuardrails } from '../support/guardrails';
import { randomSecrets, unassumed, without } from '../support/hiding';
import { Dice, randomScenario, seeds } from '../support/random-scenario';
import { CASE_FILES, scenarioFrom } from '../support/scenarios';
import { estate } from './advice-support';

/** Each estate in full, and with some of its facts not known. */
function* versions(count: number) {
  for (const seed of seeds(count)) {
    const dice = new Dice(seed);
    const cases = Array.from({ length: 4 }, () => scenarioFrom(dice.pick(CASE_FILES).text));
    for (const full of [randomScenario(seed, { unknowns: false }), ...cases])
      yield { seed, full, partial: without(full, unassumed(full, randomSecrets(dice, full))) };
  }
}

const GONE = '{ type: user, name: gone, active: false }';
const OPEN = '{ type: catalog, name: d, grants: { analysts: [USE CATALOG, USE SCHEMA, SELECT] } }';
const MASKING = [
  OPEN,
  '{ type: schema, name: d.s }',
  '{ type: function, name: d.s.f, owner: etl, reads: ["table:d.s.map"] }',
  '{ type: table, name: d.s.map }',
];
const filtered = (...policies: string[]) =>
  `{ type: table, name: d.s.t, policies: [${policies.map((each, at) => `{ name: p${at}, kind: rowFilter, ${each} }`)}] }`;
const VIEW = '{ type: view, name: d.s.v, owner: analysts, reads: ["table:d.s.t"] }';

describe('findings', () => {
  test('that are raised with facts hidden are true of the whole estate', () => {
    for (const { seed, full, partial } of versions(12))
      expect(falseFindings(full, partial), `${seed}`).toEqual([]);
  });

  // Each has the finding as it is written, and none with the other words in place of the first.
  test.each([
    [
      'deactivated-owner',
      { principals: [GONE], objects: ['{ type: warehouse, name: bi, creator: gone, acl: {} }'] },
      ['acl: {}', 'unknown: [acl]'],
    ],
    [
      'deactivated-owner',
      {
        principals: [GONE],
        workspace:
          '  - { name: far, members: [gone], hive: [{ type: schema, name: hive_metastore.old, owner: users }] }',
      },
      ['members: [gone]', 'unknown: [members]'],
    ],
    [
      'dormant',
      {
        principals: ['{ type: user, name: leo }'],
        securables: [
          '{ type: catalog, name: d, grants: { leo: [USE CATALOG] } }',
          '{ type: table, name: c.s.u, owner: leo, streaming: false }',
        ],
      },
      ['streaming: false', 'unknown: [streaming]'],
    ],
    [
      'shared-code',
      {
        objects: [
          '{ type: query, name: /Shared/q, creator: ana, sharing: viewer }',
          '{ type: job, name: j, creator: walt, tasks: [{ run: "query:/Shared/q" }] }',
        ],
      },
      ['sharing: viewer', 'unknown: [sharing]'],
    ],
    [
      'exposed',
      {
        principals: ['{ type: group, name: idp, members: [ben] }'],
        members: ['idp'],
        objects: ['{ type: app, name: a, runAs: etl, reads: ["table:d.s.t"], acl: { idp: CAN USE } }'],
        securables: [
          '{ type: catalog, name: d, grants: { etl: [ALL PRIVILEGES], walt: [ALL PRIVILEGES] } }',
          '{ type: schema, name: d.s }',
          '{ type: table, name: d.s.t }',
        ],
      },
      ['members: [ben]', 'unknown: [members]'],
    ],
    [
      'broken',
      {
        principals: [GONE],
        securables: ['{ type: function, name: c.s.f, owner: gone, reads: ["table:c.s.t"] }'],
      },
      ['reads: [\\"table:c.s.t\\"]', 'unknown: [reads]'],
    ],
    [
      'broken',
      { securables: [...MASKING, filtered('function: d.s.f, to: [account users]'), VIEW] },
      ['to: [account users]', 'to: [account users], except: [ana]'],
      'v',
    ],
  ])('%s needs its facts: %#', (kind, additions, [certain, doubtful], name) => {
    const has = (text: string) =>
      !!finished(findAll(estate(JSON.parse(text))))
        .get(kind)
        ?.some(({ entity }) => !name || entity.name === name);
    const text = JSON.stringify(additions);
    expect([has(text), has(text.replace(certain, doubtful))]).toEqual([true, false]);
  });

  test.each([
    ['', 'shows'],
    ['unknown: [policies]', 'may show'],
    ['unknown: [rowFilter]', 'may show'],
    ['unknown: [columns]', 'may show'],
  ])('say of an app over a table with { %s } that it %s the data', (keys, verb) => {
    const engine = estate({
      securables: [`{ type: table, name: c.s.u, owner: etl, ${keys} }`],
      objects: ['{ type: app, name: a, runAs: etl, reads: ["table:c.s.u"], acl: { ben: CAN USE } }'],
    });
    const { title, reason } = finished(findAll(engine)).get('exposed')[0].describe();
    expect(title).toContain(`App a ${verb} table c.s.u`);
    expect(reason.includes('one may fail the query')).toBe(keys !== '');
  });

  test('name each identity that runs shared code', () => {
    const jobs = ['etl', 'walt'].map(
      (who) => `{ type: job, name: of_${who}, creator: ${who}, tasks: [{ run: "notebook:/Shared/n" }] }`,
    );
    const found = finished(findAll(estate({ objects: ['{ type: notebook, name: /Shared/n }', ...jobs] })));
    expect(found.get('shared-code').map((each) => each.describe().reason)).toEqual([
      expect.stringMatching(/by job of_etl\. .* of etl,/),
      expect.stringMatching(/by job of_walt\. .* of walt,/),
    ]);
  });
});

describe('guardrails', () => {
  test('that hold or are broken with facts hidden are so in the whole estate', () => {
    for (const seed of seeds(8)) {
      const dice = new Dice(seed);
      const full = withRandomGuardrails(dice, randomScenario(seed, { unknowns: false }), 16);
      const truths = judged(full).map(({ status }) => status);
      const partial = without(full, unassumed(full, randomSecrets(dice, full)));
      for (const [at, { status, guardrail }] of judged(partial).entries())
        if (truths[at] !== 'unknown' && (status === 'holds' || status === 'broken'))
          expect(status === 'broken', `${seed} ${JSON.stringify(guardrail)}`).toBe(truths[at] === 'broken');
    }
  });

  const guarded = (rule: string, idp = 'unknown: [members]') =>
    estate({
      principals: [`{ type: group, name: idp, ${idp} }`, '{ type: user, name: zed, unknown: [active] }'],
      members: ['idp'],
      securables: [
        '{ type: catalog, name: d, grants: { account users: [USE CATALOG, USE SCHEMA] } }',
        '{ type: schema, name: d.s }',
        `{ type: table, name: d.s.t, grants: { ana: [SELECT], idp: [SELECT] } }`,
      ],
      more: `guardrails: [{ name: g, ${rule} }]`,
    });
  const [CLOSED, GRANTED] = ['object: "table:c.s.t"', 'object: "table:d.s.t"'];

  test.each([
    [`who: idp, always: select, ${CLOSED}`, 'unknown', 'broken'],
    [`who: idp, never: select, ${GRANTED}`, 'broken', 'broken'],
    [`who: idp, except: ana, never: select, ${GRANTED}`, 'unknown', 'broken'],
    [`who: idp, never: select, ${GRANTED}, waive: [{ who: ana }]`, 'unknown', 'broken'],
    [`who: ana, never: select, ${GRANTED}, waive: [{ who: idp }]`, 'unknown', 'broken'],
    [`who: "z*", always: select, ${CLOSED}`, 'unknown', 'unknown'],
  ])('{ %s } is %s while the members are not known, and %s with none', (rule, ...expected) => {
    const statusWith = (idp?: string) => judged(guarded(rule, idp).scenario)[0].status;
    expect([statusWith(), statusWith('members: []')]).toEqual(expected);
  });

  test.each([
    ['members: [zed]', [], 'holds'],
    ['unknown: [members]', [], 'unknown'],
    ['unknown: [members]', ['account users'], 'broken'],
  ])('a local group with %s, where %j are assigned too: %s', (keys, members, status) => {
    const { scenario } = estate({
      principals: ['{ type: user, name: zed }'],
      members,
      objects: ['{ type: warehouse, name: bi, acl: { team: CAN USE } }'],
      workspace: `    localGroups: [{ name: team, ${keys} }]`,
      more: 'guardrails: [{ name: g, who: team, never: run, object: "warehouse:bi" }]',
    });
    expect(judged(scenario)[0].status).toBe(status);
  });

  test('say what someone in such a group lacks, with the doubt', () => {
    const [judgement] = judged(guarded(`who: idp, always: select, ${CLOSED}`).scenario);
    expect(finished(causesOf(judgement)).map(causeText)).toContain(
      'without USE CATALOG on catalog c (not known: who is in the group): someone in idp, table c.s.t',
    );
  });

  test('fail a change that takes from such a group what it may have had', () => {
    const [before, after] = ['unknown: [grants]', 'grants: {}'].map((keys) =>
      estate({
        principals: ['{ type: group, name: idp, unknown: [members] }'],
        members: ['idp'],
        securables: [
          '{ type: catalog, name: d, grants: { idp: [USE CATALOG, USE SCHEMA] } }',
          '{ type: schema, name: d.s }',
          `{ type: table, name: d.s.t, ${keys} }`,
        ],
        more: `guardrails: [{ name: g, who: idp, always: select, ${GRANTED} }]`,
      }),
    );
    const changes = finished(toldChanges(before, new Engine(align(before.scenario, after.scenario))));
    expect(changes.map(({ text }) => text)).toEqual([
      expect.stringContaining('may have new breaches, without SELECT'),
    ]);
  });

  test.each([
    ['a view whose own tags are not known', 'view:d.s.v', '', 'unknown: [tags]', ''],
    ['another column whose tags are not known', 'table:d.s.t', ', { name: b, unknown: [tags] }', '', ''],
    ['an app whose metastore and sources are not known', 'table:c.s.t', '', '', 'unknown: [metastore]'],
  ])('do not pass over %s', (_, object, column, view, workspace) => {
    const rule = workspace ? '' : ', tag: pii, unmasked: true';
    const { scenario } = estate({
      securables: [
        '{ type: catalog, name: d, grants: { ana: [ALL PRIVILEGES] } }',
        '{ type: schema, name: d.s }',
        '{ type: function, name: d.s.f }',
        `{ type: table, name: d.s.t, columns: [{ name: a, tags: { pii: x }, mask: d.s.f }${column}] }`,
        `{ type: view, name: d.s.v, owner: ana, reads: ["table:d.s.t"], ${view} }`,
      ],
      workspace:
        workspace &&
        `  - { name: far, members: [ana], ${workspace}, objects: [{ type: app, name: a, runAs: etl, acl: { ana: CAN USE }, unknown: [reads] }] }`,
      more: `guardrails: [{ name: g, who: ana, never: read, object: "${object}"${rule} }]`,
    });
    expect(judged(scenario)[0].status).toBe('unknown');
  });
});
