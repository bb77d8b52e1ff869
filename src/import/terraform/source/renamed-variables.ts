import { groupBy } from '../../../model/maps';
import { codeText } from '../../hcl/syntax';
import { compareText } from '../../hcl/values';
import { blocksIn } from './config';
import { VARIABLES } from './file-names';
import type { CodeFolder } from './folder';
import { rootsIn } from './roots';
import { isExample } from './variables';

/** By name, how each root declares a variable and what each file sets it to. */
function variablesIn(folder: CodeFolder): Map<string, { readonly isSet: boolean; readonly text: string }> {
  const declared = rootsIn(folder).flatMap(({ name: place, config }) =>
    blocksIn(config, 'variable').map(({ labels: [name = ''], attributes }) => ({
      name,
      isSet: false,
      text: codeText([place, attributes]),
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
        isSet: all.some(({ isSet }) => isSet),
        text: all
          .map(({ text }) => text)
          .sort(compareText)
          .join(),
      },
    ]),
  );
}

/**
 * From the new name of a variable to its old one, where the folder's files set it and each gives both the same value.
 * One that no file sets gets its value elsewhere, under the old name, so a new name may well mean a new value.
 */
export function renamedVariables(before: CodeFolder, after: CodeFolder): Map<string, string> {
  const [old, now] = [variablesIn(before), variablesIn(after)];
  const gone = groupBy(
    [...old].filter(([name, { isSet }]) => isSet && !now.has(name)),
    ([, { text }]) => text,
  );
  return new Map(
    [...now].flatMap(([name, { text }]) => {
      const [former] = (old.has(name) ? undefined : gone.get(text)?.shift()) ?? [];
      return former === undefined ? [] : [[name, former] as const];
    }),
  );
}
