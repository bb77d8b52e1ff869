import type { Id } from '../../src/model/entity';
import { FIELDS } from '../../src/model/fields';
import type { Scenario } from '../../src/model/scenario';
import { AS_USER, isExpectation, unknowableKeys } from '../../src/model/types';
import { validateChange } from '../../src/model/validation';
import { Dice } from './random-scenario';

/** An identity that is not known is taken to be none of those listed. */
const IDENTITIES = ['app runAs', 'servicePrincipal applicationId'];

/** A filter, mask or DENY policy that is not known in full is taken not to fail what is asked. */
export const UNSEEN_FAILURES =
  /^(policy (kind|columns|when|function|using)|\w+ (rowFilter|mask|policies|columns)|column tags)$/;

/** The keys of an entity that the rules can do without. */
export const hidableKeys = ({ type, implicit }) =>
  implicit || isExpectation(type)
    ? []
    : unknowableKeys(type).filter((key) => key !== 'type' && !IDENTITIES.includes(`${type} ${key}`));

/** The entity with some keys marked as not known, and without the values of `dropped`. */
export const hiding = (entity, keys: string[], dropped = keys) =>
  keys.length === 0
    ? entity
    : {
        ...entity,
        ...Object.fromEntries(dropped.map((key) => [key, undefined])),
        unknown: [...new Set([...(entity.unknown ?? []), ...keys])],
      };

/** The type of the parts that a key stands for. */
const PARTS = { tasks: 'task', columns: 'column', policies: 'policy', rootAcls: 'rootAcl' };

/** One key of one entity. Each item of a list stays with the odds `kept`. */
export interface Secret {
  id: Id;
  key: string;
  kept: number;
}

const partsUnder = (scenario: Scenario, { id, type }, key: string) =>
  key in PARTS && type !== 'policy' ? scenario.children(id, PARTS[key]) : [];

/** Some facts of a scenario: a few or many, of any kind or of a few kinds. That a key is empty is a fact too. */
export function randomSecrets(dice: Dice, scenario: Scenario): Secret[] {
  const [ofKinds, ofFacts] = dice.pick([
    [1, 0.03],
    [1, 0.2],
    [0.1, 1],
    [0.3, 0.5],
  ]);
  const kinds = new Map<string, boolean>();
  return scenario.all().flatMap((entity) =>
    hidableKeys(entity).flatMap((key) => {
      const kind = `${entity.type} ${key}`;
      if (!kinds.has(kind)) kinds.set(kind, dice.chance(ofKinds));
      const isSet = entity[key] !== undefined || partsUnder(scenario, entity, key).length > 0;
      const isHidden = kinds.get(kind) && dice.chance(isSet ? ofFacts : ofFacts / 8);
      return isHidden ? { id: entity.id, key, kept: dice.pick([0, 0.5]) } : [];
    }),
  );
}

/** Only those on which no answer is assumed. */
export const unassumed = (scenario: Scenario, secrets: readonly Secret[]) =>
  secrets.filter(({ id, key }) => !UNSEEN_FAILURES.test(`${scenario.get(id).type} ${key}`));

/** The same estate, less well known. A fact stays if the scenario would be invalid without it. */
export function without(scenario: Scenario, secrets: readonly Secret[]): Scenario {
  return secrets.reduce((known, { id, key, kept }) => {
    const [entity, next, dice] = [known.find(id), known.fork(), new Dice(Math.abs(id) + 1)];
    if (!entity) return known;
    const stays = () => dice.chance(kept);
    const isList = ['refs', 'entries', 'tags'].includes(FIELDS[key]?.kind);
    const rest = isList ? entity[key]?.filter(stays) : undefined;
    const hidden = hiding(entity, [key], key === 'asUser' ? [...AS_USER] : key in entity ? [key] : []);
    next.put(rest?.length ? { ...hidden, [key]: rest } : hidden);
    for (const part of partsUnder(known, entity, key)) if (!stays()) next.delete(part.id);
    return validateChange(known, next).length > 0 ? known : next;
  }, scenario);
}
