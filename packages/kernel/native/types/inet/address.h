#pragma once

#include "functions/values.h"

namespace colonnade::pg {

// An IPv4 or IPv6 address, and how many of its first bits name the network.
struct Address {
  int width;  // 32 or 128
  int prefix;
  uint128 bits;

  uint128 All() const { return ~uint128{0} >> (128 - width); }
  uint128 HostMask() const { return prefix == 128 ? 0 : All() >> prefix; }
  uint128 Network() const { return bits & ~HostMask(); }

  // The bytes order as PostgreSQL orders addresses: the width, the network, the prefix, and then the whole address.
  std::string Stored() const { return char(width) + BigEndian(Network()) + char(prefix) + BigEndian(bits); }

  static Address FromStored(Text stored) {
    if (stored.size() != 10 && stored.size() != 34) Fail("XX001", "a stored address is damaged");
    const size_t half = stored.size() / 2;
    return FromBytes(stored.substr(half + 1), stored[half]);
  }

  static Address FromBytes(Text bytes, uint8_t prefix) {
    const int width = 8 * bytes.size();
    Address address{width, std::min<int>(prefix, width), 0};
    for (uint8_t byte : bytes) address.bits = address.bits << 8 | byte;
    return address;
  }

  std::string BigEndian(uint128 value) const {
    std::string bytes;
    for (int shift = width - 8; shift >= 0; shift -= 8) bytes += char(value >> shift);
    return bytes;
  }
};

std::optional<Address> ParseAddress(Text text);

// Takes the short spellings of a `cidr`, and leaves the bits after the prefix unchecked.
std::optional<Address> ParseNetwork(Text text);

// Both are without the prefix.
std::string HostText(const Address &address);
std::string ShortNetworkText(const Address &address);

}  // namespace colonnade::pg
