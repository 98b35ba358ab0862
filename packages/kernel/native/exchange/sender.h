#pragma once

#include <condition_variable>
#include <mutex>

#include "columns/cancellation.h"
#include "exchange/parcel.h"

namespace kernel {

class Links;

// Sends one site's rows for one fragment. Only so many bytes may be unanswered, which is all the back-pressure there is.
class Sender : public std::enable_shared_from_this<Sender> {
 public:
  struct Counts {
    uint64_t rows = 0, bytes = 0;
    // To other nodes, with each copy counted.
    uint64_t rows_sent = 0, bytes_sent = 0;
  };

  // Each part's rows go to all the nodes that are listed for it.
  Sender(std::shared_ptr<Links> links, std::string key, uint64_t fragment, const std::vector<std::vector<Node>> &parts,
         bool relayed);

  bool LeavesNode() const;
  // The batch may be kept until the next for its part, so that a short series is one parcel, which also ends it.
  void Add(size_t part, PackedBatch batch, bool kept);
  // Only now can a receiver have all its rows.
  void Finish();

  void AwaitRoom(const Cancellation &cancellation);
  // When there is room for more, or after Finish, when all the rows have arrived. One at a time.
  void When(Done done);
  Counts counts();

 private:
  struct Part {
    std::vector<Node> to;
    size_t elsewhere = 0;
    uint64_t rows = 0;
    std::shared_ptr<PackedBatch> kept = nullptr;
  };

  void SendKept(Part &part);
  bool IsReady() const;

  std::shared_ptr<Links> links_;
  std::string key_;
  uint64_t fragment_;
  bool relayed_;

  std::mutex mutex_;
  std::condition_variable answered_;
  std::vector<Part> parts_;
  Counts counts_;
  size_t unanswered_ = 0;
  bool finished_ = false;
  std::string error_;
  Done waiting_;
};

}  // namespace kernel
