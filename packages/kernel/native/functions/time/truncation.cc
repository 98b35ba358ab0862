#include "functions/groups.h"
#include "functions/time/calendar.h"
#include "functions/time/units.h"
#include "functions/time/zone.h"

namespace colonnade::pg {
namespace {

// By unit, up to the day.
constexpr int64_t kLengths[] = {1, 1000, kSecond, kMinute, kHour, kDay};

int64_t FirstDay(Unit unit, int64_t days) {
  if (unit == Unit::kWeek) return MondayOf(days);
  const auto [year, month, day] = CivilOf(days);
  switch (unit) {
    case Unit::kMonth: return days - day + 1;
    case Unit::kQuarter: return DaysOf({year, month - (month - 1) % 3, 1});
    case Unit::kYear: return DaysOf({year, 1, 1});
    case Unit::kDecade: return DaysOf({year - FloorModulo(year, 10), 1, 1});
    default: return DaysOf({year - FloorModulo(year - 1, unit == Unit::kCentury ? 100 : 1000), 1, 1});
  }
}

Timestamp Truncate(const Field &field, Timestamp timestamp) {
  if (!IsFinite(timestamp.micros)) return timestamp;
  if (field.unit > Unit::kMillennium) Fail("22023", Concat({"unit \"", field.name, "\" not recognized"}));
  if (field.unit > Unit::kDay)
    return {CheckedTimestamp(FirstDay(field.unit, FloorDivide(timestamp.micros, kDay)) * kDay)};
  return {timestamp.micros - FloorModulo(timestamp.micros, kLengths[static_cast<int>(field.unit)])};
}

// Within a day the offset is kept, so that an hour that came twice stays two hours.
Instant TruncateInZone(const Field &field, Instant instant, const Zone &zone) {
  Timestamp local = zone.ToLocal(instant), start = Truncate(field, local);
  return field.unit < Unit::kDay ? Instant{instant.micros - (local.micros - start.micros)} : zone.ToInstant(start);
}

Interval TruncateInterval(const Field &field, Interval interval) {
  constexpr int kMonths[] = {1, 3, 12, 120, 1200, 12000};
  const int index = static_cast<int>(field.unit);
  if (field.unit == Unit::kWeek || field.unit > Unit::kMillennium) field.FailFor("interval");
  if (field.unit == Unit::kDay) return {interval.months, interval.days, 0};
  if (field.unit < Unit::kDay)
    return {interval.months, interval.days, interval.micros - interval.micros % kLengths[index]};
  return {interval.months - interval.months % kMonths[index - static_cast<int>(Unit::kMonth)], 0, 0};
}

template <class Moment>
Moment Bin(Interval stride, Moment moment, Moment origin) {
  if (!IsFinite(moment.micros)) return moment;
  if (!IsFinite(origin.micros)) Fail("22008", "origin out of range");
  if (stride.months != 0) Fail("0A000", "timestamps cannot be binned into intervals containing months or years");
  int64_t length = CheckedInterval(0, 0, int128{stride.days} * kDay + stride.micros).micros;
  if (length <= 0) Fail("22008", "stride must be greater than zero");
  return {CheckedTimestamp(moment.micros - FloorModulo(int128{moment.micros} - origin.micros, length))};
}

}  // namespace

void AddTruncation(Registry &registry) {
  registry.Add("pg_date_trunc", Truncate);
  registry.Add("pg_date_trunc", TruncateInZone);
  registry.Add("pg_date_trunc", TruncateInterval);
  registry.Add("pg_date_bin", &Bin<Timestamp>);
  registry.Add("pg_date_bin", &Bin<Instant>);
}

}  // namespace colonnade::pg
