export { byCounts } from './aggregates/ordered-set.ts';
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
export { and, COUNT_ROWS, FALSE, isNull, literal, not, numberLiteral, or, raise, TRUE } from './constructors.ts';
export type { Definition } from './definition.ts';
export { foldCall } from './fold.ts';
export { canLeak } from './leaks.ts';
export { wholeField } from './library/datetime-functions.ts';
export { type EffectCall, isBlockersCall, isEffectCall, isRowLockCall } from './library/processes.ts';
export { isSequenceCall, nextIdentity, type SequenceCall, sequenceOid } from './library/sequences.ts';
export type { WrittenArguments } from './match-call.ts';
export { placeNamedArguments } from './named-arguments.ts';
export { refusingPadding, unpadded } from './padding.ts';
export { asArrowList, presentColumn } from './present.ts';
export type { ClickHouseForm } from './pushdown.ts';
export { coerce, resolveArrayComparison, resolveFunction } from './resolve.ts';
export { isOperatorName } from './signature.ts';
export { aggregateOverloadsOf, canFail, definitionOf, FUNCTIONS, functionKind, isStrict, isVolatile } from './table.ts';
export { checkComparable, elementOf, isExact, isFloat, isInteger, isString, lacksLength } from './types/categories.ts';
export {
  collatedType,
  collationOf,
  withCollate,
  withoutInertCollate,
} from './types/collation.ts';
export { orderingLocale } from './types/collation-keys.ts';
export { commonType, commonTypeOf } from './types/common-type.ts';
export { type CoercionContext, canCoerce } from './types/conversions.ts';
export { digitsOf, holdsEvery } from './types/decimal-size.ts';
export { unlessItFails } from './values/errors.ts';
export {
  addInterval,
  DAY,
  dateOfTimestamp,
  floorTimestamp,
  type Interval,
  intervalOf,
  isInfiniteTimestamp,
  justifiedInterval,
  negateInterval,
  STEP_ORIGIN,
} from './values/moments.ts';
export { compareTyped } from './values/order.ts';
export {
  boundsOfArray,
  formatValue,
  joinArray,
  parseList,
  parseValue,
  quoteElement,
  splitArray,
} from './values/text.ts';
export { localTimesOf, regionState, sessionZoneName, zoneSetting } from './values/time-zone.ts';
export { resolveVariadic } from './variadic.ts';
