#include <cmath>

#include "functions/groups.h"
#include "functions/text/characters.h"
#include "functions/time/calendar.h"
#include "functions/time/sleep.h"
#include "functions/time/text.h"

namespace colonnade::pg {
namespace {

// A negative year is BC.
Date MakeDate(int32_t year, int32_t month, int32_t day) {
  if (year == 0 || !IsRealDate(year + (year < 0), month, day)) Fail("22008", "date field value out of range");
  return CheckedDate(DaysOf({year + (year < 0), month, day}));
}

Time MakeTime(int32_t hour, int32_t minute, double second) {
  double micros = std::rint(second * kSecond);
  bool valid = hour >= 0 && hour <= 24 && minute >= 0 && minute < 60 && micros >= 0 && micros <= kMinute;
  if (!valid || hour * kHour + minute * kMinute + micros > kDay) Fail("22008", "time field value out of range");
  return {hour * kHour + minute * kMinute + static_cast<int64_t>(micros)};
}

Timestamp MakeTimestamp(int32_t year, int32_t month, int32_t day, int32_t hour, int32_t minute, double second) {
  return {CheckedTimestamp(int128{MakeDate(year, month, day).days} * kDay + MakeTime(hour, minute, second).micros)};
}

// Here, unlike in AT TIME ZONE, a bare offset counts eastwards.
Instant MakeInstant(int32_t year, int32_t month, int32_t day, int32_t hour, int32_t minute, double second, Text zone) {
  Timestamp local = MakeTimestamp(year, month, day, hour, minute, second);
  if (StartsWith(zone, "+") || StartsWith(zone, "-"))
    return ReadInstant(Concat({TimestampText(local), " ", zone}), Zone(0));
  return Zone(zone).ToInstant(local);
}

Interval MakeInterval(int32_t years, int32_t months, int32_t weeks, int32_t days, int32_t hours, int32_t minutes,
                      double seconds) {
  if (!(std::abs(seconds) < 1e15)) Fail("22008", "interval out of range");
  int128 micros = int128{hours} * kHour + int128{minutes} * kMinute + static_cast<int128>(std::rint(seconds * kSecond));
  return CheckedInterval(int128{years} * 12 + months, int128{weeks} * 7 + days, micros);
}

// PostgreSQL moves to its own epoch before it rounds.
Instant FromEpoch(double seconds) {
  constexpr int64_t kYear2000 = DaysOf({2000, 1, 1}) * 86400;
  if (std::isinf(seconds)) return {seconds > 0 ? INT64_MAX : -INT64_MAX};
  if (!(std::abs(seconds) < 1e15)) Fail("22008", "timestamp out of range");
  return {CheckedTimestamp(static_cast<int128>(std::rint((seconds - kYear2000) * kSecond)) + kYear2000 * kSecond)};
}

}  // namespace

void AddTimeConstructors(Registry &registry) {
  registry.Add("pg_sleep", [](double seconds, double) { return Sleep(seconds), Text(""); });
  registry.Add("pg_make_date", MakeDate);
  registry.Add("pg_make_time", MakeTime);
  registry.Add("pg_make_timestamp", MakeTimestamp);
  registry.Add("pg_make_timestamptz", MakeInstant);
  registry.Add("pg_make_interval", MakeInterval);
  registry.Add("pg_to_timestamp", FromEpoch);
}

}  // namespace colonnade::pg
