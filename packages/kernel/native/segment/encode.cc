#include "segment/encode.h"

#include "columns/shrink.h"

namespace kernel {
namespace {

std::vector<BatchBuilder> Rebatch(const std::vector<Type> &types, const std::vector<Slice> &slices) {
  std::vector<BatchBuilder> batches;
  for (const Slice &slice : slices) {
    for (size_t start = slice.start; start < slice.end;) {
      if (batches.empty() || batches.back().rows == kBatchRows) batches.emplace_back(types);
      size_t count = std::min(slice.end - start, kBatchRows - batches.back().rows);
      batches.back().Append(slice.columns, start, count);
      start += count;
    }
  }
  return batches;
}

// Summarizes a batch by the words that it has, each taken once.
void SummarizeCodes(Summary &summary, const Column &plain, const Buffer &codes, size_t words) {
  std::vector<uint8_t> seen(words);
  std::vector<Cell> cells;
  for (size_t row = 0; row < plain.rows; row++) {
    if (plain.IsValid(row) && !std::exchange(seen[Load<int16_t>(codes.data(), row)], true))
      cells.push_back({&plain, row});
  }
  ColumnBuilder distinct({Kind::Text});
  distinct.Gather(cells);
  summary.Add(distinct.type, distinct.View());
}

void StoreCodes(EncodedColumn &column, const std::vector<ColumnBuilder *> &arrays, CodedText coded) {
  column.width = coded.Width();
  for (size_t index = 0; index < arrays.size(); index++) {
    SummarizeCodes(column.summary, arrays[index]->View(), coded.codes[index], coded.words.rows);
    Narrow(coded.codes[index], sizeof(int16_t), column.width);
    arrays[index]->offsets.Clear();
    arrays[index]->values = std::move(coded.codes[index]);
  }
  BatchBuilder dictionary(std::vector<Type>{});
  dictionary.rows = coded.words.rows;
  dictionary.columns.push_back(std::move(coded.words));
  column.dictionary = dictionary.Finish();
}

// The bytes of the narrowest Arrow type that holds the summarized values.
size_t NarrowestWidth(Type type, const Summary &summary) {
  if (type.array) return 0;
  double largest = std::max(-summary.least_finite, summary.greatest_finite);
  switch (type.kind) {
    case Kind::Smallint:
    case Kind::Integer:
    case Kind::Bigint: return summary.width;
    // Decimal32 has 9 digits and Decimal64 18, which must cover the scale too.
    case Kind::Decimal: return largest < 1e9 && type.scale <= 9 ? 4 : largest < 1e18 && type.scale <= 18 ? 8 : 16;
    default: return type.Width();
  }
}

EncodedColumn EncodeColumn(Type type, const std::vector<ColumnBuilder *> &arrays) {
  EncodedColumn column;
  for (const ColumnBuilder *array : arrays) column.nulls += array->nulls;
  column.common = FindCommonSlots(type, arrays);
  if (std::optional<CodedText> coded = CodeText(arrays)) {
    StoreCodes(column, arrays, std::move(*coded));
    return column;
  }
  for (const ColumnBuilder *array : arrays) column.summary.Add(type, array->View());
  column.width = NarrowestWidth(type, column.summary);
  for (ColumnBuilder *array : arrays) Narrow(array->values, type.Width(), column.width);
  return column;
}

}  // namespace

EncodedSegment EncodeSegment(const std::vector<Type> &types, const std::vector<Slice> &slices) {
  std::vector<BatchBuilder> batches = Rebatch(types, slices);
  EncodedSegment segment;
  for (size_t position = 0; position < types.size(); position++) {
    std::vector<ColumnBuilder *> arrays;
    for (BatchBuilder &batch : batches) arrays.push_back(&batch.columns[position]);
    segment.columns.push_back(EncodeColumn(types[position], arrays));
  }
  for (BatchBuilder &batch : batches) segment.batches.push_back(BatchBuilder(std::move(batch)).Finish());
  return segment;
}

}  // namespace kernel
