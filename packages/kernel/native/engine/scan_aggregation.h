// Adds up a morsel's rows by group, before DuckDB hashes them. A group is a cell of an array, by its codes and numbers.
#pragma once

#include <functional>
#include <map>

#include "engine/input.h"
#include "engine/kept_rows.h"

namespace kernel {

// One thread's.
class ScanAggregation {
 public:
  using SourceOf = std::function<const Source &(size_t)>;

  explicit ScanAggregation(const Input &input) : input_(input) {}

  // Keeps the first row of each group, or all the rows if that would gain too little or a total would overflow.
  void Merge(KeptRows &rows, const SourceOf &source_of);

  // The column's totals, one for each row that was kept. Null if its own values stand.
  const Source *Totals(size_t position) const;

 private:
  struct Sum {
    std::vector<int64_t> values;
    std::vector<uint8_t> validity;
    Source source;
  };

  bool TryMerge(KeptRows &rows, const SourceOf &source_of);
  bool SplitByKey(const Source &source);
  bool SplitByNulls(const Column &column);
  bool NumberGroups();
  bool AddUp(const Source &source, Type type, Sum &sum) const;

  // Makes `parts` cells of each, unless they would be too many. `part_of(row)` is below `parts`.
  template <class PartOf>
  bool Split(uint64_t parts, PartOf part_of);
  // Calls `visit(index, row)` for each of the rows.
  template <class Visit>
  void ForRows(Visit visit) const;

  const Input &input_;
  size_t rests_ = 0;
  bool merged_ = false;

  const uint32_t *positions_ = nullptr;
  size_t start_ = 0, count_ = 0;
  uint64_t cells_ = 1;
  // Each row's cell, and later its group.
  std::vector<uint32_t> places_;
  // A cell's group plus one. All are zero between two morsels.
  std::vector<uint32_t> group_of_cell_;
  std::vector<uint32_t> cell_of_group_, first_rows_;
  std::map<size_t, Sum> sums_;
};

}  // namespace kernel
