// How far down its order a row may be and still be among the first, going by the rows that have reached a limit so far.
#pragma once

#include <atomic>
#include <mutex>

#include "duckdb/api.h"
#include "engine/input.h"

namespace kernel {

// A value's rank is lower the sooner it comes.
inline int64_t RankOf(int64_t value, bool descending) { return descending ? ~value : value; }

// No value of the chunk has a lower one.
inline int64_t FirstRankIn(const Input::Chunk &chunk, const Leading &leading) {
  const Range *range = chunk.RangeOf(leading.column);
  return range ? RankOf(leading.descending ? range->high : range->low, leading.descending) : INT64_MIN;
}

class Cutoff {
 public:
  Cutoff(const Leading &leading, Type type) : leading_(leading), type_(type) {}

  // Takes each row once. A NULL is not counted, which only keeps more rows.
  void Note(duckdb_vector values, size_t count);
  // Enough rows have this rank or a lower one. It is the greatest of all until they have come.
  int64_t Last() const { return last_.load(std::memory_order_relaxed); }

 private:
  const Leading leading_;
  const Type type_;
  std::mutex mutex_;
  std::vector<int64_t> ranks_;
  std::atomic<int64_t> last_{INT64_MAX};
};

// `colonnade_leading(value, cutoff)` is true, and notes the value.
void RegisterLeading(duckdb_connection connection);

}  // namespace kernel
