#include "functions/formats/time_pattern.h"
#include "functions/groups.h"
#include "functions/text/characters.h"
#include "functions/time/calendar.h"
#include "functions/time/text.h"

namespace colonnade::pg {
namespace {

using F = TimeField;

constexpr Text kRomanMonths[] = {"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X", "XI", "XII"};

// A timestamp or an interval, in fields. An interval has no day number.
struct Broken {
  Civil date;
  int64_t time;
  std::optional<int64_t> day_number;
  ZoneOffset zone;

  int64_t Days() const {
    if (!day_number) Fail("22007", "invalid format specification for an interval value");
    return *day_number;
  }
  int64_t Year(int64_t year) const { return day_number && year <= 0 ? 1 - year : year; }
};

int64_t LastDigits(int64_t year, int width) {
  return width < 4 ? year % static_cast<int64_t>(kPowersOfTen[width]) : year;
}

int64_t NumberOf(const TimeItem &item, const Broken &value) {
  const auto [year, month, day] = value.date;
  switch (item.field) {
    case F::kHour12: return value.time / kHour % 12 == 0 ? 12 : value.time / kHour % 12;
    case F::kHour24: return value.time / kHour;
    case F::kMinute: return value.time / kMinute % 60;
    case F::kSecond: return value.time / kSecond % 60;
    case F::kFraction: return value.time % kSecond / static_cast<int64_t>(kPowersOfTen[6 - item.width]);
    case F::kSecondOfDay: return value.time / kSecond;
    case F::kYear: return LastDigits(value.Year(year), item.width);
    case F::kMonth: return month;
    case F::kDay: return day;
    default: break;
  }
  if (!value.day_number) Fail("0A000", Concat({item.text, " is not supported for an interval"}));
  const int64_t days = *value.day_number;
  switch (item.field) {
    case F::kIsoYear: return LastDigits(value.Year(IsoYear(days)), item.width);
    case F::kCentury: return year > 0 ? (year - 1) / 100 + 1 : year / 100 - 1;
    case F::kQuarter: return (month + 2) / 3;
    case F::kDayOfWeek: return DayOfWeek(days) + 1;
    case F::kIsoDayOfWeek: return days - MondayOf(days) + 1;
    case F::kDayOfYear: return DayOfYear(days);
    case F::kIsoDayOfYear: return days - IsoYearStart(IsoYear(days)) + 1;
    case F::kWeekOfMonth: return (day + 6) / 7;
    case F::kWeekOfYear: return (DayOfYear(days) + 6) / 7;
    case F::kIsoWeek: return IsoWeek(days);
    default: return days + kJulianDayOf1970;
  }
}

// In the case in which the keyword was written.
std::string Cased(const TimeItem &item, Text name) {
  return IsLower(item.text[0]) ? Lower(name) : IsLower(item.text[1]) ? std::string(name) : Upper(name);
}

std::string Name(const TimeItem &item, Text name) {
  std::string text = Cased(item, name.substr(0, item.width));
  if (!item.unpadded) text.resize(item.width, ' ');
  return text;
}

std::string Marker(const TimeItem &item, char first, char second) {
  return Cased(item, item.width == 2 ? std::string{first, second} : std::string{first, '.', second, '.'});
}

void AppendOffset(std::string &text, const TimeItem &item, int32_t seconds) {
  const int minutes = std::abs(seconds) / 60;
  if (item.field == F::kZoneMinute) return AppendPadded(text, minutes % 60);
  AppendPadded(text += seconds < 0 ? '-' : '+', minutes / 60, item.unpadded && item.field == F::kZoneOffset ? 0 : 2);
  if (item.field == F::kZoneOffset && seconds % 3600 != 0) AppendPadded(text += ':', minutes % 60);
}

void AppendNumber(std::string &text, const TimeItem &item, const Broken &value) {
  if (item.field == F::kGroupedYear) {
    AppendPadded(text, std::abs(value.Year(value.date.year)) / 1000, 0);
    AppendPadded(text += ',', std::abs(value.Year(value.date.year)) % 1000, 3);
  } else {
    const int64_t number = NumberOf(item, value);
    // The sign takes the place of a digit only in these.
    const bool signed_width = number < 0 && (item.field == F::kDay || item.field == F::kFraction);
    const int width = item.unpadded && item.field != F::kFraction ? 0 : item.width - signed_width;
    AppendPadded(text.append(number < 0, '-'), std::abs(number), width);
  }
  if (!item.ordinal.empty()) text += OrdinalSuffix(text, item.ordinal == "TH");
}

void AppendItem(std::string &text, const TimeItem &item, const Broken &value) {
  switch (item.field) {
    case F::kLiteral: text += item.text; break;
    case F::kMeridiem: text += Marker(item, value.time / kHour % 24 >= 12 ? 'P' : 'A', 'M'); break;
    case F::kEra: text += CivilOf(value.Days()).year > 0 ? Marker(item, 'A', 'D') : Marker(item, 'B', 'C'); break;
    case F::kMonthName: text += Name(item, kMonthNames[CivilOf(value.Days()).month - 1]); break;
    case F::kRomanMonth: text += Name(item, kRomanMonths[CivilOf(value.Days()).month - 1]); break;
    case F::kDayName: text += Name(item, kDayNames[DayOfWeek(value.Days())]); break;
    case F::kZoneName: value.Days(), text += Cased(item, value.zone.abbreviation); break;
    case F::kZoneHour:
    case F::kZoneMinute:
    case F::kZoneOffset: value.Days(), AppendOffset(text, item, value.zone.seconds); break;
    default: {
      std::string number;
      AppendNumber(number, item, value);
      text += number;
    }
  }
}

std::optional<std::string> Write(const Broken &value, const TimePattern &pattern) {
  if (pattern.items.empty()) return std::nullopt;
  std::string text;
  for (const TimeItem &item : pattern.items) CheckSize(text.size()), AppendItem(text, item, value);
  return text;
}

std::optional<std::string> WriteLocal(Timestamp local, const TimePattern &pattern, const ZoneOffset &zone) {
  if (!IsFinite(local.micros)) return std::nullopt;
  const int64_t days = FloorDivide(local.micros, kDay);
  return Write({CivilOf(days), local.micros - days * kDay, days, zone}, pattern);
}

}  // namespace

void AddTimeWriters(Registry &registry) {
  registry.Add("pg_to_char",
               [](Timestamp local, const TimePattern &pattern) { return WriteLocal(local, pattern, {}); });
  registry.Add("pg_to_char", [](Instant instant, const TimePattern &pattern, const Zone &zone) {
    return WriteLocal(zone.ToLocal(instant), pattern, zone.At(instant));
  });
  registry.Add("pg_to_char", [](Interval interval, const TimePattern &pattern) {
    return Write({{interval.months / 12, interval.months % 12, interval.days}, interval.micros, std::nullopt, {}},
                 pattern);
  });
}

}  // namespace colonnade::pg
