// Signed integers of up to 16 bytes, as PostgreSQL sends them and as bytes that sort as they do.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

inline std::string ToBigEndian(int128 value, size_t width) {
  std::string bytes(width, 0);
  for (; width > 0; value >>= 8) bytes[--width] = char(value);
  return bytes;
}

inline int128 FromBigEndian(Text bytes, uint8_t flip = 0) {
  uint128 value = int8_t(bytes[0] ^ flip);
  for (uint8_t byte : bytes.substr(1)) value = value << 8 | byte;
  return value;
}

inline std::string ToOrdered(int128 value, size_t width) {
  std::string bytes = ToBigEndian(value, width);
  bytes[0] ^= 0x80;
  return bytes;
}

inline int128 FromOrdered(Text bytes) { return FromBigEndian(bytes, 0x80); }

[[noreturn]] inline void FailBinary(Text type) {
  Fail("22P03", Concat({"incorrect binary data format in a value of type ", type}));
}

[[noreturn]] inline void FailStored(Text type) { Fail("XX001", Concat({"a stored ", type, " is damaged"})); }

}  // namespace colonnade::pg
