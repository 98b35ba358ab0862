#pragma once

#include "functions/text/characters.h"

namespace colonnade::pg::jsonpath {

struct Token {
  enum Kind { kEnd, kSymbol, kWord, kString, kVariable, kNumber } kind = kEnd;
  // Without quotes or escapes.
  std::string text = "";
};

Token NextToken(Cursor &cursor);

[[noreturn]] void FailPath(Text problem);

}  // namespace colonnade::pg::jsonpath
