// A user's profile can make ClickHouse leave out rows, or change values, and still report success.
import { ColonnadeError } from '@colonnade/protocol';
import type { Query } from './http.ts';
import { quoteText } from './names.ts';

const each = (value: string, names: string): [string, string][] => names.split(/\s+/).map((name) => [name, value]);

/** The value under which each setting changes no answer. Our SQL is written to give the same under all the others. */
const NEUTRAL = new Map([
  // What happens at a limit on rows, bytes or time. The limit itself stays, and reaching it is an error.
  ...each(
    'throw',
    `read_overflow_mode read_overflow_mode_leaf result_overflow_mode timeout_overflow_mode timeout_overflow_mode_leaf
    group_by_overflow_mode sort_overflow_mode distinct_overflow_mode set_overflow_mode join_overflow_mode
    transfer_overflow_mode`,
  ),
  // Parts of a result.
  ...each('0', 'limit offset partial_result_on_first_cancel empty_result_for_aggregation_by_empty_set'),
  // Parts of a Distributed table.
  ...each(
    '0',
    `skip_unavailable_shards distributed_group_by_no_merge optimize_skip_unused_shards parallel_replicas_count
    parallel_replica_offset`,
  ),
  // Parts of a table of files.
  ...each(
    '0',
    `input_format_allow_errors_num input_format_allow_errors_ratio s3_ignore_file_doesnt_exist
    hdfs_ignore_file_doesnt_exist azure_ignore_file_doesnt_exist`,
  ),
  // Old rows, guesses and unchecked numbers.
  ...each('0', 'use_query_cache optimize_trivial_approximate_count_query optimize_using_constraints'),
  ...each('1', 'apply_deleted_mask apply_patch_parts use_skip_indexes_if_final_exact_mode decimal_check_overflow'),
  // A value's text.
  ...each(
    '0',
    `output_format_decimal_trailing_zeros date_time_64_output_format_cut_trailing_zeros_align_to_groups_of_thousands
    output_format_json_quote_decimals output_format_json_quote_64bit_floats output_format_json_map_as_array_of_tuples
    output_format_json_skip_null_value_in_named_tuples`,
  ),
  ['output_format_json_named_tuples_as_objects', '1'],
  ['bool_true_representation', 'true'],
  ['bool_false_representation', 'false'],
  ['date_time_output_format', 'simple'],
  ['session_timezone', ''],
]);

/** To override these would show rows that the server's admin may have meant to hide. */
const FILTERS = ['additional_table_filters', 'additional_result_filter'];
const FIRST_MODERN_VERSION = 22;

/** One row, so that the profile's own limits leave all of it or none. */
export const PROFILE_QUERY = `SELECT version() AS release, groupArray(name) AS names, groupArray(value) AS given,
groupArray(toUInt8(changed)) AS isSet FROM system.settings
WHERE name IN (${[...NEUTRAL.keys(), ...FILTERS, 'readonly'].map(quoteText).join(', ')}) FORMAT JSONEachRow`;

export interface ProfileRow {
  readonly release: string;
  readonly names: readonly string[];
  readonly given: readonly string[];
  readonly isSet: readonly number[];
}

interface Setting {
  readonly name: string;
  readonly value: string;
  readonly wanted: string;
}

export interface Profile {
  /** See `Engine`. */
  readonly modern: boolean;
  /** The settings that the profile has at a value which is not neutral. */
  readonly overridden: readonly Setting[];
  /** Those and the others, for the sake of the shards, which have profiles of their own. */
  readonly repeated: readonly Setting[];
}

export function profileOf(row: ProfileRow | undefined): Profile {
  if (!row?.names.includes('readonly')) throw changesAnswers(['limit, offset or a filter']);
  const modern = Number.parseInt(row.release, 10) >= FIRST_MODERN_VERSION;
  const found = row.names.map((name, at) => ({ name, value: row.given[at] ?? '', isSet: row.isSet[at] === 1 }));
  const filters = found.filter(({ name, value }) => FILTERS.includes(name) && !['', '{}'].includes(value));
  if (filters.length > 0) throw changesAnswers(filters.map(({ name }) => name));
  // A default is neutral, though it may differ between versions.
  const known = found.flatMap(({ name, value, isSet }) => {
    const neutral = NEUTRAL.get(name);
    return neutral === undefined ? [] : [{ name, value, wanted: isSet ? neutral : value }];
  });
  // Older versions do not let a read-only user name a setting, even to leave it as it is.
  const mayRepeat = modern || !found.some(({ name, value }) => name === 'readonly' && value === '1');
  return {
    modern,
    overridden: known.filter(({ value, wanted }) => value !== wanted),
    repeated: mayRepeat ? known : [],
  };
}

/** Older versions take a limit on the result only from the URL, and all drop from a URL what it leaves as it is. */
export function under({ overridden, repeated }: Profile, select: string, format: string): Query {
  const clause = repeated.map(({ name, wanted }) => `${name} = ${/^\d+$/.test(wanted) ? wanted : quoteText(wanted)}`);
  return {
    sql: `${select}${clause.length > 0 ? ` SETTINGS ${clause.join(', ')}` : ''} FORMAT ${format}`,
    settings: Object.fromEntries(overridden.map(({ name, wanted }) => [name, wanted])),
  };
}

export function changesAnswers(settings: readonly string[]): ColonnadeError {
  const message = `the user's profile sets ${settings.join(' and ')}, which can change answers and cannot be overridden`;
  return new ColonnadeError('55000', message, {
    hint: 'Take it out of the profile, or map another ClickHouse user. One with readonly = 2 may override most settings.',
  });
}
