#pragma once

#include "columns/buffer.h"

namespace kernel {

// Batches are cut when they reach either size.
constexpr size_t kBatchBytes = 1 << 20;
constexpr size_t kBatchRows = 1 << 16;

struct Cell {
  const Column *column;
  size_t row;

  // These two read any of a segment's encodings.
  __int128 Integer() const {
    return WithInteger(column->width, [&](auto zero) -> __int128 { return column->At<decltype(zero)>(row); });
  }
  std::string_view Bytes() const {
    if (!column->child) return column->BytesAt(row);
    return column->child->BytesAt(std::min<uint32_t>(Integer(), column->child->LastCode()));
  }
};

// Builds one array in the plain encoding, where a NULL holds zeros, no bytes or no elements.
// To add rows, write their values and then call EndRows.
class ColumnBuilder {
 public:
  explicit ColumnBuilder(Type type);

  Type type;
  size_t rows = 0;
  size_t nulls = 0;
  Buffer validity;  // empty until the first NULL
  Buffer offsets;
  Buffer values;
  std::unique_ptr<ColumnBuilder> elements;

  // Ends a string whose bytes are in `values`, or a list whose elements are in `elements`.
  void EndValue() { offsets.Push(CheckedOffset(elements ? elements->rows : values.size())); }

  void PushBytes(std::string_view bytes) {
    offsets.Push(CheckedOffset(values.size() + bytes.size()));
    values.Append(bytes.data(), bytes.size());
  }

  template <class IsValid>
  void EndRows(size_t count, IsValid is_valid) {
    size_t index = 0;
    if (nulls == 0) {
      while (index < count && is_valid(index)) index++;
      if (index < count) StartValidity(rows + index);
    }
    for (; index < count; index++) {
      bool valid = is_valid(index);
      PushBit(validity, rows + index, valid);
      nulls += !valid;
    }
    rows += count;
  }

  // Takes validity from bit `start` on of a bitmap, or from none if all the rows are valid.
  void EndRows(size_t count, const uint8_t *bits, size_t start);

  void Append(const Column &source, size_t start, size_t count);
  // A cell without a column is NULL.
  void Gather(const std::vector<Cell> &cells);

  size_t Bytes() const { return offsets.size() + values.size() + (elements ? elements->Bytes() : 0); }
  Column View() const;
  void Clear();

 private:
  static int32_t CheckedOffset(size_t offset) {
    if (offset > 1 << 30) throw SqlError("54000", "a column of one batch cannot hold more than 1 GB");
    return offset;
  }

  void StartValidity(size_t valid_rows);
  void AppendOffsets(const Column &source, size_t start, size_t count, size_t base);
};

// The body of an Arrow record batch, and what its header must say.
struct PackedBatch {
  size_t rows = 0;
  std::vector<size_t> nodes;    // length and null count of each array
  std::vector<size_t> buffers;  // offset and length of each buffer
  Buffer body;
};

class BatchBuilder {
 public:
  explicit BatchBuilder(const std::vector<Type> &types) : columns(types.begin(), types.end()) {}

  size_t rows = 0;
  std::vector<ColumnBuilder> columns;

  void Append(const std::vector<Column> &source, size_t start, size_t count);
  // Adds rows, each given by its cell in the first of an array of columns. Leaves `cells` empty.
  void Gather(std::vector<Cell> &cells);
  size_t Bytes() const;
  bool IsFull() const { return rows >= kBatchRows || Bytes() >= kBatchBytes; }
  void Clear();
  // Leaves the builder empty.
  PackedBatch Finish();
};

}  // namespace kernel
