import { listed } from '../../model/wording';
import { fingerprintOfText } from '../../sql/parse/fingerprint';
import type { Builder } from '../build/builder';
import { placeText } from '../build/report';
import type { JsonObject } from '../json/object';
import { fieldsNamedIn } from '../scripts/unread-changes';
import { hooksIn, RUNS_SQL } from './hook-code';
import type { Macros } from './macros';
import { isBuilt, isOperation, NOT_KEPT, placeOf, rawCodeOf, valuesOf } from './nodes';

/** Jinja may put a statement together from pieces, so a verb of access is enough. */
const GOVERNS =
  /\b(?:grant|revoke|deny|(?:create|drop|alter)\s+(?:\w+\s+){0,3}(?:view|table|schema|database|catalog|volume|function|share|group))\b/i;
const THE_REST = 'the rest of the project (which its code may look at)';
const SETTINGS = ['materialized', 'full_refresh', 'grants', 'row_filter'];
/** They differ between two manifests of the same project. */
const INCIDENTAL = new Set(['created_at', 'root_path', 'compiled_path', 'build_path']);

const printOf = (value: unknown): string =>
  fingerprintOfText([
    JSON.stringify(value, (key, each: unknown) => (INCIDENTAL.has(key) ? undefined : each)),
  ]);

const keyOf = (node: JsonObject): string => `dbt ${node.text('unique_id', 'name', 'alias')}`;

/** What a manifest holds and is not read. Between two versions it counts only if something that it draws on differs. */
export class Unread {
  #whole?: string;
  #document?: string;

  constructor(
    private readonly document: JsonObject,
    private readonly file: string,
    private readonly macros: Macros,
    /** Those of the project, which a manifest does not hold. */
    private readonly vars: string | undefined,
  ) {}

  /** Code that sends statements of its own: a model, a test, a materialization, or a macro for `run-operation`. */
  noteSenders(builder: Builder): void {
    for (const node of [...valuesOf(this.document.object('nodes')), ...this.macros.ofProject]) {
      const code = this.macros.withCalled(rawCodeOf(node) ?? '');
      if (!RUNS_SQL.test(code) || (fieldsNamedIn(code).length === 0 && !GOVERNS.test(code))) continue;
      const parts = this.#partsOf(code);
      if (/\b(?:config|model)\s*[.[]/.test(code)) parts.set('its settings', printOf([node.get('config')]));
      if (/\bgraph\s*[.[]/.test(code)) parts.set(THE_REST, this.#wholePrint());
      this.#note(builder, node, parts, [
        `The ${node.text('resource_type') ?? 'macro'} ${node.text('name')} runs SQL of its own, which is not read. It may change access.`,
      ]);
    }
  }

  /** `why` is what was skipped of a node. */
  noteSkipped(builder: Builder, node: JsonObject, why: readonly string[]): void {
    const [own, config] = [rawCodeOf(node) ?? '', node.object('config')];
    const hooks = hooksIn(node).join('\n');
    const sent = this.macros.withCalled(own);
    const sends = !isOperation(node) && RUNS_SQL.test(sent) && fieldsNamedIn(sent).length > 0;
    const code = this.macros.withCalled(
      [hooks, JSON.stringify(config?.get('grants')), sends ? own : ''].join('\n'),
    );
    const masks = valuesOf(node.object('columns')).flatMap((column) =>
      column.object('column_mask') ? [column.text('name'), column.object('column_mask')] : [],
    );
    const names = ['database', 'schema', 'alias'].map((key) => node.get(key));
    const parts = this.#partsOf(code);
    parts.set('its settings', printOf([names, SETTINGS.map((key) => config?.get(key)), masks]));
    if (sends || this.macros.looksAround(code) || (isBuilt(node) && this.macros.grantingFor(node)))
      parts.set(THE_REST, this.#wholePrint());
    this.#note(builder, node, parts, why);
  }

  #partsOf(code: string): Map<string, string> {
    const parts = new Map([['its code', printOf(code)]]);
    if (code.includes(NOT_KEPT))
      parts.set('the manifest (which leaves that code out)', this.#documentPrint());
    if (!/\bvar\s*\(/.test(code)) return parts;
    return this.vars === undefined
      ? parts.set('the manifest (give the project’s folder, which has the vars)', this.#documentPrint())
      : parts.set('the vars', this.vars);
  }

  #documentPrint(): string {
    return (this.#document ??= printOf(this.document));
  }

  #wholePrint(): string {
    return (this.#whole ??= printOf([
      this.vars,
      ...['nodes', 'sources', 'functions', 'macros', 'exposures', 'groups'].map((key) =>
        valuesOf(this.document.object(key)).map(printOf).sort(),
      ),
    ]));
  }

  #note(builder: Builder, node: JsonObject, parts: Map<string, string>, why: readonly string[]): void {
    const text = [...new Set(why)].join(' ');
    const { entries } = builder.report.unfollowed;
    // A folder may hold a manifest for each environment.
    for (const [name, print] of entries.get(keyOf(node))?.parts ?? [])
      parts.set(name, print + parts.get(name));
    entries.set(keyOf(node), {
      at: placeText(placeOf(this.file, node)),
      parts,
      explain: (changed, was) => (was ? `${text} There is a change in ${listed(changed)}.` : text),
      ifGone: `This no longer holds: ${text}`,
    });
  }
}
