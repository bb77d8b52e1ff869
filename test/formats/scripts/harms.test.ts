import { readFileSync } from 'node:fs';
import { parse } from '@cdktn/hcl2json';
import { describe, expect, test } from 'vitest';
import { readScenario } from '../../../src/formats/scenario/read';
import { scenarioOrThrow } from '../../../src/formats/scenario/problems';
import { writeScenario } from '../../../src/formats/scenario/write';
import { exportScenario } from '../../../src/formats/scripts/export';
import { commit } from '../../../src/model/commit';
import { editsFor } from '../../../src/model/editor';
import { ACCOUNT } from '../../../src/model/entity';
import { importTexts } from '../../import/support';
import { scenarioFrom } from '../../support/scenarios';
import { calls } from './fake-api';
import { joinedText, live, scriptsFor } from './written';

const input = (name: string) => readFileSync(new URL(`inputs/${name}`, import.meta.url), 'utf8');

/** Imported, saved and opened again, since what a script gives back must survive that. */
async function imported(...names: string[]) {
  const { scenario } = await importTexts(Object.fromEntries(names.map((name) => [name, input(name)])));
  return scenarioOrThrow(readScenario(writeScenario(scenario)));
}

const estate = scenarioFrom(input('estate.yaml'));

describe('what a script replaces, it gives back whole', () => {
  test('a policy keeps its conditions and arguments', async () => {
    const { sql, cli } = await scriptsFor(await imported('policies.json', 'tables.json'), (editor, id) =>
      editor.link(id('by_region'), 'except', id('pickers')),
    );
    for (const text of [sql.code, sql.rollback])
      for (const part of [
        "MATCH COLUMNS has_tag('region') AS r, has_tag('tier') AS t",
        "USING COLUMNS (r, t, 'EU')",
        "COMMENT 'regional rows'",
      ])
        expect(live(text)).toContain(part);
    expect(calls(cli.code)[0]).toEqual(
      expect.arrayContaining(['update-policy', '--update-mask', 'except_principals']),
    );
  });

  test('a filter and a mask keep their columns, also when one is renamed', async () => {
    const tables = await imported('tables.json');
    const { sql } = await scriptsFor(tables, (editor, id) => {
      editor.set(id('iban'), 'mask', undefined);
      editor.set(id('growers'), 'rowFilter', undefined);
    });
    expect(live(sql.rollback)).toContain('SET MASK orchard.gov.by_country USING COLUMNS (region);');
    expect(live(sql.rollback)).toContain('SET ROW FILTER orchard.gov.in_region ON (region);');
    const growers = tables.ofType('table')[0].id;
    const renamed = commit(
      tables,
      editsFor(tables, (editor) => editor.rename(editor.create('column', growers, 'region').id, 'area')),
    );
    expect(writeScenario(renamed.scenario)).not.toMatch(/column: region/);
  });

  test('a share keeps its partitions and alias', async () => {
    const { sql, cli, terraform } = await scriptsFor(await imported('share.json'), (editor, id) =>
      editor.unlink(id('partner_feed'), 'assets', id('growers')),
    );
    expect(live(sql.rollback)).toBe(
      "ALTER SHARE partner_feed ADD TABLE orchard.core.growers PARTITION (region = 'EU') AS pub.growers_eu WITHOUT HISTORY;",
    );
    expect(calls(cli.rollback)[0].at(-1).updates[0].data_object).toEqual(
      JSON.parse(input('share.json')).objects[0],
    );
    expect(terraform.rollback).toMatch(/shared_as += "pub.growers_eu"[^]*value = "EU"/);
  });

  test('what an older import dropped is looked up, not taken to be nothing', async () => {
    const older = scenarioFrom(`
principals: [{ type: group, name: hr }]
metastores:
  - name: m
    unknown: [objects]
    objects:
      - { type: catalog, name: c, policies: [{ name: p, kind: rowFilter, to: [account users], function: c.s.f }] }
      - { type: schema, name: c.s }
      - { type: function, name: c.s.f }
      - { type: table, name: c.s.t }
      - { type: share, name: feed, assets: [table:c.s.t] }`);
    const { sql } = await scriptsFor(older, (editor, id) => {
      editor.link(id('p'), 'except', id('hr'));
      editor.unlink(id('feed'), 'assets', id('t'));
    });
    expect([live(sql.code), live(sql.rollback)]).toEqual(['', '']);
    expect(sql.code).toMatch(/DESCRIBE POLICY p ON CATALOG c;[^]*SHOW ALL IN SHARE feed;/);
  });

  test('a privilege that is not interpreted stays', async () => {
    const { sql, terraform } = await scriptsFor(await imported('unread-privilege.json'), (editor, id) =>
      editor.give(id('core'), 'grants', id('pickers'), 'SELECT'),
    );
    expect(live(sql.code)).toBe('GRANT SELECT ON SCHEMA orchard.core TO `pickers`;');
    for (const text of [terraform.code, terraform.rollback])
      expect(live(text)).not.toMatch(/privileges = (?!.*CREATE_VIEW)/);
  });
});

describe('what is not fully known is not replaced or destroyed', () => {
  test('a schema that may have been there is not dropped', async () => {
    const { sql, cli } = await scriptsFor(await imported('tables.json'), (editor, id) =>
      editor.create('table', editor.create('schema', id('orchard'), 'unlisted').id, 't'),
    );
    expect([live(sql.rollback), live(cli.rollback)]).toEqual(['', '']);
    expect(sql.code).toContain('DESCRIBE SCHEMA EXTENDED orchard.unlisted;');
  });

  test('a schema that is certainly new is dropped, but never with what else is in it', async () => {
    const { sql } = await scriptsFor(estate, (editor, id) =>
      editor.create('table', editor.create('schema', id('orchard'), 'fresh').id, 't'),
    );
    expect(live(sql.code)).toBe(
      'CREATE SCHEMA orchard.fresh;\nCREATE TABLE orchard.fresh.t (grantlab_stand_in STRING);',
    );
    expect(live(sql.rollback)).toBe('DROP TABLE orchard.fresh.t;\nDROP SCHEMA orchard.fresh;');
  });

  test('a rollback revokes nothing that may have been held before', async () => {
    const { sql, cli, terraform } = await scriptsFor(estate, (editor, id) =>
      editor.give(id('cellar'), 'grants', id('pickers'), 'ALL PRIVILEGES'),
    );
    expect(live(sql.code)).toBe('GRANT ALL PRIVILEGES ON CATALOG cellar TO `pickers`;');
    expect([sql.rollback, cli.rollback, terraform.code, terraform.rollback].map(live)).toEqual([
      '',
      '',
      '',
      '',
    ]);
    expect(sql.rollback).toContain('SHOW GRANTS `pickers` ON CATALOG cellar;');
  });

  test('an export revokes nothing', () => {
    expect(joinedText(exportScenario(estate, 'sql'))).not.toContain('REVOKE');
  });

  test('grants wait for a mask that cannot be written', async () => {
    const partial = scenarioFrom(`
principals: [{ type: group, name: hr }]
metastores:
  - name: m
    objects:
      - { type: catalog, name: c }
      - { type: schema, name: c.s }
      - { type: function, name: c.s.f }
      - { type: table, name: c.s.t, unknown: [columns] }`);
    const { sql } = await scriptsFor(partial, (editor, id) => {
      editor.create('column', id('t'), 'ssn', { mask: id('f') });
      editor.give(id('t'), 'grants', id('hr'), 'SELECT');
    });
    expect(live(sql.code)).toMatch(/^SELECT raise_error\(.*\nGRANT SELECT[^\n]*$/);
  });

  test.each(['nightly', 'shared', 'alert ab12'])(
    'the permissions of %s are not set from state, which omits the deployer',
    async (name) => {
      const { cli, terraform } = await scriptsFor(await imported('state.json'), (editor, id) =>
        editor.take(id(name), 'acl', id('pickers')),
      );
      expect([live(cli.code), live(terraform.code)]).toEqual(['', '']);
      expect(cli.code).toContain('databricks permissions get');
      expect(terraform.code).toMatch(/In databricks_permissions\.[nca]\b.*remove the entry for pickers/);
    },
  );

  test('an inherited entry is changed where it is set, and never made direct', async () => {
    const scenario = await imported('inherited.jsonl');
    const { cli, terraform } = await scriptsFor(scenario, (editor, id) =>
      editor.take(id('report'), 'acl', id('pickers')),
    );
    expect([live(cli.code), live(terraform.code)]).toEqual(['', '']);
    expect(cli.code).toContain('databricks permissions get directories 55');
    const added = await scriptsFor(scenario, (editor, id) =>
      editor.give(id('report'), 'acl', editor.create('group', ACCOUNT, 'new').id, 'CAN RUN'),
    );
    expect(live(added.terraform.code + added.cli.rollback)).not.toMatch(/pickers|packers/);
  });

  test('a folder with no known path goes by its id, and an alert by its own API', async () => {
    const { cli, terraform } = await scriptsFor(await imported('inherited.jsonl'), (editor, id) => {
      for (const name of ['folder 77', 'alert 4411']) editor.give(id(name), 'acl', id('packers'), 'CAN RUN');
    });
    expect(live(terraform.code)).toMatch(/directory_id += "77"[^]*alert_v2_id += "4411"/);
    expect(calls(cli.code).map((call) => call.slice(2, 4))).toEqual([
      ['directories', '77'],
      ['alertsv2', '4411'],
    ]);
  });

  test('a replaced list keeps the creator', async () => {
    const { cli } = await scriptsFor(estate, (editor, id) => editor.take(id('etl'), 'acl', id('packers')));
    expect(calls(cli.code)[0].at(-1).access_control_list).toContainEqual({
      user_name: 'ann@example.test',
      permission_level: 'CAN_MANAGE',
    });
  });
});

describe('what the Terraform provider does besides', () => {
  test.each<[string, Parameters<typeof scriptsFor>[1]]>([
    [
      'binds its own workspace read-write',
      (editor, id) => editor.give(id('orchard'), 'bindings', id('dev'), 'read-only'),
    ],
    [
      'revokes what ALL PRIVILEGES covers',
      (editor, id) => editor.take(id('orchard'), 'grants', id('pickers'), 'ALL PRIVILEGES'),
    ],
    [
      'refuses consumer access beside workspace access',
      (editor, id) => editor.give(id('prod'), 'entitlements', id('packers'), 'workspace-consume'),
    ],
    [
      'replaces entitlements',
      (editor, id) => editor.give(id('prod'), 'entitlements', id('pickers'), 'allow-cluster-create'),
    ],
  ])('it %s, so no resource is written', async (_, steps) => {
    const { terraform, cli } = await scriptsFor(estate, steps);
    expect([live(terraform.code), terraform.heldBack]).toEqual(['', 1]);
    expect(live(cli.code)).not.toBe('');
  });

  test('a catalog is isolated through a workspace that is to be bound read-write', async () => {
    const { terraform } = await scriptsFor(estate, (editor, id) =>
      editor.give(id('orchard'), 'bindings', id('dev'), 'read-write'),
    );
    expect(terraform.code).toMatch(/# +provider += databricks.dev\n# +isolation_mode = "ISOLATED"/);
  });

  test('account and workspace resources have their own providers', async () => {
    const { terraform } = await scriptsFor(estate, (editor, id) => {
      editor.link(id('dev'), 'members', id('packers'));
      editor.give(id('orchard'), 'grants', id('packers'), 'BROWSE');
    });
    const { resource, provider } = await parse('change.tf', terraform.code);
    const providerOf = (type) => Object.values(resource[type])[0][0].provider;
    expect(['databricks_mws_permission_assignment', 'databricks_grant'].map(providerOf)).toEqual([
      '${databricks.account}',
      '${databricks.prod}',
    ]);
    expect(provider.databricks.map(({ alias }) => alias).sort()).toEqual(['account', 'prod']);
  });
});

describe('names', () => {
  test('a missing application id stops every script', async () => {
    const { sql, cli, terraform } = await scriptsFor(
      commit(
        estate,
        editsFor(estate, (editor) => editor.create('servicePrincipal', ACCOUNT, 'loader')),
      ).scenario,
      (editor, id) => editor.give(id('orchard'), 'grants', id('loader'), 'BROWSE'),
    );
    expect(live(sql.code)).toMatch(
      /^SELECT raise_error.*\nGRANT BROWSE ON CATALOG orchard TO `<application id: loader>`;$/,
    );
    expect(() => calls(cli.code)).toThrow('SERVICE_PRINCIPAL_LOADER_APPLICATION_ID');
    const { variable } = await parse('change.tf', terraform.code);
    expect(variable.service_principal_loader_application_id[0]).not.toHaveProperty('default');
    expect(terraform.code).toContain('principal  = var.service_principal_loader_application_id');
  });

  test('a streaming table and a materialized view have their own words', async () => {
    const { sql, cli } = await scriptsFor(await imported('tables.json', 'share.json'), (editor, id) => {
      editor.set(id('ticks'), 'owner', editor.create('group', ACCOUNT, 'crew').id);
      editor.create('column', id('ticks'), 'a', { mask: id('by_country') });
      editor.unlink(id('partner_feed'), 'assets', id('ticks'));
    });
    expect(live(sql.code)).toMatch(
      /ALTER STREAMING TABLE orchard.core.ticks ALTER COLUMN a SET MASK[^]*ALTER STREAMING TABLE orchard.core.ticks SET OWNER TO/,
    );
    expect(cli.code).toContain('"data_object_type": "STREAMING_TABLE"');
  });
});

describe('what code manages', () => {
  const managed = (manager: string) =>
    scenarioFrom(`
principals: [{ type: group, name: a }, { type: group, name: b }]
metastores: [{ name: m, objects: [{ type: catalog, name: c, grants: { a: [BROWSE] }, managedBy: [${manager}] }] }]`);
  const granting = (name) => (editor, id) => editor.give(id('c'), 'grants', id(name), 'SELECT');

  test('a fix changes the resource that manages the list, and the other forms warn', async () => {
    const state = {
      values: {
        root_module: {
          resources: [
            {
              address: 'module.x.databricks_grants.c["prod"]',
              type: 'databricks_grants',
              values: { catalog: 'c', grant: [{ principal: 'a', privileges: ['BROWSE'] }] },
            },
          ],
        },
      },
    };
    const { sql, cli, terraform } = await scriptsFor(
      (await importTexts({ 'state.json': state })).scenario,
      granting('a'),
    );
    expect(live(terraform.code)).toBe('');
    expect(terraform.code).toMatch(
      /In module.x.databricks_grants.c\["prod"\][^]*privileges = \["BROWSE", "SELECT"\]/,
    );
    for (const { code } of [sql, cli])
      expect(code).toMatch(/next terraform apply undoes this.*databricks_grants.c\["prod"\]/);
  });

  test("one principal's resource says nothing about another's grants", async () => {
    const scenario = managed('{ tool: terraform, address: databricks_grant.a, list: grants, to: a }');
    const [own, other] = [
      await scriptsFor(scenario, granting('a')),
      await scriptsFor(scenario, granting('b')),
    ];
    expect([own.sql.warnings.length, live(own.terraform.code)]).toEqual([1, '']);
    expect(other.sql.warnings).toEqual([]);
    expect(live(other.terraform.code)).toContain('resource "databricks_grant" "c_b"');
  });

  test('a bundle is changed in the bundle', async () => {
    const { sql, terraform } = await scriptsFor(
      managed('{ tool: bundle, address: resources.catalogs.c, source: shop, list: grants }'),
      granting('b'),
    );
    expect(sql.warnings).toEqual([
      expect.stringMatching(/bundle deploy.*resources.catalogs.c of bundle shop/),
    ]);
    expect(live(terraform.code)).toBe('');
  });
});

const harbour = scenarioFrom(input('harbour.yaml'));

test('commands hand over from the inside out, and deactivate only once that has worked', async () => {
  const owned = scenarioFrom(`
principals: [{ type: user, name: ida, id: 1 }, { type: group, name: crew }]
metastores:
  - name: north
    objects:
      - { type: catalog, name: port, owner: ida }
      - { type: schema, name: port.a, owner: ida }
      - { type: table, name: port.a.ships, owner: ida }`);
  const { cli } = await scriptsFor(owned, (editor, id) => {
    for (const name of ['port', 'a', 'ships']) editor.set(id(name), 'owner', id('crew'));
    editor.set(id('ida'), 'active', false);
  });
  const order = (text: string) => [...text.matchAll(/^databricks (\w+)/gm)].map(([, word]) => word);
  expect(order(cli.code)).toEqual(['tables', 'schemas', 'catalogs', 'account']);
  expect(order(cli.rollback)).toEqual(['account', 'tables', 'schemas', 'catalogs']);
});

describe('a name that changes hands', () => {
  test('gets no grant while the rename is left out', async () => {
    const { sql, cli, terraform } = await scriptsFor(harbour, (editor, id) => {
      editor.rename(id('old'), 'retired');
      editor.rename(id('next'), 'old');
      editor.give(id('next'), 'grants', id('crew'), 'MODIFY');
    });
    expect(live(sql.code)).toMatch(/RENAME TO port.a.old;\nGRANT MODIFY ON TABLE port.a.old/);
    expect([cli.code, cli.rollback, terraform.code, terraform.rollback].map(live)).toEqual(['', '', '', '']);
    expect(cli.code).toMatch(/name of table port.a.old for something else[^]*# +databricks grants update/);
  });

  test('of a schema or a group gets none in SQL either', async () => {
    const schema = await scriptsFor(harbour, (editor, id) => {
      editor.rename(id('a'), 'retired');
      editor.rename(id('b'), 'a');
      editor.give(id('b'), 'grants', id('crew'), 'MODIFY');
    });
    const group = await scriptsFor(harbour, (editor, id) => {
      editor.remove(id('crew'));
      editor.give(id('b'), 'grants', editor.create('group', ACCOUNT, 'crew').id, 'MODIFY');
    });
    for (const { sql } of [schema, group]) expect([live(sql.code), sql.heldBack]).toEqual(['', 1]);
  });

  test('is not deleted by the rollback of a creation that had to fail', async () => {
    const { cli } = await scriptsFor(harbour, (editor, id) => {
      editor.remove(id('files'));
      editor.create('volume', id('a'), 'files');
    });
    expect([live(cli.code), live(cli.rollback)]).toEqual(['', '']);
  });
});

describe('a deleted source', () => {
  test('changes no definition, and nor does making it again', async () => {
    const dropped = await scriptsFor(harbour, (editor, id) => editor.remove(id('old')));
    const made = await scriptsFor(harbour, (editor, id) => editor.create('table', id('a'), 'lost'));
    expect([live(dropped.sql.code), dropped.sql.notCarried]).toEqual(['DROP TABLE port.a.old;', []]);
    expect(made.sql.code + made.sql.rollback + dropped.sql.rollback).not.toContain('Reads');
  });

  test.each(['sql', 'terraform'] as const)('is listed as left out of an export as %s', (language) =>
    expect(exportScenario(harbour, language).notCarried.join()).toContain(
      'What is deleted and still needed by view port.a.broken',
    ),
  );
});

describe('what a statement does besides', () => {
  test("a secret scope's entry is not written over a level that may be higher", async () => {
    const giving = (level) =>
      scriptsFor(harbour, (editor, id) => editor.give(id('keys'), 'acl', id('crew'), level));
    const [read, manage] = [await giving('READ'), await giving('MANAGE')];
    expect([live(read.cli.code), live(read.terraform.code)]).toEqual(['', '']);
    expect(live(manage.cli.code)).toBe('databricks secrets put-acl keys crew MANAGE');
  });

  test("a lesser entry for a job's owner replaces no list", async () => {
    const { cli, terraform } = await scriptsFor(harbour, (editor, id) =>
      editor.give(id('tides'), 'acl', id('ida'), 'CAN MANAGE'),
    );
    expect([cli.code, live(cli.rollback), terraform.code]).toEqual(['', '', '']);
  });

  test('a view is not renamed into another schema', async () => {
    const { sql } = await scriptsFor(harbour, (editor, id) => editor.move(id('recent'), id('b')));
    expect([sql.code, sql.notCarried]).toEqual(['', [expect.stringContaining('moving')]]);
  });

  test.each(['sql', 'terraform'] as const)('a stand-in view shows no rows in %s', (language) =>
    expect(joinedText(exportScenario(harbour, language))).toContain(
      "SELECT '' AS value FROM port.a.old WHERE FALSE",
    ),
  );

  test('an export resets and replaces nothing that it adopts, and starts no cluster', async () => {
    const { resource } = await parse('main.tf', joinedText(exportScenario(harbour, 'terraform')));
    const lifecycle = (kind, label) => resource[`databricks_${kind}`][label][0].lifecycle[0];
    expect(lifecycle('group', 'local').ignore_changes).toContain('${allow_cluster_create}');
    expect(lifecycle('user', 'ida').ignore_changes).toEqual(['${active}']);
    expect(lifecycle('metastore', 'north').ignore_changes).toBe('${all}');
    expect(lifecycle('volume', 'port_a_files').prevent_destroy).toBe(true);
    expect(Object.values(resource.databricks_sql_permissions)[0][0].cluster_id).toMatch(/^\$\{var\./);
  });
});

describe('what the CLI and the provider would do with it', () => {
  const APP = '0a1b2c3d-0000-4000-8000-000000000001';
  const odd = scenarioFrom(`
principals: [{ type: group, name: hr }, { type: servicePrincipal, name: ${APP}, id: 7 }]
metastores:
  - name: m
    objects:
      - { type: storageCredential, name: role, unknown: [readOnly] }
      - { type: connection, name: pg }
      - { type: recipient, name: acme }
      - { type: share, name: feed, unknown: [assets] }
      - { type: catalog, name: c, comment: kept }
      - { type: schema, name: c.s }
      - { type: table, name: c.s.orders, columns: [{ name: id, tags: { k: v } }] }
      - { type: table, name: 'c.s.orders?old', columns: [{ name: id }, { name: '% of #', tags: { 'a#': v } }] }
      - { type: table, name: 'c.s.orders\${x}' }
      - { type: view, name: c.s.both, reads: [c.s.orders, 'c.s.orders?old'] }
      - { type: materializedView, name: c.s.sums, reads: [c.s.orders], columns: [{ name: a }, { name: b }] }
workspaces:
  - { name: w, metastore: m, members: [hr], objects: [{ type: pipeline, name: load, runAs: hr }] }`);

  test('a name that would end a URL is escaped, or left out', async () => {
    const { cli, terraform } = await scriptsFor(odd, (editor, id) => {
      editor.give(id('orders?old'), 'grants', id('hr'), 'SELECT');
      editor.tag(id('% of #'), 'a#', undefined);
    });
    expect(calls(cli.code).map((call) => call.filter((word) => typeof word === 'string').slice(3))).toEqual([
      ['c.s.orders%3Fold.%25 of %23', 'a#'],
      ['c.s.orders%3Fold', '--json'],
    ]);
    expect([terraform.code, terraform.notCarried.length]).toEqual(['', 2]);
  });

  test('a name that holds a placeholder stops the SQL', async () => {
    const { sql } = await scriptsFor(odd, (editor, id) =>
      editor.give(id('orders${x}'), 'grants', id('hr'), 'SELECT'),
    );
    expect(live(sql.code)).toMatch(/^SELECT raise_error.*\nGRANT/);
  });

  test('a denial is posted whole, as the command for policies would leave it out', async () => {
    const { cli } = await scriptsFor(odd, (editor, id) =>
      editor.create('policy', id('c'), 'lock', { kind: 'deny', for: 'table', to: [id('hr')] }),
    );
    expect(calls(cli.code)).toMatchObject([
      [
        'api',
        'post',
        '/api/2.1/unity-catalog/policies',
        '--json',
        { deny: { privileges: ['MANAGE_ACCESS_CONTROL'] } },
      ],
    ]);
  });

  test('an export clears nothing that the scenario does not hold', async () => {
    const exported = exportScenario(odd, 'terraform');
    const { resource } = await parse('main.tf', joinedText(exported));
    const only = (kind) => Object.values(resource[`databricks_${kind}`])[0][0];
    const ignored = (kind) => only(kind).lifecycle[0].ignore_changes.map((each) => each.slice(2, -1));
    expect(ignored('catalog')).toContain('properties');
    expect(ignored('catalog')).not.toContain('comment');
    expect(ignored('connection')).toContain('comment');
    expect(ignored('recipient')).toContain('ip_access_list');
    expect(ignored('storage_credential')).toContain('read_only');
    expect(ignored('share')).toContain('object');
    expect([ignored('service_principal'), only('service_principal').application_id]).toEqual([
      ['display_name'],
      APP,
    ]);
    expect([only('pipeline').run_as, exported.notCarried.join()]).toEqual([
      undefined,
      expect.stringMatching(/Runs? as” of pipeline load/),
    ]);
  });

  test('a tag and a policy are adopted by name, and a policy is not renamed in place', async () => {
    const known = scenarioFrom(`
account: { governedTags: [{ name: pii, id: t1 }] }
metastores:
  - name: m
    objects:
      - { type: catalog, name: c, policies: [{ name: p, id: p1, kind: deny, for: table, to: [account users] }] }`);
    const adopted = (await parse('main.tf', joinedText(exportScenario(known, 'terraform')))).import;
    expect(adopted.map(({ id }) => id).sort()).toEqual(['CATALOG,c,p', 'pii']);
    const { terraform } = await scriptsFor(known, (editor, id) => editor.rename(id('p'), 'q'));
    expect(terraform.code).toMatch(/Apply a copy[^]*name = "q"/);
  });

  test('a stand-in has the columns that it lists, and none twice', () => {
    const sql = joinedText(exportScenario(odd, 'sql'));
    expect(sql).toContain("c.s.`both` AS SELECT '' AS value FROM c.s.orders, c.s.`orders?old` WHERE FALSE");
    expect(sql).toContain("(a STRING, b STRING) AS SELECT '' AS a, '' AS b FROM c.s.orders WHERE FALSE");
  });
});
