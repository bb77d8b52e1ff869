import { cached } from '../../../model/maps';
import { placeText } from '../../build/report';
import { folderOf, joinPath } from '../../files/paths';
import { evaluate } from '../../hcl/evaluate';
import { Budget, type HclFunction, type HclScope } from '../../hcl/scope';
import type { Attribute, HclBlock } from '../../hcl/syntax';
import { asMap, asText, attempt, fault, Lazy, UnknownValue, type HclValue } from '../../hcl/values';
import { literalIn, namesDatabricks, parsed, type ModuleConfig } from './config';
import { FOLDER, functionsFor, relativePath } from './file-functions';
import { TERRAGRUNT } from './file-names';
import type { CodeFolder } from './folder';
import { parseJsonVariables } from './json-syntax';
import { LazyValues, settled, settledIn, unknowable } from './open-values';

const absolute = (path: string): string => `${FOLDER}/${path}`.replace(/\/$/, '');
const NOT_GIVEN = 'Terragrunt needs a file that is not in the given folder. Give the whole repository.';

/** One Terragrunt file, as a unit evaluates it. An included file is evaluated in the folder of the unit. */
export class TerragruntFile {
  readonly #attributes: ReadonlyMap<string, Attribute> = new Map();
  readonly #blocks: readonly HclBlock[] = [];
  /** Stands for all of it, if it cannot be read. */
  readonly #problem?: HclValue;
  readonly #scope: HclScope;
  readonly #memo = new LazyValues();
  #includes: (readonly [HclBlock, TerragruntFile])[] | undefined;

  constructor(
    private readonly folder: CodeFolder,
    private readonly path: string | undefined,
    budget: Budget,
    /** The outputs of the unit in a folder. */
    private readonly outputsAt: (folder: string) => HclValue,
    private readonly home = folderOf(path ?? ''),
    private readonly isIncluded = false,
  ) {
    const file = path === undefined ? undefined : folder.files.get(path);
    const body = file && parsed(path ?? '', file, parseJsonVariables);
    if (!body || 'text' in body)
      this.#problem = unknowable(body ? `${placeText(body)}: ${body.text}` : NOT_GIVEN);
    else [this.#attributes, this.#blocks] = [body.attributes, body.blocks];
    const functions = new Map([...functionsFor(folder, home, budget), ...this.#functions(budget)]);
    this.#scope = { lookUp: (name) => this.#named(name), functions, budget };
  }

  /** Its own, over those of the files that it includes. */
  get inputs(): HclValue {
    const parts = [...this.#included().map(([, file]) => file.inputs), this.#ownInputs()];
    return settled({ file: this.path ?? '' }, () =>
      attempt(
        'merge',
        () => parts,
        () => {
          const merged = new Map<string, HclValue>();
          const isDeep = this.#included().some(([block]) => literalIn(block, 'merge_strategy') === 'deep');
          for (const [name, value] of parts.flatMap((part) => [...asMap(part)])) {
            const under = isDeep && typeof value === 'object' ? merged.get(name) : undefined;
            const text = `Grantlab does not merge ${name} deeply.`;
            merged.set(
              name,
              under === undefined ? value : new UnknownValue('deep', () => [under, value], { text }),
            );
          }
          return merged;
        },
      ),
    );
  }

  get source(): HclValue | undefined {
    const source = this.#blocks.find(({ type }) => type === 'terraform')?.attributes.get('source');
    if (source) return this.#value('source', source);
    return (
      this.#problem ??
      this.#included()
        .flatMap(([, file]) => (file.#problem ? [] : (file.source ?? [])))
        .at(-1)
    );
  }

  /** The code that it writes into the module, where that is or may be about Databricks. */
  get generated(): HclValue[] {
    const own = this.#blocks.flatMap(({ type, attributes }) => {
      const contents = type === 'generate' ? attributes.get('contents') : undefined;
      if (!contents) return [];
      const value = settledIn(contents, this.#scope);
      return namesDatabricks(typeof value === 'string' ? value : contents) ? [value] : [];
    });
    return [...this.#included().flatMap(([, file]) => file.generated), ...own];
  }

  #ownInputs(): HclValue {
    const inputs = this.#attributes.get('inputs');
    return this.#problem ?? (inputs ? this.#value('inputs', inputs) : new Map());
  }

  #value(name: string, attribute: Attribute): HclValue {
    return this.#memo.get(name, attribute, () => evaluate(attribute.value, this.#scope));
  }

  #pathOf(given: HclValue): string | undefined {
    if (typeof given !== 'string') return undefined;
    return given.startsWith(FOLDER)
      ? joinPath('.', given.slice(FOLDER.length))
      : joinPath(this.home || '.', given);
  }

  #included(): (readonly [HclBlock, TerragruntFile])[] {
    if (this.#includes) return this.#includes;
    this.#includes = [];
    // Terragrunt allows one level.
    const blocks = this.isIncluded ? [] : this.#blocks.filter(({ type }) => type === 'include');
    return (this.#includes = blocks.map((block, at) => {
      const path = block.attributes.get('path');
      const found = path && this.#pathOf(this.#value(`include ${at}`, path));
      return [
        block,
        new TerragruntFile(this.folder, found, this.#scope.budget, this.outputsAt, this.home, true),
      ];
    }));
  }

  #exposed(): HclValue {
    const parts = (name: string): HclValue =>
      this.#problem ??
      (name === 'inputs'
        ? this.inputs
        : name === 'locals'
          ? this.#named('local')
          : unknowable(`Terragrunt's ${name} is not read.`));
    return new Lazy(
      parts,
      () => this.#problem ?? new Map(['inputs', 'locals'].map((name) => [name, parts(name)])),
    );
  }

  #named(name: string): HclValue {
    if (name === 'local') {
      const locals = new Map(
        this.#blocks.flatMap((block) => (block.type === 'locals' ? [...block.attributes] : [])),
      );
      const get = (key: string): HclValue =>
        this.#value(`local.${key}`, locals.get(key) ?? fault(`There is no local.${key}.`));
      return new Lazy(get, () => new Map([...locals.keys()].map((key) => [key, get(key)])));
    }
    if (name === 'include') {
      const all = this.#included().map(([{ labels }, file]) => [labels[0] ?? '', file.#exposed()] as const);
      return all[0]?.[0] === '' ? all[0][1] : new Map(all);
    }
    if (name !== 'dependency') return unknowable(`Terragrunt's ${name} is not read.`);
    const get = (key: string): HclValue => {
      const place = this.#blocks
        .find(({ type, labels }) => type === name && labels[0] === key)
        ?.attributes.get('config_path');
      const path = place && this.#pathOf(this.#value(`dependency.${key}`, place));
      return new Map([
        [
          'outputs',
          path === undefined ? unknowable(`dependency.${key} is not known.`) : this.outputsAt(path),
        ],
      ]);
    };
    return new Lazy(get, () => unknowable('"dependency" is not a value.'));
  }

  #functions(budget: Budget): [string, HclFunction][] {
    const { folder, home } = this;
    const own = folderOf(this.path ?? '');
    const read = new Map<string | undefined, TerragruntFile>();
    return Object.entries<HclFunction>({
      find_in_parent_folders(...[name = 'terragrunt.hcl']) {
        for (let at = home; at !== '' && at !== '/';) {
          const path = joinPath((at = folderOf(at)) || '.', asText(name));
          if (folder.files.has(path)) return absolute(path);
        }
        return unknowable(NOT_GIVEN);
      },
      read_terragrunt_config: (path) =>
        cached(
          read,
          this.#pathOf(path),
          (found) => new TerragruntFile(folder, found, budget, this.outputsAt),
        ).#exposed(),
      get_terragrunt_dir: () => absolute(home),
      get_parent_terragrunt_dir: () =>
        this.isIncluded ? absolute(own) : unknowable('The parent folder is not known.'),
      path_relative_to_include: () =>
        this.isIncluded ? relativePath(own, home) : unknowable('The parent folder is not known.'),
      // A wrong guess finds no module there, and is reported.
      get_repo_root: () => FOLDER,
    });
  }
}

/** Stands for a module that cannot be read. */
const unreadable = (file: string, text: string): ModuleConfig => ({
  path: folderOf(file),
  blocks: new Map(),
  locals: new Map(),
  others: [],
  unreadable: [{ file, text }],
});

/** The folders that Terragrunt runs a module in. */
export function unitsIn(folder: CodeFolder): { name: string; config: ModuleConfig; unit: string }[] {
  return [...folder.files.keys()]
    .filter((path) => TERRAGRUNT.test(path))
    .flatMap((unit) => {
      const home = folderOf(unit);
      const { source } = new TerragruntFile(folder, unit, new Budget(), () => unknowable('It is an output.'));
      const isLocal = typeof source === 'string' && (source.startsWith('.') || source.startsWith(FOLDER));
      const path = !isLocal
        ? undefined
        : source.startsWith(FOLDER)
          ? joinPath('.', source.slice(FOLDER.length))
          : joinPath(home || '.', source);
      const why =
        source instanceof UnknownValue && source.cause
          ? source.cause.text
          : 'Its module is remote, or not in the given folder, and is not fetched.';
      const config =
        source === undefined
          ? folder.config(home)
          : (path !== undefined && folder.config(path)) || unreadable(unit, why);
      return config ? { name: home || '.', config, unit } : [];
    });
}
