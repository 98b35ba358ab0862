import { BIGINT } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import {
  type Aggregate,
  type AggregateCall,
  type Column,
  type ColumnMaker,
  type Expression,
  isNull,
  literal,
  type Plan,
  type Scan,
  splitAggregate,
} from '@colonnade/sql';
import { conditional } from '../compose/expressions.ts';
import { passOn } from '../compose/operators.ts';

const ZERO = literal(BIGINT, 0n);

/** The sum that a count has become says what it counts: the weights of the rows in which `value` is not NULL. */
export type WeightedCall = AggregateCall & { readonly counts?: { weight: Column; value: Expression | undefined } };

/** For a scan whose rows may each stand for many: it also reads the hidden column that says how many, and last. */
export function countByWeight(plan: Aggregate, scan: Scan, hiddenColumn: number, newColumn: ColumnMaker): Plan {
  const weight = newColumn('weight', BIGINT);
  const stages = plan.aggregates.map((item) => {
    if (item.call.name !== 'count') return { computed: item, result: passOn(item.column) };
    // A weight adds up as a partial count does.
    const { merges, result } = present(splitAggregate(item.call, newColumn));
    const { column, call } = present(merges[0]);
    const [value] = item.call.args;
    const args = [value ? conditional(isNull(value), ZERO, weight) : weight];
    const weighted: WeightedCall = { ...call, args, counts: { weight, value } };
    return { computed: { column, call: weighted }, result: { column: item.column, expression: result } };
  });
  const hidden = { id: hiddenColumn, name: weight.name, type: BIGINT, notNull: true };
  const input = {
    ...scan,
    table: { ...scan.table, columns: [...scan.table.columns, hidden] },
    columns: [...scan.columns, weight],
    sources: [...scan.sources, hiddenColumn],
  };
  return {
    kind: 'project',
    input: { ...plan, input, aggregates: stages.map(({ computed }) => computed) },
    items: [...plan.groups.map(passOn), ...stages.map(({ result }) => result)],
  };
}
