#include "engine/scan_aggregation.h"

#include <limits>

namespace kernel {
namespace {

constexpr uint64_t kMostCells = 1 << 20;
constexpr size_t kLeastRows = 256, kLeastRowsPerGroup = 2;
// After a morsel that could not be merged, so many are not tried.
constexpr size_t kRests = 15;

int64_t Greatest(Type type) {
  if (type.kind == Kind::Decimal) return PowerOfTen(type.precision) - 1;
  return std::numeric_limits<int64_t>::max() >> (64 - 8 * type.Width());
}

// Calls `visit` with a function that gives a row's whole number, or its code.
template <class Visit>
auto WithNumbers(const Column &column, Visit visit) {
  return WithInteger(column.width, [&](auto zero) {
    using T = std::conditional_t<(sizeof(zero) > 8), int64_t, decltype(zero)>;
    return visit([values = column.values](size_t row) { return T(Load<decltype(zero)>(values, row)); });
  });
}

}  // namespace

template <class Visit>
void ScanAggregation::ForRows(Visit visit) const {
  const uint32_t *positions = positions_;
  size_t start = start_, count = count_;
  if (positions) {
    for (size_t index = 0; index < count; index++) visit(index, positions[index]);
  } else {
    for (size_t index = 0; index < count; index++) visit(index, start + index);
  }
}

template <class PartOf>
bool ScanAggregation::Split(uint64_t parts, PartOf part_of) {
  if (parts > kMostCells / cells_) return false;
  // A file that has changed since its values were counted may give a part that is out of range.
  const uint32_t last = parts - 1;
  ForRows([=, places = places_.data(), stride = uint32_t(cells_)](size_t index, size_t row) {
    places[index] += stride * std::min(uint32_t(part_of(row)), last);
  });
  cells_ *= parts;
  return true;
}

void ScanAggregation::Merge(KeptRows &rows, const SourceOf &source_of) {
  merged_ = false;
  if (!input_.merging || rows.count() < kLeastRows || (rests_ > 0 && rests_--)) return;
  merged_ = TryMerge(rows, source_of);
  if (!merged_) rests_ = kRests;
}

const Source *ScanAggregation::Totals(size_t position) const {
  auto sum = merged_ ? sums_.find(position) : sums_.end();
  return sum == sums_.end() ? nullptr : &sum->second.source;
}

bool ScanAggregation::TryMerge(KeptRows &rows, const SourceOf &source_of) {
  positions_ = rows.Positions();
  start_ = rows.start();
  count_ = rows.count();
  cells_ = 1;
  places_.assign(count_, 0);
  for (size_t key : input_.merging->keys) {
    if (!SplitByKey(source_of(key))) return false;
  }
  for (size_t sum : input_.merging->sums) {
    auto *column = std::get_if<Column>(&source_of(sum));
    if (column && !SplitByNulls(*column)) return false;
  }
  if (!NumberGroups()) return false;
  for (size_t sum : input_.merging->sums) {
    if (!AddUp(source_of(sum), input_.types.at(sum), sums_[sum])) return false;
  }
  rows.KeepOnly(first_rows_.data(), first_rows_.size());
  return true;
}

bool ScanAggregation::SplitByKey(const Source &source) {
  auto *column = std::get_if<Column>(&source);
  if (!column) return !std::holds_alternative<Counter>(source);
  if (column->offsets && !column->child) return false;
  return WithNumbers(*column, [&](auto number_at) {
    using Limits = std::numeric_limits<decltype(number_at(0))>;
    auto low = Limits::max(), high = Limits::min();
    auto widen = [&](size_t, size_t row) {
      low = std::min(low, number_at(row));
      high = std::max(high, number_at(row));
    };
    if (!column->validity) ForRows(widen);
    else ForRows([&](size_t index, size_t row) { column->IsValid(row) ? widen(index, row) : void(); });
    if (low > high) return true;
    uint64_t last = uint64_t(high) - uint64_t(low);
    if (last >= kMostCells) return false;
    if (!column->validity) return Split(last + 1, [=](size_t row) { return number_at(row) - low; });
    return Split(last + 2,
                 [=](size_t row) { return column->IsValid(row) ? uint64_t(number_at(row) - low) : last + 1; });
  });
}

bool ScanAggregation::SplitByNulls(const Column &column) {
  return !column.validity || Split(2, [validity = column.validity](size_t row) { return GetBit(validity, row); });
}

bool ScanAggregation::NumberGroups() {
  if (group_of_cell_.size() < cells_) group_of_cell_.resize(cells_);
  cell_of_group_.clear();
  first_rows_.clear();
  ForRows([this, places = places_.data(), groups = group_of_cell_.data()](size_t index, size_t row) {
    uint32_t cell = places[index];
    if (groups[cell] == 0) {
      cell_of_group_.push_back(cell);
      first_rows_.push_back(row);
      groups[cell] = first_rows_.size();
    }
    places[index] = groups[cell] - 1;
  });
  for (uint32_t cell : cell_of_group_) group_of_cell_[cell] = 0;
  return first_rows_.size() * kLeastRowsPerGroup <= count_;
}

bool ScanAggregation::AddUp(const Source &source, Type type, Sum &sum) const {
  size_t groups = first_rows_.size();
  sum.values.assign(groups, 0);
  bool overflow = false;
  auto add = [&](auto number_at) {
    ForRows([&, totals = sum.values.data(), places = places_.data()](size_t index, size_t row) {
      int64_t &total = totals[places[index]];
      // A morsel of narrower numbers cannot reach 64 bits.
      if constexpr (sizeof(number_at(0)) < 8) total += number_at(row);
      else overflow |= __builtin_add_overflow(total, number_at(row), &total);
    });
  };
  Column totals{groups, nullptr, nullptr, reinterpret_cast<uint8_t *>(sum.values.data()), sizeof(int64_t), {}, {}};
  if (auto *constant = std::get_if<Constant>(&source)) {
    int64_t value = WithNumbers(constant->value, [](auto number_at) -> int64_t { return number_at(0); });
    add([value](size_t) { return value; });
  } else if (auto *column = std::get_if<Column>(&source)) {
    WithNumbers(*column, add);
    if (column->validity) {
      sum.validity.assign(groups / 8 + 1, 0);
      for (size_t at = 0; at < groups; at++) sum.validity[at / 8] |= column->IsValid(first_rows_[at]) << at % 8;
      totals.validity = sum.validity.data();
    }
  } else {
    sum.source = std::monostate();
    return std::holds_alternative<std::monostate>(source);
  }
  sum.source = totals;
  auto fits = [most = Greatest(type)](int64_t total) { return total >= -most && total <= most; };
  return !overflow && std::all_of(sum.values.begin(), sum.values.end(), fits);
}

}  // namespace kernel
