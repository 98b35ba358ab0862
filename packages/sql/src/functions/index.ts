export { resolveAggregate } from './aggregates/resolve.ts';
export { splitAggregate } from './aggregates/split.ts';
export { presentedType } from './catalog/domains.ts';
export {
  type Fact,
  indexColumnKey,
  type ObjectKind,
  type SystemCatalog,
  type TreeColumn,
} from './catalog/system-catalog.ts';
export { coerce } from './coerce.ts';
export { and, FALSE, isNull, literal, not, numberLiteral, or, raise, TRUE } from './constructors.ts';
export type { Dialect } from './definition.ts';
export { foldCall } from './fold.ts';
export { canLeak } from './leaks.ts';
export { placeNamedArguments } from './named-arguments.ts';
export { refusingPadding, unpadded } from './padding.ts';
export { presentColumn } from './present.ts';
export { resolveArrayComparison, resolveFunction, resolveOperator } from './resolve.ts';
export { canFail, functionKind, isStrict, isVolatile } from './table.ts';
export { checkComparable, elementOf, isFloat, isInteger, isString, lacksLength } from './types/categories.ts';
export { commonType, commonTypeOf } from './types/common-type.ts';
export { type CoercionContext, canCoerce } from './types/conversions.ts';
export { digitsOf, holdsEvery } from './types/decimal-size.ts';
export { splitArray } from './values/array-input.ts';
export { DAY, dateOfTimestamp, isInfiniteTimestamp } from './values/calendar.ts';
export { parseValue } from './values/input.ts';
export { addInterval, type Interval, intervalOf, justifiedInterval, negateInterval } from './values/interval.ts';
export { compareTyped } from './values/order.ts';
export { formatValue } from './values/output.ts';
export { sessionZoneName } from './values/time-zone.ts';
export { floorTimestamp, STEP_ORIGIN } from './values/truncate.ts';
export { zoneSetting } from './values/zone-setting.ts';
export { localTimesOf } from './values/zoned.ts';
