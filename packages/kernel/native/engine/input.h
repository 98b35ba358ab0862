#pragma once

#include <optional>
#include <string>
#include <variant>

#include "columns/compression.h"
#include "segment/paths.h"

namespace kernel {

// Every row has the one value of this array.
struct Constant {
  Column value;
};

// A bigint: `first` plus the row's position in its chunk.
struct Counter {
  int64_t first;
};

// The values at a path of jsonb documents: as text, as jsonb, or as text that is cast to an integer.
struct PathValues {
  std::variant<Column, CompressedColumn, Constant> from;
  // If it is set, `from` is the path's own column. Otherwise it has the documents.
  std::optional<Holds> holds;
  std::vector<std::string> keys;
  // If it is not empty, a value whose type has another name is NULL, and so is a number that equals no bigint.
  std::string only;
};

// Every row of the first is NULL.
using Source = std::variant<std::monostate, Column, CompressedColumn, Constant, Counter, PathValues>;

struct Run {
  uint32_t start;
  uint32_t end;
};

// What a row's value must be, for the row to be read. NULL passes no test.
struct Test {
  size_t column;
  // A number is within these, and one of `numbers` if there are any. They ascend.
  int64_t low, high;
  std::vector<int64_t> numbers;
  // A string is one of these. They ascend.
  std::vector<std::string> words;
  // Instead of the others: a row may be left out if this set of a join's keys lacks its value.
  std::optional<size_t> key_set;
  // Its column may be a cast that fails. Such tests come last, in their order, since those before may guard them.
  bool may_fail = false;
};

// Rows that agree in the columns `keys`, and in which of `sums` are NULL, may be read as one that has their totals.
struct Merging {
  std::vector<size_t> keys, sums;
};

// Only the first `count` rows in a column's order are wanted, of those that the query gives to `colonnade_leading`.
struct Leading {
  size_t column, cutoff, count;
  bool descending, nulls_first;
};

// No whole number of a column is outside these.
struct Range {
  size_t column;
  int64_t low, high;
};

class Inbox;

// The rows that a fragment sends to this node. They may still be coming.
struct Incoming {
  std::shared_ptr<Inbox> inbox;
  uint64_t fragment;
};

struct Input {
  struct Chunk {
    std::vector<Run> runs;  // the rows to read, in order
    std::vector<Source> columns;
    std::vector<uint32_t> bitmap = {};  // if it is not empty, there is one run, and only the rows with a bit are read
    std::vector<Range> ranges = {};

    const Range *RangeOf(size_t column) const {
      auto found = std::find_if(ranges.begin(), ranges.end(), [=](const Range &one) { return one.column == column; });
      return found == ranges.end() ? nullptr : &*found;
    }
  };
  std::vector<Type> types;
  std::vector<Chunk> chunks;
  std::vector<Test> tests;
  // A row may be left out if another that is kept has its whole number in this column.
  std::optional<size_t> distinct_by;
  std::optional<Merging> merging;
  // In place of chunks.
  std::optional<Incoming> incoming = {};
  std::optional<Leading> leading = {};

  size_t RowCount() const {
    size_t rows = 0;
    for (const Chunk &chunk : chunks) {
      for (uint32_t word : chunk.bitmap) rows += __builtin_popcount(word);
      if (!chunk.bitmap.empty()) continue;
      for (Run run : chunk.runs) rows += run.end - run.start;
    }
    return rows;
  }
};

}  // namespace kernel
