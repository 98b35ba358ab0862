#pragma once

#include <atomic>
#include <cstddef>

namespace kernel {

// A file, mapped for reading. If the system cannot supply a page, because the file has shrunk or the disk fails, the
// process goes on: all of the mapping reads as zeros from then on, and `lost` says so.
class Pages {
 public:
  Pages(int descriptor, size_t size);
  Pages(const Pages &) = delete;
  ~Pages();

  char *const start;
  const size_t size;
  std::atomic<bool> lost{false};
};

}  // namespace kernel
