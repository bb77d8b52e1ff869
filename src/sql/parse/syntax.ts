import type { DENIABLE_TYPES } from '../../model/entity';
import type { DefinitionPrint, FunctionArgument, SharedAs, ColumnMatch } from '../../model/carried';
import type { SecurableType } from '../../model/entity';
import type { HiveType } from '../../model/hive';
import type { Word } from './cursor';
import type { Span } from './tokens';

/** A dotted name as written, which may still lack its catalog or schema. */
export interface Name extends Span {
  readonly parts: readonly string[];
}

/** What a statement calls an object. `credential` is either kind of credential. */
export type ObjectWord = SecurableType | HiveType | 'credential';

export interface SqlTarget {
  readonly kind: ObjectWord;
  /** No parts for the metastore, or for the current catalog. */
  readonly name: Name;
}

export type ObjectAction = 'select' | 'insert' | 'update' | 'delete' | 'maintain' | 'refresh' | 'execute';

/** One thing that a query does to one object. */
export type QueryAccess =
  | {
      readonly on: 'object';
      readonly action: ObjectAction | 'remote-query';
      readonly target: SqlTarget;
      /** A call by a bare name, which is a built-in function unless the current schema has one so named. */
      readonly maybeBuiltIn?: boolean;
      readonly isMergeTarget?: boolean;
    }
  | { readonly on: 'path'; readonly action: 'read-files' | 'write-files'; readonly path: Word }
  | { readonly on: 'secretScope'; readonly action: 'read'; readonly scope: Word };

export interface QueryBody {
  readonly accesses: readonly QueryAccess[];
  /** Where it names objects in a way that only running it would settle. */
  readonly unread?: Span;
  /** Whether it reads a DataFrame's temporary view. Its sources are known of the whole notebook at most. */
  readonly readsFrame?: boolean;
}

/** Who a filter or mask function leaves alone. */
export interface Exempts {
  readonly principals: readonly string[];
  /** Whether it certainly affects everyone else. */
  readonly complete: boolean;
}

/** A filter or mask. Without `using`, its arguments could not be read. */
export interface ProtectionCall {
  readonly name: Name;
  readonly using?: readonly FunctionArgument[];
}

export interface ColumnDefinition {
  readonly name: string;
  readonly mask?: ProtectionCall;
}

/** The clauses of CREATE that bear on access. */
export interface Definition {
  comment?: string;
  path?: string;
  managedLocation?: string;
  credential?: Name;
  connection?: Name;
  /** `provider.share` */
  share?: Name;
  streaming?: boolean;
  columns?: readonly ColumnDefinition[];
  rowFilter?: ProtectionCall;
  body?: QueryBody;
  print?: DefinitionPrint;
  /** A fingerprint of the clauses that are neither read nor known to be harmless. */
  unread?: string;
  security?: 'invoker' | 'definer';
  exempts?: Exempts;
}

export type Alteration =
  | { readonly what: 'owner'; readonly to: Word }
  | { readonly what: 'rename'; readonly to: Name }
  | { readonly what: 'comment'; readonly text: string | undefined; readonly column?: string }
  /** A value of `undefined` removes the tag. */
  | {
      readonly what: 'tags';
      readonly tags: ReadonlyMap<string, string | undefined>;
      readonly column?: string;
    }
  | { readonly what: 'rowFilter'; readonly function: ProtectionCall | undefined }
  | { readonly what: 'mask'; readonly column: string; readonly function: ProtectionCall | undefined }
  | {
      readonly what: 'addColumns';
      readonly columns: readonly ColumnDefinition[];
      readonly isUnread?: boolean;
    }
  | { readonly what: 'dropColumns'; readonly columns: readonly string[] }
  | { readonly what: 'renameColumn'; readonly column: string; readonly to: string }
  | { readonly what: 'query'; readonly body: QueryBody; readonly print: DefinitionPrint }
  | {
      readonly what: 'addAsset' | 'alterAsset';
      readonly asset: SqlTarget;
      readonly offer: Omit<SharedAs, 'to'>;
    }
  | { readonly what: 'removeAsset'; readonly asset: SqlTarget }
  | { readonly what: 'path' | 'managedLocation'; readonly path: string }
  | { readonly what: 'credential'; readonly credential: Name }
  /** Properties, constraints, options: checked, but not kept in a scenario. */
  | { readonly what: 'other'; readonly setsOptions?: boolean; readonly isHarmless?: boolean };

export interface PolicyDefinition {
  kind: 'rowFilter' | 'columnMask' | 'grant' | 'deny';
  for?: (typeof DENIABLE_TYPES)[number];
  to: readonly Word[];
  except: readonly Word[];
  comment?: string;
  function?: Name;
  privileges?: readonly Word[];
  when?: string;
  matches: readonly ColumnMatch[];
  /** The alias after ON COLUMN. */
  masked?: string;
  /** Undefined where they could not be read. */
  using?: readonly FunctionArgument[];
}

export interface PrivilegeStatement {
  readonly is: 'grant' | 'revoke' | 'deny';
  readonly privileges: readonly Word[];
  readonly target: SqlTarget;
  readonly principals: readonly Word[];
}

export interface CreateStatement {
  readonly is: 'create';
  readonly target: SqlTarget;
  readonly existing: 'fail' | 'keep' | 'replace';
  readonly temporary: boolean;
  readonly definition: Definition;
}

export type Statement =
  | PrivilegeStatement
  | CreateStatement
  | { readonly is: 'use'; readonly target: SqlTarget }
  | {
      readonly is: 'alter';
      readonly target: SqlTarget;
      readonly change: Alteration;
      readonly ifExists?: boolean;
    }
  | { readonly is: 'drop'; readonly target: SqlTarget; readonly ifExists: boolean; readonly cascade: boolean }
  | {
      readonly is: 'createPolicy';
      readonly name: Word;
      readonly target: SqlTarget;
      readonly replace: boolean;
      readonly policy: PolicyDefinition;
    }
  | { readonly is: 'repairPrivileges'; readonly target: SqlTarget }
  | { readonly is: 'dropPolicy'; readonly name: Word; readonly target: SqlTarget; readonly ifExists: boolean }
  | {
      readonly is: 'group';
      readonly verb: 'create' | 'add' | 'remove' | 'drop';
      readonly name: Word;
      readonly members: readonly Word[];
    }
  /** Not Databricks SQL, in which principals cannot be made. */
  | {
      readonly is: 'createPrincipal';
      readonly type: 'user' | 'servicePrincipal' | 'group';
      readonly name: Word;
      readonly applicationId?: string;
      readonly ifNotExists: boolean;
    }
  /** Not Databricks SQL either: how an export names the metastore, or the workspace, of what follows. */
  | { readonly is: 'metastore'; readonly name: string }
  | { readonly is: 'workspace'; readonly name: string }
  | { readonly is: 'query'; readonly body: QueryBody }
  | { readonly is: 'showGrants'; readonly target: SqlTarget; readonly principal?: Word }
  | { readonly is: 'showObjects'; readonly kind: ObjectWord; readonly within?: Name; readonly like?: string }
  | { readonly is: 'showPrincipals'; readonly type: 'user' | 'group'; readonly like?: string }
  | { readonly is: 'showPolicies'; readonly target: SqlTarget; readonly inherited: boolean }
  | { readonly is: 'showAssets' | 'describe'; readonly target: SqlTarget }
  /** Has no bearing on access, such as SET or DECLARE. */
  | { readonly is: 'inert' };

export type StatementOf<Is extends Statement['is']> = Statement & { readonly is: Is };
