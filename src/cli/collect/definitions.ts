import { withoutSecrets } from '../../import/facts/objects';
import type { JsonObject } from '../../import/json/object';
import { FINGERPRINT } from '../../import/snapshot/format';
import { accessesOfQuery } from '../../sql/parse/stored-query';
import { exemptsOfBody } from '../../sql/parse/exempts';
import { printOfBody } from '../../sql/parse/fingerprint';
import type { Exempts } from '../../sql/parse/syntax';
import { recordOf } from './allow-list';
import { markPartial } from './collection';
import { jsonIn, objectIn } from './http/send';

// SQL may hold secrets and personal data, so only the names that it reads are kept, in the API's shape for dependencies.

const tableNamed = (name: string): JsonObject => recordOf({ table: recordOf({ table_full_name: name }) });

interface DefiningQuery {
  readonly sql: string | undefined;
  /** What completes a short name. */
  readonly catalog?: string;
  readonly schema?: string;
}

/** Gives whether that is all that it reads. */
function addSources(sources: JsonObject[], { sql, catalog, schema }: DefiningQuery): boolean {
  if (sql === undefined) return false;
  const { accesses, unread } = accessesOfQuery(sql);
  let whole = !unread;
  for (const access of accesses) {
    if (access.on === 'path') sources.push(recordOf({ path: withoutSecrets(access.path.text) }));
    if (access.on !== 'object') continue;
    const { kind, name } = access.target;
    const parts = [...[catalog, schema].slice(0, Math.max(0, 3 - name.parts.length)), ...name.parts];
    const isRead = access.action === 'select' || access.action === 'execute';
    if (!isRead || parts.includes(undefined)) whole &&= access.maybeBuiltIn === true;
    else if (kind !== 'function') sources.push(tableNamed(parts.join('.')));
    else {
      const routine = recordOf({ function_full_name: parts.join('.') });
      sources.push(recordOf({ function: routine, maybe_built_in: access.maybeBuiltIn }));
    }
  }
  return whole;
}

function setSources(
  kept: JsonObject,
  key: string,
  queries: readonly DefiningQuery[],
  tables: readonly string[] = [],
): void {
  const dependencies = tables.map(tableNamed);
  const read = queries.map((query) => addSources(dependencies, query));
  kept.set(key, recordOf({ dependencies }));
  if (read.includes(false)) markPartial(kept, key);
}

const inItsSchema = (record: JsonObject, key: string): DefiningQuery => ({
  sql: record.text(key),
  catalog: record.text('catalog_name'),
  schema: record.text('schema_name'),
});

/** By which two snapshots show that a definition has changed. */
export function deriveFingerprint(record: JsonObject, kept: JsonObject, exempts?: Exempts): void {
  const sql = record.text('view_definition', 'routine_definition');
  if (sql !== undefined) kept.set(FINGERPRINT, printOfBody(sql, exempts).body);
}

/** For a view of which Databricks has recorded no dependencies. A metric view is defined in YAML. */
export function deriveViewSources(record: JsonObject, kept: JsonObject): void {
  deriveFingerprint(record, kept);
  if (
    !kept.has('view_dependencies') &&
    record.has('view_definition') &&
    record.text('table_type') !== 'METRIC_VIEW'
  )
    setSources(kept, 'view_dependencies', [inItsSchema(record, 'view_definition')]);
}

function exemptsOf(record: JsonObject, sql: string): Exempts | undefined {
  const input = record.object('input_params')?.object('parameters')?.text('name');
  const returnsBoolean = record.text('data_type') === 'BOOLEAN';
  return returnsBoolean || input !== undefined ? exemptsOfBody(sql, { input, returnsBoolean }) : undefined;
}

export function deriveFunctionFacts(record: JsonObject, kept: JsonObject): void {
  const sql = record.text('routine_body') === 'EXTERNAL' ? undefined : record.text('routine_definition');
  const exempts = sql === undefined ? undefined : exemptsOf(record, sql);
  deriveFingerprint(record, kept, exempts);
  if (sql !== undefined && !kept.has('routine_dependencies'))
    setSources(kept, 'routine_dependencies', [inItsSchema(record, 'routine_definition')]);
  if (!exempts) return;
  kept.set('exempts', [...exempts.principals]);
  if (!exempts.complete) markPartial(kept, 'exempts');
}

export function deriveQuerySources(record: JsonObject, kept: JsonObject): void {
  const query = {
    sql: record.text('query_text'),
    catalog: record.text('catalog'),
    schema: record.text('schema'),
  };
  setSources(kept, 'reads', [query]);
}

export function deriveDashboardSources(record: JsonObject, kept: JsonObject): void {
  const datasets = objectIn(jsonIn(record.text('serialized_dashboard') ?? ''))?.objects('datasets');
  if (!datasets) return;
  const queries = datasets
    .filter((dataset) => !dataset.has('asset_name'))
    .map((dataset) => ({
      sql: dataset.has('queryLines') ? dataset.texts('queryLines').join('') : dataset.text('query'),
      catalog: dataset.text('catalog'),
      schema: dataset.text('schema'),
    }));
  const assets = datasets.flatMap((dataset) => dataset.texts('asset_name'));
  setSources(kept, 'reads', queries, assets);
}

export function deriveGenieSources(record: JsonObject, kept: JsonObject): void {
  const space = objectIn(jsonIn(record.text('serialized_space') ?? ''));
  if (!space) return;
  const sources = ['tables', 'metric_views'].flatMap(
    (key) => space.object('data_sources')?.objects(key) ?? [],
  );
  const names = sources.flatMap((source) => source.texts('identifier'));
  setSources(kept, 'reads', [], names);
}
