// Arrow arrays to DuckDB's vectors.
#pragma once

#include <optional>

#include "engine/dictionary.h"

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
  std::pair<const uint8_t *, bool> dictionary_source_;
  std::optional<SharedDictionary> dictionary_;
};

}  // namespace kernel
