// Lets a function take any number, NaN and the infinities included.
#pragma once

#include <cmath>

#include "functions/binding/vectors.h"
#include "functions/numbers/special.h"

namespace colonnade::pg {

template <>
inline constexpr Type kType<Number> = {DUCKDB_TYPE_ANY};

template <>
struct Reader<Number> : Reader<Decimal> {
  using Reader<Decimal>::Reader;
  Number Get(idx_t row) const {
    if (storage_ == DUCKDB_TYPE_BIGINT) return {{Load<int64_t>(row), scale_}};
    if (storage_ == DUCKDB_TYPE_HUGEINT) return NumberOf(Load<Numeric>(row));
    if (storage_ == DUCKDB_TYPE_FLOAT || storage_ == DUCKDB_TYPE_DOUBLE) {
      const double value = storage_ == DUCKDB_TYPE_FLOAT ? Load<float>(row) : Load<double>(row);
      if (!std::isfinite(value)) return {{0, 0}, value};
    }
    return {GetOther(row)};
  }
};

// A function of numbers, from one for those that are finite and one for the rest.
template <auto Finite, class Special>
auto Unary(Special special) {
  return [special](Number a) { return a.IsFinite() ? Finite(a.finite) : special(a); };
}

template <auto Finite, class Special>
auto Binary(Special special) {
  return [special](Number a, Number b) {
    return a.IsFinite() && b.IsFinite() ? Finite(a.finite, b.finite) : special(a, b);
  };
}

}  // namespace colonnade::pg
