import { type Check, type SqlType, typeName } from '@colonnade/catalog';
import { ColonnadeError, hasCode, unsupported } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { LRUCache } from 'lru-cache';
import { canCoerce, coerce, refusingPadding } from '../../functions/index.ts';
import { parseTree } from '../../parse/grammar.ts';
import { withoutPosition } from '../../parse/position.ts';
import { firstTarget, refuseClauses } from '../../parse/tree.ts';
import type { Column, Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import type { BindContext } from '../context.ts';
import { expressionScope } from '../expressions/dispatch.ts';
import { bindCondition, bindExpression } from '../expressions/expression.ts';
import { inClause, type Scope } from '../scope.ts';
import { ONCE } from '../terms.ts';

/** Every write binds its table's defaults and checks, and to parse them would take longer than all the rest. */
const parsed = new LRUCache<string, { readonly tree: Node | undefined }>({
  maxSize: 2 ** 17,
  sizeCalculation: (_, text) => text.length,
  memoMethod: (text) => ({ tree: parseTree(text) }),
});

/**
 * A CHECK over the `columns` of `table`, or with no table a DEFAULT. With a table and the type `unknown`, it is any value
 * of a row. `used` are the names that it read.
 */
export function bindTableExpression(
  sql: string,
  columns: readonly { readonly name: string; readonly column: Column }[],
  type: SqlType,
  context: BindContext,
  table?: Check['table'],
): { expression: Expression; used: string[] } {
  const text = `SELECT ${sql}`;
  const fields = columns.map(({ name, column }) => ({ name, expression: column }));
  const alone = expressionScope(text, { ...context, parameters: [] }, 'a subquery in a CHECK or a DEFAULT');
  const scope = { ...alone, ranges: [{ ...table, fields, open: true }] };
  const expression = withoutPosition(() => {
    const node = firstTarget(parsed.memo(text).tree).val;
    if (table && type.kind === 'unknown') return bindExpression(node, inClause(scope, 'expressions over one row'));
    if (table) return bindCondition(node, inClause(scope, 'CHECK'));
    return refusingPadding(bindDefault(node, type, inClause(scope, 'DEFAULT expressions')));
  });
  refuseClauses({
    'a volatile operand of CASE or BETWEEN in a CHECK or a DEFAULT': someTerm(
      expression,
      (term) => term.kind === 'call' && term.name === ONCE,
    ),
  });
  return { expression, used: columns.filter(({ column }) => scope.level.reads.has(column)).map(({ name }) => name) };
}

function bindDefault(node: Node | undefined, type: SqlType, scope: Scope): Expression {
  try {
    const value = bindExpression(node, scope);
    if (canCoerce(value.type, type, 'assignment')) return coerce(value, type, 'assignment', scope.context.environment);
    const types = `${typeName(type)} but default expression is of type ${typeName(value.type)}`;
    throw new ColonnadeError('42804', `column is of type ${types}`);
  } catch (error) {
    throw hasCode(error, '42703') ? unsupported('a column reference in a DEFAULT') : error;
  }
}
