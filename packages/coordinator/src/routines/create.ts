import {
  inputParameters,
  put,
  type Routine,
  type RoutineType,
  type Schema,
  typesKey,
  UNKNOWN,
} from '@colonnade/catalog';
import { ColonnadeError, hasCode, unsupported } from '@colonnade/protocol';
import {
  bindRoutineBody,
  coerce,
  isPostgresFunction,
  literal,
  parseBody,
  type TableName,
  withoutPosition,
} from '@colonnade/sql';
import { describeQuery } from '../definitions/views/describe-query.ts';
import { requireAdmin, schemaForNew, written } from '../names/lookup.ts';
import { bindContext } from '../names/relations.ts';
import { requireExecute, routinesNamed } from '../names/routines.ts';
import { searchPathNames, withSearchPath } from '../names/search-path.ts';
import type { DefinitionContext, NameContext, WriteContext } from '../session/contexts.ts';
import type { Result, StatementOf } from '../statements/result.ts';
import { alreadyExists, inputsKey, namesakeOf, requireRoutineControl, routineType } from './lookup.ts';
import { invalidDefinition } from './read-definitions.ts';
import { checkReplaceable, isPolymorphic, type Signature, signatureOf } from './signature.ts';
import type { Traits } from './statements.ts';

type Creation = StatementOf<'createFunction' | 'createAggregate'>;

export async function createFunction(context: WriteContext, statement: StatementOf<'createFunction'>): Promise<Result> {
  const { form, sql } = statement.body;
  const signature = signatureOf(context, statement.parameters, statement.returns);
  const routine = await newRoutine(context, statement, { ...signature, body: { kind: 'string', sql } });
  const isTyped = !inputParameters(routine).some(isPolymorphic);
  if (form === 'string') {
    context.transaction.add([put('routines', routine)]);
    checkBody(context, routine, sql, isTyped);
  } else {
    if (!isTyped) throw invalidDefinition('SQL function with unquoted function body cannot have polymorphic arguments');
    const { stored, isTemporary } = describeQuery(context, sql, (text, binding) =>
      bindRoutineBody(routine, text, binding),
    );
    if (isTemporary) throw unsupported('a temporary table in RETURN or BEGIN ATOMIC');
    context.transaction.add([
      put('routines', { ...routine, body: { kind: 'standard', form, name: routine.name, query: stored } }),
    ]);
  }
  return { tag: 'CREATE FUNCTION' };
}

/** The function is in the catalog by now, so its body may call it. One that writes is refused whatever the setting. */
function checkBody(context: WriteContext, routine: Routine, sql: string, isTyped: boolean): void {
  const isChecked = context.settings.others?.get('check_function_bodies') !== 'off';
  try {
    parseBody(sql);
  } catch (error) {
    if (isChecked || hasCode(error, '0A000')) throw error;
  }
  if (!isChecked || !isTyped) return;
  const binding = { ...bindContext(withSearchPath(context, routine.searchPath)), parameters: [], defining: true };
  withoutPosition(() => bindRoutineBody(routine, sql, binding));
}

export async function createAggregate(
  context: WriteContext,
  statement: StatementOf<'createAggregate'>,
): Promise<Result> {
  const state = routineType(context, statement.state);
  const { parameters } = signatureOf(context, statement.parameters, statement.state);
  if ([state, ...parameters].some(({ pseudo }) => pseudo)) throw unsupported('a polymorphic aggregate');
  const step = supportFunction(context, statement.step, [state, ...parameters]);
  const final = statement.final && supportFunction(context, statement.final, [state]);
  const { initial } = statement;
  if (typesKey([step.returns]) !== typesKey([state]))
    throw new ColonnadeError('42804', `return type of transition function ${step.name} is not the state's type`);
  if (step.strict && initial === undefined && typesKey(parameters) !== typesKey([state]))
    throw invalidDefinition(
      'must not omit initial value when transition function is strict and transition type is not compatible with input type',
    );
  coerce(literal(UNKNOWN, initial ?? null), state.type, 'explicit', context.environment);
  const body = { kind: 'aggregate', step: step.id, final: final?.id, initial } as const;
  const routine = await newRoutine(context, statement, {
    parameters,
    returns: final?.returns ?? state,
    returnsSet: false,
    body,
  });
  context.transaction.add([put('routines', { ...routine, volatility: 'immutable' })]);
  return { tag: 'CREATE AGGREGATE' };
}

function supportFunction(context: NameContext, name: TableName, types: readonly RoutineType[]): Routine {
  const named = routinesNamed(context, name).map(({ routine }) => routine);
  const found = named.find((routine) => routine.body.kind !== 'aggregate' && inputsKey(routine) === typesKey(types));
  if (!found && (named.length > 0 || isPostgresFunction(name.name)))
    throw unsupported(`an aggregate over ${written(name)}, which is no SQL function of exactly its types,`);
  if (!found) throw new ColonnadeError('42883', `function ${written(name)} does not exist`);
  if (found.returnsSet) throw new ColonnadeError('42804', `function ${found.name} returns a set`);
  if (found.returns.pseudo) throw unsupported('an aggregate that gives a record');
  requireExecute(context, found);
  return found;
}

/** One that replaces another keeps its owner and its grants. */
async function newRoutine(
  context: DefinitionContext,
  { name, replace, traits }: Creation,
  parts: Signature & Pick<Routine, 'body'>,
): Promise<Routine> {
  const schema = await schemaForRoutine(context, name);
  const old = namesakeOf(context, { ...parts, schema: schema.id, name: name.name });
  if (old && !replace) throw alreadyExists(old);
  if (old) requireRoutineControl(context, old);
  const identity = {
    id: old?.id ?? (await context.newId()),
    owner: old?.owner ?? context.owner.id,
    grants: old?.grants,
  };
  const usual = { volatility: 'volatile', strict: false, leakproof: false, parallel: 'unsafe' } as const;
  const routine = withTraits(context, { ...identity, schema: schema.id, name: name.name, ...usual, ...parts }, traits);
  if (old) checkReplaceable(old, routine);
  return routine;
}

export async function schemaForRoutine(context: DefinitionContext, name: TableName): Promise<Schema> {
  const schema = await schemaForNew(context, name);
  if (schema.session) throw unsupported('a temporary function');
  return schema;
}

export function withTraits(context: NameContext, routine: Routine, traits: Traits): Routine {
  if (traits.leakproof) requireAdmin(context, 'define a leakproof function');
  if (traits.rows !== undefined && !routine.returnsSet)
    throw new ColonnadeError('22023', 'ROWS is not applicable when function does not return a set');
  const { searchPath, ...changed } = { ...routine, ...traits };
  return { ...changed, searchPath: searchPath === 'current' ? searchPathNames(context) : searchPath };
}
