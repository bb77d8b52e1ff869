import type { EntityType } from '../../model/entity';
import type { Builder } from '../build/builder';
import type { FilePlace } from '../build/report';
import { JsonObject } from '../json/object';

const TYPE_BY_MATERIALIZATION = new Map<string, EntityType>([
  ['view', 'view'],
  ['materialized_view', 'materializedView'],
  ['metric_view', 'metricView'],
  ...['table', 'incremental', 'seed', 'snapshot', 'streaming_table'].map((word) => [word, 'table'] as const),
]);

export const valuesOf = (holder: JsonObject | undefined): JsonObject[] =>
  [...(holder?.values() ?? [])].filter((each) => each instanceof JsonObject);

export const materializationOf = (node: JsonObject): string | undefined =>
  node.object('config')?.text('materialized');

/** None for a materialization that dbt does not bring. */
export const typeOf = (node: JsonObject): EntityType | undefined =>
  TYPE_BY_MATERIALIZATION.get(materializationOf(node) ?? node.required('resource_type'));

export const isBuilt = (node: JsonObject): boolean =>
  /^(?:model|seed|snapshot)$/.test(node.text('resource_type') ?? '') &&
  materializationOf(node) !== 'ephemeral' &&
  node.object('config')?.get('enabled') !== false;

/** Code that a manifest leaves out is no better known than Jinja. */
export const NOT_KEPT = '{{ not_kept }}';

/** Some versions of dbt Fusion write a stand-in for it. */
export function rawCodeOf(node: JsonObject): string | undefined {
  const code = node.text('raw_code', 'raw_sql', 'macro_sql');
  return code === '--placeholder--' ? undefined : code;
}

/** A hook of the whole run. */
export const isOperation = (node: JsonObject): boolean => node.text('resource_type') === 'operation';

/** `config.schema` is only a suffix, which `schema` already has. */
export const spelledParts = (builder: Builder, node: JsonObject): string[] =>
  [
    node.text('database') ?? builder.defaultCatalog(),
    node.required('schema'),
    node.required('alias', 'identifier', 'name'),
  ].map((part) => part.replaceAll('`', ''));

export const partsOf = (builder: Builder, node: JsonObject): string[] =>
  spelledParts(builder, node).map((part) => part.toLowerCase());

export const nameOf = (builder: Builder, node: JsonObject): string => partsOf(builder, node).join('.');

/** A model is the whole of its own file. */
export function placeOf(manifest: string, node: JsonObject): FilePlace {
  const [home, path] = [
    /^(.*\/)?target\/manifest\.json$/.exec(manifest),
    node.text('original_file_path')?.replace(/^\.\//, ''),
  ];
  return home && path ? { file: `${home[1] ?? ''}${path}`, line: 1 } : { file: manifest, line: node.line };
}
