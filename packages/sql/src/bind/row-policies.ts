// Row-level security. A policy's condition is bound over its table's columns, and sees nothing else of the statement.
import { BOOLEAN } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { LRUCache } from 'lru-cache';
import { and, FALSE, not, or, raise, resolveFunction, TRUE } from '../functions/index.ts';
import { parseTree } from '../parse/grammar.ts';
import { withoutPosition } from '../parse/position.ts';
import { bodyOf } from '../parse/tree.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import { type PolicyCondition, type RowPolicies, writtenIn } from './context.ts';
import { bindCondition } from './expressions/expression.ts';
import { filter } from './operators.ts';
import { selectOf } from './query.ts';
import { inClause, queryScope, type Scope } from './scope.ts';

interface Parsed {
  readonly table: { readonly schema: string | undefined; readonly name: string | undefined };
  readonly where: Node;
  readonly hasSubquery: boolean;
}

const parsed = new LRUCache<string, Parsed>({
  maxSize: 2 ** 17,
  sizeCalculation: (_, sql) => sql.length,
  memoMethod(sql) {
    const { fromClause, whereClause } = selectOf(parseTree(sql));
    const { schemaname: schema, relname: name } = bodyOf(fromClause?.[0], 'RangeVar');
    const where = present(whereClause);
    return { table: { schema, name }, where, hasSubquery: JSON.stringify(where).includes('{"SubLink":') };
  },
});

/** The rows that pass, behind a barrier. Their first columns are the table's. */
export function visibleRows({ plan, columns }: Branch, policies: RowPolicies | undefined, scope: Scope): Plan {
  if (!policies) return plan;
  const input = filter(plan, and(bindTests(policies, columns, scope)));
  return { kind: 'barrier', input, name: policies.table.name, confidential: true };
}

/** What errors call the row that is checked: one that is written, or one that ON CONFLICT or MERGE has met. */
export type CheckedRow = 'new' | 'conflicting' | 'target';

/** True of a row that passes, and an error for any other. */
export function policyCheck(
  columns: readonly Column[],
  policies: RowPolicies,
  row: CheckedRow,
  scope: Scope,
): Expression {
  const { environment } = scope.context;
  const arms = bindTests(policies, columns, scope).flatMap((passes, at) => {
    const { name } = present(policies.tests[at]);
    const policy = `policy${name === undefined ? '' : ` "${name}"`}${row === 'new' ? '' : ' (USING expression)'}`;
    const message = `${row === 'target' ? row : 'new'} row violates row-level security ${policy} for table "${policies.table.name}"`;
    return [not(resolveFunction('coalesce', [passes, FALSE], environment)), raise('42501', message, BOOLEAN)];
  });
  return resolveFunction('case', [...arms, TRUE], environment);
}

function bindTests({ table, tests }: RowPolicies, columns: readonly Column[], scope: Scope): Expression[] {
  return tests.map(({ anyOf }) =>
    anyOf.length === 0 ? FALSE : or(anyOf.map((condition) => bindPolicy(condition, table, columns, scope))),
  );
}

function bindPolicy(
  condition: PolicyCondition,
  table: RowPolicies['table'],
  columns: readonly Column[],
  outer: Scope,
): Expression {
  const { sql: text, reads, names } = condition;
  const { table: written, where, hasSubquery } = parsed.memo(text);
  const { guarding = [] } = outer.context;
  if (hasSubquery && guarding.includes(table.id))
    throw new ColonnadeError('42P17', `infinite recursion detected in policy for relation "${table.name}"`);
  const context = {
    ...writtenIn(condition, outer.context),
    ...names,
    parameters: [],
    guarding: [...guarding, table.id],
  };
  const fields = reads.map(({ name, position }) => ({ name, expression: columns[position] ?? FALSE }));
  const own = { ...table, columns: fields.map(({ name, expression: { type } }) => ({ name, type })) };
  const alone = queryScope({ ...outer, context, text, ctes: new Map(), expanding: true, call: undefined });
  const scope = { ...alone, parent: undefined, ranges: [{ ...written, table: own, fields, open: true }] };
  return withoutPosition(() => bindCondition(where, inClause(scope, 'POLICY')));
}
