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

export type RoleStatement =
  /** CREATE USER has `login: true` unless it says otherwise. */
  | { readonly kind: 'createRole'; readonly name: string; readonly options: RoleOptions }
  /** With no name, the current user. */
  | { readonly kind: 'alterRole'; readonly name?: string; readonly rename?: string; readonly options: RoleOptions }
  | { readonly kind: 'dropRole'; readonly names: readonly string[]; readonly ifExists: boolean }
  /** The grantee `public` is everyone. */
  | {
      readonly kind: 'grant';
      readonly revoke: boolean;
      readonly privileges: 'all' | readonly Privilege[];
      readonly target: GrantTarget;
      readonly grantees: readonly string[];
    }
  | {
      readonly kind: 'grantRole';
      readonly revoke: boolean;
      readonly roles: readonly string[];
      readonly grantees: readonly string[];
    };
