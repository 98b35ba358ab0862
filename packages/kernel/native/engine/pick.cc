#include "engine/pick.h"

#include "engine/scan_filter.h"

namespace kernel {
namespace {

constexpr size_t kMostRows = 1024, kMostBytes = 1 << 18, kMostExpandedBytes = 1 << 20;

// The builder's encoding is the plain one, and the column's may be narrower, or codes.
void AppendStored(ColumnBuilder &builder, const Column &column, size_t row) {
  if (!column.IsValid(row)) return builder.Gather({{nullptr, 0}});
  Cell cell{&column, row};
  switch (builder.type.GetLayout()) {
    case Layout::Bytes: builder.PushBytes(cell.Bytes()); break;
    case Layout::Fixed:
      WithInteger(builder.type.Width(), [&](auto zero) { builder.values.Push(decltype(zero)(cell.Integer())); });
      break;
    default: return builder.Append(column, row, 1);
  }
  builder.EndRows(1, nullptr, 0);
}

void AppendValue(ColumnBuilder &builder, const Source &source, size_t row) {
  if (auto *column = std::get_if<Column>(&source)) return AppendStored(builder, *column, row);
  if (auto *constant = std::get_if<Constant>(&source)) return AppendStored(builder, constant->value, 0);
  auto *counter = std::get_if<Counter>(&source);
  if (!counter) return builder.Gather({{nullptr, 0}});
  builder.values.Push<int64_t>(counter->first + row);
  builder.EndRows(1, nullptr, 0);
}

// Whether it can be read without a scan, which may take expanding it.
bool MakeReadable(Source &source, size_t &allowance) {
  auto *compressed = std::get_if<CompressedColumn>(&source);
  if (!compressed) return !std::holds_alternative<PathValues>(source);
  std::optional<Column> column = DecompressWithin(*compressed, allowance);
  if (column) source = std::move(*column);
  return column.has_value();
}

}  // namespace

std::optional<PackedBatch> Pick(Input whole, const std::vector<size_t> &positions) {
  Bindings bindings({std::move(whole)});
  Input &input = bindings.inputs[0];
  std::vector<Type> types;
  for (size_t position : positions) types.push_back(input.types.at(position));
  BatchBuilder batch(types);
  ScanFilter scan_filter(input, bindings);
  KeptRows rows;
  size_t allowance = kMostExpandedBytes;
  for (Input::Chunk &chunk : input.chunks) {
    auto readable = [&](size_t position) { return MakeReadable(chunk.columns.at(position), allowance); };
    for (const Test &test : input.tests) {
      if (!readable(test.column)) return std::nullopt;
    }
    for (Run run : chunk.runs) {
      rows.Reset(run.start, run.end);
      scan_filter.Filter(rows, [&](size_t position) -> const Source & { return chunk.columns.at(position); });
      if (batch.rows + rows.count() > kMostRows) return std::nullopt;
      if (rows.count() > 0 && !std::all_of(positions.begin(), positions.end(), readable)) return std::nullopt;
      const uint32_t *kept = rows.Positions();
      for (size_t index = 0; index < rows.count(); index++, batch.rows++) {
        for (size_t at = 0; at < positions.size(); at++) {
          AppendValue(batch.columns[at], chunk.columns[positions[at]], kept ? kept[index] : run.start + index);
        }
        if (batch.Bytes() > kMostBytes) return std::nullopt;
      }
    }
  }
  return batch.Finish();
}

}  // namespace kernel
