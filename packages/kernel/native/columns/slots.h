// The slot hash is part of the stored format (docs/formats.md). packages/catalog has the same function.
#pragma once

#include "columns/column.h"

namespace kernel {

constexpr size_t kSlotCount = 1024;

// Spreads every bit of a hash over all the others.
inline uint64_t Avalanche(uint64_t hash) {
  hash = (hash ^ hash >> 33) * 0xff51afd7ed558ccd;
  hash = (hash ^ hash >> 33) * 0xc4ceb9fe1a85ec53;
  return hash ^ hash >> 33;
}

// Hashes the keys of some rows, a column at a time.
class SlotHasher {
 public:
  explicit SlotHasher(size_t rows) : hashes_(rows, 0xcbf29ce484222325) {}

  void Add(Type type, const Column &column);
  size_t Slot(size_t row) const { return Avalanche(hashes_[row]) % kSlotCount; }

 private:
  std::vector<uint64_t> hashes_;
};

}  // namespace kernel
