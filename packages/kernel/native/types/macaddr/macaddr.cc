// A MAC address is held as its six bytes, which are also its binary form.
#include "functions/binding/registry.h"
#include "functions/text/characters.h"
#include "types/codec.h"
#include "types/ordered_bytes.h"

namespace colonnade::pg {
namespace {

constexpr size_t kOctets = 6;

// `x` is a number of any length, and `2` one of up to two digits.
constexpr Text kLayouts[] = {"x:x:x:x:x:x", "x-x-x-x-x-x", "222:222", "222-222", "22.22.22", "22-22-22", "222222"};

// As `scanf` reads one. Anything over 255 is given as 256.
std::optional<int> ReadNumber(Cursor &cursor, size_t longest) {
  cursor.TakeWhile(IsSpace);
  Cursor field{cursor.Rest().substr(0, longest)};
  const bool negative = field.TakeSign(), marked = field.Take("0x") || field.Take("0X");
  const Text digits = field.TakeWhile([](char c) { return HexValue(c) >= 0; });
  if (digits.empty() && !marked) return {};
  cursor.at += field.at;
  int value = 0;
  for (char c : digits) value = std::min(256, value * 16 + HexValue(c));
  return negative && value > 0 ? 256 : value;
}

std::optional<std::string> ReadLayout(Text text, Text layout) {
  Cursor cursor{TrimSpaces(text)};
  std::string octets;
  bool fits = true;
  for (char part : layout) {
    if (!IsAlphanumeric(part)) {
      if (!cursor.Take(part)) return {};
      continue;
    }
    const std::optional<int> number = ReadNumber(cursor, part == '2' ? 2 : Text::npos);
    if (!number) return {};
    fits &= *number < 256;
    octets += char(*number);
  }
  if (!cursor.Done()) return {};
  if (!fits) FailOn("22003", "invalid octet value in \"macaddr\" value", text);
  return octets;
}

Text Octets(Text stored) {
  if (stored.size() != kOctets) FailStored("macaddr");
  return stored;
}

struct MacaddrCodec : Codec {
  std::string Read(Text text) const override {
    for (Text layout : kLayouts) {
      if (auto octets = ReadLayout(text, layout)) return *octets;
    }
    FailSyntax("macaddr", text);
  }

  std::string Write(Text stored) const override {
    std::string text;
    for (uint8_t octet : Octets(stored)) text += {':', "0123456789abcdef"[octet >> 4], "0123456789abcdef"[octet & 15]};
    return text.substr(1);
  }

  std::string Receive(Text binary) const override {
    if (binary.size() != kOctets) FailBinary("macaddr");
    return std::string(binary);
  }

  std::string Send(Text stored) const override { return std::string(stored); }
};

int128 Bits(Bytes address) { return FromBigEndian(Octets(address.data)); }
Blob Stored(int128 bits) { return {ToBigEndian(bits, kOctets)}; }

void AddFunctions(Registry &registry) {
  registry.Add("pg_macaddr_not", [](Bytes a) { return Stored(~Bits(a)); });
  registry.Add("pg_macaddr_and", [](Bytes a, Bytes b) { return Stored(Bits(a) & Bits(b)); });
  registry.Add("pg_macaddr_or", [](Bytes a, Bytes b) { return Stored(Bits(a) | Bits(b)); });
  registry.Add("pg_macaddr_trunc", [](Bytes a) { return Stored(Bits(a) & ~0xffffff); });
}

const TypeRegistration kMacaddr(
    "macaddr", [](Text) { return std::unique_ptr<Codec>(new MacaddrCodec); }, AddFunctions);

}  // namespace
}  // namespace colonnade::pg
