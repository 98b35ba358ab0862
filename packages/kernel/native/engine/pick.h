// A few rows of an input, without DuckDB: planning a statement takes far longer than finding a row.
#pragma once

#include "engine/input.h"

namespace kernel {

// These columns of the rows that pass the input's tests. Nothing if they are many, or much must be expanded.
std::optional<PackedBatch> Pick(Input input, const std::vector<size_t> &positions);

}  // namespace kernel
