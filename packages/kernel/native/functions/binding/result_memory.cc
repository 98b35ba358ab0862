#include "functions/binding/result_memory.h"

#include <dlfcn.h>

#include <utility>

#include "columns/error.h"
#include "duckdb/api.h"

namespace colonnade::pg {
namespace {

// Most calls make less, and so never touch what the threads share.
constexpr size_t kChargeStep = 1 << 20;

thread_local CountedCall *current = nullptr;

}  // namespace

CountedCall::CountedCall(ResultMemory *memory)
    : memory_(memory), outer_(std::exchange(current, memory ? this : nullptr)) {}

CountedCall::~CountedCall() {
  current = outer_;
  if (charged_ > 0) memory_->used -= charged_;
}

void CountedCall::Add(size_t bytes) {
  if ((uncharged_ += bytes) < kChargeStep) return;
  charged_ += uncharged_;
  if ((memory_->used += std::exchange(uncharged_, 0)) > memory_->limit) {
    throw kernel::SqlError("53200", "out of memory: the values that a function makes at once do not fit in the node's memory");
  }
}

}  // namespace colonnade::pg

#define ASSIGN_TEXT "duckdb_unsafe_vector_assign_string_element_len"

// It takes the name of DuckDB's function within this addon only, so every text that is written comes here first.
__attribute__((visibility("hidden"))) void AssignCounted(duckdb_vector, idx_t, const char *, idx_t) asm(ASSIGN_TEXT);

void AssignCounted(duckdb_vector vector, idx_t index, const char *text, idx_t length) {
  static const auto assign = reinterpret_cast<decltype(&AssignCounted)>(dlsym(RTLD_NEXT, ASSIGN_TEXT));
  // A shorter text lies in the vector itself.
  if (length > sizeof(duckdb_string_t) && colonnade::pg::current) colonnade::pg::current->Add(length);
  assign(vector, index, text, length);
}
