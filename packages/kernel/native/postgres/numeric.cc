#include "postgres/numeric.h"

#include <cmath>

#include "functions/numbers/special.h"
#include "postgres/values.h"

namespace kernel {
namespace {

namespace pg = colonnade::pg;

// The third field of the header, which is 0 for a number that is not negative.
constexpr int kMinus = 0x4000, kNaN = 0xC000, kInfinity = 0xD000, kMinusInfinity = 0xF000;
constexpr int kHeaderFields = 4;
// So many groups of four digits fit every numeric.
constexpr int kNarrowGroups = 8;

}  // namespace

void AppendNumeric(Buffer &out, std::string_view text) {
  if (text.back() > '9') {
    // PostgreSQL gives an infinity a scale, which means nothing.
    const int sign = text == "NaN" ? kNaN : text.front() == '-' ? kMinusInfinity : kInfinity;
    for (int field : {0, 0, sign, sign == kNaN ? 0 : 32}) PushBigEndian<int16_t>(out, field);
    return;
  }
  const bool negative = text.front() == '-';
  text.remove_prefix(negative);
  const size_t whole = std::min(text.find('.'), text.size());
  const std::string_view fraction = text.substr(std::min(whole + 1, text.size()));
  std::string digits(-whole % 4, '0');
  digits.append(text, 0, whole).append(fraction).append(-fraction.size() % 4, '0');
  const size_t first = digits.find_first_not_of('0');
  const bool zero = first == std::string::npos;
  const int start = zero ? 0 : first / 4, end = zero ? 0 : digits.find_last_not_of('0') / 4 + 1;
  const int weight = zero ? 0 : int(whole + 3) / 4 - 1 - start;
  for (int field : {end - start, weight, negative ? kMinus : 0, int(fraction.size())})
    PushBigEndian<int16_t>(out, field);
  for (int group = start; group < end; group++) {
    int value = 0;
    for (int at = 4 * group; at < 4 * group + 4; at++) value = 10 * value + digits[at] - '0';
    PushBigEndian<int16_t>(out, value);
  }
}

std::string SendNumeric(std::string_view text) {
  Buffer out;
  AppendNumeric(out, text);
  return {reinterpret_cast<const char *>(out.data()), out.size()};
}

std::optional<__int128> ReceiveNumber(std::string_view binary, Type type, bool rounds) {
  auto field = [&](int at) { return uint8_t(binary[2 * at]) << 8 | uint8_t(binary[2 * at + 1]); };
  if (binary.size() < 2 * kHeaderFields || binary.size() != 2u * (kHeaderFields + field(0))) return std::nullopt;
  const int groups = field(0), weight = int16_t(field(1)), sign = field(2);
  if (sign == kNaN || sign == kInfinity || sign == kMinusInfinity) {
    const double special = sign == kNaN ? NAN : sign == kInfinity ? INFINITY : -INFINITY;
    if (type.kind == Kind::Decimal) pg::FailSpecialDecimal(special, type.precision, type.scale);
    return pg::EncodeOutline(special).bits;
  }
  if (sign != 0 && sign != kMinus) return std::nullopt;
  for (int group = 0; group < groups; group++) {
    if (field(kHeaderFields + group) > 9999) return std::nullopt;
  }
  const int scale = 4 * (groups - weight - 1);
  if (groups <= kNarrowGroups && std::abs(scale) <= 4 * kNarrowGroups) {
    __int128 digits = 0;
    for (int group = 0; group < groups; group++) digits = 10'000 * digits + field(kHeaderFields + group);
    const pg::Decimal number{sign ? -digits : digits, scale};
    return type.kind == Kind::Decimal ? pg::FitDecimal(number, type.precision, type.scale)
                                      : pg::EncodeExactly(number).bits;
  }
  std::string text(sign ? "-0" : "0");
  for (int group = 0; group < groups; group++) {
    for (int unit : {1000, 100, 10, 1}) text += char('0' + field(kHeaderFields + group) / unit % 10);
  }
  const auto number = pg::BigDecimal::Parse(text + 'e' + std::to_string(-scale));
  if (type.kind == Kind::Numeric) return (rounds ? pg::Encode(number) : pg::EncodeExactly(number)).bits;
  const auto narrow = number.Rescaled(type.scale).Narrow();
  if (!narrow) pg::FailPrecision(number.ToString(), type.precision, type.scale);
  return pg::FitDecimal(*narrow, type.precision, type.scale);
}

}  // namespace kernel
