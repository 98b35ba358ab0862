#include "columns/slots.h"

#include <cmath>

#include "columns/shape.h"
#include "types/codec.h"

namespace kernel {
namespace {

uint64_t AddBytes(uint64_t hash, std::string_view bytes) {
  for (unsigned char byte : bytes) hash = (hash ^ byte) * 0x100000001b3;
  return hash;
}

template <class T>
uint64_t AddValue(uint64_t hash, T value) {
  return AddBytes(hash, {reinterpret_cast<const char *>(&value), sizeof(T)});
}

bool Fits64(__int128 value) { return value == int64_t(value); }

uint64_t AddExact(uint64_t hash, __int128 digits, int exponent) {
  if (digits == 0) return AddValue<int64_t>(hash, 0);
  for (; !Fits64(digits) && digits % 10 == 0; exponent++) digits /= 10;
  for (; Fits64(digits) && int64_t(digits) % 10 == 0; exponent++) digits = int64_t(digits) / 10;
  if (exponent >= 0 && exponent <= 18 && Fits64(digits)) {
    __int128 whole = digits * PowerOfTen(exponent);
    if (Fits64(whole)) return AddValue<int64_t>(hash, whole);
  }
  return AddValue<int16_t>(AddValue(hash, digits), exponent);
}

uint64_t AddNumeric(uint64_t hash, __int128 numeric) {
  __int128 magnitude = numeric < 0 ? -numeric : numeric;
  __int128 digits = magnitude & kNumericDigitMask;
  return AddExact(hash, numeric < 0 ? -digits : digits, int(magnitude >> kNumericDigitBits) - kNumericBias);
}

uint64_t AddFloat(uint64_t hash, double value) {
  if (std::isnan(value)) return AddValue<uint64_t>(hash, 0x7ff8000000000000);
  return AddValue(hash, value == 0 ? 0.0 : value);
}

// The zeros in a header are no values of the type, so they count as NULLs.
SlotHasher OfElements(Type type, const Column &lists, size_t rows) {
  const size_t count = rows == 0 ? 0 : lists.Offset(rows);
  std::vector<uint8_t> validity(count / 8 + 1);
  for (size_t row = 0; row < rows; row++) {
    auto [start, length] = lists.ExtentOf(row);
    for (size_t at = start + ShapeOf(lists, row).header; at < std::min(start + length, count); at++)
      validity[at / 8] |= lists.child->IsValid(at) << at % 8;
  }
  Column elements = *lists.child;
  elements.validity = validity.data();
  SlotHasher hasher(count);
  hasher.Add(type, elements);
  return hasher;
}

}  // namespace

void SlotHasher::Add(Type type, const Column &column) {
  auto each = [&](auto add) {
    for (size_t row = 0; row < hashes_.size(); row++) {
      if (column.IsValid(row)) hashes_[row] = add(hashes_[row], row);
    }
  };
  if (type.array) {
    const SlotHasher elements = OfElements(type.Element(), column, hashes_.size());
    return each([&](uint64_t hash, size_t row) {
      auto [start, length] = column.ExtentOf(row);
      for (size_t at = start; at < start + length; at++) hash = AddValue(hash, elements.Hash(at));
      return hash;
    });
  }
  if (auto *codec = colonnade::pg::CodecOf(type))
    return each([&](uint64_t hash, size_t row) { return AddBytes(hash, codec->Key(column.BytesAt(row))); });
  switch (type.kind) {
    case Kind::Boolean:
      return each([&](uint64_t hash, size_t row) { return AddValue<int64_t>(hash, GetBit(column.values, row)); });
    case Kind::Real: return each([&](uint64_t hash, size_t row) { return AddFloat(hash, column.At<float>(row)); });
    case Kind::Double: return each([&](uint64_t hash, size_t row) { return AddFloat(hash, column.At<double>(row)); });
    case Kind::Decimal:
      return each([&](uint64_t hash, size_t row) { return AddExact(hash, column.At<__int128>(row), -type.scale); });
    case Kind::Numeric:
      return each([&](uint64_t hash, size_t row) { return AddNumeric(hash, column.At<__int128>(row)); });
    case Kind::Interval:
      return each([&](uint64_t hash, size_t row) { return AddValue<__int128>(hash, column.At<Interval>(row).Span()); });
    case Kind::Text:
    case Kind::Bytea:
    case Kind::Uuid: return each([&](uint64_t hash, size_t row) { return AddBytes(hash, column.BytesAt(row)); });
    default:
      return WithInteger(column.width, [&](auto zero) {
        each([&](uint64_t hash, size_t row) { return AddValue<int64_t>(hash, column.At<decltype(zero)>(row)); });
      });
  }
}

}  // namespace kernel
