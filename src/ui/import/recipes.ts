export interface Recipe {
  readonly title: string;
  readonly who: string;
  readonly how: string;
  readonly code: string;
}

const VIEWS = [
  [
    'catalogs',
    'schemata',
    'tables',
    'views',
    'volumes',
    'external_locations',
    'storage_credentials',
    'metastores',
  ],
  [
    'metastore',
    'catalog',
    'schema',
    'table',
    'volume',
    'routine',
    'external_location',
    'storage_credential',
  ].map((kind) => `${kind}_privileges`),
  ['row_filters', 'column_masks', 'catalog_tags', 'schema_tags', 'table_tags', 'column_tags'],
].flat();

const ROUTINES = `-- Functions, with the name of the parameter that a mask passes through
SELECT r.*, p.parameter_name
FROM system.information_schema.routines r
LEFT JOIN system.information_schema.parameters p
  ON (p.specific_catalog, p.specific_schema, p.specific_name) = (r.specific_catalog, r.specific_schema, r.specific_name)
  AND p.ordinal_position = 0;`;

/** How to get each kind of file out of Databricks. */
export const RECIPES = {
  catalog: {
    title: 'Objects and grants',
    who: 'A metastore admin. Anyone else gets only the rows that they may see, with no warning.',
    how: 'Run each query in the SQL editor and download all of its rows as CSV or Excel. Start with the catalog, schema and table views; the rest are optional. An empty list of filters, masks or tags counts too.',
    code: `${VIEWS.map((view) => `SELECT * FROM system.information_schema.${view};`).join('\n')}\n\n${ROUTINES}`,
  },
  people: {
    title: 'Users and groups',
    who: 'An account admin, with the Databricks CLI signed in to the account.',
    how: 'The list of groups leaves out their members, so the loop gets each group. A table with the columns group and member works too.',
    code: `databricks account users list -o json > users.json
databricks account service-principals list -o json > service-principals.json
for id in $(databricks account groups list -o json | jq -r '.[].id'); do
  databricks account groups get "$id" -o json
done > groups.json

databricks account workspaces list -o json > workspaces.json
for id in $(jq -r '.[].workspace_id' workspaces.json); do
  databricks account workspace-assignment list "$id" -o json |
    jq --arg id "$id" '{workspace_id: $id, permission_assignments: .}'
done > assignments.json`,
  },
  workspace: {
    title: 'Workspace',
    who: 'A workspace admin, and for bindings also a metastore admin, with the CLI signed in to the workspace.',
    how: 'Some replies do not say what they are about, so these loops wrap each one with its name. Without that, you are asked.',
    code: `databricks groups list -o json > workspace-groups.json
databricks users list -o json > workspace-users.json
databricks catalogs list --include-unbound -o json > catalogs.json
for name in $(jq -r '.[] | select(.isolation_mode == "ISOLATED").name' catalogs.json); do
  databricks workspace-bindings get-bindings catalog "$name" -o json |
    jq --arg name "$name" '{securable_type: "catalog", full_name: $name, bindings: .}'
done > bindings.json

databricks warehouses list -o json > warehouses.json
databricks clusters list -o json > clusters.json
databricks jobs list --expand-tasks -o json > jobs.json
{
  jq -r '.[].id' warehouses.json | xargs -n1 databricks permissions get warehouses
  jq -r '.[].cluster_id' clusters.json | xargs -n1 databricks permissions get clusters
  jq -r '.[].job_id' jobs.json | xargs -n1 databricks permissions get jobs
} > permissions.json

for scope in $(databricks secrets list-scopes -o json | jq -r '.[].name'); do
  databricks secrets list-acls "$scope" -o json | jq --arg scope "$scope" '{scope: $scope, items: .}'
done > secret-acls.json`,
  },
  terraform: {
    title: 'Terraform',
    who: 'Anyone who may read the state.',
    how: 'A plan opens as a what-if. Merge it into an imported estate to see what databricks_grants would remove. These files hold secrets: Grantlab reads only names, ids and grants, and keeps no copy.',
    code: `terraform show -json > state.json

terraform plan -out=tfplan
terraform show -json tfplan > plan.json`,
  },
} as const satisfies Record<string, Recipe>;
