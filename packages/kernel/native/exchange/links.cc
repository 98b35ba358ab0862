#include "exchange/links.h"

namespace kernel {
namespace {

// As long as a call takes to find that a node hangs.
constexpr int kSilentSeconds = 10;
constexpr int kIdleSeconds = 300;
constexpr size_t kRelayedCopies = 2;

std::string Described(const Node &node) { return "node \"" + node.name + "\" at " + node.address; }

}  // namespace

Links::Links(std::string name, Events events) : self(name), events_(std::move(events)), destinations_(name) {
  auto ready = [this](uint64_t id) { With(id, [this](Link &link) { Read(link); }); };
  auto second = [this] {
    destinations_.PassSecond();
    for (auto next = links_.begin(); next != links_.end();)
      With((next++)->first, [this](Link &link) { PassSecond(link); });
  };
  loop_.Start({ready, second, [this] { Flush(); }});
}

void Links::Stop() {
  loop_.Stop();
  while (!links_.empty()) Remove(links_.begin()->second, ErrorText("08006", "node \"" + self + "\" has stopped"));
  destinations_.CloseAll();
}

void Links::With(uint64_t id, const std::function<void(Link &)> &work) {
  auto found = links_.find(id);
  if (found == links_.end()) return;
  Link &link = found->second;
  try {
    work(link);
  } catch (const std::exception &error) {
    std::string what = (link.to ? Described(*link.to) : "a node") + ": " + error.what();
    Remove(link, link.admitted ? ErrorText("08006", "lost the connection to " + what)
                               : ErrorText("08001", "cannot reach " + what));
  }
}

void Links::Later(uint64_t id, std::function<void(Link &)> work) {
  loop_.Post([this, id, work = std::move(work)] { With(id, work); });
}

void Links::Remove(Link &link, const std::string &error) {
  uint64_t id = link.id;
  for (auto &[frame, receipt] : link.unanswered) receipt->Fail(error);
  if (link.socket) loop_.Forget(link.socket->descriptor());
  if (link.to) by_node_.erase(Described(*link.to));
  links_.erase(id);
  events_.closed(id);
}

void Links::Attach(uint64_t id, std::shared_ptr<Socket> socket) {
  Later(id, [this, socket](Link &link) {
    link.socket = socket;
    loop_.Watch(socket->descriptor(), link.id, false);
  });
}

void Links::Greet(uint64_t id, std::string hello) {
  Later(id, [this, hello](Link &link) { Write(link, {Frame::kHello, 0, hello}); });
}

uint64_t Links::Accept(std::shared_ptr<Socket> socket) {
  uint64_t id = ++last_id_;
  loop_.Post([this, id] { links_[id].id = id; });
  Attach(id, std::move(socket));
  return id;
}

void Links::Admit(uint64_t id, std::string refusal) {
  Later(id, [this, refusal](Link &link) {
    link.admitted = refusal.empty();
    Write(link, {Frame::kAnswer, 0, refusal});
  });
}

void Links::Drop(uint64_t id, std::string reason) {
  Later(id, [reason](Link &) { throw std::runtime_error(reason); });
}

void Links::Open(std::string key, std::shared_ptr<Destination> destination) {
  loop_.Post([this, key, destination] { destinations_.Open(key, destination); });
}

void Links::Close(std::string key) {
  loop_.Post([this, key] { destinations_.Close(key); });
}

void Links::Send(Parcel parcel, std::vector<Node> to, bool relayed, Done done) {
  loop_.Post([this, parcel = std::move(parcel), to = std::move(to), relayed, done = std::move(done)]() mutable {
    auto receipt = std::make_shared<Receipt>(std::move(done));
    auto own = std::find_if(to.begin(), to.end(), [&](const Node &node) { return node.name == self; });
    bool stays = own != to.end();
    // Each sender begins after itself, so that different nodes relay for it.
    if (stays) {
      std::rotate(to.begin(), own + 1, to.end());
      to.pop_back();
    }
    Spread(parcel, to, relayed, receipt);
    if (stays) destinations_.Deliver(parcel, receipt);
  });
}

void Links::Spread(const Parcel &parcel, const std::vector<Node> &to, bool relayed,
                   const std::shared_ptr<Receipt> &receipt) {
  size_t copies = relayed ? std::min(to.size(), kRelayedCopies) : to.size();
  for (size_t copy = 0; copy < copies; copy++) {
    auto first = to.begin() + to.size() * copy / copies, end = to.begin() + to.size() * (copy + 1) / copies;
    Link &link = LinkTo(*first);
    Frame frame{Frame::kRows, ++last_id_, {}, parcel, {first + 1, end}};
    if (link.unanswered.empty()) link.seconds = 0;
    link.unanswered[frame.id] = receipt;
    if (link.admitted) Write(link, frame);
    else link.until_admitted.push_back(std::move(frame));
  }
}

Links::Link &Links::LinkTo(const Node &node) {
  uint64_t &id = by_node_[Described(node)];
  if (id != 0) return links_.at(id);
  Link &link = links_[id = ++last_id_];
  link.id = id;
  link.to = node;
  events_.wanted(id, node);
  return link;
}

void Links::Write(Link &link, const Frame &frame) {
  link.writer.Add(frame);
  unflushed_.insert(link.id);
}

void Links::Flush() {
  for (uint64_t id : std::exchange(unflushed_, {})) {
    With(id, [this](Link &link) {
      if (!link.socket) return;
      link.writer.Flush(*link.socket);
      bool full = std::exchange(link.socket->is_full, false);
      if (std::exchange(link.watched_for_room, full) != full) loop_.Watch(link.socket->descriptor(), link.id, full);
    });
  }
}

void Links::Read(Link &link) {
  unflushed_.insert(link.id);
  std::vector<Frame> frames;
  // A stranger's time runs out whatever it sends.
  if (link.reader.Read(*link.socket, !link.admitted, frames) && link.admitted) link.seconds = 0;
  for (const Frame &frame : frames) {
    if (link.to && frame.kind == Frame::kAnswer) {
      if (frame.id == 0 && !frame.text.empty()) return Remove(link, frame.text);
      TakeAnswer(link, frame);
    } else if (!link.to && frame.kind == Frame::kRows && link.admitted) {
      TakeRows(link, frame);
    } else if (!link.to && frame.kind == Frame::kHello && (!std::exchange(link.greeted, true) || link.admitted)) {
      events_.greeted(link.id, frame.text);
    } else if (!link.to || frame.kind != Frame::kPulse) {
      throw std::runtime_error("it sent a frame out of turn");
    }
  }
}

void Links::TakeAnswer(Link &link, const Frame &frame) {
  link.admitted = true;
  for (const Frame &waiting : std::exchange(link.until_admitted, {})) Write(link, waiting);
  auto answered = link.unanswered.extract(frame.id);
  if (answered) answered.mapped()->Fail(frame.text);
}

void Links::TakeRows(Link &link, const Frame &frame) {
  link.owed++;
  auto receipt = std::make_shared<Receipt>([links = shared_from_this(), from = link.id, id = frame.id](auto &error) {
    links->Later(from, [&links = *links, id, error](Link &link) {
      link.owed--;
      links.Write(link, {Frame::kAnswer, id, error});
    });
  });
  Spread(frame.parcel, frame.onward, true, receipt);
  destinations_.Deliver(frame.parcel, std::move(receipt));
}

void Links::PassSecond(Link &link) {
  bool heard = link.seconds++ == 0;
  if (link.admitted && !link.to) {
    if (heard || link.owed > 0) Write(link, {Frame::kPulse});
    return;
  }
  bool waits = !link.admitted || !link.unanswered.empty();
  if (link.seconds > (waits ? kSilentSeconds : kIdleSeconds)) throw std::runtime_error("it stopped, or timed out");
}

}  // namespace kernel
