#include <charconv>

#include "functions/text/characters.h"
#include "types/inet/address.h"

namespace colonnade::pg {
namespace {

bool HasLeadingZero(Text digits) { return digits.size() > 1 && digits[0] == '0'; }

// Octets may be left out if a prefix follows that does not reach them.
std::optional<Address> ParseVersion4(Text host, std::optional<int> prefix) {
  std::string octets;
  for (Cursor cursor{host}; !cursor.Done();) {
    const Text digits = cursor.TakeWhile(IsDigit);
    if (digits.empty() || DigitsValue(digits) > 255 || octets.size() == 4) return {};
    octets += char(DigitsValue(digits));
    cursor.Take('.');
  }
  const int length = prefix.value_or(32);
  if (octets.empty() || length > 32 || size_t(length / 8) > octets.size()) return {};
  octets.resize(4);
  return Address::FromBytes(octets, length);
}

// The last four bytes of an IPv6 address. An octet that is left out is 0.
bool AppendDotted(std::string &bytes, Cursor &cursor) {
  for (int octet = 0; octet < 4; octet++) {
    if (octet > 0) cursor.Take('.');
    const Text digits = cursor.TakeWhile(IsDigit);
    if (HasLeadingZero(digits) || DigitsValue(digits) > 255) return false;
    bytes += char(DigitsValue(digits));
  }
  return cursor.Done();
}

std::optional<Address> ParseVersion6(Text host, std::optional<int> prefix) {
  std::string bytes;
  std::optional<size_t> gap;
  Cursor cursor{host};
  if (cursor.Take("::")) gap = 0;
  while (!cursor.Done() && bytes.size() < 16) {
    const Text group = cursor.TakeWhile([](char c) { return HexValue(c) >= 0; });
    if (cursor.Peek() == '.') {
      cursor.at -= group.size();
      if (!AppendDotted(bytes, cursor) || (host.back() == '.' && !prefix)) return {};
      break;
    }
    if (group.empty() || group.size() > 4) return {};
    int value = 0;
    for (char c : group) value = value << 4 | HexValue(c);
    bytes += {char(value >> 8), char(value)};
    if (!gap && cursor.Take("::")) gap = bytes.size();
    else if (cursor.Take(':') && cursor.Done() && !prefix) return {};
  }
  if (!cursor.Done() || (gap ? bytes.size() >= 16 : bytes.size() != 16)) return {};
  bytes.insert(gap.value_or(0), 16 - bytes.size(), 0);
  return Address::FromBytes(bytes, prefix.value_or(128));
}

std::string Dotted(uint32_t bits) {
  std::string text = std::to_string(bits >> 24);
  for (int shift : {16, 8, 0}) text += '.' + std::to_string(bits >> shift & 255);
  return text;
}

}  // namespace

std::optional<Address> ParseAddress(Text text) {
  const Text host = text.substr(0, text.find('/'));
  const bool version6 = Contains(host, ':');
  std::optional<int> prefix;
  if (host.size() < text.size()) {
    Cursor cursor{text, host.size() + 1};
    const Text digits = cursor.TakeWhile(IsDigit);
    if (digits.empty() || !cursor.Done() || DigitsValue(digits) > 128 || (version6 && HasLeadingZero(digits))) return {};
    prefix = DigitsValue(digits);
  }
  return version6 ? ParseVersion6(host, prefix) : ParseVersion4(host, prefix);
}

std::string HostText(const Address &address) {
  if (address.width == 32) return Dotted(address.bits);
  auto group = [&](int at) { return uint16_t(address.bits >> 16 * (7 - at)); };
  // The first of the longest runs of zeros is left out, unless it is a single one.
  int gap = -1, length = 1;
  for (int at = 0, run = 0; at < 8; at++) {
    run = group(at) == 0 ? run + 1 : 0;
    if (run > length) length = run, gap = at + 1 - run;
  }
  if (gap == 0 && length == 6) return "::" + Dotted(address.bits);
  if (gap == 0 && length == 5 && group(5) == 0xffff) return "::ffff:" + Dotted(address.bits);
  std::string text;
  for (int at = 0; at < 8; at += at == gap ? length : 1) {
    char digits[4];
    if (at == gap) text += "::";
    else if (at > 0 && text.back() != ':') text += ':';
    if (at != gap) text.append(digits, std::to_chars(digits, std::end(digits), group(at), 16).ptr);
  }
  return text;
}

}  // namespace colonnade::pg
