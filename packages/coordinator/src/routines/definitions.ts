// Functions written back as SQL, as `pg_get_functiondef` and its kin do.

import {
  definitionIdOf,
  outputParameters,
  type Routine,
  type RoutineParameter,
  type RoutineType,
  typeName,
} from '@colonnade/catalog';
import { present, quoteText } from '@colonnade/protocol';
import { bindRoutineBody, bindRoutineDefault, quoteIfNeeded } from '@colonnade/sql';
import { typeWithId } from '../names/row-types.ts';
import type { BindingContext, NameContext } from '../session/contexts.ts';
import { shortTypeName } from '../system/postgres/defined-types.ts';
import { citextName } from '../system/postgres/extensions.ts';
import { queryText, standaloneText } from '../system/written-text.ts';

export function typeText(context: NameContext, { type, domain, pseudo }: RoutineType): string {
  const defined = typeWithId(context, domain ?? definitionIdOf(type) ?? -1);
  if (!defined)
    return (
      pseudo ??
      typeName(type)
        .replace('bpchar', 'character')
        .replace('citext', () => citextName(context))
    );
  return shortTypeName(context, defined) + (domain === undefined && type.kind === 'array' ? '[]' : '');
}

export function defaultOfParameter(context: BindingContext, parameter: RoutineParameter): string | undefined {
  const { default: value } = parameter;
  return value && standaloneText(context, value, (binding) => bindRoutineDefault(value.sql, parameter, binding));
}

function parameterText(context: BindingContext, parameter: RoutineParameter, withDefault: boolean): string {
  const { mode, name, default: value } = parameter;
  const words = [
    mode === 'in' || mode === 'table' ? [] : mode.toUpperCase(),
    name === undefined ? [] : quoteIfNeeded(name),
    typeText(context, parameter),
  ];
  if (value && withDefault) words.push('DEFAULT', present(defaultOfParameter(context, parameter)));
  return words.flat().join(' ');
}

export function argumentsText(context: BindingContext, { parameters }: Routine, withDefaults: boolean): string {
  return parameters
    .flatMap((parameter) => (parameter.mode === 'table' ? [] : parameterText(context, parameter, withDefaults)))
    .join(', ');
}

/** Those of its last parameters, as `pg_get_expr` gives `proargdefaults`. */
export function defaultsText(context: BindingContext, { parameters }: Routine): string | undefined {
  const texts = parameters.flatMap((parameter) => defaultOfParameter(context, parameter) ?? []);
  return texts.length > 0 ? texts.join(', ') : undefined;
}

export function resultText(context: BindingContext, routine: Routine): string {
  const columns = outputParameters(routine).filter(({ mode }) => mode === 'table');
  if (columns.length > 0) return `TABLE(${columns.map((column) => parameterText(context, column, false)).join(', ')})`;
  return `${routine.returnsSet ? 'SETOF ' : ''}${typeText(context, routine.returns)}`;
}

/** Undefined unless it was written with RETURN or BEGIN ATOMIC. */
export function standardBodyText(context: BindingContext, routine: Routine): string | undefined {
  const { body } = routine;
  if (body.kind !== 'standard') return undefined;
  const sql = queryText(context, body.query, body.form === 'return' ? 'none' : undefined, (text, binding) =>
    bindRoutineBody(routine, text, binding),
  );
  return body.form === 'return' ? sql.replace(/^SELECT/, 'RETURN') : `BEGIN ATOMIC\n ${sql};\nEND`;
}

export function functionText(context: BindingContext, routine: Routine): string | undefined {
  const { body, volatility, parallel, cost = 100, rows = 1000, searchPath } = routine;
  if (body.kind === 'aggregate') return undefined;
  const name = [present(context.state.schemas.get(routine.schema)).name, routine.name].map(quoteIfNeeded).join('.');
  const traits = [
    volatility !== 'volatile' && volatility.toUpperCase(),
    parallel !== 'unsafe' && `PARALLEL ${parallel.toUpperCase()}`,
    routine.strict && 'STRICT',
    routine.leakproof && 'LEAKPROOF',
    cost !== 100 && `COST ${cost}`,
    rows !== 1000 && `ROWS ${rows}`,
  ].filter(Boolean);
  const lines = [
    `CREATE OR REPLACE FUNCTION ${name}(${argumentsText(context, routine, true)})`,
    ` RETURNS ${resultText(context, routine)}`,
    ' LANGUAGE sql',
    traits.length > 0 && ` ${traits.join(' ')}`,
    searchPath && ` SET search_path TO ${searchPath.map(quoteText).join(', ')}`,
    body.kind === 'string' ? `AS ${dollarQuoted(body.sql)}` : standardBodyText(context, routine),
  ];
  return `${lines.filter(Boolean).join('\n')}\n`;
}

function dollarQuoted(text: string): string {
  let mark = '$function';
  while (text.includes(mark)) mark += 'x';
  return `${mark}$${text}${mark}$`;
}
