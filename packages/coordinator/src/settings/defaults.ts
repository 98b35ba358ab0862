// The parameters that sessions start with, by their role and their database.
import { type ClusterState, type Database, oidOf, type ParameterDefault, type Role } from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import { quoteIfNeeded } from '@colonnade/sql';
import { defaultsFor, imposedOn, lowerOf } from '../session/role-limits.ts';
import type { SessionSettings } from '../session/session.ts';
import { catalogTable, type SystemTable } from '../statements/system-table.ts';
import { shownName, withSetting } from './settings.ts';

export function defaultSettings(state: ClusterState, user: Role, database: Database): SessionSettings {
  const settings = defaultsFor(state, user, database)
    .filter(({ name, role }) => name !== 'search_path' || role !== undefined || user.defaultSchema === undefined)
    // The other limits are looked up for each statement, so that a change reaches open sessions.
    .filter(({ name, imposed }) => !imposed || name === 'statement_timeout')
    .reduce<SessionSettings>((before, { name, values }) => withSetting(before, name, values), {});
  if (user.admin || settings.statementTimeoutMs === undefined) return settings;
  const { statementTimeoutMs } = imposedOn(state, user, database);
  return { ...settings, statementTimeoutMs: lowerOf(settings.statementTimeoutMs, statementTimeoutMs) };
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
