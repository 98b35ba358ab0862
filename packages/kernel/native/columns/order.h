#pragma once

#include <cmath>

#include "columns/builder.h"

namespace kernel {

template <class T>
int Compare(T a, T b) {
  if constexpr (std::is_floating_point_v<T>) {
    if (std::isnan(a) || std::isnan(b)) return std::isnan(a) - std::isnan(b);
  }
  if constexpr (std::is_same_v<T, std::string_view>) {
    return !a.empty() && !b.empty() && a[0] != b[0] ? uint8_t(a[0]) - uint8_t(b[0]) : a.compare(b);
  }
  return (a > b) - (a < b);
}

// Neither is NULL.
int CompareValues(Type type, Cell a, Cell b);

struct SortKey {
  size_t position;
  bool descending;
  bool nulls_first;
};

// Merges sorted slices, advancing their starts, until one of them is used up or the batch is full.
PackedBatch MergeSorted(const std::vector<Type> &types, const std::vector<SortKey> &keys, std::vector<Slice> &slices);

}  // namespace kernel
