import { MAX_DECIMAL_PRECISION, NUMERIC, type SqlType, sameType, typeName } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { CommonTableExpr, SelectStmt } from 'libpg-query';
import { refuseClauses, stringsOf } from '../parse/tree.ts';
import type { Column, Expression } from '../plan/expression.ts';
import type { Branch, Plan } from '../plan/plan.ts';
import { expressionsOf, inputsOf, subqueriesIn } from '../plan/traverse.ts';
import { passBaseColumn } from './base-columns.ts';
import { declareLike } from './declared-types.ts';
import type { WidenedCte } from './from/source.ts';
import { convert, filter, project } from './operators.ts';
import { bindSubquery, hasOrderOrLimit, valuesOf } from './query.ts';
import { type Field, type Query, queryScope, type Scope } from './scope.ts';
import { addedFields, carrying, leadsOn } from './search-and-cycle.ts';
import { combine, commonColumns } from './set-operation.ts';

type WithCtes = (clause: SelectStmt['withClause'], outer: Scope, bindBody: (scope: Scope) => Branch) => Branch;

/** An item of WITH RECURSIVE, which need not read itself. */
export function bindRecursive(cte: CommonTableExpr, select: SelectStmt, outer: Scope, withCtes: WithCtes): Branch {
  const name = present(cte.ctename);
  if (select.op !== 'SETOP_UNION') {
    const problem = `recursive query "${name}" does not have the form non-recursive-term UNION [ALL] recursive-term`;
    return bindSubquery(select, refusing(outer, name, new ColonnadeError('42P19', problem)));
  }
  if (hasOrderOrLimit(select) || select.lockingClause) {
    const problem = 'ORDER BY, LIMIT, OFFSET or FOR UPDATE in a recursive query is not supported';
    return bindSubquery(select, refusing(outer, name, new ColonnadeError('0A000', problem)));
  }
  const guarded = refusing(outer, name, misplaced(name, 'within its non-recursive term'));
  return withCtes(select.withClause, queryScope(guarded), (scope) => bindTerms(cte, select, scope));
}

function bindTerms(cte: CommonTableExpr, select: SelectStmt, scope: Scope): Query {
  const name = present(cte.ctename);
  const id = ++scope.binding.lastId;
  const anchor = bindSubquery(present(select.larg), scope);
  const names = cteColumnNames(cte, anchor.columns);
  let types = anchor.columns.map((column) => widest(column.type));
  for (let expanding = scope.expanding; ; expanding = true) {
    const columns = types.map((type, index) => scope.context.newColumn(names[index] as string, type));
    const named = (row: readonly Column[]): Field[] =>
      names.map((own, at) => ({ name: own, expression: present(row[at]) }));
    const added = addedFields(cte, named(columns), [], scope);
    const all = [...columns, ...added.map((field) => scope.context.newColumn(field.name, field.expression.type))];
    const read = (): Branch => {
      const rows = reference(id, all, scope);
      return { ...rows, plan: filter(rows.plan, leadsOn(cte, rows.columns, scope)) };
    };
    const whole = bindSubquery(
      carrying(cte, present(select.rarg)),
      meaning({ ...scope, expanding }, name, read, added.length),
    );
    const step = { ...whole, columns: whole.columns.slice(0, whole.columns.length - added.length) };
    if (countReads(step.plan, id, name) === 0) return combine(select, anchor, step, scope);
    const overall = commonColumns(select, { plan: anchor.plan, columns }, step, scope);
    const needed = columns.map((column, index) => typeFor(column, valuesOf(step)[index], overall[index], name));
    if (needed.every((type, index) => type === types[index])) {
      const term = (query: Query): Branch => {
        const rows = convert(query.plan, valuesOf(query), all.slice(0, query.columns.length), scope.context);
        if (added.length === 0) return rows;
        const own = named(rows.columns);
        const fields = [...own, ...addedFields(cte, own, rows.columns.slice(own.length), scope)];
        return project(rows.plan, fields, scope.context);
      };
      const terms = { anchor: term(anchor), step: term(whole) };
      return { plan: { kind: 'recursion', id, name, distinct: !select.all, columns: all, ...terms }, columns: all };
    }
    types = needed;
  }
}

/** PostgreSQL's numeric grows from round to round. A decimal is given all its digits, to do the same. */
function widest(type: SqlType): SqlType {
  return type.kind === 'decimal' ? { ...type, precision: MAX_DECIMAL_PRECISION } : type;
}

/** The column's type, or `numeric` if it is a decimal to which each round would add places. */
function typeFor(column: Column, step: Expression | undefined, overall: Column | undefined, name: string): SqlType {
  const { type } = column;
  const given = present(step).type;
  if (type.kind === 'decimal' && (given.kind === 'decimal' || given.kind === 'numeric')) {
    return given.kind === 'decimal' && given.scale <= type.scale ? type : NUMERIC;
  }
  // Each of `oid`, `regclass` and their kin converts to the others.
  if ([type, given].every(({ kind, domain }) => kind === 'integer' && domain)) return type;
  const common = present(overall).type;
  if (given.kind === 'unknown' || sameType(common, type)) return type;
  const types = `${typeName(type)} in non-recursive term but type ${typeName(common)} overall`;
  throw new ColonnadeError('42804', `recursive query "${name}" column "${column.name}" has type ${types}`, {
    hint: 'Cast the output of the non-recursive term to the correct type.',
  });
}

/** Also refuses the places where one round's rows would not stand for all. */
function countReads(plan: Plan, id: number, name: string): number {
  if (plan.kind === 'reference') return Number(plan.id === id);
  const subqueries = expressionsOf(plan).flatMap(subqueriesIn);
  if (subqueries.some((subquery) => countReads(subquery.plan, id, name))) throw misplaced(name, 'within a subquery');
  const counts = inputsOf(plan).map((input) => countReads(input, id, name));
  const total = counts.reduce((sum, count) => sum + count, 0);
  if (total > 1) throw misplaced(name, 'more than once');
  if (total === 0) return 0;
  const [, onRight] = counts;
  if (plan.kind === 'join' && (plan.type === 'full' || (plan.type === 'left' && onRight))) {
    throw misplaced(name, 'within an outer join');
  }
  if (plan.kind === 'setOperation' && (plan.all || (plan.operator === 'except' && onRight))) {
    throw misplaced(name, `within ${plan.operator.toUpperCase()}`);
  }
  if (plan.kind === 'aggregate' && plan.aggregates.length > 0) {
    throw new ColonnadeError('42P19', "aggregate functions are not allowed in a recursive query's recursive term");
  }
  refuseClauses({ 'a recursive reference within another recursive query': plan.kind === 'recursion' });
  return total;
}

function misplaced(name: string, where: string): ColonnadeError {
  return new ColonnadeError('42P19', `recursive reference to query "${name}" must not appear ${where}`);
}

function meaning(scope: Scope, name: string, read: () => Branch, hidden = 0): Scope {
  const cte: WidenedCte = { shared: false, read, hiddenIn: () => hidden };
  return { ...scope, ctes: new Map(scope.ctes).set(name, cte) };
}

function refusing(scope: Scope, name: string, error: ColonnadeError): Scope {
  return meaning(scope, name, () => {
    throw error;
  });
}

/** A reference to the `with` or `recursion` that has this id. */
export function reference(id: number, like: readonly Column[], scope: Scope): Branch {
  const columns = like.map((source) => {
    const column = scope.context.newColumn(source.name, source.type);
    declareLike(column, source);
    passBaseColumn(column, source);
    return column;
  });
  return { plan: { kind: 'reference', id, columns }, columns };
}

export function cteColumnNames(tree: CommonTableExpr, columns: readonly Column[]): string[] {
  const aliases = stringsOf(tree.aliascolnames);
  if (aliases.length > columns.length) {
    const counts = `${columns.length} columns available but ${aliases.length} columns specified`;
    throw new ColonnadeError('42P10', `WITH query "${tree.ctename}" has ${counts}`);
  }
  return columns.map((column, index) => aliases[index] ?? column.name);
}
