#pragma once

#include <variant>

#include "columns/column.h"

namespace kernel {

// Every row has the one value of this array.
struct Constant {
  Column value;
};

// A bigint: `first` plus the row's position in its chunk.
struct Counter {
  int64_t first;
};

// Every row of the first is NULL.
using Source = std::variant<std::monostate, Column, Constant, Counter>;

struct Run {
  uint32_t start;
  uint32_t end;
};

struct Input {
  struct Chunk {
    std::vector<Run> runs;  // the rows to read, in order
    std::vector<Source> columns;
  };
  std::vector<Type> types;
  std::vector<Chunk> chunks;
};

}  // namespace kernel
