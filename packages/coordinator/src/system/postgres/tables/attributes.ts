// The tables of `pg_catalog` about columns.
import { domainOf, hasServer, parentsOf, postgresType, type TableColumn } from '@colonnade/catalog';
import type { NameContext } from '../../../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../../../statements/system-table.ts';
import { hasColumn } from '../../../tables/columns.ts';
import { defaultText } from '../../written-text.ts';
import { accessList, accessToColumn } from '../access-lists.ts';
import { declaredOid } from '../defined-types.ts';
import { expressionText } from '../index-definitions.ts';
import { objectsOf, type Relation } from '../objects.ts';
import { optionList } from '../options.ts';
import { collationOf, layoutOf, storageOf } from '../type-traits.ts';
import { lastColumnOf } from './relations.ts';

const STORAGES = { plain: 'p', external: 'e', extended: 'x', main: 'm' };

function attributeRow(context: NameContext, { oid, table }: Relation, column: TableColumn): SystemRow {
  const { type, tuning, identity, generated } = column;
  const { length, modifier } = postgresType(type);
  const { align, byValue } = layoutOf(type);
  return {
    attrelid: oid,
    attname: column.name,
    atttypid: declaredOid(context, column),
    attstattarget: tuning?.statistics ?? -1,
    attlen: length,
    attnum: column.id,
    attndims: Number(type.kind === 'array' && !domainOf(column, context.state.types)),
    attcacheoff: -1,
    atttypmod: column.domain === undefined ? modifier : -1,
    attbyval: byValue,
    attalign: align,
    attstorage: tuning?.storage ? STORAGES[tuning.storage] : storageOf(type),
    attcompression: tuning?.compression?.[0],
    attnotnull: column.notNull,
    atthasdef: column.default !== undefined || !!generated,
    attidentity: identity && identity.from === undefined ? (identity.always ? 'a' : 'd') : '',
    attgenerated: generated && 's',
    attislocal: !column.inherited && !table?.partition,
    attinhcount:
      table?.parents && parentsOf(context.state, table).filter((parent) => hasColumn(parent, column.name)).length,
    attcollation: collationOf(type, context),
    attacl: table?.grants.length ? accessList(context, accessToColumn(context, table, column.id)) : undefined,
    attoptions: optionList(tuning?.options),
    attfdwoptions: hasServer(table) ? optionList(table.columnOptions[column.id]) : undefined,
  };
}

/** Clients count on a row for each number. */
const droppedRow = ({ oid }: Relation, attnum: number): SystemRow => ({
  ...{ attrelid: oid, attname: `........pg.dropped.${attnum}........`, attnum, attisdropped: true, attislocal: true },
  ...{ attlen: -1, attcacheoff: -1, atttypmod: -1, attalign: 'i', attstorage: 'x' },
});

function attributeRows(context: NameContext, relation: Relation): SystemRow[] {
  const byId = new Map(relation.columns.map((column) => [column.id, column]));
  return Array.from({ length: lastColumnOf(relation) }, (_, at) => {
    const column = byId.get(at + 1);
    return column ? attributeRow(context, relation, column) : droppedRow(relation, at + 1);
  });
}

export const ATTRIBUTE_TABLES: readonly SystemTable[] = [
  catalogTable('pg_attribute', (context) =>
    objectsOf(context).relations.flatMap((relation) => attributeRows(context, relation)),
  ),
  catalogTable('pg_attrdef', (context) =>
    objectsOf(context).defaults.map(({ oid, on, column }) => ({
      oid,
      adrelid: on.oid,
      adnum: column.id,
      adbin: (now) => (column.generated ? expressionText(now, column.generated, on) : defaultText(now, column)),
    })),
  ),
];
