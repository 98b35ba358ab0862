#include <limits>

#include "functions/binding/number.h"
#include "functions/groups.h"
#include "functions/numbers/floats.h"
#include "functions/numbers/integer_text.h"
#include "functions/readers.h"

namespace colonnade::pg {
namespace {

template <class Integer>
void AddIntegerCasts(Registry &registry, const char *type) {
  using Limits = std::numeric_limits<Integer>;
  registry.Add(Concat({"pg_read_", type}), [type](Text text) { return ReadInteger<Integer>(text, type); });
  registry.Add(Concat({"pg_to_", type}), [type](Decimal value) {
    auto whole = DigitsAtScale(value, 0);
    if (!whole || *whole < Limits::min() || *whole > Limits::max()) Fail("22003", Concat({type, " out of range"}));
    return static_cast<Integer>(*whole);
  });
  registry.Add(Concat({"pg_float_to_", type}), [type](double value) {
    double whole = std::rint(value), lowest = Limits::min();
    if (!(whole >= lowest && whole < -lowest)) Fail("22003", Concat({type, " out of range"}));
    return static_cast<Integer>(whole);
  });
}

int128 ReadDecimal(Text text, int precision, int scale) {
  auto value = ParsePlainDecimal(text);
  if (double special = value ? 0 : ParseSpecial(text)) FailSpecialDecimal(special, precision, scale);
  if (!value) value = BigDecimal::Parse(text).Rescaled(scale).Narrow();
  auto digits = value ? DigitsAtScale(*value, scale) : std::nullopt;
  if (!digits || Magnitude(*digits) >= kPowersOfTen[precision]) FailPrecision(text, precision, scale);
  return *digits;
}

template <class Float>
Float FloatOfNumber(Number value) {
  return value.IsFinite() ? FloatOf<Float>(value.finite) : value.special;
}

}  // namespace

bool ReadBoolean(Text text) {
  std::string word = Lower(TrimSpaces(text));
  if (IsAmong(word, "t true 1 y yes on tr tru ye")) return true;
  if (IsAmong(word, "f false 0 n no off fa fal fals of")) return false;
  FailSyntax("boolean", text);
}

void AddNumberCasts(Registry &registry) {
  registry.Add("pg_read_boolean", ReadBoolean);
  registry.Add("pg_text", [](bool value) { return Text(value ? "t" : "f"); });

  AddIntegerCasts<int16_t>(registry, "smallint");
  AddIntegerCasts<int32_t>(registry, "integer");
  AddIntegerCasts<int64_t>(registry, "bigint");

  registry.Add("pg_read_real", &ParseFloat<float>);
  registry.Add("pg_read_double", &ParseFloat<double>);
  registry.Add("pg_to_real", &FloatOfNumber<float>);
  registry.Add("pg_to_double", &FloatOfNumber<double>);
  registry.Add("pg_float_to_real", [](double value) { return Checked<float>(value, std::isinf(value), value == 0); });
  registry.Add("pg_text", &FloatText<float>);
  registry.Add("pg_text", &FloatText<double>);

  registry.Add("pg_read_numeric", ReadNumeric);
  registry.Add("pg_to_numeric", [](Number value) { return EncodeExactly(value); });
  registry.Add("pg_number_text", [](Number value) { return ToString(value); });
  registry.AddForDecimals("pg_read_decimal", 18, [](int scale, auto zero) {
    return [scale](Text text, int32_t precision) -> decltype(zero) { return ReadDecimal(text, precision, scale); };
  });
  registry.AddForDecimals("pg_to_decimal", 18, [](int scale, auto zero) {
    return [scale](Number value, int32_t precision) -> decltype(zero) {
      if (!value.IsFinite()) FailSpecialDecimal(value.special, precision, scale);
      return FitDecimal(value.finite, precision, scale);
    };
  });
}

}  // namespace colonnade::pg
