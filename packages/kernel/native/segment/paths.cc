#include "segment/paths.h"

#include <charconv>
#include <map>

#include "types/jsonb/reading.h"

namespace kernel {
namespace {

namespace jsonb = colonnade::pg::jsonb;
using Keys = std::vector<std::string_view>;

// docs/formats.md has these.
constexpr size_t kLeastRows = 1024;
constexpr size_t kMostPaths = 32;
constexpr size_t kMostDepth = 8;
constexpr size_t kMostKeyBytes = 128, kMostMeanBytes = 128;
// One document in so many must have a path.
constexpr size_t kRarest = 8;
constexpr size_t kSamples = 256, kMembersOfSample = 256;

struct Seen {
  size_t count = 0, bytes = 0;
};

struct Sample {
  std::map<Keys, Seen> paths;
  Keys keys;
  size_t members_left = 0;

  void Add(jsonb::Value value) {
    if (value.IsScalar() && !value.Is(jsonb::Kind::kNull) && !keys.empty()) {
      Seen &seen = paths[keys];
      seen.count++;
      seen.bytes += value.stored().size();
    }
    if (!value.Is(jsonb::Kind::kObject) || keys.size() == kMostDepth) return;
    for (size_t at = 0; at < value.size() && members_left > 0; at++) {
      members_left--;
      if (value.KeyAt(at).size() > kMostKeyBytes) continue;
      keys.push_back(value.KeyAt(at));
      Add(value.At(at));
      keys.pop_back();
    }
  }
};

// The most frequent first, and of those the shortest values.
std::vector<Keys> Candidates(const std::vector<Slice> &slices, size_t document, size_t rows) {
  Sample sample;
  auto slice = slices.begin();
  for (size_t index = 0, passed = 0, stride = rows / kSamples; index < kSamples; index++) {
    // Not at even steps, which kinds of row that take turns could fall between.
    const size_t position = index * rows / kSamples + (index * 0x9E3779B97F4A7C15 >> 40) % stride;
    for (; position - passed >= slice->end - slice->start; slice++) passed += slice->end - slice->start;
    const Column &column = slice->columns[document];
    const size_t row = slice->start + position - passed;
    sample.members_left = kMembersOfSample;
    if (column.IsValid(row)) sample.Add(jsonb::Value(column.BytesAt(row)));
  }
  std::vector<Keys> frequent;
  for (const auto &[keys, seen] : sample.paths) {
    if (seen.count * kRarest >= kSamples && seen.bytes <= seen.count * kMostMeanBytes) frequent.push_back(keys);
  }
  auto rank = [&](const Keys &keys) { return std::pair(kSamples - sample.paths[keys].count, sample.paths[keys].bytes); };
  std::stable_sort(frequent.begin(), frequent.end(), [&](const Keys &a, const Keys &b) { return rank(a) < rank(b); });
  frequent.resize(std::min(frequent.size(), kMostPaths));
  return frequent;
}

std::optional<int64_t> IntegerOf(std::string_view text) {
  int64_t value = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && end == text.end() ? std::optional(value) : std::nullopt;
}

Holds HoldsOf(jsonb::Value value) {
  if (value.Is(jsonb::Kind::kString)) return Holds::Strings;
  if (value.Is(jsonb::Kind::kNumber)) return IntegerOf(value.text()) ? Holds::Integers : Holds::Numbers;
  return value.IsScalar() ? Holds::Booleans : Holds::Mixed;
}

Holds Joined(Holds a, Holds b) {
  auto is_number = [](Holds holds) { return holds == Holds::Integers || holds == Holds::Numbers; };
  return a == b ? a : is_number(a) && is_number(b) ? Holds::Numbers : Holds::Mixed;
}

ColumnBuilder AsIntegers(const Column &texts) {
  ColumnBuilder integers({Kind::Bigint});
  for (size_t row = 0; row < texts.rows; row++) integers.values.Push(IntegerOf(texts.BytesAt(row)).value_or(0));
  integers.EndRows(texts.rows, texts.validity, 0);
  return integers;
}

// Takes its bytes from `room`. False if there are too few.
bool Fill(PathColumn &path, const std::vector<Slice> &slices, size_t &room) {
  std::optional<Holds> holds;
  size_t bytes = 0;
  std::string spare;
  for (const Slice &slice : slices) {
    const Column &documents = slice.columns[path.document];
    ColumnBuilder &texts = path.arrays.emplace_back(Type{Kind::Text});
    for (size_t row = 0; row < slice.end; row++) {
      const auto found = row >= slice.start && documents.IsValid(row)
                             ? jsonb::AtKeys(jsonb::Value(documents.BytesAt(row)), path.keys)
                             : std::nullopt;
      const auto text = jsonb::TextOf(found, spare);
      if (text) holds = holds ? Joined(*holds, HoldsOf(*found)) : HoldsOf(*found);
      path.json_nulls |= found && !text;
      bytes += sizeof(int32_t) + text.value_or("").size();
      if (bytes > room) return false;
      texts.PushBytes(text.value_or(""));
      texts.EndRows(1, [&](size_t) { return text.has_value(); });
    }
  }
  path.holds = holds.value_or(Holds::Mixed);
  if (path.holds == Holds::Integers) {
    for (ColumnBuilder &array : path.arrays) array = AsIntegers(array.View());
  }
  room -= bytes;
  return true;
}

}  // namespace

std::vector<PathColumn> FrequentPaths(const std::vector<Slice> &slices, size_t document) {
  size_t rows = 0, room = 0;
  for (const auto &[columns, start, end] : slices) {
    rows += end - start;
    if (end > start) room += columns[document].ExtentOf(start, end - start).length;
  }
  std::vector<PathColumn> paths;
  if (rows < kLeastRows) return paths;
  for (const Keys &keys : Candidates(slices, document, rows)) {
    PathColumn path{document, {keys.begin(), keys.end()}, Holds::Mixed, false, {}};
    if (Fill(path, slices, room)) paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace kernel
