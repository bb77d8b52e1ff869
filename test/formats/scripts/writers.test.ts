import { describe, expect, test } from 'vitest';
import { cliText } from '../../../src/formats/scripts/cli/script';
import { terraformText } from '../../../src/formats/scripts/terraform/script';
import { commit } from '../../../src/model/commit';
import { editsFor } from '../../../src/model/editor';
import { scenarioFrom } from '../../support/scenarios';
import { calls as shellCalls } from './fake-api';
import { cliBetween, terraformBetween } from './written';

const ODD = `-it's "$(echo no)" \`echo no\` \${x} %{y} \\ é`;

const base = scenarioFrom(`
principals:
  - { type: user, name: ana, id: "11" }
  - { type: servicePrincipal, name: etl, applicationId: app-1 }
  - { type: group, name: ${JSON.stringify(ODD)} }
metastores:
  - name: west
    objects:
      - { type: catalog, name: sales, owner: ana, grants: { ana: [ALL PRIVILEGES, SELECT] } }
workspaces:
  - name: prod
    id: "77"
    metastore: west
    members: [ana]
    objects:
      - { type: job, name: nightly, id: "5", creator: ana, acl: { etl: CAN VIEW } }
      - { type: secretScope, name: keys }
      - { type: cluster, name: big, unknown: [acl], acl: { ana: CAN MANAGE } }
`);
const id = (name) => base.all().find((entity) => entity.name === name).id;
const changed = (steps) => commit(base, editsFor(base, steps)).scenario;

const calls = (script, env = {}) => shellCalls(cliText(script), env);

describe('CLI commands', () => {
  test('any name stays text', () => {
    const change = cliBetween(
      base,
      changed((editor) => {
        editor.give(id('sales'), 'grants', id(ODD), 'USE CATALOG');
        editor.give(id('keys'), 'acl', id(ODD), 'READ');
      }),
    );
    expect(calls(change)).toEqual([
      [
        'grants',
        'update',
        'catalog',
        'sales',
        '--json',
        { changes: [{ principal: ODD, add: ['USE_CATALOG'] }] },
      ],
      ['secrets', 'put-acl', '--', 'keys', ODD, 'READ'],
    ]);
    expect(calls(change.rollback)).toEqual([
      ['secrets', 'delete-acl', '--', 'keys', ODD],
      [
        'grants',
        'update',
        'catalog',
        'sales',
        '--json',
        { changes: [{ principal: ODD, remove: ['USE_CATALOG'] }] },
      ],
    ]);
  });

  test('an id that is not known is a variable, without which nothing runs', () => {
    const change = cliBetween(
      base,
      changed((editor) => editor.link(id(ODD), 'members', id('ana'))),
    );
    const [variable] = /GROUP_\w+_ID/.exec(cliText(change));
    expect(() => calls(change)).toThrow(variable);
    const [[, , , group, , body]] = calls(change.rollback, { [variable]: '42' });
    expect([group, body.Operations]).toEqual(['42', [{ op: 'remove', path: 'members[value eq "11"]' }]]);
  });

  test('grants that stay are granted again after ALL PRIVILEGES is revoked', () => {
    const change = cliBetween(
      base,
      changed((editor) => editor.take(id('sales'), 'grants', id('ana'), 'ALL PRIVILEGES')),
    );
    expect(calls(change).map((call) => call.at(-1).changes)).toEqual([
      [{ principal: 'ana', remove: ['ALL_PRIVILEGES'] }],
      [{ principal: 'ana', add: ['SELECT'] }],
    ]);
  });

  test('a list is replaced only where it is known in full, and then keeps its owner', () => {
    const change = cliBetween(
      base,
      changed((editor) => {
        editor.take(id('nightly'), 'acl', id('etl'));
        editor.take(id('big'), 'acl', id('ana'));
      }),
    );
    expect(calls(change)).toEqual([
      [
        'permissions',
        'set',
        'jobs',
        '5',
        '--json',
        { access_control_list: [{ user_name: 'ana', permission_level: 'IS_OWNER' }] },
      ],
    ]);
    expect(cliText(change)).toMatch(
      /^# .*Left for you, on cluster big.*\n.*\n# +databricks permissions get clusters/m,
    );
  });

  test('bindings, admins, entitlements and run-as', () => {
    const change = cliBetween(
      base,
      changed((editor) => {
        editor.give(id('sales'), 'bindings', id('prod'), 'read-only');
        editor.link(id('prod'), 'admins', id('ana'));
        editor.give(id('prod'), 'entitlements', id('ana'), 'allow-cluster-create');
        editor.set(id('nightly'), 'runAs', id('etl'));
      }),
    );
    const profiles = { ACCOUNT_PROFILE: 'a', WORKSPACE_PROD_PROFILE: 'w' };
    expect(() => calls(change, { ACCOUNT_PROFILE: 'a' })).toThrow('WORKSPACE_PROD_PROFILE');
    expect(calls(change, profiles)).toEqual(
      expect.arrayContaining([
        ['catalogs', 'update', 'sales', '--profile', 'w', '--json', { isolation_mode: 'ISOLATED' }],
        [
          'workspace-bindings',
          'update-bindings',
          'catalog',
          'sales',
          '--profile',
          'w',
          '--json',
          { add: [{ workspace_id: 77, binding_type: 'BINDING_TYPE_READ_ONLY' }] },
        ],
        [
          'account',
          'workspace-assignment',
          'update',
          '77',
          '11',
          '--profile',
          'a',
          '--json',
          { permissions: ['ADMIN'] },
        ],
        [
          'jobs',
          'update',
          '--profile',
          'w',
          '--json',
          { job_id: 5, new_settings: { run_as: { service_principal_name: 'app-1' } } },
        ],
      ]),
    );
    // The default entitlements of `users` are written out in the scenario, which is no change in Databricks.
    expect(calls(change, profiles)).toHaveLength(5);
    expect(calls(change.rollback, profiles)).toContainEqual([
      'account',
      'workspace-assignment',
      'update',
      '77',
      '11',
      '--profile',
      'a',
      '--json',
      { permissions: ['USER'] },
    ]);
  });
});

describe('Terraform', () => {
  test('a grant holds all that the principal keeps, and nothing in a name is interpolated', () => {
    const change = terraformBetween(
      base,
      changed((editor) => {
        editor.give(id('sales'), 'grants', id('ana'), 'MANAGE');
        editor.give(id('sales'), 'grants', id(ODD), 'BROWSE');
      }),
    );
    expect(change.statements[0])
      .toBe(`# In place of the databricks_grant resource for user ana on catalog sales, if you have one:
resource "databricks_grant" "sales_ana" {
  provider   = databricks.prod
  catalog    = "sales"
  principal  = "ana"
  privileges = ["ALL_PRIVILEGES", "SELECT", "MANAGE"]
}`);
    const literal = /principal {2}= (.*)/.exec(change.statements[1])[1];
    expect(JSON.parse(literal)).toBe(ODD);
    expect(literal).not.toMatch(/[$%]\{/);
    expect(change.rollback.statements.slice(0, 2)).toEqual([
      expect.stringContaining('["ALL_PRIVILEGES", "SELECT"]'),
      expect.stringMatching(/^# Delete databricks_grant\.sales_it_s/),
    ]);
  });

  test('new resources are referred to, others are looked up, and the rest is listed', () => {
    const text = terraformText(
      terraformBetween(
        base,
        changed((editor) => {
          const group = editor.create('group', 0, 'crew', { members: [id('etl')] });
          editor.set(id('sales'), 'owner', group.id);
          editor.give(id('sales'), 'grants', group.id, 'BROWSE');
          editor.set(id('big'), 'runtime', '15.4');
        }),
      ),
    );
    for (const part of [
      '# - “Runtime” of cluster big.',
      'data "databricks_service_principal" "etl" {\n  provider       = databricks.account\n  application_id = "app-1"',
      'group_id  = databricks_group.crew.id',
      'principal  = databricks_group.crew.display_name',
      '#   owner = databricks_group.crew.display_name',
    ])
      expect(text).toContain(part);
  });
});
