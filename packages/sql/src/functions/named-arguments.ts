import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { FALSE, integerLiteral, TRUE, textLiteral } from './constructors.ts';
import { NO_VARIABLES, PATH_FUNCTIONS } from './library/json-paths.ts';

/** In order, with their defaults. */
type Parameters = Readonly<Record<string, Expression | undefined>>;

const INTERVAL_FIELDS = ['years', 'months', 'weeks', 'days', 'hours', 'mins', 'secs'];
const DATE = { year: undefined, month: undefined, day: undefined };
const TIME = { hour: undefined, min: undefined, sec: undefined };
const SET = { jsonb_in: undefined, path: undefined, replacement: undefined };
const QUERY = { target: undefined, path: undefined, vars: NO_VARIABLES, silent: FALSE };

const NAMED = new Map<string, Parameters>([
  ['make_interval', Object.fromEntries(INTERVAL_FIELDS.map((field) => [field, integerLiteral(0)]))],
  ['make_date', DATE],
  ['make_time', TIME],
  ['make_timestamp', { year: undefined, month: undefined, mday: undefined, ...TIME }],
  ['parse_ident', { str: undefined, strict: TRUE }],
  ['jsonb_set', { ...SET, create_if_missing: TRUE }],
  ['jsonb_set_lax', { ...SET, create_if_missing: TRUE, null_value_treatment: textLiteral('use_json_null') }],
  ['jsonb_insert', { ...SET, insert_after: FALSE }],
  ...Object.keys(PATH_FUNCTIONS).flatMap((name) => [[name, QUERY] as const, [`${name}_tz`, QUERY] as const]),
]);

/** Puts arguments written `name => value` in their places. */
export function placeNamedArguments(
  name: string,
  positional: readonly Expression[],
  named: readonly { readonly name: string; readonly value: Expression }[],
): readonly Expression[] {
  if (named.length === 0) return positional;
  const parameters = NAMED.get(name);
  if (!parameters) throw unsupported(`a named argument to ${name}`);
  const open = Object.keys(parameters).slice(positional.length);
  const values = new Map(named.map((argument) => [argument.name, argument.value]));
  if (values.size < named.length) throw new ColonnadeError('42601', 'an argument name is used more than once');
  const stray = named.find((argument) => !open.includes(argument.name));
  if (stray) throw new ColonnadeError('42883', `function ${name} has no further parameter "${stray.name}"`);
  const rest = open.map((parameter) => {
    const value = values.get(parameter) ?? parameters[parameter];
    if (!value) throw new ColonnadeError('42883', `function ${name} needs an argument for "${parameter}"`);
    return value;
  });
  return [...positional, ...rest];
}
