import { groupBy } from '../../../model/maps';
import { unlessRefused } from '../../../model/refusal';
import { textIn, type InputFile } from '../../files/input-file';
import { codeText } from '../../hcl/syntax';
import { compareText } from '../../hcl/values';
import { blocksIn } from './config';
import { isConfiguration, VARIABLES } from './file-names';
import type { CodeFolder } from './folder';
import { rootsIn, type Root } from './roots';
import { isExample, isLoadedBy, namedVariableFiles } from './variables';

/** Whether a file sets it, whichever stage of this root is applied. */
function isAlwaysSet(folder: CodeFolder, { config }: Root, name: string): boolean {
  const sets = (path: string): boolean => folder.variablesIn(path).has(name);
  const named = namedVariableFiles(folder).filter((path) => !isExample(path));
  const own = named.filter((path) => path.startsWith(`${config.path}/`));
  const stages = own.length > 0 ? own : named;
  return (
    [...folder.files.keys()].some((path) => isLoadedBy(config, path) && sets(path)) ||
    (stages.length > 0 && stages.every(sets))
  );
}

/** By name, how each root declares a variable and what each file sets it to. */
function variablesIn(folder: CodeFolder): Map<string, { readonly isSet: boolean; readonly text: string }> {
  const declared = rootsIn(folder).flatMap((root) =>
    blocksIn(root.config, 'variable').map(({ labels: [name = ''], attributes }) => ({
      name,
      isSet: isAlwaysSet(folder, root, name),
      text: codeText([root.name, attributes]),
    })),
  );
  const set = [...folder.files.keys()]
    .filter((path) => VARIABLES.test(path) && !isExample(path))
    .flatMap((path) =>
      [...folder.variablesIn(path)].map(([name, given]) => ({
        name,
        isSet: true,
        text: codeText([path, given]),
      })),
    );
  return new Map(
    [...groupBy([...declared, ...set], ({ name }) => name)].map(([name, all]) => [
      name,
      {
        isSet: all.every(({ isSet }) => isSet),
        text: all
          .map(({ text }) => text)
          .sort(compareText)
          .join(),
      },
    ]),
  );
}

/** `-var-file` takes a file of any name, and a script may pass `-var` or `TF_VAR_`. */
function isNamedBeside(folder: CodeFolder, name: string): boolean {
  const isThere = (file: InputFile): boolean =>
    (unlessRefused(() => textIn(file)) ?? '')
      .split(/[^\w-]+/)
      .some((word) => [name, `TF_VAR_${name}`].includes(word));
  return [...folder.files].some(
    ([path, file]) => !isConfiguration(file) && !isExample(path) && !VARIABLES.test(path) && isThere(file),
  );
}

/**
 * From the new name of a variable to its old one, where the folder's files always set it and give both the same value.
 * Otherwise it may get its value elsewhere, under the old name, so a new name may well mean a new value.
 */
export function renamedVariables(before: CodeFolder, after: CodeFolder): Map<string, string> {
  const [old, now] = [variablesIn(before), variablesIn(after)];
  const gone = groupBy(
    [...old].filter(([name, { isSet }]) => isSet && !now.has(name) && !isNamedBeside(after, name)),
    ([, { text }]) => text,
  );
  return new Map(
    [...now].flatMap(([name, { text }]) => {
      const [former] = (old.has(name) ? undefined : gone.get(text)?.shift()) ?? [];
      return former === undefined ? [] : [[name, former] as const];
    }),
  );
}
