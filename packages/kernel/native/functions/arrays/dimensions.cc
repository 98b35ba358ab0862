// What can be told from an array's shape.
#include <numeric>

#include "functions/arrays/arguments.h"
#include "functions/arrays/literal.h"

namespace colonnade::pg {
namespace {

template <class Read>
auto OfDimension(Read read) {
  return [read](const Shape &shape, int32_t dimension) -> std::optional<int32_t> {
    if (dimension < 1 || dimension > shape.dimensions) return std::nullopt;
    return read(shape, dimension - 1);
  };
}

// The element's place in the list, from 1.
std::optional<int64_t> Place(const Shape &shape, const List<int32_t> &subscripts) {
  if (int(subscripts.size()) != shape.dimensions) return std::nullopt;
  int64_t index = 0;
  for (int at = 0; at < shape.dimensions; at++) {
    if (!subscripts[at] || *subscripts[at] < shape.lowers[at] || *subscripts[at] > shape.Upper(at)) return std::nullopt;
    index = index * shape.lengths[at] + *subscripts[at] - shape.lowers[at];
  }
  return shape.header + index + 1;
}

std::vector<int32_t> Subscripts(const Shape &shape, int32_t dimension, bool reverse) {
  if (dimension < 1 || dimension > shape.dimensions) return {};
  std::vector<int32_t> subscripts(shape.lengths[dimension - 1]);
  std::iota(subscripts.begin(), subscripts.end(), shape.lowers[dimension - 1]);
  if (reverse) std::reverse(subscripts.begin(), subscripts.end());
  return subscripts;
}

// The lower bound, for what PostgreSQL does only in one dimension.
int32_t Start(const Shape &shape, Text doing) {
  if (shape.dimensions > 1) Fail("0A000", Concat({doing, " multidimensional arrays is not supported"}));
  return shape.dimensions == 0 ? 1 : shape.lowers[0];
}

// From whether the operand is less than each threshold.
int32_t Bucket(const List<bool> &below) {
  const Shape shape = ShapeOf(below);
  if (shape.dimensions > 1) FailSubscript("thresholds must be one-dimensional array");
  const auto first = below.begin() + shape.header;
  if (std::count(first, below.end(), std::nullopt)) Fail("22004", "thresholds array must not contain NULLs");
  int32_t left = 0, right = shape.Count();
  while (left < right) {
    const int32_t middle = (left + right) / 2;
    if (*first[middle]) right = middle;
    else left = middle + 1;
  }
  return left;
}

}  // namespace

void AddArrayDimensions(Registry &registry) {
  registry.Add("pg_array_header", [](const Shape &shape) -> int64_t { return shape.header; });
  registry.Add("pg_cardinality", [](const Shape &shape) -> int32_t { return shape.Count(); });
  registry.Add("pg_array_ndims", [](const Shape &shape) {
    return shape.dimensions > 0 ? std::optional<int32_t>(shape.dimensions) : std::nullopt;
  });
  registry.Add("pg_array_dims", [](const Shape &shape) {
    return shape.dimensions > 0 ? std::optional(BoundsText(shape)) : std::nullopt;
  });
  registry.Add("pg_array_length", OfDimension([](const Shape &shape, int at) { return shape.lengths[at]; }));
  registry.Add("pg_array_lower", OfDimension([](const Shape &shape, int at) { return shape.lowers[at]; }));
  registry.Add("pg_array_upper", OfDimension([](const Shape &shape, int at) { return shape.Upper(at); }));
  registry.Add("pg_array_order", [](const Shape &shape) { return Blob{kernel::OrderOf(shape)}; });
  registry.Add("pg_array_place", [](const Shape &shape, int32_t subscript) -> std::optional<int64_t> {
    if (shape.dimensions != 1 || subscript < shape.lowers[0] || subscript > shape.Upper(0)) return std::nullopt;
    return shape.header + subscript - shape.lowers[0] + 1;
  });
  registry.Add("pg_array_nested_place", Place);
  registry.Add("pg_generate_subscripts", Subscripts);
  registry.Add("pg_array_start", Start);
  registry.Add("pg_array_bucket", Bucket);
}

}  // namespace colonnade::pg
