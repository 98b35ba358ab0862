#pragma once

#include <array>

#include "columns/slots.h"

namespace kernel {

// Part of the stored format, since sketches of old and new segments are merged.
inline uint64_t HashBytes(std::string_view bytes) {
  uint64_t hash = 0x9e3779b97f4a7c15 + bytes.size();
  for (; bytes.size() > 8; bytes.remove_prefix(8)) hash = Avalanche(hash ^ Load<uint64_t>(bytes.data(), 0));
  uint64_t last = 0;
  CopyBytes(&last, bytes.data(), bytes.size());
  return Avalanche(hash ^ last);
}

// HyperLogLog's registers. packages/catalog/src/sketch.ts reads them.
struct Sketch {
  std::array<uint8_t, 256> registers{};

  void Add(uint64_t hash) {
    uint8_t rank = __builtin_clzll(hash << 8 | 0x80) + 1;
    if (rank > registers[hash >> 56]) registers[hash >> 56] = rank;
  }
};

}  // namespace kernel
