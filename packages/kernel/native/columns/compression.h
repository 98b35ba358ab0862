// Arrow's buffer compression, with zstd.
#pragma once

#include <optional>

#include "columns/builder.h"

namespace kernel {

// An array whose buffers are as a compressed record batch has them.
struct CompressedColumn {
  Column shape;  // all but the buffers, and a list's elements
  std::string_view validity, offsets, values;
  std::shared_ptr<const CompressedColumn> elements;
  uint64_t key = 0;  // in the cache of expanded arrays
};

// A buffer begins with its length before compression, or with this.
constexpr int64_t kStoredAsItIs = -1;

enum class Compression { None, Auto, Zstd };

// Whether it compressed them. If not, they are as they were.
bool Compress(std::vector<PackedBatch> &batches, Compression compression);

// The column holds its buffers, through `mapping`. They come from the cache, or else are offered to it.
Column Decompress(const CompressedColumn &source);
// Nothing if that would expand more than `allowance` bytes, from which it takes those that it does expand.
std::optional<Column> DecompressWithin(const CompressedColumn &source, size_t &allowance);

}  // namespace kernel
