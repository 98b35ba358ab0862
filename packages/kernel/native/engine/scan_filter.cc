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

// Rows that were loaded in the order of a key, as by date, mostly lie outside the range of a join's keys. Their least and
// greatest values show that in a fraction of the time of a look-up for each.
bool IsOutside(const KeyBitmap &keys, const Source &source, KeptRows &rows) {
  auto *column = std::get_if<Column>(&source);
  if (!column || rows.Positions()) return false;
  bool outside = false;
  WithInteger(column->width, [&](auto zero) {
    using T = decltype(zero);
    T least = Load<T>(column->values, rows.start()), greatest = least;
    for (size_t row = rows.start(), end = row + rows.count(); row < end; row++) {
      least = std::min(least, Load<T>(column->values, row));
      greatest = std::max(greatest, Load<T>(column->values, row));
    }
    outside = greatest < keys.low || least > keys.high;
  });
  return outside;
}

}  // namespace

ScanFilter::ScanFilter(const Input &input, Bindings &bindings) {
  for (const Test &test : input.tests) {
    const KeyBitmap *keys = test.key_set ? bindings.key_sets.at(*test.key_set).Seal() : nullptr;
    if (keys || !test.key_set) steps_.push_back({&test, keys});
  }
  if (input.distinct_by && input.RowCount() >= kLeastRowsForBitmap) distinct_by_ = input.distinct_by;
  std::stable_partition(steps_.begin(), steps_.end(), [](const Step &step) { return !step.test->may_fail; });
}

void ScanFilter::Filter(KeptRows &rows, const std::function<const Source &(size_t)> &source_of) {
  for (const Step &step : steps_) {
    if (!step.keys || step.share > 0 || step.test->may_fail || rows.count() == 0) continue;
    if (IsOutside(*step.keys, source_of(step.test->column), rows)) return rows.KeepNone();
  }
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
