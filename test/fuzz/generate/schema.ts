import { type Placement, REMOTE, shardedBy, stored, type Table } from '../../corpus/placement.ts';
import type { Choices } from '../choices.ts';
import { type Encoded, ofEncoded } from './encoded-kinds.ts';

/** Types that can stand in for each other in a query. */
export type Kind =
  | 'int'
  | 'decimal'
  | 'float'
  | 'text'
  | 'bool'
  | 'date'
  | 'timestamp'
  | 'jsonb'
  | Encoded
  | 'enum'
  | 'citext'
  | 'composite';

/** Every database that holds tables with the last three kinds must run these first. */
export const DEFINITIONS = [
  'CREATE EXTENSION citext',
  "CREATE TYPE public.mood AS ENUM ('sad', 'ok', 'glad')",
  "ALTER TYPE public.mood ADD VALUE 'meh' AFTER 'sad'",
  'CREATE TYPE public.pair AS (n int, s text, e public.mood)',
];

export interface RandomTable extends Table {
  fields: { name: string; kind: Kind }[];
  placement: Placement;
  /** Whether `id` is declared as its primary key. */
  hasKey: boolean;
}

export const TYPES: Record<Kind, string[]> = {
  int: ['integer', 'bigint', 'smallint'],
  decimal: ['numeric(9,2)', 'numeric(20,4)', 'numeric'],
  float: ['double precision', 'real'],
  text: ['text', 'varchar(8)', 'char(4)'],
  bool: ['boolean'],
  date: ['date'],
  timestamp: ['timestamp', 'timestamptz'],
  jsonb: ['jsonb'],
  ...ofEncoded(({ types }) => types),
  enum: ['public.mood'],
  citext: ['citext'],
  composite: ['public.pair'],
};

/** Few, so that joins match. Fractions are quarters, whose sums are exact in any order even as floats. */
export const VALUES: Record<Kind, string[]> = {
  int: ['0', '1', '2', '3', '4', '5', '7', '-1', '12'],
  decimal: ['1.00', '2.00', '3.00', '0.00', '0.25', '2.50', '-1.00', '5.00', '99.75'],
  float: ['1', '2', '3', '0', '-0', '0.5', '2.5', '-1', '4'],
  text: ['a', 'b', 'A', '', 'ab', 'é', "o'k", '1', 'a%', 'Éa', 'ßİ', 'Σς ж'],
  bool: ['true', 'false'],
  date: ['2024-01-01', '2024-01-02', '2024-01-31', '2024-02-29', '1969-12-31'],
  timestamp: ['2024-01-01 00:00:00', '2024-01-02 00:00:00', '2024-01-02 12:30:00.5', '2024-02-29 23:59:59'],
  // Some are equal and print differently. The member "s" is always a string, and "n" a number.
  jsonb: [
    '{"n": 1, "s": "a"}',
    '{"s": "a", "n": 1.0}',
    '{"n": 2.5, "a": [1, {"s": "b"}]}',
    '{"a": "a"}',
    '{}',
    '[]',
    '[1, "a"]',
    '1',
    '1.00',
    '"a"',
    'null',
  ],
  ...ofEncoded(({ values }) => values),
  enum: ['sad', 'meh', 'ok', 'glad'],
  // No two are equal, since either could then stand for a group.
  citext: ['a', 'B', 'Ab', 'c', '_', 'É', ''],
  composite: ['(1,a,ok)', '(1,a,meh)', '(1,,)', '(,,)', '(,a,)', '(-1,"",sad)', '(12,"a b",)', '(1,ab,glad)'],
};

export const PRIMARY_KEY = ', PRIMARY KEY (id)';

export const DEFINED_FIELDS: RandomTable['fields'] = [
  { name: 'e', kind: 'enum' },
  { name: 'w', kind: 'citext' },
  { name: 'p', kind: 'composite' },
];

/** Never `enum`, `citext` or `composite`, which a query meets only where its tables have them. */
export function randomKind(choose: Choices): Kind {
  return (Object.keys(TYPES) as Kind[])[
    choose.index([10, 3, 2, 4, 1.5, 1.5, 1, 2, ...Object.values(ofEncoded(() => 0.4))])
  ];
}

/** Every table has a unique `id`, and the numeric keys `k` and `j`, whose types differ from table to table. */
export function randomTables(choose: Choices, withDefinitions = false): RandomTable[] {
  return ['t0', 't1', 't2', 't3'].map((name) => {
    const keyKind = () => (['int', 'decimal', 'float'] as const)[choose.index([6, 1, 1])];
    const fields: RandomTable['fields'] = [
      { name: 'id', kind: 'int' },
      { name: 'k', kind: keyKind() },
      { name: 'j', kind: 'int' },
      { name: 's', kind: 'text' },
      ...['x', 'y', 'z'].map((name) => ({ name, kind: randomKind(choose) })),
      ...(withDefinitions ? DEFINED_FIELDS : []),
    ];
    const columns = fields.map(({ name, kind }) => `${name} ${choose.of(TYPES[kind])}`);
    const nulls = fields.map(() => [0, 0.15, 0.5, 1][choose.index([4, 10, 2, 0.3])]);
    const size = [0, 1, 5, 12, 30][choose.index([1, 1, 4, 8, 4])];
    const rows = Array.from({ length: size }, (_, id) =>
      fields.map(({ kind }, at) => (at === 0 ? String(id) : choose.chance(nulls[at]) ? null : choose.of(VALUES[kind]))),
    );
    const placement =
      withDefinitions && choose.chance(0.4) ? shardedBy(choose.of(['e', 'w', 'w, k', 'p'])) : randomPlacement(choose);
    const hasKey = placement.kind === 'stored' && choose.chance(0.6);
    return { name, fields, columns: columns.join(', ') + (hasKey ? PRIMARY_KEY : ''), rows, placement, hasKey };
  });
}

/** What goes in WITH (…), if anything. */
export function randomStorage(choose: Choices): string | undefined {
  return choose.either(
    'storage',
    [8, () => `shard_key = '${choose.of(['k', 'k', 'k', 'id', 'j', 'k, j', 's', 'x'])}'`],
    [3, () => 'shard = all'],
    [1, () => undefined],
    [1.5, () => `shard = ${choose.between(1, 3)}`],
  );
}

function randomPlacement(choose: Choices): Placement {
  const local = () => stored(randomStorage(choose));
  const member = () => (choose.chance(0.4) ? REMOTE : local());
  return choose.either<Placement>(
    'placement',
    [12, local],
    [1, () => REMOTE],
    [2, () => ({ kind: 'merge', members: choose.list(2, 3, member) })],
    [1, () => ({ kind: 'partitioned', column: choose.of(['k', 'j', 'id']), at: '3', members: [local(), local()] })],
    [1.5, () => ({ kind: 'replica', members: [local(), member()] })],
  );
}
