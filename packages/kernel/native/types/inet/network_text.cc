// The short spellings that a `cidr` has, and an `inet` has not.
#include <charconv>

#include "functions/text/characters.h"
#include "types/inet/address.h"

namespace colonnade::pg {
namespace {

// Empty if they are malformed.
std::string ReadOctets(Cursor &cursor) {
  std::string octets;
  if (cursor.Take("0x") || cursor.Take("0X")) {
    const Text digits = cursor.TakeWhile([](char c) { return HexValue(c) >= 0; });
    for (size_t at = 0; at < digits.size() && at < 10; at += 2)
      octets += char(HexValue(digits[at]) << 4 | (at + 1 < digits.size() ? HexValue(digits[at + 1]) : 0));
    return octets;
  }
  do {
    const Text digits = cursor.TakeWhile(IsDigit);
    if (digits.empty() || DigitsValue(digits) > 255) return {};
    octets += char(DigitsValue(digits));
  } while (cursor.Take('.'));
  return octets;
}

// That of the address's old class, or more if it takes more to hold what was written.
int ImpliedPrefix(Text octets) {
  const uint8_t first = octets[0];
  if (octets == "\xe0") return 4;
  return std::max<int>(first >= 240   ? 32
                       : first >= 224 ? 8
                       : first >= 192 ? 24
                       : first >= 128 ? 16
                                      : 8,
                       8 * octets.size());
}

std::string ShortVersion6(const Address &address) {
  if (address.prefix == 0) return "::";
  auto group = [&](int at) { return uint16_t(address.bits >> 16 * (7 - at)); };
  const int groups = std::max(2, (address.prefix + 15) / 16);
  // As in PostgreSQL, a run of zeros that sets no record is counted on into the next one.
  int gap = 0, length = 0;
  for (int at = 0, start = 0, run = 0; at <= groups; at++) {
    if (at < groups && group(at) == 0) start = run++ == 0 ? at : start;
    else if (run > length) gap = start, length = run, run = 0;
  }
  const bool dotted =
      gap == 0 && length < groups &&
      (length == 6 || (length == 5 && group(5) == 0xffff) || (length == 7 && group(7) > 255 && group(7) % 256 != 1));
  std::string text;
  for (int at = 0; at < groups; at++) {
    char digits[4];
    if (at >= gap && at < gap + length) {
      text.append((at == gap) + (at == groups - 1), ':');
    } else if (dotted && at >= 6) {
      text += (at == 6 ? ':' : '.') + std::to_string(group(at) / 256);
      if (at == 6 || address.prefix > 120) text += '.' + std::to_string(group(at) % 256);
    } else {
      text.append(!text.empty(), ':').append(digits, std::to_chars(digits, std::end(digits), group(at), 16).ptr);
    }
  }
  return text;
}

}  // namespace

std::optional<Address> ParseNetwork(Text text) {
  if (Contains(text, ':')) return ParseAddress(text);
  Cursor cursor{text};
  std::string octets = ReadOctets(cursor);
  if (octets.empty() || octets.size() > 4) return {};
  int64_t prefix = ImpliedPrefix(octets);
  if (IsDigit(cursor.Peek(1)) && cursor.Take('/')) prefix = DigitsValue(cursor.TakeWhile(IsDigit));
  if (!cursor.Done() || prefix > 32) return {};
  octets.resize(4);
  return Address::FromBytes(octets, prefix);
}

std::string ShortNetworkText(const Address &address) {
  if (address.width == 128) return ShortVersion6(address);
  std::string text = std::to_string(uint8_t(address.bits >> 24));
  for (int done = 8; done < address.prefix; done += 8)
    text += '.' + std::to_string(uint8_t(address.bits >> (24 - done)));
  return text;
}

}  // namespace colonnade::pg
