#include "types/jsonpath/numbers.h"

#include <stdexcept>

#include "functions/json/scanner.h"
#include "functions/numbers/decimal.h"
#include "functions/numbers/floats.h"
#include "types/jsonb/text.h"

namespace colonnade::pg::jsonpath {
namespace {

using jsonb::Kind;
using jsonb::Value;

constexpr int kMaxScale = 16383;

std::string Stored(const BigDecimal &number) {
  const auto plain = jsonb::PlainNumber(number.Rescaled(std::min(number.Scale(), kMaxScale)).ToString());
  if (!plain) throw PathError{"22003", "value overflows numeric format"};
  return jsonb::ScalarOf(Kind::kNumber, *plain);
}

std::optional<double> FiniteDouble(Text text) {
  try {
    const double value = ParseFloat<double>(text);
    return std::isfinite(value) ? std::optional(value) : std::nullopt;
  } catch (const std::runtime_error &) {
    return CheckCancelled(), std::nullopt;
  }
}

}  // namespace

std::string Arithmetic(char name, Value left, Value right) {
  const BigDecimal a = BigDecimal::Parse(left.text()), b = BigDecimal::Parse(right.text());
  if (name == '+') return Stored(a + b);
  if (name == '-') return Stored(a - b);
  if (name == '*') return Stored(a * b);
  if (b.Sign() == 0) throw PathError{"22012", "division by zero"};
  return Stored(name == '/' ? a.DividedBy(b, QuotientScale(a, b)) : a - a.DividedBy(b, 0, Rounding::kTowardZero) * b);
}

std::string Applied(Text name, Value number) {
  const BigDecimal value = BigDecimal::Parse(number.text());
  if (name == "floor" || name == "ceiling")
    return Stored(value.Rescaled(0, name == "floor" ? Rounding::kDown : Rounding::kUp));
  return Stored(name == "-" || (name == "abs" && value.Sign() < 0) ? -value : value);
}

std::string AsDouble(Value item) {
  if (!item.Is(Kind::kNumber) && !item.Is(Kind::kString))
    throw PathError{"22036", "jsonpath item method .double() can only be applied to a string or numeric value"};
  const auto value = FiniteDouble(item.text());
  if (!value) throw PathError{"22036", "the argument of jsonpath item method .double() is no double precision number"};
  return item.Is(Kind::kNumber) ? std::string(item.stored()) : Stored(DecimalOfFloat(*value, 15));
}

int32_t AsIndex(Value number) {
  const auto index = JsonIndex(number.text().substr(0, number.text().find('.')));
  if (!index) throw PathError{"22033", "jsonpath array subscript is out of integer range"};
  return *index;
}

}  // namespace colonnade::pg::jsonpath
