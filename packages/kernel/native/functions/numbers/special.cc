#include "functions/numbers/special.h"

#include <cmath>

#include "functions/text/characters.h"

namespace colonnade::pg {

Number NumberOf(Numeric value) {
  if (!IsSpecial(value)) return {Decode(value)};
  return {{0, 0}, value.bits == kNumericNaN ? NAN : value.bits > 0 ? INFINITY : -INFINITY};
}

Numeric EncodeExactly(Number value) {
  return value.IsFinite() ? EncodeExactly(value.finite) : EncodeOutline(value.special);
}

Numeric EncodeOutline(double value) {
  if (std::isfinite(value)) return EncodeExactly(Decimal{int(value), 0});
  return {std::isnan(value) ? kNumericNaN : value > 0 ? kNumericInfinity : -kNumericInfinity};
}

double ParseSpecial(Text text) {
  Cursor cursor{TrimSpaces(text)};
  const bool negative = cursor.TakeSign();
  if (!IsLetter(cursor.Peek()) || cursor.Rest().size() > 8) return 0;
  const std::string word = Lower(cursor.Rest());
  if (word == "nan" && cursor.at == 0) return NAN;
  return !IsAmong(word, "inf infinity") ? 0 : negative ? -INFINITY : INFINITY;
}

Numeric ReadNumeric(Text text) {
  if (auto plain = ParsePlainDecimal(text)) return EncodeExactly(*plain);
  const double special = ParseSpecial(text);
  return special != 0 ? EncodeOutline(special) : EncodeExactly(BigDecimal::Parse(text));
}

std::string ToString(Number value) {
  if (value.IsFinite()) return ToString(value.finite);
  return std::isnan(value.special) ? "NaN" : value.special > 0 ? "Infinity" : "-Infinity";
}

void FailSpecialDecimal(double special, int precision, int scale) {
  if (!std::isnan(special)) FailPrecision(ToString(Number{{0, 0}, special}), precision, scale);
  Fail("0A000", Concat({"NaN is not supported in numeric(", std::to_string(precision), ",", std::to_string(scale),
                        "): give the column no precision (ALTER TABLE ... ALTER COLUMN ... TYPE numeric), after which a "
                        "subscription goes on by itself, or pass nullif(value, 'NaN')"}));
}

}  // namespace colonnade::pg
