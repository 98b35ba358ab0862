// Where a fraction falls among sorted values. DuckDB collects and sorts them.
#include <cmath>

#include "functions/groups.h"
#include "functions/numbers/floats.h"
#include "functions/time/arithmetic.h"

namespace colonnade::pg {
namespace {

double Fraction(double value) {
  if (!(value >= 0 && value <= 1))
    Fail("22003", Concat({"percentile value ", FloatText(value), " is not between 0 and 1"}));
  return value;
}

}  // namespace

void AddPercentiles(Registry &registry) {
  registry.Add("pg_percentile_row", [](double fraction, int64_t rows) {
    return std::max<int64_t>(1, std::ceil(Fraction(fraction) * rows));
  });
  registry.Add("pg_percentile_place", [](double fraction, int64_t rows) { return Fraction(fraction) * (rows - 1); });
  registry.Add("pg_interpolate", [](double low, double high, double place) {
    double part = place - std::floor(place);
    return part == 0 ? low : low + part * (high - low);
  });
  registry.Add("pg_interpolate", [](Interval low, Interval high, double place) {
    return AddIntervals(MultiplyInterval(AddIntervals(high, Negate(low)), place - std::floor(place)), low);
  });
}

}  // namespace colonnade::pg
