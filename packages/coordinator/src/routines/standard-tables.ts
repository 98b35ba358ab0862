// Users' functions in `information_schema`.
import { domainOf, oidOf, type Routine, type RoutineType } from '@colonnade/catalog';
import { indexColumnKey } from '@colonnade/sql';
import type { NameContext } from '../session/contexts.ts';
import { catalogTable, type SystemRow, type SystemTable } from '../statements/system-table.ts';
import { accessToRoutine } from '../system/postgres/access-lists.ts';
import { routinesOf } from '../system/postgres/defined-types.ts';
import { builtin, dataType, named, underlyingType, yesOrNo } from '../system/postgres/standard/names.ts';
import { grantRows, grantTables } from '../system/postgres/standard/privileges.ts';

const MODES = { in: 'IN', out: 'OUT', inout: 'INOUT', variadic: 'IN', table: 'OUT' };

const specific = (context: NameContext, { id, schema, name }: Routine): SystemRow =>
  named(context, 'specific', { schema, name: `${name}_${oidOf(id)}` });

function typeColumns(context: NameContext, prefix: string, declared: RoutineType): SystemRow {
  const { pseudo, type } = declared;
  const domain = domainOf(declared, context.state.types);
  const udt = pseudo ? builtin(pseudo) : (domain ?? underlyingType(context, declared));
  return { data_type: pseudo ?? (domain ? 'USER-DEFINED' : dataType(type)), ...named(context, prefix, udt) };
}

function routineRow(context: NameContext, routine: Routine): SystemRow {
  const { body, returns, volatility, strict } = routine;
  const isAggregate = body.kind === 'aggregate';
  return {
    ...{
      ...specific(context, routine),
      ...named(context, 'routine', routine),
      ...typeColumns(context, 'type_udt', returns),
    },
    routine_type: isAggregate ? undefined : 'FUNCTION',
    routine_body: isAggregate ? 'EXTERNAL' : 'SQL',
    routine_definition: body.kind === 'string' ? body.sql : isAggregate ? 'aggregate_dummy' : '',
    external_language: isAggregate ? 'INTERNAL' : 'SQL',
    ...{ is_deterministic: yesOrNo(volatility === 'immutable'), is_null_call: yesOrNo(strict), dtd_identifier: '0' },
    ...{
      parameter_style: 'GENERAL',
      sql_data_access: 'MODIFIES',
      schema_level_routine: 'YES',
      max_dynamic_result_sets: 0,
    },
    ...{ security_type: 'INVOKER', as_locator: 'NO', is_udt_dependent: 'NO' },
  };
}

export const STANDARD_ROUTINES: readonly SystemTable[] = [
  catalogTable('routines', (context) => routinesOf(context).map((routine) => routineRow(context, routine))),
  catalogTable('parameters', (context) =>
    routinesOf(context).flatMap((routine) =>
      routine.parameters.map(
        (parameter, at): SystemRow => ({
          ...{
            ...specific(context, routine),
            ...typeColumns(context, 'udt', parameter),
            dtd_identifier: String(at + 1),
          },
          ...{ ordinal_position: at + 1, parameter_mode: MODES[parameter.mode], parameter_name: parameter.name },
          ...{ is_result: 'NO', as_locator: 'NO' },
          parameter_default: ({ environment }) =>
            environment.catalog?.facts('function default').get(indexColumnKey(oidOf(routine.id), at + 1)),
        }),
      ),
    ),
  ),
  ...grantTables('routine', (context) =>
    routinesOf(context).flatMap((routine) =>
      grantRows(context, accessToRoutine(context, routine), {
        ...specific(context, routine),
        ...named(context, 'routine', routine),
      }),
    ),
  ),
];
