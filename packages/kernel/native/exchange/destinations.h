#pragma once

#include <deque>
#include <unordered_map>
#include <unordered_set>

#include "exchange/parcel.h"

namespace kernel {

// A node's destinations, by key. A parcel may come before the call that opens its destination. It then waits
// unanswered, so its sender sends only so many more.
class Destinations {
 public:
  explicit Destinations(std::string node) : node_(std::move(node)) {}

  void Open(const std::string &key, std::shared_ptr<Destination> destination);
  // Later parcels are dropped. If rows were still wanted, whoever called this node hears why from the call.
  void Close(const std::string &key);
  void CloseAll();
  void Deliver(const Parcel &parcel, std::shared_ptr<Receipt> receipt);
  void PassSecond();

 private:
  struct Early {
    std::vector<std::pair<Parcel, std::shared_ptr<Receipt>>> parcels;
    int seconds = 0;
  };

  std::string node_;
  std::unordered_map<std::string, std::shared_ptr<Destination>> open_;
  std::unordered_map<std::string, Early> early_;
  std::unordered_set<std::string> closed_;
  std::deque<std::string> closed_in_order_;
};

}  // namespace kernel
