import { present, unsupported } from '@colonnade/protocol';
import type { Expression } from '../plan/expression.ts';
import { isPostgresFunction } from '../postgres/lacking.ts';
import { FALSE, integerLiteral, TRUE, textLiteral } from './constructors.ts';
import { NO_VARIABLES, PATH_FUNCTIONS } from './library/json-paths.ts';
import { placeArguments, type WrittenArguments } from './match-call.ts';
import { overloadsOf } from './table.ts';

/** In order, with their defaults. */
type Parameters = Readonly<Record<string, Expression | undefined>>;

const INTERVAL_FIELDS = ['years', 'months', 'weeks', 'days', 'hours', 'mins', 'secs'];
const DATE = { year: undefined, month: undefined, day: undefined };
const TIME = { hour: undefined, min: undefined, sec: undefined };
const MOMENT = { year: undefined, month: undefined, mday: undefined, ...TIME };
const DOCUMENT = { from_json: undefined };
const SET = { jsonb_in: undefined, path: undefined, replacement: undefined };
const QUERY = { target: undefined, path: undefined, vars: NO_VARIABLES, silent: FALSE };

const NAMED = new Map<string, Parameters>([
  ['make_interval', Object.fromEntries(INTERVAL_FIELDS.map((field) => [field, integerLiteral(0)]))],
  ['make_date', DATE],
  ['make_time', TIME],
  ['make_timestamp', MOMENT],
  ['make_timestamptz', { ...MOMENT, timezone: undefined }],
  ...['json', 'jsonb'].flatMap((type) => [
    ...['array_elements', 'array_elements_text', 'each', 'each_text'].map(
      (name) => [`${type}_${name}`, DOCUMENT] as const,
    ),
    ...['', '_text'].map((end) => [`${type}_extract_path${end}`, { ...DOCUMENT, path_elems: undefined }] as const),
  ]),
  ['parse_ident', { str: undefined, strict: TRUE }],
  ['jsonb_set', { ...SET, create_if_missing: TRUE }],
  ['jsonb_set_lax', { ...SET, create_if_missing: TRUE, null_value_treatment: textLiteral('use_json_null') }],
  ['jsonb_insert', { ...SET, insert_after: FALSE }],
  ...Object.keys(PATH_FUNCTIONS).flatMap((name) => [[name, QUERY] as const, [`${name}_tz`, QUERY] as const]),
]);

/** Puts the arguments of a built-in function that are written `name => value` in their places. */
export function placeNamedArguments(name: string, written: WrittenArguments): readonly Expression[] {
  if (written.named.length === 0) return written.positional;
  const parameters = NAMED.get(name);
  // PostgreSQL names the parameters of its administrative functions too.
  if (!parameters && isPostgresFunction(name) && (name.startsWith('pg_') || overloadsOf(name).length === 0))
    throw unsupported(`a named argument to ${name}`);
  const [names, defaults] = [Object.keys(parameters ?? {}), Object.values(parameters ?? {})];
  const optional = defaults.filter((value) => value !== undefined).length;
  const callees = overloadsOf(name)
    .filter((overload) => !overload.internal && (optional === 0 || overload.parameters.length === names.length))
    .map((overload) => ({ ...overload, names: names.slice(0, overload.parameters.length), optional }));
  return placeArguments(name, callees, written).args.map((arg, place) => arg ?? present(defaults[place]));
}
