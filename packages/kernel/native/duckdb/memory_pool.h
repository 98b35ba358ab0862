#pragma once

#include <cstddef>

#include "duckdb/api.h"

namespace kernel {

// The memory that a database's running queries share. It is valid for as long as the database is open.
class MemoryPool {
 public:
  explicit MemoryPool(duckdb_connection connection);

  // Queries spill to make room. Gives false if there is still none.
  bool Reserve(size_t bytes) const;
  void Free(size_t bytes) const;
  size_t Used() const;
  size_t Limit() const;

 private:
  void *manager_;
};

}  // namespace kernel
