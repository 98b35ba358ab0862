// Computes a path's values, where a segment has no column that holds them in the form that is wanted.
#pragma once

#include "engine/input.h"
#include "engine/kept_rows.h"

namespace kernel {

// Has `end` rows, of which all but the kept ones are NULL. So a cast fails only for a row that is kept.
Column ComputePath(const PathValues &path, Type type, KeptRows &rows, size_t end);

}  // namespace kernel
