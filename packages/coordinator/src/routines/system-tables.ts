// Users' functions in PostgreSQL's catalogs.
import {
  BOOLEAN,
  FIRST_ADMIN,
  inputParameters,
  NAME,
  OID,
  OIDVECTOR,
  ONE_CHAR,
  oidOf,
  PUBLIC_ROLE,
  postgresType,
  REAL,
  type Routine,
  type RoutineType,
  SMALLINT,
  TEXT,
  type Value,
} from '@colonnade/catalog';
import { elementOf, POLYMORPHIC_TYPES, quoteIdentifier, quoteIfNeeded } from '@colonnade/sql';
import { currentRoutine } from '../names/routines.ts';
import type { BindingContext, NameContext } from '../session/contexts.ts';
import type { FactSources } from '../statements/features.ts';
import { always, type SystemTable, systemTable } from '../statements/system-table.ts';
import { objectsOf } from '../system/postgres/objects.ts';
import { NO, NO_TEXT, OIDS, TEXTS } from '../system/postgres/tables/columns.ts';
import { currentNames } from '../system/written-text.ts';
import { argumentsText, functionText, resultText, standardBodyText } from './definitions.ts';

const LANGUAGES = { internal: 12, sql: 14 };
const RECORD_OID = 2249;
const MODES = { in: 'i', out: 'o', inout: 'b', variadic: 'v', table: 't' };

/** Those in the schemas that the user may use. */
function routinesOf(context: NameContext): Routine[] {
  const schemas = new Set(objectsOf(context).namespaces.map(({ schema }) => schema?.id));
  return [...context.state.routines.values()]
    .filter(({ schema }) => schemas.has(schema))
    .map((routine) => currentRoutine(context, routine));
}

function typeOid({ type, domain, pseudo }: RoutineType): number {
  if (pseudo) return POLYMORPHIC_TYPES.get(pseudo)?.oid ?? RECORD_OID;
  return domain === undefined ? postgresType(type).oid : oidOf(domain);
}

function variadicOid(routine: Routine): number {
  const last = inputParameters(routine).at(-1);
  if (last?.mode !== 'variadic') return 0;
  return typeOid({
    type: elementOf(last.type),
    pseudo: last.pseudo && (last.pseudo === 'anyarray' ? 'anyelement' : 'anycompatible'),
  });
}

function accessList({ state }: NameContext, { owner, grants }: Routine): string[] | undefined {
  if (!grants) return undefined;
  const nameOf = (role: number): string => (state.roles.get(role)?.name ?? '').replace(/^.*\W.*$/s, quoteIdentifier);
  const holders = grants.map(({ grantee }) => grantee);
  const listed = [
    ...holders.filter((role) => role === PUBLIC_ROLE),
    owner,
    ...holders.filter((role) => state.roles.has(role)),
  ];
  return [...new Set(listed)].map((role) => `${nameOf(role)}=X/${nameOf(owner)}`);
}

export const ROUTINE_TABLES: readonly SystemTable[] = [
  systemTable(
    'pg_proc',
    {
      oid: OID,
      proname: NAME,
      pronamespace: OID,
      proowner: OID,
      prolang: OID,
      procost: REAL,
      prorows: REAL,
      provariadic: OID,
      prokind: ONE_CHAR,
      prosecdef: NO,
      proleakproof: BOOLEAN,
      proisstrict: BOOLEAN,
      proretset: BOOLEAN,
      provolatile: ONE_CHAR,
      proparallel: ONE_CHAR,
      pronargs: SMALLINT,
      pronargdefaults: SMALLINT,
      prorettype: OID,
      proargtypes: OIDVECTOR,
      proallargtypes: OIDS,
      proargmodes: { kind: 'array', element: ONE_CHAR },
      proargnames: TEXTS,
      prosrc: TEXT,
      probin: NO_TEXT,
      prosqlbody: TEXT,
      proconfig: TEXTS,
      proacl: TEXTS,
    },
    (context) =>
      routinesOf(context).map((routine) => {
        const { parameters, body, returnsSet, searchPath } = routine;
        const inputs = inputParameters(routine);
        const isAggregate = body.kind === 'aggregate';
        const hasModes = parameters.some(({ mode }) => mode !== 'in');
        return {
          oid: oidOf(routine.id),
          proname: routine.name,
          pronamespace: oidOf(routine.schema),
          proowner: oidOf(routine.owner),
          prolang: isAggregate ? LANGUAGES.internal : LANGUAGES.sql,
          procost: routine.cost ?? (isAggregate ? 1 : 100),
          prorows: routine.rows ?? (returnsSet ? 1000 : 0),
          provariadic: variadicOid(routine),
          prokind: isAggregate ? 'a' : 'f',
          proleakproof: routine.leakproof,
          proisstrict: routine.strict,
          proretset: returnsSet,
          provolatile: routine.volatility[0],
          proparallel: routine.parallel[0],
          pronargs: inputs.length,
          pronargdefaults: inputs.filter((input) => input.default).length,
          prorettype: typeOid(routine.returns),
          proargtypes: inputs.map(typeOid),
          proallargtypes: hasModes ? parameters.map(typeOid) : undefined,
          proargmodes: hasModes ? parameters.map(({ mode }) => MODES[mode]) : undefined,
          proargnames: parameters.some(({ name }) => name) ? parameters.map(({ name = '' }) => name) : undefined,
          prosrc: body.kind === 'string' ? body.sql : isAggregate ? 'aggregate_dummy' : '',
          prosqlbody: standardBodyText(context, routine),
          proconfig: searchPath && [`search_path=${searchPath.map(quoteIfNeeded).join(', ')}`],
          proacl: accessList(context, routine),
        };
      }),
  ),
  systemTable(
    'pg_language',
    { oid: OID, lanname: NAME, lanowner: always(OID, oidOf(FIRST_ADMIN)), lanispl: NO, lanpltrusted: BOOLEAN },
    () => Object.entries(LANGUAGES).map(([lanname, oid]) => ({ oid, lanname, lanpltrusted: lanname === 'sql' })),
  ),
];

const each =
  (fact: (context: BindingContext, routine: Routine) => Value | undefined) =>
  (context: BindingContext): [number, Value][] =>
    routinesOf(context).map((routine) => [oidOf(routine.id), fact(context, routine) ?? null]);

export const ROUTINE_FACTS: FactSources = {
  'function arguments': each((context, routine) => argumentsText(context, routine, true)),
  'function identity arguments': each((context, routine) => argumentsText(context, routine, false)),
  'function result': each(resultText),
  'function body': each(standardBodyText),
  'function definition': each(functionText),
  'function visible': each((context, { id }) => currentNames(context)(id).found),
  'function qualified name': each(({ state }, { schema, name }) =>
    [state.schemas.get(schema)?.name ?? '', name].map(quoteIfNeeded).join('.'),
  ),
  'regproc name': each((context, { id }) => {
    const { schema, name, found } = currentNames(context)(id);
    return [...(found ? [] : [schema]), name].map(quoteIfNeeded).join('.');
  }),
};
