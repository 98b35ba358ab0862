import { type ClusterState, type Database, findDatabase, Rights, type Role, TIMESTAMPTZ } from '@colonnade/catalog';
import { ColonnadeError, present, stampOf } from '@colonnade/protocol';
import { parseValue } from '@colonnade/sql';
import type { ClientSession } from './client-session.ts';

/** Who has logged in. The stamp tells whether the password has changed since. */
export interface Login {
  readonly role: number;
  readonly stamp: string;
  /** If its password was made from a secret of the cluster, that one's fingerprint. It lasts no longer than that. */
  readonly secret?: string | undefined;
}

export interface Caller {
  readonly login: Login;
  readonly database: string;
  readonly session: ClientSession | undefined;
  readonly signal: AbortSignal;
  /** `host:port`, if it is known. */
  readonly peer?: string | undefined;
  /** It enforces the session's timeouts and a drain itself, since its calls may rest for long, as a cursor does. */
  readonly keepsTime?: boolean;
}

export function loginAs({ id, verifier }: Role): Login {
  return { role: id, stamp: stampOf(present(verifier)) };
}

export function hasExpired({ validUntil }: Role): boolean {
  return validUntil !== undefined && Number(parseValue(validUntil, TIMESTAMPTZ, 'UTC')) < Date.now() * 1000;
}

/** As in PostgreSQL, a session that `isConnected` outlasts its password's VALID UNTIL. */
export function userOf(state: ClusterState, login: Login, isConnected = false): Role {
  const user = state.roles.get(login.role);
  if (user && !isConnected && hasExpired(user))
    throw new ColonnadeError('28000', 'this login is no longer valid: its password has expired');
  if (user?.login && user.verifier && stampOf(user.verifier) === login.stamp) return user;
  throw new ColonnadeError('28000', 'this login is no longer valid: the user was dropped, or has a new password');
}

export function requireDatabase(state: ClusterState, name: string): Database {
  const database = findDatabase(state, name);
  if (database) return database;
  const similar = [...state.databases.values()].find((other) => other.name.toLowerCase() === name.toLowerCase());
  throw new ColonnadeError('3D000', `database "${name}" does not exist`, {
    hint: similar && `Database names keep their case: try "${similar.name}".`,
  });
}

/** Checked for every statement, so a lock or a new password takes effect at once. */
export function admit(
  state: ClusterState,
  { login, database: name, session }: Caller,
): { user: Role; database: Database } {
  const user = userOf(state, login, session?.process !== undefined);
  const database = requireDatabase(state, name);
  const forAnotherCluster = session !== undefined && session.via.length > 0;
  if (database.locked && (!user.admin || forAnotherCluster)) {
    throw new ColonnadeError('55000', `database "${name}" is locked`, {
      hint: `An admin opens it with: colonnade release ${name}`,
    });
  }
  if (database.grants && !new Rights(state, user).onDatabase(database, 'connect'))
    throw new ColonnadeError('42501', `permission denied for database "${name}"`, {
      detail: 'The user lacks CONNECT on it.',
    });
  return { user, database };
}
