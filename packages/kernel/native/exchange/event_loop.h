#pragma once

#include <functional>
#include <mutex>
#include <thread>
#include <vector>

namespace kernel {

// A thread that waits for sockets, for work from other threads, and for each second to pass.
class EventLoop {
 public:
  struct Handlers {
    std::function<void(uint64_t id)> ready;
    std::function<void()> second;
    // Before it waits again.
    std::function<void()> idle;
  };

  EventLoop();
  ~EventLoop();

  void Start(Handlers handlers);
  // Work that has not begun is dropped, and so is any that comes later.
  void Stop();
  // From any thread. Work is done in the order in which it came.
  void Post(std::function<void()> work);

  // An id is never 0. A descriptor is watched for something to read, and if it is `full` also for room to write.
  void Watch(int descriptor, uint64_t id, bool full);
  void Forget(int descriptor);

 private:
  void Run(const Handlers &handlers);
  bool DoPosted();

  const int poll_, wake_;
  std::mutex mutex_;
  std::vector<std::function<void()>> posted_;
  bool waiting_ = false, stopping_ = false;
  std::thread thread_;
};

}  // namespace kernel
