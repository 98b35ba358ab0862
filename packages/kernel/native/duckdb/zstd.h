// The copy of zstd inside libduckdb.
#pragma once

#include <cstddef>

#pragma GCC visibility push(default)
namespace duckdb_zstd {
size_t ZSTD_compressBound(size_t size);
size_t ZSTD_compress(void *target, size_t capacity, const void *source, size_t size, int level);
size_t ZSTD_decompress(void *target, size_t capacity, const void *source, size_t size);
unsigned ZSTD_isError(size_t result);
}  // namespace duckdb_zstd
#pragma GCC visibility pop
