#include <cmath>

#include "functions/numbers/floats.h"
#include "functions/time/calendar.h"
#include "functions/time/text.h"
#include "functions/time/units.h"

namespace colonnade::pg {
namespace {

constexpr size_t kMaxLength = 256;

// By unit: microseconds up to the hour, then days, then from the month on months.
constexpr int64_t kSizes[] = {1, 1000, kSecond, kMinute, kHour, 1, 7, 1, 3, 12, 120, 1200, 12000};

struct Quantity {
  int sign;
  int128 whole;
  double fraction;
};

class IntervalReader {
 public:
  explicit IntervalReader(Text text) : cursor_{text} {
    if (text.size() > kMaxLength) Malformed();
    if (cursor_.Take('P')) ReadIso();
    else ReadWords();
  }

  Interval Result() const {
    Interval result{static_cast<int32_t>(months_), static_cast<int32_t>(days_), static_cast<int64_t>(micros_)};
    if (result.months != months_ || result.days != days_ || result.micros != micros_) Overflow();
    return result;
  }

 private:
  [[noreturn]] void Malformed() const { FailSyntax("interval", cursor_.text, "22007"); }
  [[noreturn]] void Overflow() const { FailOn("22015", "interval field value out of range", cursor_.text); }

  bool SkipToNext() {
    cursor_.TakeWhile([](char c) { return IsSpace(c) || c == ',' || c == '@'; });
    return !cursor_.Done();
  }

  Quantity ReadUnsigned(int sign) {
    Quantity quantity{sign, 0, 0};
    Text whole = cursor_.TakeWhile(IsDigit);
    for (char c : whole) {
      if ((quantity.whole = quantity.whole * 10 + (c - '0')) >> 64) Overflow();
    }
    size_t point = cursor_.at;
    if (cursor_.Take('.') && !cursor_.TakeWhile(IsDigit).empty())
      quantity.fraction = ParseFloat<double>(cursor_.Since(point));
    else if (whole.empty()) Malformed();
    return quantity;
  }

  Quantity ReadQuantity() {
    int sign = cursor_.TakeSign() ? -1 : 1;
    cursor_.TakeWhile(IsSpace);
    return ReadUnsigned(sign);
  }

  void AddMicroseconds(double count) {
    double rest = count - std::trunc(count);
    micros_ += static_cast<int64_t>(count) + (rest > 0.5) - (rest < -0.5);
  }

  void AddDays(double days) {
    days_ += static_cast<int64_t>(days);
    AddMicroseconds((days - std::trunc(days)) * kDay);
  }

  // A fraction spills into the smaller fields, but that of a year stops at months.
  void Add(Quantity quantity, std::optional<Unit> unit) {
    if (!unit || unit > Unit::kMillennium || unit == Unit::kQuarter) Malformed();
    const int index = static_cast<int>(*unit);
    if (seen_ >> index & 1) Malformed();
    seen_ |= 1 << index;
    (unit <= Unit::kHour   ? micros_
     : unit <= Unit::kWeek ? days_
                           : months_) += quantity.sign * quantity.whole * kSizes[index];
    double fraction = quantity.sign * quantity.fraction * kSizes[index];
    if (unit <= Unit::kHour) AddMicroseconds(fraction);
    else if (unit <= Unit::kWeek) AddDays(fraction);
    else if (unit == Unit::kMonth) AddDays(fraction * 30);
    else months_ += static_cast<int64_t>(std::rint(fraction));
  }

  void ReadClock(Quantity hours) {
    if (hours.fraction != 0) Malformed();
    Quantity minutes = ReadUnsigned(hours.sign), seconds{hours.sign, 0, 0};
    if (cursor_.Take(':')) seconds = ReadUnsigned(hours.sign);
    else if (minutes.fraction != 0) std::swap(seconds, minutes), std::swap(minutes, hours);
    if (minutes.whole > 59 || seconds.whole > 60) Overflow();
    Add(hours, Unit::kHour);
    Add(minutes, Unit::kMinute);
    Add(seconds, Unit::kSecond);
  }

  void ReadYearsAndMonths(Quantity years) {
    Quantity months = ReadUnsigned(years.sign);
    if (years.fraction != 0 || months.fraction != 0) Malformed();
    if (months.whole > 11) Overflow();
    Add(years, Unit::kYear);
    Add(months, Unit::kMonth);
  }

  std::optional<Unit> ReadUnit() {
    if (!SkipToNext()) return Unit::kSecond;
    if (IsLetter(cursor_.Peek())) return UnitNamed(Lower(cursor_.TakeWhile(IsLetter)));
    Cursor ahead = cursor_;
    ahead.TakeSign();
    ahead.TakeWhile(IsDigit);
    if (ahead.Peek() == ':') return Unit::kDay;
    // A bare number counts days before hours, too.
    ahead.TakeWhile([](char c) { return IsDigit(c) || c == '.' || c == ' '; });
    return UnitNamed(Lower(ahead.TakeWhile(IsLetter))) == Unit::kHour ? std::optional(Unit::kDay) : std::nullopt;
  }

  void ReadWords() {
    while (SkipToNext() && !IsLetter(cursor_.Peek())) {
      Quantity quantity = ReadQuantity();
      if (cursor_.Take(':')) ReadClock(quantity);
      else if (cursor_.Take('-')) ReadYearsAndMonths(quantity);
      else Add(quantity, ReadUnit());
    }
    if (seen_ == 0 || (!cursor_.Done() && Lower(TrimSpaces(cursor_.Rest())) != "ago")) Malformed();
    if (!cursor_.Done()) months_ = -months_, days_ = -days_, micros_ = -micros_;
  }

  // ISO 8601's alternative form, such as 0002-10-15 or 103020, in which a field's place gives its unit.
  void ReadByPlace(bool in_time) {
    const Unit units[][3] = {{Unit::kYear, Unit::kMonth, Unit::kDay}, {Unit::kHour, Unit::kMinute, Unit::kSecond}};
    const Unit *unit = units[in_time];
    const char mark = in_time ? ':' : '-';
    Cursor ahead = cursor_;
    ahead.TakeSign();
    const size_t digits = ahead.TakeWhile(IsDigit).size();
    const Quantity first = ReadQuantity();
    if (digits == (in_time ? 6 : 8) && cursor_.Peek() != mark) {
      if (first.fraction != 0) Malformed();
      for (int128 part : {first.whole / 10000, first.whole / 100 % 100, first.whole % 100})
        Add({first.sign, part, 0}, *unit++);
    } else {
      Add(first, unit[0]);
      for (int at = 1; at < 3 && cursor_.Take(mark); at++) Add(ReadQuantity(), unit[at]);
    }
  }

  void ReadIsoPart(bool in_time) {
    auto at_end = [&] { return cursor_.Done() || cursor_.Peek() == 'T'; };
    Cursor ahead = cursor_;
    ahead.TakeWhile([](char c) { return !IsLetter(c); });
    if (!at_end() && (ahead.Done() || ahead.Peek() == 'T')) return ReadByPlace(in_time);
    for (; !at_end(); cursor_.at++) {
      Quantity quantity = ReadQuantity();
      char letter = cursor_.Peek();
      if (!Contains(in_time ? "HMS" : "YMWD", letter)) Malformed();
      Add(quantity, letter == 'M' && !in_time ? Unit::kMonth : UnitNamed(Lower({&letter, 1})));
    }
  }

  void ReadIso() {
    if (cursor_.Done()) Malformed();
    ReadIsoPart(false);
    while (cursor_.Take('T')) ReadIsoPart(true);
    if (!cursor_.Done()) Malformed();
  }

  Cursor cursor_;
  int128 months_ = 0, days_ = 0, micros_ = 0;
  unsigned seen_ = 0;
};

}  // namespace

Interval ReadInterval(Text text) { return IntervalReader(text).Result(); }

}  // namespace colonnade::pg
