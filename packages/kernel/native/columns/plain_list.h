#pragma once

#include "columns/builder.h"
#include "columns/shape.h"

namespace kernel {

// For a list from outside that has no shape, and whose elements are those from `start` on.
inline void RefuseSpelledHeader(const ColumnBuilder &elements, size_t start) {
  if (elements.nulls == 0 || elements.rows - start <= kSignatureBits) return;
  if (ShapeOf(elements.View().validity, start, elements.rows - start).header > 0)
    throw SqlError("0A000", "an array whose NULLs spell the header of another array is not supported");
}

}  // namespace kernel
