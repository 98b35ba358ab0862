// The tables of `pg_catalog` that clients read for kinds of object that Colonnade does not have.
import { BOOLEAN, NAME, OID, ONE_CHAR, type SqlType, TEXT } from '@colonnade/catalog';
import { type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { OIDS } from './columns.ts';

const COLUMNS: Readonly<Record<string, Record<string, SqlType>>> = {
  pg_extension: { oid: OID, extname: NAME, extowner: OID, extnamespace: OID, extversion: TEXT },
  pg_policy: {
    oid: OID,
    polname: NAME,
    polrelid: OID,
    polcmd: ONE_CHAR,
    polpermissive: BOOLEAN,
    polroles: OIDS,
    polqual: TEXT,
    polwithcheck: TEXT,
  },
  pg_rewrite: { oid: OID, rulename: NAME, ev_class: OID, ev_enabled: ONE_CHAR },
  pg_trigger: {
    oid: OID,
    tgparentid: OID,
    tgrelid: OID,
    tgname: NAME,
    tgfoid: OID,
    tgenabled: ONE_CHAR,
    tgisinternal: BOOLEAN,
  },
};

export const EMPTY_TABLES: readonly SystemTable[] = Object.entries(COLUMNS).map(([name, columns]) =>
  systemTable(name, columns, () => []),
);
