// The tables of `pg_catalog` about types.
import {
  DESCRIPTIONS,
  type DefinedType,
  descriptionOf,
  FIRST_ADMIN,
  labelsOf,
  oidOf,
  postgresType,
  type SqlType,
  TEXT,
} from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { builtinRows } from '@colonnade/sql';
import { isDumping } from '../../../names/remembered.ts';
import type { BindingContext, NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { defaultText } from '../../written-text.ts';
import { accessList, accessToType } from '../access-lists.ts';
import { collationRows } from '../collations.ts';
import { arrayOidOf, typesOf, typesWithRowsOf } from '../defined-types.ts';
import { extensionNamed, extensionOfType } from '../extensions.ts';
import { FIRST_LABEL_OID, PG_CATALOG_OID } from '../oids.ts';
import { partClasses } from '../operator-classes.ts';
import { catalogName, categoryOf, collationOf, layoutOf, storageOf } from '../type-traits.ts';

const COMMON = {
  typnamespace: PG_CATALOG_OID,
  typowner: oidOf(FIRST_ADMIN),
  typisdefined: true,
  typdelim: ',',
  typtypmod: -1,
};

/** By category: its `typtype`, and how the names of its input and output functions begin. */
const FAMILIES: Readonly<Record<string, readonly [string, string]>> = {
  A: ['b', 'array_'],
  E: ['e', 'enum_'],
  C: ['c', 'record_'],
};

let functions: ReadonlyMap<string, number> | undefined;

function functionOid(name: string): number | undefined {
  functions ??= new Map(builtinRows('pg_proc').map(({ proname, oid }) => [proname, oid]));
  return functions.get(name);
}

function typeRow(context: NameContext, type: SqlType, arrayOid = 0): SystemRow {
  const [typtype, prefix] = FAMILIES[categoryOf(type)] ?? ['b', 'text'];
  const { oid, length } = postgresType(type);
  const { align, byValue } = layoutOf(type);
  return {
    ...COMMON,
    ...{ oid, typname: catalogName(type), typlen: length, typbyval: byValue, typtype, typcategory: categoryOf(type) },
    typrelid: type.kind === 'row' && type.id !== undefined ? oidOf(type.id) : 0,
    typsubscript: type.kind === 'array' ? functionOid('array_subscript_handler') : 0,
    typanalyze: type.kind === 'array' ? functionOid('array_typanalyze') : 0,
    typelem: type.kind === 'array' ? postgresType(type.element).oid : 0,
    typarray: arrayOid,
    typinput: functionOid(`${prefix}in`),
    typoutput: functionOid(`${prefix}out`),
    typreceive: type.kind === 'opaque' ? 0 : functionOid(`${prefix}recv`),
    typsend: type.kind === 'opaque' ? 0 : functionOid(`${prefix}send`),
    ...{ typalign: align, typstorage: storageOf(type), typcollation: collationOf(type, context) },
  };
}

function domainRow(context: BindingContext, { type, domain }: DefinedType): SystemRow {
  const { over, notNull, default: given } = present(domain);
  const base = over === undefined ? postgresType(type) : { oid: oidOf(over), modifier: -1 };
  const text = defaultText(context, {
    type,
    default: given?.sql,
    defaultZone: given?.timeZone,
    defaultTypes: given?.types,
  });
  const builtin = builtinRows('pg_type').find(({ oid }) => oid === postgresType(type).oid);
  return {
    ...(builtin && { typoutput: builtin.typoutput, typsend: builtin.typsend }),
    ...{
      typtype: 'd',
      typrelid: 0,
      typelem: 0,
      typsubscript: 0,
      typinput: functionOid('domain_in'),
      typreceive: functionOid('domain_recv'),
    },
    ...{
      typnotnull: notNull,
      typbasetype: base.oid,
      typtypmod: base.modifier,
      typndims: Number(type.kind === 'array'),
    },
    ...{ typdefaultbin: text, typdefault: text },
  };
}

function definedRows(context: BindingContext, defined: DefinedType): SystemRow[] {
  const { id, name, schema, owner, type, domain } = defined;
  const home = { typnamespace: oidOf(schema), typowner: oidOf(owner) };
  // Of another system's type we have only the text, and no function to make it again with.
  const isText = type.kind === 'opaque' && !domain && isDumping(context) && !extensionOfType(defined);
  const row = {
    ...typeRow(context, type, arrayOidOf(defined)),
    ...{ ...home, oid: oidOf(id), typname: name, typacl: accessList(context, accessToType(context, defined)) },
    ...(domain && domainRow(context, defined)),
    ...(isText && { typtype: 'd', typbasetype: postgresType(TEXT).oid }),
  };
  if (type.kind === 'array') return [row];
  const array = typeRow(context, { kind: 'array', element: type });
  return [row, { ...array, ...home, oid: arrayOidOf(defined), typname: `_${name}`, typelem: oidOf(id) }];
}

function citextRows(context: NameContext): SystemRow[] {
  const element = { kind: 'citext' } as const;
  const typnamespace = extensionNamed(context, 'citext')?.namespace.oid ?? PG_CATALOG_OID;
  const rows = [
    typeRow(context, element, descriptionOf(element).arrayOid),
    typeRow(context, { kind: 'array', element }),
  ];
  return rows.map((row) => ({ ...row, typnamespace }));
}

export const TYPE_TABLES: readonly SystemTable[] = [
  catalogTable('pg_type', (context) => [
    ...builtinRows('pg_type').map((row) => ({ ...COMMON, ...row, ...(row.typname === 'box' && { typdelim: ';' }) })),
    ...citextRows(context),
    ...typesWithRowsOf(context).flatMap((defined) => definedRows(context, defined)),
  ]),
  catalogTable('pg_enum', (context) =>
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
  catalogTable('pg_range', (context) =>
    DESCRIPTIONS.flatMap(({ oid, subtype: type }) => {
      if (!type) return [];
      const { classes } = partClasses(
        context,
        { columns: [{ id: 1, name: '', type, notNull: false }] },
        [{ column: 1 }],
        'btree',
      );
      return { rngtypid: oid, rngsubtype: postgresType(type).oid, rngsubopc: classes[0] };
    }),
  ),
  catalogTable('pg_collation', collationRows),
];
