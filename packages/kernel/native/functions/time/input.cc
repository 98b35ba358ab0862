#include <cmath>

#include "functions/numbers/floats.h"
#include "functions/text/characters.h"
#include "functions/time/calendar.h"
#include "functions/time/text.h"
#include "types/timetz/zoned_time.h"

namespace colonnade::pg {
namespace {

constexpr size_t kMaxLength = 128;
constexpr Text kZonedTime = "time with time zone";
constexpr Text kNoise =
    "at on sun sunday mon monday tue tues tuesday wed weds wednesday thu thur thurs thursday fri "
    "friday sat saturday";

bool IsDateMark(char c) { return c == '-' || c == '/' || c == '.'; }

int MonthNamed(Text word) {
  for (int month = 1; month <= 12; month++) {
    std::string name = Lower(kMonthNames[month - 1]);
    if (word == name || word == name.substr(0, 3)) return month;
  }
  return word == "sept" ? 9 : 0;
}

// The fields of a date and time as written. Where their order is in doubt it is month, day, year.
class Fields {
 public:
  Fields(Text text, Text type) : type_(type), of_day_(type == "time" || type == kZonedTime), cursor_{text} {
    if (text.size() > kMaxLength) Malformed();
    while (cursor_.TakeWhile([](char c) { return IsSpace(c) || c == ','; }), !cursor_.Done()) {
      if (IsDigit(cursor_.Peek())) ReadDigits();
      else if (IsLetter(cursor_.Peek())) ReadLetters();
      else ReadOffset();
    }
  }

  bool HasDate() const { return count_ > 0 || month_ != 0 || julian_day_; }
  const std::optional<Zone> &zone() const { return zone_; }

  int64_t Days() const {
    if (julian_day_ && !month_ && !bc_) return *julian_day_ - kJulianDayOf1970;
    if (count_ < 2 || (month_ && count_ > 2)) Malformed();
    const bool year_first = numbers_[0].size() > 2, ordinal = count_ == 2 && !month_;
    Text written = numbers_[year_first ? 0 : count_ - 1];
    int64_t year = DigitsValue(written), day = DigitsValue(numbers_[count_ - (year_first ? 1 : 2)]);
    if (ordinal && (!year_first || numbers_[1].size() != 3 || day < 1 || day > 366)) Malformed();
    if (written.size() <= 2 && !bc_) year += year < 70 ? 2000 : 1900;
    if (year == 0 || year > INT32_MAX) Overflow();
    if (bc_) year = 1 - year;
    if (ordinal) return DaysOf({year, 1, 0}) + day;
    int64_t month = month_ ? month_ : DigitsValue(numbers_[year_first]);
    if (!IsRealDate(year, month, day)) Overflow();
    return DaysOf({year, static_cast<int>(month), static_cast<int>(day)});
  }

  int64_t TimeOfDay() const {
    if (!has_clock_ && of_day_) Malformed();
    auto [hour, minute, second] = clock_;
    if (hour > (half_day_ ? 12 : 24) || minute > 59 || second > 60) Overflow();
    int64_t time =
        (half_day_ ? hour % 12 + *half_day_ : hour) * kHour + minute * kMinute + second * kSecond + fraction_;
    if (time > kDay) Overflow();
    return time;
  }

 private:
  [[noreturn]] void Malformed() const { FailSyntax(type_, cursor_.text, "22007"); }
  [[noreturn]] void Overflow() const { FailOn("22008", "date/time field value out of range", cursor_.text); }

  bool TakeBeforeDigit(char mark) { return IsDigit(cursor_.Peek(1)) && cursor_.Take(mark); }

  void AddNumber(Text digits) {
    if (count_ == 3 || digits.empty()) Malformed();
    numbers_[count_++] = digits;
  }

  // After a number. One point may begin a clock's fraction, and one hyphen its offset, but two are a date's.
  bool IsWithinDate() const {
    Cursor ahead = cursor_;
    if (ahead.Take('-')) return Contains(ahead.Rest(), '-');
    if (!ahead.Take('.')) return IsDateMark(ahead.Peek());
    ahead.TakeWhile(IsAlphanumeric);
    return ahead.Peek() == '.';
  }

  void ReadDigits() {
    Text digits = cursor_.TakeWhile(IsDigit);
    if (TakeBeforeDigit(':')) return ReadClock(digits);
    if ((of_day_ && (!IsWithinDate() || HasDate())) || count_ + (month_ != 0) >= 3 || julian_day_)
      return ReadPackedClock(digits);
    if (digits.size() >= 6 && !HasDate() && !IsDateMark(cursor_.Peek())) {
      size_t year = digits.size() - 4;
      for (Text part : {digits.substr(0, year), digits.substr(year, 2), digits.substr(year + 2)}) AddNumber(part);
      if (year == 2) std::rotate(numbers_, numbers_ + 1, numbers_ + 3);
      return;
    }
    AddNumber(digits);
    ReadRestOfDate();
  }

  void ReadRestOfDate() {
    const char mark = cursor_.Peek();
    for (int part = 0; part < 2 && IsDateMark(mark) && cursor_.Take(mark); part++) {
      if (has_clock_) Malformed();
      if (IsLetter(cursor_.Peek())) AddWord(Lower(cursor_.TakeWhile(IsLetter)));
      else AddNumber(cursor_.TakeWhile(IsDigit));
    }
  }

  void ReadClock(Text first) {
    int64_t a = DigitsValue(first), b = DigitsValue(cursor_.TakeWhile(IsDigit));
    if (TakeBeforeDigit(':')) SetClock({a, b, DigitsValue(cursor_.TakeWhile(IsDigit))});
    else SetClock(cursor_.Peek() == '.' ? Clock{0, a, b} : Clock{a, b, 0});
  }

  void ReadPackedClock(Text digits) {
    if (digits.size() != 6 && (digits.size() != 4 || cursor_.Peek() == '.')) Malformed();
    SetClock({DigitsValue(digits.substr(0, 2)), DigitsValue(digits.substr(2, 2)), DigitsValue(digits.substr(4))});
  }

  struct Clock {
    int64_t hour, minute, second;
  };

  void SetClock(Clock clock) {
    if (has_clock_) Malformed();
    has_clock_ = true;
    clock_ = clock;
    size_t point = cursor_.at;
    if (cursor_.Take('.') && !cursor_.TakeWhile(IsDigit).empty())
      fraction_ = std::rint(ParseFloat<double>(cursor_.Since(point)) * 1e6);
  }

  void ReadJulianDay() {
    julian_day_ = DigitsValue(cursor_.TakeWhile(IsDigit));
    if (*julian_day_ > INT32_MAX) Overflow();
    const size_t point = cursor_.at;
    if (!TakeBeforeDigit('.')) return;
    cursor_.TakeWhile(IsDigit);
    SetClock({});
    fraction_ = ParseFloat<double>(cursor_.Since(point)) * kDay;
  }

  void ReadLetters() {
    const size_t start = cursor_.at;
    std::string word = Lower(cursor_.TakeWhile(IsLetter));
    const char next = cursor_.Peek();
    if (word == "j" && IsDigit(next) && !HasDate()) return ReadJulianDay();
    bool names_zone = (next == '/' && IsLetter(cursor_.Peek(1))) ||
                      (Contains("+-", next) && Zone::IsAbbreviation(word)) ||
                      (word.size() == 3 && IsDigit(next) && IsLetter(cursor_.Peek(1)));
    if (names_zone) {
      cursor_.TakeWhile([](char c) { return IsAlphanumeric(c) || Contains("/_+-:", c); });
      return SetZone(Zone(cursor_.Since(start)));
    }
    const bool had_date = HasDate();
    AddWord(word);
    if (month_ && !had_date) ReadRestOfDate();
  }

  void AddWord(const std::string &word) {
    if ((word == "t" && IsDigit(cursor_.Peek()) && (HasDate() || of_day_)) || IsAmong(word, kNoise)) return;
    if (Zone::IsAbbreviation(word)) SetZone(Zone(word));
    else if (word == "allballs") SetClock({}), SetZone(Zone(0));
    else if (IsAmong(word, "am pm") && has_clock_ && !half_day_) half_day_ = word == "pm" ? 12 : 0;
    else if (IsAmong(word, "ad bc") && HasDate() && !bc_) bc_ = word == "bc";
    else if (word == "now" || (!of_day_ && IsAmong(word, "today tomorrow yesterday")))
      FailOn("0A000", "a relative date is supported only as a constant", word);
    else if (month_ || !(month_ = MonthNamed(word))) Malformed();
  }

  void ReadOffset() {
    if (!Contains("+-", cursor_.Peek()) || (!HasDate() && !has_clock_)) Malformed();
    int sign = cursor_.TakeSign() ? -1 : 1;
    cursor_.TakeWhile(IsSpace);
    Text digits = cursor_.TakeWhile(IsDigit);
    if (digits.empty()) Malformed();
    Clock offset{DigitsValue(digits), 0, 0};
    if (TakeBeforeDigit(':')) offset.minute = DigitsValue(cursor_.TakeWhile(IsDigit));
    else if (digits.size() > 2) offset = {offset.hour / 100, offset.hour % 100, 0};
    if (TakeBeforeDigit(':')) offset.second = DigitsValue(cursor_.TakeWhile(IsDigit));
    if (offset.hour > 15 || offset.minute > 59 || offset.second > 59) {
      FailOn("22009", "time zone displacement out of range", cursor_.text);
    }
    SetZone(Zone(sign * (offset.hour * 3600 + offset.minute * 60 + offset.second)));
  }

  void SetZone(Zone zone) {
    if (zone_) Malformed();
    zone_ = std::move(zone);
  }

  Text type_;
  bool of_day_;
  Cursor cursor_;
  Text numbers_[3];
  int count_ = 0, month_ = 0;
  bool bc_ = false, has_clock_ = false;
  Clock clock_{};
  int64_t fraction_ = 0;
  std::optional<int64_t> julian_day_;
  std::optional<int> half_day_;
  std::optional<Zone> zone_;
};

// The value of a word that stands for a whole date, in units of the type's infinity.
std::optional<int> SpecialValue(Text text) {
  if (!text.empty() && IsDigit(text[0])) return std::nullopt;
  std::string word = Lower(TrimSpaces(text));
  if (IsAmong(word, "infinity +infinity -infinity")) return word[0] == '-' ? -1 : 1;
  return word == "epoch" ? std::optional(0) : std::nullopt;
}

Timestamp LocalTime(const Fields &fields) {
  int64_t time = fields.TimeOfDay();
  return {CheckedTimestamp(int128{fields.Days()} * kDay + time)};
}

// The offset of a region was once its local mean time, and may still change with the season.
bool HasOneOffset(const Zone &zone) {
  auto offset = [&](Civil date) { return zone.At({DaysOf(date) * kDay}).seconds; };
  return offset({1800, 1, 1}) == offset({2000, 1, 1}) && offset({2000, 1, 1}) == offset({2000, 7, 1});
}

}  // namespace

Date ReadDate(Text text) {
  if (auto special = SpecialValue(text)) return {*special * INT32_MAX};
  Fields fields(text, "date");
  fields.TimeOfDay();
  return CheckedDate(fields.Days());
}

Time ReadTime(Text text) {
  Fields fields(text, "time");
  if (fields.HasDate()) fields.Days();
  return {fields.TimeOfDay()};
}

ZonedTime ReadZonedTime(Text text, const Zone &zone, Instant now) {
  Fields fields(text, kZonedTime);
  const int64_t time = fields.TimeOfDay();
  if (fields.zone() && !fields.HasDate() && !HasOneOffset(*fields.zone())) FailSyntax(kZonedTime, text, "22007");
  const int64_t day = fields.HasDate() ? fields.Days() : DateOf(zone.ToLocal(now)).days;
  return ZonedTime::On(day, time, fields.zone() ? *fields.zone() : zone);
}

Timestamp ReadTimestamp(Text text) {
  if (auto special = SpecialValue(text)) return {*special * INT64_MAX};
  return LocalTime(Fields(text, "timestamp"));
}

Instant ReadInstant(Text text, const Zone &zone) {
  if (auto special = SpecialValue(text)) return {*special * INT64_MAX};
  Fields fields(text, "timestamp with time zone");
  return (fields.zone() ? *fields.zone() : zone).ToInstant(LocalTime(fields));
}

}  // namespace colonnade::pg
