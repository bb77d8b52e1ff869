import { parse } from '@cdktn/hcl2json';
import { describe, expect, test } from 'vitest';
import { exportScenario } from '../../../src/formats/scripts/export';
import { changeScriptsInSlices } from '../../../src/formats/scripts/scripts';
import { validChange } from '../../support/random-scenario';
import { scenarioFrom } from '../../support/scenarios';
import { calls } from './fake-api';
import { joinedText, live, scriptsFor } from './written';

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

describe('grants and revokes', () => {
  const wards = (more = '') =>
    scenarioFrom(`
account: { governedTags: [{ name: pii }] }
principals: [{ type: group, name: old, id: 1 }, { type: group, name: new, id: 2 }, { type: user, name: ida, id: 3 }]
metastores:
  - name: m
    objects:
      - { type: catalog, name: c, grants: { old: [USE CATALOG, MANAGE] } }
      - type: schema
        name: c.s
        grants: { old: [USE SCHEMA, SELECT] }
        policies: [{ name: hide, kind: columnMask, to: [old], function: c.s.f, columns: "has_tag('pii')" }]
      - { type: function, name: c.s.f }
      - { type: table, name: c.s.t, grants: { ida: [SELECT] }, columns: [{ name: ssn, mask: c.s.f }, { name: dob }] }
      - { type: catalog, name: far, ${more} }
      - { type: schema, name: far.s2 }
      - { type: view, name: far.s2.v, reads: [table:c.s.t], ${more} }
      - { type: catalog, name: apart, ${more} }
      - { type: share, name: out, assets: [table:c.s.t] }
      - { type: recipient, name: partner }
workspaces: [{ name: w, id: '1', metastore: m }]`);

  test('privileges that only change hands are granted first', async () => {
    const { sql, cli } = await scriptsFor(wards(), (editor, id) => {
      editor.take(id('s'), 'grants', id('old'));
      for (const right of ['USE SCHEMA', 'SELECT'] as const) editor.give(id('s'), 'grants', id('new'), right);
    });
    for (const text of [sql.code, sql.rollback]) expect(verbs(text)).toEqual(['GRANT', 'REVOKE']);
    expect(commands(cli.code)).toEqual(['grant', 'revoke']);
  });

  test('ALL PRIVILEGES is granted before what it covers is revoked', async () => {
    const { sql } = await scriptsFor(wards(), (editor, id) => {
      editor.take(id('s'), 'grants', id('old'));
      editor.give(id('s'), 'grants', id('old'), 'ALL PRIVILEGES');
    });
    expect([...verbs(sql.code), ...verbs(sql.rollback)]).toEqual(['GRANT', 'REVOKE', 'REVOKE', 'GRANT']);
  });

  test('a policy that is left for nobody is dropped, and not said to be left out', async () => {
    const { sql } = await scriptsFor(wards(), (editor, id) => editor.unlink(id('hide'), 'to', id('old')));
    expect([verbs(sql.code), sql.notCarried]).toEqual([['DROP POLICY'], []]);
  });

  test('a privilege that would combine with a new one is revoked first, and MANAGE last', async () => {
    const { sql, cli } = await scriptsFor(wards(), (editor, id) => {
      editor.take(id('c'), 'grants', id('old'));
      editor.give(id('t'), 'grants', id('old'), 'MODIFY');
    });
    expect(live(sql.code)).toMatch(/^REVOKE USE CATALOG .*\nGRANT .*\nREVOKE MANAGE .*$/);
    expect(commands(cli.code)).toEqual(['revoke', 'grant', 'revoke']);
  });

  test.each(['alone', 'before a mask'])('revokes %s leave the way in for last', async (when) => {
    const { sql, cli } = await scriptsFor(wards(), (editor, id) => {
      editor.take(id('c'), 'grants', id('old'), 'USE CATALOG');
      editor.take(id('s'), 'grants', id('old'));
      editor.take(id('t'), 'grants', id('ida'));
      if (when !== 'alone') editor.set(id('dob'), 'mask', id('f'));
    });
    expect(sql.code.match(/(?<= ON )\w+/g)).toEqual(['TABLE', 'SCHEMA', 'CATALOG']);
    expect(calls(cli.code).map((call) => call[2])).toEqual(['table', 'schema', 'catalog']);
  });

  test('MANAGE on a catalog lasts until what is in it has changed hands', async () => {
    const { sql, cli } = await scriptsFor(wards(), (editor, id) => {
      editor.take(id('c'), 'grants', id('old'), 'MANAGE');
      editor.set(id('t'), 'owner', id('new'));
    });
    expect(live(sql.code)).toMatch(/^ALTER TABLE .* OWNER .*\nREVOKE MANAGE .*$/);
    expect(commands(cli.code)).toEqual(['tables update', 'revoke']);
  });

  test('what is left out is named once, and a rename by both names', async () => {
    const { cli } = await scriptsFor(wards(), (editor, id) => {
      editor.rename(id('t'), 'stays');
      editor.set(id('dob'), 'mask', id('f'));
      editor.set(id('dob'), 'using', []);
    });
    expect(cli.notCarried).toEqual([
      'Renaming or moving, to be done first: table c.s.t to c.s.stays.',
      '“Column mask” of column c.s.stays.dob.',
    ]);
  });

  test('a changed grant takes the place of its Terraform resource, and a new one of none', async () => {
    const { terraform } = await scriptsFor(wards(), (editor, id) => {
      for (const who of ['ida', 'new']) editor.give(id('t'), 'grants', id(who), 'MODIFY');
    });
    expect(terraform.code.match(/In place of .*/g)).toEqual([
      'In place of the databricks_grant resource for user ida on table c.s.t, if you have one:',
    ]);
  });

  test('an early revoke goes by the old name, in a schema that has been renamed first', async () => {
    const { sql } = await scriptsFor(wards(), (editor, id) => {
      editor.rename(id('s'), 'ward');
      editor.rename(id('t'), 'stays');
      editor.take(id('t'), 'grants', id('ida'));
      editor.set(id('ssn'), 'mask', undefined);
    });
    expect(live(sql.code).split('\n')).toEqual([
      'REVOKE SELECT ON TABLE c.ward.t FROM `ida`;',
      'ALTER TABLE c.ward.t RENAME TO c.ward.stays;',
      'ALTER TABLE c.ward.stays ALTER COLUMN ssn DROP MASK;',
    ]);
  });

  test.each([
    ['pii', 'v', true],
    ['pii', 'apart', false],
    ['cost', 'v', false],
  ])('the removal of tag %s waits for a held revoke on %s: %s', async (tag, object, waits) => {
    const { sql, cli } = await scriptsFor(wards('unknown: [grants]'), (editor, id) => {
      editor.tag(id('dob'), tag, '');
      editor.give(id(object), 'grants', id('new'), 'SELECT');
    });
    for (const { rollback } of [sql, cli]) expect(live(rollback) === '').toBe(waits);
  });

  test('in Terraform every way to the data waits for a new tag, and nothing else does', async () => {
    const { terraform } = await scriptsFor(wards(), (editor, id) => {
      editor.tag(id('dob'), 'pii', '');
      for (const name of ['v', 'apart']) editor.give(id(name), 'grants', id('new'), 'SELECT');
      editor.link(id('old'), 'members', id('ida'));
      editor.link(id('w'), 'members', id('new'));
      editor.link(id('out'), 'recipients', id('partner'));
    });
    const { resource } = await parse('main.tf', terraform.code);
    const waiting = Object.values<object>(resource).flatMap((named) =>
      Object.entries(named).flatMap(([name, [body]]) => (body.depends_on ? name : [])),
    );
    expect(waiting.sort()).toEqual(['far_s2_v_new', 'old_ida', 'out_partner', 'w_new']);
  });
});

test('a long change is written with pauses', () => {
  const tables = Array.from(
    { length: 1500 },
    (_, at) => `{ type: table, name: c.s.t${at}, grants: { g: [SELECT] } }`,
  );
  const before = scenarioFrom(`
principals: [{ type: group, name: g }]
metastores: [{ name: m, objects: [{ type: catalog, name: c }, { type: schema, name: c.s }, ${tables}] }]`);
  const { scenario } = validChange(before, (editor) => editor.remove(before.idsOf('group').at(-1)));
  expect([...changeScriptsInSlices(before, scenario)].length).toBeGreaterThan(18);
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
