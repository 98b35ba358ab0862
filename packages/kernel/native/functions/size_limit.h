#pragma once

#include <cstdint>
#include <utility>

namespace colonnade::pg {

// While it lasts, CheckSize refuses values of so many bytes on this thread.
class SizeLimit {
 public:
  static inline thread_local uint64_t current = (1u << 30) - 4;

  explicit SizeLimit(uint64_t bytes) : outer_(std::exchange(current, bytes)) {}
  SizeLimit(const SizeLimit &) = delete;
  ~SizeLimit() { current = outer_; }

 private:
  uint64_t outer_;
};

}  // namespace colonnade::pg
