#include "columns/shape.h"

#include "columns/error.h"

namespace kernel {
namespace {

// Part of the stored format. These are bits of the root of 2, which no regular pattern of NULLs spells.
constexpr uint64_t kSignature = 0x6a09e667f3bcc908;
constexpr int kDimensionBits = 3, kWidthBits = 6;
constexpr int64_t kMaxElements = 134'217'727;

void PushBits(std::vector<bool> &bits, uint64_t value, int count) {
  for (int at = 0; at < count; at++) bits.push_back(value >> at & 1);
}

void PushNumber(std::vector<bool> &bits, uint64_t value) {
  const int width = value == 0 ? 0 : 64 - __builtin_clzll(value);
  PushBits(bits, width, kWidthBits);
  PushBits(bits, value, width);
}

struct BitReader {
  const uint8_t *bits;
  size_t at, end;

  // Past the end there are zeros.
  uint64_t Take(int count) {
    uint64_t value = 0;
    for (int bit = 0; bit < count; bit++, at++) value |= uint64_t{at < end && GetBit(bits, at)} << bit;
    return value;
  }
  uint64_t TakeNumber() { return Take(Take(kWidthBits)); }
};

}  // namespace

void CheckDimensions(int64_t dimensions) {
  if (dimensions <= kMaxDimensions) return;
  throw SqlError("54000",
                 "number of array dimensions (" + std::to_string(dimensions) + ") exceeds the maximum allowed (6)");
}

Shape Checked(Shape shape) {
  int64_t count = 1;
  for (int at = 0; at < shape.dimensions; at++) {
    if (shape.lengths[at] < 0 || shape.lengths[at] > INT32_MAX || (count *= shape.lengths[at]) > kMaxElements)
      throw SqlError("54000", "array size exceeds the maximum allowed (134217727)");
    if (shape.Upper(at) >= INT32_MAX)
      throw SqlError("54000", "array lower bound is too large: " + std::to_string(shape.lowers[at]));
  }
  shape.header = 0;
  return count == 0 ? Shape{} : shape;
}

std::vector<bool> HeaderOf(const Shape &shape) {
  std::vector<bool> bits;
  if (shape.IsPlain()) return bits;
  PushBits(bits, kSignature, kSignatureBits);
  PushBits(bits, shape.dimensions, kDimensionBits);
  for (int at = 0; at < shape.dimensions; at++) {
    const int64_t lower = shape.lowers[at];
    PushNumber(bits, shape.lengths[at]);
    PushNumber(bits, lower < 0 ? -2 * lower - 1 : 2 * lower);
  }
  return bits;
}

Shape ReadHeader(const uint8_t *validity, size_t start, size_t length) {
  BitReader reader{validity, start, start + length};
  if (reader.Take(4) != (kSignature & 15) || reader.Take(60) != kSignature >> 4) return Shape::Plain(length);
  Shape shape{int(reader.Take(kDimensionBits))};
  if (shape.dimensions > kMaxDimensions) return Shape::Plain(length);
  uint64_t count = 1;
  for (int at = 0; at < shape.dimensions; at++) {
    const uint64_t own = reader.TakeNumber(), lower = reader.TakeNumber();
    if (own == 0 || own > length || (count *= own) > length || lower > UINT32_MAX) return Shape::Plain(length);
    shape.lengths[at] = own;
    shape.lowers[at] = lower % 2 == 1 ? -int64_t(lower / 2) - 1 : int64_t(lower / 2);
  }
  shape.header = reader.at - start;
  return !shape.IsPlain() && shape.header + count == length ? shape : Shape::Plain(length);
}

std::string OrderOf(const Shape &shape) {
  std::string bytes(1, char(shape.dimensions));
  for (const auto &numbers : {shape.lengths, shape.lowers}) {
    for (int at = 0; at < shape.dimensions; at++) {
      for (int shift : {24, 16, 8, 0}) bytes += char((numbers[at] - INT32_MIN) >> shift);
    }
  }
  return bytes;
}

}  // namespace kernel
