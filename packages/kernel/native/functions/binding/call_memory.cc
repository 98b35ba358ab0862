#include "functions/binding/call_memory.h"

#include <dlfcn.h>
#include <malloc.h>

#include <cstdlib>
#include <new>
#include <string>
#include <utility>

namespace colonnade::pg {
namespace {

// Most calls need less, and so never touch what the threads share.
constexpr int64_t kUnreserved = 4 << 20;

thread_local CallMemory *current = nullptr;

}  // namespace

CallMemory::CallMemory(kernel::MemoryPool pool) : pool_(pool), outer_(std::exchange(current, this)) {}

CallMemory::~CallMemory() {
  current = outer_;
  if (reserved_ > 0) pool_.Free(reserved_);
}

void CallMemory::Count(size_t bytes) {
  if (!Change(bytes)) throw std::bad_alloc();
}

bool CallMemory::Change(int64_t bytes) noexcept {
  CallMemory *call = current;
  if (!call || (call->used_ += bytes) - call->reserved_ <= kUnreserved || call->Reserve()) return true;
  call->used_ -= bytes;
  return false;
}

bool CallMemory::Reserve() noexcept {
  // To spill allocates too.
  current = nullptr;
  const bool fits = pool_.Reserve(used_ - reserved_);
  current = this;
  if (fits) reserved_ = used_;
  return fits;
}

SpareMemory::SpareMemory(kernel::MemoryPool pool, size_t bytes)
    : pool_(pool), bytes_(bytes), granted_(pool.Used() + bytes <= pool.Limit() / 2 && pool.Reserve(bytes)) {}

SpareMemory::~SpareMemory() {
  if (granted_) pool_.Free(bytes_);
}

}  // namespace colonnade::pg

using colonnade::pg::CallMemory;

#define ASSIGN_TEXT "duckdb_unsafe_vector_assign_string_element_len"

// It takes the name of DuckDB's function within this addon only, so every text that is written comes here first.
__attribute__((visibility("hidden"))) void AssignCounted(duckdb_vector, idx_t, const char *, idx_t) asm(ASSIGN_TEXT);

void AssignCounted(duckdb_vector vector, idx_t index, const char *text, idx_t length) {
  static const auto assign = reinterpret_cast<decltype(&AssignCounted)>(dlsym(RTLD_NEXT, ASSIGN_TEXT));
  // A shorter text lies in the vector itself.
  if (length > sizeof(duckdb_string_t)) CallMemory::Count(length);
  assign(vector, index, text, length);
}

// These too are this addon's alone. They use malloc as the C++ library's do, so either side may free what the other made.
asm(".hidden _Znwm, _Znam, _ZdlPv, _ZdaPv, _ZdlPvm, _ZdaPvm");

void *operator new(size_t size) {
  void *bytes = std::malloc(size);
  if (bytes && (!colonnade::pg::current || CallMemory::Change(malloc_usable_size(bytes)))) return bytes;
  std::free(bytes);
  throw std::bad_alloc();
}

void operator delete(void *bytes) noexcept {
  if (colonnade::pg::current) CallMemory::Change(-int64_t(malloc_usable_size(bytes)));
  std::free(bytes);
}

void *operator new[](size_t size) { return operator new(size); }
void operator delete[](void *bytes) noexcept { operator delete(bytes); }
void operator delete(void *bytes, size_t) noexcept { operator delete(bytes); }
void operator delete[](void *bytes, size_t) noexcept { operator delete(bytes); }

// The library's own copy of a string's methods would allocate past the count. The addon is linked to prefer this one.
template class std::basic_string<char>;
