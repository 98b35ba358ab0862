#include "exchange/sender.h"

#include "exchange/links.h"

namespace kernel {
namespace {

constexpr size_t kWindowBytes = 8 << 20;
// What a parcel counts as beyond its body.
constexpr size_t kParcelBytes = 1 << 10;
constexpr std::chrono::milliseconds kCancelCheck(20);

}  // namespace

Sender::Sender(std::shared_ptr<Links> links, std::string key, uint64_t fragment,
               const std::vector<std::vector<Node>> &parts, bool relayed)
    : links_(std::move(links)), key_(std::move(key)), fragment_(fragment), relayed_(relayed) {
  for (const std::vector<Node> &to : parts) {
    parts_.push_back({to});
    for (const Node &node : to) parts_.back().elsewhere += node.name != links_->self;
  }
}

bool Sender::LeavesNode() const {
  return std::any_of(parts_.begin(), parts_.end(), [](const Part &part) { return part.elsewhere > 0; });
}

void Sender::Add(size_t number, PackedBatch batch, bool kept) {
  std::lock_guard lock(mutex_);
  Part &part = parts_.at(number);
  size_t rows = batch.rows, bytes = batch.body.size();
  if (rows == 0) return;
  if (part.elsewhere > 0 && bytes > kMaxBodyBytes)
    throw SqlError("54000", "a row is too large to send between nodes: the limit is 64 MB");
  if (part.kept) SendKept(part);
  part.kept = std::make_shared<PackedBatch>(std::move(batch));
  part.rows += rows;
  counts_.rows += rows;
  counts_.bytes += bytes;
  counts_.rows_sent += rows * part.elsewhere;
  counts_.bytes_sent += bytes * part.elsewhere;
  if (!kept) SendKept(part);
}

void Sender::Finish() {
  std::lock_guard lock(mutex_);
  finished_ = true;
  for (Part &part : parts_) SendKept(part);
}

void Sender::SendKept(Part &part) {
  Parcel parcel{key_, fragment_, std::move(part.kept), finished_};
  if (part.to.empty() || !error_.empty()) return;
  if (finished_) std::tie(parcel.rows_sent, parcel.rows_made) = std::pair(part.rows, counts_.rows);
  size_t weight = parcel.Bytes() + kParcelBytes;
  unanswered_ += weight;
  links_->Send(std::move(parcel), part.to, relayed_, [self = shared_from_this(), this, weight](auto &error) {
    std::lock_guard lock(mutex_);
    unanswered_ -= weight;
    if (error_.empty()) error_ = error;
    if (!IsReady()) return;
    if (waiting_) std::exchange(waiting_, nullptr)(error_);
    answered_.notify_all();
  });
}

bool Sender::IsReady() const { return !error_.empty() || unanswered_ < (finished_ ? 1 : kWindowBytes); }

void Sender::AwaitRoom(const Cancellation &cancellation) {
  std::unique_lock lock(mutex_);
  do cancellation.Check();
  while (!answered_.wait_for(lock, kCancelCheck, [this] { return IsReady(); }));
  if (!error_.empty()) throw std::runtime_error(error_);
}

void Sender::When(Done done) {
  std::lock_guard lock(mutex_);
  if (IsReady()) done(error_);
  else waiting_ = std::move(done);
}

Sender::Counts Sender::counts() {
  std::lock_guard lock(mutex_);
  return counts_;
}

}  // namespace kernel
