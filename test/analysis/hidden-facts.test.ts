import { describe, expect, test } from 'vitest';
import { findAll } from '../../src/analysis/findings/find-all';
import { finished } from '../../src/model/work';
import { falseFindings } from '../support/false-claims';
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
