#include "functions/binding/registry.h"
#include "types/codec.h"
#include "types/inet/address.h"
#include "types/ordered_bytes.h"

namespace colonnade::pg {
namespace {

std::string WithPrefix(const Address &address) { return HostText(address) + '/' + std::to_string(address.prefix); }

// The binary form is the family, the prefix, whether it is a `cidr`, the number of bytes, and those bytes.
struct InetCodec : Codec {
  static char Family(size_t bytes) { return bytes == 4 ? 2 : 3; }

  std::string Read(Text text) const override {
    const std::optional<Address> address = ParseAddress(text);
    if (!address) FailSyntax("inet", text);
    return address->Stored();
  }

  std::string Write(Text stored) const override {
    const Address address = Address::FromStored(stored);
    return address.prefix == address.width ? HostText(address) : WithPrefix(address);
  }

  std::string Receive(Text binary) const override {
    const size_t size = binary.size() - 4;
    if ((size != 4 && size != 16) || binary[0] != Family(size) || binary[1] > 8 * size || binary[3] != size)
      FailBinary("inet");
    return Address::FromBytes(binary.substr(4), binary[1]).Stored();
  }

  std::string Send(Text stored) const override {
    const Address address = Address::FromStored(stored);
    const char size = address.width / 8;
    return std::string{Family(size), char(address.prefix), 0, size} + address.BigEndian(address.bits);
  }
};

// A `cidr` is held as the `inet` that it equals.
struct CidrCodec : InetCodec {
  std::string Read(Text text) const override {
    const std::optional<Address> address = ParseNetwork(text);
    if (!address) FailSyntax("cidr", text);
    if (address->bits != address->Network()) FailOn("22P02", "invalid cidr value, with bits set after the mask", text);
    return address->Stored();
  }

  std::string Write(Text stored) const override { return WithPrefix(Address::FromStored(stored)); }

  std::string Receive(Text binary) const override {
    const Address address = Address::FromStored(InetCodec::Receive(binary));
    if (address.bits != address.Network()) FailBinary("cidr");
    return address.Stored();
  }

  std::string Send(Text stored) const override { return InetCodec::Send(stored).replace(2, 1, 1, 1); }
};

Address Of(Bytes bytes) { return Address::FromStored(bytes.data); }

// `change` edits a copy of the address.
template <class... Arguments, class Change>
auto Changing(Change change) {
  return [change](Bytes bytes, Arguments... arguments) {
    Address address = Of(bytes);
    change(address, arguments...);
    return Blob{address.Stored()};
  };
}

Address OfSameFamily(const Address &address, Bytes bytes, Text verb) {
  const Address other = Of(bytes);
  if (other.width != address.width) Fail("22023", Concat({"cannot ", verb, " inet values of different sizes"}));
  return other;
}

bool Overlaps(Bytes left, Bytes right) {
  const Address a = Of(left), b = Of(right);
  return a.width == b.width && ((a.bits ^ b.bits) & ~(a.HostMask() | b.HostMask())) == 0;
}

void Move(Address &address, int128 distance) {
  if (distance < 0 ? uint128(-distance) > address.bits : uint128(distance) > address.All() - address.bits)
    Fail("22003", "result is out of range");
  address.bits += distance;
}

// As in PostgreSQL, the difference of two IPv6 addresses wraps around.
int64_t Distance(Bytes left, Bytes right) {
  const Address address = Of(left);
  const int128 distance = address.bits - OfSameFamily(address, right, "subtract").bits;
  if (distance != int64_t(distance)) Fail("22003", "result is out of range");
  return distance;
}

void SetPrefix(Address &address, int32_t prefix) {
  if (prefix < -1 || prefix > address.width) Fail("22023", "invalid mask length: " + std::to_string(prefix));
  address.prefix = prefix == -1 ? address.width : prefix;
}

void Merge(Address &address, Bytes bytes) {
  const Address other = OfSameFamily(address, bytes, "merge");
  address.prefix = std::min(address.prefix, other.prefix);
  while ((address.bits ^ other.bits) & ~address.HostMask()) address.prefix--;
  address.bits = address.Network();
}

template <class Operation>
auto Bitwise(Text verb, Operation operation) {
  return Changing<Bytes>([=](Address &address, Bytes bytes) {
    const Address other = OfSameFamily(address, bytes, verb);
    address = {address.width, std::max(address.prefix, other.prefix), operation(address.bits, other.bits)};
  });
}

void AddFunctions(Registry &registry) {
  registry.Add("pg_inet_host", [](Bytes a) { return HostText(Of(a)); });
  registry.Add("pg_inet_with_prefix", [](Bytes a) { return WithPrefix(Of(a)); });
  registry.Add("pg_inet_family", [](Bytes a) { return Of(a).width == 32 ? 4 : 6; });
  registry.Add("pg_inet_prefix", [](Bytes a) { return Of(a).prefix; });
  registry.Add("pg_inet_overlaps", Overlaps);
  registry.Add("pg_inet_within",
               [](Bytes a, Bytes b, int32_t margin) { return Of(a).prefix >= Of(b).prefix + margin && Overlaps(a, b); });
  registry.Add("pg_inet_distance", Distance);
  registry.Add("pg_inet_add", Changing<int64_t>(Move));
  // As in PostgreSQL, the least bigint is its own negation.
  registry.Add("pg_inet_subtract", Changing<int64_t>([](Address &a, uint64_t by) { Move(a, int64_t(-by)); }));
  registry.Add("pg_inet_set_prefix", Changing<int32_t>(SetPrefix));
  registry.Add("pg_inet_and", Bitwise("AND", std::bit_and<uint128>()));
  registry.Add("pg_inet_or", Bitwise("OR", std::bit_or<uint128>()));
  registry.Add("pg_inet_not", Changing([](Address &a) { a.bits ^= a.All(); }));
  registry.Add("pg_inet_broadcast", Changing([](Address &a) { a.bits |= a.HostMask(); }));
  registry.Add("pg_inet_hostmask", Changing([](Address &a) { a = {a.width, a.width, a.HostMask()}; }));
  registry.Add("pg_inet_netmask", Changing([](Address &a) { a = {a.width, a.width, a.All() ^ a.HostMask()}; }));
}

void AddNetworkFunctions(Registry &registry) {
  registry.Add("pg_cidr_of", Changing([](Address &a) { a.bits = a.Network(); }));
  registry.Add("pg_cidr_merge", Changing<Bytes>(Merge));
  registry.Add("pg_cidr_abbrev", [](Bytes a) { return ShortNetworkText(Of(a)) + '/' + std::to_string(Of(a).prefix); });
}

const TypeRegistration kCidr("cidr", [](Text) { return std::unique_ptr<Codec>(new CidrCodec); }, AddNetworkFunctions);
const TypeRegistration kInet("inet", [](Text) { return std::unique_ptr<Codec>(new InetCodec); }, AddFunctions);

}  // namespace
}  // namespace colonnade::pg
