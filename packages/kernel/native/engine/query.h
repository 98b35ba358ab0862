#pragma once

#include <string>

#include "engine/output.h"
#include "engine/scan.h"

namespace kernel {

// One statement and its streaming result. DuckDB's threads may read the inputs until the result
// has ended or the connection is closed, so the query must live that long.
class Query {
 public:
  struct Step {
    std::vector<PartBatch> batches;
    bool done;
  };

  Query(std::string sql, std::vector<Input> inputs, std::vector<Type> types, Partitioning partitioning);

  void Start(duckdb_connection connection);
  // Runs until a batch is ready or the result ends.
  Step Next();

 private:
  void CheckTypes();
  bool FetchChunk();

  std::string sql_;
  std::vector<Input> inputs_;
  std::vector<Type> types_;
  Output output_;
  Handle<duckdb_prepared_statement, duckdb_destroy_prepare> statement_;
  Handle<duckdb_result, duckdb_destroy_result> result_;
  std::optional<ChunkHandle> chunk_;
  size_t rows_taken_ = 0;
};

}  // namespace kernel
