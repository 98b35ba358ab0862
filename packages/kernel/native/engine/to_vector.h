// Arrow arrays to DuckDB's vectors.
#pragma once

#include "engine/handles.h"

namespace kernel {

// Fills one thread's vectors of one column. Long strings are not copied, so the arrays must outlive the query.
class VectorWriter {
 public:
  explicit VectorWriter(Type type) : type_(type) {}

  // Without a column, every row is NULL.
  void Write(const Column *column, size_t start, size_t count, duckdb_vector vector);

 private:
  void WriteCodes(const Column &column, size_t start, size_t count, duckdb_vector vector);

  Type type_;
  const uint8_t *dictionary_source_ = nullptr;
  std::vector<duckdb_string_t> dictionary_;
};

}  // namespace kernel
