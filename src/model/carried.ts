import type { Entity, Id } from './entity';

// What Grantlab does not evaluate, and keeps so that a script can give it back. Only `to` ever holds an id.

/** What a filter or mask is passed. In a policy, `column` is the alias of a matched column. */
export interface FunctionArgument {
  readonly column?: string;
  /** As the API spells it: `4`, `'EU'`. */
  readonly constant?: string;
}

/** One of a policy's conditions on column tags. */
export interface ColumnMatch {
  readonly condition: string;
  readonly alias?: string;
}

export interface PartitionValue {
  readonly column: string;
  readonly like?: boolean;
  /** With neither this nor a property, the value is NULL. */
  readonly value?: string;
  readonly recipientProperty?: string;
}

/** How a share offers one of its assets. */
export interface SharedAs {
  readonly to: Id;
  readonly alias?: string;
  readonly partitions?: readonly { readonly values: readonly PartitionValue[] }[];
  readonly history?: boolean;
  readonly changeFeed?: boolean;
  readonly startVersion?: string;
  readonly comment?: string;
}

/** Fingerprints of the SQL of a view or routine. */
export interface DefinitionPrint {
  /** Of its query or expression, which exports give too. */
  readonly body?: string;
  /** Of what only code gives: its columns or parameters, or a model that is not compiled. */
  readonly code?: string;
  /** Of a body in an export of Grantlab's, which may only stand in for the real one. */
  readonly exported?: string;
  /** A statement put it in the place of one that was not recorded. */
  readonly replacesUnknown?: boolean;
}

/** A carried field without what only spells out a default: no arguments, or sharing without history. */
export function beyondDefaults(entity: Entity | undefined, key: keyof Entity): unknown {
  if (key === 'using') return entity?.using ?? [];
  if (key !== 'sharedAs') return entity?.[key];
  return (entity?.sharedAs ?? []).filter(({ to: _, ...offer }) => Object.values(offer).some(Boolean));
}

/** A privilege, level or entitlement that Grantlab does not interpret, as the API spells it. */
export interface OtherRight {
  readonly to: Id;
  readonly right: string;
}

/** Marks a level in `acl` as set on an object that the scenario cannot place above this one. */
export interface Inherited {
  readonly to: Id;
  readonly level: string;
  /** As the API names that object: `/directories/55`. */
  readonly from: string;
  /** The level that the principal also holds directly. */
  readonly direct?: string;
}

export const MANAGED_LISTS = [
  'grants',
  'acl',
  'members',
  'admins',
  'entitlements',
  'bindings',
  'recipients',
  'tags',
  'usedBy',
  'tokenUsers',
] as const;

/** The code that writes an object or one of its lists, and will write it again. */
export interface Manager {
  readonly tool: 'terraform' | 'bundle';
  /** `module.gold.databricks_grants.this["sales"]`, or in a bundle `resources.jobs.nightly`. */
  readonly address: string;
  /** The file that holds it, or the bundle's name. */
  readonly source?: string;
  /** Stands for the state or code that it is in, from one import to the next. */
  readonly deployment?: string;
  /** With none, it defines the object itself: its owner, run-as and other settings, and a share's assets. */
  readonly list?: (typeof MANAGED_LISTS)[number];
  /** It manages only this holder's part of the list, as `databricks_grant` and `databricks_group_member` do. */
  readonly to?: Id;
  /** It manages only this tag. */
  readonly tag?: string;
}

/** Where an import puts an object whose folder no file names. It is not a path in Databricks. */
export const UNPLACED_FOLDER = '/Unknown folder';

/** What a script gives a table that lists no columns. */
export const STAND_IN_COLUMN = 'grantlab_stand_in';

/** Every condition of a policy on column tags. A mask covers the columns of the first. */
export const columnMatches = ({ columns, alias, alsoColumns = [] }: Entity): ColumnMatch[] => [
  ...(columns === undefined ? [] : [{ condition: columns, alias }]),
  ...alsoColumns,
];

/** The fields that hold these conditions, with the one for the masked column first. */
export function matchFields(
  matches: readonly ColumnMatch[],
  masked?: string,
): Pick<Entity, 'columns' | 'alias' | 'alsoColumns'> {
  const isMasked = ({ alias }: ColumnMatch): boolean =>
    masked !== undefined && alias?.toLowerCase() === masked.toLowerCase();
  const first = matches.find(isMasked) ?? matches[0];
  const others = matches.filter((match) => match !== first);
  return {
    columns: first?.condition,
    alias: first?.alias,
    alsoColumns: others.length > 0 ? others : undefined,
  };
}

/** Whether two managers claim the same thing, so that the later replaces the earlier. */
export const claimOf = ({ tool, list, to, tag }: Manager): string => JSON.stringify([tool, list, to, tag]);

/** A record without its undefined keys, which would tell it from the same record read from a file. */
export const present = <T extends object>(record: T): T =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => value !== undefined)) as T;
