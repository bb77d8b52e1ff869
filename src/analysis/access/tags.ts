import { ACCOUNT, isUnknown, type Entity, type Id } from '../../model/entity';
import { cached } from '../../model/maps';
import type { Scenario } from '../../model/scenario';
import { TYPES } from '../../model/types';
import { gapIn } from '../../rules/relatives';
import type { Gap } from '../../rules/requirement';
import { flowsIn, sourcesOf, upstreamOf } from './flows';
import type { Way } from './way';

/** Each way to name a tag: `pii` for any value, and `pii=email` for one. */
const spellings = ({ tags = [] }: Entity): string[] =>
  tags.flatMap(([key, value]) => (value ? [key, `${key}=${value}`] : [key]));

export const tagsInUse = (scenario: Scenario): string[] =>
  [...new Set(scenario.all().flatMap(spellings))].sort();

export type Tagging = 'tagged' | 'inherits the tag' | 'has a tagged column' | 'reads tagged data';

/** What is found on an object or on anything that it reads, at any remove. Only what is asked about is looked at. */
class Upstream<T> {
  private readonly known = new Map<Id, T | null>();

  constructor(
    private readonly scenario: Scenario,
    private readonly own: (source: Entity) => T | undefined,
  ) {}

  /** On what the object reads. Views nest without limit, so this does not recurse. */
  of(object: Entity): T | undefined {
    const { scenario, known } = this;
    const sources = sourcesOf(scenario, object);
    if (sources.length === 0) return undefined;
    const reachedFrom = new Map<Id, Id | undefined>();
    for (const id of sources) reachedFrom.set(id, undefined);
    for (const id of reachedFrom.keys()) {
      const sofar = known.get(id);
      if (sofar === null) continue;
      const source = scenario.get(id);
      const found = sofar ?? this.own(source);
      if (found !== undefined) {
        for (let at: Id | undefined = id; at !== undefined; at = reachedFrom.get(at)) known.set(at, found);
        return found;
      }
      for (const next of sourcesOf(scenario, source)) if (!reachedFrom.has(next)) reachedFrom.set(next, id);
    }
    for (const id of reachedFrom.keys()) known.set(id, null);
    return undefined;
  }
}

const NO_COLUMNS: readonly Entity[] = [];

/** The objects that any of some tags reaches: on the object, a container above it, one of its columns, or what it reads. */
export class TagSelection {
  private readonly columns = new Map<Id, boolean>();
  private readonly containers = new Map<Id, boolean>([[ACCOUNT, false]]);
  private readonly unsureContainers = new Map<Id, Gap | false>([[ACCOUNT, false]]);
  private readonly reading: Upstream<Tagging>;
  private readonly unsureReading: Upstream<Gap>;
  private readonly hasValues: boolean;
  private untraced?: ReadonlyMap<Id, Gap | undefined>;

  constructor(
    private readonly scenario: Scenario,
    private readonly tags: readonly string[],
  ) {
    this.hasValues = tags.some((tag) => tag.includes('='));
    this.reading = new Upstream(scenario, (source) => this.own(source));
    this.unsureReading = new Upstream(scenario, (source) => this.ownDoubt(source));
  }

  readonly how = (object: Entity): Tagging | undefined =>
    this.own(object) ?? (this.reading.of(object) && 'reads tagged data');

  /** How it has the tag, apart from what it reads. */
  own(object: Entity): Tagging | undefined {
    if (this.has(object)) return 'tagged';
    if (this.passesDown(object.parent)) return 'inherits the tag';
    return this.hasTaggedColumn(object) ? 'has a tagged column' : undefined;
  }

  hasTaggedColumn(table: Entity): boolean {
    if (!this.hasColumns(table)) return false;
    let isFound = this.columns.get(table.id);
    if (isFound === undefined)
      this.columns.set(table.id, (isFound = this.scenario.children(table.id, 'column').some(this.has)));
    return isFound;
  }

  /** For an object that is not known to be selected: the missing fact by which it may be. */
  doubt(object: Entity): Gap | undefined {
    return this.ownDoubt(object) ?? this.unsureReading.of(object);
  }

  /** The same, apart from what it is known to read. */
  ownDoubt(object: Entity): Gap | undefined {
    this.untraced ??= new Map(this.untracedWays().map(({ on, doubt }) => [on, doubt]));
    return this.markedDoubt(object) ?? this.untraced.get(object.id);
  }

  /** What may open files whose path is not known matters only if those may be tagged. */
  private untracedWays(): Way[] {
    const { scenario } = this;
    const { untracedIn, unplaced } = flowsIn(scenario);
    const mayBeTagged = (id: Id): boolean =>
      !!(this.own(scenario.get(id)) ?? this.markedDoubt(scenario.get(id)));
    const tagged = unplaced.filter(({ ids }) => [...upstreamOf(scenario, ids)].some(mayBeTagged));
    return [...tagged.flatMap(({ ways }) => ways), ...[...untracedIn.values()].flat()];
  }

  /** The missing fact by which more of its columns may have the tag. */
  columnDoubt(table: Entity): Gap | undefined {
    const columns = this.hasColumns(table) ? this.scenario.children(table.id, 'column') : NO_COLUMNS;
    const unsure = columns.findLast((column) => isUnknown(column, 'tags') && !this.has(column));
    return gapIn(table, 'columns') ?? (unsure && gapIn(unsure, 'tags'));
  }

  private markedDoubt(object: Entity): Gap | undefined {
    return (
      gapIn(object, 'tags') ??
      this.columnDoubt(object) ??
      gapIn(object, 'reads') ??
      (this.unsureAbove(object.parent) || undefined)
    );
  }

  private hasColumns({ id, type }: Entity): boolean {
    return this.scenario.hasChildren(id) && TYPES.column.parents.includes(type);
  }

  /** On the entity itself. */
  readonly has = ({ tags }: Entity): boolean => tags?.some(this.isWanted) ?? false;

  private readonly isWanted = (tag: readonly [key: string, value: string]): boolean =>
    this.tags.includes(tag[0]) || (this.hasValues && this.tags.includes(`${tag[0]}=${tag[1]}`));

  private passesDown(id: Id): boolean {
    return cached(this.containers, id, this.isUnderTag);
  }

  private readonly isUnderTag = (id: Id): boolean =>
    this.scenario.lineage(this.scenario.get(id)).some(this.has);

  private unsureAbove(id: Id): Gap | false {
    const { scenario } = this;
    return cached(
      this.unsureContainers,
      id,
      () =>
        scenario
          .lineage(scenario.get(id))
          .map((each) => gapIn(each, 'tags'))
          .find(Boolean) ?? false,
    );
  }
}
