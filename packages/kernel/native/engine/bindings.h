#pragma once

#include <map>

#include "duckdb/key_set.h"
#include "engine/cutoff.h"
#include "engine/input.h"

namespace kernel {

// What a statement reads, and what its joins and limits tell its scans.
struct Bindings {
  explicit Bindings(std::vector<Input> read) : inputs(std::move(read)) {
    for (const Input &input : inputs) {
      for (const Test &test : input.tests) {
        if (test.key_set) key_sets[*test.key_set];
      }
      if (const auto &leading = input.leading) {
        cutoffs.try_emplace(leading->cutoff, *leading, input.types.at(leading->column));
      }
    }
  }

  std::vector<Input> inputs;
  std::map<size_t, KeySet> key_sets;
  std::map<size_t, Cutoff> cutoffs;

  // Those of the statement that this thread is binding.
  static inline thread_local Bindings *current = nullptr;

  // Makes them the data of a call that is being bound.
  static void Attach(duckdb_bind_info info) {
    duckdb_scalar_function_set_bind_data(info, current, nullptr);
    duckdb_scalar_function_set_bind_data_copy(info, [](void *bindings) { return bindings; });
  }

  struct Scope {
    explicit Scope(Bindings &bindings) { current = &bindings; }
    ~Scope() { current = nullptr; }
  };
};

}  // namespace kernel
