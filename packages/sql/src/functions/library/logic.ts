import type { SqlType, Value } from '@colonnade/catalog';
import type { Call } from '../../plan/expression.ts';
import { orderSql } from '../array-sql.ts';
import { type Behaviour, type Definition, define, type Rendering, type Template } from '../definition.ts';

const PUSHED = { takesNull: true, postgres: 'same' } as const;

/** A construct of the grammar. Its key is its name, and by default both dialects write it alike. */
export function construct(key: string, rendering: Rendering, behaviour: Behaviour = {}): Definition {
  return define(`${key}(any...): any`, {
    key,
    internal: true,
    safe: true,
    kernel: rendering,
    colonnade: rendering,
    ...behaviour,
  });
}

function junction(key: string, decisive: boolean): Definition {
  const rendering = (call: Call): Template =>
    `(${call.args.map((_, at) => `$${at + 1}`).join(` ${key.toUpperCase()} `)})`;
  const fold = (_: Call, ...values: Value[]): Value =>
    values.includes(decisive) ? decisive : values.includes(null) ? null : !decisive;
  return construct(key, rendering, { takesNull: true, fold, postgres: 'same', clickhouse: 'junction' });
}

function caseTemplate({ args }: Call): Template {
  const words = args.map((_, at) => `${at === args.length - 1 ? 'ELSE' : at % 2 === 0 ? 'WHEN' : 'THEN'} $${at + 1}`);
  return `(CASE ${words.join(' ')} END)`;
}

/** DuckDB's own would order intervals by their months first, and take `1 mon` for more than `40 days`. Nor does it know shapes. */
function extreme(key: string, operator: string): Definition {
  const byOperator = (type: SqlType): Template =>
    `list_reduce(list_value($1*), lambda a, b: CASE WHEN a IS NULL OR ${orderSql('b', type)} ${operator} ${orderSql('a', type)} THEN b ELSE a END)`;
  return construct(key, `${key}($1*)`, {
    takesNull: true,
    kernel: ({ type }) => (type.kind === 'interval' || type.kind === 'array' ? byOperator(type) : `${key}($1*)`),
    postgres: 'collated',
  });
}

export const LOGIC: readonly Definition[] = [
  construct('collect key', 'colonnade_key($1, $2)', { colonnade: undefined }),
  construct('note leading', 'colonnade_leading($1, $2)', { colonnade: undefined }),
  // From 0 up to 1, and always the same for a row's id and a seed.
  construct('seeded draw', '((hash(xor(hash($1), hash($2))) >> 11)::DOUBLE / 9007199254740992)', {
    colonnade: undefined,
  }),
  junction('and', false),
  junction('or', true),
  construct('not', '(NOT $1)', { fold: (_, value) => !value, postgres: 'same', clickhouse: '(NOT $1)' }),
  construct('is null', '($1 IS NULL)', {
    ...PUSHED,
    fold: (_, value: Value) => value === null,
    clickhouse: 'isNull($1)',
  }),
  construct('case', caseTemplate, { takesNull: true, postgres: 'same', clickhouse: 'case' }),
  construct('coalesce', 'coalesce($1*)', {
    ...PUSHED,
    fold: (_, ...values: Value[]) => values.find((value) => value !== null) ?? null,
    clickhouse: 'coalesce',
  }),
  extreme('greatest', '>'),
  extreme('least', '<'),
  construct('nullif', 'nullif($1, $2)', { ...PUSHED, kernel: '(CASE WHEN $1 = $2 THEN NULL ELSE $1 END)' }),
  construct('nullif in zone', undefined, {
    takesNull: true,
    safe: false,
    kernel: '(CASE WHEN pg_timezone($3, $1) = $2 THEN NULL ELSE $1 END)',
  }),
  construct('raise', undefined, { takesNull: true, safe: false, kernel: `error(concat('[', $1, '] ', $2))::$T` }),
  ...Object.entries({ num_nulls: 'IS NULL', num_nonnulls: 'IS NOT NULL' }).map(([name, test]) =>
    define(`${name}(any...): integer`, {
      takesNull: true,
      safe: true,
      kernel: ({ args }) => `(${args.map((_, at) => `($${at + 1} ${test})::INTEGER`).join(' + ')})`,
    }),
  ),
];
