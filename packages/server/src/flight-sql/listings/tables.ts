import { TABLE_KINDS, typeName } from '@colonnade/catalog';
import { decodeSchema } from '@colonnade/client';
import type { DatabaseObjects, ListedTable } from '@colonnade/coordinator';
import { resultSchemaHeader } from '@colonnade/kernel';
import { type flightSql, present } from '@colonnade/protocol';
import { Binary, Field, Schema, Utf8 } from 'apache-arrow';
import { framed } from '../arrow-stream.ts';
import { headerOf, type Listing, listing, optional, required } from './listing.ts';
import { matcher } from './pattern.ts';

const TEXT = new Utf8();
/** A caller is in one database, and is told of no other. */
export function isOwnCatalog({ database }: DatabaseObjects, catalog: string | undefined): boolean {
  return (catalog ?? database) === database;
}

export function catalogs(): Listing {
  return listing([required('catalog_name', TEXT)], ({ database }) => [{ catalog_name: database }]);
}

export function schemas({ catalog, dbSchemaFilterPattern }: flightSql.CommandGetDbSchemas): Listing {
  return listing([optional('catalog_name', TEXT), required('db_schema_name', TEXT)], (objects) =>
    (isOwnCatalog(objects, catalog) ? objects.schemas : [])
      .filter(matcher(dbSchemaFilterPattern))
      .map((name) => ({ catalog_name: objects.database, db_schema_name: name })),
  );
}

export function tableTypes(): Listing {
  const names = Object.values(TABLE_KINDS)
    .map(({ name }) => name.toUpperCase())
    .sort();
  return listing([required('table_type', TEXT)], () => names.map((name) => ({ table_type: name })));
}

export function tables(command: flightSql.CommandGetTables): Listing {
  const { catalog, tableTypes, includeSchema } = command;
  const [inSchema, named] = [matcher(command.dbSchemaFilterPattern), matcher(command.tableNameFilterPattern)];
  const fields = [
    optional('catalog_name', TEXT),
    optional('db_schema_name', TEXT),
    required('table_name', TEXT),
    required('table_type', TEXT),
    ...(includeSchema ? [required('table_schema', new Binary())] : []),
  ];
  return listing(fields, (objects) =>
    (isOwnCatalog(objects, catalog) ? objects.tables : [])
      .filter(({ schemaName, name }) => inSchema(schemaName) && named(name))
      .filter(({ kind }) => tableTypes.length === 0 || tableTypes.includes(TABLE_KINDS[kind].name.toUpperCase()))
      .map((table) => ({
        catalog_name: objects.database,
        db_schema_name: table.schemaName,
        table_name: table.name,
        table_type: TABLE_KINDS[table.kind].name.toUpperCase(),
        table_schema: includeSchema && framed(headerOf(arrowSchemaOf(objects.database, table))),
      })),
  );
}

function arrowSchemaOf(database: string, table: ListedTable): Schema {
  const { fields } = decodeSchema(resultSchemaHeader(table.columns));
  return new Schema(
    table.columns.map(({ name, type, notNull, identity }, position) => {
      const field = present(fields[position]);
      const details = Object.entries({
        CATALOG_NAME: database,
        DB_SCHEMA_NAME: table.schemaName,
        TABLE_NAME: table.name,
        TYPE_NAME: typeName(type),
        IS_AUTO_INCREMENT: identity ? 1 : 0,
        ...(type.kind === 'decimal' && { PRECISION: type.precision, SCALE: type.scale }),
        ...('length' in type && type.length && { PRECISION: type.length }),
      }).map(([key, value]): [string, string] => [`ARROW:FLIGHT:SQL:${key}`, String(value)]);
      return new Field(name, field.type, !notNull, new Map([...field.metadata, ...details]));
    }),
  );
}
