import type { JsonObject } from '../json/object';
import { materializationOf, rawCodeOf, typeOf, valuesOf } from './nodes';

export const JINJA = /\{[{%]/;
export const IDLE_JINJA = /\{#[^]*?(?:#\}|$)|\{\{-?\s*config\s*\([^]*?(?:\)\s*-?\}\}|$)/g;

const BUILT_IN = /^dbt(?:_databricks|_spark)?$/;
/** Those through which dbt goes from `grants` to statements. */
const APPLIES_GRANTS =
  /^(?:(?:default|spark|databricks)__)?(?:apply_grants|should_revoke|copy_grants|get_(?:show_grant|grant|revoke)_sql|get_dcl_statement_list|call_dcl_statements)$/;

/** The macros of one manifest. None is run. */
export class Macros {
  readonly #all: JsonObject | undefined;
  /** Those of the project and its packages that take the place of dbt's own. */
  readonly #materializations: readonly JsonObject[];
  readonly #grantOverride: string | undefined;

  constructor(document: JsonObject) {
    this.#all = document.object('macros');
    const own = valuesOf(this.#all).filter((macro) => !BUILT_IN.test(macro.text('package_name') ?? ''));
    this.#materializations = own.filter((macro) => macro.text('name')?.startsWith('materialization_'));
    this.#grantOverride = own
      .map((macro) => macro.text('name') ?? '')
      .find((name) => APPLIES_GRANTS.test(name));
  }

  /** The code of these nodes, and of all the macros that they call. A checksum stands for what is left out. */
  codeOf(nodes: Iterable<JsonObject>): string {
    const parts = new Set(nodes);
    for (const each of parts)
      for (const key of each.object('depends_on')?.texts('macros') ?? [])
        parts.add(this.#all?.object(key) ?? each);
    return [...parts]
      .map((each) => rawCodeOf(each)?.replace(IDLE_JINJA, ' ') ?? each.object('checksum')?.text('checksum'))
      .join('\n');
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
