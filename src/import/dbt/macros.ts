import { cached, groupBy } from '../../model/maps';
import type { JsonObject } from '../json/object';
import { materializationOf, NOT_KEPT, rawCodeOf, typeOf, valuesOf } from './nodes';

export const JINJA = /\{[{%]/;
export const IDLE_JINJA = /\{#[^]*?(?:#\}|$)|\{\{-?\s*config\s*\([^]*?(?:\)\s*-?\}\}|$)/g;

const BUILT_IN = /^dbt(?:_databricks|_spark)?$/;
/** Those through which dbt goes from `grants` to statements. */
const APPLIES_GRANTS =
  /^(?:(?:default|spark|databricks)__)?(?:apply_grants|should_revoke|copy_grants|get_(?:show_grant|grant|revoke)_sql|get_dcl_statement_list|call_dcl_statements)$/;

const JINJA_SPAN = /\{[{%][^]*?(?:[%}]\}|$)/g;
/** Through these, Jinja reads other nodes, its own settings, or what has been built. */
const LOOKS_AROUND = new Set(
  'graph results schemas database_schemas selected_resources ref source model config context builtins adapter render sql compiled_code run_query statement'.split(
    ' ',
  ),
);

const wordsOfJinja = (code: string): string[] => code.match(JINJA_SPAN)?.join(' ').match(/\w+/g) ?? [];
const nameOfMacro = (macro: JsonObject): string => macro.text('name') ?? '';
const activeCode = (node: JsonObject): string | undefined => rawCodeOf(node)?.replace(IDLE_JINJA, ' ');

/** The macros of one manifest. None is run. */
export class Macros {
  /** The project's own, and the materializations of its packages. */
  readonly ofProject: readonly JsonObject[];
  readonly #all: JsonObject | undefined;
  /** Those of the project and its packages, by the name that a call gives. */
  readonly #own: ReadonlyMap<string, JsonObject[]>;
  readonly #builtIn: ReadonlySet<string>;
  readonly #called = new Map<JsonObject, JsonObject[]>();
  /** Those of the project and its packages that take the place of dbt's own. */
  readonly #materializations: readonly JsonObject[];
  readonly #grantOverride: string | undefined;

  constructor(document: JsonObject) {
    this.#all = document.object('macros');
    const isBuiltIn = (macro: JsonObject): boolean => BUILT_IN.test(macro.text('package_name') ?? '');
    const own = valuesOf(this.#all).filter((macro) => !isBuiltIn(macro));
    const project = document.object('metadata')?.text('project_name');
    this.#own = groupBy(own, (macro) => nameOfMacro(macro).replace(/^[a-z]+__/, ''));
    this.#builtIn = new Set(valuesOf(this.#all).filter(isBuiltIn).map(nameOfMacro));
    this.#materializations = own.filter((macro) => nameOfMacro(macro).startsWith('materialization_'));
    this.#grantOverride = own.map(nameOfMacro).find((name) => APPLIES_GRANTS.test(name));
    this.ofProject = own.filter(
      (macro) => !project || macro.text('package_name') === project || this.#materializations.includes(macro),
    );
  }

  /** `depends_on` lacks those in a branch that parsing does not take. */
  #namedIn(code: string): JsonObject[] {
    return wordsOfJinja(code).flatMap((word) => this.#own.get(word.replace(/^[a-z]+__/, '')) ?? []);
  }

  #calledBy(node: JsonObject): JsonObject[] {
    return cached(this.#called, node, () => [...new Set(this.#namedIn(activeCode(node) ?? ''))]);
  }

  /** The code of these nodes, and of all the macros that they call. A checksum stands for what is left out. */
  codeOf(nodes: Iterable<JsonObject>): string {
    const parts = new Set(nodes);
    for (const each of parts) {
      for (const key of each.object('depends_on')?.texts('macros') ?? [])
        parts.add(this.#all?.object(key) ?? each);
      for (const macro of this.#calledBy(each)) parts.add(macro);
    }
    return [...parts].map((each) => activeCode(each) ?? each.object('checksum')?.text('checksum')).join('\n');
  }

  /** Some code, with the macros that it calls other than dbt's. */
  withCalled(code: string): string {
    const own = code.replace(IDLE_JINJA, ' ');
    const macros = new Set(this.#namedIn(own));
    for (const each of macros) for (const macro of this.#calledBy(each)) macros.add(macro);
    return [own, ...[...macros].map((macro) => activeCode(macro) ?? NOT_KEPT)].join('\n');
  }

  /** Whether code may depend on more than its own text, its relation and the vars. Most of dbt's macros do. */
  looksAround(code: string): boolean {
    return wordsOfJinja(code).some(
      (word) => LOOKS_AROUND.has(word) || (this.#builtIn.has(word) && word !== 'is_incremental'),
    );
  }

  /** The project's own macro that decides what becomes of a node's `grants`, if there is one. */
  grantingFor(node: JsonObject): string | undefined {
    const name = `materialization_${materializationOf(node)}`;
    const own = this.#materializations.filter((macro) =>
      ['default', 'spark', 'databricks'].some((adapter) => macro.text('name') === `${name}_${adapter}`),
    );
    const isUsual =
      own.length > 0 ? own.every((macro) => macro.text('macro_sql')?.includes('apply_grants')) : typeOf(node);
    return isUsual ? this.#grantOverride : name;
  }
}
