import { type ForeignKey, foreignKeysAmong, hasSegments, type StoredTable } from '@colonnade/catalog';
import type { DatabaseObjects, ListedTable } from '@colonnade/coordinator';
import type { flightSql } from '@colonnade/protocol';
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
  return foreignKeys('to', { from: reference });
}

export function exportedKeys(reference: flightSql.CommandGetExportedKeys): Listing {
  return foreignKeys('from', { to: reference });
}

export function crossReference(command: flightSql.CommandGetCrossReference): Listing {
  return foreignKeys('to', {
    from: { catalog: command.fkCatalog, dbSchema: command.fkDbSchema, table: command.fkTable },
    to: { catalog: command.pkCatalog, dbSchema: command.pkDbSchema, table: command.pkTable },
  });
}

const RULES = { cascade: 0, restrict: 1, setNull: 2, none: 3, setDefault: 4 };
type End = 'from' | 'to';

/** Those between the named tables, in the order of the table at one end. */
function foreignKeys(orderedBy: End, named: Partial<Record<End, flightSql.CommandGetPrimaryKeys>>): Listing {
  return listing(FOREIGN_KEY_FIELDS, (objects) => {
    const isWanted = (key: ForeignKey<ListedTable>, end: End): boolean =>
      !named[end] || referredTo(objects, named[end]).some(({ id }) => id === key[end].table.id);
    const place = (key: ForeignKey<ListedTable>): number => objects.tables.indexOf(key[orderedBy].table);
    const keys = foreignKeysAmong(objects.tables).filter((key) => isWanted(key, 'from') && isWanted(key, 'to'));
    return keys
      .sort((a, b) => place(a) - place(b))
      .flatMap(({ name, reference, from, to }) =>
        from.columns.map((column, position) => ({
          pk_catalog_name: objects.database,
          pk_db_schema_name: to.table.schemaName,
          pk_table_name: to.table.name,
          pk_column_name: to.columns[position]?.name,
          fk_catalog_name: objects.database,
          fk_db_schema_name: from.table.schemaName,
          fk_table_name: from.table.name,
          fk_column_name: column.name,
          key_sequence: position + 1,
          fk_key_name: name,
          pk_key_name: to.key?.name,
          update_rule: RULES[reference.onUpdate ?? 'none'],
          delete_rule: RULES[reference.onDelete ?? 'none'],
        })),
      );
  });
}

function referredTo(
  objects: DatabaseObjects,
  { catalog, dbSchema, table: name }: flightSql.CommandGetPrimaryKeys,
): (ListedTable & StoredTable)[] {
  return (isOwnCatalog(objects, catalog) ? objects.tables : [])
    .filter((table) => hasSegments(table))
    .filter((table) => table.name === name && table.schemaName === (dbSchema ?? table.schemaName));
}
