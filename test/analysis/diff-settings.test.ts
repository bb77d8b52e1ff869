import { describe, expect, test } from 'vitest';
import { newlyBroken } from '../../src/analysis/breaks/newly-broken';
import { align } from '../../src/analysis/diff/align';
import { diff, diffRows } from '../../src/analysis/diff/diff';
import { resolveFilter } from '../../src/analysis/diff/filter';
import { Engine } from '../../src/engine/engine';
import { finished } from '../../src/model/work';
import { expectDiffEqualsDecisions } from '../support/equal-to-brute-force';
import { scenarioFrom } from '../support/scenarios';

function versions(beforeText: string, afterText: string) {
  const base = scenarioFrom(beforeText);
  return [new Engine(base), new Engine(align(base, scenarioFrom(afterText)))] as const;
}

describe('objects that only the later setting tells apart', () => {
  const onCluster = (mode: string) => `
    principals: [{ type: user, name: ana }, { type: user, name: olga }]
    workspaces:
      - name: prod
        members: [ana, olga]
        objects: [{ type: cluster, name: team, mode: ${mode}, acl: { ana: CAN ATTACH TO } }]
        hive:
          - { type: schema, name: hive_metastore.web, owner: olga, grants: { ana: [USAGE] } }
          - { type: table, name: hive_metastore.web.clicks, owner: olga, grants: { ana: [SELECT] } }
          - { type: table, name: hive_metastore.web.pay, owner: olga }`;

  test('a cluster that begins to enforce table ACLs closes the table without a grant', () => {
    const [before, after] = versions(onCluster('no-isolation'), onCluster('standard'));
    const filter = resolveFilter(before.scenario, after.scenario, { action: 'select', via: 'cluster:team' });
    expect([...diffRows(before, after, diff(before, after, filter).lines)]).toMatchObject([
      { change: 'lost', who: 'ana', object: 'table:hive_metastore.web.pay' },
    ]);
  });

  const withPipelines = (metastore: string) => `
    principals: [{ type: user, name: ana }, { type: user, name: olga }]
    metastores: [{ name: west }]
    workspaces:
      - name: prod
        ${metastore}
        members: [ana, olga]
        objects:
          - { type: pipeline, name: open, creator: olga, adminOnlyLogs: false, acl: { ana: CAN VIEW }, reads: ["path:s3://a/b"] }
          - { type: pipeline, name: closed, creator: olga, acl: { ana: CAN VIEW }, reads: ["path:s3://a/b"] }`;

  test('a workspace that gets a metastore closes the logs of some pipelines', () => {
    expectDiffEqualsDecisions(...versions(withPipelines(''), withPipelines('metastore: west')), 'attached');
  });
});

describe('a job that reads a path outside Unity Catalog', () => {
  const withHive = (hive: string, more = '') => `
    principals: [{ type: user, name: ana }, { type: servicePrincipal, name: etl }]
    metastores: [{ name: west }]
    workspaces:
      - name: prod
        metastore: west
        members: [ana, etl]
        ${more}
        objects:
          - { type: job, name: load, creator: ana, runAs: etl, reads: ["path:s3://old/a"] }
        ${hive}`;
  const granted = 'hive: [{ type: anyFile, name: hive_metastore, grants: { etl: [SELECT] } }]';

  test.each([
    ['ANY FILE is revoked', withHive('hive: [{ type: anyFile, name: hive_metastore }]')],
    ['the Hive metastore is no longer listed', withHive('')],
    ['legacy access is turned off', withHive(granted, 'legacyAccess: false')],
  ])('stops when %s, and the other way round', (name, text) => {
    expect(expectDiffEqualsDecisions(...versions(withHive(granted), text), name)).toBeGreaterThan(0);
    expectDiffEqualsDecisions(...versions(text, withHive(granted)), name);
  });
});

describe('an entry that adds nothing to that of users, but on a cluster dedicated to its group', () => {
  const withAcl = (acl: string) => `
    principals: [{ type: user, name: ana }, { type: group, name: team, members: [ana] }]
    metastores: [{ name: west }]
    workspaces:
      - name: prod
        metastore: west
        members: [team]
        objects:
          - { type: cluster, name: ours, mode: dedicated, dedicatedTo: team, acl: { team: CAN ATTACH TO } }
          - { type: notebook, name: /Work/load, acl: { users: CAN RUN, ${acl} } }
          - { type: job, name: nightly, creator: ana, tasks: [{ run: "notebook:/Work/load", via: "cluster:ours" }] }`;
  const [without, given] = [withAcl(''), withAcl('team: CAN RUN')];

  test.each([
    ['given', without, given, 'gains'],
    ['taken', given, without, 'loses'],
  ])('is a difference when it is %s', (label, was, is, verb) => {
    const [before, after] = versions(was, is);
    expect(expectDiffEqualsDecisions(before, after, label)).toBe(1);
    expect(diff(before, after).otherChanges.map(({ text }) => text)).toContainEqual(
      expect.stringMatching(`^Via cluster ours.*: ana ${verb} .* notebook /Work/load`),
    );
  });

  test('breaks the job that runs there when it is taken', () => {
    const [before, after] = versions(given, without);
    expect(finished(newlyBroken(before, after, diff(before, after))).map(({ text }) => text)).toEqual([
      expect.stringMatching(/^Job nightly/),
    ]);
  });
});

test('a check that loses what it names is told by its question', () => {
  const text = (names: string, expect: string) =>
    scenarioFrom(`principals: [{ type: user, name: ana }]
metastores: [{ name: m, objects: [{ type: catalog, name: ${names} }] }]
expect: [${expect}]`);
  const was = text('sales', '{ who: ana, action: create-schema, object: "catalog:sales", result: deny }');
  const [before, after] = [new Engine(was), new Engine(align(was, text('hr', '')))];
  expect(finished(newlyBroken(before, after, diff(before, after))).map(({ text }) => text)).toEqual([
    'A pinned check names something that is deleted: ana, create a schema, catalog:sales.',
  ]);
});
