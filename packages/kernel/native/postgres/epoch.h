// PostgreSQL counts days (in 4 bytes) and microseconds (in 8) from the year 2000, and we from 1970. Its infinities are
// the least and the greatest integer, and ours the greatest and its negation.
#pragma once

#include <cstdint>
#include <limits>

namespace kernel {

template <class T>
constexpr T kPostgresEpoch = 10'957 * (sizeof(T) == 4 ? 1 : int64_t{86'400'000'000});

template <class T>
T ToPostgresEpoch(T value) {
  constexpr T kInfinity = std::numeric_limits<T>::max();
  return value == kInfinity ? value : value == -kInfinity ? value - 1 : value - kPostgresEpoch<T>;
}

// The caller checks its range.
template <class T>
__int128 FromPostgresEpoch(T value) {
  constexpr T kInfinity = std::numeric_limits<T>::max();
  return value == kInfinity ? value : value < -kInfinity ? -kInfinity : __int128(value) + kPostgresEpoch<T>;
}

}  // namespace kernel
