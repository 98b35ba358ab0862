// PostgreSQL's own roles. They are in no catalog, and their ids, which are negative, give the OIDs that they have there.
import type { Catalog, Role } from './cluster.ts';
import { FIRST_USER_OID } from './types/defined.ts';

function predefined(oid: number, name: string, ...parents: Role[]): Role {
  return { id: oid - FIRST_USER_OID, name, login: false, admin: false, memberOf: parents.map(({ id }) => id) };
}

export const READ_ALL_DATA: Role = predefined(6181, 'pg_read_all_data');
export const WRITE_ALL_DATA: Role = predefined(6182, 'pg_write_all_data');
export const READ_ALL_STATS: Role = predefined(3375, 'pg_read_all_stats');
export const SIGNAL_BACKEND: Role = predefined(4200, 'pg_signal_backend');

const MONITORING = [predefined(3374, 'pg_read_all_settings'), READ_ALL_STATS, predefined(3377, 'pg_stat_scan_tables')];

const PREDEFINED_ROLES: readonly Role[] = [
  READ_ALL_DATA,
  WRITE_ALL_DATA,
  predefined(3373, 'pg_monitor', ...MONITORING),
  ...MONITORING,
  SIGNAL_BACKEND,
];

export const findPredefinedRole = (name: string): Role | undefined =>
  PREDEFINED_ROLES.find((role) => role.name === name);

/** One of the catalog's, or a predefined one. */
export function roleWithId({ roles }: Catalog, id: number): Role | undefined {
  return id < 0 ? PREDEFINED_ROLES.find((role) => role.id === id) : roles.get(id);
}

export const allRoles = ({ roles }: Catalog): Role[] => [...roles.values(), ...PREDEFINED_ROLES];
