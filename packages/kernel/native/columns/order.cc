#include "columns/order.h"

#include <numeric>

#include "columns/shape.h"

namespace kernel {
namespace {

int CompareCells(Type type, Cell a, Cell b, bool descending, bool nulls_first);

template <class T>
int CompareAs(Cell a, Cell b) {
  return Compare(a.column->At<T>(a.row), b.column->At<T>(b.row));
}

int CompareLists(Type element, Cell a, Cell b) {
  const Shape a_shape = ShapeOf(*a.column, a.row), b_shape = ShapeOf(*b.column, b.row);
  const size_t a_length = a_shape.Count(), b_length = b_shape.Count();
  Cell a_element{a.column->child.get(), a.column->ExtentOf(a.row).start + a_shape.header};
  Cell b_element{b.column->child.get(), b.column->ExtentOf(b.row).start + b_shape.header};
  for (size_t left = std::min(a_length, b_length); left > 0; left--, a_element.row++, b_element.row++) {
    if (int order = CompareCells(element, a_element, b_element, false, false)) return order;
  }
  return a_length == b_length ? OrderOf(a_shape).compare(OrderOf(b_shape)) : Compare(a_length, b_length);
}

int CompareCells(Type type, Cell a, Cell b, bool descending, bool nulls_first) {
  bool a_valid = a.column->IsValid(a.row), b_valid = b.column->IsValid(b.row);
  if (!a_valid || !b_valid) return nulls_first ? a_valid - b_valid : b_valid - a_valid;
  return descending ? CompareValues(type, b, a) : CompareValues(type, a, b);
}

size_t RowBytes(const Column &column, size_t start, size_t end) {
  if (!column.offsets) return (end - start) * column.width;
  size_t from = column.Offset(start), to = column.Offset(end);
  return (end - start) * sizeof(int32_t) + (column.child ? RowBytes(*column.child, from, to) : to - from);
}

}  // namespace

int CompareValues(Type type, Cell a, Cell b) {
  if (type.array) return CompareLists(type.Element(), a, b);
  switch (type.kind) {
    case Kind::Boolean: return GetBit(a.column->values, a.row) - GetBit(b.column->values, b.row);
    case Kind::Real: return CompareAs<float>(a, b);
    case Kind::Double: return CompareAs<double>(a, b);
    case Kind::Interval:
      return Compare<__int128>(a.column->At<Interval>(a.row).Span(), b.column->At<Interval>(b.row).Span());
    case Kind::Text:
    case Kind::Bytea:
    case Kind::Uuid: return Compare(a.Bytes(), b.Bytes());
    default: return Compare(a.Integer(), b.Integer());
  }
}

PackedBatch MergeSorted(const std::vector<Type> &types, const std::vector<SortKey> &keys, std::vector<Slice> &slices) {
  auto after = [&](const Slice *a, const Slice *b) {
    for (auto [position, descending, nulls_first] : keys) {
      Cell left{&a->columns[position], a->start}, right{&b->columns[position], b->start};
      if (int order = CompareCells(types[position], left, right, descending, nulls_first)) return order > 0;
    }
    return a > b;
  };
  std::vector<Slice *> heap(slices.size());
  std::iota(heap.begin(), heap.end(), slices.data());
  std::make_heap(heap.begin(), heap.end(), after);

  std::vector<Cell> cells;
  for (size_t bytes = 0; bytes < kBatchBytes && cells.size() < kBatchRows;) {
    std::pop_heap(heap.begin(), heap.end(), after);
    Slice &least = *heap.back();
    cells.push_back({least.columns.data(), least.start});
    for (const Column &column : least.columns) bytes += RowBytes(column, least.start, least.start + 1);
    if (++least.start == least.end) break;
    std::push_heap(heap.begin(), heap.end(), after);
  }
  BatchBuilder batch(types);
  batch.Gather(cells);
  return batch.Finish();
}

}  // namespace kernel
