import { BOOLEAN } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { SubLink } from 'libpg-query';
import { not } from '../../functions/index.ts';
import { arrayOf } from '../../functions/types/categories.ts';
import { builtinName, isLocationField } from '../../parse/tree.ts';
import type { Column, Expression, Subquery } from '../../plan/expression.ts';
import type { Branch } from '../../plan/plan.ts';
import { project } from '../operators.ts';
import { bindSubquery, selectOf } from '../query.ts';
import type { Scope } from '../scope.ts';
import { subqueryNames } from '../select/column-name.ts';
import { identify } from '../terms.ts';
import { bindRow } from './operands.ts';
import { compareRows } from './rows.ts';

export function bindSubLink(link: SubLink, scope: Scope): Expression {
  const query = bindSubquery(selectOf(link.subselect), scope);
  const base = { kind: 'subquery', plan: query.plan, type: BOOLEAN } as const;
  switch (link.subLinkType) {
    case 'EXISTS_SUBLINK':
      return known({ ...base, mode: 'exists' }, link, scope);
    case 'ANY_SUBLINK':
      return known({ ...base, mode: 'any', test: bindTest(link, query, scope) }, link, scope);
    case 'ALL_SUBLINK':
      return not(known({ ...base, mode: 'any', test: not(bindTest(link, query, scope)) }, link, scope));
    case 'ARRAY_SUBLINK': {
      const column = onlyColumn(query);
      const type = column.type.kind === 'array' && !column.type.domain ? column.type : arrayOf(column.type);
      return known({ ...base, mode: 'array', column, type }, link, scope);
    }
    default:
      subqueryNames.set(present(link.subselect), onlyColumn(query).name);
      return known(scalar(query), link, scope);
  }
}

/** `(a, b) < (SELECT …)` is a scalar subquery that gives the comparison. */
export function compareWithSubquery(link: SubLink, scope: Scope): Expression {
  const query = bindSubquery(selectOf(link.subselect), scope);
  const fields = [{ name: 'comparison', expression: bindTest(link, query, scope) }];
  return known(scalar(project(query.plan, fields, scope.context)), link, scope);
}

function scalar(query: Branch): Subquery {
  const column = onlyColumn(query);
  return { kind: 'subquery', mode: 'scalar', plan: query.plan, column, type: column.type };
}

function onlyColumn({ columns: [column, another] }: Branch): Column {
  if (!column || another) throw new ColonnadeError('42601', 'subquery must return only one column');
  return column;
}

function bindTest({ testexpr, operName }: SubLink, { columns }: Branch, scope: Scope): Expression {
  const row = bindRow(testexpr, scope, 'more');
  if (row.length !== columns.length) {
    throw new ColonnadeError('42601', `subquery has too ${row.length < columns.length ? 'many' : 'few'} columns`);
  }
  const given = columns.map((column) => () => column);
  return compareRows(operName ? builtinName(operName) : '=', row, given, scope);
}

/** Within one query, the same text is the same subquery. */
function known(subquery: Subquery, link: SubLink, scope: Scope): Subquery {
  const source = JSON.stringify(link, (field, value) => (isLocationField(field) ? undefined : value));
  return identify(subquery, `${scope.level.id} ${source}`);
}
