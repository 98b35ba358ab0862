// A call of a function that gives several columns, in FROM or as a value.
import {
  fieldsOf,
  JSON_TYPE,
  JSONB,
  type RowField,
  type RowType,
  rowType,
  sameType,
  typeName,
} from '@colonnade/catalog';
import { ColonnadeError, present, unsupported } from '@colonnade/protocol';
import type { FuncCall, Node } from 'libpg-query';
import { canCoerce, literal } from '../../functions/index.ts';
import { noSuchOverload } from '../../functions/overloads.ts';
import { builderFor } from '../../functions/resolve.ts';
import { fieldOfRecord, ROW_FUNCTIONS } from '../../functions/row-functions.ts';
import { populated } from '../../functions/rows/json.ts';
import { makeRow } from '../../functions/rows/values.ts';
import { checkDistinctColumns } from '../../parse/names.ts';
import { bodiesOf, bodyIf, builtinName, refuseClauses } from '../../parse/tree.ts';
import { declaredType } from '../../parse/types.ts';
import type { Expression } from '../../plan/expression.ts';
import { checkedAs } from '../field-rules.ts';
import type { Scope } from '../scope.ts';
import { bindAll } from './expression.ts';

export interface RowCall {
  /** A value, or a set of them. */
  readonly made: Expression;
  /** The row that one of those stands for. */
  rowOf(value: Expression): Expression;
}

export const isRowFunction = (call: FuncCall): boolean => ROW_FUNCTIONS.has(builtinName(call.funcname));

/** `listed` are the columns of its column definition list. */
export function bindRowCall(call: FuncCall, listed: readonly RowField[] | undefined, scope: Scope): RowCall {
  const name = builtinName(call.funcname);
  const { documents, columns } = present(ROW_FUNCTIONS.get(name));
  refuseClauses({ VARIADIC: call.func_variadic });
  const build = builderFor(scope.context.environment);
  if (!documents) return bindPopulating(name, call.args ?? [], listed, scope);
  if (columns && listed)
    throw new ColonnadeError('42601', 'a column definition list is redundant for a function with OUT parameters');
  if (!columns && !listed) throw unsupported(`${name} without a column definition list`);
  const rowOf = (document: Expression): Expression => {
    const members = columns
      ? Object.entries(columns(build, document)).map(([name, expression]) => ({ name, expression }))
      : present(listed).map((field) => ({
          name: field.name,
          expression: checkedAs(field, fieldOfRecord(build, document, field.name, field.type), scope),
        }));
    return makeRow(build, members);
  };
  return { made: build.call(documents, ...bindAll(call.args, scope)), rowOf };
}

function bindPopulating(
  name: string,
  nodes: readonly Node[],
  listed: readonly RowField[] | undefined,
  scope: Scope,
): RowCall {
  const args = bindAll(nodes, scope);
  const [given, json, another] = args;
  const type = name.startsWith('jsonb') ? JSONB : JSON_TYPE;
  if (!given || !json || another || !canCoerce(json.type, type, 'implicit')) {
    throw noSuchOverload(
      name,
      args.map((arg) => arg.type),
    );
  }
  if (given.type.kind !== 'row') throw new ColonnadeError('42804', `first argument of ${name} must be a row type`);
  const base = listed && !given.type.parts ? literal(rowType(listed), null) : given;
  const cast = bodyIf(nodes[0], 'TypeCast')?.typeName;
  const domain = cast && declaredType(cast, scope.context.types).domain;
  const build = builderFor(scope.context.environment);
  return {
    made: populated(build, base, build.cast(json, type), name.endsWith('set')),
    rowOf: (row) => checkedAs({ type: base.type, domain }, row, scope),
  };
}

/** Undefined if there is no list. */
export function listedColumns(list: readonly Node[] | undefined, { context }: Scope): RowField[] | undefined {
  if (!list?.length) return undefined;
  const columns = bodiesOf(list, 'ColumnDef').map(({ colname, typeName: written, collClause }) => {
    refuseClauses({ 'COLLATE in a column definition list': collClause });
    return { name: present(colname), ...declaredType(present(written), context.types) };
  });
  checkDistinctColumns(columns.map(({ name }) => name));
  return columns;
}

/** The names of the columns that a function's rows give in FROM. */
export function namesInFrom(type: RowType, listed: readonly RowField[] | undefined): string[] {
  const fields = fieldsOf(type);
  if (type.id !== undefined && listed)
    throw new ColonnadeError('42601', 'a column definition list is redundant for a function returning a named type');
  if (type.id !== undefined) return fields.map(({ name }) => name);
  if (!listed)
    throw new ColonnadeError('42601', 'a column definition list is required for functions returning "record"');
  const fits = ({ type: own }: RowField, at: number): boolean => {
    const wanted = present(listed[at]).type;
    return sameType(own, wanted) || typeName(own).replace(/\(.*\)/, '') === typeName(wanted);
  };
  if (fields.length !== listed.length || !fields.every(fits))
    throw new ColonnadeError('42804', 'function return row and query-specified return row do not match');
  return listed.map(({ name }) => name);
}
