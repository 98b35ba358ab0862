// The calls that build an array of some shape, or that take a part of one.
import type { Call, Expression } from '../../plan/expression.ts';
import { elementsSql, isShapedSql, pickedSql, stackedSql } from '../array-sql.ts';
import { call, constantOf } from '../constructors.ts';
import type { Definition, Template } from '../definition.ts';
import { construct } from './logic.ts';

/** Stands for a bound of a slice that is left out. */
export const NO_BOUND = 2n ** 32n;

const holes = ({ args }: Call, first: number): string[] => args.slice(first - 1).map((_, at) => `$${first + at}`);

/** The lower bounds and the upper ones, which alternate from the argument `first` on. */
function boundLists(slice: Call, first: number): Template {
  const every = (parity: number): string[] => holes(slice, first).filter((_, at) => at % 2 === parity);
  return `[${every(0)}]::BIGINT[], [${every(1)}]::BIGINT[]`;
}

function publicSlice(slice: Call): Template {
  const bounds = holes(slice, 2).map((hole, at) => (constantOf(slice.args[at + 1]) === NO_BOUND ? '' : hole));
  return `(($1)${bounds.map((bound, at) => (at % 2 === 0 ? `[${bound}:` : `${bound}]`)).join('')})`;
}

function sliceSql(slice: Call): Template {
  const picked = pickedSql(slice.type, '$1', `pg_pick_slice($1, ${boundLists(slice, 2)})`);
  if (slice.args.length > 3) return picked;
  const from = constantOf(slice.args[1]) === NO_BOUND ? '1' : 'CASE WHEN $2 < 1 THEN 1 ELSE $2 END';
  const plain = `list_slice($1, ${from}, CASE WHEN $3 < 0 THEN 0 ELSE $3 END)`;
  return `(CASE WHEN ${isShapedSql('$1')} THEN ${picked} ELSE ${plain} END)`;
}

const local = (key: string, kernel: (own: Call) => Template, takesNull = false): Definition =>
  construct(key, undefined, { kernel, takesNull, safe: false });

export const ARRAY_PARTS: readonly Definition[] = [
  construct('array', '(ARRAY[$1*]::$T)', { takesNull: true, kernel: 'list_value($1*)::$T', postgres: 'same' }),
  construct('array of arrays', '(ARRAY[$1*]::$T)', {
    takesNull: true,
    safe: false,
    kernel: ({ type }) => stackedSql('list_value($1*)', type, false),
  }),
  construct('subscript array', (own) => `(($1)[${holes(own, 2).join('][')}])`, {
    kernel: ({ args }) =>
      `list_extract($1, ${args.length === 2 ? 'pg_array_place($1, $2)' : 'pg_array_nested_place($1, [$2*])'})`,
  }),
  construct('slice array', publicSlice, { kernel: sliceSql }),
  local('with element', ({ type }) => pickedSql(type, '$1, [$2]', 'pg_pick_with_element($1, [$3*]::BIGINT[])'), true),
  local(
    'with slice',
    (own) => pickedSql(own.type, '$1, $2', `pg_pick_with_slice($1, ${boundLists(own, 3)}, $2)`),
    true,
  ),
  { ...local('with bounds', ({ type }) => pickedSql(type, '$1', 'pg_pick_reshaped($1, $2)')), safe: true },
  { ...local('with lower bound', ({ type }) => pickedSql(type, '$1', 'pg_pick_rebased($1, $2)')), safe: true },
  // Another system takes the array as it is.
  construct('array elements', '$1', { kernel: elementsSql('$1'), postgres: 'same' }),
  local('plain array', () => `(CASE WHEN ${isShapedSql('$1')} THEN error('[0A000] ' || $2) ELSE $1 END)`),
];

const isWrittenOut = (array: Expression): boolean =>
  array.kind === 'literal' || (array.kind === 'call' && array.name === 'array');

/** For a function that takes no notice of shapes. */
export const flattened = (array: Expression): Expression =>
  isWrittenOut(array) ? array : call('array elements', [array], array.type);

/** For a place that has only one dimension, which starts at 1. */
export function refusingShapes(value: Expression, message: Expression): Expression {
  return value.type.kind !== 'array' || isWrittenOut(value) ? value : call('plain array', [value, message], value.type);
}
