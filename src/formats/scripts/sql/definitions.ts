import { isUnknown, type Entity, type EntityType, type Id, type Ref } from '../../../model/entity';
import { STAND_IN_COLUMN } from '../../../model/carried';
import { typeWord } from '../../../model/hive';
import { fullName } from '../../../model/names';
import type { Scenario } from '../../../model/scenario';
import { TYPES } from '../../../model/types';
import { nameSql } from '../../../sql/naming';
import { quoteIdentifier, quotePrincipal, quoteString } from '../../../sql/quote';
import { directive } from './sheet';

/** These need secrets, files or another party, or have no CREATE statement at all. */
const MADE_ELSEWHERE: readonly EntityType[] = [
  'storageCredential',
  'serviceCredential',
  'connection',
  'provider',
  'model',
  'externalMetadata',
  'cleanRoom',
  'metricView',
  'vectorIndex',
];

/** Whether the scenario says enough for SQL to create this object on Databricks. */
export function sqlCanCreate(scenario: Scenario, entity: Entity): boolean {
  if (MADE_ELSEWHERE.includes(entity.type) || isUnknown(entity, 'path')) return false;
  if (entity.type === 'externalLocation') return entity.path !== undefined && entity.credential !== undefined;
  if (entity.type === 'recipient') return entity.metastore === undefined;
  // A foreign catalog needs OPTIONS, which a scenario does not hold.
  if (entity.type === 'catalog')
    return (
      (entity.workspaceCatalog ?? entity.connection) === undefined &&
      (entity.provider === undefined) === (entity.share === undefined)
    );
  const catalog = scenario.enclosing(entity, 'catalog');
  return catalog?.connection === undefined && catalog?.provider === undefined;
}

/** Whether the CREATE statement holds made-up columns or a made-up body. */
export const hasStandIn = ({ type, streaming }: Entity): boolean =>
  streaming === true || ['view', 'materializedView', 'function', 'procedure'].includes(typeWord(type));

/** Never replaces what exists. It fails on that, unless it `adopts` it. */
export function createSql(
  scenario: Scenario,
  entity: Entity,
  adopts: boolean,
  login: (id: Id) => string,
): string {
  const { connection, path, streaming, type } = entity;
  const variety =
    (connection !== undefined && 'FOREIGN ') ||
    (streaming && 'STREAMING ') ||
    (type === 'volume' && path !== undefined && 'EXTERNAL ') ||
    '';
  const head = `CREATE ${variety}${TYPES[typeWord(type)].label.toUpperCase()}${adopts ? ' IF NOT EXISTS' : ''}`;
  const rest =
    typeWord(type) === 'function' ? functionClauses(scenario, entity, login) : clauses(scenario, entity);
  return `${head} ${nameSql(scenario, entity.id)}${rest};`;
}

/** SQL names a principal without its type, so the type goes in a comment that only Grantlab reads. */
export function declarePrincipalSql({ type, name, applicationId }: Entity): string {
  const kind = type === 'group' ? 'ACCOUNT GROUP' : TYPES[type].label.toUpperCase();
  const id = applicationId === undefined ? '' : ` APPLICATION ID ${quoteString(applicationId)}`;
  return directive(`CREATE ${kind} IF NOT EXISTS ${quoteString(name)}${id};`);
}

const clause = (words: string, text: string | undefined): string =>
  text === undefined ? '' : ` ${words} ${quoteString(text)}`;

function clauses(scenario: Scenario, entity: Entity): string {
  const { type, path, managedLocation, credential, connection, provider, share } = entity;
  const comment = clause('COMMENT', entity.comment);
  if (type === 'procedure') return procedureClauses(scenario, entity, comment);
  const columns = standInColumns(scenario, entity).map((name) => `${quoteIdentifier(name)} STRING`);
  return [
    columns.length > 0 ? ` (${columns.join(', ')})` : '',
    connection === undefined ? '' : ` USING CONNECTION ${nameSql(scenario, connection)}`,
    provider === undefined ? '' : ` USING SHARE ${nameSql(scenario, provider)}`,
    provider === undefined || share === undefined ? '' : `.${quoteIdentifier(share)}`,
    clause('MANAGED LOCATION', managedLocation),
    clause(type === 'externalLocation' ? 'URL' : 'LOCATION', path),
    credential === undefined ? '' : ` WITH (STORAGE CREDENTIAL ${nameSql(scenario, credential)})`,
    comment,
    hasStandIn(entity) || type === 'metricView' || type === 'vectorIndex'
      ? ` AS ${standInQuery(scenario, entity)}`
      : '',
  ].join('');
}

/** Those that the scenario lists, and those that its filter and masks are passed. */
export function columnNames(scenario: Scenario, table: Entity): string[] {
  const listed = scenario.children(table.id, 'column');
  const passed = [table, ...listed].flatMap(({ using = [] }) => using.flatMap(({ column }) => column ?? []));
  const names = [...passed, ...listed.map(({ name }) => name)];
  return [...new Map(names.map((name) => [name.toLowerCase(), name])).values()];
}

/** Databricks refuses to read a table without columns, and so any view of it. One with a path has those of its files. */
export function standInColumns(scenario: Scenario, table: Entity): string[] {
  const names = columnNames(scenario, table);
  const isEmpty = typeWord(table.type) === 'table' && !table.streaming && table.path === undefined;
  return names.length === 0 && isEmpty ? [STAND_IN_COLUMN] : names;
}

function pathOf(scenario: Scenario, ref: Ref): string | undefined {
  if (typeof ref === 'string') return ref;
  const entity = scenario.get(ref);
  if (entity.type === 'volume') return `/Volumes/${fullName(scenario, entity).replaceAll('.', '/')}`;
  return entity.type === 'externalLocation' ? entity.path : undefined;
}

/** A query that reads exactly these things. It takes none of their columns, as two may have the same name. */
function query(
  scenario: Scenario,
  reads: readonly Ref[] = [],
  names: readonly string[] = [],
  streams = false,
): string {
  const calls: string[] = [];
  const tables: string[] = [];
  for (const ref of reads) {
    const path = pathOf(scenario, ref);
    const source = typeof ref === 'number' ? scenario.get(ref) : undefined;
    if (path !== undefined) tables.push(`read_files(${quoteString(path)})`);
    else if (source?.type === 'secretScope') calls.push(`secret(${quoteString(source.name)}, 'key')`);
    else if (source && TYPES[typeWord(source.type)].namespace === 'routine')
      calls.push(`${nameSql(scenario, source.id)}()`);
    else if (source && source.type !== 'externalLocation') tables.push(nameSql(scenario, source.id));
  }
  const first = `concat(${["''", ...calls].join(', ')})`;
  const columns = (names.length > 0 ? names : ['value']).map(
    (name, at) => `${at === 0 && calls.length > 0 ? first : "''"} AS ${quoteIdentifier(name)}`,
  );
  const from = tables.map((table) => (streams ? `STREAM ${table}` : table)).join(', ');
  return `SELECT ${columns.join(', ')}${from && ` FROM ${from}`}`;
}

/** The real definition may hide rows or columns from those who are granted it, so this one returns none. */
export const standInQuery = (scenario: Scenario, entity: Entity): string =>
  `${query(scenario, entity.reads, columnNames(scenario, entity), entity.streaming)} WHERE FALSE`;

/** Lets everything through for those whom it exempts, and nothing for anyone else. */
function functionClauses(scenario: Scenario, entity: Entity, loginOf: (id: Id) => string): string {
  const comment = clause('COMMENT', entity.comment);
  const tests = (entity.exempts ?? []).map((id) => {
    const principal = scenario.get(id);
    const login = quoteString(loginOf(id));
    return principal.type === 'group' ? `is_account_group_member(${login})` : `current_user() = ${login}`;
  });
  if (isUnknown(entity, 'exempts')) tests.push('is_account_group_member(NULL)');
  if (entity.reads?.length) tests.push(`FALSE AND EXISTS (${query(scenario, entity.reads)})`);
  const test = tests.join(' OR ') || 'FALSE';
  const callers = [...scenario.mentions(entity.id)]
    .map((id) => scenario.get(id))
    .filter((user) => (user.mask ?? user.rowFilter ?? user.function) === entity.id);
  const masker = callers.find((user) => user.type === 'column' || user.kind === 'columnMask');
  const others = (masker ?? callers[0])?.using?.map((_, at) => `argument_${at + 1} STRING`) ?? [];
  return masker
    ? `(${['value STRING', ...others].join(', ')}) RETURNS STRING${comment} RETURN IF(${test}, value, NULL)`
    : `(${others.join(', ')}) RETURNS BOOLEAN${comment} RETURN ${test}`;
}

function procedureClauses(scenario: Scenario, entity: Entity, comment: string): string {
  const reads = (entity.reads ?? []).map((ref) =>
    typeof ref === 'number' && scenario.get(ref).type === 'procedure'
      ? `CALL ${nameSql(scenario, ref)}()`
      : query(scenario, [ref]),
  );
  const writes = (entity.writes ?? []).map((ref) => {
    const path = pathOf(scenario, ref);
    const target = path === undefined ? nameSql(scenario, ref as Id) : `delta.${quotePrincipal(path)}`;
    return `INSERT INTO ${target} SELECT NULL WHERE FALSE`;
  });
  const body = [...reads, ...writes].join('; ') || 'SELECT 1';
  return `() LANGUAGE SQL SQL SECURITY ${(entity.security ?? 'invoker').toUpperCase()}${comment} AS BEGIN ${body}; END`;
}
