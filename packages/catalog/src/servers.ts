import { z } from 'zod';
import type { Catalog } from './cluster.ts';
import { type Infer, objectId, text } from './records/fields.ts';
import { hasServer } from './table-kinds.ts';
import { type ForeignTable, optionsRecord, PUBLIC_ROLE } from './tables.ts';

/** How a role logs in to a server. */
export const userMappingRecord = z.object({
  /** A role's id, or PUBLIC_ROLE. */
  role: objectId,
  user: text.optional(),
  /** Encrypted under the cluster's key. */
  sealedPassword: text.optional(),
});
export type UserMapping = Infer<typeof userMappingRecord>;

/** A database of another system, whose tables are read as foreign tables. */
export const serverRecord = z.object({
  id: objectId,
  database: objectId,
  name: text,
  wrapper: text,
  /** It is only shown: admins alone change a server. */
  owner: objectId.optional(),
  options: optionsRecord,
  mappings: z.array(userMappingRecord),
});
export type Server = Infer<typeof serverRecord>;

export function serversIn(catalog: Catalog, database: number): Server[] {
  return [...catalog.servers.values()].filter((server) => server.database === database);
}

export function findServer(catalog: Catalog, database: number, name: string): Server | undefined {
  return serversIn(catalog, database).find((server) => server.name === name);
}

export function tablesAt(catalog: Catalog, server: Server): ForeignTable[] {
  return [...catalog.tables.values()].filter(hasServer).filter((table) => table.server === server.id);
}

/** The role's own mapping, or else the one for everybody. */
export function mappingFor({ mappings }: Server, role: number): UserMapping | undefined {
  return mappings.find((mapping) => mapping.role === role) ?? mappings.find((mapping) => mapping.role === PUBLIC_ROLE);
}
