// The proleptic Gregorian calendar, in which year 0 is 1 BC.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

inline constexpr int64_t kSecond = 1'000'000;
inline constexpr int64_t kMinute = 60 * kSecond;
inline constexpr int64_t kHour = 60 * kMinute;
inline constexpr int64_t kDay = 24 * kHour;
inline constexpr int64_t kJulianDayOf1970 = 2'440'588;

inline constexpr Text kMonthNames[] = {"January", "February", "March",     "April",   "May",      "June",
                                       "July",    "August",   "September", "October", "November", "December"};
inline constexpr Text kDayNames[] = {"Sunday", "Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday"};

template <class Integer>
constexpr Integer FloorDivide(Integer a, int64_t b) {
  return a / b - (a % b < 0);
}
template <class Integer>
constexpr Integer FloorModulo(Integer a, int64_t b) {
  return a - FloorDivide(a, b) * b;
}

struct Civil {
  int64_t year;
  int month;
  int day;
};

// Both conversions count years from March, so that a leap day comes last.
constexpr int64_t DaysOf(Civil date) {
  int64_t year = date.year - (date.month <= 2);
  int64_t leap_days = FloorDivide(year, 4) - FloorDivide(year, 100) + FloorDivide(year, 400);
  return year * 365 + leap_days + (153 * ((date.month + 9) % 12) + 2) / 5 + date.day - 719'469;
}

constexpr Civil CivilOf(int64_t days) {
  int64_t era = FloorDivide(days + 719'468, 146'097);
  uint32_t day_of_era = days + 719'468 - era * 146'097;
  uint32_t year = (day_of_era - day_of_era / 1460 + day_of_era / 36'524 - day_of_era / 146'096) / 365;
  int day_of_year = day_of_era - (365 * year + year / 4 - year / 100);
  int month = (5 * day_of_year + 2) / 153;
  return {era * 400 + year + (month >= 10), (month + 2) % 12 + 1, day_of_year - (153 * month + 2) / 5 + 1};
}

constexpr int DaysInMonth(int64_t year, int month) {
  if (month == 2) return 28 + (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0));
  return 30 + (month + month / 8) % 2;
}

constexpr bool IsRealDate(int64_t year, int64_t month, int64_t day) {
  return month >= 1 && month <= 12 && day >= 1 && day <= DaysInMonth(year, month);
}

// Sunday is 0.
constexpr int DayOfWeek(int64_t days) { return FloorModulo(days + 4, 7); }
constexpr int DayOfYear(int64_t days) { return days - DaysOf({CivilOf(days).year, 1, 0}); }
constexpr int64_t MondayOf(int64_t days) { return days - (DayOfWeek(days) + 6) % 7; }
// An ISO week belongs to the year of its Thursday.
constexpr int64_t IsoYear(int64_t days) { return CivilOf(MondayOf(days) + 3).year; }
constexpr int IsoWeek(int64_t days) { return (DayOfYear(MondayOf(days) + 3) + 6) / 7; }
constexpr int64_t IsoYearStart(int64_t year) { return MondayOf(DaysOf({year, 1, 4})); }

constexpr bool IsFinite(Date date) { return date.days != INT32_MAX && date.days != -INT32_MAX; }
constexpr bool IsFinite(int64_t micros) { return micros != INT64_MAX && micros != -INT64_MAX; }

inline Date CheckedDate(int64_t days) {
  if (days < -kJulianDayOf1970 || days > DaysOf({5'874'897, 12, 31})) Fail("22008", "date out of range");
  return {static_cast<int32_t>(days)};
}

inline int64_t CheckedTimestamp(int128 micros) {
  if (micros < -kJulianDayOf1970 * kDay || micros >= DaysOf({294'247, 1, 1}) * kDay)
    Fail("22008", "timestamp out of range");
  return micros;
}

inline Timestamp TimestampOf(Date date) {
  if (!IsFinite(date)) return {date.days > 0 ? INT64_MAX : -INT64_MAX};
  return {CheckedTimestamp(int128{date.days} * kDay)};
}

inline Date DateOf(Timestamp timestamp) {
  if (!IsFinite(timestamp.micros)) return {timestamp.micros > 0 ? INT32_MAX : -INT32_MAX};
  return {static_cast<int32_t>(FloorDivide(timestamp.micros, kDay))};
}

inline Interval CheckedInterval(int128 months, int128 days, int128 micros) {
  Interval result{static_cast<int32_t>(months), static_cast<int32_t>(days), static_cast<int64_t>(micros)};
  if (result.months != months || result.days != days || result.micros != micros) Fail("22008", "interval out of range");
  return result;
}

}  // namespace colonnade::pg
