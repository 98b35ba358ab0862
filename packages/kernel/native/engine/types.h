// How DuckDB holds each type.
#pragma once

#include <string>

#include "duckdb/handles.h"

namespace kernel {

TypeHandle LogicalType(Type type);

// Equal exactly when two types that the kernel knows are.
std::string Signature(duckdb_logical_type type);

inline size_t EngineWidth(Type type) {
  if (type.GetLayout() == Layout::Bits) return sizeof(bool);
  if (type.GetLayout() == Layout::Bytes) return sizeof(duckdb_string_t);
  if (type.kind != Kind::Decimal) return type.Width();
  return type.precision <= 4 ? 2 : type.precision <= 9 ? 4 : type.precision <= 18 ? 8 : 16;
}

// DuckDB holds a UUID as a signed number that orders as its bytes do.
inline duckdb_hugeint UuidToEngine(duckdb_hugeint bytes) {
  return {__builtin_bswap64(bytes.upper), int64_t(__builtin_bswap64(bytes.lower) ^ 1ull << 63)};
}

inline duckdb_hugeint UuidFromEngine(duckdb_hugeint uuid) {
  return {__builtin_bswap64(uuid.upper ^ 1ull << 63), int64_t(__builtin_bswap64(uuid.lower))};
}

constexpr size_t kInlinedBytes = sizeof(duckdb_string_t::value.inlined.inlined);

}  // namespace kernel
