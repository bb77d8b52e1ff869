import { INITIAL_GRANTS } from '../../../model/editor';
import {
  isUnknown,
  rightsHeld,
  type Entity,
  type EntityType,
  type FieldKey,
  type Id,
} from '../../../model/entity';
import { FIELDS } from '../../../model/fields';
import { isHiveType, typeWord } from '../../../model/hive';
import { cached } from '../../../model/maps';
import { fullName } from '../../../model/names';
import type { Scenario } from '../../../model/scenario';
import { namespaceOf, TYPES } from '../../../model/types';
import { kindSql, nameSql, objectSql } from '../../../sql/naming';
import { quoteIdentifier, quoteName, quoteString } from '../../../sql/quote';
import { blank, changedKeys, type Change } from '../change';
import type { Delta } from '../deltas';
import { DOUBTS, type Doubt } from '../script';
import { guardedBy } from '../ways-in';
import { createSql, hasStandIn, sqlCanCreate } from './definitions';
import { writeHiveLists } from './hive-lists';
import { writeAssets, writeGrants, writeOtherRights, writeRecipients, writeTags } from './lists';
import { canRename, isTaken } from './names';
import { writePolicy, writeProtection } from './protections';
import { renaming } from './renames';
import { alteredSql, describeSql, directive, type SqlSheet } from './sheet';

const NO_STATEMENTS: readonly EntityType[] = [
  'metastore',
  'model',
  'vectorIndex',
  'externalMetadata',
  'cleanRoom',
];
const COMMENTED: readonly EntityType[] = [
  'catalog',
  'schema',
  'volume',
  'connection',
  'share',
  'recipient',
  'provider',
];
const IN_CREATE: readonly FieldKey[] = [
  'comment',
  'path',
  'managedLocation',
  'credential',
  'connection',
  'provider',
  'share',
  'streaming',
  'reads',
  'writes',
  'exempts',
  'security',
];

/** Every workspace has these, so listing one is not creating it. */
const isAlwaysThere = ({ type, implicit }: Entity): boolean => implicit === true && isHiveType(type);

/** The outermost object that one version has around this one, and the other lacks. */
const outermost = (entity: Entity, having: Scenario, lacking: Scenario): Entity =>
  having.lineage(entity).findLast((each) => !lacking.find(each.id) && !isAlwaysThere(each)) ?? entity;

/** Writes the statements that turn one version of a metastore's objects into another. */
export class StatementWriter {
  private readonly change: Change;
  private readonly dropDoubts = new Map<Id, Doubt | false>();

  constructor(private readonly sheet: SqlSheet) {
    this.change = sheet.change;
  }

  write(was: Entity | undefined, is: Entity | undefined): void {
    const { before, after, undoing } = this.change;
    const entity = (is ?? was) as Entity;
    if (isAlwaysThere(entity) && !(was && is)) return this.write(was ?? blank(entity), is ?? blank(entity));
    // What the change did not drop, its rollback does not create.
    if (!was && undoing && !this.isPart(entity) && this.dropDoubt(outermost(entity, after, before))) return;
    if (!is && !this.isPart(entity)) return this.drop(entity);
    if (entity.type === 'policy') return writePolicy(this.sheet, was, is);
    if (entity.type === 'column') return this.column(was ?? blank(entity), is ?? blank(entity));
    if (was) this.rename(was, entity);
    else this.create(entity);
    const old = was ?? blank(entity);
    const keys = changedKeys(this.sheet.change, was, entity).filter(
      (key) => was || entity.type === 'metastore' || !IN_CREATE.includes(key),
    );
    for (const key of keys)
      if (!this.set({ change: this.change, was: old, is: entity, key }))
        this.sheet.remarks.omit(`“${FIELDS[key].label}” of`, entity);
    if (isHiveType(entity.type)) writeHiveLists(this.sheet, old, entity);
    if (TYPES[entity.type].fields.includes('rowFilter')) writeProtection(this.sheet, old, entity);
  }

  /** A column or policy that comes or goes alone, and not with what holds it. */
  private isPart({ type, parent }: Entity): boolean {
    const { before, after } = this.change;
    return TYPES[type].family === 'part' && !!before.find(parent) && !!after.find(parent);
  }

  private set(delta: Delta): boolean {
    const { sheet } = this;
    const { key, is } = delta;
    if (isHiveType(is.type) && (key === 'grants' || key === 'denies')) return true;
    if (key === 'grants') writeGrants(sheet, delta);
    else if (key === 'otherRights') writeOtherRights(sheet, delta);
    else if (key === 'tags') writeTags(sheet, delta);
    else if (key === 'recipients') writeRecipients(sheet, delta);
    else if (key === 'assets' && is.type === 'share') writeAssets(sheet, delta);
    else if (key === 'owner') this.owner(is);
    else if (key === 'comment') return this.comment(is);
    else return key === 'rowFilter' || key === 'using';
    return true;
  }

  private create(entity: Entity): void {
    const { sheet, change } = this;
    const { after, undoing } = change;
    if (entity.type === 'metastore') return sheet.remarks.omit('Creating', entity);
    sheet.remarks.omitGone(entity);
    const receives =
      entity.type === 'schema' && after.children(entity.id).some(({ id }) => canRename(change, id));
    const phase = receives ? 'makeRoom' : 'create';
    const statement = createSql(sheet.at(phase), entity, this.mayAdopt(entity), sheet.login);
    const isMadeUp = hasStandIn(entity) || typeWord(entity.type) === 'table';
    if (!sqlCanCreate(after, entity)) sheet.addForGrantlab(phase, entity, 'Creating', statement);
    else if (undoing && isMadeUp) {
      const isRelation = TYPES[typeWord(entity.type)].namespace === 'relation';
      const lookUp = isRelation
        ? `SHOW CREATE TABLE ${nameSql(after, entity.id)};`
        : describeSql(after, entity);
      const undrop =
        entity.type === 'table' && !entity.streaming ? [`UNDROP TABLE ${nameSql(after, entity.id)};`] : [];
      sheet.hold(phase, entity, { why: 'Bring it back first: its definition is not known.', lookUp }, undrop);
      sheet.add(phase, entity, directive(statement));
    } else {
      sheet.add(phase, entity, statement);
      if (hasStandIn(entity))
        sheet.remarks.omit('The real definition (the script has a stand-in) of', entity);
      else if (isMadeUp) sheet.remarks.omit('The real columns and the data of', entity);
      else if (undoing && entity.type === 'volume' && !entity.path)
        sheet.remarks.omit('The files of', entity);
    }
    for (const { to, rights } of INITIAL_GRANTS[entity.type]?.grants ?? [])
      for (const right of rights.filter((each) => !rightsHeld(entity.grants, to).includes(each)))
        sheet.addForGrantlab(
          'revoke',
          entity,
          `Taking away the default ${right} on`,
          `REVOKE ${right} ON ${objectSql(after, entity)} FROM ${sheet.principal(to)};`,
        );
  }

  /**
   * Whether CREATE may pass over an object that is there already. Where the script goes on to replace its owner or
   * protections, or its rollback drops it, CREATE must fail instead.
   */
  private mayAdopt(entity: Entity): boolean {
    const { change } = this;
    if (change.purpose === 'export' || (entity.type === 'schema' && entity.name.toLowerCase() === 'default'))
      return true;
    const masks = change.after.children(entity.id, 'column').some(({ mask }) => mask !== undefined);
    return (
      !change.undoing &&
      !change.isNew(entity.id) &&
      !masks &&
      (entity.owner ?? entity.rowFilter) === undefined
    );
  }

  /** Why an object must not be dropped with what is in it: by the change, or where the change made it by its rollback. */
  private dropDoubt(root: Entity): Doubt | false {
    const { change } = this;
    const { original, edited } = change;
    return cached(this.dropDoubts, root.id, () => {
      if (!original.find(root.id))
        return !change.isNew(root.id) && { why: DOUBTS.existedBefore, lookUp: describeSql(edited, root) };
      const metastore =
        original.enclosing(root, 'metastore') ?? original.enclosing(root, 'hiveCatalog') ?? root;
      const inside =
        root.type === 'catalog' ? 'SCHEMAS' : typeWord(root.type) === 'schema' ? 'TABLES' : undefined;
      const isSharedSomehow = (id: Id): boolean =>
        [...original.mentions(id)].some((each) => {
          const share = original.get(each);
          return share.type === 'share' && !!share.assets?.includes(id) && !change.knowsOffer(share, id);
        });
      const isPartial = [root, ...original.descendants(root.id)].some(
        ({ id, unknown }) => unknown?.length || isSharedSomehow(id),
      );
      if (!isPartial && !(inside && isUnknown(metastore, 'objects'))) return false;
      const lookUp = inside
        ? `SHOW ${inside} IN ${nameSql(original, root.id)};`
        : describeSql(original, root);
      return { why: 'Dropping it destroys more than the scenario knows.', lookUp };
    });
  }

  /** Never with CASCADE: each known object is dropped by name, and a container that holds more makes it fail. */
  private drop(entity: Entity): void {
    const { sheet, change } = this;
    const { before, after } = change;
    const root = outermost(entity, before, after);
    const catalog = before.enclosing(root, 'catalog');
    const isMirror = (catalog?.connection ?? catalog?.provider) !== undefined;
    const statement = `DROP ${objectSql(sheet.at('drop'), entity)}${isMirror && before.hasChildren(entity.id) ? ' CASCADE' : ''};`;
    if (root.type === 'metastore')
      return entity === root ? sheet.remarks.leaveNamed('Deleting', entity) : undefined;
    const doubt = this.dropDoubt(root);
    if (doubt && entity !== root) return;
    if (doubt) {
      sheet.remarks.keepName(entity);
      return sheet.hold('drop', entity, doubt, [statement]);
    }
    if (TYPES[entity.type].family === 'part' || (isMirror && entity !== root)) return;

    const within = before.descendants(entity.id);
    const leaving = within.filter(({ id, parent }) => after.find(id) && !after.find(parent));
    const isReplaced = isTaken(after, root);
    if (leaving.some(({ id }) => isReplaced || !canRename(change, id)))
      return sheet.remarks.leaveNamed('Deleting (SQL cannot first move out all that is kept)', entity);
    // A query fails while its filter or mask has no function. That is the safe way where the name is needed.
    const isInUse =
      leaving.length > 0 || (!isReplaced && [entity, ...within].some((each) => this.guards(each)));
    const phase = isInUse ? 'dropUnused' : 'drop';
    const isElsewhere = change.undoing ? !sqlCanCreate(before, entity) : isMirror && entity !== catalog;
    if (isElsewhere || NO_STATEMENTS.includes(entity.type)) {
      sheet.remarks.keepName(entity);
      return sheet.addForGrantlab(phase, entity, 'Deleting', statement);
    }
    sheet.add(phase, entity, statement);
    // Databricks makes this schema with the catalog. The list is written backwards.
    if (entity.type === 'catalog' && !isMirror && !before.child(entity.id, 'schema', 'default'))
      sheet.add(phase, entity, `DROP SCHEMA IF EXISTS ${quoteName(`${entity.name}.default`)};`);
  }

  /** Whether this is the function of a filter, mask or policy on something that stays. */
  private guards({ id, type }: Entity): boolean {
    const { before, after } = this.change;
    return (
      type === 'function' &&
      [...before.mentions(id)].some((each) => {
        const user = before.get(each);
        return (user.mask ?? user.rowFilter ?? user.function) === id && !!after.find(guardedBy(user));
      })
    );
  }

  private rename(was: Entity, is: Entity): void {
    const { sheet, change } = this;
    if (was.type !== is.type) sheet.remarks.omit('The new type of', is);
    if (was.name === is.name && was.parent === is.parent) return;
    if (!canRename(change, is.id)) return sheet.remarks.leaveRename(is);
    const [first = '', midway, last = ''] = (['shut', 'create', 'grant'] as const).map((phase) =>
      fullName(sheet.at(phase), sheet.at(phase).get(is.id)),
    );
    const write = (from: string, to: string): string =>
      `ALTER ${kindSql(was.type)} ${quoteName(from)} RENAME TO ${quoteName(to)};`;
    if (midway !== last) return sheet.add('move', is, write(first, last));
    sheet.remarks.touch(is);
    sheet.renames.push(renaming(namespaceOf(is.type), first, last, write));
  }

  private comment(entity: Entity): boolean {
    const { sheet, change } = this;
    const holder = entity.type === 'column' ? change.after.get(entity.parent) : entity;
    const isRelation = TYPES[holder.type].namespace === 'relation';
    if (!isRelation && !COMMENTED.includes(holder.type)) return false;
    const kind = holder !== entity ? 'COLUMN' : isRelation ? 'TABLE' : kindSql(entity.type);
    const name =
      nameSql(sheet.at('protect'), holder.id) + (holder === entity ? '' : `.${quoteIdentifier(entity.name)}`);
    const text = entity.comment === undefined ? 'NULL' : quoteString(entity.comment);
    const mayErase = change.undoing && entity.comment === undefined && !change.trustsSilence(holder.id);
    const doubt = mayErase && { why: DOUBTS.earlierValue, lookUp: describeSql(change.after, holder) };
    sheet.addUnless(doubt, 'protect', entity, [`COMMENT ON ${kind} ${name} IS ${text};`]);
    return true;
  }

  private owner(entity: Entity): void {
    const { sheet, change } = this;
    if (entity.owner === undefined && !change.undoing)
      return sheet.remarks.omit(
        isHiveType(entity.type) ? 'Removing the owner of' : 'The owner, who is outside the scenario, of',
        entity,
      );
    const lookUp = isHiveType(entity.type)
      ? `SHOW GRANTS ON ${objectSql(change.home(entity.id), entity)};`
      : describeSql(change.after, entity);
    if (entity.owner === undefined)
      return sheet.hold('own', entity, { why: 'Who owned it before is not known.', lookUp });
    const set = entity.streaming || entity.type === 'materializedView' ? 'SET ' : '';
    const statement = `ALTER ${alteredSql(change.after, entity)} ${set}OWNER TO ${sheet.principal(entity.owner)};`;
    if (NO_STATEMENTS.includes(entity.type)) sheet.addForGrantlab('own', entity, '“Owner” of', statement);
    else sheet.add('own', entity, statement);
  }

  /** A scenario lists only the columns that matter to access, so listing one is not adding it to the table. */
  private column(was: Entity, is: Entity): void {
    const { sheet, change } = this;
    const table = change.after.get(is.parent);
    if (was.name !== is.name && (table.streaming || table.type !== 'table')) sheet.remarks.leaveRename(is);
    else if (was.name !== is.name) {
      const alter = `ALTER ${objectSql(sheet.at('rename'), table)} RENAME COLUMN`;
      const write = (from: string, to: string): string =>
        `${alter} ${quoteIdentifier(from)} TO ${quoteIdentifier(to)};`;
      sheet.columnRenames.push(renaming(String(is.parent), was.name, is.name, write));
    }
    if (was.tags !== is.tags) writeTags(sheet, { change, was, is, key: 'tags' });
    if (change.after.find(is.id) && is.comment !== was.comment) this.comment(is);
    writeProtection(sheet, was, is);
  }
}
