import type { Entity, Id } from '../../model/entity';
import { IdTable } from '../../model/id-table';
import { cached } from '../../model/maps';
import { described, fullName } from '../../model/names';
import type { Derivation, Scenario } from '../../model/scenario';
import { TYPES } from '../../model/types';
import { MAYBE, type Gap, type Scene, type Truth } from '../../rules/requirement';
import { RULES, type RuleId } from '../../rules/rule-book';
import { STRANGER } from '../evaluate/actors';
import type { Stage } from '../evaluate/stage';
import type { CitedRule, Named, Unknown } from './decision';

interface EntityWords {
  readonly named: Named;
  readonly described: string;
  /** By the key that is not known. */
  unknowns?: Map<string, Unknown>;
}

// Steps name the same few entities again and again.
const WORDS: Derivation<IdTable<EntityWords>> = {
  build: () => new IdTable(),
  outdatedBy: (before, after) =>
    before?.name !== after?.name || before?.parent !== after?.parent || before?.type !== after?.type,
};

function wordsFor(scenario: Scenario, entity: Entity): EntityWords {
  const known = scenario.derived(WORDS);
  let words = known.get(entity.id);
  if (words) return words;
  words = {
    named: { id: entity.id, type: entity.type, name: fullName(scenario, entity) },
    described: described(scenario, entity),
  };
  if (scenario.find(entity.id)) known.set(entity.id, words);
  return words;
}

export const named = (scenario: Scenario, entity: Entity): Named => wordsFor(scenario, entity).named;
export const describedIn = (scenario: Scenario, entity: Entity): string =>
  wordsFor(scenario, entity).described;

export const namedById = (scenario: Scenario, id: Id): Named =>
  scenario.derived(WORDS).get(id)?.named ?? named(scenario, scenario.get(id));

/** The app or endpoint whose identity the actor stands in for. */
export const stoodFor = ({ standIn }: Stage, actor: Id): Entity | undefined =>
  standIn?.who === actor ? standIn.of : undefined;

export const namedActor = (stage: Stage, actor: Id): Named | undefined =>
  actor === STRANGER ? undefined : namedById(stage.scenario, stoodFor(stage, actor)?.id ?? actor);

const CITED = new Map<RuleId, CitedRule>();
export const cite = (id: RuleId): CitedRule =>
  cached(CITED, id, () => ({
    id,
    text: RULES[id].text,
    url: RULES[id].url,
    confidence: RULES[id].confidence,
  }));

const KEY_WORDS: Readonly<Record<string, string>> = {
  grants: 'grants on',
  to: 'principals of',
  when: 'condition of',
  hive: 'Hive metastore of',
  denies: 'denials on',
  acl: 'permissions on',
  reads: 'sources of',
  writes: 'targets of',
  exempts: 'exemptions of',
  runAs: 'run-as identity of',
  dedicatedTo: 'assignee of',
  active: 'status of',
  objects: 'other objects in',
  entitlements: 'entitlements in',
  policies: 'policies on',
  tags: 'tags on',
  usedBy: 'users of',
  via: 'compute of',
  run: 'code of',
  calls: 'calls made by',
  declared: 'declared resources of',
  asUser: 'work done for the user by',
  tokensEnabled: 'setting for tokens in',
  allGroupsCount: 'rule for unassigned groups in',
  restrictAdmins: 'restriction on admins in',
  readOnly: 'read-only setting of',
  keyVault: 'backend of',
  streaming: 'kind of',
  sharing: 'run-as setting of',
  embedCredentials: 'embedded credentials of',
  adminOnlyLogs: 'setting for driver logs of',
};

export function unknownOf(scenario: Scenario, { entity, key }: Gap): Unknown {
  const known = wordsFor(scenario, entity);
  return cached((known.unknowns ??= new Map<string, Unknown>()), key, () => {
    const words = KEY_WORDS[key] ?? `${key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)} of`;
    const { family, label } = TYPES[entity.type];
    const what = family === 'principal' ? `${label} ${entity.name}` : known.described;
    return { entity: known.named, key, text: `the ${words} ${what}` };
  });
}

export function sceneOf({
  subject,
  stage,
  actor,
  truth = MAYBE,
}: {
  subject: Entity;
  stage: Stage;
  actor: Id;
  truth?: Truth;
}): Scene {
  const { scenario } = stage;
  const acting = actor === STRANGER ? undefined : scenario.get(actor);
  const host = stoodFor(stage, actor);
  return {
    subject,
    setting: stage,
    actor: acting,
    who: host ? describedIn(scenario, host) : (acting?.name ?? 'someone not named here'),
    it: describedIn(scenario, subject),
    truth,
    name: (entity) => describedIn(scenario, typeof entity === 'number' ? scenario.get(entity) : entity),
  };
}
