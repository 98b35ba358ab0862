// Arrow arrays to DuckDB's vectors.
#pragma once

#include <optional>

#include "engine/dictionary.h"
#include "engine/input.h"

namespace kernel {

// Fills one thread's vectors of one column. Long strings are not copied, so the arrays must outlive the query.
class VectorWriter {
 public:
  explicit VectorWriter(Type type) : type_(type) {}

  void Write(const Source &source, size_t start, size_t count, duckdb_vector vector);

 private:
  void WriteColumn(const Column &column, size_t start, size_t count, duckdb_vector vector);
  void WriteCodes(const Column &column, size_t start, size_t count, duckdb_vector vector);

  Type type_;
  std::pair<const uint8_t *, bool> dictionary_source_;
  std::optional<SharedDictionary> dictionary_;
};

}  // namespace kernel
