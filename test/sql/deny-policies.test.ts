import { describe, expect, it } from 'vitest';
import { treatAsComplete } from '../../src/import/completeness';
import { replay } from '../../src/model/edits';
import { Engine } from '../../src/engine/engine';
import type { Scenario } from '../../src/model/scenario';
import { importTexts } from '../import/support';
import { scenarioFrom } from '../support/scenarios';
import { run } from './support';
import { sqlBetween } from '../formats/scripts/written';

const base = scenarioFrom(`
grantlab: 1
principals: [{ type: user, name: olga }, { type: user, name: ana }, { type: user, name: mia }]
metastores:
  - name: west
    admin: mia
    objects:
      - { type: catalog, name: bank, owner: olga }
      - { type: schema, name: bank.core, owner: olga }
      - { type: table, name: bank.core.cards, owner: olga }
      - { type: view, name: bank.core.recent, owner: olga }
workspaces:
  - name: prod
    metastore: west
    members: [olga, ana, mia]
    hive:
      - { type: schema, name: hive_metastore.old, owner: olga, grants: { ana: [USAGE] } }
      - { type: table, name: hive_metastore.old.pay, owner: olga, grants: { ana: [SELECT] }, denies: { mia: [SELECT] } }
`);
const GRANT = 'GRANT SELECT ON TABLE bank.core.cards TO ana;';
const lock = (on: string): string =>
  `CREATE POLICY locked ON ${on} TO \`account users\` DENY MANAGE ACCESS CONTROL FOR TABLES;`;

describe('a DENY policy', () => {
  it.each(['CATALOG bank', 'VIEW bank.core.recent', 'METASTORE'])(
    'on %s stops the owner, and is written back',
    (on) => {
      const granting = on.startsWith('VIEW') ? `GRANT SELECT ON ${on} TO ana;` : GRANT;
      const { scenario, failures } = run(base, lock(on), on === 'METASTORE' ? 'mia' : 'olga');
      expect(failures).toEqual([]);
      expect(run(scenario, granting, 'olga').statuses).toEqual(['denied']);
      expect(run(run(scenario, `DROP POLICY locked ON ${on};`).scenario, granting, 'olga').failures).toEqual(
        [],
      );
      const again = run(base, sqlBetween(base, scenario).statements.join('\n')).scenario;
      expect(run(again, granting, 'olga').statuses).toEqual(['denied']);
    },
  );

  const policy = {
    name: 'locked',
    policy_type: 'POLICY_TYPE_DENY',
    on_securable_type: 'CATALOG',
    on_securable_fullname: 'bank',
    for_securable_type: 'VOLUME',
    to_principals: ['account users'],
    deny: { privileges: ['MANAGE_ACCESS_CONTROL'] },
  };
  const verdict = (scenario: Scenario): string => {
    const engine = new Engine(scenario);
    return engine.verdict(
      engine.resolve({ who: 'olga@x.com', action: 'grant', object: 'volume:bank.core.scans' }),
    );
  };
  const SQL = `CREATE CATALOG bank; CREATE SCHEMA bank.core; CREATE VOLUME bank.core.scans;
    ALTER CATALOG bank OWNER TO \`olga@x.com\`;`;

  it.each([
    ['deny', {}],
    ['deny', { on_securable_type: 'METASTORE', on_securable_fullname: 'west' }],
    ['allow', { for_securable_type: 'TABLE' }],
    ['unknown', { when_condition: "has_identity_attribute_value('a', 'b')" }],
    ['deny', { on_securable_type: 'VOLUME', on_securable_fullname: 'bank.core.scans' }],
  ])('imports as %s with %o', async (result, more) => {
    const { scenario } = await importTexts(
      {
        'a.sql': SQL,
        'metastore.json': {
          global_metastore_id: 'aws:west:m1',
          privilege_model_version: '1.0',
          name: 'west',
          owner: 'mia@x.com',
          region: 'west',
        },
        'policies.json': { policies: [{ ...policy, ...more }] },
      },
      { metastore: 'west' },
    );
    expect(verdict(scenario)).toBe(result);
  });

  const DENIAL = 'TO `account users` DENY MANAGE ACCESS CONTROL FOR VOLUMES';
  it.each([
    ['deny', `CREATE POLICY p ON VOLUME bank.core.scans ${DENIAL}`],
    ['allow', `CREATE POLICY p ON VOLUME bank.core.other ${DENIAL}`],
    [
      'deny',
      `CREATE POLICY p ON SCHEMA bank.core ${DENIAL}; CREATE POLICY p ON VOLUME bank.core.other ${DENIAL} WHEN odd()`,
    ],
    ['unknown', `CREATE POLICY p ON CATALOG bank ${DENIAL} WHEN odd()`],
    ['allow', `CREATE POLICY p ON CATALOG other ${DENIAL} WHEN odd()`],
    ['unknown', `CREATE POLICY IF NOT EXISTS p ON CATALOG bank ${DENIAL}`],
    [
      'unknown',
      'CREATE POLICY p ON CATALOG bank TO`x` DENY /* all */ APPLY TAG, MANAGE ACCESS CONTROL FOR VOLUMES',
    ],
    ['unknown', `CREATE POLICY p ON NOVELTY bank ${DENIAL}`],
    ['unknown', `USE CATALOG bank; EXECUTE IMMEDIATE 'CREATE POLICY p ON CATALOG ' || c || ' ${DENIAL}'`],
    ['unknown', `spark.sql(f"CREATE POLICY p ON CATALOG {pick()} ${DENIAL}")`],
    ['unknown', `spark.sql(f"CREATE POLICY {name()} ON CATALOG bank ${DENIAL} WHEN {test()}")`],
  ])('imports from a script as %s, also when that is taken as complete: %s', async (result, text) => {
    const { scenario } = await importTexts({
      'a.sql': SQL,
      [text.startsWith('spark') ? 'b.py' : 'b.sql']: text,
    });
    expect(verdict(replay(scenario, treatAsComplete(scenario)))).toBe(result);
  });

  it('is kept from Terraform when it is not known whom it names', async () => {
    const { scenario } = await importTexts({
      'main.tf': `variable "who" {}
        resource "databricks_policy_info" "locked" {
          name = "locked"
          policy_type = "POLICY_TYPE_DENY"
          on_securable_type = "CATALOG"
          on_securable_fullname = "bank"
          for_securable_type = "TABLE"
          to_principals = var.who
          deny = { privileges = ["MANAGE_ACCESS_CONTROL"] }
        }`,
    });
    expect(scenario.ofType('policy')).toMatchObject([{ kind: 'deny', for: 'table', unknown: ['to'] }]);
  });
});

describe('MSCK REPAIR', () => {
  const REPAIR = 'MSCK REPAIR TABLE hive_metastore.old.pay PRIVILEGES;';

  it('PRIVILEGES clears grants and denials, for the owner alone', () => {
    expect(run(base, REPAIR, 'ana').statuses).toEqual(['denied']);
    const [pay] = run(base, REPAIR, 'olga').scenario.ofType('hiveTable');
    expect([pay?.grants ?? [], pay?.denies ?? []]).toEqual([[], []]);
  });

  it('PRIVILEGES takes what is gone, and nothing in Unity Catalog', () => {
    expect(run(base, 'MSCK REPAIR SCHEMA hive_metastore.gone PRIVILEGES;').failures).toEqual([]);
    expect(run(base, 'MSCK REPAIR TABLE bank.core.cards PRIVILEGES;').failures.join()).toContain('Hive');
  });

  it.each(['MSCK REPAIR TABLE bank.core.cards SYNC METADATA;', 'REPAIR TABLE bank.core.cards;'])(
    'takes MODIFY: %s',
    (sql) =>
      expect(['olga', 'ana'].flatMap((who) => run(base, sql, who).statuses)).toEqual(['allowed', 'denied']),
  );
});
