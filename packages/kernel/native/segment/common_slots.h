// The hash slots that many of a column's values have, from which the planner finds a join's heavy keys.
#pragma once

#include "columns/builder.h"

namespace kernel {

struct CommonSlot {
  size_t slot;
  size_t rows;  // estimated from a sample
};

// The commonest first. NULLs are not counted.
std::vector<CommonSlot> FindCommonSlots(Type type, const std::vector<ColumnBuilder *> &arrays);

}  // namespace kernel
