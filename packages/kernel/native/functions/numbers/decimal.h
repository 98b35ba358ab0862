// Exact numbers in 128 bits: their text, their scale, and the encoding of numeric.
#pragma once

#include <array>

#include "functions/numbers/big_decimal.h"

namespace colonnade::pg {

inline constexpr auto kPowersOfTen = [] {
  std::array<uint128, 39> powers{1};
  for (size_t at = 1; at < powers.size(); at++) powers[at] = powers[at - 1] * 10;
  return powers;
}();

inline constexpr int kNumericDigits = 34;

constexpr uint128 Magnitude(int128 value) { return value < 0 ? -static_cast<uint128>(value) : value; }

// Zero has none.
int DigitCount(uint128 value);

// Nothing if the result needs more than 127 bits.
std::optional<int128> DigitsAtScale(Decimal value, int scale, Rounding rounding = Rounding::kHalfAway);
std::optional<Decimal> NarrowSum(Decimal a, Decimal b);

// The digits of a decimal(precision, scale).
int128 FitDecimal(Decimal value, int precision, int scale);
[[noreturn]] void FailPrecision(Text value, int precision, int scale);

Decimal Decode(Numeric value);
// For a stored value: one that needs more than 34 digits is refused.
Numeric EncodeExactly(Decimal value);
Numeric EncodeExactly(const BigDecimal &value);
// For the result of arithmetic, whose fraction may be rounded to fit.
Numeric Encode(Decimal value);
Numeric Encode(const BigDecimal &value);

// The scale that PostgreSQL gives a quotient.
int QuotientScale(const BigDecimal &dividend, const BigDecimal &divisor);
Numeric Divide(Decimal dividend, Decimal divisor);

// Reads the common form, of up to 38 digits and no exponent. BigDecimal::Parse reads all.
std::optional<Decimal> ParsePlainDecimal(Text text);
std::string PlacePoint(bool negative, std::string digits, int scale);
std::string ToString(Decimal value);

Decimal DecimalOfFloat(double value, int significant_digits);

}  // namespace colonnade::pg
