// The tables of `pg_catalog` about indexes and constraints.
import { BOOLEAN, INT2VECTOR, NAME, OID, ONE_CHAR, SMALLINT, TEXT } from '@colonnade/catalog';
import { always, type SystemTable, systemTable } from '../../system-table.ts';
import { indexDefinition } from '../definitions.ts';
import { objectsOf } from '../objects.ts';
import { NO, NO_OID, NO_TEXT, SMALLINTS, YES } from './columns.ts';

const CONSTRAINT_TYPES = { primaryKey: 'p', unique: 'u', check: 'c' };
const NOT_FOREIGN = always(ONE_CHAR, ' ');

export const CONSTRAINT_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_index',
    {
      indexrelid: OID,
      indrelid: OID,
      indnatts: SMALLINT,
      indnkeyatts: SMALLINT,
      indisunique: BOOLEAN,
      indnullsnotdistinct: NO,
      indisprimary: BOOLEAN,
      indisexclusion: NO,
      indimmediate: YES,
      indisclustered: NO,
      indisvalid: YES,
      indisready: YES,
      indislive: YES,
      indisreplident: NO,
      indkey: INT2VECTOR,
      indoption: INT2VECTOR,
      indexprs: NO_TEXT,
      indpred: NO_TEXT,
    },
    (context) =>
      objectsOf(context).indexes.map(({ oid, on, index: { kind, columns } }) => ({
        indexrelid: oid,
        indrelid: on.oid,
        indnatts: columns.length,
        indnkeyatts: columns.length,
        indisunique: kind !== 'index',
        indisprimary: kind === 'primaryKey',
        indkey: columns,
        indoption: columns.map(() => 0),
      })),
  ),
  systemTable(
    'pg_constraint',
    {
      oid: OID,
      conname: NAME,
      connamespace: OID,
      contype: ONE_CHAR,
      condeferrable: NO,
      condeferred: NO,
      convalidated: YES,
      conrelid: OID,
      contypid: NO_OID,
      conindid: OID,
      conparentid: NO_OID,
      confrelid: NO_OID,
      confupdtype: NOT_FOREIGN,
      confdeltype: NOT_FOREIGN,
      confmatchtype: NOT_FOREIGN,
      conislocal: YES,
      conkey: SMALLINTS,
      confkey: always(SMALLINTS, null),
      conbin: TEXT,
    },
    (context) =>
      objectsOf(context).constraints.map((constraint) => ({
        oid: constraint.oid,
        conname: constraint.name,
        connamespace: constraint.on.namespace.oid,
        contype: CONSTRAINT_TYPES[constraint.kind],
        conrelid: constraint.on.oid,
        ...(constraint.kind === 'check'
          ? { conindid: 0, conkey: constraint.check.columns.map(({ id }) => id), conbin: constraint.check.sql }
          : { conindid: constraint.key.oid, conkey: constraint.key.index.columns, conbin: undefined }),
      })),
  ),
  systemTable(
    'pg_indexes',
    { schemaname: NAME, tablename: NAME, indexname: NAME, tablespace: always(NAME, null), indexdef: TEXT },
    (context) =>
      objectsOf(context).indexes.map((index) => ({
        schemaname: index.namespace.name,
        tablename: index.on.name,
        indexname: index.name,
        indexdef: indexDefinition(index),
      })),
  ),
];
