#include "columns/expanded_cache.h"

namespace kernel {
namespace {

constexpr size_t kEntryBytes = 256;
// An offer is given up after it has met so many arrays that queries hold.
constexpr size_t kMostHeld = 64;

size_t CostOf(const Expanded &expanded) { return kEntryBytes + expanded.Bytes(); }

}  // namespace

// It is never destroyed, since threads may still be scanning as the process ends.
ExpandedCache &ExpandedCache::Shared() {
  static auto *cache = new ExpandedCache;
  return *cache;
}

std::shared_ptr<const Expanded> ExpandedCache::Find(uint64_t key) {
  std::lock_guard lock(mutex_);
  auto found = by_key_.find(key);
  if (found == by_key_.end()) return nullptr;
  entries_.splice(entries_.end(), entries_, found->second);
  return found->second->expanded;
}

void ExpandedCache::Offer(uint64_t key, std::shared_ptr<const Expanded> expanded) {
  Entries gone;
  std::lock_guard lock(mutex_);
  const size_t cost = CostOf(*expanded);
  if (cost > limit_ || by_key_.count(key) > 0) return;
  Shrink(limit_ - cost, kMostHeld, gone);
  if (bytes_ + cost > limit_) return;
  by_key_[key] = entries_.insert(entries_.end(), {key, std::move(expanded)});
  bytes_ += cost;
}

void ExpandedCache::Forget(const std::vector<uint64_t> &keys) {
  Entries gone;
  std::lock_guard lock(mutex_);
  for (uint64_t key : keys) {
    if (auto found = by_key_.find(key); found != by_key_.end()) Remove(found->second, gone);
  }
}

void ExpandedCache::SetLimit(size_t bytes) {
  Entries gone;
  std::lock_guard lock(mutex_);
  limit_ = bytes;
  Shrink(limit_, entries_.size(), gone);
}

size_t ExpandedCache::Bytes() {
  std::lock_guard lock(mutex_);
  return bytes_;
}

void ExpandedCache::Remove(Entries::iterator entry, Entries &gone) {
  bytes_ -= CostOf(*entry->expanded);
  by_key_.erase(entry->key);
  gone.splice(gone.end(), entries_, entry);
}

void ExpandedCache::Shrink(size_t to, size_t most_held, Entries &gone) {
  for (size_t held = 0; bytes_ > to && held < most_held;) {
    if (entries_.front().expanded.use_count() == 1) {
      Remove(entries_.begin(), gone);
    } else {
      entries_.splice(entries_.end(), entries_, entries_.begin());
      held++;
    }
  }
}

}  // namespace kernel
