import type { FunctionArgument } from '../../model/carried';
import { recordDefinition } from '../../model/definitions';
import { isUnknown, type Entity, type EntityType, type Id, type Ref } from '../../model/entity';
import { isHiveCatalog, isHiveType } from '../../model/hive';
import { normalRight } from '../../model/levels';
import { depthOf, described, fullName } from '../../model/names';
import { hiveLocation } from '../../model/paths';
import { spelledOut } from '../../model/privileges';
import { Refusal } from '../../model/refusal';
import { storesRows, TYPES } from '../../model/types';
import { capitalised } from '../../model/wording';
import { accessesOfQuery } from '../../sql/parse/stored-query';
import { exemptsOfBody, type Signature } from '../../sql/parse/exempts';
import { printOfBody } from '../../sql/parse/fingerprint';
import type { Exempts } from '../../sql/parse/syntax';
import type { Builder } from '../build/builder';
import { mentionKind, nameParts } from './grants';
import { holderOn } from './hive';

const VIEW_TYPES = new Map<string, EntityType>([
  ['VIEW', 'view'],
  ['MATERIALIZED VIEW', 'materializedView'],
  ['METRIC VIEW', 'metricView'],
  ['VECTOR INDEX', 'vectorIndex'],
]);

/** Listings of tables show an index as a foreign table in a format of its own. */
export const tableTypeIn = (record: { text(key: string): string | undefined }): string | undefined =>
  record.text('data_source_format')?.includes('VECTOR_INDEX') ||
  record.text('securable_kind')?.includes('VECTOR_INDEX')
    ? 'VECTOR INDEX'
    : record.text('table_type');

/** A table or view, by its `table_type`. */
export function describeRelation(
  builder: Builder,
  parts: readonly string[],
  tableType?: string,
  path?: string,
): Entity {
  if (tableType === undefined) {
    const relation = builder.securables.mention('table', parts);
    builder.listed(relation.id);
    return relation;
  }
  const isIndex = tableType === 'FOREIGN' && builder.securables.find('table', parts)?.type === 'vectorIndex';
  const word = isIndex ? 'VECTOR INDEX' : spelledOut(tableType);
  const relation = builder.securables.describe(VIEW_TYPES.get(word) ?? 'table', parts);
  if (word.startsWith('EXTERNAL')) setPath(builder, relation.id, 'path', path);
  else if (relation.path !== undefined) builder.set(relation.id, 'path', undefined);
  if (relation.type === 'table' && word !== 'STREAMING TABLE' && (relation.streaming ?? relation.reads))
    for (const key of ['streaming', 'reads', 'definition'] as const) builder.set(relation.id, key, undefined);
  if (word === 'STREAMING TABLE' && !relation.streaming) {
    builder.set(relation.id, 'streaming', true);
    builder.unknown(relation.id, 'reads');
  }
  return relation;
}

const OWN_CATALOGS = /^(?:system|samples|__databricks_internal)$/i;

/** Whether a name that starts with a catalog is in one that Databricks keeps, or in an `information_schema`. */
export const isDatabricksOwn = ([catalog = '', schema]: readonly string[]): boolean =>
  OWN_CATALOGS.test(catalog) || schema?.toLowerCase() === 'information_schema';

/** Databricks itself holds what nobody in the account does. */
export const isNobody = (owner: string): boolean => owner === 'System user';

export function setOwner(builder: Builder, { id }: Entity, name: string | undefined): void {
  if (name === undefined) return;
  const object = builder.scenario.get(id);
  const key = object.type === 'metastore' ? 'admin' : 'owner';
  const owner = isNobody(name) ? undefined : holderOn(builder, object, name);
  const earlier = builder.scenario.find(object[key]);
  if (earlier && earlier.id !== owner?.id && builder.said.has(id, key))
    builder.warn(
      `The files give ${described(builder.scenario, object)} both ${earlier.name} and ${name} as its ${key}. The second is taken.`,
    );
  builder.set(id, key, owner?.id);
}

/** A URL can carry a key or a signed token, and neither is part of the path. */
export const withoutSecrets = (url: string): string =>
  url.replace(/\?.*/s, '').replace(/(?<=:\/\/)[^/@:]*:[^@]*@/, '');

export function setPath(
  builder: Builder,
  id: Id,
  key: 'path' | 'managedLocation',
  url: string | undefined,
): void {
  const isInHive = builder.scenario.get(id).type === 'hiveTable';
  if (url !== undefined) builder.set(id, key, withoutSecrets(isInHive ? hiveLocation(url) : url));
  else if (builder.scenario.get(id)[key] === undefined) builder.unknown(id, key);
}

export function setTag(builder: Builder, id: Id, key: string, value = ''): void {
  builder.editor.tag(id, key, value);
}

export function columnOf(builder: Builder, table: Entity, name: string): Entity {
  if (!storesRows(table.type))
    throw new Refusal(
      `Grantlab keeps columns only on tables and materialized views, and not on ${described(builder.scenario, table)}.`,
    );
  const column = builder.scenario.child(table.id, 'column', name);
  if (column) builder.said.name(column.id);
  return column ?? builder.editor.create('column', table.id, name);
}

/** Sets a table's row filter, or with a column that column's mask. Without `using`, its arguments are not known. */
export function protect(
  builder: Builder,
  table: Entity,
  functionName: string,
  column?: string,
  using?: readonly FunctionArgument[],
): void {
  const holder = column === undefined ? table : columnOf(builder, table, column);
  const { id } = builder.securables.mention(
    'function',
    qualified(builder, table, 'function', nameParts(functionName)),
    false,
  );
  builder.set(holder.id, column === undefined ? 'rowFilter' : 'mask', id);
  if (using) builder.set(holder.id, 'using', using);
  else if (holder.using === undefined) builder.unknown(holder.id, 'using');
}

/** Completes a short name from the catalog and schema of the object in whose definition it stands. */
function qualified(builder: Builder, within: Entity, type: EntityType, parts: readonly string[]): string[] {
  const lacking = Math.max(0, depthOf(type) - parts.length);
  return [...fullName(builder.scenario, within).split('.').slice(0, lacking), ...parts];
}

export const CROSSES_OVER =
  'A scenario cannot list a source in the Hive metastore for an object of Unity Catalog, or the reverse.';

/** What a view or function reads, from the text of its definition. */
export function setSources(builder: Builder, { id }: Entity, sql: string): void {
  const object = builder.scenario.get(id);
  if (!TYPES[object.type].fields.includes('reads') || (object.type === 'table' && !object.streaming)) return;
  const { accesses, unread } = accessesOfQuery(sql);
  // A metric view is defined in YAML, and a procedure also writes.
  let complete = !unread && object.type !== 'metricView' && object.type !== 'procedure';
  for (const access of accesses) {
    const source = builder.attempt((): Ref | null => {
      if (access.on === 'path' && object.type === 'hiveView') throw new Refusal(CROSSES_OVER);
      if (access.on === 'path') return withoutSecrets(access.path.text);
      if (access.on !== 'object') return null;
      const { kind, name } = access.target;
      if (kind === 'credential' || kind === 'connection')
        throw new Refusal('A scenario cannot list a connection among the sources of a definition.');
      const parts = qualified(builder, object, kind, name.parts);
      if (isHiveCatalog(parts[0]) !== isHiveType(object.type)) throw new Refusal(CROSSES_OVER);
      if (access.maybeBuiltIn) return builder.securables.find(kind, parts)?.id ?? null;
      return access.action === 'select' || access.action === 'execute'
        ? mentionKind(builder, kind, parts).id
        : null;
    });
    if (source === undefined) complete = false;
    else if (source !== null && source !== id) builder.editor.link(id, 'reads', source);
  }
  if (complete) builder.whole(id, 'reads');
  else builder.outdated(id, 'reads');
}

/** Keeps a fingerprint of the text. */
export function setDefinition(builder: Builder, { id }: Entity, sql: string, exempts?: Exempts): void {
  recordDefinition(builder.editor, id, printOfBody(sql, exempts));
}

/** Whom a function leaves alone as a filter or mask. A mask cannot be judged without its parameter's name. */
export function setExempts(
  builder: Builder,
  { id, type }: Entity,
  sql: string,
  signature: Signature,
): Exempts | undefined {
  if (type !== 'function' || (!signature.returnsBoolean && signature.input === undefined)) return undefined;
  const { principals, complete } = exemptsOfBody(sql, signature);
  for (const name of principals) builder.editor.link(id, 'exempts', builder.principals.named(name).id);
  if (complete) builder.whole(id, 'exempts');
  else builder.outdated(id, 'exempts');
  return { principals, complete };
}

/** Being isolated does not say to which workspaces. */
export function setIsolation(builder: Builder, id: Id, mode: string | undefined): void {
  if (mode === undefined) return;
  if (!spelledOut(mode).endsWith('ISOLATED')) return builder.set(id, 'bindings', undefined);
  if (builder.scenario.get(id).bindings) return;
  builder.editor.set(id, 'bindings', []);
  builder.unknown(id, 'bindings');
}

export function bind(
  builder: Builder,
  { id }: Entity,
  workspaceId: string,
  bindingType = 'READ_WRITE',
): void {
  const object = builder.scenario.get(id);
  const subject = capitalised(described(builder.scenario, object));
  if (!object.bindings && !isUnknown(object, 'bindings') && object.workspaceCatalog === undefined)
    throw new Refusal(`${subject} is open to every workspace, so its bindings have no effect.`);
  const mode = normalRight(object, 'bindings', bindingType);
  builder.editor.give(id, 'bindings', builder.workspaces.withId(workspaceId), mode);
}
