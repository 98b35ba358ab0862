#pragma once

#include "columns/builder.h"

namespace kernel {

// Builds batches from another system's rows, which come in pieces that are cut anywhere. It trusts none of the bytes.
class RowReader {
 public:
  explicit RowReader(const std::vector<Type> &types) : rows(types) {}
  virtual ~RowReader() = default;

  // Leaves the rest unread when the batch has all its rows.
  void Read(std::string_view bytes) {
    unread += bytes;
    std::string_view rest = unread;
    while (!stopped && !rest.empty() && rows.rows < kBatchRows) {
      const size_t size = ReadNext(rest);
      if (size == 0) break;
      rest.remove_prefix(size);
    }
    unread.erase(0, unread.size() - rest.size());
  }

  BatchBuilder rows;
  std::string unread;
  // `unread` starts with something that is no row.
  bool stopped = false;

 protected:
  // Gives the number of bytes that it has read: none if it needs more, or has stopped.
  virtual size_t ReadNext(std::string_view bytes) = 0;

  [[noreturn]] static void FailFormat() { throw SqlError("22P03", "a row is malformed"); }

  static void EndValid(ColumnBuilder &column) {
    column.EndRows(1, [](size_t) { return true; });
  }

  static void PushNull(ColumnBuilder &column) { PushZero(column, false); }

  static void PushZero(ColumnBuilder &column, bool valid) {
    switch (column.type.GetLayout()) {
      case Layout::Bits: PushBit(column.values, column.rows, false); break;
      case Layout::Fixed: column.values.Fill(0, column.type.Width()); break;
      default: column.EndValue();
    }
    column.EndRows(1, [&](size_t) { return valid; });
  }
};

}  // namespace kernel
