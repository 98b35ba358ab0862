#include "functions/formats/time_pattern.h"

#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

struct Keyword {
  Text name;
  TimeField field;
  int width;
};

using F = TimeField;

// Each comes before those that it starts with.
constexpr Keyword kKeywords[] = {
    {"HH24", F::kHour24, 2},
    {"HH12", F::kHour12, 2},
    {"HH", F::kHour12, 2},
    {"MI", F::kMinute, 2},
    {"SSSSS", F::kSecondOfDay, 0},
    {"SSSS", F::kSecondOfDay, 0},
    {"SS", F::kSecond, 2},
    {"MS", F::kFraction, 3},
    {"US", F::kFraction, 6},
    {"FF1", F::kFraction, 1},
    {"FF2", F::kFraction, 2},
    {"FF3", F::kFraction, 3},
    {"FF4", F::kFraction, 4},
    {"FF5", F::kFraction, 5},
    {"FF6", F::kFraction, 6},
    {"AM", F::kMeridiem, 2},
    {"PM", F::kMeridiem, 2},
    {"A.M.", F::kMeridiem, 4},
    {"P.M.", F::kMeridiem, 4},
    {"AD", F::kEra, 2},
    {"BC", F::kEra, 2},
    {"A.D.", F::kEra, 4},
    {"B.C.", F::kEra, 4},
    {"Y,YYY", F::kGroupedYear, 0},
    {"YYYY", F::kYear, 4},
    {"YYY", F::kYear, 3},
    {"YY", F::kYear, 2},
    {"Y", F::kYear, 1},
    {"IYYY", F::kIsoYear, 4},
    {"IYY", F::kIsoYear, 3},
    {"IY", F::kIsoYear, 2},
    {"IDDD", F::kIsoDayOfYear, 3},
    {"ID", F::kIsoDayOfWeek, 1},
    {"IW", F::kIsoWeek, 2},
    {"I", F::kIsoYear, 1},
    {"CC", F::kCentury, 2},
    {"Q", F::kQuarter, 1},
    {"MM", F::kMonth, 2},
    {"MONTH", F::kMonthName, kFullName},
    {"Month", F::kMonthName, kFullName},
    {"MON", F::kMonthName, 3},
    {"Mon", F::kMonthName, 3},
    {"RM", F::kRomanMonth, 4},
    {"DAY", F::kDayName, kFullName},
    {"Day", F::kDayName, kFullName},
    {"DY", F::kDayName, 3},
    {"Dy", F::kDayName, 3},
    {"DDD", F::kDayOfYear, 3},
    {"DD", F::kDay, 2},
    {"D", F::kDayOfWeek, 1},
    {"WW", F::kWeekOfYear, 2},
    {"W", F::kWeekOfMonth, 1},
    {"J", F::kJulianDay, 0},
    {"TZH", F::kZoneHour, 2},
    {"TZM", F::kZoneMinute, 2},
    {"TZ", F::kZoneName, 0},
    {"OF", F::kZoneOffset, 2},
};

bool TakeKeyword(Cursor &cursor, Text name) {
  return ToUpper(cursor.Peek()) == name[0] && (cursor.Take(name) || cursor.Take(Lower(name)));
}

std::optional<TimeItem> TakeField(Cursor &cursor) {
  const bool fill = TakeKeyword(cursor, "FM"), translated = !fill && TakeKeyword(cursor, "TM");
  const size_t start = cursor.at;
  for (auto [name, field, width] : kKeywords) {
    if (!TakeKeyword(cursor, name)) continue;
    TimeItem item{field, cursor.Since(start), width, fill || (translated && width == kFullName), ""};
    const size_t end = cursor.at;
    if (TakeKeyword(cursor, "TH")) item.ordinal = cursor.Since(end);
    else cursor.Take("SP");
    return item;
  }
  return std::nullopt;
}

}  // namespace

TimePattern::TimePattern(Text text) {
  bool quoted = false;
  for (Cursor cursor{text}; !cursor.Done(); cursor.pace.Step()) {
    if (!quoted && TakeKeyword(cursor, "FX")) {
      fixed = true;
    } else if (auto item = quoted ? std::nullopt : TakeField(cursor)) {
      items.push_back(*item);
    } else if (cursor.Take('"')) {
      quoted = !quoted;
    } else if (!cursor.Done()) {
      if (quoted ? cursor.Peek(1) != 0 : cursor.Peek(1) == '"') cursor.Take('\\');
      // A quoted character is never a separator, which its width marks.
      items.push_back({TimeField::kLiteral, CharacterAt(text, cursor.at), quoted, false, ""});
      cursor.at = Advance(text, cursor.at);
    }
  }
}

Text OrdinalSuffix(Text digits, bool upper) {
  int last = digits.back() - '0';
  if (last < 0 || last > 3 || (digits.size() > 1 && digits[digits.size() - 2] == '1')) last = 0;
  return Text(upper ? "THSTNDRD" : "thstndrd").substr(2 * last, 2);
}

}  // namespace colonnade::pg
