// The tables and views of `pg_catalog` and `information_schema`, as PostgreSQL 15 declares them.
import { CATALOG_TYPES, NAMED_TYPES, type ScalarType, type SqlType, TEXT } from '@colonnade/catalog';
import { CATALOGS } from './catalogs.ts';

export interface CatalogShape {
  readonly schema: string;
  readonly name: string;
  readonly oid: number;
  readonly isView: boolean;
  readonly columns: readonly { readonly name: string; readonly type: SqlType; readonly notNull: boolean }[];
}

/** PostgreSQL numbers `information_schema` as it installs it, so those OIDs differ from server to server. */
export const INFORMATION_SCHEMA_OID = 13_000;

const TYPES = new Map([...NAMED_TYPES, ...CATALOG_TYPES].map(({ name, type }) => [name, type]));

/** A type that we lack, such as `anyarray`, is shown as text. So are the elements of an array of `regtype`. */
function typeNamed(name: string): SqlType {
  if (!name.startsWith('_')) return TYPES.get(name) ?? TEXT;
  return { kind: 'array', element: name === '_regtype' ? TEXT : (typeNamed(name.slice(1)) as ScalarType) };
}

function shapeOf(entry: string, position: number): CatalogShape {
  const [head = '', ...columns] = entry.trim().split(/\s+/);
  const [schema = '', name = '', kind, oid] = head.split(/[.,]/);
  return {
    schema,
    name,
    oid: oid ? Number(oid) : INFORMATION_SCHEMA_OID + 1 + position,
    isView: kind === 'v',
    columns: columns.map((column) => {
      const [own = '', type = ''] = column.split(/[:!]/);
      return { name: own, type: typeNamed(type), notNull: column.endsWith('!') };
    }),
  };
}

export const CATALOG_SHAPES: readonly CatalogShape[] = CATALOGS.split('\n\n').map(shapeOf);

const BY_NAME = new Map(CATALOG_SHAPES.map((shape) => [`${shape.schema}.${shape.name}`, shape]));

export const catalogShape = (name: string, schema = 'pg_catalog'): CatalogShape | undefined =>
  BY_NAME.get(`${schema}.${name}`);
