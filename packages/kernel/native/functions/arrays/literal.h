// The text of an array.
#pragma once

#include "columns/shape.h"
#include "functions/values.h"

namespace colonnade::pg {

// Gives its elements too, with no header.
kernel::Shape ReadLiteral(Text text, List<std::string> &elements);

// As in `[1:2][0:5]`.
std::string BoundsText(const kernel::Shape &shape);
kernel::Shape ReadBounds(Text text);

// What PostgreSQL writes before the first brace.
std::string BoundsPrefix(const kernel::Shape &shape);

struct Brackets {
  char open = '{', close = '}';
  // Between the items of the first dimension. The others have a comma.
  Text separator = ",";
};

// `append(index)` adds an element to the text.
template <class Append>
void AppendNested(std::string &text, const kernel::Shape &shape, Brackets brackets, Append append) {
  const int depth = std::max(shape.dimensions, 1);
  std::array<int64_t, kernel::kMaxDimensions> place{};
  text.append(depth, brackets.open);
  for (size_t index = 0, count = shape.Count(); index < count; index++) {
    if (index > 0) {
      int dimension = depth - 1;
      for (; ++place[dimension] == shape.lengths[dimension]; dimension--) place[dimension] = 0;
      const int ended = depth - 1 - dimension;
      text.append(ended, brackets.close).append(dimension == 0 ? brackets.separator : ",").append(ended, brackets.open);
    }
    append(index);
  }
  text.append(depth, brackets.close);
}

}  // namespace colonnade::pg
