#include "functions/numbers/decimal.h"

#include <charconv>
#include <cmath>

#include "functions/numbers/narrow.h"
#include "functions/numbers/special.h"
#include "functions/text/characters.h"

namespace colonnade::pg {
namespace {

constexpr int kBias = 6176;
constexpr int kMantissaBits = 113;
constexpr int kQuotientDigits = 16;
constexpr int kMaxQuotientScale = 1000;

// Multiplying by the inverse of 5^zeros is far cheaper than a 128-bit division. It is exact if it gives at most `most`.
struct InverseOfFives {
  uint128 inverse, most;
};

constexpr auto kInverses = [] {
  std::array<InverseOfFives, kNumericDigits + 1> inverses{};
  for (size_t zeros = 0; zeros < inverses.size(); zeros++) {
    uint128 fives = kPowersOfTen[zeros] >> zeros, inverse = fives;
    for (int step = 0; step < 7; step++) inverse *= 2 - fives * inverse;
    inverses[zeros] = {inverse, ~uint128{0} / fives};
  }
  return inverses;
}();

// Divides by 10^zeros if that is exact.
inline bool DropZeros(uint128 &digits, int zeros) {
  if (digits & ((uint128{1} << zeros) - 1)) return false;
  const uint128 quotient = (digits >> zeros) * kInverses[zeros].inverse;
  if (quotient > kInverses[zeros].most) return false;
  digits = quotient;
  return true;
}

template <int... Steps>
Decimal Stripped(uint128 digits, int scale, bool negative) {
  ((scale -= DropZeros(digits, Steps) ? Steps : 0), ...);
  return {negative ? -static_cast<int128>(digits) : static_cast<int128>(digits), scale};
}

Decimal Trimmed(Decimal value) {
  return Stripped<32, 16, 8, 4, 2, 1>(Magnitude(value.digits), value.scale, value.digits < 0);
}

[[noreturn]] void FailSpecial() { Fail("0A000", "NaN and infinity are not supported in this function or cast"); }

[[noreturn]] __attribute__((noinline)) void FailDigits(Text value) {
  Fail("22003", Concat({"value \"", value, "\" has more than 34 significant digits"}));
}

// PostgreSQL keeps digits in groups of four, and sizes a quotient by the first group of each operand.
struct LeadingGroup {
  int weight = 0;
  int value = 0;

  explicit LeadingGroup(Decimal number) {
    if (number.digits == 0) return;
    const uint128 digits = Magnitude(number.digits);
    weight = (DigitCount(digits) - number.scale - 1) >> 2;
    // The group has one to four of the digits, so this is from -3 to 38.
    const int after = number.scale + 4 * weight;
    value = after > 0 ? WholeQuotient(digits, kPowersOfTen[after]) : uint64_t(digits) * uint64_t(kPowersOfTen[-after]);
  }
};

int QuotientScale(LeadingGroup dividend, LeadingGroup divisor, int least) {
  int weight = dividend.weight - divisor.weight - (dividend.value <= divisor.value);
  return std::min(std::max({kQuotientDigits - 4 * weight, least, 0}), kMaxQuotientScale);
}

// Of the dividend followed by some zeros, rounded. It brings down as many at a time as a remainder has room for.
__attribute__((noinline)) std::optional<uint128> LongQuotient(uint128 dividend, int zeros, uint128 divisor) {
  const int room = 38 - DigitCount(divisor);
  uint128 quotient = dividend / divisor, remainder = dividend - quotient * divisor;
  while (zeros > 0) {
    const int step = std::min(zeros, room);
    if (step <= 0 || DigitCount(quotient) + step > 37) return std::nullopt;
    remainder *= kPowersOfTen[step];
    const uint128 digits = remainder / divisor;
    quotient = quotient * kPowersOfTen[step] + digits;
    remainder -= digits * divisor;
    zeros -= step;
  }
  return quotient + (remainder >= divisor - remainder);
}

}  // namespace

int DigitCount(uint128 value) {
  uint64_t high = value >> 64, low = value;
  int bits = high ? 128 - __builtin_clzll(high) : low ? 64 - __builtin_clzll(low) : 0;
  int guess = bits * 1233 >> 12;
  return guess + (value >= kPowersOfTen[guess]);
}

std::optional<int128> DigitsAtScale(Decimal value, int scale, Rounding rounding) {
  int shift = scale - value.scale;
  if (shift == 0 || value.digits == 0) return value.digits;
  if (shift > 0) {
    int128 digits;
    if (shift > 38 || __builtin_mul_overflow(value.digits, static_cast<int128>(kPowersOfTen[shift]), &digits))
      return std::nullopt;
    return digits;
  }
  uint128 magnitude = Magnitude(value.digits), unit = shift < -38 ? ~uint128{0} : kPowersOfTen[-shift];
  uint128 quotient = WholeQuotient(magnitude, unit), remainder = magnitude - quotient * unit;
  if (rounding == Rounding::kHalfAway) quotient += remainder >= unit - remainder;
  else quotient += remainder != 0 && rounding == (value.digits < 0 ? Rounding::kDown : Rounding::kUp);
  return value.digits < 0 ? -static_cast<int128>(quotient) : static_cast<int128>(quotient);
}

std::optional<Decimal> NarrowSum(Decimal a, Decimal b) {
  Decimal sum{0, std::max(a.scale, b.scale)};
  auto left = DigitsAtScale(a, sum.scale), right = DigitsAtScale(b, sum.scale);
  if (!left || !right || __builtin_add_overflow(*left, *right, &sum.digits)) return std::nullopt;
  return sum;
}

void FailPrecision(Text value, int precision, int scale) {
  Fail("22003", Concat({"numeric field overflow: \"", value, "\" does not fit numeric(", std::to_string(precision), ",",
                        std::to_string(scale), ")"}));
}

int128 FitDecimal(Decimal value, int precision, int scale) {
  auto digits = DigitsAtScale(value, scale);
  if (!digits || Magnitude(*digits) >= kPowersOfTen[precision]) FailPrecision(ToString(value), precision, scale);
  return *digits;
}

Decimal Decode(Numeric value) {
  if (value.bits == 0) return {0, 0};
  if (IsSpecial(value)) FailSpecial();
  uint128 bits = Magnitude(value.bits);
  int128 mantissa = bits & ((uint128{1} << kMantissaBits) - 1);
  return Trimmed({value.bits < 0 ? -mantissa : mantissa, kBias - static_cast<int>(bits >> kMantissaBits)});
}

std::optional<int128> ExactDigits(Numeric value, int scale) {
  if (value.bits == 0) return 0;
  const uint128 bits = Magnitude(value.bits);
  const int zeros = kBias - static_cast<int>(bits >> kMantissaBits) - scale;
  uint128 digits = bits & ((uint128{1} << kMantissaBits) - 1);
  if (IsSpecial(value) || zeros < 0 || zeros > kNumericDigits || !DropZeros(digits, zeros)) return std::nullopt;
  return value.bits < 0 ? -static_cast<int128>(digits) : static_cast<int128>(digits);
}

Numeric EncodeExactly(Decimal value) {
  if (value.digits == 0) return {0};
  if (Magnitude(value.digits) >= kPowersOfTen[kNumericDigits]) value = Trimmed(value);
  int spare = kNumericDigits - DigitCount(Magnitude(value.digits));
  if (spare < 0) FailDigits(ToString(value));
  int exponent = kBias - value.scale - spare;
  if (exponent <= 0 || exponent >= 1 << 14) Fail("22003", "value overflows numeric format");
  int128 bits = static_cast<uint128>(exponent) << kMantissaBits | Magnitude(value.digits) * kPowersOfTen[spare];
  return {value.digits < 0 ? -bits : bits};
}

Numeric EncodeExactly(const BigDecimal &value) {
  auto narrow = value.Narrow();
  if (!narrow) narrow = value.Trimmed().Narrow();
  if (!narrow) FailDigits(value.ToString());
  return EncodeExactly(*narrow);
}

Numeric Encode(Decimal value) {
  if (Magnitude(value.digits) < kPowersOfTen[kNumericDigits]) return EncodeExactly(value);
  int excess = std::min(DigitCount(Magnitude(value.digits)) - kNumericDigits, value.scale);
  if (excess > 0) value = {*DigitsAtScale(value, value.scale - excess), value.scale - excess};
  return EncodeExactly(value);
}

Numeric Encode(const BigDecimal &value) {
  return EncodeExactly(value.Rescaled(std::min(value.Scale(), std::max(0, kNumericDigits - value.WholeDigits()))));
}

int QuotientScale(const BigDecimal &dividend, const BigDecimal &divisor) {
  auto leading = [](const BigDecimal &value) {
    return LeadingGroup(*value.Rescaled(4 - value.WholeDigits(), Rounding::kTowardZero).Narrow());
  };
  return QuotientScale(leading(dividend), leading(divisor), std::max(dividend.Scale(), divisor.Scale()));
}

std::optional<Decimal> NarrowQuotient(Decimal dividend, Decimal divisor) {
  int scale = QuotientScale(LeadingGroup(dividend), LeadingGroup(divisor), std::max(dividend.scale, divisor.scale));
  int working = scale + divisor.scale;
  if (working < dividend.scale) return std::nullopt;
  const auto shifted = DigitsAtScale(dividend, working);
  const uint128 by = Magnitude(divisor.digits);
  const auto rounded = shifted ? WholeQuotient(Magnitude(*shifted) + by / 2, by)
                               : LongQuotient(Magnitude(dividend.digits), working - dividend.scale, by);
  if (!rounded) return std::nullopt;
  const int128 quotient = *rounded;
  return Decimal{(dividend.digits < 0) != (divisor.digits < 0) ? -quotient : quotient, scale};
}

// Inlining keeps the 128-bit steps in registers.
__attribute__((flatten)) static std::optional<Numeric> EncodedQuotient(Decimal dividend, Decimal divisor) {
  const auto quotient = NarrowQuotient(dividend, divisor);
  if (!quotient || Magnitude(quotient->digits) >= kPowersOfTen[kNumericDigits]) return std::nullopt;
  return EncodeExactly(*quotient);
}

Numeric Divide(Decimal dividend, Decimal divisor) {
  if (divisor.digits == 0) FailDivision();
  if (const auto quotient = EncodedQuotient(dividend, divisor)) return *quotient;
  if (const auto quotient = NarrowQuotient(dividend, divisor)) return Encode(*quotient);
  int scale = QuotientScale(LeadingGroup(dividend), LeadingGroup(divisor), std::max(dividend.scale, divisor.scale));
  return Encode(BigDecimal(dividend).DividedBy(divisor, scale));
}

std::optional<Decimal> ParsePlainDecimal(Text text) {
  Cursor cursor{text};
  bool negative = cursor.TakeSign();
  Text whole = cursor.TakeWhile(IsDigit), fraction = cursor.Take('.') ? cursor.TakeWhile(IsDigit) : "";
  size_t length = whole.size() + fraction.size();
  if (!cursor.Done() || length == 0 || length > 38) return std::nullopt;
  int128 digits = 0;
  for (Text part : {whole, fraction}) {
    for (char c : part) digits = digits * 10 + (c - '0');
  }
  return Decimal{negative ? -digits : digits, static_cast<int>(fraction.size())};
}

std::string PlacePoint(bool negative, std::string digits, int scale) {
  if (scale <= 0) digits.append(digits.empty() ? 1 : -scale, '0');
  if (scale > 0) {
    digits.insert(0, std::max(0, scale + 1 - static_cast<int>(digits.size())), '0');
    digits.insert(digits.size() - scale, 1, '.');
  }
  return negative ? "-" + digits : digits;
}

__attribute__((noinline)) std::string ToString(Decimal value) {
  uint128 magnitude = Magnitude(value.digits);
  if (magnitude >> 64) return BigDecimal(value).ToString();
  return PlacePoint(value.digits < 0, magnitude ? std::to_string(static_cast<uint64_t>(magnitude)) : "", value.scale);
}

Decimal DecimalOfFloat(double value, int significant_digits) {
  if (!std::isfinite(value)) FailSpecial();
  if (value == 0) return {0, 0};
  char buffer[32];
  auto written = std::to_chars(buffer, std::end(buffer), value, std::chars_format::scientific, significant_digits - 1);
  *written.ptr = 0;
  Text text = buffer;
  size_t mark = text.find('e');
  Decimal result = *ParsePlainDecimal(text.substr(0, mark));
  result.scale -= std::atoi(buffer + mark + 1);
  return Trimmed(result);
}

}  // namespace colonnade::pg
