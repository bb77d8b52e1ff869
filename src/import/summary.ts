import type { Entity, FieldKey, Ref } from '../model/entity';
import { FIELDS } from '../model/fields';
import type { Scenario } from '../model/scenario';
import { ENTITY_TYPES, TYPES } from '../model/types';
import { counted, formatCount } from '../model/wording';
import { placeText, type Note } from './build/report';
import { forEachFact, forEachFactIn, type VisitFact } from './refresh/facts';
import { entityText, factText } from './refresh/wording';
import type { Imported } from './run-import';

const NOUNS: Partial<Record<FieldKey, string>> = {
  grants: 'grant',
  recipients: 'grant',
  acl: 'permission',
  members: 'membership',
  admins: 'admin role',
  entitlements: 'entitlement',
  bindings: 'binding',
  tags: 'tag',
  mask: 'column mask',
  rowFilter: 'row filter',
  assets: 'shared asset',
};

/** Such as an owner that is replaced. Those of an object that comes or goes whole are not counted. */
const OTHER = 'setting';

/** Visits the facts that one version of an entity has and another lacks. */
function factsBeyond(entity: Entity, other: Entity | undefined, visit: VisitFact): void {
  if (!other) return forEachFact(entity, visit);
  for (const key of TYPES[entity.type].fields) {
    if (entity[key] === other[key]) continue;
    const theirs = new Set<string>();
    forEachFactIn(other, key, (_, item, right) => theirs.add(`${item} ${right}`));
    forEachFactIn(entity, key, (_, item, right) => theirs.has(`${item} ${right}`) || visit(key, item, right));
  }
}

export interface Surplus {
  /** "3 tables", "12 grants". */
  readonly counts: readonly string[];
  /** The first of them by name. What lies in a named object is left out. */
  readonly lines: readonly string[];
  readonly total: number;
}

/** What one version has and another lacks. */
function surplus(version: Scenario, other: Scenario, mostLines: number): Surplus {
  const nouns = [...ENTITY_TYPES.map((type) => TYPES[type].label), ...Object.values(NOUNS), OTHER];
  const counts = new Map(nouns.map((noun) => [noun, 0]));
  const count = (noun: string | undefined): unknown => noun && counts.set(noun, (counts.get(noun) ?? 0) + 1);
  const lines: string[] = [];
  let total = 0;
  const line = (text: () => string): unknown => total++ < mostLines && lines.push(text());
  for (const entity of version.all()) {
    const twin = other.find(entity.id);
    if (twin === entity) continue;
    if (!twin && !entity.implicit) {
      count(TYPES[entity.type].label);
      if (other.find(entity.parent)) line(() => entityText(version, entity));
    }
    factsBeyond(entity, twin, (key, item: Ref, right) => {
      count(NOUNS[key] ?? (twin && OTHER));
      const goesWithItem = typeof item === 'number' && !other.find(item) && FIELDS[key].kind !== 'ref';
      if (twin && !goesWithItem) line(() => factText(version, entity, key, item, right));
    });
  }
  return { counts: [...counts].flatMap(([noun, n]) => (n > 0 ? counted(n, noun) : [])), lines, total };
}

/** "3 tables", "12 grants": what the import adds to its base. */
export const additions = ({ base, scenario }: Imported): readonly string[] =>
  surplus(scenario, base, 0).counts;

/** What the import takes from its base. */
export const removals = ({ base, scenario }: Imported, mostLines: number): Surplus =>
  surplus(base, scenario, mostLines);

const MOST_LINES = 10;

/** `grants.csv:4, 9, 12 and 30 more`. */
export function placesOf(note: Note): string {
  // The lines of two versions of one file come together.
  const lines = [...new Set(note.moreLines)].filter((line) => line !== note.line);
  const more = lines.length - MOST_LINES;
  return (
    [placeText(note), ...lines.slice(0, MOST_LINES)].join(', ') +
    (more > 0 ? ` and ${formatCount(more)} more` : '')
  );
}
