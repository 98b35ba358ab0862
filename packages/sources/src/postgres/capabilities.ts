// What PostgreSQL computes as we do, whatever its locale. Each function says for itself whether it may be sent.
import { descriptionOf, type SqlType } from '@colonnade/catalog';
import {
  type AggregateCall,
  aggregateOverloadsOf,
  type Call,
  COLONNADE_SYNTAX,
  columnsOf,
  definitionOf,
  type Expression,
  elementOf,
  expressionsOf,
  inputsOf,
  isString,
  type Join,
  type Plan,
  someTerm,
  subqueriesIn,
} from '@colonnade/sql';
import type { Engine } from './describe.ts';

export const isText = (type: SqlType): boolean => isString(elementOf(type));
const isNumeric = ({ type }: { readonly type: SqlType }): boolean => elementOf(type).kind === 'numeric';
/** The OIDs in our catalogs mean nothing there. */
export const isPortable = (type: SqlType): boolean => !type.domain && !elementOf(type).domain;

export function callTemplate(call: Call, engine: Engine): string | undefined {
  const { postgres, postgresSql = COLONNADE_SYNTAX.call } = definitionOf(call);
  if (!postgres || (postgres === 'since 14' && engine.version < 140_000)) return undefined;
  if (postgres === 'unicode' && !engine.unicode) return undefined;
  const types = [call.type, ...call.args.map(({ type }) => type)];
  if (!types.every(isPortable) || (!engine.utf8 && types.some(isText) && call.name !== 'is null')) return undefined;
  // Its `numeric` remembers trailing zeros, and ours does not.
  if (isText(call.type) && call.args.some((arg) => isNumeric(arg) || elementOf(arg.type).kind === 'numrange'))
    return undefined;
  const template = postgresSql(call);
  if (postgres !== 'collated' || !template) return template;
  if (engine.sortsByCode || !call.args.some(({ type }) => isText(type))) return template;
  const collated = call.args.map((_, at) => `($${at + 1} COLLATE "C")`);
  return template.includes('$1*')
    ? template.split('$1*').join(collated.join(', '))
    : template.split('$1').join(collated[0]);
}

function hasAggregate({ name, args, order }: AggregateCall, engine: Engine): boolean {
  const types = [...args, ...order.map((key) => key.column)].map(({ type }) => type);
  if (name === 'min' || name === 'max') if (types.some((type) => descriptionOf(type).lacksExtremes)) return false;
  return (
    aggregateOverloadsOf(name).every(({ postgres }) => postgres) &&
    (engine.utf8 || name === 'count' || !types.some(isText))
  );
}

export function runs(operator: Plan, engine: Engine): boolean {
  const canOrder = (keys: readonly { readonly column: Expression }[]): boolean =>
    engine.utf8 || !keys.some(({ column }) => isText(column.type));
  switch (operator.kind) {
    case 'aggregate':
      return columnsOf(operator).length > 0 && operator.aggregates.every(({ call }) => hasAggregate(call, engine));
    case 'window':
      // The server's session is in UTC, and would count a frame's days there.
      if (operator.functions.some(({ frame }) => (frame?.timeZone ?? 'UTC') !== 'UTC')) return false;
      return canOrder(operator.order) && operator.functions.every(({ call }) => hasAggregate(call, engine));
    case 'sort':
      return canOrder(operator.keys);
    case 'join':
      return canJoin(operator);
    case 'recursion':
    case 'generate':
      return false;
    default:
      return true;
  }
}

/** It hashes only on `=`. Without that it refuses a full join, and compares every pair for IS NOT DISTINCT FROM. */
function canJoin({ type, condition, left }: Join): boolean {
  const own = new Set(columnsOf(left).map(({ id }) => id));
  const tests = condition.kind === 'call' && condition.name === 'and' ? condition.args : [condition];
  const across = (name: string): boolean =>
    tests.some((test) => {
      if (test.kind !== 'call' || test.name !== name) return false;
      const reads = (arg: Expression, isLeft: boolean): boolean =>
        someTerm(arg, (term) => term.kind === 'column' && own.has(term.id) === isLeft);
      return [true, false].every((isLeft) => test.args.some((arg) => reads(arg, isLeft) && !reads(arg, !isLeft)));
    });
  return across('=') || (type !== 'full' && !across('is not distinct from'));
}

/** Whether some `numeric` is the result of arithmetic, whose last digits may be rounded away. */
export function computesNumeric(plan: Plan): boolean {
  const items = plan.kind === 'aggregate' ? plan.aggregates : plan.kind === 'window' ? plan.functions : [];
  const below = [
    ...inputsOf(plan),
    ...expressionsOf(plan)
      .flatMap(subqueriesIn)
      .map((subquery) => subquery.plan),
  ];
  return (
    items.some(({ call }) => isNumeric(call)) ||
    expressionsOf(plan).some((expression) => someTerm(expression, (term) => term.kind === 'call' && isNumeric(term))) ||
    below.some(computesNumeric)
  );
}
