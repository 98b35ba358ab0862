#pragma once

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
struct Column {
  size_t rows = 0;
  const uint8_t *validity = nullptr;  // null when no value is NULL
  const uint8_t *offsets = nullptr;
  const uint8_t *values = nullptr;
  size_t width = 0;
  std::shared_ptr<const Column> child;  // a list's elements, or the dictionary of a text column
  std::shared_ptr<const void> mapping;  // the file that the buffers are in, if any

  bool IsValid(size_t row) const { return !validity || GetBit(validity, row); }
  size_t Offset(size_t row) const { return Load<int32_t>(offsets, row); }
  size_t Length(size_t row) const { return Offset(row + 1) - Offset(row); }

  template <class T>
  T At(size_t row) const {
    return Load<T>(values, row);
  }

  std::string_view BytesAt(size_t row) const {
    auto *bytes = reinterpret_cast<const char *>(values);
    return offsets ? std::string_view(bytes + Offset(row), Length(row)) : std::string_view(bytes + row * width, width);
  }
};

// The rows from `start` up to `end` of some columns.
struct Slice {
  std::vector<Column> columns;
  size_t start = 0;
  size_t end = 0;
};

}  // namespace kernel
