import type { Entity } from '../model/entity';
import { Scenario } from '../model/scenario';

/** The part of a session that writing a file needs. Work that takes no more can run on a copy, in a second worker. */
export interface Version {
  readonly scenario: Scenario;
  readonly source?: string;
}

/** Its entities are JSON text, since a string crosses between threads many times faster than objects. */
export interface PackedVersion {
  readonly entities: string;
  readonly source?: string;
}

export const pack = ({ scenario, source }: Version): PackedVersion => ({
  entities: JSON.stringify(scenario.all()),
  source,
});

export const unpack = ({ entities, source }: PackedVersion): Version => ({
  scenario: Scenario.of(JSON.parse(entities) as Entity[]),
  source,
});
