// Case and classes of characters, as PostgreSQL has them under C.UTF-8. Each character maps to one, whatever is beside
// it. The system's locales are not asked, since they differ from node to node.
#pragma once

#include "functions/values.h"

namespace colonnade::pg {

enum class CharacterClass { kAlpha, kAlnum, kWord, kUpper, kLower, kSpace, kPunct, kGraph, kPrint };

bool IsOfClass(char32_t c, CharacterClass kind);

char32_t LowerCase(char32_t c);
char32_t UpperCase(char32_t c);
std::string LowerCase(Text text);
std::string UpperCase(Text text);

// In order, the characters that have another case.
const std::vector<char32_t> &CasedCharacters();

}  // namespace colonnade::pg
