#pragma once

#include <string>

#include "engine/handles.h"

namespace kernel {

// Flat vectors, valid until the next fetch.
struct Rows {
  size_t count = 0;
  std::vector<duckdb_vector> vectors;
};

// A statement's streaming result. Until it has ended, DuckDB's threads may be at work on it.
class Result {
 public:
  Result(duckdb_connection connection, const std::string &sql);

  // No rows at the end.
  Rows Fetch();

 private:
  std::shared_ptr<void> result_;
  std::shared_ptr<void> chunk_;
};

}  // namespace kernel
