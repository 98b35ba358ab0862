// What binding and planning ask about constants, and no SQL function answers.
#include "functions/groups.h"
#include "functions/time/arithmetic.h"
#include "functions/time/calendar.h"
#include "functions/time/zone.h"

namespace colonnade::pg {
namespace {

int32_t Compare(int128 a, int128 b) { return (a > b) - (a < b); }

// The first of the month in which a timestamp's step begins. Steps count from year 0.
Timestamp FloorToMonths(Timestamp timestamp, int32_t months) {
  if (!IsFinite(timestamp.micros)) return timestamp;
  Civil date = CivilOf(DateOf(timestamp).days);
  int64_t first = FloorDivide(date.year * 12 + date.month - 1, months) * months;
  return {CheckedTimestamp(int128{DaysOf({FloorDivide(first, 12), int(FloorModulo(first, 12)) + 1, 1})} * kDay)};
}

}  // namespace

void AddPlanningFunctions(Registry &registry) {
  registry.Add("pg_compare", [](Numeric a, Numeric b) { return Compare(a.bits, b.bits); });
  registry.Add("pg_compare", [](Interval a, Interval b) { return Compare(SpanOf(a), SpanOf(b)); });
  registry.Add("pg_span", [](Interval interval) { return SpanOf(interval); }, {DUCKDB_TYPE_DECIMAL, 0, 38, 0});
  registry.Add("pg_numeric_bits", [](Numeric value) { return ToString({value.bits, 0}); });
  registry.Add("pg_plain_number", [](Text text) { return BigDecimal::Parse(text).ToString(); });
  registry.Add("pg_exact_add", [](Decimal a, Decimal b) { return (BigDecimal(a) + b).ToString(); });
  registry.Add("pg_exact_subtract", [](Decimal a, Decimal b) { return (BigDecimal(a) - b).ToString(); });
  registry.Add("pg_exact_multiply", [](Decimal a, Decimal b) { return (BigDecimal(a) * b).ToString(); });
  registry.Add("pg_floor_to_months", FloorToMonths);
  registry.Add("pg_zone_offset", [](const Zone &zone, Instant instant) { return zone.At(instant).seconds * kSecond; });
}

}  // namespace colonnade::pg
