// The table function colonnade_input(i).
#pragma once

#include "engine/handles.h"
#include "engine/input.h"

namespace kernel {

void RegisterScan(duckdb_connection connection);

// While it lives, statements that this thread binds read these inputs.
class InputScope {
 public:
  explicit InputScope(const std::vector<Input> &inputs);
  ~InputScope();
};

}  // namespace kernel
