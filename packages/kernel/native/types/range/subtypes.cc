#include <limits>

#include "functions/numbers/integer_text.h"
#include "functions/numbers/special.h"
#include "functions/time/calendar.h"
#include "functions/time/text.h"
#include "postgres/epoch.h"
#include "postgres/numeric.h"
#include "types/range/subtype.h"

namespace colonnade::pg {
namespace {

using MaybeValue = std::optional<int128>;

template <class Integer>
constexpr Subtype Whole(Text name) {
  constexpr const char *kType = sizeof(Integer) == 4 ? "integer" : "bigint";
  return {
      name,
      sizeof(Integer),
      [](Text text, const Zone &) -> int128 { return ReadInteger<Integer>(text, kType); },
      [](int128 value, const Zone &) { return std::to_string(int64_t(value)); },
      [](Text binary) { return binary.size() == sizeof(Integer) ? MaybeValue(FromBigEndian(binary)) : std::nullopt; },
      [](int128 value) { return ToBigEndian(value, sizeof(Integer)); },
      [](int128 value) {
        if (value == std::numeric_limits<Integer>::max()) Fail("22003", Concat({kType, " out of range"}));
        return MaybeValue(value + 1);
      }};
}

template <class Integer>
struct Moments {
  static MaybeValue Receive(Text binary) {
    if (binary.size() != sizeof(Integer)) return std::nullopt;
    const Integer sent = FromBigEndian(binary);
    const int128 value = kernel::FromPostgresEpoch(sent);
    if (sent == std::numeric_limits<Integer>::max() || sent == std::numeric_limits<Integer>::min()) return value;
    return sizeof(Integer) == 4 ? CheckedDate(value).days : CheckedTimestamp(value);
  }

  static std::string Send(int128 value) { return ToBigEndian(kernel::ToPostgresEpoch<Integer>(value), sizeof(Integer)); }
};

std::string SendNumeric(int128 value) { return kernel::SendNumeric(ToString(NumberOf({value}))); }

constexpr Subtype kSubtypes[] = {
    Whole<int32_t>("int4range"),
    Whole<int64_t>("int8range"),
    {"numrange", 16, [](Text text, const Zone &) { return ReadNumeric(text).bits; },
     [](int128 value, const Zone &) { return ToString(NumberOf({value})); },
     [](Text binary) { return kernel::ReceiveNumber(binary, {kernel::Kind::Numeric}, false); }, SendNumeric, nullptr},
    {"daterange", 4, [](Text text, const Zone &) -> int128 { return ReadDate(text).days; },
     [](int128 value, const Zone &) { return DateText({int32_t(value)}); }, Moments<int32_t>::Receive,
     Moments<int32_t>::Send,
     [](int128 value) {
       return IsFinite(Date{int32_t(value)}) ? MaybeValue(CheckedDate(value + 1).days) : std::nullopt;
     }},
    {"tsrange", 8, [](Text text, const Zone &) -> int128 { return ReadTimestamp(text).micros; },
     [](int128 value, const Zone &) { return TimestampText({int64_t(value)}); }, Moments<int64_t>::Receive,
     Moments<int64_t>::Send, nullptr},
    {"tstzrange", 8, [](Text text, const Zone &zone) -> int128 { return ReadInstant(text, zone).micros; },
     [](int128 value, const Zone &zone) { return InstantText({int64_t(value)}, zone); }, Moments<int64_t>::Receive,
     Moments<int64_t>::Send, nullptr},
};

}  // namespace

const Subtype &SubtypeOf(Text range_name) {
  for (const Subtype &subtype : kSubtypes) {
    if (subtype.name == range_name) return subtype;
  }
  FailOn("XX000", "internal error: no such range type", range_name);
}

}  // namespace colonnade::pg
