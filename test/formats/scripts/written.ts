import { parse } from '@cdktn/hcl2json';
import { changeScripts } from '../../../src/formats/scripts/scripts';
import { commit } from '../../../src/model/commit';
import { editsFor, type Editor } from '../../../src/model/editor';
import type { Scenario } from '../../../src/model/scenario';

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
