import { STAND_IN_COLUMN, type DefinitionPrint } from '../../model/carried';
import { recordDefinition } from '../../model/definitions';
import { INITIAL_GRANTS } from '../../model/editor';
import {
  isUnknown,
  type Arguments,
  type Entity,
  type EntityType,
  type Fields,
  type Id,
  type Mutable,
} from '../../model/entity';
import { isHiveType } from '../../model/hive';
import { described, fullName } from '../../model/names';
import { hiveLocation, pathProblem } from '../../model/paths';
import { Refusal } from '../../model/refusal';
import { aLabel, namespaceOf, storesRows, TYPES } from '../../model/types';
import { capitalised } from '../../model/wording';
import { createActionOf } from '../../rules/catalog/uses';
import { SqlError } from '../parse/cursor';
import { fingerprintOfNames } from '../parse/fingerprint';
import type {
  ColumnDefinition,
  CreateStatement,
  Definition,
  Exempts,
  Name,
  ProtectionCall,
} from '../parse/syntax';
import type { Span } from '../parse/tokens';
import { usualType, type Context } from './context';
import { dependenciesOf, expand, temporaryKey, usesOf } from './queries';

const REPLACEABLE: readonly string[] = ['relation', 'routine', 'hiveRelation', 'hiveFunction'];
const startsAfresh = (type: EntityType): boolean => type === 'view' || type === 'metricView';

export function runCreate(context: Context, statement: CreateStatement): void {
  const { target, definition, existing } = statement;
  const { host } = context;
  const print = printOf(context, definition);
  if (statement.temporary) {
    context.temporaryPrints.set(
      temporaryKey(target.kind, target.name.parts),
      `${print?.body} ${print?.code}`,
    );
    context.temporary.set(
      temporaryKey(target.kind, target.name.parts),
      expand(context, definition.body ?? { accesses: [] }),
    );
    return host.note('A temporary object is not kept in the scenario.');
  }
  const mention = context.qualify(target);
  const type = usualType(mention.kind);
  if (type === 'hiveCatalog') {
    if (existing === 'keep') return;
    throw new SqlError('Every workspace has this catalog already.', target.name);
  }
  context.listHive(mention);
  const parent = context.parentOf(mention);
  const fields = (isHiveType(type) ? hiveFieldsOf : fieldsOf)(context, type, definition, target.name);
  requireCreation(context, type, parent, fields, definition);

  const old = context.find(mention);
  const replaces = existing === 'replace' && REPLACEABLE.includes(namespaceOf(type));
  if (old && !replaces && !host.adopts(old, existing === 'keep')) {
    if (existing === 'keep')
      return host.note(
        `${capitalised(described(context.scenario, old))} exists already, so nothing changed.`,
      );
    throw new SqlError(
      `There is already ${aLabel(old.type)} named "${fullName(context.scenario, old)}".`,
      target.name,
    );
  }
  if (old && replaces) host.require('drop', old.id);
  const entity = host.create(mention, parent, replaces ? startsAfresh(type) : existing === 'fail');
  if (old && replaces) clearForReplacement(context, entity, definition);
  const { id } = entity;
  const { unknown = [], ...known } = { ...(!old && INITIAL_GRANTS[type]), ...fields };
  for (const [key, value] of Object.entries(known))
    if (value !== undefined) context.set(id, key as keyof Fields, value);
  for (const key of unknown) context.setKnown(id, key, false);
  if (print)
    recordDefinition(host.editor, id, context.isExport ? { exported: print.body } : print, !!old && replaces);
  if (storesRows(type)) addColumns(context, id, definition.columns ?? []);
  if ((!old || isUnknown(entity, 'owner')) && host.caller !== undefined)
    context.set(id, 'owner', host.caller);
  const isStandard = type === 'catalog' && !definition.connection && !definition.share;
  // An imported script ran some time ago, and the schema may have been dropped since.
  if (isStandard && !old && !host.importing && !context.isExport)
    host.editor.create('schema', id, 'default', host.caller === undefined ? {} : { owner: host.caller });
}

/** The temporary views and functions that a definition names are part of it. */
function printOf({ temporaryPrints }: Context, { print, body }: Definition): DefinitionPrint | undefined {
  const inner = (body?.accesses ?? []).flatMap((access) =>
    access.on === 'object'
      ? (temporaryPrints.get(temporaryKey(access.target.kind, access.target.name.parts)) ?? [])
      : [],
  );
  return print && inner.length > 0
    ? { ...print, code: fingerprintOfNames([print.code ?? '', ...inner]) }
    : print;
}

function fieldsOf(context: Context, type: EntityType, definition: Definition, span: Span): Fields {
  const { comment, streaming, security, credential, connection, share, rowFilter, body, exempts } =
    definition;
  const fields: Mutable<Fields> = { comment, streaming, security };
  const unknown: string[] = [];
  const takes = (key: keyof Fields): boolean => TYPES[type].fields.includes(key);
  const idOf = (kind: Parameters<Context['exactly']>[0], name: Name | undefined): Id | undefined =>
    name && context.exactly(kind, name).id;

  for (const key of ['path', 'managedLocation'] as const) {
    const path = definition[key];
    if (path === undefined) continue;
    fields[key] = context.attempt(() => {
      const problem = takes(key)
        ? pathProblem(path, false)
        : `${capitalised(aLabel(type))} takes no such location in Unity Catalog.`;
      if (problem) throw new SqlError(problem, span);
      return path;
    });
    if (fields[key] === undefined && takes(key)) unknown.push(key);
  }
  if (type === 'externalLocation' && definition.path === undefined) unknown.push('path');
  if (takes('credential')) fields.credential = idOf('storageCredential', credential);
  fields.connection = idOf('connection', connection);
  fields.provider = idOf('provider', share && { ...share, parts: share.parts.slice(0, 1) });
  fields.share = share?.parts[1];
  if (takes('rowFilter')) {
    fields.rowFilter = idOf('function', rowFilter?.name);
    fields.using = rowFilter?.using;
    if (rowFilter && !rowFilter.using) unknown.push('using');
  } else if (rowFilter || definition.columns?.some(({ mask }) => mask))
    context.host.note(
      'A scenario has row filters and masks only on tables and materialized views, so this one’s are left out.',
    );
  if (body && (type !== 'table' || streaming)) {
    const { reads, writes, complete } = dependenciesOf(context, body, type);
    fields.reads = reads;
    fields.writes = writes.length > 0 ? writes : undefined;
    if (!complete) unknown.push('reads', ...(takes('writes') ? ['writes'] : []));
  }
  // Flows fill it.
  if (streaming && !body) unknown.push('reads');
  if (exempts) {
    fields.exempts = exemptIds(context, exempts, span);
    if (!exempts.complete) unknown.push('exempts');
  }
  return { ...fields, unknown };
}

function hiveFieldsOf(context: Context, type: EntityType, definition: Definition, span: Span): Fields {
  const { comment, path, body, rowFilter, columns } = definition;
  if (rowFilter ?? columns?.some(({ mask }) => mask))
    throw new SqlError('Row filters and column masks exist only in Unity Catalog.', span);
  if (type === 'hiveTable') return { comment, path: path && hiveLocation(path) };
  if (type !== 'hiveView' || !body) return { comment };
  const { reads, complete } = dependenciesOf(context, body, type);
  return { comment, reads, unknown: complete ? [] : ['reads'] };
}

/** A test for a group that does not exist is simply false. */
function exemptIds(context: Context, { principals }: Exempts, span: Span): Id[] | undefined {
  const ids = principals.flatMap((text) => {
    try {
      return context.principal({ ...span, text }).id;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      context.host.note(
        `Its body tests for "${text}", which is not an account principal here, so that test exempts nobody.`,
      );
      return [];
    }
  });
  return ids.length > 0 ? [...new Set(ids)] : undefined;
}

function requireCreation(
  context: Context,
  type: EntityType,
  parent: Entity,
  fields: Fields,
  definition: Definition,
): void {
  const { host } = context;
  if (host.importing) return;
  if (fields.connection !== undefined) return host.require('create-foreign-catalog', fields.connection);
  if (fields.provider !== undefined) return host.require('mount-share', fields.provider);
  const action = createActionOf(type, fields.path !== undefined && type !== 'externalLocation');
  const named = definition.credential && context.exactly('storageCredential', definition.credential).id;
  const takesReads = action.endsWith('view');
  const args: Arguments = {
    path: fields.path ?? fields.managedLocation,
    credential: named,
    reads: takesReads ? fields.reads : undefined,
  };
  host.require(action, parent.id, args);
  if (!storesRows(type) && type !== 'hiveTable') return;
  for (const { action: reading, object } of definition.body && !takesReads
    ? usesOf(context, definition.body)
    : [])
    host.require(reading, object);
  const masks = (definition.columns ?? []).flatMap(({ mask }) =>
    mask ? context.exactly('function', mask.name).id : [],
  );
  for (const id of new Set([...masks, fields.rowFilter])) if (id !== undefined) host.require('execute', id);
}

/** The entity keeps its id, because whatever names the old object by name now gets the new one. */
function clearForReplacement(context: Context, old: Entity, { columns }: Definition): void {
  const { host, scenario } = context;
  for (const key of ['comment', 'reads', 'writes', 'exempts', 'security'] as const)
    context.set(old.id, key, undefined);
  if (startsAfresh(old.type)) {
    if (old.grants?.length)
      host.note(`Replacing ${described(scenario, old)} makes a new view, so its grants are gone.`);
    for (const { to } of old.grants ?? []) host.editor.take(old.id, 'grants', to);
    context.set(old.id, 'tags', undefined);
    if (host.caller !== undefined) context.set(old.id, 'owner', host.caller);
  } else if (storesRows(old.type) && columns) {
    const kept = new Set(columns.map(({ name }) => name.toLowerCase()));
    for (const column of scenario.children(old.id, 'column'))
      if (!kept.has(column.name.toLowerCase())) host.editor.remove(column.id);
  } else if (old.type !== 'table' && old.grants?.length) {
    host.note(
      'Its owner and grants are kept. Whether Databricks keeps them when it replaces this type is unconfirmed.',
    );
  }
}

/** A scenario need not list every column, so naming one is enough to list it. */
export const columnOf = ({ scenario, host }: Context, table: Id, name: string): Entity =>
  scenario.child(table, 'column', name) ?? host.editor.create('column', table, name);

export function addColumns(context: Context, table: Id, columns: readonly ColumnDefinition[]): void {
  for (const { name, mask } of columns) {
    if (name === STAND_IN_COLUMN && !mask) continue;
    const { id } = columnOf(context, table, name);
    if (mask) setCall(context, id, 'mask', mask);
  }
}

/** Sets or drops a filter or mask together with its arguments. */
export function setCall(
  context: Context,
  id: Id,
  key: 'rowFilter' | 'mask',
  call: ProtectionCall | undefined,
): void {
  context.set(id, key, call && context.exactly('function', call.name).id);
  context.set(id, 'using', call?.using);
  if (call && !call.using) context.setKnown(id, 'using', false);
}
