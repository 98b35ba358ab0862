import { createHash } from 'node:crypto';
import { BIGINT, BOOLEAN, DOUBLE, findDatabase, OID, oidOf, TEXT } from '@colonnade/catalog';
import { groupBy, present } from '@colonnade/protocol';
import type { Entry, Reset } from '../session/recording/entry.ts';
import { always, type SystemTable, systemTable, type Uniform } from '../statements/system-table.ts';
import { readEntries, shapesOf } from './read-entries.ts';

const zeros = (type: Uniform['type'], names: string): Record<never, Uniform> =>
  Object.fromEntries(names.split(' ').map((name) => [name, always(type, 0)]));

const BLOCKS = ['shared', 'local']
  .flatMap((place) => ['hit', 'read', 'dirtied', 'written'].map((what) => `${place}_blks_${what}`))
  .join(' ');

/** Those of the extension's version 1.10, in its order. What has no meaning here is zero. */
const COLUMNS = {
  userid: OID,
  dbid: OID,
  toplevel: always(BOOLEAN, true),
  queryid: BIGINT,
  query: TEXT,
  ...zeros(BIGINT, 'plans'),
  ...zeros(DOUBLE, 'total_plan_time min_plan_time max_plan_time mean_plan_time stddev_plan_time'),
  calls: BIGINT,
  total_exec_time: DOUBLE,
  min_exec_time: DOUBLE,
  max_exec_time: DOUBLE,
  mean_exec_time: DOUBLE,
  stddev_exec_time: DOUBLE,
  rows: BIGINT,
  ...zeros(BIGINT, `${BLOCKS} temp_blks_read temp_blks_written`),
  ...zeros(DOUBLE, 'blk_read_time blk_write_time temp_blk_read_time temp_blk_write_time'),
  ...zeros(BIGINT, 'wal_records wal_fpi'),
  ...zeros({ kind: 'decimal', precision: 20, scale: 0 }, 'wal_bytes'),
  ...zeros(BIGINT, 'jit_functions'),
  ...zeros(DOUBLE, 'jit_generation_time'),
  ...zeros(BIGINT, 'jit_inlining_count'),
  ...zeros(DOUBLE, 'jit_inlining_time'),
  ...zeros(BIGINT, 'jit_optimization_count'),
  ...zeros(DOUBLE, 'jit_optimization_time'),
  ...zeros(BIGINT, 'jit_emission_count'),
  ...zeros(DOUBLE, 'jit_emission_time'),
};

const total = (numbers: readonly number[]): number => numbers.reduce((sum, number) => sum + number, 0);

type Identity = Record<keyof Reset, number | bigint>;

/** Of one group's calls, those since its last reset. The statement that made that has ended after it. */
function sinceReset(calls: readonly Entry[], identity: Identity, resets: readonly Entry[]): readonly Entry[] {
  const applies = ({ reset }: Entry): boolean =>
    Object.entries(identity).every(([name, own]) => ['0', String(own)].includes(present(reset)[name as keyof Reset]));
  const last = resets.findLast(applies);
  return last ? calls.filter(({ started, id }) => started >= last.started || id === last.id) : calls;
}

/** As in PostgreSQL, only statements that have succeeded count. */
export const PG_STAT_STATEMENTS: SystemTable = systemTable('pg_stat_statements', COLUMNS, async (context) => {
  const all = (await readEntries(context)).map(({ entry }) => entry);
  const resets = all.filter(({ reset }) => reset).sort((a, b) => a.started - b.started);
  const entries = all.filter(({ kind, sqlstate, reset }) => kind !== 'login' && sqlstate === undefined && !reset);
  const shapes = await shapesOf(entries, context.signal);
  const keyOf = ({ user, database, query }: Entry): string => `${user}\0${database}\0${shapes.get(query)}`;
  return [...groupBy(entries, keyOf).values()].flatMap((group) => {
    const first = present(group[0]);
    const query = present(shapes.get(first.query));
    const database = findDatabase(context.state, first.database ?? '');
    const identity = {
      userid: oidOf(present(first.user)),
      dbid: database ? oidOf(database.id) : 0,
      queryid: createHash('sha256').update(query).digest().readBigInt64BE(),
    };
    const calls = sinceReset(group, identity, resets);
    if (calls.length === 0) return [];
    const times = calls.map(({ ms }) => ms);
    const mean = total(times) / times.length;
    return {
      ...identity,
      query,
      calls: calls.length,
      total_exec_time: total(times),
      min_exec_time: times.reduce((a, b) => Math.min(a, b)),
      max_exec_time: times.reduce((a, b) => Math.max(a, b)),
      mean_exec_time: mean,
      stddev_exec_time: Math.sqrt(total(times.map((time) => (time - mean) ** 2)) / times.length),
      rows: total(calls.map(({ rows = 0 }) => rows)),
    };
  });
});
