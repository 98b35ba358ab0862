// `a[i] = …` and `a[i:j] = …`. The new elements are in a list after the array's.
#include "functions/arrays/picks.h"

namespace colonnade::pg {
namespace {

[[noreturn]] void FailCount() { FailSubscript("wrong number of array subscripts"); }

void CheckGiven(const List<int64_t> &subscripts) {
  if (std::count(subscripts.begin(), subscripts.end(), std::nullopt))
    Fail("22004", "array subscript in assignment must not be null");
}

// An empty array takes the bounds of what is assigned, and only one of one dimension can grow.
Shape Holding(const Shape &array, const Shape &part) {
  if (array.dimensions == 0) return CheckedGrowth(part);
  Shape shape = array;
  for (int at = 0; at < array.dimensions; at++) {
    if (part.lengths[at] <= 0) FailSubscript("upper bound cannot be less than lower bound");
    shape.lowers[at] = std::min(array.lowers[at], part.lowers[at]);
    shape.lengths[at] = std::max(array.Upper(at), part.Upper(at)) - shape.lowers[at] + 1;
  }
  if (shape == array) return shape;
  if (array.dimensions > 1) FailSubscript("array subscript out of range");
  return CheckedGrowth(shape);
}

Picks Replace(const Shape &array, const Shape &part, const Shape &values) {
  const Shape shape = Holding(array, part);
  if (values.Count() < part.Count()) FailSubscript("source array too small");
  Picks picks = StartPicks(shape);
  if (shape.dimensions == 0) return picks;
  const size_t header = picks.size();
  picks.resize(header + shape.Count(), kPickNull);
  const auto place = [&](const Source &source, const Shape &bounds) {
    size_t next = 0;
    for (size_t index : IndexesOf(bounds, shape)) picks[header + index] = source.Pick(next++);
  };
  if (array.dimensions > 0) place({array}, array);
  place(Source{array}.Next(values), part);
  return picks;
}

Picks SetElement(const std::optional<Shape> &given, const List<int64_t> &subscripts) {
  CheckGiven(subscripts);
  const Shape array = given.value_or(Shape{});
  Shape part{int(subscripts.size())};
  if (array.dimensions != 0 && array.dimensions != part.dimensions) FailCount();
  for (int at = 0; at < part.dimensions; at++) part.lengths.at(at) = 1, part.lowers.at(at) = *subscripts[at];
  return Replace(array, part, Shape::Plain(1));
}

Picks SetSlice(const std::optional<Shape> &given, const List<int64_t> &lowers, const List<int64_t> &uppers,
               const std::optional<Shape> &values) {
  CheckGiven(lowers), CheckGiven(uppers);
  const Shape array = given.value_or(Shape{});
  if (!values) {
    Picks picks = StartPicks(array);
    return Source{array}.AppendTo(picks), picks;
  }
  Shape part = array.dimensions == 0 ? Shape{int(lowers.size())} : array;
  if (int(lowers.size()) > part.dimensions) FailCount();
  for (size_t at = 0; at < lowers.size(); at++) {
    const int64_t lower = *lowers[at], upper = *uppers.at(at);
    if (array.dimensions == 0 && (lower == kNoBound || upper == kNoBound))
      FailSubscript("array slice subscript must provide both boundaries");
    if (lower != kNoBound) part.lowers.at(at) = lower;
    part.lengths.at(at) = (upper == kNoBound ? array.Upper(at) : upper) - part.lowers[at] + 1;
  }
  return Replace(array, part, *values);
}

}  // namespace

void AddArrayAssignments(Registry &registry) {
  registry.Add("pg_pick_with_element", SetElement);
  registry.Add("pg_pick_with_slice", SetSlice);
}

}  // namespace colonnade::pg
