// The tables of `pg_catalog` about types.
import {
  ARRAY_INPUT,
  BUILTIN_TYPES,
  DESCRIPTIONS,
  FIRST_ADMIN,
  INTEGER,
  NAME,
  OID,
  ONE_CHAR,
  oidOf,
  postgresType,
  REGPROC,
  SMALLINT,
  typeOfOid,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { always, type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { C_COLLATION_OID, DEFAULT_COLLATION_OID, PG_CATALOG_OID } from '../oids.ts';
import { catalogName, categoryOf, collationOf, storageOf } from '../type-traits.ts';
import { NO, NO_OID, NO_TEXT, NO_TEXTS, YES } from './columns.ts';

const IN_CATALOG = always(OID, PG_CATALOG_OID);

const COLLATIONS = [
  { oid: DEFAULT_COLLATION_OID, collname: 'default' },
  { oid: C_COLLATION_OID, collname: 'C' },
  { oid: 951, collname: 'POSIX' },
];

export const TYPE_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_type',
    {
      oid: OID,
      typname: NAME,
      typnamespace: IN_CATALOG,
      typowner: always(OID, oidOf(FIRST_ADMIN)),
      typlen: SMALLINT,
      typtype: ONE_CHAR,
      typcategory: ONE_CHAR,
      typisdefined: YES,
      typdelim: always(ONE_CHAR, ','),
      typrelid: NO_OID,
      typelem: OID,
      typarray: OID,
      typinput: REGPROC,
      typstorage: ONE_CHAR,
      typnotnull: NO,
      typbasetype: NO_OID,
      typtypmod: always(INTEGER, -1),
      typndims: always(INTEGER, 0),
      typcollation: OID,
      typdefault: NO_TEXT,
      typacl: NO_TEXTS,
    },
    () =>
      BUILTIN_TYPES.flatMap(({ oid: own, arrayOid }) =>
        [own, arrayOid].filter(Boolean).map((oid) => {
          const type = present(typeOfOid(oid));
          return {
            oid,
            typname: catalogName(type),
            typlen: postgresType(type).length,
            typtype: type.kind === 'unknown' ? 'p' : categoryOf(type) === 'R' ? 'r' : 'b',
            typcategory: categoryOf(type),
            typelem: type.kind === 'array' ? postgresType(type.element).oid : 0,
            typarray: oid === own ? arrayOid : 0,
            typinput: oid === own ? 0 : ARRAY_INPUT.oid,
            typstorage: storageOf(type),
            typcollation: collationOf(type),
          };
        }),
      ),
  ),
  systemTable('pg_range', { rngtypid: OID, rngsubtype: OID, rngmultitypid: NO_OID }, () =>
    DESCRIPTIONS.flatMap(({ oid, subtype }) =>
      subtype ? [{ rngtypid: oid, rngsubtype: postgresType(subtype).oid }] : [],
    ),
  ),
  systemTable('pg_collation', { oid: OID, collname: NAME, collnamespace: IN_CATALOG }, () => COLLATIONS),
];
