import { quoteText } from '@colonnade/protocol';

export interface KernelOptions {
  readonly threads: number;
  /** Bytes, for all queries together. */
  readonly memoryLimit: number;
  /** Bytes: the budget of a query that names none. All of `memoryLimit` by default. */
  readonly queryMemory?: number | undefined;
  /** Without one, a query that outgrows memory fails. */
  readonly spillDirectory?: string | undefined;
  /** Bytes. */
  readonly spillLimit?: number | undefined;
  /** Lets SQL read local files. Never for a node's kernel. */
  readonly readsFiles?: boolean | undefined;
  /** The one folder whose files SQL may read and write even so. */
  readonly fileDirectory?: string | undefined;
}

export function openingSettings(options: KernelOptions): { name: string; value: string }[] {
  const settings = {
    threads: options.threads,
    memory_limit: bytes(options.memoryLimit),
    temp_directory: options.spillDirectory ?? '',
    autoinstall_known_extensions: false,
    autoload_known_extensions: false,
    allow_community_extensions: false,
    allow_persistent_secrets: false,
    enable_external_file_cache: false,
    // Gives freed memory back to the system within seconds.
    allocator_background_threads: true,
    async_threads: 0,
    // The shared threads take turns among queries, and are not held by one to the end of its scan.
    scheduler_process_partial: true,
    // Nothing is stored, so one query's internal error need not end the others.
    disable_database_invalidation: true,
    errors_as_json: true,
    integer_division: true,
    ieee_floating_point_ops: false,
    default_null_order: 'postgres',
    // A sort key may have been folded to a constant.
    order_by_non_integer_literal: true,
    // The planner orders joins and picks the side to hash: it has statistics, and DuckDB only row counts.
    disabled_optimizers: 'join_order,build_side_probe_side,partial_aggregate_pushdown',
    // An ORDER BY still holds. A file's rows are loaded in their order, which pruning gains from.
    preserve_insertion_order: options.readsFiles ?? false,
  };
  return Object.entries(settings).map(([name, value]) => ({ name, value: String(value) }));
}

/** These need an open database, and the last one locks it. */
export function lockingStatements({ spillLimit, readsFiles, fileDirectory }: KernelOptions): string[] {
  return [
    ...(spillLimit === undefined ? [] : [`SET GLOBAL max_temp_directory_size = ${quoteText(bytes(spillLimit))}`]),
    // A function that depends on a session's zone is given it as an argument.
    `SET GLOBAL TimeZone = 'UTC'`,
    `SET GLOBAL Calendar = 'gregorian'`,
    ...(fileDirectory ? [`SET GLOBAL allowed_directories = [${quoteText(`${fileDirectory}/`)}]`] : []),
    ...(readsFiles ? [] : ['SET GLOBAL enable_external_access = false']),
    `SET GLOBAL allowed_configs = ['operator_memory_limit', 'memory_limit', 'max_memory', 'enable_profiling']`,
    'SET GLOBAL lock_configuration = true',
  ];
}

export function budgetStatement(budget: number | undefined): string {
  return budget === undefined
    ? 'RESET SESSION operator_memory_limit'
    : `SET SESSION operator_memory_limit = ${quoteText(bytes(budget))}`;
}

export function memoryLimitStatement(limit: number): string {
  return `SET GLOBAL memory_limit = ${quoteText(bytes(limit))}`;
}

function bytes(count: number): string {
  return `${Math.floor(count)}B`;
}
