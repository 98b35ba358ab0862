// DuckDB heeds an interrupt only between two vectors, so a loop of ours that can outlast one looks for itself.
#pragma once

#include <atomic>

#include "columns/error.h"

namespace kernel {

// Whether one connection's statement has been given up.
class Cancellation {
 public:
  void Request() { requested_.store(true, std::memory_order_relaxed); }
  void Check() const {
    if (requested_.load(std::memory_order_relaxed)) Fail();
  }

  // That of the statement which this thread is binding, or computing a function for. Null elsewhere.
  static inline thread_local const Cancellation *current = nullptr;

  struct Scope {
    explicit Scope(const Cancellation *cancellation) : outer(current) { current = cancellation; }
    ~Scope() { current = outer; }
    const Cancellation *outer;
  };

 private:
  [[noreturn]] __attribute__((noinline)) static void Fail() {
    throw SqlError("57014", "canceling statement due to user request");
  }

  std::atomic<bool> requested_{false};
};

inline void CheckCancelled() {
  if (Cancellation::current) Cancellation::current->Check();
}

// For a loop whose steps are too cheap to be checked one by one.
class Pace {
 public:
  void Step() {
    if (++steps_ % 1024 == 0) CheckCancelled();
  }

 private:
  unsigned steps_ = 0;
};

}  // namespace kernel
