import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { SelectStmt, SortBy } from 'libpg-query';
import { checkComparable, withoutInertCollate } from '../../functions/index.ts';
import { checkLimit } from '../../limits.ts';
import { at } from '../../parse/position.ts';
import { bodiesOf, builtinName, locationOf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { inClause, type Ordering, type Scope } from '../scope.ts';
import { bindKey, type Target } from './select-list.ts';

export function bindOrderBy(select: SelectStmt, targets: readonly Target[], outer: Scope): Ordering[] {
  const scope = inClause(outer, 'ORDER BY', 'aggregates', 'windows', 'sets');
  checkLimit('selectList', select.sortClause?.length ?? 0);
  return bodiesOf(select.sortClause, 'SortBy').map((sortBy) =>
    at(scope.text, locationOf(present(sortBy.node)), () => {
      const key = bindKey(sortBy.node, targets, scope);
      if (select.larg && !targets.some((target) => target.expression === key)) {
        throw new ColonnadeError('0A000', 'invalid UNION/INTERSECT/EXCEPT ORDER BY clause', {
          detail: 'Only result column names can be used, not expressions or functions.',
        });
      }
      return ordering(key, sortBy);
    }),
  );
}

export function ordering(expression: Expression, { sortby_dir, sortby_nulls, useOp }: SortBy): Ordering {
  checkComparable(expression.type, 'ordering');
  const operator = useOp && builtinName(useOp);
  if (operator !== undefined && operator !== '<' && operator !== '>') throw unsupported(`ORDER BY USING ${operator}`);
  const descending = sortby_dir === 'SORTBY_DESC' || operator === '>';
  const nullsFirst = sortby_nulls === 'SORTBY_NULLS_DEFAULT' ? descending : sortby_nulls === 'SORTBY_NULLS_FIRST';
  return { expression: withoutInertCollate(expression), descending, nullsFirst };
}
