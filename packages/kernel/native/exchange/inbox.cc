#include "exchange/inbox.h"

#include "exchange/received_columns.h"

namespace kernel {
namespace {

constexpr uint64_t kPlentyRows = 2 * kBatchRows;
constexpr std::chrono::milliseconds kCancelCheck(20);

}  // namespace

Inbox::Inbox(const std::map<uint64_t, size_t> &senders, size_t allowance, bool passing,
             std::shared_ptr<SpillSpace> space, Done ended)
    : allowance_(allowance), passing_(passing), space_(std::move(space)), ended_(std::move(ended)) {
  for (auto [fragment, count] : senders) fragments_[fragment].senders = count;
}

bool Inbox::Arrivals::HasReached(Stage stage) const {
  if (finished == senders) return true;
  return stage != Stage::kComplete && rows >= kPlentyRows && (stage == Stage::kPlenty || finished > 0);
}

Inbox::Stored Inbox::Store(std::shared_ptr<const PackedBatch> batch) {
  if (batch->body.size() <= allowance_) {
    allowance_ -= batch->body.size();
    return {batch, {}};
  }
  if (!file_) file_.emplace(space_);
  SpillFile::Place place = file_->Add(batch->body);
  return {std::make_shared<PackedBatch>(PackedBatch{batch->rows, batch->nodes, batch->buffers, {}}), place};
}

void Inbox::Take(const Parcel &parcel, std::shared_ptr<Receipt> receipt) try {
  std::unique_lock lock(mutex_);
  if (!error_.empty()) return;
  Arrivals &arrivals = fragments_.at(parcel.fragment);
  if (arrivals.finished == arrivals.senders) throw std::logic_error("rows have come after the last");
  if (parcel.batch) {
    Stored stored{parcel.batch, {}, receipt};
    if (!passing_) {
      lock.unlock();
      stored = Store(parcel.batch);
      lock.lock();
    }
    arrivals.batches.push_back(std::move(stored));
    arrivals.rows += parcel.batch->rows;
  }
  arrivals.rows_sent += parcel.rows_sent;
  arrivals.rows_made += parcel.rows_made;
  if (arrivals.finished + parcel.last == arrivals.senders && arrivals.rows != arrivals.rows_sent) {
    throw SqlError("08006", "node \"" + space_->node + "\" was sent " + std::to_string(arrivals.rows_sent) +
                                " rows, and " + std::to_string(arrivals.rows) + " arrived");
  }
  arrivals.finished += parcel.last;
  for (auto &[stage, done] : std::exchange(arrivals.waiting, {})) {
    if (arrivals.HasReached(stage)) done({});
    else arrivals.waiting.emplace_back(stage, std::move(done));
  }
  changed_.notify_all();
} catch (const std::exception &error) {
  End(error.what(), true);
}

void Inbox::Close() { End(ErrorText("57014", "the query has ended"), false); }

void Inbox::End(const std::string &error, bool failed) {
  std::lock_guard lock(mutex_);
  if (!error_.empty()) return;
  error_ = error;
  ended_(failed ? error : "");
  for (auto &[fragment, arrivals] : fragments_) {
    for (auto &[stage, done] : std::exchange(arrivals.waiting, {})) done(error);
  }
  changed_.notify_all();
}

void Inbox::AddScan() {
  std::lock_guard lock(mutex_);
  if (++scans_ < 2 || !std::exchange(passing_, false)) return;
  for (auto &[fragment, arrivals] : fragments_) {
    for (Stored &stored : arrivals.batches) stored.receipt = nullptr;
  }
}

void Inbox::When(uint64_t fragment, Stage stage, Done done) {
  std::lock_guard lock(mutex_);
  Arrivals &arrivals = fragments_.at(fragment);
  if (!error_.empty() || arrivals.HasReached(stage)) done(error_);
  else arrivals.waiting.emplace_back(stage, std::move(done));
}

Inbox::Progress Inbox::ProgressOf(uint64_t fragment) {
  std::lock_guard lock(mutex_);
  const Arrivals &arrivals = fragments_.at(fragment);
  double share = arrivals.finished > 0 ? double(arrivals.senders) / arrivals.finished : 0;
  return {arrivals.finished == arrivals.senders, std::max<double>(arrivals.rows, arrivals.rows_sent * share),
          std::max<double>(arrivals.rows, arrivals.rows_made * share)};
}

bool Inbox::Await(uint64_t fragment, size_t number) {
  std::unique_lock lock(mutex_);
  const Arrivals &arrivals = fragments_.at(fragment);
  return changed_.wait_for(lock, kCancelCheck, [&] {
    return !error_.empty() || number < arrivals.batches.size() || arrivals.HasReached(Stage::kComplete);
  });
}

std::optional<Inbox::Received> Inbox::Read(uint64_t fragment, size_t number, const std::vector<Type> &types) {
  std::unique_lock lock(mutex_);
  Arrivals &arrivals = fragments_.at(fragment);
  if (!error_.empty()) throw std::runtime_error(error_);
  if (number >= arrivals.batches.size() && arrivals.HasReached(Stage::kComplete)) return std::nullopt;
  Stored &stored = arrivals.batches.at(number);
  auto [batch, place, receipt] = passing_ ? std::exchange(stored, {}) : stored;
  lock.unlock();
  if (!batch) throw std::logic_error("passing rows have been read twice");
  if (!place && !receipt) return Received{ReceivedColumns(*batch, types), batch->rows, nullptr};
  try {
    if (place) {
      batch = std::make_shared<PackedBatch>(PackedBatch{batch->rows, batch->nodes, batch->buffers, file_->Read(*place)});
    }
  } catch (const std::exception &error) {
    End(error.what(), true);
    throw;
  }
  Received received{ReceivedColumns(*batch, types), batch->rows, batch};
  for (size_t at = 0; at < types.size(); at++) {
    if (received.columns[at].child && !types[at].array) received.columns[at] = WithoutCodes(received.columns[at]);
  }
  return received;
}

}  // namespace kernel
