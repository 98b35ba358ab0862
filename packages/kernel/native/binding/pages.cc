#include "binding/pages.h"

#include <signal.h>
#include <sys/mman.h>

#include <cstring>
#include <map>
#include <mutex>

#include "columns/error.h"

namespace kernel {
namespace {

// The signal comes on the thread that touched the page, and none touches a page while it holds the lock, so the handler
// may take it. Never destroyed, since threads may still read while the process exits.
struct Guard {
  std::mutex mutex;
  std::map<const char *, Pages *, std::greater<>> by_start;
  struct sigaction before;
} &guard = *new Guard;

bool ReplaceWithZeros(const char *address) {
  std::lock_guard lock(guard.mutex);
  auto found = guard.by_start.lower_bound(address);
  if (found == guard.by_start.end() || address >= found->first + found->second->size) return false;
  Pages &pages = *found->second;
  pages.lost = true;
  return mmap(pages.start, pages.size, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED;
}

void OnBusError(int, siginfo_t *signal, void *) {
  if (signal->si_code > 0 && ReplaceWithZeros(static_cast<const char *>(signal->si_addr))) return;
  sigaction(SIGBUS, &guard.before, nullptr);
  raise(SIGBUS);
}

void HandleBusErrors() {
  struct sigaction action = {};
  action.sa_sigaction = OnBusError;
  action.sa_flags = SA_SIGINFO;
  sigaction(SIGBUS, &action, &guard.before);
}

}  // namespace

Pages::Pages(int descriptor, size_t size)
    : start(static_cast<char *>(mmap(nullptr, size, PROT_READ, MAP_SHARED, descriptor, 0))), size(size) {
  if (start == MAP_FAILED) throw SqlError("58030", std::string("could not map a file: ") + std::strerror(errno));
  static std::once_flag once;
  std::call_once(once, HandleBusErrors);
  std::lock_guard lock(guard.mutex);
  guard.by_start[start] = this;
}

Pages::~Pages() {
  std::unique_lock lock(guard.mutex);
  guard.by_start.erase(start);
  lock.unlock();
  munmap(start, size);
}

}  // namespace kernel
