// Variance, covariance and regression of floats, from means and sums of deviations, which do not cancel.
#include <cmath>

#include "functions/binding/aggregate.h"
#include "functions/groups.h"
#include "functions/numbers/floats.h"

namespace colonnade::pg {
namespace {

// A mean is kept as its distance from the first value, so that a large common offset costs no precision.
struct Axis {
  double origin = 0, mean = 0, squares = 0;

  double Mean() const { return origin + mean; }

  // Gives the distance between the two means. `share` is the other's part of the rows.
  double Merge(const Axis &other, double share, double weight) {
    double distance = (other.origin - origin) + (other.mean - mean);
    if (std::isfinite(distance)) mean += distance * share;
    else origin = Mean() + other.Mean(), mean = 0;
    const bool overflowed = std::isinf(squares) || std::isinf(other.squares);
    squares = overflowed ? INFINITY : squares + (other.squares + distance * distance * weight);
    return distance;
  }

  // Not before the result, because a window also merges stretches of rows that are in no frame. PostgreSQL keeps the
  // values' sum too. An infinity among them makes `squares` NaN.
  void CheckOverflow(double count) const {
    if (std::isinf(squares) || (!std::isnan(squares) && std::isinf(Mean() * count))) FailOverflow();
  }
};

struct Moments {
  double count = 0, products = 0;
  Axis x, y;

  void Merge(const Moments &other) {
    if (other.count == 0) return;
    if (count == 0) return void(*this = other);
    double share = other.count / (count + other.count), weight = count * share;
    products += other.products + x.Merge(other.x, share, weight) * y.Merge(other.y, share, weight) * weight;
    count += other.count;
  }
  // An infinity has no finite distance from itself, and so makes the sums NaN.
  void Take(double y, double x) { Merge({1, (x - x) * (y - y), {x, 0, x - x}, {y, 0, y - y}}); }
  void TakePartial(int64_t rows, double mean_x, double mean_y, double xx, double yy, double xy) {
    Merge({static_cast<double>(rows), xy, {mean_x, 0, xx}, {mean_y, 0, yy}});
  }
  void TakeState(Bytes state) { Merge(Unpack<Moments>(state)); }
  Blob State() const { return Pack(*this); }
};

std::optional<double> FloatStatistic(Bytes state, Text name) {
  const auto [n, xy, x, y] = Unpack<Moments>(state);
  const double xx = x.squares, yy = y.squares;
  auto unless = [](bool undefined, double value) { return undefined ? std::nullopt : std::optional(value); };
  if (n == 0) return std::nullopt;
  x.CheckOverflow(n);
  y.CheckOverflow(n);
  if (name == "var_pop") return xx / n;
  if (name == "var_samp") return unless(n < 2, xx / (n - 1));
  if (name == "stddev_pop") return std::sqrt(xx / n);
  if (name == "stddev_samp") return unless(n < 2, std::sqrt(xx / (n - 1)));
  if (name == "covar_pop") return xy / n;
  if (name == "covar_samp") return unless(n < 2, xy / (n - 1));
  if (name == "corr") return unless(xx == 0 || yy == 0, xy / std::sqrt(xx * yy));
  if (name == "regr_avgx") return x.Mean();
  if (name == "regr_avgy") return y.Mean();
  if (name == "regr_sxx") return xx;
  if (name == "regr_syy") return yy;
  if (name == "regr_sxy") return xy;
  if (name == "regr_slope") return unless(xx == 0, xy / xx);
  if (name == "regr_intercept") return unless(xx == 0, y.Mean() - x.Mean() * xy / xx);
  if (name == "regr_r2") return unless(xx == 0, yy == 0 ? 1 : xy * xy / (xx * yy));
  FailOn("XX000", "internal error: no such statistic", name);
}

}  // namespace

void AddMoments(Registry &registry) {
  Aggregate<&Moments::Take, &Moments::State>::Register(registry, "pg_moments");
  Aggregate<&Moments::TakePartial, &Moments::State>::Register(registry, "pg_pooled_moments");
  Aggregate<&Moments::TakeState, &Moments::State>::Register(registry, "pg_merge_pooled_moments");
  registry.Add("pg_float_statistic", FloatStatistic);
}

}  // namespace colonnade::pg
