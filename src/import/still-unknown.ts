import type { Engine } from '../engine/engine';
import { ACCOUNT, ACCOUNT_USERS, type Entity, type EntityType, type Question } from '../model/entity';
import { FIELDS, IDENTITIES, isFieldKey } from '../model/fields';
import { cached, groupBy } from '../model/maps';
import { described } from '../model/names';
import { unlessRefused } from '../model/refusal';
import type { Scenario } from '../model/scenario';
import { SCHEMA_OBJECTS, TYPES, WORKSPACE_OBJECT_TYPES } from '../model/types';
import { capitalised, counted, listed, someOf } from '../model/wording';
import { actionsOf } from '../rules/actions';
import { usingActions } from '../rules/workloads';
import { whatToImport } from './what-to-import';

export type UnknownMark = readonly [Entity, key: string];

export interface StillUnknown {
  /** "Owner of 3 tables". */
  readonly what: string;
  readonly advice: string;
}

const KEY_LABELS: Readonly<Record<string, string>> = {
  type: 'Type',
  columns: 'Column masks',
  reads: 'Sources',
  exempts: 'Effect as a filter or mask',
  objects: 'Other objects',
  usedBy: 'Users',
  using: 'Arguments of the filter or mask',
  governedTags: 'Governed tags',
  asUser: 'Work for the user',
  allGroupsCount: 'Rule for unassigned groups',
  restrictAdmins: 'Restriction on admins',
  keyVault: 'Backend',
  streaming: 'Kind',
  readOnly: 'Read-only setting',
  embedCredentials: 'Embedded credentials',
};

const labelOf = (key: string): string =>
  KEY_LABELS[key] ?? (isFieldKey(key) ? FIELDS[key].label : capitalised(key));
const kindOfMark = (type: EntityType, key: string): string => `${type} ${key}`;

export function* marksIn(scenario: Scenario): Generator<UnknownMark> {
  for (const entity of scenario.all()) for (const key of entity.unknown ?? []) yield [entity, key];
}

const SAMPLE_SIZE = 48;

/** Evenly spread questions of the usual kind: can this person use that object? */
function sampleQuestions(scenario: Scenario): Question[] {
  const people = IDENTITIES.flatMap((type) => scenario.idsOf(type));
  const everyone = people.length > 0 ? people : [ACCOUNT_USERS];
  const objects = [...SCHEMA_OBJECTS, ...WORKSPACE_OBJECT_TYPES].flatMap((type) => scenario.idsOf(type));
  const workspaces = scenario.idsOf('workspace');
  const spread = <T>(items: readonly T[], at: number): T | undefined =>
    items[Math.floor((at % SAMPLE_SIZE) * (items.length / SAMPLE_SIZE))];
  return Array.from({ length: SAMPLE_SIZE }, (_, at): Question[] => {
    const [object, who] = [scenario.find(spread(objects, at)), spread(everyone, at * 29)];
    const action = object && (usingActions(object).at(-1) ?? [...actionsOf(object.type).keys()][0]);
    if (!object || !action || who === undefined) return [];
    const workspace = scenario.enclosing(object, 'workspace')?.id ?? workspaces[at % workspaces.length];
    return [{ who, action, object: object.id, workspace }];
  }).flat();
}

/** For each kind of mark, the sampled answers that it leaves unknown in whole or in part. */
function answersAwaiting(engine: Engine): Map<string, Set<Question>> {
  const awaiting = new Map<string, Set<Question>>();
  for (const question of sampleQuestions(engine.scenario))
    for (const { entity, key } of unlessRefused(() => engine.explain(question))?.unknowns ?? [])
      cached(awaiting, kindOfMark(entity.type, key), () => new Set()).add(question);
  return awaiting;
}

/** Unknown facts, with those that one import would settle together, and first those that hold up the most answers. */
export function stillUnknown(engine: Engine, marks: Iterable<UnknownMark>): StillUnknown[] {
  const kinds = new Map<string, { key: string; first: Entity; count: number }>();
  for (const [entity, key] of marks)
    cached(kinds, kindOfMark(entity.type, key), () => ({ key, first: entity, count: 0 })).count++;
  const groups = [...groupBy([...kinds.values()], ({ first, key }) => whatToImport(first.type, key))];
  const awaiting = groups.length > 1 ? answersAwaiting(engine) : undefined;
  const ranked = groups.map(([advice, same]) => {
    const answers = same.flatMap(({ first, key }) => [...(awaiting?.get(kindOfMark(first.type, key)) ?? [])]);
    const phrases = [...groupBy(same, ({ key }) => key)].map(([key, ofKey]) => {
      const whose = ofKey.map(({ first, count }) =>
        count === 1 || first.id === ACCOUNT
          ? described(engine.scenario, first)
          : counted(count, TYPES[first.type].label),
      );
      return { label: labelOf(key), whose: someOf(whose, String) };
    });
    const what = [...groupBy(phrases, ({ whose }) => whose)].map(
      ([whose, alike]) => `${listed(alike.map(({ label }) => label.toLowerCase()))} of ${whose}`,
    );
    const facts = same.reduce((sum, { count }) => sum + count, 0);
    return { what: capitalised(what.join('; ')), advice, answers: new Set(answers).size, facts };
  });
  return ranked
    .sort((a, b) => b.answers - a.answers || b.facts - a.facts)
    .map(({ what, advice }) => ({ what, advice }));
}
