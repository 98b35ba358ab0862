// A long list is data. The binder finds its types from a few samples, and its rows are bound later, a piece at a time.

import { BIGINT, type SqlType } from '@colonnade/catalog';
import { present, unsupported } from '@colonnade/protocol';
import type { Node, SelectStmt } from 'libpg-query';
import { coerce, refusingPadding } from '../functions/index.ts';
import type { LongList } from '../parse/long/long-list.ts';
import { at } from '../parse/position.ts';
import { locationOf } from '../parse/tree.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import type { ListStaging } from './context.ts';
import { bindExpression } from './expressions/expression.ts';
import { bindWhole } from './finish.ts';
import { projected } from './operators.ts';
import { inClause, type Scope, spend, statementScope } from './scope.ts';

export function isPlainValues(select: SelectStmt): boolean {
  const { valuesLists, withClause, lockingClause, sortClause, limitCount, limitOffset } = select;
  return Boolean(valuesLists && !(withClause || lockingClause || sortClause || limitCount || limitOffset));
}

function stagingOf({ context }: Scope): ListStaging {
  if (!context.lists) throw unsupported('so long a list in this place');
  return context.lists;
}

/** Their locations are not in the statement's text. */
export function samplesOf(list: LongList, scope: Scope): readonly Node[][] {
  return present(stagingOf(scope).samples.get(list.id), 'the samples of a list');
}

/** The list's rows, as `bind` makes them of each piece. With `ordered`, they keep their order. */
export function stageList(
  list: LongList,
  scope: Scope,
  { columns, ordered }: { readonly columns: readonly Column[]; readonly ordered: boolean },
  bind: (rows: readonly Node[][], scope: Scope) => Branch = (rows, own) => converted(rows, columns, own),
): Branch {
  spend(scope, 'queries');
  const { context, binders } = scope;
  const pieces = () =>
    list.map(({ rows, text }) =>
      bindWhole(statementScope(text, context, binders), (own) => bind(rows, inClause(own, 'VALUES'))),
    );
  const name = stagingOf(scope).stage(
    columns.map(({ type }) => type),
    pieces,
    list.id,
  );
  const place = context.newColumn('place', BIGINT);
  const all = ordered ? [...columns, place] : columns;
  const input: Plan = { kind: 'provided', name, columns: all, sources: [...all.keys()] };
  if (!ordered) return { plan: input, columns };
  const sorted: Plan = { kind: 'sort', input, keys: [{ column: place, descending: false, nullsFirst: false }] };
  return { plan: projected(sorted, columns), columns };
}

export function converted(
  nodes: readonly Node[][],
  columns: readonly Column[],
  scope: Scope,
  { how = 'implicit', onlyCompared = false }: { how?: 'implicit' | 'explicit'; onlyCompared?: boolean } = {},
): Branch {
  const convert = (node: Node, type: SqlType): Expression =>
    at(scope.text, locationOf(node), () => {
      const value = coerce(bindExpression(node, scope), type, how, scope.context.environment);
      return onlyCompared ? value : refusingPadding(value);
    });
  const rows = nodes.map((row) => columns.map(({ type }, index) => convert(present(row[index]), type)));
  return { plan: { kind: 'values', columns, rows }, columns };
}
