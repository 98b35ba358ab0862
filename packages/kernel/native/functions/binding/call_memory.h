// DuckDB counts neither what our functions allocate nor the values that they give it, so that is reserved here.
#pragma once

#include <cstdint>

#include "duckdb/memory_pool.h"

namespace colonnade::pg {

// While it lasts, what this thread allocates is taken from the pool. What does not fit is a std::bad_alloc.
class CallMemory {
 public:
  explicit CallMemory(kernel::MemoryPool pool);
  ~CallMemory();
  CallMemory(const CallMemory &) = delete;

  // For memory that DuckDB allocates for the call under way, if there is one.
  static void Count(size_t bytes);
  // Gives false if they do not fit. They are negative for memory that is freed.
  static bool Change(int64_t bytes) noexcept;

 private:
  bool Reserve() noexcept;

  const kernel::MemoryPool pool_;
  CallMemory *const outer_;
  int64_t used_ = 0, reserved_ = 0;
};

// Memory that only saves time, and outlasts a call. It is granted only while queries leave half of the pool unused.
class SpareMemory {
 public:
  SpareMemory(kernel::MemoryPool pool, size_t bytes);
  ~SpareMemory();
  SpareMemory(const SpareMemory &) = delete;

  bool granted() const { return granted_; }

 private:
  const kernel::MemoryPool pool_;
  const size_t bytes_;
  const bool granted_;
};

}  // namespace colonnade::pg
