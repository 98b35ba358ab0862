// Partition keys and bounds written back as PostgreSQL writes them.

import {
  ancestorsOf,
  boundsOneValue,
  childrenOf,
  isPartitioned,
  oidOf,
  type Partition,
  type PartitionedTable,
  parentsOf,
  partitionPartsOf,
  type RowBound,
  type Share,
  type SqlType,
  type Table,
  typeName,
  type Value,
  valueOfPart,
} from '@colonnade/catalog';
import { present, quoteText } from '@colonnade/protocol';
import { boundsOf, compareTyped, formatValue, partitionKeyTypes, valuesOfBound } from '@colonnade/sql';
import type { BindingContext, NameContext } from '../../session/contexts.ts';
import { expressionText, partText, partValueText } from './index-definitions.ts';

type Known = NonNullable<Value>;

export function partitionKeyDefinition(context: BindingContext, table: Table | undefined): string | undefined {
  if (!table || !isPartitioned(table)) return undefined;
  const parts = partitionPartsOf(table.partitionBy).map((part) => partText(context, part, table));
  return `${{ range: 'RANGE', values: 'LIST', hash: 'HASH' }[table.partitionBy.kind]} (${parts.join(', ')})`;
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
  if (table.partition.kind === 'hash')
    return `FOR VALUES WITH (modulus ${table.partition.modulus}, remainder ${table.partition.remainder})`;
  const types = partitionKeyTypes(parentOf(context, table));
  if (table.partition.kind === 'rows') {
    const list = (bound: RowBound): string => {
      const values = valuesOfBound(bound, types).map((value, at) => constant(context, value, present(types[at])));
      return types.map((_, at) => values[at] ?? bound.rest?.toUpperCase()).join(', ');
    };
    return `FOR VALUES FROM (${list(table.partition.from)}) TO (${list(table.partition.to)})`;
  }
  const type = present(types[0]);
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
  const keys = partitionPartsOf(parent.partitionBy).map((part) => ({
    key: part.expression ? expressionText(context, part.expression, parent) : partValueText(context, part, parent),
    type: valueOfPart(parent, part).type,
  }));
  const own = present(table.partition);
  if (own !== 'default' && own.kind === 'hash')
    return [
      `satisfies_hash_partition('${oidOf(parent.id)}'::oid, ${own.modulus}, ${own.remainder}, ${keys.map(({ key }) => key).join(', ')})`,
    ];
  return keys.length > 1 ? rowConditions(context, table, keys) : valueConditions(context, table, present(keys[0]));
}

interface Key {
  readonly key: string;
  readonly type: SqlType;
}

const sharesBeside = (context: NameContext, table: Table): Share[] =>
  childrenOf(context.state, parentOf(context, table).id).map(({ partition }) => present(partition));

function rowConditions(context: BindingContext, table: Table, keys: readonly Key[]): string[] {
  const types = keys.map(({ type }) => type);
  const beside = (side: '<' | '>', bound: RowBound): string[] => {
    const values = valuesOfBound(bound, types);
    const test = (at: number, operator: string): string => {
      const { key, type } = present(keys[at]);
      return `(${key} ${operator} ${constant(context, present(values[at]), type, `::${typeName(type)}`)})`;
    };
    const last = (bound.rest === 'maxvalue') === (side === '<') ? `${side}=` : side;
    const ways = values.map((_, at) =>
      joined('AND', [
        ...values.slice(0, at).map((_, before) => test(before, '=')),
        test(at, at === values.length - 1 ? last : side),
      ]),
    );
    return ways.length > 0 ? [joined('OR', ways)] : [];
  };
  const within = (share: Share): string[] =>
    share !== 'default' && share.kind === 'rows' ? [...beside('>', share.from), ...beside('<', share.to)] : [];
  const known = keys.map(({ key }) => `(${key} IS NOT NULL)`);
  if (table.partition !== 'default') return [...known, ...within(present(table.partition))];
  const others = sharesBeside(context, table).flatMap((share) =>
    share === 'default' ? [] : joined('AND', within(share)),
  );
  return others.length > 0 ? [`(NOT ${joined('AND', [...known, joined('OR', others)])})`] : [];
}

function valueConditions(context: BindingContext, table: Table, { key, type }: Key): string[] {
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
  const own = table.partition;
  if (boundsOneValue(own))
    return own.kind === 'range'
      ? [`(${key} IS NOT NULL)`, ...within(own)]
      : among(boundsOf(own, type).values, own.nulls);
  const others = sharesBeside(context, table).filter(boundsOneValue);
  if (others.length === 0) return [];
  const values = others.flatMap((other) => boundsOf(other, type).values).sort((a, b) => compareTyped(a, b, type));
  const taken =
    others[0]?.kind === 'range'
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
