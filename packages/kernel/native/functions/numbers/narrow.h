// What BigDecimal computes, for numbers whose steps fit in 128 bits. Each gives nothing for others.
#pragma once

#include "functions/numbers/decimal.h"

namespace colonnade::pg {

// A 128-bit division is a call, and several times slower.
inline uint128 WholeQuotient(uint128 dividend, uint128 divisor) {
  return (dividend | divisor) >> 64 ? dividend / divisor : uint64_t(dividend) / uint64_t(divisor);
}

std::optional<Decimal> NarrowProduct(Decimal a, Decimal b);
// At the scale that PostgreSQL gives it. The divisor is not zero.
std::optional<Decimal> NarrowQuotient(Decimal dividend, Decimal divisor);
// Rounded to the scale.
std::optional<Decimal> NarrowSquareRoot(Decimal value, int scale);
// Nothing also if the value is not finite, or has more places than `scale`. It is quicker than `Decode`.
std::optional<int128> ExactDigits(Numeric value, int scale);

}  // namespace colonnade::pg
