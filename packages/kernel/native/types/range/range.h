// A range of any type. Its bounds are integers that are in the order of the values that they stand for.
#pragma once

#include <tuple>

#include "types/ordered_bytes.h"

namespace colonnade::pg {

struct Bound {
  // -1 or 1 if there is no bound on that side.
  int infinite;
  int128 value;
  // A bound that leaves its value out lies just above it (1) or just below (-1).
  int nudge;

  static Bound At(int128 value, int nudge = 0) { return {0, value, nudge}; }
  static Bound None(int side) { return {side, 0, 0}; }

  bool Inclusive() const { return infinite == 0 && nudge == 0; }
  // The bound of what lies next to this one, below it (-1) or above (1).
  Bound Beyond(int side) const { return {infinite, value, nudge + side}; }

  auto Rank() const { return std::tuple(infinite, value, nudge); }
  bool operator<(const Bound &other) const { return Rank() < other.Rank(); }
  bool operator<=(const Bound &other) const { return !(other < *this); }
  bool operator==(const Bound &other) const { return Rank() == other.Rank(); }
};

struct Range {
  // The bytes of a bound's value.
  size_t width = 0;
  Bound lower = Bound::None(1), upper = Bound::None(-1);

  bool Empty() const { return upper < lower; }

  // The bytes order as PostgreSQL orders ranges: the empty one, and then by the lower bound and the upper.
  std::string Stored() const {
    if (Empty()) return std::string(1, 0);
    auto bytes = [&](Bound bound) {
      return char(bound.infinite + 2) + ToOrdered(bound.value, width) + char(bound.nudge + 1);
    };
    return bytes(lower) + bytes(upper);
  }

  static Range FromStored(Text stored) {
    if (stored.size() == 1) return {};
    if (stored.size() != 12 && stored.size() != 20 && stored.size() != 36) FailStored("range");
    const size_t width = stored.size() / 2 - 2;
    auto bound = [&](size_t at) {
      return Bound{stored[at] - 2, FromOrdered(stored.substr(at + 1, width)), stored[at + width + 1] - 1};
    };
    return {width, bound(0), bound(width + 2)};
  }
};

class Registry;

// Those that need not know the type of the bounds.
void AddRangeOperators(Registry &registry);

}  // namespace colonnade::pg
