// Partition keys and bounds written back as PostgreSQL writes them.

import {
  ancestorsOf,
  childrenOf,
  isPartitioned,
  type Partition,
  type PartitionedTable,
  parentsOf,
  type SqlType,
  type Table,
  typeName,
  type Value,
} from '@colonnade/catalog';
import { present, quoteText } from '@colonnade/protocol';
import { boundsOf, compareTyped, formatValue, quoteIfNeeded } from '@colonnade/sql';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import { partitionColumn } from '../../tables/partitions.ts';

type Known = NonNullable<Value>;

export function partitionKeyDefinition(table: Table | undefined): string | undefined {
  if (!table || !isPartitioned(table)) return undefined;
  return `${table.partitionBy.kind === 'range' ? 'RANGE' : 'LIST'} (${quoteIfNeeded(partitionColumn(table).name)})`;
}

const parentOf = ({ state }: NameContext, table: Table): PartitionedTable =>
  present(parentsOf(state, table)[0]) as PartitionedTable;

/** A constant that would be read as its own type needs no quotes, and no `label`. */
function constant({ environment }: BindingContext, value: Known, type: SqlType, label = ''): string {
  if (type.kind === 'boolean') return String(value);
  const text = formatValue(value, type, environment.timeZone);
  const exact = type.kind === 'numeric' || type.kind === 'decimal';
  const bare = !text.startsWith('-') && (type.kind === 'integer' || (exact && text.includes('.')));
  return bare ? text : quoteText(text) + label;
}

export function partitionBoundDefinition(context: BindingContext, table: Table | undefined): string | undefined {
  if (!table?.partition) return undefined;
  if (table.partition === 'default') return 'DEFAULT';
  const { type } = partitionColumn(parentOf(context, table));
  const { span, values } = boundsOf(table.partition, type);
  const text = (value: Known | undefined, open = ''): string =>
    value === undefined ? open : constant(context, value, type);
  if (span) return `FOR VALUES FROM (${text(span.from, 'MINVALUE')}) TO (${text(span.to, 'MAXVALUE')})`;
  return `FOR VALUES IN (${[...values.map((value) => text(value)), ...(table.partition.nulls ? ['NULL'] : [])].join(', ')})`;
}

const joined = (word: string, parts: readonly string[]): string =>
  parts.length > 1 ? `(${parts.join(` ${word} `)})` : (parts[0] ?? 'true');

/** With those of the partitions above it. */
export function partitionConstraintDefinition(context: BindingContext, table: Table | undefined): string | undefined {
  const levels = table ? [table, ...ancestorsOf(context.state, table)].filter(({ partition }) => partition) : [];
  const conditions = levels.toReversed().flatMap((level) => conditionsOf(context, level));
  return conditions.length > 0 ? joined('AND', conditions) : undefined;
}

function conditionsOf(context: BindingContext, table: Table): string[] {
  const parent = parentOf(context, table);
  const { name, type } = partitionColumn(parent);
  const key = quoteIfNeeded(name);
  const text = (value: Known): string => constant(context, value, type, `::${typeName(type)}`);
  const within = (range: Partition): string[] => {
    const { from, to } = present(boundsOf(range, type).span);
    return [
      from === undefined ? [] : `(${key} >= ${text(from)})`,
      to === undefined ? [] : `(${key} < ${text(to)})`,
    ].flat();
  };
  const among = (values: readonly Known[], nulls: boolean): string[] => {
    const list = values.map(text).join(', ');
    const test = values.length === 0 ? [] : [`(${key} = ${values.length > 1 ? `ANY (ARRAY[${list}])` : list})`];
    return nulls ? [joined('OR', [`(${key} IS NULL)`, ...test])] : [`(${key} IS NOT NULL)`, ...test];
  };
  const own = present(table.partition);
  if (own !== 'default')
    return own.kind === 'range'
      ? [`(${key} IS NOT NULL)`, ...within(own)]
      : among(boundsOf(own, type).values, own.nulls);
  const others = childrenOf(context.state, parent.id).flatMap(({ partition }) =>
    partition && partition !== 'default' ? partition : [],
  );
  if (others.length === 0) return [];
  const values = others.flatMap((other) => boundsOf(other, type).values).sort((a, b) => compareTyped(a, b, type));
  const taken =
    parent.partitionBy.kind === 'range'
      ? [
          `(${key} IS NOT NULL)`,
          joined(
            'OR',
            others.map((other) => joined('AND', within(other))),
          ),
        ]
      : among(
          values,
          others.some(({ nulls }) => nulls),
        );
  return [`(NOT ${joined('AND', taken)})`];
}
