// Plain batches to the batches of a segment.
#pragma once

#include <optional>

#include "columns/builder.h"
#include "segment/common_slots.h"
#include "segment/summary.h"

namespace kernel {

struct EncodedColumn {
  size_t width = 0;  // of its values or codes
  size_t nulls = 0;
  std::optional<PackedBatch> dictionary;
  Summary summary;
  std::vector<CommonSlot> common;
};

struct EncodedSegment {
  std::vector<EncodedColumn> columns;
  std::vector<PackedBatch> batches;
};

EncodedSegment EncodeSegment(const std::vector<Type> &types, const std::vector<Slice> &slices);

}  // namespace kernel
