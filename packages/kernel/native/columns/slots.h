// The slot hash is part of the stored format (docs/formats.md).
#pragma once

#include "columns/hash.h"

namespace kernel {

constexpr size_t kSlotCount = 1024;

// Hashes the keys of some rows, a column at a time.
class SlotHasher {
 public:
  explicit SlotHasher(size_t rows) : hashes_(rows, 0xcbf29ce484222325) {}

  void Add(Type type, const Column &column);
  uint64_t Hash(size_t row) const { return Avalanche(hashes_[row]); }
  size_t Slot(size_t row) const { return Hash(row) % kSlotCount; }

 private:
  std::vector<uint64_t> hashes_;
};

}  // namespace kernel
