import { strToU8, zipSync } from 'fflate';
import { expect, openApp, test } from './support';

const CODE = (privileges: string) => `variable "team" {
  description = "The group that reads"
}

resource "databricks_grants" "ops" {
  schema = "ferry.ops"
  grant {
    principal  = var.team
    privileges = ${privileges}
  }
}
`;
const ESTATE = `grantlab: 1
principals:
  - { type: user, name: ann@ferry.example }
  - { type: user, name: bo@ferry.example }
  - { type: group, name: deck, members: [ann@ferry.example] }
metastores:
  - name: west
    objects:
      - { type: catalog, name: ferry, grants: { account users: [USE CATALOG, USE SCHEMA] } }
      - { type: schema, name: ferry.ops, grants: { deck: [SELECT], bo@ferry.example: [SELECT] } }
      - { type: table, name: ferry.ops.trips }
workspaces:
  - { name: prod, metastore: west, members: [deck, bo@ferry.example] }
`;

const file = (name: string, bytes: Uint8Array) => ({ name, mimeType: '', buffer: Buffer.from(bytes) });
const zip = (name: string, privileges: string) =>
  file(name, zipSync({ 'grants.tf': strToU8(CODE(privileges)), 'example.tfvars': strToU8('team = "deck"') }));

async function choose(page, files) {
  await openApp(page);
  await page.getByRole('button', { name: 'Open', exact: true }).click();
  const dialog = page.getByRole('dialog', { name: 'Open' });
  const chooser = page.waitForEvent('filechooser');
  await dialog.getByRole('button', { name: 'Choose files…' }).click();
  await (await chooser).setFiles([file('estate.yaml', strToU8(ESTATE)), ...files]);
  await dialog.getByLabel('var.team').fill('deck');
  return dialog;
}

test('two versions of a folder open as a what-if, with the lines that differ', async ({ page }) => {
  const dialog = await choose(page, [zip('main.zip', '["SELECT"]'), zip('fix.zip', '["SELECT", "MODIFY"]')]);
  await expect(dialog.getByRole('checkbox', { name: /from main.zip to fix.zip/ })).toBeChecked();
  await expect(dialog).toContainText(/draft: “.*databricks_grants\.ops”/);
  await dialog.getByRole('button', { name: 'Open as what-if' }).click();
  const main = page.getByRole('main');
  await expect(main.getByRole('region', { name: 'In the code' })).toContainText(
    'Added grants.tf:7 deck: MODIFY on schema ferry.ops',
  );
  await page.goto('./#/ask?who=ann@ferry.example&action=insert&object=table:ferry.ops.trips');
  await expect(main).toContainText('grants.tf:7');
});

test('code beside an estate shows what was granted by hand', async ({ page }) => {
  const dialog = await choose(page, [zip('main.zip', '["SELECT"]')]);
  await expect(dialog.getByRole('group', { name: 'Not in the code' })).toHaveText(
    'bo@ferry.example: SELECT on schema ferry.ops. The next apply removes it.',
  );
  await dialog.getByRole('button', { name: 'Open as what-if' }).click();
  await expect(page.getByRole('list', { name: 'Access gained and lost' })).toContainText('bo@ferry.example');
});

test('two downloads of one name are two versions', async ({ page }) => {
  const dialog = await choose(page, [zip('repo.zip', '["SELECT"]'), zip('repo.zip', '["SELECT", "MODIFY"]')]);
  await expect(dialog.getByRole('checkbox', { name: 'from repo.zip to repo.zip (2)' })).toBeChecked();
  await expect(dialog).toContainText(/draft: “.*databricks_grants\.ops”/);
});
