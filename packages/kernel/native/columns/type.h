#pragma once

#include <cstddef>
#include <cstdint>

namespace kernel {

// Arrow and DuckDB both align 128-bit values to 8 bytes only.
typedef __int128 Int128 __attribute__((aligned(8)));

// Numbered as in src/native-types.ts.
enum class Kind : uint8_t {
  Boolean,
  Smallint,
  Integer,
  Bigint,
  Real,
  Double,
  Decimal,
  Numeric,
  Text,
  Bytea,
  Date,
  Time,
  Timestamp,
  Timestamptz,
  Interval,
  Uuid,
};

// How Arrow lays a type out, after its validity bits.
enum class Layout { Bits, Fixed, Bytes, List };

struct Interval {
  int32_t months;
  int32_t days;
  int64_t nanoseconds;

  // The microseconds by which PostgreSQL compares intervals.
  Int128 Span() const { return (Int128(months) * 30 + days) * 86'400'000'000 + nanoseconds / 1000; }
};

struct Type {
  Kind kind;
  bool array = false;
  uint8_t precision = 0;
  uint8_t scale = 0;

  Type Element() const { return {kind, false, precision, scale}; }

  Layout GetLayout() const {
    if (array) return Layout::List;
    if (kind == Kind::Boolean) return Layout::Bits;
    return kind == Kind::Text || kind == Kind::Bytea ? Layout::Bytes : Layout::Fixed;
  }

  // Bytes a value in the plain encoding; 0 unless the layout is Fixed.
  size_t Width() const {
    if (GetLayout() != Layout::Fixed) return 0;
    switch (kind) {
      case Kind::Smallint: return 2;
      case Kind::Integer:
      case Kind::Real:
      case Kind::Date: return 4;
      case Kind::Decimal:
      case Kind::Numeric:
      case Kind::Interval:
      case Kind::Uuid: return 16;
      default: return 8;
    }
  }
};

// Calls `visit` with a zero of the signed integer type that is `width` bytes wide.
template <class Visit>
auto WithInteger(size_t width, Visit visit) {
  switch (width) {
    case 1: return visit(int8_t{});
    case 2: return visit(int16_t{});
    case 4: return visit(int32_t{});
    case 8: return visit(int64_t{});
    default: return visit(__int128{});
  }
}

constexpr __int128 PowerOfTen(int exponent) { return exponent == 0 ? 1 : 10 * PowerOfTen(exponent - 1); }

// A `numeric` other than zero is sign * ((exponent + kNumericBias) << kNumericDigitBits | digits).
constexpr int kNumericDigitBits = 113;
constexpr int kNumericBias = 6176;
constexpr __int128 kNumericDigitMask = (__int128(1) << kNumericDigitBits) - 1;

}  // namespace kernel
