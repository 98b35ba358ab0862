#include "segment/index.h"

#include "columns/order.h"

namespace kernel {
namespace {

// Never orders two values otherwise than CompareValues, and saves calling it unless they tie.
int64_t Abbreviate(Type type, Cell cell) {
  switch (type.kind) {
    case Kind::Boolean:
    case Kind::Real:
    case Kind::Double:
    case Kind::Interval: return 0;
    case Kind::Text:
    case Kind::Bytea:
    case Kind::Uuid: {
      std::string_view bytes = cell.Bytes().substr(0, sizeof(uint64_t));
      uint64_t prefix = 0;
      std::memcpy(&prefix, bytes.data(), bytes.size());
      return __builtin_bswap64(prefix) ^ 1ull << 63;
    }
    default: return std::clamp<__int128>(cell.Integer(), INT64_MIN, INT64_MAX);
  }
}

// The standard sorts run out of bounds if two values compare now one way and now the other, as those of a file that is
// being overwritten do. A merge cannot.
template <class T, class Less>
void MergeSort(std::vector<T> &items, Less less) {
  std::vector<T> merged(items.size());
  for (size_t width = 1; width < items.size(); width *= 2, items.swap(merged)) {
    auto at = [&](size_t index) { return items.begin() + std::min(index, items.size()); };
    for (size_t low = 0; low < items.size(); low += 2 * width)
      std::merge(at(low), at(low + width), at(low + width), at(low + 2 * width), merged.begin() + low, less);
  }
}

}  // namespace

std::vector<uint32_t> SortPositions(const StoredColumn &column) {
  struct Entry {
    int64_t key;
    uint32_t position;
  };
  std::vector<Entry> entries;
  uint32_t position = 0;
  for (size_t index = 0; index < column.arrays.size(); index++) {
    const Column &array = column.ArrayAt(index);
    for (size_t row = 0; row < array.rows; row++, position++) {
      if (array.IsValid(row)) entries.push_back({Abbreviate(column.type, {&array, row}), position});
    }
  }
  MergeSort(entries, [&](Entry a, Entry b) {
    return a.key != b.key ? a.key < b.key
                          : CompareValues(column.type, column.At(a.position), column.At(b.position)) < 0;
  });
  std::vector<uint32_t> positions(entries.size());
  std::transform(entries.begin(), entries.end(), positions.begin(), [](Entry entry) { return entry.position; });
  return positions;
}

std::optional<std::vector<uint32_t>> FindPositions(const StoredColumn &column, std::string_view sorted,
                                                   const Column &lows, const Column &highs, size_t limit) {
  auto *begin = reinterpret_cast<const uint32_t *>(sorted.data());
  auto *end = begin + sorted.size() / sizeof(uint32_t);
  std::vector<uint32_t> found;
  for (size_t range = 0; range < lows.rows; range++) {
    auto compare = [&](uint32_t at, const Column &ends) {
      return CompareValues(column.type, column.At(at), {&ends, range});
    };
    auto *from =
        std::partition_point(begin, end, [&](uint32_t at) { return lows.IsValid(range) && compare(at, lows) < 0; });
    auto *to =
        std::partition_point(from, end, [&](uint32_t at) { return !highs.IsValid(range) || compare(at, highs) <= 0; });
    if (found.size() + (to - from) > limit) return std::nullopt;
    found.insert(found.end(), from, to);
  }
  return found;
}

}  // namespace kernel
