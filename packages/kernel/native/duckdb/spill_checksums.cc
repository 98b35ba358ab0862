// DuckDB believes its spill files. Its one check is their encryption, which costs 20 s for each GB, and its C API
// cannot add a file system, so this file overrides three methods of the local one. It assumes that a FileHandle
// begins as here (file_system.hpp), and that spill files keep their prefix.
#include "duckdb/spill_checksums.h"

#include <dlfcn.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "columns/checksum.h"
#include "columns/error.h"

namespace kernel {

struct FileHandle {
  void *methods, *file_system;
  std::string path;
};

#pragma GCC visibility push(default)
extern "C" {
extern void *local_methods[] asm("_ZTVN6duckdb15LocalFileSystemE");
void LocalRead(void *self, FileHandle &file, void *bytes, int64_t size, uint64_t at)
    asm("_ZN6duckdb15LocalFileSystem4ReadERNS_10FileHandleEPvlm");
void LocalWrite(void *self, FileHandle &file, void *bytes, int64_t size, uint64_t at)
    asm("_ZN6duckdb15LocalFileSystem5WriteERNS_10FileHandleEPvlm");
void LocalRemove(void *self, const std::string &path, void *opener)
    asm("_ZN6duckdb15LocalFileSystem10RemoveFileERKNSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEENS_12optional_"
        "ptrINS_10FileOpenerELb1EEE");
}
#pragma GCC visibility pop

namespace {

// By file and offset. DuckDB reads a block back just as it wrote it. Never destroyed: its threads may outlive main.
struct Written {
  std::mutex mutex;
  std::map<std::string, std::map<uint64_t, uint32_t>> checksums;
} &written = *new Written;

bool IsSpill(const std::string &path) { return path.find("/duckdb_temp_") != path.npos; }

void Write(void *self, FileHandle &file, void *bytes, int64_t size, uint64_t at) {
  LocalWrite(self, file, bytes, size, at);
  if (!IsSpill(file.path)) return;
  const uint32_t checksum = crc32_z(0, static_cast<char *>(bytes), size);
  std::lock_guard lock(written.mutex);
  written.checksums[file.path][at] = checksum;
}

void Read(void *self, FileHandle &file, void *bytes, int64_t size, uint64_t at) {
  LocalRead(self, file, bytes, size, at);
  if (!IsSpill(file.path)) return;
  const uint32_t checksum = crc32_z(0, static_cast<char *>(bytes), size);
  std::lock_guard lock(written.mutex);
  auto found = written.checksums.find(file.path);
  if (found == written.checksums.end() || found->second[at] == checksum) return;
  throw SqlError("XX001", "the spill file " + file.path + " is damaged: try again, and look at that disk");
}

void Remove(void *self, const std::string &path, void *opener) {
  std::unique_lock lock(written.mutex);
  written.checksums.erase(path);
  lock.unlock();
  LocalRemove(self, path, opener);
}

template <class Method>
void Override(Method *method, Method *replacement) {
  Dl_info library;
  void *symbol = nullptr;
  dladdr1(local_methods, &library, &symbol, RTLD_DL_SYMENT);
  void **end = local_methods + (symbol ? static_cast<ElfW(Sym) *>(symbol)->st_size / sizeof(void *) : 0);
  void **slot = std::find(local_methods, end, reinterpret_cast<void *>(method));
  auto *page = reinterpret_cast<void *>(reinterpret_cast<uintptr_t>(slot) & -sysconf(_SC_PAGESIZE));
  if (slot == end || mprotect(page, 1, PROT_READ | PROT_WRITE) != 0)
    throw std::runtime_error("could not add checksums to DuckDB's spill files");
  *slot = reinterpret_cast<void *>(replacement);
}

}  // namespace

void ChecksumSpills() {
  static std::once_flag once;
  std::call_once(once, [] {
    Override(LocalWrite, Write);
    Override(LocalRead, Read);
    Override(LocalRemove, Remove);
  });
}

}  // namespace kernel
