// A range's text and binary forms.
#include "functions/text/characters.h"
#include "types/quoted_part.h"
#include "types/range/subtype.h"

namespace colonnade::pg {
namespace {

// The binary form is a byte of these, and then each bound that there is, after its length.
constexpr int kEmpty = 1, kLowerInclusive = 2, kUpperInclusive = 4, kNoLower = 8, kNoUpper = 16;

[[noreturn]] void Malformed(const Cursor &cursor) { FailOn("22P02", "malformed range literal", cursor.text); }

// Takes one of two marks, and tells whether it was the first.
bool TakeEither(Cursor &cursor, char first, char second) {
  if (cursor.Take(first)) return true;
  if (!cursor.Take(second)) Malformed(cursor);
  return false;
}

}  // namespace

Range Subtype::Make(Bound lower, Bound upper) const {
  if (!lower.infinite && !upper.infinite && lower.value > upper.value)
    Fail("22000", "range lower bound must be less than or equal to range upper bound");
  if (!next || upper < lower) return {width, lower, upper};
  if (auto value = lower.nudge > 0 ? next(lower.value) : std::nullopt) lower = Bound::At(*value);
  if (auto value = upper.Inclusive() ? next(upper.value) : std::nullopt) upper = Bound::At(*value, -1);
  return {width, lower, upper};
}

Range Subtype::Read(Text text, const Zone &zone) const {
  Cursor cursor{TrimSpaces(text)};
  if (cursor.text.size() == 5 && Lower(cursor.text) == "empty") return {};
  const bool from = TakeEither(cursor, '[', '(');
  const auto first = TakeQuotedPart(cursor, ",)]", Malformed);
  if (!cursor.Take(',')) Malformed(cursor);
  const auto last = TakeQuotedPart(cursor, ",)]", Malformed);
  const bool through = TakeEither(cursor, ']', ')');
  if (!cursor.Done()) Malformed(cursor);
  const Bound lower = first ? Bound::At(read(*first, zone), !from) : Bound::None(-1);
  return Make(lower, last ? Bound::At(read(*last, zone), -!through) : Bound::None(1));
}

std::string Subtype::Write(const Range &range, const Zone &zone) const {
  if (range.Empty()) return "empty";
  // A space is all that any of these types writes that needs quotes.
  auto text = [&](Bound bound) {
    const std::string value = bound.infinite ? "" : write(bound.value, zone);
    return Contains(value, ' ') ? '"' + value + '"' : value;
  };
  return Concat({range.lower.Inclusive() ? "[" : "(", text(range.lower), ",", text(range.upper),
                 range.upper.Inclusive() ? "]" : ")"});
}

Range Subtype::Receive(Text binary) const {
  auto take = [&](size_t count) {
    if (count > binary.size()) FailBinary(name);
    binary.remove_prefix(count);
    return Text(binary.data() - count, count);
  };
  const int flags = take(1)[0];
  auto bound = [&](int side, int absent, int inclusive) {
    if (flags & (kEmpty | absent)) return Bound::None(side);
    const std::optional<int128> value = receive(take(uint32_t(FromBigEndian(take(4)))));
    if (!value) FailBinary(name);
    return Bound::At(*value, flags & inclusive ? 0 : -side);
  };
  const Bound lower = bound(-1, kNoLower, kLowerInclusive), upper = bound(1, kNoUpper, kUpperInclusive);
  if (!binary.empty()) FailBinary(name);
  return flags & kEmpty ? Range{} : Make(lower, upper);
}

std::string Subtype::Send(const Range &range) const {
  if (range.Empty()) return {char(kEmpty)};
  const auto &[_, lower, upper] = range;
  std::string binary{char((lower.infinite ? kNoLower : lower.Inclusive() * kLowerInclusive) |
                          (upper.infinite ? kNoUpper : upper.Inclusive() * kUpperInclusive))};
  for (const Bound &bound : {lower, upper}) {
    if (bound.infinite) continue;
    const std::string value = send(bound.value);
    binary += ToBigEndian(value.size(), 4) + value;
  }
  return binary;
}

}  // namespace colonnade::pg
