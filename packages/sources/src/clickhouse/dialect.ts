import { descriptionOf } from '@colonnade/catalog';
import { type Column, columnsOf, type Expression, isFloat, type Plan, type RemoteDialect } from '@colonnade/sql';
import type { FoundTables } from '../found-tables.ts';
import { aggregateSql } from './aggregates.ts';
import { type Scope, termOf } from './expressions.ts';
import { joinParts } from './joins.ts';
import { QueryPrinter } from './query.ts';
import type { ClickHouseColumn } from './types.ts';
import { type Engine, isHeld } from './values.ts';

/** By default ClickHouse takes a query of at most 256 KiB and 50,000 terms. */
const LONGEST_EXPRESSION = 100_000;

const isComparable = ({ type }: Column): boolean => isHeld(type) || descriptionOf(type).clickHouse !== undefined;

export function clickHouseDialect(engine: Engine, tables: FoundTables<ClickHouseColumn>): RemoteDialect {
  const scope: Scope = { engine, limit: LONGEST_EXPRESSION, column: () => ({ sql: 'c' }) };
  const runs = (operator: Plan): boolean => {
    switch (operator.kind) {
      case 'aggregate':
        return (
          !operator.sets &&
          columnsOf(operator).length > 0 &&
          // It groups by a float's bits, and so keeps 0 and -0 apart.
          operator.groups.every((group) => isComparable(group) && !isFloat(group.type)) &&
          operator.aggregates.every(({ call }) => aggregateSql(call, scope) !== undefined)
        );
      case 'sort':
        return operator.keys.every((key) => isComparable(key.column));
      case 'join':
        return joinParts(operator) !== undefined;
      case 'union':
        return operator.members.length > 0;
      default:
        return operator.kind === 'filter' || operator.kind === 'project';
    }
  };
  return {
    runs,
    computes: (expression: Expression) => termOf(expression, scope) !== undefined,
    print: (branch) => new QueryPrinter(engine, tables).print(branch),
    fixed: `clickhouse ${JSON.stringify(engine)}`,
  };
}
