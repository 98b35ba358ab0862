import { BIGINT, DOUBLE, INTERVAL, NUMERIC, type SqlType, typeName } from '@colonnade/catalog';
import { ColonnadeError, unsupported } from '@colonnade/protocol';
import type { Node, WindowDef } from 'libpg-query';
import { canCoerce, coerce, literal } from '../../functions/index.ts';
import { intervalOf, intervalValue } from '../../functions/values/moments.ts';
import { sessionZoneName } from '../../functions/values/time-zone.ts';
import { refuseClauses } from '../../parse/tree.ts';
import type { Expression, Frame, FrameBound, Literal } from '../../plan/expression.ts';
import { inClause, type Ordering, type Scope } from '../scope.ts';
import { bindCount, checkNoVariables } from '../select/counts.ts';
import { constantOf } from '../terms.ts';
import { bindExpression } from './expression.ts';

/** PostgreSQL's FRAMEOPTION bits. Those of a frame's end are those of its start, shifted by one. */
const BITS = {
  explicit: 0x1,
  range: 0x2,
  rows: 0x4,
  groups: 0x8,
  unboundedPreceding: 0x20,
  unboundedFollowing: 0x80,
  currentRow: 0x200,
  preceding: 0x800,
  following: 0x2000,
} as const;
const EXCLUSIONS = [
  [0x8000, 'currentRow'],
  [0x10000, 'group'],
  [0x20000, 'ties'],
] as const;

export function hasFrame({ frameOptions = 0 }: WindowDef): boolean {
  return Boolean(frameOptions & BITS.explicit);
}

export function bindFrame(tree: WindowDef, order: readonly Ordering[], outer: Scope): Frame | undefined {
  if (!hasFrame(tree)) return undefined;
  const options = tree.frameOptions ?? 0;
  const unit = options & BITS.rows ? 'rows' : options & BITS.groups ? 'groups' : 'range';
  if (unit === 'groups' && order.length === 0)
    throw new ColonnadeError('42P20', 'GROUPS mode requires an ORDER BY clause');
  const scope = inClause(outer, unit.toUpperCase());
  const bound = (bits: number, node: Node | undefined): FrameBound => {
    if (node) {
      const offset = unit === 'range' ? bindDistance(node, order, scope) : bindCount(node, scope);
      return { kind: bits & BITS.preceding ? 'preceding' : 'following', offset: checkedOffset(offset, scope) };
    }
    if (bits & BITS.currentRow) return { kind: 'currentRow' };
    return { kind: bits & BITS.unboundedPreceding ? 'unboundedPreceding' : 'unboundedFollowing' };
  };
  const exclude = EXCLUSIONS.find(([bit]) => options & bit)?.[1];
  const frame = {
    unit,
    start: bound(options, tree.startOffset),
    end: bound(options >> 1, tree.endOffset),
    exclude,
  } as const;
  refuseClauses({
    'a frame that starts an infinite distance ahead, or ends one behind,':
      isInfinite(frame.start, 'following') || isInfinite(frame.end, 'preceding'),
  });
  const isZoned = unit === 'range' && order[0]?.expression.type.kind === 'timestamptz';
  return isZoned ? { ...frame, timeZone: sessionZoneName(scope.context.environment.timeZone) } : frame;
}

/** From an infinite key, such a bound is NaN, which the kernel would look for among the keys. */
function isInfinite(bound: FrameBound, kind: FrameBound['kind']): boolean {
  return bound.kind === kind && 'offset' in bound && constantOf(bound.offset)?.value === Number.POSITIVE_INFINITY;
}

/** The offset of a RANGE frame, which is added to the one sort key. */
function bindDistance(node: Node, order: readonly Ordering[], scope: Scope): Expression {
  const [key, another] = order.map((item) => item.expression.type);
  if (!key || another) {
    throw new ColonnadeError('42P20', 'RANGE with offset PRECEDING/FOLLOWING requires exactly one ORDER BY column');
  }
  const offset = bindExpression(node, scope);
  checkNoVariables(offset, scope);
  const type = distanceType(key);
  if (!type || !canCoerce(offset.type, type, 'implicit')) {
    throw unsupported(`RANGE with an offset of type ${typeName(offset.type)} over a column of type ${typeName(key)}`);
  }
  if (key.kind === 'time') return clockPart(coerce(offset, type, 'implicit', scope.context.environment));
  // A decimal key stays a decimal when its offset is one, or a whole number.
  const isExact = ['smallint', 'integer', 'bigint', 'decimal'].includes(offset.type.kind);
  return key.kind === 'decimal' && isExact ? offset : coerce(offset, type, 'implicit', scope.context.environment);
}

/** A time of day moves by an interval's hours and below, and not by its days and months. */
function clockPart(interval: Expression): Expression {
  const value = constantOf(interval)?.value;
  return value ? literal(INTERVAL, intervalValue({ ...intervalOf(value), months: 0n, days: 0n })) : interval;
}

function distanceType({ kind }: SqlType): SqlType | undefined {
  if (kind === 'smallint' || kind === 'integer' || kind === 'bigint') return BIGINT;
  if (kind === 'decimal' || kind === 'numeric') return NUMERIC;
  if (kind === 'real' || kind === 'double') return DOUBLE;
  return ['date', 'time', 'timestamp', 'timestamptz', 'interval'].includes(kind) ? INTERVAL : undefined;
}

function checkedOffset(offset: Expression, scope: Scope): Literal {
  const constant = constantOf(offset);
  if (!constant) throw unsupported('a frame offset that is not a simple constant');
  if (constant.value === null && scope.context.describing) return constant;
  if (constant.value === null) throw new ColonnadeError('22004', 'frame offset must not be null');
  const [first = 0, days = 0, microseconds = 0] = String(constant.value).split(' ').map(Number);
  const size = constant.type.kind === 'interval' ? (first * 30 + days) * 86_400e6 + microseconds : first;
  if (!(size >= 0)) throw new ColonnadeError('22013', 'frame offset must not be negative');
  return constant;
}
