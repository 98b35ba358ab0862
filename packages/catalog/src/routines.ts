// Functions in SQL, and aggregates that are made of them.
import { z } from 'zod';
import { postgresType } from './postgres-types.ts';
import { flag, type Infer, number, objectId, text } from './records/fields.ts';
import { sqlTypeRecord, typeUseRecord } from './records/sql-type.ts';
import { grantRecord, type StoredQuery, storedQueryRecord } from './tables.ts';

const routineTypeRecord = z.object({
  /** Without a modifier, and `unknown` beside a `pseudo`. */
  type: sqlTypeRecord,
  domain: objectId.optional(),
  /** `record`, or a polymorphic type. */
  pseudo: text.optional(),
});
export type RoutineType = Infer<typeof routineTypeRecord>;

const parameterRecord = routineTypeRecord.extend({
  name: text.optional(),
  /** `table` is for a column of RETURNS TABLE. */
  mode: z.enum(['in', 'out', 'inout', 'variadic', 'table']),
  default: z.object({ sql: text, timeZone: text.optional(), types: z.array(typeUseRecord).optional() }).optional(),
});
export type RoutineParameter = Infer<typeof parameterRecord>;

const bodyRecord = z.discriminatedUnion('kind', [
  /** Its names are looked up at each call. */
  z.object({ kind: z.literal('string'), sql: text }),
  /** `name` is what the function was called. For RETURN, the query selects the expression. */
  z.object({ kind: z.literal('standard'), form: z.enum(['return', 'atomic']), name: text, query: storedQueryRecord }),
  z.object({ kind: z.literal('aggregate'), step: objectId, final: objectId.optional(), initial: text.optional() }),
]);
export type RoutineBody = Infer<typeof bodyRecord>;

export const routineRecord = z.object({
  id: objectId,
  schema: objectId,
  name: text,
  owner: objectId,
  /** Who may execute it. Absent until the first GRANT or REVOKE, while everyone may. */
  grants: z.array(grantRecord.pick({ grantee: true, grantable: true, grantor: true })).optional(),
  parameters: z.array(parameterRecord),
  returns: routineTypeRecord,
  returnsSet: flag,
  body: bodyRecord,
  volatility: z.enum(['immutable', 'stable', 'volatile']),
  strict: flag,
  /** From SET search_path. */
  searchPath: z.array(text).optional(),
  /** These are kept only to be shown. */
  leakproof: flag,
  parallel: z.enum(['safe', 'restricted', 'unsafe']),
  cost: number.optional(),
  rows: number.optional(),
});
export type Routine = Infer<typeof routineRecord>;

type Parameters = Pick<Routine, 'parameters'>;

export const inputParameters = ({ parameters }: Parameters): RoutineParameter[] =>
  parameters.filter(({ mode }) => mode !== 'out' && mode !== 'table');

export const outputParameters = ({ parameters }: Parameters): RoutineParameter[] =>
  parameters.filter(({ mode }) => mode !== 'in' && mode !== 'variadic');

export const routineQuery = ({ body }: Routine): StoredQuery | undefined =>
  body.kind === 'standard' ? body.query : undefined;

/** Equal for lists of the same types. */
export function typesKey(types: readonly RoutineType[]): string {
  return types
    .map(({ type, domain, pseudo }) => pseudo ?? (domain ? `domain ${domain}` : postgresType(type).oid))
    .join();
}

/** Equal for functions that a stored call can take for each other. */
export function resultKey(routine: Routine): string {
  const outputs = outputParameters(routine).length > 1 ? outputParameters(routine) : [];
  const shape = [routine.body.kind === 'aggregate', routine.returnsSet, outputs.map(({ name }) => name)];
  return JSON.stringify([shape, typesKey([routine.returns, ...outputs])]);
}
