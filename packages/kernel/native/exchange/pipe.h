#pragma once

#include <deque>
#include <mutex>

#include "exchange/parcel.h"

namespace kernel {

// One sender's batches, for a reader that takes them in turn. A parcel is answered only once it has been taken, so the
// sender waits for the reader.
class Pipe : public Destination {
 public:
  // Given no parcel if the pipe has been closed.
  using Reader = std::function<void(const Parcel *parcel)>;

  void Take(const Parcel &parcel, std::shared_ptr<Receipt> receipt) override {
    std::lock_guard lock(mutex_);
    if (reader_) std::exchange(reader_, nullptr)(&parcel);
    else waiting_.emplace_back(parcel, std::move(receipt));
  }

  void Close() override {
    std::lock_guard lock(mutex_);
    closed_ = true;
    waiting_.clear();
    if (reader_) std::exchange(reader_, nullptr)(nullptr);
  }

  // One at a time.
  void Next(Reader reader) {
    std::lock_guard lock(mutex_);
    if (closed_) return reader(nullptr);
    if (waiting_.empty()) return void(reader_ = std::move(reader));
    reader(&waiting_.front().first);
    waiting_.pop_front();
  }

 private:
  std::mutex mutex_;
  std::deque<std::pair<Parcel, std::shared_ptr<Receipt>>> waiting_;
  Reader reader_;
  bool closed_ = false;
};

}  // namespace kernel
