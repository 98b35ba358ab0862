// Advisory locks, signals to other sessions, and `set_config`. The coordinator carries these calls out, as it does those of sequences.
import { BIGINT, INTEGER, TEXT, VOID } from '@colonnade/catalog';
import type { Call, Expression } from '../../plan/expression.ts';
import { call, literal, textLiteral } from '../constructors.ts';
import { type Definition, define } from '../definition.ts';
import { arrayOf } from '../types/categories.ts';
import { isSequenceCall, type SequenceOperation } from './sequences.ts';

/** A call that no site can make. The first argument of a `process call` is its function's name. Most give 1 or 0. */
export type EffectCall = Call & { readonly name: SequenceOperation | 'process call' };

export function isEffectCall(term: Expression): term is EffectCall {
  return isSequenceCall(term) || (term.kind === 'call' && term.name === 'process call');
}

/** It gives an array's text. The coordinator puts a lookup in its place. */
export function isBlockersCall(term: Expression): term is Call {
  return term.kind === 'call' && term.name === 'blocking processes';
}

/**
 * The condition of a filter that locks its rows. Its arguments are four for each table: the lock's strength, whether it
 * waits, the table's id and the row's id.
 */
export function isRowLockCall(term: Expression): term is Call {
  return term.kind === 'call' && term.name === 'lock rows';
}

const carriedOut = (key: string, type: string): Definition =>
  define(`${key}(any...): ${type}`, {
    key,
    internal: true,
    volatile: true,
    takesNull: true,
    kernel: `error('[0A000] a function that acts on sessions or locks is not supported in this place')::$T`,
  });

function written(name: string, parameters: string, result: 'void' | 'boolean'): Definition {
  return define(`${name}(${parameters}): ${result}`, {
    expand(build, ...args) {
      const made = call('process call', [textLiteral(name), ...args], BIGINT);
      return result === 'void' ? call('void', [made], VOID) : build.call('<>', made, literal(BIGINT, 0n));
    },
  });
}

const ADVISORY = {
  pg_advisory_lock: 'void',
  pg_advisory_xact_lock: 'void',
  pg_try_advisory_lock: 'boolean',
  pg_try_advisory_xact_lock: 'boolean',
  pg_advisory_unlock: 'boolean',
} as const;

export const PROCESSES: readonly Definition[] = [
  carriedOut('process call', 'bigint'),
  carriedOut('lock rows', 'boolean'),
  carriedOut('blocking processes', 'text'),
  define('void of(bigint): text', { key: 'void', internal: true, kernel: `(CASE WHEN $1 IS NOT NULL THEN '' END)` }),
  ...Object.entries(ADVISORY).flatMap(([name, result]) =>
    [name, `${name}_shared`].flatMap((form) => ['bigint', 'integer, integer'].map((key) => written(form, key, result))),
  ),
  define('set_config(text, text, boolean): text', {
    takesNull: true,
    expand: (_, ...args) => call('process call', [textLiteral('set_config'), ...args], TEXT),
  }),
  written('pg_advisory_unlock_all', '', 'void'),
  written('pg_cancel_backend', 'integer', 'boolean'),
  written('pg_terminate_backend', 'integer', 'boolean'),
  written('pg_terminate_backend', 'integer, bigint', 'boolean'),
  ...['', 'bigint', 'bigint, bigint', 'bigint, bigint, bigint'].map((which) =>
    written('pg_stat_statements_reset', which, 'void'),
  ),
  define('pg_blocking_pids(integer): integer[]', {
    expand: (build, process) => build.cast(call('blocking processes', [process], TEXT), arrayOf(INTEGER)),
  }),
  define('pg_backend_pid(): integer', {
    expand: ({ environment: { process } }) => literal(INTEGER, process ? BigInt(process()) : null),
  }),
];
