#include <charconv>
#include <limits>

#include "functions/groups.h"
#include "functions/numbers/floats.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

template <class Integer>
void AddIntegerCasts(Registry &registry, const char *type) {
  using Limits = std::numeric_limits<Integer>;
  registry.Add(Concat({"pg_read_", type}), [type](Text text) {
    Text number = TrimSpaces(text);
    if (number.size() > 1 && number[0] == '+' && number[1] != '-') number.remove_prefix(1);
    Integer value = 0;
    auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
    if (error == std::errc::invalid_argument || end != number.data() + number.size()) FailSyntax(type, text);
    if (error != std::errc()) Fail("22003", Concat({"value \"", text, "\" is out of range for type ", type}));
    return value;
  });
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

bool ReadBoolean(Text text) {
  std::string word = Lower(TrimSpaces(text));
  if (IsAmong(word, "t true 1 y yes on tr tru ye")) return true;
  if (IsAmong(word, "f false 0 n no off fa fal fals of")) return false;
  FailSyntax("boolean", text);
}

int128 ReadDecimal(Text text, int precision, int scale) {
  auto value = ParsePlainDecimal(text);
  if (!value) value = BigDecimal::Parse(text).Rescaled(scale).Narrow();
  auto digits = value ? DigitsAtScale(*value, scale) : std::nullopt;
  if (!digits || Magnitude(*digits) >= kPowersOfTen[precision]) FailPrecision(text, precision, scale);
  return *digits;
}

Numeric ReadNumeric(Text text) {
  auto plain = ParsePlainDecimal(text);
  return plain ? EncodeExactly(*plain) : EncodeExactly(BigDecimal::Parse(text));
}

}  // namespace

void AddNumberCasts(Registry &registry) {
  registry.Add("pg_read_boolean", ReadBoolean);
  registry.Add("pg_text", [](bool value) { return Text(value ? "t" : "f"); });

  AddIntegerCasts<int16_t>(registry, "smallint");
  AddIntegerCasts<int32_t>(registry, "integer");
  AddIntegerCasts<int64_t>(registry, "bigint");

  registry.Add("pg_read_real", &ParseFloat<float>);
  registry.Add("pg_read_double", &ParseFloat<double>);
  registry.Add("pg_to_real", &FloatOf<float>);
  registry.Add("pg_to_double", &FloatOf<double>);
  registry.Add("pg_float_to_real", [](double value) { return Checked<float>(value, std::isinf(value), value == 0); });
  registry.Add("pg_text", &FloatText<float>);
  registry.Add("pg_text", &FloatText<double>);

  registry.Add("pg_read_numeric", ReadNumeric);
  registry.Add("pg_to_numeric", [](Decimal value) { return EncodeExactly(value); });
  registry.Add("pg_number_text", ToString);
  registry.AddForDecimals("pg_read_decimal", 18, [](int scale, auto zero) {
    return [scale](Text text, int32_t precision) -> decltype(zero) { return ReadDecimal(text, precision, scale); };
  });
  registry.AddForDecimals("pg_to_decimal", 18, [](int scale, auto zero) {
    return [scale](Decimal value, int32_t precision) -> decltype(zero) { return FitDecimal(value, precision, scale); };
  });
}

}  // namespace colonnade::pg
