#include "exchange/event_loop.h"

#include <pthread.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include <cstring>
#include <stdexcept>
#include <utility>

namespace kernel {

EventLoop::EventLoop() : poll_(epoll_create1(EPOLL_CLOEXEC)), wake_(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK)) {
  if (poll_ < 0 || wake_ < 0) throw std::runtime_error(std::strerror(errno));
  // Each write is an edge, so it need never be read.
  epoll_event event{EPOLLIN | EPOLLET, {}};
  epoll_ctl(poll_, EPOLL_CTL_ADD, wake_, &event);
}

EventLoop::~EventLoop() {
  close(poll_);
  close(wake_);
}

void EventLoop::Start(Handlers handlers) {
  thread_ = std::thread([this, handlers] { Run(handlers); });
  pthread_setname_np(thread_.native_handle(), "links");
}

void EventLoop::Stop() {
  std::unique_lock lock(mutex_);
  if (std::exchange(stopping_, true)) return;
  auto dropped = std::move(posted_);
  lock.unlock();
  eventfd_write(wake_, 1);
  thread_.join();
}

void EventLoop::Post(std::function<void()> work) {
  std::unique_lock lock(mutex_);
  if (stopping_) return;
  posted_.push_back(std::move(work));
  if (!std::exchange(waiting_, false)) return;
  lock.unlock();
  eventfd_write(wake_, 1);
}

void EventLoop::Watch(int descriptor, uint64_t id, bool full) {
  epoll_event event{EPOLLIN | (full ? uint32_t{EPOLLOUT} : 0), {}};
  event.data.u64 = id;
  if (epoll_ctl(poll_, EPOLL_CTL_MOD, descriptor, &event) == 0) return;
  if (epoll_ctl(poll_, EPOLL_CTL_ADD, descriptor, &event) != 0) throw std::runtime_error(std::strerror(errno));
}

void EventLoop::Forget(int descriptor) { epoll_ctl(poll_, EPOLL_CTL_DEL, descriptor, nullptr); }

// Returns whether there was any.
bool EventLoop::DoPosted() {
  std::unique_lock lock(mutex_);
  waiting_ = false;
  auto posted = std::exchange(posted_, {});
  lock.unlock();
  for (auto &work : posted) std::exchange(work, nullptr)();
  return !posted.empty();
}

void EventLoop::Run(const Handlers &handlers) {
  using Clock = std::chrono::steady_clock;
  for (auto ticked = Clock::now();;) {
    // Work leads to answers, which are posted too.
    if (DoPosted()) DoPosted();
    handlers.idle();
    std::unique_lock lock(mutex_);
    if (stopping_) return;
    int timeout = (waiting_ = posted_.empty()) ? 250 : 0;
    lock.unlock();
    epoll_event events[64];
    int count = epoll_wait(poll_, events, std::size(events), timeout);
    lock.lock();
    waiting_ = false;
    lock.unlock();
    for (int at = 0; at < count; at++) {
      if (events[at].data.u64 != 0) handlers.ready(events[at].data.u64);
    }
    // A time for which this process was stopped counts as one second, and so against no other node.
    if (Clock::now() - ticked < std::chrono::seconds(1)) continue;
    ticked = Clock::now();
    handlers.second();
  }
}

}  // namespace kernel
