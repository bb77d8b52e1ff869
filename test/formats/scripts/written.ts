import { parse } from '@cdktn/hcl2json';
import { cliForChange } from '../../../src/formats/scripts/cli/script';
import type { Exported } from '../../../src/formats/scripts/export';
import { changeScripts } from '../../../src/formats/scripts/scripts';
import { sqlForChange } from '../../../src/formats/scripts/sql/script';
import { terraformForChange } from '../../../src/formats/scripts/terraform/script';
import { commit } from '../../../src/model/commit';
import { editsFor, type Editor } from '../../../src/model/editor';
import type { Scenario } from '../../../src/model/scenario';
import { finished } from '../../../src/model/work';

export const [sqlBetween, cliBetween, terraformBetween] = [
  sqlForChange,
  cliForChange,
  terraformForChange,
].map((write) => (before: Scenario, after: Scenario) => finished(write(before, after)));

export const joinedText = ({ files }: Exported) => files.map(({ text }) => text).join('\n');

export const live = (text: string) => text.replace(/^\s*(?:--|#).*\n/gm, '').trim();

export async function scriptsFor(
  scenario: Scenario,
  steps: (editor: Editor, id: (name: string) => never) => void,
) {
  const id = (name: string) => scenario.all().find((entity) => entity.name === name)?.id as never;
  const result = commit(
    scenario,
    editsFor(scenario, (editor) => steps(editor, id)),
  );
  if (!result.ok) throw new Error(result.problems[0].message);
  const [sql, cli, terraform] = changeScripts(scenario, result.scenario);
  for (const text of [terraform.code, terraform.rollback]) await parse('change.tf', text);
  return { sql, cli, terraform };
}
