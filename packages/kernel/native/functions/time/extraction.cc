#include <cmath>

#include "functions/groups.h"
#include "functions/numbers/floats.h"
#include "functions/numbers/special.h"
#include "functions/time/calendar.h"
#include "functions/time/units.h"
#include "functions/time/zone.h"
#include "types/timetz/zoned_time.h"

namespace colonnade::pg {
namespace {

// What a field of an infinite date is: NULL if the field goes round, and otherwise an infinity.
struct Part {
  std::optional<Decimal> value;
  int infinity = 0;
};

Part Whole(int64_t value) { return {Decimal{value, 0}}; }

Part OfInfinity(const Field &field, int sign) {
  bool grows = (field.unit >= Unit::kYear && field.unit <= Unit::kMillennium) ||
               (field.unit >= Unit::kIsoYear && field.unit <= Unit::kEpoch);
  return {std::nullopt, grows ? sign : 0};
}

Part OfClock(const Field &field, int64_t micros) {
  switch (field.unit) {
    case Unit::kMicrosecond: return Whole(micros % kMinute);
    case Unit::kMillisecond: return {Decimal{micros % kMinute, 3}};
    case Unit::kSecond: return {Decimal{micros % kMinute, 6}};
    case Unit::kMinute: return Whole(micros / kMinute % 60);
    default: return Whole(micros / kHour);
  }
}

// There is no year 0, nor a century or millennium 0.
int64_t Counted(int64_t year, int span) { return year > 0 ? (year + span - 1) / span : -((span - year) / span); }

inline __attribute__((always_inline)) Part OfDay(const Field &field, int64_t days, Text type) {
  const Civil date = CivilOf(days);
  switch (field.unit) {
    case Unit::kDay: return Whole(date.day);
    case Unit::kWeek: return Whole(IsoWeek(days));
    case Unit::kMonth: return Whole(date.month);
    case Unit::kQuarter: return Whole((date.month + 2) / 3);
    case Unit::kYear: return Whole(Counted(date.year, 1));
    case Unit::kDecade: return Whole(FloorDivide(date.year, 10));
    case Unit::kCentury: return Whole(Counted(date.year, 100));
    case Unit::kMillennium: return Whole(Counted(date.year, 1000));
    case Unit::kDayOfWeek: return Whole(DayOfWeek(days));
    case Unit::kIsoDayOfWeek: return Whole(days - MondayOf(days) + 1);
    case Unit::kDayOfYear: return Whole(DayOfYear(days));
    case Unit::kIsoYear: return Whole(Counted(IsoYear(days), 1));
    case Unit::kJulian: return Whole(days + kJulianDayOf1970);
    case Unit::kEpoch: return Whole(days * 86400);
    default: field.FailFor(type);
  }
}

Part OfOffset(const Field &field, int32_t offset) {
  return Whole(field.unit == Unit::kZone ? offset : field.unit == Unit::kZoneHour ? offset / 3600 : offset / 60 % 60);
}

Part Extract(const Field &field, Date date) {
  if (IsFinite(date)) return OfDay(field, date.days, "date");
  if (field.unit <= Unit::kHour || field.unit >= Unit::kZone) field.FailFor("date");
  return OfInfinity(field, date.days > 0 ? 1 : -1);
}

Part Extract(const Field &field, Time time) {
  if (field.unit == Unit::kEpoch) return {Decimal{time.micros, 6}};
  if (field.unit > Unit::kHour) field.FailFor("time without time zone");
  return OfClock(field, time.micros);
}

Part Extract(const Field &field, Timestamp timestamp) {
  if (!IsFinite(timestamp.micros)) return OfInfinity(field, timestamp.micros > 0 ? 1 : -1);
  int64_t days = FloorDivide(timestamp.micros, kDay), time = timestamp.micros - days * kDay;
  if (field.unit <= Unit::kHour) return OfClock(field, time);
  if (field.unit == Unit::kEpoch) return {Decimal{timestamp.micros, 6}};
  if (field.unit == Unit::kJulian)
    return {NarrowSum({days + kJulianDayOf1970, 0}, Decode(Divide({time, 0}, {kDay, 0})))};
  return OfDay(field, days, "timestamp without time zone");
}

Part Extract(const Field &field, Instant instant, const Zone &zone) {
  if (field.unit == Unit::kEpoch || !IsFinite(instant.micros)) return Extract(field, Timestamp{instant.micros});
  if (field.unit < Unit::kZone) return Extract(field, zone.ToLocal(instant));
  return OfOffset(field, zone.At(instant).seconds);
}

Part Extract(const Field &field, Bytes timetz) {
  const ZonedTime time = ZonedTime::FromStored(timetz.data);
  if (field.unit == Unit::kEpoch) return {Decimal{time.Utc(), 6}};
  if (field.unit >= Unit::kZone) return OfOffset(field, time.offset);
  if (field.unit > Unit::kHour) field.FailFor("time with time zone");
  return OfClock(field, time.micros);
}

Part Extract(const Field &field, Interval interval) {
  const int64_t years = interval.months / 12, months = interval.months % 12;
  if (field.unit <= Unit::kHour) return OfClock(field, interval.micros);
  switch (field.unit) {
    case Unit::kDay: return Whole(interval.days);
    case Unit::kMonth: return Whole(months);
    case Unit::kQuarter: return Whole(months / 3 + 1);
    case Unit::kYear: return Whole(years);
    case Unit::kDecade: return Whole(years / 10);
    case Unit::kCentury: return Whole(years / 100);
    case Unit::kMillennium: return Whole(years / 1000);
    // A year counts as 365.25 days, and a month as 30.
    case Unit::kEpoch:
      return {
          Decimal{int128{1461 * years + 120 * months + 4 * int64_t{interval.days}} * (kDay / 4) + interval.micros, 6}};
    default: field.FailFor("interval");
  }
}

const std::optional<Decimal> &Finite(const Part &part) {
  if (part.infinity != 0) Fail("0A000", "extract of this field from an infinite date is not supported: use date_part");
  return part.value;
}

std::optional<double> AsDouble(const Part &part) {
  if (part.infinity != 0) return part.infinity * HUGE_VAL;
  return part.value ? std::optional(FloatOf<double>(*part.value)) : std::nullopt;
}

// The printer picks the decimal form from a constant field, so the scale is already right.
template <class Digits, class... Source>
__attribute__((flatten)) std::optional<Digits> ExtractDigits(const Field &field, Source... source) {
  auto value = Finite(Extract(field, source...));
  return value ? std::optional<Digits>(value->digits) : std::nullopt;
}

template <class... Source>
void AddFor(Registry &registry) {
  registry.Add("pg_date_part",
               [](const Field &field, Source... source) { return AsDouble(Extract(field, source...)); });
  registry.Add("pg_extract", [](const Field &field, Source... source) {
    const auto [value, infinity] = Extract(field, source...);
    if (infinity != 0) return std::optional(Numeric{infinity * kNumericInfinity});
    return value ? std::optional(Encode(*value)) : std::nullopt;
  });
  for (int scale : {0, 3, 6}) {
    registry.Add("pg_extract_18_" + std::to_string(scale),
                 [](const Field &field, Source... source) { return ExtractDigits<int64_t, Source...>(field, source...); },
                 {DUCKDB_TYPE_DECIMAL, 0, 18, scale});
  }
  registry.Add("pg_extract_38_6", &ExtractDigits<int128, Source...>, {DUCKDB_TYPE_DECIMAL, 0, 38, 6});
}

}  // namespace

void AddExtraction(Registry &registry) {
  AddFor<Date>(registry);
  AddFor<Time>(registry);
  AddFor<Bytes>(registry);
  AddFor<Timestamp>(registry);
  AddFor<Instant, const Zone &>(registry);
  AddFor<Interval>(registry);
}

}  // namespace colonnade::pg
