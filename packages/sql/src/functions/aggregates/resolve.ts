import type { SqlType } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { AggregateCall, Expression } from '../../plan/expression.ts';
import { fitArguments } from '../arguments.ts';
import type { Environment } from '../environment.ts';
import { chooseOverload } from '../overloads.ts';
import { builderFor } from '../resolve.ts';
import { aggregateOverloadsOf } from '../table.ts';
import { collatedType, collationAmong, withoutInertCollate } from '../types/collation.ts';
import type { AggregateDefinition } from './definition.ts';

interface ResolvedAggregate {
  readonly name: string;
  readonly args: readonly Expression[];
  readonly withinGroup: readonly Expression[];
  readonly type: SqlType;
}

const typesOf = (args: readonly Expression[]): SqlType[] => args.map((arg) => arg.type);

export function applyAggregate(
  name: string,
  given: readonly Expression[],
  environment: Environment,
): { args: readonly Expression[]; type: SqlType } {
  const definition = chooseOverload(name, aggregateOverloadsOf(name), typesOf(given));
  const { args, type } = fitArguments(definition, given.map(withoutInertCollate), builderFor(environment));
  return {
    args: definition.prepare?.(builderFor(environment), ...args) ?? args,
    type: collatedType(definition.type?.(...args) ?? type, collationAmong(typesOf(given))),
  };
}

/** Resolves an aggregate or a window function. */
export function resolveAggregate(
  name: string,
  given: readonly Expression[],
  withinGroup: readonly Expression[],
  environment: Environment,
): ResolvedAggregate {
  const [first] = aggregateOverloadsOf(name);
  if (first?.withinGroup && withinGroup.length !== 1) {
    throw new ColonnadeError('42809', `WITHIN GROUP with one key is required for ordered-set aggregate ${name}`);
  }
  if (first && !first.withinGroup && withinGroup.length > 0) {
    if (first.windowOnly) throw unsupported(`${name} with WITHIN GROUP`);
    throw new ColonnadeError('42809', `${name} is not an ordered-set aggregate, so it cannot have WITHIN GROUP`);
  }
  const { args, type } = applyAggregate(name, [...given, ...withinGroup], environment);
  return { name, args: args.slice(0, given.length), withinGroup: args.slice(given.length), type };
}

export function aggregateDefinitionOf(call: AggregateCall): AggregateDefinition {
  const overloads = aggregateOverloadsOf(call.name);
  const keys = overloads[0]?.withinGroup ? call.order.map((key) => key.column) : [];
  return chooseOverload(call.name, overloads, typesOf([...call.args, ...keys]));
}
