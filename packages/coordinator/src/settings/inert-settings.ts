// PostgreSQL's parameters that change nothing here. They are checked, kept and shown.
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Setting } from './setting.ts';
import { BOOL, integer, MILLISECONDS, oneOf, readValue, real, STRING, single, type ValueType } from './value-types.ts';

/** A type, and the defaults of the parameters that have it. */
type Group = readonly [ValueType, Readonly<Record<string, string | number>>];

const each = (names: string, value: string, prefix = ''): Record<string, string> =>
  Object.fromEntries(names.split(/\s+/).map((name) => [prefix + name, value]));

const PLAN_KINDS = `async_append bitmapscan gathermerge hashagg hashjoin incremental_sort indexonlyscan indexscan material
  memoize mergejoin nestloop parallel_append parallel_hash partition_pruning seqscan sort tidscan`;
const LOG_LEVELS = oneOf('debug5 debug4 debug3 debug2 debug1 info notice warning error log fatal panic');

const TUNING: readonly Group[] = [
  [BOOL, each(PLAN_KINDS, 'on', 'enable_')],
  [BOOL, each('partitionwise_aggregate partitionwise_join', 'off', 'enable_')],
  [BOOL, each('geqo jit jit_expressions jit_tuple_deforming parallel_leader_participation synchronize_seqscans', 'on')],
  [BOOL, each('check_function_bodies row_security escape_string_warning debug_pretty_print', 'on')],
  [BOOL, each('debug_print_parse debug_print_plan debug_print_rewritten trace_notify trace_sort', 'off')],
  [real(0), { seq_page_cost: 1, random_page_cost: 4, parallel_setup_cost: 1000, parallel_tuple_cost: 0.1 }],
  [real(0), { cpu_tuple_cost: 0.01, cpu_index_tuple_cost: 0.005, cpu_operator_cost: 0.0025 }],
  [real(-1), { jit_above_cost: 100_000, jit_inline_above_cost: 500_000, jit_optimize_above_cost: 500_000 }],
  [real(0, 1), { cursor_tuple_fraction: 0.1, geqo_seed: 0 }],
  [real(1.5, 2), { geqo_selection_bias: 2 }],
  [real(1, 1000), { hash_mem_multiplier: 2 }],
  [real(0.001, 1e6), { recursive_worktable_factor: 10 }],
  [real(0, 100, 'ms'), { vacuum_cost_delay: 0 }],
  [integer(64, undefined, 'kB'), { work_mem: 4096, logical_decoding_work_mem: 65_536, gin_pending_list_limit: 4096 }],
  [integer(1024, undefined, 'kB'), { maintenance_work_mem: 65_536 }],
  [integer(0, undefined, 'kB'), { wal_skip_threshold: 2048 }],
  [integer(1, undefined, '8kB'), { effective_cache_size: 524_288 }],
  [integer(100, 2 ** 30 - 1, '8kB'), { temp_buffers: 1024 }],
  [integer(0, 715_827_882, '8kB'), { min_parallel_table_scan_size: 1024, min_parallel_index_scan_size: 64 }],
  [integer(0, 256, '8kB'), { backend_flush_after: 0 }],
  [
    integer(0, 1024),
    { max_parallel_workers: 8, max_parallel_workers_per_gather: 2, max_parallel_maintenance_workers: 2 },
  ],
  [integer(0, 1000), { effective_io_concurrency: 1, maintenance_io_concurrency: 10, commit_siblings: 5 }],
  [integer(1), { from_collapse_limit: 8, join_collapse_limit: 8 }],
  [integer(0), { geqo_generations: 0, geqo_pool_size: 0, tcp_keepalives_count: 0 }],
  [integer(2), { geqo_threshold: 12 }],
  [integer(1, 10), { geqo_effort: 5 }],
  [integer(1, 10_000), { default_statistics_target: 100, vacuum_cost_limit: 200 }],
  [integer(0, 10_000), { vacuum_cost_page_hit: 1, vacuum_cost_page_miss: 2, vacuum_cost_page_dirty: 20 }],
  [integer(0, 1e9), { vacuum_freeze_min_age: 5e7, vacuum_multixact_freeze_min_age: 5e6 }],
  [integer(0, 2e9), { vacuum_freeze_table_age: 15e7, vacuum_multixact_freeze_table_age: 15e7 }],
  [integer(0, 21e8), { vacuum_failsafe_age: 16e8, vacuum_multixact_failsafe_age: 16e8 }],
  [integer(0, undefined, 's'), { tcp_keepalives_idle: 0, tcp_keepalives_interval: 0 }],
  [MILLISECONDS, { lock_timeout: 0, tcp_user_timeout: 0, client_connection_check_interval: 0 }],
  [oneOf('partition on off'), { constraint_exclusion: 'partition' }],
  [oneOf('off on regress'), { force_parallel_mode: 'off' }],
  [oneOf('auto force_generic_plan force_custom_plan'), { plan_cache_mode: 'auto' }],
  [oneOf('local remote_write remote_apply on off'), { synchronous_commit: 'on' }],
  [oneOf('pglz lz4'), { default_toast_compression: 'pglz' }],
  [oneOf('none cache snapshot'), { stats_fetch_consistency: 'cache' }],
  [oneOf('base64 hex'), { xmlbinary: 'base64' }],
  [STRING, { default_text_search_config: 'pg_catalog.english' }],
];

const TUNING_BY_ADMINS: readonly Group[] = [
  [BOOL, each('track_activities track_counts', 'on')],
  [BOOL, each('track_io_timing track_wal_io_timing log_duration log_lock_waits', 'off')],
  [integer(1, undefined, 'ms'), { deadlock_timeout: 1000 }],
  [integer(-1, undefined, 'ms'), { log_min_duration_statement: -1, log_min_duration_sample: -1 }],
  [integer(-1, undefined, 'kB'), { log_temp_files: -1 }],
  [integer(100, undefined, 'kB'), { max_stack_depth: 2048 }],
  [integer(0, 100_000), { commit_delay: 0 }],
  [LOG_LEVELS, { log_min_messages: 'warning', log_min_error_statement: 'error' }],
  [oneOf('none ddl mod all'), { log_statement: 'none' }],
  [oneOf('terse default verbose'), { log_error_verbosity: 'default' }],
  [oneOf('none pl all'), { track_functions: 'none' }],
  [oneOf('auto regress on off'), { compute_query_id: 'auto' }],
  [oneOf('pglz lz4 zstd on off'), { wal_compression: 'off' }],
];

const C_LOCALES = ['C.UTF-8', 'C.utf8', 'C', 'POSIX'];

/** Any value but these would change what happens. The first is the default. */
const RESTRICTED: Readonly<Record<string, readonly [ValueType, string, ...string[]]>> = {
  array_nulls: [BOOL, 'on'],
  backslash_quote: [oneOf('safe_encoding on off'), 'safe_encoding', 'on'],
  default_transaction_deferrable: [BOOL, 'off'],
  default_with_oids: [BOOL, 'off'],
  exit_on_error: [BOOL, 'off'],
  gin_fuzzy_search_limit: [integer(0), '0'],
  idle_session_timeout: [MILLISECONDS, '0'],
  quote_all_identifiers: [BOOL, 'off'],
  session_replication_role: [oneOf('origin replica local'), 'origin', 'local'],
  timezone_abbreviations: [STRING, 'Default'],
  transaction_deferrable: [BOOL, 'off'],
  transaction_timeout: [MILLISECONDS, '0'],
  transform_null_equals: [BOOL, 'off'],
  xmloption: [oneOf('content document'), 'content'],
  ...Object.fromEntries(['messages', 'monetary', 'numeric', 'time'].map((of) => [`lc_${of}`, [STRING, ...C_LOCALES]])),
};

/** They name an object, of which there is only one. */
const NAMING: Readonly<Record<string, readonly [string, ...string[]]>> = {
  default_table_access_method: ['heap'],
  default_tablespace: ['', 'pg_default'],
  temp_tablespaces: ['', 'pg_default'],
};

/** PostgreSQL 15 does not list them, but dumps of other releases set them. */
const UNLISTED = ['default_with_oids', 'transaction_timeout'];

function inert(name: string, type: ValueType, initial: string, check?: (value: string) => void): Setting {
  const parse = (_: unknown, values: readonly string[]): string => {
    const value = readValue(name, type, single(values));
    check?.(value);
    return value;
  };
  const show: Setting['show'] = ({ settings }) => settings.others?.get(name) ?? initial;
  return { name, type, show, change: { key: 'others', parse }, unlisted: UNLISTED.includes(name) };
}

const settingsIn = (groups: readonly Group[]): Setting[] =>
  groups.flatMap(([type, defaults]) => Object.entries(defaults).map(([name, value]) => inert(name, type, `${value}`)));

/** One with a dot in its name. It is an application's own, and holds any text. */
export const customSetting = (name: string): Setting => inert(name, STRING, '');

export const INERT_SETTINGS: readonly Setting[] = [
  ...settingsIn(TUNING),
  ...settingsIn(TUNING_BY_ADMINS).map((setting) => ({ ...setting, adminOnly: true })),
  ...Object.entries(RESTRICTED).map(([name, [type, ...allowed]]) =>
    inert(name, type, allowed[0], (value) => {
      if (allowed.includes(value)) return;
      throw unsupported(`the value "${value}" of parameter "${name}"`, { hint: `It can be ${allowed.join(' or ')}.` });
    }),
  ),
  ...Object.entries(NAMING).map(([name, allowed]) =>
    inert(name, STRING, allowed[0], (value) => {
      if (!allowed.includes(value))
        throw new ColonnadeError('22023', `invalid value for parameter "${name}": "${value}"`);
    }),
  ),
];
