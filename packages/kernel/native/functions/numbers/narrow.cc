#include "functions/numbers/narrow.h"

#include <cmath>

namespace colonnade::pg {

std::optional<Decimal> NarrowProduct(Decimal a, Decimal b) {
  Decimal product{0, a.scale + b.scale};
  return __builtin_mul_overflow(a.digits, b.digits, &product.digits) ? std::nullopt : std::optional(product);
}

// The square may have more than 128 bits. Its distance from that of a good guess has fewer, and so wrapping around is exact.
std::optional<Decimal> NarrowSquareRoot(Decimal value, int scale) {
  if (value.digits == 0) return Decimal{0, 0};
  const int shift = 2 * scale - value.scale;
  if (value.digits < 0 || shift < 0 || shift > 38 || DigitCount(value.digits) + shift > 48) return std::nullopt;
  const uint128 square = value.digits * kPowersOfTen[shift];
  const double guess = std::sqrt(static_cast<double>(value.digits) * static_cast<double>(kPowersOfTen[shift]));
  int128 root = guess;
  auto excess = [&] { return static_cast<int128>(square - static_cast<uint128>(root) * root); };
  root += static_cast<int64_t>(static_cast<double>(excess()) / (2 * guess));
  while (excess() < 0) root--;
  while (excess() > 2 * root) root++;
  return Decimal{root + (excess() > root), scale};
}

}  // namespace colonnade::pg
