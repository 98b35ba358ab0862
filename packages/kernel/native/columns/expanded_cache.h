// The expanded buffers of compressed arrays, for all the threads of the process.
#pragma once

#include <atomic>
#include <list>
#include <mutex>
#include <unordered_map>

#include "columns/buffer.h"

namespace kernel {

// Each is empty if the file has that buffer as it is.
struct Expanded {
  Buffer validity, offsets, values;

  size_t Bytes() const { return validity.size() + offsets.size() + values.size(); }
};

// An array that a query holds is not evicted, since that would free nothing. A query takes hold of all that is cached
// before it reads any, so a scan that is larger than the cache does not push out what it is about to need.
class ExpandedCache {
 public:
  static ExpandedCache &Shared();

  uint64_t NewKey() { return ++last_key_; }
  std::shared_ptr<const Expanded> Find(uint64_t key);
  // It is kept if room can be made.
  void Offer(uint64_t key, std::shared_ptr<const Expanded> expanded);
  void Forget(const std::vector<uint64_t> &keys);
  void SetLimit(size_t bytes);
  size_t Bytes();

 private:
  struct Entry {
    uint64_t key;
    std::shared_ptr<const Expanded> expanded;
  };
  using Entries = std::list<Entry>;

  // Entries are moved to `gone`, to be freed once the lock is released.
  void Remove(Entries::iterator entry, Entries &gone);
  void Shrink(size_t to, size_t most_held, Entries &gone);

  std::atomic<uint64_t> last_key_{0};
  std::mutex mutex_;
  Entries entries_;  // the least recently used first
  std::unordered_map<uint64_t, Entries::iterator> by_key_;
  size_t bytes_ = 0, limit_ = 0;
};

}  // namespace kernel
