import type { Entity, EntityType } from '../../model/entity';
import { fullName } from '../../model/names';
import { TYPES } from '../../model/types';
import type { Scene } from '../requirement';

const TABLE = 'Table';
const ROUTINE = 'Routine or Model';
const ERROR_WORDS: Partial<Record<EntityType, string>> = {
  view: TABLE,
  materializedView: TABLE,
  metricView: TABLE,
  function: ROUTINE,
  procedure: ROUTINE,
  model: ROUTINE,
  storageCredential: 'Credential',
  serviceCredential: 'Credential',
};

/** "Table 'sales.core.orders'", as Databricks' messages name a securable. */
export function errorName({ setting }: Scene, entity: Entity): string {
  const word = (ERROR_WORDS[entity.type] ??= TYPES[entity.type].label.replace(/\b\w/g, (letter) =>
    letter.toUpperCase(),
  ));
  return `${word} '${fullName(setting.scenario, entity)}'`;
}

const caller = ({ actor }: Scene): string =>
  actor?.type === 'servicePrincipal' ? `Principal '${actor.name}'` : 'User';

export const insufficient = (text: string): string =>
  `[INSUFFICIENT_PERMISSIONS] Insufficient privileges: ${text} SQLSTATE: 42501`;

const READING = /^(?:SELECT|EXECUTE|USE |READ |BROWSE)/;

/** Several privileges that are missing on one object are joined. */
export function privilegeError(scene: Scene, ...privileges: string[]): string {
  const text = `${caller(scene)} does not have ${privileges.join(' and ')} on ${errorName(scene, scene.subject)}.`;
  return privileges.every((privilege) => READING.test(privilege))
    ? insufficient(text)
    : `PERMISSION_DENIED: ${text}`;
}

export const ownerError = (scene: Scene): string =>
  `PERMISSION_DENIED: ${caller(scene)} is not an owner of ${errorName(scene, scene.subject)}.`;

export const ownerRightsError = (scene: Scene): string =>
  insufficient(
    `${errorName(scene, scene.subject)} does not have sufficient privilege to execute because the owner of one of the underlying resources failed an authorization check.`,
  );

export const overlapError = (url: string, what: string): string =>
  `INVALID_PARAMETER_VALUE.LOCATION_OVERLAP: Input path url '${url}' overlaps with ${what}.`;
