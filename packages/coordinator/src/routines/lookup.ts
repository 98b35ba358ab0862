// From the names and types in a statement about functions to the catalog's.
import { inputParameters, type Routine, type RoutineType, typeName, typesKey, UNKNOWN } from '@colonnade/catalog';
import { ColonnadeError, present } from '@colonnade/protocol';
import {
  POLYMORPHIC_TYPES,
  stringsOf,
  tableNameOfParts,
  withoutModifier,
  withoutPosition,
  writtenType,
} from '@colonnade/sql';
import { requireColumn, requireSelectable, written } from '../names/lookup.ts';
import { routinesNamed } from '../names/routines.ts';
import { withType } from '../names/types.ts';
import type { NameContext } from '../session/contexts.ts';
import type { RoutineName, WrittenType } from './statements.ts';

export const RECORD: RoutineType = { type: UNKNOWN, pseudo: 'record' };

export function routineType(context: NameContext, name: WrittenType): RoutineType {
  const parts = stringsOf(name.names);
  const last = present(parts.at(-1));
  const isOwn = !name.pct_type && !name.arrayBounds && (parts.length === 1 || parts[0] === 'pg_catalog');
  if (isOwn && (last === RECORD.pseudo || POLYMORPHIC_TYPES.has(last))) return { type: UNKNOWN, pseudo: last };
  const { type, domain } = name.pct_type
    ? requireColumn(requireSelectable(context, tableNameOfParts(parts.slice(0, -1))), last)
    : withoutPosition(() => withType(context, writtenType({ ...name, setof: false }, ''), false));
  return domain === undefined ? { type: withoutModifier(type) } : { type, domain };
}

export const inputsKey = (routine: Pick<Routine, 'parameters'>): string => typesKey(inputParameters(routine));

function labelOfName(context: NameContext, { noun, name, types }: RoutineName): string {
  const shown = types?.map((type) => routineType(context, type)).map(({ type, pseudo }) => pseudo ?? typeName(type));
  return `${noun === 'aggregate' ? noun : 'function'} ${written(name)}${shown ? `(${shown.join(', ')})` : ''}`;
}

export function lookUpRoutine(context: NameContext, { noun, name, types }: RoutineName): Routine | undefined {
  const key = types && typesKey(types.map((type) => routineType(context, type)));
  const found = routinesNamed(context, name)
    .map(({ routine }) => routine)
    .filter((routine) => key === undefined || inputsKey(routine) === key);
  if (new Set(found.map(inputsKey)).size > 1) {
    throw new ColonnadeError('42725', `function name "${written(name)}" is not unique`, {
      hint: 'Give the types of its arguments.',
    });
  }
  const [routine] = found;
  if (routine && noun === 'aggregate' && routine.body.kind !== 'aggregate')
    throw new ColonnadeError('42809', `function ${routine.name} is not an aggregate`);
  return routine;
}

export function requireRoutineControl({ rights, state }: NameContext, { owner, schema, name }: Routine): void {
  if (!rights.actsAs(owner) && !rights.actsAs(present(state.schemas.get(schema)).owner))
    throw new ColonnadeError('42501', `must be owner of function ${name}`);
}

/** One that the user may change. */
export function requireRoutine(context: NameContext, name: RoutineName): Routine {
  const routine = lookUpRoutine(context, name);
  if (routine) return routine;
  throw new ColonnadeError('42883', `${labelOfName(context, name)} does not exist`);
}

export function requireOwnRoutine(context: NameContext, name: RoutineName): Routine {
  const routine = requireRoutine(context, name);
  requireRoutineControl(context, routine);
  return routine;
}

/** The one of that name and those input types, in that schema. */
export function namesakeOf(
  { state }: NameContext,
  routine: Pick<Routine, 'schema' | 'name' | 'parameters'>,
): Routine | undefined {
  return [...state.routines.values()].find(
    (other) =>
      other.schema === routine.schema && other.name === routine.name && inputsKey(other) === inputsKey(routine),
  );
}

export const alreadyExists = ({ name }: Pick<Routine, 'name'>): ColonnadeError =>
  new ColonnadeError('42723', `function "${name}" already exists with same argument types`);
