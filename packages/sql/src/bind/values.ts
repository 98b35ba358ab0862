import { sameType } from '@colonnade/catalog';
import { ColonnadeError } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { coerce, commonTypeOf } from '../functions/index.ts';
import { checkLimit } from '../limits.ts';
import { longRowsIn } from '../parse/long/long-list.ts';
import { at, withoutPosition } from '../parse/position.ts';
import { bodyIf, itemsOf, locationOf } from '../parse/tree.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Branch } from '../plan/plan.ts';
import { declare } from './declared-types.ts';
import { expandStar } from './expressions/columns.ts';
import { bindExpression } from './expressions/expression.ts';
import { samplesOf, stageList } from './long-lists.ts';
import { inClause, type Scope } from './scope.ts';

export function bindValues(lists: readonly Node[], outer: Scope): Branch {
  const scope = inClause(outer, 'VALUES');
  const long = longRowsIn(lists);
  if (!long) return bindRows(lists.map(itemsOf), scope);
  const samples = samplesOf(long, scope);
  const columns = withoutPosition(() => columnsFor(samples, bindEach(samples, scope), scope));
  checkLimit('selectList', columns.length);
  return stageList(long, scope, { columns, ordered: true });
}

function bindEach(nodes: readonly Node[][], scope: Scope): Expression[][] {
  return nodes.map((row) => row.map((node) => bindExpression(node, scope)));
}

function columnsFor(nodes: readonly Node[][], bound: readonly Expression[][], scope: Scope): Column[] {
  return (bound[0] ?? []).map((_, index) => {
    const values = bound.map((row) => row[index] as Expression);
    const column = scope.context.newColumn(`column${index + 1}`, commonTypeOf(values, 'VALUES'));
    const allCast = nodes.every((row) => bodyIf(row[index], 'TypeCast'));
    if (allCast && values.every(({ type }) => sameType(type, column.type))) declare(column);
    return column;
  });
}

function bindRows(written: readonly Node[][], scope: Scope): Branch {
  const items = written.map((row) =>
    row.flatMap((node) =>
      (expandStar(node, scope) ?? [{ expression: bindExpression(node, scope) }]).map(({ expression }) => ({
        node,
        expression,
      })),
    ),
  );
  const nodes = evenRows(
    items.map((row) => row.map(({ node }) => node)),
    scope,
  );
  const bound = items.map((row) => row.map(({ expression }) => expression));
  const columns = columnsFor(nodes, bound, scope);
  const rows = bound.map((row, number) =>
    row.map((value, index) =>
      at(scope.text, locationOf(nodes[number]?.[index] as Node), () =>
        coerce(value, (columns[index] as Column).type, 'implicit', scope.context.environment),
      ),
    ),
  );
  return { plan: { kind: 'values', columns, rows }, columns };
}

export function rowsOf(lists: readonly Node[], scope: Scope): Node[][] {
  return evenRows(lists.map(itemsOf), scope);
}

function evenRows(rows: Node[][], scope: Scope): Node[][] {
  checkLimit('selectList', rows[0]?.length ?? 0);
  const uneven = rows.find((row) => row.length !== rows[0]?.length);
  return at(scope.text, uneven?.[0] && locationOf(uneven[0]), () => {
    if (uneven) throw new ColonnadeError('42601', 'VALUES lists must all be the same length');
    return rows;
  });
}
