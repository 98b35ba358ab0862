export const PG_CATALOG_OID = 11;
export const DEFAULT_COLLATION_OID = 100;
export const C_COLLATION_OID = 950;
export const DEFAULT_TABLESPACE_OID = 1663;
export const FIRST_LOCALE_OID = 14_000;
/** These are numbered as they are listed. */
export const FIRST_LABEL_OID = 6 * 2 ** 27;
export const FIRST_DOMAIN_CHECK_OID = 7 * 2 ** 27;
/** From here up are the parts of tables: indexes, constraints and defaults. */
export const FIRST_DERIVED_OID = 2 ** 30;
