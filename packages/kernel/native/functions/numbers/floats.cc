#include "functions/numbers/floats.h"

#include <stdlib.h>

#include <charconv>
#include <limits>

#include "functions/numbers/decimal.h"
#include "functions/text/characters.h"

namespace colonnade::pg {

template <class Float>
Float ParseFloat(Text text) {
  const char *type = sizeof(Float) == 4 ? "real" : "double precision";
  Text number = TrimSpaces(text);
  if (StartsWith(number, "+") && !StartsWith(number, "+-")) number.remove_prefix(1);
  Float value = 0;
  auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
  if (error == std::errc::invalid_argument || end != number.data() + number.size()) FailSyntax(type, text);
  if (error != std::errc()) Fail("22003", Concat({"\"", text, "\" is out of range for type ", type}));
  return std::isnan(value) ? std::numeric_limits<Float>::quiet_NaN() : value;
}

template <class Float>
std::string FloatText(Float value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  Float size = std::abs(value);
  bool plain = size == 0 || (size >= Float(1e-4) && size < (sizeof(Float) == 4 ? 1e6 : 1e15));
  char buffer[40];
  auto format = plain ? std::chars_format::fixed : std::chars_format::scientific;
  std::string text(buffer, std::to_chars(buffer, std::end(buffer), value, format).ptr);
  if (size < Float(uint64_t{1} << std::numeric_limits<Float>::digits)) return text;
  // PostgreSQL never writes a number that lies exactly between two floats, which only a large integer can.
  auto is_inside = [&] {
    _Float128 written = strtof128(text.c_str(), nullptr), mirrored = 2 * written - value;
    return static_cast<Float>(written) == value && (written == value || static_cast<Float>(mirrored) != mirrored);
  };
  for (int decimals = std::max<int>(text.find('e') - (value < 0) - 1, 1); !is_inside(); decimals++) {
    text.assign(buffer, std::to_chars(buffer, std::end(buffer), value, format, decimals).ptr);
  }
  return text;
}

// One division rounds correctly when both its operands are exact.
template <class Float>
Float FloatOf(Decimal value) {
  constexpr int kExactPowers = sizeof(Float) == 4 ? 10 : 19;
  if (Magnitude(value.digits) >> std::numeric_limits<Float>::digits || value.scale < 0 || value.scale > kExactPowers) {
    return ParseFloat<Float>(ToString(value));
  }
  return static_cast<Float>(static_cast<int64_t>(value.digits)) / static_cast<uint64_t>(kPowersOfTen[value.scale]);
}

template float ParseFloat(Text);
template double ParseFloat(Text);
template std::string FloatText(float);
template std::string FloatText(double);
template float FloatOf(Decimal);
template double FloatOf(Decimal);

}  // namespace colonnade::pg
