import type { Column } from '../plan/expression.ts';
import type { Branch, Recursion, Reference, SetOperation, Union, With } from '../plan/plan.ts';
import { selectSource, selectValues } from './leaves.ts';
import type { Scope } from './scope.ts';
import type { Select } from './select.ts';
import { positionalSource } from './syntax.ts';

function selectAll(from: string, columns: readonly Column[], scope: Scope): Select {
  return selectSource(positionalSource(from, scope.alias(), columns.length), columns);
}

function combine(operator: string, branches: readonly Branch[], scope: Scope): string {
  return branches.map((branch) => `(${scope.query(branch)})`).join(` ${operator} `);
}

export function selectUnion({ columns, members }: Union, scope: Scope): Select {
  if (members.length === 0) return selectValues({ kind: 'values', columns, rows: [] }, scope);
  return selectAll(`(${combine('UNION ALL', members, scope)})`, columns, scope);
}

export function selectSetOperation({ operator, all, columns, left, right }: SetOperation, scope: Scope): Select {
  return selectAll(
    `(${combine(`${operator.toUpperCase()}${all ? ' ALL' : ''}`, [left, right], scope)})`,
    columns,
    scope,
  );
}

export function selectWith({ id, definition, input }: With, scope: Scope): Select {
  const query = scope.query(definition);
  const below = scope.select(input);
  const select = below.with === undefined ? below : scope.nest(below, true);
  return { ...select, with: `WITH w${id} AS MATERIALIZED (${query})` };
}

export function selectRecursion({ id, distinct, columns, anchor, step }: Recursion, scope: Scope): Select {
  const query = combine(distinct ? 'UNION' : 'UNION ALL', [anchor, step], scope);
  return { ...selectAll(`w${id}`, columns, scope), with: `WITH RECURSIVE w${id} AS (${query})` };
}

export function selectReference({ id, columns }: Reference, scope: Scope): Select {
  return selectAll(`w${id}`, columns, scope);
}
