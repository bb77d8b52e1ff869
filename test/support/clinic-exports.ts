// What a platform admin exports from an invented chain of clinics, in the shapes that Databricks and Terraform write.

const FIRST =
  'ada ben cleo dev elif finn gus hana ivo jun kira leo mina nils omar pia quin rosa sami tove'.split(' ');
const LAST = 'abe birk cole diaz eze frey'.split(' ');
const USERS = LAST.flatMap((last) => FIRST.map((first) => `${first}.${last}@clinic.example`));
const DOMAINS = ['billing', 'patients', 'pharmacy', 'staffing'];
const SCHEMAS = ['raw', 'staging', 'core', 'marts', 'archive'];
const LOADER = '7c1e5a52-3b0d-4f6e-9a41-52d8c0e7b913';
/** Owns two views and runs a job. */
export const LEAVER = 'dev.abe@clinic.example';
export const SECRET = 'TOP-SECRET';

const GROUPS: Record<string, string[]> = {
  platform_admins: USERS.slice(0, 2),
  data_engineers: USERS.slice(2, 8),
  privacy_office: USERS.slice(8, 10),
  contractors: USERS.slice(10, 14),
  ...Object.fromEntries(
    DOMAINS.map((domain, at) => [`${domain}_analysts`, USERS.slice(20 + at * 25, 45 + at * 25)]),
  ),
};
GROUPS.billing_analysts!.push('contractors');
const NAMES = [...USERS, ...Object.keys(GROUPS)];
const idOf = (name: string) => String(8_100_000_000_000_001 + NAMES.indexOf(name));

type Grants = Record<string, string[]>;
const READ = ['USE_CATALOG', 'USE_SCHEMA', 'SELECT'];
const GRANTS: Record<string, Grants> = {
  ...Object.fromEntries(
    DOMAINS.flatMap((domain): [string, Grants][] => [
      [domain, { 'account users': ['USE_CATALOG'], data_engineers: READ, [LOADER]: ['ALL_PRIVILEGES'] }],
      [`${domain}.marts`, { [`${domain}_analysts`]: READ.slice(1) }],
    ]),
  ),
  'patients.core': { privacy_office: READ.slice(1), billing_analysts: ['USE_SCHEMA'] },
  'patients.core.people': { billing_analysts: ['SELECT'] },
  'patients.core.visits': { [USERS[15]!]: ['SELECT'] },
};
const VIEWS: Record<string, string> = {
  'patients.marts.recall_list': 'SELECT name, phone\nFROM patients.core.people WHERE due',
  'billing.marts.open_invoices': 'SELECT * FROM billing.core.invoices',
};

const csv = (header: string, rows: string[][]) =>
  [header, ...rows.map((row) => row.map((cell) => (/[,\n]/.test(cell) ? `"${cell}"` : cell)).join(','))].join(
    '\r\n',
  );
const json = (value: unknown) => JSON.stringify(value, null, 2);

/** Each grant that reaches an object, with the level that it comes from. */
function privilegeRows(name: string, applies: (privilege: string) => boolean) {
  const parts = name.split('.');
  return parts.flatMap((_, at) =>
    Object.entries(GRANTS[parts.slice(0, at + 1).join('.')] ?? {}).flatMap(([grantee, privileges]) =>
      privileges
        .filter(applies)
        .map((each) => [
          USERS[0]!,
          grantee,
          ...parts,
          each,
          'NO',
          at === parts.length - 1 ? 'NONE' : ['CATALOG', 'SCHEMA'][at]!,
        ]),
    ),
  );
}

export function clinicExports(tablesPerSchema: number): Record<string, string> {
  const schemas = DOMAINS.flatMap((domain) => SCHEMAS.map((schema) => `${domain}.${schema}`));
  const tables = [
    ...schemas.flatMap((schema) =>
      Array.from({ length: tablesPerSchema }, (_, n) => `${schema}.extract_${n + 1}`),
    ),
    ...['patients.core.people', 'patients.core.visits', 'billing.core.invoices', 'staffing.core.payroll'],
    ...Object.keys(VIEWS),
  ];
  const privileges = (columns: string, names: string[], applies: (privilege: string) => boolean) =>
    csv(
      `grantor,grantee,${columns},privilege_type,is_grantable,inherited_from`,
      names.flatMap((name) => privilegeRows(name, applies)),
    );
  const assigned = (permission: string, group: string) => ({
    principal: { principal_id: Number(idOf(group)), group_name: group, display_name: group },
    permissions: [permission],
  });
  return {
    'catalogs.csv': csv(
      'catalog_name,catalog_owner,comment',
      DOMAINS.map((name) => [name, 'platform_admins', 'null']),
    ),
    'schemata.csv': csv(
      'catalog_name,schema_name,schema_owner',
      schemas.map((name) => [...name.split('.'), 'platform_admins']),
    ),
    'tables.csv': csv(
      'table_catalog,table_schema,table_name,table_type,table_owner',
      tables.map((name) => [...name.split('.'), ...(VIEWS[name] ? ['VIEW', LEAVER] : ['MANAGED', LOADER])]),
    ),
    'views.csv': csv(
      'table_catalog,table_schema,table_name,view_definition',
      Object.entries(VIEWS).map(([name, sql]) => [...name.split('.'), sql]),
    ),
    'catalog_privileges.csv': privileges('catalog_name', DOMAINS, () => true),
    'schema_privileges.csv': privileges(
      'catalog_name,schema_name',
      schemas,
      (each) => each !== 'USE_CATALOG',
    ),
    'table_privileges.csv': privileges(
      'table_catalog,table_schema,table_name',
      tables,
      (each) => !each.startsWith('USE'),
    ),
    'table_tags.csv': csv('catalog_name,schema_name,table_name,tag_name,tag_value', [
      ['patients', 'core', 'visits', 'pii', ''],
      ['staffing', 'core', 'payroll', 'pii', ''],
    ]),
    'column_tags.csv': csv('catalog_name,schema_name,table_name,column_name,tag_name,tag_value', [
      ['patients', 'core', 'people', 'phone', 'pii', 'phone'],
    ]),
    'users.json': json(
      USERS.map((userName, at) => ({
        id: idOf(userName),
        userName,
        active: true,
        ...(at === 0 && { roles: [{ value: 'account_admin' }] }),
      })),
    ),
    'service-principals.json': json([
      { id: '77', applicationId: LOADER, displayName: 'loader', active: true },
    ]),
    'groups.json': Object.entries(GROUPS)
      .map(([displayName, members]) =>
        json({
          id: idOf(displayName),
          displayName,
          members: members.map((name) => ({
            value: idOf(name),
            display: name.split('@')[0],
            $ref: `${GROUPS[name] ? 'Groups' : 'Users'}/${idOf(name)}`,
          })),
        }),
      )
      .join('\n'),
    'workspaces.json': json([{ workspace_id: 4_410_000_000_000_001, workspace_name: 'prod' }]),
    'assignments.json': json({
      workspace_id: '4410000000000001',
      permission_assignments: [
        ...Object.keys(GROUPS).map((group) =>
          assigned(group === 'platform_admins' ? 'ADMIN' : 'USER', group),
        ),
        {
          principal: { principal_id: 77, service_principal_name: LOADER, display_name: 'loader' },
          permissions: ['USER'],
        },
      ],
    }),
    'jobs.json': json([
      {
        job_id: 31,
        creator_user_name: LEAVER,
        run_as_user_name: LEAVER,
        settings: {
          name: 'recall letters',
          tasks: [
            {
              task_key: 'write',
              notebook_task: { notebook_path: `/Workspace/Users/${LEAVER}/recall`, source: 'WORKSPACE' },
            },
          ],
        },
      },
    ]),
  };
}

const created = (type: string, name: string, after: object) => ({
  address: `${type}.${name}`,
  mode: 'managed',
  type,
  name,
  change: { actions: ['create'], before: null, after, after_unknown: { id: true } },
});

/** Takes over the grants on a table, and so removes one that it never mentions. */
export const CLINIC_PLAN = json({
  format_version: '1.2',
  terraform_version: '1.9.8',
  variables: { token: { value: SECRET } },
  resource_changes: [
    created('databricks_grants', 'people', {
      table: 'patients.core.people',
      grant: [{ principal: 'patients_analysts', privileges: ['SELECT'] }],
    }),
    created('databricks_grant', 'core', {
      schema: 'patients.core',
      principal: 'patients_analysts',
      privileges: ['USE_SCHEMA'],
    }),
    created('databricks_token', 'ci', { token_value: SECRET }),
  ],
});
