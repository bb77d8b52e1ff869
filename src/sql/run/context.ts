import { ACCOUNT, isUnknown, type Entity, type EntityType, type FieldKey, type Id } from '../../model/entity';
import { HIVE_CATALOG, HIVE_RELATIONS, hiveTypeOf, isHiveCatalog, isHiveType } from '../../model/hive';
import { setMarks } from '../../model/marks';
import { depthOf, fullName } from '../../model/names';
import { Refusal } from '../../model/refusal';
import { lookUpIn } from '../../model/resolve';
import type { Scenario } from '../../model/scenario';
import { aLabel, RELATIONS, ROUTINES } from '../../model/types';
import { nameInVariable } from '../naming';
import { SqlError, type Word } from '../parse/cursor';
import { CURRENT_USER } from '../parse/names';
import type { Parsed } from '../parse/script';
import type { QueryBody, ObjectWord, Name, Statement, SqlTarget } from '../parse/syntax';
import { quotePrincipal } from '../quote';
import type { Host, Mention } from './host';

/** What short names are completed with. A part is empty after a USE that failed. */
export interface Namespace {
  catalog?: string;
  schema?: string;
}

const WIDER_KINDS: Partial<Record<ObjectWord, readonly EntityType[]>> = {
  table: RELATIONS,
  view: ['view', 'metricView', 'materializedView'],
  function: ROUTINES,
  hiveTable: HIVE_RELATIONS,
  credential: ['storageCredential', 'serviceCredential'],
};

/** The types that SQL may address by this word, the usual one first. */
export const typesOf = (kind: ObjectWord): readonly EntityType[] => WIDER_KINDS[kind] ?? [kind as EntityType];
export const usualType = (kind: ObjectWord): EntityType => typesOf(kind)[0] as EntityType;

const OF_A_PIPELINE = /^CREATE\s+(?:OR\s+REFRESH|(?:\w+\s+){0,4}LIVE\s+(?:TABLE|VIEW))\s/i;
/** The statement, and not the privilege. */
const USES = /\b(?:USE|SET)\s+(CATALOG|SCHEMA|DATABASE)\b(?!\s*(?:[,=]|ON\b))/gi;

/** The state that lasts from one statement to the next, and the reading of names against it. */
export class Context {
  /** Temporary views and functions by name, with what each reads. */
  readonly temporary = new Map<string, QueryBody>();
  /** The same, with a fingerprint of each one's SQL. */
  readonly temporaryPrints = new Map<string, string>();
  /** Whether code has made a temporary view whose name is not known, so that any short name may mean it. */
  hasUnnamedFrame = false;
  /** Whether the script is an export of Grantlab's, which creates every schema that it should have. */
  isExport = false;
  /** Whether the statement in hand is written as only pipelines have it. */
  private isPipeline = false;

  constructor(
    readonly host: Host,
    readonly namespace: Namespace,
  ) {}

  get scenario(): Scenario {
    return this.host.editor.scenario;
  }

  qualify({ kind, name }: SqlTarget): Mention {
    const { from, to } = name;
    const depth = depthOf(usualType(kind));
    if (kind === 'metastore') return { from, to, kind, parts: [] };
    if (name.parts.length > depth)
      throw new SqlError(
        `The name of ${aLabel(usualType(kind))} has ${['one part', 'two parts', 'three parts'][depth - 1]} at most.`,
        name,
      );
    // Pipelines write LIVE.t for a table of their own schema.
    const given =
      depth === 3 && name.parts.length === 2 && this.meansOwnSchema(name.parts[0])
        ? name.parts.slice(1)
        : name.parts;
    const parts = [...this.prefix(depth - given.length, name), ...given];

    const dotted = parts.find((part) => part.includes('.'));
    if (dotted)
      throw new SqlError(
        `“${dotted}” is one name with a dot in it. Put backticks round each part separately.`,
        name,
      );
    const isInCatalog = depth > 1 || kind === 'catalog' || isHiveType(usualType(kind));
    if (!isInCatalog || !isHiveCatalog(parts[0]) || this.meansNamesake(kind, parts[0]))
      return { from, to, kind, parts };
    const inHive = hiveTypeOf(usualType(kind));
    if (!inHive) throw new SqlError(`The Hive metastore cannot hold ${aLabel(usualType(kind))}.`, name);
    return { from, to, kind: inHive, parts: parts.with(0, HIVE_CATALOG) };
  }

  /** Elsewhere, `live` is a likely name for a schema. */
  private meansOwnSchema(part = ''): boolean {
    return (this.isPipeline ? part.toUpperCase() : part) === 'LIVE';
  }

  /** A scenario may have a catalog of that name in its metastore, and then has no Hive metastore beside it. */
  private meansNamesake(kind: ObjectWord, catalog = ''): boolean {
    const { host, scenario } = this;
    return (
      !host.importing &&
      !isHiveType(usualType(kind)) &&
      scenario
        .idsOf('metastore')
        .some((id) => scenario.child(id, 'catalog', catalog) && id === host.metastore)
    );
  }

  private prefix(length: number, name: Name): string[] {
    if (length === 0) return [];
    const { namespace, host } = this;
    const catalog = namespace.catalog ?? host.defaultName('catalog');
    const schema = length > 1 ? (namespace.schema ?? host.defaultName('schema')) : 'default';
    if (!catalog || !schema)
      throw new SqlError(
        `No ${catalog ? 'schema' : 'catalog'} is current. Write the name in full, or USE one first.`,
        name,
      );
    return [catalog, schema].slice(0, length);
  }

  /** The statement, if it could be read. After a USE that could not, short names must not mean what they did. */
  statementOf(parsed: Parsed, source: string): Statement {
    const { statement, bare } = parsed;
    const sql = source.slice(parsed.from, parsed.to);
    this.isPipeline = OF_A_PIPELINE.test(sql);
    const lapse =
      bare && new SqlError(`Databricks needs backticks round this name: ${quotePrincipal(bare.text)}.`, bare);
    // An import takes what was meant.
    if (lapse && this.host.importing) this.host.note(lapse.message);
    if (statement && (!lapse || this.host.importing)) return statement;
    this.forgetUse(sql);
    throw parsed.error ?? (lapse as SqlError);
  }

  private forgetUse(sql: string): void {
    const isUse = /^USE\s/i.test(sql);
    if (!isUse && !/^(?:SET|EXECUTE|BEGIN)\s/i.test(sql)) return;
    const kinds = [...sql.matchAll(USES)].map(([, kind = '']) => kind.toUpperCase());
    if (isUse || kinds.length > 0) this.namespace.schema = '';
    if (kinds.includes('CATALOG')) this.namespace.catalog = '';
  }

  /** Whatever has this name, which may be of a type that the statement's word does not cover. */
  find({ kind, parts }: Mention): Entity | undefined {
    const { scenario, host } = this;
    if (kind === 'metastore') return scenario.get(host.metastore);
    for (const type of kind === 'credential' ? typesOf(kind) : [usualType(kind)]) {
      const [found] = lookUpIn(
        scenario,
        isHiveType(type) ? host.hiveWorkspace() : host.metastore,
        type,
        parts.join('.'),
      );
      if (found) return found;
    }
    return undefined;
  }

  object(target: SqlTarget): Entity {
    return this.mentioned(this.qualify(target));
  }

  mentioned(mention: Mention): Entity {
    const found = this.find(mention);
    if (!found) return this.host.missingObject(mention);
    return typesOf(mention.kind).includes(found.type) ? found : this.host.mistyped(found, mention);
  }

  /** For a field that takes exactly this type. */
  exactly(kind: ObjectWord & EntityType, name: Name): Entity {
    const mention = this.qualify({ kind, name });
    const entity = this.mentioned(mention);
    if (isHiveType(entity.type))
      throw new SqlError('Only an object of Unity Catalog can be named here.', name);
    if (entity.type !== kind) return this.host.mistyped(entity, mention);
    this.confirmType(entity);
    return entity;
  }

  parentOf(mention: Mention): Entity {
    const parts = mention.parts.slice(0, -1);
    const kind = (['metastore', 'catalog', 'schema'] as const)[parts.length] ?? 'schema';
    return this.mentioned({ ...mention, kind: (isInHive(mention) && hiveTypeOf(kind)) || kind, parts });
  }

  /** Every workspace has a Hive metastore, so a statement that changes one lists it first. */
  listHive(mention: Mention): void {
    if (isInHive(mention) && !this.host.importing) this.host.editor.hive(this.host.hiveWorkspace());
  }

  /** `on` is the object that it is to hold something on. */
  principal(name: Word, on?: Entity): Entity {
    const meant = nameInVariable(name.text);
    const known = meant === undefined ? undefined : this.scenario.child(ACCOUNT, 'servicePrincipal', meant);
    if (known) return known;
    if (name.text !== CURRENT_USER)
      return this.host.principal(name, on && this.scenario.enclosing(on, 'workspace')?.id);
    if (this.host.caller === undefined) throw new SqlError('It is not known who current_user() is.', name);
    return this.scenario.get(this.host.caller);
  }

  /** Runs one part of a statement. If the host lets the rest go ahead after a failure, gives undefined. */
  attempt<T>(part: () => T): T | undefined {
    try {
      return part();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      this.host.reject(error);
      return undefined;
    }
  }

  setKnown(id: Id, key: string, known: boolean): void {
    setMarks(this.host.editor, id, [key], !known);
  }

  /** An import takes a statement that fits no view as a sign of a table. That may still be a streaming one. */
  confirmType(entity: Entity): void {
    if (!this.host.importing || !isUnknown(entity, 'type')) return;
    this.setKnown(entity.id, 'type', true);
    if (entity.type === 'table' && !entity.streaming) this.setKnown(entity.id, 'streaming', false);
  }

  /** Sets a field, which is then known. */
  set<K extends FieldKey>(id: Id, key: K, value: Entity[K] | undefined): void {
    this.host.editor.set(id, key, value);
    this.setKnown(id, key, true);
  }
}

export const isInHive = ({ kind }: Pick<Mention, 'kind'>): boolean => isHiveType(usualType(kind));

export const wrongType = (scenario: Scenario, entity: Entity, mention: Mention): SqlError =>
  new SqlError(
    `${fullName(scenario, entity)} is ${aLabel(entity.type)}, not ${aLabel(usualType(mention.kind))}.`,
    mention,
  );
