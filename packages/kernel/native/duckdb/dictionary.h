#pragma once

#include "duckdb/handles.h"

namespace duckdb {
class __attribute__((visibility("default"))) DictionaryEntry;
}

namespace kernel {

// A dictionary that DuckDB recognises from one vector to the next, so that it hashes,
// groups and evaluates each word once instead of once a row.
class SharedDictionary {
 public:
  SharedDictionary(duckdb_logical_type type, size_t size);

  // To be filled before the first Select.
  duckdb_vector Words() const;
  // Makes `vector` the words at these positions.
  void Select(duckdb_selection_vector positions, size_t count, duckdb_vector vector) const;

 private:
  std::shared_ptr<duckdb::DictionaryEntry> entry_;
};

}  // namespace kernel
