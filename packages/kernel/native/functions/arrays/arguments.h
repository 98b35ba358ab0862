// A parameter of type `Shape` takes an array of any type, and reads none of its values.
#pragma once

#include "columns/shape.h"
#include "functions/binding/registry.h"

namespace colonnade::pg {

using kernel::Shape;

template <>
inline constexpr Type kType<Shape> = {DUCKDB_TYPE_ANY, 1};

template <>
struct Reader<Shape> : VectorReader {
  explicit Reader(duckdb_vector vector)
      : VectorReader(vector),
        bits_(reinterpret_cast<const uint8_t *>(duckdb_vector_get_validity(duckdb_list_vector_get_child(vector)))) {}
  Shape Get(idx_t row) const {
    const auto entry = Load<duckdb_list_entry>(row);
    return kernel::ShapeOf(bits_, entry.offset, entry.length);
  }
  const uint8_t *bits_;
};

// For a function that needs the values too.
template <class T>
Shape ShapeOf(const List<T> &list) {
  if (list.size() <= kernel::kSignatureBits) return Shape::Plain(list.size());
  // A header is shorter than this, and no bit after it is read.
  constexpr size_t kBits = 1024;
  uint8_t bits[kBits / 8] = {};
  for (size_t at = 0; at < std::min(list.size(), kBits); at++) bits[at / 8] |= list[at].has_value() << at % 8;
  return kernel::ReadHeader(bits, 0, list.size());
}

[[noreturn]] inline void FailSubscript(Text message) { Fail("2202E", message); }

void AddArrayDimensions(Registry &registry);
void AddArrayPicks(Registry &registry);
void AddArrayAssignments(Registry &registry);
void AddArrayLiterals(Registry &registry);

}  // namespace colonnade::pg
