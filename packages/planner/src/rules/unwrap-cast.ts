import type { SqlType } from '@colonnade/catalog';
import { type Call, DAY, digitsOf, type Expression, type Literal, literal } from '@colonnade/sql';
import { keepsValue } from '../analysis/casts.ts';
import { comparisonOf, isCall, listOf } from '../analysis/conditions.ts';

const INTEGER_BITS: Partial<Record<SqlType['kind'], number>> = { smallint: 16, integer: 32, bigint: 64 };

/** `CAST(day AS timestamp) < '2024-01-01 00:00'` is `day < '2024-01-01'`, which can prune, and casts no row. */
export function unwrapCast(call: Call): Expression | undefined {
  const cast = (comparisonOf(call) ?? listOf(call))?.operand;
  const operand = cast && isCall(cast, 'cast') ? cast.args[0] : undefined;
  if (!operand) return undefined;
  const args = call.args.flatMap((arg) => (arg.kind === 'literal' ? (narrowed(arg, operand.type) ?? []) : operand));
  return args.length === call.args.length ? { ...call, args } : undefined;
}

/** The value of the narrower type whose cast is exactly this constant. */
function narrowed({ type, value }: Literal, to: SqlType): Expression | undefined {
  if (to.kind === 'date' && type.kind === 'timestamp') {
    return typeof value === 'bigint' && value % DAY === 0n ? literal(to, value / DAY) : undefined;
  }
  const target = digitsOf(to);
  if (!target || !keepsValue(to, type)) return undefined;
  if (value === null) return literal(to, null);
  const [, whole, fraction = ''] = /^(-?\d+)(?:\.(\d+))?$/.exec(`${value}`) ?? [];
  // NaN and the infinities have no digits.
  if (whole === undefined) return undefined;
  const digits = BigInt(whole + fraction) * 10n ** BigInt(target.scale);
  const unit = 10n ** BigInt(digitsOf(type)?.scale ?? fraction.length);
  const result = digits / unit;
  const bits = INTEGER_BITS[to.kind];
  const limit = 10n ** BigInt(target.whole + target.scale);
  const fits = bits ? BigInt.asIntN(bits, result) === result : -limit < result && result < limit;
  return fits && digits % unit === 0n ? literal(to, result) : undefined;
}
