// Where a fraction falls among values. DuckDB collects them, and sorts all but plain numbers.
#include <algorithm>
#include <cmath>

#include "functions/groups.h"
#include "functions/numbers/floats.h"
#include "functions/time/arithmetic.h"

namespace colonnade::pg {

// The elements of a list that are not NULL. Finding one by its rank takes linear time, and moves the others.
template <class T>
struct Unsorted {
  mutable std::vector<T> values;

  // Ranks count from 0. NaN is above all.
  T At(size_t rank, bool descending) const {
    const auto wanted = values.begin() + (descending ? values.size() - 1 - rank : rank);
    std::nth_element(values.begin(), wanted, values.end(), [](T a, T b) { return a < b || (b != b && a == a); });
    return *wanted;
  }
};

template <class T>
inline constexpr Type kType<Unsorted<T>> = kType<std::vector<T>>;

template <class T>
struct Reader<Unsorted<T>> : VectorReader {
  explicit Reader(duckdb_vector vector) : VectorReader(vector), elements_(duckdb_list_vector_get_child(vector)) {}
  const Unsorted<T> &Get(idx_t row) {
    const auto [offset, length] = Load<duckdb_list_entry>(row);
    list_.values.clear();
    list_.values.reserve(length);
    for (idx_t at = offset; at < offset + length; at++) {
      if (elements_.Usable(at)) list_.values.push_back(elements_.Get(at));
    }
    return list_;
  }
  Reader<T> elements_;
  Unsorted<T> list_;
};

namespace {

double Fraction(double value) {
  if (!(value >= 0 && value <= 1))
    Fail("22003", Concat({"percentile value ", FloatText(value), " is not between 0 and 1"}));
  return value;
}

int64_t RowOf(double fraction, int64_t rows) { return std::max<int64_t>(1, std::ceil(Fraction(fraction) * rows)); }
double PlaceOf(double fraction, int64_t rows) { return Fraction(fraction) * (rows - 1); }

double Interpolate(double low, double high, double place) {
  double part = place - std::floor(place);
  return part == 0 ? low : low + part * (high - low);
}

template <class T>
std::optional<T> Discrete(const Unsorted<T> &list, double fraction, bool descending) {
  const int64_t row = RowOf(fraction, list.values.size());
  return list.values.empty() ? std::nullopt : std::optional(list.At(row - 1, descending));
}

std::optional<double> Continuous(const Unsorted<double> &list, double fraction, bool descending) {
  const double place = PlaceOf(fraction, list.values.size());
  if (list.values.empty()) return std::nullopt;
  const double low = list.At(std::floor(place), descending);
  return place == std::floor(place) ? low : Interpolate(low, list.At(std::ceil(place), descending), place);
}

}  // namespace

void AddPercentiles(Registry &registry) {
  registry.Add("pg_percentile_cont_double", Continuous);
  registry.Add("pg_percentile_disc_smallint", &Discrete<int16_t>);
  registry.Add("pg_percentile_disc_integer", &Discrete<int32_t>);
  registry.Add("pg_percentile_disc_bigint", &Discrete<int64_t>);
  registry.Add("pg_percentile_disc_real", &Discrete<float>);
  registry.Add("pg_percentile_disc_double", &Discrete<double>);
  registry.Add("pg_percentile_row", RowOf);
  registry.Add("pg_percentile_place", PlaceOf);
  registry.Add("pg_interpolate", Interpolate);
  registry.Add("pg_interpolate", [](Interval low, Interval high, double place) {
    return AddIntervals(MultiplyInterval(AddIntervals(high, Negate(low)), place - std::floor(place)), low);
  });
}

}  // namespace colonnade::pg
