import { crc32 } from 'node:zlib';
import { present } from '@colonnade/protocol';
import { catalogShape } from '@colonnade/sql';

/** Of a table of `pg_catalog`. */
export const catalogOid = (name: string): number => present(catalogShape(name), name).oid;

export const LANGUAGES = { internal: 12, sql: 14 };
export const HEAP_OID = 2;
export const DATABASE_OWNER = { oid: 6171, name: 'pg_database_owner' };
export const PG_CATALOG_OID = 11;
export const DEFAULT_COLLATION_OID = 100;
export const C_COLLATION_OID = 950;
export const DEFAULT_TABLESPACE_OID = 1663;
export const FIRST_LOCALE_OID = 14_000;
/** These are numbered as they are listed. */
export const FIRST_LABEL_OID = 6 * 2 ** 27;
export const FIRST_DOMAIN_CHECK_OID = 7 * 2 ** 27;
/** From here up are the parts of tables: indexes, constraints and defaults. */
const FIRST_DERIVED_OID = 2 ** 30;

/** A view has one rule. */
export const ruleOid = (view: number): number => FIRST_DERIVED_OID + view;

/** For what has no id. Its OID comes from a name: the same in every statement, but for a collision. */
export function oidDeriver(): (name: string) => number {
  const taken = new Set<number>();
  return (name) => {
    let hash = crc32(name);
    while (taken.has(hash % FIRST_DERIVED_OID)) hash++;
    taken.add(hash % FIRST_DERIVED_OID);
    return FIRST_DERIVED_OID + (hash % FIRST_DERIVED_OID);
  };
}
