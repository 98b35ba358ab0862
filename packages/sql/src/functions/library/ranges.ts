import { DESCRIPTIONS } from '@colonnade/catalog';
import { textLiteral } from '../constructors.ts';
import { alias, argumentType, type Definition, define } from '../definition.ts';
import { pushed } from '../pushdown.ts';

const constructors = DESCRIPTIONS.flatMap(({ name, type, subtype }) => {
  if (!subtype) return [];
  const bounds = `${subtype.kind}, ${subtype.kind}`;
  return [
    // The type's name is also a cast.
    define(`${name}(text): ${name}`, { expand: (build, text) => build.cast(text, type) }),
    alias(`${name}(${bounds}): ${name}`, name, textLiteral('[)')),
    define(`${name}(${bounds}, text): ${name}`, { takesNull: true }),
  ];
});

const TESTS = {
  '@>': 'contains($1, $2)',
  '<@': 'contains($2, $1)',
  '&&': 'overlaps($1, $2)',
  '<<': 'before($1, $2)',
  '>>': 'before($2, $1)',
  '&<': 'ends_by($1, $2)',
  '&>': 'starts_from($1, $2)',
  '-|-': 'adjacent($1, $2)',
};

const operators = [
  ...Object.entries(TESTS).map(([name, sql]) =>
    define(`${name}(anyrange, anyrange): boolean`, { kernel: `pg_range_${sql}`, safe: true }),
  ),
  define('@>(anyrange, anyelement): boolean', {
    kernel: (call) => `pg_${argumentType(call, 0).kind}_holds($1, $2)`,
    safe: true,
  }),
  define('<@(anyelement, anyrange): boolean', { expand: (build, value, range) => build.call('@>', range, value) }),
  define('+(anyrange, anyrange): anyrange', { kernel: 'pg_range_union($1, $2)' }),
  define('-(anyrange, anyrange): anyrange', { kernel: 'pg_range_difference($1, $2)' }),
  define('*(anyrange, anyrange): anyrange', { kernel: 'pg_range_intersection($1, $2)', safe: true }),
];

export const RANGES: readonly Definition[] = pushed({ postgres: 'same' }, [
  ...operators,
  ...constructors,
  ...['lower', 'upper'].map((name) =>
    define(`${name}(anyrange): anyelement`, {
      kernel: (call) => `pg_${argumentType(call, 0).kind}_${name}($1)`,
      safe: true,
    }),
  ),
  ...['isempty', 'lower_inc', 'upper_inc', 'lower_inf', 'upper_inf'].map((name) =>
    define(`${name}(anyrange): boolean`, { safe: true }),
  ),
  define('range_merge(anyrange, anyrange): anyrange', { safe: true }),
]);
