// Arrays of any shape, within expressions that cannot fail. `{int}` stands for an expression of that kind.
import type { Choices } from '../choices.ts';
import type { Kind } from './schema.ts';

const ITEM = '({int} % 4)::int';

/** Each is empty, or has one dimension. */
const ROWS = [
  `ARRAY[${ITEM}, ${ITEM}]`,
  `array_fill(${ITEM}, ARRAY[2], ARRAY[coalesce(${ITEM}, 0)])`,
  `('[0:1]={1,2}'::int[] || ${ITEM})`,
  `array_prepend(${ITEM}, '[2:2]={NULL}')`,
  `array_remove('[-1:1]={0,1,2}', ${ITEM})`,
  `('[0:3]={0,1,NULL,3}'::int[])[${ITEM}:]`,
];

const MATRICES = [
  `ARRAY[[${ITEM}, 1], [2, ${ITEM}]]`,
  `ARRAY[ARRAY[${ITEM}, ${ITEM}]]`,
  `array_fill(${ITEM}, ARRAY[2, 1], ARRAY[0, coalesce(${ITEM}, 1)])`,
  `('{{1,2}}'::int[] || ARRAY[${ITEM}, 2])`,
  `('[0:1][1:2]={{0,1},{2,NULL}}'::int[])[${ITEM}:1][:${ITEM}]`,
];

/** `#` is any array, and `%%` one of at most one dimension. */
export const ARRAY_READERS: Partial<Record<Kind, string[]>> = {
  int: [
    `(#)[${ITEM}]`,
    `(#)[${ITEM}][1]`,
    'cardinality(#)',
    'array_ndims(#)',
    'array_lower(#, 1)',
    `array_upper(#, ${ITEM})`,
    `array_position(%%, ${ITEM})`,
  ],
  text: ['(#)::text', '(#)::text[]::text', 'array_dims(#)', "array_to_string(#, '-')", 'greatest(#, #)::text'],
  bool: ['(# = #)', '(# < #)', '(# >= #)', '(# @> #)', '(# && #)', '({int} = ANY (#))', '({int} < ALL (#))'],
  jsonb: ['to_jsonb(#)'],
};

export function overArrays(kind: Kind, choose: Choices): string {
  return choose
    .of(ARRAY_READERS[kind] ?? [])
    .replace(/#|%%/g, (hole) => choose.of(hole === '#' ? [...ROWS, ...MATRICES] : ROWS));
}
