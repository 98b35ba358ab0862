#include "columns/compression.h"
#include "columns/expanded_cache.h"
#include "duckdb/zstd.h"

namespace kernel {
namespace {

using namespace duckdb_zstd;

[[noreturn]] void Fail() { throw SqlError("XX001", "a segment's buffer could not be decompressed"); }

// No buffer is longer, so the file has changed.
constexpr size_t kMostBytes = size_t{1} << 31;

// Zero for one that needs no expanding.
size_t ExpandedSize(std::string_view bytes) {
  if (bytes.size() < sizeof(int64_t)) return 0;
  int64_t length = Load<int64_t>(bytes.data(), 0);
  if (length != kStoredAsItIs && size_t(length) > kMostBytes) Fail();
  return std::max<int64_t>(length, 0);
}

void Expand(std::string_view bytes, Buffer &target) {
  size_t size = ExpandedSize(bytes);
  if (size == 0) return;
  bytes.remove_prefix(sizeof(int64_t));
  if (ZSTD_decompress(target.Extend(size), size, bytes.data(), bytes.size()) != size) Fail();
}

std::shared_ptr<const Expanded> ExpandWithin(const CompressedColumn &source, size_t &allowance) {
  if (auto cached = ExpandedCache::Shared().Find(source.key)) return cached;
  size_t bytes = ExpandedSize(source.validity) + ExpandedSize(source.offsets) + ExpandedSize(source.values);
  if (bytes > allowance) return nullptr;
  allowance -= bytes;
  auto expanded = std::make_shared<Expanded>();
  Expand(source.validity, expanded->validity);
  Expand(source.offsets, expanded->offsets);
  Expand(source.values, expanded->values);
  if (bytes > 0) ExpandedCache::Shared().Offer(source.key, expanded);
  return expanded;
}

// The result has at least `needed` bytes, whatever the file has come to hold.
const uint8_t *BytesOf(std::string_view stored, const Buffer &expanded, size_t needed) {
  if (stored.empty()) return nullptr;
  if (expanded.size() > 0) return expanded.size() >= needed ? expanded.data() : (Fail(), nullptr);
  if (stored.size() < sizeof(int64_t) + needed) Fail();
  return reinterpret_cast<const uint8_t *>(stored.data()) + sizeof(int64_t);
}

}  // namespace

std::optional<Column> DecompressWithin(const CompressedColumn &source, size_t &allowance) {
  std::shared_ptr<const Expanded> expanded = ExpandWithin(source, allowance);
  if (!expanded) return std::nullopt;
  Column column = source.shape;
  if (source.elements) {
    std::optional<Column> elements = DecompressWithin(*source.elements, allowance);
    if (!elements) return std::nullopt;
    column.child = std::make_shared<Column>(std::move(*elements));
  }
  const size_t bitmap_bytes = (column.rows + 7) / 8;
  column.validity = BytesOf(source.validity, expanded->validity, bitmap_bytes);
  column.offsets = BytesOf(source.offsets, expanded->offsets, (column.rows + 1) * sizeof(int32_t));
  size_t value_bytes = column.width > 0 ? column.rows * column.width : bitmap_bytes;
  if (column.offsets) {
    value_bytes = source.values.empty() ? 0 : column.Offset(column.rows);
    column.last_offset = source.elements ? column.child->rows : value_bytes;
  }
  column.values = BytesOf(source.values, expanded->values, value_bytes);
  // Buffers that are stored as they are stay in the file.
  using Held = std::pair<std::shared_ptr<const void>, std::shared_ptr<const void>>;
  column.mapping = std::make_shared<Held>(std::move(expanded), source.shape.mapping);
  return column;
}

Column Decompress(const CompressedColumn &source) {
  size_t allowance = SIZE_MAX;
  return *DecompressWithin(source, allowance);
}

}  // namespace kernel
