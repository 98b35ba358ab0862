// A column's rows in the order of their values.
#pragma once

#include <optional>
#include <variant>

#include "columns/compression.h"

namespace kernel {

// One column of a segment, in any of its encodings. Every array but the last has kBatchRows rows.
struct StoredColumn {
  using Array = std::variant<Column, CompressedColumn>;

  Type type;
  mutable std::vector<Array> arrays;

  // An array is expanded only if it is asked for.
  const Column &ArrayAt(size_t index) const {
    Array &array = arrays.at(index);
    if (auto *compressed = std::get_if<CompressedColumn>(&array)) array = Decompress(*compressed);
    return std::get<Column>(array);
  }

  Cell At(uint32_t position) const {
    const Column &array = ArrayAt(position / kBatchRows);
    if (position % kBatchRows >= array.rows) throw std::out_of_range("an index has a position past its segment's end");
    return {&array, position % kBatchRows};
  }
};

// The positions of the values that are not NULL.
std::vector<uint32_t> SortPositions(const StoredColumn &column);

// The positions whose value is within some lows[i] and highs[i], of which a NULL is no limit.
// They may repeat. Nothing if there are more than `limit`.
std::optional<std::vector<uint32_t>> FindPositions(const StoredColumn &column, std::string_view sorted,
                                                   const Column &lows, const Column &highs, size_t limit);

}  // namespace kernel
