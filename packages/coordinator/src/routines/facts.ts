// What the catalog functions look up about functions, the built-in ones too.
import { inputParameters, oidOf, type Routine, type Value } from '@colonnade/catalog';
import { builtinFunctions, builtinTypeName, indexColumnKey, quoteIfNeeded } from '@colonnade/sql';
import { CATALOG_SCHEMA } from '../names/search-path.ts';
import type { BindingContext, NameContext } from '../session/contexts.ts';
import type { FactSources } from '../statements/features.ts';
import { routinesOf } from '../system/postgres/defined-types.ts';
import { currentNames } from '../system/written-text.ts';
import {
  argumentsText,
  defaultOfParameter,
  functionText,
  resultText,
  standardBodyText,
  typeText,
} from './definitions.ts';
import { typeOid } from './system-tables.ts';

type Builtin = ReturnType<typeof builtinFunctions>[number];

const each =
  (own: (context: BindingContext, routine: Routine) => Value | undefined, builtin?: (row: Builtin) => Value) =>
  (context: BindingContext): [number, Value][] => [
    ...(builtin ? builtinFunctions().map((row): [number, Value] => [row.oid, builtin(row)]) : []),
    ...routinesOf(context).map((routine): [number, Value] => [oidOf(routine.id), own(context, routine) ?? null]),
  ];

const builtinArguments = ({ proargtypes, provariadic }: Builtin): string =>
  proargtypes
    .map((oid, at) => (provariadic && at === proargtypes.length - 1 ? 'VARIADIC ' : '') + builtinTypeName(oid))
    .join(', ');

const fullName = ({ state }: NameContext, { schema, name }: Routine): string =>
  [state.schemas.get(schema)?.name ?? '', name].map(quoteIfNeeded).join('.');
const builtinName = ({ proname }: Builtin): string => quoteIfNeeded(proname);

const isFound = (context: NameContext, { id }: Routine): boolean => currentNames(context)(id).found;
const shortName = (context: NameContext, routine: Routine): string =>
  isFound(context, routine) ? quoteIfNeeded(routine.name) : fullName(context, routine);

export const ROUTINE_FACTS: FactSources = {
  'function arguments': each((context, routine) => argumentsText(context, routine, true), builtinArguments),
  'function identity arguments': each((context, routine) => argumentsText(context, routine, false), builtinArguments),
  'function result': each(
    resultText,
    ({ proretset, prorettype }) => (proretset ? 'SETOF ' : '') + builtinTypeName(prorettype),
  ),
  'function body': each(standardBodyText),
  'function definition': each(functionText),
  'function visible': each(isFound, () => true),
  'function qualified name': each(fullName, (row) => `${CATALOG_SCHEMA}.${builtinName(row)}`),
  'function signature': each(
    (context, routine) => `${fullName(context, routine)}(${inputParameters(routine).map(typeOid)})`,
    (row) => `${CATALOG_SCHEMA}.${builtinName(row)}(${row.proargtypes})`,
  ),
  'regproc name': each(shortName, builtinName),
  'regprocedure name': each(
    (context, routine) =>
      `${shortName(context, routine)}(${inputParameters(routine).map((input) => typeText(context, input))})`,
    (row) => `${builtinName(row)}(${row.proargtypes.map(builtinTypeName)})`,
  ),
  'function default': (context) =>
    routinesOf(context).flatMap(({ id, parameters }) =>
      parameters.flatMap((parameter, at) => {
        const text = defaultOfParameter(context, parameter);
        return text === undefined ? [] : [[indexColumnKey(oidOf(id), at + 1), text] as const];
      }),
    ),
};
