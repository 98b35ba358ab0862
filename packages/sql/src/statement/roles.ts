import type { Privilege } from '@colonnade/catalog';
import type { TableName } from './names.ts';

/** In place of a role's name. No name has a NUL. */
export const CURRENT_USER = '\0current user';
export const SESSION_USER = '\0session user';

/** What CREATE and ALTER say about a user or role. What is not said is absent. */
export interface RoleOptions {
  readonly password?: string | null;
  readonly login?: boolean;
  /** SUPERUSER */
  readonly admin?: boolean;
  readonly replication?: boolean;
  readonly createsRoles?: boolean;
  readonly createsDatabases?: boolean;
  readonly bypassesPolicies?: boolean;
  readonly noInherit?: boolean;
  /** -1 is none. */
  readonly connectionLimit?: number;
  readonly validUntil?: string;
  /** IN ROLE, ROLE and ADMIN, which only CREATE takes. */
  readonly inRoles?: readonly string[];
  readonly members?: readonly string[];
  readonly admins?: readonly string[];
  readonly fullName?: string;
  readonly defaultSchema?: string;
  readonly defaultRole?: string;
}

export type GrantTarget =
  | { readonly kind: 'tables' | 'sequences' | 'types' | 'domains'; readonly names: readonly TableName[] }
  | { readonly kind: 'databases'; readonly databases: readonly string[] }
  | { readonly kind: 'schemas' | 'allTables' | 'allSequences'; readonly schemas: readonly string[] }
  /** ALTER DEFAULT PRIVILEGES … No schemas means all of them, and no creators the current role. */
  | {
      readonly kind: 'futureTables' | 'futureSequences';
      readonly schemas: readonly string[];
      readonly creators: readonly string[];
    };

/** What every GRANT and REVOKE says. */
export interface GrantClauses {
  readonly revoke: boolean;
  /** `public` is everyone. */
  readonly grantees: readonly string[];
  /** The right to pass it on is given too, or only that is taken away. */
  readonly option: boolean;
  readonly cascade: boolean;
  /** GRANTED BY */
  readonly grantor: string | undefined;
}

export interface NamedPrivilege {
  readonly privilege: Privilege | 'all';
  readonly columns?: readonly string[] | undefined;
}

export type RoleStatement =
  /** CREATE USER has `login: true` unless it says otherwise. */
  | { readonly kind: 'createRole'; readonly name: string; readonly options: RoleOptions }
  /** With no name, the current user. */
  | { readonly kind: 'alterRole'; readonly name?: string; readonly rename?: string; readonly options: RoleOptions }
  | { readonly kind: 'dropRole'; readonly names: readonly string[]; readonly ifExists: boolean }
  | ({
      readonly kind: 'grant';
      readonly privileges: readonly NamedPrivilege[];
      readonly target: GrantTarget;
    } & GrantClauses)
  | ({ readonly kind: 'grantRole'; readonly roles: readonly string[] } & GrantClauses);
