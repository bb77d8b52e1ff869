import type { Id } from '../../model/entity';
import { addTo } from '../../model/maps';
import type { Namespace } from '../../sql/run/context';
import { folderOf, joinPath } from '../files/paths';
import { perRun } from '../source';
import type { NotebookCell } from './cells';

export interface ScriptFile {
  readonly file: string;
  readonly cells: readonly NotebookCell[];
}

/** Where a bundle puts a file, and the parameters with which its tasks run it. */
export interface FileDeployment {
  readonly id: Id;
  /** A value has holes where it is known only when the task runs. */
  readonly parameters: ReadonlyMap<string, string>;
  /** What short names mean in a pipeline. A part that is not known is empty. */
  readonly namespace?: Namespace;
}

export const withoutExtension = (file: string): string => file.replace(/\.(?:py|sql|scala|r|ipynb)$/i, '');

const runPath = ({ text }: NotebookCell): string =>
  /"([^"]*)"|'([^']*)'|(\S+)/.exec(text)?.slice(1).find(Boolean) ?? '';

/** The scripts of one import, which may run and import one another. */
class ScriptLibrary {
  readonly deployments = new Map<string, FileDeployment[]>();
  /** By the folder of each bundle, the address of its workspace. */
  readonly hosts = new Map<string, string | undefined>();
  readonly #byPath = new Map<string, ScriptFile>();
  readonly #byLastName = new Map<string, ScriptFile[]>();
  readonly #runners = new Map<string, ScriptFile[]>();

  add(script: ScriptFile): void {
    const path = joinPath(withoutExtension(script.file));
    this.#byPath.set(path, script);
    addTo(this.#byLastName, /([^/]*?)(?:\/__init__)?$/.exec(path)?.[1] ?? '', script);
    for (const cell of script.cells)
      if (cell.language === 'run') addTo(this.#runners, this.#target(script, cell), script);
  }

  /** Whether it is read as part of a notebook that includes it. */
  isIncluded({ file }: ScriptFile, seen = new Set([file])): boolean {
    return (this.#runners.get(joinPath(withoutExtension(file))) ?? []).some(
      (runner) =>
        !seen.has(runner.file) &&
        (!this.#runners.has(joinPath(withoutExtension(runner.file))) ||
          this.isIncluded(runner, seen.add(runner.file))),
    );
  }

  /** That of the nearest bundle around a file, unless one within it goes elsewhere and may run the file too. */
  hostOf(file: string): string | undefined {
    let folder = folderOf(joinPath(file));
    while (folder !== '' && !this.hosts.has(folder)) folder = folderOf(folder);
    const host = this.hosts.get(folder);
    const isWithin = (home: string): boolean => folder === '' || home.startsWith(`${folder}/`);
    return [...this.hosts].some(([home, other]) => isWithin(home) && other !== host) ? undefined : host;
  }

  /** What a `%run` cell includes. */
  included(script: ScriptFile, cell: NotebookCell): ScriptFile | undefined {
    return this.#byPath.get(this.#target(script, cell));
  }

  /** A Python module: beside the file that imports it or above that, or else the only one whose path ends so. */
  module(name: string, from: string): ScriptFile | undefined {
    const dots = /^\.*/.exec(name)?.[0].length ?? 0;
    const path = name.slice(dots).replaceAll('.', '/');
    const at = (folder: string): ScriptFile | undefined =>
      this.#byPath.get(joinPath(folder, path)) ?? this.#byPath.get(joinPath(folder, path, '__init__'));
    if (dots > 0) return at(joinPath(folderOf(from), '../'.repeat(dots - 1)));
    for (let folder = folderOf(from); ; folder = folderOf(folder)) {
      const found = at(folder);
      if (found) return found.file === from ? undefined : found;
      if (folder === '') break;
    }
    const ends = [`/src/${path}.py`, `/src/${path}/__init__.py`];
    const packaged = this.#byLastName
      .get(name.split('.').at(-1) ?? '')
      ?.filter(({ file }) => ends.some((end) => `/${file}`.endsWith(end)));
    return packaged?.length === 1 ? packaged[0] : undefined;
  }

  #target({ file }: ScriptFile, cell: NotebookCell): string {
    return joinPath(folderOf(file), withoutExtension(runPath(cell)));
  }
}

export const libraryOf = perRun(() => new ScriptLibrary());
