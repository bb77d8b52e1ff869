import { folderOf, joinPath } from '../files/paths';
import { withoutExtension } from '../scripts/library';
import type { Project } from './project';
import { referenceIn } from './references';
import { Settings } from './settings';

const NOTEBOOK = /^\uFEFF?(?:#|--|\/\/) Databricks notebook source/;

/** Where a deployment puts the bundle's files in the workspace. */
export class CodePaths {
  /** The path among the imported files, by the path in the workspace. */
  readonly files = new Map<string, string>();
  /** The folder that is uploaded: the bundle's own, or one above it that `sync.paths` reaches. */
  readonly #top: string;

  constructor(
    readonly project: Project,
    root: Settings,
    private readonly filePath: string,
  ) {
    const climbs = (root.object('sync')?.texts('paths') ?? []).map(
      (path) =>
        joinPath(path)
          .split('/')
          .filter((name) => name === '..').length,
    );
    this.#top = joinPath(folderOf(joinPath(project.root.name)), '../'.repeat(Math.max(0, ...climbs)));
  }

  /** Of a path that is written relative to the file that holds it. */
  local(holder: Settings, key: string): string | undefined {
    const path = holder.text(key);
    if (path === undefined || /^\/|^\w+:/.test(path) || referenceIn(path)) return undefined;
    return joinPath(folderOf(joinPath(holder.placeOf(key).file)), path);
  }

  /** Makes a path one of the workspace. A notebook loses its extension there. */
  translate(holder: Settings | undefined, key: string, isNotebook: boolean): void {
    const local = holder && this.local(holder, key);
    if (local !== undefined) return void holder?.set(key, this.#remote(local, isNotebook));
    const path = holder?.text(key);
    if (!path?.startsWith(`${this.filePath}/`)) return;
    const stem = joinPath(this.#top, path.slice(this.filePath.length));
    const file = ['', '.py', '.sql', '.ipynb', '.scala']
      .map((end) => this.project.folder.file(stem + end))
      .find(Boolean);
    if (file) this.files.set(path, file.name);
  }

  /** A pipeline's libraries, with each pattern replaced by the files that it finds. */
  libraries(pipeline: Settings): Settings[] {
    const { folder } = this.project;
    return pipeline.objects('libraries').flatMap((library) => {
      const [kind, key] = library.has('glob')
        ? ['glob', 'include']
        : [library.has('notebook') ? 'notebook' : 'file', 'path'];
      const holder = library.object(kind);
      const local = holder && this.local(holder, key);
      const isFolder = kind === 'glob' && local !== undefined && (local.endsWith('/**') || folder.has(local));
      const paths =
        local === undefined
          ? []
          : isFolder
            ? folder.under(local.replace(/\/\*\*$/, '')).filter((path) => /\.(?:py|sql|ipynb)$/.test(path))
            : folder.glob('', local);
      if (paths.length === 0) {
        if (kind !== 'glob' && !local?.includes('*')) this.translate(holder, key, kind === 'notebook');
        return library;
      }
      return paths.map((path) => {
        const type = kind === 'glob' ? (this.#isNotebook(path) ? 'notebook' : 'file') : kind;
        return Settings.of(library.place, {
          [type]: Settings.of(library.place, { path: this.#remote(path, type === 'notebook') }),
        });
      });
    });
  }

  #isNotebook(path: string): boolean {
    const start = this.project.folder.file(path)?.content.slice(0, 40) ?? '';
    return (
      path.endsWith('.ipynb') ||
      NOTEBOOK.test(typeof start === 'string' ? start : String.fromCharCode(...start))
    );
  }

  #remote(local: string, isNotebook: boolean): string {
    const inside =
      this.#top === ''
        ? local
        : local.startsWith(`${this.#top}/`)
          ? local.slice(this.#top.length)
          : undefined;
    // With its first slash, a path on the disk would pass for one in the workspace.
    if (inside === undefined) return local.replace(/^\//, '');
    const path = joinPath(this.filePath, isNotebook ? withoutExtension(inside) : inside);
    const file = this.project.folder.file(local);
    if (file) this.files.set(path, file.name);
    return path;
  }
}
