#include "columns/compression.h"

#include "duckdb/zstd.h"

namespace kernel {
namespace {

using namespace duckdb_zstd;

constexpr int kLevel = 1;
// A buffer begins with its length before compression, or with this if it is stored as it is.
constexpr int64_t kStored = -1;

void AppendCompressed(Buffer &body, const uint8_t *bytes, size_t size) {
  Buffer frame;
  frame.Reserve(ZSTD_compressBound(size));
  size_t length = ZSTD_compress(frame.data(), ZSTD_compressBound(size), bytes, size, kLevel);
  if (ZSTD_isError(length)) throw SqlError("53200", "out of memory");
  body.Push<int64_t>(length < size ? size : kStored);
  body.Append(length < size ? frame.data() : bytes, std::min(length, size));
}

// The result has at least `needed` bytes, whatever the file has come to hold.
const uint8_t *Expand(std::string_view bytes, size_t needed, Buffer &target) {
  if (bytes.empty()) return nullptr;
  int64_t length = Load<int64_t>(bytes.data(), 0);
  bytes.remove_prefix(sizeof(length));
  if (length == kStored && bytes.size() >= needed) return reinterpret_cast<const uint8_t *>(bytes.data());
  if (length < int64_t(needed) ||
      ZSTD_decompress(target.Extend(length), length, bytes.data(), bytes.size()) != size_t(length)) {
    throw SqlError("XX001", "a segment's buffer could not be decompressed");
  }
  return target.data();
}

}  // namespace

void Compress(PackedBatch &batch) {
  Buffer body;
  for (size_t index = 0; index < batch.buffers.size(); index += 2) {
    size_t start = body.size(), &offset = batch.buffers[index], &length = batch.buffers[index + 1];
    if (length > 0) AppendCompressed(body, batch.body.data() + offset, length);
    offset = start;
    length = body.size() - start;
    body.Fill(0, -length % 8);
  }
  batch.body = std::move(body);
}

Column Decompress(const CompressedColumn &source) {
  struct Memory {
    Buffer validity, offsets, values;
    std::shared_ptr<const void> file;
  };
  auto memory = std::make_shared<Memory>();
  Column column = source.shape;
  memory->file = std::exchange(column.mapping, memory);
  const size_t bitmap_bytes = (column.rows + 7) / 8;
  column.validity = Expand(source.validity, bitmap_bytes, memory->validity);
  column.offsets = Expand(source.offsets, (column.rows + 1) * sizeof(int32_t), memory->offsets);
  if (source.elements) column.child = std::make_shared<Column>(Decompress(*source.elements));
  size_t value_bytes = column.width > 0 ? column.rows * column.width : bitmap_bytes;
  if (column.offsets) {
    value_bytes = source.values.empty() ? 0 : column.Offset(column.rows);
    column.last_offset = source.elements ? column.child->rows : value_bytes;
  }
  column.values = Expand(source.values, value_bytes, memory->values);
  return column;
}

}  // namespace kernel
