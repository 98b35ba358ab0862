// The table function colonnade_input(i).
#pragma once

#include <optional>

#include "engine/handles.h"

namespace kernel {

struct Input {
  struct Chunk {
    size_t rows;
    std::vector<std::optional<Column>> columns;  // one that is absent scans as NULL
  };
  std::vector<Type> types;
  std::vector<Chunk> chunks;
};

void RegisterScan(duckdb_connection connection);

// While it lives, statements that this thread binds read these inputs.
class InputScope {
 public:
  explicit InputScope(const std::vector<Input> &inputs);
  ~InputScope();
};

}  // namespace kernel
