// `(row).field` and `(row).*`.
import { fieldsOf, INTEGER, typeName } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import type { A_Indirection, Node } from 'libpg-query';
import { literal } from '../../functions/index.ts';
import { fieldAt, positionOfField } from '../../functions/rows/values.ts';
import { partOfArray } from '../../functions/subscripts.ts';
import { bodyIf } from '../../parse/tree.ts';
import type { Expression } from '../../plan/expression.ts';
import { someTerm } from '../../plan/traverse.ts';
import type { Field, Scope } from '../scope.ts';
import { bindExpression } from './expression.ts';

/** The node with only its first steps. */
export const upTo = ({ arg, indirection = [] }: A_Indirection, end: number): Node =>
  end === 0 ? present(arg) : { A_Indirection: { arg: present(arg), indirection: indirection.slice(0, end) } };

/** The rows of `_pg_expandarray` are held as arrays. */
const EXPANDED = ['x', 'n'];

export function fieldNamed(row: Expression, name: string, { context }: Scope): Expression {
  if (row.type.kind === 'row') return fieldAt(row, positionOfField(row.type, name));
  if (row.type.domain !== 'record') {
    const applied = `column notation .${name} applied to type ${typeName(row.type)}`;
    throw new ColonnadeError('42809', `${applied}, which is not a composite type`);
  }
  const position = EXPANDED.indexOf(name) + 1;
  if (position === 0) throw new ColonnadeError('42703', `could not identify column "${name}" in record data type`);
  return partOfArray(row, [{ isSlice: false, upper: literal(INTEGER, BigInt(position)) }], context.environment);
}

/** Those of a row of `_pg_expandarray`. */
export const expandedFields = (row: Expression, scope: Scope): Field[] =>
  EXPANDED.map((name) => ({ name, expression: fieldNamed(row, name, scope) }));

/** Nothing if the node is no `(row).*`. */
export function expandRow(node: Node | undefined, scope: Scope): Field[] | undefined {
  const tree = bodyIf(node, 'A_Indirection');
  if (!tree?.indirection || !bodyIf(tree.indirection.at(-1), 'A_Star')) return undefined;
  const inner = upTo(tree, tree.indirection.length - 1);
  const row = bindExpression(inner, scope);
  const { type } = row;
  if (type.domain === 'record') return expandedFields(row, scope);
  if (type.kind !== 'row' || !type.parts) throw new ColonnadeError('42809', `type ${typeName(type)} is not composite`);
  // Each use of a subquery needs columns of its own.
  const isShared = !someTerm(row, (term) => term.kind === 'subquery');
  return fieldsOf(type).map(({ name }, at) => ({
    name,
    expression: fieldAt(isShared || at === 0 ? row : bindExpression(inner, { ...scope, expanding: true }), at),
  }));
}
