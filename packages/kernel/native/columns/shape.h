// An array is a list of its elements, last subscript fastest. Unless it has one dimension that starts at 1, a header
// comes before them. Only the validity of the header's places counts, so it is the same for every type (docs/formats.md).
#pragma once

#include <array>
#include <string>

#include "columns/column.h"

namespace kernel {

constexpr int kMaxDimensions = 6;

struct Shape {
  // An empty array has none.
  int dimensions = 0;
  std::array<int64_t, kMaxDimensions> lengths{}, lowers{};
  // The places of the list that come before its elements.
  size_t header = 0;

  static Shape Plain(size_t count) { return count == 0 ? Shape{} : Shape{1, {int64_t(count)}, {1}}; }

  bool IsPlain() const { return dimensions == 0 || (dimensions == 1 && lowers[0] == 1); }
  int64_t Upper(int dimension) const { return lowers[dimension] + lengths[dimension] - 1; }
  // The elements in one part that begins at this dimension.
  size_t Count(int from = 0) const {
    size_t count = dimensions > 0;
    for (int at = from; at < dimensions; at++) count *= lengths[at];
    return count;
  }
  bool operator==(const Shape &other) const {
    return dimensions == other.dimensions && lengths == other.lengths && lowers == other.lowers;
  }
};

void CheckDimensions(int64_t dimensions);

// For a shape that comes from outside, or has been computed. One with no element becomes the empty array's.
Shape Checked(Shape shape);

// Which places of its header are not NULL. Those hold zeros, or no bytes.
std::vector<bool> HeaderOf(const Shape &shape);

Shape ReadHeader(const uint8_t *validity, size_t start, size_t length);

constexpr size_t kSignatureBits = 64;

// Of the list whose elements have the bits from `start` on. Without bits, no element is NULL.
inline Shape ShapeOf(const uint8_t *validity, size_t start, size_t length) {
  return validity && length > kSignatureBits ? ReadHeader(validity, start, length) : Shape::Plain(length);
}

inline Shape ShapeOf(const Column &lists, size_t row) {
  auto [start, length] = lists.ExtentOf(row);
  return ShapeOf(lists.child->validity, start, length);
}

// Bytes that order arrays of the same elements, as PostgreSQL does.
std::string OrderOf(const Shape &shape);

}  // namespace kernel
