// The characters that a class, a character or a range in a pattern stands for, under the pattern's options.
#pragma once

#include "functions/regex/syntax.h"

namespace colonnade::pg {

// Its members, or all other characters.
CharacterSet ClassNamed(Text name, bool members, const RegexOptions &options);
void AddCharacter(CharacterSet &set, char32_t c, const RegexOptions &options);
void AddRange(CharacterSet &set, char32_t low, char32_t high, const RegexOptions &options);

}  // namespace colonnade::pg
