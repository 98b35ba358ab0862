// A new function's parameters and result, and the rules that they must meet.
import {
  inputParameters,
  outputParameters,
  type Routine,
  type RoutineParameter,
  type RoutineType,
  resultKey,
  typesKey,
} from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import { type BindContext, bindRoutineDefault, freezeMoments, POLYMORPHIC_TYPES, typesNamed } from '@colonnade/sql';
import { bindContext } from '../names/relations.ts';
import type { BindingContext } from '../session/contexts.ts';
import { RECORD, routineType } from './lookup.ts';
import { invalidDefinition } from './read-definitions.ts';
import type { WrittenParameter, WrittenType } from './statements.ts';

export type Signature = Pick<Routine, 'parameters' | 'returns' | 'returnsSet'>;

const MAX_PARAMETERS = 100;

export const isPolymorphic = ({ pseudo = '' }: RoutineType): boolean => POLYMORPHIC_TYPES.has(pseudo);

export function signatureOf(
  context: BindingContext,
  written: readonly WrittenParameter[],
  result: WrittenType | undefined,
): Signature {
  if (written.length > MAX_PARAMETERS)
    throw new ColonnadeError('54023', `functions cannot have more than ${MAX_PARAMETERS} arguments`);
  const parameters = written.map((parameter) => parameterOf(context, parameter));
  checkParameters(parameters);
  const [first, second] = outputParameters({ parameters });
  const implied = second ? RECORD : first && { type: first.type, domain: first.domain, pseudo: first.pseudo };
  const returns = result ? routineType(context, result) : implied;
  if (!returns) throw invalidDefinition('function result type must be specified');
  if (implied && typesKey([implied]) !== typesKey([returns]))
    throw invalidDefinition('function result type must be that of its OUT parameters');
  const signature = { parameters, returns, returnsSet: result?.setof ?? false };
  checkDeducible(signature);
  return signature;
}

function parameterOf(
  context: BindingContext,
  { name, mode, type, default: written }: WrittenParameter,
): RoutineParameter {
  if (type.setof) throw invalidDefinition('functions cannot accept set arguments');
  const parameter = { ...routineType(context, type), name, mode };
  if (parameter.pseudo === RECORD.pseudo) throw invalidDefinition('SQL functions cannot have arguments of type record');
  if (written === undefined) return parameter;
  if (mode === 'out') throw invalidDefinition('only input parameters can have default values');
  const binding = { ...bindContext(context), parameters: [], defining: true };
  const bind = (own: BindContext): unknown => bindRoutineDefault(written, parameter, own);
  const types = typesNamed(binding.types, (noting) => bind({ ...binding, types: noting }));
  return {
    ...parameter,
    default: { sql: freezeMoments(written, binding, bind), timeZone: context.settings.timeZone, types },
  };
}

function checkParameters(parameters: readonly RoutineParameter[]): void {
  const inputs = inputParameters({ parameters });
  for (const list of [inputs, outputParameters({ parameters })]) {
    const repeated = list.find(
      ({ name }, at) => name !== undefined && list.findIndex((other) => other.name === name) < at,
    );
    if (repeated) throw invalidDefinition(`parameter name "${repeated.name}" used more than once`);
  }
  for (const [at, { mode, type, pseudo, default: value }] of inputs.entries()) {
    if (!value && inputs[at - 1]?.default)
      throw invalidDefinition('input parameters after one with a default value must also have defaults');
    if (mode !== 'variadic') continue;
    if (at < inputs.length - 1) throw invalidDefinition('VARIADIC parameter must be the last input parameter');
    if (type.kind !== 'array' && POLYMORPHIC_TYPES.get(pseudo ?? '')?.like !== 'anyarray')
      throw invalidDefinition('VARIADIC parameter must be an array');
  }
}

function checkDeducible(signature: Signature): void {
  const family = ({ pseudo }: RoutineType): boolean => pseudo?.startsWith('anycompatible') ?? false;
  const inputs = inputParameters(signature).filter(isPolymorphic);
  const gives = (result: RoutineType) => (input: RoutineType) =>
    family(input) === family(result) && (result.pseudo !== 'anyrange' || input.pseudo === 'anyrange');
  const results = [signature.returns, ...outputParameters(signature)].filter(isPolymorphic);
  if (results.some((result) => !inputs.some(gives(result))))
    throw invalidDefinition('cannot determine result data type');
  if (new Set(inputs.map(family)).size > 1)
    throw unsupported('a function with both anyelement and anycompatible, or their kin,');
}

/** What stored calls rely on must stay. */
export function checkReplaceable(old: Routine, routine: Routine): void {
  if ((old.body.kind === 'aggregate') !== (routine.body.kind === 'aggregate'))
    throw new ColonnadeError('42809', 'cannot change routine kind');
  if (resultKey(old) !== resultKey(routine)) throw invalidDefinition('cannot change return type of existing function');
  const inputs = inputParameters(routine);
  for (const [at, { name, default: value }] of inputParameters(old).entries()) {
    if (name !== undefined && inputs[at]?.name !== name)
      throw invalidDefinition(`cannot change name of input parameter "${name}"`);
    if (value && !inputs[at]?.default)
      throw invalidDefinition('cannot remove parameter defaults from existing function');
  }
}
