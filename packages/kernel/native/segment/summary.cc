#include "segment/summary.h"

#include <cstdio>
#include <optional>

#include "columns/order.h"
#include "functions/numbers/decimal.h"
#include "functions/readers.h"

namespace kernel {
namespace {

// Cutting keeps order, so a range of prefixes still holds the prefix of every value.
constexpr size_t kPrefixBytes = 32;

std::string Format(__int128 value) { return colonnade::pg::ToString({value, 0}); }

std::string Format(double value) {
  if (std::isnan(value)) return "NaN";
  if (std::isinf(value)) return value < 0 ? "-Infinity" : "Infinity";
  char text[32];
  std::snprintf(text, sizeof(text), "%.17g", value);
  return text;
}

std::string Format(std::string_view bytes) { return colonnade::pg::EncodeHex(bytes.substr(0, kPrefixBytes)); }

// The least and greatest of the values that are not NULL and that `counts` accepts.
template <class ValueAt, class Counts>
auto Extremes(const Column &column, ValueAt value_at, Counts counts) {
  using T = decltype(value_at(0));
  T least{}, greatest{};
  bool found = false;
  for (size_t row = 0; row < column.rows; row++) {
    T value = value_at(row);
    if (!column.IsValid(row) || !counts(value)) continue;
    if (!found || Compare(value, least) < 0) least = value;
    if (!found || Compare(value, greatest) > 0) greatest = value;
    found = true;
  }
  return found ? std::optional(std::pair(least, greatest)) : std::nullopt;
}

constexpr auto kAll = [](auto) { return true; };

template <class T, class IsFinite>
void AddNumbers(Summary &summary, const Column &column, IsFinite is_finite) {
  using Wide = std::conditional_t<std::is_floating_point_v<T>, double, __int128>;
  auto value_at = [&](size_t row) { return column.At<T>(row); };
  auto range = Extremes(column, value_at, kAll);
  if (!range) return;
  summary.ranges.back() = {Format(Wide(range->first)), Format(Wide(range->second))};
  if constexpr (!std::is_floating_point_v<T>) {
    auto fits = [&](auto zero) {
      return decltype(zero)(range->first) == range->first && decltype(zero)(range->second) == range->second;
    };
    while (!WithInteger(summary.width, fits)) summary.width *= 2;
  }
  if (!is_finite(range->first) || !is_finite(range->second)) range = Extremes(column, value_at, is_finite);
  if (!range) return;
  summary.least_finite = std::min(summary.least_finite, double(range->first));
  summary.greatest_finite = std::max(summary.greatest_finite, double(range->second));
}

void AddRange(Summary &summary, Type type, const Column &column) {
  auto is_finite = [](double value) { return std::isfinite(value); };
  switch (type.kind) {
    case Kind::Numeric:
    case Kind::Interval: return;
    case Kind::Boolean:
      if (auto range = Extremes(
              column, [&](size_t row) { return __int128(GetBit(column.values, row)); }, kAll)) {
        summary.ranges.back() = {Format(range->first), Format(range->second)};
      }
      return;
    case Kind::Text:
    case Kind::Bytea:
    case Kind::Uuid:
      if (auto range = Extremes(
              column, [&](size_t row) { return column.BytesAt(row); }, kAll)) {
        summary.ranges.back() = {Format(range->first), Format(range->second)};
      }
      return;
    case Kind::Real: return AddNumbers<float>(summary, column, is_finite);
    case Kind::Double: return AddNumbers<double>(summary, column, is_finite);
    case Kind::Date:
      return AddNumbers<int32_t>(summary, column, [](int32_t day) { return day > -INT32_MAX && day < INT32_MAX; });
    case Kind::Timestamp:
    case Kind::Timestamptz:
      return AddNumbers<int64_t>(summary, column, [](int64_t time) { return time > -INT64_MAX && time < INT64_MAX; });
    default: return WithInteger(column.width, [&](auto zero) { AddNumbers<decltype(zero)>(summary, column, kAll); });
  }
}

uint64_t HashValue(Type type, const Column &column, size_t row) {
  if (!type.array)
    return type.kind == Kind::Boolean ? Avalanche(1 + GetBit(column.values, row)) : HashBytes(column.BytesAt(row));
  uint64_t hash = 1;
  for (size_t element = column.Offset(row); element < column.Offset(row + 1); element++) {
    hash = Avalanche(hash) ^ HashValue(type.Element(), *column.child, element);
  }
  return Avalanche(hash);
}

}  // namespace

void Summary::Add(Type type, const Column &batch) {
  ranges.emplace_back();
  if (!type.array) AddRange(*this, type, batch);
  auto add_each = [&](auto hash_at) {
    for (size_t row = 0; row < batch.rows; row++) {
      if (batch.IsValid(row)) sketch.Add(hash_at(row));
    }
  };
  if (batch.width == 0) return add_each([&](size_t row) { return HashValue(type, batch, row); });
  // The same hash, unrolled for the width.
  WithInteger(batch.width, [&](auto zero) {
    auto *values = reinterpret_cast<const char *>(batch.values);
    add_each([=](size_t row) { return HashBytes({values + row * sizeof(zero), sizeof(zero)}); });
  });
}

}  // namespace kernel
