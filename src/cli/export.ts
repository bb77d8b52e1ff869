import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { EXPORT_MARK, exportScenario, type Exported } from '../formats/scripts/export';
import { Refusal } from '../model/refusal';
import { counted } from '../model/wording';
import { Misuse } from './failures';
import { readText } from './input';
import { printData, saveFile, warn } from './output';
import { readScenarioFile } from './scenario-file';

export const HELP = `Usage: grantlab export FILE (--sql | --terraform) [--out FOLDER]

Writes a whole scenario as SQL or as Terraform. What the language cannot carry is listed at the top.

Options:
  --sql          A script for each metastore
  --terraform    One module for the account, its metastores and its workspaces
  --out FOLDER   Write files there. Without it, one text goes to standard output
`;

const isExported = async (path: string): Promise<boolean> =>
  (await readText(path)).split('\n', 1).join().includes(EXPORT_MARK);

/** Terraform applies every file in the folder, so one left over would keep access that the scenario has dropped. */
async function refuseLeftovers(folder: string, files: Exported['files']): Promise<void> {
  if (!existsSync(join(folder, 'main.tf')) || !files.some(({ name }) => name === 'main.tf')) return;
  for (const other of readdirSync(folder))
    if (
      other.endsWith('.tf') &&
      files.every(({ name }) => name !== other) &&
      (await isExported(join(folder, other)))
    )
      throw new Refusal(
        `${join(folder, other)} is left from an earlier export. Delete it, or choose another folder.`,
      );
}

/** A folder of code may well have a main.tf of its own. */
async function refuseToOverwrite(path: string): Promise<void> {
  if (existsSync(path) && !(await isExported(path)))
    throw new Refusal(`${path} exists and is not an earlier export. Choose another folder.`);
}

async function saveAll(folder: string, files: Exported['files']): Promise<void> {
  for (const { name } of files) await refuseToOverwrite(join(folder, name));
  await refuseLeftovers(folder, files);
  for (const { name, text } of files) await saveFile(join(folder, name), text);
  warn(files.map(({ name }) => `Wrote ${join(folder, name)}`));
}

export async function run(args: string[]): Promise<number> {
  const options = {
    sql: { type: 'boolean' },
    terraform: { type: 'boolean' },
    out: { type: 'string' },
  } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const [file, another] = positionals;
  if (file === undefined || another !== undefined) throw new Misuse('Name one scenario file.');
  if (!values.sql === !values.terraform) throw new Misuse('Choose one of --sql and --terraform.');

  const { files, heldBack } = exportScenario(await readScenarioFile(file), values.sql ? 'sql' : 'terraform');
  if (values.out === undefined)
    await printData(files.flatMap(({ text }, at) => (at > 0 ? ['\n', text] : text)));
  else await saveAll(values.out, files);
  if (values.sql && values.out === undefined && files.length > 1)
    warn(`This holds ${files.length} scripts. Run each in its own metastore.`);
  if (heldBack > 0) warn(`${counted(heldBack, 'step')} left as comments: search for "Left for you".`);
  return 0;
}
