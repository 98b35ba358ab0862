// Arrow arrays from outside, checked and converted to the plain encoding.
#pragma once

#include <optional>

#include "columns/builder.h"

namespace kernel {

// Numbered as in src/import/foreign-type.ts.
enum class Format {
  Null,
  Bits,
  Signed,
  Unsigned,
  Float,
  Strings,
  StringViews,
  FixedStrings,
  Lists,
  FixedLists,
  Months,
  DayTime,
  MonthDayNano,
};

// Nothing in it is trusted but the dictionary, which was imported before.
struct ForeignArray {
  Format format;
  size_t width;  // bytes of a value or an offset, or the length of a fixed list
  int64_t unit;  // nanoseconds that a date, time or duration counts in
  size_t rows;
  size_t nulls;
  std::vector<std::string_view> buffers;
  std::shared_ptr<ForeignArray> elements;
  std::optional<Column> dictionary;
  bool may_be_shaped = false;  // its lists are a kernel's own, with their headers
};

PackedBatch Import(const std::vector<Type> &types, const std::vector<ForeignArray> &arrays, size_t rows);

// Whether the array has passed every check and is in the plain encoding, so that it needs no copy.
bool IsUsableInPlace(Type type, const ForeignArray &array, size_t rows);

}  // namespace kernel
