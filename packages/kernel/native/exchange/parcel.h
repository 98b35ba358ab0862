#pragma once

#include <functional>
#include <memory>
#include <string>

#include "columns/builder.h"

namespace kernel {

struct Node {
  std::string name, address;
};

// Some of the rows that one site sends to another for one fragment.
struct Parcel {
  // Names the destination on the node that it is for.
  std::string key;
  uint64_t fragment = 0;
  // Null if it has no rows.
  std::shared_ptr<PackedBatch> batch;
  // A site's last says how many rows the site has sent to this destination, and how many it has made for all.
  bool last = false;
  uint64_t rows_sent = 0, rows_made = 0;

  size_t Bytes() const { return batch ? batch->body.size() : 0; }
};

// Given an error as SqlError words it, or nothing if all went well.
using Done = std::function<void(const std::string &error)>;

inline std::string ErrorText(const char *sqlstate, const std::string &message) {
  return SqlError(sqlstate, message).what();
}

// Whoever still has to store a parcel or pass it on holds this. When the last lets go, its sender is told.
class Receipt {
 public:
  explicit Receipt(Done done) : done_(std::move(done)) {}
  Receipt(const Receipt &) = delete;
  ~Receipt() { done_(error_); }

  // Only on the links' thread.
  void Fail(const std::string &error) {
    if (error_.empty()) error_ = error;
  }

 private:
  Done done_;
  std::string error_;
};

// Where parcels end. Both are called on the links' thread.
class Destination {
 public:
  virtual ~Destination() = default;
  virtual void Take(const Parcel &parcel, std::shared_ptr<Receipt> receipt) = 0;
  virtual void Close() = 0;
};

}  // namespace kernel
