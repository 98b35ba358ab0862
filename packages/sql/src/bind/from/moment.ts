// The moment of FOR SYSTEM_TIME AS OF, in microseconds since 1970.

import { TIMESTAMPTZ } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Node } from 'libpg-query';
import { canCoerce, coerce } from '../../functions/index.ts';
import { mayReadPast, momentClauses } from '../../parse/extensions/system-time.ts';
import { parseTree } from '../../parse/grammar.ts';
import { at } from '../../parse/position.ts';
import { locationOf } from '../../parse/tree.ts';
import type { TableName } from '../../statement/names.ts';
import type { BindContext, Relation } from '../context.ts';
import { expressionScope } from '../expressions/dispatch.ts';
import { bindExpression } from '../expressions/expression.ts';
import { inClause, type Scope } from '../scope.ts';
import { constantOf } from '../terms.ts';

const CLAUSE = 'FOR SYSTEM_TIME AS OF';
const NOT_CONSTANT = `a moment of ${CLAUSE} that is not constant`;

/** Nothing if the statement is only being described, and its parameters have no values yet. */
export function bindMoment(tree: Node, text: string, context: BindContext): number | undefined {
  return at(text, locationOf(tree), () => {
    const bound = bindExpression(tree, inClause(expressionScope(text, context, NOT_CONSTANT), CLAUSE));
    if (!canCoerce(bound.type, TIMESTAMPTZ, 'implicit'))
      throw new ColonnadeError('42804', `argument of ${CLAUSE} must be type timestamp with time zone`);
    const constant = constantOf(coerce(bound, TIMESTAMPTZ, 'implicit', context.environment));
    if (!constant) throw unsupported(NOT_CONSTANT);
    if (constant.value !== null) return Number(constant.value);
    if (context.describing) return undefined;
    throw new ColonnadeError('22004', `argument of ${CLAUSE} must not be null`);
  });
}

/** A resolver that knows nothing of the past must not pass the present off as it. */
export function resolvePast(name: TableName, tree: Node, { text, context }: Scope): Relation {
  if (context.defining) throw unsupported(`${CLAUSE} in SQL that is stored`);
  const asOf = bindMoment(tree, text, context);
  const relation = context.resolve(asOf === undefined ? name : { ...name, asOf });
  if (relation.asOf === asOf) return relation;
  throw unsupported(`${CLAUSE} on "${name.name}"`);
}

/** Those that a statement names. One that is at fault is left out, and raises its error when the statement is bound. */
export function momentsIn(text: string, context: () => BindContext): number[] {
  const orNone = <T>(find: () => T | T[]): T | T[] => {
    try {
      return find();
    } catch (error) {
      if (error instanceof ColonnadeError) return [];
      throw error;
    }
  };
  const clauses = mayReadPast(text) ? [orNone(() => momentClauses(text, parseTree))].flat() : [];
  return [...new Set(clauses.flatMap(({ moment }) => orNone(() => bindMoment(moment, text, context()) ?? [])))];
}
