#pragma once

#include "columns/builder.h"

namespace kernel {

// Views of a batch's arrays, which may be shrunk (columns/shrink.h).
std::vector<Column> ReceivedColumns(const PackedBatch &batch, const std::vector<Type> &types);

// Coded text as plain text. DuckDB points into a dictionary for as long as it likes, so one must outlive the query.
Column WithoutCodes(const Column &coded);

}  // namespace kernel
