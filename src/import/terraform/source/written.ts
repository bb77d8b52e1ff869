import { unlessRefused } from '../../../model/refusal';
import { textIn, type InputFile } from '../../files/input-file';
import { codeText } from '../../hcl/syntax';
import { parsed, type ModuleConfig } from './config';
import { DATA, VARIABLES } from './file-names';
import type { CodeFolder } from './folder';
import { parseJsonVariables } from './json-syntax';
import { modulesUnder } from './roots';

/** All that a module and those that it calls say. */
export const writtenIn = (folder: CodeFolder, top: ModuleConfig): string =>
  codeText([...modulesUnder(folder, top)].map(({ blocks, locals }) => [blocks, locals]));

/** What a file of configuration, variables or data says. */
export function writtenInFile(path: string, file: InputFile, formerName: (name: string) => string): string {
  const body = DATA.test(path) && !VARIABLES.test(path) ? undefined : parsed(path, file, parseJsonVariables);
  if (!body || 'text' in body) return unlessRefused(() => textIn(file)) ?? '';
  return codeText([
    body.blocks,
    new Map([...body.attributes].map(([name, each]) => [`var.${formerName(name)}`, each])),
  ]);
}
