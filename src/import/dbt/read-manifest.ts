import type { DefinitionPrint } from '../../model/carried';
import { recordDefinition } from '../../model/definitions';
import type { Entity } from '../../model/entity';
import { unlessRefused } from '../../model/refusal';
import { addTo } from '../../model/maps';
import { storesRows, TYPES } from '../../model/types';
import { fingerprintOfText, printOfBody } from '../../sql/parse/fingerprint';
import type { Builder } from '../build/builder';
import type { CodeWrite } from '../build/code-writes';
import { placeText } from '../build/report';
import { columnOf, setSources, setPath, setTag } from '../facts/objects';
import { JsonObject } from '../json/object';
import { perRun, Source, type Phase } from '../source';
import { applyGrants, startsAfresh } from './grants';
import { Hooks } from './hooks';
import { IDLE_JINJA, JINJA, Macros } from './macros';
import {
  isBuilt,
  isOperation,
  materializationOf,
  nameOf,
  partsOf,
  placeOf,
  rawCodeOf,
  spelledParts,
  typeOf,
  valuesOf,
} from './nodes';
import { Unread } from './unread';

export const isManifest = (document: JsonObject): boolean =>
  document.has('nodes') &&
  (document.has('sources') || /manifest/.test(document.object('metadata')?.text('dbt_schema_version') ?? ''));

function setTags(builder: Builder, { id }: Entity, holder: JsonObject | undefined): void {
  for (const [key, value] of holder?.object('databricks_tags') ?? [])
    setTag(builder, id, key, String(value ?? ''));
}

/** The nodes of one manifest, as facts. */
class Manifest {
  readonly #nodes: ReadonlyMap<string, unknown>;

  constructor(
    document: JsonObject,
    private readonly file: string,
    private readonly macros: Macros,
    private readonly isPast: boolean,
  ) {
    this.#nodes = new Map([
      ...(document.object('nodes') ?? []),
      ...(document.object('sources') ?? []),
      ...(document.object('functions') ?? []),
    ]);
  }

  describe(builder: Builder, node: JsonObject): Entity {
    const parts = partsOf(builder, node);
    const type = typeOf(node);
    // A materialization of the project's own may build anything.
    const relation = type
      ? builder.securables.describe(type, parts)
      : builder.securables.mention('table', parts);
    const runner = builder.base.find(relation.id) ? undefined : builder.runner();
    if (runner && relation.owner === undefined) builder.set(relation.id, 'owner', runner.id);
    const config = node.object('config');
    if (materializationOf(node) === 'streaming_table') builder.set(relation.id, 'streaming', true);
    const location = type === 'table' ? config?.text('location_root') : undefined;
    if (location !== undefined)
      setPath(
        builder,
        relation.id,
        'path',
        [
          location.replace(/\/$/, ''),
          ...spelledParts(builder, node).slice(config?.get('include_full_name_in_path') === true ? 0 : -1),
        ].join('/'),
      );
    setTags(builder, relation, config);
    const columns = valuesOf(node.object('columns'));
    for (const column of columns.filter((each) => each.object('databricks_tags')?.size))
      if (storesRows(relation.type))
        setTags(builder, columnOf(builder, relation, column.required('name')), column);
      else builder.warn(`The tags on columns of ${parts.join('.')} are not kept, as it stores no rows.`);
    if (!startsAfresh(node)) this.#noteTags(builder, node, columns);
    if (config?.object('row_filter') || columns.some((column) => column.object('column_mask'))) {
      for (const key of ['rowFilter', 'columns']) builder.doubt(relation.id, key);
      builder.skip(`The row filter or masks of ${parts.join('.')} are not read from a manifest.`);
    }
    return relation;
  }

  /** dbt only ever sets tags, so the scenario may lack one that is still there. */
  #noteTags(builder: Builder, node: JsonObject, columns: readonly JsonObject[]): void {
    const keys = [node.object('config'), ...columns].flatMap((holder) =>
      (holder?.object('databricks_tags')?.keys() ?? []).map((key) =>
        [holder?.text('name'), key].filter(Boolean).join(': '),
      ),
    );
    const name = nameOf(builder, node);
    builder.report.unfollowed.entries.set(`dbt tags ${name}`, {
      at: placeText(placeOf(this.file, node)),
      parts: new Map(keys.map((key) => [key, ''])),
      explain: (changed) =>
        changed.every((key) => keys.includes(key))
          ? undefined
          : `${name} is given fewer tags, but dbt unsets none. They may stay until it is made again.`,
    });
  }

  /** What a view reads: its `ref` and `source` calls, through ephemeral models, and what its SQL names directly. */
  relate(builder: Builder, node: JsonObject): void {
    const relation = builder.securables.mention('table', partsOf(builder, node));
    const { id, type } = relation;
    if (!TYPES[type].fields.includes('reads') || (type === 'table' && !relation.streaming))
      return this.isPast ? undefined : this.#noteRows(builder, node);
    const parents = new Set([node]);
    let isWhole = true;
    for (const each of parents)
      for (const key of each.object('depends_on')?.texts('nodes') ?? []) {
        const parent = this.#nodes.get(key);
        if (!(parent instanceof JsonObject)) isWhole = false;
        else if (materializationOf(parent) === 'ephemeral') parents.add(parent);
        else {
          const kind = parent.text('resource_type') === 'function' ? 'function' : 'table';
          const source = builder.attempt(() => builder.securables.mention(kind, partsOf(builder, parent)));
          if (source && source.id !== id) builder.editor.link(id, 'reads', source.id);
          isWhole &&= source !== undefined;
        }
      }
    const queries =
      node.has('compiled_code') || node.has('compiled_sql')
        ? [node.text('compiled_code', 'compiled_sql')]
        : [...parents].map(withoutJinja);
    recordDefinition(builder.editor, id, this.#printOf(node, parents), !!builder.base.find(id));
    const wholes = queries.map((sql) => {
      builder.unknown(id, 'reads');
      if (sql !== undefined) setSources(builder, relation, sql);
      return !builder.scenario.get(id).unknown?.includes('reads');
    });
    if (isWhole && !wholes.includes(false)) builder.whole(id, 'reads');
    else builder.unknown(id, 'reads');
  }

  /** A function is not read. Between two versions it counts only if it changes. */
  passOver(builder: Builder, node: JsonObject): void {
    const [name, place] = [nameOf(builder, node), placeOf(this.file, node)];
    const why = `The function ${name} and its grants are not read from a manifest.`;
    const { entries, covered } = builder.report.unfollowed;
    if (place.file !== this.file) covered.add(place.file);
    const written = [this.macros.codeOf([node]), node.get('config'), node.get('arguments')];
    entries.set(`dbt function ${name}`, {
      at: placeText(place),
      parts: new Map([['written', JSON.stringify(written)]]),
      explain: () => why,
    });
    builder.at = place;
    builder.skip(why);
  }

  /** A table keeps nothing of the query that fills it. A seed has a checksum in place of one. */
  #noteRows(builder: Builder, node: JsonObject): void {
    const [models, sources] = [new Set([node]), new Set<string>()];
    let open: CodeWrite['open'];
    for (const each of models)
      for (const key of each.object('depends_on')?.texts('nodes') ?? []) {
        const parent = this.#nodes.get(key);
        if (!(parent instanceof JsonObject)) open = 'sources';
        else if (materializationOf(parent) === 'ephemeral') models.add(parent);
        else sources.add(unlessRefused(() => nameOf(builder, parent)) ?? key);
      }
    const isSeed = node.text('resource_type') === 'seed';
    const body = isSeed ? node.object('checksum')?.text('checksum') : this.#printOf(node, models);
    const config = node.object('config');
    const settings = CHOOSES_ROWS.flatMap((key) => [
      key,
      config?.text(key) ?? '',
      ...(config?.texts(key) ?? []),
    ]);
    builder.report.unfollowed.writes.push({
      at: placeText(placeOf(this.file, node)),
      target: nameOf(builder, node),
      print: fingerprintOfText([JSON.stringify(body ?? ''), ...settings, ...[...sources].sort()]),
      sources: [...sources],
      open,
      onlyAdds: true,
    });
  }

  /** Until it is compiled, a model is its code, that of the ephemeral models in it, and the macros that they call. */
  #printOf(node: JsonObject, models: ReadonlySet<JsonObject>): DefinitionPrint {
    const compiled = node.text('compiled_code', 'compiled_sql');
    if (compiled !== undefined) return printOfBody(compiled);
    return { code: printOfBody(this.macros.codeOf(models)).body };
  }
}

/** The SQL of a model that has not been compiled, if its only Jinja is `config`, `ref` and `source`. */
function withoutJinja(node: JsonObject): string | undefined {
  const sql = rawCodeOf(node)
    ?.replace(IDLE_JINJA, ' ')
    .replace(/\{\{-?\s*(?:ref|source)\s*\([^(){}]*\)\s*-?\}\}/g, '(SELECT 1)');
  return sql === undefined || JINJA.test(sql) ? undefined : sql;
}

/** The settings that decide which rows and columns of a model's query reach its table, and stay. */
const CHOOSES_ROWS = [
  'materialized',
  'incremental_strategy',
  'incremental_predicates',
  'unique_key',
  'merge_update_columns',
  'merge_exclude_columns',
  'on_schema_change',
];

type NodeReader = (builder: Builder, node: JsonObject) => Generator<void> | void;

/** The full names of what any manifest builds, and the nodes of an earlier version that none does. */
const [builtIn, leftIn] = [perRun(() => new Set<string>()), perRun((): JsonObject[] => [])];

/** With `isPast`, only the relations that nothing builds any more, as their last run left them. */
function addSteps(
  source: Source,
  document: JsonObject,
  macros: Macros,
  unread: Unread,
  isPast: boolean,
): void {
  const { file } = source;
  const [manifest, hooks] = [new Manifest(document, file, macros, isPast), new Hooks(file, macros, isPast)];
  const nodes = valuesOf(document.object('nodes'));
  const [built, operations] = [nodes.filter(isBuilt), isPast ? [] : nodes.filter(isOperation)];
  const skippedIn = perRun(() => new Map<JsonObject, string[]>());
  const nameIn = (builder: Builder, node: JsonObject): string =>
    unlessRefused(() => nameOf(builder, node)) ?? '';
  function step(phase: Phase, items: readonly JsonObject[], read: NodeReader, isCounted = false): void {
    function* run(builder: Builder): Generator<void, number> {
      let count = 0;
      for (const node of items) {
        const skips = builder.skips.length;
        builder.at = { file, line: node.line };
        try {
          if (!isPast || !builtIn(builder).has(nameIn(builder, node)))
            yield* read(builder, node) ?? [undefined];
          count++;
        } catch (error) {
          builder.refused(error);
        }
        for (const why of builder.skips.slice(skips)) addTo(skippedIn(builder), node, why);
      }
      return isCounted ? count : 0;
    }
    source.steps.push({ phase, size: items.length, run });
  }
  if (isPast)
    step('objects', built, (builder, node) => {
      leftIn(builder).push(node);
      builder.warn(
        `${nameOf(builder, node)} is no longer built. dbt does not drop it, so it stays as it is.`,
      );
    });
  else {
    const functions = valuesOf(document.object('functions'));
    source.each('names', functions, (builder, node) => manifest.passOver(builder, node), false);
    source.once('names', undefined, (builder) => {
      for (const node of built) builtIn(builder).add(nameIn(builder, node));
      unread.noteSenders(builder);
    });
  }
  step('objects', [...operations, ...built], (builder, node) => hooks.before(builder, node));
  step('objects', built, (builder, node) => void manifest.describe(builder, node), true);
  step('relations', built, (builder, node) => manifest.relate(builder, node));
  step('grants', built, (builder, node) => applyGrants(builder, file, macros, node));
  step('scripts', [...built, ...operations], (builder, node) => hooks.after(builder, node));
  step('scripts', [...built, ...operations], (builder, node) =>
    hooks.doubtUnread(builder, node, isOperation(node) ? [...built, ...leftIn(builder)] : [node]),
  );
  source.once('scripts', undefined, (builder) => {
    builder.report.unfollowed.explained.add(file);
    for (const [node, why] of skippedIn(builder)) unread.noteSkipped(builder, node, why);
  });
}

/** dbt's `manifest.json`: the relations that a run builds, what its views read, and the grants that it applies. */
export function readManifest(source: Source, document: JsonObject, vars?: string): void {
  source.formats.add('dbt manifest');
  source.isCode = true;
  const adapter = document.object('metadata')?.text('adapter_type') ?? 'databricks';
  if (!/^(?:databricks|spark)$/.test(adapter))
    return source.skip(document.line, `This manifest is for ${adapter}, and not for Databricks.`);
  if (!valuesOf(document.object('nodes')).some(isBuilt))
    source.skip(document.line, 'This manifest has no model, seed or snapshot that is built.');
  const macros = new Macros(document);
  const unread = new Unread(document, source.file, macros, vars);
  addSteps(source, document, macros, unread, false);
  source.leftovers = () => {
    const past = Object.assign(new Source(source.file), { isCode: true, holder: source.holder });
    past.formats.add('dbt manifest');
    addSteps(past, document, macros, unread, true);
    return past;
  };
}
