#pragma once

#include "functions/values.h"

namespace colonnade::pg {

enum class Rounding { kHalfAway, kTowardZero, kDown, kUp };

// An exact number of any length, for the steps that outgrow 128 bits.
class BigDecimal {
 public:
  BigDecimal() = default;
  BigDecimal(Decimal value);
  // Reads PostgreSQL's syntax for numeric.
  static BigDecimal Parse(Text text);

  int Sign() const { return limbs_.empty() ? 0 : negative_ ? -1 : 1; }
  int Scale() const { return scale_; }
  // The count of digits before the point, which is negative if zeros follow the point.
  int WholeDigits() const;
  // With no zero at the end of its digits.
  BigDecimal Trimmed() const;
  // Nothing if it has over 38 digits.
  std::optional<Decimal> Narrow() const;
  std::string ToString() const;

  BigDecimal Rescaled(int scale, Rounding rounding = Rounding::kHalfAway) const;
  BigDecimal DividedBy(const BigDecimal &divisor, int scale, Rounding rounding = Rounding::kHalfAway) const;
  BigDecimal operator-() const;
  BigDecimal operator+(const BigDecimal &other) const;
  BigDecimal operator-(const BigDecimal &other) const { return *this + -other; }
  BigDecimal operator*(const BigDecimal &other) const;

 private:
  // In base 10^9, the least first, with no leading zero.
  std::vector<uint32_t> limbs_;
  bool negative_ = false;
  int scale_ = 0;
};

}  // namespace colonnade::pg
