import type { Entity, Id, FieldKey } from '../../model/entity';
import { FIELDS, targetsOf } from '../../model/fields';
import { groupBy } from '../../model/maps';
import { principalName } from '../../model/names';
import { scopeOf, tryResolve } from '../../model/resolve';
import type { Scenario } from '../../model/scenario';
import { same, type DataMap } from './data';
import type { OpenedData } from './from-data';
import type { FileItem } from './items';
import { keysOf, sectionsOf, TOP_KEYS, TOP_SECTIONS, type Section } from './layout';
import type { Addition, Splicer } from './text/splicer';
import { childAt, type Child, type TextNode } from './text/tree';
import { entityData, footerData, headerData, ownData, sectionData, sectionEntities } from './to-data';
import { ValuePatcher, type EmptyEntries, type ChildPlace } from './value-patcher';

const hasAlias = (node: TextNode): boolean =>
  node.kind === 'alias' || node.children.some((child) => hasAlias(child.value));

const isEmpty = ({ value }: Child): boolean =>
  value.kind === 'list' ? value.children.length === 0 : value.start === value.end;

const hasEmpty = (child: Child): boolean => isEmpty(child) || child.value.children.some(hasEmpty);

/**
 * The quickest first. An edit to one item can change how others must be written, which `all` sees to. A `thorough`
 * patch also rewrites aliases and unusual spellings, for when an edit has changed what they mean.
 */
export const PATCH_DEPTHS = ['edited', 'all', 'thorough'] as const;
type PatchDepth = (typeof PATCH_DEPTHS)[number];

/** What differs, and all that holds it. Nothing after a rename or a move, as the old name may stand anywhere. */
function editedIn(before: Scenario, after: Scenario): Set<Id> | undefined {
  const edited = new Set<Id>();
  const mark = (scenario: Scenario, entity: Entity): void =>
    scenario.lineage(entity).forEach(({ id }) => edited.add(id));
  for (const was of before.all()) if (!after.find(was.id)) mark(before, was);
  for (const is of after.all()) {
    const was = before.find(is.id);
    if (was && (was.name !== is.name || was.parent !== is.parent)) return undefined;
    if (!same(was, is)) mark(after, is);
  }
  return edited;
}

/** Changes the text of an opened file so that it describes a later version of its scenario. */
export class Patcher {
  private readonly values: ValuePatcher;
  private readonly held: Map<FileItem | undefined, FileItem[]>;
  private readonly thorough: boolean;
  private readonly edited?: ReadonlySet<Id>;

  constructor(
    private readonly splicer: Splicer,
    private readonly opened: OpenedData,
    private readonly scenario: Scenario,
    depth: PatchDepth,
  ) {
    this.thorough = depth === 'thorough';
    if (depth === 'edited') this.edited = editedIn(opened.scenario, scenario);
    this.values = new ValuePatcher(splicer);
    this.held = groupBy(opened.items, (item) => item.holder);
  }

  patchFile(root: TextNode, lesson: unknown): void {
    const { scenario, opened } = this;
    const [top, account] = opened.items;
    if (!top || !account) return;
    const before: DataMap = {
      ...headerData(opened.scenario),
      ...footerData(opened.scenario),
      lesson: opened.lesson,
    };
    const after: DataMap = { ...headerData(scenario), ...footerData(scenario), lesson };
    const accountBefore = ownData(opened.scenario, account.entity);
    const accountAfter = ownData(scenario, scenario.account);
    const accountWhole = entityData(scenario, scenario.account) as DataMap;
    if (top.data.comment !== undefined && account.data.comment === undefined) {
      [before.comment, after.comment] = [accountBefore.comment, accountAfter.comment];
      for (const data of [accountBefore, accountAfter, accountWhole]) delete data.comment;
    }
    const child = childAt(root, 'account');
    if (child && this.canPatch(child.value, account, accountAfter))
      this.patchMap(child.value, account, accountBefore, accountAfter, sectionsOf('account'));
    else if (child) this.splicer.replace(root, child, accountWhole);
    else if (Object.keys(accountWhole).length > 0) after.account = accountWhole;
    this.patchMap(root, top, before, after, TOP_SECTIONS);
  }

  /** Whether the map is written out, and keeps at least one of its keys. */
  private canPatch(node: TextNode, { data, entity }: FileItem, after: DataMap): boolean {
    if (node.kind !== 'map') return false;
    return [...Object.keys(after), ...sectionsOf(entity.type).map(({ key }) => key)].some(
      (key) => key in data,
    );
  }

  private patchMap(
    node: TextNode,
    item: FileItem,
    before: DataMap,
    after: DataMap,
    sections: readonly Section[],
  ): void {
    const order = item.holder ? keysOf(item.entity.type) : TOP_KEYS;
    const entity = this.scenario.get(item.entity.id);
    const positions = new Map(node.children.map((child, at) => [child.start, at]));
    const removed = new Set<number>();
    const remove = (child: Child | undefined): unknown =>
      child && removed.add(positions.get(child.start) ?? -1);
    const additions: Addition[] = [];
    let previous: Child | undefined;
    for (const key of order) {
      const child = childAt(node, key);
      const section = sections.find((each) => each.key === key);
      const stale = this.thorough && key !== 'lesson' && (key in before || key in after);
      const empty = this.emptyEntries(item, key, child);
      if (section) {
        const entities = sectionEntities(this.scenario, entity, section);
        if (child) this.patchSection({ parent: node, child }, item, section, entities);
        else if (entities.length > 0)
          additions.push({ after: previous, key, value: sectionData(this.scenario, entities, section) });
      } else if (child && empty.size > 0 && !(stale && hasAlias(child.value))) {
        this.values.patch({ parent: node, child }, before[key] ?? {}, after[key] ?? {}, empty);
      } else if (stale || !same(before[key], after[key])) {
        const value = after[key];
        if (value === undefined) remove(child);
        else if (!child) additions.push({ after: previous, key, value });
        else if (stale && hasAlias(child.value)) this.splicer.replace(node, child, value);
        else this.values.patch({ parent: node, child }, stale ? item.data[key] : before[key], value);
      }
      if (child && !removed.has(positions.get(child.start) ?? -1)) previous = child;
    }
    if (this.thorough) remove(node.children.find((child) => child.key === '<<'));
    this.splicer.change(node, removed, additions);
  }

  private emptyEntries({ entity }: FileItem, key: string, child: Child | undefined): EmptyEntries {
    if (child?.value.kind !== 'map' || !(key in FIELDS) || FIELDS[key as FieldKey].kind !== 'entries')
      return new Map();
    const old = this.opened.scenario;
    const scope = scopeOf(old, entity);
    const nameIn = (scenario: Scenario, id: Id | undefined): string | undefined => {
      const holder = scenario.find(id);
      return holder && (key === 'bindings' ? holder.name : principalName(scenario, holder, scope.workspace));
    };
    return new Map(
      child.value.children.filter(isEmpty).map((entry) => {
        const id = tryResolve(old, entry.key ?? '', targetsOf(entity.type, key as FieldKey), scope)?.id;
        return [entry, { was: nameIn(old, id), is: nameIn(this.scenario, id) }];
      }),
    );
  }

  private patchSection(
    slot: ChildPlace,
    holder: FileItem,
    section: Section,
    entities: readonly Entity[],
  ): void {
    const { scenario } = this;
    const node = slot.child.value;
    const items = this.held.get(holder)?.filter((item) => item.section === section) ?? [];
    const whole = (): unknown => sectionData(scenario, entities, section);
    if (node.kind !== (section.byName ? 'map' : 'list')) {
      const before = sectionData(
        this.opened.scenario,
        items.map((item) => item.entity),
        section,
      );
      if (this.thorough || !same(before, whole())) this.splicer.replace(slot.parent, slot.child, whole());
      return;
    }
    const { children } = node;
    const positions = new Map(children.map((child, at) => [child.key ?? at, at]));
    const wanted = new Map(entities.map((entity) => [entity.id, entity]));
    const removed = new Set<number>();
    /** For each entity, the last child that lists it or something inside it. */
    const lastWithin = new Map<Id, Child>();
    for (const item of items) {
      const at = positions.get(item.step ?? -1) ?? -1;
      const child = children[at];
      if (!child) continue;
      const entity = wanted.get(item.entity.id) ?? this.unlistedTwin(item);
      if (scenario.find(item.entity.id)) this.splicer.spare(child);
      if (!entity) removed.add(at);
      else {
        this.patchItem({ parent: node, child }, item, section, entity);
        wanted.delete(entity.id);
        lastWithin
          .set(entity.id, child)
          .set(entity.parent, child)
          .set(scenario.get(entity.parent).parent, child);
      }
    }
    const additions = [...wanted.values()].map((entity): Addition => {
      const after = entity.parent === holder.entity.id ? undefined : lastWithin.get(entity.parent);
      if (after) lastWithin.set(entity.id, after);
      return { after, key: section.byName && entity.name, value: entityData(scenario, entity, section) };
    });
    this.values.change(slot, removed, additions, whole);
  }

  /** A built-in entity that the file lists, although it need not. */
  private unlistedTwin({ entity }: FileItem): Entity | undefined {
    const twin = this.scenario.find(entity.id);
    return entity.implicit && twin?.implicit && twin.name === entity.name ? twin : undefined;
  }

  private patchItem(slot: ChildPlace, item: FileItem, section: Section, entity: Entity): void {
    const { scenario, thorough } = this;
    if (this.edited?.has(entity.id) === false) return;
    const old = this.opened.scenario;
    const [before, after] = [ownData(old, item.entity, section), ownData(scenario, entity, section)];
    if (section.byName && entity.name !== item.entity.name) this.splicer.rename(slot.child, entity.name);
    const nests =
      this.held.has(item) || (sectionsOf(entity.type).length > 0 && scenario.hasChildren(entity.id));
    if (!thorough && !nests && same(before, after) && !hasEmpty(slot.child)) return;
    const { shorthand } = section;
    const node = slot.child.value;
    if (item.short && shorthand && !thorough && Object.keys(after).every((key) => key === shorthand))
      this.values.patch(slot, entityData(old, item.entity, section), entityData(scenario, entity, section));
    else if (!item.short && entity.type === item.entity.type && this.canPatch(node, item, after))
      this.patchMap(node, item, before, after, sectionsOf(entity.type));
    else this.splicer.replace(slot.parent, slot.child, entityData(scenario, entity, section));
  }
}
