// Numbers and booleans within a row, which holds their text.
#include <cstring>

#include "functions/numbers/floats.h"
#include "functions/numbers/integer_text.h"
#include "functions/numbers/special.h"
#include "functions/readers.h"
#include "postgres/numeric.h"
#include "types/jsonb/compare.h"
#include "types/row/field_type.h"

namespace colonnade::pg::row {
namespace {

struct BooleanType : FieldType {
  std::string Read(Text text, const Zone &) const override { return ReadBoolean(text) ? "t" : "f"; }
  std::string Receive(Text binary) const override { return ReceiveInteger(binary, 1) ? "t" : "f"; }
  std::string Send(Text stored) const override { return ToBigEndian(stored == "t", 1); }
  std::string Key(Text stored) const override { return std::string(stored); }
};

template <class Integer>
struct IntegerType : FieldType {
  Integer Value(Text text) const {
    return ReadInteger<Integer>(text, sizeof(Integer) == 2 ? "smallint" : sizeof(Integer) == 4 ? "integer" : "bigint");
  }
  std::string Read(Text text, const Zone &) const override { return std::to_string(Value(text)); }
  std::string Receive(Text binary) const override {
    return std::to_string(Integer(ReceiveInteger(binary, sizeof(Integer))));
  }
  std::string Send(Text stored) const override { return ToBigEndian(Value(stored), sizeof(Integer)); }
  std::string Key(Text stored) const override { return ToOrdered(Value(stored), sizeof(Integer)); }
};

template <class Float, class Bits>
struct FloatType : FieldType {
  static Bits BitsOf(Float value) {
    Bits bits;
    return std::memcpy(&bits, &value, sizeof bits), bits;
  }
  std::string Read(Text text, const Zone &) const override { return FloatText(ParseFloat<Float>(text)); }
  std::string Receive(Text binary) const override {
    const Bits bits = ReceiveInteger(binary, sizeof(Bits));
    Float value;
    return std::memcpy(&value, &bits, sizeof bits), FloatText(value);
  }
  std::string Send(Text stored) const override { return ToBigEndian(BitsOf(ParseFloat<Float>(stored)), sizeof(Bits)); }
  // The zeros are equal, and NaN is above all.
  std::string Key(Text stored) const override {
    const Float value = ParseFloat<Float>(stored);
    const Bits magnitude = BitsOf(std::isnan(value) ? Float(INFINITY) : std::abs(value)) + std::isnan(value);
    return ToOrdered(value < 0 ? -magnitude : magnitude, sizeof(Bits));
  }
};

struct NumericType : FieldType {
  NumericType(int precision, int scale) : precision(precision), scale(scale) {}
  const int precision, scale;

  std::string Read(Text text, const Zone &) const override {
    if (const double special = ParseSpecial(text)) {
      if (precision >= 0 && !std::isnan(special)) FailSpecialDecimal(special, precision, scale);
      return ToString(Number{{}, special});
    }
    if (precision < 0) return ToString(NumberOf(ReadNumeric(text)));
    const auto value = BigDecimal::Parse(text).Rescaled(scale).Narrow();
    if (!value) FailPrecision(text, precision, scale);
    return ToString(Decimal{FitDecimal(*value, precision, scale), scale});
  }

  std::string Receive(Text binary) const override {
    const bool fixed = precision >= 0 && !(binary.size() == 8 && uint8_t(binary[4]) >= 0xC0);
    const kernel::Type type{fixed ? kernel::Kind::Decimal : kernel::Kind::Numeric, false, uint8_t(precision),
                            uint8_t(scale)};
    const auto number = kernel::ReceiveNumber(binary, type, false);
    if (!number) FailBinary("numeric");
    return Read(fixed ? ToString(Decimal{*number, scale}) : ToString(NumberOf({*number})), kUtc);
  }

  std::string Send(Text stored) const override {
    return kernel::SendNumeric(stored);
  }

  std::string Key(Text stored) const override {
    if (!IsDigit(stored.back())) return stored == "NaN" ? "d" : stored[0] == '-' ? "a" : "c";
    return 'b' + jsonb::SortKey(jsonb::Value(jsonb::ScalarOf(jsonb::Kind::kNumber, stored)));
  }
};

}  // namespace

std::unique_ptr<FieldType> NumberType(Text name, int precision, int scale) {
  if (name == "boolean") return std::make_unique<BooleanType>();
  if (name == "smallint") return std::make_unique<IntegerType<int16_t>>();
  if (name == "integer") return std::make_unique<IntegerType<int32_t>>();
  if (name == "bigint") return std::make_unique<IntegerType<int64_t>>();
  if (name == "real") return std::make_unique<FloatType<float, int32_t>>();
  if (name == "double") return std::make_unique<FloatType<double, int64_t>>();
  if (name == "numeric" || name == "decimal") return std::make_unique<NumericType>(precision, scale);
  return nullptr;
}

}  // namespace colonnade::pg::row
