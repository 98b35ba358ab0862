#include "functions/arrays/picks.h"

#include "functions/arrays/literal.h"

namespace colonnade::pg {
namespace {

constexpr size_t kMostGrown = 10'000'000;

Picks Reshaped(const Shape &array, const Shape &shape) {
  Picks picks = StartPicks(shape);
  Source{array}.AppendTo(picks);
  return picks;
}

Picks Rebased(const Shape &array, int32_t lower) {
  return Reshaped(array, kernel::Checked({1, {int64_t(array.Count())}, {lower}}));
}

std::optional<Picks> Slice(const Shape &array, const List<int64_t> &lowers, const List<int64_t> &uppers) {
  for (const auto *bounds : {&lowers, &uppers}) {
    if (std::count(bounds->begin(), bounds->end(), std::nullopt)) return std::nullopt;
  }
  if (int(lowers.size()) > array.dimensions) return Picks{};
  Shape part = array;
  for (size_t at = 0; at < lowers.size(); at++) {
    if (lowers[at] != kNoBound) part.lowers[at] = std::max(*lowers[at], array.lowers[at]);
    part.lengths[at] = std::min(*uppers.at(at), array.Upper(at)) - part.lowers[at] + 1;
    if (part.lengths[at] <= 0) return Picks{};
  }
  Shape result = part;
  std::fill_n(result.lowers.begin(), result.dimensions, 1);
  Picks picks = StartPicks(result);
  for (size_t index : IndexesOf(part, array)) picks.push_back(Source{array}.Pick(index));
  return picks;
}

std::optional<Picks> Trim(const Shape &array, int32_t count) {
  if (count < 0 || count > array.lengths[0])
    FailSubscript("number of elements to trim must be between 0 and " + std::to_string(array.lengths[0]));
  return Slice(array, {kNoBound}, {array.Upper(0) - count});
}

// One item of its first dimension.
Shape Inner(const Shape &outer) {
  Shape inner{outer.dimensions - 1};
  std::copy(outer.lengths.begin() + 1, outer.lengths.end(), inner.lengths.begin());
  std::copy(outer.lowers.begin() + 1, outer.lowers.end(), inner.lowers.begin());
  return inner;
}

std::optional<Picks> Concatenate(const std::optional<Shape> &first, const std::optional<Shape> &second) {
  if (!first && !second) return std::nullopt;
  const Shape a = first.value_or(Shape{}), b = second.value_or(Shape{});
  Shape shape = a.dimensions >= b.dimensions ? a : b;
  if (a.dimensions > 0 && b.dimensions > 0) {
    const Shape &other = a.dimensions >= b.dimensions ? b : a;
    const bool alike = a.dimensions == b.dimensions;
    if (!(Inner(shape) == (alike ? Inner(other) : other))) FailSubscript("cannot concatenate incompatible arrays");
    shape.lengths[0] += alike ? other.lengths[0] : 1;
  }
  Picks picks = Reshaped(a, kernel::Checked(shape));
  Source{a}.Next(b).AppendTo(picks);
  return picks;
}

// The new element is in a list after the array's.
Picks Push(const Shape &array, bool at_start) {
  if (array.dimensions > 1) Fail("22000", "argument must be empty or one-dimensional array");
  const int64_t lower = array.dimensions == 0 ? 1 : array.lowers[0];
  if (at_start ? lower == INT32_MIN : array.Upper(0) == INT32_MAX) Fail("22003", "integer out of range");
  const Source source{array};
  Picks picks = StartPicks(kernel::Checked({1, {array.lengths[0] + 1}, {lower}}));
  if (at_start) picks.push_back(source.Pick(array.Count()));
  source.AppendTo(picks);
  if (!at_start) picks.push_back(source.Pick(array.Count()));
  return picks;
}

// Arrays as the items of a new first dimension: in ARRAY[…], or `accumulated` from rows.
Picks Stack(const List<Shape> &arrays, bool accumulated) {
  if (arrays.empty()) return {};
  const Shape inner = arrays[0].value_or(Shape{});
  for (const auto &array : arrays) {
    if (accumulated && !array) Fail("22004", "cannot accumulate null arrays");
    if (accumulated && inner.dimensions == 0) FailSubscript("cannot accumulate empty arrays");
    if (array.value_or(Shape{}) == inner) continue;
    FailSubscript(accumulated ? "cannot accumulate arrays of different dimensionality"
                              : "multidimensional arrays must have array expressions with matching dimensions");
  }
  if (inner.dimensions == 0) return {};
  kernel::CheckDimensions(inner.dimensions + 1);
  Shape shape{inner.dimensions + 1, {int64_t(arrays.size())}, {1}};
  std::copy_n(inner.lengths.begin(), inner.dimensions, shape.lengths.begin() + 1);
  std::copy_n(inner.lowers.begin(), inner.dimensions, shape.lowers.begin() + 1);
  Picks picks = StartPicks(kernel::Checked(shape));
  Source source;
  for (const auto &array : arrays) (source = source.Next(*array)).AppendTo(picks);
  return picks;
}

std::vector<int64_t> Numbers(const std::optional<List<int32_t>> &given) {
  if (!given) Fail("22004", "dimension array or low bound array cannot be null");
  const Shape shape = ShapeOf(*given);
  if (shape.dimensions > 1) FailSubscript("wrong number of array subscripts");
  std::vector<int64_t> numbers;
  for (size_t at = shape.header; at < given->size(); at++) {
    if (!(*given)[at]) Fail("22004", "dimension values cannot be null");
    numbers.push_back(*(*given)[at]);
  }
  kernel::CheckDimensions(numbers.size());
  return numbers;
}

Picks Fill(const std::vector<int64_t> &lengths, const std::vector<int64_t> &lowers) {
  if (lengths.size() != lowers.size()) FailSubscript("wrong number of array subscripts");
  Shape shape{int(lengths.size())};
  std::copy(lengths.begin(), lengths.end(), shape.lengths.begin());
  std::copy(lowers.begin(), lowers.end(), shape.lowers.begin());
  shape = CheckedGrowth(shape);
  Picks picks = StartPicks(shape);
  picks.insert(picks.end(), shape.Count(), Source{}.Pick(0));
  return picks;
}

}  // namespace

Picks StartPicks(const Shape &shape) {
  Picks picks;
  for (bool bit : kernel::HeaderOf(shape)) picks.push_back(bit ? kPickZero : kPickNull);
  picks.reserve(picks.size() + shape.Count());
  return picks;
}

Shape CheckedGrowth(const Shape &given) {
  const Shape shape = kernel::Checked(given);
  if (shape.Count() > kMostGrown) Fail("54000", "an array cannot be filled to more than 10000000 elements");
  return shape;
}

std::vector<size_t> IndexesOf(const Shape &part, const Shape &whole) {
  std::vector<size_t> indexes{0};
  for (int at = 0; at < whole.dimensions; at++) {
    std::vector<size_t> deeper;
    for (size_t outer : indexes) {
      const size_t first = outer * whole.lengths[at] + part.lowers[at] - whole.lowers[at];
      for (int64_t step = 0; step < part.lengths[at]; step++) deeper.push_back(first + step);
    }
    indexes = std::move(deeper);
  }
  return indexes;
}

void AddArrayPicks(Registry &registry) {
  using Given = const std::optional<List<int32_t>> &;
  registry.Add("pg_pick_reshaped", [](const Shape &array, Text bounds) { return Reshaped(array, ReadBounds(bounds)); });
  registry.Add("pg_pick_rebased", Rebased);
  registry.Add("pg_pick_slice", Slice);
  registry.Add("pg_pick_trimmed", Trim);
  registry.Add("pg_pick_concatenated", Concatenate);
  registry.Add("pg_pick_pushed", Push);
  registry.Add("pg_pick_stacked", Stack);
  registry.Add("pg_pick_filled", [](Given lengths, Given lowers) { return Fill(Numbers(lengths), Numbers(lowers)); });
  registry.Add("pg_pick_filled", [](Given given) {
    const auto lengths = Numbers(given);
    return Fill(lengths, std::vector<int64_t>(lengths.size(), 1));
  });
}

}  // namespace colonnade::pg
