import { z } from 'zod';
import { byNumber, flag, type Infer, number, objectId, text } from './records/fields.ts';
import { sqlTypeRecord, typeUseRecord } from './records/sql-type.ts';
import { BIGINT, INTEGER } from './types.ts';

export const identityRecord = z.object({
  always: flag,
  sequence: objectId.optional(),
  /** Version 0.1.0 wrote these three in place of a sequence. They are replaced by one before any statement runs. */
  start: number.optional(),
  increment: number.optional(),
  restart: objectId.optional(),
  /** The ancestor whose column of the same name gives the values. */
  from: objectId.optional(),
});
export type Identity = Infer<typeof identityRecord>;

export const optionsRecord = z.record(text, text);
export type Options = Infer<typeof optionsRecord>;

/** A column by the name that it had when some stored SQL was written. */
export const namedColumnRecord = z.object({ id: number, name: text });
export type NamedColumn = Infer<typeof namedColumnRecord>;

/** SQL over one row of a table: a check, a generated column, or a part of an index or of a partition key. */
export const rowExpressionRecord = z.object({
  sql: text,
  /** The table and the columns, by the names that `sql` has for them. */
  table: z.object({ schema: text, name: text }),
  columns: z.array(namedColumnRecord),
  /** The zone in which it was written, and is always read. */
  timeZone: text,
  types: z.array(typeUseRecord).optional(),
  /** It reads neither the clock nor the session, so every row meets it for good. */
  fixed: flag,
  /** Version 0.1.0 wrote checks without it. They keep the case and the classes of COLLATE "C", which their rows passed. */
  unicode: flag.optional(),
});
export type RowExpression = Infer<typeof rowExpressionRecord>;

/** A part of an index's key or of a partition key. It has a column or an expression. */
export const keyPartRecord = z.object({
  column: number.optional(),
  expression: rowExpressionRecord.extend({ name: text, type: sqlTypeRecord }).optional(),
  /** The rest only tunes PostgreSQL, and is kept as SQL. */
  collation: text.optional(),
  operatorClass: text.optional(),
  descending: flag.optional(),
  nullsFirst: flag.optional(),
  statistics: number.optional(),
});
export type KeyPart = Infer<typeof keyPartRecord>;

/** What only tunes PostgreSQL, and is kept for dumps. */
const columnTuningRecord = z.object({
  statistics: number.optional(),
  storage: z.enum(['plain', 'external', 'extended', 'main']).optional(),
  compression: z.enum(['pglz', 'lz4']).optional(),
  options: optionsRecord.optional(),
});
export type ColumnTuning = Infer<typeof columnTuningRecord>;

export const tableColumnRecord = z.object({
  /** Permanent within its table: segments name their columns by it. */
  id: number,
  name: text,
  type: sqlTypeRecord,
  /** The domain that it was declared with. `type` is that domain's base type. */
  domain: objectId.optional(),
  notNull: flag,
  /** The SQL of its DEFAULT. */
  default: text.optional(),
  /** The time zone in which the default was written, if one had been set. */
  defaultZone: text.optional(),
  defaultTypes: z.array(typeUseRecord).optional(),
  identity: identityRecord.optional(),
  /** What a stored generated column is computed by. */
  generated: rowExpressionRecord.optional(),
  tuning: columnTuningRecord.optional(),
  /** For a column that was added with a default: PostgreSQL's text, in UTC, for its value in segments that lack it. */
  missing: text.optional(),
  /** It is here only because a parent has it, and goes when no parent does. */
  inherited: flag.optional(),
});
export type TableColumn = Infer<typeof tableColumnRecord>;

/** The ids of two columns that every stored table has and no user sees. A row keeps its id for life. */
export const ROW_ID_COLUMN = 0;
/** The position of the row's segment in its table's list, at the snapshot that is read. */
export const SEGMENT_COLUMN = -1;
/** How many rows a row stands for. A scan that reads it may give others with the same counts, minima and maxima. */
export const WEIGHT_COLUMN = -2;
/** Is 1 in every row, so its sum counts the rows that a scan has merged. */
export const ONE_COLUMN = -3;

export const placementRecord = z.discriminatedUnion('kind', [
  /** By the hash of `key`, a list of column ids. With no key, batch by batch. */
  z.object({ kind: z.literal('sharded'), layout: number, key: z.array(number) }),
  z.object({ kind: z.literal('mirror') }),
  z.object({ kind: z.literal('single'), shard: number }),
]);
export type Placement = Infer<typeof placementRecord>;

const ON_TABLES = ['select', 'insert', 'update', 'delete', 'truncate', 'references', 'trigger'] as const;

export const privilegeRecord = z.enum([...ON_TABLES, 'usage', 'create', 'connect', 'temporary']);
export type Privilege = Infer<typeof privilegeRecord>;

export const TABLE_PRIVILEGES: readonly Privilege[] = ON_TABLES;
export const COLUMN_PRIVILEGES: readonly Privilege[] = ['select', 'insert', 'update', 'references'];
export const SCHEMA_PRIVILEGES: readonly Privilege[] = ['usage', 'create'];

export const grantRecord = z.object({
  /** A role's id, or PUBLIC_ROLE. */
  grantee: objectId,
  privilege: privilegeRecord,
  /** The id of the one column that it is for. */
  column: number.optional(),
  /** WITH GRANT OPTION */
  grantable: flag.optional(),
  /** The role whose grant option it rests on. Without one, it comes from the owner. */
  grantor: objectId.optional(),
});
export type Grant = Infer<typeof grantRecord>;

export const PUBLIC_ROLE = 0;

/**
 * The rows that a partition or a member table may hold. Values are PostgreSQL's text, in UTC; a range excludes `to`.
 */
export const partitionRecord = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('range'), nulls: flag, from: text.optional(), to: text.optional() }),
  z.object({ kind: z.literal('values'), nulls: flag, values: z.array(text) }),
]);
export type Partition = Infer<typeof partitionRecord>;

/** Its first values. If they are fewer than the key's, the `rest` are all below or above every value. */
const rowBoundRecord = z.object({ values: z.array(text), rest: z.enum(['minvalue', 'maxvalue']).optional() });
export type RowBound = Infer<typeof rowBoundRecord>;

/** A partition's share of its parent's rows. The default partition has those that no other takes. */
export const shareRecord = z.union([
  partitionRecord,
  /** A range of a key that has several parts. */
  z.object({ kind: z.literal('rows'), from: rowBoundRecord, to: rowBoundRecord }),
  z.object({ kind: z.literal('hash'), modulus: number, remainder: number }),
  z.literal('default'),
]);
export type Share = Infer<typeof shareRecord>;

/** Whether it is a range or a list of one value. */
export const boundsOneValue = (share: Share | undefined): share is Partition =>
  typeof share === 'object' && (share.kind === 'range' || share.kind === 'values');

export const tableBaseRecord = z.object({
  id: objectId,
  schema: objectId,
  name: text,
  owner: objectId,
  grants: z.array(grantRecord),
  columns: z.array(tableColumnRecord),
  /** The stored tables that it inherits from, or the one that it is a partition of. Columns match by name. */
  parents: z.array(objectId).optional(),
  partition: shareRecord.optional(),
  /** Whether its policies apply, and whether they do to its owner too. */
  rowSecurity: flag.optional(),
  forceRowSecurity: flag.optional(),
});

/** A constraint that has one is DEFERRABLE, and this is when it is checked until SET CONSTRAINTS says otherwise. */
export const deferralRecord = z.enum(['immediate', 'deferred']);
export type Deferral = Infer<typeof deferralRecord>;

/** The first two are constraints, and the others come from CREATE INDEX. */
export const indexRecord = z.object({
  kind: z.enum(['primaryKey', 'unique', 'uniqueIndex', 'index']),
  name: text,
  /** Its key, if that is only columns which can be hashed, over all the rows. Otherwise none. */
  columns: z.array(number),
  /** Its key, if `columns` do not say it all. */
  parts: z.array(keyPartRecord).optional(),
  where: rowExpressionRecord.optional(),
  nullsNotDistinct: flag.optional(),
  /** It was made on ONLY a partitioned table, and some partition has no part of it yet. */
  invalid: flag.optional(),
  replicaIdentity: flag.optional(),
  /** These four only tune PostgreSQL. */
  method: text.optional(),
  include: z.array(number).optional(),
  parameters: optionsRecord.optional(),
  clustered: flag.optional(),
  /** On a partition: the name of its parent's index that this is a part of. */
  partOf: text.optional(),
  deferral: deferralRecord.optional(),
});
export type Index = Infer<typeof indexRecord>;

export const isConstraint = ({ kind }: Index): boolean => kind === 'primaryKey' || kind === 'unique';

export const checkRecord = rowExpressionRecord.extend({
  name: text,
  noInherit: flag.optional(),
  /** The rows that are older than it may break it. */
  notValid: flag.optional(),
  /** It is here only because a parent has it. */
  inherited: flag.optional(),
});
export type Check = Infer<typeof checkRecord>;

/** A foreign key without one has NO ACTION. */
export const referentialActionRecord = z.enum(['restrict', 'cascade', 'setNull', 'setDefault']);
export type ReferentialAction = Infer<typeof referentialActionRecord>;

/** A foreign key. */
export const referenceRecord = z.object({
  name: text,
  columns: z.array(number),
  /** What it refers to. One that is not enforced is void once that table, or one of those columns, has been dropped. */
  table: objectId,
  referenced: z.array(number),
  enforced: flag.optional(),
  matchFull: flag.optional(),
  onUpdate: referentialActionRecord.optional(),
  onDelete: referentialActionRecord.optional(),
  /** The only columns that ON DELETE SET NULL or SET DEFAULT sets. */
  setColumns: z.array(number).optional(),
  deferral: deferralRecord.optional(),
  /** The rows that are older than it may break it. */
  notValid: flag.optional(),
});
export type Reference = Infer<typeof referenceRecord>;

export const partitionKeyRecord = z.object({
  kind: z.enum(['range', 'values', 'hash']),
  /** The key, if it is one column and is not hashed. */
  column: number.optional(),
  /** The key, if `column` does not say it all. */
  parts: z.array(keyPartRecord).optional(),
  /** `partition_interval` and `retention`, as PostgreSQL's text for an interval. */
  interval: text.optional(),
  retention: text.optional(),
});
export type PartitionKey = Infer<typeof partitionKeyRecord>;

/** A query as it was written, with what its names meant then. */
export const storedQueryRecord = z.object({
  sql: text,
  /** The time zone in which it was written, if one had been set. */
  timeZone: text.optional(),
  types: z.array(typeUseRecord).optional(),
  /** The system schemas in which its names were looked for, in order. Without it, that is `pg_catalog`. */
  systemPath: z.array(text).optional(),
  /** The tables whose primary keys let it read columns that it does not group by. */
  reliesOnKeys: z.array(objectId).optional(),
  /** What each table name in `sql` meant. System tables are not listed. */
  uses: z.array(
    z.object({
      schema: text.optional(),
      name: text,
      /** For a name without a schema: the one in which it was found. */
      foundIn: text.optional(),
      table: objectId,
      columns: z.array(z.object({ ...namedColumnRecord.shape, read: flag })),
    }),
  ),
});
export type StoredQuery = Infer<typeof storedQueryRecord>;

export const storedTableRecord = tableBaseRecord.extend({
  kind: z.literal('stored'),
  /** It is a materialized view, whose rows only REFRESH writes. The segments of a `live` one are as its cover says. */
  materialized: storedQueryRecord.extend({ populated: flag, live: flag.optional() }).optional(),
  /** A partitioned table never has segments. Its placement and sort key are what its partitions take. */
  partitionBy: partitionKeyRecord.optional(),
  placement: placementRecord,
  sortKey: z.array(number),
  /** Without one, it is `auto`. */
  compression: z.enum(['zstd', 'none']).optional(),
  indexes: z.array(indexRecord),
  checks: z.array(checkRecord),
  references: z.array(referenceRecord),
  onCommit: z.enum(['drop', 'deleteRows']).optional(),
  replicaIdentity: z.enum(['full', 'nothing', 'index']).optional(),
  /** These two only tune PostgreSQL. */
  parameters: optionsRecord.optional(),
  unlogged: flag.optional(),
  /** The table whose row ids it shares, which may be gone. A restore gives its rows new ones. */
  clonedFrom: number.optional(),
  /** The id of a dropped column is never used again. */
  lastColumnId: number,
});
export type StoredTable = Infer<typeof storedTableRecord>;

export const remoteTableRecord = tableBaseRecord.extend({
  kind: z.literal('remote'),
  /** `host:port` */
  address: text,
  database: text,
  remoteSchema: text,
  remoteName: text,
  /** The other side's type for each of `columns`, which may be narrower than the declared one. */
  remoteTypes: z.array(sqlTypeRecord),
  user: text,
  /** Encrypted under the cluster's key. */
  sealedPassword: text,
});
export type RemoteTable = Infer<typeof remoteTableRecord>;

/** A table of a server. Its checks and NOT NULLs are the definer's word. */
export const foreignTableRecord = tableBaseRecord.extend({
  kind: z.literal('foreign'),
  server: objectId,
  options: optionsRecord,
  /** By the column's id. */
  columnOptions: byNumber(optionsRecord),
  checks: z.array(checkRecord),
  lastColumnId: number,
  /** Set only in a plan, under a view or a table with members: its owner, whose user mapping is used. */
  reader: objectId.optional(),
});
export type ForeignTable = Infer<typeof foreignTableRecord>;

export const memberRecord = z.object({
  table: objectId,
  partition: partitionRecord.optional(),
});
export type Member = Infer<typeof memberRecord>;

export const mergeTableRecord = tableBaseRecord.extend({
  kind: z.literal('merge'),
  partitionBy: partitionKeyRecord.optional(),
  members: z.array(memberRecord),
});
export type MergeTable = Infer<typeof mergeTableRecord>;

export const replicaTableRecord = tableBaseRecord.extend({
  kind: z.literal('replica'),
  members: z.array(memberRecord),
});
export type ReplicaTable = Infer<typeof replicaTableRecord>;

export const viewRecord = tableBaseRecord.extend({
  kind: z.literal('view'),
  ...storedQueryRecord.shape,
  /** Its options `security_barrier`, `security_invoker` and `check_option`, where they were given. */
  securityBarrier: flag.optional(),
  securityInvoker: flag.optional(),
  checkOption: z.enum(['local', 'cascaded']).optional(),
});
export type View = Infer<typeof viewRecord>;

export const tableRecord = z.discriminatedUnion('kind', [
  storedTableRecord,
  remoteTableRecord,
  foreignTableRecord,
  mergeTableRecord,
  replicaTableRecord,
  viewRecord,
]);
export type Table = Infer<typeof tableRecord>;

/** Its own name and those of its indexes, which share one namespace in a schema. */
export function relationNamesOf(table: Table): string[] {
  return [table.name, ...('indexes' in table ? table.indexes.map(({ name }) => name) : [])];
}

export function checksOf(table: Table): readonly Check[] {
  return 'checks' in table ? table.checks : [];
}

export function withHiddenColumns(table: StoredTable): StoredTable {
  const hidden = [
    { id: ROW_ID_COLUMN, name: 'row id', type: BIGINT, notNull: true },
    { id: SEGMENT_COLUMN, name: 'segment', type: INTEGER, notNull: true },
  ];
  return { ...table, columns: [...table.columns, ...hidden] };
}

/** What is written of rows that keep their ids. */
export function columnsWithRowId(table: StoredTable): TableColumn[] {
  return withHiddenColumns(table).columns.filter(({ id }) => id >= ROW_ID_COLUMN);
}

/** Of a view, or a materialized one. */
export function queryOf(table: Table | undefined): StoredQuery | undefined {
  return table?.kind === 'view' ? table : table?.kind === 'stored' ? table.materialized : undefined;
}
