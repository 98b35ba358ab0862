import { postgresType } from '@colonnade/catalog';
import { catalogTable, type SystemTable } from '../../../statements/system-table.ts';
import { objectsOf } from '../objects.ts';
import { lastValue } from '../sequences.ts';

const BITS = { smallint: 16, integer: 32, bigint: 64 };

export const SEQUENCE_TABLES: readonly SystemTable[] = [
  catalogTable('pg_sequence', (context) =>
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
  catalogTable(
    'pg_sequences',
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
        last_value: (now) => lastValue(now, sequence),
      })),
    ['last_value'],
  ),
];

/** The standard's has no row for the sequence of an identity column. */
export const STANDARD_SEQUENCES: SystemTable = catalogTable('sequences', (context) =>
  objectsOf(context)
    .sequences.filter(({ sequence }) => !sequence.identity && context.rights.onSequence(sequence))
    .map(({ namespace, name, sequence }) => ({
      sequence_catalog: context.database.name,
      sequence_schema: namespace.name,
      sequence_name: name,
      data_type: sequence.type,
      numeric_precision: BITS[sequence.type],
      numeric_precision_radix: 2,
      numeric_scale: 0,
      start_value: sequence.start,
      minimum_value: sequence.min,
      maximum_value: sequence.max,
      increment: sequence.increment,
      cycle_option: sequence.cycle ? 'YES' : 'NO',
    })),
);
