import { definitionOf, type Expression } from '@colonnade/sql';

/** The fields that go round, in a date or a time. */
const FIELD_VALUES: ReadonlyMap<unknown, number> = new Map(
  Object.entries({ minute: 60, hour: 24, day: 31, dow: 7, isodow: 7, doy: 366, week: 53, month: 12, quarter: 4 }),
);
/** Few tables span more. */
const YEARS = 100;

/** How many values an expression can have, whatever its columns hold. */
export function mostValues(expression: Expression): number {
  if (expression.kind !== 'call') return Number.POSITIVE_INFINITY;
  const { name } = definitionOf(expression);
  const [first, second] = expression.args;
  if ((name === 'extract' || name === 'date_part') && first?.kind === 'literal' && second?.type.kind !== 'interval')
    return FIELD_VALUES.get(first.value) ?? (first.value === 'year' ? YEARS : Number.POSITIVE_INFINITY);
  const [only, other] = expression.args.filter(({ kind }) => kind !== 'literal');
  return only && !other ? mostValues(only) : Number.POSITIVE_INFINITY;
}
