#include "functions/formats/time_pattern.h"
#include "functions/groups.h"
#include "functions/text/characters.h"
#include "functions/time/calendar.h"
#include "functions/time/zone.h"

namespace colonnade::pg {
namespace {

using F = TimeField;

bool IsSeparator(char c) { return c > ' ' && c < 0x7F && !IsAlphanumeric(c); }

bool StartsWithDigit(const TimeItem &item) {
  if (item.field == F::kLiteral) return IsDigit(item.text[0]);
  return item.field != F::kMeridiem && item.field != F::kEra && item.field != F::kMonthName &&
         item.field != F::kDayName && item.field != F::kZoneHour;
}

// Fields that the input lacks have their least values, and what follows the last field is ignored.
class TimeReader {
 public:
  TimeReader(Text text, const TimePattern &pattern) : cursor_{text}, fixed_(pattern.fixed) {
    const auto &items = pattern.items;
    for (size_t at = 0; at < items.size() && !cursor_.Done(); at++, cursor_.pace.Step()) {
      const bool literal = items[at].field == F::kLiteral;
      if (!fixed_ && (!literal || at == 0)) skipped_ += cursor_.TakeWhile(IsSpace).size();
      if (literal) {
        SkipLiteral(items[at]);
        continue;
      }
      ReadField(items[at], at + 1 < items.size() && StartsWithDigit(items[at + 1]));
      skipped_ = fixed_ ? 0 : cursor_.TakeWhile(IsSpace).size();
    }
  }

  int64_t Days() const {
    const bool iso = Has(F::kIsoYear) || Has(F::kIsoWeek) || Has(F::kIsoDayOfWeek) || Has(F::kIsoDayOfYear);
    if (iso && (Has(F::kYear) || Has(F::kMonth) || Has(F::kDay) || Has(F::kDayOfYear)))
      Malformed("invalid combination of date conventions");
    if (Has(F::kJulianDay)) return Get(F::kJulianDay) - kJulianDayOf1970;
    int64_t year = Get(iso ? F::kIsoYear : F::kYear) * (Get(F::kEra) ? -1 : 1);
    year += year < 0;
    if (Get(F::kIsoWeek))
      return IsoYearStart(year) + 7 * (Get(F::kIsoWeek) - 1) +
             std::max<int64_t>({Get(F::kIsoDayOfWeek), Get(F::kDayName), 1}) - 1;
    if (Get(F::kIsoDayOfYear)) return IsoYearStart(year) + Get(F::kIsoDayOfYear) - 1;
    if (Get(F::kDayOfYear)) {
      if (Get(F::kDayOfYear) < 0 || Get(F::kDayOfYear) > DayOfYear(DaysOf({year, 12, 31}))) Overflow();
      return DaysOf({year, 1, 0}) + Get(F::kDayOfYear);
    }
    const int month = Get(F::kMonth) ? Get(F::kMonth) : 1, day = Get(F::kDay) ? Get(F::kDay) : 1;
    if (!IsRealDate(year, month, day)) Overflow();
    return DaysOf({year, month, day});
  }

  int64_t TimeOfDay() const {
    const int64_t seconds = Get(F::kSecondOfDay);
    int64_t hour = Get(F::kHour24) + seconds / 3600;
    const int64_t minute = Get(F::kMinute) + seconds / 60 % 60, second = Get(F::kSecond) + seconds % 60;
    if (twelve_hour_ && (hour < 1 || hour > 12)) Malformed("the hour is invalid for the 12-hour clock");
    if (twelve_hour_) hour = hour % 12 + 12 * Get(F::kMeridiem);
    if (std::min({hour, minute, second, Get(F::kFraction)}) < 0 || hour > 23 || minute > 59 || second > 59 ||
        Get(F::kFraction) >= kSecond)
      Overflow();
    return hour * kHour + minute * kMinute + second * kSecond + Get(F::kFraction);
  }

  // A half goes away from the year 2000, from which PostgreSQL counts.
  Instant ToInstant(const Zone &zone) const {
    const int64_t micros = ExactInstant(zone).micros, half = (step_ - (micros < DaysOf({2000, 1, 1}) * kDay)) / 2;
    return {FloorDivide(micros + half, step_) * step_};
  }

 private:
  Instant ExactInstant(const Zone &zone) const {
    const Timestamp local{CheckedTimestamp(int128{Days()} * kDay + TimeOfDay())};
    if (!Has(F::kZoneHour) && !Has(F::kZoneMinute)) return zone.ToInstant(local);
    const int64_t hours = Get(F::kZoneHour), minutes = Get(F::kZoneMinute);
    if (hours < 0 || hours > 15 || minutes < 0 || minutes > 59)
      FailOn("22009", "time zone displacement out of range", cursor_.text);
    return Zone(static_cast<int32_t>(zone_sign_ * (hours * 3600 + minutes * 60))).ToInstant(local);
  }

  [[noreturn]] void Malformed(Text problem) const { FailOn("22007", problem, cursor_.text); }
  [[noreturn]] void Invalid(const TimeItem &item) const {
    Malformed(Concat({"invalid value for \"", item.text, "\" in"}));
  }
  [[noreturn]] void Overflow() const { FailOn("22008", "date/time field value out of range", cursor_.text); }

  bool Has(F field) const { return values_[static_cast<int>(field)].has_value(); }
  int64_t Get(F field) const { return values_[static_cast<int>(field)].value_or(0); }

  void Set(F field, int64_t value) {
    if (Get(field) != 0 && Get(field) != value) Malformed("conflicting values for one field");
    values_[static_cast<int>(field)] = value;
  }

  // A separator in the pattern takes one in the input if it is there. Other characters take anything.
  void SkipLiteral(const TimeItem &item) {
    auto separates = [](char c) { return IsSpace(c) || IsSeparator(c); };
    if (!fixed_ && item.width == 0 && separates(item.text[0])) {
      if (separates(cursor_.Peek())) cursor_.at++;
      else skipped_--;
    } else if (skipped_ > 0) {
      skipped_--;
    } else {
      cursor_.at = Advance(cursor_.text, cursor_.at);
    }
  }

  // A number runs to its last digit, unless another follows it directly: then it has just its width.
  int64_t ReadNumber(const TimeItem &item, bool crowded) {
    cursor_.TakeWhile(IsSpace);
    const bool exact = crowded && !item.unpadded && item.ordinal.empty() && item.width > 0;
    Cursor field{cursor_.Rest().substr(0, exact ? item.width : Text::npos)};
    const int sign = field.TakeSign() ? -1 : 1;
    const Text digits = field.TakeWhile(IsDigit);
    if (digits.empty() || (exact && field.at < static_cast<size_t>(item.width))) Invalid(item);
    if (DigitsValue(digits) > INT32_MAX) Overflow();
    length_ = field.at;
    cursor_.at = Advance(cursor_.text, cursor_.at + length_, item.ordinal.size());
    return sign * DigitsValue(digits);
  }

  template <size_t Count>
  int ReadName(const TimeItem &item, const Text (&names)[Count]) {
    for (size_t at = 0; at < Count; at++) {
      Text name = names[at].substr(0, item.width);
      if (Lower(cursor_.Rest().substr(0, name.size())) == Lower(name)) return cursor_.at += name.size(), at;
    }
    Invalid(item);
  }

  int64_t ReadYear(const TimeItem &item, bool crowded) {
    int64_t year = ReadNumber(item, crowded);
    if (item.width == 4 || length_ >= 4) return year;
    // The nearest to 2020.
    return year + (year < 70 ? 2000 : year < 100 ? 1900 : year < 520 ? 2000 : 1000);
  }

  void ReadZoneSign() {
    if (Contains("+- ", cursor_.Peek())) zone_sign_ = cursor_.text[cursor_.at++] == '-' ? -1 : 1;
    else if (cursor_.at > 0 && skipped_ > 0 && cursor_.text[cursor_.at - 1] == '-') zone_sign_ = -1;
  }

  void ReadField(const TimeItem &item, bool crowded) {
    const bool dotted = item.width == 4;
    switch (item.field) {
      case F::kMeridiem:
        twelve_hour_ = true;
        return Set(item.field, ReadName(item, {Text(dotted ? "A.M." : "AM"), Text(dotted ? "P.M." : "PM")}));
      case F::kEra:
        return Set(item.field, ReadName(item, {Text(dotted ? "A.D." : "AD"), Text(dotted ? "B.C." : "BC")}));
      case F::kMonthName: return Set(F::kMonth, ReadName(item, kMonthNames) + 1);
      case F::kDayName: return Set(item.field, (ReadName(item, kDayNames) + 6) % 7 + 1);
      case F::kYear:
      case F::kIsoYear: return Set(item.field, ReadYear(item, crowded));
      case F::kHour12: twelve_hour_ = true; return Set(F::kHour24, ReadNumber(item, crowded));
      case F::kZoneHour: ReadZoneSign(); return Set(item.field, ReadNumber(item, crowded));
      case F::kFraction: return ReadFraction(item, crowded);
      case F::kGroupedYear:
      case F::kCentury:
      case F::kRomanMonth:
      case F::kWeekOfMonth:
      case F::kWeekOfYear:
      case F::kZoneName:
      case F::kZoneOffset: Fail("0A000", Concat({"reading the field ", item.text, " is not supported"}));
      default: return Set(item.field, ReadNumber(item, crowded));
    }
  }

  void ReadFraction(const TimeItem &item, bool crowded) {
    const int64_t digits = ReadNumber(item, crowded);
    // FF1 to FF6 read all the digits that there are, and round the result.
    const bool rounds = item.text[0] == 'F' || item.text[0] == 'f';
    if (length_ > (rounds ? 6 : item.width)) Overflow();
    if (rounds) step_ = kPowersOfTen[6 - item.width];
    Set(item.field, digits * kPowersOfTen[6 - length_]);
  }

  Cursor cursor_;
  const bool fixed_;
  // How many more spaces the input has had, since the last field, than the pattern has had literals.
  int skipped_ = 0;
  // Of the last number.
  int length_ = 0;
  int zone_sign_ = 1;
  int64_t step_ = 1;
  bool twelve_hour_ = false;
  std::optional<int64_t> values_[static_cast<int>(F::kZoneOffset) + 1];
};

}  // namespace

void AddTimeReaders(Registry &registry) {
  registry.Add("pg_to_date", [](Text text, const TimePattern &pattern) {
    TimeReader reader(text, pattern);
    reader.TimeOfDay();
    return CheckedDate(reader.Days());
  });
  registry.Add("pg_to_timestamp", [](Text text, const TimePattern &pattern, const Zone &zone) {
    return TimeReader(text, pattern).ToInstant(zone);
  });
}

}  // namespace colonnade::pg
