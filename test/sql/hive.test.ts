import { describe, expect, it } from 'vitest';
import { scenarioToData } from '../../src/formats/scenario/to-data';
import { exportScenario } from '../../src/formats/scripts/export';
import { finished } from '../../src/model/work';
import { suggest } from '../../src/sql/complete';
import { runScript } from '../../src/sql/run/run-script';
import { consoleSetting } from '../../src/sql/run/runner';
import { importTexts } from '../import/support';
import { scenarioFrom } from '../support/scenarios';
import { run } from './support';
import { sqlBetween } from '../formats/scripts/written';

const estate = (more = '') =>
  scenarioFrom(`
grantlab: 1
principals: [{ type: user, name: olga }, { type: user, name: ana }, { type: user, name: ben }]
metastores:
  - name: west
    objects: [{ type: catalog, name: main, owner: olga }, { type: schema, name: main.core, owner: olga }]
workspaces:
  - name: prod
    metastore: west
    members: [olga, ana, ben]
    localGroups: { temps: [ben] }
    hive:
      - { type: schema, name: hive_metastore.old, owner: olga, grants: { users: [SELECT, USAGE] } }
      - { type: table, name: hive_metastore.old.pay, owner: olga${more} }
`);
const hiveOf = (scenario) => JSON.parse(JSON.stringify(scenarioToData(scenario))).workspaces[0].hive;
const READ = 'SELECT * FROM hive_metastore.old.pay;';

describe('the console on the Hive metastore', () => {
  it.each([
    ['SELECT net(1);', 'denied'],
    ['SELECT abs(1);', 'allowed'],
    ['MERGE INTO pay USING (SELECT 1) ON true WHEN MATCHED THEN DELETE;', 'allowed'],
    ['MERGE INTO pay USING pay ON true WHEN MATCHED THEN DELETE;', 'denied'],
    ['SELECT * FROM parquet.`/mnt/raw`;', 'denied'],
  ])('for someone who may only modify, %s is %s', (sql, status) => {
    const { scenario } = run(
      estate(', grants: { ana: [MODIFY] }'),
      'CREATE FUNCTION hive_metastore.old.net(x INT) RETURN x; DENY SELECT ON SCHEMA hive_metastore.old TO ana;',
    );
    expect(run(scenario, `USE hive_metastore.old; ${sql}`, 'ana').statuses).toEqual(['done', status]);
  });

  it("reaches a metastore's own catalog of that name", () => {
    const namesake = scenarioFrom(`
grantlab: 1
principals: [{ type: user, name: olga }, { type: user, name: ana }]
metastores:
  - name: west
    objects:
      - { type: catalog, name: hive_metastore, owner: olga }
      - { type: schema, name: hive_metastore.old, owner: olga }
      - { type: table, name: hive_metastore.old.pay, owner: olga }
workspaces: [{ name: prod, metastore: west, members: [olga, ana] }]
`);
    expect(run(namesake, READ, 'ana').statuses).toEqual(['denied']);
    const { scenario } = run(namesake, 'GRANT ALL PRIVILEGES ON CATALOG hive_metastore TO ana;', 'olga');
    expect(run(scenario, READ, 'ana').statuses).toEqual(['allowed']);
  });

  it('denies to a local group, and REVOKE lifts that', () => {
    const denied = run(estate(), 'DENY `SELECT` ON old.pay TO temps;', 'olga').scenario;
    expect(['ana', 'ben'].map((who) => run(denied, READ, who).statuses[0])).toEqual(['allowed', 'denied']);
    expect(run(denied, READ, 'ben').failures[0]).toContain(
      'does not have permission SELECT on table `old`.`pay`',
    );
    const lifted = run(denied, 'REVOKE SELECT ON TABLE spark_catalog.old.pay FROM temps;', 'olga');
    expect(lifted.outcomes[0].notes[0]).toContain('lifted a denial');
    expect(run(lifted.scenario, READ, 'ben').statuses).toEqual(['allowed']);
  });

  it.each([
    ['DENY SELECT ON old.pay TO olga', 'nothing can be denied to an owner'],
    ['DENY SELECT ON SCHEMA main.core TO ana', 'DENY exists only in the Hive metastore'],
    ['GRANT USE SCHEMA ON SCHEMA old TO ana', 'not a privilege of the Hive metastore'],
    ['CREATE VOLUME hive_metastore.old.files', 'cannot hold a volume'],
    ["ALTER TABLE old.pay SET TAGS ('a' = 'b')", 'only in Unity Catalog'],
    ['ALTER TABLE old.pay RENAME TO main.core.pay', 'another catalog'],
    ['GRANT SELECT ON ANY FILE TO ana', 'permission MODIFY on any file'],
    ['DROP SCHEMA old', 'not empty'],
  ])('refuses %s', (sql, message) => {
    expect(run(estate(), sql, 'olga').failures.join()).toContain(message);
  });

  it('revokes one of the seven that ALL PRIVILEGES stands for', () => {
    const { scenario } = run(
      estate(),
      'GRANT ALL PRIVILEGES ON old.pay TO ana; REVOKE MODIFY ON old.pay FROM ana;',
    );
    expect(hiveOf(scenario)[1].grants.ana).toHaveLength(6);
    expect(run(scenario, 'DELETE FROM old.pay', 'ana').statuses).toEqual(['denied']);
  });

  it('creates, hands over and copies into Unity Catalog', () => {
    const { scenario, failures } = run(
      estate(),
      `USE old; CREATE VIEW totals AS SELECT * FROM pay; ALTER VIEW totals OWNER TO temps;
       CREATE TABLE main.core.pay AS SELECT * FROM pay; CREATE VIEW main.core.both AS SELECT * FROM pay;`,
      'olga',
    );
    expect(failures).toEqual([]);
    expect(hiveOf(scenario)[2]).toEqual({
      type: 'view',
      name: 'hive_metastore.old.totals',
      definition: [expect.anything()],
      owner: 'temps',
      reads: ['table:hive_metastore.old.pay'],
    });
    expect(scenario.ofType('view')[0].unknown).toEqual(['reads']);
  });

  it('shows grants as Databricks does, in rows that import again', async () => {
    const [{ table }] = run(
      estate(', denies: { ana: [SELECT] }'),
      'SHOW GRANTS ON TABLE old.pay',
      'olga',
    ).outcomes;
    expect(table.rows).toContainEqual(['ana', 'DENIED_SELECT', 'TABLE', '`old`.`pay`']);
    const text = [table.columns, ...table.rows].map((row) => row.join('\t')).join('\n');
    const { scenario } = await importTexts({ 'shown.tsv': text }, {}, { complete: true });
    expect(hiveOf(scenario)).toEqual(hiveOf(estate(', denies: { ana: [SELECT] }')));
  });

  it('works in a workspace that has no Unity Catalog', () => {
    const legacy = scenarioFrom(
      `{ grantlab: 1, principals: [{ type: user, name: ana }], workspaces: [{ name: old, admins: [ana], hive: [] }] }`,
    );
    const sql =
      'CREATE TABLE t (a INT); SHOW CATALOGS; SHOW TABLES; SELECT * FROM t; SELECT * FROM main.core.t;';
    const { outcomes } = finished(runScript(legacy, sql, consoleSetting(legacy, { as: 'ana' })));
    expect(outcomes.map(({ status }) => status)).toEqual(['done', 'done', 'done', 'allowed', 'error']);
    expect(outcomes[2].table.rows).toEqual([['t', 'Hive table', 'ana']]);
    expect(outcomes[4].message).toContain('UC_NOT_ENABLED');
  });

  it('completes its names', () => {
    const scenario = estate();
    const [[metastore], [workspace]] = [scenario.idsOf('metastore'), scenario.idsOf('workspace')];
    const { options } = suggest(scenario, metastore, {}, 'SELECT * FROM hive_metastore.old.', workspace);
    expect(options.map(({ label }) => label)).toEqual(['pay']);
  });
});

describe('scripts for the Hive metastore', () => {
  it('grants again what lifting a denial revokes', () => {
    const script = sqlBetween(
      estate(', grants: { ana: [SELECT] }, denies: { ana: [SELECT] }'),
      estate(', grants: { ana: [SELECT] }'),
    );
    expect(script.statements).toEqual([
      'REVOKE SELECT ON TABLE hive_metastore.old.pay FROM `ana`;',
      'GRANT SELECT ON TABLE hive_metastore.old.pay TO `ana`;',
    ]);
    expect(script.rollback.statements).toEqual(['DENY SELECT ON TABLE hive_metastore.old.pay TO `ana`;']);
  });

  it('holds back a revoke that might lift a denial nobody listed', () => {
    const script = sqlBetween(
      estate(', unknown: [denies], grants: { ana: [SELECT] }'),
      estate(', unknown: [denies]'),
    );
    expect([script.heldBack, script.statements.filter((each) => !each.startsWith('--'))]).toEqual([1, []]);
  });

  it('exports SQL that imports as the same Hive metastore, and no Terraform that drops a denial', async () => {
    const scenario = estate(', path: "dbfs:/mnt/pay", denies: { ana: [SELECT] }');
    const { name, text } = exportScenario(scenario, 'sql').files[1];
    expect(hiveOf((await importTexts({ [name]: text }, {}, { complete: true })).scenario)).toEqual(
      hiveOf(scenario),
    );
    const terraform = exportScenario(scenario, 'terraform')
      .files.map((file) => file.text)
      .join();
    expect(terraform).toContain('cannot write the denials');
    expect(terraform).not.toContain('resource "databricks_sql_permissions"');
  });
});
