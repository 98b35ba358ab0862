// Preloaded into daemons, it fails the Nth step of some kind that one takes on its disk, or cuts its power there.
// A step is a sync, a rename, an unlink, or a run of writes to one file. faulty-disk.ts writes the plan.
#include <dlfcn.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <string>

#define REAL(name) reinterpret_cast<decltype(&name)>(dlsym(RTLD_NEXT, #name))

namespace {

struct Plan {
  int countdown;  // matching steps until the fault, or 0
  int cuts_power;
  int fired;
  char pattern[1012];  // a glob for "STEP PATH"
};

// How to take back a change that has not been synced.
struct Change {
  ino_t synced_by;
  std::function<void()> undo;
};

std::recursive_mutex mutex;
auto &unsynced = *new std::list<Change>;
ino_t last_written = 0;

Plan &plan() {
  static void *shared = mmap(nullptr, sizeof(Plan), PROT_READ | PROT_WRITE, MAP_SHARED,
                             open(getenv("FAULT_PLAN"), O_RDWR | O_CLOEXEC), 0);
  return *static_cast<Plan *>(shared);
}

std::string Link(int fd) { return "/proc/self/fd/" + std::to_string(fd); }

std::string PathOf(int fd) {
  char path[4096];
  ssize_t length = readlink(Link(fd).c_str(), path, sizeof(path));
  return std::string(path, std::max<ssize_t>(length, 0));
}

// Leaves out what a node does not rely on: its text log, and SQLite's shared memory.
bool IsWatched(const std::string &path) {
  return path.starts_with(getenv("FAULT_ROOT")) && !path.ends_with(".log") && !path.ends_with("-shm");
}

struct stat StatusOf(const std::string &path) {
  struct stat status {};
  stat(path.c_str(), &status);
  return status;
}

// Whether the step fails. It does not return from a power cut.
bool Fails(const char *step, const std::string &path, int error) {
  if (plan().countdown == 0 || fnmatch(plan().pattern, (step + (" " + path)).c_str(), 0) != 0) return false;
  if (--plan().countdown > 0) return false;
  plan().fired = true;
  errno = error;
  if (!plan().cuts_power) return true;
  for (Change &change : unsynced) change.undo();
  kill(getpid(), SIGKILL);
  for (;;) pause();
}

void RememberWrite(int fd, const struct stat &before, off_t offset, size_t count) {
  std::string bytes(std::max<off_t>(0, std::min<off_t>(count, before.st_size - offset)), '\0');
  bytes.resize(std::max<ssize_t>(0, pread(fd, bytes.data(), bytes.size(), offset)));
  // Closing any other kind of descriptor would drop SQLite's locks.
  std::shared_ptr<int> file(new int(open(Link(fd).c_str(), O_PATH | O_CLOEXEC)),
                            [](int *held) { close(*held), delete held; });
  unsynced.push_front({before.st_ino, [=] {
                         int writable = open(Link(*file).c_str(), O_WRONLY);
                         REAL(pwrite)(writable, bytes.data(), bytes.size(), offset);
                         if (ftruncate(writable, before.st_size) != 0) abort();
                         close(writable);
                       }});
}

// A negative offset is the file's own.
template <class Perform>
ssize_t Write(int fd, off_t offset, size_t count, Perform perform) {
  std::string path = PathOf(fd);
  if (!IsWatched(path)) return perform();
  std::lock_guard lock(mutex);
  struct stat before = StatusOf(Link(fd));
  if (last_written != before.st_ino && Fails("write", path, ENOSPC)) return -1;
  last_written = before.st_ino;
  RememberWrite(fd, before, offset < 0 ? lseek(fd, 0, SEEK_CUR) : offset, count);
  return perform();
}

size_t Total(const iovec *pieces, int count) { return count == 0 ? 0 : pieces->iov_len + Total(pieces + 1, count - 1); }

template <class Perform>
int Step(const char *step, const std::string &path, Perform perform) {
  std::lock_guard lock(mutex);
  last_written = 0;
  return IsWatched(path) && Fails(step, path, EIO) ? -1 : perform();
}

// The power cuts are simulated, so nothing need reach the real disk.
int Sync(int fd) {
  return Step("sync", PathOf(fd), [&] {
    unsynced.remove_if([inode = StatusOf(Link(fd)).st_ino](const Change &change) { return change.synced_by == inode; });
    return 0;
  });
}

}  // namespace

extern "C" {

ssize_t write(int fd, const void *bytes, size_t count) {
  static auto real = REAL(write);
  return Write(fd, -1, count, [&] { return real(fd, bytes, count); });
}

ssize_t writev(int fd, const iovec *pieces, int count) {
  static auto real = REAL(writev);
  return Write(fd, -1, Total(pieces, count), [&] { return real(fd, pieces, count); });
}

ssize_t pwrite64(int fd, const void *bytes, size_t count, off64_t offset) {
  static auto real = REAL(pwrite64);
  return Write(fd, offset, count, [&] { return real(fd, bytes, count, offset); });
}

int fsync(int fd) { return Sync(fd); }
int fdatasync(int fd) { return Sync(fd); }

int unlink(const char *path) {
  return Step("unlink", path, [&] { return REAL(unlink)(path); });
}

int rename(const char *from, const char *to) {
  return Step("rename", to, [from = std::string(from), to = std::string(to)] {
    if (IsWatched(to) && access(to.c_str(), F_OK) != 0) {
      ino_t directory = StatusOf(to.substr(0, to.rfind('/'))).st_ino;
      unsynced.push_front({directory, [=] { REAL(rename)(to.c_str(), from.c_str()); }});
    }
    return REAL(rename)(from.c_str(), to.c_str());
  });
}
}
