#pragma once

#include <string>
#include <unordered_map>

#include "duckdb/handles.h"

namespace kernel {

// Flat vectors, valid until the next fetch.
struct Rows {
  size_t count = 0;
  std::vector<duckdb_vector> vectors;
};

// The statements that one connection has parsed lately. DuckDB reuses no plan that scans, but parsing is half the cost.
class Statements {
 public:
  std::shared_ptr<void> Parse(duckdb_connection connection, const std::string &sql);

 private:
  std::unordered_map<std::string, std::shared_ptr<void>> parsed_;
  size_t bytes_ = 0;
};

// A statement's streaming result. Until it has ended, DuckDB's threads may be at work on it.
class Result {
 public:
  Result(duckdb_connection connection, const std::shared_ptr<void> &statement);

  // No rows at the end.
  Rows Fetch();

 private:
  std::shared_ptr<void> result_;
  std::shared_ptr<void> chunk_;
};

}  // namespace kernel
