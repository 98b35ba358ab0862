#pragma once

#include "functions/regex/syntax.h"

namespace colonnade::pg {

// Offsets in bytes.
struct Span {
  size_t begin, end;
};

// With no node it goes on to both `next` and `other`.
struct Instruction {
  const RegexNode *node;
  int next, other;
};

using Program = std::vector<Instruction>;

// The instructions from `first` up to `last`. Reaching `last` is a match.
struct Part {
  int first, last;
};

}  // namespace colonnade::pg
