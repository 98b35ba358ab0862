#include <algorithm>

#include "functions/binding/number.h"
#include "functions/groups.h"
#include "functions/numbers/narrow.h"

namespace colonnade::pg {
namespace {

Numeric Add(Decimal a, Decimal b) {
  auto sum = NarrowSum(a, b);
  return sum ? Encode(*sum) : Encode(BigDecimal(a) + b);
}

Numeric Subtract(Decimal a, Decimal b) { return Add(a, {-b.digits, b.scale}); }

int32_t Compare(Decimal a, Decimal b) {
  auto difference = NarrowSum(a, {-b.digits, b.scale});
  return difference ? (difference->digits > 0) - (difference->digits < 0) : (BigDecimal(a) - b).Sign();
}

Numeric Multiply(Decimal a, Decimal b) {
  const auto product = NarrowProduct(a, b);
  return product ? Encode(*product) : Encode(BigDecimal(a) * b);
}

BigDecimal WholeQuotient(const BigDecimal &a, const BigDecimal &b) { return a.DividedBy(b, 0, Rounding::kTowardZero); }

// The whole quotient, and what is left.
std::optional<std::pair<Decimal, Decimal>> NarrowDivision(Decimal a, Decimal b) {
  const int scale = std::max(a.scale, b.scale);
  const auto dividend = DigitsAtScale(a, scale), divisor = DigitsAtScale(b, scale);
  if (!dividend || !divisor || *divisor == 0) return std::nullopt;
  const int128 times = pg::WholeQuotient(Magnitude(*dividend), Magnitude(*divisor));
  const int128 quotient = (*dividend < 0) != (*divisor < 0) ? -times : times;
  return std::pair(Decimal{quotient, 0}, Decimal{*dividend - quotient * *divisor, scale});
}

Numeric Div(Decimal a, Decimal b) {
  const auto narrow = NarrowDivision(a, b);
  return narrow ? Encode(narrow->first) : Encode(WholeQuotient(a, b));
}

Numeric Modulo(Decimal a, Decimal b) {
  const auto narrow = NarrowDivision(a, b);
  return narrow ? Encode(narrow->second) : Encode(BigDecimal(a) - WholeQuotient(a, b) * b);
}

Numeric SpecialQuotient(Number a, Number b) {
  if (b.Outline() == 0 && !std::isnan(a.special)) FailDivision();
  return EncodeOutline(a.Outline() / b.Outline());
}

Numeric SpecialModulo(Number a, Number b) {
  return SpecialQuotient(a, b).bits == 0 ? EncodeExactly(a) : Numeric{kNumericNaN};
}

int32_t SpecialOrder(Number a, Number b) {
  const int128 left = EncodeOutline(a.Outline()).bits, right = EncodeOutline(b.Outline()).bits;
  return (left > right) - (left < right);
}

Numeric Round(Number number, int places, Rounding rounding) {
  if (!number.IsFinite()) return EncodeExactly(number);
  const Decimal value = number.finite;
  places = std::min(std::max(places, -(1 << 16)), value.scale);
  return Encode(Decimal{*DigitsAtScale(value, places, rounding), places});
}

// The digits of a decimal(38) product. Those of two 64-bit factors cannot overflow.
int128 WideProduct(int128 a, int128 b) {
  if (a == static_cast<int64_t>(a) && b == static_cast<int64_t>(b)) {
    return int128{static_cast<int64_t>(a)} * static_cast<int64_t>(b);
  }
  int128 product;
  if (__builtin_mul_overflow(a, b, &product) || Magnitude(product) >= kPowersOfTen[38]) {
    Fail("22003", "numeric field overflow: a product has more than 38 digits");
  }
  return product;
}

std::vector<Numeric> Series(Number first, Number last, Number by) {
  if (!first.IsFinite() || !last.IsFinite() || !by.IsFinite())
    Fail("22023", "the start, stop and step of a series cannot be NaN or infinity");
  const Decimal start = first.finite, stop = last.finite, step = by.finite;
  if (step.digits == 0) Fail("22023", "step size cannot equal zero");
  auto steps = (BigDecimal(stop) - start).DividedBy(step, 0, Rounding::kDown);
  if (steps.Sign() < 0) return {};
  int64_t count = steps.WholeDigits() > 9 ? INT32_MAX : steps.Narrow()->digits + 1;
  CheckSize(count * sizeof(Numeric));
  std::vector<Numeric> series;
  for (BigDecimal value = start; count-- > 0; value = value + step, CheckCancelled())
    series.push_back(Encode(value));
  return series;
}

int32_t WidthBucket(Number value, Number low, Number high, int32_t count) {
  if (std::isnan(value.special) || !low.IsFinite() || !high.IsFinite())
    Fail("2201G", "operand cannot be NaN, and lower and upper bounds must be finite");
  BigDecimal width = BigDecimal(high.finite) - low.finite, offset = BigDecimal(value.finite) - low.finite;
  // An infinity is as good as any number beyond that bound.
  if (!value.IsFinite()) offset = width * Decimal{value.special > 0 ? width.Sign() : -width.Sign(), 0};
  if (count <= 0) Fail("2201G", "count must be greater than zero");
  if (width.Sign() == 0) Fail("2201G", "lower bound cannot equal upper bound");
  if (offset.Sign() == -width.Sign()) return 0;
  if ((width - offset).Sign() == width.Sign())
    return WholeQuotient(offset * Decimal{count, 0}, width).Narrow()->digits + 1;
  if (count == INT32_MAX) Fail("22003", "integer out of range");
  return count + 1;
}

Numeric Factorial(int64_t n) {
  if (n < 0) Fail("22003", "factorial of a negative number is undefined");
  Numeric product = Encode(Decimal{1, 0});
  for (int64_t factor = 2; factor <= n; factor++) product = Multiply(Decode(product), {factor, 0});
  return product;
}

}  // namespace

void AddNumericArithmetic(Registry &registry) {
  registry.Add("pg_numeric_add", Binary<Add>([](Number a, Number b) { return EncodeOutline(a.special + b.special); }));
  registry.Add("pg_numeric_subtract",
               Binary<Subtract>([](Number a, Number b) { return EncodeOutline(a.special - b.special); }));
  registry.Add("pg_numeric_multiply",
               Binary<Multiply>([](Number a, Number b) { return EncodeOutline(a.Outline() * b.Outline()); }));
  registry.Add("pg_numeric_compare", Binary<Compare>(SpecialOrder));
  registry.Add("pg_numeric_divide", Binary<Divide>(SpecialQuotient));
  registry.Add("pg_numeric_div", Binary<Div>(SpecialQuotient));
  registry.Add("pg_numeric_modulo", Binary<Modulo>(SpecialModulo));
  registry.Add("pg_numeric_negate", [](Numeric a) { return a.bits == kNumericNaN ? a : Numeric{-a.bits}; });
  registry.Add("pg_numeric_round",
               [](Number value, int32_t places) { return Round(value, places, Rounding::kHalfAway); });
  registry.Add("pg_numeric_trunc",
               [](Number value, int32_t places) { return Round(value, places, Rounding::kTowardZero); });
  registry.Add("pg_numeric_ceil", [](Number value) { return Round(value, 0, Rounding::kUp); });
  registry.Add("pg_numeric_floor", [](Number value) { return Round(value, 0, Rounding::kDown); });
  registry.Add("pg_numeric_sign", [](Number value) { return EncodeOutline(std::clamp(value.Outline(), -1.0, 1.0)); });
  registry.Add("pg_numeric_series", Series);
  registry.Add("pg_numeric_width_bucket", WidthBucket);
  registry.Add("pg_min_scale", [](Number value) {
    return value.IsFinite() ? std::optional(std::max(BigDecimal(value.finite).Trimmed().Scale(), 0)) : std::nullopt;
  });
  registry.Add("pg_factorial", Factorial);
  registry.AddForDecimals(
      "pg_product", 38, [](int, auto) { return [](Decimal a, Decimal b) { return WideProduct(a.digits, b.digits); }; });
}

}  // namespace colonnade::pg
