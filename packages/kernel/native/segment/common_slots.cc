#include "segment/common_slots.h"

#include <array>

#include "columns/slots.h"
#include "types/codec.h"

namespace kernel {
namespace {

constexpr size_t kSampleRows = 1024;
// By chance alone, a slot has about one row of the sample.
constexpr size_t kLeastSampled = 20;
constexpr size_t kMostSlots = 8;

// One row of each stretch, at a place that varies, so that a pattern which repeats does not mislead.
ColumnBuilder Sample(Type type, const std::vector<Column> &batches, size_t rows) {
  std::vector<Cell> cells;
  auto batch = batches.begin();
  for (size_t index = 0, before = 0; index < kSampleRows; index++) {
    const size_t start = index * rows / kSampleRows, end = (index + 1) * rows / kSampleRows;
    const size_t row = start + Avalanche(index + 1) % (end - start);
    while (row >= before + batch->rows) before += batch++->rows;
    if (batch->IsValid(row - before)) cells.push_back({&*batch, row - before});
  }
  ColumnBuilder sample(type);
  sample.Gather(cells);
  return sample;
}

}  // namespace

std::vector<CommonSlot> FindCommonSlots(Type type, const std::vector<ColumnBuilder *> &arrays) {
  size_t rows = 0;
  for (const ColumnBuilder *array : arrays) rows += array->rows;
  if (rows < kSampleRows || type.array || colonnade::pg::CodecOf(type)) return {};
  std::vector<Column> batches;
  for (const ColumnBuilder *array : arrays) batches.push_back(array->View());
  const ColumnBuilder sample = Sample(type, batches, rows);
  SlotHasher hasher(sample.rows);
  hasher.Add(type, sample.View());
  std::array<size_t, kSlotCount> counts{};
  for (size_t row = 0; row < sample.rows; row++) counts[hasher.Slot(row)]++;
  std::vector<CommonSlot> common;
  for (size_t slot = 0; slot < kSlotCount; slot++) {
    if (counts[slot] >= kLeastSampled) common.push_back({slot, counts[slot] * rows / kSampleRows});
  }
  std::stable_sort(common.begin(), common.end(), [](CommonSlot a, CommonSlot b) { return a.rows > b.rows; });
  common.resize(std::min(common.size(), kMostSlots));
  return common;
}

}  // namespace kernel
