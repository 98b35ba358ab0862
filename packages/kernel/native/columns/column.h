#pragma once

#include <algorithm>
#include <cstring>
#include <memory>
#include <string_view>
#include <vector>

#include "columns/type.h"

namespace kernel {

inline bool GetBit(const uint8_t *bits, size_t index) { return bits[index / 8] >> (index % 8) & 1; }

// These two assume no alignment, and compile to plain loads and stores.
template <class T>
T Load(const void *values, size_t index) {
  T value;
  std::memcpy(&value, static_cast<const uint8_t *>(values) + index * sizeof(T), sizeof(T));
  return value;
}

template <class T>
void Store(void *values, size_t index, T value) {
  std::memcpy(static_cast<uint8_t *>(values) + index * sizeof(T), &value, sizeof(T));
}

// As memcpy, but without a call for the short strings that most are: two moves that overlap cover any length.
inline void CopyBytes(void *target, const void *source, size_t count) {
  auto *to = static_cast<uint8_t *>(target);
  auto *from = static_cast<const uint8_t *>(source);
  auto ends = [&](auto word) {
    Store(to, 0, Load<decltype(word)>(from, 0));
    Store(to + count - sizeof(word), 0, Load<decltype(word)>(from + count - sizeof(word), 0));
  };
  if (count > 32) std::memcpy(to, from, count);
  else if (count >= 16) ends(__int128{});
  else if (count >= 8) ends(uint64_t{});
  else if (count >= 4) ends(uint32_t{});
  else if (count >= 2) ends(uint16_t{});
  else if (count == 1) *to = *from;
}

// A view of one Arrow array. A segment's may have narrower integers than the plain encoding, or dictionary codes.
// A mapped file can change while it is read. Its rows are then thrown away, but until then no offset or code may lead
// outside the buffers.
struct Column {
  size_t rows = 0;
  const uint8_t *validity = nullptr;  // null when no value is NULL
  const uint8_t *offsets = nullptr;
  const uint8_t *values = nullptr;
  size_t width = 0;
  std::shared_ptr<const Column> child;  // a list's elements, or the dictionary of a text column
  std::shared_ptr<const void> mapping;  // the file that the buffers are in, if any
  uint32_t last_offset = UINT32_MAX;

  struct Extent {
    size_t start, length;
  };

  bool IsValid(size_t row) const { return !validity || GetBit(validity, row); }
  size_t Offset(size_t row) const { return std::min(Load<uint32_t>(offsets, row), last_offset); }
  // The bytes, or the elements, of some rows.
  Extent ExtentOf(size_t row, size_t count = 1) const {
    size_t end = Offset(row + count), start = std::min<size_t>(Load<uint32_t>(offsets, row), end);
    return {start, end - start};
  }
  size_t Length(size_t row) const { return ExtentOf(row).length; }
  // Of a dictionary.
  uint32_t LastCode() const { return std::max<size_t>(rows, 1) - 1; }

  template <class T>
  T At(size_t row) const {
    return Load<T>(values, row);
  }

  std::string_view BytesAt(size_t row) const {
    auto *bytes = reinterpret_cast<const char *>(values);
    auto [start, length] = offsets ? ExtentOf(row) : Extent{row * width, width};
    return {bytes + start, length};
  }
};

// The rows from `start` up to `end` of some columns.
struct Slice {
  std::vector<Column> columns;
  size_t start = 0;
  size_t end = 0;
};

}  // namespace kernel
