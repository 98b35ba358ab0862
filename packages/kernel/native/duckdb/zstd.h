// The copy of zstd inside libduckdb.
#pragma once

#include <cstddef>

#pragma GCC visibility push(default)
namespace duckdb_zstd {
struct ZSTD_CCtx_s;
enum ZSTD_cParameter { ZSTD_c_compressionLevel = 100, ZSTD_c_checksumFlag = 201 };

ZSTD_CCtx_s *ZSTD_createCCtx();
size_t ZSTD_freeCCtx(ZSTD_CCtx_s *context);
size_t ZSTD_CCtx_setParameter(ZSTD_CCtx_s *context, ZSTD_cParameter parameter, int value);
size_t ZSTD_compressBound(size_t size);
size_t ZSTD_compress2(ZSTD_CCtx_s *context, void *target, size_t capacity, const void *source, size_t size);
size_t ZSTD_decompress(void *target, size_t capacity, const void *source, size_t size);
unsigned ZSTD_isError(size_t result);
}  // namespace duckdb_zstd
#pragma GCC visibility pop
