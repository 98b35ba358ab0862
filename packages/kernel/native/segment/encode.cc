#include "segment/encode.h"

namespace kernel {
namespace {

// A text column gets a dictionary if it has at most so many distinct values, each repeated so often on average.
constexpr size_t kMaxWords = INT16_MAX;
constexpr size_t kMinRepeats = 4;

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

void Narrow(Buffer &values, size_t from_width, size_t to_width) {
  if (from_width == to_width) return;
  size_t count = values.size() / from_width;
  Buffer narrow;
  uint8_t *target = narrow.Extend(count * to_width);
  WithInteger(from_width, [&](auto from) {
    WithInteger(to_width, [&](auto to) {
      for (size_t row = 0; row < count; row++)
        Store(target, row, decltype(to)(Load<decltype(from)>(values.data(), row)));
    });
  });
  values = std::move(narrow);
}

// Gives codes to strings in order of appearance.
class Dictionary {
 public:
  explicit Dictionary(size_t max_words)
      : max_words_(max_words), table_(size_t{4} << (64 - __builtin_clzll(max_words | 1)), -1) {}

  // Negative if the dictionary is full.
  int16_t Code(std::string_view word) {
    for (size_t probe = HashBytes(word), last = probe + kMaxProbes; probe != last; probe++) {
      int16_t &code = table_[probe & (table_.size() - 1)];
      if (code < 0 && words.size() < max_words_) {
        code = words.size();
        words.push_back(word);
      }
      if (code < 0 || words[code] == word) return code;
    }
    return -1;
  }

  std::vector<std::string_view> words;

 private:
  // Strings chosen to collide cost a dictionary, not time.
  static constexpr size_t kMaxProbes = 64;
  size_t max_words_;
  std::vector<int16_t> table_;
};

PackedBatch PackWords(const std::vector<std::string_view> &words) {
  BatchBuilder batch({{Kind::Text}});
  for (std::string_view word : words) batch.columns[0].PushBytes(word);
  batch.columns[0].rows = batch.rows = words.size();
  return batch.Finish();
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

bool TryDictionary(EncodedColumn &column, const std::vector<ColumnBuilder *> &arrays, size_t rows) {
  Dictionary dictionary(std::min(kMaxWords, rows / kMinRepeats));
  std::vector<Buffer> codes(arrays.size());
  for (size_t index = 0; index < arrays.size(); index++) {
    Column plain = arrays[index]->View();
    uint8_t *target = codes[index].Extend(plain.rows * sizeof(int16_t));
    for (size_t row = 0; row < plain.rows; row++) {
      int16_t code = plain.IsValid(row) ? dictionary.Code(plain.BytesAt(row)) : 0;
      if (code < 0) return false;
      Store(target, row, code);
    }
  }
  // A NULL has code 0, so that code must exist.
  if (dictionary.words.empty()) dictionary.words.push_back("");
  column.width = dictionary.words.size() <= INT8_MAX + 1 ? 1 : 2;
  column.dictionary = PackWords(dictionary.words);
  for (size_t index = 0; index < arrays.size(); index++) {
    SummarizeCodes(column.summary, arrays[index]->View(), codes[index], dictionary.words.size());
    Narrow(codes[index], sizeof(int16_t), column.width);
    arrays[index]->offsets.Clear();
    arrays[index]->values = std::move(codes[index]);
  }
  return true;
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
  size_t rows = 0;
  for (const ColumnBuilder *array : arrays) {
    column.nulls += array->nulls;
    rows += array->rows;
  }
  if (type.kind == Kind::Text && !type.array && rows >= kMinRepeats && TryDictionary(column, arrays, rows))
    return column;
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
