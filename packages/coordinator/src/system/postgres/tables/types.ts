// The tables of `pg_catalog` about types.

import {
  ARRAY_INPUT,
  BOOLEAN,
  DESCRIPTIONS,
  type DefinedType,
  descriptionOf,
  FIRST_ADMIN,
  INTEGER,
  labelsOf,
  NAME,
  NAMED_TYPES,
  OID,
  ONE_CHAR,
  oidOf,
  postgresType,
  REAL,
  RECORD,
  REGPROC,
  SMALLINT,
  type SqlType,
  TEXT,
  typeOfOid,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import type { BindingContext } from '../../../session/contexts.ts';
import { always, type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { defaultText } from '../../written-text.ts';
import { PG_COLLATION } from '../collations.ts';
import { arrayOidOf, typesOf, typesWithRowsOf } from '../defined-types.ts';
import { FIRST_LABEL_OID, PG_CATALOG_OID } from '../oids.ts';
import { catalogName, categoryOf, collationOf, storageOf } from '../type-traits.ts';
import { NO_OID, NO_TEXTS, YES } from './columns.ts';

const RECORDS = { oid: descriptionOf(RECORD).arrayOid, type: { kind: 'array', element: RECORD } } as const;

/** By category. */
const TYPE_TYPES: Readonly<Record<string, string>> = { X: 'p', E: 'e', R: 'r', C: 'c' };

/** Without `arrayOid`, it is itself an array type. */
const typeRow = (type: SqlType, arrayOid: number | undefined) => ({
  oid: postgresType(type).oid,
  typname: catalogName(type),
  typnamespace: PG_CATALOG_OID,
  typowner: oidOf(FIRST_ADMIN),
  typlen: postgresType(type).length,
  typtype: type === RECORD ? 'p' : (TYPE_TYPES[categoryOf(type)] ?? 'b'),
  typrelid: type.kind === 'row' && type.id !== undefined ? oidOf(type.id) : 0,
  typcategory: categoryOf(type),
  typelem: type.kind === 'array' ? postgresType(type.element).oid : 0,
  typarray: arrayOid ?? 0,
  typinput: arrayOid === undefined ? ARRAY_INPUT.oid : 0,
  typstorage: storageOf(type),
  typnotnull: false,
  typbasetype: 0,
  typtypmod: -1,
  typcollation: collationOf(type),
  typdefault: undefined as string | undefined,
});

function definedRows(context: BindingContext, defined: DefinedType): ReturnType<typeof typeRow>[] {
  const { id, name, schema, owner, type, domain } = defined;
  const home = { typnamespace: oidOf(schema), typowner: oidOf(owner) };
  const row = { ...typeRow(type, arrayOidOf(defined)), ...home };
  const arrays = type.kind === 'array' ? [] : [{ ...typeRow({ kind: 'array', element: type }, undefined), ...home }];
  if (!domain) return [row, ...arrays];
  const base = domain.over === undefined ? postgresType(type) : { oid: oidOf(domain.over), modifier: -1 };
  const rules = {
    typnotnull: domain.notNull,
    typdefault: defaultText(context, {
      type,
      default: domain.default?.sql,
      defaultZone: domain.default?.timeZone,
      defaultTypes: domain.default?.types,
    }),
    typbasetype: base.oid,
    typtypmod: base.modifier,
  };
  return [
    { ...row, oid: oidOf(id), typname: name, typtype: 'd', typrelid: 0, typelem: 0, ...rules },
    ...arrays.map((array) => ({ ...array, oid: arrayOidOf(defined), typname: `_${name}`, typelem: oidOf(id) })),
  ];
}

export const TYPE_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_type',
    {
      oid: OID,
      typname: NAME,
      typnamespace: OID,
      typowner: OID,
      typlen: SMALLINT,
      typtype: ONE_CHAR,
      typcategory: ONE_CHAR,
      typisdefined: YES,
      typdelim: always(ONE_CHAR, ','),
      typrelid: OID,
      typelem: OID,
      typarray: OID,
      typinput: REGPROC,
      typstorage: ONE_CHAR,
      typnotnull: BOOLEAN,
      typbasetype: OID,
      typtypmod: INTEGER,
      typndims: always(INTEGER, 0),
      typcollation: OID,
      typdefault: TEXT,
      typacl: NO_TEXTS,
    },
    (context) => [
      ...NAMED_TYPES.flatMap(({ oid, arrayOid }) =>
        [oid, arrayOid]
          .filter(Boolean)
          .map((own) => typeRow(present(typeOfOid(own)), own === oid ? arrayOid : undefined)),
      ),
      { ...typeRow(RECORD, RECORDS.oid), typcategory: 'P' },
      { ...typeRow(RECORDS.type, undefined), typtype: 'p', typcategory: 'P' },
      ...typesWithRowsOf(context).flatMap((defined) => definedRows(context, defined)),
    ],
  ),
  systemTable('pg_enum', { oid: OID, enumtypid: OID, enumsortorder: REAL, enumlabel: NAME }, (context) =>
    typesOf(context)
      .flatMap(({ id, type, sortOrders }) =>
        (sortOrders && type.kind === 'enum' ? labelsOf(type) : []).map(({ label }, at) => ({
          enumtypid: oidOf(id),
          enumsortorder: sortOrders?.[at],
          enumlabel: label,
        })),
      )
      .map((row, at) => ({ ...row, oid: FIRST_LABEL_OID + at })),
  ),
  systemTable('pg_range', { rngtypid: OID, rngsubtype: OID, rngmultitypid: NO_OID }, () =>
    DESCRIPTIONS.flatMap(({ oid, subtype }) =>
      subtype ? [{ rngtypid: oid, rngsubtype: postgresType(subtype).oid }] : [],
    ),
  ),
  PG_COLLATION,
];
