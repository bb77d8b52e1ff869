import type { Entity, EntityType, Id } from './entity';

interface List {
  ids: Id[];
  /** Ids to drop and to sort in, the next time that the list is read. */
  removed?: Set<Id>;
  unsorted?: boolean;
}

const NONE: readonly Id[] = [];

/** The ids of each type in creation order. A list that was handed out, or that a fork shares, is never changed. */
export class TypeIndex {
  private readonly owned = new Set<EntityType>();

  constructor(private readonly lists = new Map<EntityType, List>()) {}

  fork(): TypeIndex {
    this.owned.clear();
    return new TypeIndex(new Map(this.lists));
  }

  idsOf(type: EntityType): readonly Id[] {
    let list = this.lists.get(type);
    if (list?.removed || list?.unsorted) {
      const { ids, removed } = list;
      list = { ids: ids.filter((id) => !removed?.has(id)).sort((a, b) => Math.abs(a) - Math.abs(b)) };
      this.lists.set(type, list);
    }
    if (this.owned.size > 0) this.owned.delete(type);
    return list?.ids ?? NONE;
  }

  add({ type, id }: Entity): void {
    const list = this.write(type);
    if (list.removed?.delete(id)) return;
    if (Math.abs(id) < Math.abs(list.ids.at(-1) ?? 0)) list.unsorted = true;
    list.ids.push(id);
  }

  remove({ type, id }: Entity): void {
    (this.write(type).removed ??= new Set()).add(id);
  }

  private write(type: EntityType): List {
    const list = this.lists.get(type);
    if (list && this.owned.has(type)) return list;
    const own = {
      ids: list?.ids.slice() ?? [],
      removed: list?.removed && new Set(list.removed),
      unsorted: list?.unsorted,
    };
    this.lists.set(type, own);
    this.owned.add(type);
    return own;
  }
}
