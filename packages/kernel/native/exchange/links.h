#pragma once

#include <atomic>
#include <map>
#include <optional>

#include "exchange/destinations.h"
#include "exchange/event_loop.h"
#include "exchange/wire.h"

namespace kernel {

// A link is a connection that carries all the rows from one node to another, and an answer to each parcel back. One
// thread serves all of a node's links and never waits for a query, so no query's rows hold up another's.
// Whoever owns them opens the connections and judges the hellos. Every method may be called on any thread.
class Links : public std::enable_shared_from_this<Links> {
 public:
  // Called on the links' thread.
  struct Events {
    // To be answered by Attach and Greet, or by Drop.
    std::function<void(uint64_t link, const Node &to)> wanted;
    // The first on a link is to be answered by Admit.
    std::function<void(uint64_t link, const std::string &hello)> greeted;
    std::function<void(uint64_t link)> closed;
  };

  Links(std::string self, Events events);
  // Comes before the last reference goes.
  void Stop();

  void Attach(uint64_t link, std::shared_ptr<Socket> socket);
  void Greet(uint64_t link, std::string hello);
  uint64_t Accept(std::shared_ptr<Socket> socket);
  // With a refusal, the other node gets that error.
  void Admit(uint64_t link, std::string refusal);
  void Drop(uint64_t link, std::string reason);

  void Open(std::string key, std::shared_ptr<Destination> destination);
  void Close(std::string key);
  // If it is `relayed`, this node sends only two copies, and each node that gets one passes it on in the same way.
  // Once the links have stopped, `done` may never be called.
  void Send(Parcel parcel, std::vector<Node> to, bool relayed, Done done);

  const std::string self;

 private:
  struct Link {
    uint64_t id;
    // Only of a link that this node has opened.
    std::optional<Node> to;
    std::shared_ptr<Socket> socket;
    FrameReader reader;
    FrameWriter writer;
    bool greeted = false, admitted = false, watched_for_room = false;
    std::vector<Frame> until_admitted;
    std::map<uint64_t, std::shared_ptr<Receipt>> unanswered;
    size_t owed = 0;
    // For which it has been silent, or else has had nothing to answer.
    int seconds = 0;
  };

  // Runs on the links' thread unless the link has gone, and drops the link if it throws.
  void With(uint64_t id, const std::function<void(Link &)> &work);
  void Later(uint64_t id, std::function<void(Link &)> work);
  Link &LinkTo(const Node &node);
  void Write(Link &link, const Frame &frame);
  void Flush();
  void Spread(const Parcel &parcel, const std::vector<Node> &to, bool relayed, const std::shared_ptr<Receipt> &receipt);
  void Read(Link &link);
  void TakeAnswer(Link &link, const Frame &frame);
  void TakeRows(Link &link, const Frame &frame);
  void PassSecond(Link &link);
  void Remove(Link &link, const std::string &error);

  Events events_;
  EventLoop loop_;
  Destinations destinations_;
  std::atomic<uint64_t> last_id_{0};
  std::map<uint64_t, Link> links_;
  std::unordered_map<std::string, uint64_t> by_node_;
  std::unordered_set<uint64_t> unflushed_;
};

}  // namespace kernel
