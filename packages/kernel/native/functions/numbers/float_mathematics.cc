#include "functions/groups.h"
#include "functions/numbers/degrees.h"
#include "functions/numbers/floats.h"

namespace colonnade::pg {
namespace {

using std::isinf;
using std::isnan;

template <class Float>
void AddOperators(Registry &registry) {
  registry.Add("pg_add", [](Float a, Float b) { return Checked(a + b, isinf(a) || isinf(b), true); });
  registry.Add("pg_subtract", [](Float a, Float b) { return Checked(a - b, isinf(a) || isinf(b), true); });
  registry.Add("pg_multiply", [](Float a, Float b) { return Checked(a * b, isinf(a) || isinf(b), a == 0 || b == 0); });
  registry.Add("pg_divide", [](Float a, Float b) {
    if (b == 0 && !isnan(a)) FailDivision();
    return Checked(a / b, isinf(a), a == 0 || isinf(b));
  });
}

double Positive(double x) {
  if (x == 0) Fail("2201E", "cannot take logarithm of zero");
  if (x < 0) Fail("2201E", "cannot take logarithm of a negative number");
  return x;
}

double Within(double x, double low, double high) {
  if (x < low || x > high) Fail("22003", "input is out of range");
  return x;
}

double Finite(double x) { return Within(x, -__DBL_MAX__, __DBL_MAX__); }

double Sqrt(double x) {
  if (x < 0) Fail("2201F", "cannot take square root of a negative number");
  return std::sqrt(x);
}

double Power(double base, double exponent) {
  if (isnan(base) || isnan(exponent)) return std::pow(base, exponent);
  if (base == 0 && exponent < 0) Fail("2201F", "zero raised to a negative power is undefined");
  if (base < 0 && std::floor(exponent) != exponent) {
    Fail("2201F", "a negative number raised to a non-integer power yields a complex result");
  }
  bool infinite = isinf(base) || isinf(exponent);
  return Checked(std::pow(base, exponent), infinite, infinite || base == 0);
}

// How many buckets lie before the value. Halves keep the distances between the largest numbers finite.
double BucketsBefore(double value, double low, double high, int32_t count) {
  const double scaled = count * (value - low), width = high - low;
  return isinf(scaled) || isinf(width) ? count * ((value / 2 - low / 2) / (high / 2 - low / 2)) : scaled / width;
}

int32_t WidthBucket(double value, double low, double high, int32_t count) {
  if (count <= 0) Fail("2201G", "count must be greater than zero");
  if (isnan(value) || !std::isfinite(low) || !std::isfinite(high)) {
    Fail("2201G", "operand cannot be NaN, and lower and upper bounds must be finite");
  }
  if (low == high) Fail("2201G", "lower bound cannot equal upper bound");
  if (low < high ? value < low : value > low) return 0;
  if (low < high ? value < high : value > high) return std::fmin(BucketsBefore(value, low, high, count), count - 1) + 1;
  if (count == INT32_MAX) Fail("22003", "integer out of range");
  return count + 1;
}

const std::pair<const char *, double (*)(double)> kUnary[] = {
    {"pg_round", std::rint},
    {"pg_trunc", std::trunc},
    {"pg_ceil", std::ceil},
    {"pg_floor", std::floor},
    {"pg_sign", [](double x) -> double { return (x > 0) - (x < 0); }},
    {"pg_sqrt", Sqrt},
    {"pg_cbrt", std::cbrt},
    {"pg_exp", [](double x) { return Checked(std::exp(x), isinf(x), isinf(x)); }},
    {"pg_ln", [](double x) { return std::log(Positive(x)); }},
    {"pg_log10", [](double x) { return std::log10(Positive(x)); }},
    {"pg_degrees", [](double x) { return Checked(x / kRadiansPerDegree, isinf(x), x == 0); }},
    {"pg_radians", [](double x) { return Checked(x * kRadiansPerDegree, isinf(x), x == 0); }},
    {"pg_sin", [](double x) { return std::sin(Finite(x)); }},
    {"pg_cos", [](double x) { return std::cos(Finite(x)); }},
    {"pg_tan", [](double x) { return std::tan(Finite(x)); }},
    {"pg_cot", [](double x) { return 1 / std::tan(Finite(x)); }},
    {"pg_asin", [](double x) { return std::asin(Within(x, -1, 1)); }},
    {"pg_acos", [](double x) { return std::acos(Within(x, -1, 1)); }},
    {"pg_atan", std::atan},
    {"pg_sind", [](double x) { return SinOfDegrees(Finite(x)); }},
    {"pg_cosd", [](double x) { return CosOfDegrees(Finite(x)); }},
    {"pg_tand", [](double x) { return TanOfDegrees(Finite(x)); }},
    {"pg_cotd", [](double x) { return CotOfDegrees(Finite(x)); }},
    {"pg_asind", [](double x) { return AsinInDegrees(Within(x, -1, 1)); }},
    {"pg_acosd", [](double x) { return AcosInDegrees(Within(x, -1, 1)); }},
    {"pg_atand", [](double x) { return ArctangentToDegrees(std::atan(x)); }},
    {"pg_sinh", std::sinh},
    {"pg_cosh", std::cosh},
    {"pg_tanh", std::tanh},
    {"pg_asinh", std::asinh},
    {"pg_acosh", [](double x) { return std::acosh(Within(x, 1, INFINITY)); }},
    {"pg_atanh", [](double x) { return std::atanh(Within(x, -1, 1)); }},
};

}  // namespace

void AddFloatMathematics(Registry &registry) {
  AddOperators<float>(registry);
  AddOperators<double>(registry);
  for (auto [name, function] : kUnary) registry.Add(name, function);
  registry.Add("pg_power", Power);
  registry.Add("pg_atan2", [](double y, double x) { return std::atan2(y, x); });
  registry.Add("pg_atan2d", [](double y, double x) { return ArctangentToDegrees(std::atan2(y, x)); });
  registry.Add("pg_width_bucket", WidthBucket);
}

}  // namespace colonnade::pg
