// NaN and the infinities, which a bare `numeric` has and a decimal has not.
#pragma once

#include "functions/numbers/decimal.h"

namespace colonnade::pg {

// The greatest exponent, with digits that no number has. So they sort as in PostgreSQL, where NaN is above all.
inline constexpr int128 kNumericInfinity = int128{16383} << 113 | kPowersOfTen[kNumericDigits];
inline constexpr int128 kNumericNaN = kNumericInfinity + 1;

constexpr bool IsSpecial(Numeric value) { return Magnitude(value.bits) >= kNumericInfinity; }

// A function that takes a `Decimal` refuses these values, and one that takes this gets them.
struct Number {
  Decimal finite;
  // 0, unless it is one of them.
  double special = 0;

  bool IsFinite() const { return special == 0; }
  // Beside such a value most arithmetic is that of doubles, and needs only a number's sign.
  double Outline() const { return IsFinite() ? (finite.digits > 0) - (finite.digits < 0) : special; }
};

Number NumberOf(Numeric value);
Numeric EncodeExactly(Number value);
// Takes NaN, an infinity, 0, 1 or -1.
Numeric EncodeOutline(double value);

// 0 for any other text.
double ParseSpecial(Text text);
Numeric ReadNumeric(Text text);
std::string ToString(Number value);

[[noreturn]] void FailSpecialDecimal(double special, int precision, int scale);

}  // namespace colonnade::pg
