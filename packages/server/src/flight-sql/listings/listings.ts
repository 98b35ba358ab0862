import { type Case, on } from '../commands.ts';
import { crossReference, exportedKeys, importedKeys, primaryKeys } from './keys.ts';
import type { Listing } from './listing.ts';
import { sqlInfo } from './sql-info.ts';
import { catalogs, schemas, tables, tableTypes } from './tables.ts';
import { typeInfo } from './type-info.ts';

export const LISTINGS: readonly Case<Listing>[] = [
  on('CommandGetSqlInfo', sqlInfo),
  on('CommandGetXdbcTypeInfo', typeInfo),
  on('CommandGetCatalogs', catalogs),
  on('CommandGetDbSchemas', schemas),
  on('CommandGetTableTypes', tableTypes),
  on('CommandGetTables', tables),
  on('CommandGetPrimaryKeys', primaryKeys),
  on('CommandGetImportedKeys', importedKeys),
  on('CommandGetExportedKeys', exportedKeys),
  on('CommandGetCrossReference', crossReference),
];
