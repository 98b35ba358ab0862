import { BOOLEAN, type SqlType, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { A_Const, ParamRef } from 'libpg-query';
import type { Environment } from '../../functions/environment.ts';
import { coerce, literal, numberLiteral } from '../../functions/index.ts';
import { refuseNul } from '../../functions/values/errors.ts';
import { parseTypeName } from '../../parse/types.ts';
import type { Expression } from '../../plan/expression.ts';
import type { Scope } from '../scope.ts';

export function bindLiteral(constant: A_Const, scope: Scope): Expression {
  if (constant.ival) return numberLiteral(String(constant.ival.ival ?? 0));
  if (constant.fval) return numberLiteral(constant.fval.fval ?? '');
  if (constant.sval) return bindString(constant.sval.sval ?? '', constant.location ?? 0, scope);
  if (constant.boolval) return literal(BOOLEAN, constant.boolval.boolval ?? false);
  if (constant.bsval) throw unsupported('a bit string');
  return literal(UNKNOWN, null);
}

function bindString(value: string, location: number, { text, context: { onStringTyped } }: Scope): Expression {
  const string = literal(UNKNOWN, value);
  return onStringTyped ? { ...string, onTyped: (type) => onStringTyped(value, type, text, location) } : string;
}

/** A parameter is planned as the literal that it holds. */
export function bindParameter({ number = 0 }: ParamRef, { context, call }: Scope): Expression {
  const argument = call?.args[number - 1];
  if (argument) return argument;
  const parameter = context.parameters[number - 1];
  if (!parameter) throw new ColonnadeError('42P02', `there is no parameter $${number}`);
  if (parameter.hole) return parameter.hole;
  if (parameter.type !== '')
    return parameterValue(parameter.text, parseTypeName(parameter.type, context.types), context.environment);
  refuseNul(parameter.text ?? '');
  const value = literal(UNKNOWN, parameter.text ?? null);
  return parameter.onTyped ? { ...value, onTyped: parameter.onTyped } : value;
}

export function parameterValue(text: string | undefined, type: SqlType, environment: Environment): Expression {
  refuseNul(text ?? '');
  return coerce(literal(UNKNOWN, text ?? null), type, 'assignment', environment);
}
