#include "duckdb/key_set.h"

#include <algorithm>
#include <stdexcept>

namespace kernel {
namespace {

// The keys take 32 MB at most while they are collected, and their bitmap as much.
constexpr size_t kMostKeys = 1 << 22;
constexpr uint64_t kMostBits = uint64_t{1} << 28;
// A bit for each value is exact and keeps a sorted scan's reads together, so it may be this much larger.
constexpr uint64_t kExactBitsPerKey = 1024, kLeastExactBits = 1 << 21;
constexpr uint64_t kHashedBitsPerKey = 32, kLeastHashedBits = 1 << 17;

}  // namespace

void KeySet::Add(const std::vector<int64_t> &keys) {
  std::lock_guard lock(mutex_);
  if (bitmap_.bits && !std::all_of(keys.begin(), keys.end(), [&](int64_t key) { return bitmap_.MayHave(key); })) {
    throw std::logic_error("a join was probed before it had all its keys");
  }
  open_ = open_ && keys_.size() + keys.size() <= kMostKeys;
  if (open_) keys_.insert(keys_.end(), keys.begin(), keys.end());
  else keys_ = std::vector<int64_t>();
}

const KeyBitmap *KeySet::Seal() {
  std::lock_guard lock(mutex_);
  if (!keys_.empty()) Build();
  open_ = false;
  keys_ = std::vector<int64_t>();
  return bitmap_.bits ? &bitmap_ : nullptr;
}

void KeySet::Build() {
  auto [low, high] = std::minmax_element(keys_.begin(), keys_.end());
  bitmap_.low = *low;
  bitmap_.high = *high;
  uint64_t last = uint64_t(*high) - *low;
  if (last >= std::clamp<uint64_t>(keys_.size() * kExactBitsPerKey, kLeastExactBits, kMostBits)) {
    bitmap_.multiplier = 0x9e3779b97f4a7c15;
    bitmap_.shift = __builtin_clzll(std::max<uint64_t>(keys_.size() * kHashedBitsPerKey, kLeastHashedBits) - 1);
    last = UINT64_MAX >> bitmap_.shift;
  }
  bits_.resize(last / 64 + 2);
  for (int64_t key : keys_) bits_[bitmap_.Bit(key) / 64] |= uint64_t{1} << bitmap_.Bit(key) % 64;
  bitmap_.bits = bits_.data();
}

}  // namespace kernel
