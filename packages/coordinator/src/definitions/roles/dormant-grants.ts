// A grant on a table has no effect while its schema is closed, as after REVOKE USAGE.
import {
  type Catalog,
  type Grant,
  PUBLIC_ROLE,
  Rights,
  rolesOf,
  type Schema,
  type Table,
  tablesIn,
} from '@colonnade/catalog';

/** What one statement grants. */
export interface Given {
  readonly tables: readonly Table[];
  readonly grants: readonly Grant[];
}

/** A table on which USAGE for the grantee would give somebody more than the statement does. */
export function openedBesides(catalog: Catalog, schema: Schema, grantee: number, given: Given): Table | undefined {
  const shutOut = [...catalog.roles.values()]
    .filter((role) => !new Rights(catalog, role).onSchema(schema, 'usage'))
    .map((role) => rolesOf(catalog, role).add(PUBLIC_ROLE))
    .filter((roles) => roles.has(grantee));
  const reached = new Set(shutOut.flatMap((roles) => [...roles]));
  const named = new Set(given.tables.map(({ id }) => id));
  const isGiven = (table: Table, { privilege }: Grant): boolean =>
    named.has(table.id) && given.grants.some((grant) => grant.privilege === privilege);
  return tablesIn(catalog, [schema.id]).find((table) =>
    table.grants.some((grant) => reached.has(grant.grantee) && !isGiven(table, grant)),
  );
}
