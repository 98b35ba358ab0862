#include "columns/builder.h"

namespace kernel {

ColumnBuilder::ColumnBuilder(Type type) : type(type) {
  if (type.array) elements = std::make_unique<ColumnBuilder>(type.Element());
  Clear();
}

void ColumnBuilder::Clear() {
  rows = nulls = 0;
  validity.Clear();
  offsets.Clear();
  values.Clear();
  if (elements) elements->Clear();
  if (elements || type.GetLayout() == Layout::Bytes) EndValue();
}

void ColumnBuilder::StartValidity(size_t valid_rows) {
  validity.Fill(0xff, valid_rows / 8);
  if (valid_rows % 8 != 0) validity.Push<uint8_t>((1 << valid_rows % 8) - 1);
}

void ColumnBuilder::EndRows(size_t count, const uint8_t *bits, size_t start) {
  if (bits) return EndRows(count, [&](size_t index) { return GetBit(bits, start + index); });
  if (nulls > 0) return EndRows(count, [](size_t) { return true; });
  rows += count;
}

void ColumnBuilder::AppendOffsets(const Column &source, size_t start, size_t count, size_t base) {
  size_t shift = base - source.Offset(start);
  CheckedOffset(source.Offset(start + count) + shift);
  uint8_t *target = offsets.Extend(count * sizeof(int32_t));
  for (size_t index = 0; index < count; index++)
    Store<int32_t>(target, index, source.Offset(start + index + 1) + shift);
}

void ColumnBuilder::Append(const Column &source, size_t start, size_t count) {
  if (count == 0) return;
  switch (type.GetLayout()) {
    case Layout::Bits:
      for (size_t index = 0; index < count; index++)
        PushBit(values, rows + index, GetBit(source.values, start + index));
      break;
    case Layout::Fixed: values.Append(source.values + start * source.width, count * source.width); break;
    case Layout::Bytes:
    case Layout::List: {
      auto [first, length] = source.ExtentOf(start, count);
      AppendOffsets(source, start, count, elements ? elements->rows : values.size());
      if (elements) elements->Append(*source.child, first, length);
      else values.Append(source.values + first, length);
    }
  }
  EndRows(count, source.validity, start);
}

void ColumnBuilder::Gather(const std::vector<Cell> &cells) {
  switch (type.GetLayout()) {
    case Layout::Bits:
      for (size_t index = 0; index < cells.size(); index++) {
        auto [column, row] = cells[index];
        PushBit(values, rows + index, column && GetBit(column->values, row));
      }
      break;
    case Layout::Fixed:
      WithInteger(type.Width(), [&](auto zero) {
        using T = decltype(zero);
        uint8_t *target = values.Extend(cells.size() * sizeof(T));
        size_t index = 0;
        for (const Cell &cell : cells) Store(target, index++, cell.column ? cell.column->At<T>(cell.row) : zero);
      });
      break;
    case Layout::Bytes:
      for (auto [column, row] : cells) PushBytes(column ? column->BytesAt(row) : "");
      break;
    case Layout::List:
      for (auto [column, row] : cells) {
        auto [first, length] = column ? column->ExtentOf(row) : Column::Extent{};
        if (column) elements->Append(*column->child, first, length);
        EndValue();
      }
      break;
  }
  EndRows(cells.size(), [&](size_t at) { return cells[at].column && cells[at].column->IsValid(cells[at].row); });
}

Column ColumnBuilder::View() const {
  Column view;
  view.rows = rows;
  view.validity = nulls > 0 ? validity.data() : nullptr;
  view.offsets = offsets.data();
  view.values = values.data();
  view.width = type.Width();
  if (elements) view.child = std::make_shared<Column>(elements->View());
  return view;
}

void BatchBuilder::Append(const std::vector<Column> &source, size_t start, size_t count) {
  for (size_t index = 0; index < columns.size(); index++) columns[index].Append(source[index], start, count);
  rows += count;
}

void BatchBuilder::Gather(std::vector<Cell> &cells) {
  for (ColumnBuilder &column : columns) {
    column.Gather(cells);
    for (Cell &cell : cells) cell.column++;
  }
  rows += cells.size();
  cells.clear();
}

size_t BatchBuilder::Bytes() const {
  size_t bytes = 0;
  for (const ColumnBuilder &column : columns) bytes += column.Bytes();
  return bytes;
}

void BatchBuilder::Clear() {
  rows = 0;
  for (ColumnBuilder &column : columns) column.Clear();
}

PackedBatch BatchBuilder::Finish() {
  PackedBatch batch;
  batch.rows = rows;
  std::vector<const Buffer *> buffers;
  for (const ColumnBuilder &column : columns) {
    for (const ColumnBuilder *array = &column; array; array = array->elements.get()) {
      batch.nodes.insert(batch.nodes.end(), {array->rows, array->nulls});
      buffers.push_back(&array->validity);
      if (array->offsets.size() > 0) buffers.push_back(&array->offsets);
      if (!array->elements) buffers.push_back(&array->values);
    }
  }
  size_t bytes = 0;
  for (const Buffer *buffer : buffers) bytes += buffer->size() + 7;
  batch.body.Reserve(bytes);
  for (const Buffer *buffer : buffers) {
    batch.buffers.insert(batch.buffers.end(), {batch.body.size(), buffer->size()});
    batch.body.Append(buffer->data(), buffer->size());
    batch.body.Fill(0, -buffer->size() % 8);
  }
  Clear();
  return batch;
}

}  // namespace kernel
