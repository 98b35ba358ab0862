// One value from outside, in the plain encoding of its type, or an error.
#pragma once

#include <cmath>

#include "columns/column.h"
#include "columns/error.h"
#include "duckdb/api.h"
#include "functions/numbers/special.h"

namespace kernel {

constexpr int64_t kMicrosecond = 1000;
constexpr int64_t kDay = 86'400'000'000'000;
// 4714-11-24 BC and 5874897-12-31, PostgreSQL's limits, in days since 1970.
constexpr int64_t kFirstDay = -2'440'588;
constexpr int64_t kLastDay = 2'145'042'905;

inline __int128 FloorDivide(__int128 value, int64_t divisor) { return value / divisor - (value % divisor < 0); }

inline __int128 Microseconds(__int128 value, int64_t unit) {
  return unit >= kMicrosecond ? value * (unit / kMicrosecond) : FloorDivide(value + kMicrosecond / 2, kMicrosecond);
}

inline int32_t ImportDate(__int128 value, int64_t unit) {
  if (unit == kDay && (value == INT32_MAX || value == -INT32_MAX)) return value;
  __int128 days = unit == kDay ? value : FloorDivide(value, kDay / unit);
  if (days < kFirstDay || days > kLastDay) throw SqlError("22008", "date out of range");
  return days;
}

inline int64_t ImportTime(__int128 value, int64_t unit) {
  __int128 microseconds = Microseconds(value, unit);
  if (value < 0 || microseconds > kDay / kMicrosecond) throw SqlError("22008", "time out of range");
  return microseconds;
}

inline int64_t ImportTimestamp(__int128 value, int64_t unit) {
  if (unit == kMicrosecond && (value == INT64_MAX || value == -INT64_MAX)) return value;
  __int128 microseconds = Microseconds(value, unit);
  if (microseconds < kFirstDay * (kDay / kMicrosecond) || microseconds >= INT64_MAX)
    throw SqlError("22008", "timestamp out of range");
  return microseconds;
}

inline Interval ImportInterval(int32_t months, int32_t days, __int128 value, int64_t unit) {
  __int128 nanoseconds = Microseconds(value, unit) * kMicrosecond;
  if (nanoseconds != int64_t(nanoseconds)) throw SqlError("22008", "interval out of range");
  return {months, days, int64_t(nanoseconds)};
}

inline __int128 ImportDecimal(__int128 value, __int128 limit) {
  if (value <= -limit || value >= limit) throw SqlError("22003", "numeric field overflow");
  return value;
}

inline __int128 ImportNumeric(__int128 value) {
  unsigned __int128 magnitude = value < 0 ? -static_cast<unsigned __int128>(value) : value;
  __int128 digits = magnitude & kNumericDigitMask;
  bool normal = digits >= PowerOfTen(33) && digits < PowerOfTen(34) && magnitude >> kNumericDigitBits > 0;
  bool special = value == colonnade::pg::kNumericNaN || magnitude == colonnade::pg::kNumericInfinity;
  if (value != 0 && !normal && !special) throw SqlError("22P03", "invalid Arrow data: a numeric value is malformed");
  return value;
}

inline float ImportHalf(uint16_t half) {
  int exponent = half >> 10 & 31, fraction = half & 1023;
  float magnitude = exponent == 31  ? (fraction ? NAN : INFINITY)
                    : exponent == 0 ? std::ldexp(fraction, -24)
                                    : std::ldexp(fraction + 1024, exponent - 25);
  return half >> 15 ? -magnitude : magnitude;
}

inline bool IsAsciiWithoutNul(std::string_view text) {
  uint8_t high = 0;
  for (uint8_t byte : text) high |= byte | uint8_t(byte - 1);
  return high < 0x80;
}

inline bool IsText(std::string_view text) {
  if (text.find('\0') != text.npos) return false;
  duckdb_error_data error = duckdb_valid_utf8_check(text.data(), text.size());
  if (!error) return true;
  duckdb_destroy_error_data(&error);
  return false;
}

inline void CheckText(std::string_view text) {
  if (IsAsciiWithoutNul(text) || IsText(text)) return;
  if (text.find('\0') != text.npos) throw SqlError("22021", "invalid byte sequence for encoding \"UTF8\": 0x00");
  throw SqlError("22021", "invalid byte sequence for encoding \"UTF8\"");
}

}  // namespace kernel
