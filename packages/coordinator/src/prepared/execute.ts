import { type SqlType, TEXT, typeName } from '@colonnade/catalog';
import type { Field } from '@colonnade/kernel';
import { ColonnadeError, present, type query } from '@colonnade/protocol';
import { bindQuery, bodyIf, canCoerce, coerce, parameterTypeName, type Statement } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import { textRows } from '../queries/run-query.ts';
import type { NameContext, ReadContext } from '../session/contexts.ts';
import type { PreparedStatement } from '../session/prepared-statements.ts';
import { requireSession } from '../session/session.ts';
import type { Substitute } from '../statements/descriptor.ts';
import type { StatementOf } from '../statements/result.ts';
import type { ExecuteStatement } from './read.ts';

const preparedFor = ({ session }: NameContext, { name }: ExecuteStatement): PreparedStatement =>
  requireSession(session, 'EXECUTE').prepared.get(name);

export function describeExecute(context: NameContext, execute: ExecuteStatement): Field[] | undefined {
  if (!execute.within) return preparedFor(context, execute).fields;
  return execute.within.kind === 'explain' ? [{ name: 'QUERY PLAN', type: TEXT }] : undefined;
}

export async function substitute(context: ReadContext, execute: ExecuteStatement): Promise<Substitute> {
  const { sql, statement, parameters: types, fields } = preparedFor(context, execute);
  const parameters = types.length > 0 ? await argumentsOf(context, execute, types) : [];
  const { within } = execute;
  return within ? { sql, parameters, statement: placed(statement, within) } : { sql, parameters, statement, fields };
}

function placed(statement: Statement, within: Statement): Statement {
  if (within.kind === 'explain' && ['select', 'insert', 'update', 'delete', 'merge'].includes(statement.kind))
    return { ...within, statement: statement as StatementOf<'explain'>['statement'] };
  if (within.kind === 'createTableAs' && statement.kind === 'select') return { ...within, query: statement.query };
  throw new ColonnadeError('42809', 'prepared statement is not a SELECT');
}

async function argumentsOf(
  context: ReadContext,
  { name, args, text }: ExecuteStatement,
  types: readonly SqlType[],
): Promise<query.Parameter[]> {
  if (args.length !== types.length) {
    const detail = `Expected ${types.length} parameters but got ${args.length}.`;
    throw new ColonnadeError('42601', `wrong number of parameters for prepared statement "${name}"`, { detail });
  }
  const tree = { targetList: args.map((val) => ({ ResTarget: { val } })), op: 'SETOP_NONE' as const };
  const { plan, columns } = bindQuery({ tree, text }, bindContext(context));
  const items = types.map((type, at) => {
    const [column, constant] = [present(columns[at]), bodyIf(args[at], 'A_Const')];
    // A quoted constant has no type, and is read as the parameter's.
    const wanted = constant?.sval || constant?.isnull ? TEXT : type;
    if (!canCoerce(column.type, wanted, 'assignment')) {
      const types = `of type ${typeName(column.type)} cannot be coerced to the expected type ${typeName(type)}`;
      throw new ColonnadeError('42804', `parameter $${at + 1} ${types}`);
    }
    const expression = coerce(column, wanted, 'assignment', context.environment);
    return { column: context.newColumn(column.name, expression.type), expression };
  });
  const values = { plan: { kind: 'project' as const, input: plan, items }, columns: items.map(({ column }) => column) };
  const one = { ...values, plan: { kind: 'sort' as const, input: values.plan, keys: [], limit: 2n } };
  const [row, another] = await textRows(context, one);
  if (!row || another)
    throw new ColonnadeError('0A000', 'set-returning functions are not allowed in EXECUTE parameters');
  return types.map((type, at) => ({ type: parameterTypeName(type), text: row[at] ?? undefined }));
}
