#include "binding/worker.h"

#include <sys/syscall.h>
#include <unistd.h>

#include <utility>

#include "columns/error.h"

namespace kernel {

Worker::Worker(Napi::Env env) : thread_(&Worker::Loop, this) {
  settle_ = decltype(settle_)::New(env, "kernel", 0, 1);
  settle_.Unref(env);
}

Napi::Promise Worker::Run(Napi::Env env, Work work) {
  if (!*self_) throw std::logic_error("the connection is closed");
  Napi::Promise::Deferred promise(env);
  if (unsettled_++ == 0) settle_.Ref(env);
  {
    std::lock_guard lock(mutex_);
    queue_.emplace_back(new Job{std::move(work), promise, self_, {}, {}});
  }
  changed_.notify_all();
  return promise.Promise();
}

pid_t Worker::ThreadId() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return thread_id_ != 0; });
  return thread_id_;
}

void Worker::Loop() {
  std::unique_lock lock(mutex_);
  thread_id_ = pid_t(syscall(SYS_gettid));
  changed_.notify_all();
  while (changed_.wait(lock, [&] { return stopping_ || !queue_.empty(); }), !stopping_) {
    Job *job = queue_.front().release();
    queue_.pop_front();
    lock.unlock();
    try {
      job->outcome = std::exchange(job->work, nullptr)();
    } catch (const std::bad_alloc &) {
      job->error = SqlError("53200", "out of memory").what();
    } catch (const std::exception &error) {
      job->error = error.what();
    }
    if (settle_.NonBlockingCall(job) != napi_ok) delete job;
    lock.lock();
  }
  stopped_ = true;
  changed_.notify_all();
}

void Worker::Settle(Napi::Env env, Napi::Function, std::nullptr_t *, Job *finished) {
  std::unique_ptr<Job> job(finished);
  Worker *worker = *job->worker;
  if (!env || !worker) return;
  if (--worker->unsettled_ == 0) worker->settle_.Unref(env);
  if (job->outcome) job->promise.Resolve(job->outcome(env));
  else job->promise.Reject(Napi::Error::New(env, job->error).Value());
}

Napi::Promise Worker::Retire(Napi::Object owner) {
  {
    std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  changed_.notify_all();
  return RunInPool(owner, [thread = std::make_shared<std::thread>(std::move(thread_))]() -> Outcome {
    if (thread->joinable()) thread->join();
    return [](Napi::Env env) { return env.Undefined(); };
  });
}

void Worker::Stop(const std::function<void()> &interrupt) {
  if (!std::exchange(*self_, nullptr)) return;
  std::unique_lock lock(mutex_);
  stopping_ = true;
  changed_.notify_all();
  while (!changed_.wait_for(lock, std::chrono::milliseconds(2), [&] { return stopped_; })) interrupt();
  if (thread_.joinable()) thread_.join();
  settle_.Release();
}

}  // namespace kernel
