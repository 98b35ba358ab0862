import { sameType } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { SelectStmt } from 'libpg-query';
import { checkComparable, commonTypeOf } from '../functions/index.ts';
import { checkDeterminate, collatedType, collationAmong, typeAsWritten } from '../functions/types/collation.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Branch, Union } from '../plan/plan.ts';
import { declareLike } from './declared-types.ts';
import { convert, distinct } from './operators.ts';
import { bindSubquery, hasOrderOrLimit, valuesOf } from './query.ts';
import type { Query, Scope } from './scope.ts';

/** A query, with the union that it is, if more members may join that. */
type Chain = Query & { readonly union?: Union; readonly all?: boolean };

/** A long chain leans left. It is bound in a loop, and its unions become one operator, so that nothing gets deep. */
export function bindSetOperation(select: SelectStmt, scope: Scope): Query {
  const links = [select];
  let first = present(select.larg);
  while (first.larg && !first.withClause && !first.lockingClause && !hasOrderOrLimit(first)) {
    links.push(first);
    first = first.larg;
  }
  const { plan, columns } = links.reduceRight<Chain>(
    (left, link) => combine(link, left, bindSubquery(present(link.rarg), scope), scope),
    bindSubquery(first, scope),
  );
  return { plan, columns };
}

export function combine(link: SelectStmt, left: Chain, right: Query, scope: Scope): Chain {
  const all = link.all ?? false;
  const columns = commonColumns(link, left, right, scope);
  const member = (query: Query): Branch => convert(query.plan, valuesOf(query), columns, scope.context);
  if (link.op !== 'SETOP_UNION') {
    const operator = link.op === 'SETOP_INTERSECT' ? 'intersect' : 'except';
    return {
      plan: { kind: 'setOperation', operator, all, columns, left: member(left), right: member(right) },
      columns,
    };
  }
  const keepsTypes = columns.every((column, index) => sameType(column.type, (left.columns[index] as Column).type));
  const before = left.union && keepsTypes && (left.all || !all) ? left.union.members : [member(left)];
  const union: Union = { kind: 'union', columns, members: [...before, member(right)] };
  return { plan: all ? union : distinct(union, columns), columns, union, all };
}

export function commonColumns(link: SelectStmt, left: Query, right: Query, scope: Scope): Column[] {
  const construct = present(link.op).replace('SETOP_', '');
  if (left.columns.length !== right.columns.length) {
    throw new ColonnadeError('42601', `each ${construct} query must have the same number of columns`);
  }
  const sides = [valuesOf(left), valuesOf(right)];
  return left.columns.map(({ name }, index) => {
    const values = sides.map((side) => side[index] as Expression);
    const type = collatedType(commonTypeOf(values, construct), collationAmong(values.map(typeAsWritten)));
    if (link.op !== 'SETOP_UNION' || !link.all) {
      checkComparable(type, 'equality');
      checkDeterminate(type);
    }
    const column = scope.context.newColumn(name, type);
    if (values.every((value) => sameType(value.type, type))) declareLike(column, ...values);
    return column;
  });
}
