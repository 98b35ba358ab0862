// Sums. All but those of floats are exact, so that the order and the placement of rows cannot change them.
#include "functions/binding/aggregate.h"
#include "functions/binding/number.h"
#include "functions/groups.h"
#include "functions/numbers/floats.h"
#include "functions/numbers/narrow.h"
#include "functions/numbers/numeric_mathematics.h"
#include "functions/text/characters.h"
#include "functions/time/arithmetic.h"

namespace colonnade::pg {
namespace {

// Adds in 128 bits, and moves the total aside when it would overflow them.
class Accumulator {
 public:
  void Add(Decimal value) {
    if (value.scale == scale_ && AddDigits(value.digits)) return;
    auto sum = NarrowSum({digits_, scale_}, value);
    if (!sum) aside_ = Total();
    digits_ = sum.value_or(value).digits;
    scale_ = sum.value_or(value).scale;
  }
  void Add(const BigDecimal &value) { aside_ = aside_ + value; }
  void Add(const Accumulator &other) {
    if (const auto narrow = other.Narrow()) Add(*narrow);
    else Add(other.Total());
  }
  // False if the value must be decoded first.
  bool AddQuickly(Numeric value) {
    const auto digits = ExactDigits(value, scale_);
    return digits && AddDigits(*digits);
  }

  BigDecimal Total() const { return aside_ + Decimal{digits_, scale_}; }
  // The total, if nothing has been moved aside.
  std::optional<Decimal> Narrow() const {
    return aside_.Sign() == 0 && aside_.Scale() <= scale_ ? std::optional(Decimal{digits_, scale_}) : std::nullopt;
  }
  std::string ToText() const { return Narrow() ? ToString(*Narrow()) : Total().ToString(); }

 private:
  bool AddDigits(int128 digits) {
    int128 sum;
    if (__builtin_add_overflow(int128{digits_}, digits, &sum)) return false;
    digits_ = sum;
    return true;
  }

  typedef int128 Digits __attribute__((aligned(8)));
  Digits digits_ = 0;
  int scale_ = 0;
  BigDecimal aside_;
};

struct NumericSum {
  Accumulator sum;
  // The sum of those that are not finite.
  double special = 0;
  bool any = false;

  void Take(Numeric value) {
    any = true;
    if (sum.AddQuickly(value)) return;
    const Number number = NumberOf(value);
    sum.Add(number.finite);
    special += number.special;
  }
  void Merge(const NumericSum &other) {
    sum.Add(other.sum);
    special += other.special;
    any |= other.any;
  }
  std::optional<Numeric> Result() const {
    if (!any) return std::nullopt;
    if (special != 0) return EncodeOutline(special);
    return sum.Narrow() ? Encode(*sum.Narrow()) : Encode(sum.Total());
  }
};

// An overflow fails only the result, because a window also adds up stretches of rows that are in no frame.
struct FloatSum {
  double sum = -0.0;
  bool any = false, overflowed = false;

  void Take(double value) {
    const double before = sum;
    sum += value;
    any = true;
    if (std::isinf(sum) && !std::isinf(before) && !std::isinf(value)) overflowed = true;
  }
  void Merge(const FloatSum &other) {
    if (other.any) Take(other.sum);
    overflowed |= other.overflowed;
  }
  std::optional<double> Result() const {
    if (overflowed) FailOverflow();
    return any ? std::optional(sum) : std::nullopt;
  }
};

struct IntervalSum {
  std::optional<Interval> sum;

  void Take(Interval value) { sum = sum ? AddIntervals(*sum, value) : value; }
  void Merge(const IntervalSum &other) {
    if (other.sum) Take(*other.sum);
  }
  std::optional<Interval> Result() const { return sum; }
};

// The count, the sum and the sum of squares. They travel as text, separated by spaces, with NaN after them if a
// value was not finite.
struct PowerSums {
  int64_t count = 0;
  Accumulator sum, squares;
  bool special = false;

  void Take(Number number) {
    const Decimal value = number.finite;
    special |= !number.IsFinite();
    count++;
    sum.Add(value);
    Decimal square{0, 2 * value.scale};
    if (__builtin_mul_overflow(value.digits, value.digits, &square.digits)) squares.Add(BigDecimal(value) * value);
    else squares.Add(square);
  }
  void TakeState(Bytes state) {
    Cursor cursor{state.data};
    count += DigitsValue(cursor.TakeWhile(IsDigit));
    for (Accumulator *total : {&sum, &squares}) {
      cursor.Take(' ');
      const Text text = cursor.TakeWhile([](char c) { return c != ' '; });
      if (const auto plain = ParsePlainDecimal(text)) total->Add(*plain);
      else total->Add(BigDecimal::Parse(text));
    }
    special |= !cursor.Done();
  }
  void Merge(const PowerSums &other) {
    count += other.count;
    special |= other.special;
    sum.Add(other.sum);
    squares.Add(other.squares);
  }
  Blob State() const {
    return {Concat({std::to_string(count), " ", sum.ToText(), " ", squares.ToText(), special ? " NaN" : ""})};
  }
};

std::optional<Decimal> NarrowVariance(const PowerSums &sums, int64_t freedom) {
  const auto sum = sums.sum.Narrow(), squares = sums.squares.Narrow();
  if (!sum || !squares) return std::nullopt;
  const auto spread = NarrowProduct({sums.count, 0}, *squares), square = NarrowProduct(*sum, *sum);
  const auto dividend = spread && square ? NarrowSum(*spread, {-square->digits, square->scale}) : std::nullopt;
  return dividend ? NarrowQuotient(*dividend, {int128{sums.count} * freedom, 0}) : std::nullopt;
}

std::optional<Numeric> StatisticOf(const PowerSums &sums, Text name) {
  int64_t freedom = sums.count - IsAmong(name, "var_samp stddev_samp");
  if (freedom <= 0) return std::nullopt;
  if (sums.special) return Numeric{kNumericNaN};
  const bool rooted = StartsWith(name, "stddev");
  if (const auto variance = NarrowVariance(sums, freedom)) {
    if (const auto result = rooted ? NarrowSquareRoot(*variance, variance->scale) : variance) return Encode(*result);
  }
  BigDecimal count = Decimal{sums.count, 0}, sum = sums.sum.Total();
  BigDecimal dividend = count * sums.squares.Total() - sum * sum, divisor = count * Decimal{freedom, 0};
  int scale = QuotientScale(dividend, divisor);
  BigDecimal variance = dividend.DividedBy(divisor, scale);
  return Encode(rooted ? SquareRoot(variance, scale) : variance);
}

std::optional<Numeric> ExactStatistic(Bytes state, Text name) {
  PowerSums sums;
  sums.TakeState(state);
  return StatisticOf(sums, name);
}

std::optional<Numeric> StatisticOfSums(int64_t count, Decimal sum, Decimal squares, Text name) {
  PowerSums sums;
  sums.count = count;
  sums.sum.Add(sum);
  sums.squares.Add(squares);
  return StatisticOf(sums, name);
}

}  // namespace

void AddSums(Registry &registry) {
  Aggregate<&NumericSum::Take, &NumericSum::Result>::Register(registry, "pg_numeric_sum");
  Aggregate<&FloatSum::Take, &FloatSum::Result>::Register(registry, "pg_float_sum");
  Aggregate<&IntervalSum::Take, &IntervalSum::Result>::Register(registry, "pg_interval_sum");
  Aggregate<&PowerSums::Take, &PowerSums::State>::Register(registry, "pg_power_sums");
  Aggregate<&PowerSums::TakeState, &PowerSums::State>::Register(registry, "pg_merge_power_sums");
  registry.Add("pg_exact_statistic", ExactStatistic);
  registry.Add("pg_statistic_of_sums", StatisticOfSums);
}

}  // namespace colonnade::pg
