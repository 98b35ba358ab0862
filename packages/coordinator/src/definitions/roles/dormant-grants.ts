// A grant on a table has no effect while its schema is closed, as after REVOKE USAGE.
import {
  type Catalog,
  type Grant,
  inheritedRoles,
  PUBLIC_ROLE,
  Rights,
  type Schema,
  type Table,
  tablesIn,
} from '@colonnade/catalog';

/** What one statement grants, by the table's id. */
export type Given = ReadonlyMap<number, readonly Grant[]>;

/** A table on which USAGE for the grantee would give somebody more than the statement does. */
export function openedBesides(catalog: Catalog, schema: Schema, grantee: number, given: Given): Table | undefined {
  const shutOut = [...catalog.roles.values()]
    .filter((role) => !new Rights(catalog, role).onSchema(schema, 'usage'))
    .map((role) => inheritedRoles(catalog, role).add(PUBLIC_ROLE))
    .filter((roles) => roles.has(grantee));
  const reached = new Set(shutOut.flatMap((roles) => [...roles]));
  const isGiven = (table: Table, { privilege, column }: Grant): boolean =>
    given.get(table.id)?.some((grant) => grant.privilege === privilege && (grant.column ?? column) === column) ?? false;
  return tablesIn(catalog, [schema.id]).find((table) =>
    table.grants.some((grant) => reached.has(grant.grantee) && !isGiven(table, grant)),
  );
}
