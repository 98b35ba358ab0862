import { type AggregateDefinition, aggregate } from './definition.ts';

const WINDOW = { windowOnly: true, postgres: 'same' } as const;

/** Checks the last operand, where DuckDB would give NULL or another error. */
function counting(signature: string, sqlstate: string): AggregateDefinition {
  const { name } = aggregate(signature);
  return aggregate(signature, {
    ...WINDOW,
    kernel: ({ args, type, over }) =>
      `${over(name, ...args.slice(0, -1), `pg_positive(${args.at(-1)}, '${sqlstate}', '${name}')`)}::${type}`,
  });
}

export const WINDOW_FUNCTIONS: readonly AggregateDefinition[] = [
  ...['row_number', 'rank', 'dense_rank'].map((name) => aggregate(`${name}(): bigint`, WINDOW)),
  ...['percent_rank', 'cume_dist'].map((name) => aggregate(`${name}(): double`, WINDOW)),
  counting('ntile(integer): integer', '22014'),
  ...['lag', 'lead'].flatMap((name) =>
    ['', ', integer', ', integer, anyelement'].map((more) =>
      aggregate(`${name}(anyelement${more}): anyelement`, WINDOW),
    ),
  ),
  ...['first_value', 'last_value'].map((name) => aggregate(`${name}(anyelement): anyelement`, WINDOW)),
  counting('nth_value(anyelement, integer): anyelement', '22016'),
];
