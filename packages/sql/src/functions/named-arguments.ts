import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { integerLiteral } from './constructors.ts';

const INTERVAL_FIELDS = ['years', 'months', 'weeks', 'days', 'hours', 'mins', 'secs'];

/** Puts arguments written `name => value` in their places. Only `make_interval` takes them. */
export function placeNamedArguments(
  name: string,
  positional: readonly Expression[],
  named: readonly { readonly name: string; readonly value: Expression }[],
): readonly Expression[] {
  if (named.length === 0) return positional;
  if (name !== 'make_interval') throw unsupported(`a named argument to ${name}`);
  const open = INTERVAL_FIELDS.slice(positional.length);
  const values = new Map(named.map((argument) => [argument.name, argument.value]));
  if (values.size < named.length) throw new ColonnadeError('42601', 'an argument name is used more than once');
  const stray = named.find((argument) => !open.includes(argument.name));
  if (stray) throw new ColonnadeError('42883', `function ${name} has no further parameter "${stray.name}"`);
  return [...positional, ...open.map((field) => values.get(field) ?? integerLiteral(0))];
}
