/** That of `information_schema` follows it. */
export const PG_CATALOG_OID = 11;
export const DEFAULT_COLLATION_OID = 100;
export const C_COLLATION_OID = 950;
export const DEFAULT_TABLESPACE_OID = 1663;
export const FIRST_SYSTEM_TABLE_OID = 12_000;
/** Clients take any lower OID for the system's own. */
const FIRST_USER_OID = 16_384;
/** From here up are the parts of tables: indexes, constraints and defaults. */
export const FIRST_DERIVED_OID = 2 ** 30;

/** Of a role, a database, a schema or a table. */
export const oidOf = (id: number): number => FIRST_USER_OID + id;
