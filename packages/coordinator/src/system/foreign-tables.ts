// Servers and user mappings. No password is shown, not even sealed.

import { INTEGER, JSON_TYPE, mappingFor, type Server, serversIn, TEXT } from '@colonnade/catalog';
import type { NameContext } from '../session/contexts.ts';
import { type SystemTable, systemTable } from '../statements/system-table.ts';

export function usableServers({ state, database, rights, actor }: NameContext): Server[] {
  return serversIn(state, database.id).filter((server) => rights.admin || mappingFor(server, actor.id));
}

export const FOREIGN_TABLES: readonly SystemTable[] = [
  systemTable('servers', { id: INTEGER, name: TEXT, wrapper: TEXT, options: JSON_TYPE }, (context) =>
    usableServers(context).map(({ id, name, wrapper, options }) => ({
      id,
      name,
      wrapper,
      options: JSON.stringify(options),
    })),
  ),
  systemTable('user_mappings', { server: TEXT, username: TEXT, remote_user: TEXT }, (context) =>
    usableServers(context).flatMap((server) =>
      server.mappings
        .filter((mapping) => context.rights.admin || mapping === mappingFor(server, context.actor.id))
        .map(({ role, user }) => ({
          server: server.name,
          username: context.state.roles.get(role)?.name ?? 'public',
          remote_user: user,
        })),
    ),
  ),
];
