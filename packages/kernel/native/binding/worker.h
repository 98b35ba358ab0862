#pragma once

#include <sys/types.h>

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "binding/background.h"

namespace kernel {

// A thread that does work in order. It keeps the process alive only while it has some.
class Worker {
 public:
  explicit Worker(Napi::Env env);

  Napi::Promise Run(Napi::Env env, Work work);
  // Ends the thread of a worker that has no work left. It may be slow to get a processor, so the loop does not wait.
  Napi::Promise Retire(Napi::Object owner);
  // Drops the work that has not begun, calls `interrupt` until the rest has ended, and ends the thread.
  void Stop(const std::function<void()> &interrupt);
  // Waits for the thread to have begun.
  pid_t ThreadId();

 private:
  struct Job {
    Work work;
    Napi::Promise::Deferred promise;
    // Shared, because a job can be settled after its worker is gone. Null once the worker has stopped.
    std::shared_ptr<Worker *> worker;
    Outcome outcome;
    std::string error;
  };

  static void Settle(Napi::Env env, Napi::Function, std::nullptr_t *, Job *job);
  void Loop();

  Napi::TypedThreadSafeFunction<std::nullptr_t, Job, Settle> settle_;
  std::shared_ptr<Worker *> self_ = std::make_shared<Worker *>(this);
  size_t unsettled_ = 0;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::unique_ptr<Job>> queue_;
  bool stopping_ = false;
  bool stopped_ = false;
  pid_t thread_id_ = 0;
  std::thread thread_;
};

}  // namespace kernel
