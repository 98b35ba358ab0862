// The words for the parts of a date or an interval.
#pragma once

#include "functions/text/characters.h"

namespace colonnade::pg {

// Those up to kMillennium are lengths of time, the shortest first.
enum class Unit {
  kMicrosecond,
  kMillisecond,
  kSecond,
  kMinute,
  kHour,
  kDay,
  kWeek,
  kMonth,
  kQuarter,
  kYear,
  kDecade,
  kCentury,
  kMillennium,
  kDayOfWeek,
  kIsoDayOfWeek,
  kDayOfYear,
  kIsoYear,
  kJulian,
  kEpoch,
  kZone,
  kZoneHour,
  kZoneMinute,
};

inline std::optional<Unit> UnitNamed(Text lower_case) {
  static constexpr Text kSpellings[] = {
      "microsecond microseconds us usec usecs usecond useconds",
      "millisecond milliseconds ms msec msecs msecond mseconds",
      "second seconds s sec secs",
      "minute minutes m min mins",
      "hour hours h hr hrs",
      "day days d",
      "week weeks w",
      "month months mon mons",
      "quarter qtr",
      "year years y yr yrs",
      "decade decades dec decs",
      "century centuries c cent",
      "millennium millennia millenniums mil mils",
      "dow",
      "isodow",
      "doy",
      "isoyear",
      "julian j jd",
      "epoch",
      "timezone",
      "timezone_hour timezone_h",
      "timezone_minute timezone_m",
  };
  for (size_t at = 0; at < std::size(kSpellings); at++) {
    if (IsAmong(lower_case, kSpellings[at])) return static_cast<Unit>(at);
  }
  return std::nullopt;
}

// The first argument of extract and date_trunc.
struct Field : ParsedFromText {
  std::string name;
  Unit unit;

  explicit Field(Text text) : name(Lower(text)) {
    auto found = UnitNamed(name);
    if (!found) Fail("22023", Concat({"unit \"", name, "\" not recognized"}));
    unit = *found;
  }

  [[noreturn]] void FailFor(Text type) const {
    Fail("0A000", Concat({"unit \"", name, "\" not supported for type ", type}));
  }
};

}  // namespace colonnade::pg
