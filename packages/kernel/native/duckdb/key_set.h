// The keys that a join has hashed, by which the scan that probes it leaves out rows that cannot match.
#pragma once

#include <algorithm>
#include <cstdint>
#include <mutex>
#include <vector>

namespace kernel {

// Has every key, and perhaps some other values. A bit stands for one value if the keys are dense, else for a hash.
struct KeyBitmap {
  const uint64_t *bits = nullptr;
  int64_t low = 0, high = 0;
  uint64_t multiplier = 1;
  int shift = 0;

  uint64_t Bit(int64_t key) const { return (uint64_t(key) - low) * multiplier >> shift; }
  // Quicker, where a bit stands for one value. The one past the last key's is clear.
  bool Has(int64_t key) const {
    uint64_t bit = std::min(uint64_t(key) - low, uint64_t(high) - low + 1);
    return bits[bit / 64] >> bit % 64 & 1;
  }
  bool MayHave(int64_t key) const {
    bool within = uint64_t(key) - low <= uint64_t(high) - low;
    uint64_t bit = within ? Bit(key) : 0;
    return within & bits[bit / 64] >> bit % 64;
  }
};

// Assumes that DuckDB hashes all the keys of a join before it probes it, so the first scan to ask finds the set whole.
class KeySet {
 public:
  // Throws if a scan has already relied on the set's lacking one of them.
  void Add(const std::vector<int64_t> &keys);
  // Null if there were no keys, or too many.
  const KeyBitmap *Seal();

 private:
  void Build();

  std::mutex mutex_;
  bool open_ = true;
  std::vector<int64_t> keys_;
  std::vector<uint64_t> bits_;
  KeyBitmap bitmap_;
};

}  // namespace kernel
