#include "functions/groups.h"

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
  Decimal product{0, a.scale + b.scale};
  return __builtin_mul_overflow(a.digits, b.digits, &product.digits) ? Encode(BigDecimal(a) * b) : Encode(product);
}

BigDecimal WholeQuotient(const BigDecimal &a, const BigDecimal &b) { return a.DividedBy(b, 0, Rounding::kTowardZero); }
Numeric Div(Decimal a, Decimal b) { return Encode(WholeQuotient(a, b)); }
Numeric Modulo(Decimal a, Decimal b) { return Encode(BigDecimal(a) - WholeQuotient(a, b) * b); }

Numeric Round(Decimal value, int places, Rounding rounding) {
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

std::vector<Numeric> Series(Decimal start, Decimal stop, Decimal step) {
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

int32_t WidthBucket(Decimal value, Decimal low, Decimal high, int32_t count) {
  BigDecimal width = BigDecimal(high) - low, offset = BigDecimal(value) - low;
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
  registry.Add("pg_numeric_add", Add);
  registry.Add("pg_numeric_subtract", Subtract);
  registry.Add("pg_numeric_compare", Compare);
  registry.Add("pg_numeric_multiply", Multiply);
  registry.Add("pg_numeric_divide", Divide);
  registry.Add("pg_numeric_div", Div);
  registry.Add("pg_numeric_modulo", Modulo);
  registry.Add("pg_numeric_round",
               [](Decimal value, int32_t places) { return Round(value, places, Rounding::kHalfAway); });
  registry.Add("pg_numeric_trunc",
               [](Decimal value, int32_t places) { return Round(value, places, Rounding::kTowardZero); });
  registry.Add("pg_numeric_ceil", [](Decimal value) { return Round(value, 0, Rounding::kUp); });
  registry.Add("pg_numeric_floor", [](Decimal value) { return Round(value, 0, Rounding::kDown); });
  registry.Add("pg_numeric_sign", [](Decimal value) {
    return Encode(Decimal{(value.digits > 0) - (value.digits < 0), 0});
  });
  registry.Add("pg_numeric_series", Series);
  registry.Add("pg_numeric_width_bucket", WidthBucket);
  registry.Add("pg_min_scale", [](Decimal value) { return std::max(BigDecimal(value).Trimmed().Scale(), 0); });
  registry.Add("pg_factorial", Factorial);
  registry.AddForDecimals(
      "pg_product", 38, [](int, auto) { return [](Decimal a, Decimal b) { return WideProduct(a.digits, b.digits); }; });
}

}  // namespace colonnade::pg
