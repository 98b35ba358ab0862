// Expressions that have one right value and cannot fail, so that any difference is a fault.

import { quoteValue } from '../../support/sql.ts';
import { ARRAY_READERS, overArrays } from './arrays.ts';
import { ofEncoded } from './encoded-kinds.ts';
import { query, scalarQuery } from './queries.ts';
import { type Kind, randomKind, VALUES } from './schema.ts';
import { ifNesting, isComparable, type Scope, type Term, within } from './scope.ts';

const CASTS: Record<Kind, string> = {
  int: 'int',
  decimal: 'numeric(9,2)',
  float: 'float8',
  text: 'text',
  bool: 'boolean',
  date: 'date',
  timestamp: 'timestamp',
  jsonb: 'jsonb',
  ...ofEncoded(({ types }) => types[0]),
  enum: 'public.mood',
  citext: 'citext',
  composite: 'public.pair',
};
const COMPARISONS = ['=', '<', '>', '<>', '<=', '>='];

/** In each, `{kind}` stands for an expression of that kind. */
const FORMS: Record<Kind, string[]> = {
  int: [
    '({int} + {int})',
    '({int} - {int})',
    '({int} * 2)',
    '({int} % 3)',
    '({int} / 2)',
    '({int} / nullif({int}, 0))',
    '(- {int})',
    'abs({int})',
    'length({text})',
    '({int})::bigint',
    '({decimal})::bigint',
    '({bool})::int',
    '(({date} - {date}) % 7)',
  ],
  decimal: [
    '({decimal} + {decimal})',
    '({decimal} - {int})',
    '({int} * 0.5)',
    '({decimal} * 2)',
    'round({decimal})',
    'floor({decimal})',
    '({int})::numeric',
    'extract(month FROM {date})',
    "({jsonb} -> 'n')::numeric(9,2)",
  ],
  float: ['({float} + {float})', '({float} - {int})', '({float} * 0.5)', 'abs({float})', '({int})::float8'],
  text: [
    '({text} || {text})',
    // All text has this one locale, since two that met would be an error.
    '({text}::text COLLATE "sv-x-icu")',
    'lower({text})',
    'upper({text})',
    'initcap({text})',
    'substr({text}, 1, 1)',
    '({int})::text',
    'concat({text}::text, {int})',
    "({jsonb} ->> 's')",
    'jsonb_typeof({jsonb})',
    'ROW({int}, {text}::text, {bool}, {date})::text',
  ],
  bool: [
    '({bool} = {bool})',
    "({text} LIKE 'a%')",
    "({text}::text NOT LIKE '_')",
    "({text} ILIKE 'é%')",
    "({text} ILIKE '%I')",
    "({text} ~* '^[[:alpha:]]+$|σ')",
    '({text}::text COLLATE "C" ILIKE \'é%\')',
    '({text}::text COLLATE "tr-x-icu" ILIKE \'%i\')',
    '({text}::text COLLATE "sv-x-icu" < {text})',
    '({bool} IS NOT TRUE)',
    '({bool} IS FALSE)',
    '({jsonb} @> {jsonb})',
    '({jsonb} ? {text})',
    "({jsonb} @? '$.** ? (@ > 1)')",
    ...Object.values(ofEncoded(({ tests }) => tests)).flat(),
  ],
  date: ['({date} + 1)', '({date} - ({int} % 3)::int)', '({timestamp})::date'],
  timestamp: ["({date} + interval '1 month')", "date_trunc('day', {timestamp})", "({timestamp} - interval '12 hours')"],
  jsonb: [
    "({jsonb} -> 'a')",
    '({jsonb} -> ({int} % 2)::int)',
    '({jsonb} || {jsonb})',
    'jsonb_build_array({jsonb}, {text}::text)',
    "jsonb_build_object('n', coalesce({int}, 0), 'a', {jsonb})",
    "jsonb_path_query_array({jsonb}, '$.*')",
  ],
  ...ofEncoded(({ forms }) => forms),
  enum: ['({enum})::text::public.mood', 'enum_last({enum})', "(enum_range({enum}, 'glad'))[2]"],
  citext: ['({citext})::text::citext', 'nullif({citext}, upper({citext})::citext)'],
  composite: [
    'ROW(({int} % 3)::int, {text}::text, {enum})::public.pair',
    'ROW(({composite}).n, NULL, ({composite}).e)::public.pair',
    '({composite})::text::public.pair',
    "jsonb_populate_record({composite}, to_jsonb({composite}) - 's')",
  ],
};

/** For a scope that has no column of the kind. */
const FROM_INTEGER: Record<Kind, string> = {
  int: '{int}',
  decimal: '({int} * 0.5)',
  float: '({int})::float8',
  text: '({int})::text',
  bool: '({int} > 2)',
  date: "(date '2024-01-01' + ({int} % 3)::int)",
  timestamp: "(timestamp '2024-01-01' + {int} * interval '12 hours')",
  jsonb: 'to_jsonb({int})',
  ...ofEncoded(({ forms }) => forms[0]),
  enum: '(enum_range(NULL::public.mood))[({int} % 4)::int]',
  citext: '({int})::citext',
  composite: 'ROW(({int} % 3)::int, NULL, NULL)::public.pair',
};

export function expression(kind: Kind, scope: Scope, size = 2): string {
  const { choose } = scope;
  const part = (of = kind) => expression(of, scope, size - 1);
  const grow = (weight: number) => (size > 0 ? weight : 0);
  const fill = (form: string) => form.replace(/\{([a-z]\w*)\}/g, (_, of) => part(of));
  const oneOfTwo = () => {
    const name = choose.of(['coalesce', 'greatest', 'least', 'nullif']);
    const parts = [part(), part()];
    // Beside a subquery, those that compare refuse `char(n)` that is mixed with other text.
    const refused = kind === 'text' && name !== 'coalesce' && parts.some((sql) => sql.includes('SELECT'));
    return `${name}(${parts.map((sql) => (refused ? `(${sql})::text` : sql)).join(', ')})`;
  };
  return choose.either(
    kind,
    [12, () => leaf(kind, scope)],
    [grow(3), () => fill(choose.of(FORMS[kind]))],
    [grow(ARRAY_READERS[kind] ? 0.4 : 0), () => fill(overArrays(kind, choose))],
    [grow(kind === 'bool' ? 12 : 0), () => condition(scope, size - 1)],
    [grow(1), oneOfTwo],
    [
      grow(1),
      () =>
        `CASE WHEN ${condition(scope, size - 1)} THEN ${part()}${choose.maybe(0.7, () => ` ELSE ${part()}`) ?? ''} END`,
    ],
    [grow(0.2), () => `CASE ${part('int')} WHEN 1 THEN ${part()} WHEN ${part('int')} THEN ${part()} END`],
    [grow(ifNesting(scope, 1.2)), () => `(${scalarQuery(kind, within(scope))})`],
  );
}

/** A kind that the scope has, most of the time. */
export function likelyKind({ choose, terms }: Scope): Kind {
  return choose.either('kind', [terms.length, () => choose.of(terms).kind], [0.5, () => randomKind(choose)]);
}

export function anyTerm(scope: Scope, size = 2): Term {
  const kind = likelyKind(scope);
  return { sql: expression(kind, scope, size), kind };
}

export function condition(scope: Scope, size = 2): string {
  const { choose } = scope;
  const part = () => condition(scope, size - 1);
  const grow = (weight: number) => (size > 0 ? weight : 0);
  const operand = () => anyTerm(scope, Math.min(size, 1));
  const not = () => choose.of(['', 'NOT ']);
  const comparedWith = ({ kind }: Term) =>
    choose.of(
      (Object.keys(CASTS) as Kind[]).flatMap((other) =>
        other === kind ? [kind, kind, kind, kind] : isComparable(kind, other) ? [other] : [],
      ),
    );
  const test = (rest: (other: () => string, kind: Kind) => string) => () => {
    const left = operand();
    const other = () => (choose.chance(0.5) ? expression(comparedWith(left), scope, 1) : constant(left.kind, scope));
    return `(${left.sql} ${rest(other, left.kind)})`;
  };
  const rowTest = (rest: (kinds: Kind[]) => string) => () => {
    const row = choose.list(1, 2, operand);
    return `((${row.map((term) => term.sql).join(', ')}) ${rest(row.map(comparedWith))})`;
  };
  const subquery = (kinds: Kind[]) => `(${query(kinds, within(scope))})`;
  return choose.either(
    'condition',
    [2, test(() => `IS ${choose.of(['NOT ', ''])}NULL`)],
    [8, test((other) => `${choose.of(COMPARISONS)} ${other()}`)],
    [1, test((other) => `IS ${not()}DISTINCT FROM ${other()}`)],
    [1, test((other) => `${not()}BETWEEN ${other()} AND ${other()}`)],
    [2, test((_, kind) => `${not()}IN (${choose.list(1, 4, () => constant(kind, scope)).join(', ')})`)],
    [0.4, rowTest((kinds) => `${choose.of(COMPARISONS)} (${kinds.map((kind) => leaf(kind, scope)).join(', ')})`)],
    [1, () => expression('bool', scope, size - 1)],
    [grow(2), () => `(${part()} AND ${part()})`],
    [grow(3), () => `(${part()} OR ${part()})`],
    [grow(1), () => `(NOT ${part()})`],
    [ifNesting(scope, 2.5), () => `(${not()}EXISTS ${subquery(['int'])})`],
    [ifNesting(scope, 2.5), rowTest((kinds) => `${not()}IN ${subquery(kinds)}`)],
    [
      ifNesting(scope, 1),
      rowTest((kinds) => `${choose.of(COMPARISONS)} ${choose.of(['ANY', 'ALL'])} ${subquery(kinds)}`),
    ],
  );
}

function leaf(kind: Kind, scope: Scope): string {
  const { choose } = scope;
  const [own, outer] = [scope.terms, scope.outer].map((terms) => terms.filter((term) => term.kind === kind));
  const integers = scope.terms.filter((term) => term.kind === 'int');
  return choose.either(
    'leaf',
    [own.length && 10, () => choose.of(own).sql],
    [1, () => constant(kind, scope)],
    [
      own.length === 0 && integers.length > 0 ? 8 : 0,
      () => FROM_INTEGER[kind].replace('{int}', () => choose.of(integers).sql),
    ],
    [outer.length && 2, () => choose.of(outer).sql],
  );
}

export function constant(kind: Kind, { choose }: Scope): string {
  if (choose.chance(0.05)) return `NULL::${CASTS[kind]}`;
  const value = choose.of(VALUES[kind]);
  if (kind !== 'int' && kind !== 'decimal') return `${quoteValue(value)}::${CASTS[kind]}`;
  return value.startsWith('-') ? `(${value})` : value;
}
