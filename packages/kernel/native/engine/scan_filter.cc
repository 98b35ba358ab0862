#include "engine/scan_filter.h"

#include <limits>

namespace kernel {
namespace {

// Keys that keep a larger share of the rows are not worth testing, and are tried again after so many morsels.
constexpr double kUselessShare = 0.8;
constexpr size_t kRests = 15;
// Fewer rows are hashed sooner than a bitmap's pages are cleared.
constexpr size_t kLeastRowsForBitmap = 1 << 17;

bool HasWord(const Test &test, std::string_view word) {
  return std::binary_search(test.words.begin(), test.words.end(), word);
}

template <class ValueAt>
void TestNumbers(const Test &test, const KeyBitmap *keys, ValueAt value_at, KeptRows &rows) {
  if (keys && keys->shift == 0) return rows.Keep([=, keys = *keys](size_t row) { return keys.Has(value_at(row)); });
  if (keys) return rows.Keep([=, keys = *keys](size_t row) { return keys.MayHave(value_at(row)); });
  using T = decltype(value_at(0));
  using Limits = std::numeric_limits<std::conditional_t<(sizeof(T) > 8), int64_t, T>>;
  if (test.low > Limits::max() || test.high < Limits::min()) return rows.KeepNone();
  T low = std::max<int64_t>(test.low, Limits::min()), high = std::min<int64_t>(test.high, Limits::max());
  rows.Keep([=](size_t row) -> bool { return (value_at(row) >= low) & (value_at(row) <= high); });
  if (test.numbers.size() < 2) return;
  rows.Keep([&](size_t row) { return std::binary_search(test.numbers.begin(), test.numbers.end(), value_at(row)); });
}

bool MayHaveNulls(const Source &source) {
  if (auto *column = std::get_if<Column>(&source)) return column->validity;
  auto *compressed = std::get_if<CompressedColumn>(&source);
  return !compressed || !compressed->validity.empty();
}

}  // namespace

ScanFilter::ScanFilter(const Input &input, Bindings &bindings) {
  for (const Test &test : input.tests) {
    const KeyBitmap *keys = test.key_set ? bindings.key_sets.at(*test.key_set).Seal() : nullptr;
    if (keys || !test.key_set) steps_.push_back({&test, keys});
  }
  if (input.distinct_by && input.RowCount() >= kLeastRowsForBitmap) distinct_by_ = input.distinct_by;
  std::stable_partition(steps_.begin(), steps_.end(), [](const Step &step) { return !step.test->may_fail; });
  if (input.leading) cutoff_ = &bindings.cutoffs.at((leading_ = &*input.leading)->cutoff);
}

bool ScanFilter::RulesOut(const Input::Chunk &chunk) const {
  for (const Step &step : steps_) {
    const Range *range = step.keys ? chunk.RangeOf(step.test->column) : nullptr;
    if (range && (range->high < step.keys->low || range->low > step.keys->high)) return true;
  }
  if (!cutoff_ || (leading_->nulls_first && MayHaveNulls(chunk.columns[leading_->column]))) return false;
  return FirstRankIn(chunk, *leading_) > cutoff_->Last();
}

void ScanFilter::KeepLeading(const Source &source, KeptRows &rows) const {
  auto *column = std::get_if<Column>(&source);
  const int64_t last = cutoff_->Last();
  if (!column || last == INT64_MAX) return;
  const bool descending = leading_->descending, nulls_first = leading_->nulls_first;
  Test test{0, descending ? ~last : INT64_MIN, descending ? INT64_MAX : last, {}, {}, {}};
  WithInteger(column->width, [&](auto zero) {
    auto value_at = [values = column->values](size_t row) { return Load<decltype(zero)>(values, row); };
    if (!column->validity) return TestNumbers(test, nullptr, value_at, rows);
    rows.Keep([=, validity = column->validity](size_t row) {
      return GetBit(validity, row) ? RankOf(value_at(row), descending) <= last : nulls_first;
    });
  });
}

void ScanFilter::Filter(KeptRows &rows, const std::function<const Source &(size_t)> &source_of) {
  if (cutoff_ && rows.count() > 0) KeepLeading(source_of(leading_->column), rows);
  for (Step &step : steps_) {
    size_t before = rows.count();
    if (before == 0) break;
    if (step.rests > 0 && step.rests--) continue;
    Apply(step, source_of(step.test->column), rows);
    step.share = double(rows.count()) / before;
    if (step.keys && step.share > kUselessShare) step.rests = kRests;
  }
  if (distinct_by_ && rows.count() > 0) {
    if (auto *column = std::get_if<Column>(&source_of(*distinct_by_))) seen_.DropRepeats(*column, rows);
  }
  // A range costs a fraction of a look-up, so those stay in front.
  auto rank = [](const Step &step) { return std::pair(step.keys || !step.test->words.empty(), step.share); };
  auto fixed = std::find_if(steps_.begin(), steps_.end(), [](const Step &step) { return step.test->may_fail; });
  std::sort(steps_.begin(), fixed, [&](const Step &a, const Step &b) { return rank(a) < rank(b); });
}

void ScanFilter::Apply(Step &step, const Source &source, KeptRows &rows) {
  const Test &test = *step.test;
  if (auto *counter = std::get_if<Counter>(&source)) {
    return TestNumbers(
        test, step.keys, [first = counter->first](size_t row) { return int64_t(first + row); }, rows);
  }
  if (auto *constant = std::get_if<Constant>(&source)) {
    KeptRows one;
    one.Reset(0, 1);
    Apply(step, constant->value, one);
    if (one.count() == 0) rows.KeepNone();
    return;
  }
  auto *column = std::get_if<Column>(&source);
  if (!column) return rows.KeepNone();
  if (!test.words.empty()) TestWords(step, *column, rows);
  else
    WithInteger(column->width, [&](auto zero) {
      TestNumbers(
          test, step.keys, [values = column->values](size_t row) { return Load<decltype(zero)>(values, row); }, rows);
    });
  if (column->validity) rows.Keep([validity = column->validity](size_t row) { return GetBit(validity, row); });
}

void ScanFilter::TestWords(Step &step, const Column &column, KeptRows &rows) {
  if (!column.child) return rows.Keep([&](size_t row) { return HasWord(*step.test, column.BytesAt(row)); });
  const Column &words = *column.child;
  if (std::exchange(step.dictionary, words.offsets) != words.offsets) {
    step.codes.resize(words.LastCode() + 1);
    for (size_t code = 0; code < words.rows; code++) step.codes[code] = HasWord(*step.test, words.BytesAt(code));
  }
  WithInteger(column.width, [&](auto zero) {
    rows.Keep([codes = step.codes.data(), values = column.values, last = words.LastCode()](size_t row) {
      return codes[std::min<uint32_t>(Load<decltype(zero)>(values, row), last)];
    });
  });
}

}  // namespace kernel
