// DuckDB does not count the texts that our functions give it, and one call makes up to 2,048. So they are counted here.
#pragma once

#include <atomic>
#include <cstddef>
#include <memory>

namespace colonnade::pg {

// What the calls that are under way in one database may make together.
struct ResultMemory {
  explicit ResultMemory(size_t limit) : limit(limit) {}

  const size_t limit;
  std::atomic<size_t> used{0};

  // That of the database whose functions this thread is registering.
  static inline thread_local std::shared_ptr<ResultMemory> registering;
};

// Counts the texts that this thread writes while it lasts. One that does not fit is error 53200.
class CountedCall {
 public:
  explicit CountedCall(ResultMemory *memory);
  ~CountedCall();
  CountedCall(const CountedCall &) = delete;

  void Add(size_t bytes);

 private:
  ResultMemory *memory_;
  CountedCall *outer_;
  size_t uncharged_ = 0;
  size_t charged_ = 0;
};

}  // namespace colonnade::pg
