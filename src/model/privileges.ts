import type { Entity, EntityType, SecurableType } from './entity';
import type { Scenario } from './scenario';
import { isSecurableType } from './types';

const COMMON = ['ALL PRIVILEGES', 'MANAGE', 'READ METADATA'] as const;
const READABLE = ['SELECT', 'APPLY TAG', ...COMMON] as const;
const TABLE = ['SELECT', 'MODIFY', 'INSERT', 'UPDATE', 'DELETE', 'APPLY TAG', ...COMMON] as const;
const SCHEMA = [
  'USE SCHEMA',
  'SELECT',
  'MODIFY',
  'INSERT',
  'UPDATE',
  'DELETE',
  'REFRESH',
  'EXECUTE',
  'READ VOLUME',
  'WRITE VOLUME',
  'CREATE TABLE',
  'CREATE MATERIALIZED VIEW',
  'CREATE VOLUME',
  'CREATE FUNCTION',
  'CREATE MODEL',
  'APPLY TAG',
  'EXTERNAL USE SCHEMA',
  ...COMMON,
  // Real exports hold these. The objects that they govern are not modelled.
  'CREATE SECRET',
  'READ SECRET',
  'WRITE SECRET',
  'REFERENCE SECRET',
  'CREATE SERVICE',
  'CREATE FEATURE',
  'READ FEATURE',
] as const;

/** What can be granted on each type, before the kind of table or catalog narrows it. */
export const PRIVILEGES = {
  metastore: [
    'CREATE CATALOG',
    'CREATE CLEAN ROOM',
    'CREATE CONNECTION',
    'CREATE EXTERNAL LOCATION',
    'CREATE EXTERNAL METADATA',
    'CREATE PROVIDER',
    'CREATE RECIPIENT',
    'CREATE SHARE',
    'CREATE SERVICE CREDENTIAL',
    'CREATE STORAGE CREDENTIAL',
    'MANAGE ALLOWLIST',
    'SET SHARE PERMISSION',
    'USE MARKETPLACE ASSETS',
    'USE PROVIDER',
    'USE RECIPIENT',
    'USE SHARE',
    'READ METADATA',
    'CREATE FOREIGN CATALOG',
    'USE CONNECTION',
    'CREATE MATERIALIZED VIEW',
  ],
  catalog: ['USE CATALOG', 'BROWSE', 'CREATE SCHEMA', ...SCHEMA],
  schema: SCHEMA,
  table: [...TABLE, 'REFRESH'],
  view: READABLE,
  metricView: READABLE,
  materializedView: [...READABLE, 'REFRESH'],
  volume: ['READ VOLUME', 'WRITE VOLUME', 'APPLY TAG', ...COMMON],
  function: ['EXECUTE', ...COMMON],
  procedure: ['EXECUTE', ...COMMON],
  model: ['EXECUTE', 'CREATE MODEL VERSION', 'APPLY TAG', ...COMMON],
  storageCredential: [
    'CREATE EXTERNAL LOCATION',
    'CREATE EXTERNAL TABLE',
    'READ FILES',
    'WRITE FILES',
    ...COMMON,
  ],
  externalLocation: [
    'READ FILES',
    'WRITE FILES',
    'BROWSE',
    'CREATE EXTERNAL TABLE',
    'CREATE EXTERNAL VOLUME',
    'CREATE MANAGED STORAGE',
    'CREATE FOREIGN SECURABLE',
    'EXTERNAL USE LOCATION',
    ...COMMON,
  ],
  externalMetadata: ['BROWSE', 'MODIFY', 'APPLY TAG', ...COMMON],
  serviceCredential: ['ACCESS', 'CREATE CONNECTION', ...COMMON],
  connection: ['USE CONNECTION', 'CREATE FOREIGN CATALOG', ...COMMON],
  share: [],
  provider: [],
  recipient: [],
  cleanRoom: ['BROWSE', 'EXECUTE CLEAN ROOM TASK', 'MODIFY CLEAN ROOM', 'MANAGE', 'READ METADATA'],
} as const satisfies Record<SecurableType, readonly string[]>;

export type Privilege = (typeof PRIVILEGES)[SecurableType][number];

export const EVERY_PRIVILEGE: readonly Privilege[] = [...new Set(Object.values(PRIVILEGES).flat())];

/** ALL PRIVILEGES neither gives these nor, when revoked, takes them. */
export const OUTSIDE_ALL_PRIVILEGES: readonly string[] = [
  'MANAGE',
  'READ METADATA',
  'EXTERNAL USE SCHEMA',
  'EXTERNAL USE LOCATION',
];

const WRITING = /^(?:MODIFY|INSERT|UPDATE|DELETE|REFRESH|WRITE .*|CREATE .*)$/;

/** Any letter case, with spaces or underscores, as upper case with single spaces. */
export const spelledOut = (text: string): string =>
  text
    .replace(/[\s_]+/g, ' ')
    .trim()
    .toUpperCase();

const BY_SPELLING = new Map<string, Privilege>(EVERY_PRIVILEGE.map((privilege) => [privilege, privilege]));

export const parsePrivilege = (text: string): Privilege | undefined =>
  BY_SPELLING.get(text) ?? BY_SPELLING.get(spelledOut(text));

export const privilegesOfType = (type: EntityType): readonly Privilege[] =>
  isSecurableType(type) ? PRIVILEGES[type] : [];

/** What Databricks would accept in a grant on this object. */
export function grantableOn(scenario: Scenario, entity: Entity): readonly Privilege[] {
  const catalog = scenario.enclosing(entity, 'catalog');
  const isTable = entity.type === 'table';
  if (isTable && catalog?.connection !== undefined) return READABLE;
  const privileges = isTable && !entity.streaming ? TABLE : privilegesOfType(entity.type);
  return catalog?.provider === undefined
    ? privileges
    : privileges.filter((privilege) => !WRITING.test(privilege));
}

/** The grants that a workspace catalog gives its workspace's users, and an automatically enabled workspace its admins. */
export const DEFAULT_GRANTS = {
  workspaceCatalog: ['USE CATALOG'],
  defaultSchema: [
    'USE SCHEMA',
    'CREATE TABLE',
    'CREATE VOLUME',
    'CREATE MODEL',
    'CREATE FUNCTION',
    'CREATE MATERIALIZED VIEW',
  ],
  autoEnabledAdmins: [
    'CREATE CATALOG',
    'CREATE CLEAN ROOM',
    'CREATE CONNECTION',
    'CREATE EXTERNAL LOCATION',
    'CREATE SERVICE CREDENTIAL',
    'CREATE STORAGE CREDENTIAL',
    'CREATE SHARE',
    'CREATE RECIPIENT',
    'CREATE PROVIDER',
    'CREATE MATERIALIZED VIEW',
  ],
} as const satisfies Record<string, readonly Privilege[]>;
