import type { StoredTable } from '@colonnade/catalog';
import type { DatabaseObjects, ListedTable } from '@colonnade/coordinator';
import { type flightSql, unsupported } from '@colonnade/protocol';
import { type Field, Int32, Uint8, Utf8 } from 'apache-arrow';
import { type Listing, listing, optional, required } from './listing.ts';
import { isOwnCatalog } from './tables.ts';

const TEXT = new Utf8();
const columnFields = (prefix: string): Field[] => [
  optional(`${prefix}catalog_name`, TEXT),
  optional(`${prefix}db_schema_name`, TEXT),
  required(`${prefix}table_name`, TEXT),
  required(`${prefix}column_name`, TEXT),
];
const SEQUENCE = required('key_sequence', new Int32());
const FOREIGN_KEY_FIELDS = [
  ...columnFields('pk_'),
  ...columnFields('fk_'),
  SEQUENCE,
  optional('fk_key_name', TEXT),
  optional('pk_key_name', TEXT),
  required('update_rule', new Uint8()),
  required('delete_rule', new Uint8()),
];

export function primaryKeys(reference: flightSql.CommandGetPrimaryKeys): Listing {
  // The last two are in the order that Arrow's library has, which is not that of the specification's comment.
  return listing([...columnFields(''), SEQUENCE, optional('key_name', TEXT)], (objects) =>
    referredTo(objects, reference).flatMap((table) => {
      const key = table.indexes.find(({ kind }) => kind === 'primaryKey');
      return (key?.columns ?? []).map((id, position) => ({
        catalog_name: objects.database,
        db_schema_name: table.schemaName,
        table_name: table.name,
        column_name: table.columns.find((column) => column.id === id)?.name,
        key_name: key?.name,
        key_sequence: position + 1,
      }));
    }),
  );
}

export function importedKeys(reference: flightSql.CommandGetImportedKeys): Listing {
  return foreignKeysOf((objects) => referredTo(objects, reference));
}

export function exportedKeys(): Listing {
  return foreignKeysOf(({ tables }) => tables.filter((table) => table.kind === 'stored'));
}

export function crossReference({ fkCatalog, fkDbSchema, fkTable }: flightSql.CommandGetCrossReference): Listing {
  return importedKeys({ catalog: fkCatalog, dbSchema: fkDbSchema, table: fkTable });
}

/** The catalog does not keep what a foreign key refers to, so the only answer that can be given is that there is none. */
function foreignKeysOf(candidates: (objects: DatabaseObjects) => StoredTable[]): Listing {
  return listing(FOREIGN_KEY_FIELDS, (objects) => {
    const table = candidates(objects).find(({ references }) => references.length > 0);
    if (table) throw unsupported(`listing the foreign keys of table "${table.name}", which are not enforced,`);
    return [];
  });
}

function referredTo(
  objects: DatabaseObjects,
  { catalog, dbSchema, table: name }: flightSql.CommandGetPrimaryKeys,
): (ListedTable & StoredTable)[] {
  return (isOwnCatalog(objects, catalog) ? objects.tables : [])
    .filter((table) => table.kind === 'stored')
    .filter((table) => table.name === name && table.schemaName === (dbSchema ?? table.schemaName));
}
