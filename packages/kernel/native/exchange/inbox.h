#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>
#include <optional>

#include "exchange/spill_file.h"

namespace kernel {

// What is sent to one node for one query, by fragment: in memory up to an allowance, and then on disk. It takes rows
// whether or not any is being read, so a sender never waits for a reader, and no two fragments can wait for each other.
//
// A `passing` inbox has one scan, and a sender that nothing else waits for. It keeps a batch only until that has been
// read, and only then answers the sender.
class Inbox : public Destination {
 public:
  enum class Stage {
    // So many rows have come that a query has work to do, or all have.
    kPlenty,
    // The same, and some sender has said how many rows it has made.
    kCountable,
    kComplete,
  };

  struct Progress {
    bool complete;
    // For this node, and for all nodes. Until it is complete, both are estimates.
    double rows, rows_made;
  };

  struct Received {
    std::vector<Column> columns;
    size_t rows;
    // If the rows were spilled or are passing, they last only as long as this.
    std::shared_ptr<const void> loaded;
  };

  // `senders` has the number of sites that send each fragment. `ended` is told of a failure, or else of the close.
  Inbox(const std::map<uint64_t, size_t> &senders, size_t allowance, bool passing, std::shared_ptr<SpillSpace> space,
        Done ended);

  void Take(const Parcel &parcel, std::shared_ptr<Receipt> receipt) override;
  void Close() override;

  // Before any batch is read. A second scan needs the same batches, so they are then kept.
  void AddScan();
  void When(uint64_t fragment, Stage stage, Done done);
  Progress ProgressOf(uint64_t fragment);
  // Waits a moment, and returns whether Read can now give this batch, or the end.
  bool Await(uint64_t fragment, size_t number);
  // Batches are numbered as they came. This one has been awaited. Gives nothing if the last has come before it.
  std::optional<Received> Read(uint64_t fragment, size_t number, const std::vector<Type> &types);

 private:
  struct Stored {
    // Without its body, if that is spilled.
    std::shared_ptr<const PackedBatch> batch;
    std::optional<SpillFile::Place> place;
    std::shared_ptr<Receipt> receipt = nullptr;
  };

  struct Arrivals {
    size_t senders = 0, finished = 0;
    uint64_t rows = 0, rows_sent = 0, rows_made = 0;
    std::deque<Stored> batches;
    std::vector<std::pair<Stage, Done>> waiting;

    bool HasReached(Stage stage) const;
  };

  Stored Store(std::shared_ptr<const PackedBatch> batch);
  void End(const std::string &error, bool failed);

  size_t allowance_;
  bool passing_;
  size_t scans_ = 0;
  std::shared_ptr<SpillSpace> space_;
  std::optional<SpillFile> file_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::map<uint64_t, Arrivals> fragments_;
  Done ended_;
  std::string error_;
};

}  // namespace kernel
