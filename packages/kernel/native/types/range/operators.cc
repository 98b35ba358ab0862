#include <algorithm>

#include "functions/binding/aggregate.h"
#include "types/range/range.h"

namespace colonnade::pg {
namespace {

Range Of(Bytes bytes) { return Range::FromStored(bytes.data); }

// An empty range is from above all values to below all, so the next three need no case for it.
bool Contains(const Range &a, const Range &b) { return a.lower <= b.lower && b.upper <= a.upper; }

Range Intersection(const Range &a, const Range &b) {
  return {a.width, std::max(a.lower, b.lower), std::min(a.upper, b.upper)};
}

Range Merged(const Range &a, const Range &b) {
  return {std::max(a.width, b.width), std::min(a.lower, b.lower), std::max(a.upper, b.upper)};
}

bool Overlaps(const Range &a, const Range &b) { return !Intersection(a, b).Empty(); }
bool Adjacent(const Range &a, const Range &b) { return a.upper.Beyond(1) == b.lower || b.upper.Beyond(1) == a.lower; }

Range Union(const Range &a, const Range &b) {
  if (!a.Empty() && !b.Empty() && !Overlaps(a, b) && !Adjacent(a, b))
    Fail("22000", "result of range union would not be contiguous");
  return Merged(a, b);
}

Range Difference(const Range &a, const Range &b) {
  if (!Overlaps(a, b)) return a;
  const bool below = a.lower < b.lower, above = b.upper < a.upper;
  if (below && above) Fail("22000", "result of range difference would not be contiguous");
  return below   ? Range{a.width, a.lower, b.lower.Beyond(-1)}
         : above ? Range{a.width, b.upper.Beyond(1), a.upper}
                 : Range{};
}

// False if either is empty.
template <class Test>
auto Placed(Test test) {
  return [test](Bytes left, Bytes right) {
    const Range a = Of(left), b = Of(right);
    return !a.Empty() && !b.Empty() && test(a, b);
  };
}

auto Combined(Range (*combine)(const Range &, const Range &)) {
  return [combine](Bytes a, Bytes b) { return Blob{combine(Of(a), Of(b)).Stored()}; };
}

struct CommonPart {
  std::optional<Blob> range;

  void Take(Bytes other) { range = Blob{Intersection(Of(other), Of(range ? Bytes{range->data} : other)).Stored()}; }
  void Merge(const CommonPart &other) {
    if (other.range) Take({other.range->data});
  }
  std::optional<Blob> Result() const { return range; }
};

}  // namespace

void AddRangeOperators(Registry &registry) {
  registry.Add("pg_isempty", [](Bytes a) { return Of(a).Empty(); });
  registry.Add("pg_lower_inc", [](Bytes a) { return Of(a).lower.Inclusive(); });
  registry.Add("pg_upper_inc", [](Bytes a) { return Of(a).upper.Inclusive(); });
  registry.Add("pg_lower_inf", [](Bytes a) { return Of(a).lower.infinite < 0; });
  registry.Add("pg_upper_inf", [](Bytes a) { return Of(a).upper.infinite > 0; });
  registry.Add("pg_range_contains", [](Bytes a, Bytes b) { return Contains(Of(a), Of(b)); });
  registry.Add("pg_range_overlaps", Placed(Overlaps));
  registry.Add("pg_range_adjacent", Placed(Adjacent));
  registry.Add("pg_range_before", Placed([](const Range &a, const Range &b) { return a.upper < b.lower; }));
  registry.Add("pg_range_ends_by", Placed([](const Range &a, const Range &b) { return a.upper <= b.upper; }));
  registry.Add("pg_range_starts_from", Placed([](const Range &a, const Range &b) { return b.lower <= a.lower; }));
  registry.Add("pg_range_union", Combined(Union));
  registry.Add("pg_range_intersection", Combined(Intersection));
  registry.Add("pg_range_difference", Combined(Difference));
  registry.Add("pg_range_merge", Combined(Merged));
  Aggregate<&CommonPart::Take, &CommonPart::Result>::Register(registry, "pg_range_intersect_agg");
}

}  // namespace colonnade::pg
