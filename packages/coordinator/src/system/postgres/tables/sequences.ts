import { BIGINT, BOOLEAN, INTEGER, NAME, OID, postgresType, type SqlType, TEXT } from '@colonnade/catalog';
import { always, type SystemTable, systemTable } from '../../../statements/system-table.ts';
import { objectsOf } from '../objects.ts';
import { lastValue } from '../sequences.ts';

const REGTYPE: SqlType = { kind: 'integer', domain: 'regtype' };
const BITS = { smallint: 16, integer: 32, bigint: 64 };

export const SEQUENCE_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_sequence',
    {
      seqrelid: OID,
      seqtypid: OID,
      seqstart: BIGINT,
      seqincrement: BIGINT,
      seqmax: BIGINT,
      seqmin: BIGINT,
      seqcache: BIGINT,
      seqcycle: BOOLEAN,
    },
    (context) =>
      objectsOf(context).sequences.map(({ oid, sequence }) => ({
        seqrelid: oid,
        seqtypid: postgresType({ kind: sequence.type }).oid,
        seqstart: BigInt(sequence.start),
        seqincrement: BigInt(sequence.increment),
        seqmax: BigInt(sequence.max),
        seqmin: BigInt(sequence.min),
        seqcache: BigInt(sequence.cache),
        seqcycle: sequence.cycle,
      })),
  ),
  systemTable(
    'pg_sequences',
    {
      schemaname: NAME,
      sequencename: NAME,
      sequenceowner: NAME,
      data_type: REGTYPE,
      start_value: BIGINT,
      min_value: BIGINT,
      max_value: BIGINT,
      increment_by: BIGINT,
      cycle: BOOLEAN,
      cache_size: BIGINT,
      last_value: BIGINT,
    },
    (context) =>
      objectsOf(context).sequences.map(({ namespace, name, owner, sequence }) => ({
        schemaname: namespace.name,
        sequencename: name,
        sequenceowner: context.state.roles.get(owner)?.name,
        data_type: postgresType({ kind: sequence.type }).oid,
        start_value: BigInt(sequence.start),
        min_value: BigInt(sequence.min),
        max_value: BigInt(sequence.max),
        increment_by: BigInt(sequence.increment),
        cycle: sequence.cycle,
        cache_size: BigInt(sequence.cache),
        last_value: lastValue(context, sequence),
      })),
  ),
];

/** The standard's has no row for the sequence of an identity column. */
export const STANDARD_SEQUENCES: SystemTable = systemTable(
  'sequences',
  {
    sequence_catalog: NAME,
    sequence_schema: NAME,
    sequence_name: NAME,
    data_type: TEXT,
    numeric_precision: INTEGER,
    numeric_precision_radix: always(INTEGER, 2),
    numeric_scale: always(INTEGER, 0),
    start_value: TEXT,
    minimum_value: TEXT,
    maximum_value: TEXT,
    increment: TEXT,
    cycle_option: TEXT,
  },
  (context) =>
    objectsOf(context)
      .sequences.filter(({ sequence }) => !sequence.identity && context.rights.onSequence(sequence))
      .map(({ namespace, name, sequence }) => ({
        sequence_catalog: context.database.name,
        sequence_schema: namespace.name,
        sequence_name: name,
        data_type: sequence.type,
        numeric_precision: BITS[sequence.type],
        start_value: sequence.start,
        minimum_value: sequence.min,
        maximum_value: sequence.max,
        increment: sequence.increment,
        cycle_option: sequence.cycle ? 'YES' : 'NO',
      })),
);
