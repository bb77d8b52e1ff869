import type { Entity, Id } from './entity';
import { IdTable } from './id-table';
import { forEachReference } from './references';

const NOBODY: ReadonlySet<Id> = new Set();

/** Who names whom in one version, as chains of numbers: most entities are named once, and few are ever asked about. */
export class AllMentions {
  private readonly last = new IdTable<number>();
  private readonly holders: Id[] = [];
  /** For each mention, the one before it of the same entity. */
  private readonly earlier: number[] = [];

  constructor(entities: readonly Entity[]) {
    let holder: Id;
    const add = (target: Id): void => {
      this.earlier.push(this.last.get(target) ?? -1);
      this.last.set(target, this.holders.push(holder) - 1);
    };
    entities.forEach((entity) => {
      holder = entity.id;
      forEachReference(entity, add);
    });
  }

  of(target: Id): Set<Id> | undefined {
    const found: Id[] = [];
    for (let at = this.last.get(target) ?? -1; at >= 0; at = this.earlier[at] as number)
      found.push(this.holders[at] as Id);
    return found.length > 0 ? new Set(found.reverse()) : undefined;
  }
}

/** An entity without what it has in common with another: equal fields, and the equal start of each list. */
function beyond(entity: Entity, other: Entity | undefined): Entity {
  if (!other) return entity;
  const fields = Object.entries(entity).flatMap(([key, value]: [string, unknown]) => {
    const theirs: unknown = other[key as keyof Entity];
    if (!Array.isArray(value) || !Array.isArray(theirs)) return value === theirs ? [] : [[key, value]];
    const first = value === theirs ? -1 : value.findIndex((item, at) => item !== theirs[at]);
    return first < 0 ? [] : [[key, value.slice(first)]];
  });
  return Object.fromEntries(fields) as Entity;
}

/** `AllMentions`, kept up to date through later versions. */
export class Mentions {
  /** Those in `sets` that no fork shares. */
  private owned = new Set<Id>();

  constructor(
    private readonly first: AllMentions,
    /** For those that were asked about, or whose mentions have changed. */
    private readonly sets = new IdTable<Set<Id>>(),
  ) {}

  fork(): Mentions {
    this.owned = new Set();
    return new Mentions(this.first, this.sets.fork());
  }

  of(target: Id): ReadonlySet<Id> {
    let holders = this.sets.get(target);
    if (!holders && (holders = this.first.of(target))) this.sets.set(target, holders);
    return holders ?? NOBODY;
  }

  patch(id: Id, before: Entity | undefined, after: Entity | undefined): void {
    const dropped = new Set<Id>();
    if (before) forEachReference(beyond(before, after), (target) => dropped.add(target));
    if (after && dropped.size > 0) forEachReference(after, (target) => dropped.delete(target));
    for (const target of dropped) this.own(target).delete(id);
    if (after)
      forEachReference(
        beyond(after, before),
        (target) => this.of(target).has(id) || this.own(target).add(id),
      );
  }

  private own(target: Id): Set<Id> {
    if (!this.owned.has(target)) this.sets.set(target, new Set(this.of(target)));
    this.owned.add(target);
    return this.sets.get(target) as Set<Id>;
  }
}
