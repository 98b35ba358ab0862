// A native function has one result type, so those that make an array of any type only say where each of its places
// comes from. SQL then picks them from one list: a zero, a NULL, and the whole lists of the arguments.
#pragma once

#include "functions/arrays/arguments.h"

namespace colonnade::pg {

using Picks = std::vector<int64_t>;

constexpr int64_t kPickZero = 1, kPickNull = 2;

// An argument, and where its list starts among the picked.
struct Source {
  Shape shape;
  int64_t start = kPickNull + 1;

  int64_t Pick(size_t index) const { return start + shape.header + index; }
  // The argument after this one.
  Source Next(const Shape &next) const { return {next, Pick(shape.Count())}; }
  void AppendTo(Picks &picks) const {
    for (size_t index = 0, count = shape.Count(); index < count; index++) picks.push_back(Pick(index));
  }
};

// The header of a result. Its elements are to be added.
Picks StartPicks(const Shape &shape);

// For a result that short arguments can make large.
Shape CheckedGrowth(const Shape &shape);

// Stands for a bound of a slice that is not written. Any other is an `integer`.
constexpr int64_t kNoBound = int64_t{1} << 32;

// The indexes, among the elements of `whole`, of those within the bounds of `part`.
std::vector<size_t> IndexesOf(const Shape &part, const Shape &whole);

}  // namespace colonnade::pg
