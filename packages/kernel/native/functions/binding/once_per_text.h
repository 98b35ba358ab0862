// Computes a costly function once for each text that is its first argument, while its others stay the same.
#pragma once

#include <limits>

#include "duckdb/memory_pool.h"
#include "functions/binding/known_results.h"
#include "functions/binding/registry.h"

namespace colonnade::pg {

// One thread's, for one call in a statement. It computes only what some row asks for, so it raises no other error than
// a loop over the rows would. Timing decides whether it is used, and never a result.
class OncePerText {
 public:
  static bool Suits(const Scalar &scalar);

  OncePerText();
  ~OncePerText();
  void Run(const Scalar &scalar, kernel::MemoryPool pool, duckdb_data_chunk input, duckdb_vector output);

 private:
  struct Memory;

  void RunEveryRow(const Scalar &scalar, duckdb_data_chunk input, duckdb_vector output);
  // Gives the number of rows that it computed.
  size_t RunNewTexts(const Scalar &scalar, duckdb_data_chunk input, duckdb_vector output);

  std::unique_ptr<Memory> memory_;
  double row_nanoseconds_ = std::numeric_limits<double>::infinity();
  // Rows to compute one by one before the next trial, and those of this trial.
  int64_t resting_;
  size_t tried_ = 0, computed_ = 0;
};

}  // namespace colonnade::pg
