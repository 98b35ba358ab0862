#pragma once

#include "functions/values.h"

namespace colonnade::pg {

// A language is named by its code, such as "tr".
std::string LowerCaseIn(Text language, Text text);
std::string UpperCaseIn(Text language, Text text);
std::string TitleCaseIn(Text language, Text text);

}  // namespace colonnade::pg
