// The templates of to_char, to_date and to_timestamp.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

enum class TimeField {
  kLiteral,
  kHour12,
  kHour24,
  kMinute,
  kSecond,
  kFraction,
  kSecondOfDay,
  kMeridiem,
  kEra,
  kYear,
  kGroupedYear,
  kIsoYear,
  kCentury,
  kQuarter,
  kMonth,
  kMonthName,
  kRomanMonth,
  kDay,
  kDayName,
  kDayOfWeek,
  kIsoDayOfWeek,
  kDayOfYear,
  kIsoDayOfYear,
  kWeekOfMonth,
  kWeekOfYear,
  kIsoWeek,
  kJulianDay,
  kZoneName,
  kZoneHour,
  kZoneMinute,
  kZoneOffset,
};

struct TimeItem {
  TimeField field;
  // The keyword as it was written, whose case is that of a name; or one literal character.
  Text text;
  // The digits of a number, or the letters to which a name is padded or cut. 0 is as many as it takes.
  int width = 0;
  bool unpadded = false;
  // "TH" or "th" after a number.
  Text ordinal;
};

struct TimePattern : ParsedFromText {
  std::vector<TimeItem> items;
  // FX: spaces in the input are not skipped.
  bool fixed = false;

  explicit TimePattern(Text text);
};

inline constexpr int kFullName = 9;

Text OrdinalSuffix(Text digits, bool upper);

}  // namespace colonnade::pg
