import { parse } from '@cdktn/hcl2json';
import { describe, expect, test } from 'vitest';
import { exportScenario, joinedText } from '../../../src/formats/scripts/export';
import { scenarioFrom } from '../../support/scenarios';
import { calls } from './fake-api';
import { live, scriptsFor } from './written';

const clinic = (catalog = '', policy = '') =>
  scenarioFrom(`
account: { governedTags: [{ name: pii }] }
principals:
  - { type: user, name: ida, id: 1 }
  - { type: group, name: nurses, id: 2 }
  - { type: group, name: clerks, id: 3, members: [ida] }
metastores:
  - name: m
    grants: { clerks: [CREATE CATALOG] }
    objects:
      - { type: storageCredential, name: role }
      - { type: externalLocation, name: lake, path: 's3://lake', credential: role }
      - type: catalog
        name: c
        owner: ida
        grants: { clerks: [ALL PRIVILEGES] }
        policies: [{ name: hide, ${policy} kind: columnMask, to: [clerks], function: c.s.f, columns: "has_tag('pii')" }]
        ${catalog}
      - { type: schema, name: c.s, managedLocation: 's3://lake/s' }
      - { type: function, name: c.s.f }
      - { type: table, name: c.s.t, columns: [{ name: ssn, mask: c.s.f }, { name: dob }] }
workspaces:
  - name: dev
    id: '11'
    metastore: m
    members: [clerks]
    objects:
      - { type: cluster, name: etl, id: e1 }
      - { type: folder, name: /Lab }
      - { type: experiment, name: /Lab/trial }
  - { name: prod, id: '22', metastore: m }`);

const verbs = (sql: string) =>
  live(sql).match(/^(?:GRANT|REVOKE|DENY)|(?:CREATE|DROP|SET|UNSET|REPLACE) (?:MASK|POLICY|FUNCTION|TAGS)/gm);
const commands = (shell: string) =>
  calls(shell).map((call) => {
    const [change] = call.at(-1).changes ?? [];
    return change ? (change.add ? 'grant' : 'revoke') : call.slice(0, 2).join(' ');
  });

describe('hidden data stays hidden at every step', () => {
  test('the rollback of a masked grant revokes before it unmasks', async () => {
    const { sql } = await scriptsFor(clinic(), (editor, id) => {
      editor.set(id('dob'), 'mask', editor.create('function', id('s'), 'blur').id);
      editor.give(id('c'), 'grants', id('nurses'), 'SELECT');
    });
    expect(verbs(sql.code)).toEqual(['CREATE FUNCTION', 'SET MASK', 'GRANT']);
    expect(verbs(sql.rollback)).toEqual(['REVOKE', 'DROP MASK', 'DROP FUNCTION']);
  });

  test('a policy and a tag change between the revokes and the grants', async () => {
    const { sql, cli, terraform } = await scriptsFor(clinic(), (editor, id) => {
      editor.give(id('c'), 'grants', id('nurses'), 'SELECT');
      editor.link(id('hide'), 'to', id('nurses'));
      editor.tag(id('dob'), 'pii', '');
    });
    const [policy, tag] = ['policies update-policy', 'entity-tag-assignments'];
    expect(commands(cli.code)).toEqual([policy, `${tag} create`, 'grant']);
    expect(commands(cli.rollback)).toEqual(['revoke', policy, `${tag} delete`]);
    expect(verbs(sql.rollback)).toEqual(['REVOKE', 'REPLACE POLICY', 'UNSET TAGS']);
    expect(terraform.code).toContain('depends_on = [databricks_entity_tag_assignment.c_s_t_dob_pii]');
  });

  test('a mask or policy goes once the policy that replaces it is there', async () => {
    const { sql, cli } = await scriptsFor(clinic(), (editor, id) => {
      editor.set(id('ssn'), 'mask', undefined);
      editor.remove(id('hide'));
      const fields = { kind: 'columnMask', to: [id('clerks')], function: id('f'), columns: "has_tag('pii')" };
      editor.create('policy', id('s'), 'better', fields);
      editor.set(id('c'), 'owner', id('nurses'));
    });
    expect(verbs(sql.code)).toEqual(['CREATE POLICY', 'DROP POLICY', 'DROP MASK']);
    expect(commands(cli.code)).toEqual([
      'policies create-policy',
      'policies delete-policy',
      'catalogs update',
    ]);
  });

  test('what is granted in place of ALL PRIVILEGES waits for the protections too', async () => {
    const { sql, cli } = await scriptsFor(clinic(), (editor, id) => {
      editor.take(id('c'), 'grants', id('clerks'), 'ALL PRIVILEGES');
      editor.give(id('c'), 'grants', id('clerks'), 'MANAGE');
      editor.remove(id('hide'));
    });
    expect(verbs(sql.code)).toEqual(['REVOKE', 'DROP POLICY', 'GRANT']);
    expect(commands(cli.code)).toEqual(['revoke', 'policies delete-policy', 'grant']);
  });

  test('nothing is lifted while the revoke is left for you', async () => {
    const { sql, cli } = await scriptsFor(clinic('unknown: [grants]'), (editor, id) => {
      editor.link(id('hide'), 'to', id('nurses'));
      editor.give(id('c'), 'grants', id('nurses'), 'SELECT');
    });
    for (const { code, rollback } of [sql, cli]) {
      expect([live(code) !== '', live(rollback)]).toEqual([true, '']);
      expect(rollback).toContain('policy c.hide may show hidden data');
    }
  });

  test('a grant comes with a warning where the policy that limits it is left for you', async () => {
    const { cli, terraform } = await scriptsFor(clinic('', 'unknown: [to],'), (editor, id) => {
      editor.link(id('hide'), 'to', id('nurses'));
      editor.give(id('c'), 'grants', id('nurses'), 'SELECT');
    });
    for (const { warnings } of [cli, terraform])
      expect(warnings.join()).toContain('does not protect catalog c');
  });

  test('a Hive denial is lifted after the grant that it limits is gone', async () => {
    const hive = scenarioFrom(`
principals: [{ type: group, name: all }, { type: group, name: temps }]
workspaces:
  - name: w
    hive:
      - { type: schema, name: hive_metastore.old }
      - { type: table, name: hive_metastore.old.pay }`);
    const { sql } = await scriptsFor(hive, (editor, id) => {
      editor.give(id('old'), 'denies', id('temps'), 'SELECT');
      editor.give(id('pay'), 'grants', id('all'), 'SELECT');
    });
    expect(live(sql.rollback)).toMatch(/^REVOKE .* FROM `all`;\nREVOKE .* FROM `temps`;$/);
  });
});

test('commands on an isolated catalog go through a workspace that is bound to it then', async () => {
  const isolated = clinic('bindings: { prod: read-write }');
  const places = ({ code }) =>
    calls(code, { WORKSPACE_DEV_PROFILE: 'dev', WORKSPACE_PROD_PROFILE: 'prod' }).map(
      (call) => `${call[0]} ${call[call.indexOf('--profile') + 1]}`,
    );
  const beside = await scriptsFor(isolated, (editor, id) => {
    editor.give(id('t'), 'grants', id('nurses'), 'SELECT');
    editor.give(id('etl'), 'acl', id('clerks'), 'CAN RESTART');
  });
  expect(places(beside.cli)).toEqual(['grants prod', 'permissions dev']);
  const moved = await scriptsFor(isolated, (editor, id) => {
    editor.give(id('c'), 'bindings', id('dev'), 'read-write');
    editor.take(id('c'), 'bindings', id('prod'));
    editor.give(id('c'), 'grants', id('nurses'), 'SELECT');
  });
  expect(places(moved.cli)).toEqual(['workspace-bindings prod', 'workspace-bindings prod', 'grants dev']);
});

describe('a resource waits for what no argument names', () => {
  test('a location, a governed tag, a folder and an attached metastore', async () => {
    const { resource } = await parse('main.tf', joinedText(exportScenario(clinic(), 'terraform')));
    const needs = (kind) => Object.values(resource[`databricks_${kind}`])[0][0].depends_on;
    expect(['schema', 'policy_info', 'mlflow_experiment', 'grant'].map(needs)).toEqual([
      ['${databricks_external_location.lake}'],
      ['${databricks_tag_policy.pii}'],
      ['${databricks_directory.dev_lab}'],
      ['${databricks_metastore_assignment.dev}'],
    ]);
  });

  test('an assignment of the same change', async () => {
    const { terraform } = await scriptsFor(clinic(), (editor, id) => {
      editor.link(id('dev'), 'members', id('nurses'));
      for (const name of ['nurses', 'clerks']) editor.give(id('etl'), 'acl', id(name), 'CAN RESTART');
    });
    expect(terraform.code).toContain('depends_on = [databricks_mws_permission_assignment.dev_nurses]');
  });
});
