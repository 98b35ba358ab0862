// Makes columns of the paths that most of a segment's jsonb documents have.
#pragma once

#include <string>

#include "columns/builder.h"

namespace kernel {

// What all the values at a path are, JSON's null apart. Numbered as in src/path-columns.ts.
enum class Holds : uint8_t { Strings, Integers, Numbers, Booleans, Mixed };

// Its values are those of `->>`: as bigints if it holds integers, and otherwise as text.
struct PathColumn {
  size_t document;  // the position of the jsonb column
  std::vector<std::string> keys;
  Holds holds = Holds::Mixed;
  bool json_nulls = false;
  std::vector<ColumnBuilder> arrays;  // one for each slice
};

// Together they take no more bytes than the documents do.
std::vector<PathColumn> FrequentPaths(const std::vector<Slice> &slices, size_t document);

}  // namespace kernel
