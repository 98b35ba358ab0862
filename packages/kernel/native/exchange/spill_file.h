#pragma once

#include <atomic>

#include "exchange/parcel.h"

namespace kernel {

// The disk space that all of a node's spilled rows share.
struct SpillSpace {
  std::string node, directory;
  double limit, disk_reserve;
  std::atomic<int64_t> used{0};
};

// Bodies of batches that did not fit in memory. One thread adds them while others read.
class SpillFile {
 public:
  struct Place {
    size_t start, size;
    uint32_t checksum;
  };

  explicit SpillFile(std::shared_ptr<SpillSpace> space);
  SpillFile(const SpillFile &) = delete;
  ~SpillFile();

  Place Add(const Buffer &body);
  // The bytes are verified once they are in memory, where no disk can change them.
  Buffer Read(Place place) const;

 private:
  [[noreturn]] void FailToWrite() const;

  std::shared_ptr<SpillSpace> space_;
  std::string path_;
  int descriptor_;
  size_t size_ = 0;
};

}  // namespace kernel
