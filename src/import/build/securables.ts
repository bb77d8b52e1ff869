import { ACCOUNT, isUnknown, type Entity, type EntityType, type Id } from '../../model/entity';
import { HIVE_CATALOG, HIVE_SINGLETONS, hiveTypeOf, isHiveCatalog, isHiveType } from '../../model/hive';
import { stubMarks } from '../../model/marks';
import { depthOf, described } from '../../model/names';
import { Refusal } from '../../model/refusal';
import { capitalised, listed } from '../../model/wording';
import { aLabel, TYPES } from '../../model/types';
import type { Gatherer } from './gatherer';

/** Types by whose name statements and APIs also address others: a view `ON TABLE`, a model `ON FUNCTION`. */
const WIDE: readonly EntityType[] = ['table', 'function', 'hiveTable'];

const parentType = (type: EntityType): EntityType => TYPES[type].parents[0] ?? 'metastore';

/** A name in `hive_metastore` is of the Hive metastore, whatever a file calls its type. */
function typeNamed(type: EntityType, parts: readonly string[]): EntityType {
  if (!isHiveCatalog(parts[0]) || (type !== 'catalog' && depthOf(type) < 2)) return type;
  const inHive = hiveTypeOf(type);
  if (!inHive) throw new Refusal(`The Hive metastore cannot hold ${aLabel(type)}.`);
  return inHive;
}

/** Finds or creates objects of Unity Catalog, and of a workspace's Hive metastore, by the parts of their full name. */
export class Securables {
  #metastore: Id | undefined;
  #suggested: string | undefined;
  #lastSchema: Id | undefined;

  constructor(
    private readonly builder: Gatherer,
    private readonly workspace: () => Id,
  ) {}

  /** The metastore that the files describe. `suggested` is its name where a file gives one. */
  metastore(suggested?: string): Id {
    const { builder } = this;
    if (suggested !== undefined && suggested !== (this.#suggested ??= suggested))
      builder.warn(
        `Metastores ${this.#suggested} and ${suggested} are read as one. Import each one's files separately.`,
      );
    if (this.#metastore !== undefined) return this.#metastore;
    const choices = builder.scenario.children(ACCOUNT, 'metastore').map(({ name }) => name);
    const workspace = builder.scenario.child(ACCOUNT, 'workspace', builder.report.answer('workspace') ?? '');
    const meant =
      choices.find((name) => name === suggested) ?? builder.scenario.find(workspace?.metastore)?.name;
    const fallback = meant ?? choices[0] ?? suggested ?? 'default';
    if (choices.length > 1 && (meant ?? builder.report.answer('metastore')) === undefined)
      builder.report.unfollowed.guesses.add(
        `Nothing says which of the metastores ${listed(choices)} this is for, so only ${fallback} was tried. Choose the metastore.`,
      );
    const hint = 'The one that these files describe. A new name adds one.';
    const name = builder.report.ask({ key: 'metastore', label: 'Metastore', fallback, choices, hint });
    builder.report.unfollowed.doubtPlace('metastore', name, builder.base.children(ACCOUNT, 'metastore'));
    const metastore =
      builder.scenario.child(ACCOUNT, 'metastore', name) ?? builder.add('metastore', ACCOUNT, name);
    builder.said.name(metastore.id);
    return (this.#metastore = metastore.id);
  }

  /** States facts of which the file itself says that they are about this metastore. */
  within<T>(metastore: Id, facts: () => T): T {
    const outer = this.#metastore;
    this.builder.said.name(metastore);
    this.#metastore = metastore;
    try {
      return facts();
    } finally {
      this.#metastore = outer;
    }
  }

  /** The metastore, if anything has needed one. */
  get used(): Id | undefined {
    return this.#metastore;
  }

  /** Whatever has this name in the type's namespace: a view for a table. */
  find(written: EntityType, parts: readonly string[]): Entity | undefined {
    const { scenario } = this.builder;
    const type = typeNamed(written, parts);
    if (type === 'hiveCatalog') return scenario.child(this.workspace(), type, HIVE_CATALOG);
    if (type === 'metastore') return scenario.get(this.metastore());
    const parent = this.find(parentType(type), parts.slice(0, -1));
    return parent && scenario.namesakes(parent.id, type, parts.at(-1) ?? '')[0];
  }

  /** An object that a file only names. If it is new, it and its new parents are stubs. */
  mention(written: EntityType, parts: readonly string[], isWide = WIDE.includes(written)): Entity {
    const { builder } = this;
    const type = typeNamed(written, parts);
    const provisional = isWide && type !== 'hiveFunction';
    if (type === 'hiveCatalog') return this.#hive();
    if (HIVE_SINGLETONS.includes(type))
      return builder.scenario.child(this.#hive().id, type, HIVE_CATALOG) as Entity;
    if (type === 'metastore') return builder.scenario.get(this.metastore());
    const name = parts.at(-1);
    if (!name || parts.length !== depthOf(type))
      throw new Refusal(`"${parts.join('.')}" is not the full name of ${aLabel(type)}.`);

    const parent = this.#parentOf(type, parts);
    const [found] = builder.scenario.namesakes(parent.id, type, name);
    if (found) builder.said.name(found.id);
    if (found) return !provisional && isUnknown(found, 'type') ? builder.retype(found, type) : found;
    const stub = builder.add(type, parent.id, name, provisional);
    builder.stubs.add(stub.id);
    return stub;
  }

  /** The workspace's Hive catalog. If it is new, nothing is known of it or of what comes with it. */
  #hive(): Entity {
    const { builder } = this;
    const [{ scenario, editor, said }, workspace] = [builder, this.workspace()];
    const isNew = !scenario.child(workspace, 'hiveCatalog', HIVE_CATALOG);
    const catalog = editor.hive(workspace);
    for (const { id, type } of isNew ? [catalog, ...scenario.children(catalog.id)] : [])
      builder.unknown(id, ...stubMarks(type));
    said.name(catalog.id);
    return scenario.get(catalog.id);
  }

  /** Rows come schema by schema, so the last one's is tried first. */
  #parentOf(type: EntityType, parts: readonly string[]): Entity {
    if (parts.length !== 3 || isHiveType(type)) return this.mention(parentType(type), parts.slice(0, -1));
    const { scenario, said } = this.builder;
    const last = scenario.find(this.#lastSchema);
    const catalog = last && last.name === parts[1] ? scenario.get(last.parent) : undefined;
    const isSame = catalog && catalog.name === parts[0] && catalog.parent === this.#metastore;
    const schema = last && isSame ? last : this.mention('schema', parts.slice(0, -1));
    said.name(schema.id);
    said.name(schema.parent);
    this.#lastSchema = schema.id;
    return schema;
  }

  /** An object that a file describes, and whose type is therefore certain. */
  describe(written: EntityType, parts: readonly string[]): Entity {
    const { builder } = this;
    const type = typeNamed(written, parts);
    const entity = this.mention(type, parts, false);
    builder.listed(entity.id);
    builder.known(entity.id, 'streaming');
    if (entity.type === type) return builder.scenario.get(entity.id);
    builder.warn(`${capitalised(described(builder.scenario, entity))} is now read as ${aLabel(type)}.`);
    return builder.retype(entity, type);
  }
}
