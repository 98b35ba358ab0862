// The parameters that sessions start with, by their role and their database.
import { type ClusterState, type Database, oidOf, type ParameterDefault, type Role } from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import { quoteIfNeeded } from '@colonnade/sql';
import type { SessionSettings } from '../session/session.ts';
import { catalogTable, type SystemTable } from '../statements/system-table.ts';
import { shownName, withSetting } from './settings.ts';

/** A role's own come before its database's, and those for both before either. */
export function defaultSettings(state: ClusterState, user: Role, database: Database): SessionSettings {
  const rank = (one: ParameterDefault): number => (one.role ? 2 : 0) + (one.database ? 1 : 0);
  return [...state.parameterDefaults.values()]
    .filter((one) => (one.role ?? user.id) === user.id && (one.database ?? database.id) === database.id)
    .filter(({ name, role }) => name !== 'search_path' || role !== undefined || user.defaultSchema === undefined)
    .sort((a, b) => rank(a) - rank(b))
    .reduce<SessionSettings>((settings, { name, values }) => withSetting(settings, name, values), {});
}

export const PG_DB_ROLE_SETTING: SystemTable = catalogTable('pg_db_role_setting', ({ state }) => {
  const schemas = [...state.roles.values()].flatMap(({ id, defaultSchema }): ParameterDefault[] =>
    defaultSchema === undefined ? [] : [{ id, role: id, name: 'search_path', values: [defaultSchema] }],
  );
  const all = [...schemas, ...state.parameterDefaults.values()];
  return [...groupBy(all, ({ role, database }) => `${role} ${database}`).values()].map((same) => {
    const { role, database } = present(same[0]);
    return {
      setdatabase: database === undefined ? 0 : oidOf(database),
      setrole: role === undefined ? 0 : oidOf(role),
      setconfig: same.map(
        ({ name, values }) =>
          `${shownName(name)}=${(name === 'search_path' ? values.map(quoteIfNeeded) : values).join(', ')}`,
      ),
    };
  });
});
