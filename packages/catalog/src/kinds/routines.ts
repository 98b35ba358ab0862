import { inputParameters, type Routine, resultKey, routineQuery, routineRecord, typesKey } from '../routines.ts';
import { definitionIdOf } from '../types/defined.ts';
import type { ObjectKind } from './kind.ts';

export const routines: ObjectKind<Routine> = {
  record: routineRecord,
  label: ({ name }) => `function "${name}"`,
  key: (routine) => `${routine.schema}.${routine.name}(${typesKey(inputParameters(routine))})`,
  container: ({ schema }) => schema,
  owner: ({ owner }) => owner,
  meet: (existing, restored) => (resultKey(existing) === resultKey(restored) ? existing : undefined),
  needs(routine) {
    const { parameters, returns, body } = routine;
    const query = routineQuery(routine);
    const named = [query, ...parameters.map((parameter) => parameter.default)].flatMap((sql) => sql?.types ?? []);
    return [
      ...[...parameters, returns].flatMap(({ type, domain }) => [definitionIdOf(type), domain]),
      ...named.map(({ type }) => type),
      ...(query?.uses ?? []).map(({ table }) => table),
      ...(body.kind === 'aggregate' ? [body.step, body.final] : []),
    ].filter((id) => id !== undefined);
  },
};
