#pragma once

#include <napi.h>

#include <functional>

namespace kernel {

// Work runs off the event loop, and returns the step that turns its outcome into a value on the loop.
using Outcome = std::function<Napi::Value(Napi::Env)>;
using Work = std::function<Outcome()>;

// For work that ends soon, on libuv's pool. `input` is kept alive meanwhile.
inline Napi::Promise RunInPool(Napi::Object input, Work work) {
  struct Job : Napi::AsyncWorker {
    Job(Napi::Object input, Work work)
        : AsyncWorker(input.Env()), input(Napi::Persistent(input)), work(std::move(work)) {}
    void Execute() override { outcome = work(); }
    void OnOK() override { promise.Resolve(outcome(Env())); }
    void OnError(const Napi::Error &error) override { promise.Reject(error.Value()); }

    Napi::Promise::Deferred promise{Env()};
    Napi::ObjectReference input;
    Work work;
    Outcome outcome;
  };
  auto *job = new Job(input, std::move(work));
  job->Queue();
  return job->promise.Promise();
}

}  // namespace kernel
