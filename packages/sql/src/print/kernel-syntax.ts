import { descriptionOf, type SqlType, type Value } from '@colonnade/catalog';
import { quoteText } from '@colonnade/protocol';
import { constantOf } from '../functions/constructors.ts';
import { render } from '../functions/definition.ts';
import { castSql } from '../functions/library/casts.ts';
import { definitionOf } from '../functions/table.ts';
import { kernelType } from '../functions/types/kernel-type.ts';
import { numericBits } from '../functions/values/decimal.ts';
import { formatValue } from '../functions/values/text.ts';
import type { Generate, Values } from '../plan/plan.ts';
import { subqueriesIn } from '../plan/traverse.ts';
import { selectFrom, selectText } from './select.ts';
import { type LeafContext, positionalSource, type Source, type Syntax } from './syntax.ts';

/** From this many rows on, parsing each literal as SQL costs more than reading one string for each column. */
const BULK_ROWS = 32;

function readConstant(sql: string, type: SqlType): string {
  const { physical, category, codec } = descriptionOf(type);
  if (physical === 'text') return sql;
  if (codec) return `unhex(${sql})`;
  // DuckDB reads these from PostgreSQL's text, and a `numeric` from the digits of its encoding.
  if (category === 'N' || physical === 'boolean' || physical === 'bytes16') return `${sql}::${kernelType(type)}`;
  if (type.kind === 'timestamptz') return `pg_read_timestamptz(${sql}, 'UTC')`;
  if (type.kind === 'interval') return `pg_interval(${sql})`;
  return castSql(sql, { kind: 'text' }, { kind: type.kind } as SqlType);
}

/** An interval is written as its three numbers, since not every interval can be read back from its text. */
function textOf(value: NonNullable<Value>, type: SqlType): string {
  if (type.kind === 'numeric') return numericBits(value);
  const { physical, codec } = descriptionOf(type);
  return codec || physical === 'text' || physical === 'interval' ? String(value) : formatValue(value, type, 'UTC');
}

function bulkValues({ columns, rows }: Values, { alias }: LeafContext): Source | undefined {
  if (rows.length < BULK_ROWS || columns.length === 0) return undefined;
  if (columns.some(({ type }) => type.kind === 'array')) return undefined;
  if (!rows.every((row) => row.every((item) => item.kind === 'literal'))) return undefined;
  const items = columns.map(({ type }, position) => {
    const texts = rows.map((row) => {
      const value = constantOf(row[position]) ?? null;
      return value === null ? 'NULL' : `"${textOf(value, type).replace(/["\\]/g, '\\$&')}"`;
    });
    return `${readConstant(`unnest(pg_read_elements(${quoteText(`{${texts.join(',')}}`)}))`, type)} AS c${position}`;
  });
  return positionalSource(`(SELECT ${items.join(', ')})`, alias, columns.length);
}

function unnested({ ordinality }: Generate, lists: readonly string[], keepsEmpty = false): string[] {
  const numbers = `generate_series(1, greatest(${lists.map((list) => `len(${list})`).join(', ')}))`;
  const filled = keepsEmpty ? lists.map((list) => `CASE WHEN len(${list}) > 0 THEN ${list} ELSE [NULL] END`) : lists;
  return [...filled, ...(ordinality ? [numbers] : [])].map((list) => `unnest(${list})`);
}

function generate(plan: Generate, { alias, expression, fill }: LeafContext): Source {
  const { calls, ordinality } = plan;
  const [only] = calls;
  const inner = `${alias}s`;
  const select = (items: readonly string[], from: string): Source =>
    positionalSource(`(${selectText(selectFrom(from, [], []), items)})`, alias, items.length);
  const stream = only && calls.length === 1 && subqueriesIn(only).length === 0 && definitionOf(only).stream;
  if (stream) {
    const value = `${inner}.v::${kernelType(only.type)}`;
    if (!ordinality) return select([value], `${fill(stream, only)} AS ${inner}(v)`);
    return select([value, `${inner}.n`], `${fill(stream, only)} WITH ORDINALITY AS ${inner}(v, n)`);
  }
  const lists = positionalSource(
    `(${selectText(selectFrom(undefined, [], []), calls.map(expression))})`,
    inner,
    calls.length,
  );
  return select(unnested(plan, lists.columns), lists.from);
}

export const KERNEL_SYNTAX: Syntax = {
  dialect: 'kernel',
  type: kernelType,
  literal: ({ type, value }) => {
    if (value === null) return `NULL::${kernelType(type)}`;
    return typeof value === 'boolean' ? String(value) : readConstant(quoteText(textOf(value, type)), type);
  },
  call: (call) => render(definitionOf(call), call, 'kernel'),
  bind: (names, values, body) => `invoke(lambda ${names.join(', ')}: ${body}, ${values.join(', ')})`,
  aggregate: (definition) => definition.kernel,
  shortCircuit: (operator, first, rest) => {
    const decided = operator === 'and' ? 'NOT known' : 'known';
    return `invoke(lambda known: CASE WHEN ${decided} THEN known ELSE known ${operator.toUpperCase()} ${rest} END, ${first})`;
  },
  semiJoins: true,
  withinGroup: false,
  // DuckDB can narrow the type of an expression that it finds to be NULL.
  result: (sql, type) => `${sql}::${kernelType(type)}`,
  input: (plan, position, { alias }) => positionalSource(`colonnade_input(${position})`, alias, plan.columns.length),
  bulkValues,
  generate,
  unnested,
};
