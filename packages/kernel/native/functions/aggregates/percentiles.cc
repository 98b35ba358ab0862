// Where a fraction falls among values. DuckDB collects them, and sorts all but plain numbers.
#include <algorithm>
#include <cmath>

#include "functions/groups.h"
#include "functions/numbers/floats.h"
#include "functions/time/arithmetic.h"

namespace colonnade::pg {

// NaN is above all.
constexpr auto kIsBefore = [](auto a, auto b) { return a < b || (b != b && a == a); };

// The elements of a list that are not NULL. Finding one by its rank takes linear time, and moves the others.
template <class T>
struct Unsorted {
  mutable std::vector<T> values;

  int64_t Count() const { return values.size(); }
  // Ranks count from 0.
  T At(size_t rank, bool descending) const {
    const auto wanted = values.begin() + (descending ? values.size() - 1 - rank : rank);
    std::nth_element(values.begin(), wanted, values.end(), kIsBefore);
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
using List = std::vector<std::optional<T>>;

// As `Unsorted`, for values that each stand for some rows.
template <class T>
class Counted {
 public:
  Counted(const List<T> &values, const List<int64_t> &counts) {
    for (size_t at = 0; at < std::min(values.size(), counts.size()); at++) {
      if (!values[at] || counts[at].value_or(0) <= 0) continue;
      // Beyond this a double does not hold a rank.
      if (*counts[at] > (int64_t{1} << 53) - count_) Fail("22003", "a percentile of so many rows is out of range");
      count_ += *counts[at];
      pairs_.emplace_back(*values[at], *counts[at]);
    }
  }

  int64_t Count() const { return count_; }
  T At(int64_t rank, bool descending) const {
    if (descending) rank = count_ - 1 - rank;
    auto first = pairs_.begin(), end = pairs_.end();
    while (end - first > 1) {
      const auto middle = first + (end - first) / 2;
      std::nth_element(first, middle, end, [](auto &a, auto &b) { return kIsBefore(a.first, b.first); });
      int64_t before = 0;
      for (auto pair = first; pair != middle; pair++) before += pair->second;
      if (rank < before) end = middle;
      else first = middle, rank -= before;
    }
    return first->first;
  }

 private:
  mutable std::vector<std::pair<T, int64_t>> pairs_;
  int64_t count_ = 0;
};

template <template <class> class Values, class T>
std::optional<T> Discrete(const Values<T> &list, double fraction, bool descending) {
  const int64_t row = RowOf(fraction, list.Count());
  return list.Count() == 0 ? std::nullopt : std::optional(list.At(row - 1, descending));
}

template <template <class> class Values>
std::optional<double> Continuous(const Values<double> &list, double fraction, bool descending) {
  const double place = PlaceOf(fraction, list.Count());
  if (list.Count() == 0) return std::nullopt;
  const double low = list.At(std::floor(place), descending);
  return place == std::floor(place) ? low : Interpolate(low, list.At(std::ceil(place), descending), place);
}

template <class T, std::optional<T> (*Pick)(const Counted<T> &, double, bool)>
std::optional<T> ByCounts(List<T> values, List<int64_t> counts, double fraction, bool descending) {
  return Pick({values, counts}, fraction, descending);
}

template <class T>
void AddDiscrete(Registry &registry, const std::string &type) {
  registry.Add("pg_percentile_disc_" + type, &Discrete<Unsorted, T>);
  registry.Add("pg_counted_percentile_disc_" + type, &ByCounts<T, Discrete<Counted, T>>);
}

}  // namespace

void AddPercentiles(Registry &registry) {
  registry.Add("pg_percentile_cont_double", &Continuous<Unsorted>);
  registry.Add("pg_counted_percentile_cont_double", &ByCounts<double, Continuous<Counted>>);
  AddDiscrete<int16_t>(registry, "smallint");
  AddDiscrete<int32_t>(registry, "integer");
  AddDiscrete<int64_t>(registry, "bigint");
  AddDiscrete<float>(registry, "real");
  AddDiscrete<double>(registry, "double");
  registry.Add("pg_percentile_row", RowOf);
  registry.Add("pg_percentile_place", PlaceOf);
  registry.Add("pg_interpolate", Interpolate);
  registry.Add("pg_interpolate", [](Interval low, Interval high, double place) {
    return AddIntervals(MultiplyInterval(AddIntervals(high, Negate(low)), place - std::floor(place)), low);
  });
}

}  // namespace colonnade::pg
