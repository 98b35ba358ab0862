#include "exchange/destinations.h"

namespace kernel {
namespace {

// Well over what it takes to find that a call has failed.
constexpr int kEarlySeconds = 30;
constexpr size_t kClosedKept = 4096;

}  // namespace

void Destinations::Open(const std::string &key, std::shared_ptr<Destination> destination) {
  open_[key] = destination;
  if (auto early = early_.extract(key)) {
    for (auto &[parcel, receipt] : early.mapped().parcels) destination->Take(parcel, std::move(receipt));
  }
}

void Destinations::Close(const std::string &key) {
  auto open = open_.extract(key);
  if (!open) return;
  open.mapped()->Close();
  closed_.insert(key);
  closed_in_order_.push_back(key);
  if (closed_in_order_.size() <= kClosedKept) return;
  closed_.erase(closed_in_order_.front());
  closed_in_order_.pop_front();
}

void Destinations::CloseAll() {
  for (auto &[key, destination] : std::exchange(open_, {})) destination->Close();
  early_.clear();
}

void Destinations::Deliver(const Parcel &parcel, std::shared_ptr<Receipt> receipt) {
  if (auto open = open_.find(parcel.key); open != open_.end()) open->second->Take(parcel, std::move(receipt));
  else if (closed_.count(parcel.key) == 0) early_[parcel.key].parcels.emplace_back(parcel, std::move(receipt));
}

void Destinations::PassSecond() {
  for (auto early = early_.begin(); early != early_.end();) {
    if (++early->second.seconds < kEarlySeconds) {
      ++early;
      continue;
    }
    for (auto &[parcel, receipt] : early->second.parcels)
      receipt->Fail(ErrorText("08006", "node \"" + node_ + "\" was sent rows for a query that it does not have"));
    early = early_.erase(early);
  }
}

}  // namespace kernel
