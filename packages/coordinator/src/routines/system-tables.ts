// Users' functions in PostgreSQL's catalogs.
import { FIRST_ADMIN, inputParameters, oidOf, postgresType, type Routine, type RoutineType } from '@colonnade/catalog';
import { present } from '@colonnade/protocol';
import { builtinFunctions, elementOf, POLYMORPHIC_TYPES, quoteIfNeeded } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../statements/system-table.ts';
import { accessList, accessToRoutine } from '../system/postgres/access-lists.ts';
import { routinesOf } from '../system/postgres/defined-types.ts';
import { LANGUAGES, PG_CATALOG_OID } from '../system/postgres/oids.ts';
import { defaultsText, standardBodyText } from './definitions.ts';

const RECORD_OID = 2249;
const MODES = { in: 'i', out: 'o', inout: 'b', variadic: 'v', table: 't' };

export function typeOid({ type, domain, pseudo }: RoutineType): number {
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

const builtinRow = (row: ReturnType<typeof builtinFunctions>[number]): SystemRow => ({
  ...{ ...row, pronamespace: PG_CATALOG_OID, proowner: oidOf(FIRST_ADMIN), prolang: LANGUAGES.internal, procost: 1 },
  ...{ prorows: row.proretset ? 1000 : 0, proparallel: 's', pronargs: row.proargtypes.length, prosrc: row.proname },
});

function aggregateRows(context: NameContext): SystemRow[] {
  return routinesOf(context).flatMap(({ id, body }) => {
    if (body.kind !== 'aggregate') return [];
    return {
      ...{
        aggfnoid: oidOf(id),
        aggkind: 'n',
        aggtransfn: oidOf(body.step),
        aggfinalfn: body.final && oidOf(body.final),
      },
      ...{ aggfinalmodify: 'r', aggmfinalmodify: 'r', agginitval: body.initial },
      aggtranstype: typeOid(present(context.state.routines.get(body.step)).returns),
    };
  });
}

export const ROUTINE_TABLES: readonly SystemTable[] = [
  catalogTable('pg_proc', (context) => [
    ...builtinFunctions().map(builtinRow),
    ...routinesOf(context).map((routine): SystemRow => {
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
        proargdefaults: (now) => defaultsText(now, routine),
        prosrc: body.kind === 'string' ? body.sql : isAggregate ? 'aggregate_dummy' : '',
        prosqlbody: (now) => standardBodyText(now, routine),
        proconfig: searchPath && [`search_path=${searchPath.map(quoteIfNeeded).join(', ')}`],
        proacl: accessList(context, accessToRoutine(context, routine)),
      };
    }),
  ]),
  catalogTable('pg_aggregate', aggregateRows),
];
