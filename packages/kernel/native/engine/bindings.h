#pragma once

#include <map>

#include "duckdb/key_set.h"
#include "engine/input.h"

namespace kernel {

// What a statement reads, and what its joins tell its scans.
struct Bindings {
  explicit Bindings(std::vector<Input> read) : inputs(std::move(read)) {
    for (const Input &input : inputs) {
      for (const Test &test : input.tests) {
        if (test.key_set) key_sets[*test.key_set];
      }
    }
  }

  std::vector<Input> inputs;
  std::map<size_t, KeySet> key_sets;

  // Those of the statement that this thread is binding.
  static inline thread_local Bindings *current = nullptr;

  struct Scope {
    explicit Scope(Bindings &bindings) { current = &bindings; }
    ~Scope() { current = nullptr; }
  };
};

}  // namespace kernel
