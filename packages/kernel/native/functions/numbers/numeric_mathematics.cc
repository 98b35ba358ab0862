// Each result is rounded at the scale that PostgreSQL picks, which is for 16 significant digits or the operand's scale.
#include "functions/numbers/numeric_mathematics.h"

#include <math.h>
#include <stdlib.h>

#include <algorithm>

#include "functions/binding/number.h"
#include "functions/groups.h"
#include "functions/numbers/narrow.h"

namespace colonnade::pg {
namespace {

using Quad = _Float128;

constexpr int kWantedDigits = 16;
// What survives a few operations in quadruple precision.
constexpr int kTrustedDigits = 30;
constexpr int kLongestExactPower = 4000;
constexpr Decimal kOne{1, 0};

int ScaleFor(int weight, Decimal a, Decimal b = kOne) {
  return std::min(std::max({kWantedDigits - weight, a.scale, b.scale, 0}), 1000);
}

Quad QuadOf(const BigDecimal &value) { return strtof128(value.ToString().c_str(), nullptr); }

BigDecimal Exactly(Quad value) {
  if (value - value != 0) Fail("22003", "value overflows numeric format");
  char text[64];
  strfromf128(text, sizeof text, "%.35e", value);
  return BigDecimal::Parse(text);
}

Numeric Rounded(Quad value, int scale) {
  BigDecimal result = Exactly(value);
  int trusted = kTrustedDigits - result.WholeDigits();
  if (trusted < 0) Fail("22003", "the result has more than 30 digits before the point");
  return Encode(result.Rescaled(std::min(scale, trusted)));
}

void CheckLogarithm(Number value) {
  if (value.Outline() == 0) Fail("2201E", "cannot take logarithm of zero");
  if (value.Outline() < 0) Fail("2201E", "cannot take logarithm of a negative number");
}

[[noreturn]] void FailNegativeRoot() { Fail("2201F", "cannot take square root of a negative number"); }
[[noreturn]] void FailZeroPower() { Fail("2201F", "zero raised to a negative power is undefined"); }
[[noreturn]] void FailComplex() {
  Fail("2201F", "a negative number raised to a non-integer power yields a complex result");
}

Quad Logarithm(Decimal value) {
  CheckLogarithm({value});
  BigDecimal excess = BigDecimal(value) - kOne;
  return excess.WholeDigits() < 0 ? log1pf128(QuadOf(excess)) : logf128(QuadOf(value));
}

// PostgreSQL's estimate of the decimal weight of a logarithm.
int LogarithmWeight(Decimal value) {
  BigDecimal excess = BigDecimal(value) - kOne;
  if (excess.Sign() == 0) return 0;
  bool near_one = ((excess.Sign() < 0 ? -excess : excess) - Decimal{1, 1}).Sign() <= 0;
  return near_one ? excess.WholeDigits() - 1 : static_cast<int>(log10(fabs(static_cast<double>(Logarithm(value)))));
}

Numeric Exponential(Quad exponent, Decimal a, Decimal b) {
  double weight = std::clamp(static_cast<double>(exponent) * 0.434294481903252, -2000.0, 2000.0);
  return Rounded(expf128(exponent), ScaleFor(static_cast<int>(weight), a, b));
}

Numeric Sqrt(Decimal value) {
  if (value.digits < 0) FailNegativeRoot();
  int weight = value.digits == 0 ? 0 : (DigitCount(value.digits) - value.scale - 1) >> 2;
  const int scale = ScaleFor(2 * weight + 1, value);
  const auto narrow = NarrowSquareRoot(value, scale);
  return narrow ? Encode(*narrow) : Encode(SquareRoot(value, scale));
}

Numeric Ln(Decimal value) { return Rounded(Logarithm(value), ScaleFor(LogarithmWeight(value), value)); }

Numeric Log(Decimal base, Decimal value) {
  Quad divisor = Logarithm(base), dividend = Logarithm(value);
  if (divisor == 0) FailDivision();
  return Rounded(dividend / divisor, ScaleFor(LogarithmWeight(value) - LogarithmWeight(base), base, value));
}

BigDecimal WholePower(BigDecimal base, int exponent) {
  BigDecimal result = kOne;
  for (; exponent > 0; exponent /= 2) {
    if (exponent % 2) result = result * base;
    if (exponent > 1) base = base * base;
  }
  return result;
}

Numeric Power(Decimal base, Decimal exponent) {
  if (base.digits == 0 && exponent.digits < 0) FailZeroPower();
  if (base.digits == 0) return Encode(Decimal{exponent.digits == 0, 0});
  Decimal trimmed = *BigDecimal(exponent).Trimmed().Narrow();
  if (trimmed.scale > 0) {
    if (base.digits < 0) FailComplex();
    return Exponential(Logarithm(base) * QuadOf(exponent), base, exponent);
  }
  int scale = ScaleFor(0, base);
  int128 whole = DigitsAtScale(trimmed, 0).value_or(kLongestExactPower + 1);
  if (Magnitude(whole) >
      static_cast<uint128>(kLongestExactPower / (DigitCount(Magnitude(base.digits)) + abs(base.scale)))) {
    int sign = base.digits < 0 && trimmed.scale == 0 && trimmed.digits % 2 != 0 ? -1 : 1;
    Quad logarithm = Logarithm({static_cast<int128>(Magnitude(base.digits)), base.scale});
    return Rounded(sign * expf128(logarithm * QuadOf(exponent)), scale);
  }
  BigDecimal power = WholePower(base, Magnitude(whole));
  return Encode(whole < 0 ? BigDecimal(kOne).DividedBy(power, scale) : power.Rescaled(scale));
}

Numeric Exp(Decimal value) { return Exponential(QuadOf(value), value, kOne); }
Numeric Log10(Decimal value) { return Log({10, 0}, value); }

Numeric SpecialSqrt(Number value) {
  if (value.special < 0) FailNegativeRoot();
  return EncodeExactly(value);
}

Numeric SpecialLn(Number value) {
  CheckLogarithm(value);
  return EncodeExactly(value);
}

Numeric SpecialLog(Number base, Number value) {
  if (std::isnan(base.special) || std::isnan(value.special)) return {kNumericNaN};
  for (Number operand : {base, value}) CheckLogarithm(operand);
  return EncodeOutline(value.Outline() / base.Outline());
}

// Of a finite base, only its sign and its side of 1 matter. Of an exponent, its sign and whether it is whole or odd.
Numeric SpecialPower(Number base, Number exponent) {
  double x = base.Outline(), y = exponent.Outline();
  if (base.IsFinite()) x = ldexp(x, (BigDecimal(base.finite) * Decimal{int(x), 0} - kOne).Sign());
  const Decimal trimmed = *BigDecimal(exponent.finite).Trimmed().Narrow();
  const bool whole = y == 0 || trimmed.scale <= 0;
  if (trimmed.scale != 0 || trimmed.digits % 2 == 0) y *= 2;
  if (x == 0 && y < 0) FailZeroPower();
  if (x < 0 && !whole) FailComplex();
  return EncodeOutline(pow(x, y));
}

}  // namespace

BigDecimal SquareRoot(const BigDecimal &value, int scale) {
  if (value.Sign() == 0) return {};
  // Newton's method, from a guess that is right to 30 digits, doubles them at each step.
  int shift = value.WholeDigits() / 2;
  BigDecimal root = Exactly(sqrtf128(QuadOf(value * Decimal{1, 2 * shift}))) * Decimal{1, -shift};
  int working = std::max(scale, -shift) + kTrustedDigits / 2;
  for (int digits = kTrustedDigits; digits < shift + working; digits *= 2) {
    root = (root + value.DividedBy(root, working)).DividedBy(Decimal{2, 0}, working);
  }
  // The root may lie nearer to a half than any number of digits can tell, so an exact square decides the last one.
  BigDecimal below = root.Rescaled(scale, Rounding::kDown), half = below + Decimal{5, scale + 1};
  return (value - half * half).Sign() < 0 ? below : below + Decimal{1, scale};
}

void AddNumericMathematics(Registry &registry) {
  registry.Add("pg_numeric_sqrt", Unary<Sqrt>(SpecialSqrt));
  registry.Add("pg_numeric_exp", Unary<Exp>([](Number value) { return EncodeOutline(exp(value.special)); }));
  registry.Add("pg_numeric_ln", Unary<Ln>(SpecialLn));
  registry.Add("pg_numeric_log", Binary<Log>(SpecialLog));
  registry.Add("pg_numeric_log10", Unary<Log10>(SpecialLn));
  registry.Add("pg_numeric_power", Binary<Power>(SpecialPower));
}

}  // namespace colonnade::pg
