import { NUMERIC } from '@colonnade/catalog';
import {
  type Aggregate,
  type AggregateCall,
  coerce,
  definitionOf,
  digitsOf,
  type Environment,
  type Expression,
  literal,
  type Plan,
  resolveAggregate,
  resolveFunction,
} from '@colonnade/sql';
import { passOn } from '../compose/operators.ts';
import type { Planning } from '../planning.ts';

/** Arithmetic reads nothing of the session. */
const NO_SESSION = {} as Environment;

/** `sum(cents / 100.0)` is `sum(cents) * 0.01`, if no quotient would be rounded. */
export function divideAfterSum(aggregate: Aggregate, { newColumn }: Planning): Plan | undefined {
  if (!aggregate.aggregates.some(({ call }) => exactQuotientIn(call))) return undefined;
  const stages = aggregate.aggregates.map((item) => {
    const quotient = exactQuotientIn(item.call);
    if (!quotient) return { computed: item, result: passOn(item.column) };
    const { args, type } = resolveAggregate('sum', [quotient.dividend], [], NO_SESSION);
    const column = newColumn('sum', type);
    const product = resolveFunction('*', [column, quotient.inverse], NO_SESSION);
    return {
      computed: { column, call: { ...item.call, args, type } },
      result: { column: item.column, expression: coerce(product, NUMERIC, 'explicit', NO_SESSION) },
    };
  });
  return {
    kind: 'project',
    input: { ...aggregate, aggregates: stages.map(({ computed }) => computed) },
    items: [...aggregate.groups.map(passOn), ...stages.map(({ result }) => result)],
  };
}

function exactQuotientIn({
  name,
  distinct,
  args: [arg],
}: AggregateCall): { dividend: Expression; inverse: Expression } | undefined {
  if (name !== 'sum' || distinct || arg?.kind !== 'call' || arg.type.kind !== 'numeric') return undefined;
  const [dividend, divisor] = definitionOf(arg).name === '/' ? arg.args : [];
  const size = dividend && digitsOf(dividend.type);
  if (!size || divisor?.kind !== 'literal' || divisor.type.kind !== 'decimal') return undefined;
  const one = 10n ** BigInt(divisor.type.scale);
  if (typeof divisor.value !== 'bigint' || divisor.value < one) return undefined;
  // PostgreSQL gives a quotient 16 places, and four fewer for every four digits of the dividend after its first four.
  const places = 20 - 4 * Math.max(1, Math.ceil(size.whole / 4));
  for (let scale = 0; scale <= places - size.scale; scale++) {
    const unit = one * 10n ** BigInt(scale);
    if (unit % divisor.value === 0n)
      return { dividend, inverse: literal({ kind: 'decimal', precision: scale + 1, scale }, unit / divisor.value) };
  }
  return undefined;
}
