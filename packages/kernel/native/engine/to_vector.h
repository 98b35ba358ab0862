// Arrow arrays to DuckDB's vectors.
#pragma once

#include <optional>

#include "duckdb/dictionary.h"
#include "engine/input.h"

namespace kernel {

// Fills one thread's vectors of one column.
class VectorWriter {
 public:
  explicit VectorWriter(Type type) : type_(type) {}

  // The rows at `positions`, or with none, those from `start` on. The source is not compressed. If it is `lasting`, it
  // outlives the query, and long strings are not copied.
  void Write(const Source &source, bool lasting, const uint32_t *positions, size_t start, size_t count,
             duckdb_vector vector);

 private:
  template <class Rows>
  void WriteSource(const Source &source, bool lasting, Rows rows, duckdb_vector vector);
  template <class Rows>
  void WriteColumn(const Column &column, bool lasting, Rows rows, duckdb_vector vector);
  template <class Rows>
  void WriteCodes(const Column &column, Rows rows, duckdb_vector vector);

  Type type_;
  std::pair<const uint8_t *, bool> dictionary_source_;
  std::optional<SharedDictionary> dictionary_;
};

}  // namespace kernel
