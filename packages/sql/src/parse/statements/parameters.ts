// PostgreSQL's storage parameters. They are checked as there, and kept, and change nothing.

import { BOOLEAN } from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { DefElem, Node } from 'libpg-query';
import { unlessItFails } from '../../functions/values/errors.ts';
import { parseValue } from '../../functions/values/text.ts';
import type { ParameterChanges } from '../../statement/tables.ts';
import { firstRepeated } from '../names.ts';
import { optionText } from '../options.ts';
import { bodiesOf } from '../tree.ts';

type Test = (value: string) => boolean;
export type Parameters = Readonly<Record<string, Test>>;

const MOST = 2 ** 31 - 1;
const flag: Test = (value) => unlessItFails(() => parseValue(value, BOOLEAN, 'UTC')) !== undefined;
const flagOrAuto: Test = (value) => value.toLowerCase() === 'auto' || flag(value);
const between =
  (least: number, most = MOST): Test =>
  (value) =>
    value.trim() !== '' && Number(value) >= least && Number(value) <= most;

const VACUUM: Parameters = {
  autovacuum_enabled: flag,
  autovacuum_vacuum_threshold: between(0),
  autovacuum_vacuum_insert_threshold: between(-1),
  autovacuum_vacuum_scale_factor: between(0, 100),
  autovacuum_vacuum_insert_scale_factor: between(0, 100),
  autovacuum_vacuum_cost_delay: between(0, 100),
  autovacuum_vacuum_cost_limit: between(1, 10_000),
  autovacuum_freeze_min_age: between(0, 1e9),
  autovacuum_freeze_max_age: between(1e5, 2e9),
  autovacuum_freeze_table_age: between(0, 2e9),
  autovacuum_multixact_freeze_min_age: between(0, 1e9),
  autovacuum_multixact_freeze_max_age: between(1e4, 2e9),
  autovacuum_multixact_freeze_table_age: between(0, 2e9),
  log_autovacuum_min_duration: between(-1),
  vacuum_index_cleanup: flagOrAuto,
  vacuum_truncate: flag,
};

const fillfactor = between(10, 100);

export const TABLE_PARAMETERS: Parameters = {
  ...VACUUM,
  ...Object.fromEntries(Object.entries(VACUUM).map(([name, test]) => [`toast.${name}`, test])),
  autovacuum_analyze_threshold: between(0),
  autovacuum_analyze_scale_factor: between(0, 100),
  fillfactor,
  parallel_workers: between(0, 1024),
  toast_tuple_target: between(128, 8160),
  user_catalog_table: flag,
};

export const COLUMN_PARAMETERS: Parameters = {
  n_distinct: between(-1, Number.MAX_VALUE),
  n_distinct_inherited: between(-1, Number.MAX_VALUE),
};

/** By the index's method. */
export const INDEX_PARAMETERS: Readonly<Record<string, Parameters>> = {
  btree: { fillfactor, deduplicate_items: flag, vacuum_cleanup_index_scale_factor: between(0, 1e10) },
  hash: { fillfactor },
  gist: { fillfactor, buffering: flagOrAuto },
  gin: { fastupdate: flag, gin_pending_list_limit: between(64) },
  spgist: { fillfactor },
  brin: { pages_per_range: between(1, 131_072), autosummarize: flag },
};

export const parameterName = ({ defnamespace, defname }: DefElem): string =>
  defnamespace ? `${defnamespace}.${defname}` : present(defname);

/** The list of WITH or SET, or that of RESET. */
export function parameterChanges(nodes: readonly Node[] | undefined, reset = false): ParameterChanges {
  const options = bodiesOf(nodes, 'DefElem');
  const repeated = !reset && firstRepeated(options.map(parameterName));
  if (repeated) throw new ColonnadeError('22023', `parameter "${repeated}" specified more than once`);
  if (reset && options.some(({ arg }) => arg))
    throw new ColonnadeError('42601', 'RESET must not include values for parameters');
  return Object.fromEntries(options.map((option) => [parameterName(option), reset ? undefined : optionText(option)]));
}

export function checkParameters<Changes extends ParameterChanges>(
  changes: Changes,
  known: Parameters,
  hint?: string,
): Changes {
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) continue;
    if (!Object.hasOwn(known, name)) throw new ColonnadeError('22023', `unrecognized parameter "${name}"`, { hint });
    if (!known[name]?.(value)) throw new ColonnadeError('22023', `invalid value for parameter "${name}": ${value}`);
  }
  return changes;
}

export function checkTablespace(name: string | undefined): void {
  if (name === undefined || name === 'pg_default') return;
  if (name === 'pg_global')
    throw new ColonnadeError('22023', 'only shared relations can be placed in pg_global tablespace');
  throw unsupported(`tablespace "${name}"`, { hint: 'The only one is pg_default. pg_dump has --no-tablespaces.' });
}

export function checkTableMethod(name: string | undefined): void {
  if (name === undefined || name === 'heap' || name === 'columnar') return;
  if (Object.hasOwn(INDEX_PARAMETERS, name))
    throw new ColonnadeError('55000', `access method "${name}" is not of type TABLE`);
  throw new ColonnadeError('42704', `access method "${name}" does not exist`);
}
