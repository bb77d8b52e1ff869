import { decodeText } from '../../formats/decode';
import { orRefusal, Refusal } from '../../model/refusal';
import { holderOf, type InputFile } from '../files/input-file';
import { folderOf, joinPath } from '../files/paths';
import { BundleProblem, copyOf, mergeInto, parseSettings, Settings } from './settings';

/** The files of one import, by path. Nothing else is ever read. */
export class Folder {
  readonly #files: ReadonlyMap<string, InputFile>;
  readonly #folders = new Set<string>();

  constructor(files: readonly InputFile[]) {
    this.#files = new Map(files.map((file) => [joinPath(file.name), file]));
    for (const path of this.#files.keys())
      for (let folder = folderOf(path); folder && !this.#folders.has(folder); folder = folderOf(folder))
        this.#folders.add(folder);
  }

  file(path: string): InputFile | undefined {
    return this.#files.get(path);
  }

  has(folder: string): boolean {
    return folder === '' || this.#folders.has(folder);
  }

  /** Sorted. As in Go, a star never crosses a slash, even where it is doubled. */
  glob(folder: string, pattern: string): string[] {
    const base = joinPath(folder, /^(?:\.\.?\/)*/.exec(pattern)?.[0] ?? '');
    const parts = joinPath(pattern.replace(/^(?:\.\.?\/)*/, '')).split('/');
    return this.under(base)
      .filter((path) => {
        const names = path.slice(base === '' ? 0 : base.length + 1).split('/');
        return names.length === parts.length && names.every((name, at) => matches(parts[at] ?? '', name));
      })
      .sort();
  }

  under(folder: string): string[] {
    return [...this.#files.keys()].filter((path) => folder === '' || path.startsWith(`${folder}/`));
  }
}

/** Keeps the positions that the pattern so far can reach, so that many stars cost no more than one. */
function matches(pattern: string, name: string): boolean {
  let ends = [0];
  for (const [token] of pattern.matchAll(/\[\^?[^\]]+\]|\\?./gs)) {
    const [first] = ends;
    if (first === undefined) return false;
    const fits = (character: string): boolean => {
      if (token.length < 3) return token === '?' || token.at(-1) === character;
      const ranges = [...token.replace(/^\[\^?|\]$/g, '').matchAll(/(.)(?:-(.))?/g)];
      return (
        ranges.some(([, low = '', high = low]) => low <= character && character <= high) !==
        token.startsWith('[^')
      );
    };
    ends =
      token === '*'
        ? Array.from({ length: name.length - first + 1 }, (_, at) => first + at)
        : ends.flatMap((at) => (at < name.length && fits(name.charAt(at)) ? at + 1 : []));
  }
  return ends.includes(name.length);
}

export function settingsIn({ name, content, problem }: InputFile): Settings {
  if (problem !== undefined) throw new BundleProblem({ file: name }, problem);
  const text = orRefusal(() =>
    typeof content === 'string' ? content.replace(/^\uFEFF/, '') : decodeText(content),
  );
  if (text instanceof Refusal) throw new BundleProblem({ file: name }, text.message);
  // Pasted text may bring a code fence and no-break spaces.
  return parseSettings(name, text.replace(/^```\w*\r?$/gm, '').replaceAll('\u00A0', ' '));
}

/** A bundle's files, merged, before a target is chosen. */
export interface Project {
  readonly root: InputFile;
  readonly folder: Folder;
  readonly files: readonly InputFile[];
  readonly settings: Settings;
  /** Each stands for a file that was not read, and that could have added to any list. */
  readonly problems: readonly BundleProblem[];
}

const DEFINITIONS = [
  'default',
  'default type',
  'default description',
  'default description type',
  'lookup',
  'description lookup',
];

/** `environments` is the older word for targets, and a target may give a variable its value directly. */
function inFull(settings: Settings): Settings {
  const targets = settings.object('targets') ?? settings.object('environments');
  if (targets) settings.set('targets', targets);
  for (const [, target] of targets?.sections() ?? []) {
    const variables = target.object('variables');
    for (const [name, value] of variables ?? []) {
      const isDefinition =
        value instanceof Settings && DEFINITIONS.includes([...value.keys()].sort().join(' '));
      if (variables && value !== null && !isDefinition)
        variables.set(name, Settings.of(variables.placeOf(name), { default: value }));
    }
  }
  return settings;
}

export function loadProject(root: InputFile, folder: Folder): Project {
  const files = new Set([root]);
  const problems: BundleProblem[] = [];
  let settings = new Settings({ file: root.name, line: 1 });
  const attempt = (work: () => unknown): void => {
    try {
      work();
    } catch (error) {
      if (!(error instanceof BundleProblem)) throw error;
      problems.push(error);
    }
  };
  attempt(() => (settings = inFull(settingsIn(root)).mapped(copyOf)));
  const home = folderOf(joinPath(root.name));
  const place = settings.placeOf('include');
  for (const pattern of settings.texts('include')) {
    const paths = pattern.startsWith('/') ? [] : folder.glob(home, pattern);
    const base = joinPath(home, /^(?:\.\.?\/)*/.exec(pattern)?.[0] ?? '');
    const isOutside =
      !root.isFound || !folder.has(base) || (base === '' && joinPath(holderOf(root) ?? '') !== '');
    if (paths.length === 0 && (isOutside || !/[*?[]/.test(pattern)))
      problems.push(
        new BundleProblem(
          place,
          `The include ${pattern} is not among the files. Import the folder that holds all of the bundle.`,
        ),
      );
    for (const file of paths.flatMap((path) => folder.file(path) ?? []))
      if (!files.has(file) && /\.(?:ya?ml|json)$/.test(file.name)) {
        files.add(file);
        attempt(() => mergeInto(settings, inFull(settingsIn(file))));
      }
  }
  return { root, folder, files: [...files], settings, problems };
}

export const targetsOf = ({ settings }: Project): string[] => {
  const names = [...(settings.object('targets')?.keys() ?? [])];
  return names.length > 0 ? names : ['default'];
};

/** The only target, or the one that is marked as the default. */
export function defaultTarget(project: Project): string | undefined {
  const names = targetsOf(project);
  const marked =
    project.settings
      .object('targets')
      ?.sections()
      .filter(([, target]) => target.isOn('default')) ?? [];
  return names.length === 1 ? names[0] : marked.length === 1 ? marked[0]?.[0] : undefined;
}

const MERGED = ['bundle', 'workspace', 'resources', 'sync', 'permissions', 'presets'];

/** The configuration as one target has it. */
export function withTarget({ settings }: Project, name: string): Settings {
  const target = settings.object('targets')?.object(name) ?? new Settings(settings.place);
  const root = settings.mapped((value, key) =>
    /^(?:targets|environments)$/.test(key) ? undefined : copyOf(value),
  );
  mergeInto(
    root,
    target.mapped((value, key) => (MERGED.includes(key) ? value : undefined)),
  );
  const own = {
    target: name,
    environment: name,
    mode: target.get('mode') ?? null,
    cluster_id: target.text('cluster_id', 'compute_id') ?? null,
    git: target.get('git') ?? null,
  };
  mergeInto(root, Settings.of(target.place, { bundle: Settings.of(target.place, own) }));
  if (target.has('run_as')) root.set('run_as', target.get('run_as') ?? null);
  for (const [variable, override] of target.object('variables')?.sections() ?? []) {
    const defined = root.object('variables')?.has(variable);
    if (!defined)
      throw new BundleProblem(
        override.place,
        `The target sets the variable ${variable}, which the bundle does not define.`,
      );
    if (override.hasAny('default', 'lookup')) root.object('variables')?.set(variable, override);
  }
  return root;
}
