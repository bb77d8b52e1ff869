import { cached } from '../../../model/maps';
import { unlessRefused } from '../../../model/refusal';
import { textIn } from '../../files/input-file';
import { joinPath } from '../../files/paths';
import { constantScope, PURE_FUNCTIONS, render } from '../../hcl/functions/library';
import { compiled } from '../../hcl/functions/patterns';
import type { Budget, HclFunction } from '../../hcl/scope';
import { asText, attempt, fault, UnknownValue, ValueSet, withinSize, type HclValue } from '../../hcl/values';
import { CONFIGURATION } from './file-names';
import type { CodeFolder } from './folder';
import { unknowable } from './open-values';

/** Where the folder is on a disk is not known, so an absolute path starts with this in its place. */
export const FOLDER = '/\0folder';

const GLOB_PARTS: Readonly<Record<string, string>> = {
  '**/': '(?:.*/)?',
  '**': '.*',
  '*': '[^/]*',
  '?': '[^/]',
  '{': '(?:',
  '}': ')',
};

function globPattern(glob: string): string {
  let depth = 0;
  return glob.replace(/(?<=^|\/)\*\*(?:\/|$)|\[[^\]]+\]|\\?./gs, (part) => {
    depth += Number(part === '{') - Number(part === '}');
    if (part === ',' && depth > 0) return '|';
    if (/^\[.+\]$/s.test(part)) return part.replace(/^\[!/, '[^');
    return GLOB_PARTS[part] ?? part.replace(/^\\(?=.)/s, '').replace(/[\\.+*?()|[\]{}^$]/, '\\$&');
  });
}

const OUTSIDE = 'It reads a file outside the given folder, which is never opened.';

/**
 * All functions, with those that read files confined to the folder. Paths start at the root, and one
 * that is not known is taken to match `mayBeRead`.
 */
export function functionsFor(
  folder: CodeFolder,
  root: string,
  budget: Budget,
  mayBeRead = /./,
): ReadonlyMap<string, HclFunction> {
  const pathOf = (given: HclValue): string => {
    const path = asText(given).replaceAll('\\', '/');
    if (path.startsWith(FOLDER)) return joinPath('.', path.slice(FOLDER.length));
    return /^(?:[/~]|\w:)/.test(path) ? path : joinPath(root, path);
  };
  const texts = new Map<string, string>();
  function read(given: HclValue): string | UnknownValue {
    const path = pathOf(given);
    const file = folder.files.get(path);
    if (file?.problem !== undefined) return unknowable(`${path}: ${file.problem}`);
    if (!file) return folder.isWithin(path) ? fault(`There is no file ${path}.`) : unknowable(OUTSIDE);
    withinSize(file.content.length);
    return cached(
      texts,
      path,
      () => unlessRefused(() => textIn(file)) ?? fault(`${path} is not UTF-8 text.`),
    );
  }
  // Where the path is not known, a change in any file may be the one that matters.
  const anyFile = new UnknownValue('files', () =>
    [...folder.files].flatMap(([path, file]) =>
      CONFIGURATION.test(path) || !mayBeRead.test(path)
        ? []
        : [[path, unlessRefused(() => textIn(file)) ?? null]],
    ),
  );
  const reading =
    (name: string, run: (path: HclValue, other: HclValue) => HclValue): HclFunction =>
    (path, ...[other = null]) =>
      attempt(
        name,
        () => [path, other, anyFile],
        () => run(path, other),
      );
  const digest = (name: string): [string, HclFunction] => [
    name,
    reading(name, (path) => {
      const file = folder.files.get(pathOf(path));
      const content = file && (typeof file.content === 'string' ? file.content : file.content.join());
      return new UnknownValue(name, () => [content ?? path], {
        text: `Grantlab does not evaluate ${name}().`,
      });
    }),
  ];

  const functions: ReadonlyMap<string, HclFunction> = new Map<string, HclFunction>([
    ...PURE_FUNCTIONS,
    ...[
      'filebase64',
      'filebase64sha256',
      'filebase64sha512',
      'filemd5',
      'filesha1',
      'filesha256',
      'filesha512',
    ].map(digest),
    [
      'abspath',
      (path) => (asText(path).startsWith('/') ? path : `${FOLDER}/${pathOf(path)}`.replace(/\/$/, '')),
    ],
    ['file', reading('file', read)],
    [
      'fileexists',
      reading(
        'fileexists',
        (path) =>
          folder.files.has(pathOf(path)) || (folder.isWithin(pathOf(path)) ? false : unknowable(OUTSIDE)),
      ),
    ],
    [
      'fileset',
      reading('fileset', (start, glob) => {
        const base = pathOf(start);
        const whole = joinPath(base.replace(/[\\*?[\]{}]/g, '\\$&') || '.', asText(glob));
        if (!folder.isWithin(whole)) return unknowable(OUTSIDE);
        const pattern = compiled(globPattern(whole));
        budget.spend(folder.files.size);
        const found = [...folder.files.keys()].filter((path) => pattern.matches(path));
        return new ValueSet(found.map((path) => relativePath(base, path)));
      }),
    ],
    [
      'templatefile',
      reading('templatefile', (path, variables) => {
        const text = read(path);
        return typeof text === 'string' ? render(text, variables, constantScope(budget, functions)) : text;
      }),
    ],
    [
      'templatestring',
      (text, variables) => render(asText(text), variables, constantScope(budget, functions)),
    ],
  ]);
  return functions;
}

/** The way from one folder to a path. */
export function relativePath(from: string, to: string): string {
  const [start, end] = [from, to].map((path) => path.split('/').filter(Boolean)) as [string[], string[]];
  let shared = 0;
  while (shared < start.length && start[shared] === end[shared]) shared++;
  return [...start.slice(shared).map(() => '..'), ...end.slice(shared)].join('/') || '.';
}
