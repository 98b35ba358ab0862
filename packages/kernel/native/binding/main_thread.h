#pragma once

#include <napi.h>

#include <functional>
#include <mutex>
#include <thread>
#include <utility>

namespace kernel {

// Lets any thread have work done on JavaScript's. It does not keep the process alive.
class MainThread {
 public:
  using Call = std::function<void(Napi::Env)>;

  explicit MainThread(Napi::Env env) : env_(env), queue_(Queue::New(env, "links", 0, 1)) { queue_.Unref(env); }

  // On JavaScript's own thread it is done at once, so it may settle a promise but must run no JavaScript.
  void Run(Call call) {
    std::unique_lock lock(mutex_);
    if (closed_) return;
    if (std::this_thread::get_id() == id_) return lock.unlock(), call(env_);
    auto *queued = new Call(std::move(call));
    if (queue_.NonBlockingCall(queued) != napi_ok) delete queued;
  }

  void Close() {
    std::lock_guard lock(mutex_);
    if (!std::exchange(closed_, true)) queue_.Release();
  }

 private:
  static void Arrive(Napi::Env env, Napi::Function, std::nullptr_t *, Call *queued) {
    std::unique_ptr<Call> call(queued);
    if (env) (*call)(env);
  }

  using Queue = Napi::TypedThreadSafeFunction<std::nullptr_t, Call, Arrive>;

  Napi::Env env_;
  const std::thread::id id_ = std::this_thread::get_id();
  Queue queue_;
  std::mutex mutex_;
  bool closed_ = false;
};

}  // namespace kernel
